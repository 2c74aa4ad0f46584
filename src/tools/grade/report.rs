//! The results, for a person, a spreadsheet, a script or Gradescope.

mod saved;
mod text;

pub use text::{feedback_files, write_table};

use super::result::{Graded, ReportItem, Status};
use crate::record::{as_spreadsheet_text, begin_csv};
use serde_json::{Value, json};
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
        Format::Gradescope => all.iter().try_for_each(|it| writeln!(out, "{:#}", gradescope(it))),
    }
}

fn write_csv(out: &mut impl Write, all: &[Graded]) -> io::Result<()> {
    let has_students = all.iter().any(|graded| graded.student.is_some());
    let student_columns = if has_students { &STUDENT_COLUMNS[..] } else { &[] };
    let mut csv = begin_csv(Vec::new())?;
    csv.write_record(student_columns.iter().chain(&COLUMNS))?;
    let cell = |text: &str| if text.is_empty() { String::new() } else { as_spreadsheet_text(text) };
    for graded in all {
        let student = graded.student.iter().flat_map(|student| {
            let id = student.id.clone().unwrap_or_default();
            [cell(&student.name), id, student.late.to_string()]
        });
        let problems: Vec<_> = graded.problems.iter().map(|it| it.message.as_str()).collect();
        csv.serialize((
            student.collect::<Vec<_>>(),
            cell(&graded.program),
            graded.status,
            [graded.logic_passed, graded.logic_total, graded.wording_passed, graded.wording_total],
            [cell(&problems.join(" / ")), cell(&graded.notes.join(" / "))],
            graded.score,
            [graded.rules_passed, graded.rules_total],
            cell(&text::rule_remarks(graded).join(" / ")),
            graded.score_at_least,
            cell(graded.question.as_deref().unwrap_or_default()),
        ))?;
    }
    out.write_all(&csv.into_inner().map_err(|error| error.into_error())?)
}

/// Gradescope's `results.json`. Its `score` takes the place of the sum of the tests' points.
fn gradescope(graded: &Graded) -> Value {
    let test = |tag: &str, point: &ReportItem| {
        let is_passed = point.status == Status::Passed;
        let problems = graded.problems.iter().filter(|it| it.cases.contains(&point.name));
        let told = problems.map(|problem| match &problem.cases[0] {
            shown if *shown == point.name => text::explain(problem),
            shown => format!("The same cause as in \"{shown}\"."),
        });
        let output = match told.collect::<Vec<_>>() {
            told if !told.is_empty() => told.join("\n"),
            _ if point.status == Status::NotReached => {
                "Not reached, because of an earlier fault.".into()
            }
            _ => point.message.clone().unwrap_or_default(),
        };
        json!({
            "name": format!("{tag}: {}", point.name),
            "score": u8::from(is_passed),
            "max_score": 1,
            "status": if is_passed { "passed" } else { "failed" },
            "output": output,
            "tags": [tag],
        })
    };
    let logic = graded.cases.iter().map(|point| test("logic", point));
    let wording = graded.wording.iter().map(|point| test("wording", point));
    json!({
        "score": graded.score_at_least,
        "output": text::summary(graded),
        // By default Gradescope reads this one as HTML.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": logic.chain(wording).collect::<Vec<_>>(),
    })
}
