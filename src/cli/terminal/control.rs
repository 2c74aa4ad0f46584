//! Sharing the terminal with the shell: its output, its modes, and job control.

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
#[cfg(unix)]
use rustix::termios::{
    InputModes, LocalModes, OptionalActions, OutputModes, Termios, tcgetattr, tcsetattr,
};
use std::io::{self, IsTerminal, Write};

pub fn show(text: impl AsRef<[u8]>) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_ref())?;
    stdout.flush()
}

/// A pipe or a file is never read, since that input was meant for some other program.
pub fn is_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// A process that touches its terminal from the background is stopped, with every game in it.
#[cfg(unix)]
pub fn is_in_foreground() -> bool {
    rustix::termios::tcgetpgrp(io::stdin()) == Ok(rustix::process::getpgrp())
}

/// Windows has no job control.
#[cfg(windows)]
pub fn is_in_foreground() -> bool {
    true
}

/// The terminal's modes from before it was held.
#[cfg(unix)]
static MODES_FOUND: parking_lot::Mutex<Option<Termios>> = parking_lot::Mutex::new(None);

/// Has the terminal pass on each key as it is pressed, so that Ctrl-C is a key and not a signal.
#[cfg(unix)]
pub fn hold() -> io::Result<()> {
    let mut modes_found = MODES_FOUND.lock();
    if modes_found.is_none() {
        *modes_found = Some(tcgetattr(io::stdin())?);
    }
    // Each time the editor returns, it puts back the modes from just before raw mode. If those had
    // signals on, a Ctrl-C in that instant would stop the server without a warning.
    change_modes(|modes| modes.local_modes -= LocalModes::ISIG)?;
    enable_raw_mode()?;
    change_modes(|modes| {
        // Replies and logs end their lines with LF alone.
        modes.output_modes |= OutputModes::OPOST;
        // The editor keeps the lines that are pasted after a CR, and would lose those after an LF.
        modes.input_modes |= InputModes::INLCR;
    })
}

#[cfg(windows)]
pub fn hold() -> io::Result<()> {
    enable_raw_mode()
}

#[cfg(unix)]
fn change_modes(change: impl FnOnce(&mut Termios)) -> io::Result<()> {
    let mut modes = tcgetattr(io::stdin())?;
    change(&mut modes);
    Ok(tcsetattr(io::stdin(), OptionalActions::Now, &modes)?)
}

/// Puts the terminal's modes back as [`hold`] found them. It does nothing if they are not held.
pub fn release() {
    // These fail only if the terminal has gone, and then there is nothing to put back.
    let _ = disable_raw_mode();
    #[cfg(unix)]
    if let Some(modes) = MODES_FOUND.lock().take() {
        let _ = tcsetattr(io::stdin(), OptionalActions::Now, &modes);
    }
}

/// Does what Ctrl-Z does on a terminal that is not held.
#[cfg(unix)]
pub fn suspend() -> io::Result<()> {
    rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
    // Another thread may be the one to take the signal, so this one must not run on at once.
    std::thread::sleep(std::time::Duration::from_millis(250));
    Ok(())
}

#[cfg(windows)]
pub fn suspend() -> io::Result<()> {
    Ok(())
}
