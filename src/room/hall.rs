//! The room's shared state, and how games begin and end in it.

use super::class_tree::ClassTree;
use super::match_clock::{Due, MatchClock};
use super::matchmaking::Lobby;
use super::presence::Register;
use super::standings::{Outcome, Standings};
use super::table::Play;
use super::teacher::Lesson;
use super::{
    Aside, ChallengeEnd, Ending, Notice, Place, Player, Reason, Refusal, Room, Seat, Table,
};
use crate::game::{Game, Setup, Side, Spec};
use crate::record::{Finished, Participant, budget_cost};
use parking_lot::{Mutex, MutexGuard};
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

/// Finished games kept for the teacher to replay: this many of people, and as many of bots.
const MAX_RECENT: usize = 100;

pub struct Hall {
    pub register: Register,
    pub lobby: Lobby,
    pub lesson: Lesson,
    pub standings: Standings,
    pub tree: Option<ClassTree>,
    /// The matches going on, by id, each with the time at which its clock next needs a look.
    pub matches: BTreeMap<u64, (Duration, Arc<Table>)>,
    /// Indexed by whether only bots played.
    pub recent: [VecDeque<Arc<Table>>; 2],
    pub games_begun: u64,
    pub games_ended: u64,
}

/// The room, with its hall locked.
pub struct Desk<'a> {
    pub room: &'a Room,
    pub hall: MutexGuard<'a, Hall>,
}

impl Hall {
    pub fn new(game: Spec) -> Self {
        Self {
            register: Register::default(),
            lobby: Lobby::default(),
            lesson: Lesson::new(game),
            standings: Standings::default(),
            tree: ClassTree::of(game),
            matches: BTreeMap::new(),
            recent: Default::default(),
            games_begun: 0,
            games_ended: 0,
        }
    }
}

