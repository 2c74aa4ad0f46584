//! Traces the faults of all of a program's games to their causes, so that each is reported once.

use super::check::Check;
use super::excerpt::shorten;
use super::fault::Fault;
use super::finding::Finding;
use super::played::{Played, PlayedCase, games_of};
use super::result::{Problem, Status};

/// A fault, with the check that it costs.
pub struct Charge<'a> {
    pub check: Check,
    pub fault: &'a Fault,
    pub case: &'a str,
    game: &'a Played,
}

impl Charge<'_> {
    pub fn status(&self) -> Status {
        if self.fault.is_sure() { Status::Failed } else { Status::NeedsPerson }
    }

    pub fn message(&self) -> String {
        self.fault.message(self.check)
    }

    fn to_problem(&self) -> Problem {
        let screen = &self.game.screen;
        let up_to_fault = screen.get(..self.fault.place.screen_length).unwrap_or(screen);
        Problem {
            status: self.status(),
            message: self.message(),
            screen: shorten(up_to_fault),
            cases: vec![self.case.to_owned()],
        }
    }
}

/// Every fault that counts, with sure ones first and then those of the shortest games.
pub fn charges(cases: &[PlayedCase]) -> Vec<Charge<'_>> {
    let mut charges = Vec::new();
    for case in cases {
        for game in &case.games {
            for fault in &game.faults {
                if fault.is_sure() || !is_explained(fault, game, cases) {
                    charges.push(Charge { check: fault.check, fault, case: &case.name, game });
                }
            }
        }
    }
    charges.sort_by_key(|charge| (!charge.fault.is_sure(), charge.fault.place));

    let faults: Vec<_> = charges.iter().map(|charge| charge.fault).collect();
    for charge in &mut charges {
        charge.check = cause_of(first_of_same_crash(charge.fault, &faults), &faults);
    }
    charges
}

/// Whether a sure fault explains this unsure one, so that no person needs to look at it.
fn is_explained(unsure: &Fault, game: &Played, cases: &[PlayedCase]) -> bool {
    let first_sure = game.faults.iter().find(|fault| fault.is_sure());
    if first_sure.is_some_and(|sure| sure.place == unsure.place) {
        return true;
    }
    // If this check passed in some game, the grader can read it, so any sure fault explains this
    // one. Otherwise only a sure fault of the same check does.
    let is_read_elsewhere = games_of(cases).any(|game| game.passed.contains(&unsure.check));
    let mut faults = games_of(cases).flat_map(|game| &game.faults);
    faults.any(|other| (is_read_elsewhere || other.check == unsure.check) && other.is_sure())
}

/// Crashes at one place have one cause, so the first of them stands for them all.
fn first_of_same_crash<'a>(fault: &'a Fault, all: &[&'a Fault]) -> &'a Fault {
    let Some(site) = fault.crash_site() else { return fault };
    all.iter().find(|other| other.crash_site() == Some(site)).unwrap_or(&fault)
}

/// What goes wrong only just after a refusal is a fault in how the program refuses, and what goes
/// wrong only beside a second player is a fault in how it serves two.
fn cause_of(fault: &Fault, all: &[&Fault]) -> Check {
    let happens_anyway =
        all.iter().any(|other| other.check == fault.check && other.suspects.is_empty());
    if happens_anyway {
        return fault.check;
    }
    // Of several suspects, the likeliest is one that is the only suspect of some fault.
    let acts_alone = |check: &Check| all.iter().any(|other| only_suspect(other) == Some(*check));
    let suspects = fault.suspects.iter().map(|suspect| suspect.check);
    suspects.max_by_key(acts_alone).unwrap_or(fault.check)
}

fn only_suspect(fault: &Fault) -> Option<Check> {
    let first = fault.suspects.first()?.check;
    fault.suspects.iter().all(|suspect| suspect.check == first).then_some(first)
}

/// One problem for each cause, shown by the first of its charges.
pub fn problems(charges: &[Charge], cases: &[PlayedCase]) -> Vec<Problem> {
    let are_counts_one_cause = mishandles_all_counts_alike(charges, cases);
    let mut problems: Vec<(&Charge, Problem)> = Vec::new();
    for charge in charges {
        let known = problems.iter_mut().find(|(first, _)| {
            is_same_fault(first, charge, are_counts_one_cause)
                || is_same_question(first.fault, charge.fault)
                || is_same_outcome_of_bad_answer(first.fault, charge.fault)
        });
        match known {
            None => problems.push((charge, charge.to_problem())),
            Some((_, problem)) => {
                if !problem.cases.iter().any(|case| case == charge.case) {
                    problem.cases.push(charge.case.to_owned());
                }
            }
        }
    }
    problems.into_iter().map(|(_, problem)| problem).collect()
}

/// Whether one slip explains every charge about a bad count, of whichever kind. Either the program
/// never refuses a count, or it goes wrong only after it has refused one, as when it asks again
/// with `if` and not `while`.
fn mishandles_all_counts_alike(charges: &[Charge], cases: &[PlayedCase]) -> bool {
    let mut refusals = games_of(cases).flat_map(|game| &game.refusals);
    let refuses_none = !refusals.any(|check| check.is_refusal_of_count());
    let mut about_counts = charges.iter().filter(|charge| charge.check.is_refusal_of_count());
    refuses_none || about_counts.all(|charge| charge.fault.follows_refusal)
}

/// The charges to one check are one fault, but for each further place that crashes.
fn is_same_fault(first: &Charge, later: &Charge, are_counts_one_cause: bool) -> bool {
    let are_about_counts = first.check.is_refusal_of_count() && later.check.is_refusal_of_count();
    let is_same_check = first.check == later.check || (are_about_counts && are_counts_one_cause);
    let site = later.fault.crash_site();
    is_same_check && (site.is_none() || site == first.fault.crash_site())
}

fn is_same_question(first: &Fault, later: &Fault) -> bool {
    !first.is_sure() && first.finding.question() == later.finding.question()
}

/// Bad answers of several kinds that end the game in the same way have one cause. That a bad move
/// was simply played says nothing of the kind, since any missing test would lead to that.
fn is_same_outcome_of_bad_answer(first: &Fault, later: &Fault) -> bool {
    let was_played =
        matches!(first.finding, Finding::GameWentOn(_) | Finding::PlayedAfterAll { .. });
    let are_refusals = first.check.is_refusal() && later.check.is_refusal();
    are_refusals && first.finding == later.finding && !was_played
}
