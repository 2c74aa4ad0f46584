//! `nimd codes`.

use super::flags::{Flags, RecordKeys, ServerKeys};
use super::output::{NO_STUDENTS, Output, Writer};
use super::slips;
use crate::config::RoomName;
use crate::record::{Format, codes, is_earlier_codes, last_addresses};
use std::fs::File;
use std::io::{self, BufReader, Seek, Write};

const NO_ADDRESS: &str = "these slips have no address; start the room once, and print them again";
const WRITER: Writer = Writer { command: "codes", has_written };

/// Print a room's students and their codes; it works while the server runs
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  nimd codes --room 7b --output codes.csv\n  \
                        nimd codes --room 7b --format slips | lpr")]
pub struct Codes {
    /// The room, if the records have more than one
    #[arg(long, value_name = "NAME")]
    room: Option<RoomName>,
    /// CSV opens in a spreadsheet; slips are to print and cut up
    #[arg(long, value_enum, default_value = "csv", ignore_case = true)]
    format: CodesFormat,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    flags: Flags<RecordKeys>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum CodesFormat {
    Csv,
    Json,
    Slips,
}

impl Codes {
    pub fn run(self, outer: &Flags<ServerKeys>) -> anyhow::Result<()> {
        let settings = self.flags.unchecked_settings(outer)?;
        let path = settings.records_to_read();
        let room = self.room.as_ref().or(settings.room.as_ref());
        let inputs = self.flags.files_named(outer, &settings);
        let sheet_format = match self.format {
            CodesFormat::Csv => Format::Csv,
            CodesFormat::Json | CodesFormat::Slips => Format::Json,
        };
        let sheet = codes(&path, room, sheet_format)?;
        if self.format != CodesFormat::Slips {
            return self.output.write(&WRITER, |out| sheet.write(out), &inputs, NO_STUDENTS);
        }
        let mut json = Vec::new();
        sheet.write(&mut json)?;
        let students: Vec<slips::Student> = serde_json::from_slice(&json)?;
        let addresses = last_addresses(&path, room)?;
        if addresses.is_none() {
            let _ = writeln!(io::stderr(), "nimd: {NO_ADDRESS}");
        }
        let write_slips = |out: &mut dyn Write| slips::write(&students, addresses.as_ref(), out);
        self.output.write(&WRITER, write_slips, &inputs, NO_STUDENTS)
    }
}

fn has_written(file: &mut BufReader<File>) -> bool {
    if is_earlier_codes(&mut *file) {
        return true;
    }
    file.rewind().is_ok() && slips::are_all_of(file)
}
