//! Grades solutions of the two assignments by playing them.

mod cases;
#[cfg(any(test, fuzzing))]
pub mod properties;
mod reading;
mod referee;
#[cfg(any(test, fuzzing))]
mod replay;
mod report;
mod result;
mod session;
mod wording;

#[cfg(any(test, fuzzing))]
pub use replay::replay;
pub use report::{Format, write_report, write_table};
pub use result::Graded;

use crate::game::Kind;
use crate::program::{CommandLine, Limits, Running};
use anyhow::Context;
use cases::Case;
use futures::{StreamExt, TryStreamExt, stream};
use parking_lot::Mutex;
use referee::Played;
use session::Session;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use tokio_util::task::AbortOnDropHandle;

/// A game is tried with every reading of at most this many doubtful questions.
const MAX_DOUBTS: usize = 4;

pub struct Grader {
    kind: Kind,
    cases: Vec<Case>,
    command: CommandLine,
    is_python: bool,
    limits: Limits,
    patience: Duration,
}

pub struct Submission {
    /// As the user named it.
    pub name: String,
    pub path: PathBuf,
}

/// How one submission is started, and the sessions of it that can play another game.
struct Runner {
    command: CommandLine,
    idle: Mutex<Vec<Session>>,
}

impl Grader {
    /// With no command, programs are run with Python.
    pub fn new(
        kind: Kind,
        command: Option<CommandLine>,
        patience: Duration,
        memory_mib: u64,
    ) -> anyhow::Result<Self> {
        let is_python = command.is_none();
        // Python needs a fiftieth of a second. A command may first compile, on several cores.
        let cpu_seconds = (patience.as_secs() * if is_python { 2 } else { 20 } / 5).max(1);
        let command = command.map_or_else(|| CommandLine::python(true), Ok)?;
        let limits = Limits { cpu_seconds, memory_mib };
        Ok(Self { kind, cases: cases::cases(kind), command, is_python, limits, patience })
    }

    pub fn cases_each(&self) -> usize {
        self.cases.len()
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
        let grade = |(index, submission)| async move {
            anyhow::Ok((index, grader.grade(submission, jobs_each, advance).await?))
        };
        let all = stream::iter(submissions.iter().enumerate()).map(grade).buffer_unordered(jobs);
        let mut all: Vec<_> = all.try_collect().await?;
        all.sort_unstable_by_key(|&(index, _)| index);
        Ok(all.into_iter().map(|(_, graded)| graded).collect())
    }

    /// Games are taken in order, so that the marks do not depend on how many run at once.
    async fn grade(
        self: &Arc<Self>,
        submission: &Submission,
        jobs: usize,
        advance: impl Fn(usize),
    ) -> anyhow::Result<Graded> {
        let command = self.command.for_file(&submission.path);
        let runner = Arc::new(Runner { command, idle: Mutex::default() });
        let start = |index: usize| {
            let (grader, runner) = (self.clone(), runner.clone());
            let game = async move { grader.play(&grader.cases[index], &runner).await };
            AbortOnDropHandle::new(tokio::spawn(game))
        };
        let mut pending = stream::iter(0..self.cases.len()).map(start).buffered(jobs);
        let mut games = Vec::new();
        while let Some(played) = pending.next().await {
            let played = played?.with_context(|| format!("cannot start {}", submission.name))?;
            let is_last =
                played.fault.as_ref().is_some_and(|it| it.is_costly || played.lines_typed == 0);
            games.push(played);
            advance(1);
            if is_last {
                break;
            }
        }
        advance(self.cases.len() - games.len());
        Ok(Graded::new(&submission.name, self.kind, &self.cases, &games))
    }

    /// If any reading of its questions makes the program right, it is right.
    async fn play(&self, case: &Case, runner: &Runner) -> std::io::Result<Played> {
        let play = async |second_guesses| {
            let idle = runner.idle.lock().pop();
            let mut session = match idle {
                Some(session) => session,
                None => {
                    let program = Running::start(&runner.command, Some(self.limits))?;
                    Session::new(program, self.patience, self.is_python)
                }
            };
            let played = referee::play(case, &mut session, second_guesses).await;
            let finished = session.finish().await;
            runner.idle.lock().extend(finished);
            std::io::Result::Ok(played)
        };
        let mut best = play(0).await?;
        let (mut doubts, mut second_guesses) = (best.doubts, 1);
        while best.fault.as_ref().is_some_and(|fault| !fault.is_costly)
            && second_guesses < 1 << doubts.min(MAX_DOUBTS)
        {
            let played = play(second_guesses).await?;
            (doubts, second_guesses) = (doubts.max(played.doubts), second_guesses + 1);
            let is_costly = played.fault.as_ref().is_some_and(|fault| fault.is_costly);
            if played.fault.is_none() || played.right_moves > best.right_moves || is_costly {
                best = played;
            }
        }
        Ok(best)
    }
}
