//! Writing records, and what happens when the file fails.

use crate::harness::*;
use rusqlite::Connection;
use serde_json::json;

fn real_names(folder: &Folder, arguments: &str) -> Vec<String> {
    let games = folder.export(&format!("--by game {arguments}"));
    games.iter().map(|game| game["player_real_name"].as_str().unwrap().to_owned()).collect()
}

pub fn open(folder: &Folder) -> Connection {
    Connection::open(folder.path("nimd.db")).unwrap()
}

/// Nobody else can write until this is dropped.
pub fn lock_file(folder: &Folder) -> Connection {
    let lock = open(folder);
    lock.execute_batch("BEGIN IMMEDIATE").unwrap();
    lock
}

fn serve_briefly(folder: &Folder, file: &str) -> Outcome {
    folder.run(&format!("{} --db {file}", Server::FLAGS))
}

#[test]
fn what_was_saved_survives_a_kill_and_a_restart() {
    let folder = Folder::new();
    for name in ["Ada", "Grace"] {
        let server = Server::start_in(&folder, "--db nimd.db");
        server.win_squares(name);
        wait_until("the record", || real_names(&folder, "") == [name]);
        server.kill();
    }
    assert_eq!(real_names(&folder, "--run all"), ["Ada", "Grace"]);
}

#[test]
fn a_kill_while_recording_leaves_a_sound_file() {
    let server = Server::with_pages("--db nimd.db");
    let folder = server.folder.clone();
    let load = format!("load --connect {} --players 10 --duration 10m", server.address);
    let _load = Process::spawn(&mut folder.nimd(&load));
    let saved = wait_for("many records", || {
        Some(folder.export("--by game --bots").len()).filter(|&games| games > 50)
    });
    server.kill();

    assert_has(&Server::start_in(&folder, "--db nimd.db").greeting(), "as run 2");
    assert!(folder.export("--by game --bots --run 1").len() >= saved);
    let verdict: String =
        open(&folder).query_one("PRAGMA integrity_check", [], |row| row.get(0)).unwrap();
    assert_eq!(verdict, "ok");
}

#[cfg(unix)]
#[test]
fn a_clean_stop_saves_unfinished_games_too_and_leaves_one_file() {
    let folder = Folder::new();
    let server = Server::start_in(&folder, "--classroom");
    server.connect_at(SIZE_PROMPT).send("5\nquit\n").rest();
    server.pipe("name Dropped\n5\n1 1\n");
    server.pipe("name Left\n5\n1 1\nquit\n");
    server.win_squares("Won");
    server.stop();
    assert_eq!(folder.files(), ["nimd.db"]);

    assert_eq!(real_names(&folder, ""), ["Dropped", "Left", "Won"]);
    let games = folder.export("--by game");
    let reasons: Vec<_> = games.iter().map(|game| &game["reason"]).collect();
    assert_eq!(reasons, ["shutdown", "abandoned", "last_move"]);
    assert_eq!(folder.files(), ["nimd.db"], "reading left files behind");
    assert_lacks(&String::from_utf8_lossy(&folder.read("nimd.db")), "127.0.0.1");
}

#[test]
fn servers_that_start_together_share_a_new_file() {
    let folder = Folder::new();
    let servers = std::thread::scope(|threads| {
        let starting =
            [(); 4].map(|()| threads.spawn(|| Server::start_in(&folder, "--db nimd.db")));
        starting.map(|thread| thread.join().unwrap())
    });
    for server in servers.iter().cycle().take(12) {
        server.win_squares("Ada");
    }
    wait_until("every record", || real_names(&folder, "--run all").len() == 12);
    for run in 1..=4 {
        assert_eq!(real_names(&folder, &format!("--run {run}")).len(), 3);
    }
}

