//! `nimd codes`.

use super::flags::{Flags, RecordKeys, ServerKeys};
use super::output::{NO_STUDENTS, Output};
use crate::config::RoomName;
use crate::record::{Format, codes};

/// Print a room's students and their codes; it works while the server runs
#[derive(clap::Args)]
#[command(after_help = "Example:\n  nimd codes --room 7b --output codes.csv")]
pub struct Codes {
    /// The room, if the records have more than one
    #[arg(long, value_name = "NAME")]
    room: Option<RoomName>,
    /// CSV opens in a spreadsheet
    #[arg(long, value_enum, default_value = "csv", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    flags: Flags<RecordKeys>,
}

impl Codes {
    pub fn run(self, outer: &Flags<ServerKeys>) -> anyhow::Result<()> {
        let settings = self.flags.unchecked_settings(outer)?;
        let room = self.room.as_ref().or(settings.room.as_ref());
        let sheet = codes(&settings.records_to_read(), room, self.format)?;
        self.output.write(sheet, &self.flags.files_named(outer, &settings), NO_STUDENTS)
    }
}
