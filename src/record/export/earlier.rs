//! Tells a sheet that nimd wrote from a file that has someone's own work in it.

use super::columns::{self, Column, Kind};
use csv::StringRecord;
use serde_json::{Map, Value};
use std::io::BufRead;

/// Whether this is an export of any kind, with nothing added.
pub fn is_earlier_export(file: impl BufRead) -> bool {
    is_one_of(&[columns::BY_PLAYER, columns::BY_STUDENT, columns::BY_GAME], file)
}

/// Whether this is a sheet of codes, with nothing added.
pub fn is_earlier_codes(file: impl BufRead) -> bool {
    is_one_of(&[columns::CODES], file)
}

fn is_one_of(sheets: &[&[Column]], mut file: impl BufRead) -> bool {
    let is_json = file.fill_buf().is_ok_and(|start| start.starts_with(b"["));
    if is_json { is_json_of(sheets, file) } else { is_csv_of(sheets, file) }
}

/// A spreadsheet that saves the file again changes its mark or its line ends, or writes `TRUE`.
fn is_csv_of(sheets: &[&[Column]], mut file: impl BufRead) -> bool {
    let mut first_line = Vec::new();
    if file.read_until(b'\n', &mut first_line).is_err() {
        return false;
    }
    for sheet in sheets {
        let headings = columns::headings(sheet);
        if first_line == format!("\u{feff}{}\r\n", headings.join(",")).as_bytes() {
            let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(file);
            let is_own =
                |row: StringRecord| row.len() == headings.len() && has_booleans(sheet, &row);
            return reader.records().all(|row| row.is_ok_and(is_own));
        }
    }
    false
}

/// A row that someone has added, of totals say, has neither `true` nor `false`.
fn has_booleans(sheet: &[Column], row: &StringRecord) -> bool {
    let mut cells = sheet.iter().zip(row);
    cells.all(|(Column(_, kind), cell)| *kind != Kind::Boolean || matches!(cell, "true" | "false"))
}

/// JSON is written with each row on a line of its own, so it need not all be in memory.
fn is_json_of(sheets: &[&[Column]], file: impl BufRead) -> bool {
    let all_headings: Vec<_> = sheets.iter().map(|sheet| columns::headings(sheet)).collect();
    let is_own_line = |line: &str| {
        if line == "[" || line == "]" {
            return true;
        }
        let row = serde_json::from_str::<Map<String, Value>>(line.trim_end_matches(','));
        row.is_ok_and(|row| all_headings.iter().any(|headings| row.keys().eq(headings)))
    };
    file.lines().all(|line| line.is_ok_and(|line| is_own_line(&line)))
}
