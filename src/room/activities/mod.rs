//! What a game can be for, besides free play. Each activity is a module, and this file is the one
//! place where the rest of the room turns to them.

pub mod pair_up;

use super::change::{Change, LooseEnd};
use super::data::live_game::{GameId, Purpose};
use super::data::name::Name;
use super::data::player::{Place, Presence, Question};
use super::refusal::Refusal;
use super::rules::{lobby, play, seating};
use crate::game::{Game, Setup, Side, Spec};

pub fn follow_up(change: &mut Change<'_>, loose_end: LooseEnd) {
    match loose_end {
        LooseEnd::Welcomed(name) => {
            let player = change.players.get(name).filter(|one| one.presence == Presence::Here);
            if player.is_some_and(|player| player.place == Place::Nowhere) {
                seating::start(change, name, change.lesson.game);
            }
        }
        LooseEnd::GameOver(..) | LooseEnd::QuestionLeft(..) => {}
    }
}

/// Begins the game that answers a question, unless that is no longer being asked.
pub fn answer(change: &mut Change<'_>, name: Name, setup: Setup, place_id: u32) -> bool {
    let player = &change.players[name];
    let purpose = match player.place {
        _ if player.place_id != place_id => return false,
        Place::Asked(Question::Size(game)) if game.covers(&setup) => Purpose::Free,
        _ => return false,
    };
    change.edit_player(name, |player| player.place = Place::Nowhere);
    seating::open_game(change, Game::new(setup), name, None, purpose);
    true
}

pub fn let_computer_move(change: &mut Change<'_>, name: Name, id: GameId) {
    let game = change.game_of(name).map(|(live, _)| live);
    let due = game.filter(|live| live.id == id && !live.is_match() && live.awaits(Side::Rival));
    if let Some(answer) = due.and_then(|live| live.game.computer_move(live.seed)) {
        play::play_legal_move(change, id, answer);
    }
}

pub fn again(change: &mut Change<'_>, name: Name) -> Result<(), Refusal> {
    if let Some((live, side)) = change.game_of(name) {
        if !live.is_over() {
            return Err(Refusal::NotNow("Your game is not over. Finish it, or type resign."));
        }
        if let Some(rival) = live.seat(side.other()) {
            return lobby::rematch(change, name, rival.player, live.setup().first == side);
        }
    }
    start_instead(change, name, change.players[name].next_game)
}

pub fn play_computer(change: &mut Change<'_>, name: Name) -> Result<(), Refusal> {
    let player = &change.players[name];
    if player.side_activity.is_none() && change.open_game_of(name).is_some() {
        return Err(Refusal::NotNow("You are playing me already."));
    }
    let offered = player.side_activity().and_then(|activity| activity.game());
    start_instead(change, name, offered.unwrap_or(player.next_game))
}

/// That game, or else the locked one.
fn start_instead(change: &mut Change<'_>, name: Name, game: Spec) -> Result<(), Refusal> {
    let game = if change.check_lock(&game).is_ok() { game } else { change.lesson.game };
    play::start(change, name, game)
}
