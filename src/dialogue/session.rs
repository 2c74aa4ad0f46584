//! The state of one player's connection, and the small things that every job does with it.

use super::input::LineReader;
use super::screen::Shown;
use super::typed_ahead::TypedAhead;
use super::waiting::{Waiting, WaitingFor};
use crate::config::{Secret, Settings};
use crate::game::Spec;
use crate::hub::{Hub, LessonClock, PlayerHandle};
use crate::protocol::{Client, Farewell, Info, Message, MessageWriter, Problem, sentences};
use crate::room::{Name, PlayerAction, Profile, Refusal, ResumeCode, Room, Time};
use std::sync::Arc;
use std::time::Duration;
use tokio::time::Instant;

/// With this many lines typed ahead, the connection is not read until one has been played.
const MAX_TYPED_AHEAD: usize = 64;
/// The limit where something behind the lines must be found: a WebSocket's pings, or the `cancel`
/// that ends a wait for a match.
const MAX_READ_AHEAD: usize = 256;

/// What is known of the person at the keyboard.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Typist {
    Silent,
    HasTyped,
    /// They have been told once that news can hide a half-typed line.
    Warned,
}

pub struct Session {
    pub player: PlayerHandle,
    /// `None` only for someone who came while the server was stopping.
    pub name: Option<Name>,
    /// The guest's code that the latest greeting put on the screen.
    pub greeted_with: Option<ResumeCode>,
    /// The connection is the play page.
    pub is_person: bool,
    pub typist: Typist,
    pub typed_ahead: TypedAhead,
    pub out: MessageWriter,
    pub shown: Shown,
    pub waiting: Waiting,
    pub clock: LessonClock,
    pub think_delay: Duration,
    /// While this is set, the dialogue has stopped for the token to be checked.
    pub offered_token: Option<Secret>,
}

impl Session {
    /// Enters the room as a new player, who has been shown nothing yet.
    pub fn new(hub: Arc<Hub>, client: Client, is_person: bool) -> Self {
        Self {
            out: MessageWriter::new(client, hub.settings.prompt_newline),
            player: PlayerHandle::enter(hub),
            name: None,
            greeted_with: None,
            is_person,
            typist: Typist::Silent,
            typed_ahead: TypedAhead::default(),
            shown: Shown::nothing(),
            waiting: Waiting::new(WaitingFor::Answer, Time::FIRST),
            clock: LessonClock::unread(),
            think_delay: Duration::ZERO,
            offered_token: None,
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.player.hub.settings
    }

    pub fn is_classic(&self) -> bool {
        self.settings().classic
    }

    /// Whether there can be other players, which in `nimd play` there cannot.
    pub fn has_other_players(&self) -> bool {
        self.out.client != Client::Terminal
    }

    pub fn reader(&self) -> LineReader<'_> {
        LineReader::new(&self.player.hub, self.out.client, self.is_person)
    }

    pub fn act(&self, action: PlayerAction<'_>) -> Result<(), Problem> {
        self.player.act(action)?;
        Ok(())
    }

    /// For an action that only a pause or a dismissal can refuse. The next sync tells of either.
    pub fn act_regardless(&self, action: PlayerAction<'_>) {
        let _ = self.player.act(action);
    }

    /// Copies something from the room. It fails only once the connection has lost its player.
    pub fn read<T>(&self, look: impl FnOnce(&Room, Name) -> Option<T>) -> Result<T, Problem> {
        Ok(self.player.read(look).ok_or(Refusal::Closing)?)
    }

    pub fn profile(&self) -> Result<Profile, Problem> {
        self.read(Room::profile_of)
    }

    /// Whether the room has anything to tell now. Only a dismissal interrupts the class's board.
    pub fn has_news(&self) -> bool {
        self.player.has_news() && (!self.shown.is_class_board() || self.player.is_dismissed())
    }

    /// Whether the computer answers this player at once.
    pub fn has_no_delay(&self, game: &Spec) -> bool {
        self.think_delay.is_zero() || self.out.bot || !game.kind.facts().thinks
    }

