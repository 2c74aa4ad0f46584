//! Reports in files, and whether a file is one that may be replaced.
//!
//! A teacher may fill in a score or add a comment, and then grade again when late work comes in.

use super::{COLUMNS, Format, STUDENT_COLUMNS};
use serde_json::Value;
use std::io::Read;

const BEFORE_THE_LENGTH: &str = "\nEnd of the report, after ";

impl Format {
    /// What a file gets. Text has no fixed shape, so it ends with its length, which shows an edit.
    pub fn for_file(self, mut report: Vec<u8>) -> Vec<u8> {
        if self == Self::Text {
            report.extend(last_line(report.len()).bytes());
        }
        report
    }

    /// Whether a report in this format may replace the file, which must be a report with nothing added.
    pub fn may_replace(self, file: impl Read) -> bool {
        let Ok(text) = std::io::read_to_string(file) else { return false };
        match serde_json::from_str(&text) {
            // An autograder's script often writes results beforehand, in case it is cut short.
            Ok(Value::Object(fields)) => self == Self::Gradescope || fields.contains_key("tests"),
            Ok(Value::Array(rows)) => rows.iter().all(is_result),
            _ => is_unedited_text(&text) || is_unedited_csv(&text),
        }
    }
}

/// Whether text can only be a report of results as nimd saved it, and so is no student's work.
pub fn is_saved_report(text: &str) -> bool {
    match serde_json::from_str::<Vec<Value>>(text) {
        Ok(rows) => !rows.is_empty() && rows.iter().all(is_result),
        Err(_) => is_unedited_text(text) || is_unedited_csv(text),
    }
}

fn is_result(row: &Value) -> bool {
    row.get("logic_passed").is_some()
}

fn last_line(length: usize) -> String {
    format!("{BEFORE_THE_LENGTH}{length} bytes.\n")
}

fn is_unedited_text(text: &str) -> bool {
    text.rfind(BEFORE_THE_LENGTH).is_some_and(|length| text[length..] == last_line(length))
}

fn is_unedited_csv(text: &str) -> bool {
    // The reader fails at a row that has more cells than there are headings, or fewer.
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let Ok(headings) = reader.headers() else { return false };
    let headings: Vec<_> = headings.iter().collect();
    let after_students = headings.strip_prefix(&STUDENT_COLUMNS).unwrap_or(&headings);
    after_students == COLUMNS
        && reader.deserialize().all(|row| row.is_ok_and(Marks::are_as_written))
}

/// The cells of a row that a teacher is most likely to change.
#[derive(serde::Deserialize)]
struct Marks {
    score: Option<u32>,
    score_at_least: u32,
    question: Option<String>,
    /// A spreadsheet saves `true` as `TRUE`, which does not read as this.
    #[serde(rename = "late")]
    _late: Option<bool>,
}

impl Marks {
    /// The score is left empty while there is a question, and is otherwise all the confirmed points.
    fn are_as_written(self) -> bool {
        self.score.is_none_or(|score| self.question.is_none() && score == self.score_at_least)
    }
}
