//! One bot of the load generator.

use super::plan::{Length, Plan};
use super::referee::{Heard, Referee};
use super::tally::Tally;
use crate::game::MAX_SET_COUNT;
use crate::protocol::{Client, Farewell, parting_words};
use crate::tools::connect::connect;
use anyhow::{Context, bail};
use futures::{SinkExt, StreamExt};
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout, timeout_at};
use tokio_util::codec::{Framed, LinesCodec};

const NO_BOT_MODE: &str = "no hello came in answer to bot, so the server has no bot mode; --classic and --assignment have none";
const MAX_MESSAGE: usize = 64 * 1024;
/// How long a bot waits while the room is paused, or while it is a person's turn.
const HUMAN_PATIENCE: Duration = Duration::from_secs(300);
/// The share of moves made at random, so that the bots go down many branches and lose some games.
const CARELESSNESS: f64 = 0.4;
/// A size may arrive late, at the menu. These are above the menu's numbers, so they choose nothing.
const SIZES: RangeInclusive<u16> = 7..=12;

struct Bot {
    lines: Framed<TcpStream, LinesCodec>,
    plan: Arc<Plan>,
    tally: Arc<Tally>,
    referee: Referee,
    games_played: u32,
    /// This is added to each size, once the room's `take=` rule has allowed no move at a small one.
    extra_size: u16,
    due: Option<Due>,
    /// When the last answer was sent, until the first line of its reply comes.
    sent_at: Option<Instant>,
    is_paused: bool,
    waits_for_player: bool,
    /// After an interruption, no prompt is answered until the server has echoed this word.
    marker: Option<String>,
    /// The server's last error. The bot fails at the next prompt, unless an interruption explains it.
    refusal: Option<String>,
}

/// A prompt that the bot has yet to answer.
struct Due {
    kind: String,
    answer_at: Instant,
}

/// Connects one bot, and plays until the plan is done. The whole run began at `started`.
pub async fn play(plan: Arc<Plan>, started: Instant, tally: Arc<Tally>) -> anyhow::Result<()> {
    let stream = connect(&plan.address, plan.timeout).await?;
    let mut lines =
        Framed::with_capacity(stream, LinesCodec::new_with_max_length(MAX_MESSAGE), 2048);
    timeout(plan.timeout, greet(&mut lines)).await.context(NO_BOT_MODE)??;
    let mut bot = Bot::new(lines, plan.clone(), tally);
    match plan.length {
        Length::Games(_) => bot.play().await?,
        Length::Time(time) => match timeout_at(started + time, bot.play()).await {
            Ok(outcome) => outcome?,
            Err(_time_is_up) => {}
        },
    }
    // The games are over, so a failure to leave is no error of the server's.
    let _ = timeout(plan.timeout, bot.leave()).await;
    Ok(())
}

/// Asks for bot mode, and reads up to the server's hello.
async fn greet(lines: &mut Framed<TcpStream, LinesCodec>) -> anyhow::Result<()> {
    // If this fails the server has refused us, and its reason is still there to be read.
    let _ = lines.send("bot").await;
    while let Some(Ok(line)) = lines.next().await {
        if serde_json::from_str(&line).is_ok_and(|heard: Heard| heard.message_type == "hello") {
            return Ok(());
        }
        if is_refusal(&line) {
            bail!("the server refused the connection: {line}");
        }
    }
    bail!(NO_BOT_MODE)
}

fn is_refusal(line: &str) -> bool {
    [Farewell::ServerFull, Farewell::AddressFull]
        .into_iter()
        .any(|why| parting_words(Client::Socket, why).trim_end() == line)
}

impl Bot {
    fn new(lines: Framed<TcpStream, LinesCodec>, plan: Arc<Plan>, tally: Arc<Tally>) -> Self {
        Self {
            lines,
            plan,
            tally,
            referee: Referee::default(),
            games_played: 0,
            extra_size: 0,
            due: None,
            sent_at: None,
            is_paused: false,
            waits_for_player: false,
            marker: None,
            refusal: None,
        }
    }

    async fn play(&mut self) -> anyhow::Result<()> {
        // Only a message that advances the game resets this, so chatter cannot delay the time-out.
        let mut progress_at = Instant::now();
        while !self.has_played_enough() {
            let wake_at = match &self.due {
                Some(due) => due.answer_at,
                None => progress_at + self.patience(),
            };
            if let Some(line) = self.next_line_before(wake_at).await? {
                if self.hear(&line).await? {
                    progress_at = Instant::now();
                }
            } else {
                let due = self.due.take().context("the server stopped answering")?;
                self.answer(&due.kind).await?;
                progress_at = Instant::now();
            }
        }
        Ok(())
    }

