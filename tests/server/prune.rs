//! `nimd prune`.

use crate::harness::*;
use rusqlite::Connection;

/// Runs 1 and 2, of five games and one, were 500 and 100 days ago. Run 3 is today's, and empty.
fn with_aged_records() -> Folder {
    let folder = folder_with_records();
    let age = |run| {
        format!(
            "datetime('now', CASE {run} WHEN 1 THEN '-500 days' WHEN 2 THEN '-100 days' ELSE '-1 minute' END)"
        )
    };
    let sql = format!(
        "UPDATE runs SET started_at = {}; UPDATE games SET ended_at = {}",
        age("id"),
        age("run")
    );
    Connection::open(folder.path("nimd.db")).unwrap().execute_batch(&sql).unwrap();
    folder
}

#[test]
fn a_run_stays_if_either_rule_keeps_it() {
    for (rules, deleted, games_left) in [
        ("--keep 2", "1 run, with 0 games", 6),
        ("--keep 1", "2 runs, with 5 games", 1),
        ("--keep 0", "3 runs, with 6 games", 0),
        ("--older-than 90d", "2 runs, with 6 games", 0),
        ("--older-than 6months", "1 run, with 5 games", 1),
        ("--older-than 400d", "1 run, with 5 games", 1),
        ("--older-than 2years", "0 runs, with 0 games", 6),
        ("--older-than 9999years", "0 runs, with 0 games", 6),
        ("--older-than 90d --keep 1", "1 run, with 5 games", 1),
    ] {
        let folder = with_aged_records();
        let before = folder.read("nimd.db");
        let forecast = folder.run(&format!("prune {rules} --dry-run")).success();
        assert!(forecast.starts_with(&format!("Would delete {deleted}.\n")), "{rules}: {forecast}");
        assert!(folder.read("nimd.db") == before);
        assert_eq!(
            folder.run(&format!("prune {rules} --yes")).success(),
            format!("Deleted {deleted}.\n")
        );
        assert_eq!(folder.export("--by game --run all --bots").len(), games_left, "{rules}");
    }
}

#[test]
fn a_script_that_does_not_say_yes_is_told_what_would_go_and_deletes_nothing() {
    let folder = with_aged_records();
    let before = folder.read("nimd.db");
    for rule in ["--keep 1", "--older-than 6months"] {
        let refusal = folder.run(&format!("prune {rule}"));
        refusal.assert_refused(&["with 5 games.\n  Runs: ", ", 5 games)", "add --yes"]);
    }
    assert!(folder.read("nimd.db") == before);
    let harmless = folder.run("prune --older-than 2years").success();
    assert_eq!(harmless, "Deleted 0 runs, with 0 games.\n");
}

#[cfg(unix)]
#[test]
fn on_a_terminal_it_asks_and_only_yes_deletes() {
    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
    use std::io::Write;
    use std::os::unix::fs::OpenOptionsExt;

    let folder = with_aged_records();
    for (answer, status, games_left) in [("\n", 1, 6), ("no\n", 1, 6), ("Yes\n", 0, 1)] {
        let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
        let name = ptsname(&master, Vec::new()).unwrap().into_string().unwrap();
        // While this is open, reading the other end waits for the program instead of failing.
        let mut options = std::fs::File::options();
        let _terminal = options.read(true).custom_flags(libc::O_NOCTTY).open(&name).unwrap();
        let mut keyboard = std::fs::File::from(master);
        let screen = Capture::of(keyboard.try_clone().unwrap());

        let mut command = folder.nimd_after(&format!("exec <{name} 2>{name}"), "prune --keep 1");
        let mut prune = Process::spawn(&mut command);
        assert_has(&screen.expect("Type yes to go on: "), "Would delete 2 runs, with 5 games.");
        keyboard.write_all(answer.as_bytes()).unwrap();
        assert_eq!(prune.wait().status, Some(status));
        assert_eq!(folder.export("--by game --run all --bots").len(), games_left);
    }
}

#[test]
fn an_age_that_could_mean_two_things_deletes_nothing() {
    let folder = with_aged_records();
    for age in ["90", "6m", "6M", "1y6m", "-1d"] {
        folder.run(&format!("prune --older-than {age}")).assert_refused(&[age, "90d"]);
    }
    folder.run("prune").assert_refused(&["--keep"]);
    assert_eq!(folder.export("--by game --run all --bots").len(), 6);
}

#[test]
fn pruned_names_are_gone_from_the_file_and_their_run_is_never_numbered_again() {
    let folder = with_aged_records();
    folder.run("prune --keep 1 --yes").success();
    assert_eq!(folder.files(), ["nimd.db"]);
    let bytes = String::from_utf8_lossy(&folder.read("nimd.db")).into_owned();
    assert!(bytes.contains("Grace") && !bytes.contains("Smith"));
    assert_has(&Server::start_in(&folder, "--db nimd.db").greeting(), "as run 4");
}

#[test]
fn a_server_goes_on_recording_when_its_own_run_is_pruned() {
    let folder = with_aged_records();
    let server = Server::start_in(&folder, "--db nimd.db");
    folder.run("prune --keep 0 --yes").success();
    server.win_squares("Ada");
    wait_until("the record", || !folder.export("").is_empty());
    assert_eq!(folder.export("--run 4")[0]["real_name"], "Ada");
}

#[test]
fn a_missing_file_is_not_created() {
    let folder = Folder::new();
    folder.run("prune --keep 1").assert_refused(&["no such records file"]);
    assert_eq!(folder.files(), [""; 0]);
}

#[test]
fn a_live_run_is_never_pruned_and_a_killed_one_is() {
    let server = Server::with_pages("--db nimd.db");
    let folder = server.folder.clone();
    let report = folder.run("prune --keep 10").success();
    assert_eq!(report, "Deleted 0 runs, with 0 games.\nRun 1 stays: its server is running.\n");
    assert_eq!(server.ask_as_teacher("GET export.csv", "").status, 200);
    server.kill();
    assert_eq!(folder.run("prune --keep 10 --yes").success(), "Deleted 1 run, with 0 games.\n");
    assert_lacks(&folder.files().join(" "), "nimd.db-");
}

#[test]
fn under_a_reader_it_says_what_is_left_to_do() {
    let folder = with_aged_records();
    let viewer = Connection::open(folder.path("nimd.db")).unwrap();
    viewer.execute_batch("BEGIN; SELECT count(*) FROM games").unwrap();
    let report = folder.run("prune --keep 1 --yes").success();
    assert_has(&report, "still in the file");

    drop(viewer);
    let cure = report.split_once("run: nimd ").unwrap().1.replace('"', "");
    assert_eq!(folder.run(&cure).success(), "Deleted 0 runs, with 0 games.\n");
    assert_eq!(folder.files(), ["nimd.db"]);
    assert_lacks(&String::from_utf8_lossy(&folder.read("nimd.db")), "Smith");
}
