//! Grades one program or server: learns its habits, plays every case, and scores it.

use super::cases::{Case, cases};
use super::chance::judge_chance;
use super::check::Check;
use super::habits::Habits;
use super::learning::learn;
use super::played::{PlayedCase, games_of};
use super::playing::CasePlayer;
use super::result::{Graded, Problem, ReportItem, Status};
use super::rulebook::{Rulebook, Sizing};
use super::runner::Runner;
use super::score::{Evidence, score};
use super::server::RemoteServer;
use super::terminal::Subject;
use super::two_players::{judge_two_at_once, play_two_at_once};
use super::verdict::judge_endings;
use super::weights::Weights;
use std::collections::BTreeSet;
use std::io;
use std::sync::Arc;

const CHECKS_OF_ANY_GAME: [Check; 5] =
    [Check::Starts, Check::Position, Check::Moves, Check::Winner, Check::Ends];

pub struct ProgramGrader {
    rulebook: Rulebook,
    weights: Weights,
}

/// What playing one program showed.
pub struct GradedProgram {
    pub graded: Graded,
    /// The program ends with no question and no error, as a helper module does.
    pub is_inert: bool,
}

impl ProgramGrader {
    pub fn new(rulebook: Rulebook, weights: Weights) -> Self {
        Self { rulebook, weights }
    }

    /// How many games the progress bar counts for each program. Learning and retries are left out.
    pub fn games_each(&self) -> usize {
        self.usual_cases().iter().map(|case| case.games.len()).sum()
    }

    /// Grades one program. It plays up to `jobs` games at once, and tells `advance` as they end.
    pub async fn grade_program(
        &self,
        name: &str,
        runner: Arc<Runner>,
        jobs: usize,
        advance: impl Fn(usize),
    ) -> io::Result<GradedProgram> {
        let mut evidence = self.examine(&*runner, jobs, advance).await?;
        if let Some(rules) = self.rulebook.source_rules() {
            evidence.source_rules = runner.check_source(rules).await?;
        }
        Ok(GradedProgram { graded: self.score(name, &evidence), is_inert: evidence.is_inert() })
    }

    /// Plays the same cases over sockets, and then two games at once.
    pub async fn grade_server(
        &self,
        server: &RemoteServer,
        jobs: usize,
        advance: impl Fn(usize),
    ) -> io::Result<Graded> {
        let habits = learn(&self.rulebook, server, jobs).await?;
        let mut evidence = self.play_cases(server, &habits, jobs, advance).await?;
        evidence.source_rules = self.unchecked_source("A server's source is not seen.");
        evidence.checks.push(Check::TwoPlayers);
        let two_at_once = evidence.cases.len();
        evidence.cases.push(play_two_at_once(&self.rulebook, &habits, server).await);
        judge_endings(&self.rulebook, &mut evidence.cases);
        judge_two_at_once(&mut evidence.cases[two_at_once]);
        Ok(self.score(server.address(), &evidence))
    }

    /// The result for work that has no program to run, which a person must look at.
    pub fn not_run(&self, name: &str, why: String) -> Graded {
        let cases = self.usual_cases();
        let evidence = Evidence {
            checks: self.checks(&cases),
            cases: cases.iter().map(|case| PlayedCase::unplayed(&case.name)).collect(),
            source_rules: self.unchecked_source("Nothing was run."),
        };
        let problem = Problem {
            status: Status::NeedsPerson,
            message: why,
            screen: String::new(),
            cases: Vec::new(),
        };
        Graded {
            score: None,
            question: Some("Is there a program in this work that could be run?".into()),
            problems: vec![problem],
            ..self.score(name, &evidence)
        }
    }

    /// Finds out all that one player's games can show about a subject.
    pub(super) async fn examine(
        &self,
        subject: &dyn Subject,
        jobs: usize,
        advance: impl Fn(usize),
    ) -> io::Result<Evidence> {
        let habits = learn(&self.rulebook, subject, jobs).await?;
        let mut evidence = self.play_cases(subject, &habits, jobs, advance).await?;
        judge_endings(&self.rulebook, &mut evidence.cases);
        Ok(evidence)
    }

    pub(super) fn score(&self, name: &str, evidence: &Evidence) -> Graded {
        score(name, &self.rulebook, &self.weights, evidence)
    }

    async fn play_cases(
        &self,
        subject: &dyn Subject,
        habits: &Habits,
        jobs: usize,
        advance: impl Fn(usize),
    ) -> io::Result<Evidence> {
        let cases = cases(&self.rulebook, habits.asks_size());
        // The progress bar counts `games_each`, and this program may have more plans or fewer.
        let mut uncounted = self.games_each();
        let count_one = || {
            if uncounted > 0 {
                uncounted -= 1;
                advance(1);
            }
        };
        let player = CasePlayer::new(&self.rulebook, habits, subject);
        let mut played = player.play_all(&cases, jobs, count_one).await?;
        advance(uncounted);
        judge_chance(&self.rulebook, habits, subject, &mut played).await?;

        // A crash in learning still counts if no case has brought out any fault.
        let is_faultless = games_of(&played).all(|game| game.faults.is_empty());
        if is_faultless && !habits.crashes.is_empty() {
            let name = "a game before the cases".into();
            played.push(PlayedCase { name, games: habits.crashes.clone() });
        }
        Ok(Evidence { checks: self.checks(&cases), cases: played, source_rules: Vec::new() })
    }

    /// The cases as the rulebook expects them, before anything is known of the program.
    fn usual_cases(&self) -> Vec<Case> {
        cases(&self.rulebook, self.rulebook.sizing == Sizing::Asked)
    }

    /// The checks that these cases try.
    fn checks(&self, cases: &[Case]) -> Vec<Check> {
        let mut checks = BTreeSet::from(CHECKS_OF_ANY_GAME);
        for plan in cases.iter().flat_map(|case| &case.games) {
            checks.extend(plan.refusals(&self.rulebook));
        }
        if self.rulebook.has_computer() {
            checks.insert(Check::Reply);
        }
        checks.into_iter().collect()
    }

    fn unchecked_source(&self, reason: &str) -> Vec<ReportItem> {
        self.rulebook.source_rules().map(|rules| rules.unchecked(reason)).unwrap_or_default()
    }
}
