//! The teacher's prompt, reached with `teach TOKEN`.

mod losses;

use crate::harness::*;
use serde_json::json;

fn server(flags: &str) -> Server {
    Server::start(&format!("--teacher-token {TOKEN} {flags}"))
}

#[test]
fn a_pipe_sets_a_scene_with_no_web_port_and_no_file() {
    let server = server("");
    let mut player = server.connect_at(SIZE_PROMPT);
    let screen = server.pipe(format!("teach {TOKEN}\ngame squares 21\nlock\nsay Hi\npause\n"));
    let replies: Vec<_> = screen.split("teach> ").skip(1).map(str::trim_end).collect();
    let expected = [
        "Started squares 21: 1 player",
        "Locked: only squares 21 is allowed",
        "Announced to 1 player",
        "Paused: 1 player",
        "",
    ];
    assert_eq!(replies, expected);
    player.expect("paused");
    assert!(server.folder.files().is_empty());
}

#[test]
fn each_switch_is_the_one_that_the_api_has() {
    let server = Server::with_pages("");
    let mut teacher = server.teacher();
    for (on, off, field) in [
        ("pause", "unpause", "paused"),
        ("lock", "unlock", "locked"),
        ("close", "open", "closed"),
        ("hints on", "hints off", "hints"),
        ("names on", "names off", "show_names"),
        ("reveal", "hide", "reveal"),
    ] {
        for (command, is_on) in [(on, true), (off, false)] {
            teacher.does(command);
            assert_eq!(server.teach("GET lesson", "")[field], is_on, "{command}");
        }
    }
    for command in ["delay 1500ms", "next squares 9", "say Zoë, 山田"] {
        teacher.does(command);
    }
    let expected = json!({ "think_delay": 1.5, "game": "squares 9", "announcement": "Zoë, 山田" });
    assert_fields(&server.teach("GET lesson", ""), expected);
    assert_has(&teacher.does("status"), "delay 1s 500ms");
    teacher.does("new lesson");
    assert_fields(
        &server.teach("GET lesson", ""),
        json!({ "game": "chips", "announcement": null }),
    );
}

#[test]
fn a_refusal_is_one_line_that_names_the_cause() {
    let server = server("");
    let mut teacher = server.teacher();
    for (command, cause) in [
        ("game draughts", "draughts"),
        ("delay soon", "soon"),
        ("practice juggling", "not a skill"),
        ("tournament", "needs two people"),
        ("standings", "no tournament"),
        ("remove Ada", "Nobody here is called \"Ada\""),
        ("replay", "No game has been finished"),
        ("step", "No replay"),
        ("watch class 1x1", "columns by rows"),
        ("tournamnet", "Did you mean: tournament"),
        (&"x".repeat(300), "longer than"),
    ] {
        let reply = teacher.types(command);
        assert!(reply.starts_with("Refused: ") && reply.lines().count() == 1, "{reply}");
        assert_has(&reply, cause);
    }
}

#[test]
fn the_teacher_is_no_player_and_gets_in_through_a_closed_and_paused_room() {
    let server = server("--idle-timeout 2s");
    let mut first = server.teacher();
    first.does("close");
    first.does("pause");
    let mut second = server.teacher();
    assert_eq!(second.does("students"), "Nobody is here");
    second.does("open");
    second.does("unpause");
    // A player who came later is dropped as idle, and the teacher is still there.
    assert_has(&server.connect().rest(), "idle");
    assert_has(&first.does("status"), "Here: 0 players");
}

#[test]
fn a_wrong_token_is_refused_and_logged_and_no_token_is_ever_shown() {
    let server = Server::with_pages("");
    let typed =
        format!("teach wrong-guess\ntaech {TOKEN}\nteach {TOKEN}\nteach {TOKEN}\n{TOKEN}\n");
    let screen = server.pipe(typed);
    assert_has(&screen, &format!("Refused: That is not the teacher's token.\r\n{SIZE_PROMPT}"));
    assert_has(&screen, "You are the teacher already.");
    let wrong =
        server.request("GET /api/teacher/lesson", &["Authorization: Bearer wrong-guess"], "");
    assert_eq!(wrong.status, 401);
    server.teach("GET lesson", "");
    let log = server.expect_log("a wrong teacher's token was given");
    for secret in [TOKEN, "wrong-guess"] {
        assert_lacks(&screen, secret);
        assert_lacks(&log, secret);
    }
}

#[test]
fn a_short_token_is_warned_of() {
    Server::start("--teacher-token a").expect_log("short enough to guess");
}

#[test]
fn with_no_token_it_says_so_and_classic_has_no_such_command() {
    assert_has(
        &Server::start("").pipe("teach abc\n"),
        "Refused: This server has no teacher's token",
    );
    let screen = server("--classic").pipe(format!("teach {TOKEN}\n"));
    assert_has(&screen, "Please type a whole number.");
    assert_lacks(&screen, "teach");
}

#[test]
fn the_teachers_file_has_the_token_of_the_pages_or_of_a_named_room() {
    for flags in ["--web 127.0.0.1:0", "--room 7b"] {
        let server = Server::start(flags);
        server.greeting();
        let file = server.folder.files().into_iter().find(|file| file.starts_with("nimd-teacher-"));
        let line = String::from_utf8(server.folder.read(&file.unwrap())).unwrap();
        assert_has(&server.pipe(format!("teach {line}")), "teach> ");
    }
}

