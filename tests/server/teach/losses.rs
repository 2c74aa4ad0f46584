//! A step that destroys says so first: at the teacher's prompt, and in the API's preview.

use crate::harness::*;
use serde_json::json;

/// A room in which Ada has the id 1 and Alan the id 11.
fn room_in(folder: &Folder) -> Server {
    folder.write("class.csv", "id,name\n1,Ada Lovelace\n11,Alan Turing\n");
    let flags = "--room 7b --roster class.csv --game squares --web 127.0.0.1:0";
    Server::start_in(folder, &format!("--teacher-token {TOKEN} {flags}"))
}

fn code_of(teacher: &mut Teacher, student: &str) -> String {
    teacher.does(&format!("code {student}")).rsplit(' ').next().unwrap().to_owned()
}

/// A guest who has won one game, and their name.
fn winner(server: &Server) -> (Client, String) {
    let mut guest = server.connect();
    let (name, _) = guest.banner();
    guest.send("XX\nXXX\n").expect("nimd> ");
    (guest, name)
}

/// Returns the refusal, which must be one line that ends with the command to type.
#[track_caller]
fn asks(teacher: &mut Teacher, command: &str) -> String {
    let reply = teacher.types(command);
    assert!(reply.starts_with("Refused: That would ") && !reply.contains('\n'), "{reply}");
    assert!(reply.ends_with(&format!(". To go on, type: {command} yes")), "{reply}");
    reply
}

#[test]
fn a_step_that_loses_nothing_asks_nothing() {
    let server = Server::start(&format!("--teacher-token {TOKEN}"));
    let mut teacher = server.teacher();
    teacher.does("clear guests");
    teacher.does("open");
    let mut players = [(); 2].map(|()| server.connect());
    players.iter_mut().for_each(|player| drop(player.expect(SIZE_PROMPT)));
    for command in [
        "reset scores",
        "reset learner",
        "new lesson",
        "tournament 3 rounds",
        "end tournament",
        "tournament 3 rounds",
        "game squares",
        "pair",
        "practice",
        "remove silent",
    ] {
        teacher.does(command);
    }
    assert_has(&teacher.does("standings"), "nobody has a place");
}

