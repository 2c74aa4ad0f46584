//! Writes CSV so that a spreadsheet shows what people typed as text.

use std::io::{self, Write};

const MONTHS: &str =
    "january february march april may june july august september october november december";

/// Begins a CSV file. Without the BOM, Excel reads UTF-8 in the local code page.
pub fn begin_csv<W: Write>(mut out: W) -> io::Result<csv::Writer<W>> {
    out.write_all("\u{feff}".as_bytes())?;
    Ok(csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out))
}

/// Puts an apostrophe before what a spreadsheet would take for a formula, a number or a date.
pub fn as_spreadsheet_text(name: &str) -> String {
    let lower = name.to_lowercase();
    let word_length = lower.find(|c: char| !c.is_alphabetic()).unwrap_or(lower.len());
    let (word, rest) = lower.split_at(word_length);
    let is_date = word.len() >= 3
        && MONTHS.split(' ').any(|month| month.starts_with(word))
        && rest.contains(char::is_numeric);
    // With no word at its start, it may be a number, a date or a formula.
    let is_value = word.is_empty() || is_date || matches!(&*lower, "true" | "false");
    if is_value { without_formulas(&format!("'{name}")) } else { without_formulas(name) }
}

/// Marks only what could be a formula. An id stays as it is, to match the school's own lists.
pub fn without_formulas(text: &str) -> String {
    let mut cell = String::new();
    // Where the list separator is a semicolon, another cell begins after each one.
    for piece in text.split_inclusive(';') {
        let is_harmless = |c: char| c.is_alphanumeric() || c == '\'' || c == '#';
        if !piece.trim_start().starts_with(is_harmless) {
            cell.push('\'');
        }
        cell.push_str(piece);
    }
    cell
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_spreadsheet_would_work_out_is_marked() {
        for (name, cell) in [("Pupil; 7b", "Pupil; 7b"), ("A; -1", "A;' -1"), ("7;@x", "'7;'@x")] {
            assert_eq!(as_spreadsheet_text(name), cell);
        }
        assert_eq!(["007", "#001", "=7"].map(without_formulas), ["007", "#001", "'=7"]);
    }
}
