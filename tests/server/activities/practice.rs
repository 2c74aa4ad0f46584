//! Puzzles, solved by nothing but the documented messages.

use super::theory::Position;
use super::*;
use crate::roster::{serve, students, text};

const SKILLS: [&str; 4] = ["mirror", "multiples", "nimsum", "misere"];

/// Asks for a puzzle, answers its question, and returns the first prompt for a move.
fn begin_puzzle(player: &mut impl Messages, skill: &str) -> Value {
    let question = player.say("practice").until("prompt");
    assert_fields(&question, json!({ "kind": "order", "skill": skill }));
    player.say(Position::of(&question).best_order()).until("prompt")
}

/// Plays on to the menu, and returns the `progress` that follows the result.
fn finish_puzzle(player: &mut impl Messages, mut message: Value) -> Value {
    while message["type"] != "result" {
        assert_ne!(message["type"], "error", "{message}");
        if message["type"] == "prompt" {
            player.say(&Position::of(&message).best_move());
        }
        message = player.next();
    }
    assert_fields(&message, json!({ "winner": "you", "reason": "last_move" }));
    let progress = player.next();
    assert_eq!(progress["type"], "progress", "{progress}");
    assert_eq!(player.until("prompt")["kind"], "menu");
    progress
}

fn solve(player: &mut impl Messages, skill: &str) -> Value {
    let prompt = begin_puzzle(player, skill);
    finish_puzzle(player, prompt)
}

/// For each skill of an export's row: attempts, solved, and whether it has a time of mastery.
fn skills_in(row: &Value) -> Value {
    let figures = SKILLS.map(|skill| {
        let [attempts, solved, mastered] =
            ["attempts", "solved", "mastered_utc"].map(|figure| &row[format!("{skill}_{figure}")]);
        json!([attempts, solved, mastered.is_string()])
    });
    json!(figures)
}

/// A room with one student, and her code.
fn class_of_one() -> (Server, String) {
    let folder = Folder::new();
    folder.write("class.csv", "name\nAda Byron\n");
    (serve(&folder, "--roster class.csv"), text(&students(&folder)[0], "code").to_owned())
}

fn come_as(server: &Server, code: &str) -> (impl Messages + use<>, Value) {
    let mut page = server.browser(&format!("?resume={code}"));
    let prompt = catch_up(&mut page);
    (page, prompt)
}

#[test]
fn a_bot_that_knows_the_theory_masters_every_skill_and_is_counted_apart() {
    let (server, code) = class_of_one();
    let (mut page, _) = come_as(&server, &code);
    solve(&mut page, "mirror");

    let mut bot = server.bot();
    catch_up(bot.say(&format!("resume {code}")));
    for (index, skill) in SKILLS.into_iter().enumerate() {
        for count in 1..=3 {
            let expected = json!({
                "skill": skill, "attempts": count, "solved": count, "streak": count,
                "mastered": count == 3,
            });
            assert_fields(&solve(&mut bot, skill)["skills"][index], expected);
        }
    }
    assert_eq!(bot.say("scores").until("scores")["you"]["points"], 4);

    let by_hand = json!([[1, 1, false], [0, 0, false], [0, 0, false], [0, 0, false]]);
    let by_bot = json!(SKILLS.map(|_| json!([3, 3, true])));
    for by in ["student", "player"] {
        let summary = |row: &Value| json!([row["real_name"], row["bot"], skills_in(row)]);
        let [person, bot] =
            [json!(["Ada Byron", false, by_hand]), json!(["Ada Byron", true, by_bot])];
        let rows: Value = export(&server, by).iter().map(summary).collect();
        assert_eq!(rows, json!([person, bot]), "by {by}");
        let rows: Value = server.folder.export(&format!("--by {by}")).iter().map(summary).collect();
        assert_eq!(rows, json!([person]), "by {by}, without the bots");
    }
}

#[cfg(unix)]
#[test]
fn a_streak_and_a_puzzle_half_solved_last_in_a_named_room() {
    for stop in [Stop::Clean, Stop::Kill] {
        let (server, code) = class_of_one();
        let (mut page, _) = come_as(&server, &code);
        solve(&mut page, "mirror");
        page.say("quit").until("goodbye");

        let server = restart(server, stop);
        let (mut page, _) = come_as(&server, &code);
        solve(&mut page, "mirror");
        let before = begin_puzzle(&mut page, "mirror");

        let server = restart(server, stop);
        let (mut page, prompt) = come_as(&server, &code);
        assert_fields(&prompt, json!({ "id": before["id"], "piles": before["piles"] }));
        let progress = finish_puzzle(&mut page, prompt);
        assert_fields(&progress["skills"][0], json!({ "attempts": 3, "mastered": true }));

        let server = restart(server, stop);
        assert_eq!(skills_in(&export(&server, "student")[0])[0], json!([3, 3, true]), "{stop:?}");
        solve(&mut come_as(&server, &code).0, "multiples");
    }
}

#[test]
fn load_rehearses_practice() {
    let server = Server::with_pages("--db nimd.db");
    rehearse(&server, 8, 10, || drop(server.teach("POST practice", r#"{"lock":true}"#)));
    let games = export(&server, "game");
    assert!(games.len() >= 80 && games.iter().all(|game| game["purpose"] == "practice"));
}

#[test]
fn play_practice_needs_no_server() {
    let folder = Folder::new();
    let mut play = Process::spawn(&mut folder.nimd("play practice --think-delay 0"));
    let screen = play.type_in("hint\nfirst\nresign\nprogress\nquit\n").finish().success();
    assert_has(&screen, "Do you want to go first or second?");
    assert!(screen.contains("Go first.") != screen.contains("Go second."), "{screen}");
    assert_has(&screen, "solved 0 of 1 puzzle");
}
