//! `nimd codes`.

use super::flags::{Flags, RecordKeys, ServerKeys};
use super::output::{NO_STUDENTS, Output, Writer, begins_with_columns};
use crate::config::RoomName;
use crate::record::{Format, Sheet, codes};
use crate::text::{cut_short, printable};
use std::io::{self, Write};

const CUT_LINE: &str = "- - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - -";
/// A longer name would spill onto a second line, and push later slips across the edge of a page.
const LONGEST_HEADING: usize = 68;
const BEFORE_THE_CODE: &str = "      Connect, and then type your code:  ";
const WRITER: Writer = Writer {
    command: "codes",
    has_written: |text| {
        let is_slips = text.lines().nth(2).is_some_and(|line| line.starts_with(BEFORE_THE_CODE));
        is_slips || begins_with_columns(text, &["id", "real_name", "name", "code"])
    },
};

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

/// A row of the sheet of codes.
#[derive(serde::Deserialize)]
struct Student {
    id: Option<String>,
    real_name: Option<String>,
    name: String,
    code: String,
}

impl Codes {
    pub fn run(self, outer: &Flags<ServerKeys>) -> anyhow::Result<()> {
        let settings = self.flags.unchecked_settings(outer)?;
        let room = self.room.as_ref().or(settings.room.as_ref());
        let sheet_format = match self.format {
            CodesFormat::Csv => Format::Csv,
            CodesFormat::Json | CodesFormat::Slips => Format::Json,
        };
        let sheet = codes(&settings.records_to_read(), room, sheet_format)?;
        let write_rows = |out: &mut dyn Write| match self.format {
            CodesFormat::Csv | CodesFormat::Json => sheet.write(out),
            CodesFormat::Slips => write_slips(sheet, out),
        };
        self.output.write(
            &WRITER,
            write_rows,
            &self.flags.files_named(outer, &settings),
            NO_STUDENTS,
        )
    }
}

/// Each slip is six lines, so that none straddles two pages of 60 or 66 lines. Returns how many.
fn write_slips(sheet: Sheet, out: &mut dyn Write) -> io::Result<u64> {
    let mut json = Vec::new();
    sheet.write(&mut json)?;
    let students: Vec<Student> = serde_json::from_slice(&json)?;
    for Student { id, real_name, name, code } in &students {
        let id = id.as_ref().map(|id| format!(" ({id})")).unwrap_or_default();
        let heading = printable(&format!("{}{id}", real_name.as_ref().unwrap_or(name)));
        writeln!(out, "  {}", cut_short(&heading, LONGEST_HEADING))?;
        writeln!(out)?;
        writeln!(out, "{BEFORE_THE_CODE}{code}")?;
        writeln!(out)?;
        writeln!(out, "  You play as {name}. Keep the code to yourself.")?;
        writeln!(out, "{CUT_LINE}")?;
    }
    Ok(students.len() as u64)
}
