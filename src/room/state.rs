//! The room itself, and what any rule or view may ask of it.

use super::data::class_tree::ClassTree;
use super::data::code_spotting::{Candidate, code_candidates};
use super::data::lesson::{Lesson, LessonDefaults};
use super::data::live_game::{GameId, LiveGame, Purpose};
use super::data::name::Name;
use super::data::player::{Location, Participation, Player, Presence, Question, Student, Who};
use super::data::players::Players;
use super::data::recent_games::RecentGames;
use super::data::resume_code::ResumeCode;
use super::data::scores::{ByLeague, League};
use super::data::time::{Date, Time};
use super::data::tournament::Tournament;
use super::refusal::Refusal;
use crate::config::Settings;
use crate::game::learner::Learner;
use crate::game::practice::Skill;
use crate::game::{Setup, Side, Spec};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq)]
pub struct Room {
    pub(super) policy: Policy,
    pub(super) counters: Counters,
    pub(super) lesson: Lesson,
    pub(super) results: Results,
    pub(super) players: Players,
    pub(super) games: IndexMap<GameId, LiveGame, FxBuildHasher>,
    /// The ids of the matches that are going on.
    pub(super) matches: BTreeSet<GameId>,
    /// The latest tournament, which may be over.
    pub(super) tournament: Option<Tournament>,
    pub(super) learners: BTreeMap<u64, TrainedLearner>,
}

/// The settings that hold for as long as the server runs. They are not saved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Policy {
    pub classic: bool,
    /// The room has a name, and is carried on by the next start.
    pub is_lasting: bool,
    pub turn_timeout: Duration,
    pub match_wait: Duration,
    pub resume_window: Duration,
    pub max_dropped: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Counters {
    pub time: Time,
    /// Generated names and the computer's mistakes are derived from this.
    pub seed: u64,
    pub arrivals: u64,
    pub games_begun: u64,
    pub games_ended: u64,
    pub tournaments: u32,
    pub restarts: u32,
    /// Counts the ids and random seeds that have been given out for anything else.
    pub tickets: u64,
    /// The server has restarted, and no player from before has come back yet.
    pub awaits_class: bool,
    /// The records have more games waiting than they should. This is not saved.
    #[serde(skip)]
    pub records_behind: bool,
}

/// What the class's finished games add up to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Results {
    pub leagues: ByLeague<League>,
    /// The trees of the games that the teacher has set, the latest last.
    pub trees: Vec<ClassTree>,
    pub recent: ByLeague<RecentGames>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrainedLearner {
    pub id: u64,
    pub of_bots: bool,
    pub machine: Learner,
    /// The latest arrival time of any guest who has trained it.
    #[serde(default)]
    pub newest_guest_at: Option<Date>,
}

impl From<&Settings> for LessonDefaults {
    fn from(settings: &Settings) -> Self {
        let Settings { game, think_delay, hints, show_names, .. } = *settings;
        Self { game, think_delay, hints, show_names }
    }
}

impl Room {
    /// Makes an empty room. Its seed is the one in the settings, or else `seed`.
    pub fn new(settings: &Settings, seed: u64) -> Self {
        let Settings { classic, turn_timeout, match_wait, resume_window, max_dropped, .. } =
            *settings;
        let is_lasting = settings.room.is_some();
        let trees = ClassTree::plant(0, settings.game).into_iter().collect();
        Self {
            policy: Policy {
                classic,
                is_lasting,
                turn_timeout,
                match_wait,
                resume_window,
                max_dropped,
            },
            counters: Counters { seed: settings.seed.unwrap_or(seed), ..Counters::default() },
            lesson: Lesson::new(settings.into()),
            results: Results { trees, ..Results::default() },
            players: Players::default(),
            games: IndexMap::default(),
            matches: BTreeSet::new(),
            tournament: None,
            learners: BTreeMap::new(),
        }
    }

    pub fn time(&self) -> Time {
        self.counters.time
    }

    pub fn are_records_behind(&self) -> bool {
        self.counters.records_behind
    }

    pub fn is_paused(&self) -> bool {
        self.lesson.switches.paused
    }

    /// Lesson time stands still in a pause, and after a restart while the room is still empty.
    pub(super) fn is_time_running(&self) -> bool {
        let is_empty = self.players.here.is_empty() && self.players.at_door.is_empty();
        let awaits_class = self.counters.awaits_class && is_empty;
        !self.is_paused() && !awaits_class
    }

    pub(super) fn is_student(&self, name: Name) -> bool {
        self.players.students.contains(&name)
    }

    pub fn accepts(&self, code: ResumeCode) -> bool {
        self.players.by_code(code).is_some()
    }

    /// Whether a part of some text is a code that works in this room.
    pub fn is_working_code(&self, candidate: &Candidate) -> bool {
        candidate.code().is_some_and(|code| self.accepts(code))
    }

    /// Whether a part of some text is a code, or so like one that it must not be kept or shown.
    pub fn is_code(&self, candidate: &Candidate) -> bool {
        candidate.looks_like_code() || self.is_working_code(candidate)
    }

    pub(super) fn has_code_in(&self, text: &str) -> bool {
        code_candidates(text).iter().any(|candidate| self.is_code(candidate))
    }

    pub fn has_roster(&self) -> bool {
        !self.players.students.is_empty()
    }

    /// Whether a round that begins now should count on a player: they are here, or were cut off a
    /// moment ago, and they have not already let a time limit run out.
    pub(super) fn is_expected(&self, player: &Player) -> bool {
        let is_due_back = player.presence == Presence::Dropped
            && !player.bot
            && player.participation > Participation::Silent
            && self.time().since(player.since) < self.policy.match_wait;
        !player.timed_out
            && !player.is_watching_class
            && (player.presence == Presence::Here || is_due_back)
    }

