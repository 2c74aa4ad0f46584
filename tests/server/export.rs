//! `nimd export`, on the committed file of format 1.

use crate::harness::*;
use serde_json::json;

const PLAYER_HEADER: &str = "\u{feff}run,name,real_name,games,wins,assisted_games,thrown_away,bot,\
    tournament_points,mirror_attempts,mirror_solved,mirror_mastered_utc,\
    multiples_attempts,multiples_solved,multiples_mastered_utc,\
    nimsum_attempts,nimsum_solved,nimsum_mastered_utc,\
    misere_attempts,misere_solved,misere_mastered_utc\r\n";
/// How the row of a player with no points and no practice ends.
const NO_PRACTICE: &str = ",0,0,0,,0,0,,0,0,,0,0,\r\n";

#[test]
fn by_player_a_file_of_format_1_gives_these_rows() {
    let rows = "1,agile-avocet,Ada,2,1,0,1,false\r\n\
                1,brisk-narwhal,Zoë 李,1,1,0,0,false\r\n\
                1,fleet-lynx,'=1+1,1,0,1,0,false\r\n\
                1,jolly-eagle,\"Smith, \"\"Al\"\"\",1,0,0,0,false\r\n";
    let csv = folder_with_records().run("export --run 1").success();
    assert_eq!(csv, format!("{PLAYER_HEADER}{}", rows.replace("\r\n", NO_PRACTICE)));
}

#[test]
fn by_game_a_file_of_format_1_gives_these_rows() {
    let csv = folder_with_records().run("export --by game --run all --bots").success();
    let expected = [
        "\u{feff}run,number,started_utc,ended_utc,game,player,player_real_name,opponent,\
         opponent_real_name,winner,reason,assisted,player_thrown_away,opponent_thrown_away,\
         player_is_bot,opponent_is_bot,moves,purpose,tournament,round",
        "1,1,WHEN,WHEN,squares,agile-avocet,Ada,computer,,agile-avocet,last_move,\
         false,0,0,false,false,\"XX, O, XXX\",free,,",
        "1,2,WHEN,WHEN,squares,agile-avocet,Ada,computer,,computer,last_move,\
         false,1,0,false,false,\"X, O, X, OOO\",free,,",
        "1,3,WHEN,WHEN,chips 3,fleet-lynx,'=1+1,computer,,computer,last_move,\
         true,0,0,false,false,\"3 from pile 1, 3 from pile 2\",free,,",
        "1,4,WHEN,WHEN,squares,quick-condor,,computer,,computer,last_move,\
         false,1,0,true,false,\"XXX, OOO\",free,,",
        "1,5,WHEN,WHEN,chips 1 2,brisk-narwhal,Zoë 李,jolly-eagle,\"Smith, \"\"Al\"\"\",\
         brisk-narwhal,last_move,false,0,0,false,false,\
         \"1 from pile 2, 1 from pile 1, 1 from pile 2\",free,,",
        "2,1,WHEN,WHEN,chips 3 4 5,agile-badger,Grace,computer,,,abandoned,\
         false,1,0,false,false,\"1 from pile 1, 1 from pile 1\",free,,",
    ];
    let expected = expected.map(|row| row.replace("WHEN", "2026-12-25 06:15:34"));
    assert_eq!(csv.split_terminator("\r\n").collect::<Vec<_>>(), expected);
}

#[test]
fn the_default_is_the_last_run_with_games_by_player_as_csv() {
    let csv = folder_with_records().run("export").success();
    assert_eq!(csv, format!("{PLAYER_HEADER}2,agile-badger,Grace,1,0,0,1,false{NO_PRACTICE}"));
}

#[test]
fn bots_are_left_out_unless_asked_for() {
    let folder = folder_with_records();
    for by in ["player", "game"] {
        let rows = |flag| folder.export(&format!("--run 1 --by {by} {flag}")).len();
        assert_eq!((rows(""), rows("--bots")), (4, 5), "by {by}");
    }
}

