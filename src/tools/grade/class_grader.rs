//! Grades every submission, several at a time.

use super::conditions::Conditions;
use super::download::{File, Submission};
use super::program_grader::{GradedProgram, ProgramGrader};
use super::result::Graded;
use super::runner::Runner;
use super::trial::try_tools;
use crate::tools::program::Language;
use anyhow::Context;
use futures::{StreamExt, TryStreamExt, stream};
use std::cmp::Reverse;
use std::sync::Arc;

pub struct ClassGrader {
    program_grader: ProgramGrader,
    conditions: Arc<Conditions>,
}

/// A file that may be a student's main file, and how it played.
struct Candidate<'a> {
    file: &'a File,
    graded: Graded,
    /// The program ends with no question and no error, as a helper module does.
    is_inert: bool,
    has_timed_out: bool,
}

impl ClassGrader {
    pub fn new(program_grader: ProgramGrader, conditions: Conditions) -> Self {
        Self { program_grader, conditions: Arc::new(conditions) }
    }

    pub fn games_each(&self) -> usize {
        self.program_grader.games_each()
    }

    /// The results come in the submissions' order. `advance` is told of games as they end.
    pub async fn grade_all(
        &self,
        submissions: &[Submission],
        jobs: usize,
        advance: impl Fn(usize),
    ) -> anyhow::Result<Vec<Graded>> {
        try_tools(&self.conditions).await?;
        let jobs_each = jobs.div_ceil(submissions.len().max(1));
        let advance = &advance;
        let play = |(index, submission): (usize, _)| async move {
            anyhow::Ok((index, self.play_each_program(submission, jobs_each, advance).await?))
        };
        let played = stream::iter(submissions.iter().enumerate()).map(play).buffer_unordered(jobs);
        let mut played: Vec<_> = played.try_collect().await?;
        played.sort_unstable_by_key(|&(index, _)| index);

        let mut all = Vec::new();
        for (index, mut candidates) in played {
            // A busy machine can cause a time-out, so such a program is graded again, alone.
            for candidate in candidates.iter_mut().filter(|it| it.has_timed_out) {
                *candidate = self.play(candidate.file, 1, |_| {}).await?;
            }
            all.push(self.result_of(&submissions[index], candidates));
        }
        Ok(all)
    }

    async fn play_each_program<'a>(
        &self,
        submission: &'a Submission,
        jobs: usize,
        advance: impl Fn(usize),
    ) -> anyhow::Result<Vec<Candidate<'a>>> {
        let mut candidates = Vec::new();
        for file in submission.programs.iter().filter(|file| self.missing_tool(file).is_none()) {
            candidates.push(self.play(file, jobs, &advance).await?);
        }
        Ok(candidates)
    }

    async fn play<'a>(
        &self,
        file: &'a File,
        jobs: usize,
        advance: impl Fn(usize),
    ) -> anyhow::Result<Candidate<'a>> {
        let runner = Runner::new(self.conditions.clone(), file.work.clone(), file.main.clone());
        let runner = Arc::new(runner);
        let outcome =
            self.program_grader.grade_program(&file.name, runner.clone(), jobs, advance).await;
        let GradedProgram { graded, is_inert } =
            outcome.with_context(|| format!("cannot start {}", file.name))?;
        Ok(Candidate { file, graded, is_inert, has_timed_out: runner.has_timed_out() })
    }

    /// Why this machine cannot run a file, if it cannot.
    fn missing_tool(&self, file: &File) -> Option<String> {
        let why = self.conditions.tool(Language::of(&file.main.name)).err()?;
        Some(format!("{} was not run, since the grader {why}.", file.name))
    }

    /// Gives a submission the marks of its best program, with a note on each of the others.
    fn result_of(&self, submission: &Submission, mut candidates: Vec<Candidate>) -> Graded {
        candidates.sort_by_key(|it| {
            (Reverse(it.graded.score_at_least), it.is_inert, it.file.is_imported)
        });
        let has_other_files = candidates.len() > 1 || !submission.others.is_empty();
        let mut candidates = candidates.into_iter();
        // A program that does nothing is given marks only if it is all that was handed in.
        let best = candidates.next().filter(|best| !(best.is_inert && has_other_files));
        let passes = best.as_ref().is_some_and(|best| best.graded.passes());

        // A program that could not be tried might have played better than those that were.
        let why_untried = submission.programs.iter().find_map(|file| self.missing_tool(file));
        let why_untried = why_untried.or_else(|| submission.obstacle.clone());
        let mut graded = match (best, why_untried) {
            (_, Some(why)) if !passes => self.program_grader.not_run(&submission.name, why),
            (None, _) => self.program_grader.not_run(&submission.name, submission.why_not_run()),
            (Some(Candidate { mut graded, .. }), _) => {
                graded.notes.extend(submission.notes(passes));
                graded
            }
        };
        for other in candidates.filter(|it| !it.is_inert && !it.file.is_imported) {
            let Graded { program, score, score_at_least, .. } = other.graded;
            let score = score.map_or(format!("at least {score_at_least}"), |it| it.to_string());
            let note = format!("{program} was tried too, and scores {score}. The best counts.");
            graded.notes.push(note);
        }
        Graded { student: submission.student.clone(), ..graded }
    }
}
