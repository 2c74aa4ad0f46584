//! One seat in the class. Its player mostly answers the prompt, and sometimes does anything else.

use super::line::{Kind, Line, MARKER};
use super::{Class, PLAYERS};
use crate::harness::*;
use serde_json::Value;
use std::collections::VecDeque;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

/// `NAME` stands for a classmate's.
#[rustfmt::skip]
const COMMANDS: &[&str] = &[
    "match", "match", "match chips 2 3", "match chips", "challenge NAME", "challenge NAME squares 4",
    "accept", "accept", "decline", "cancel", "cancel", "computer", "watch NAME", "again", "undo",
    "undo", "hint", "resign", "review", "practice", "practice misere", "progress", "squares",
    "chips 1 2", "chips 2 3 first=computer level=easy", "squares 6 level=learner", "standings",
    "who", "board", "name Sam", "1 1", "",
];
const KINDS: [Kind; 3] = [Kind::Person, Kind::Bot, Kind::Page];
/// The first seats keep one connection throughout.
const STEADY: usize = 4;
const MESSAGES_KEPT: usize = 30;
const RETRY: Duration = Duration::from_millis(300);

pub struct Player<'a> {
    class: &'a Class<'a>,
    seat: usize,
    dice: fastrand::Rng,
    line: Line,
    /// The connection that is to be taken over, and its player's name.
    replaced: Option<(Line, String)>,
    /// Until it is answered, another would race with it, and might be the one that is taken over.
    is_resuming: bool,
    pub name: String,
    code: String,
    prompt: Option<Value>,
    /// The last position told of their own game, and of a watched one.
    piles: [Value; 2],
    /// For the report of a failure.
    latest: VecDeque<String>,
    pub results: Vec<Value>,
}

impl<'a> Player<'a> {
    pub fn new(class: &'a Class<'a>, seat: usize, dice: fastrand::Rng) -> Self {
        let mut player = Self {
            class,
            seat,
            dice,
            line: Line::open(class.server, KINDS[seat % KINDS.len()], None),
            replaced: None,
            is_resuming: false,
            name: String::new(),
            code: String::new(),
            prompt: None,
            piles: Default::default(),
            latest: VecDeque::new(),
            results: Vec::new(),
        };
        wait_until("a first prompt", || player.listen().prompt.is_some());
        player
    }

    pub fn hears_every_result(&self) -> bool {
        self.seat < STEADY && KINDS[self.seat % KINDS.len()] != Kind::Person
    }

    pub fn play(mut self) -> Self {
        while !self.class.is_over.load(SeqCst) {
            match (self.listen().prompt.take(), self.dice.u32(..100)) {
                (_, 0) if self.seat >= STEADY && !self.is_resuming => self.reconnect(),
                (Some(prompt), 15..) if prompt["kind"] != "menu" => self.answer(&prompt),
                (Some(_), _) | (None, ..5) => self.command(),
                (None, _) => {}
            }
        }
        self.reach_prompt();
        self
    }

    fn say(&mut self, line: &str) {
        self.note(format!("> {line}"));
        self.line.say(line);
        self.class.lines_typed.fetch_add(1, SeqCst);
    }

    fn note(&mut self, what: String) {
        self.latest.push_back(what);
        self.latest.drain(..self.latest.len().saturating_sub(MESSAGES_KEPT));
    }

    fn story(&self) -> String {
        format!(
            "{}, in seat {}:\n{}",
            self.name,
            self.seat,
            Vec::from(self.latest.clone()).join("\n")
        )
    }

    fn command(&mut self) {
        let classmate = self.class.names.lock()[self.dice.usize(..PLAYERS)].clone();
        let command = self.dice.choice(COMMANDS).unwrap().replace("NAME", &classmate);
        self.say(&command);
    }

    fn answer(&mut self, prompt: &Value) {
        let piles: Vec<u64> = serde_json::from_value(prompt["piles"].clone()).unwrap_or_default();
        let filled: Vec<_> = (1..).zip(piles).filter(|&(_, held)| held > 0).collect();
        let answer = match (prompt["kind"].as_str().unwrap(), self.dice.choice(filled)) {
            ("size", _) => self.dice.u8(2..5).to_string(),
            ("order", _) => ["first", "second"][self.dice.usize(..2)].to_owned(),
            (_, Some((pile, held))) => {
                let most = prompt["max_take"].as_u64().unwrap_or(held).min(held);
                format!("{pile} {}", self.dice.u64(1..=most))
            }
            // A person at a terminal guesses.
            _ => ["1", "1", "2", "1 1", "2 1", "3 1"][self.dice.usize(..6)].to_owned(),
        };
        self.say(&answer);
    }

