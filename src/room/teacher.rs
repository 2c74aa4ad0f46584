//! The teacher's controls.

use super::class_tree::ClassTree;
use super::hall::Desk;
use super::player::read_real_name;
use super::snapshot::Replay;
use super::standings::Standings;
use super::{Dismissal, Name, Notice, Place, Player, Reason, Room, Table, clock, fair_game};
use crate::game::{Spec, SpecError};
use crate::text::{printable, tidy};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

const MAX_ANNOUNCEMENT: usize = 200;

pub struct Lesson {
    pub game: Spec,
    pub locked: bool,
    pub closed: bool,
    pub reveal: bool,
    pub announcement: Option<Arc<str>>,
    /// A finished game on the projector, and how many of its moves are shown.
    pub replay: Option<(Arc<Table>, usize)>,
}

impl Lesson {
    pub fn new(game: Spec) -> Self {
        Self { game, locked: false, closed: false, reveal: false, announcement: None, replay: None }
    }
}

#[derive(Serialize)]
pub struct LessonView {
    game: Spec,
    /// In seconds.
    think_delay: f64,
    paused: bool,
    locked: bool,
    closed: bool,
    hints: bool,
    show_names: bool,
    reveal: bool,
    announcement: Option<Arc<str>>,
    replay: Option<Replay>,
    has_tree: bool,
    has_records: bool,
    classic: bool,
}

/// What is `None` stays as it is.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LessonChange {
    #[serde(default, deserialize_with = "crate::config::read_time")]
    pub think_delay: Option<Duration>,
    pub paused: Option<bool>,
    pub locked: Option<bool>,
    pub closed: Option<bool>,
    pub hints: Option<bool>,
    pub show_names: Option<bool>,
    pub reveal: Option<bool>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum When {
    #[default]
    Now,
    Next,
}

#[derive(Debug, thiserror::Error)]
pub enum TeacherError {
    #[error("{0}")]
    NotFound(String),
    #[error("{0}")]
    Invalid(String),
    #[error("--classic is the assignment and nothing else, so it has no {0}")]
    Classic(&'static str),
}

impl From<SpecError> for TeacherError {
    fn from(error: SpecError) -> Self {
        Self::Invalid(error.to_string())
    }
}

impl Room {
    pub fn lesson(&self) -> LessonView {
        let desk = self.desk();
        let lesson = &desk.hall.lesson;
        LessonView {
            game: lesson.game,
            think_delay: self.think_delay().as_secs_f64(),
            paused: self.clock.is_paused(),
            locked: lesson.locked,
            closed: lesson.closed,
            hints: self.hints(),
            show_names: self.shows_names(),
            reveal: lesson.reveal,
            announcement: lesson.announcement.clone(),
            replay: lesson.replay.as_ref().map(|(table, step)| self.replay_at(table, *step)),
            has_tree: desk.hall.tree.is_some(),
            has_records: self.recorder.is_some(),
            classic: self.settings.classic,
        }
    }

    pub fn change_lesson(&self, change: &LessonChange) {
        let mut desk = self.desk();
        change.think_delay.inspect(|&delay| self.think_nanos.store(clock::nanos(delay), Relaxed));
        change.paused.inspect(|&paused| self.clock.set_paused(paused));
        change.hints.inspect(|&hints| self.hints.store(hints, Relaxed));
        change.show_names.inspect(|&show| self.show_names.store(show, Relaxed));
        let lesson = &mut desk.hall.lesson;
        lesson.locked = change.locked.unwrap_or(lesson.locked);
        lesson.closed = change.closed.unwrap_or(lesson.closed);
        lesson.reveal = change.reveal.unwrap_or(lesson.reveal);
        if !lesson.closed {
            for player in std::mem::take(&mut desk.hall.register.at_door).into_values() {
                desk.admit(&player);
            }
        }
        desk.enforce_lock();
        desk.hall.register.present.values().for_each(|player| player.ring());
    }

    pub fn set_game(&self, game: Spec, when: When, lock: Option<bool>) -> Result<(), TeacherError> {
        if self.settings.classic && !game.is_classic() {
            return Err(TeacherError::Classic("variants"));
        }
        let mut desk = self.desk();
        let lesson = &mut desk.hall.lesson;
        lesson.locked = lock.unwrap_or(lesson.locked);
        if std::mem::replace(&mut lesson.game, game) != game {
            lesson.reveal = false;
            desk.replant_tree();
        }
        let everyone: Vec<_> = desk.hall.register.everyone().cloned().collect();
        // A classic connection plays one game, so there only newcomers get the new one.
        if when == When::Now && !self.settings.classic {
            desk.call_off_games(&everyone, &Notice::GameSetNow(game));
            everyone.iter().for_each(|player| desk.start(player, game));
        } else {
            for player in &everyone {
                player.state().next_game = game;
                player.tell(Notice::GameSetNext(game));
            }
        }
        desk.enforce_lock();
        Ok(())
    }

    /// Pairs everyone who is connected, at random. Returns the matches, and the odd one out.
    pub fn pair(&self, named: Option<Spec>) -> Result<(usize, Option<Name>), TeacherError> {
        if self.settings.classic {
            return Err(TeacherError::Classic("matches"));
        }
        let mut desk = self.desk();
        let game = match named {
            Some(game) => game.setup()?,
            None => desk.hall.lesson.game.setup().unwrap_or_else(|_| fair_game()),
        };
        let mut class: Vec<_> = desk.hall.register.present.values().cloned().collect();
        fastrand::Rng::with_seed(self.seed ^ desk.hall.games_begun).shuffle(&mut class);
        class.sort_by_cached_key(|player| player.state().bot);
        desk.call_off_games(&class, &Notice::Paired);
        let (pairs, odd) = class.as_chunks();
        pairs.iter().for_each(|[host, rival]| desk.start_match(game, host, rival));
        odd.iter().for_each(|player| desk.start(player, *game));
        Ok((pairs.len(), odd.first().map(|player| player.name)))
    }

