//! What "saved" and "deleted" promise: the disk, the exit status, the file's mode and its bytes.

use crate::harness::*;
use crate::records::{lock_file, open};
use crate::roster::{serve, students, text};
use rusqlite::Connection;
use rustix::process::Signal;
use serde_json::Value;
use std::os::unix::fs::PermissionsExt;

const DELETED: &str = "Wilhelmina Quixote";

/// Another program has this view of the file until it is dropped.
fn hold_snapshot(folder: &Folder) -> Connection {
    let reader = open(folder);
    reader.execute_batch("BEGIN; SELECT count(*) FROM games").unwrap();
    reader
}

/// It is another process that reads, because closing a file here would release a reader's locks.
fn is_in_any_file(folder: &Folder, words: &str) -> bool {
    let mut grep = folder.program("grep", "-r -q -F");
    Process::spawn(grep.args([words, "."])).finish().status == Some(0)
}

/// A class in which the student who is to be deleted has won, and leads. It returns her name.
fn class_with_a_winner(folder: &Folder) -> (Server, String) {
    let server = serve(folder, "--show-names");
    server.teach("POST roster", &format!("Ada\n{DELETED}\n"));
    let student = &students(folder)[1];
    assert_has(&server.pipe(format!("{}\nsquares\nxx\nxxx\n", text(student, "code"))), "You win!");
    server.teach("GET runs", "");
    assert!(is_in_any_file(folder, DELETED));
    (server, text(student, "name").to_owned())
}

#[test]
fn a_stop_that_could_not_save_everything_fails_and_says_what_was_lost() {
    let mut server = Server::start("--db nimd.db");
    let _lock = lock_file(&server.folder);
    server.win_squares("Ada");
    server.process.signal(Signal::TERM);
    let outcome = server.process.wait();
    assert_eq!(outcome.status, Some(1));
    assert_has(&outcome.stderr, "not everything was saved");
    assert_has(&outcome.stderr, "games=1");
}

#[test]
fn a_stop_with_nothing_to_save_is_clean_though_the_file_is_locked() {
    let server = Server::start("--db nimd.db");
    let _lock = lock_file(&server.folder);
    server.stop();
}

#[test]
fn records_and_exports_are_private_with_no_room_too() {
    for folder in [Folder::new(), folder_with_records()] {
        let flags = format!("{} --classroom", Server::FLAGS);
        let server = Server::spawn(&folder, &mut folder.nimd_after("umask 0", &flags));
        server.win_squares("Ada");
        folder.write("marks.csv", "");
        Process::spawn(&mut folder.nimd_after("umask 0", "export -o marks.csv")).finish().success();
        let mut piped = folder.nimd_after("umask 0 && exec >piped.csv", "export");
        Process::spawn(&mut piped).finish().success();
        for file in ["nimd.db", "nimd.db-wal", "nimd.db-shm", "marks.csv", "piped.csv"] {
            let mode = folder.path(file).metadata().unwrap().permissions().mode();
            assert_eq!(mode & 0o777, 0o600, "{file}");
        }
    }
}

#[test]
fn a_deleted_name_leaves_the_file_and_its_log_at_once() {
    let folder = Folder::new();
    let (server, name) = class_with_a_winner(&folder);
    server.teach(&format!("DELETE roster/{name}"), "");
    assert!(!is_in_any_file(&folder, DELETED));
    server.stop();
    assert!(!is_in_any_file(&folder, DELETED));
    assert!(is_in_any_file(&folder, "Ada"));
}

#[test]
fn a_deleted_name_that_a_reader_holds_is_reported_and_goes_when_the_reader_does() {
    let folder = Folder::new();
    let (server, name) = class_with_a_winner(&folder);
    let reader = hold_snapshot(&folder);
    server.teach(&format!("DELETE roster/{name}"), "");
    let warning = || server.teach("GET lesson", "")["records"]["why"].clone();
    assert_has(&warning().to_string(), "A deleted name stays");
    drop(reader);
    wait_until("the warning to go", || warning() == Value::Null);
    assert!(!is_in_any_file(&folder, DELETED));
}

#[test]
fn copies_of_a_deleted_name_in_unused_pages_go_at_the_next_clean_stop() {
    let folder = Folder::new();
    let (server, name) = class_with_a_winner(&folder);
    server.teach(&format!("DELETE roster/{name}"), "");
    server.kill();
    // This leaves the name in free pages, as a release that overwrote nothing would have.
    let leave_copies = format!(
        "PRAGMA secure_delete = false;
         CREATE TABLE old AS SELECT replace(hex(zeroblob(9000)), '00', '{DELETED}'); DROP TABLE old"
    );
    open(&folder).execute_batch(&leave_copies).unwrap();
    assert!(is_in_any_file(&folder, DELETED));
    serve(&folder, "").stop();
    assert!(!is_in_any_file(&folder, DELETED));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs strace"]
fn a_new_code_is_synced_to_the_disk_though_another_program_is_reading() {
    let folder = Folder::new();
    // With -D the server stays this test's own child, and the tracer ends when it does.
    let mut traced = folder.program("strace", "-D -f -y -e trace=fsync,fdatasync -o syncs.txt");
    let flags = format!("{} --room 7b --classroom --teacher-token {TOKEN}", Server::FLAGS);
    let server =
        Server::spawn(&folder, traced.arg(env!("CARGO_BIN_EXE_nimd")).args(flags.split(' ')));
    server.teach("POST roster", "Ada");
    let route = format!("POST players/{}/code", text(&students(&folder)[0], "name"));
    let syncs = || String::from_utf8(folder.read("syncs.txt")).unwrap().matches("db-wal>").count();
    let _reader = hold_snapshot(&folder);
    for _ in 0..3 {
        let before = syncs();
        server.teach(&route, "");
        assert!(syncs() > before);
    }
}
