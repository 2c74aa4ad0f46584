//! Why a list was refused, and which choice would let it be read.

use crate::text::{cut_short, printable};
use std::fmt;

/// The most of a heading, a name or a row that a sentence quotes.
pub(super) const MAX_QUOTED: usize = 40;
/// The most columns or sheets that a sentence names.
const MAX_NAMED: usize = 30;

/// The option that says whether the first row is a heading, with `true` or `false`.
pub const SKIP_FIRST_ROW: &str = "skip_first_row";

/// Why a list was refused. It displays the cause, and [`Self::explain`] adds what to choose.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct RosterError {
    message: String,
    pub question: Option<Question>,
    /// The top row of the table, if there is one, so that columns can be chosen from it.
    pub headings: Vec<String>,
    /// The sheets of a workbook that have something in them.
    pub sheets: Vec<String>,
    /// The encoding in which the list was being read, if it got that far.
    pub encoding: Option<&'static str>,
}

/// What the teacher can choose, so that a list which was refused is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    Columns,
    Sheet,
    /// The names were read in an encoding that is only a guess.
    ConfirmEncoding,
    /// Some name cannot be read in the encoding that was tried.
    OtherEncoding,
    /// Nothing says whether a table's first row is a heading or a student.
    FirstRow,
}

impl RosterError {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            question: None,
            headings: Vec::new(),
            sheets: Vec::new(),
            encoding: None,
        }
    }

    pub(super) fn at_line(line: usize, why: impl fmt::Display) -> Self {
        Self::new(format!("line {line}: {why}"))
    }

    pub(super) fn too_large() -> Self {
        Self::new("this is over 1 MiB, the most for a roster; keep only the ids and the names")
    }

    pub(super) fn asking(self, question: Question) -> Self {
        Self { question: Some(question), ..self }
    }

    /// The cause, and what to choose if that would help.
    ///
    /// `spell` is given an option (`name`, `id`, `sheet`, `encoding` or [`SKIP_FIRST_ROW`]) and a
    /// value, and returns them as the caller's user would type them: as a flag, say, or in a query.
    pub fn explain(&self, spell: impl Fn(&str, &str) -> String) -> String {
        let cure = match self.question {
            None => return self.message.clone(),
            Some(Question::Columns) => format!(
                "Its columns are {}. Choose among them with {} and {}",
                list_numbered(&self.headings),
                spell("name", "COLUMNS"),
                spell("id", "COLUMN"),
            ),
            Some(Question::Sheet) => format!(
                "Its sheets are {}. Choose one with {}",
                list_numbered(&self.sheets),
                spell("sheet", "SHEET"),
            ),
            Some(Question::ConfirmEncoding) => format!(
                "If that is right, add {}. If not, save the list as CSV UTF-8 or as a workbook",
                spell("encoding", self.encoding.unwrap_or_default()),
            ),
            Some(Question::FirstRow) => format!(
                "If it is a heading, add {}. If it is a student, add {}",
                spell(SKIP_FIRST_ROW, "true"),
                spell(SKIP_FIRST_ROW, "false"),
            ),
            Some(Question::OtherEncoding) => {
                format!(
                    "Or name its encoding, such as macintosh, with {}",
                    spell("encoding", "NAME")
                )
            }
        };
        format!("{}. {cure}", self.message)
    }
}

impl fmt::Display for RosterError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// Text from a list, as a sentence shows it.
pub(super) fn quote(text: &str) -> String {
    format!("\"{}\"", cut_short(&printable(text), MAX_QUOTED))
}

/// `1 "Surname", 2 "Form"`.
fn list_numbered(names: &[String]) -> String {
    let numbered = (1..).zip(names).take(MAX_NAMED);
    let mut shown: Vec<_> =
        numbered.map(|(number, name)| format!("{number} {}", quote(name))).collect();
    if names.len() > MAX_NAMED {
        shown.push("…".to_owned());
    }
    shown.join(", ")
}

pub fn not_a_list() -> RosterError {
    RosterError::new(
        "nimd cannot read this kind of file; save the list as CSV UTF-8, .xlsx or .ods",
    )
}
