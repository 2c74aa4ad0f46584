//! The results as a student or a teaching assistant reads them.

use crate::text::{counted, first_chars};
use crate::tools::grade::download::Student;
use crate::tools::grade::result::{Graded, Problem, ReportItem, Status, count, count_checked};
use std::collections::HashSet;
use std::io::{self, Write};

/// If more phrases than this were never seen, they are counted and not named.
const MAX_UNSEEN_NAMED: usize = 3;
/// The most characters of a name and of an id in a file's name. At four bytes each, they still fit.
const MAX_NAME: usize = 50;
const MAX_ID: usize = 20;

impl Status {
    fn in_words(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::NeedsPerson => "needs a person",
            Self::NotReached => "not reached",
            Self::NotChecked => "not checked",
        }
    }
}

fn indented(text: &str, margin: &str) -> String {
    let mut indented = String::new();
    for line in text.lines() {
        indented += format!("{margin}{line}").trim_end();
        indented.push('\n');
    }
    indented
}

fn who(Student { name, id, late }: &Student) -> String {
    match (id, late) {
        (Some(id), true) => format!("{name} ({id}, late)"),
        (Some(id), false) => format!("{name} ({id})"),
        (None, true) => format!("{name} (late)"),
        (None, false) => name.clone(),
    }
}

fn was_run(graded: &Graded) -> bool {
    count(&graded.cases, Status::NotReached) < graded.cases.len()
}

fn headline(graded: &Graded) -> String {
    let Graded { program, logic_passed, logic_total, wording_passed, wording_total, .. } = graded;
    let student = graded.student.as_ref().map(|it| who(it) + "\n").unwrap_or_default();
    let points = if !was_run(graded) {
        String::new()
    } else if *wording_total == 0 {
        format!(" Logic {logic_passed}/{logic_total}.")
    } else {
        format!(" Logic {logic_passed}/{logic_total}, wording {wording_passed}/{wording_total}.")
    };
    format!("{student}{program}: {}.{points}", graded.status.in_words())
}

/// Words a problem, with the game that shows it.
pub fn explain(Problem { status, message, screen, cases }: &Problem) -> String {
    let label = if *status == Status::NeedsPerson { "Needs a person: " } else { "" };
    let Some((case, others)) = cases.split_first() else { return format!("{label}{message}") };
    let others = match others.len() {
        0 => String::new(),
        others => format!(", and {} like it", counted(others as u64, "other")),
    };
    format!("{label}{message}\nCase: {case}{others}.\n{}", indented(screen, "  | "))
}

/// Lists each of the handout's own rules that is broken, and each reason why some were not checked.
pub fn rule_remarks(graded: &Graded) -> Vec<String> {
    let mut remarks = Vec::new();
    for ReportItem { name, status, message } in &graded.rules {
        let remark = match (status, message) {
            (Status::Passed, _) => continue,
            (Status::Failed, Some(message)) => format!("Broken: {message}"),
            (_, Some(reason)) => format!("Not checked: {reason}"),
            (_, None) if !was_run(graded) => continue,
            (_, None) => format!("Not checked, because it was never seen: {name}."),
        };
        if !remarks.contains(&remark) {
            remarks.push(remark);
        }
    }
    remarks
}

fn rules_paragraph(graded: &Graded) -> Option<String> {
    let remarks = rule_remarks(graded).join("\n");
    let heading = "The handout's own rules, which do not decide a pass:";
    (!remarks.is_empty()).then(|| format!("{heading}\n{}", indented(&remarks, "  ")))
}

fn wording_paragraph(graded: &Graded) -> Option<String> {
    if graded.wording_passed == graded.wording_total {
        return None;
    }
    let mut text = String::from("Wording, which does not decide a pass:\n");
    let mut unseen = Vec::new();
    for ReportItem { name, status, message } in &graded.wording {
        if let Some(message) = message {
            text += &format!("  {name}\n{}", indented(message, "    "));
        }
        if *status == Status::NotReached {
            unseen.push(name.as_str());
        }
    }
    if unseen.len() > MAX_UNSEEN_NAMED {
        text += &format!("  Not seen, because a fault came first: {} phrases.", unseen.len());
    } else if !unseen.is_empty() {
        text += &format!("  Not seen, because a fault came first: {}.", unseen.join("; "));
    }
    Some(text)
}

