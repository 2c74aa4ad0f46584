//! The only way to alter a room. Whatever is reached through it is reported as touched.

use super::data::lesson::Lesson;
use super::data::live_game::{GameId, LiveGame, Reason};
use super::data::name::Name;
use super::data::notice::Notice;
use super::data::player::{History, Player};
use super::data::time::{Date, Now};
use super::data::tournament::Tournament;
use super::effects::{Effects, Part, Receipt, RoomEvent};
use super::state::{Counters, Results, Room, TrainedLearner};
use crate::game::practice::Skill;
use fastrand::Rng;
use std::collections::VecDeque;
use std::ops::Deref;

pub struct Change<'a> {
    room: &'a mut Room,
    effects: Effects,
    pub date: Date,
    /// The rules cannot call the activities, so they leave word for them here. `apply` empties it.
    pub follow_ups: VecDeque<FollowUp>,
}

/// Something that a rule did, and that an activity may have to react to.
pub enum FollowUp {
    /// The cause is more exact than the ending's reason: it tells a quit from a lost connection.
    GameOver(Box<LiveGame>, Reason),
    /// A puzzle was left at its question, after a hint.
    HintedPuzzleLeft(Name, Skill, Reason),
    /// A player has come in or come back, and may have no game yet.
    Welcomed(Name),
    /// A player has been left with no game, and needs one.
    Idle(Name),
    BecameBot(Name),
}

impl Deref for Change<'_> {
    type Target = Room;

    fn deref(&self) -> &Room {
        self.room
    }
}

impl<'a> Change<'a> {
    pub fn begin(room: &'a mut Room, now: Now) -> Self {
        if room.is_time_running() {
            room.counters.time = room.counters.time + now.passed;
        }
        Self { room, effects: Effects::default(), date: now.date, follow_ups: VecDeque::new() }
    }

    pub fn end(mut self, receipt: Receipt) -> Effects {
        self.effects.touched.sort_unstable();
        self.effects.touched.dedup();
        self.effects.receipt = receipt;
        self.effects
    }

    fn touch(&mut self, part: Part) {
        self.effects.touched.push(part);
    }

    pub fn emit(&mut self, event: RoomEvent) {
        self.effects.events.push(event);
    }

    pub fn tell(&mut self, name: Name, notice: Notice) {
        self.emit(RoomEvent::Told(name, notice));
    }

    pub fn counters_mut(&mut self) -> &mut Counters {
        self.touch(Part::Counters);
        &mut self.room.counters
    }

    /// Returns a number that has not been given out before.
    pub fn ticket(&mut self) -> u64 {
        self.counters_mut().tickets += 1;
        self.counters.tickets
    }

    /// Returns a random generator that follows from the room's seed, and differs at each call.
    pub fn dice(&mut self) -> Rng {
        let ticket = self.ticket();
        Rng::with_seed(Rng::with_seed(self.counters.seed ^ ticket.rotate_left(32)).u64(..))
    }

    pub fn lesson_mut(&mut self) -> &mut Lesson {
        self.touch(Part::Lesson);
        &mut self.room.lesson
    }

    pub fn results_mut(&mut self) -> &mut Results {
        self.touch(Part::Results);
        &mut self.room.results
    }

    pub fn tournament_mut(&mut self) -> &mut Option<Tournament> {
        self.touch(Part::Tournament);
        &mut self.room.tournament
    }

    /// Adds or replaces a learner, or with `None` deletes it.
    pub fn set_learner(&mut self, id: u64, learner: Option<TrainedLearner>) {
        self.touch(Part::Learner(id));
        match learner {
            Some(learner) => self.room.learners.insert(id, learner),
            None => self.room.learners.remove(&id),
        };
    }

    pub fn edit_learner<T>(
        &mut self,
        id: u64,
        edit: impl FnOnce(&mut TrainedLearner) -> Option<T>,
    ) -> Option<T> {
        self.touch(Part::Learner(id));
        edit(self.room.learners.get_mut(&id)?)
    }

    pub fn add_player(&mut self, player: Player) {
        self.touch(Part::Player(player.name));
        self.room.players.insert(player);
    }

    pub fn edit_player<T>(&mut self, name: Name, edit: impl FnOnce(&mut Player) -> T) -> T {
        self.touch(Part::Player(name));
        self.room.players.edit(name, edit)
    }

    /// Edits the history of every player who has one.
    pub fn edit_histories(&mut self, edit: impl Fn(&mut History)) {
        let known = self.players.iter().filter(|player| player.history.is_some());
        for name in known.map(|player| player.name).collect::<Vec<_>>() {
            self.edit_player(name, |player| edit(player.history_mut()));
        }
    }

    pub fn delete_player(&mut self, name: Name) {
        self.touch(Part::Player(name));
        self.room.players.remove(name);
    }

    pub fn add_game(&mut self, live: LiveGame) {
        self.touch(Part::Game(live.id));
        if live.is_match() {
            self.room.matches.insert(live.id);
        }
        self.room.games.insert(live.id, live);
    }

    pub fn edit_game<T>(&mut self, id: GameId, edit: impl FnOnce(&mut LiveGame) -> T) -> T {
        self.touch(Part::Game(id));
        let live = self.room.games.get_mut(&id).expect("the game exists");
        let outcome = edit(live);
        if live.is_match() && live.is_over() {
            self.room.matches.remove(&id);
        }
        outcome
    }

    pub fn delete_game(&mut self, id: GameId) {
        self.touch(Part::Game(id));
        self.room.matches.remove(&id);
        self.room.games.swap_remove(&id);
    }
}
