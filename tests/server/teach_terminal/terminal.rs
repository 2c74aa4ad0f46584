//! A server on a terminal of its own, started by a shell that has job control.

use crate::harness::*;
use parking_lot::Mutex;
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};
use std::fs::File;
use std::io::{Read, Write};
use std::net::SocketAddr;
use std::os::unix::process::CommandExt;
use std::sync::Arc;

/// The window is so tall that no test's output scrolls out of it.
const ROWS: u16 = 200;
const COLUMNS: u16 = 80;

type Screen = Arc<Mutex<vt100::Parser<CursorReports>>>;

pub struct Terminal {
    keyboard: File,
    screen: Screen,
    pub address: SocketAddr,
    pub folder: Folder,
    server: Pid,
    _shell: Process,
}

/// Answers a program that asks where the cursor is, as a real terminal does.
struct CursorReports(Option<File>);

impl vt100::Callbacks for CursorReports {
    fn unhandled_csi(
        &mut self,
        screen: &mut vt100::Screen,
        _: Option<u8>,
        _: Option<u8>,
        parameters: &[&[u16]],
        action: char,
    ) {
        if let (Some(keyboard), [[6]], 'n') = (&mut self.0, parameters, action) {
            let (row, column) = screen.cursor_position();
            let _ = keyboard.write_all(format!("\x1b[{};{}R", row + 1, column + 1).as_bytes());
        }
    }
}

impl Terminal {
    /// `after` follows the server's command on the shell's line. `$modes` has the terminal's modes
    /// from before the server.
    pub fn start(after: &str) -> Self {
        Self::open(after, true)
    }

    /// A terminal that answers no question, like that of a script.
    pub fn start_mute(after: &str) -> Self {
        Self::open(after, false)
    }

    fn open(after: &str, reports_cursor: bool) -> Self {
        let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
        let keyboard = File::from(master);
        set_size(&keyboard, COLUMNS, ROWS);
        let folder = Folder::new();
        let shell = start_shell(&keyboard, &folder, after);

        let reports = CursorReports(reports_cursor.then(|| keyboard.try_clone().unwrap()));
        let screen =
            Screen::new(Mutex::new(vt100::Parser::new_with_callbacks(ROWS, COLUMNS, 0, reports)));
        draw_output(keyboard.try_clone().unwrap(), screen.clone());
        let greeting = wait_for("the greeting", || {
            let text = screen.lock().screen().contents();
            text.contains("recorded").then_some(text)
        });
        let first_line = greeting.lines().next().unwrap();
        let address = first_line.strip_prefix("listening on ").expect(first_line).parse().unwrap();
        let pid = String::from_utf8(folder.read("pid")).unwrap().trim().parse().unwrap();
        let server = Pid::from_raw(pid).unwrap();
        Self { keyboard, screen, address, folder, server, _shell: shell }
    }

    pub fn press(&self, keys: &str) {
        (&self.keyboard).write_all(keys.as_bytes()).unwrap();
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(self.server, signal).unwrap();
    }

    /// Whether Ctrl-C would now be a signal, and not a key.
    pub fn makes_signals(&self) -> bool {
        tcgetattr(&self.keyboard).unwrap().local_modes.contains(LocalModes::ISIG)
    }

    pub fn resize(&self, columns: u16, rows: u16) {
        self.screen.lock().screen_mut().set_size(rows, columns);
        set_size(&self.keyboard, columns, rows);
    }

    /// What is on the screen, with no spaces at the ends of its lines.
    pub fn text(&self) -> String {
        let contents = self.screen.lock().screen().contents();
        let lines: Vec<_> = contents.trim_end().lines().map(str::trim_end).collect();
        lines.join("\n")
    }

    #[track_caller]
    pub fn shows(&self, part: &str) {
        wait_until(part, || self.text().contains(part));
    }

    /// Waits until this is the last line on the screen.
    #[track_caller]
    pub fn awaits_line(&self, line: &str) {
        wait_until(line, || self.text().lines().last() == Some(line));
    }

    /// Waits for the prompt, types the keys, and returns what is shown from there to the next prompt.
    #[track_caller]
    pub fn types(&self, keys: &str) -> String {
        self.awaits_line("teach>");
        let earlier_lines = self.text().lines().count() - 1;
        self.press(keys);
        wait_for(keys, || {
            let text = self.text();
            let new_lines: Vec<_> = text.lines().skip(earlier_lines).collect();
            Some(new_lines.join("\n").strip_suffix("\nteach>")?.to_owned())
        })
    }

    pub fn student(&self) -> Client {
        let mut student = Client::connect(self.address);
        student.expect(SIZE_PROMPT);
        student
    }

    /// Plays a whole game, which a server that is stopped or paused would not.
    pub fn assert_serves(&self) {
        Client::connect(self.address).send("squares\nXX\nXXX\n").expect("You win!");
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The screen:\n{}", self.text());
        }
        let _ = kill_process(self.server, Signal::KILL);
    }
}

fn set_size(master: &File, columns: u16, rows: u16) {
    let size = Winsize { ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 };
    tcsetwinsize(master, size).unwrap();
}

#[expect(unsafe_code, reason = "a terminal becomes a process's own only between fork and exec")]
fn start_shell(master: &File, folder: &Folder, after: &str) -> Process {
    let path = ptsname(master, []).unwrap().into_string().unwrap();
    let open = || File::options().read(true).write(true).open(&path).unwrap();
    let nimd = format!("sh -c 'echo $$ >pid; exec \"$0\" {} \"$@\"' \"$0\"", Server::FLAGS);
    let mut shell = folder.program("sh", "-m -c");
    shell.args([&format!("modes=$(stty -g); {nimd} {after}"), env!("CARGO_BIN_EXE_nimd")]);
    shell.stdin(open()).stdout(open()).stderr(open());
    // SAFETY: the closure makes two system calls, and allocates nothing.
    unsafe {
        shell.pre_exec(|| {
            rustix::process::setsid()?;
            Ok(rustix::process::ioctl_tiocsctty(std::io::stdin())?)
        });
    }
    Process::spawn(&mut shell)
}

fn draw_output(mut master: File, screen: Screen) {
    std::thread::spawn(move || {
        let mut chunk = [0; 4096];
        while let Ok(length @ 1..) = master.read(&mut chunk) {
            screen.lock().process(&chunk[..length]);
        }
    });
}
