//! The two games of a pairing: beginning them, counting them and forfeiting them.

use crate::game::{Game, Side};
use crate::room::change::Change;
use crate::room::data::live_game::{GameId, LiveGame, Purpose, Reason};
use crate::room::data::name::Name;
use crate::room::data::notice::Notice;
use crate::room::data::player::Player;
use crate::room::data::tournament::{Field, Pairing, Tournament};
use crate::room::rules::seating;
use std::collections::BTreeSet;
use std::time::Duration;

/// How long a bot has for a move, and for coming back after a drop.
pub const BOT_PATIENCE: Duration = Duration::from_secs(5);
const MAX_ILLEGAL_MOVES: u8 = 10;

pub fn edit<T>(change: &mut Change<'_>, edit: impl FnOnce(&mut Tournament) -> T) -> Option<T> {
    change.tournament_mut().as_mut().map(edit)
}

pub fn tell_status(change: &mut Change<'_>, name: Name) {
    if let Some(status) = change.tournament_status_of(name) {
        change.tell(name, Notice::Tournament(Box::new(status)));
    }
}

/// Begins a pairing's next game, and tells its players.
pub fn begin(change: &mut Change<'_>, index: usize) {
    if let Some((_, players)) = open(change, index) {
        for name in players {
            tell_status(change, name);
        }
    }
}

/// Seats a pair at their next game. Returns the game, and the pair with its starter first.
fn open(change: &mut Change<'_>, index: usize) -> Option<(GameId, [Name; 2])> {
    let &Tournament { number, round, position, who, ref pairings, .. } =
        change.running_tournament()?;
    let Pairing { mut players, games_over, .. } = pairings[index];
    players.rotate_left(games_over.into());
    let purpose = Purpose::Tournament { number, round };
    let id = seating::open_game(change, Game::new(position), players[0], Some(players[1]), purpose);
    if who == Field::Bots {
        change.edit_game(id, |live| {
            if let Some(clock) = &mut live.clock {
                clock.hurry(BOT_PATIENCE);
            }
            for seat in live.seats_mut() {
                seat.bot = true;
                seat.began_as_bot = true;
            }
        });
    }
    edit(change, |tournament| tournament.pairings[index].game = Some(id));
    Some((id, players))
}

/// Counts a game that has ended, and goes on to the second. Returns the pair once both are over.
///
/// Whoever loses by being away forfeits the second game too, so they are waited for only once.
pub fn count(change: &mut Change<'_>, live: &LiveGame, cause: Reason) -> Option<[Name; 2]> {
    let tournament = change.running_tournament()?;
    let mut own =
        live.seats().filter_map(|(_, seat)| tournament.entrants.get(&seat.player)?.pairing);
    let index = own.find(|&index| tournament.pairings[index].game == Some(live.id))?;
    let is_away = match cause {
        Reason::Quit | Reason::Abandoned | Reason::Dropped => true,
        // A bot's limit is a few seconds, which a slow program may miss once.
        Reason::Timeout => tournament.who == Field::People,
        _ => false,
    };
    let winner = live.ending.and_then(|ending| live.seat(ending.winner?)).map(|seat| seat.player);
    let pairing = edit(change, |tournament| tournament.count_game(index, winner))?;
    let is_in_room = |&name: &Name| change.players.get(name).is_some_and(Player::is_in_room);
    if pairing.games_over == 2 {
        return Some(pairing.players);
    }
    let Some(winner) = winner.filter(is_in_room) else {
        return Some(pairing.players);
    };
    if !is_away && pairing.players.iter().all(is_in_room) {
        begin(change, index);
        return None;
    }
    let (second, [host, _]) = open(change, index)?;
    let side = if host == winner { Side::Host } else { Side::Rival };
    seating::finish_game(change, second, Some(side), if is_away { cause } else { Reason::Quit });
    edit(change, |tournament| tournament.count_game(index, Some(winner)).players)
}

/// Forfeits what is left of a player's pairing, and counts it at once. Returns the pair, if they
/// were playing. The round is not ended here: call `carry_on` when the rest of the change is made.
pub fn forfeit(change: &mut Change<'_>, name: Name, reason: Reason) -> Option<[Name; 2]> {
    let (live, side) = change.open_tournament_game_of(name)?;
    let id = live.id;
    seating::finish_game(change, id, Some(side.other()), reason);
    let live = change.games[&id].clone();
    count(change, &live, reason)
}

/// Ends the round's games. Whoever waits for an absent opponent wins, and the rest have no winner.
pub fn stop_all(change: &mut Change<'_>) {
    let Some(tournament) = change.running_tournament() else { return };
    let absent = tournament.open_games().filter_map(|id| change.games.get(&id));
    let absent = absent.filter_map(|live| match change.absent_from(live)[..] {
        [name] => Some(name),
        _ => None,
    });
    for name in absent.collect::<Vec<_>>() {
        // As when their wait runs out, no later round waits for them until they are back.
        change.edit_player(name, |player| player.timed_out = !player.bot);
        forfeit(change, name, Reason::Dropped);
    }
    end_all(change);
}

/// Ends the round's games with no winner.
pub fn end_all(change: &mut Change<'_>) {
    edit(change, |tournament| {
        for pairing in &mut tournament.pairings {
            pairing.game = None;
        }
    });
    end_unpaired(change);
}

/// Ends, with no winner, the tournament's games that no pairing waits for any more.
pub fn end_unpaired(change: &mut Change<'_>) {
    let wanted: BTreeSet<_> = change.tournament.iter().flat_map(Tournament::open_games).collect();
    let strays = change.matches.difference(&wanted).copied();
    for id in strays.filter(|id| change.games[id].is_in_tournament()).collect::<Vec<_>>() {
        seating::finish_game(change, id, None, Reason::Teacher);
    }
}

/// A bot has sent something other than a legal move, when one was due.
pub fn count_illegal_move(change: &mut Change<'_>, name: Name) {
    let Some((live, side)) = change.open_tournament_game_of(name) else { return };
    if !live.awaits(side) {
        return;
    }
    let count = change.edit_game(live.id, |live| {
        let clock = live.clock.as_mut()?;
        clock.illegal_moves += 1;
        Some(clock.illegal_moves)
    });
    if count.is_some_and(|count| count >= MAX_ILLEGAL_MOVES) {
        seating::interrupt(change, name, Reason::IllegalMoves);
    }
}