/// Gives the score, and says where its other points went.
fn score_paragraph(graded: &Graded) -> String {
    let mut text = match &graded.question {
        Some(question) => format!(
            "No score yet: at least {} of 100.\n  A person must decide: {question}",
            graded.score_at_least
        ),
        None => format!("Score: {} of 100.", graded.score_at_least),
    };
    for status in [Status::Failed, Status::NeedsPerson, Status::NotReached] {
        let lacking = graded.checks.iter().filter(|check| check.status == status);
        let names: Vec<_> = lacking.map(|it| format!("{} ({})", it.name, it.weight)).collect();
        if !names.is_empty() {
            text += &format!("\n  {}: {}", status.in_words(), names.join("; "));
        }
    }
    for (name, share) in
        [("the handout's rules", &graded.rules_share), ("wording", &graded.wording_share)]
    {
        if share.earned < share.weight {
            text += &format!("\n  {name}: {} of {}", share.earned, share.weight);
        }
    }
    text
}

/// Returns the headline and the paragraphs under it, with these `problems` and this `wording`.
fn report<'a>(
    graded: &Graded,
    problems: impl IntoIterator<Item = &'a Problem>,
    wording: Option<String>,
) -> String {
    let mut paragraphs: Vec<_> = problems.into_iter().map(explain).collect();
    let untried = count(&graded.cases, Status::NotReached);
    if was_run(graded) && untried > 0 {
        paragraphs.push(format!("Not reached after that: {}.", counted(untried as u64, "case")));
    }
    paragraphs.extend(graded.notes.iter().map(|note| format!("Note: {note}")));
    if was_run(graded) {
        paragraphs.extend(wording);
        paragraphs.extend(rules_paragraph(graded));
        paragraphs.push(score_paragraph(graded));
    }
    let mut text = headline(graded) + "\n";
    for paragraph in paragraphs {
        text.push('\n');
        text += &indented(&paragraph, "  ");
    }
    text
}

fn full_report(graded: &Graded) -> String {
    report(graded, &graded.problems, wording_paragraph(graded))
}

/// Returns the report without what belongs to a single case or phrase.
pub fn summary(graded: &Graded) -> String {
    let general = graded.problems.iter().filter(|problem| problem.cases.is_empty());
    report(graded, general, None)
}

pub fn write_all(out: &mut impl Write, all: &[Graded]) -> io::Result<()> {
    let reports: Vec<_> = all.iter().map(full_report).collect();
    out.write_all(reports.join("\n").as_bytes())?;
    if all.len() > 1 {
        writeln!(out)?;
        write_table(out, all)?;
    }
    Ok(())
}

/// Returns a file's name and its text for each report. The names differ even where case is ignored.
pub fn feedback_files(all: &[Graded]) -> Vec<(String, String)> {
    let mut taken = HashSet::new();
    let mut files = Vec::new();
    for graded in all {
        let stem = file_stem_for(graded);
        let mut name = format!("{stem}.txt");
        let mut number = 1;
        while !taken.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{stem}-{number}.txt");
        }
        files.push((name, full_report(graded)));
    }
    files
}

/// Returns such as `Ada_Byron_1815`, which is safe as a file's name on any system.
fn file_stem_for(graded: &Graded) -> String {
    let (name, id) = match &graded.student {
        Some(Student { name, id, .. }) => (name, id.as_deref().unwrap_or_default()),
        None => (&graded.program, ""),
    };
    let name = name.replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
    let joined = format!("{}_{}", first_chars(&name, MAX_NAME), first_chars(id, MAX_ID));
    match joined.trim_matches(['_', '-']) {
        "" => "report".to_owned(),
        stem => stem.to_owned(),
    }
}

/// Writes a line for each result. The name comes last, so that any script or length lines up.
pub fn write_table(out: &mut impl Write, all: &[Graded]) -> io::Result<()> {
    let noun = if all.iter().any(|it| it.student.is_some()) { "student" } else { "program" };
    writeln!(out, "score  logic  wording  rules  result          {noun}")?;
    for graded in all {
        let logic = fraction(graded.logic_passed, graded.logic_total);
        let wording = fraction(graded.wording_passed, graded.wording_total);
        let rules = fraction(graded.rules_passed, count_checked(&graded.rules));
        let name = graded.student.as_ref().map_or_else(|| graded.program.clone(), who);
        let score = graded.score.map_or("-".into(), |score| score.to_string());
        let result = graded.status.in_words();
        writeln!(out, "{score:>5}  {logic:>5}  {wording:>7}  {rules:>5}  {result:<14}  {name}")?;
    }
    let passed = all.iter().filter(|graded| graded.passes()).count();
    let unread = all.iter().filter(|graded| graded.score.is_none()).count();
    let failed = all.len() - passed - unread;
    let total = counted(all.len() as u64, noun);
    writeln!(out, "{total}: {passed} passed, {failed} failed, {unread} for a person to read.")
}

fn fraction(passed: usize, total: usize) -> String {
    if total == 0 { "-".into() } else { format!("{passed}/{total}") }
}
