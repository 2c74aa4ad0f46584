//! Each of the teacher's controls, as players over TCP feel it.

use crate::harness::*;
use serde_json::json;

const FIRST_MOVE: &str = "What is your move? ";

#[test]
fn a_shorter_think_delay_frees_those_who_are_waiting() {
    let server = Server::with_pages("--think-delay 1h");
    let mut client = server.connect();
    client.send("5\n1 2\n").expect(THINKING);
    assert_eq!(server.teach("PATCH lesson", r#"{"think_delay":"10ms"}"#)["think_delay"], 0.01);
    client.expect("will take 2 chips from pile 2");
}

#[test]
fn a_pause_keeps_what_is_typed() {
    let server = Server::with_pages("--game squares");
    let mut client = server.connect_at(FIRST_MOVE);
    server.teach("PATCH lesson", r#"{"paused":true}"#);
    client.expect("The teacher has paused the room.");
    // The answer to telnet's "are you there" shows that the moves before it have arrived.
    assert_lacks(&client.send(b"xx\nxxx\n\xff\xf6").expect("nimd is here."), "The board");
    server.teach("PATCH lesson", r#"{"paused":false}"#);
    client.expect("The pause is over.");
    client.expect("You win!");
}

#[test]
fn a_game_set_now_drops_lines_typed_ahead_and_can_be_locked() {
    let server = Server::with_pages("--think-delay 1h");
    let mut client = server.connect();
    client.send(b"5\n1 2\n1\n1\n\xff\xf6").expect("nimd is here.");
    server.teach("POST game", r#"{"game":"Squares","lock":true}"#);
    let screen = client.expect(FIRST_MOVE);
    assert_has(&screen, "The teacher has started everyone on squares.");
    assert_has(&screen, "Dropped 2 lines that you typed ahead");
    client.send("chips\n").expect("The teacher has set the game for everyone: squares");
    server.teach("PATCH lesson", r#"{"locked":false}"#);
    client.send("chips\n").expect(SIZE_PROMPT);
    server.connect_at(FIRST_MOVE);
}

#[test]
fn a_game_set_for_next_lets_this_one_finish() {
    let server = Server::with_pages("--game squares");
    let mut client = server.connect_at(FIRST_MOVE);
    server.teach("POST game", r#"{"game":"chips 1 2 3","when":"next"}"#);
    client.expect("The teacher has set the next game: chips 1 2 3");
    client.send("xxx\nagain\n").expect("I win!");
    client.expect("Pile 3: OOO\r\n");
}

#[test]
fn a_closed_room_admits_only_those_who_resume() {
    let server = Server::with_pages("");
    let Bot { name, code, .. } = server.bot();
    server.teach("PATCH lesson", r#"{"closed":true}"#);
    assert_has(&server.pipe("11\n"), "The teacher has closed the room to newcomers.");
    assert_has(&server.pipe(format!("resume {code}\n")), &format!("Welcome back, {name}."));
    let mut at_door = server.connect_at("The room is closed");
    server.teach("PATCH lesson", r#"{"closed":false}"#);
    at_door.expect(SIZE_PROMPT);
}

#[test]
fn pairing_matches_everyone_and_gives_the_odd_one_the_computer() {
    let server = Server::with_pages("");
    let mut class = [(); 5].map(|()| server.bot());
    let pairing = server.teach("POST pair", r#"{"game":"chips 3 4 5"}"#);
    assert_eq!(pairing["matches"], 2);
    let seats = class.each_mut().map(|bot| bot.until("start")["players"].clone());
    for seat in &seats {
        let is_odd = seat[0] == pairing["against_computer"];
        assert_eq!(seat[1] == "computer", is_odd);
        assert!(is_odd || seats.contains(&json!([seat[1], seat[0]])), "{seats:?}");
    }
}

#[test]
fn an_announcement_reaches_players_and_the_board_as_plain_text() {
    let server = Server::with_pages("");
    let mut client = server.connect_at(SIZE_PROMPT);
    server.teach("POST announce", r#"{"text":"Look\u001b up,\nplease"}"#);
    assert_eq!(
        client.expect(SIZE_PROMPT),
        format!("\r\nTeacher: Look up, please\r\n{SIZE_PROMPT}")
    );
    assert_eq!(server.get("/api/board").json()["announcement"], "Look up, please");
}

#[test]
fn hints_and_real_names_can_be_turned_on_and_off() {
    let server = Server::with_pages("--game squares");
    let mut player = server.bot();
    player.say("name Ada Lovelace").until("prompt");
    for is_on in [true, false] {
        server.teach("PATCH lesson", &json!({ "hints": is_on, "show_names": is_on }).to_string());
        let screen = server.pipe("hint\nwho\n");
        assert_eq!(screen.contains("Hints are turned off."), !is_on, "{screen}");
        assert_eq!(screen.contains("Ada Lovelace"), is_on, "{screen}");
        assert_eq!(server.get("/api/board").body.contains("Ada Lovelace"), is_on);
    }
}

#[test]
fn the_winning_line_stays_off_the_board_until_it_is_revealed() {
    let server = Server::with_pages("--game squares");
    let mut winner = server.connect();
    winner.send("xx\nxxx\n").expect("You win!");
    server.pipe("xxx\n");
    let hidden = server.get("/api/board").body;
    assert_has(&hidden, "XXXOOO");
    assert_lacks(&hidden, "XXOXXX");
    assert_lacks(&hidden, "XOXXOO");
    server.teach("PATCH lesson", r#"{"reveal":true}"#);
    let revealed = server.get("/api/board").body;
    assert_has(&revealed, "XXOXXX");
    assert_has(&revealed, "XOXXOO");
}

#[test]
fn a_finished_game_is_stepped_through_on_the_board() {
    let server = Server::with_pages("");
    server.win_squares("Ada");
    let id = &server.teach("GET games", "")[0]["id"];
    for (step, board) in ["", "XX", "XXO", "XXOXXX"].into_iter().enumerate() {
        server.teach("PUT replay", &json!({ "id": id, "step": step }).to_string());
        assert_fields(
            &server.get("/api/board").json()["replay"],
            json!({ "board": board, "steps": 3 }),
        );
    }
    server.teach("DELETE replay", "");
    assert!(server.get("/api/board").json()["replay"].is_null());
}

#[test]
fn resetting_the_scores_keeps_the_records() {
    let server = Server::with_pages("--classroom");
    let name = server.win_squares("Ada");
    assert_has(&server.pipe("scores\n"), "Computer 0, Class 1");
    server.teach("POST reset-scores", "");
    assert_has(&server.pipe("scores\n"), "Computer 0, Class 0");
    server.expect_metric("records_waiting", 0);
    for by in ["player", "game"] {
        let download = server.ask_as_teacher(&format!("GET export.csv?by={by}"), "");
        assert_has(download.header("content-disposition"), "nimd-run-1.csv");
        assert_has(&download.body, &format!("{name},Ada,"));
        assert_eq!(download.body, server.folder.run(&format!("export --by {by}")).success());
    }
}

#[test]
fn a_player_is_listed_renamed_and_removed() {
    let server = Server::with_pages("--game squares");
    let mut client = server.connect();
    let (name, code) = client.banner();
    client.send("name Rude\nxx\nxxx\n").expect("You win!");
    let listed =
        json!({ "name": name, "real_name": "Rude", "state": "menu", "games": 1, "wins": 1 });
    assert_fields(&server.teach("GET players", "")[0], listed);

    server.teach(&format!("PATCH players/{name}"), r#"{"real_name":"Ruth"}"#);
    client.expect("The teacher has set your name: Ruth");
    client.send("name Rude\n").expect("The teacher has set your name.");
    assert_eq!(server.teach("GET players", "")[0]["real_name"], "Ruth");

    server.teach(&format!("DELETE players/{name}"), "");
    assert_has(&client.rest(), "The teacher has removed you from the room.");
    assert_has(&server.pipe(format!("resume {code}\n")), "That resume code is not known");
    assert_lacks(&server.get("/api/board").body, &name);
}

#[test]
fn a_wrong_request_gets_its_cause_as_json_and_changes_nothing() {
    let server = Server::with_pages("");
    let before = server.teach("GET lesson", "");
    let long = json!({ "text": "a".repeat(201) }).to_string();
    for (route, body, status, cause) in [
        ("PATCH lesson", r#"{"paused":true,"think_delay":-1}"#, 400, "negative"),
        ("PATCH lesson", r#"{"pause":true}"#, 400, "pause"),
        ("PATCH lesson", "paused=true", 400, "JSON"),
        ("POST game", r#"{"game":"chess","lock":true}"#, 400, "chess"),
        ("POST pair", r#"{"game":"chips"}"#, 400, "needs a size"),
        ("POST announce", &long, 400, "200 characters"),
        ("DELETE players/nobody", "", 404, "nobody"),
        ("PUT replay", r#"{"id":7}"#, 404, "Game 7"),
        ("GET export.csv", "", 409, "--classroom"),
    ] {
        let response = server.ask_as_teacher(route, body);
        assert_eq!(
            (response.status, response.header("content-type")),
            (status, "application/json")
        );
        assert_has(&response.body, cause);
    }
    assert_eq!(server.teach("GET lesson", ""), before);
}

#[test]
fn no_control_adds_a_word_to_the_classic_dialogue() {
    let server = Server::with_pages("--classic");
    let handout = Handout::chips();
    let mut client = server.connect();
    let opening = client.expect(SIZE_PROMPT);
    server.teach("POST announce", r#"{"text":"Hello"}"#);
    server.teach("PATCH lesson", r#"{"paused":true}"#);
    client.send(handout.answers.concat());
    server.teach("POST game", r#"{"game":"squares"}"#);
    assert_eq!(server.ask_as_teacher("POST pair", "").status, 409);
    server.teach("PATCH lesson", r#"{"paused":false}"#);
    assert_eq!(opening + &client.rest(), handout.screen());
}
