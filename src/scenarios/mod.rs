//! Whole dialogues against one room, over in-memory streams and on a virtual clock.

mod answers;
mod bots;
mod clocks;
mod docs;
mod matches;
mod resume;
mod scores;
mod simulation;
mod teacher;
mod teaching;

use crate::Settings;
use crate::dialogue::{Client, Dialogue};
use crate::driver::drive;
use crate::net::TelnetLink;
use crate::record::Recorder;
use crate::room::{LessonChange, Room};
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
    room: Arc<Room>,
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

impl Class {
    /// With no think delay, unless the settings name one.
    fn new(settings: &[(&str, &str)]) -> Self {
        Self::with_recorder(settings, None)
    }

    fn with_recorder(changes: &[(&str, &str)], recorder: Option<Recorder>) -> Self {
        let mut settings = Settings { think_delay: Duration::ZERO, ..Settings::default() };
        changes.iter().for_each(|(key, value)| settings.set(key, value).unwrap());
        let room = Arc::new(Room::new(settings, recorder));
        let keeper = room.clone();
        tokio::spawn(async move { keeper.keep_time().await });
        Self { room }
    }

    async fn join(&self) -> Pupil {
        self.join_with_buffer(1 << 20).await
    }

    async fn join_with_buffer(&self, bytes: usize) -> Pupil {
        let (stream, far_end) = tokio::io::duplex(bytes);
        let mut dialogue = Dialogue::new(self.room.clone(), Client::Socket, None);
        let name = dialogue.name().to_string();
        let task =
            tokio::spawn(
                async move { drop(drive(&mut TelnetLink::new(far_end), &mut dialogue).await) },
            );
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
        let (mut one, mut other) = (self.join().await, self.join().await);
        one.types(&format!("match {game}")).await;
        other.types(&format!("match {game}")).await;
        one.screen().await;
        (one, other)
    }

    fn change(&self, json: &str) {
        self.room.change_lesson(&serde_json::from_str::<LessonChange>(json).unwrap());
    }

    fn board(&self) -> Value {
        serde_json::to_value(self.room.board()).unwrap()
    }
}

impl Pupil {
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
