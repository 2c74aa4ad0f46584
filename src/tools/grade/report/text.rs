//! The results as a student or a teaching assistant reads them.

use crate::text::{counted, first_chars};
use crate::tools::grade::download::Student;
use crate::tools::grade::result::{Graded, Problem, ReportItem, Status, count};
use std::collections::HashSet;
use std::io::{self, Write};

/// More of the phrases that no game reached are counted, and not named.
const MAX_UNSEEN_NAMED: usize = 3;
/// In characters. At four bytes each, a name and an id still fit a file's name.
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
    text.lines().map(|line| format!("{margin}{line}").trim_end().to_owned() + "\n").collect()
}

fn who(Student { name, id, late }: &Student) -> String {
    let details: Vec<_> = id.as_deref().into_iter().chain(late.then_some("late")).collect();
    if details.is_empty() { name.clone() } else { format!("{name} ({})", details.join(", ")) }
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

/// A problem, with the game that shows it.
pub fn explain(Problem { status, message, screen, cases }: &Problem) -> String {
    let label = if *status == Status::NeedsPerson { "Needs a person: " } else { "" };
    let Some((case, others)) = cases.split_first() else { return format!("{label}{message}") };
    let others = match others.len() {
        0 => String::new(),
        others => format!(", and {} like it", counted(others as u64, "other")),
    };
    format!("{label}{message}\nCase: {case}{others}.\n{}", indented(screen, "  | "))
}

/// Each of the handout's own rules that is broken, and each reason why some were not checked.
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

fn rules(graded: &Graded) -> Option<String> {
    let remarks = rule_remarks(graded).join("\n");
    let heading = "The handout's own rules, which do not decide a pass:";
    (!remarks.is_empty()).then(|| format!("{heading}\n{}", indented(&remarks, "  ")))
}

fn wording(graded: &Graded) -> Option<String> {
    let mut text = String::from("Wording, which does not decide a pass:\n");
    for ReportItem { name, message, .. } in &graded.wording {
        text.extend(
            message.iter().map(|message| format!("  {name}\n{}", indented(message, "    "))),
        );
    }
    let unseen = graded.wording.iter().filter(|point| point.status == Status::NotReached);
    let unseen: Vec<_> = unseen.map(|point| point.name.as_str()).collect();
    let names = match unseen.len() {
        ..=MAX_UNSEEN_NAMED => unseen.join("; "),
        many => format!("{many} phrases"),
    };
    if !names.is_empty() {
        text += &format!("  Not seen, because a fault came first: {names}.");
    }
    (graded.wording_passed < graded.wording_total).then_some(text)
}

/// The score, and where its other points went.
fn score(graded: &Graded) -> String {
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

/// The headline and the paragraphs under it. `problems` are those to explain.
fn report(graded: &Graded, problems: &[&Problem], wording: Option<String>) -> String {
    let mut paragraphs: Vec<_> = problems.iter().map(|problem| explain(problem)).collect();
    let untried = count(&graded.cases, Status::NotReached);
    if was_run(graded) && untried > 0 {
        paragraphs.push(format!("Not reached after that: {}.", counted(untried as u64, "case")));
    }
    paragraphs.extend(graded.notes.iter().map(|note| format!("Note: {note}")));
    if was_run(graded) {
        paragraphs.extend([wording, rules(graded), Some(score(graded))].into_iter().flatten());
    }
    let paragraphs = paragraphs.iter().map(|paragraph| format!("\n{}", indented(paragraph, "  ")));
    format!("{}\n{}", headline(graded), paragraphs.collect::<String>())
}

fn full_report(graded: &Graded) -> String {
    report(graded, &graded.problems.iter().collect::<Vec<_>>(), wording(graded))
}

/// The report without what belongs to a single case or phrase.
pub fn summary(graded: &Graded) -> String {
    let general = graded.problems.iter().filter(|problem| problem.cases.is_empty());
    report(graded, &general.collect::<Vec<_>>(), None)
}

pub fn write_all(out: &mut impl Write, all: &[Graded]) -> io::Result<()> {
    out.write_all(all.iter().map(full_report).collect::<Vec<_>>().join("\n").as_bytes())?;
    if all.len() > 1 {
        writeln!(out)?;
        write_table(out, all)?;
    }
    Ok(())
}

/// A file's name and text for each report. The names differ even where case is ignored.
pub fn feedback_files(all: &[Graded]) -> impl Iterator<Item = (String, String)> {
    let mut taken = HashSet::new();
    all.iter().map(move |graded| {
        let (name, id) = match &graded.student {
            Some(Student { name, id, .. }) => (name, id.as_ref()),
            None => (&graded.program, None),
        };
        let name = name.replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
        let stem = format!(
            "{}_{}",
            first_chars(&name, MAX_NAME),
            id.map_or("", |id| first_chars(id, MAX_ID))
        );
        let stem =
            Some(stem.trim_matches(['_', '-'])).filter(|it| !it.is_empty()).unwrap_or("report");
        let mut names =
            (1..).map(|n| if n == 1 { format!("{stem}.txt") } else { format!("{stem}-{n}.txt") });
        let free = names.find(|name| taken.insert(name.to_lowercase()));
        (free.expect("numbers do not run out"), full_report(graded))
    })
}

/// A line for each result. The name comes last, so that any script or length lines up.
pub fn write_table(out: &mut impl Write, all: &[Graded]) -> io::Result<()> {
    let noun = if all.iter().any(|it| it.student.is_some()) { "student" } else { "program" };
    writeln!(out, "score  logic  wording  rules  result          {noun}")?;
    for graded in all {
        let [logic, wording, rules] = [
            (graded.logic_passed, graded.logic_total),
            (graded.wording_passed, graded.wording_total),
            (graded.rules_passed, graded.rules_total),
        ]
        .map(|(passed, total)| if total == 0 { "-".into() } else { format!("{passed}/{total}") });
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
