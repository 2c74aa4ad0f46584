//! `nimd load`.

use super::block_on;
use crate::config::Value;
use crate::server::raise_open_file_limit;
use crate::tools::load::{Plan, Report, Tally, run_load};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

const SPARE_FILES: usize = 64;

/// Fill a server with bots that play real games, and check every reply
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nimd load --players 1000 --games 20
  nimd load --players 200 --duration 5m --pace 4s     rehearse a lesson")]
pub struct Load {
    /// The server
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:4000")]
    connect: String,
    /// How many play at once
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    players: u32,
    /// How many games each of them plays
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Play for this long instead
    #[arg(long, value_name = "TIME", conflicts_with = "games", value_parser = Duration::read, allow_hyphen_values = true)]
    duration: Option<Duration>,
    /// How long a player takes over each answer, on average
    #[arg(long, value_name = "TIME", default_value = "0", value_parser = Duration::read, allow_hyphen_values = true)]
    pace: Duration,
    /// How long to wait for a reply before it counts as an error
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = Duration::read, allow_hyphen_values = true)]
    timeout: Duration,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
}

impl Load {
    pub fn run(self) -> anyhow::Result<bool> {
        let Self { connect: address, players, games, duration, pace, timeout, json } = self;
        raise_open_file_limit(players as usize + SPARE_FILES);
        let plan = Plan {
            address,
            players,
            games: duration.is_none().then_some(games),
            duration,
            pace,
            timeout,
        };
        let report = block_on(run_with_progress(plan))?;
        // The status must not depend on whether anyone reads the report.
        let _ = if json {
            writeln!(io::stdout(), "{}", serde_json::to_string(&report)?)
        } else {
            write_report(&report)
        };
        Ok(report.errors == 0)
    }
}

/// The bar is drawn on stderr, and only if that is a terminal.
async fn run_with_progress(plan: Plan) -> Report {
    let tally = Arc::new(Tally::default());
    let duration = plan.duration;
    let all_games = u64::from(plan.players) * u64::from(plan.games.unwrap_or(0));
    let bar = ProgressBar::new(duration.map_or(all_games, |duration| duration.as_millis() as u64));
    bar.set_style(
        ProgressStyle::with_template("{wide_bar} {percent:>3}% {msg}")
            .expect("the template is well formed"),
    );
    let show_progress = async {
        loop {
            let (games, errors) = tally.so_far();
            bar.set_position(if duration.is_some() {
                bar.elapsed().as_millis() as u64
            } else {
                games
            });
            bar.set_message(format!("{games} games, {errors} errors"));
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    };
    let report = tokio::select! {
        report = run_load(plan, tally.clone()) => report,
        never = show_progress => never,
    };
    bar.finish_and_clear();
    report
}

fn write_report(report: &Report) -> io::Result<()> {
    let out = &mut io::stdout().lock();
    let latency = &report.latency_ms;
    writeln!(
        out,
        "players  {}\ngames    {} in {:.1} s",
        report.players, report.games, report.seconds
    )?;
    writeln!(
        out,
        "latency  p50 {} ms, p90 {} ms, p99 {} ms, max {} ms",
        latency.p50, latency.p90, latency.p99, latency.max
    )?;
    writeln!(out, "errors   {}", report.errors)?;
    report.causes.iter().try_for_each(|(cause, count)| writeln!(out, "{count:>7} x {cause}"))
}