    /// Empty text only clears the line on the board.
    pub fn announce(&self, typed: &str) -> Result<(), TeacherError> {
        let text = tidy(typed);
        if text.chars().count() > MAX_ANNOUNCEMENT {
            let why = format!("An announcement can have at most {MAX_ANNOUNCEMENT} characters.");
            return Err(TeacherError::Invalid(why));
        }
        let hall = &mut *self.desk().hall;
        hall.lesson.announcement = (!text.is_empty()).then(|| text.into());
        if let Some(text) = &hall.lesson.announcement {
            hall.register
                .present
                .values()
                .for_each(|player| player.tell(Notice::Announcement(text.clone())));
        }
        Ok(())
    }

    /// The records keep every game.
    pub fn reset_scores(&self) {
        let mut desk = self.desk();
        desk.hall.standings = Standings::default();
        desk.replant_tree();
        for player in desk.hall.register.with_departed() {
            if let Some(results) = &mut player.state().results {
                results.scores = Default::default();
            }
        }
    }

    /// The player cannot change the name back. An empty one clears it, and lets them choose again.
    pub fn rename_player(&self, name: &str, real_name: &str) -> Result<(), TeacherError> {
        let real_name =
            read_real_name(real_name).map_err(|why| TeacherError::Invalid(why.to_string()))?;
        let desk = self.desk();
        let player = desk.find_listed(name)?;
        player.state().name_fixed = real_name.is_some();
        player.tell(Notice::Renamed(real_name.clone()));
        desk.rename(&player, real_name);
        Ok(())
    }

    /// Their code stops working, and their name leaves the leaders.
    pub fn remove_player(&self, name: &str) -> Result<(), TeacherError> {
        let mut desk = self.desk();
        let removed = desk.find_listed(name)?;
        desk.send_away(&removed, Dismissal::Removed, Reason::Teacher);
        let hall = &mut *desk.hall;
        hall.register.departed.retain(|player| player.name != removed.name);
        for (as_bot, league) in [false, true].into_iter().zip(&mut hall.standings.0) {
            league.leaders.retain(|(leader, _)| leader.name != removed.name);
            // Someone else may now be among the leaders.
            for player in hall.register.with_departed() {
                let points = player.score_line(as_bot).points;
                if points > 0 && league.leaders.iter().all(|(leader, _)| leader.name != player.name)
                {
                    league.rank(player, points);
                }
            }
        }
        Ok(())
    }

    /// Shows a finished game on the board after `step` of its moves.
    pub fn show_replay(&self, id: u64, step: usize) -> Result<(), TeacherError> {
        let hall = &mut *self.desk().hall;
        let on_show = hall.lesson.replay.iter().map(|(table, _)| table);
        let table =
            on_show.chain(hall.recent.iter().flatten()).find(|table| table.id == id).cloned();
        let table = table.ok_or_else(|| {
            TeacherError::NotFound(format!("Game {id} is not among the recent finished games."))
        })?;
        hall.lesson.replay = Some((table, step));
        Ok(())
    }

    pub fn end_replay(&self) {
        self.desk().hall.lesson.replay = None;
    }
}

impl Desk<'_> {
    pub fn rename(&self, player: &Player, real_name: Option<Arc<str>>) {
        let mut state = player.state();
        let is_recorded = state.results.as_ref().is_some_and(|results| results.in_records);
        if let Some(recorder) = self.room.recorder.as_ref().filter(|_| is_recorded) {
            recorder.rename(player.name.to_string(), real_name.clone());
        }
        state.real_name = real_name;
    }

    /// Anyone whom the console or the board can still show.
    fn find_listed(&self, typed: &str) -> Result<Arc<Player>, TeacherError> {
        let name = Name::read(typed);
        let leaders = self.hall.standings.0.iter().flat_map(|league| &league.leaders);
        let mut listed =
            self.hall.register.with_departed().chain(leaders.map(|(player, _)| player));
        let player = listed.find(|player| Some(player.name) == name).cloned();
        player.ok_or_else(|| {
            TeacherError::NotFound(format!("Nobody here is called \"{}\".", printable(typed)))
        })
    }

    fn call_off_games(&mut self, players: &[Arc<Player>], why: &Notice) {
        for player in players {
            player.tell(why.clone());
            self.set_aside(player, None);
        }
        players.iter().for_each(|player| self.end_game_of(player, Reason::Teacher));
    }

    /// Calls off what a lock forbids and has not yet begun: offers, and questions about a size.
    fn enforce_lock(&mut self) {
        let Lesson { game, locked, .. } = self.hall.lesson;
        if !locked || self.room.settings.classic {
            return;
        }
        for player in self.hall.register.everyone().cloned().collect::<Vec<_>>() {
            if matches!(player.situation().place, Place::Sizing(sizing) if self.check_lock(&sizing).is_err())
            {
                player.tell(Notice::GameSetNow(game));
                self.start(&player, game);
            } else if player
                .game_on_offer()
                .is_some_and(|offered| self.match_game(Some(offered)).is_err())
            {
                player.tell(Notice::GameLocked(game));
                self.set_aside(&player, None);
            }
        }
    }

    fn replant_tree(&mut self) {
        self.hall.tree = ClassTree::of(self.hall.lesson.game);
        for player in self.hall.register.everyone() {
            if let Some(results) = &mut player.state().results {
                results.leaves = 0;
            }
        }
    }
}