#[test]
fn a_newer_or_foreign_file_is_refused_and_left_untouched() {
    let change = |folder: &Folder, sql| open(folder).execute_batch(sql).unwrap();
    let [newer, foreign, foreign_with_log, text] = [(); 4].map(|()| Folder::new());
    newer.write("nimd.db", records_fixture());
    change(&newer, "PRAGMA user_version = 3");
    change(&foreign, "CREATE TABLE games (title)");
    change(&foreign_with_log, "PRAGMA journal_mode = WAL; CREATE TABLE marks (mark)");
    text.write("nimd.db", "name,mark\n".repeat(100));
    let not_ours = "not a nimd records file";
    for (folder, cause) in [
        (newer, "upgrade nimd"),
        (foreign, not_ours),
        (foreign_with_log, not_ours),
        (text, not_ours),
    ] {
        let before = folder.read("nimd.db");
        for outcome in
            [serve_briefly(&folder, "nimd.db"), folder.run("export"), folder.run("prune --keep 0")]
        {
            outcome.assert_refused(&["nimd.db", cause]);
        }
        assert!(folder.read("nimd.db") == before);
        assert_eq!(folder.files(), ["nimd.db"]);
    }
}

#[test]
fn a_file_that_cannot_be_written_at_start_is_an_error() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("folder")).unwrap();
    for file in ["missing/nimd.db", "folder"] {
        serve_briefly(&folder, file).assert_refused(&[file, "name another with --db"]);
    }
}

#[cfg(unix)]
#[test]
fn a_disk_that_is_full_at_start_is_an_error_and_spoils_nothing() {
    let folder = Folder::new();
    let flags = format!("{} --db nimd.db", Server::FLAGS);
    for blocks in [0, 4, 20] {
        let mut command = folder.nimd_after(&format!("ulimit -f {blocks}"), &flags);
        Process::spawn(&mut command).finish().assert_refused(&["nimd.db", "disk is full"]);
    }
    assert_has(&Server::start_in(&folder, "--db nimd.db").greeting(), "as run 1");
}

#[test]
fn a_file_whose_creation_was_cut_short_is_begun_again() {
    let folder = Folder::new();
    let original = Folder::new();
    // With a cache this small the pages reach the file before the commit, beside their journal.
    let unfinished = open(&original);
    let sql = "PRAGMA cache_size = 1; BEGIN; CREATE TABLE runs AS SELECT zeroblob(200000)";
    unfinished.execute_batch(sql).unwrap();
    for file in ["nimd.db", "nimd.db-journal"] {
        folder.write(file, original.read(file));
    }
    assert_has(&Server::start_in(&folder, "--db nimd.db").greeting(), "as run 1");
}

#[test]
fn while_the_file_is_locked_play_goes_on_and_nothing_is_lost() {
    let server = Server::with_pages("--db nimd.db");
    let lock = lock_file(&server.folder);
    server.win_squares("Ada");
    server.expect_log("records not saved yet (database is locked)");
    server.win_squares("Grace");
    assert_eq!(server.metric("records_waiting"), 2);
    assert!(server.folder.export("").is_empty());

    drop(lock);
    server.expect_log("the records that were waiting are saved");
    server.expect_metric("records_waiting", 0);
    assert_eq!(real_names(&server.folder, ""), ["Ada", "Grace"]);
}

#[test]
fn scripts_that_fill_the_queue_are_counted_and_do_not_crowd_out_the_class() {
    let server = Server::with_pages("--db nimd.db --game squares");
    let mut person = server.connect_at("What is your move? ");
    let lock = lock_file(&server.folder);
    let script = || server.pipe(format!("bot\n{}quit\n", "1 3\nagain\n".repeat(1000)));
    for _ in 0..11 {
        script();
    }
    person.send("name Ada\nxxx\n").expect("I win!");
    server.expect_log("the queue for the file is full");
    server.expect_metric("records_waiting", 10_001);
    assert_eq!(server.metric("records_not_saved_total"), 1000);

    drop(lock);
    server.expect_metric("records_waiting", 0);
    assert_eq!(real_names(&server.folder, ""), ["Ada"]);
    script();
    server.expect_metric("records_waiting", 0);
    assert_eq!(server.folder.export("--by game --bots").len(), 11_001);
}

