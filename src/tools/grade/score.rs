//! Adds up what a program earned: its checks, the handout's own rules, and the handout's wording.

use super::causes::{Charge, charges, problems};
use super::check::Check;
use super::checklist::Checklist;
use super::played::{Note, PlayedCase, games_of};
use super::result::{Graded, ReportItem, Scored, Share, Status, count, count_checked};
use super::rulebook::Rulebook;
use super::weights::Weights;

const MAX_NOTES: usize = 10;
const NEVER_ASKS: &str = "The rules earn points only once the program gets to its first question.";

/// All that was found out about one program.
pub struct Evidence {
    /// The checks that its cases try.
    pub checks: Vec<Check>,
    pub cases: Vec<PlayedCase>,
    pub source_rules: Vec<ReportItem>,
}

pub fn score(program: &str, rulebook: &Rulebook, weights: &Weights, evidence: &Evidence) -> Graded {
    let charges = charges(&evidence.cases);
    let status = evidence.status(&charges);
    let cases: Vec<_> = evidence.cases.iter().map(|case| report_on_case(case, &charges)).collect();
    let wording = evidence.wording(rulebook, status);
    let rules = evidence.rules(rulebook);

    let fraction_checked = count_checked(&rules) as f64 / rules.len().max(1) as f64;
    let allotted = weights.allot(&evidence.checks, fraction_checked, !wording.is_empty());
    let rules_share = share(allotted.rules, &rules);
    let wording_share = share(allotted.wording, &wording);
    let mut earned = rules_share.earned + wording_share.earned;
    let mut checks = Vec::new();
    for (&check, weight) in evidence.checks.iter().zip(allotted.checks) {
        let status = evidence.status_of_check(check, &charges);
        if status == Status::Passed {
            earned += weight;
        }
        checks.push(Scored { name: rulebook.name_of_check(check).into(), status, weight });
    }

    let question = charges.iter().find_map(|charge| charge.fault.finding.question());
    Graded {
        student: None,
        program: program.to_owned(),
        status,
        score: question.is_none().then_some(earned),
        score_at_least: earned,
        question,
        logic_passed: count(&cases, Status::Passed),
        logic_total: cases.len(),
        wording_passed: count(&wording, Status::Passed),
        wording_total: wording.len(),
        rules_passed: count(&rules, Status::Passed),
        rules_total: rules.len(),
        problems: problems(&charges, &evidence.cases),
        notes: evidence.notes(),
        checks,
        rules_share,
        wording_share,
        cases,
        wording,
        rules,
    }
}

impl Evidence {
    /// Whether the program ends with no question and no error, as a helper module does.
    pub fn is_inert(&self) -> bool {
        self.cases.first().is_some_and(|first| first.games.iter().any(|game| game.is_inert))
    }

    fn status(&self, charges: &[Charge]) -> Status {
        match charges.first() {
            Some(worst) => worst.status(),
            None if games_of(&self.cases).next().is_none() => Status::NeedsPerson,
            None => Status::Passed,
        }
    }

    /// A check passes if no fault is charged to it, and it went right in some game. So that luck
    /// earns nothing, such games must be at least as many as those in which a fault spoiled it.
    fn status_of_check(&self, check: Check, charges: &[Charge]) -> Status {
        // A program that passes earns every check, even one that its games never reached.
        if self.status(charges) == Status::Passed {
            return Status::Passed;
        }
        if let Some(charge) = charges.iter().find(|charge| charge.check == check) {
            return charge.status();
        }
        let mut spoiled = 0;
        let mut right = 0;
        for game in games_of(&self.cases) {
            if game.spoiled.contains(&check) {
                spoiled += 1;
            } else if game.passed.contains(&check) {
                right += 1;
            }
        }
        if right > 0 && right >= spoiled { Status::Passed } else { Status::NotReached }
    }

    fn wording(&self, rulebook: &Rulebook, status: Status) -> Vec<ReportItem> {
        let checklists = games_of(&self.cases).map(|game| &game.wording);
        let mut wording = report_on_items(&rulebook.phrases(), checklists);
        // A right game may never give cause for a sentence, as when a perfect computer never loses.
        if status == Status::Passed {
            wording.retain(|item| item.status != Status::NotReached);
        }
        wording
    }

    fn rules(&self, rulebook: &Rulebook) -> Vec<ReportItem> {
        let checklists = games_of(&self.cases).map(|game| &game.rules);
        let mut rules = report_on_items(rulebook.screen_rules(), checklists);
        rules.extend(self.source_rules.iter().cloned());
        // A program can keep a rule such as "no loop" by doing nothing, which must not earn points.
        if games_of(&self.cases).all(|game| game.has_done_nothing) {
            for rule in rules.iter_mut().filter(|rule| rule.status == Status::Passed) {
                rule.status = Status::NotReached;
                rule.message = Some(NEVER_ASKS.to_owned());
            }
        }
        rules
    }

    fn notes(&self) -> Vec<String> {
        let mut notes: Vec<&Note> = Vec::new();
        for note in games_of(&self.cases).flat_map(|game| &game.notes) {
            if notes.len() < MAX_NOTES && !notes.iter().any(|known| note.repeats(known)) {
                notes.push(note);
            }
        }
        notes.into_iter().map(Note::to_string).collect()
    }
}

/// The part of `weight` that these items earn, in proportion to those that could be checked.
fn share(weight: u32, items: &[ReportItem]) -> Share {
    let passed = count(items, Status::Passed) as u32;
    let checked = count_checked(items).max(1) as u32;
    Share { earned: weight * passed / checked, weight }
}

fn report_on_case(case: &PlayedCase, charges: &[Charge]) -> ReportItem {
    let worst = charges.iter().find(|charge| charge.case == case.name);
    let is_clean = !case.games.is_empty() && case.games.iter().all(|game| game.faults.is_empty());
    let status = match worst {
        Some(charge) => charge.status(),
        None if is_clean => Status::Passed,
        None => Status::NotReached,
    };
    ReportItem { name: case.name.clone(), status, message: worst.map(Charge::message) }
}

/// What all the games' checklists together say about the items that have these names.
fn report_on_items<'a>(
    names: &[&str],
    checklists: impl Iterator<Item = &'a Checklist>,
) -> Vec<ReportItem> {
    let mut combined = Checklist::default();
    for checklist in checklists {
        combined.add(checklist);
    }
    names.iter().map(|name| combined.report_on(name)).collect()
}
