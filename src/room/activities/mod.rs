//! What a game can be for, besides free play. Each activity is a module, and this file is where
//! the rest of the room turns to them.

pub mod learner;
pub mod pair_up;
pub mod practice;
pub mod removal;
pub mod sign_in;
pub mod tournament;

use super::change::{Change, FollowUp};
use super::data::live_game::{GameId, LiveGame, Purpose, Reason};
use super::data::name::Name;
use super::data::player::{Location, Participation, Plan, Player, Presence, Question};
use super::refusal::{NotNow, Refusal};
use super::rules::{lobby, play, seating};
use crate::game::practice::resist;
use crate::game::{Game, Level, Setup, Side};

/// Lets the activities react to what the rules have done, until nothing is left to react to.
pub fn settle(change: &mut Change<'_>) {
    while let Some(next) = change.follow_ups.pop_front() {
        follow_up(change, next);
    }
}

fn follow_up(change: &mut Change<'_>, next: FollowUp) {
    match next {
        FollowUp::GameOver(live, cause) => game_over(change, &live, cause),
        FollowUp::HintedPuzzleLeft(name, skill, cause) => {
            practice::judge(change, name, skill, None, cause)
        }
        FollowUp::Welcomed(name) => {
            if change.players.get(name).is_some_and(|player| player.presence == Presence::Here) {
                practice::brief(change, name);
                tournament::tell_status(change, name);
                start_if_idle(change, name);
            }
        }
        FollowUp::BecameBot(name) => practice::hand_to_bot(change, name),
        FollowUp::Idle(name) => start_if_idle(change, name),
    }
}

fn game_over(change: &mut Change<'_>, live: &LiveGame, cause: Reason) {
    match live.purpose {
        Purpose::Puzzle(skill) => {
            practice::judge(change, live.host.player, skill, Some(live), cause)
        }
        Purpose::Tournament { .. } => tournament::game_over(change, live, cause),
        Purpose::Free => learner::game_over(change, live, cause),
        Purpose::Reopened | Purpose::Round => {}
    }
}

/// Any line shows that someone is there, and ends their absence from a tournament.
pub fn note_typing(change: &mut Change<'_>, name: Name) {
    let had_timed_out = change.edit_player(name, |player| {
        player.take_part(Participation::Typed);
        std::mem::take(&mut player.timed_out)
    });
    if had_timed_out && change.running_tournament().is_some() {
        tournament::tell_status(change, name);
    }
}

/// Starts a player who is doing nothing on whatever the class is doing.
fn start_if_idle(change: &mut Change<'_>, name: Name) {
    let has_none = |player: &Player| player.is_in_room() && player.location == Location::Nowhere;
    if change.players.get(name).is_some_and(has_none) {
        join_class(change, name);
    }
}

fn join_class(change: &mut Change<'_>, name: Name) {
    match change.lesson.practice {
        Some(course) => practice::give_puzzle(change, name, course),
        None => seating::start(change, name, change.lesson.game),
    }
}

/// Begins the game that answers a question. Returns false if the question is no longer being asked.
pub fn answer(change: &mut Change<'_>, name: Name, setup: Setup, location_id: u32) -> bool {
    let player = &change.players[name];
    let Location::Asked(question) = player.location else { return false };
    let fits = match question {
        Question::Size(game) => game.covers(&setup),
        Question::Order(puzzle) => puzzle.setup.with_first(setup.first) == setup,
    };
    if !fits || player.location_id != location_id {
        return false;
    }
    // Clearing the question first keeps it from counting as one that the player walked away from.
    change.edit_player(name, |player| player.location = Location::Nowhere);
    match question {
        Question::Size(_) => {
            seating::open_game(change, Game::new(setup), name, None, Purpose::Free);
        }
        Question::Order(puzzle) => practice::begin(change, name, puzzle, setup),
    }
    true
}

pub fn take_hint(change: &mut Change<'_>, name: Name) -> Result<(), Refusal> {
    match change.players[name].location {
        Location::Asked(Question::Order(puzzle)) => practice::take_hint(change, name, puzzle),
        _ => play::take_hint(change, name),
    }
}

pub fn let_computer_move(change: &mut Change<'_>, name: Name, id: GameId) {
    let is_due =
        |live: &&LiveGame| live.host.player == name && !live.is_match() && live.awaits(Side::Rival);
    let Some(live) = change.games.get(&id).filter(is_due) else { return };
    let answer = match live.purpose {
        Purpose::Puzzle(_) => resist(&live.game, live.seed),
        _ if live.setup().level == Level::Learner => {
            learner::draw(change, *live.setup(), *live.game.piles(), live.host.bot)
        }
        _ => live.game.computer_move(live.seed),
    };
    if let Some(answer) = answer {
        play::play_legal_move(change, id, answer);
    }
}

pub fn again(change: &mut Change<'_>, name: Name) -> Result<(), Refusal> {
    if is_in_mid_game(change, name) {
        return Err(Refusal::NotNow(match change.players[name].location {
            Location::Asked(_) => NotNow::PuzzleNotOver,
            _ => NotNow::GameNotOver,
        }));
    }
    let plan = change.players[name].plan;
    // Between a tournament's rounds, the next opponent is the tournament's to choose.
    if let Plan::Game(game) = plan
        && let Some((last, side)) = change.game_of(name)
        && !last.is_in_tournament()
        && let Some(rival) = last.seat(side.other())
    {
        let i_started = last.setup().first == side;
        return lobby::rematch(change, name, rival.player, game, i_started);
    }
    follow_plan(change, name, plan);
    Ok(())
}

pub fn play_computer(change: &mut Change<'_>, name: Name) -> Result<(), Refusal> {
    let player = &change.players[name];
    if player.side_activity.is_none() && is_in_mid_game(change, name) {
        return Err(Refusal::NotNow(NotNow::AlreadyPlayingComputer));
    }
    let offered = player.side_activity().and_then(|activity| activity.game());
    follow_plan(change, name, offered.map_or(player.plan, Plan::Game));
    Ok(())
}

fn is_in_mid_game(change: &Change<'_>, name: Name) -> bool {
    change.open_game_of(name).is_some()
        || matches!(change.players[name].location, Location::Asked(Question::Order(_)))
}

/// Starts the plan or, if the teacher's lock forbids it, whatever the class is doing.
fn follow_plan(change: &mut Change<'_>, name: Name, plan: Plan) {
    let outcome = match plan {
        Plan::Game(game) => play::start(change, name, game),
        Plan::Practice(course) => practice::start(change, name, course.skill),
    };
    if outcome.is_err() {
        join_class(change, name);
    }
}
