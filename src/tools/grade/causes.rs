//! Traces the faults of all of a program's games to their causes, so that each is reported once.

use super::check::Check;
use super::played::{Fault, Played};
use super::result::{Problem, Status};
use crate::text::{counted, cut_short};

/// A screen of more lines than this has the middle of each long reply left out.
const MAX_SCREEN_LINES: usize = 60;
/// How many lines are kept at each end of such a reply.
const KEPT_LINES: usize = 8;
const MAX_SCREEN_WIDTH: usize = 400;

/// The games of one case. It has none if it was skipped.
pub struct PlayedCase {
    pub name: String,
    pub games: Vec<Played>,
}

/// A fault, with the check that it costs.
pub struct Charge<'a> {
    pub check: Check,
    pub fault: &'a Fault,
    pub message: &'a str,
    pub case: &'a str,
    screen: &'a str,
}

impl Charge<'_> {
    pub fn status(&self) -> Status {
        if self.fault.is_sure() { Status::Failed } else { Status::NeedsPerson }
    }
}

/// Every fault that counts, with sure ones first and then those of the shortest games.
pub fn charges(cases: &[PlayedCase]) -> Vec<Charge<'_>> {
    let games = || cases.iter().flat_map(|case| case.games.iter().map(move |game| (case, game)));
    let mut charges = Vec::new();
    for (case, game) in games() {
        let first_sure = game.faults.iter().find(|fault| fault.is_sure());
        let is_on_faulty_page =
            |fault: &Fault| first_sure.is_some_and(|it| it.place == fault.place);
        for fault in game.faults.iter().filter(|it| it.is_sure() || !is_on_faulty_page(it)) {
            let screen = game.screen.get(..fault.place.screen_length).unwrap_or(&game.screen);
            let message = &fault.message;
            charges.push(Charge { check: fault.check, fault, message, case: &case.name, screen });
        }
    }
    charges.sort_by_key(|charge| (!charge.fault.is_sure(), charge.fault.place));
    // An unsure fault would need a person to look. It is dropped if a sure fault explains it.
    let failed: Vec<_> =
        charges.iter().filter(|it| it.fault.is_sure()).map(|it| it.check).collect();
    let is_explained = |check: Check| {
        let is_read_elsewhere = games().any(|(_, game)| game.passed.contains(&check));
        failed.contains(&check) || !failed.is_empty() && is_read_elsewhere
    };
    charges.retain(|charge| charge.fault.is_sure() || !is_explained(charge.check));

    // Each charge now moves to the check that caused it. Crashes at one place move together.
    let faults: Vec<_> = charges.iter().map(|charge| charge.fault).collect();
    for charge in &mut charges {
        let is_same_crash = |other: &&&Fault| {
            other.crash_site.is_some() && other.crash_site == charge.fault.crash_site
        };
        let first = faults.iter().find(is_same_crash).copied().unwrap_or(charge.fault);
        charge.check = cause_of(first, &faults);
        if let Some(suspect) = charge.fault.suspects.iter().find(|it| it.check == charge.check) {
            charge.message = &suspect.message;
        }
    }
    charges
}

/// What goes wrong only just after a refusal is a fault in how the program refuses, and what goes
/// wrong only beside a second player is a fault in how it serves two.
fn cause_of(fault: &Fault, all: &[&Fault]) -> Check {
    if all.iter().any(|other| other.check == fault.check && other.suspects.is_empty()) {
        return fault.check;
    }
    let is_only_suspect = |fault: &Fault, check| {
        !fault.suspects.is_empty() && fault.suspects.iter().all(|suspect| suspect.check == check)
    };
    let suspects = fault.suspects.iter().map(|suspect| suspect.check);
    let likeliest = suspects.max_by_key(|&check| all.iter().any(|it| is_only_suspect(it, check)));
    likeliest.unwrap_or(fault.check)
}

/// One problem for each check that is lost, and one more for each further place that crashes.
pub fn problems(charges: &[Charge]) -> Vec<Problem> {
    let mut problems: Vec<(&Charge, Problem)> = Vec::new();
    for charge in charges {
        let site = &charge.fault.crash_site;
        let shares_cause = |first: &Charge| {
            let is_same_refusal = outcome_of_bad_answer(first).is_some()
                && outcome_of_bad_answer(first) == outcome_of_bad_answer(charge);
            let are_both_unread =
                !first.fault.is_sure() && first.fault.question == charge.fault.question;
            are_both_unread
                || is_same_refusal
                || first.check == charge.check
                    && (site.is_none() || first.fault.crash_site == *site)
        };
        match problems.iter_mut().find(|(first, _)| shares_cause(first)) {
            Some((_, problem)) if problem.cases.iter().any(|case| case == charge.case) => {}
            Some((_, problem)) => problem.cases.push(charge.case.into()),
            None => {
                let problem = Problem {
                    status: charge.status(),
                    message: charge.message.into(),
                    screen: shorten(charge.screen),
                    cases: vec![charge.case.into()],
                };
                problems.push((charge, problem));
            }
        }
    }
    problems.into_iter().map(|(_, problem)| problem).collect()
}

/// What came of a bad answer. Bad answers of several kinds that end alike have one cause.
fn outcome_of_bad_answer<'a>(charge: &Charge<'a>) -> Option<&'a str> {
    let (_, outcome) = charge.fault.message.split_once("which is not allowed, ")?;
    (charge.fault.check.is_refusal() && !outcome.starts_with("the game went on")).then_some(outcome)
}

/// A screen with every typed answer, and a mark wherever something is left out.
fn shorten(screen: &str) -> String {
    let lines: Vec<_> = screen.trim_end().lines().map(str::trim_end).collect();
    let mut short = String::new();
    for reply in lines.split_inclusive(|line| line.ends_with("]]")) {
        let hidden = reply.len().saturating_sub(2 * KEPT_LINES);
        let is_cut = lines.len() > MAX_SCREEN_LINES && hidden > 1;
        for (index, line) in reply.iter().enumerate() {
            if !is_cut || !(KEPT_LINES..KEPT_LINES + hidden).contains(&index) {
                let (printed, typed) = line.split_at(line.rfind("[[").unwrap_or(line.len()));
                let [printed, typed] = [printed, typed].map(|it| cut_short(it, MAX_SCREEN_WIDTH));
                short += &format!("{printed}{typed}\n");
            } else if index == KEPT_LINES {
                short += &format!("… ({})\n", counted(hidden as u64, "more line"));
            }
        }
    }
    short
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_screen_keeps_every_typed_answer() {
        let wide = "o".repeat(1000);
        let screen =
            shorten(&format!("Size? [[3]]\n{}{wide}? [[2]]\nEnd\n", "trace\n".repeat(300)));
        assert!(
            screen.starts_with("Size? [[3]]\n") && screen.ends_with("[[2]]\nEnd\n"),
            "{screen}"
        );
        assert!(screen.contains("… (285 more lines)") && screen.len() < 600, "{screen}");
    }
}
