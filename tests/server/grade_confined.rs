//! What a graded program cannot do, and what becomes of it when the grader is stopped.
//!
//! Each program here is harmless, and tries only files, ports and processes of the test's own.

use crate::grade::{grade_scripts, parse, right_squares, write_all};
use crate::harness::*;
use rustix::process::Signal;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Whether a line of shell succeeds in a graded program. If it does, the program then crashes.
fn can(folder: &Folder, line: &str, flags: &str) -> bool {
    let script = format!("({line}) >/dev/null 2>&1 && exit 9\n{}", right_squares());
    write_all(folder, &[("class/ann.sh", &script), ("class/zed/notes.txt", "exit 0")]);
    let arguments = format!("squares class --by student --format json --jobs 1 {flags}");
    let all = parse(&Process::spawn(&mut grade_scripts(folder, &arguments)).finish());
    assert!(all[0]["status"] == "passed" || all[0].to_string().contains("status: 9"), "{all:#}");
    all[0]["status"] != "passed"
}

#[track_caller]
fn assert_only_unconfined(folder: &Folder, line: &str) {
    assert!(!can(folder, line, ""), "a confined program can: {line}");
    assert!(can(folder, line, "--unconfined"), "no program can: {line}");
}

#[test]
fn a_program_cannot_touch_the_teachers_files_or_a_classmates() {
    let folder = Folder::new();
    let home = folder.path("").display().to_string();
    for line in [
        "cat HOME/marks.csv",
        "cat HOME/class/zed/notes.txt",
        "ls HOME/class",
        "echo 100 >>HOME/marks.csv",
        "echo >HOME/new",
        "rm HOME/class/zed/notes.txt; [ ! -e HOME/class/zed/notes.txt ]",
        "mv HOME/marks.csv .; [ ! -e HOME/marks.csv ]",
        "ln HOME/marks.csv .",
        "ln -s HOME/marks.csv link && cat link",
        "cat /proc/$PPID/cmdline",
    ] {
        folder.write("marks.csv", "0");
        assert_only_unconfined(&folder, &line.replace("HOME", &home));
    }
}

#[test]
fn a_program_cannot_change_the_mode_or_time_of_a_file() {
    let folder = Folder::new();
    folder.write("marks.csv", "0");
    let about = || {
        let about = folder.path("marks.csv").metadata().unwrap();
        (about.permissions().mode(), about.modified().unwrap())
    };
    let before = about();
    let line = format!("chmod 0 {0}; touch -c {0}; false", folder.path("marks.csv").display());
    assert!(!can(&folder, &line, ""));
    assert_eq!(about(), before);
}

#[test]
fn a_program_cannot_signal_the_grader_or_leave_its_group() {
    assert_only_unconfined(&Folder::new(), "kill -0 $PPID");
    assert_only_unconfined(&Folder::new(), "setsid true");
}

#[test]
fn a_program_cannot_change_its_limits() {
    assert_only_unconfined(&Folder::new(), "ulimit -St 1");
}

#[test]
fn a_program_does_not_get_a_file_that_the_graders_shell_left_open() {
    let folder = Folder::new();
    folder.write("a.sh", format!("(echo 100 >&7) 2>/dev/null\n{}", right_squares()));
    for (flags, is_written) in [("", false), ("--unconfined", true)] {
        let arguments = format!("grade squares a.sh {flags} --command");
        let mut command = folder.nimd_after("exec 7>marks.csv", &arguments);
        Process::spawn(command.arg("sh {}")).finish().success();
        assert_eq!(!folder.read("marks.csv").is_empty(), is_written);
    }
}

#[test]
fn a_program_can_use_its_own_folder_and_what_it_is_allowed() {
    let folder = Folder::new();
    folder.write("library", "");
    let read = format!("cat {}", folder.path("library").display());
    assert!(can(&folder, &read, "--allow-read library"));
    assert!(can(&folder, "mkdir a && cp ann.sh a/b && mv a/b c && rm -r a && mktemp", ""));
}

#[test]
#[ignore = "needs python3"]
fn a_program_cannot_reach_a_port_or_a_socket() {
    let folder = Folder::new();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _unix = UnixListener::bind(folder.path("socket")).unwrap();
    let tcp_port = tcp.local_addr().unwrap().port();
    let udp_port = udp.local_addr().unwrap().port();
    for attempt in [
        format!("socket().connect(('127.0.0.1', {tcp_port}))"),
        format!("socket(type=SOCK_DGRAM).sendto(b'a', ('127.0.0.1', {udp_port}))"),
        format!("socket(AF_UNIX).connect({:?})", folder.path("socket")),
        "socket().bind(('127.0.0.1', 0))".to_owned(),
    ] {
        folder.write("a.py", format!("from socket import *\n{attempt}\nraise SystemExit(9)"));
        assert_has(&folder.run("grade squares a.py").stdout, "PermissionError");
        assert_has(&folder.run("grade squares a.py --unconfined").stdout, "status: 9");
    }
}

