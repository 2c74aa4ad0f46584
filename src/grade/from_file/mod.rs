//! Grades an assignment that an instructor has described in a file.

mod cases;
mod computer;
mod ending;
mod follower;
mod opening;
mod refusal;
mod reply;
mod steering;
#[cfg(test)]
mod tests;

use super::assignment::{self, Assignment, Check, Rubric};
use super::referee::{Referee, Stop};
use super::wording::NOTHING_ADDED;
use crate::assignment::{BadAnswer, Cue, First, Handout};
use crate::game::{Game, Side};
use cases::{Case, Moves, Plan, cases, plan_for};
use follower::Follower;
use futures::future::BoxFuture;
use steering::{Goal, Steering};

/// How many games are begun in the hope of one that comes to a goal, when chance has a say.
const TRIES: usize = 8;

pub struct FromFile {
    handout: Handout,
    cases: Vec<Case>,
}

/// A game that was followed to its end.
struct Finished {
    game: Game,
    met_its_goal: bool,
}

impl Assignment for FromFile {
    fn rubric(&self) -> Rubric {
        let moves = |side| plan_for(&self.handout, Goal::Turn(side)).is_some();
        let wins = |side| plan_for(&self.handout, Goal::Win(side)).is_some();
        let mut refusals: Vec<_> = self.cases.iter().filter_map(Case::refusal).collect();
        refusals.dedup();
        let computer_moves = self.handout.is_computer(Side::Rival) && moves(Side::Rival);
        let is_ever_said = |cue: &Cue| match cue {
            Cue::BadSize => refusals.contains(&BadAnswer::BadSize),
            Cue::BadMove | Cue::AskAgain => refusals.iter().any(|&kind| kind != BadAnswer::BadSize),
            Cue::Ask => moves(Side::Host),
            Cue::ComputerMove => computer_moves,
            Cue::PlayerWins => wins(Side::Host),
            Cue::ComputerWins => wins(Side::Rival),
            _ => true,
        };
        let phrases = self.handout.cues().filter(is_ever_said).map(Cue::in_words);
        let checks = [Check::Starts, Check::Position].into_iter();
        let checks = checks
            .chain(moves(Side::Host).then_some(Check::LegalMoves))
            .chain(refusals.iter().copied().map(check_of))
            .chain(computer_moves.then_some(Check::Reply))
            .chain([Check::Winner, Check::Ends]);
        let case = |case: &Case| assignment::Case {
            name: case.name.clone(),
            refusals: case.refusal().map(check_of).into_iter().collect(),
        };
        Rubric {
            cases: self.cases.iter().map(case).collect(),
            checks: checks.collect(),
            phrases: phrases.chain([NOTHING_ADDED.name]).collect(),
            ..Rubric::default()
        }
    }

    fn play<'a>(
        &'a self,
        case: usize,
        referee: &'a mut Referee<'_>,
    ) -> BoxFuture<'a, Result<(), Stop>> {
        Box::pin(self.play_case(case, referee))
    }
}

fn check_of(kind: BadAnswer) -> Check {
    Check::Refuses(kind.in_words())
}

impl FromFile {
    pub fn new(handout: Handout) -> Self {
        Self { cases: cases(&handout), handout }
    }

    /// A case ends with the first of its games that has a fault.
    async fn play_case(&self, index: usize, referee: &mut Referee<'_>) -> Result<(), Stop> {
        // The same program gets the same games, and so the same marks.
        let mut dice = fastrand::Rng::with_seed(index as u64);
        let mut games = Vec::new();
        'plans: for plan in &self.cases[index].games {
            for _ in 0..TRIES {
                let finished = self.play_game(plan, dice.fork(), referee).await?;
                games.push(finished.game);
                if finished.met_its_goal {
                    continue 'plans;
                }
            }
            self.excuse(plan, referee);
        }
        if index + 1 == self.cases.len() {
            self.judge_chance(&games, referee);
            // If the computer always won at once, there was never cause to ask.
            referee.wording.mark(Cue::Ask.in_words(), None);
        }
        Ok(())
    }

    async fn play_game(
        &self,
        plan: &Plan,
        mut dice: fastrand::Rng,
        referee: &mut Referee<'_>,
    ) -> Result<Finished, Stop> {
        let (handout, rules) = (&self.handout, self.handout.game.rules());
        let size = plan.size.unwrap_or_else(|| dice.u16(handout.sizes.clone()));
        let mut steering = Steering::new(handout, plan.moves, dice.fork());
        match handout.has(Cue::AskSize) {
            true => referee.start("asking for a size").await?,
            false => referee.begin("asking for a move", self.computer_may_end_at_once()).await?,
        }
        let mut follower = Follower::new(handout, referee);
        let mut game = follower.open(size, &plan.bad_sizes).await?;
        let (mut met_its_goal, mut bad_counts_typed) = (false, 0);
        loop {
            let (left, mover) = (game.piles().largest(), game.to_move());
            met_its_goal |= match plan.moves {
                Moves::Toward(goal) => goal.is_met(rules, left, mover),
                _ => true,
            };
            if game.winner().is_some() {
                return if follower.faults == 0 {
                    Ok(Finished { game, met_its_goal })
                } else {
                    Err(Stop)
                };
            }
            if let Some(trap) = plan.trap {
                let counts = trap.counts(rules, left, mover);
                for &count in counts.iter().cycle().skip(bad_counts_typed).take(trap.times) {
                    follower.type_bad_count(&game, trap.kind, count).await?;
                }
                bad_counts_typed += usize::from(!counts.is_empty());
            }
            let count = steering.choose(&game);
            follower.play(&mut game, count).await?;
        }
    }

    fn computer_may_end_at_once(&self) -> bool {
        let rules = self.handout.game.rules();
        let ends_the_game = |size| rules.most_from(size - rules.most_from(size)) == 0;
        self.handout.first != First::Player && self.handout.sizes.clone().any(ends_the_game)
    }

    /// A computer's right moves may keep every game from a goal. That costs the program nothing.
    fn excuse(&self, plan: &Plan, referee: &mut Referee<'_>) {
        let unsaid = match plan.moves {
            Moves::Toward(Goal::Win(side)) => &[[Cue::PlayerWins, Cue::ComputerWins][side]][..],
            Moves::Toward(Goal::Trap(trap)) => {
                referee.pass(check_of(trap.kind));
                &[Cue::BadMove, Cue::AskAgain]
            }
            _ => &[],
        };
        unsaid.iter().for_each(|&cue| referee.wording.mark(cue.in_words(), None));
    }

    /// What the handout leaves to chance must not be the same in every game.
    fn judge_chance(&self, games: &[Game], referee: &mut Referee<'_>) {
        let (first, count) = (games[0].setup(), games.len());
        let draws_size = self.handout.sizes.len() > 1 && !self.handout.has(Cue::AskSize);
        if draws_size && games.iter().all(|game| game.setup().start() == first.start()) {
            let size = first.start().largest();
            let message = format!(
                "The size must be drawn at random, but it was {size} in all {count} games."
            );
            referee.fail(Check::Starts, message);
        }
        if self.handout.first == First::Either
            && games.iter().all(|game| game.setup().first == first.first)
        {
            let who = cases::name_of(&self.handout, first.first);
            let message =
                format!("Who starts must be drawn at random, but {who} started all {count} games.");
            referee.fail(Check::Starts, message);
        }
    }
}
