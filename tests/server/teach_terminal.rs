//! The teacher's prompt on the server's own terminal.

mod terminal;

use crate::harness::*;
use rustix::process::Signal;
use terminal::Terminal;

const UP: &str = "\x1b[A";
const LEFT: &str = "\x1b[D";
const CTRL_C: &str = "\x03";
const CTRL_R: &str = "\x12";
const CTRL_Z: &str = "\x1a";

/// The shell goes on to print the server's status, and whether the terminal's modes have changed.
const REPORT: &str =
    "; echo status $?; [ \"$(stty -g)\" = \"$modes\" ] && echo as found; read done";

#[test]
fn the_end_of_input_and_quit_leave_the_server_and_its_prompt_running() {
    let terminal = Terminal::start(REPORT);
    for keys in ["\x04", "quit\r"] {
        assert_has(&terminal.types(keys), "Ctrl-C stops the server");
    }
    terminal.assert_serves();
    assert_has(&terminal.types("pause\r"), "Paused: ");
    assert_eq!(terminal.folder.files(), ["pid"]);
}

#[test]
fn a_line_is_edited_recalled_and_completed() {
    let terminal = Terminal::start("");
    let mut student = terminal.student();
    terminal.types(&format!("say Page 2{LEFT}1\r"));
    student.expect("Page 12\r\n");
    terminal.types(&format!("{UP}3\r"));
    student.expect("Page 123\r\n");
    terminal.press("zz\tz");
    terminal.awaits_line("teach> zzz");
    terminal.press(CTRL_C);
    terminal.awaits_line("teach>");
    terminal.press("prac\t");
    terminal.awaits_line("teach> practice");
    terminal.press("mir\t");
    terminal.awaits_line("teach> practice mirror");
    terminal.press("\r");
    student.expect("first or second? ");
}

#[test]
fn ctrl_c_clears_a_line_and_with_players_stops_only_on_a_second_press() {
    let terminal = Terminal::start(REPORT);
    let mut student = terminal.student();
    for _ in 0..2 {
        terminal.awaits_line("teach>");
        terminal.press("paus");
        terminal.awaits_line("teach> paus");
        terminal.press(CTRL_C);
        assert_has(&terminal.types(CTRL_C), "That would disconnect 1 player. Press Ctrl-C again");
    }
    student.send("3\n").expect(PILE_PROMPT);
    terminal.types("\r");
    terminal.types(CTRL_C);
    terminal.press(CTRL_C);
    terminal.shows("status 0\nas found");
}

#[test]
fn what_is_typed_in_the_same_burst_as_ctrl_c_is_kept() {
    let terminal = Terminal::start("");
    let mut student = terminal.student();
    terminal.awaits_line("teach>");
    for text in ["one", "two", "three"] {
        terminal.press(&format!("{CTRL_C}{text}"));
        terminal.awaits_line(&format!("teach> {text}"));
    }
    terminal.press(&format!("{CTRL_C}say Page 1\rsay Pa"));
    student.expect("Page 1\r\n");
    terminal.awaits_line("teach> say Pa");
    assert_has(&terminal.text(), "\nteach> say Page 1\n");
}

#[test]
fn a_ctrl_c_that_is_pressed_before_the_warning_shows_does_not_confirm_it() {
    for terminal in [Terminal::start(REPORT), Terminal::start_mute(REPORT)] {
        let _student = terminal.student();
        assert_has(&terminal.types(&CTRL_C.repeat(5)), "Press Ctrl-C again");
        terminal.assert_serves();
        terminal.press(CTRL_C);
        terminal.shows("status 0\nas found");
    }
}

#[test]
fn ctrl_c_is_never_a_signal_between_one_line_and_the_next() {
    let terminal = Terminal::start("");
    let mut student = terminal.student();
    terminal.awaits_line("teach>");
    for number in 0..20 {
        terminal.press(&format!("say Page {number}\r"));
        // The editor lets go of the terminal for an instant as it returns the line.
        for _ in 0..2_000 {
            assert!(!terminal.makes_signals());
        }
        student.expect(&format!("Page {number}\r\n"));
    }
}

#[test]
fn ctrl_c_ends_a_search_of_the_history() {
    let terminal = Terminal::start("");
    terminal.types("hints off\r");
    terminal.press(&format!("{CTRL_R}hi"));
    terminal.shows("(search: hi)");
    terminal.press(&format!("{CTRL_C}sta"));
    terminal.awaits_line("teach> sta");
}

#[test]
fn with_nobody_there_ctrl_c_stops_at_once() {
    let terminal = Terminal::start(REPORT);
    terminal.awaits_line("teach>");
    terminal.press(CTRL_C);
    terminal.shows("status 0\nas found");
}

#[test]
fn a_signal_from_elsewhere_stops_at_once_and_leaves_the_terminal_as_found() {
    for (signal, keys, shown) in
        [(Signal::INT, "paus", "teach> paus"), (Signal::TERM, "watch class\r", "1 here")]
    {
        let terminal = Terminal::start(REPORT);
        let _student = terminal.student();
        terminal.awaits_line("teach>");
        terminal.press(keys);
        terminal.shows(shown);
        terminal.signal(signal);
        terminal.shows("status 0\nas found");
    }
}

