//! From a saved file to rows of tidy cells.

use super::{RosterError, at_line};
use crate::text::{decode_file, tidy, without_fences};
use encoding_rs::{Encoding, WINDOWS_1252};

/// How a workbook or a PDF begins.
const OTHER_FORMATS: [&[u8]; 4] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf"];
/// A last row of our own. If it does not come out as a row, a quote has swallowed it.
const END: &str = "\0";

/// A row that is not empty, without the empty cells at its end.
pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

pub fn decode(bytes: &[u8]) -> Result<String, RosterError> {
    let not_text = || RosterError("this is not a text file; save the list as CSV".into());
    if OTHER_FORMATS.iter().any(|start| bytes.starts_with(start)) {
        return Err(not_text());
    }
    let text = decode_file(bytes).or_else(|why| {
        // A file that is partly UTF-8 would have those names garbled.
        let lines = || bytes.split(|byte| b"\r\n".contains(byte));
        let is_mixed = lines().any(|line| !line.is_ascii() && str::from_utf8(line).is_ok());
        if is_mixed || Encoding::for_bom(bytes).is_some() {
            return Err(why);
        }
        decode_file(WINDOWS_1252.decode_without_bom_handling(bytes).0.as_bytes())
    });
    let text = text.map_err(|why| RosterError(why.to_string()))?;
    let text = text.trim_end_matches('\0');
    if text.contains('\0') || text.trim_start().starts_with(['<', '{', '[']) {
        return Err(not_text());
    }
    Ok(without_fences(text))
}

/// Excel's first line, `sep=;`. It is blanked, so that the others keep their numbers.
pub fn take_declared_separator(text: &mut String) -> Option<u8> {
    let first = text.lines().next()?;
    let (word, rest) = first.trim_start_matches('"').split_at_checked(4)?;
    let separator = rest.bytes().next().filter(|_| word.eq_ignore_ascii_case("sep="))?;
    text.drain(..first.len());
    Some(separator).filter(u8::is_ascii)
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
                return Some(Err(at_line(
                    line,
                    "a quote (\") is never closed; close or remove it",
                )));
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

/// A line that is one quoted cell, without its quotes.
pub fn unquote(line: &str) -> Option<String> {
    let inside = line.strip_prefix('"')?.strip_suffix('"')?;
    (!inside.replace("\"\"", "").contains('"')).then(|| inside.replace("\"\"", "\""))
}
