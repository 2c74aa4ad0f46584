//! The terminal that a server runs in, at which the teacher types.

use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(60);
const WHERE_IS_THE_CURSOR: &str = "\x1b[6n";
const AT_THE_TOP: &[u8] = b"\x1b[1;1R";

pub struct Terminal {
    keyboard: File,
    shown: Receiver<String>,
    /// What was shown after the text that was last waited for.
    unread: String,
}

impl Terminal {
    /// Also returns the end that is the server's.
    pub fn open() -> Result<(Self, File)> {
        let (keyboard, servers_end) = open_pseudoterminal()?;
        let screen = keyboard.try_clone()?;
        let (sender, shown) = mpsc::channel();
        std::thread::spawn(move || pass_on_output(screen, &sender));
        Ok((Self { keyboard, shown, unread: String::new() }, servers_end))
    }

    pub fn press(&mut self, keys: &str) -> Result<()> {
        Ok(self.keyboard.write_all(keys.as_bytes())?)
    }

    /// Waits until this text is shown, and returns what came before it.
    pub fn read_to(&mut self, text: &str) -> Result<String> {
        loop {
            if let Some((before, after)) = self.unread.split_once(text) {
                let before = before.to_owned();
                self.unread = after.to_owned();
                return Ok(before);
            }
            let more = self.shown.recv_timeout(PATIENCE);
            self.unread += &more.with_context(|| format!("no {text:?} after {:?}", self.unread))?;
        }
    }
}

/// Reads until the server ends, and answers its line editor as a real terminal does.
fn pass_on_output(mut screen: File, shown: &Sender<String>) -> Result<()> {
    let mut chunk = vec![0; 1 << 16];
    loop {
        let length = screen.read(&mut chunk)?;
        ensure!(length > 0, "the terminal has closed");
        let text = String::from_utf8_lossy(&chunk[..length]).into_owned();
        for _ in text.matches(WHERE_IS_THE_CURSOR) {
            screen.write_all(AT_THE_TOP)?;
        }
        shown.send(text)?;
    }
}

#[cfg(unix)]
fn open_pseudoterminal() -> Result<(File, File)> {
    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
    use rustix::termios::{Winsize, tcsetwinsize};
    let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
    grantpt(&master)?;
    unlockpt(&master)?;
    tcsetwinsize(&master, Winsize { ws_row: 40, ws_col: 120, ws_xpixel: 0, ws_ypixel: 0 })?;
    let path = ptsname(&master, [])?.into_string()?;
    Ok((master.into(), File::options().read(true).write(true).open(path)?))
}

#[cfg(not(unix))]
fn open_pseudoterminal() -> Result<(File, File)> {
    anyhow::bail!("the benchmarks need Linux")
}