#[test]
fn a_warning_prints_whole_above_the_line_that_is_being_typed() {
    let terminal = Terminal::start("--teacher-token only-for-testing");
    terminal.awaits_line("teach>");
    terminal.press("say Pa");
    terminal.awaits_line("teach> say Pa");
    let _guesser = Client::connect(terminal.address).send("teach wrong\n").expect("token");
    terminal.shows("so_far=1\nteach> say Pa");
    assert_lacks(&terminal.text(), "teach> say Pa\n");
    assert_has(&terminal.text(), "listening on ");
}

#[test]
fn logs_that_are_sent_to_a_file_get_nothing_of_the_prompt() {
    let terminal = Terminal::start(&format!("2>log {REPORT}"));
    assert_has(&terminal.types("pause\r"), "Paused: ");
    terminal.press(CTRL_C);
    terminal.shows("status 0\nas found");
    let log = String::from_utf8(terminal.folder.read("log")).unwrap();
    assert_has(&log, "stopping");
    assert_lacks(&log, "teach>");
}

#[test]
fn the_board_takes_the_windows_size_and_follows_it() {
    let terminal = Terminal::start("");
    let _student = terminal.student();
    let rule_of = |columns: usize| format!("\n {}\n", "-".repeat(columns - 3));
    terminal.resize(100, 30);
    terminal.awaits_line("teach>");
    terminal.press("watch class\r");
    terminal.shows(&rule_of(100));
    terminal.resize(70, 22);
    terminal.shows(&rule_of(70));
    terminal.press(CTRL_C);
    terminal.awaits_line("teach>");
    terminal.press("pause\r");
    terminal.shows("Paused: 1 player");
}

#[test]
fn every_line_of_a_long_paste_is_carried_out_in_order() {
    let terminal = Terminal::start("");
    let mut student = terminal.student();
    for line_end in ["\r", "\n"] {
        terminal.awaits_line("teach>");
        let lines: Vec<_> = (0..25).map(|n| format!("{n} {}", "page ".repeat(12))).collect();
        terminal
            .press(&lines.iter().map(|line| format!("say {line}{line_end}")).collect::<String>());
        for line in lines {
            student.expect(&line[..20]);
        }
    }
}

#[test]
fn a_terminal_that_never_reports_its_cursor_still_has_a_prompt() {
    let terminal = Terminal::start_mute(REPORT);
    let _student = terminal.student();
    assert_has(&terminal.types("pauz\x7fse\n"), "teach> pause\nPaused: 1 player");
    assert_has(&terminal.types(CTRL_C), "Press Ctrl-C again");
    terminal.press(CTRL_C);
    terminal.shows("status 0\nas found");
}

#[test]
fn a_server_in_the_background_has_no_prompt_until_it_is_brought_back() {
    let terminal = Terminal::start("& read first; fg >/dev/null");
    terminal.assert_serves();
    assert_lacks(&terminal.text(), "teach>");
    terminal.press("\nhints off\nlock\npause\nsta");
    terminal.shows("Paused: ");
    terminal.awaits_line("teach> sta");
    assert_has(&terminal.text(), "teach> hints off\n");
    assert_has(&terminal.text(), "teach> lock\n");
}

#[test]
fn ctrl_z_gives_the_shell_its_terminal_and_fg_gives_the_line_back() {
    let after = format!("{REPORT}; bg; read line; echo \"shell: $line\"; read done; fg");
    let terminal = Terminal::start(&after);
    terminal.awaits_line("teach>");
    terminal.press("paus");
    terminal.awaits_line("teach> paus");
    terminal.press(CTRL_Z);
    terminal.shows("as found");
    terminal.press("\nlock\n");
    terminal.shows("shell: lock");
    terminal.assert_serves();
    terminal.press("\n");
    terminal.awaits_line("teach> paus");
    terminal.press("e\r");
    terminal.shows("Paused: ");
}

#[test]
fn ctrl_z_suspends_from_the_live_board_too_and_says_what_that_does_to_the_class() {
    let terminal = Terminal::start(REPORT);
    let _student = terminal.student();
    terminal.awaits_line("teach>");
    terminal.press("watch class\r");
    terminal.shows("1 here");
    terminal.press(CTRL_Z);
    terminal.shows("Every game is frozen");
    terminal.shows("as found");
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

    let terminal = Terminal::start("");
    let mut projector = Client::connect(terminal.address);
    let mut board = vt100::Parser::default();
    board.process(&projector.send("watch class\n").expect_bytes(b"\x1b[K"));
    let mut students = [(); 2].map(|()| Client::connect(terminal.address));
    students.iter_mut().for_each(|student| drop(student.expect(SIZE_PROMPT)));
    for (row, (typed, awaited)) in rows.iter().zip(class) {
        let cells: Vec<_> = row.split('|').collect();
        for command in cells[2].split('`').skip(1).step_by(2) {
            assert_lacks(&terminal.types(&format!("{command}\r")), "Refused: ");
        }
        students.iter_mut().for_each(|student| drop(student.send(typed).expect(awaited)));
        let shown = cells[4].split('"').nth(1).expect(row);
        while !board.screen().contents().contains(shown) {
            board.process(&projector.expect_bytes(b"\x1b[K"));
        }
    }
}
