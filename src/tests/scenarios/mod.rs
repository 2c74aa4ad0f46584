//! Whole dialogues against one room, over in-memory streams and on a virtual clock.

mod absence;
mod answers;
mod beginners;
mod board;
mod bots;
mod clocks;
mod codes;
mod controls;
mod fairness;
mod floods;
mod matches;
mod one_source;
mod practice;
mod resume;
mod scores;
mod shows;
mod sign_in;
mod simulation;
mod students;
mod teacher;
mod teaching;
mod watch_class;

use crate::Settings;
use crate::dialogue::{Dialogue, Introduction};
use crate::driver::drive;
use crate::hub::Hub;
use crate::net::telnet_inputs;
use crate::protocol::Client;
use crate::record::Recorder;
use crate::room::{GameId, Name, Receipt, Room, TeacherAction, When};
use futures::FutureExt;
use serde_json::Value;
use std::sync::Arc;
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
use tokio::task::JoinHandle;

const SIZE: &str = "How many chips to start with in each pile? ";
const PILE: &str = "Which pile would you like to take from? (1 or 2) ";
const MENU: &str = "nimd> ";

struct Class {
    hub: Arc<Hub>,
}

struct Pupil {
    stream: DuplexStream,
    task: JoinHandle<()>,
    name: String,
    code: String,
    /// What was on the screen on arrival.
    first_screen: String,
}

/// The paused clock moves only when every task has nothing left to do.
async fn settle() {
    pass(0.001).await;
}

async fn pass(seconds: f64) {
    tokio::time::sleep(Duration::from_secs_f64(seconds)).await;
}

/// Asserts that the pieces are all on the screen, in order.
#[track_caller]
fn shows(screen: &str, pieces: &[&str]) {
    pieces.iter().fold(screen, |rest, piece| {
        rest.split_once(piece).unwrap_or_else(|| panic!("{piece:?} is missing from:\n{screen}")).1
    });
}

fn messages(screen: &str) -> Vec<Value> {
    screen
        .lines()
        .map(|line| serde_json::from_str(line).unwrap_or_else(|_| panic!("not JSON: {line:?}")))
        .collect()
}

/// From the fields of a prompt alone, as a bot would find it.
fn winning_move(prompt: &Value) -> Option<crate::game::Move> {
    let most = prompt["max_take"].as_u64().unwrap_or(1000);
    let misere = if prompt["misere"] == true { "misere" } else { "" };
    let game: crate::game::Spec = format!("chips 1000 max={most} {misere}").parse().unwrap();
    game.rules().winning_moves(&serde_json::from_value(prompt["piles"].clone()).unwrap()).next()
}

fn best_move(prompt: &Value) -> String {
    let first_held = prompt["piles"].as_array().unwrap().iter().position(|held| held != 0).unwrap();
    winning_move(prompt)
        .map_or(format!("{} 1", first_held + 1), |best| format!("{} {}", best.pile, best.count))
}

impl Class {
    /// With no think delay, unless the settings name one.
    fn new(settings: &[(&str, &str)]) -> Self {
        Self::with_records(settings, None)
    }

    fn with_records(changes: &[(&str, &str)], records: Option<&std::path::Path>) -> Self {
        // The seed fixes the names, whose length decides where a line wraps.
        let mut settings =
            Settings { think_delay: Duration::ZERO, seed: Some(1), ..Settings::default() };
        changes.iter().for_each(|(key, value)| settings.set(key, value).unwrap());
        let recorder = records.map(|path| Recorder::start(&settings, path).unwrap());
        let (recorder, parts) = recorder.unzip();
        let hub = Arc::new(Hub::new(settings, recorder));
        hub.carry_on(&parts.unwrap_or_default()).unwrap();
        let keeper = hub.clone();
        // The real calendar would not follow the paused clock that the scenarios run on.
        let first_day = crate::hub::read_calendar();
        let started = tokio::time::Instant::now();
        tokio::spawn(async move { keeper.keep_time(|| first_day + started.elapsed()).await });
        Self { hub }
    }

