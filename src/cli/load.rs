//! `nimd load`.

use super::block_on;
use crate::config::Value;
use crate::server::raise_open_file_limit;
use crate::tools::load::{Latency, Length, Plan, Report, Tally, run_load};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

/// Each player takes one open file, and nimd needs these beside them.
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
        raise_open_file_limit(self.players as usize + SPARE_FILES);
        let plan = Plan {
            address: self.connect,
            players: self.players,
            length: self.duration.map_or(Length::Games(self.games), Length::Time),
            pace: self.pace,
            timeout: self.timeout,
        };
        let report = block_on(run_with_progress(plan))?;
        // The status must not depend on whether anyone reads the report.
        let _ = if self.json {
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
    let length = plan.length;
    let bar = ProgressBar::new(match length {
        Length::Games(games_each) => u64::from(plan.players) * u64::from(games_each),
        Length::Time(time) => time.as_millis() as u64,
    });
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}% {msg}");
    bar.set_style(style.expect("the template is well formed"));
    let show_progress = async {
        loop {
            let games = tally.games();
            let errors = tally.errors();
            bar.set_position(match length {
                Length::Games(_) => games,
                Length::Time(_) => bar.elapsed().as_millis() as u64,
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
    let Latency { p50, p90, p99, max } = report.latency_ms;
    writeln!(out, "players  {}", report.players)?;
    writeln!(out, "games    {} in {:.1} s", report.games, report.seconds)?;
    writeln!(out, "latency  p50 {p50} ms, p90 {p90} ms, p99 {p99} ms, max {max} ms")?;
    writeln!(out, "errors   {}", report.errors)?;
    for (cause, count) in &report.causes {
        writeln!(out, "{count:>7} x {cause}")?;
    }
    Ok(())
}