#[test]
fn players_are_listed_within_80_columns_and_found_by_either_name() {
    let server = server("");
    let mut teacher = server.teacher();
    let mut players = ["Ada Lovelace", &"山".repeat(30)].map(|real_name| {
        let mut player = server.connect();
        let (name, _) = player.banner();
        player
            .send(format!("name {real_name}\nchips 100 200 300 400 max=7 misere\n"))
            .expect("Pile 4");
        (player, name)
    });
    let table = teacher.does("students");
    let width = |line: &str| line.chars().map(|c| if c == '山' { 2 } else { 1 }).sum::<usize>();
    assert!(table.lines().count() == 3 && table.lines().all(|line| width(line) < 80), "{table}");
    assert_eq!(teacher.does("students lovel").lines().count(), 2);
    teacher.does(&format!("rename {} Ada Lovelace", players[1].1));
    assert_has(&teacher.types("remove ada lovelace"), "Refused: 2 are called that");
    teacher.does(&format!("rename {} Bob", players[1].1));
    assert_eq!(teacher.does("remove ada lovelace yes"), format!("Removed: {}", players[0].1));
    assert_has(&players[0].0.rest(), "removed");
    assert_has(&teacher.does("removed"), "Ada Lovelace");
    assert_has(&teacher.does("clear guests yes"), "Cleared: 1 guest\n");
}

#[test]
fn a_roster_is_kept_from_the_prompt() {
    let folder = Folder::new();
    folder.write("class.csv", "id,name\n7,Ada Lovelace\n8,Alan Turing\n");
    let flags = format!("--teacher-token {TOKEN} --room 7b --roster class.csv");
    let server = Server::start_in(&folder, &flags);
    let mut teacher = server.teacher();
    assert_eq!(teacher.does("absent").matches("has not come").count(), 2);
    let codes = || folder.run("codes --room 7b").success();
    let before = codes();
    let reply = teacher.does("new code 7 yes");
    let code = reply.rsplit(' ').next().unwrap();
    assert!(codes().contains(code) && !before.contains(code), "{reply}");
    teacher.does("delete Alan Turing yes");
    assert_lacks(&codes(), "Turing");
    let mut guest = server.connect();
    let (name, _) = guest.banner();
    guest.send("squares\nXX\nXXX\n").expect("You win!");
    teacher.does(&format!("merge {name} into Ada Lovelace yes"));
    assert_eq!(teacher.does("absent"), "Nobody on a roster is absent");
}

#[test]
fn a_replay_is_stepped_through_and_a_hidden_win_must_be_asked_for() {
    let server = server("--game squares");
    server.pipe("XX\nXXX\nquit\n");
    let mut teacher = server.teacher();
    let refusal = teacher.types("replay");
    let (_, insisting) = refusal.split_once("type: ").expect(&refusal);
    assert_has(&teacher.does(insisting), "against the computer");
    assert_has(&teacher.types("back"), "Refused: The replay is at its start");
    for step in 1..=3 {
        assert_has(&teacher.does("step"), &format!("Move {step} of 3"));
    }
    assert_has(&teacher.types("step"), "Refused: The replay is at its end");
    assert_has(&teacher.does("games"), "squares");
    teacher.does("replay off");
}

#[test]
fn a_tournament_is_run_from_the_prompt() {
    let server = server("");
    let mut players = [(); 2].map(|()| server.connect());
    for player in &mut players {
        player.send("squares\n").expect("move? ");
    }
    let mut teacher = server.teacher();
    let reply = teacher.does("tournament 2 rounds of squares 3");
    assert_eq!(
        reply,
        "Started a tournament: 2 players\nRound 1 of 2, squares 3: 1 of 1 pair playing"
    );
    // Whoever starts wins at once, and each starts one game.
    for player in &mut players {
        player.expect("Round 1");
        player.send("XXX\n");
    }
    wait_until("a win", || teacher.does("games").contains("squares 3"));
    assert_has(&teacher.does("standings"), "Tie-break");
    assert_has(&teacher.does("end tournament yes"), "podium");
    teacher.does("tournament yes");
    assert_has(&teacher.does("practice mirror"), "That has ended the tournament");
    assert_has(&teacher.does("pair squares 21"), "Paired: 1 match of squares 21");
    assert_has(&teacher.does("pair"), "That has ended 1 unfinished match");
}

#[test]
fn the_board_is_watched_until_enter() {
    let server = server("");
    let mut watcher = server.teacher();
    let mut teacher = server.teacher();
    watcher.0.send("watch class\n").expect("\x1b[");
    teacher.does("say Look up");
    watcher.0.expect("Look up");
    watcher.0.send("\n").expect("teach> ");
    assert_has(&watcher.does("class"), "Look up");
    assert_has(&watcher.0.send("quit\n").rest(), "Goodbye.");
}

#[cfg(unix)]
#[test]
fn the_teacher_is_told_when_the_server_stops() {
    let server = server("");
    let mut teacher = server.teacher();
    server.stop();
    assert_has(&teacher.0.rest(), "shutting down");
}

#[test]
fn a_transcript_may_have_a_teacher_on_any_server_whose_token_is_given() {
    let server = server("");
    server.folder.write("pause.txt", "teach> [[pause]]\nPaused: 0 players\n");
    server.folder.run("check pause.txt").success();
    let check = format!("check pause.txt --connect {}", server.address);
    server.folder.run(&check).assert_refused(&["--teacher-token"]);
    server.folder.run(&format!("{check} --teacher-token {TOKEN}")).success();
}
