//! One player's conversation, as a state machine: a line, a timer or news from the room goes in,
//! and typed messages come out. It knows no socket.
//!
//! An answer or a command only changes the room. What the player is told then comes from
//! comparing the room with what they were told last, so a change reads the same whoever made it.

mod handle_line;
mod input;
mod narrator;
mod prompt;
mod run_command;
mod sync;
mod typed_ahead;
mod watch;

use crate::config::Settings;
use crate::hub::{Hub, LessonClock, PlayerHandle};
use crate::protocol::{Client, Farewell, Info, Message, MessageWriter};
use crate::room::{Name, PlayerAction, Question, Room, SideActivity};
use bytes::BytesMut;
use narrator::Narrator;
use std::borrow::Cow;
use std::sync::Arc;
use std::task::Waker;
use std::time::Duration;
use typed_ahead::TypedAhead;
use watch::Watch;

/// Output that is enough for one write. A reply may run past it, but no further one begins.
pub const FULL_REPLY: usize = 8 * 1024;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    /// With no control characters, and no white space but the plain space.
    Text(Cow<'static, str>),
    TooLong,
}

/// What the dialogue is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    Answer,
    /// A resume code, outside a closed room.
    Door,
    Think,
    Opponent,
    /// Someone to take up an offer or a challenge.
    Acceptance,
    Watch,
    Closed,
}

/// The place that the player was last told they are in.
enum Stage {
    Arriving,
    /// Just resumed, and not yet shown where they are.
    Returning,
    Door,
    Asked(Question),
    /// The question is answered, and its game is not yet shown.
    Answered,
    Seated(Narrator),
}

/// What a connection may say of itself before its first line.
#[derive(Clone, Copy, Default)]
pub struct Introduction<'a> {
    /// With a code, the player is never shown the newcomer's game.
    pub resume: Option<&'a str>,
    /// A page that a person plays on, where `bot` can only be a mistake.
    pub is_person: bool,
}

pub struct Dialogue {
    player: PlayerHandle,
    /// `None` only for someone who came while the server was stopping.
    name: Option<Name>,
    out: MessageWriter,
    typed_ahead: Option<Box<TypedAhead>>,
    stage: Stage,
    place_id: u32,
    side_activity: Option<Box<SideActivity>>,
    side_id: u32,
    watch: Option<Box<Watch>>,
    /// The pile chosen, while its count is being asked.
    pile: Option<u8>,
    wait: Wait,
    wait_id: u32,
    clock: LessonClock,
    /// Half the size of a `Duration`, in every idle player's task.
    think_nanos: u64,
    is_person: bool,
    has_typed: bool,
    /// The answer that is due has been asked for.
    prompted: bool,
    knows_pause: bool,
    knows_half_typed: bool,
    wants_position: bool,
    /// Someone else ended the game while a move was due, so the next line may be that move.
    may_answer_late: bool,
}

impl Dialogue {
    pub fn new(hub: Arc<Hub>, client: Client, introduction: Introduction<'_>) -> Self {
        let mut dialogue = Self {
            out: MessageWriter::new(client, hub.settings.prompt_newline),
            player: PlayerHandle::enter(hub),
            name: None,
            typed_ahead: None,
            stage: Stage::Arriving,
            place_id: 0,
            side_activity: None,
            side_id: 0,
            watch: None,
            pile: None,
            wait: Wait::Answer,
            wait_id: 0,
            clock: LessonClock::UNREAD,
            think_nanos: 0,
            is_person: introduction.is_person,
            has_typed: false,
            prompted: false,
            knows_pause: false,
            knows_half_typed: false,
            wants_position: false,
            may_answer_late: false,
        };
        if let Some(Err(problem)) = introduction.resume.map(|code| dialogue.resume(code)) {
            dialogue.complain(&problem, "");
        }
        dialogue.sync();
        dialogue
    }

    pub fn settings(&self) -> &Settings {
        &self.player.hub.settings
    }

    pub fn name(&self) -> Option<Name> {
        self.name
    }

    pub fn client(&self) -> Client {
        self.out.client
    }

    pub fn wait(&self) -> Wait {
        self.wait
    }

    /// Changes whenever a new wait begins. News and pauses do not begin one.
    pub fn wait_id(&self) -> u32 {
        self.wait_id
    }

    pub fn think_delay(&self) -> Duration {
        Duration::from_nanos(self.think_nanos)
    }

    pub fn clock(&self) -> LessonClock {
        self.clock
    }

    /// Before a time limit is enforced: the server may have been asleep since the last reading.
    pub fn read_clock_again(&mut self) {
        self.clock = self.player.read_clock();
    }

    pub fn output_len(&self) -> usize {
        self.out.len()
    }

    pub fn take_output(&mut self) -> BytesMut {
        self.out.take()
    }

    /// Arranges for news from the room to wake a task.
    pub fn wake_on_news(&self, waker: Waker) {
        self.player.wake_on_news(waker);
    }

    /// Tells the player what has happened in the room. False if nothing has.
    pub fn check_news(&mut self) -> bool {
        let has_news = self.player.has_news() && self.wait != Wait::Closed;
        if has_news {
            self.sync();
        }
        has_news
    }

    /// Whether the room wants this connection closed.
    pub fn is_dismissed(&self) -> bool {
        self.player.is_dismissed()
    }

    /// The think delay is over.
    pub fn finish_thinking(&mut self) {
        self.let_computer_move();
        self.sync();
    }

    /// Answers telnet's "are you there".
    pub fn reassure(&mut self) {
        self.say(&Message::Info(Info::StillHere));
        self.out.take_cut_in();
        self.sync();
    }

    /// Leaves, which loses a match. Only a student can come back.
    pub fn quit(&mut self) {
        self.act_regardless(PlayerAction::Quit);
        // A person who leaves the computer hears only the goodbye that the assignments have.
        if matches!(&self.stage, Stage::Seated(own) if own.game.is_match() || self.out.is_json()) {
            self.tell_last_result();
        }
        self.close(Farewell::Quit);
    }

    /// Says why the connection ends. Unless they have left for good, the player can resume.
    pub fn close(&mut self, why: Farewell) {
        if self.wait != Wait::Closed {
            let is_kept = why == Farewell::Shutdown && self.settings().room.is_some();
            let profile = is_kept.then(|| self.player.read(Room::profile_of)).flatten();
            self.out.say_goodbye(why, profile.map(|profile| profile.code), self.is_classic());
            self.wait = Wait::Closed;
        }
    }

    /// For an action that only a pause or a dismissal can refuse, of which news is then waiting.
    fn act_regardless(&self, action: PlayerAction<'_>) {
        let _ = self.player.act(action);
    }

    fn let_computer_move(&self) {
        if let (Wait::Think, Stage::Seated(own)) = (self.wait, &self.stage) {
            self.act_regardless(PlayerAction::LetComputerMove(own.game.id));
        }
    }

    fn side_activity(&self) -> Option<SideActivity> {
        self.side_activity.as_deref().copied()
    }

    fn is_classic(&self) -> bool {
        self.settings().classic
    }

    fn say(&mut self, message: &Message<'_>) {
        self.out.say(message);
    }

    /// Says something that the classic dialogue has no place for.
    fn mention(&mut self, message: &Message<'_>) {
        if !self.is_classic() {
            self.say(message);
        }
    }
}
