//! The conversation: one command at a time, each answered before the next is read.

use super::commands::{self, Effect, Request};
use super::step::Step;
use super::student;
use super::words::{Outcome, players_here};
use crate::board::{Frames, Size};
use crate::dialogue::Follower;
use crate::driver::{Conversation, Event, Input, Line};
use crate::hub::Hub;
use crate::protocol::{Client, Farewell, Message, MessageWriter, Problem, Wording};
use crate::room::mask_codes;
use anyhow::{anyhow, bail, ensure};
use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::watch;
use tokio::task::{JoinHandle, spawn_blocking};
use tokio::time::{Instant, sleep};

/// How often `watch NAME` looks for new moves.
const FOLLOWING_INTERVAL: Duration = Duration::from_millis(200);

pub const PROMPT: &str = "teach> ";

/// Words that are written as they are. The teacher's replies are already laid out.
#[derive(serde::Serialize)]
struct Text<'a>(&'a str);

impl Wording for Text<'_> {
    fn write_text(&self, f: &mut impl fmt::Write) -> fmt::Result {
        f.write_str(self.0)
    }

    fn is_prose(&self) -> bool {
        false
    }
}

enum State {
    Asking,
    /// Commands run on a thread of their own, since some wait for the disk or list the whole room.
    Running(JoinHandle<Outcome>),
    /// The board is live. If it has a `window`, it is drawn in that size as the size changes.
    Watching {
        frames: Frames,
        window: Option<watch::Receiver<Size>>,
    },
    Following(Box<Follower>),
    Finished,
}

pub struct TeacherPrompt {
    hub: Arc<Hub>,
    state: State,
    /// Lines that were read while the connection was still a player's.
    typed_ahead: VecDeque<Line>,
    has_input_ended: bool,
    /// The last command, if an empty line is to run it again.
    to_repeat: Option<String>,
    /// The size of the server's own terminal. That of a socket's terminal is not known.
    window: Option<watch::Receiver<Size>>,
    out: MessageWriter,
}

impl TeacherPrompt {
    /// For the terminal that the server was started in. Its line editor shows [`PROMPT`] and reads
    /// each command, so there the conversation is finished whenever it is ready for the next.
    pub fn on_terminal(hub: Arc<Hub>, window: watch::Receiver<Size>) -> Self {
        Self { window: Some(window), ..Self::new(hub, Client::Terminal, VecDeque::new()) }
    }

    /// For a connection that has given the token.
    pub fn on_socket(hub: Arc<Hub>, typed_ahead: VecDeque<Line>) -> Self {
        let here = players_here(&hub);
        let mut prompt = Self::new(hub, Client::Socket, typed_ahead);
        prompt.reply(Ok(format!("You are the teacher of {here}. Type help for the commands.")));
        prompt
    }

    fn new(hub: Arc<Hub>, client: Client, typed_ahead: VecDeque<Line>) -> Self {
        let out = MessageWriter::new(client, hub.settings.prompt_newline);
        Self {
            hub,
            state: State::Asking,
            typed_ahead,
            has_input_ended: false,
            to_repeat: None,
            window: None,
            out,
        }
    }

    fn on_line(&mut self, line: Line) {
        self.out.note_answer();
        let to_repeat = self.to_repeat.take();
        let outcome = match line {
            Line::TooLong => Err(Problem::LineTooLong.into()),
            Line::Text(text) if !text.trim().is_empty() => self.begin(&text),
            Line::Text(_) => match to_repeat {
                Some(command) => self.begin(&command),
                None => return self.ask(),
            },
        };
        if let Err(refusal) = outcome {
            self.reply(Err(refusal));
        }
    }

    fn begin(&mut self, line: &str) -> anyhow::Result<()> {
        let Request { command, argument, is_confirmed } = commands::find(line)?;
        if command.is_repeated_by_enter() {
            self.to_repeat = Some(line.to_owned());
        }
        let argument = argument.to_owned();
        match command.effect {
            Effect::Receipt(run) => self.run(move |hub| run(hub, &argument)),
            Effect::FileStep(_) if !self.is_on_terminal() => {
                bail!(
                    "That touches the server's files, so it works only at the server's own terminal."
                );
            }
            Effect::Step(run) | Effect::FileStep(run) => {
                let line = line.to_owned();
                self.run(move |hub| run(&Step { hub, line: &line, is_confirmed }, &argument));
            }
            Effect::WatchClass if argument.is_empty() => self.watch_in_window()?,
            Effect::WatchClass => {
                let frames = self.hub.watch_board(argument.parse()?)?;
                self.state = State::Watching { frames, window: None };
            }
            Effect::WatchPlayer => self.follow(&argument)?,
            Effect::Quit => {
                ensure!(
                    !self.is_on_terminal(),
                    "This is the server's own terminal. Ctrl-C stops the server."
                );
                self.finish(Farewell::Quit);
            }
        }
        Ok(())
    }

