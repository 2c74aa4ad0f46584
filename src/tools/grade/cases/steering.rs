//! Chooses what to type, so that a game comes to what its case is about.
//!
//! A program may draw its size, its starter and its moves, so most cases cannot be a fixed script.

use super::goals::Routes;
use super::plan::{Goal, Moves, Plan};
use crate::game::Side;
use crate::tools::grade::position::{Play, Position};
use crate::tools::grade::rulebook::Rulebook;
use std::collections::VecDeque;

/// A trap is sprung at no more than this many turns of a game.
const MAX_TRAPPED_TURNS: usize = 4;
/// One in this many of the games with no goal is played to win, so that a computer has to lose too.
const GAMES_PER_WIN: u8 = 4;

/// Chooses the answers of one game.
pub struct Steering<'a> {
    rulebook: &'a Rulebook,
    plan: &'a Plan,
    routes: Option<Routes>,
    /// Whether to make a winning move when there is one.
    plays_to_win: bool,
    rng: fastrand::Rng,
    /// What is typed next: the rest of a script, or a trap's counts and then a legal move.
    waiting: VecDeque<Play>,
    trapped_turns: usize,
}

impl<'a> Steering<'a> {
    pub fn new(rulebook: &'a Rulebook, plan: &'a Plan, mut rng: fastrand::Rng) -> Self {
        let wants_to_win = match plan.moves {
            Moves::Toward(goal) => matches!(goal, Goal::Win(Side::Host)),
            _ => rng.u8(..GAMES_PER_WIN) == 0,
        };
        let routes = match plan.moves {
            Moves::Toward(goal) => Some(Routes::new(rulebook, goal)),
            _ => None,
        };
        let waiting = match &plan.moves {
            Moves::Script(plays) => plays.iter().copied().collect(),
            _ => VecDeque::new(),
        };
        let plays_to_win = wants_to_win && rulebook.has_computer();
        Self { rulebook, plan, routes, plays_to_win, rng, waiting, trapped_turns: 0 }
    }

    /// Whether a game that had this winner came to what the plan was for.
    pub fn has_met_goal(&self, winner: Option<Side>) -> bool {
        match self.plan.moves {
            Moves::Toward(Goal::Win(side)) => winner == Some(side),
            Moves::Toward(Goal::Trap(_)) => self.trapped_turns > 0,
            _ => true,
        }
    }

    /// Drops what was planned, for a game that a fault has taken off its course.
    pub fn abandon_plan(&mut self) {
        self.waiting.clear();
        self.trapped_turns = MAX_TRAPPED_TURNS;
    }

    /// The next answer, which may be one that must be refused. The game must not be over.
    pub fn choose(&mut self, position: &Position, mover: Side) -> Play {
        if self.waiting.is_empty() {
            self.spring_trap(position, mover);
            let legal = self.legal_play(position, mover);
            self.waiting.push_back(legal);
        }
        self.waiting.pop_front().expect("a legal move is waiting")
    }

    /// Queues the trap's bad counts, if this is a turn for them. Each turn begins with another.
    fn spring_trap(&mut self, position: &Position, mover: Side) {
        let Some(trap) = self.plan.trap() else { return };
        if self.trapped_turns == MAX_TRAPPED_TURNS {
            return;
        }
        let counts = trap.counts(self.rulebook, position, mover);
        if counts.is_empty() {
            return;
        }
        let typed = counts.into_iter().cycle().skip(self.trapped_turns).take(trap.times);
        self.waiting.extend(typed.map(Play::taking));
        self.trapped_turns += 1;
    }

    fn legal_play(&mut self, position: &Position, mover: Side) -> Play {
        let mut plays = self.rulebook.plays(position);
        let left = position.left();
        match self.plan.moves {
            Moves::Fewest => return plays[0],
            Moves::Most => return largest(&plays),
            // A last move straight after a refusal is where programs forget to look for the end.
            Moves::Toward(Goal::Trap(trap)) if trap.left.map(i64::from) == Some(left) => {
                return largest(&plays);
            }
            // The script has run out. The last chip is left to the computer, because the handout
            // of chips has a verdict only for its win.
            Moves::Script(_) => {
                prefer(&mut plays, |play| play.count < left);
                return largest(&plays);
            }
            Moves::Random | Moves::Toward(_) => {}
        }
        if let Some(routes) = &self.routes {
            prefer(&mut plays, |play| routes.stays_on_route(left, play, mover));
        }
        if self.plays_to_win {
            let winning = self.rulebook.winning_plays(position);
            prefer(&mut plays, |play| winning.contains(&play));
        }
        plays[self.rng.usize(..plays.len())]
    }
}

fn largest(plays: &[Play]) -> Play {
    *plays.iter().max_by_key(|play| play.count).expect("the game is not over")
}

/// Keeps the good moves, or all of them if none is good.
fn prefer(plays: &mut Vec<Play>, is_good: impl Fn(Play) -> bool) {
    if plays.iter().any(|&play| is_good(play)) {
        plays.retain(|&play| is_good(play));
    }
}
