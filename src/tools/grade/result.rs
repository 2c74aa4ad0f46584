//! One program's marks. The fields are those of the JSON.

use super::download::Student;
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
    /// `None` while there is a `question`.
    pub score: Option<u32>,
    /// The points that have been confirmed.
    pub score_at_least: u32,
    /// What a person must decide before the program has a score.
    pub question: Option<String>,
    pub logic_passed: usize,
    pub logic_total: usize,
    pub wording_passed: usize,
    pub wording_total: usize,
    pub rules_passed: usize,
    pub rules_total: usize,
    pub problems: Vec<Problem>,
    pub notes: Vec<String>,
    pub checks: Vec<Scored>,
    pub rules_share: Share,
    pub wording_share: Share,
    pub cases: Vec<ReportItem>,
    pub wording: Vec<ReportItem>,
    pub rules: Vec<ReportItem>,
}

/// The result of a case, of a phrase of the handout, or of one of the handout's own rules.
#[derive(Clone, Debug, Serialize)]
pub struct ReportItem {
    pub name: String,
    pub status: Status,
    pub message: Option<String>,
}

/// A check, which earns all of its points or none.
#[derive(Debug, Serialize)]
pub struct Scored {
    pub name: String,
    pub status: Status,
    pub weight: u32,
}

/// The points for the handout's rules, or for its wording.
#[derive(Debug, Serialize)]
pub struct Share {
    pub earned: u32,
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

impl Graded {
    pub fn passes(&self) -> bool {
        self.status == Status::Passed
    }
}

pub fn count(items: &[ReportItem], status: Status) -> usize {
    items.iter().filter(|item| item.status == status).count()
}

pub fn count_checked(items: &[ReportItem]) -> usize {
    items.len() - count(items, Status::NotChecked)
}
