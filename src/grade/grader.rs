//! Plays every case against every program, several at a time.

use super::assignment::{Assignment, Check, Rubric};
use super::download::{File, Submission};
use super::habits;
use super::played::Played;
use super::referee::{self, Habits};
use super::result::Graded;
use super::runner::{Conditions, Runner};
use anyhow::Context;
use futures::{StreamExt, TryStreamExt, stream};
use parking_lot::Mutex;
use std::io;
use std::sync::Arc;
use tokio_util::task::AbortOnDropHandle;

pub struct Grader {
    assignment: Box<dyn Assignment>,
    rubric: Rubric,
    conditions: Conditions,
}

/// A file that may be a student's main file.
struct Candidate {
    graded: Graded,
    is_inert: bool,
    is_imported: bool,
}

impl Grader {
    pub fn new(assignment: Box<dyn Assignment>, conditions: Conditions) -> Self {
        Self { rubric: assignment.rubric(), assignment, conditions }
    }

    pub fn cases_each(&self) -> usize {
        self.rubric.cases.len()
    }

    /// The results come in the submissions' order. `advance` is told of cases as they are settled.
    pub async fn grade_all(
        self,
        submissions: &[Submission],
        jobs: usize,
        advance: impl Fn(usize),
    ) -> anyhow::Result<Vec<Graded>> {
        let (grader, jobs_each) = (Arc::new(self), jobs.div_ceil(submissions.len().max(1)));
        let (grader, advance) = (&grader, &advance);
        let grade = |(index, submission): (usize, _)| async move {
            anyhow::Ok((index, grader.grade(submission, jobs_each, advance).await?))
        };
        let all = stream::iter(submissions.iter().enumerate()).map(grade).buffer_unordered(jobs);
        let mut all: Vec<_> = all.try_collect().await?;
        all.sort_unstable_by_key(|&(index, _)| index);
        Ok(all.into_iter().map(|(_, graded)| graded).collect())
    }

    /// Every program in a submission is played, and the one that plays best is the main file.
    async fn grade(
        self: &Arc<Self>,
        submission: &Submission,
        jobs: usize,
        advance: impl Fn(usize),
    ) -> anyhow::Result<Graded> {
        let mut candidates = Vec::new();
        for file in &submission.programs {
            let outcome = self.grade_file(file, jobs, &advance).await;
            let (graded, is_inert) =
                outcome.with_context(|| format!("cannot start {}", file.name))?;
            candidates.push(Candidate { graded, is_inert, is_imported: submission.imports(file) });
        }
        candidates
            .sort_by_key(|it| (std::cmp::Reverse(it.graded.score), it.is_inert, it.is_imported));
        let has_rest = candidates.len() > 1 || !submission.others.is_empty();
        let mut candidates = candidates.into_iter();
        let mut graded = match candidates.next() {
            Some(Candidate { mut graded, is_inert, .. }) if !(is_inert && has_rest) => {
                graded.notes.extend(submission.note_on_others());
                graded
            }
            _ => Graded::not_run(&submission.name, &self.rubric, submission.why_not_run()),
        };
        for Candidate { graded: other, .. } in
            candidates.filter(|it| !it.is_inert && !it.is_imported)
        {
            let (name, score) = (other.program, other.score);
            graded
                .notes
                .push(format!("{name} was tried too, and scores {score}. The best counts."));
        }
        Ok(Graded { student: submission.student.clone(), ..graded })
    }

    /// Returns the marks, and whether the file is inert: it ends with no question and no error.
    /// Games are taken in order, so that the marks do not depend on how many run at once.
    async fn grade_file(
        self: &Arc<Self>,
        file: &File,
        jobs: usize,
        advance: impl Fn(usize),
    ) -> anyhow::Result<(Graded, bool)> {
        let runner = Arc::new(Runner::new(self.conditions.clone(), file.path.clone()));
        let (habits, first) = habits::learn(|habits| self.play(0, &runner, habits)).await?;
        let is_inert = first.is_inert;
        let dead_ends = Mutex::new(Vec::from_iter(dead_end(&first)));
        let is_worth_playing = |case: usize| {
            let refusals = &self.rubric.cases[case].refusals;
            dead_ends.lock().iter().all(|check| check.is_refusal() && !refusals.contains(check))
        };
        let start = |case: usize| {
            let (grader, runner, habits) = (self.clone(), runner.clone(), habits.clone());
            let game = async move {
                habits::with_best_guesses(habits, |habits| grader.play(case, &runner, habits)).await
            };
            let task = is_worth_playing(case).then(|| AbortOnDropHandle::new(tokio::spawn(game)));
            futures::future::OptionFuture::from(task)
        };
        let mut pending = stream::iter(1..self.cases_each()).map(start).buffered(jobs);
        let mut games = vec![Some(first)];
        advance(1);
        while let Some(outcome) = pending.next().await {
            let played = outcome.transpose()?.transpose()?.map(|(_, played)| played);
            let played = played.filter(|_| is_worth_playing(games.len()));
            dead_ends.lock().extend(played.as_ref().and_then(dead_end));
            games.push(played);
            advance(1);
        }
        let source_rules = match self.rubric.source_rules {
            Some(rules) => runner.check_source(rules).await?,
            None => Vec::new(),
        };
        let graded = Graded::new(&file.name, &self.rubric, &games, source_rules);
        Ok((graded, is_inert))
    }

    async fn play(&self, case: usize, runner: &Runner, habits: Habits) -> io::Result<Played> {
        let mut games = runner.games(case);
        let played = referee::play(&*self.assignment, case, &mut games, &habits).await;
        games.close().await.map(|()| played)
    }
}

/// A check that is not worth trying again, since the program would hang again or never start.
fn dead_end(played: &Played) -> Option<Check> {
    let fault = played.faults.iter().find(|it| it.is_costly || it.lines_typed == 0)?;
    Some(*fault.after_refusals.last().unwrap_or(&fault.check))
}
