//! The teacher's prompt on the server's own terminal.

use crate::harness::*;
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use std::fs::File;
use std::io::Write;
use std::net::SocketAddr;
use std::os::unix::process::CommandExt;

/// A server on a terminal of its own, started by a shell that has job control.
struct Terminal {
    keyboard: File,
    screen: Capture,
    address: SocketAddr,
    server: Pid,
    _shell: Process,
    folder: Folder,
}

impl Terminal {
    /// `after` follows the server's command on the shell's line.
    #[expect(unsafe_code, reason = "a terminal becomes a process's own only between fork and exec")]
    fn start(after: &str) -> Self {
        let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
        let path = ptsname(&master, []).unwrap().into_string().unwrap();
        let open = || File::options().read(true).write(true).open(&path).unwrap();
        let folder = Folder::new();
        let nimd = format!("sh -c 'echo $$ >pid; exec \"$0\" {}' \"$0\"", Server::FLAGS);
        let mut shell = folder.program("sh", "-m -c");
        shell.args([&format!("{nimd} {after}"), env!("CARGO_BIN_EXE_nimd")]);
        shell.stdin(open()).stdout(open()).stderr(open());
        // SAFETY: the closure makes two system calls, and allocates nothing.
        unsafe {
            shell.pre_exec(|| {
                rustix::process::setsid()?;
                Ok(rustix::process::ioctl_tiocsctty(std::io::stdin())?)
            });
        }
        let (shell, keyboard) = (Process::spawn(&mut shell), File::from(master));
        let screen = Capture::of(keyboard.try_clone().unwrap());
        let greeting = screen.expect("recorded");
        let first_line = greeting.lines().next().unwrap();
        let address = first_line.strip_prefix("listening on ").expect(first_line).parse().unwrap();
        let pid = String::from_utf8(folder.read("pid")).unwrap().trim().parse().unwrap();
        Self {
            keyboard,
            screen,
            address,
            server: Pid::from_raw(pid).unwrap(),
            _shell: shell,
            folder,
        }
    }

    fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    /// Waits for the prompt, types the keys, and returns what is shown up to the next prompt.
    fn types(&mut self, keys: &str) -> String {
        wait_until("the prompt", || self.screen.text().ends_with("teach> "));
        let before = self.screen.text().len();
        self.press(keys);
        wait_for(keys, || Some(self.screen.text()[before..].strip_suffix("teach> ")?.to_owned()))
    }

    /// A whole game, which a server that is stopped or paused would not play.
    fn assert_serves(&self) {
        Client::connect(self.address).send("squares\nXX\nXXX\n").expect("You win!");
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = kill_process(self.server, Signal::KILL);
    }
}

#[test]
fn the_end_of_input_and_quit_leave_the_server_and_its_prompt_running() {
    let mut terminal = Terminal::start("; echo status $?");
    for keys in ["\x04", "quit\n"] {
        assert_has(&terminal.types(keys), "Ctrl-C stops the server");
    }
    terminal.assert_serves();
    assert_has(&terminal.types("pause\n"), "Paused: ");
    assert_eq!(terminal.folder.files(), ["pid"]);
    terminal.press("\x03");
    terminal.screen.expect("status 0");
}

#[test]
fn a_server_in_the_background_has_no_prompt_and_is_not_stopped() {
    let mut terminal = Terminal::start("& wait");
    terminal.press("pause\n");
    terminal.assert_serves();
    assert_lacks(&terminal.screen.text(), "teach>");
}

#[test]
fn a_server_that_is_sent_to_the_background_leaves_the_keyboard_to_the_shell() {
    let mut terminal = Terminal::start("; bg; echo moved; read line; echo \"shell: $line\"; wait");
    terminal.types("\n");
    terminal.press("\x1a");
    terminal.screen.expect("moved");
    terminal.press("pause\n");
    terminal.screen.expect("shell: pause");
    terminal.assert_serves();
}

#[test]
fn a_pipe_is_never_read() {
    let mut server = Server::start("");
    server.process.type_in("pause\n");
    server.win_squares("Ada");
    assert_lacks(&server.stop().stdout, "teach>");
}

/// Each row of the page's table has what the teacher types, and in quotes what the board shows.
#[test]
fn the_ten_minute_demo_runs_as_it_is_written() {
    let page = include_str!("../../docs/classroom.md");
    let table = page.lines().skip_while(|line| !line.starts_with("| Minute |")).skip(2);
    let rows: Vec<_> = table.take_while(|line| line.starts_with('|')).collect();
    // What each of two students types during each row, and then waits for.
    let class: [(&str, &str); 6] = [
        ("2\n1 2\n", "I won"),
        ("", "paused"),
        ("XXX\n", "nimd> "),
        ("again\nXX\nXXX\n", "You win!"),
        ("", "paused"),
        ("", "squares 21"),
    ];
    assert_eq!(rows.len(), class.len());

    let mut terminal = Terminal::start("");
    let mut projector = Client::connect(terminal.address);
    let mut board = vt100::Parser::default();
    board.process(&projector.send("watch class\n").expect_bytes(b"\x1b[K"));
    let mut students = [(); 2].map(|()| Client::connect(terminal.address));
    students.iter_mut().for_each(|student| drop(student.expect(SIZE_PROMPT)));
    for (row, (typed, awaited)) in rows.iter().zip(class) {
        let cells: Vec<_> = row.split('|').collect();
        for command in cells[2].split('`').skip(1).step_by(2) {
            assert_lacks(&terminal.types(&format!("{command}\n")), "Refused: ");
        }
        students.iter_mut().for_each(|student| drop(student.send(typed).expect(awaited)));
        let shown = cells[4].split('"').nth(1).expect(row);
        while !board.screen().contents().contains(shown) {
            board.process(&projector.expect_bytes(b"\x1b[K"));
        }
    }
}