    fn has_played_enough(&self) -> bool {
        matches!(self.plan.length, Length::Games(games) if self.games_played >= games)
    }

    fn patience(&self) -> Duration {
        if self.is_paused || self.waits_for_player { HUMAN_PATIENCE } else { self.plan.timeout }
    }

    /// Returns `None` if no line has come by the deadline.
    async fn next_line_before(&mut self, deadline: Instant) -> anyhow::Result<Option<String>> {
        // A timer rounds up to the next millisecond, which would be most of a round trip.
        if deadline <= Instant::now() {
            return Ok(None);
        }
        match timeout_at(deadline, self.lines.next()).await {
            Ok(Some(line)) => Ok(Some(line?)),
            Ok(None) => bail!("the server closed the connection"),
            Err(_elapsed) => Ok(None),
        }
    }

    /// Quits with Ctrl-C, so that the server keeps no dropped player and no opponent waits.
    async fn leave(&mut self) -> anyhow::Result<()> {
        self.lines.send("\u{3}").await?;
        self.lines.get_mut().shutdown().await?;
        while let Some(line) = self.lines.next().await {
            line?;
        }
        Ok(())
    }

    /// Returns whether the message moved the game on.
    async fn hear(&mut self, line: &str) -> anyhow::Result<bool> {
        let heard: Heard =
            serde_json::from_str(line).context("a line was not a message of the bot protocol")?;
        self.referee.hear(&heard)?;
        if let Some(sent_at) = self.sent_at.take()
            && !self.is_paused
        {
            self.tally.count_reply(sent_at.elapsed());
        }
        match (heard.message_type.as_str(), heard.event.as_str()) {
            ("prompt", _) => {
                if let Some(refusal) = &self.refusal {
                    bail!("the server refused a good answer: {refusal}");
                }
                if self.marker.is_none() {
                    let pause = self.plan.pace.mul_f64(0.5 + fastrand::f64());
                    self.due = Some(Due { kind: heard.kind, answer_at: Instant::now() + pause });
                }
                self.waits_for_player = false;
            }
            ("result", _) if heard.reason == "last_move" => {
                self.games_played += 1;
                self.tally.count_game();
            }
            ("result", _) | (_, "paired" | "practice_set" | "round_begins") => {
                self.get_back_in_step().await?
            }
            (_, "game_set") if heard.now => self.get_back_in_step().await?,
            ("start", _) => self.due = None,
            ("turn", _) => self.waits_for_player = true,
            (_, "paused" | "unpaused") => self.is_paused = heard.event == "paused",
            ("info", _) if heard.echo.is_some() && heard.echo == self.marker => self.marker = None,
            ("error", _) if heard.code == "bad_game" && self.extra_size == 0 => {
                self.extra_size = MAX_SET_COUNT
            }
            ("error", _) if self.marker.is_none() => self.refusal = Some(heard.text),
            ("goodbye", _) => bail!("the server ended the connection: {}", heard.text),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The teacher or an opponent has changed the game, perhaps under an answer already sent,
    /// which may be dropped, refused or played. An echo comes after every earlier line, so it
    /// marks the point after which every prompt is new.
    async fn get_back_in_step(&mut self) -> anyhow::Result<()> {
        self.due = None;
        self.refusal = None;
        self.referee.excuse_next_move();
        let marker = self.marker.insert(format!("{:08x}", fastrand::u32(..)));
        Ok(self.lines.send(format!("echo {marker}")).await?)
    }

    async fn answer(&mut self, kind: &str) -> anyhow::Result<()> {
        let answer = match kind {
            "size" => (fastrand::u16(SIZES) + self.extra_size).to_string(),
            "order" => if fastrand::bool() { "first" } else { "second" }.to_owned(),
            "move" => {
                let is_careless = fastrand::f64() < CARELESSNESS;
                let chosen = self.referee.choose(is_careless).context("no move is possible")?;
                format!("{} {}", chosen.pile, chosen.count)
            }
            // After a match, `again` would wait for the other player.
            "menu" => "computer".to_owned(),
            _ => bail!("the room is closed to newcomers"),
        };
        self.sent_at = Some(Instant::now());
        Ok(self.lines.send(answer).await?)
    }
}
