//! Grades one program or server: learns its habits, plays every case, and scores it.

use super::cases::{Case, Plan, cases};
use super::causes::PlayedCase;
use super::chance::judge_chance;
use super::check::Check;
use super::game::{self, Outcome};
use super::habits::Habits;
use super::learning::learn;
use super::played::Played;
use super::result::{Graded, Problem, ReportItem, Status};
use super::rulebook::{Rulebook, Sizing};
use super::runner::Runner;
use super::score::{Evidence, grade};
use super::server::RemoteServer;
use super::terminal::Subject;
use super::two_players;
use super::verdict::judge_endings;
use super::weights::Weights;
use futures::{StreamExt, stream};
use parking_lot::Mutex;
use std::collections::BTreeSet;
use std::io;
use std::sync::Arc;

/// A program's random moves can keep a game from its plan's goal, so a plan gets this many tries.
const TRIES: usize = 3;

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

    /// The result for work that has no program to run, which a person must look at.
    pub fn not_run(&self, name: &str, why: String) -> Graded {
        let cases = self.usual_cases();
        let evidence = Evidence {
            checks: self.checks(&cases),
            cases: cases
                .into_iter()
                .map(|it| PlayedCase { name: it.name, games: Vec::new() })
                .collect(),
            source_rules: self.unchecked_source("Nothing was run."),
            is_inert: true,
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
            ..grade(name, &self.rulebook, &self.weights, evidence)
        }
    }

    /// Grades one program. It plays up to `jobs` games at once, and tells `advance` as they end.
    pub async fn grade_program(
        &self,
        name: &str,
        runner: Arc<Runner>,
        jobs: usize,
        advance: impl Fn(usize),
    ) -> io::Result<GradedProgram> {
        let (_, mut evidence) = self.gather(&*runner, jobs, advance).await?;
        if let Some(rules) = self.rulebook.source_rules() {
            evidence.source_rules = runner.check_source(rules).await?;
        }
        let is_inert = evidence.is_inert;
        Ok(GradedProgram { graded: self.conclude(name, evidence), is_inert })
    }

    /// Plays the same cases over sockets, and then two games at once.
    pub async fn grade_server(
        &self,
        server: &RemoteServer,
        jobs: usize,
        advance: impl Fn(usize),
    ) -> io::Result<Graded> {
        let (habits, mut evidence) = self.gather(server, jobs, advance).await?;
        evidence.source_rules = self.unchecked_source("A server's source is not seen.");
        evidence.checks.push(Check::TwoPlayers);
        evidence.cases.push(two_players::play_two_at_once(&self.rulebook, &habits, server).await);
        Ok(self.conclude(server.address(), evidence))
    }

    /// Learns the subject's habits, and then plays every case.
    pub(super) async fn gather(
        &self,
        subject: &dyn Subject,
        jobs: usize,
        advance: impl Fn(usize),
    ) -> io::Result<(Habits, Evidence)> {
        let habits = learn(&self.rulebook, subject, jobs).await?;
        let cases = cases(&self.rulebook, habits.asks_size());
        let mut played: Vec<_> = cases
            .iter()
            .map(|it| PlayedCase { name: it.name.clone(), games: Vec::new() })
            .collect();
        let plans = cases
            .iter()
            .enumerate()
            .flat_map(|(case, it)| it.games.iter().map(move |plan| (case, plan)));

        // A dead end is a check at which the program hung, or never started. If it is a refusal,
        // only the plans that need that refusal are skipped. Any other dead end skips them all.
        let dead_ends = Mutex::new(Vec::<Check>::new());
        let is_worth_playing = |plan: &Plan| {
            let refusals = plan.refusals(&self.rulebook);
            dead_ends.lock().iter().all(|check| check.is_refusal() && !refusals.contains(check))
        };
        let play = async |(index, (case, plan))| {
            if !is_worth_playing(plan) {
                return Ok((case, plan, Vec::new()));
            }
            io::Result::Ok((case, plan, self.play_plan(subject, &habits, plan, index).await?))
        };
        // A program that hung in learning plays one game at a time, so that a dead end is found
        // before more games are begun that would hang too.
        let jobs = if habits.runs_away { 1 } else { jobs };
        // Games are taken in order, so that the marks do not depend on how many run at once.
        let mut pending = stream::iter(plans.enumerate()).map(|it| play(it)).buffered(jobs);
        let mut is_inert = false;
        let mut games_left = self.games_each();
        while let Some(outcomes) = pending.next().await {
            let (case, plan, outcomes): (usize, _, _) = outcomes?;
            // This is asked again, because an earlier game may have found a dead end meanwhile.
            if is_worth_playing(plan) {
                for outcome in outcomes {
                    is_inert |= outcome.is_inert && case == 0;
                    dead_ends.lock().extend(dead_end(&outcome.played));
                    played[case].games.push(outcome.played);
                }
            }
            advance(games_left.min(1));
            games_left = games_left.saturating_sub(1);
        }
        drop(pending);
        advance(games_left);
        judge_chance(&self.rulebook, &habits, subject, &mut played).await?;
        // A crash in learning still counts if no case has brought out any fault.
        let is_faultless =
            played.iter().flat_map(|case| &case.games).all(|it| it.faults.is_empty());
        if is_faultless && !habits.crashes.is_empty() {
            let name = "a game before the cases".into();
            played.push(PlayedCase { name, games: habits.crashes.clone() });
        }
        let checks = self.checks(&cases);
        Ok((habits, Evidence { checks, cases: played, source_rules: Vec::new(), is_inert }))
    }

    /// Judges what shows only when the games are compared, and then adds up the score.
    pub(super) fn conclude(&self, name: &str, mut evidence: Evidence) -> Graded {
        let mut games: Vec<_> =
            evidence.cases.iter_mut().flat_map(|case| &mut case.games).collect();
        judge_endings(&self.rulebook, &mut games);
        if let Some(last) = evidence.cases.last_mut()
            && evidence.checks.contains(&Check::TwoPlayers)
        {
            two_players::judge_two_at_once(last);
        }
        grade(name, &self.rulebook, &self.weights, evidence)
    }

    /// Plays a plan until a game meets its goal or shows a fault, or the tries run out.
    async fn play_plan(
        &self,
        subject: &dyn Subject,
        habits: &Habits,
        plan: &Plan,
        index: usize,
    ) -> io::Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        for attempt in 0..TRIES {
            // The seed also chooses among a program's levels, so plans and retries vary the level.
            let seed = index + attempt * 10_001;
            let mut outcome =
                game::play(&self.rulebook, habits, plan, subject.link(seed), seed).await?;
            let is_settled = outcome.has_met_goal || !outcome.played.faults.is_empty();
            // A program that plays well may leave no chance to type the plan's bad answer. It
            // must not lose marks for that, so the refusal counts as passed.
            if !is_settled && attempt + 1 == TRIES {
                outcome.played.passed.extend(plan.refusals(&self.rulebook));
            }
            outcomes.push(outcome);
            if is_settled {
                break;
            }
        }
        Ok(outcomes)
    }

    /// The cases as the rulebook expects them, before anything is known of the program.
    fn usual_cases(&self) -> Vec<Case> {
        cases(&self.rulebook, self.rulebook.sizing == Sizing::Asked)
    }

    fn checks(&self, cases: &[Case]) -> Vec<Check> {
        let mut checks = BTreeSet::from([
            Check::Starts,
            Check::Position,
            Check::Moves,
            Check::Winner,
            Check::Ends,
        ]);
        checks.extend(
            cases
                .iter()
                .flat_map(|case| &case.games)
                .flat_map(|plan| plan.refusals(&self.rulebook)),
        );
        if self.rulebook.has_computer() {
            checks.insert(Check::Reply);
        }
        checks.into_iter().collect()
    }

    fn unchecked_source(&self, reason: &str) -> Vec<ReportItem> {
        self.rulebook.source_rules().map(|rules| rules.unchecked(reason)).unwrap_or_default()
    }
}

/// A check that is not worth trying again, since the program would hang again or never start.
fn dead_end(played: &Played) -> Option<Check> {
    if !played.passed.contains(&Check::Starts) {
        return Some(Check::Starts);
    }
    let fault = played.faults.iter().find(|fault| fault.is_costly)?;
    Some(fault.suspects.last().map_or(fault.check, |suspect| suspect.check))
}
