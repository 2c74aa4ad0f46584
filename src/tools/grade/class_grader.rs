//! Grades every submission, several at a time.

use super::conditions::Conditions;
use super::download::{Program, Submission};
use super::program_grader::{GradedProgram, ProgramGrader};
use super::result::{Graded, Status};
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

/// A program that may be a student's main one, and how it played.
struct Candidate<'a> {
    program: &'a Program,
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
        let played = self.play_all(submissions, jobs, advance).await?;
        let mut all = Vec::new();
        for (submission, mut candidates) in submissions.iter().zip(played) {
            // A busy machine can cause a time-out, so such a program is graded again, alone.
            for candidate in candidates.iter_mut().filter(|it| it.has_timed_out) {
                *candidate = self.play(candidate.program, 1, |_| {}).await?;
            }
            let mut graded = self.result_of(submission, candidates);
            if let Some(borrowed) = self.whole_program_borrowed_by(submission, jobs).await? {
                ask_whose_it_is(&mut graded, borrowed);
            }
            all.push(graded);
        }
        Ok(all)
    }

    /// Returns each submission's candidates, in the submissions' order.
    async fn play_all<'a>(
        &self,
        submissions: &'a [Submission],
        jobs: usize,
        advance: impl Fn(usize),
    ) -> anyhow::Result<Vec<Vec<Candidate<'a>>>> {
        // With fewer submissions than jobs, each plays several games at once.
        let jobs_each = jobs.div_ceil(submissions.len().max(1));
        let play = async |(index, submission): (usize, &'a Submission)| {
            let candidates = self.play_each_program(submission, jobs_each, &advance).await?;
            anyhow::Ok((index, candidates))
        };
        // They are taken as they end and sorted afterwards, so that a slow one holds up no other.
        let numbered = stream::iter(submissions.iter().enumerate());
        let mut played: Vec<_> = numbered.map(play).buffer_unordered(jobs).try_collect().await?;
        played.sort_unstable_by_key(|&(index, _)| index);
        Ok(played.into_iter().map(|(_, candidates)| candidates).collect())
    }

    async fn play_each_program<'a>(
        &self,
        submission: &'a Submission,
        jobs: usize,
        advance: impl Fn(usize),
    ) -> anyhow::Result<Vec<Candidate<'a>>> {
        let mut candidates = Vec::new();
        for program in submission.programs.iter().filter(|it| self.missing_tool(it).is_none()) {
            candidates.push(self.play(program, jobs, &advance).await?);
        }
        Ok(candidates)
    }

    async fn play<'a>(
        &self,
        program: &'a Program,
        jobs: usize,
        advance: impl Fn(usize),
    ) -> anyhow::Result<Candidate<'a>> {
        let Program { name, main, work, .. } = program;
        let runner = Arc::new(Runner::new(self.conditions.clone(), work.clone(), main.clone()));
        let outcome = self.program_grader.grade_program(name, runner.clone(), jobs, advance).await;
        let GradedProgram { graded, is_inert } =
            outcome.with_context(|| format!("cannot start {name}"))?;
        Ok(Candidate { program, graded, is_inert, has_timed_out: runner.has_timed_out() })
    }

    /// Returns a borrowed file that passes a case by itself, which a mere helper cannot.
    async fn whole_program_borrowed_by<'a>(
        &self,
        submission: &'a Submission,
        jobs: usize,
    ) -> anyhow::Result<Option<&'a Program>> {
        for program in submission.borrowed.iter().filter(|it| self.missing_tool(it).is_none()) {
            if self.play(program, jobs, |_| {}).await?.graded.logic_passed > 0 {
                return Ok(Some(program));
            }
        }
        Ok(None)
    }

    /// Says why this machine cannot run a program, if it cannot.
    fn missing_tool(&self, program: &Program) -> Option<String> {
        let why = self.conditions.tool(Language::of(&program.main.name)).err()?;
        Some(format!("{} was not run, since the grader {why}.", program.name))
    }

    /// Gives a submission the marks of its best program, with a note on each of the others.
    fn result_of(&self, submission: &Submission, mut candidates: Vec<Candidate>) -> Graded {
        // Of equal scores, the one that is most like a main file comes first.
        candidates.sort_by_key(|it| {
            (Reverse(it.graded.score_at_least), it.is_inert, it.program.is_imported)
        });
        let has_other_files = candidates.len() > 1 || !submission.others.is_empty();
        let mut candidates = candidates.into_iter();
        // A program that does nothing is given marks only if it is all that was handed in.
        let best = candidates.next().filter(|best| !(best.is_inert && has_other_files));

        let mut graded = self.marks_of(submission, best.map(|best| best.graded));
        graded.student.clone_from(&submission.student);
        for other in candidates.filter(|it| !it.is_inert && !it.program.is_imported) {
            let program = &other.graded.program;
            let score = score_in_words(&other.graded);
            let note = format!("{program} was tried too, and scores {score}. The best counts.");
            graded.notes.push(note);
        }
        graded
    }

    /// Returns the `best` program's marks, unless a person must look at the work.
    fn marks_of(&self, submission: &Submission, best: Option<Graded>) -> Graded {
        let passes = best.as_ref().is_some_and(Graded::passes);
        // A program that could not be tried might have played better than those that were.
        if !passes && let Some(why) = self.why_some_is_untried(submission) {
            return self.program_grader.not_run(&submission.name, why);
        }
        let Some(mut graded) = best else {
            return self.program_grader.not_run(&submission.name, submission.why_not_run());
        };
        graded.notes.extend(submission.notes(passes));
        graded
    }

    fn why_some_is_untried(&self, submission: &Submission) -> Option<String> {
        let missing_tool = submission.programs.iter().find_map(|it| self.missing_tool(it));
        missing_tool.or_else(|| submission.obstacle.clone())
    }
}

/// Holds back a mark that a classmate's program may have earned.
fn ask_whose_it_is(graded: &mut Graded, borrowed: &Program) {
    graded.question = Some(format!(
        "Is {} this student's own? It plays the game by itself, and lies among other programs. \
         If it is, the score is {}.",
        borrowed.name,
        score_in_words(graded)
    ));
    graded.status = Status::NeedsPerson;
    graded.score = None;
    graded.score_at_least = 0;
}

fn score_in_words(graded: &Graded) -> String {
    match graded.score {
        Some(score) => score.to_string(),
        None => format!("at least {}", graded.score_at_least),
    }
}