    /// Quits and comes as someone new, or drops and resumes, or takes their own connection over.
    fn reconnect(&mut self) {
        let server = self.class.server;
        let kind = KINDS[self.dice.usize(..KINDS.len())];
        let way = *self.dice.choice(&["quit", "drop", "drop", "takeover"]).unwrap();
        self.note(format!("-- {way}, and back as a {kind:?}"));
        if way == "quit" {
            self.say("quit");
        }
        // Opened first, this connection's resume races with the end of the other.
        let line = Line::open(server, kind, (way != "quit").then_some(&self.code));
        let old = std::mem::replace(&mut self.line, line);
        self.replaced = (way == "takeover").then(|| (old, self.name.clone()));
        (self.prompt, self.piles) = Default::default();
        self.is_resuming = true;
        self.say(&format!("echo {MARKER}back"));
    }

    fn listen(&mut self) -> &mut Self {
        while self.hear().is_some() {}
        self
    }

    fn hear(&mut self) -> Option<Value> {
        let message = self.line.hear().unwrap_or_else(|why| panic!("{why}: {}", self.story()))?;
        self.note(message.to_string());
        let view = usize::from(message["watching"] == true);
        match message["type"].as_str().unwrap() {
            "hello" => self.greet(&message),
            "prompt" => self.prompt = Some(message.clone()),
            "result" => self.results.push(message.clone()),
            "start" | "undo" | "skipped" => self.piles[view] = Value::Null,
            "position" => self.piles[view] = message["piles"].clone(),
            "move" => self.follow_move(&message, view),
            "info" => self.is_resuming &= message["echo"].is_null(),
            _ => {}
        }
        Some(message)
    }

    fn greet(&mut self, hello: &Value) {
        if let Some(code) = hello["resume"].as_str() {
            self.code = code.to_owned();
        }
        if let Some(name) = hello["name"].as_str() {
            self.name = name.to_owned();
            self.class.names.lock()[self.seat] = name.to_owned();
        }
        let is_taken =
            |(_, name): &mut (Line, String)| hello["resumed"] == true && self.name == *name;
        if let Some((mut old, _)) = self.replaced.take_if(is_taken) {
            wait_until("the connection that was taken over to close", || {
                std::iter::repeat_with(|| old.hear())
                    .find(|heard| !matches!(heard, Ok(Some(_))))
                    .unwrap()
                    .is_err()
            });
        }
    }

    /// No move is lost or told twice.
    fn follow_move(&mut self, played: &Value, view: usize) {
        let mut piles = std::mem::replace(&mut self.piles[view], played["piles"].clone());
        let [pile, count] = ["pile", "count"].map(|field| played[field].as_i64().unwrap());
        if let Some(held) = piles.get_mut(pile as usize - 1) {
            *held = (held.as_i64().unwrap() - count).into();
            assert_eq!(piles, played["piles"], "{}", self.story());
        }
    }

    /// With no help from the teacher. Moves typed ahead can hold a command back, so it is repeated.
    fn reach_prompt(&mut self) {
        // A connection that was never taken over has nobody to play it.
        self.replaced = None;
        let marker = format!("{MARKER}last");
        let started = Instant::now();
        let mut asked_at = None::<Instant>;
        let mut is_echoed = false;
        loop {
            let room = || self.class.server.teach("GET players", "");
            assert!(started.elapsed() < PATIENCE, "no prompt for {}\nin {}", self.story(), room());
            if asked_at.is_none_or(|at| at.elapsed() >= RETRY) {
                for line in ["cancel", "resign", &format!("echo {marker}")] {
                    self.line.say(line);
                }
                asked_at = Some(Instant::now());
            }
            match self.hear() {
                Some(message) if is_echoed && message["type"] == "prompt" => return,
                Some(message) => is_echoed |= message["echo"] == marker,
                None => {}
            }
        }
    }
}