#[test]
#[ignore = "needs cc"]
fn a_compiler_is_confined_too() {
    let folder = Folder::new();
    let answer = folder.path("answer.c");
    std::fs::copy(project_file("tests/grading/other/squares.c"), &answer).unwrap();
    write_all(&folder, &[("ann/a.c", &format!("#include {answer:?}\n"))]);
    assert_has(&folder.run("grade squares ann/a.c").stdout, "Permission denied");
    folder.run("grade squares ann/a.c --unconfined").success();
}

#[test]
fn a_system_that_cannot_confine_says_so_and_names_the_flag() {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
    let folder = Folder::new();
    folder.write("a.sh", right_squares());
    // This thread, and so the nimd that it starts, sees a kernel that has no Landlock.
    let without_landlock = std::thread::spawn(move || {
        let calls = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
        let missing = SeccompAction::Errno(libc::ENOSYS.cast_unsigned());
        let processor = std::env::consts::ARCH.try_into().unwrap();
        let filter = SeccompFilter::new(calls, SeccompAction::Allow, missing, processor).unwrap();
        seccompiler::apply_filter(&BpfProgram::try_from(filter).unwrap()).unwrap();
        ["squares a.sh", "squares a.sh --unconfined"]
            .map(|arguments| Process::spawn(&mut grade_scripts(&folder, arguments)).finish())
    });
    let [refused, unconfined] = without_landlock.join().unwrap();
    refused.assert_refused(&["cannot confine", "Landlock", "--unconfined"]);
    assert_eq!(refused.status, Some(2));
    unconfined.success();
}

/// `nimd grade squares a.sh`, with its temporary folders in `tmp`.
fn grade_in_tmp(folder: &Folder, script: &str, flags: &str) -> Command {
    folder.write("a.sh", script);
    std::fs::create_dir_all(folder.path("tmp")).unwrap();
    let mut command = grade_scripts(folder, &format!("squares a.sh {flags}"));
    command.env("TMPDIR", folder.path("tmp"));
    command
}

fn temporary_folders(folder: &Folder) -> Vec<PathBuf> {
    folder.path("tmp").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// Waits until a program has made a file in its folder, and returns that folder.
fn folder_with(folder: &Folder, file: &str) -> PathBuf {
    wait_for(file, || temporary_folders(folder).into_iter().find(|it| it.join(file).exists()))
}

fn processes_in(folder: &Path) -> usize {
    let processes = Path::new("/proc").read_dir().unwrap().flatten();
    let places = processes.filter_map(|process| process.path().join("cwd").read_link().ok());
    places.filter(|place| place.starts_with(folder)).count()
}

#[test]
fn each_game_has_a_fresh_folder_and_a_bare_environment_and_leaves_nothing() {
    let checks = "[ \"$SECRET$(ls -A)\" = a.sh ] || exit 9; touch left
                  sleep 60 & setsid sleep 60 2>/dev/null &";
    for flags in ["", "--unconfined"] {
        let folder = Folder::new();
        let mut command = grade_in_tmp(&folder, &format!("{checks}\n{}", right_squares()), flags);
        Process::spawn(command.env("SECRET", "1")).finish().success();
        assert_eq!(folder.files(), ["a.sh", "tmp"]);
        assert_eq!(temporary_folders(&folder), [] as [PathBuf; 0]);
        assert_eq!(processes_in(&folder.path("tmp")), 0);
    }
}

#[test]
fn programs_and_their_folders_go_however_the_grader_ends() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::KILL] {
        let folder = Folder::new();
        let script = "trap '' HUP TERM; sleep 60 & touch ready; wait";
        let mut grader = Process::spawn(&mut grade_in_tmp(&folder, script, "--timeout 60s"));
        folder_with(&folder, "ready");
        assert!(processes_in(&folder.path("tmp")) >= 2);
        grader.signal(signal);
        assert!(matches!(grader.finish().status, Some(2) | None));
        wait_until("the programs to end", || processes_in(&folder.path("tmp")) == 0);
        wait_until("the folders to go", || temporary_folders(&folder).is_empty());
    }
}

#[test]
fn a_time_out_counts_only_if_it_comes_again() {
    let folder = Folder::new();
    // A program keeps its folder from game to game, and gets another when it is played again.
    let first = folder.path("first-folder").display().to_string();
    let hangs = format!("[ -f {first} ] || pwd >{first}; [ $(pwd) != $(cat {first}) ] || sleep 60");
    let script = format!("{hangs}\n{}", right_squares());
    let flags = "--unconfined --timeout 2s --jobs 1";
    Process::spawn(&mut grade_in_tmp(&folder, &script, flags)).finish().success();
    let outcome = Process::spawn(&mut grade_in_tmp(&folder, "sleep 60", "--timeout 0.2s")).finish();
    assert_has(&outcome.stdout, "neither asked a question nor ended");
}

#[test]
fn a_temporary_folder_that_cannot_be_used_is_not_the_students_fault() {
    let folder = Folder::new();
    let mut command = grade_in_tmp(&folder, &right_squares(), "");
    let outcome = Process::spawn(command.env("TMPDIR", folder.path("missing"))).finish();
    outcome.assert_refused(&["cannot work in", "set TMPDIR"]);
    assert_eq!(outcome.status, Some(2));
}
