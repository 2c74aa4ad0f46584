//! A named room, stopped in each way and started again.

use crate::harness::*;
use crate::roster::{serve, students, text};
use rustix::process::Signal;
use serde_json::{Value, json};

/// Returns once a new start may follow. A kill comes only after what has happened is saved.
pub fn end(mut server: Server, signal: Signal) -> Folder {
    if signal == Signal::KILL {
        server.teach("GET runs", "");
    }
    server.process.signal(signal);
    assert_eq!(server.process.wait().status, (signal != Signal::KILL).then_some(0));
    server.folder
}

fn resume(server: &Server, code: &str) -> Bot {
    let mut bot = server.bot();
    assert_eq!(bot.say(&format!("resume {code}")).until("hello")["resumed"], true);
    bot
}

#[test]
fn the_lesson_the_scores_and_every_game_carry_on_after_any_stop() {
    crate::records::let_children_hear_hang_ups();
    for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::KILL] {
        let server = serve(&Folder::new(), "");
        assert_has(&server.greeting(), "The room 7b is new");
        server.teach("POST game", r#"{"game": "squares"}"#);
        server.win_squares("Ada");
        let mut solo = server.connect();
        let (name, code) = solo.banner();
        solo.send("name Grace\nxx\n").expect("XXO");
        let [mut host, rival] = server.start_match("chips 3 4");
        host.answer("2 1").until("move");
        server.teach("POST announce", r#"{"text": "Page 12"}"#);
        let lesson =
            server.teach("PATCH lesson", r#"{"hints": false, "locked": true, "closed": true}"#);
        let board = server.get("/api/board").json();
        let folder = end(server, signal);
        if signal != Signal::KILL {
            assert_has(&solo.rest(), &code);
        }

        let server = serve(&folder, "");
        let carried =
            "The room 7b carries on: squares, locked, closed; 3 players can resume; 2 open games";
        assert_has(&server.greeting(), carried);
        let [lesson_now, board_now] =
            [server.teach("GET lesson", ""), server.get("/api/board").json()];
        for field in ["game", "hints", "locked", "closed", "announcement"] {
            assert_eq!(lesson_now[field], lesson[field], "{field} after {signal:?}");
        }
        for field in ["people", "tree"] {
            assert_eq!(board_now[field], board[field], "{field} after {signal:?}");
        }
        let screen = server.pipe(format!("resume {code}\nxxx\nquit\n"));
        for part in
            [&format!("Welcome back, {name}"), "Page 12", "The board is XXOXXX.\r\nYou win!"]
        {
            assert_has(&screen, part);
        }
        let [mut host, mut rival] = [host, rival].map(|bot| resume(&server, &bot.code));
        assert_eq!(rival.until("prompt")["piles"], json!([3, 3]));
        rival.say("1 3");
        assert_eq!(host.answer("2 3").until("result")["winner"], "you");
        let folder = end(server, Signal::TERM);
        let games = folder.export("--room 7b --by game --bots");
        let summary = |game: &Value| json!([game["run"], game["player_real_name"], game["reason"]]);
        assert_eq!(
            games.iter().map(summary).collect::<Value>(),
            json!([[1, "Ada", "last_move"], [2, "Grace", "last_move"], [2, null, "last_move"]])
        );
    }
}

#[test]
fn no_clock_runs_while_the_server_is_down() {
    let limits = "--resume-window 10m --match-wait 10m --turn-timeout 10m";
    let server = serve(&Folder::new(), limits);
    let bots = server.start_match("chips 1 1");
    let folder = end(server, Signal::TERM);
    // Every date in the file goes back a day, as if the server had been down for that long.
    let a_day_earlier = "
        UPDATE runs SET started_at = datetime(started_at, '-1 day');
        UPDATE players SET seen_at = datetime(seen_at, '-1 day');
        UPDATE room_parts SET json = json_replace(json,
            '$.seen', (json ->> '$.seen') - 86400000, '$.started', (json ->> '$.started') - 86400000)";
    let file = rusqlite::Connection::open(folder.path("nimd.db")).unwrap();
    file.execute_batch(a_day_earlier).unwrap();
    let server = serve(&folder, limits);
    let [mut host, mut rival] = bots.map(|bot| resume(&server, &bot.code));
    host.answer("1 1");
    assert_fields(
        &rival.answer("2 1").until("result"),
        json!({ "winner": "you", "reason": "last_move" }),
    );
}

#[test]
fn the_saved_lesson_wins_over_a_setting_unless_that_has_changed() {
    let server = serve(&Folder::new(), "--game squares");
    server.teach("POST game", r#"{"game": "chips 7"}"#);
    server.teach("PATCH lesson", r#"{"hints": false, "think_delay": 2}"#);
    let server = serve(&end(server, Signal::TERM), "--game squares --think-delay 1");
    let lesson = json!({ "game": "chips 7", "hints": false, "think_delay": 1.0 });
    assert_fields(&server.teach("GET lesson", ""), lesson);
    let server = serve(&end(server, Signal::TERM), "--game=chips --think-delay 1");
    assert_fields(&server.teach("GET lesson", ""), json!({ "game": "chips", "hints": false }));
}

#[test]
fn the_teachers_link_still_works() {
    let folder = Folder::new();
    let token_and_stop = |signal| {
        let mut server = Server::start_in(&folder, "--room 7b --classroom");
        let file = format!("nimd-teacher-{}.txt", server.web_address().port());
        let link = String::from_utf8(folder.read(&file)).unwrap();
        let token = link.trim().split_once('#').unwrap().1.to_owned();
        let header = format!("Authorization: Bearer {token}");
        assert_eq!(server.request("GET /api/teacher/lesson", &[&header], "").status, 200);
        server.process.signal(signal);
        server.process.wait();
        token
    };
    let first = token_and_stop(Signal::KILL);
    assert_eq!([Signal::TERM; 2].map(token_and_stop), [first.clone(), first]);
}

#[test]
fn a_start_removes_the_link_that_a_killed_server_left_and_no_other() {
    let folder = Folder::new();
    let start = || Server::start_in(&folder, "--web 127.0.0.1:0");
    let link_of = |server: &Server| format!("nimd-teacher-{}.txt", server.web_address().port());
    folder.write("nimd-teacher-notes.txt", "mine");
    let running = start();
    start().kill();
    let next = start();
    let mut expected = [link_of(&running), link_of(&next), "nimd-teacher-notes.txt".to_owned()];
    expected.sort();
    assert_eq!(folder.files(), expected);
}

/// Only Linux lets a test keep a port from others and still hand it to nimd.
#[cfg(target_os = "linux")]
#[test]
fn the_pages_come_back_on_the_port_that_they_had() {
    let port = ReservedPort::new();
    let folder = end(serve(&Folder::new(), &format!("--web {}", port.address)), Signal::KILL);
    assert_eq!(serve(&folder, "").web_address(), port.address);
}

#[test]
fn a_second_server_on_the_room_exits_and_says_why() {
    let server = serve(&Folder::new(), "");
    for flags in [Server::FLAGS.to_owned(), format!("--listen {}", server.address)] {
        let second = server.folder.run(&format!("{flags} --room 7B"));
        second.assert_refused(&["room 7B is in use", "stop that one"]);
        assert_eq!(second.status, Some(1));
    }
    server.win_squares("Ada");
    let folder = end(server, Signal::TERM);
    assert_eq!((folder.export("--room 7b").len(), folder.files()), (1, vec!["nimd.db".to_owned()]));
}

#[test]
fn of_servers_that_start_together_one_gets_the_room() {
    let folder = Folder::new();
    let flags = format!("{} --room 7b", Server::FLAGS);
    let mut rivals = [(); 4].map(|()| Process::spawn(&mut folder.nimd(&flags)));
    let has_lost = |rival: &Process| rival.stderr.text().contains("is in use");
    let has_won = |rival: &Process| rival.stdout.text().contains("listening on");
    wait_until("each to decide", || rivals.iter().all(|rival| has_lost(rival) || has_won(rival)));
    assert_eq!(rivals.iter().filter(|rival| has_won(rival)).count(), 1);
    for loser in rivals.iter_mut().filter(|rival| has_lost(rival)) {
        assert_eq!(loser.wait().status, Some(1));
    }
}

#[test]
fn rooms_share_a_file_and_nothing_else() {
    let folder = Folder::new();
    let [one, other] = ["7b", "8a"].map(|room| serve(&folder, &format!("--room {room}")));
    one.teach("PATCH lesson", r#"{"hints": false}"#);
    one.win_squares("Ada");
    other.win_squares("Grace");
    let code = one.bot().code;
    for server in [one, other] {
        end(server, Signal::TERM);
    }
    let other = serve(&folder, "--room 8a");
    assert_eq!(other.teach("GET lesson", "")["hints"], true);
    assert_eq!(other.bot().say(&format!("resume {code}")).until("error")["code"], "bad_code");
    let download = other.ask_as_teacher("GET export.csv", "").body;
    assert!(download.contains("Grace") && !download.contains("Ada"), "{download}");
    assert_eq!(other.ask_as_teacher("GET export.csv?run=1", "").status, 400);
    assert_eq!(folder.export("--room 7b")[0]["real_name"], "Ada");
    assert_eq!(folder.export("--run all").len(), 2);

    let unnamed = Server::start_in(&folder, "--db nimd.db");
    assert_has(&unnamed.pipe("scores\n"), "Computer 0, Class 0");
    resume(&serve(&folder, ""), &code);
}

#[test]
fn a_saved_room_that_cannot_be_read_is_refused_and_kept() {
    let folder = end(serve(&Folder::new(), ""), Signal::TERM);
    let file = rusqlite::Connection::open(folder.path("nimd.db")).unwrap();
    file.execute_batch("INSERT INTO room_parts VALUES (1, 200, 0, '{}')").unwrap();
    folder.run(&format!("{} --room 7b", Server::FLAGS)).assert_refused(&["newer nimd"]);
    file.execute_batch("DELETE FROM room_parts WHERE kind = 200").unwrap();
    assert_has(&serve(&folder, "").greeting(), "carries on");
}

/// Every later release must open this file. Add fixtures beside it, and never make it again.
#[test]
fn a_room_saved_in_format_2_carries_on() {
    let folder = Folder::new();
    folder.write("nimd.db", std::fs::read(project_file("tests/fixtures/records-v2.db")).unwrap());
    let server = Server::start_in(&folder, "--room 7b --web 127.0.0.1:0");
    assert_has(&server.greeting(), "squares; 3 players can resume; 2 open games; 4 students");
    assert_fields(
        &server.teach("GET lesson", ""),
        json!({ "hints": false, "announcement": "Page 12" }),
    );
    let board = server.get("/api/board").json();
    assert_fields(&board["people"], json!({ "class": 1, "computer": 1 }));

    let class = students(&folder);
    assert_eq!(board["people"]["leaders"][0]["name"], class[0]["name"]);
    assert_has(&server.pipe(format!("{}\nxxx\nquit\n", text(&class[0], "code"))), "You win!");
    let [mut grace, mut sam] = [1, 2].map(|at| resume(&server, text(&class[at], "code")));
    sam.answer("1 3");
    assert_eq!(grace.answer("2 3").until("result")["winner"], "you");
    end(server, Signal::TERM);
    let rows = folder.export("--room 7b --by student");
    assert_fields(&rows[0], json!({ "id": "1", "real_name": "Ada", "games": 2, "wins": 2 }));
    assert_fields(&rows[3], json!({ "real_name": "Zoë", "games": 0, "last_seen_utc": null }));

    let server = Server::start_in(&folder, "--room 8a --web 127.0.0.1:0");
    assert_fields(&server.teach("GET tournament", ""), json!({ "round": 1, "rounds": 2 }));
    let rows = folder.export("--room 8a --by student");
    let total = |column| rows.iter().map(|row| row[column].as_u64().unwrap()).sum::<u64>();
    assert_eq!(total("tournament_points"), 1, "the bye");
    assert_fields(&rows[1], json!({ "real_name": "Grace", "mirror_attempts": 1 }));
}

/// A released nimd was killed in round 2 of 3, with both pairs in their second game, and its log
/// was then checkpointed into the file. Every later release must open it, so never make it again.
pub fn folder_with_tournament() -> Folder {
    let folder = Folder::new();
    let fixture = "tests/fixtures/records-v2-tournament.db";
    folder.write("nimd.db", std::fs::read(project_file(fixture)).unwrap());
    folder
}

/// These columns of each row of a JSON array.
pub fn columns(rows: &Value, columns: &str) -> Value {
    let pick = |row: &Value| columns.split(' ').map(|column| row[column].clone()).collect();
    rows.as_array().unwrap().iter().map::<Value, _>(pick).collect()
}

#[test]
fn a_room_killed_in_a_tournament_by_an_earlier_release_loads_whole() {
    let server = serve(&folder_with_tournament(), "--game squares");
    let carried = "round 2 of 3 of a tournament; 5 players can resume; 3 open games; 6 students";
    assert_has(&server.greeting(), carried);
    assert_eq!(server.teach("GET lesson", "")["records"]["why"], Value::Null, "it needed repair");
    let lesson = json!({ "game": "squares", "announcement": "Round two", "learners": 1 });
    assert_fields(&server.teach("GET lesson", ""), lesson);
    let board = server.get("/api/board").json();
    assert_fields(&board["people"], json!({ "computer": 2, "class": 2, "matches": 6 }));
    assert_eq!(board["tree"]["wins"], 1);
    assert_eq!(server.teach("GET games", "").as_array().unwrap().len(), 10);
    let mut players = server.teach("GET players?removed=true", "");
    players.as_array_mut().unwrap().sort_by_key(|player| player["real_name"].to_string());
    assert_eq!(
        columns(&players, "real_name student state games wins points"),
        json!([
            ["Ada", true, "dropped", 3, 2, 2],
            ["Ben", true, "dropped", 2, 0, 0],
            ["Cara", true, "dropped", 4, 3, 2],
            ["Dan", true, "dropped", 3, 1, 1],
            ["Eve", true, "removed", 0, 0, 0],
            ["Gus", false, "dropped", 4, 2, 2],
            ["Zoë", true, "absent", 0, 0, 0],
        ])
    );
    assert_eq!(players[1]["skills"][0], "trying");
    assert_eq!(
        columns(&server.teach("GET tournament", "")["standings"], "real_name points"),
        json!([["Gus", 2], ["Cara", 2], ["Ada", 2], ["Dan", 1], ["Ben", 1]])
    );

    // Ben and Cara finish their game, of which pile 2 has two chips left.
    let [mut ben, mut cara] = ["ket8-5j5x-czyh", "rthw-ra5q-3amf"].map(|code| {
        let mut client = server.connect();
        client.send(format!("resume {code}\n")).expect("Welcome back");
        client
    });
    cara.send("2 1\n");
    ben.send("2 1\n").expect("you won");
    let pairing = &server.teach("GET tournament", "")["pairings"][1];
    assert_fields(pairing, json!({ "wins": [1, 1], "finished": true }));
    let rows = Value::from(end(server, Signal::TERM).export("--by student"));
    assert_eq!(
        columns(&rows, "real_name games tournament_points mirror_attempts")[1],
        json!(["Ben", 3, 2, 1])
    );
}

/// Release 0627714 was killed here, with its log beside the file. Never make these two files again.
#[test]
fn a_room_killed_while_playing_stones_by_an_earlier_release_loads_whole() {
    let folder = Folder::new();
    for suffix in ["", "-wal"] {
        let fixture = project_file(&format!("tests/fixtures/records-v2-stones.db{suffix}"));
        folder.write(&format!("nimd.db{suffix}"), std::fs::read(fixture).unwrap());
    }
    folder.write("lesson.toml", "game = 'stones 10 take=1,3,4 misere'");
    let server = serve(&folder, "--config lesson.toml");
    let carried = "stones 10 take=1,3,4 misere; 4 players can resume; 3 open games; 4 students";
    assert_has(&server.greeting(), carried);
    assert_eq!(server.teach("GET lesson", "")["records"]["why"], Value::Null, "it needed repair");
    assert_fields(&server.get("/api/board").json()["people"], json!({ "computer": 1, "class": 0 }));
    let mut players = server.teach("GET players", "");
    players.as_array_mut().unwrap().sort_by_key(|player| player["real_name"].to_string());
    assert_eq!(
        columns(&players, "real_name student state games"),
        json!([
            ["Ada", true, "dropped", 1],
            ["Ben", true, "dropped", 0],
            ["Cara", true, "dropped", 0],
            ["Gus", false, "dropped", 0],
            ["Zoë", true, "absent", 0],
        ])
    );

    let come_back = |code: &str, position: &str| {
        let mut client = server.connect();
        client.send(format!("resume {code}\n")).expect("Welcome back");
        client.expect(position);
        client
    };
    come_back("67zc-1242-bkmc", "19 stones left").expect("(1 to 3)? ");
    let _ben = come_back("kh54-g8aa-q57x", "4 stones left");
    let mut cara = come_back("cf7x-3evd-57nr", "4 stones left");
    cara.expect("(1, 3 or 4)? ");
    cara.send("4\n").expect("nimd> ");
    let games = Value::from(end(server, Signal::TERM).export("--room 7b --by game"));
    assert_eq!(
        columns(&games, "run game player_real_name winner"),
        json!([
            [1, "stones 10 take=1,3,4 misere", "Ada", "computer"],
            [2, "stones 7 take=1,3,4", "Ben", "quick-condor"],
        ])
    );
}
