//! `cargo bench [-- NAME...]`: the figures of docs/performance.md. It needs Linux and two cores.

mod board;
mod commands;
mod floor;
mod history;
mod lasting;
mod lesson;
mod player;
mod process;
mod scale;
mod speed;
mod stopwatch;
mod stress;
mod teacher;
mod terminal;

use anyhow::{Context, Result, bail};
use std::time::Duration;

#[rustfmt::skip]
const BENCHMARKS: [&str; 16] = [
    "trip", "visit", "idle", "storm", "think", "scale", "views", "watchers", "pairing", "abuse",
    "churn", "restart", "crash", "term", "history", "commands",
];
/// A debug build only shows that a benchmark works, so the longer ones do a tenth as much there.
const SHRINK: usize = if cfg!(debug_assertions) { 10 } else { 1 };
/// A server that hangs must fail the benchmark, and not hang it too.
const LONGEST_RUN: Duration = Duration::from_secs(10 * 60);

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if arguments == ["floor"] {
        return Ok(floor::serve()?);
    }
    if !arguments.iter().any(|argument| argument == "--bench") {
        println!("These are benchmarks and not tests; run them with cargo bench.");
        return Ok(());
    }
    let named: Vec<_> =
        arguments.iter().map(String::as_str).filter(|name| !name.starts_with('-')).collect();
    process::prepare()?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    for &name in if named.is_empty() { &BENCHMARKS[..] } else { &named } {
        println!("\n== {name}");
        let bounded = async { tokio::time::timeout(LONGEST_RUN, run(name)).await };
        runtime.block_on(bounded).context("the server stopped answering")??;
    }
    Ok(())
}

async fn run(name: &str) -> Result<()> {
    match name {
        "trip" => speed::round_trips().await,
        "visit" => speed::visits().await,
        "idle" => scale::idle_memory().await,
        "storm" => speed::connection_storm().await,
        "think" => scale::think_delays().await,
        "scale" => scale::cpu_per_move().await,
        "views" => teacher::views().await,
        "watchers" => board::watchers().await,
        "pairing" => teacher::pairing().await,
        "abuse" => stress::abuse().await,
        "churn" => stress::churn().await,
        "restart" => lasting::restart().await,
        "crash" => lasting::crash().await,
        "term" => lasting::term().await,
        "history" => history::writes().await,
        "commands" => commands::every_command().await,
        _ => bail!("there is no benchmark called {name}; they are {}", BENCHMARKS.join(", ")),
    }
}

/// The value below which this share of the values lie.
fn quantile(values: &mut [f64], share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share).round() as usize]
}

fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}
