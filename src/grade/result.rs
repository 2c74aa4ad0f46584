//! One program's marks, with each cause of failure told once.

use super::cases::Case;
use super::referee::{Fault, Played};
use super::wording::{Marks, phrases};
use crate::game::Kind;
use crate::text::cut_short;
use serde::Serialize;

const MAX_SCREEN_LINES: usize = 60;
const MAX_SCREEN_WIDTH: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Passed,
    Failed,
    NeedsPerson,
    /// An earlier fault kept it from being tried.
    NotReached,
}

#[derive(Debug, Serialize)]
pub struct Graded {
    pub program: String,
    pub status: Status,
    pub logic_passed: usize,
    pub logic_total: usize,
    pub wording_passed: usize,
    pub wording_total: usize,
    pub problems: Vec<Problem>,
    pub notes: Vec<&'static str>,
    pub cases: Vec<Point>,
    pub wording: Vec<Point>,
}

/// A case of logic, or a phrase of wording.
#[derive(Debug, Serialize)]
pub struct Point {
    pub name: String,
    pub status: Status,
    pub message: Option<String>,
}

/// One cause, with the shortest game that shows it.
#[derive(Debug, Serialize)]
pub struct Problem {
    pub status: Status,
    pub message: String,
    pub screen: String,
    /// The first is the one on the screen.
    pub cases: Vec<String>,
}

impl Graded {
    /// `games` has the first of the cases, or all of them.
    pub(super) fn new(program: &str, kind: Kind, cases: &[Case], games: &[Played]) -> Self {
        let logic = cases.iter().enumerate().map(|(index, case)| {
            let fault = games.get(index).map(|played| played.fault.as_ref());
            let status =
                fault.map_or(Status::NotReached, |it| it.map_or(Status::Passed, status_of));
            let message = fault.flatten().map(|fault| fault.message.clone());
            Point { name: case.name.clone(), status, message }
        });
        let mut marks = Marks::default();
        games.iter().for_each(|played| marks.add(&played.wording));
        let wording = phrases(kind).iter().map(|&phrase| {
            let mark = marks.of(phrase);
            let status =
                mark.map_or(Status::NotReached, |it| it.map_or(Status::Passed, |_| Status::Failed));
            Point { name: phrase.name.into(), status, message: mark.flatten().map(str::to_owned) }
        });
        let (logic, wording): (Vec<_>, Vec<_>) = (logic.collect(), wording.collect());
        let passed =
            |points: &[Point]| points.iter().filter(|it| it.status == Status::Passed).count();
        let worst = [Status::Failed, Status::NeedsPerson]
            .into_iter()
            .find(|&bad| logic.iter().any(|it| it.status == bad));
        Self {
            program: program.to_owned(),
            status: worst.unwrap_or(Status::Passed),
            logic_passed: passed(&logic),
            logic_total: logic.len(),
            wording_passed: passed(&wording),
            wording_total: wording.len(),
            problems: problems(cases, games),
            notes: games.iter().filter_map(|played| played.note).collect(),
            cases: logic,
            wording,
        }
    }

    pub fn passes(&self) -> bool {
        self.logic_passed == self.logic_total
    }
}

fn status_of(fault: &Fault) -> Status {
    if fault.needs_person { Status::NeedsPerson } else { Status::Failed }
}

fn problems(cases: &[Case], games: &[Played]) -> Vec<Problem> {
    let faults = cases.iter().zip(games);
    let faults = faults.filter_map(|(case, played)| Some((case, played, played.fault.as_ref()?)));
    let mut faults: Vec<_> = faults.collect();
    faults.sort_by_key(|(_, played, fault)| {
        (fault.needs_person, played.lines_typed, played.screen.len())
    });
    let mut problems: Vec<(&Fault, Problem)> = Vec::new();
    for (case, played, fault) in faults {
        let shares_cause = |first: &Fault| first.causes.iter().any(|it| fault.causes.contains(it));
        match problems.iter_mut().find(|(first, _)| shares_cause(first)) {
            Some((_, problem)) => problem.cases.push(case.name.clone()),
            None => {
                let (status, message) = (status_of(fault), fault.message.clone());
                let (screen, cases) = (shorten(&played.screen), vec![case.name.clone()]);
                problems.push((fault, Problem { status, message, screen, cases }));
            }
        }
    }
    problems.into_iter().map(|(_, problem)| problem).collect()
}

/// The end of a screen, with a mark wherever something is left out.
fn shorten(screen: &str) -> String {
    let lines: Vec<_> = screen.trim_end().lines().map(str::trim_end).collect();
    let hidden = lines.len().saturating_sub(MAX_SCREEN_LINES);
    let narrow = |line: &&str| cut_short(line, MAX_SCREEN_WIDTH) + "\n";
    let mark = (hidden > 0).then(|| format!("… ({hidden} earlier lines)\n"));
    mark.into_iter().chain(lines[hidden..].iter().map(narrow)).collect()
}
