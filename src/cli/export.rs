//! `nimd export`.

use super::flags::{Flags, RecordKeys, ServerKeys};
use crate::record::{Export, Format, Grouping, Runs};
use std::io::{self, BufWriter};

/// Print the records as CSV or JSON; it works while the server runs
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  nimd export > results.csv\n  nimd export --db term.db --by game --run all --format json"
)]
pub struct ExportRecords {
    /// A row for each player, or for each game
    #[arg(long, value_enum, default_value = "player", ignore_case = true)]
    by: Grouping,
    /// Which run of the server; last is the newest that has games
    #[arg(long, value_name = "N|last|all", default_value = "last")]
    run: Runs,
    /// CSV opens in a spreadsheet
    #[arg(long, value_enum, default_value = "csv", ignore_case = true)]
    format: Format,
    /// Include bots, and games that only bots played
    #[arg(long)]
    bots: bool,
    #[command(flatten)]
    flags: Flags<RecordKeys>,
}

impl ExportRecords {
    pub fn run(self, outer: &Flags<ServerKeys>) -> anyhow::Result<()> {
        let Self { by, run: runs, format, bots, flags } = self;
        let sheet =
            Export { by, runs, format, bots }.read(&flags.settings(outer)?.records_to_read())?;
        Ok(sheet.write(BufWriter::new(io::stdout().lock()))?)
    }
}
