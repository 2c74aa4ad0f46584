//! Charges each fault to one check, and adds up the checks that are left.

use super::assignment::{Check, Rubric};
use super::played::{Fault, Played};
use super::result::{Problem, Scored, Status};
use crate::text::cut_short;

const MAX_SCREEN_LINES: usize = 60;
const MAX_SCREEN_WIDTH: usize = 400;

/// A fault, with the check that it costs and the index of its case.
pub struct Charge<'a> {
    check: Check,
    fault: &'a Fault,
    case: usize,
}

/// Every fault, with sure ones first and then those of the shortest games.
pub fn charges(games: &[Option<Played>]) -> Vec<Charge<'_>> {
    let mut faults: Vec<_> = (games.iter().enumerate())
        .flat_map(|(case, played)| {
            played.iter().flat_map(|it| &it.faults).map(move |it| (case, it))
        })
        .collect();
    faults.sort_by_key(|(_, fault)| (fault.needs_person, fault.lines_typed, fault.screen.len()));
    // What goes wrong only just after a refusal is a fault in how the program refuses.
    let cause = |fault: &Fault| {
        let others = || faults.iter().map(|(_, other)| other);
        if others().any(|other| other.check == fault.check && other.after_refusals.is_empty()) {
            return fault.check;
        }
        let is_enough = |&refusal: &Check| others().any(|other| other.after_refusals == [refusal]);
        let suspects = fault.after_refusals.iter().copied();
        suspects.max_by_key(is_enough).unwrap_or(fault.check)
    };
    let mut charges = Vec::new();
    for &(case, fault) in &faults {
        let site = fault.crash_site.as_ref();
        let first_there =
            faults.iter().find(|(_, it)| site.is_some() && it.crash_site.as_ref() == site);
        let check = cause(first_there.map_or(fault, |(_, first)| first));
        charges.push(Charge { check, fault, case });
    }
    charges
}

/// A check is earned if it went right in some game and wrong in none.
pub fn checks(rubric: &Rubric, games: &[Option<Played>], charges: &[Charge]) -> Vec<Scored> {
    let scored = |&check: &Check| {
        let has_passed = games.iter().flatten().any(|played| played.passed.contains(&check));
        let status = match charges.iter().find(|charge| charge.check == check) {
            Some(charge) => Status::of(charge.fault),
            None if has_passed => Status::Passed,
            None => Status::NotReached,
        };
        Scored { name: check.to_string(), status, weight: check.weight() }
    };
    rubric.checks.iter().map(scored).collect()
}

/// From 0 to 100. Only a program that passes gets 100.
pub fn score(checks: &[Scored], status: Status) -> u32 {
    let earned = checks.iter().filter(|it| it.status == Status::Passed).map(|it| it.weight);
    let total: u32 = checks.iter().map(|it| it.weight).sum();
    match status {
        Status::Passed => 100,
        _ => (earned.sum::<u32>() * 100 / total.max(1)).min(99),
    }
}

/// One problem for each check that is lost, and one more for each further place that crashes.
pub fn problems(rubric: &Rubric, charges: &[Charge]) -> Vec<Problem> {
    let mut problems: Vec<(&Charge, Problem)> = Vec::new();
    for charge @ Charge { check, fault, case } in charges {
        let name = &rubric.cases[*case].name;
        let shares_cause = |first: &Charge| {
            first.check == *check
                && (fault.crash_site.is_none() || first.fault.crash_site == fault.crash_site)
        };
        match problems.iter_mut().find(|(first, _)| shares_cause(first)) {
            Some((_, problem)) if problem.cases.contains(name) => {}
            Some((_, problem)) => problem.cases.push(name.clone()),
            None => {
                let (status, message) = (Status::of(fault), fault.message.clone());
                let (screen, cases) = (shorten(&fault.screen), vec![name.clone()]);
                problems.push((charge, Problem { status, message, screen, cases }));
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
