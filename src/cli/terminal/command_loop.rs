//! What each line, and each of Ctrl-C, Ctrl-D and Ctrl-Z, does at the server's own `teach> `.

use super::control::show;
use super::keyboard::Keyboard;
use super::plain_line::{PlainLine, Typed};
use crate::board::Size;
use crate::cli::logging::LogDetour;
use crate::cli::window;
use crate::driver::{Conversation, Event, Input, Line, Output, drive};
use crate::hub::Hub;
use crate::room::Room;
use crate::teacher::TeacherPrompt;
use crate::text::{counted, printable};
use futures::stream;
use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};
use tokio::runtime::Handle;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

/// How soon a second Ctrl-C must follow the first, to stop a server that has players.
const SECOND_PRESS_TIME: Duration = Duration::from_secs(10);
/// How often the keys and the window's size are looked at while a live view has the screen.
const LIVE_CHECK: Duration = Duration::from_millis(50);

pub struct CommandLoop {
    pub hub: Arc<Hub>,
    pub runtime: Handle,
    pub stop: CancellationToken,
    pub is_closing: Arc<AtomicBool>,
}

impl CommandLoop {
    /// Takes commands until the server stops, or the teacher stops it.
    pub fn run(self, logs: LogDetour) -> io::Result<()> {
        let mut keyboard = Keyboard::new(self.hub.clone(), logs, self.is_closing.clone());
        let window = watch::Sender::new(board_size());
        let mut prompt = TeacherPrompt::on_terminal(self.hub.clone(), window.subscribe());
        let mut warned_at: Option<Instant> = None;
        while let Some(typed) = keyboard.read()? {
            let is_warned = warned_at.take().is_some_and(|at| at.elapsed() < SECOND_PRESS_TIME);
            match typed {
                Typed::Line(line) => {
                    let live_view = self.carry_out(&line, &mut prompt, &window)?;
                    if live_view.was_left_by_ctrl_z {
                        self.suspend(&mut keyboard)?;
                    }
                }
                // The reply to `quit` says how to stop the server.
                Typed::EndOfInput => {
                    self.carry_out("quit", &mut prompt, &window)?;
                }
                Typed::Cleared => {}
                Typed::Suspend => self.suspend(&mut keyboard)?,
                Typed::Interrupt => {
                    let players = self.hub.read(Room::attendance);
                    if is_warned || players == 0 {
                        self.stop.cancel();
                        break;
                    }
                    let players = counted(players as u64, "player");
                    show(format!(
                        "\nThat would disconnect {players}. Press Ctrl-C again to stop the server.\n"
                    ))?;
                    warned_at = Some(Instant::now());
                }
            }
            if self.hub.is_stopped() {
                break;
            }
        }
        Ok(())
    }

    fn suspend(&self, keyboard: &mut Keyboard) -> io::Result<()> {
        if self.hub.read(Room::attendance) > 0 {
            show("\nEvery game is frozen until you type fg, or bg to serve from the background.")?;
        }
        keyboard.suspend()
    }

    /// Gives the prompt one line, and shows what follows until it is ready for another.
    fn carry_out<'a>(
        &self,
        line: &str,
        prompt: &mut TeacherPrompt,
        window: &'a watch::Sender<Size>,
    ) -> io::Result<LiveView<'a>> {
        window.send_replace(board_size());
        let mut live_view =
            LiveView { line: PlainLine::default(), window, was_left_by_ctrl_z: false };
        self.runtime.block_on(async {
            prompt.handle(Event::Input(as_input(line)));
            let mut inputs = pin!(stream::unfold(&mut live_view, async |view| {
                Some((view.next_input().await, view))
            }));
            drive(prompt, &mut inputs, &mut Window).await
        })?;
        Ok(live_view)
    }
}

/// The server's own terminal, as the place where the prompt's replies go.
struct Window;

impl Output for Window {
    async fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        show(bytes)
    }
}

/// The keyboard and the window, while a live view such as `watch class` has the screen.
struct LiveView<'a> {
    line: PlainLine,
    window: &'a watch::Sender<Size>,
    was_left_by_ctrl_z: bool,
}

impl LiveView<'_> {
    /// Any line leaves the view and is then carried out. Ctrl-C and its like only leave it.
    async fn next_input(&mut self) -> io::Result<Input> {
        loop {
            if let Some(typed) = self.line.read_pressed_keys()? {
                // The view has left the cursor in the middle of its last row.
                show("\n")?;
                self.was_left_by_ctrl_z = matches!(typed, Typed::Suspend);
                return Ok(match typed {
                    Typed::Line(line) => as_input(&line),
                    _ => as_input(""),
                });
            }
            let size = board_size();
            if size != *self.window.borrow() {
                self.window.send_replace(size);
            }
            tokio::time::sleep(LIVE_CHECK).await;
        }
    }
}

fn as_input(line: &str) -> Input {
    Input::Line(Line::Text(printable(line)))
}

/// The size in which the board fits the window.
fn board_size() -> Size {
    match window::measure() {
        Some(window) => Size::nearest(window.columns, window.rows),
        None => Size::default(),
    }
}
