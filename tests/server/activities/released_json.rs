//! Every JSON field that a release has sent is still sent, with the same type.
//!
//! `fixtures/released-json.txt` lists what the latest release sends in this lesson. Each run writes
//! its own list to `target/tmp/released-json.txt`, which replaces the fixture at a release.

use crate::harness::*;
use crate::roster::{serve, text};
use serde_json::{Value, json};
use std::cell::RefCell;
use std::collections::BTreeSet;

/// A server, and the fields seen so far as lines such as `GET players[].name string`.
struct Lesson {
    server: Server,
    fields: RefCell<BTreeSet<String>>,
}

struct Player<'a> {
    lesson: &'a Lesson,
    page: Browser,
    name: String,
    code: String,
}

impl Lesson {
    /// A field is noted by itself, since it may be null, and again with its type if it has one.
    fn note(&self, path: &str, value: &Value) {
        let kind = match value {
            Value::Null => "",
            Value::Bool(_) => " boolean",
            Value::Number(_) => " number",
            Value::String(_) => " string",
            Value::Array(items) => {
                items.iter().for_each(|item| self.note(&format!("{path}[]"), item));
                " array"
            }
            Value::Object(fields) => {
                fields.iter().for_each(|(name, field)| self.note(&format!("{path}.{name}"), field));
                " object"
            }
        };
        self.fields.borrow_mut().extend([path.to_owned(), format!("{path}{kind}")]);
    }

    fn ask(&self, route: &str, body: &str) -> Value {
        let answer = self.server.teach(route, body);
        // Many routes answer with the lesson or the tournament, and some have a name in them.
        let path = match route.split_once("players/") {
            _ if answer.get("at_door").is_some() => "GET lesson",
            _ if answer.get("pairings").is_some() => "GET tournament",
            Some(_) => "POST players/NAME/code",
            None => route.split('?').next().unwrap(),
        };
        self.note(path, &answer);
        answer
    }

    /// Reads all that the console and the board poll, once the board has this part.
    fn look(&self, pointer: &str) {
        let has_part = |board: &Value| board.pointer(pointer).is_some_and(|part| !part.is_null());
        let board =
            wait_for(pointer, || Some(self.server.get("/api/board").json()).filter(has_part));
        self.note("GET /api/board", &board);
        for route in ["GET lesson", "GET players?removed=true", "GET games"] {
            self.ask(route, "");
        }
    }

    fn join(&self) -> Player<'_> {
        let (name, code) = Default::default();
        let mut player = Player { lesson: self, page: self.server.browser(""), name, code };
        let hello = player.hear("hello");
        (player.name, player.code) = (text(&hello, "name").into(), text(&hello, "resume").into());
        player
    }
}

impl Player<'_> {
    /// Notes every message up to the first of this type, kind, topic, event or state.
    fn hear(&mut self, wanted: &str) -> Value {
        println!("{} waits for {wanted}", self.name);
        loop {
            let message = self.page.next();
            let tags = ["type", "kind", "topic", "event", "state"];
            let tags: Vec<_> = tags.iter().filter_map(|tag| message[tag].as_str()).collect();
            self.lesson.note(&tags.join("/"), &message);
            if tags.contains(&wanted) {
                return message;
            }
        }
    }

    /// Says each line, and waits for the message that is named after its arrow.
    fn talk(&mut self, exchanges: &str) {
        for exchange in exchanges.split(", ") {
            let (line, wanted) = exchange.split_once(" -> ").unwrap();
            self.page.say(line);
            self.hear(wanted);
        }
    }
}

