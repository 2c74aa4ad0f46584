//! One bot of the load generator.

use super::plan::Plan;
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
    games: u32,
    /// Added to each size, once the room's `take=` rule has allowed no move at a small one.
    extra_size: u16,
    /// The kind of prompt to answer, and when.
    due: Option<(String, Instant)>,
    sent_at: Option<Instant>,
    is_paused: bool,
    waits_for_player: bool,
    /// After an interruption, no prompt is answered until the server has echoed this word.
    marker: Option<String>,
    /// The server's last error. The bot fails at the next prompt, unless an interruption explains it.
    refusal: Option<String>,
}

pub async fn play(plan: Arc<Plan>, started: Instant, tally: Arc<Tally>) -> anyhow::Result<()> {
    let stream = connect(&plan.address, plan.timeout).await?;
    let mut lines =
        Framed::with_capacity(stream, LinesCodec::new_with_max_length(MAX_MESSAGE), 2048);
    timeout(plan.timeout, greet(&mut lines)).await.context(NO_BOT_MODE)??;
    let end = plan.duration.map(|duration| started + duration);
    let mut bot = Bot {
        lines,
        plan: plan.clone(),
        tally,
        referee: Referee::default(),
        games: 0,
        extra_size: 0,
        due: None,
        sent_at: None,
        is_paused: false,
        waits_for_player: false,
        marker: None,
        refusal: None,
    };
    match end {
        Some(end) => timeout_at(end, bot.play()).await.unwrap_or(Ok(()))?,
        None => bot.play().await?,
    }
    // Quit properly, so that the server keeps no dropped player and no opponent waits.
    let leave = async {
        bot.lines.send("\u{3}").await.ok()?;
        bot.lines.get_mut().shutdown().await.ok()?;
        while bot.lines.next().await?.is_ok() {}
        Some(())
    };
    let _ = timeout(plan.timeout, leave).await;
    Ok(())
}

async fn greet(lines: &mut Framed<TcpStream, LinesCodec>) -> anyhow::Result<()> {
    // If this fails the server has refused us, and its reason is still there to be read.
    let _ = lines.send("bot").await;
    while let Some(Ok(line)) = lines.next().await {
        if serde_json::from_str(&line).is_ok_and(|heard: Heard| heard.class == "hello") {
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
    async fn play(&mut self) -> anyhow::Result<()> {
        // Only a message that advances the game resets this, so chatter cannot delay the time-out.
        let mut progress_at = Instant::now();
        while self.plan.games.is_none_or(|games| self.games < games) {
            let patience = if self.is_paused || self.waits_for_player {
                HUMAN_PATIENCE
            } else {
                self.plan.timeout
            };
            let wake_at = self.due.as_ref().map_or(progress_at + patience, |(_, at)| *at);
            // A timer rounds up to the next millisecond, which would be most of a round trip.
            let line = if wake_at > Instant::now() {
                timeout_at(wake_at, self.lines.next()).await.ok()
            } else {
                None
            };
            let has_progressed = match line {
                Some(line) => {
                    self.hear(&line.context("the server closed the connection")??).await?
                }
                None => {
                    let (kind, _) = self.due.take().context("the server stopped answering")?;
                    self.answer(&kind).await.map(|()| true)?
                }
            };
            if has_progressed {
                progress_at = Instant::now();
            }
        }
        Ok(())
    }

    async fn hear(&mut self, line: &str) -> anyhow::Result<bool> {
        let heard: Heard =
            serde_json::from_str(line).context("a line was not a message of the bot protocol")?;
        self.referee.hear(&heard)?;
        if let Some(sent_at) = self.sent_at.take()
            && !self.is_paused
        {
            self.tally.count_reply(sent_at.elapsed());
        }
        match (heard.class.as_str(), heard.event.as_str()) {
            ("prompt", _) => {
                if let Some(refusal) = &self.refusal {
                    bail!("the server refused a good answer: {refusal}");
                }
                let pause = self.plan.pace.mul_f64(0.5 + fastrand::f64());
                self.due = self.marker.is_none().then(|| (heard.kind, Instant::now() + pause));
                self.waits_for_player = false;
            }
            ("result", _) if heard.reason == "last_move" => {
                self.games += 1;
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
                let chosen = self
                    .referee
                    .choose(fastrand::f64() < CARELESSNESS)
                    .context("no move is possible")?;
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
