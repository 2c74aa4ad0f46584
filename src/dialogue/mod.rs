//! One player's conversation, as a state machine: a line, a deadline or news from the room goes in,
//! and typed messages come out. It knows no socket.
//!
//! An answer or a command only changes the room. What the player is told then comes from
//! comparing the room with what they were told last, so a change reads the same whoever made it.
//!
//! A line goes through these files, which all work on the connection's one `Session`:
//!
//! 1. `turns` handles it now, or keeps it among the lines that were typed ahead.
//! 2. `handle_line` tells a command, for `run_command`, from an answer, for `answers`.
//! 3. Either of those acts in the room, through the hub.
//! 4. `sync` tells the player what has changed, and `questions` writes the next prompt.

// The modules are listed from the bottom up, and each uses only those before it.
// These first ones read lines, narrate games and keep track of the screen.
mod input;
mod narrator;

mod watch;

mod assignment;
mod follower;
mod screen;

mod waiting;

mod menu;
mod typed_ahead;

// The state of one connection, and then a file for each job that is done with it.
mod session;

mod own_game;
mod questions;

mod sync;

mod run_command;

mod answers;

mod handle_line;

mod turns;

pub use assignment::AssignmentDialogue;
pub use follower::Follower;
pub use input::{nearest_word, split_name, split_word, token_in};

use crate::config::Secret;
use crate::driver::{Conversation, Event, Input, Line};
use crate::hub::Hub;
use crate::protocol::{Client, Farewell, Info, Message, Problem, sentences};
use crate::room::{Name, PlayerAction};
use screen::Overlay;
use session::Session;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;
use sync::sync;
use tokio::time::Instant;
use waiting::WaitingFor;

/// What a connection may say of itself before its first line.
#[derive(Clone, Copy, Default)]
pub struct Introduction<'a> {
    /// A resume code sent on connecting, so that the player goes straight to their own game.
    pub resume: Option<&'a str>,
    /// The connection is a page that a person plays on, where `bot` can only be a mistake.
    pub is_person: bool,
}

/// Takes each event from the driver, and passes it to the part that deals with it.
pub struct Dialogue {
    session: Session,
}

impl Dialogue {
    pub fn new(hub: Arc<Hub>, client: Client, introduction: Introduction<'_>) -> Self {
        let mut session = Session::new(hub, client, introduction.is_person);
        if let Some(code) = introduction.resume
            && let Err(problem) = run_command::resume(&mut session, code)
        {
            handle_line::complain(&mut session, &problem, "");
        }
        sync(&mut session);
        Self { session }
    }

    pub fn name(&self) -> Option<Name> {
        self.session.name
    }

    /// The token from `teach TOKEN`. Checking one may take a while, and a dialogue never waits. So
    /// it finishes, and whoever drives it checks the token and then refuses or accepts it.
    pub fn take_offered_token(&mut self) -> Option<Secret> {
        self.session.offered_token.take()
    }

    /// After this the dialogue can be driven again.
    pub fn refuse_token(&mut self) {
        handle_line::complain(&mut self.session, &Problem::NotNow(sentences::WRONG_TOKEN), "");
        sync(&mut self.session);
    }

    /// The player leaves the room. Returns the lines that were typed after the token.
    pub fn accept_token(self) -> VecDeque<Line> {
        self.session.act_regardless(PlayerAction::Quit);
        self.session.typed_ahead.into_lines()
    }
}

impl Conversation for Dialogue {
    fn handle(&mut self, event: Event) {
        let session = &mut self.session;
        // News comes first, so that a line is read as an answer to the latest question.
        let had_news = session.has_news();
        if had_news {
            sync(session);
        }
        if session.is_waiting_for(WaitingFor::Nothing) {
            return;
        }
        match event {
            Event::Input(Input::Line(line)) => turns::on_line(session, line),
            Event::Input(Input::End) => turns::on_end_of_input(session),
            Event::Input(Input::Interrupt) => run_command::quit(session),
            Event::Input(Input::AreYouThere) => reassure(session),
            Event::Input(Input::Fatal(why)) => session.close(why),
            Event::Input(Input::Owed(_) | Input::Noise) => {}
            Event::Deadline => on_deadline(session),
            // The news has been told above. Lines that were typed ahead wait for the next event.
            Event::Ready if had_news => {}
            Event::Ready => turns::work_on_typed_ahead(session),
        }
    }

    fn take_output(&mut self) -> String {
        self.session.out.take()
    }

    fn wants_input(&self) -> bool {
        turns::wants_input(&self.session)
    }

    fn deadline(&self) -> Option<Instant> {
        self.session.end_of_wait()
    }

    async fn ready(&mut self) {
        let session = &mut self.session;
        if turns::has_typed_ahead_work(session) {
            return;
        }
        // While the class's board has the screen, the room's news waits.
        match &mut session.shown.overlay {
            Overlay::Class(frames) => {
                let paint = async {
                    tokio::select! {
                        frame = frames.next() => session.out.paint(&frame),
                        () = session.player.dismissed() => {}
                    }
                };
                // Few connections watch, so the box keeps this wait out of every connection's task.
                Box::pin(paint).await;
            }
            _ => session.player.news().await,
        }
    }

    async fn dismissed(&mut self) {
        self.session.player.dismissed().await;
    }

    fn write_timeout(&self) -> Duration {
        self.session.settings().write_timeout
    }

    /// When the input ends, every line received is played out first, think delays included.
    fn is_finished(&self) -> bool {
        let session = &self.session;
        if session.is_waiting_for(WaitingFor::Nothing) || session.offered_token.is_some() {
            return true;
        }
        if session.is_waiting_for(WaitingFor::Computer) || session.shown.awaits_first_frame() {
            return false;
        }
        session.typed_ahead.is_used_up() && !session.has_news()
    }
}

/// Answers telnet's "are you there".
fn reassure(session: &mut Session) {
    session.say(&Message::Info(Info::StillHere));
    // They asked for this line, so they need no warning that it hides what they were typing.
    session.out.take_cut_in();
    sync(session);
}

fn on_deadline(session: &mut Session) {
    // The machine may have been asleep, and that time is held against nobody.
    session.player.advance_clock();
    sync(session);
    if session.end_of_wait().is_none_or(|end| end > Instant::now()) {
        return;
    }
    match session.waiting.what {
        WaitingFor::Computer => {
            session.let_computer_move();
            sync(session);
        }
        WaitingFor::Code => session.close(Farewell::RoomClosed),
        _ => session.close(Farewell::Idle),
    }
}