#[test]
fn json_has_names_as_typed_and_moves_as_objects() {
    let moves = json!([
        { "by": "fleet-lynx", "pile": 1, "count": 3 },
        { "by": "computer", "pile": 2, "count": 3 },
    ]);
    assert_fields(
        &folder_with_records().export("--by game --run 1")[2],
        json!({ "player_real_name": "=1+1", "opponent_real_name": null, "assisted": true, "moves": moves }),
    );
}

#[test]
fn a_name_that_a_spreadsheet_would_work_out_stays_text() {
    let server = Server::start("--db nimd.db");
    let marked = ["+1", "-1", "@SUM(A1)", "007", "1/2", "＝1", "TRUE", "Jan 2"];
    let plain = ["May", "Team 3", "O'Neill", "李"];
    let mut cases = marked.map(|name| (name, format!("'{name}"))).to_vec();
    cases.extend(plain.map(|name| (name, name.to_owned())));
    // Where the list separator is a semicolon, a cell begins after each one.
    cases.push(("Ada;=1+1", "Ada;'=1+1".to_owned()));
    let players: Vec<_> = cases.iter().map(|(name, _)| server.win_squares(name)).collect();
    wait_until("the records", || server.folder.export("").len() == cases.len());
    let csv = server.folder.run("export").success();
    for (player, (_, cell)) in players.iter().zip(cases) {
        assert_has(&csv, &format!("{player},{cell},"));
    }
}

#[test]
fn a_run_with_no_games_is_empty_and_an_unknown_one_is_an_error() {
    let folder = folder_with_records();
    assert_eq!(folder.run("export --run 3").success(), PLAYER_HEADER);
    assert!(folder.export("--run 3").is_empty());
    folder.run("export --run 9").assert_refused(&["no run 9", "1, 2, 3"]);
}

#[test]
fn the_file_is_found_as_the_server_finds_it_and_never_created() {
    let folder = Folder::new();
    folder.run("export").assert_refused(&["nimd.db", "--db"]);
    assert_eq!(folder.files(), [""; 0]);
    folder.write("term%20#1.db", records_fixture());
    folder.write("a.toml", "db = 'term%20#1.db'");
    assert_eq!(folder.export("--config a.toml"), folder.export("--db term%20#1.db"));
    assert!(folder.read("term%20#1.db") == records_fixture());
}

#[test]
fn a_closed_pipe_is_no_error() {
    for format in ["csv", "json"] {
        let outcome = folder_with_records().run_unread(&format!("export --format {format}"));
        assert_eq!((outcome.status, &*outcome.stderr), (Some(0), ""));
    }
}

#[cfg(unix)]
#[test]
fn records_are_read_from_a_full_disk() {
    let folder = folder_with_records();
    let csv =
        Process::spawn(&mut folder.nimd_after("trap '' XFSZ; ulimit -f 0", "export")).finish();
    assert_has(&csv.success(), "Grace");
}

/// A dangling link keeps SQLite from making its log, as a read-only folder does to all but root.
#[cfg(unix)]
#[test]
fn records_are_read_where_nothing_can_be_written_beside_them() {
    let folder = Folder::new();
    folder.write("term%20#1?.db", records_fixture());
    std::os::unix::fs::symlink("missing/log", folder.path("term%20#1?.db-wal")).unwrap();
    assert_eq!(folder.export("--db term%20#1?.db")[0]["real_name"], "Grace");
}

