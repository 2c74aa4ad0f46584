//! Whole tournaments, with standings that must equal the records.

use super::theory::Position;
use super::*;
use crate::roster::text;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Perfect,
    TakesOne,
    Silent,
    Illegal,
    Disconnects,
}

/// What one player was told.
#[derive(Default)]
struct Heard {
    wins: u64,
    bye_rounds: BTreeSet<u64>,
    last_status: Value,
}

fn is_match_prompt(message: &Value) -> bool {
    message["kind"] == "move" && message["players"][1] != "computer"
}

/// Plays until `round` is over.
fn compete(player: &mut impl Messages, style: Style, round: u64) -> Heard {
    let mut heard = Heard::default();
    loop {
        let message = player.next();
        assert!(message["type"] != "error" || style == Style::Illegal, "{message}");
        if is_match_prompt(&message) {
            match style {
                Style::Perfect => player.say(&Position::of(&message).best_move()),
                Style::TakesOne => player.say(&Position::of(&message).smallest_move()),
                Style::Illegal => player.say("9 9"),
                Style::Silent => continue,
                Style::Disconnects => return heard,
            };
        } else if message["type"] == "result" {
            heard.wins += u64::from(message["winner"] == "you");
        } else if message["event"] == "tournament" {
            if message["state"] == "bye" {
                heard.bye_rounds.extend(message["round"].as_u64());
            }
            if message["state"] == "finished"
                || message["state"] == "break" && message["round"] == round
            {
                return Heard { last_status: message, ..heard };
            }
        }
    }
}

