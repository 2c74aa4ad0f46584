//! What a player does within a game.

use super::seating;
use crate::game::{Move, Piles, Rules, Side, Spec};
use crate::room::change::{Change, FollowUp};
use crate::room::data::live_game::{GameId, LiveGame, Purpose, Reason};
use crate::room::data::name::Name;
use crate::room::data::player::Participation;
use crate::room::refusal::{NOT_IN_GAME, Refusal};

pub fn start(change: &mut Change<'_>, name: Name, game: Spec) -> Result<(), Refusal> {
    change.check_lock(&game)?;
    seating::start(change, name, game);
    Ok(())
}

/// Checks a player's move, and plays it. The move is ignored if it is no longer their turn, as
/// when the game has just ended: their next update tells them what happened.
pub fn make_move(
    change: &mut Change<'_>,
    name: Name,
    id: GameId,
    attempt: Move,
) -> Result<(), Refusal> {
    let is_their_turn = |live: &&LiveGame| live.mover().is_some_and(|seat| seat.player == name);
    let Some(live) = change.games.get(&id).filter(is_their_turn) else { return Ok(()) };
    // This only tries the move, so that an illegal one is refused before anything has changed.
    live.setup().rules().play(live.game.piles(), attempt)?;
    let is_their_first_move = !live.game.has_moved(live.game.to_move());
    if is_their_first_move {
        // A game is assisted if it begins at a position for which the player has had a hint.
        let position = fingerprint(live.setup().rules(), live.game.piles());
        let history = change.players[name].history.as_ref();
        let is_free_play = !live.is_match() && live.purpose == Purpose::Free;
        if is_free_play && history.is_some_and(|history| history.hinted.contains(&position)) {
            change.edit_game(id, |live| live.assisted = true);
        }
        change.edit_player(name, |player| player.take_part(Participation::Played));
    }
    play_legal_move(change, id, attempt);
    Ok(())
}

pub fn play_legal_move(change: &mut Change<'_>, id: GameId, legal: Move) {
    let now = change.time();
    let winner = change.edit_game(id, |live| {
        live.game.play(legal).ok()?;
        live.moved_at = now;
        if let Some(clock) = &mut live.clock {
            clock.next_turn(now);
        }
        live.game.winner()
    });
    if winner.is_some() {
        seating::finish_game(change, id, winner, Reason::LastMove);
    }
}

/// A hash of a position and its rules, which ignores the kind of game and the order of the piles.
fn fingerprint(rules: Rules, piles: &Piles) -> u64 {
    let mut counts: Vec<_> = piles.counts().iter().copied().filter(|&held| held > 0).collect();
    counts.sort_unstable();
    counts.extend([rules.most_from(piles.largest()), rules.misere().into()]);
    if !rules.take().is_range() {
        counts.extend(rules.takes(piles.largest()));
    }
    counts.into_iter().fold(0, |sum: u64, count| sum.wrapping_mul(1009).wrapping_add(count.into()))
}

/// A hint stays with the player: any game that begins where it was given, or where its game
/// began, is assisted too.
pub fn take_hint(change: &mut Change<'_>, name: Name) -> Result<(), Refusal> {
    let (live, _) = change.open_game_of(name).ok_or(NOT_IN_GAME)?;
    change.check_hints()?;
    let id = live.id;
    let rules = live.setup().rules();
    let present = *live.game.piles();
    let first = live.game.steps().find(|step| step.side == Side::Host).map(|step| step.before);
    change.edit_game(id, |live| live.assisted = true);
    change.edit_player(name, |player| {
        for piles in first.iter().chain([&present]) {
            player.history_mut().remember_hint(fingerprint(rules, piles));
        }
    });
    Ok(())
}

/// A finished game stays as it was counted, so going back into it opens a copy.
pub fn undo(change: &mut Change<'_>, name: Name) -> Result<(), Refusal> {
    let (live, _) = change.game_of(name).ok_or(Refusal::NothingToUndo)?;
    let mut id = live.id;
    let mut game = live.game.clone();
    let seed = live.seed;
    if live.is_match() || !game.undo() {
        return Err(Refusal::NothingToUndo);
    }
    if live.is_over() {
        change.check_lock(live.setup())?;
        id = seating::open_game(change, game.clone(), name, None, Purpose::Reopened);
    }
    seating::set_side_activity(change, name, None);
    let now = change.time();
    change.edit_game(id, |live| {
        live.game = game;
        live.seed = seed;
        live.moved_at = now;
        live.assisted = true;
        live.undos = live.undos.saturating_add(1);
    });
    Ok(())
}

pub fn resign(change: &mut Change<'_>, name: Name) -> Result<(), Refusal> {
    change.open_game_of(name).ok_or(NOT_IN_GAME)?;
    seating::interrupt(change, name, Reason::Resigned);
    Ok(())
}

/// Puts a player into bot mode, or out of it. A game in which a side was ever a bot counts as a bot's.
pub fn set_bot(change: &mut Change<'_>, name: Name, bot: bool) {
    let was_bot = change.edit_player(name, |player| std::mem::replace(&mut player.bot, bot));
    if !bot {
        return;
    }
    if !was_bot {
        change.follow_ups.push_back(FollowUp::BecameBot(name));
    }
    if let Some((live, side)) = change.open_game_of(name) {
        change.edit_game(live.id, |live| {
            if let Some(seat) = live.seat_mut(side) {
                seat.bot = true;
            }
        });
    }
}
