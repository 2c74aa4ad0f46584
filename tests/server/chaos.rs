//! Players of every kind and a teacher, each on a thread, all doing things at random.
//!
//! A seed fixes the dice but not the timing. `NIMD_TEST_SEEDS=50 cargo test chaos` tries more.

mod line;
mod player;

use crate::harness::*;
use crate::roster::text;
use parking_lot::Mutex;
use player::Player;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

const PLAYERS: usize = 12;
/// How often the teacher goes through [`LESSON`], and what the players type between two entries.
const PASSES: usize = 2;
const LINES_BETWEEN: usize = 70;

/// The requests of one entry keep their order.
const LESSON: &[&[(&str, &str)]] = &[
    &[("POST pair", "{}")],
    &[("POST pair", r#"{"game":"chips 2 3"}"#)],
    &[PAUSE, UNPAUSE],
    &[PAUSE, ("POST pair", r#"{"game":"squares 5"}"#), UNPAUSE],
    &[PAUSE, ("POST tournament", r#"{"game":"chips 1 2"}"#), UNPAUSE],
    &[("PATCH lesson", r#"{"locked":true}"#), UNLOCK],
    &[("POST game", r#"{"game":"chips"}"#)],
    &[("POST game", r#"{"game":"squares 6 level=learner","lock":true}"#), UNLOCK],
    &[("POST game", r#"{"game":"chips 1 2 3 misere first=computer","when":"next"}"#)],
    &[("POST practice", r#"{"skill":"mirror","lock":true}"#), UNLOCK],
    &[("POST practice", "{}")],
    &[("POST tournament", r#"{"game":"chips 2 2","rounds":3}"#), NEXT_ROUND, NEXT_ROUND],
    &[END_TOURNAMENT, ("POST tournament", r#"{"game":"squares 5","who":"bots"}"#), NEXT_ROUND],
    &[("POST announce", r#"{"text":"Look up"}"#)],
];
const PAUSE: (&str, &str) = ("PATCH lesson", r#"{"paused":true}"#);
const UNPAUSE: (&str, &str) = ("PATCH lesson", r#"{"paused":false}"#);
const UNLOCK: (&str, &str) = ("PATCH lesson", r#"{"locked":false}"#);
const NEXT_ROUND: (&str, &str) = ("POST tournament/next", "");
const END_TOURNAMENT: (&str, &str) = ("DELETE tournament", "");

/// What the threads share.
struct Class<'a> {
    server: &'a Server,
    /// Who sits in each seat now.
    names: Mutex<[String; PLAYERS]>,
    lines_typed: AtomicUsize,
    is_over: AtomicBool,
}

/// Ends the lesson even if the teacher's thread panics, so that the others end too.
struct Bell<'a>(&'a AtomicBool);

impl Drop for Bell<'_> {
    fn drop(&mut self) {
        self.0.store(true, SeqCst);
    }
}

fn teach(class: &Class<'_>, mut dice: fastrand::Rng) {
    let server = class.server;
    let _bell = Bell(&class.is_over);
    let ask = |(route, body): (&str, &str)| {
        let response = server.ask_as_teacher(route, body);
        // There may be no tournament, or one already.
        let may_refuse = route.contains("tournament") && matches!(response.status, 404 | 409);
        assert!(response.status == 200 || may_refuse, "{route} {body}: {response:?}");
    };
    let mut entries = LESSON.repeat(PASSES);
    dice.shuffle(&mut entries);
    for &request in entries.into_iter().flatten() {
        ask(request);
        let share = if request.1 == PAUSE.1 { LINES_BETWEEN / 5 } else { LINES_BETWEEN };
        let enough = class.lines_typed.load(SeqCst) + dice.usize(..2 * share);
        ask((["GET players", "GET games", "GET tournament"][dice.usize(..3)], ""));
        server.get("/api/board").json();
        wait_until("the players", || class.lines_typed.load(SeqCst) >= enough);
    }
    ask(END_TOURNAMENT);
}

/// The winner's name and the reason, as a record has them.
fn outcome_of(result: &Value) -> Value {
    let side = ["you", "opponent"].iter().position(|side| result["winner"] == *side);
    json!([side.map(|side| &result["players"][side]), result["reason"]])
}

fn has_seat(game: &Value, name: &str) -> bool {
    game["player"] == name || game["opponent"] == name
}

fn check_results(players: &[Player<'_>], games: &[Value]) {
    let by_id: BTreeMap<_, _> = games.iter().map(|game| (game["number"].as_u64(), game)).collect();
    let mut told = BTreeMap::new();
    for result in players.iter().flat_map(|player| &player.results) {
        let first = *told.entry(result["id"].as_u64()).or_insert(result);
        assert_eq!(outcome_of(first), outcome_of(result), "{first} and {result}");
        if let Some(game) = by_id.get(&result["id"].as_u64()) {
            assert_eq!(outcome_of(result), json!([game["winner"], game["reason"]]), "{game}");
        } else {
            // A game with a winner and no record was reopened by an undo, or resigned before any
            // move. Both are possible only against the computer.
            let is_excused = result["assisted"] == true || result["reason"] == "resigned";
            let is_excused = is_excused && result["players"][1] == "computer";
            assert!(result["winner"].is_null() || is_excused, "no record of {result}");
        }
    }
    for player in players.iter().filter(|player| player.hears_every_result()) {
        let own = player.results.iter().filter(|result| result["watching"] == false);
        let mut heard: Vec<_> = own.map(|result| result["id"].as_u64()).collect();
        heard.retain(|id| by_id.contains_key(id));
        heard.sort_unstable();
        let played = by_id.iter().filter(|(_, game)| has_seat(game, &player.name));
        assert_eq!(heard, played.map(|(&id, _)| id).collect::<Vec<_>>(), "{}", player.name);
    }
}

fn check_scores(server: &Server, games: &[Value]) {
    let exported = server.folder.export("--by player --bots");
    for row in server.teach("GET players", "").as_array().unwrap() {
        let own =
            exported.iter().find(|own| own["name"] == row["name"] && own["bot"] == row["bot"]);
        for column in ["games", "wins", "assisted_games", "thrown_away"] {
            let recorded = own.map_or(Some(0), |own| own[column].as_u64());
            assert_eq!(row[column].as_u64(), recorded, "{column} of {row} and {own:?}");
        }
    }
    let mut tallies = BTreeMap::new();
    for game in games.iter().filter(|game| !game["winner"].is_null()) {
        let is_match = game["opponent"] != "computer";
        let has_person =
            game["player_is_bot"] == false || is_match && game["opponent_is_bot"] == false;
        let column = match text(game, "winner") {
            _ if is_match => "matches",
            "computer" => "computer",
            _ => "class",
        };
        *tallies.entry((has_person, column)).or_insert(0) += 1;
    }
    let board = server.get("/api/board").json();
    for column in ["computer", "class", "matches"] {
        let recorded = |people| tallies.get(&(people, column)).copied().unwrap_or(0);
        assert_eq!(board["bots"][column], recorded(false), "the bots' {column}");
        // The people's tally leaves out games that come as fast as these.
        assert!(board["people"][column].as_u64().unwrap() <= recorded(true), "people's {column}");
    }
}

/// Returns the games recorded.
fn run_lesson(seed: u64) -> Vec<Value> {
    let records = if seed.is_multiple_of(2) { "--room 7b" } else { "--db nimd.db" };
    let flags = format!(
        "{} --web 127.0.0.1:0 --teacher-token {TOKEN} {records} --seed {seed} \
         --think-delay 2ms --match-wait 300ms",
        Server::FLAGS
    );
    let folder = Folder::new();
    let server = Server::spawn(&folder, folder.nimd(&flags).env("TOKIO_WORKER_THREADS", "4"));
    let class = Class {
        server: &server,
        names: Mutex::default(),
        lines_typed: AtomicUsize::new(0),
        is_over: AtomicBool::new(false),
    };
    let mut dice = fastrand::Rng::with_seed(seed);
    let players: Vec<_> = (0..PLAYERS).map(|seat| Player::new(&class, seat, dice.fork())).collect();
    let players: Vec<_> = std::thread::scope(|scope| {
        let threads: Vec<_> = players.into_iter().map(|one| scope.spawn(|| one.play())).collect();
        teach(&class, dice);
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });

    // This ends the games of those who dropped, so that nothing changes while it is counted.
    server.teach("POST game", r#"{"game":"chips"}"#);
    assert_eq!(server.teach("GET runs", "")["health"]["not_saved"], 0);
    let games = folder.export("--by game --bots");
    check_results(&players, &games);
    check_scores(&server, &games);
    games
}

#[test]
fn everybody_reaches_a_prompt_and_results_scores_and_records_agree() {
    let seeds = std::env::var("NIMD_TEST_SEEDS").map_or(2, |seeds| seeds.parse().unwrap());
    let mut played_out = BTreeSet::new();
    for seed in 0..seeds {
        println!("seed {seed}");
        let games = run_lesson(seed);
        let finished = games.iter().filter(|game| game["reason"] == "last_move");
        played_out.extend(finished.map(|game| text(game, "purpose").to_owned()));
        println!("{} games recorded", games.len());
    }
    assert_eq!(Vec::from_iter(played_out), ["free", "practice", "round", "tournament"]);
}
