//! The students' codes as text to print and cut up.

use crate::record::RoomAddresses;
use crate::text::{cut_short, printable};
use std::io::{self, BufRead, Write};

/// With this many lines, no slip straddles two pages of 60 or 66 lines.
const LINES_PER_SLIP: usize = 6;
/// A longer name would spill onto a second line, and push later slips across the edge of a page.
const LONGEST_HEADING: usize = 68;

const IN_A_TERMINAL: &str = "      In a terminal:  ";
const IN_A_BROWSER: &str = "      In a browser:   ";
const BEFORE_THE_CODE: &str = "      Connect, and then type your code:  ";
const BEFORE_THE_NAME: &str = "  You play as ";
const CUT_LINE: &str = "- - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - -";

/// A row of the sheet of codes.
#[derive(serde::Deserialize)]
pub struct Student {
    id: Option<String>,
    real_name: Option<String>,
    name: String,
    code: String,
}

/// Returns how many slips there are.
pub fn write(
    students: &[Student],
    addresses: Option<&RoomAddresses>,
    out: &mut dyn Write,
) -> io::Result<u64> {
    let nc_line = address_line(IN_A_TERMINAL, addresses.map_or("", |addresses| &addresses.nc));
    let url_line = address_line(IN_A_BROWSER, addresses.map_or("", |addresses| &addresses.url));
    for Student { id, real_name, name, code } in students {
        let id = id.as_ref().map(|id| format!(" ({id})")).unwrap_or_default();
        let heading = printable(&format!("{}{id}", real_name.as_ref().unwrap_or(name)));
        let slip: [&str; LINES_PER_SLIP] = [
            &format!("  {}", cut_short(&heading, LONGEST_HEADING)),
            &nc_line,
            &url_line,
            &format!("{BEFORE_THE_CODE}{code}"),
            &format!("{BEFORE_THE_NAME}{name}. Keep the code to yourself."),
            CUT_LINE,
        ];
        writeln!(out, "{}", slip.join("\n"))?;
    }
    Ok(students.len() as u64)
}

/// The line is left empty if there is no such address.
fn address_line(label: &str, address: &str) -> String {
    if address.is_empty() { String::new() } else { format!("{label}{}", printable(address)) }
}

/// Whether a file has slips, and no line of anyone's own.
pub fn are_all_of(file: impl BufRead) -> bool {
    let starts = [IN_A_TERMINAL, IN_A_BROWSER, BEFORE_THE_CODE, BEFORE_THE_NAME];
    let mut lines = 0;
    for line in file.lines() {
        let Ok(line) = line else { return false };
        lines += 1;
        let is_own = match lines % LINES_PER_SLIP {
            // The heading may be any name.
            1 => true,
            0 => line == CUT_LINE,
            _ => line.is_empty() || starts.iter().any(|start| line.starts_with(start)),
        };
        if !is_own {
            return false;
        }
    }
    lines % LINES_PER_SLIP == 0
}
