//! Grades every submission, several at a time.

use super::assignment::Assignment;
use super::download::Submission;
use super::examiner::{Examined, Examiner};
use super::result::Graded;
use super::runner::{Conditions, Runner};
use anyhow::Context;
use futures::{StreamExt, TryStreamExt, stream};
use std::sync::Arc;

pub struct Grader {
    examiner: Arc<Examiner>,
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
        Self { examiner: Arc::new(Examiner::new(assignment)), conditions }
    }

    pub fn cases_each(&self) -> usize {
        self.examiner.cases_each()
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
            let runner = Arc::new(Runner::new(self.conditions.clone(), file.path.clone()));
            let outcome = self.examiner.examine(&file.name, runner, jobs, &advance).await;
            let Examined { graded, is_inert } =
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
            _ => self.examiner.not_run(&submission.name, submission.why_not_run()),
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
}
