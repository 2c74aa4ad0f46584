//! One player's conversation, as a state machine: a line, a deadline or news from the room goes in,
//! and typed messages come out. It knows no socket.
//!
//! An answer or a command only changes the room. What the player is told then comes from
//! comparing the room with what they were told last, so a change reads the same whoever made it.

mod follower;
mod handle_line;
mod input;
mod narrator;
mod prompt;
mod run_command;
mod screen;
mod sync;
mod teach;
mod typed_ahead;
mod waiting;
mod watch;
mod watch_class;

pub use follower::Follower;
pub use input::{nearest_word, read_count, split_name, split_word};
pub use teach::token_in;

use crate::config::{Secret, Settings};
use crate::driver::{Conversation, Event, Input};
use crate::hub::{Hub, LessonClock, PlayerHandle};
use crate::protocol::{Client, Farewell, Info, Message, MessageWriter};
use crate::room::{Name, PlayerAction, Room, Time};
use bytes::BytesMut;
use screen::{Overlay, Screen};
use std::sync::Arc;
use std::time::Duration;
use tokio::time::Instant;
use typed_ahead::TypedAhead;
use waiting::{Waiting, WaitingFor};

/// A watcher who is far behind is told about this many bytes in each write.
const FULL_REPLY: usize = 8 * 1024;

/// What a connection may say of itself before its first line.
#[derive(Clone, Copy, Default)]
pub struct Introduction<'a> {
    /// With a code, the player is never shown the newcomer's game.
    pub resume: Option<&'a str>,
    /// A page that a person plays on, where `bot` can only be a mistake.
    pub is_person: bool,
}

/// What is known of the person at the keyboard.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Typist {
    Silent,
    HasTyped,
    /// They have been told once that news can hide a half-typed line.
    Warned,
}

pub struct Dialogue {
    player: PlayerHandle,
    /// `None` only for someone who came while the server was stopping.
    name: Option<Name>,
    is_person: bool,
    typist: Typist,
    typed_ahead: TypedAhead,
    out: MessageWriter,
    screen: Screen,
    /// The room counts a player's changes of location. This is the count that `screen` shows.
    location_id: u32,
    overlay: Overlay,
    /// The same, for `overlay`.
    side_activity_id: u32,
    waiting: Waiting,
    clock: LessonClock,
    think_delay: Duration,
    /// While this is set, the dialogue has stopped for the token to be checked.
    offered_token: Option<Secret>,
}

impl Conversation for Dialogue {
    fn handle(&mut self, event: Event) {
        // News comes first, so that a line is read as an answer to the latest question.
        let had_news = self.has_news();
        if had_news {
            self.sync();
        }
        match event {
            _ if self.is_waiting_for(WaitingFor::Nothing) => {}
            Event::Input(Input::Line(line)) => self.on_line(line),
            Event::Input(Input::End) => self.on_end_of_input(),
            Event::Input(Input::Interrupt) => self.quit(),
            Event::Input(Input::AreYouThere) => self.reassure(),
            Event::Input(Input::Fatal(why)) => self.close(why),
            Event::Input(Input::Reply(_) | Input::Noise) => {}
            Event::Deadline => self.on_deadline(),
            Event::Ready if had_news => {}
            Event::Ready => self.work_on_typed_ahead(),
        }
    }

    fn take_output(&mut self) -> BytesMut {
        self.out.take()
    }

    fn wants_input(&self) -> bool {
        self.has_space_for_a_line() && !self.can_play_typed_ahead()
    }

    fn deadline(&self) -> Option<Instant> {
        self.end_of_wait()
    }

    async fn ready(&mut self) {
        if !self.has_typed_ahead_work() {
            self.news_or_frame().await;
        }
    }

    async fn dismissed(&mut self) {
        self.player.dismissed().await;
    }

    fn write_timeout(&self) -> Duration {
        self.settings().write_timeout
    }

    /// When the input ends, every line received is played out first, think delays included.
    fn is_finished(&self) -> bool {
        match self.waiting.what {
            WaitingFor::Nothing => true,
            _ if self.offered_token.is_some() => true,
            WaitingFor::Computer => false,
            _ if self.awaits_first_frame() => false,
            _ => self.typed_ahead.is_used_up() && !self.has_news(),
        }
    }
}

impl Dialogue {
    pub fn new(hub: Arc<Hub>, client: Client, introduction: Introduction<'_>) -> Self {
        let mut dialogue = Self {
            out: MessageWriter::new(client, hub.settings.prompt_newline),
            player: PlayerHandle::enter(hub),
            name: None,
            is_person: introduction.is_person,
            typist: Typist::Silent,
            typed_ahead: TypedAhead::default(),
            screen: Screen::Arriving,
            location_id: 0,
            overlay: Overlay::None,
            side_activity_id: 0,
            waiting: Waiting::new(WaitingFor::Answer, Time::FIRST),
            clock: LessonClock::unread(),
            think_delay: Duration::ZERO,
            offered_token: None,
        };
        if let Some(Err(problem)) = introduction.resume.map(|code| dialogue.resume(code)) {
            dialogue.complain(&problem, "");
        }
        dialogue.sync();
        dialogue
    }

    pub fn name(&self) -> Option<Name> {
        self.name
    }

    /// Answers telnet's "are you there".
    fn reassure(&mut self) {
        self.say(&Message::Info(Info::StillHere));
        // They asked for this line, so they need no warning that it hides what they were typing.
        self.out.take_cut_in();
        self.sync();
    }

    /// Leaves, which loses a match. Only a student can come back.
    fn quit(&mut self) {
        self.act_regardless(PlayerAction::Quit);
        // A person who leaves a game with the computer hears only the assignments' goodbye.
        if self.screen.game().is_some_and(|own| own.game.is_match() || self.out.is_json()) {
            self.tell_last_result();
        }
        self.close(Farewell::Quit);
    }

    /// Says why the connection ends. Unless they have left for good, the player can resume.
    fn close(&mut self, why: Farewell) {
        if !self.is_waiting_for(WaitingFor::Nothing) {
            let is_kept = why == Farewell::Shutdown && self.settings().room.is_some();
            let profile = is_kept.then(|| self.player.read(Room::profile_of)).flatten();
            self.out.say_goodbye(why, profile.map(|profile| profile.code), self.is_classic());
            self.waiting.what = WaitingFor::Nothing;
        }
    }

    /// For an action that only a pause or a dismissal can refuse. The next sync tells of either.
    fn act_regardless(&self, action: PlayerAction<'_>) {
        let _ = self.player.act(action);
    }

    fn let_computer_move(&self) {
        if let Some(own) = self.screen.game() {
            self.act_regardless(PlayerAction::LetComputerMove(own.game.id));
        }
    }

    fn settings(&self) -> &Settings {
        &self.player.hub.settings
    }

    fn is_classic(&self) -> bool {
        self.settings().classic
    }

    fn say(&mut self, message: &Message<'_>) {
        self.out.say(message);
    }

    /// Says something, except in the classic dialogue, which has no place for it.
    fn mention(&mut self, message: &Message<'_>) {
        if !self.is_classic() {
            self.say(message);
        }
    }
}