/// Returns the table at the end, and what each bot was told.
fn run_bots(server: &Server, styles: &[Style], rounds: u64) -> (Value, BTreeMap<String, Heard>) {
    let bots: Vec<_> = styles.iter().map(|&style| (server.bot(), style)).collect();
    let heard = std::thread::scope(|scope| {
        let play = |(mut bot, style): (Bot, Style)| {
            scope.spawn(move || (bot.name.clone(), compete(&mut bot, style, rounds)))
        };
        let threads: Vec<_> = bots.into_iter().map(play).collect();
        let terms = json!({ "game": "chips 3 4 5", "rounds": rounds, "who": "bots" });
        server.teach("POST tournament", &terms.to_string());
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    (server.teach("GET tournament", ""), heard)
}

fn standings(table: &Value) -> impl Iterator<Item = (&str, u64)> {
    let rows = table["standings"].as_array().unwrap().iter();
    rows.map(|row| (text(row, "name"), row["points"].as_u64().unwrap()))
}

/// Returns the tournament's games.
#[track_caller]
pub fn check_records(server: &Server, table: &Value, byes: impl Fn(&str) -> usize) -> Vec<Value> {
    assert_fields(table, json!({ "finished": true, "round": table["rounds"] }));
    assert!(standings(table).map(|(_, points)| points).is_sorted_by(|a, b| a >= b), "{table}");
    let mut games = export(server, "game");
    let players = export(server, "player");
    games.retain(|game| game["purpose"] == "tournament");
    for (name, points) in standings(table) {
        let wins = games.iter().filter(|game| game["winner"] == name).count();
        assert_eq!(points, (wins + byes(name)) as u64, "{name} in {table} and {games:#?}");
        let own = players.iter().filter(|row| row["name"] == name);
        let exported: u64 = own.map(|row| row["tournament_points"].as_u64().unwrap()).sum();
        assert_eq!(points, exported, "{name} in {table} and {players:#?}");
    }
    games
}

#[test]
fn broken_bots_forfeit_and_the_rest_play_to_the_end() {
    use Style::*;
    let server = Server::with_pages("--db nimd.db --turn-timeout 3s --match-wait 200ms");
    let (table, heard) = run_bots(&server, &[Perfect, TakesOne, Silent, Illegal, Disconnects], 2);
    let games = check_records(&server, &table, |name| heard[name].bye_rounds.len());
    assert_eq!(standings(&table).count(), 5);
    assert_eq!(heard.values().filter(|one| one.bye_rounds.contains(&1)).count(), 1);
    for reason in ["timeout", "illegal_moves", "dropped"] {
        let forfeits = games.iter().filter(|game| game["reason"] == reason);
        let losers: BTreeSet<_> = forfeits
            .map(|game| {
                text(game, if game["winner"] == game["player"] { "opponent" } else { "player" })
            })
            .collect();
        assert_eq!(losers.len(), 1, "one bot loses by {reason}: {games:#?}");
    }
    assert_eq!(games.len(), 8, "two pairs play twice in each round: {games:#?}");
    assert!(server.folder.export("--by game").is_empty(), "none of it is a person's");
}

#[test]
fn with_rounds_enough_everyone_meets_everyone_once() {
    for (field, rounds) in [(6, 5), (7, 7)] {
        let server = Server::with_pages("--db nimd.db");
        let mut styles = vec![Style::TakesOne; field];
        styles[0] = Style::Perfect;
        let (table, heard) = run_bots(&server, &styles, rounds);
        let games = check_records(&server, &table, |_| field % 2);
        let starts = games.iter().map(|game| [text(game, "player"), text(game, "opponent")]);
        let all = field * (field - 1);
        assert_eq!((games.len(), starts.collect::<BTreeSet<_>>().len()), (all, all), "{games:#?}");
        for (name, points) in standings(&table) {
            // In a round robin, equal points mean equal tie-breaks, and so a shared place.
            let place = 1 + standings(&table).filter(|&(_, more)| more > points).count();
            let Heard { wins, bye_rounds, last_status } = &heard[name];
            assert_eq!((wins + bye_rounds.len() as u64, bye_rounds.len()), (points, field % 2));
            let champion = &table["standings"][0]["name"];
            assert_fields(
                last_status,
                json!({ "place": place, "points": points, "champion": champion }),
            );
        }
    }
}

#[cfg(unix)]
#[test]
fn a_tournament_of_people_carries_on_after_a_stop_in_a_round_or_in_a_break() {
    fn play_round(pages: &mut [impl Messages + Send], round: u64) {
        std::thread::scope(|scope| {
            for (page, style) in
                pages.iter_mut().zip([Style::Perfect, Style::TakesOne].iter().cycle())
            {
                scope.spawn(move || compete(page, *style, round));
            }
        });
    }
    for stop in [Stop::Clean, Stop::Kill] {
        let server = crate::roster::serve(&Folder::new(), "");
        let mut pages = [(); 5].map(|()| server.browser(""));
        let hellos = pages.each_mut().map(|page| page.until("hello"));
        let carry_on = |server: Server| {
            let mut before = server.teach("GET tournament", "");
            let server = restart(server, stop);
            let after = server.teach("GET tournament", "");
            if before["break_seconds"].is_u64() {
                before["break_seconds"] = after["break_seconds"].as_u64().unwrap().into();
            }
            // Everyone is away until they have resumed, and the tournament waits for them.
            before["awaited"] = match (&before["finished"], &before["break_seconds"]) {
                (Value::Bool(true), _) => 0,
                (_, Value::Null) => 4,
                _ => 5,
            }
            .into();
            if before["finished"] == false {
                let awaited = &before["awaited"];
                let state =
                    format!("Waiting for {awaited} players to come back, or for Next round now.");
                before["captions"]["state"] = state.into();
            }
            let pairings = before["pairings"].as_array_mut().unwrap().iter_mut();
            for pairing in pairings.filter(|pairing| pairing["finished"] == false) {
                pairing["away"] = pairing["players"].clone();
            }
            assert_eq!(after, before, "{stop:?}");
            let pages = hellos.each_ref().map(|hello| {
                let mut page = server.browser(&format!("?resume={}", text(hello, "resume")));
                assert_fields(&page.next(), json!({ "name": hello["name"], "resumed": true }));
                page
            });
            (server, pages)
        };

        let first = server.teach("POST tournament", r#"{"game":"chips 3 4 5","rounds":3}"#);
        play_round(&mut pages, 1);
        let second = server.teach("POST tournament/next", "");
        let starter = &second["pairings"][0]["players"][0];
        let page = &mut pages[hellos.iter().position(|hello| hello["name"] == *starter).unwrap()];
        while !is_match_prompt(&page.next()) {}
        let begun = page.say("3 5").until("move");

        let (server, mut pages) = carry_on(server);
        play_round(&mut pages, 2);
        let (server, mut pages) = carry_on(server);
        let third = server.teach("POST tournament/next", "");
        play_round(&mut pages, 3);
        let (server, _pages) = carry_on(server);

        let byes =
            |name: &str| [&first, &second, &third].iter().filter(|at| at["bye"] == name).count();
        let games = check_records(&server, &server.teach("GET tournament", ""), byes);
        assert_eq!(games.len(), 12);
        assert!(games.iter().all(|game| game["reason"] == "last_move"), "{games:#?}");
        let carried = games.iter().find(|game| game["number"] == begun["id"]).unwrap();
        assert_eq!(carried["moves"][0], json!({ "by": starter, "pile": 3, "count": 5 }));
    }
}

#[test]
fn load_rehearses_a_tournament() {
    let server = Server::with_pages("--db nimd.db");
    let terms = r#"{"game":"chips 3 4 5","rounds":3,"who":"bots","fresh":true}"#;
    rehearse(&server, 7, 60, || drop(server.teach("POST tournament", terms)));
    assert_fields(&server.teach("GET tournament", ""), json!({ "finished": true, "round": 3 }));
    let played = |game: &&Value| game["purpose"] == "tournament" && game["reason"] == "last_move";
    assert_eq!(export(&server, "game").iter().filter(played).count(), 18);
}