/// Format 1, with a run 3 of this many games, each by a player of its own.
pub fn folder_with_many_games(games: u32) -> Folder {
    let folder = folder_with_records();
    let sql = format!(
        "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers LIMIT {games})
         INSERT INTO games SELECT 3, n, started_at, ended_at, game, player || '-' || n, 0, 0,
                                  opponent, 0, 0, moves, opponent, reason, 0
         FROM numbers, games WHERE run = 1 AND number = 2"
    );
    rusqlite::Connection::open(folder.path("nimd.db")).unwrap().execute_batch(&sql).unwrap();
    folder
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_export_fits_in_little_memory() {
    let folder = folder_with_many_games(60_000);
    for (options, other_lines) in [("--by game", 1), ("--by player --format json", 2)] {
        let mut command = folder.nimd_after("ulimit -d 16000", &format!("export {options}"));
        let text = Process::spawn(&mut command).finish().success();
        assert_eq!(text.lines().count(), 60_000 + other_lines);
    }
}

#[test]
fn a_file_of_format_1_gives_the_same_csv_before_and_after_a_server_upgrades_it() {
    let folder = folder_with_records();
    let csv = |by| folder.run(&format!("export --by {by} --run all --bots")).success();
    let before = ["player", "game"].map(csv);
    Server::start_in(&folder, "--db nimd.db").kill();
    assert_eq!(["player", "game"].map(csv), before);
}

#[test]
fn output_goes_to_a_file_but_never_over_the_records() {
    let folder = folder_with_records();
    let earlier = folder.run("export --run all --by game").success();
    folder.write("r.csv", &earlier);
    folder.run("export --run 9 --output r.csv").assert_refused(&["no run 9"]);
    assert_eq!(folder.read("r.csv"), earlier.as_bytes());
    assert_eq!(folder.run("export --output r.csv").success(), "");
    assert_eq!(folder.read("r.csv"), folder.run("export").success().as_bytes());
    for file in ["nimd.db", "./nimd.db-wal", "missing/r.csv"] {
        folder.run(&format!("export --output {file}")).assert_refused(&["cannot write", file]);
    }
    assert!(folder.read("nimd.db") == records_fixture());

    folder.write("a.toml", "roster = 'r.csv'");
    for file in ["a.toml", "r.csv"] {
        let refusal = folder.run(&format!("export --config a.toml --output {file}"));
        refusal.assert_refused(&[file, "this command reads it"]);
    }
}

#[test]
fn dates_select_from_every_run_and_nothing_selected_gets_a_word() {
    let folder = folder_with_records();
    assert_eq!(folder.export("--by game --since 2026-12-25 --until 2026-12-25").len(), 5);
    let nothing = folder.run("export --until 2026-12-24");
    assert_has(&nothing.stderr, "there are no rows");
    assert_eq!(nothing.success(), PLAYER_HEADER);
    folder.run("export --since 01/02/2026").assert_refused(&["year-month-day"]);
    folder.run("export --since 2026-02-01 --until 2026-01-31").assert_refused(&["swap"]);
    for command in ["export --by student", "export --room 7b", "codes", "prune --room 7b"] {
        folder.run(command).assert_refused(&["no named room"]);
    }
}

/// The copy is of a server that was killed, so its only game is in the log.
pub fn folder_with_records_and_log() -> Folder {
    let folder = Folder::new();
    for suffix in ["", "-wal"] {
        let fixture = project_file(&format!("tests/fixtures/records-v1-killed.db{suffix}"));
        folder.write(&format!("nimd.db{suffix}"), std::fs::read(fixture).unwrap());
    }
    folder
}

#[cfg(unix)]
#[test]
fn a_copy_of_the_file_and_its_log_is_read_and_left_as_it_is() {
    let folder = folder_with_records_and_log();
    let files = || ["nimd.db", "nimd.db-wal"].map(|file| folder.read(file));
    let before = files();
    assert_eq!(folder.export("")[0]["real_name"], "Ada");
    assert_eq!(folder.files(), ["nimd.db", "nimd.db-wal"]);
    std::os::unix::fs::symlink("missing/index", folder.path("nimd.db-shm")).unwrap();
    assert_eq!(folder.export("")[0]["real_name"], "Ada");
    assert!(files() == before);
}
