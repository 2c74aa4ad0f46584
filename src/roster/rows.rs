//! Splits a list's text into rows of tidy cells.

use super::RosterError;
use crate::text::tidy;
use std::cmp::Reverse;

const SEPARATORS: &[u8] = b"\t;,";
/// How far down the headings may be, in rows that are not empty.
const MAX_TITLE_ROWS: usize = 30;

/// A row that is not empty, without the empty cells at its end.
pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, at: usize) -> &str {
        self.cells.get(at).map_or("", String::as_str)
    }
}

/// The separators to try. Excel's first line, `sep=;`, names the only one. That line is blanked,
/// so that the others keep their numbers.
pub fn take_separators(text: &mut String) -> Vec<u8> {
    let first = text.lines().next().unwrap_or_default();
    let lower_case = first.trim_start_matches('"').to_ascii_lowercase();
    let named = lower_case.strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    let Some(separator) = named else { return SEPARATORS.to_vec() };
    text.drain(..first.len());
    if separator.is_ascii() { vec![separator] } else { SEPARATORS.to_vec() }
}

/// The rows among which the headings may be.
pub fn top_rows(text: &str, separator: u8) -> Vec<Row> {
    split(text, separator).flatten().take(MAX_TITLE_ROWS).collect()
}

/// Finds a table whose headings are not understood. It returns the separator that splits the most
/// rows, and the first of the widest rows that it gives.
pub fn likeliest_table(text: &str, separators: &[u8]) -> Option<(u8, Row)> {
    let tables = separators.iter().filter_map(|&separator| {
        let mut rows = top_rows(text, separator);
        rows.retain(|row| row.cells.len() > 1);
        let split_rows = rows.len();
        let top_row = rows.into_iter().min_by_key(|row| Reverse(row.cells.len()))?;
        Some((split_rows, separator, top_row))
    });
    let best = tables.min_by_key(|(split_rows, _, row)| Reverse((*split_rows, row.cells.len())));
    best.map(|(_, separator, row)| (separator, row))
}

/// The rows that are not empty.
pub fn split(text: &str, separator: u8) -> impl Iterator<Item = Result<Row, RosterError>> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let rows = std::iter::from_fn(move || {
        let start = reader.position().clone();
        // Reading cannot fail: the text is in memory, and rows may have any length.
        if !reader.read_record(&mut record).unwrap_or(false) {
            return None;
        }
        let written = &text.as_bytes()[start.byte() as usize..reader.position().byte() as usize];
        let empty_lines = written.iter().take_while(|&&byte| byte == b'\n').count();
        Some(row_of(&record, written, start.line() as usize + empty_lines))
    });
    rows.filter(|row| !row.as_ref().is_ok_and(|row| row.cells.is_empty()))
}

/// The reader accepts any quoting, so the two mistakes that would change a class are refused here.
fn row_of(record: &csv::StringRecord, written: &[u8], line: usize) -> Result<Row, RosterError> {
    let quotes = written.iter().filter(|&&byte| byte == b'"').count();
    if quotes % 2 == 1 && record.as_slice().contains('\n') {
        return Err(RosterError::at_line(line, "a quote (\") is never closed; close or remove it"));
    }
    if record.iter().any(|cell| cell.starts_with(' ') && cell.trim_start().starts_with('"')) {
        let why = "a quote (\") counts only at the start of a cell; remove the space before it";
        return Err(RosterError::at_line(line, why));
    }
    let mut cells: Vec<_> = record.iter().map(tidy).collect();
    while cells.last().is_some_and(String::is_empty) {
        cells.pop();
    }
    Ok(Row { line, cells })
}
