//! `nimd export`.

use super::flags::{Flags, RecordKeys, ServerKeys};
use super::output::{NO_STUDENTS, Output, Writer};
use crate::config::RoomName;
use crate::record::{
    DateBound, Format, Grouping, Rooms, Runs, Selection, export, is_earlier_export,
};
use std::io::{self, Write};

const WRITER: Writer = Writer { command: "export", has_written: |file| is_earlier_export(file) };

const EXAMPLES: &str = "\
Examples:
  nimd export --output results.csv
  nimd export --room 7b --by student --since 2026-09-01
  nimd export --db term.db --by game --run all --format json";

/// Print the records as CSV or JSON; it works while the server runs
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ExportRecords {
    /// A row for each player of a run, each student of a room, or each game
    #[arg(long, value_enum, default_value = "player", ignore_case = true)]
    by: Grouping,
    /// Only this room
    #[arg(long, value_name = "NAME")]
    room: Option<RoomName>,
    /// Which run of the server [default: last, the newest with games; with a room or a date, all]
    #[arg(long, value_name = "N|last|all")]
    run: Option<Runs>,
    /// From this day on, in UTC, such as 2026-09-01
    #[arg(long, value_name = "DATE")]
    since: Option<DateBound>,
    /// Up to the end of this day
    #[arg(long, value_name = "DATE")]
    until: Option<DateBound>,
    /// CSV opens in a spreadsheet
    #[arg(long, value_enum, default_value = "csv", ignore_case = true)]
    format: Format,
    /// Include bots, and games that only bots played
    #[arg(long)]
    bots: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    flags: Flags<RecordKeys>,
}

impl ExportRecords {
    pub fn run(self, outer: &Flags<ServerKeys>) -> anyhow::Result<()> {
        let Self { by, room, run: runs, since, until, format, bots, output, flags } = self;
        let settings = flags.unchecked_settings(outer)?;
        let path = settings.records_to_read();
        let rooms = room.or_else(|| settings.room.clone()).map_or(Rooms::All, Rooms::Named);
        let sheet = export(&path, by, Selection { rooms, runs, since, until }, bots, format)?;
        let if_empty = match by {
            Grouping::Student => NO_STUDENTS,
            Grouping::Player | Grouping::Game => {
                "nothing matches; see --run, --room, --since, --until and --bots"
            }
        };
        let note = sheet.note_on_guests()?;
        let inputs = flags.files_named(outer, &settings);
        output.write(&WRITER, |out| sheet.write(out), &inputs, if_empty)?;
        if let Some(note) = note {
            let _ = writeln!(io::stderr(), "nimd: {note}");
        }
        Ok(())
    }
}