    pub fn let_computer_move(&self) {
        if let Some(own) = self.shown.screen.game() {
            self.act_regardless(PlayerAction::LetComputerMove(own.game.id));
        }
    }

    pub fn say(&mut self, message: &Message<'_>) {
        self.out.say(message);
    }

    /// Says something, except in the classic dialogue, which has no place for it.
    pub fn mention(&mut self, message: &Message<'_>) {
        if !self.is_classic() {
            self.say(message);
        }
    }

    /// Says why the connection ends. Unless they have left for good, the player can resume.
    pub fn close(&mut self, reason: Farewell) {
        if self.is_waiting_for(WaitingFor::Nothing) {
            return;
        }
        let is_kept = reason == Farewell::Shutdown && self.settings().room.is_some();
        let profile = if is_kept { self.profile().ok() } else { None };
        // A page resumes by itself, and a student's lasting code must not be left on a screen.
        let is_guest = profile.as_ref().is_some_and(|profile| !profile.is_student);
        let goodbye = Message::Goodbye {
            reason,
            resume: profile.map(|profile| profile.code),
            shows_code: is_guest && self.out.client == Client::Socket,
        };
        self.out.say_goodbye(&goodbye, self.is_classic());
        self.waiting.what = WaitingFor::Nothing;
    }

    pub fn is_waiting_for(&self, what: WaitingFor) -> bool {
        self.waiting.what == what
    }

    /// Starts the wait afresh, because the question has changed.
    pub fn restart_wait(&mut self) {
        self.waiting = Waiting::new(self.waiting.what, self.clock.now());
    }

    /// Begins a new wait if the screen now calls for something else.
    pub fn update_wait(&mut self) {
        let what = WaitingFor::after(&self.shown, self.is_classic());
        if !self.is_waiting_for(what) && !self.is_waiting_for(WaitingFor::Nothing) {
            self.waiting = Waiting::new(what, self.clock.now());
        }
    }

    /// `None` if the wait has no limit, or the lesson is paused.
    pub fn end_of_wait(&self) -> Option<Instant> {
        let limit = if self.is_waiting_for(WaitingFor::Computer) {
            self.think_delay
        } else {
            let has_input_ended = self.typed_ahead.has_ended;
            self.waiting.what.patience(self.settings(), self.out.client, has_input_ended)?
        };
        self.clock.instant_of(self.waiting.since + limit)
    }

    /// Whether as many lines are typed ahead as may be.
    pub fn is_queue_full(&self) -> bool {
        let reads_ahead =
            self.is_waiting_for(WaitingFor::Acceptance) || self.out.client == Client::Browser;
        self.typed_ahead.len() >= if reads_ahead { MAX_READ_AHEAD } else { MAX_TYPED_AHEAD }
    }

    /// Drops the moves that were typed for a match which is over or off, and says so.
    pub fn drop_match_moves(&mut self) {
        let reader = LineReader::new(&self.player.hub, self.out.client, self.is_person);
        let dropped = self.typed_ahead.drop_match_moves(reader);
        self.report_dropped(dropped, sentences::NO_MATCH);
    }

    /// Drops the lines that were typed for a game which someone else has ended, and says so.
    pub fn drop_lines_for_old_game(&mut self) {
        let more_are_unread = self.is_queue_full() && !self.typed_ahead.has_ended;
        let reader = LineReader::new(&self.player.hub, self.out.client, self.is_person);
        let dropped = self.typed_ahead.drop_lines_for_old_game(reader);
        if more_are_unread {
            self.typed_ahead.discarding = Some(dropped);
        } else {
            self.report_dropped(dropped, sentences::GAME_CHANGED);
        }
    }

    pub fn report_dropped(&mut self, lines: usize, because: &str) {
        if lines > 0 {
            self.say(&Message::Info(Info::Discarded { lines, because }));
        }
    }
}
