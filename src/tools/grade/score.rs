//! Adds up what a program earned: its checks, the handout's own rules, and the handout's wording.

use super::causes::{Charge, PlayedCase, charges, problems};
use super::check::Check;
use super::played::Played;
use super::result::{Graded, ReportItem, Scored, Share, Status, count};
use super::rulebook::Rulebook;
use super::screen::letters;
use super::weights::Weights;
use super::wording::Checklist;

/// All that was found out about one program.
pub struct Evidence {
    /// The checks that its cases try.
    pub checks: Vec<Check>,
    pub cases: Vec<PlayedCase>,
    pub source_rules: Vec<ReportItem>,
    /// It ends with no question and no error, and so keeps the handout's rules by doing nothing.
    pub is_inert: bool,
}

pub fn grade(program: &str, rulebook: &Rulebook, weights: &Weights, evidence: Evidence) -> Graded {
    let charges = charges(&evidence.cases);
    let games: Vec<_> = evidence.cases.iter().flat_map(|case| &case.games).collect();
    let cases: Vec<_> = evidence.cases.iter().map(|case| case_point(case, &charges)).collect();
    let status = match charges.first() {
        Some(worst) => worst.status(),
        None if games.is_empty() => Status::NeedsPerson,
        None => Status::Passed,
    };
    let question = charges.iter().find_map(|charge| charge.fault.question.clone());

    let mut wording = points(&rulebook.phrases(), games.iter().map(|game| &game.wording));
    let mut rules = points(rulebook.screen_rules(), games.iter().map(|game| &game.rules));
    rules.extend(evidence.source_rules);
    // A right game may never give cause for a sentence, as when a perfect computer never loses.
    if status == Status::Passed {
        wording.retain(|point| point.status != Status::NotReached);
    }
    let rules_checked = rules.len() - count(&rules, Status::NotChecked);
    let fraction_checked = rules_checked as f64 / rules.len().max(1) as f64;
    let allotted = weights.allot(&evidence.checks, fraction_checked, !wording.is_empty());
    let share = |weight: u32, passed: usize, total: usize| {
        let earned = weight * passed as u32 / total.max(1) as u32;
        Share { earned: if evidence.is_inert { 0 } else { earned }, weight }
    };
    let rules_share = share(allotted.rules, count(&rules, Status::Passed), rules_checked);
    let wording_share = share(allotted.wording, count(&wording, Status::Passed), wording.len());

    let mut checks = Vec::new();
    for (&check, weight) in evidence.checks.iter().zip(allotted.checks) {
        // A program with no charge passes every check, even one that its games never reached.
        let status =
            if status == Status::Passed { status } else { status_of(check, &games, &charges) };
        checks.push(Scored { name: rulebook.name_of_check(check).into(), status, weight });
    }
    let passed = checks.iter().filter(|check| check.status == Status::Passed);
    let earned =
        passed.map(|check| check.weight).sum::<u32>() + rules_share.earned + wording_share.earned;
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
        problems: problems(&charges),
        notes: notes(&games),
        checks,
        rules_share,
        wording_share,
        cases,
        wording,
        rules,
    }
}

/// A check passes if no fault is charged to it, and it went right in some game. So that luck earns
/// nothing, such games must be at least as many as those in which another fault spoiled it.
fn status_of(check: Check, games: &[&Played], charges: &[Charge]) -> Status {
    if let Some(charge) = charges.iter().find(|charge| charge.check == check) {
        return charge.status();
    }
    let spoiled = games.iter().filter(|game| game.spoiled.contains(&check)).count();
    let is_right = |game: &&&Played| game.passed.contains(&check) && !game.spoiled.contains(&check);
    let right = games.iter().filter(is_right).count();
    if right > 0 && right >= spoiled { Status::Passed } else { Status::NotReached }
}

fn case_point(case: &PlayedCase, charges: &[Charge]) -> ReportItem {
    let worst = charges.iter().find(|charge| charge.case == case.name);
    let is_clean = !case.games.is_empty() && case.games.iter().all(|game| game.faults.is_empty());
    let status = match worst {
        Some(charge) => charge.status(),
        None if is_clean => Status::Passed,
        None => Status::NotReached,
    };
    ReportItem { name: case.name.clone(), status, message: worst.map(|it| it.message.to_owned()) }
}

fn points<'a>(names: &[&str], of_games: impl Iterator<Item = &'a Checklist>) -> Vec<ReportItem> {
    let mut marks = Checklist::default();
    of_games.for_each(|of_game| marks.add(of_game));
    let point = |&name: &&str| {
        let (status, message) = match marks.of(name) {
            None => (Status::NotReached, None),
            Some(None) => (Status::Passed, None),
            Some(Some(complaint)) => (Status::Failed, Some(complaint.to_owned())),
        };
        ReportItem { name: name.to_owned(), status, message }
    };
    names.iter().map(point).collect()
}

/// A question that is quoted in a note may come again with other numbers, and is noted once.
fn notes(games: &[&Played]) -> Vec<String> {
    const MAX_NOTES: usize = 10;
    let mut notes: Vec<String> = Vec::new();
    for note in games.iter().flat_map(|game| &game.notes) {
        let key = |note: &str| match note.split_once(':') {
            Some((remark, quote)) => format!("{remark}{}", letters(quote)),
            None => note.to_owned(),
        };
        if notes.len() < MAX_NOTES && notes.iter().all(|known| key(known) != key(note)) {
            notes.push(note.clone());
        }
    }
    notes
}