#[test]
fn clearing_counts_the_guests_who_are_cut_off_too() {
    let folder = Folder::new();
    let server = room_in(&folder);
    let mut teacher = server.teacher();
    let names = [(); 3].map(|()| winner(&server).1);
    wait_until("the drops", || teacher.does("students").matches("cut off").count() == 3);

    let refusal = asks(&mut teacher, "clear guests");
    assert_has(&refusal, "remove 3 guests for good");
    assert_has(&refusal, "3 players: 3 games, 3 wins and 3 points");
    names.iter().for_each(|name| assert_has(&refusal, name));
    let preview = server.teach("POST preview", r#"{"step": "clear-guests"}"#);
    assert_fields(&preview, json!({ "loses": true, "guests": 3, "wins": 3, "codes": 0 }));
    assert_has(&refusal, preview["sentence"].as_str().unwrap());
    assert_has(&teacher.does("status"), "the room is open");

    assert_has(&teacher.does("clear guests yes"), "Cleared: 3 guests\n");
    let preview = server.teach("POST preview", r#"{"step": "clear-guests"}"#);
    assert_fields(&preview, json!({ "loses": false, "sentence": null }));
}

#[test]
fn every_step_has_a_preview_that_changes_nothing() {
    let folder = Folder::new();
    let server = room_in(&folder);
    let student = server.teach("GET players", "")[0]["name"].clone();
    let guests = [(); 2].map(|()| winner(&server));
    let guest = &guests[0].1;
    let lesson = server.teach("GET lesson", "");
    for (step, loses) in [
        (json!({ "step": "clear-guests", "within": "5m" }), true),
        (json!({ "step": "remove", "name": guest }), true),
        (json!({ "step": "delete", "name": student }), true),
        (json!({ "step": "new-code", "name": student }), true),
        (json!({ "step": "merge", "name": guest, "into": student }), true),
        (json!({ "step": "reset-scores" }), true),
        (json!({ "step": "new-lesson" }), true),
        (json!({ "step": "remove-silent" }), false),
        (json!({ "step": "reset-learner" }), false),
        (json!({ "step": "game", "game": "chips 3" }), false),
        (json!({ "step": "practice", "skill": "mirror" }), false),
        (json!({ "step": "pair" }), false),
        (json!({ "step": "tournament", "rounds": 2, "fresh": true }), false),
    ] {
        assert_eq!(server.teach("POST preview", &step.to_string())["loses"], loses, "{step}");
    }
    let bearer = format!("Authorization: Bearer {TOKEN}");
    for (step, status) in [
        (r#"{"step": "end-tournament"}"#, 404),
        (r#"{"step": "next-round"}"#, 404),
        (r#"{"step": "new-lesson", "now": true}"#, 400),
        (r#"{"step": "explode"}"#, 400),
    ] {
        assert_eq!(server.request("POST /api/teacher/preview", &[&bearer], step).status, status);
    }
    assert_eq!(server.teach("GET lesson", ""), lesson);
    assert_eq!(server.teach("GET players", "").as_array().unwrap().len(), 4);
}

#[test]
fn a_reply_says_what_the_board_shows_and_why() {
    let server = Server::start(&format!("--teacher-token {TOKEN} --game squares"));
    let mut teacher = server.teacher();
    assert_has(&teacher.does("reveal"), "shows its winning lines");
    teacher.does("practice");
    let reply = teacher.does("reveal");
    assert_has(&reply, "practice");
    assert_lacks(&reply, "shows its winning lines");
    assert_has(&teacher.does("game chips level=learner"), "size");
    assert_has(&teacher.does("game chips 4 level=learner"), "The board shows the learner's cups");
}

#[test]
fn a_bare_number_is_asked_for_its_unit_and_a_time_is_spelled_out() {
    let server = Server::with_pages("");
    let mut teacher = server.teacher();
    for command in ["clear guests 5", "clear guests 5 yes", "delay 500"] {
        assert_has(&teacher.types(command), "needs a unit");
    }
    let bearer = format!("Authorization: Bearer {TOKEN}");
    let refused = server.request("POST /api/teacher/clear-guests", &[&bearer], r#"{"within": 5}"#);
    assert_eq!(refused.status, 400);
    assert_has(&teacher.does("status"), "the room is open");
    assert_eq!(teacher.does("delay 500s"), "The computer thinks for 8 minutes 20 seconds");
    assert_has(&teacher.does("clear guests 5m"), "in the last 5 minutes");
}

#[test]
fn a_mistyped_id_names_whom_it_would_cost_what() {
    let folder = Folder::new();
    let server = room_in(&folder);
    let mut teacher = server.teacher();
    let code = code_of(&mut teacher, "1");
    server.pipe(format!("{code}\nsquares\nXX\nXXX\nagain\nXX\nXXX\nquit\n"));

    for (command, loss) in [
        ("delete 1", "(Ada Lovelace). It would cancel their code"),
        ("remove 1", "2 games, 2 wins and 1 point"),
        ("new code 1", "cancel the code of"),
        ("reset scores", "erase the scores on show of 1 player"),
        ("new lesson", "1 point. The records keep the games."),
    ] {
        assert_has(&asks(&mut teacher, command), loss);
    }
    assert_eq!(code_of(&mut teacher, "Ada Lovelace"), code);

    // The records outlast a new lesson, and a deletion would erase those too.
    teacher.does("new lesson yes");
    assert_lacks(&asks(&mut teacher, "delete 1"), "The records keep");
    assert_has(&asks(&mut teacher, "delete 1"), "2 games, 2 wins and 0 points");
    teacher.does("remove 1 yes");
    assert_lacks(&teacher.does("new code 1"), &code);
}

#[test]
fn a_name_or_an_id_that_is_nearly_right_is_answered_with_what_to_type() {
    let folder = Folder::new();
    folder.write("class.csv", "id,name\n019,Jiří Dvořák\n8,Sam Lee\n9,Sam Lee\n");
    let flags = format!("--teacher-token {TOKEN} --room 7b --roster class.csv");
    let server = Server::start_in(&folder, &flags);
    let mut teacher = server.teacher();
    assert_has(&teacher.types("code Jiri Dvorak"), "Did you mean: Jiří Dvořák");
    let refusal = teacher.types("delete 19");
    assert_has(&refusal, "the id or the name \"19\". Did you mean: 019 (Jiří Dvořák)");
    let refusal = teacher.types("code Sam Lee");
    assert_has(&refusal, "(id 8) and ");
    assert_has(&refusal, "(id 9). Use an id");
}

#[test]
fn a_merge_names_both_and_takes_ids_wherever_it_takes_names() {
    let folder = Folder::new();
    let server = room_in(&folder);
    let mut teacher = server.teacher();
    let (_guest, name) = winner(&server);
    assert_eq!(teacher.does(&format!("rename {name} 7 Ada")), format!("Renamed: {name} is 7 Ada"));
    assert_has(&teacher.does("rename 11 Alan M. Turing"), "and was Alan Turing");
    assert_has(&teacher.does("rename ada lovelace Ada King"), "is Ada King");

    let refusal = asks(&mut teacher, &format!("merge {name} 11"));
    assert_has(&refusal, &format!("merge the guest {name} (7 Ada), with 1 game, into "));
    assert_has(&refusal, "(Alan M. Turing)");
    assert_lacks(&refusal, "erase");
    teacher.does(&format!("merge {name} 11 yes"));
    assert_has(&teacher.does("show 11"), "1 game, 1 win, 1 point");
}

#[test]
fn a_tournament_that_has_been_played_is_not_ended_or_replaced_unasked() {
    let server = Server::start(&format!("--teacher-token {TOKEN}"));
    let mut players = [(); 2].map(|()| server.connect());
    players.iter_mut().for_each(|player| drop(player.send("squares\n").expect("move? ")));
    let mut teacher = server.teacher();
    teacher.does("tournament 3 rounds of squares 3");
    for player in &mut players {
        player.expect("Round 1");
        player.send("XXX\n");
    }
    wait_until("a win", || teacher.does("games").contains("squares 3"));
    for command in ["end tournament", "game squares", "practice", "pair"] {
        assert_has(&asks(&mut teacher, command), "end the tournament for good");
    }
    teacher.does("next squares");
    teacher.does("end tournament yes");
    assert_has(&asks(&mut teacher, "tournament"), "podium and table of 2 players");
    teacher.does("game squares");
}

#[test]
fn the_next_round_asks_only_if_a_game_is_under_way() {
    let server = Server::start(&format!("--teacher-token {TOKEN}"));
    let mut players = [(); 2].map(|()| server.connect());
    players.iter_mut().for_each(|player| drop(player.send("squares\n").expect("move? ")));
    let mut teacher = server.teacher();
    teacher.does("tournament 3 rounds of squares 21");
    teacher.does("next round");
    for player in &mut players {
        player.expect("Round 2");
        player.send("X\n");
    }
    players[0].expect("The board is ");
    assert_has(&asks(&mut teacher, "next round"), "That would stop 1 tournament game in mid-play.");
    assert_has(&teacher.does("next round yes"), "Round 3 of 3");
}

#[test]
fn the_learner_says_how_much_it_would_forget() {
    let server = Server::start(&format!("--teacher-token {TOKEN}"));
    let mut teacher = server.teacher();
    teacher.does("game squares 3 level=learner");
    server.pipe("XXX\nquit\n");
    assert_has(&asks(&mut teacher, "reset learner"), "make the learner forget 1 game.");
    teacher.does("reset learner yes");
    teacher.does("reset learner");
}

#[test]
fn a_student_is_added_shown_and_watched_from_the_prompt() {
    let folder = Folder::new();
    let server = room_in(&folder);
    let mut teacher = server.teacher();
    let added = teacher.does("add Aaron Late id=3");
    let code = code_of(&mut teacher, "3");
    assert!(added.ends_with(&format!("(Aaron Late) has the code {code}")), "{added}");
    for again in ["add aaron late", "add Someone Else id=3"] {
        assert_has(&teacher.types(again), "Refused: That name or id is on the roster");
    }
    let table = teacher.does("students");
    let first_words: Vec<_> = table.lines().map(|row| row.split(' ').next().unwrap()).collect();
    assert_eq!(first_words, ["Real", "Ada", "Alan", "Aaron"]);
    let slips = folder.run("codes --format slips").success();
    assert!(slips.contains("Aaron Late (3)") && slips.contains(&code), "{slips}");
    assert_eq!(slips.lines().count(), 3 * 6);

    let mut aaron = server.connect();
    aaron.send(format!("{code}\nXX\n")).expect("next move? ");
    assert_has(&teacher.does("show Aaron Late"), "The board is XXO.");
    assert_has(&teacher.types("show aaron"), "Did you mean: Aaron Late");
    teacher.0.send("watch 3\n").expect("The board is XXO.");
    aaron.send("XXX\n");
    teacher.0.expect("wins!");
    aaron.send("again\nX\n");
    teacher.0.expect("The board is XO.");
    teacher.0.send("\n").expect("teach> ");

    let shown = teacher.does("show 3");
    let number = shown.lines().last().unwrap().split(' ').next().unwrap();
    teacher.does(&format!("replay {number} anyway"));
    assert_has(&teacher.does("step"), "Move 1 of 3");
    assert_has(&teacher.does(""), "Move 2 of 3");
    assert_has(&teacher.does(""), "Move 3 of 3");
    assert_has(&teacher.types(""), "Refused: The replay is at its end");
}

#[test]
fn the_teacher_cannot_publish_a_code_by_a_slip_nor_reach_files_from_a_socket() {
    let folder = Folder::new();
    let server = room_in(&folder);
    let mut teacher = server.teacher();
    let code = code_of(&mut teacher, "1");
    for command in ["say Ada, type", "rename 11", "add", "delete", "game"] {
        for typed in [&code, &code.replace('-', " ")] {
            let reply = teacher.types(&format!("{command} {typed}"));
            assert!(reply.starts_with("Refused: ") && !reply.contains(typed), "{reply}");
        }
    }
    for command in ["roster class.csv yes", "export marks.csv"] {
        assert_has(&teacher.types(command), "only at the server's own terminal");
    }
}
