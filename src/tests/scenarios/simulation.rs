//! Hundreds of players who join, match, watch, drop and resume at random, from a seed.

use super::*;
use fastrand::Rng;
use std::collections::{BTreeMap, BTreeSet};

const PLAYERS: usize = 300;
const ROUNDS: usize = 80;
const GAMES: [&str; 5] =
    ["squares", "chips 2", "chips 1 2 3 misere", "squares 9 first=other", "chips"];

struct Actor {
    pupil: Pupil,
    /// The prompt that is due, if one is.
    prompt: Option<Value>,
    game: Option<u64>,
    /// What they wait for, if no prompt is due.
    excuse: Option<String>,
}

struct Simulation {
    class: Class,
    dice: Rng,
    actors: Vec<Actor>,
    dropped_codes: Vec<String>,
    /// Each game's winner, as its players were told.
    results: BTreeMap<u64, Value>,
    matches: BTreeSet<u64>,
}

impl Actor {
    fn read(&mut self, results: &mut BTreeMap<u64, Value>, matches: &mut BTreeSet<u64>) {
        for message in messages(&self.pupil.arrived()) {
            let is_own_game = message["watching"] == false;
            let id = if is_own_game { message["id"].as_u64() } else { None };
            match (message["type"].as_str().unwrap(), id) {
                ("hello", _) => {
                    self.pupil.name = message["name"].as_str().unwrap().to_owned();
                    self.pupil.code = message["resume"].as_str().unwrap().to_owned();
                    self.game = None;
                }
                ("start", Some(id)) => {
                    assert!(
                        self.game.is_none_or(|old| !matches.contains(&old)),
                        "{} is in two games",
                        self.pupil.name
                    );
                    self.game = Some(id);
                    matches.extend((message["players"][1] != "computer").then_some(id));
                }
                ("move", Some(_)) => assert_eq!(self.game, id, "a move came outside its game"),
                ("result", Some(id)) => {
                    assert_eq!(self.game.take(), Some(id), "a game ended twice");
                    let winner = match message["winner"].as_str() {
                        Some(side) => message["players"][usize::from(side == "opponent")].clone(),
                        None => Value::Null,
                    };
                    assert_eq!(
                        *results.entry(id).or_insert(winner.clone()),
                        winner,
                        "game {id} ended in two ways"
                    );
                }
                _ => {}
            }
            match message["type"].as_str().unwrap() {
                "prompt" => {
                    self.prompt = Some(message);
                    self.excuse = None;
                }
                wait @ ("waiting" | "watching" | "turn") => {
                    self.prompt = None;
                    self.excuse = Some(wait.to_owned());
                }
                _ => {}
            }
        }
    }

    async fn send(&mut self, line: &str) {
        self.prompt = None;
        // The room may have closed this connection a moment ago.
        let _ = self.pupil.stream.write_all(format!("{line}\n").as_bytes()).await;
    }

    /// An answer that moves the game on, if one is due.
    fn answer(&self, dice: &mut Rng) -> Option<String> {
        let prompt = self.prompt.as_ref()?;
        Some(match prompt["kind"].as_str().unwrap() {
            "size" => "2".to_owned(),
            "menu" => "again".to_owned(),
            _ => {
                let piles =
                    (1..).zip(prompt["piles"].as_array().unwrap()).filter(|(_, held)| **held != 0);
                let (pile, held) = dice.choice(piles.collect::<Vec<_>>()).unwrap();
                format!("{pile} {}", dice.u64(1..=held.as_u64().unwrap().min(3)))
            }
        })
    }
}

impl Simulation {
    async fn add_actor(&mut self) {
        let mut pupil = self.class.join().await;
        // The room's game may have begun before `bot`, and so with no `start` message.
        let game = messages(pupil.types("bot").await.trim_start())[1]["id"].as_u64();
        let mut actor = Actor { pupil, prompt: None, game, excuse: None };
        match self.dropped_codes.pop() {
            Some(code) if self.dice.u8(..4) > 0 => actor.send(&format!("resume {code}")).await,
            _ => actor.send("squares").await,
        }
        self.actors.push(actor);
    }

    async fn read_all(&mut self) {
        settle().await;
        self.actors.iter_mut().for_each(|actor| actor.read(&mut self.results, &mut self.matches));
        for closed in self.actors.extract_if(.., |actor| actor.pupil.is_closed()) {
            closed.pupil.task.await.expect("a connection's task panicked");
        }
    }

