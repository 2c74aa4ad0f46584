//! Plays every case with one subject, several games at a time.

use super::cases::{Case, Plan};
use super::check::Check;
use super::game;
use super::habits::Habits;
use super::played::{Played, PlayedCase};
use super::rulebook::Rulebook;
use super::terminal::Subject;
use futures::{StreamExt, TryStreamExt, stream};
use parking_lot::Mutex;
use std::io;

/// How far apart the seeds of one plan's tries are. The seed also chooses among a program's
/// levels, so this is a number that changes the level however many there are.
const SEED_STEP: usize = 10_001;

pub struct CasePlayer<'a> {
    rulebook: &'a Rulebook,
    habits: &'a Habits,
    subject: &'a dyn Subject,
    /// The checks at which the program has used up its time, or has failed to start.
    dead_ends: Mutex<Vec<Check>>,
}

/// One plan, with its place among all of them.
#[derive(Clone, Copy)]
struct Job<'a> {
    case_index: usize,
    plan: &'a Plan,
    seed: usize,
}

impl<'a> CasePlayer<'a> {
    pub fn new(rulebook: &'a Rulebook, habits: &'a Habits, subject: &'a dyn Subject) -> Self {
        Self { rulebook, habits, subject, dead_ends: Mutex::default() }
    }

    /// Plays up to `at_once` games at once, and calls `on_plan_done` for each plan.
    pub async fn play_all(
        &self,
        cases: &[Case],
        at_once: usize,
        mut on_plan_done: impl FnMut(),
    ) -> io::Result<Vec<PlayedCase>> {
        let mut jobs = Vec::new();
        for (case_index, case) in cases.iter().enumerate() {
            for plan in &case.games {
                jobs.push(Job { case_index, plan, seed: jobs.len() });
            }
        }
        // A program that hung in learning plays one game at a time, so that a dead end is found
        // before more games are begun that would hang too.
        let at_once = if self.habits.runs_away { 1 } else { at_once };
        let play = |job| async move { io::Result::Ok((job, self.play_plan(job).await?)) };
        // Results are taken in order, so that the marks do not depend on how many run at once.
        let mut results = stream::iter(jobs).map(play).buffered(at_once);

        let mut played: Vec<_> = cases.iter().map(|it| PlayedCase::unplayed(&it.name)).collect();
        while let Some((job, games)) = results.try_next().await? {
            // An earlier game may have found a dead end while these were being played.
            if self.is_worth_playing(job.plan) {
                self.dead_ends.lock().extend(games.iter().filter_map(dead_end));
                played[job.case_index].games.extend(games);
            }
            on_plan_done();
        }
        Ok(played)
    }

    /// A dead end at a refusal rules out the plans that need that refusal. Any other rules out all.
    fn is_worth_playing(&self, plan: &Plan) -> bool {
        let refusals = plan.refusals(self.rulebook);
        self.dead_ends.lock().iter().all(|check| check.is_refusal() && !refusals.contains(check))
    }

    /// Plays a plan until a game meets its goal or shows a fault, or the tries run out.
    async fn play_plan(&self, job: Job<'_>) -> io::Result<Vec<Played>> {
        let mut games = Vec::new();
        if !self.is_worth_playing(job.plan) {
            return Ok(games);
        }
        let tries = job.plan.tries(self.rulebook);
        for tries_made in 0..tries {
            let seed = job.seed + tries_made * SEED_STEP;
            let link = self.subject.link(seed);
            let attempt = game::play(self.rulebook, self.habits, job.plan, link, seed).await?;
            let is_settled = attempt.has_met_goal || !attempt.played.faults.is_empty();
            games.push(attempt.played);
            if is_settled {
                return Ok(games);
            }
        }
        // A program that plays well may leave no chance to type the plan's bad answer. It must not
        // lose marks for that, so the refusal counts as passed.
        games[tries - 1].passed.extend(job.plan.refusals(self.rulebook));
        Ok(games)
    }
}

/// A check that is not worth trying again, since the program would hang again or never start.
fn dead_end(game: &Played) -> Option<Check> {
    if !game.passed.contains(&Check::Starts) {
        return Some(Check::Starts);
    }
    let fault = game.faults.iter().find(|fault| fault.is_costly())?;
    Some(fault.suspects.last().map_or(fault.check, |suspect| suspect.check))
}
