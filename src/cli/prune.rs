//! `nimd prune`.

use super::flags::{Flags, RecordKeys, ServerKeys};
use crate::record::{Keep, prune};
use crate::text::counted;
use std::io::{self, Write};
use std::time::Duration;

/// Delete old runs from the records. With both rules, a run stays if either keeps it
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("rule").required(true).multiple(true),
    after_help = "Examples:\n  nimd prune --keep 10\n  nimd prune --older-than 90d --dry-run"
)]
pub struct Prune {
    /// Keep the newest N runs that have games
    #[arg(long, value_name = "N", group = "rule")]
    keep: Option<u32>,
    /// Keep the runs with a game more recent than this, such as 90d or 6months
    #[arg(long, value_name = "TIME", group = "rule", value_parser = read_age, allow_hyphen_values = true)]
    older_than: Option<Duration>,
    /// Say what would go, and delete nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    flags: Flags<RecordKeys>,
}

impl Prune {
    pub fn run(self, outer: &Flags<ServerKeys>) -> anyhow::Result<()> {
        let keep =
            Keep { newest: self.keep.unwrap_or(0), within: self.older_than.unwrap_or_default() };
        let pruned = prune(&self.flags.settings(outer)?.records_to_read(), &keep, self.dry_run)?;
        let verb = if self.dry_run { "Would delete" } else { "Deleted" };
        Ok(writeln!(
            io::stdout(),
            "{verb} {}, with {}.",
            counted(pruned.runs, "run"),
            counted(pruned.games, "game")
        )?)
    }
}

/// Stricter than a setting's time: `90` taken for seconds, or `6m` for minutes, would delete all.
fn read_age(text: &str) -> Result<Duration, &'static str> {
    let text = text.trim().to_lowercase();
    let is_ambiguous = text.split(|c: char| !c.is_alphabetic()).any(|unit| unit == "m");
    let age = humantime::parse_duration(&text).ok().filter(|_| !is_ambiguous);
    age.ok_or("write an age with a unit that has one meaning, such as 12h, 90d, 6months or 1year")
}