    async fn round(&mut self) {
        while self.actors.len() < PLAYERS {
            self.add_actor().await;
        }
        self.read_all().await;
        for actor in &self.actors {
            assert!(
                actor.prompt.is_some() || actor.excuse.is_some(),
                "{} was told nothing",
                actor.pupil.name
            );
        }
        for index in (0..self.actors.len()).rev() {
            let other = &self.actors[self.dice.usize(..self.actors.len())].pupil;
            let name = other.name.clone();
            let code = other.code.clone();
            let game = GAMES[self.dice.usize(..GAMES.len())];
            let line = match self.dice.u8(..100) {
                0..2 => {
                    self.dropped_codes.push(self.actors.swap_remove(index).pupil.code);
                    continue;
                }
                2 => "quit".to_owned(),
                3 => format!("resume {code}"),
                4..8 => "match".to_owned(),
                8..12 => format!("match {game}"),
                12..17 => format!("challenge {name} {game}"),
                17..20 => format!("watch {name}"),
                20..22 => game.to_owned(),
                22..42 => {
                    ["accept", "accept", "cancel", "decline", "resign", "undo", "hint", "computer"]
                        [self.dice.usize(..8)]
                    .to_owned()
                }
                _ => match self.actors[index].answer(&mut self.dice) {
                    Some(answer) => answer,
                    None => continue,
                },
            };
            self.actors[index].send(&line).await;
        }
        match self.dice.u8(..60) {
            0 => drop(self.class.pair_up()),
            1 => self.class.set_game(GAMES[0], When::Now, None),
            _ => {}
        }
        pass(self.dice.f64() * 8.0).await;
        self.read_all().await;
    }

    /// Once everyone stops waiting and every time limit has run, each must be at a prompt.
    async fn wind_down(&mut self) {
        for _ in 0..2 {
            for actor in &mut self.actors {
                actor.send("cancel").await;
            }
            pass(70.0).await;
            self.read_all().await;
        }
        for actor in &self.actors {
            assert!(actor.prompt.is_some(), "{} is stuck: {:?}", actor.pupil.name, actor.excuse);
        }
        assert_eq!((self.class.census().matches, self.class.census().dropped), (0, 0));
        assert_eq!(self.class.board()["here"], self.actors.len());
    }

    fn compare_with_records(&self, path: &std::path::Path) {
        let records = rusqlite::Connection::open(path).unwrap();
        let count = |condition: &str| -> i64 {
            records
                .query_row(&format!("SELECT count(*) FROM games WHERE {condition}"), [], |row| {
                    row.get(0)
                })
                .unwrap()
        };
        assert_eq!(
            count("true") as u64,
            self.class.census().games_ended,
            "a game was settled twice, or never saved"
        );
        let board = self.class.board();
        let solo = "opponent = 'computer'";
        for (score, condition) in [
            ("computer", "winner = 'computer'".to_owned()),
            ("class", format!("{solo} AND winner = player")),
            ("matches", format!("NOT {solo} AND winner IS NOT NULL")),
        ] {
            assert_eq!(board["bots"][score], count(&condition), "{score}");
            assert!(count(&condition) > 20, "too few games for {score} to prove anything");
        }
        let mut winners = records.prepare("SELECT number, winner FROM games").unwrap();
        for row in winners.query_map([], |row| <(i64, Option<String>)>::try_from(row)).unwrap() {
            let (id, winner) = row.unwrap();
            assert!(
                self.results
                    .get(&(id as u64))
                    .is_none_or(|told| told.as_str() == winner.as_deref()),
                "game {id}"
            );
        }
    }

    fn compare_own_lines(&self, students: &Value, path: &std::path::Path) {
        let records = rusqlite::Connection::open(path).unwrap();
        let query = "SELECT count(*), coalesce(sum(winner IS ?1), 0) FROM games WHERE ?1 IN (player, opponent)";
        for student in students.as_array().unwrap() {
            let name = student["name"].as_str().unwrap();
            let (games, wins): (i64, i64) =
                records.query_row(query, [name], |row| row.try_into()).unwrap();
            assert_eq!(
                (&student["games"], &student["wins"]),
                (&games.into(), &wins.into()),
                "{name}"
            );
        }
    }
}

async fn simulate(seed: u64) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("records.db");
    let settings = [
        ("seed", &*seed.to_string()),
        ("turn_timeout", "30s"),
        ("match_wait", "10s"),
        ("resume_window", "40s"),
        ("max_dropped", "20"),
    ];
    let mut simulation = Simulation {
        class: Class::with_records(&settings, Some(&path)),
        dice: Rng::with_seed(seed),
        actors: Vec::new(),
        dropped_codes: Vec::new(),
        results: BTreeMap::new(),
        matches: BTreeSet::new(),
    };
    for _ in 0..ROUNDS {
        simulation.round().await;
    }
    simulation.wind_down().await;
    simulation.class.set_game("chips", When::Now, None);
    let students = simulation.class.players();
    simulation.class.hub.stop();
    simulation.read_all().await;
    assert!(simulation.actors.is_empty(), "a connection outlived the room");
    simulation.class.hub.recorder.as_ref().unwrap().close();
    simulation.compare_with_records(&path);
    simulation.compare_own_lines(&students, &path);
}

#[tokio::test(start_paused = true)]
async fn nobody_is_stuck_or_in_two_games_and_the_scores_equal_the_records() {
    // NIMD_TEST_SEEDS=100 tries more.
    let seeds = std::env::var("NIMD_TEST_SEEDS").map_or(2, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        println!("seed {seed}");
        simulate(seed).await;
    }
}