#[test]
fn a_tournament_of_bots_waits_for_records_that_are_behind() {
    let server = Server::with_pages("--db nimd.db --game squares");
    let lock = lock_file(&server.folder);
    server.pipe(format!("bot\n{}quit\n", "1 3\nagain\n".repeat(600)));
    let waiting = || server.teach("GET lesson", "")["records"]["waiting"].as_u64();
    wait_until("the games to be queued", || waiting() == Some(600));
    let [mut quitter, _winner] = [(); 2].map(|()| server.bot());
    server.teach("POST tournament", r#"{"who": "bots", "rounds": 2}"#);
    for _ in 0..2 {
        quitter.until("start");
        quitter.say("resign").until("result");
    }
    let round = || server.teach("GET tournament", "")["round"].clone();
    assert_eq!(round(), 1);
    drop(lock);
    wait_until("the next round", || round() == 2);
}

#[cfg(target_os = "linux")]
#[test]
fn while_the_disk_is_full_play_goes_on_and_nothing_is_lost() {
    use rlimit::Resource;
    let server = Server::start("--db nimd.db");
    let usual = server.process.set_limit(Resource::FSIZE, 0);
    server.win_squares("Ada");
    server.expect_log("records not saved yet");
    server.win_squares("Grace");

    server.process.set_limit(Resource::FSIZE, usual);
    server.expect_log("the records that were waiting are saved");
    wait_until("both records", || real_names(&server.folder, "") == ["Ada", "Grace"]);
}

#[test]
fn a_player_past_the_budget_is_left_out_and_others_are_not() {
    let server = Server::with_pages("--db nimd.db --game squares --records-per-player 2");
    server.pipe(format!("name Loop\n{}", "xxx\nagain\n".repeat(5)));
    server.win_squares("Ada");
    server.expect_log("past the budget");
    server.expect_metric("records_waiting", 0);
    assert_eq!(real_names(&server.folder, ""), ["Loop", "Loop", "Ada"]);
    assert_eq!(server.metric("records_not_saved_total"), 3);

    let health = || server.teach("GET runs", "")["health"].clone();
    assert_eq!(health()["can_dismiss"], true);
    server.teach("POST dismiss-warning", "");
    assert_fields(&health(), json!({ "not_saved": 3, "why": null, "can_dismiss": false }));
    server.pipe("xxx\nagain\n".repeat(3));
    assert_fields(&health(), json!({ "not_saved": 4, "can_dismiss": true }));
    server.teach("POST new-lesson", "");
    assert_eq!(health()["why"], json!(null));
}

#[test]
fn clearing_out_a_flood_gives_back_the_budget_that_it_spent() {
    let server = Server::with_pages("--db nimd.db --game squares --records-per-run 2");
    (0..3).for_each(|_| drop(server.win_squares("Loop")));
    server.teach("POST clear-guests", "");
    server.teach("PATCH lesson", r#"{"closed": false}"#);
    server.win_squares("Ada");
    assert_fields(&server.teach("GET runs", "")["health"], json!({ "not_saved": 1, "why": null }));
    assert_eq!(real_names(&server.folder, ""), ["Loop", "Loop", "Ada"]);
}

#[test]
fn scripts_that_use_up_a_run_do_not_crowd_out_the_class() {
    let server = Server::with_pages("--db nimd.db --game squares --records-per-run 3");
    let mut person = server.connect_at("What is your move? ");
    for _ in 0..5 {
        server.pipe("bot\n1 3\n");
    }
    person.send("name Ada\nxxx\n").expect("I win!");
    server.expect_metric("records_waiting", 0);
    assert_eq!(real_names(&server.folder, ""), ["Ada"]);
    assert_eq!(server.folder.export("--by game --bots").len(), 4);
    assert_eq!(server.metric("records_not_saved_total"), 2);
}

#[test]
fn when_people_use_up_a_run_students_and_those_already_playing_are_still_saved() {
    let folder = Folder::new();
    folder.write("class.txt", "Sam\n");
    let server = crate::roster::serve(&folder, "--roster class.txt --records-per-run 2");
    let code = crate::roster::students(&folder)[0]["code"].as_str().unwrap().to_owned();
    let lose = |client: &mut Client, opening: &str| {
        client.send(format!("{opening}\nsquares\n")).expect("What is your move? ");
        client.send("xxx\n").expect("I win!");
    };
    let mut early = server.connect();
    lose(&mut early, "name Early");
    for opening in ["name Second", "name Late", &code] {
        lose(&mut server.connect(), opening);
    }
    lose(&mut early, "name Early");
    let health = &server.teach("GET runs", "")["health"];
    assert_fields(health, json!({ "not_saved": 1, "waiting": 0 }));
    assert_eq!(real_names(&folder, ""), ["Early", "Second", "Sam", "Early"]);
}

#[test]
fn a_name_given_after_the_game_reaches_its_record() {
    let server = Server::start("--db nimd.db --game squares");
    let mut client = server.connect();
    client.send("xxx\n").expect("I win!");
    wait_until("the record", || !server.folder.export("").is_empty());
    client.send("name Ada\n");
    wait_until("the name", || server.folder.export("")[0]["real_name"] == json!("Ada"));
}

#[test]
fn a_file_of_format_1_accepts_a_new_run() {
    let folder = folder_with_records();
    let before = folder.export("--by game --run all --bots");
    let server = Server::start_in(&folder, "--db nimd.db");
    assert_has(&server.greeting(), "as run 4");
    server.win_squares("New");
    wait_until("the record", || real_names(&folder, "--run 4") == ["New"]);
    assert_eq!(folder.export("--by game --run all --bots")[..before.len()], before);
}

#[test]
fn a_file_of_format_1_is_upgraded_with_what_its_log_holds() {
    let folder = crate::export::folder_with_records_and_log();
    let server = Server::start_in(&folder, "--db nimd.db");
    server.win_squares("New");
    wait_until("the record", || real_names(&folder, "--run all") == ["Ada", "New"]);
}

#[test]
fn an_upgrade_that_fails_at_its_last_step_changes_nothing() {
    let folder = folder_with_records();
    open(&folder).execute_batch("ALTER TABLE games ADD COLUMN round").unwrap();
    let before = folder.read("nimd.db");
    serve_briefly(&folder, "nimd.db").assert_refused(&["nimd.db", "duplicate column"]);
    assert!(folder.read("nimd.db") == before);
    assert_eq!(folder.files(), ["nimd.db"]);
}

/// If the tests run under `nohup`, children ignore SIGHUP too, unless this process catches it.
#[cfg(unix)]
pub fn let_children_hear_hang_ups() {
    use tokio::signal::unix::{SignalKind, signal};
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build().unwrap();
    drop(runtime.block_on(async { signal(SignalKind::hangup()) }).unwrap());
}

#[cfg(unix)]
#[test]
fn a_closed_terminal_is_a_clean_stop_unless_it_is_ignored() {
    use rustix::process::Signal;
    let_children_hear_hang_ups();
    let folder = Folder::new();
    let flags = format!("{} --db nimd.db", Server::FLAGS);
    let under_nohup = Server::spawn(&folder, &mut folder.nimd_after("trap '' HUP", &flags));
    under_nohup.process.signal(Signal::HUP);
    under_nohup.win_squares("Ada");
    assert_lacks(&under_nohup.stop().stderr, "terminal");

    let mut server = Server::start_in(&folder, "--db nimd.db");
    let mut player = server.connect_at(SIZE_PROMPT);
    server.win_squares("Grace");
    server.process.signal(Signal::HUP);
    assert_has(&player.rest(), "server");
    assert_eq!(server.process.wait().status, Some(0));
    assert_eq!(folder.files(), ["nimd.db"]);
    assert_eq!(real_names(&folder, "--run all"), ["Ada", "Grace"]);
}

#[test]
fn a_file_too_large_for_settings_is_refused_by_its_size() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("film.toml")).unwrap().set_len(68 << 20).unwrap();
    folder.run("config --config film.toml").assert_refused(&["film.toml", "over 1 MB"]);
}
