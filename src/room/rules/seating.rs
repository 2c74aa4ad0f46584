//! How games begin and end, and how players move between them. Each has one function.

use super::{pace, scoring};
use crate::game::{Game, Setup, Side, Spec};
use crate::room::change::{Change, FollowUp};
use crate::room::data::live_game::{Ending, GameId, LiveGame, Purpose, Reason, Seat};
use crate::room::data::match_clock::MatchClock;
use crate::room::data::name::Name;
use crate::room::data::notice::{ChallengeEnd, Notice};
use crate::room::data::player::{Location, Plan, Presence, Question, SideActivity};
use crate::room::data::practice::Puzzle;
use crate::room::effects::{FinishedGame, Participant, RoomEvent};

/// Starts a player on a game against the computer, by way of its size if it has none.
pub fn start(change: &mut Change<'_>, name: Name, game: Spec) {
    match game.setup() {
        Ok(setup) => {
            open_game(change, Game::new(setup), name, None, Purpose::Free);
        }
        Err(_) => set_location(change, name, Location::Asked(Question::Size(game))),
    }
    change.edit_player(name, |player| player.plan = Plan::Game(game));
}

pub fn start_match(change: &mut Change<'_>, setup: Setup, pair: [Name; 2], purpose: Purpose) {
    let setup = setup.with_perfect_play();
    open_game(change, Game::new(setup), pair[Side::Host], Some(pair[Side::Rival]), purpose);
    for name in pair {
        change.edit_player(name, |player| player.plan = Plan::Game(*setup));
    }
}

/// Begins a game and seats its players. If one of them has left, the caller must end it at once.
pub fn open_game(
    change: &mut Change<'_>,
    game: Game,
    host: Name,
    rival: Option<Name>,
    purpose: Purpose,
) -> GameId {
    change.counters_mut().games_begun += 1;
    let id = GameId(change.counters.games_begun);
    let now = change.time();
    let ordinal = change.players.get(host).map_or(0, |player| player.games_begun.wrapping_add(1));
    let seat = |player| {
        let bot = change.players.get(player).is_some_and(|player| player.bot);
        Seat { player, bot, began_as_bot: bot }
    };
    let clock = rival.map(|rival| {
        let mut clock = MatchClock::started(now);
        for (side, name) in Side::BOTH.into_iter().zip([host, rival]) {
            let presence = change.players.get(name).map(|player| player.presence);
            clock.set_away(side, presence == Some(Presence::Dropped), now);
        }
        Box::new(clock)
    });
    let live = LiveGame {
        id,
        host: seat(host),
        rival: rival.map(seat),
        purpose,
        is_ranked: change.lesson.game.covers(game.setup()),
        // The seed uses the player's own count of games, so that other players do not change it.
        seed: change.counters.seed.wrapping_add(u64::from(ordinal) << 32),
        started: change.date,
        began_at: now,
        moved_at: now,
        assisted: false,
        undos: 0,
        beyond_pace: false,
        clock,
        ending: None,
        game,
    };
    let seats = live.seats();
    change.add_game(live);
    for (side, seat) in seats {
        if change.players.get(seat.player).is_none_or(|player| !player.is_in_room()) {
            continue;
        }
        set_location(change, seat.player, Location::Seated(id, side));
        if side == Side::Host {
            change.edit_player(host, |player| player.games_begun = ordinal);
        }
        if rival.is_some() {
            turn_challengers_away(change, seat.player);
            tell_of_absent_opponent(change, seat.player);
        }
    }
    id
}

/// Ends what a player is doing, and puts them somewhere else. No other function seats a player, so
/// nobody is ever in two games.
pub fn set_location(change: &mut Change<'_>, name: Name, location: Location) {
    interrupt(change, name, Reason::Abandoned);
    set_side_activity(change, name, None);
    let now = change.time();
    let before = change.edit_player(name, |player| {
        player.location_id = player.location_id.wrapping_add(1);
        player.waiting_since = now;
        std::mem::replace(&mut player.location, location)
    });
    if let Location::Seated(id, _) = before {
        release_game(change, id);
    }
}

/// Begins or ends a side activity. No other function does, so no challenge is left behind.
pub fn set_side_activity(change: &mut Change<'_>, name: Name, activity: Option<SideActivity>) {
    let before = change.players[name].side_activity();
    let now = change.time();
    if before.is_none() && activity.is_none() {
        return;
    }
    change.edit_player(name, |player| {
        player.side_activity = activity.map(Box::new);
        player.side_activity_id = player.side_activity_id.wrapping_add(1);
        player.waiting_since = now;
    });
    if let Some(SideActivity::Challenging { rival, .. }) = before
        && close_challenge(change, rival, name)
    {
        change.tell(rival, Notice::ChallengeOver { name, why: ChallengeEnd::Withdrawn });
    }
}

