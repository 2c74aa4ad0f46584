//! One program's marks. The fields are those of the JSON.

use super::assignment::Rubric;
use super::download::Student;
use super::played::{Fault, Marks, Played};
use super::score;
use super::screen::letters;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Passed,
    Failed,
    NeedsPerson,
    /// An earlier fault kept it from being tried.
    NotReached,
    /// A rule about source code, when the source could not be read.
    NotChecked,
}

#[derive(Debug, Serialize)]
pub struct Graded {
    #[serde(flatten)]
    pub student: Option<Student>,
    pub program: String,
    pub status: Status,
    pub score: u32,
    pub logic_passed: usize,
    pub logic_total: usize,
    pub wording_passed: usize,
    pub wording_total: usize,
    pub rules_passed: usize,
    pub rules_total: usize,
    pub problems: Vec<Problem>,
    pub notes: Vec<String>,
    pub checks: Vec<Scored>,
    pub cases: Vec<Point>,
    pub wording: Vec<Point>,
    pub rules: Vec<Point>,
}

/// A case of logic, a phrase of wording, or one of the handout's own rules.
#[derive(Debug, Serialize)]
pub struct Point {
    pub name: String,
    pub status: Status,
    pub message: Option<String>,
}

/// One part of the score.
#[derive(Debug, Serialize)]
pub struct Scored {
    pub name: String,
    pub status: Status,
    pub weight: u32,
}

/// One cause, with the shortest game that shows it.
#[derive(Debug, Serialize)]
pub struct Problem {
    pub status: Status,
    pub message: String,
    pub screen: String,
    /// The first is the one on the screen. There is none if nothing could be run.
    pub cases: Vec<String>,
}

impl Status {
    pub(super) fn of(fault: &Fault) -> Self {
        if fault.needs_person { Self::NeedsPerson } else { Self::Failed }
    }
}

impl Graded {
    /// `games` has `None`, or ends, where a case was not played.
    pub(super) fn new(
        program: &str,
        rubric: &Rubric,
        games: &[Option<Played>],
        source_rules: Vec<Point>,
    ) -> Self {
        let cases: Vec<_> = (rubric.cases.iter().enumerate())
            .map(|(index, case)| case_point(&case.name, games.get(index).and_then(Option::as_ref)))
            .collect();
        let (mut wording, mut rules, mut notes) = (Marks::default(), Marks::default(), Vec::new());
        for played in games.iter().flatten() {
            wording.add(&played.wording);
            rules.add(&played.rules);
            for note in &played.notes {
                // A question that is quoted in a note may come again with other numbers.
                if notes.iter().all(|known: &String| letters(known) != letters(note)) {
                    notes.push(note.clone());
                }
            }
        }
        let wording = points(&rubric.phrases, &wording);
        let mut rules = points(&rubric.rules, &rules);
        rules.extend(source_rules);

        let has = |status| count(&cases, status) > 0;
        let status = match () {
            () if has(Status::Failed) => Status::Failed,
            () if has(Status::NeedsPerson) || has(Status::NotReached) => Status::NeedsPerson,
            () => Status::Passed,
        };
        let charges = score::charges(games);
        let checks = score::checks(rubric, games, &charges);
        Self {
            student: None,
            program: program.to_owned(),
            status,
            score: score::score(&checks, status),
            logic_passed: count(&cases, Status::Passed),
            logic_total: cases.len(),
            wording_passed: count(&wording, Status::Passed),
            wording_total: wording.len(),
            rules_passed: count(&rules, Status::Passed),
            rules_total: rules.len(),
            problems: score::problems(rubric, &charges),
            notes,
            checks,
            cases,
            wording,
            rules,
        }
    }

    /// For work that has no program to run, which a person must look at.
    pub(super) fn not_run(name: &str, rubric: &Rubric, message: String) -> Self {
        let unchecked = rubric.source_rules.map(|rules| rules.unchecked("Nothing was run."));
        let (screen, cases) = Default::default();
        let problems = vec![Problem { status: Status::NeedsPerson, message, screen, cases }];
        Self { problems, ..Self::new(name, rubric, &[], unchecked.unwrap_or_default()) }
    }

    pub fn passes(&self) -> bool {
        self.status == Status::Passed
    }
}

pub(super) fn count(points: &[Point], status: Status) -> usize {
    points.iter().filter(|point| point.status == status).count()
}

fn case_point(name: &str, played: Option<&Played>) -> Point {
    let worst = played.and_then(|played| played.faults.iter().min_by_key(|it| it.needs_person));
    let status = played.map_or(Status::NotReached, |_| worst.map_or(Status::Passed, Status::of));
    Point { name: name.to_owned(), status, message: worst.map(|fault| fault.message.clone()) }
}

fn points(names: &[&str], marks: &Marks) -> Vec<Point> {
    let point = |&name: &&str| {
        let (status, message) = match marks.of(name) {
            None => (Status::NotReached, None),
            Some(None) => (Status::Passed, None),
            Some(Some(complaint)) => (Status::Failed, Some(complaint.to_owned())),
        };
        Point { name: name.to_owned(), status, message }
    };
    names.iter().map(point).collect()
}