    fn run(&mut self, command: impl FnOnce(&Hub) -> Outcome + Send + 'static) {
        let hub = self.hub.clone();
        self.state = State::Running(spawn_blocking(move || command(&hub)));
    }

    fn follow(&mut self, typed: &str) -> anyhow::Result<()> {
        let row = student::find(&self.hub, typed)?;
        self.out.say(&Text(&format!("Watching {}\nPress Enter to stop.", student::heading(&row))));
        let follower = Follower::begin(row.entry.who.name, &self.hub, &mut self.out);
        self.state = State::Following(Box::new(follower));
        Ok(())
    }

    fn watch_in_window(&mut self) -> anyhow::Result<()> {
        let mut window = self.window.clone();
        let size = window.as_mut().map(|window| *window.borrow_and_update()).unwrap_or_default();
        // Players may be watching in all the other sizes that are allowed at once.
        let frames =
            self.hub.watch_board(size).or_else(|_| self.hub.watch_board(Size::default()))?;
        self.state = State::Watching { frames, window };
        Ok(())
    }

    fn reply(&mut self, outcome: Outcome) {
        let text = outcome.unwrap_or_else(|refusal| {
            self.to_repeat = None;
            // A refusal may quote what was typed.
            let masked = mask_codes(&refusal.to_string(), |candidate| {
                self.hub.read(|room| room.is_working_code(candidate))
            });
            format!("Refused: {masked}")
        });
        self.out.say(&Text(&text));
        self.ask();
    }

    fn ask(&mut self) {
        self.state = State::Asking;
        if !self.is_on_terminal() {
            self.out.ask(&Text(PROMPT));
        }
    }

    fn finish(&mut self, why: Farewell) {
        self.out.say_goodbye(&Message::goodbye(why), false);
        self.state = State::Finished;
    }

    fn is_on_terminal(&self) -> bool {
        self.out.client == Client::Terminal
    }
}

impl Conversation for TeacherPrompt {
    fn handle(&mut self, event: Event) {
        match event {
            _ if self.hub.is_stopped() => self.finish(Farewell::Shutdown),
            Event::Input(Input::Line(line)) => self.on_line(line),
            Event::Input(Input::End) => self.has_input_ended = true,
            Event::Input(Input::Interrupt) => self.finish(Farewell::Quit),
            Event::Input(Input::Fatal(why)) => self.finish(why),
            Event::Input(Input::AreYouThere) => self.reply(Ok("Yes.".to_owned())),
            Event::Input(Input::Owed(_) | Input::Noise) | Event::Deadline => {}
            Event::Ready => {
                if let Some(line) = self.typed_ahead.pop_front() {
                    self.on_line(line);
                }
            }
        }
    }

    fn take_output(&mut self) -> String {
        self.out.take()
    }

    fn wants_input(&self) -> bool {
        let is_running = matches!(self.state, State::Running(_));
        !is_running && self.typed_ahead.is_empty() && !self.has_input_ended
    }

    /// A teacher may leave the prompt alone for a whole lesson.
    fn deadline(&self) -> Option<Instant> {
        None
    }

    async fn ready(&mut self) {
        match &mut self.state {
            State::Running(command) => {
                let outcome = command.await;
                self.reply(
                    outcome.unwrap_or_else(|_| Err(anyhow!("A fault in nimd cut that short."))),
                );
            }
            _ if !self.typed_ahead.is_empty() => {}
            State::Watching { frames, window } => tokio::select! {
                frame = frames.next() => self.out.paint(&frame),
                Some(()) = async { window.as_mut()?.changed().await.ok() } => {
                    if let Err(refusal) = self.watch_in_window() {
                        self.reply(Err(refusal));
                    }
                }
                () = self.hub.stopped() => {}
            },
            State::Following(follower) => {
                sleep(FOLLOWING_INTERVAL).await;
                if !follower.catch_up(&self.hub, &mut self.out) {
                    self.reply(Ok("They have left, or have signed in as a student".to_owned()));
                }
            }
            State::Asking | State::Finished => self.hub.stopped().await,
        }
    }

    async fn dismissed(&mut self) {
        self.hub.stopped().await;
    }

    fn write_timeout(&self) -> Duration {
        // Ctrl-S holds a terminal's output for as long as its owner likes.
        if self.is_on_terminal() { Duration::ZERO } else { self.hub.settings.write_timeout }
    }

    fn is_finished(&self) -> bool {
        match self.state {
            State::Asking => self.has_input_ended || self.is_on_terminal(),
            State::Following(_) => self.has_input_ended,
            State::Running(_) | State::Watching { .. } => false,
            State::Finished => true,
        }
    }
}
