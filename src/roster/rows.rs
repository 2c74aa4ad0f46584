//! Turns a saved file into rows of tidy cells.

use super::RosterError;
use crate::config::TextEncoding;
use crate::text::{decode_file, tidy, unicode_encoding_of, without_fences};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, WINDOWS_1252};

const SEPARATORS: &[u8] = b"\t;,";
/// How far down the headings may be, in rows that are not empty.
const MAX_TITLE_ROWS: usize = 30;
const FEW_LINES: usize = 5;
/// The first bytes of workbooks, PDF and RTF.
const OTHER_FORMATS: [&[u8]; 4] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf"];
/// A row that is added at the end. If it turns up inside a cell, a quote was never closed.
const END: &str = "\0";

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

/// `chosen` is used only for a file that is neither UTF-8 nor UTF-16, so that it can stay in a
/// settings file when the list is saved again.
pub fn decode(
    bytes: &[u8],
    chosen: Option<TextEncoding>,
) -> Result<(String, &'static Encoding), RosterError> {
    let not_text = || RosterError::new("this is not a text file; save the list as CSV");
    if OTHER_FORMATS.iter().any(|start| bytes.starts_with(start)) {
        return Err(not_text());
    }
    let as_unicode = decode_file(bytes).map(|text| (text, unicode_encoding_of(bytes)));
    let decoded = as_unicode.or_else(|why| {
        let encoding = chosen.map_or_else(|| detect_encoding(bytes), |chosen| chosen.0);
        if Encoding::for_bom(bytes).is_some() || is_partly_utf8(bytes, encoding) {
            return Err(why);
        }
        let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
        Ok((decode_file(text.ok_or(why)?.as_bytes())?, encoding))
    });
    let (text, encoding) = decoded.map_err(|why| RosterError::new(why.to_string()))?;
    let text = text.trim_end_matches('\0');
    if text.contains('\0') || text.trim_start().starts_with(['<', '{', '[']) {
        return Err(not_text());
    }
    Ok((without_fences(text), encoding))
}

/// A few accented names are little to go by, and the detector misreads about one Western list in
/// twenty that has only one. So while such a list reads as letters in Windows-1252, the detector is
/// told that it comes from a Western country.
fn detect_encoding(bytes: &[u8]) -> &'static Encoding {
    let as_western = WINDOWS_1252.decode_without_bom_handling(bytes).0;
    let is_letter = |c: char| c.is_ascii() || c.is_alphabetic() || c.is_whitespace() || c == '’';
    let leans_western =
        non_ascii_lines(bytes).count() <= FEW_LINES && as_western.chars().all(is_letter);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(leans_western.then_some(b"fr"), Utf8Detection::Deny)
}

fn non_ascii_lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(|byte| b"\r\n".contains(byte)).filter(|line| !line.is_ascii())
}

/// Such a file was joined from two, and no one encoding gives all of its names. In an encoding of
/// several bytes a character, a few short lines are valid UTF-8 by chance.
fn is_partly_utf8(bytes: &[u8], other: &'static Encoding) -> bool {
    let valid = non_ascii_lines(bytes).filter(|line| str::from_utf8(line).is_ok()).count();
    valid > if other.is_single_byte() { 0 } else { non_ascii_lines(bytes).count() / 4 }
}

/// The separators to try. Excel's first line, `sep=;`, names the only one. That line is blanked,
/// so that the others keep their numbers.
pub fn take_separators(text: &mut String) -> Vec<u8> {
    let first = text.lines().next().unwrap_or_default();
    match first.trim_start_matches('"').as_bytes().split_at_checked(4) {
        Some((word, &[separator, ..])) if word.eq_ignore_ascii_case(b"sep=") => {
            text.drain(..first.len());
            if separator.is_ascii() { vec![separator] } else { SEPARATORS.to_vec() }
        }
        _ => SEPARATORS.to_vec(),
    }
}

/// The rows among which the headings may be.
pub fn top_rows(text: &str, separator: u8) -> Vec<Row> {
    split(text, separator).flatten().take(MAX_TITLE_ROWS).collect()
}

/// For a table whose headings are not understood: the separator that splits the most rows, and
/// the first row of the full width.
pub fn likeliest_table(text: &str, separators: &[u8]) -> Option<(u8, Row)> {
    let tables = separators.iter().filter_map(|&separator| {
        let mut rows = top_rows(text, separator);
        rows.retain(|row| row.cells.len() > 1);
        let split_rows = rows.len();
        let top_row = rows.into_iter().rev().max_by_key(|row| row.cells.len())?;
        Some((split_rows, separator, top_row))
    });
    let best = tables.rev().max_by_key(|(split_rows, _, row)| (*split_rows, row.cells.len()));
    best.map(|(_, separator, row)| (separator, row))
}

pub fn split(text: &str, separator: u8) -> impl Iterator<Item = Result<Row, RosterError>> {
    let text = format!("{}\n{END}\n", without_spaces_before_quotes(text, separator.into()));
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(std::io::Cursor::new(text));
    let mut record = csv::StringRecord::new();
    std::iter::from_fn(move || {
        loop {
            let start = reader.position().clone();
            // It cannot fail: the text is in memory, and rows may have any length.
            reader.read_record(&mut record).ok().filter(|&more| more && &record[0] != END)?;
            let from_start = reader.get_ref().get_ref().bytes().skip(start.byte() as usize);
            let line = start.line() as usize + from_start.take_while(|&byte| byte == b'\n').count();
            if record.as_slice().contains(END) {
                let why = "a quote (\") is never closed; close or remove it";
                return Some(Err(RosterError::at_line(line, why)));
            }
            let mut cells: Vec<_> = record.iter().map(tidy).collect();
            while cells.pop_if(|cell| cell.is_empty()).is_some() {}
            if !cells.is_empty() {
                return Some(Ok(Row { line, cells }));
            }
        }
    })
}

/// People type `7, "Lovelace, Ada"`, but a quote counts only at the very start of a cell.
fn without_spaces_before_quotes(text: &str, separator: char) -> String {
    let (mut result, mut is_quoted) = (String::with_capacity(text.len()), false);
    for piece in text.split_inclusive('"') {
        let before = piece.strip_suffix('"').map(|before| before.trim_end_matches(' '));
        match before.filter(|before| !is_quoted && before.ends_with([separator, '\n'])) {
            Some(before) => result.extend([before, "\""]),
            None => result.push_str(piece),
        }
        is_quoted = !is_quoted;
    }
    result
}