impl Desk<'_> {
    /// Refuses a game other than the one that the teacher has locked.
    pub fn check_lock(&self, game: &Spec) -> Result<(), Refusal> {
        let Lesson { game: set, locked, .. } = self.hall.lesson;
        if locked && !set.covers(game) { Err(Refusal::GameLocked(set)) } else { Ok(()) }
    }

    /// Starts a player on a game against the computer, by way of its size if it has none.
    pub fn start(&mut self, player: &Arc<Player>, game: Spec) {
        match game.setup() {
            Ok(setup) => self.open_table(Game::new(setup), player, None),
            Err(_) => self.put(player, Place::Sizing(game)),
        }
        player.state().next_game = game;
    }

    pub fn start_match(&mut self, setup: Setup, host: &Arc<Player>, rival: &Arc<Player>) {
        let setup = setup.with_perfect_play();
        self.open_table(Game::new(setup), host, Some(rival));
        for player in [host, rival] {
            self.turn_challengers_away(player);
            player.state().next_game = *setup;
        }
    }

    pub fn open_table(&mut self, game: Game, host: &Arc<Player>, rival: Option<&Arc<Player>>) {
        self.hall.games_begun += 1;
        let (setup, now) = (*game.setup(), self.room.clock.now());
        let ordinal = {
            let begun = &mut host.state().games_begun;
            *begun = begun.wrapping_add(1);
            *begun
        };
        let bots =
            [Some(host), rival].map(|player| player.is_some_and(|player| player.state().bot));
        let play = Play {
            game,
            ending: None,
            assisted: false,
            undos: 0,
            bots,
            moved_at: now,
            clock: rival.map(|_| Box::new(MatchClock::started(now))),
        };
        let table = Arc::new(Table {
            id: self.hall.games_begun,
            setup,
            players: [Some(host.clone()), rival.cloned()],
            ranked: self.hall.lesson.game.covers(&setup),
            began_as_bot: bots,
            // By the player's own count of games, so that other players do not change the dice.
            seed: self.room.seed.wrapping_add(u64::from(ordinal) << 32),
            started: SystemTime::now(),
            play: Mutex::new(play),
        });
        if table.is_match() {
            self.hall.matches.insert(table.id, (now, table.clone()));
        }
        for (side, player) in table.seated() {
            self.put(player, Place::Seated(Seat { table: table.clone(), side }));
        }
    }

    /// The one place where a player changes place, so nobody is ever in two games.
    pub fn put(&mut self, player: &Player, place: Place) {
        self.end_game_of(player, Reason::Abandoned);
        self.set_aside(player, None);
        let mut state = player.state();
        state.situation.place = place;
        state.situation.epoch = state.situation.epoch.wrapping_add(1);
        drop(state);
        player.ring_followers(None);
    }

    /// The one place where an aside begins or ends, so no offer or watch is left behind.
    pub fn set_aside(&mut self, player: &Player, aside: Option<Aside>) {
        let mut state = player.state();
        let before = std::mem::replace(&mut state.situation.aside, aside.map(Arc::new));
        let mailbox = state.mailbox().cloned();
        drop(state);
        match (before.as_deref(), &mailbox) {
            (Some(Aside::Offering { ticket, .. }), _) => self.hall.lobby.withdraw_offer(*ticket),
            (Some(Aside::Challenging { rival, .. }), _) => {
                let was_open = self.hall.lobby.close_challenge(rival.name, player.name);
                if was_open {
                    let end = ChallengeEnd::Withdrawn;
                    rival.tell(Notice::ChallengeOver { rival: player.name, end });
                }
            }
            (Some(Aside::Watching(watched)), Some(mailbox)) => {
                watched.state().watchers.retain(|watcher| !Arc::ptr_eq(watcher, mailbox));
            }
            _ => {}
        }
        // Time spent on something else is no sign of being stuck at a move.
        if let Some(seat) = before.and_then(|_| player.seat()) {
            seat.table.play().moved_at = self.room.clock.now();
        }
        mailbox.inspect(|mailbox| mailbox.ring());
    }

    /// Ends a player's game, if one is going on, because of them or because of the room.
    pub fn end_game_of(&mut self, player: &Player, reason: Reason) {
        let Some(Seat { table, side }) = player.seat() else { return };
        let ending = match reason {
            Reason::Teacher | Reason::Shutdown => Ending { winner: None, reason },
            // Walking away from the computer is no loss; only resigning is.
            _ if !table.is_match() && reason != Reason::Resigned => {
                Ending { winner: None, reason: Reason::Abandoned }
            }
            _ => {
                let other_is_away =
                    table.play().clock.as_ref().is_some_and(|clock| clock.away[side.other()]);
                let nobody_is_left = reason == Reason::Dropped && other_is_away;
                Ending { winner: (!nobody_is_left).then_some(side.other()), reason }
            }
        };
        let ended = table.play().end(ending);
        if ended {
            self.settle(&table);
        }
    }

    /// Scores and records a game that has just ended, and tells its followers.
    pub fn settle(&mut self, table: &Arc<Table>) {
        self.hall.matches.remove(&table.id);
        let outcome = Outcome::of(table);
        if let Some(outcome) = outcome.filter(|outcome| outcome.was_played(table)) {
            let hall = &mut *self.hall;
            hall.games_ended += 1;
            hall.standings.count(table, &outcome);
            if let Some(tree) = &mut hall.tree {
                tree.count(table, &outcome);
            }
            let recent = &mut hall.recent[usize::from(outcome.only_bots(table))];
            recent.truncate(MAX_RECENT - 1);
            recent.push_front(table.clone());
            self.record(table, outcome);
        }
        table.ring(None);
    }

    fn record(&self, table: &Table, outcome: Outcome) {
        let Some(recorder) = &self.room.recorder else { return };
        let cost = budget_cost(&outcome.game);
        let (mut players, mut within_budget) = ([None, None], false);
        for (side, player) in table.seated() {
            let mut state = player.state();
            let spent = &mut state.results.get_or_insert_default().budget_spent;
            *spent = spent.saturating_add(cost);
            // Either budget serves, so a student's match with a tireless bot is still saved.
            within_budget |= *spent <= self.room.settings.records_per_player;
            let (name, real_name) = (player.name.to_string(), state.real_name.clone());
            players[side] =
                Some(Participant { name, real_name, bot: outcome.bots[side], is_student: false });
        }
        let finished = Finished {
            number: table.id,
            started: table.started,
            ended: SystemTime::now(),
            game: outcome.game,
            players,
            winner: outcome.ending.winner,
            reason: outcome.ending.reason.into(),
            assisted: outcome.assisted,
            purpose: "free",
            tournament: None,
            round: None,
        };
        if recorder.record(finished, within_budget) {
            for (_, player) in table.seated() {
                player.state().results.get_or_insert_default().in_records = true;
            }
        }
    }

    pub fn check_match_clocks(&mut self) {
        let (now, mut losers) = (self.room.clock.now(), Vec::new());
        for (check_at, table) in self.hall.matches.values_mut().filter(|(at, _)| *at <= now) {
            let play = &mut *table.play();
            let Some(clock) = &mut play.clock else { continue };
            clock.advance(now);
            let player = |side: Side| table.players[side].clone();
            match clock.due(play.game.to_move(), &self.room.settings) {
                Due::NothingFor(quiet) => *check_at = now.saturating_add(quiet),
                Due::Warning { mover, left } => {
                    player(mover).into_iter().for_each(|mover| mover.tell(Notice::TurnEndsIn(left)))
                }
                Due::OutOfTime(side) => losers.extend(player(side).zip(Some(Reason::Timeout))),
                Due::NotBack(side) => losers.extend(player(side).zip(Some(Reason::Dropped))),
            }
        }
        losers.into_iter().for_each(|(loser, reason)| self.end_game_of(&loser, reason));
    }
}