    /// Everyone who is connected and inside.
    pub fn connected(&self) -> impl Iterator<Item = Name> {
        self.players.connected()
    }

    /// Those who are connected and take part.
    pub(super) fn taking_part(&self) -> impl Iterator<Item = &Player> {
        self.players.here.iter().map(|&name| &self.players[name])
    }

    /// A player as other players and the board may see them. Whether a real name is public is
    /// decided here and nowhere else.
    pub(super) fn who(&self, name: Name, is_bot_if_forgotten: bool) -> Who {
        let Some(player) = self.players.get(name) else {
            return Who { name, real_name: None, bot: is_bot_if_forgotten };
        };
        let is_public = self.lesson.switches.show_names && player.presence != Presence::Removed;
        let real_name = if is_public { player.real_name.clone() } else { None };
        Who { name, real_name, bot: player.bot }
    }

    /// A player's real name, whether or not it is public. It is only for the teacher and the records.
    pub(super) fn real_name_of(&self, name: Name) -> Option<Arc<str>> {
        self.players.get(name)?.real_name.clone()
    }

    /// The players by side, where `None` is the computer.
    pub(super) fn players_of(&self, live: &LiveGame) -> [Option<Who>; 2] {
        Side::BOTH.map(|side| live.seat(side).map(|seat| self.who(seat.player, seat.bot)))
    }

    /// How much longer a match waits for one side, if that side is away.
    pub(super) fn wait_for(&self, live: &LiveGame, side: Side) -> Option<Duration> {
        let clock = live.clock.as_ref()?.at(self.time());
        let left = clock.wait_left(side, self.policy.match_wait);
        clock.absences[side].is_away.then_some(left.min(self.policy.resume_window))
    }

    /// The players whom a match is waiting for.
    pub(super) fn absent_from(&self, live: &LiveGame) -> Vec<Name> {
        let absent = live.seats().filter(|&(side, _)| self.wait_for(live, side).is_some());
        absent.map(|(_, seat)| seat.player).collect()
    }

    /// Whether a player or the teacher can still look at a game.
    pub(super) fn is_in_use(&self, live: &LiveGame) -> bool {
        let is_at = |name| self.players.get(name).and_then(|player| player.seat());
        live.seats().any(|(side, seat)| is_at(seat.player) == Some((live.id, side)))
            || self.lesson.replay.is_some_and(|(id, _)| id == live.id)
            || self.results.recent.of(live.has_only_bots()).newest_first().any(|id| id == live.id)
    }

    pub(super) fn students(&self) -> impl Iterator<Item = (&Player, &Student)> {
        let students = self.players.students.iter().map(|&name| &self.players[name]);
        students.filter_map(|player| Some((player, player.student.as_deref()?)))
    }

    /// The players who are connected and have never typed.
    pub(super) fn silent_players(&self) -> impl Iterator<Item = Name> {
        let silent = self.taking_part().filter(|one| one.participation == Participation::Silent);
        silent.map(|player| player.name)
    }

    /// The tree of the room's game, if it has one.
    pub(super) fn tree(&self) -> Option<&ClassTree> {
        self.results.trees.iter().find(|tree| *tree.setup() == self.lesson.game)
    }

    /// Whether the board must not show a game. That is decided here and nowhere else.
    pub(super) fn is_secret(&self, live: &LiveGame) -> bool {
        self.hidden_tree().is_some_and(|tree| tree.is_spoiled_by(live))
    }

    pub(super) fn hidden_tree(&self) -> Option<&ClassTree> {
        if self.lesson.switches.reveal { None } else { self.tree() }
    }

    /// The game that a player is at, whether or not it is over.
    pub(super) fn game_of(&self, name: Name) -> Option<(&LiveGame, Side)> {
        let (id, side) = self.players.get(name)?.seat()?;
        Some((&self.games[&id], side))
    }

    pub(super) fn open_game_of(&self, name: Name) -> Option<(&LiveGame, Side)> {
        self.game_of(name).filter(|(live, _)| !live.is_over())
    }

    /// The skill of the puzzle that a player has been given, and has not finished.
    pub(super) fn skill_in_hand(&self, name: Name) -> Option<Skill> {
        match self.players.get(name)?.location {
            Location::Asked(Question::Order(puzzle)) => Some(puzzle.skill),
            _ => self.open_game_of(name)?.0.purpose.skill(),
        }
    }

    pub(super) fn open_match_of(&self, name: Name) -> Option<(&LiveGame, Side)> {
        self.open_game_of(name).filter(|(live, _)| live.is_match())
    }

    /// The game of a Pair up, while any of its matches goes on.
    pub(super) fn round_going_on(&self) -> Option<Setup> {
        let game = self.lesson.round?;
        let is_going_on = self.matches.iter().any(|id| self.games[id].purpose == Purpose::Round);
        is_going_on.then_some(game)
    }

    pub(super) fn opponent_of(&self, name: Name) -> Option<Name> {
        let (live, side) = self.open_game_of(name)?;
        Some(live.seat(side.other())?.player)
    }

    /// Refuses a game other than the one that the teacher has locked.
    pub(super) fn check_lock(&self, game: &Spec) -> Result<(), Refusal> {
        let is_set = self.lesson.practice.is_none() && self.lesson.game.covers(game);
        if is_set || !self.lesson.switches.locked { Ok(()) } else { Err(self.lock_refusal()) }
    }

    pub(super) fn lock_refusal(&self) -> Refusal {
        Refusal::GameLocked(self.lesson.title())
    }

    pub(super) fn check_hints(&self) -> Result<(), Refusal> {
        if self.lesson.switches.hints { Ok(()) } else { Err(Refusal::HintsOff) }
    }
}
