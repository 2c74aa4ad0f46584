//! The results, for a person, a spreadsheet, a script or Gradescope.

mod gradescope;
mod saved;
mod text;

pub use saved::is_saved_report;
pub use text::{feedback_files, write_table};

use super::download::Student;
use super::result::Graded;
use crate::record::{as_spreadsheet_text, begin_csv};
use serde_json::json;
use std::io::{self, Write};

/// The CSV begins with these if it has a row for each student.
const STUDENT_COLUMNS: [&str; 3] = ["student", "id", "late"];
const COLUMNS: [&str; 14] = [
    "program",
    "status",
    "logic_passed",
    "logic_total",
    "wording_passed",
    "wording_total",
    "problems",
    "notes",
    "score",
    "rules_passed",
    "rules_total",
    "rules",
    "score_at_least",
    "question",
];

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Json,
    Gradescope,
}

pub fn write_report(out: &mut impl Write, format: Format, all: &[Graded]) -> io::Result<()> {
    match format {
        Format::Text => text::write_all(out, all),
        Format::Csv => write_csv(out, all),
        Format::Json => writeln!(out, "{:#}", json!(all)),
        Format::Gradescope => {
            all.iter().try_for_each(|graded| writeln!(out, "{:#}", gradescope::results(graded)))
        }
    }
}

fn write_csv(out: &mut impl Write, all: &[Graded]) -> io::Result<()> {
    let has_students = all.iter().any(|graded| graded.student.is_some());
    let student_columns = if has_students { &STUDENT_COLUMNS[..] } else { &[] };
    let mut csv = begin_csv(Vec::new())?;
    csv.write_record(student_columns.iter().chain(&COLUMNS))?;
    for graded in all {
        let problems: Vec<_> = graded.problems.iter().map(|it| it.message.as_str()).collect();
        // The cells are in the order of `COLUMNS`.
        csv.serialize((
            student_cells(graded),
            cell(&graded.program),
            graded.status,
            graded.logic_passed,
            graded.logic_total,
            graded.wording_passed,
            graded.wording_total,
            cell(&problems.join(" / ")),
            cell(&graded.notes.join(" / ")),
            graded.score,
            graded.rules_passed,
            graded.rules_total,
            cell(&text::rule_remarks(graded).join(" / ")),
            graded.score_at_least,
            cell(graded.question.as_deref().unwrap_or_default()),
        ))?;
    }
    out.write_all(&csv.into_inner().map_err(|error| error.into_error())?)
}

fn student_cells(graded: &Graded) -> Vec<String> {
    match &graded.student {
        Some(Student { name, id, late }) => {
            vec![cell(name), id.clone().unwrap_or_default(), late.to_string()]
        }
        None => Vec::new(),
    }
}

/// Returns text in a form that a spreadsheet will not take for a formula or a number.
fn cell(text: &str) -> String {
    if text.is_empty() { String::new() } else { as_spreadsheet_text(text) }
}
