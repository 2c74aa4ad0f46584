//! Plays every case of an assignment against one program.

use super::assignment::{Assignment, Check, Rubric};
use super::habits;
use super::played::Played;
use super::referee::{self, Habits};
use super::result::Graded;
use super::runner::Runner;
use futures::{StreamExt, stream};
use parking_lot::Mutex;
use std::io;
use std::sync::Arc;
use tokio_util::task::AbortOnDropHandle;

pub struct Examiner {
    assignment: Box<dyn Assignment>,
    rubric: Rubric,
}

/// What playing one program showed.
pub struct Examined {
    pub graded: Graded,
    /// The program ends with no question and no error, as a helper module does.
    pub is_inert: bool,
}

impl Examiner {
    pub fn new(assignment: Box<dyn Assignment>) -> Self {
        Self { rubric: assignment.rubric(), assignment }
    }

    pub fn cases_each(&self) -> usize {
        self.rubric.cases.len()
    }

    /// The result for work that has no program to run, which a person must look at.
    pub fn not_run(&self, name: &str, why: String) -> Graded {
        Graded::not_run(name, &self.rubric, why)
    }

    /// Plays up to `jobs` games at once, and tells `advance` of cases as they are settled.
    /// Games are taken in order, so that the marks do not depend on how many run at once.
    pub async fn examine(
        self: &Arc<Self>,
        name: &str,
        runner: Arc<Runner>,
        jobs: usize,
        advance: impl Fn(usize),
    ) -> io::Result<Examined> {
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
        let graded = Graded::new(name, &self.rubric, &games, source_rules);
        Ok(Examined { graded, is_inert })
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
