//! The teacher's prompt on the terminal that the server was started in.

use crate::driver::{Input, Line, drive};
use crate::hub::Hub;
use crate::net::plain_outputs;
use crate::teacher::TeacherPrompt;
use crate::text::printable;
use std::io::{self, BufRead, IsTerminal};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::mpsc;

/// How often a server in the background looks whether it has been brought back.
const RETRY_TIME: Duration = Duration::from_millis(250);

/// A pipe or a file is never read, since that input was meant for some other program.
pub fn is_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Runs until the server stops.
pub async fn take_commands(hub: Arc<Hub>) -> io::Result<()> {
    while !is_in_foreground() {
        tokio::time::sleep(RETRY_TIME).await;
    }
    let (sender, mut lines) = mpsc::channel(1);
    std::thread::Builder::new().name("keyboard".to_owned()).spawn(move || read_lines(&sender))?;
    let mut inputs = futures::stream::poll_fn(|context| lines.poll_recv(context));
    let mut outputs = pin!(plain_outputs(tokio::io::stdout()));
    drive(&mut TeacherPrompt::on_terminal(hub), &mut inputs, &mut outputs).await
}

fn read_lines(sender: &mpsc::Sender<io::Result<Input>>) -> io::Result<()> {
    loop {
        wait_for_own_input();
        let mut line = Vec::new();
        if io::stdin().lock().read_until(b'\n', &mut line)? == 0 {
            // Ctrl-D ends a terminal's input only for one read, so it is taken for `quit`, which
            // says how to stop the server.
            std::thread::sleep(RETRY_TIME);
            line = b"quit".to_vec();
        }
        let line = Line::Text(printable(&String::from_utf8_lossy(&line)));
        sender.blocking_send(Ok(Input::Line(line))).map_err(io::Error::other)?;
    }
}

#[cfg(unix)]
pub fn is_in_foreground() -> bool {
    rustix::termios::tcgetpgrp(io::stdin()) == Ok(rustix::process::getpgrp())
}

/// A process that reads its terminal from the background is stopped, with every game in it. After
/// Ctrl-Z and `bg` that would be this one, so it reads only what is typed while it is in front.
#[cfg(unix)]
fn wait_for_own_input() {
    use rustix::event::{PollFd, PollFlags, poll};
    while poll(&mut [PollFd::new(&io::stdin(), PollFlags::IN)], None).is_err()
        || !is_in_foreground()
    {
        std::thread::sleep(RETRY_TIME);
    }
}

/// Windows has no job control.
#[cfg(windows)]
pub fn is_in_foreground() -> bool {
    true
}

#[cfg(windows)]
fn wait_for_own_input() {}