    fn dialogue(&self) -> Dialogue {
        Dialogue::new(self.hub.clone(), Client::Socket, Introduction::default())
    }

    async fn join(&self) -> Pupil {
        self.join_with_buffer(1 << 20).await
    }

    async fn join_with_buffer(&self, bytes: usize) -> Pupil {
        let (stream, far_end) = tokio::io::duplex(bytes);
        let mut dialogue = self.dialogue();
        let name = dialogue.name().unwrap().to_string();
        let task = tokio::spawn(async move {
            let (reader, mut writer) = tokio::io::split(far_end);
            let mut inputs = telnet_inputs(reader);
            let _ = drive(&mut dialogue, &mut inputs, &mut writer).await;
        });
        let mut pupil =
            Pupil { stream, task, name, code: String::new(), first_screen: String::new() };
        pupil.first_screen = pupil.screen().await;
        pupil.code = pupil
            .first_screen
            .split_once("again and type: resume ")
            .map_or("", |(_, rest)| &rest[..14])
            .to_owned();
        pupil
    }

    async fn join_as_bot(&self) -> Pupil {
        let mut bot = self.join().await;
        bot.types("bot").await;
        bot
    }

    /// Two players in a match, with the first to move first and both screens read.
    async fn pair(&self, game: &str) -> (Pupil, Pupil) {
        let mut one = self.join().await;
        let mut other = self.join().await;
        one.types(&format!("match {game}")).await;
        other.types(&format!("match {game}")).await;
        one.screen().await;
        (one, other)
    }

    fn teach(&self, action: TeacherAction) -> Receipt {
        self.hub.teach(action).unwrap()
    }

    fn change(&self, json: &str) {
        self.teach(TeacherAction::Switch(serde_json::from_str(json).unwrap()));
    }

    fn set_game(&self, game: &str, when: When, lock: Option<bool>) {
        self.teach(TeacherAction::SetGame { game: game.parse().unwrap(), when, lock });
    }

    fn announce(&self, text: &str) {
        self.teach(TeacherAction::Announce(text.into()));
    }

    /// The matches, and the odd one out.
    fn pair_up(&self) -> (usize, Option<Name>) {
        let Receipt::Paired { matches, odd, .. } = self.teach(TeacherAction::PairUp(None)) else {
            panic!("pairing has a reply")
        };
        (matches, odd)
    }

    fn census(&self) -> crate::room::Census {
        self.hub.read(Room::census)
    }

    fn board(&self) -> Value {
        self.hub.projector.invalidate();
        serde_json::from_slice(self.hub.board_snapshot().json()).unwrap()
    }

    fn row_of(&self, pupil: &Pupil) -> Value {
        let rows = self.players();
        rows.as_array().unwrap().iter().find(|row| row["name"] == pupil.name).unwrap().clone()
    }

    fn players(&self) -> Value {
        serde_json::to_value(self.hub.player_rows(false)).unwrap()
    }
}

impl Pupil {
    fn id(&self) -> Name {
        Name::read(&self.name).unwrap()
    }

    /// Types lines, and returns the new part of the screen.
    async fn types(&mut self, lines: &str) -> String {
        self.stream.write_all(format!("{lines}\n").as_bytes()).await.unwrap();
        self.screen().await
    }

    async fn screen(&mut self) -> String {
        settle().await;
        self.arrived()
    }

    /// What has come since the last look, with LF for CR LF.
    fn arrived(&mut self) -> String {
        let mut bytes = Vec::new();
        let mut read =
            || tokio::task::unconstrained(self.stream.read_buf(&mut bytes)).now_or_never();
        while let Some(Ok(1..)) = read() {}
        String::from_utf8(bytes).unwrap().replace("\r\n", "\n")
    }

    fn is_closed(&self) -> bool {
        self.task.is_finished()
    }

    /// Loses the connection, and returns the resume command.
    async fn drops(self) -> String {
        drop(self.stream);
        settle().await;
        format!("resume {}", self.code)
    }
}