fn play_alone(lesson: &Lesson) {
    let mut ada = lesson.join();
    ada.talk("name Ada -> name, hlep -> error, help -> help, help misere -> word, rules -> rules");
    ada.talk("3 -> start, hint -> hint, 1 -> prompt, 1 -> thinking, undo -> undo");
    ada.talk("1 1 -> thinking, resign -> result, review -> review, echo hi -> echo");
    ada.talk("chips 3 4 5 misere -> start, hint -> hint, chips 9 9 max=2 -> start, hint -> hint");
    lesson.ask("POST game", r#"{"game":"squares"}"#);
    ada.hear("game_set");
    ada.talk("board -> empty_board, hint -> hint, xx -> thinking, xxx -> award, undo -> start");
    ada.talk("xxx -> not_counted, again -> start, xxx -> result, review -> review");
    let mut bo = lesson.join();
    bo.talk("name Bo -> name, xx -> thinking, xxx -> award, who -> who, scores -> scores");

    for _ in 0..3 {
        bo.talk("again -> start, xxx -> result");
    }
    let mut bot = lesson.join();
    bot.talk("bot -> hello, name Robot -> name, 1 2 -> thinking, 1 3 -> result, quit -> goodbye");
    let games = lesson.ask("GET games", "");
    let lost = games.as_array().unwrap().iter().find(|game| game["players"][0]["name"] == ada.name);
    lesson.ask("PATCH lesson", r#"{"reveal":true,"show_names":true}"#);
    lesson.ask("PUT replay", &json!({ "id": lost.unwrap()["id"], "step": 1 }).to_string());
    lesson.look("/replay/last/better");
    ada.talk("who -> who, scores -> scores");
}

fn play_together(lesson: &Lesson) {
    let (mut one, mut other, mut watcher) = (lesson.join(), lesson.join(), lesson.join());
    one.talk("name One -> name, match chips 2 3 -> waiting, cancel -> cancelled");
    one.talk(&format!("challenge {} chips 2 3 -> waiting", other.name));
    other.talk("who -> who, decline -> declined, match chips 2 3 -> waiting");
    one.hear("challenge_over");
    watcher.talk(&format!("watch {} -> watching", other.name));
    lesson.look("/here");
    one.talk("match chips 2 3 -> start, 1 1 -> kept");
    other.talk("1 1 -> turn");
    one.hear("move");
    lesson.look("/wall/0/players/1");

    drop(other.page);
    one.hear("dropped");
    let mut back = lesson.join();
    back.talk(&format!("resume {} -> start", other.code));
    one.hear("returned");
    back.talk("quit -> goodbye");
    watcher.hear("result");

    one.talk(
        "match chips 9 -> waiting, 1 1 -> kept, cancel -> discarded, match chips 9 -> waiting",
    );
    lesson.ask("PATCH lesson", r#"{"locked":true}"#);
    one.hear("game_locked");
    one.talk("match -> waiting");
    let code = one.code.clone();
    let mut one = lesson.join();
    one.talk(&format!("resume {code} -> offer_lost"));

    lesson.ask("POST pair", r#"{"game":"chips 3 4 5"}"#);
    one.hear("paired");
    lesson.look("/round");
}

fn use_the_console(lesson: &Lesson) {
    let mut guest = lesson.join();
    lesson.ask("GET game?game=chips+5+max=2", "");
    lesson.ask("POST announce", r#"{"text":"Look up."}"#);
    lesson.ask("PATCH lesson", r#"{"paused":true}"#);
    guest.hear("paused");
    lesson.look("/announcement");
    lesson.ask("PATCH lesson", r#"{"paused":false,"locked":false}"#);
    lesson.ask(&format!("PATCH players/{}", guest.name), r#"{"real_name":"Cy"}"#);
    guest.hear("renamed");

    lesson.ask("POST roster", "id,name\n007,Cy\n");
    let student = lesson.ask("GET roster?qr=true", "")["students"][0]["name"].take();
    lesson.ask(&format!("POST players/{}/code", student.as_str().unwrap()), "");
    lesson.ask(
        &format!("POST players/{}/merge", guest.name),
        &json!({ "into": student }).to_string(),
    );
    guest.hear("hello");
    guest.talk("squares -> start, xx -> thinking, xxx -> result, quit -> goodbye");
    lesson.ask("POST remove-silent", "");
    let refusal = lesson.server.ask_as_teacher("GET tournament", "").body;
    lesson.note("refusal", &serde_json::from_str(&refusal).unwrap());

    lesson.ask("PATCH lesson", r#"{"closed":true}"#);
    Player { page: lesson.server.browser(""), ..guest }.hear("resume");
    lesson.ask("POST new-lesson", "");
}

fn run_activities(lesson: &Lesson) {
    let mut players = [lesson.join(), lesson.join(), lesson.join()];
    let one = &mut players[0];
    lesson.ask("POST practice", r#"{"skill":"mirror"}"#);
    one.hear("order");
    one.page.say("hint");
    let wrong = if one.hear("info")["go_first"] == true { "second" } else { "first" };
    one.talk(&format!(
        "{wrong} -> start, resign -> progress, progress -> progress, again -> order"
    ));
    one.talk("who -> who");
    lesson.look("/practice/skill");

    lesson.ask("POST game", r#"{"game":"chips 1 1 1 1 first=computer level=learner"}"#);
    one.hear("game_set");
    for _ in 0..2 {
        let piles = one.hear("prompt")["piles"].take();
        let held = piles.as_array().unwrap().iter().position(|held| held == 1).unwrap();
        one.page.say(&format!("{} 1", held + 1));
    }
    one.hear("learned");
    lesson.look("/learner/lesson");

    let bye = lesson.ask("POST tournament", r#"{"game":"chips 1 2","rounds":2}"#)["bye"].take();
    lesson.look("/tournament/last_games/0");
    lesson.join().talk("standings -> standings, quit -> goodbye");
    players.sort_by_key(|player| bye != player.name);
    players[0].hear("bye");
    players[1].hear("playing");
    players[1].talk("standings -> standings, resign -> playing, resign -> break");
    lesson.look("/tournament/break_seconds");
    lesson.ask("DELETE tournament", "");
    players[1].hear("finished");
}

fn run_commands(lesson: &Lesson) {
    lesson.ask("GET runs", "");
    let folder = &lesson.server.folder;
    let load = format!("load --connect {} --players 1 --games 1 --json", lesson.server.address);
    for command in [
        "export --by game --bots --format json",
        "export --by player --bots --format json",
        "export --by student --format json",
        "codes --format json",
        "solve chips 3 4 5 --format json",
        "tree squares 2 --format json",
        &load,
    ] {
        let words = command.split(' ').filter(|word| !word.contains(':')).take(3);
        let output = serde_json::from_str(&folder.run(command).success()).unwrap();
        lesson.note(&words.collect::<Vec<_>>().join(" "), &output);
    }

    // The wrong game is graded, so that the report has problems to show. Its file is settings.
    folder.write("work", "think_delay = 0");
    let program = format!("'{}' play --classic --config {{}} chips", env!("CARGO_BIN_EXE_nimd"));
    for format in ["json", "gradescope"] {
        let mut grade = folder.nimd(&format!("grade squares work --timeout 30s --format {format}"));
        let report = Process::spawn(grade.args(["--command", &program])).finish().stdout;
        lesson.note(&format!("grade {format}"), &serde_json::from_str(&report).unwrap());
    }
}

#[test]
fn every_released_field_is_still_sent_with_its_type() {
    let lesson = Lesson { server: serve(&Folder::new(), "--seed 1"), fields: RefCell::default() };
    for part in [play_alone, play_together, use_the_console, run_activities, run_commands] {
        part(&lesson);
        // Those who have hung up would otherwise be waited for in the next part.
        for row in lesson.server.teach("GET players", "").as_array().unwrap() {
            if row["student"] == false {
                lesson.server.ask_as_teacher(&format!("DELETE players/{}", text(row, "name")), "");
            }
        }
    }

    let sent = lesson.fields.into_inner();
    let is_implied = |line: &&String| {
        let next = sent.range(format!("{line} ")..).next();
        next.is_some_and(|next| next.starts_with(&format!("{line} ")))
    };
    let list: String =
        sent.iter().filter(|line| !is_implied(line)).map(|line| format!("{line}\n")).collect();
    std::fs::write(concat!(env!("CARGO_TARGET_TMPDIR"), "/released-json.txt"), list).unwrap();

    let released = include_str!("../../fixtures/released-json.txt").lines();
    let missing: Vec<_> = released.filter(|&line| !sent.contains(line)).collect();
    assert!(missing.is_empty(), "no longer sent: {missing:#?}");
}

#[test]
fn the_game_of_a_bot_that_has_left_still_has_its_real_name() {
    let server = Server::with_pages("--game squares");
    server.bot().say("name Robot\n1 2\n1 3\nquit").until("goodbye");
    let player = server.teach("GET games", "")[0]["players"][0].take();
    assert_fields(&player, json!({ "real_name": "Robot", "bot": true }));
}
