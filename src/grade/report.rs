//! The results, for a person, a spreadsheet, a script or Gradescope.

use super::result::{Graded, Point, Problem, Status};
use crate::record::{as_spreadsheet_text, begin_csv};
use crate::text::counted;
use serde_json::{Value, json};
use std::io::{self, Write};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Json,
    Gradescope,
}

pub fn write_report(out: &mut impl Write, format: Format, all: &[Graded]) -> io::Result<()> {
    match format {
        Format::Text => write_text(out, all),
        Format::Csv => write_csv(out, all),
        Format::Json => writeln!(out, "{:#}", json!(all)),
        Format::Gradescope => all.iter().try_for_each(|it| writeln!(out, "{:#}", gradescope(it))),
    }
}

impl Status {
    fn in_words(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::NeedsPerson => "needs a person",
            Self::NotReached => "not reached",
        }
    }
}

fn count(points: &[Point], status: Status) -> usize {
    points.iter().filter(|point| point.status == status).count()
}

fn indented(text: &str, margin: &str) -> String {
    text.lines().map(|line| format!("{margin}{line}").trim_end().to_owned() + "\n").collect()
}

fn headline(graded: &Graded) -> String {
    let Graded { logic_passed, logic_total, wording_passed, wording_total, .. } = graded;
    format!(
        "{}: {}. Logic {logic_passed}/{logic_total}, wording {wording_passed}/{wording_total}.",
        graded.program,
        graded.status.in_words()
    )
}

fn lesson(Problem { status, message, screen, cases }: &Problem) -> String {
    let label = if *status == Status::NeedsPerson { "Needs a person: " } else { "" };
    let others = match cases.len() - 1 {
        0 => String::new(),
        others => format!(", and {} like it", counted(others as u64, "other")),
    };
    format!("{label}{message}\nCase: {}{others}.\n{}", cases[0], indented(screen, "  | "))
}

fn write_text(out: &mut impl Write, all: &[Graded]) -> io::Result<()> {
    for (index, graded) in all.iter().enumerate() {
        writeln!(out, "{}{}", if index == 0 { "" } else { "\n" }, headline(graded))?;
        for problem in &graded.problems {
            write!(out, "\n{}", indented(&lesson(problem), "  "))?;
        }
        if let untried @ 1.. = count(&graded.cases, Status::NotReached) {
            writeln!(out, "\n  Not tried after that: {}.", counted(untried as u64, "case"))?;
        }
        for note in &graded.notes {
            writeln!(out, "\n  Note: {note}")?;
        }
        if graded.wording_passed < graded.wording_total {
            writeln!(out, "\n  Wording, which does not decide a pass:")?;
        }
        for Point { name, message, .. } in &graded.wording {
            if let Some(message) = message {
                write!(out, "    {name}\n{}", indented(message, "      "))?;
            }
        }
        let unseen = graded.wording.iter().filter(|point| point.status == Status::NotReached);
        match &unseen.map(|point| point.name.as_str()).collect::<Vec<_>>()[..] {
            [] => {}
            few @ ([_] | [_, _] | [_, _, _]) => {
                writeln!(out, "    Not seen, because a fault came first: {}.", few.join("; "))?;
            }
            many => {
                writeln!(out, "    Not seen, because a fault came first: {} phrases.", many.len())?
            }
        }
    }
    if all.len() > 1 {
        writeln!(out)?;
        write_table(out, all)?;
    }
    Ok(())
}

/// A line for each program. The name comes last, so that any script or length lines up.
pub fn write_table(out: &mut impl Write, all: &[Graded]) -> io::Result<()> {
    writeln!(out, "logic  wording  result          program")?;
    for graded in all {
        let logic = format!("{}/{}", graded.logic_passed, graded.logic_total);
        let wording = format!("{}/{}", graded.wording_passed, graded.wording_total);
        writeln!(
            out,
            "{logic:>5}  {wording:>7}  {:<14}  {}",
            graded.status.in_words(),
            graded.program
        )?;
    }
    let [passed, failed, unread] = [Status::Passed, Status::Failed, Status::NeedsPerson]
        .map(|status| all.iter().filter(|graded| graded.status == status).count());
    let programs = counted(all.len() as u64, "program");
    writeln!(out, "{programs}: {passed} passed, {failed} failed, {unread} for a person to read.")
}

fn write_csv(out: &mut impl Write, all: &[Graded]) -> io::Result<()> {
    const COLUMNS: &str =
        "program,status,logic_passed,logic_total,wording_passed,wording_total,problems,notes";
    let mut csv = begin_csv(Vec::new())?;
    csv.write_record(COLUMNS.split(','))?;
    let cell = |text: &str| if text.is_empty() { String::new() } else { as_spreadsheet_text(text) };
    for graded in all {
        let problems: Vec<_> = graded.problems.iter().map(|it| it.message.as_str()).collect();
        csv.serialize((
            cell(&graded.program),
            graded.status,
            [graded.logic_passed, graded.logic_total, graded.wording_passed, graded.wording_total],
            cell(&problems.join(" / ")),
            cell(&graded.notes.join(" / ")),
        ))?;
    }
    out.write_all(&csv.into_inner().map_err(|error| error.into_error())?)
}

/// Gradescope's `results.json`: a point for each case and each phrase.
fn gradescope(graded: &Graded) -> Value {
    let test = |tag: &str, point: &Point| {
        let is_passed = point.status == Status::Passed;
        let problem = graded.problems.iter().find(|it| it.cases.contains(&point.name));
        let output = match (problem, point.status) {
            (Some(problem), _) if problem.cases[0] == point.name => lesson(problem),
            (Some(problem), _) => format!("The same cause as in \"{}\".", problem.cases[0]),
            (None, Status::NotReached) => "Not reached, because of an earlier fault.".to_owned(),
            (None, _) => point.message.clone().unwrap_or_default(),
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
    let notes = graded.notes.iter().map(|note| format!("\nNote: {note}"));
    json!({
        "output": std::iter::once(headline(graded)).chain(notes).collect::<String>(),
        // By default Gradescope reads this one as HTML.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": logic.chain(wording).collect::<Vec<_>>(),
    })
}
