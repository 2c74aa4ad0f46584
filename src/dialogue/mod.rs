//! One player's conversation, as a state machine: a line, a timer or news from the room goes in,
//! and typed messages come out. It knows no socket and reads no clock.
//!
//! An answer or a command only changes the room. What the player is told then comes from
//! comparing the room with what they were told last, so a change reads the same whoever made it.

mod answer;
mod catch_up;
mod command;
mod follower;
mod message;
mod obey;
mod page;
mod problem;
mod respond;
mod screen;
mod typed_ahead;
mod wording;

pub use message::Farewell;
#[cfg(test)]
pub use problem::Problem;
pub use screen::{Client, parting_words};
pub use wording::{Columns, RulesLine};

use crate::game::Spec;
use crate::room::{Aside, Guest, Room};
use bytes::BytesMut;
use follower::{Follower, Watch};
use message::{Info, Message};
use screen::Screen;
use std::collections::VecDeque;
use std::sync::Arc;
use std::task::Waker;

/// The longest line, in bytes.
pub const MAX_LINE: usize = 256;
/// Output that is enough for one write. A reply may run past it, but no further one begins.
pub const FULL_REPLY: usize = 8 * 1024;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    /// With no control characters.
    Text(String),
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
    Taker,
    Watch,
    Closed,
}

/// The place that the player was last told they are in.
enum Stage {
    Arriving,
    /// Just resumed, and not yet shown where they are.
    Returning,
    Door,
    Sizing(Spec),
    /// The size is given, and its game is not yet shown.
    Sized,
    Seated(Follower),
}

pub struct Dialogue {
    guest: Guest,
    screen: Screen,
    typed_ahead: VecDeque<Line>,
    /// While set, lines are being dropped as typed for an earlier game, and this counts them.
    stale_lines: Option<u32>,
    stage: Stage,
    epoch: u32,
    aside: Option<Arc<Aside>>,
    watch: Option<Box<Watch>>,
    /// The pile chosen, while its count is being asked.
    pile: Option<u8>,
    wait: Wait,
    /// The answer that is due has been asked for.
    prompted: bool,
    paused: bool,
    beats: u32,
}

impl Dialogue {
    /// With a `resume` code, the player is never shown the newcomer's game.
    pub fn new(room: Arc<Room>, client: Client, resume: Option<&str>) -> Self {
        let mut dialogue = Self {
            screen: Screen::new(client, room.settings.prompt_newline),
            guest: Guest::enter(room),
            typed_ahead: VecDeque::new(),
            stale_lines: None,
            stage: Stage::Arriving,
            epoch: 0,
            aside: None,
            watch: None,
            pile: None,
            wait: Wait::Answer,
            prompted: false,
            paused: false,
            beats: 0,
        };
        if let Some(Err(problem)) = resume.map(|code| dialogue.resume(code)) {
            dialogue.complain(&problem);
        }
        dialogue.catch_up();
        dialogue
    }

    pub fn room(&self) -> &Room {
        &self.guest.room
    }

    pub fn name(&self) -> crate::room::Name {
        self.guest.player.name
    }

    pub fn wait(&self) -> Wait {
        self.wait
    }

    /// Changes whenever a new wait begins. News and pauses do not begin one.
    pub fn beats(&self) -> u32 {
        self.beats
    }

    pub fn output_len(&self) -> usize {
        self.screen.len()
    }

    pub fn take_output(&mut self) -> BytesMut {
        self.screen.take()
    }

    /// Arranges for news from the room to wake a task.
    pub fn wake_on_news(&self, waker: &Waker) {
        self.guest.mailbox.register(waker);
    }

    /// Tells the player what has happened in the room. False if nothing has.
    pub fn check_news(&mut self) -> bool {
        let has_news = self.guest.mailbox.has_rung() && self.wait != Wait::Closed;
        if has_news {
            self.catch_up();
        }
        has_news
    }

    /// Whether the room wants this connection closed.
    pub fn is_dismissed(&self) -> bool {
        self.guest.mailbox.dismissal().is_some()
    }

    /// The think delay is over.
    pub fn finish_thinking(&mut self) {
        if let (Wait::Think, Stage::Seated(follower)) = (self.wait, &self.stage) {
            self.guest.let_computer_move(&follower.seat);
        }
        self.catch_up();
    }

    /// Answers telnet's "are you there".
    pub fn reassure(&mut self) {
        self.say(&Message::Info(Info::StillHere));
        self.catch_up();
    }

    /// Leaves for good, which loses a match.
    pub fn quit(&mut self) {
        self.guest.quit();
        // A person who leaves the computer hears only the goodbye that the assignments have.
        if let Stage::Seated(follower) = &mut self.stage
            && (follower.seat.table.is_match() || self.screen.is_json())
        {
            follower.narrate(&self.guest.room, &mut self.screen);
        }
        self.close(Farewell::Quit);
    }

    /// Says why the connection ends. Unless they have left for good, the player can resume.
    pub fn close(&mut self, why: Farewell) {
        if self.wait != Wait::Closed {
            self.screen.say_goodbye(why, self.guest.room.settings.classic);
            self.wait = Wait::Closed;
        }
    }

    fn is_classic(&self) -> bool {
        self.guest.room.settings.classic
    }

    fn say(&mut self, message: &Message<'_>) {
        self.screen.say(message);
    }

    /// Says something that the classic dialogue has no place for.
    fn mention(&mut self, message: &Message<'_>) {
        if !self.is_classic() {
            self.say(message);
        }
    }

    fn complain(&mut self, problem: &problem::Problem) {
        self.say(&Message::Error { code: problem.code(), problem });
    }
}