/// Closes a challenge, which stays on file for its cooldown. Returns whether it was open.
pub fn close_challenge(change: &mut Change<'_>, target: Name, from: Name) -> bool {
    change.edit_player(target, |player| {
        let challenge = player.history_mut().challenges.iter_mut().find(|one| one.from == from);
        challenge.is_some_and(|challenge| std::mem::take(&mut challenge.is_open))
    })
}

pub fn end_challenge(change: &mut Change<'_>, target: Name, from: Name, why: ChallengeEnd) {
    close_challenge(change, target, from);
    change.tell(from, Notice::ChallengeOver { name: target, why });
    set_side_activity(change, from, None);
}

/// Releases everyone who waits for a player who can no longer accept.
pub fn turn_challengers_away(change: &mut Change<'_>, name: Name) {
    while let Some(open) = change.players[name].challenges().iter().find(|one| one.is_open) {
        end_challenge(change, name, open.from, ChallengeEnd::Unavailable);
    }
}

pub fn tell_of_absent_opponent(change: &mut Change<'_>, name: Name) {
    let Some((live, side)) = change.open_match_of(name) else { return };
    if let Some(opponent) = live.seat(side.other())
        && let Some(wait) = change.wait_for(live, side.other())
    {
        let seconds = if live.is_held() { None } else { Some(wait.as_secs()) };
        change.tell(name, Notice::Dropped { name: opponent.player, seconds });
    }
}

/// Ends whatever these players are doing, with no winner. The caller must then start each on something.
pub fn call_off(change: &mut Change<'_>, names: &[Name], why: &Notice) {
    for &name in names {
        change.tell(name, why.clone());
        set_side_activity(change, name, None);
    }
    for &name in names {
        interrupt(change, name, Reason::Teacher);
    }
}

/// Ends a player's question or game, if one is going on, because of them or because of the room.
pub fn interrupt(change: &mut Change<'_>, name: Name, reason: Reason) {
    if let Location::Asked(question) = change.players[name].location {
        change.edit_player(name, |player| player.location = Location::Nowhere);
        // Leaving a puzzle here is free, since the same one comes again, unless a hint gave it away.
        if let Question::Order(Puzzle { skill, assisted: true, .. }) = question {
            change.follow_ups.push_back(FollowUp::HintedPuzzleLeft(name, skill, reason));
        }
        return;
    }
    let Some((live, side)) = change.open_game_of(name) else { return };
    let other_is_away = change.wait_for(live, side.other()).is_some();
    let winner = match reason {
        Reason::Teacher | Reason::Shutdown => None,
        Reason::Dropped if other_is_away => None,
        // Walking away from the computer is no loss; only resigning is.
        _ if !live.is_match() && reason != Reason::Resigned => None,
        _ => Some(side.other()),
    };
    finish_game(change, live.id, winner, reason);
}

/// Ends a game and scores it. No other function ends one.
pub fn finish_game(change: &mut Change<'_>, id: GameId, winner: Option<Side>, cause: Reason) {
    let mut live = change.games[&id].clone();
    let was_left = !live.is_match() && matches!(cause, Reason::Quit | Reason::Dropped);
    let reason = if was_left { Reason::Abandoned } else { cause };
    live.ending = Some(Ending { winner, reason, award: None });
    if live.counts() {
        live.beyond_pace = !pace::take_for_game(change, &live, winner);
        let award = scoring::count(change, &live, winner);
        live.ending = Some(Ending { winner, reason, award });
    }
    change.edit_game(id, |kept| {
        kept.ending = live.ending;
        kept.beyond_pace = live.beyond_pace;
    });
    if live.counts() && !live.beyond_pace {
        keep_for_replay(change, &live);
    }
    let mut watchers = Vec::new();
    for (side, seat) in live.seats() {
        watchers.extend(change.players.watchers_of(seat.player).map(|watcher| (watcher, side)));
    }
    change.follow_ups.push_back(FollowUp::GameOver(Box::new(live.clone()), cause));
    let participants = Side::BOTH.map(|side| {
        let Seat { player, bot, .. } = live.seat(side)?;
        let real_name = change.real_name_of(player);
        let is_student = change.is_student(player);
        Some(Participant { name: player.to_string(), real_name, bot, is_student })
    });
    let players = change.players_of(&live);
    change.emit(RoomEvent::Finished(Box::new(FinishedGame {
        live,
        players,
        participants,
        watchers,
    })));
}

fn keep_for_replay(change: &mut Change<'_>, live: &LiveGame) {
    let has_student = live.seats().any(|(_, seat)| change.is_student(seat.player));
    let recent = change.results_mut().recent.of_mut(live.has_only_bots());
    if let Some(oldest) = recent.add(live.id, has_student) {
        release_game(change, oldest);
    }
}

/// Deletes a finished game, unless a player or the teacher can still look at it.
pub fn release_game(change: &mut Change<'_>, id: GameId) {
    if change.games.get(&id).is_some_and(|live| !change.is_in_use(live)) {
        change.delete_game(id);
    }
}
