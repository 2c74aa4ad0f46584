//! Chooses what to type, so that a game comes to what its case is about.
//!
//! A program may draw its size, its starter and its moves, so most cases cannot be a fixed script.

use super::plan::{Goal, Moves, Plan, Trap};
use crate::game::Side;
use crate::tools::grade::check::Check;
use crate::tools::grade::position::{Play, Position};
use crate::tools::grade::rulebook::Rulebook;
use std::collections::VecDeque;

/// A trap is sprung at no more than this many turns of a game.
const MAX_TRAPPED_TURNS: usize = 4;

impl Goal {
    fn is_met(self, rulebook: &Rulebook, position: &Position, mover: Side) -> bool {
        match self {
            Self::Win(side) => rulebook.winner(position, mover) == Some(side),
            Self::Trap(trap) => !trap.counts(rulebook, position, mover).is_empty(),
        }
    }
}

impl Trap {
    /// The bad counts to type in turn, or none if this is not the turn for them.
    fn counts(self, rulebook: &Rulebook, position: &Position, mover: Side) -> Vec<i64> {
        let left = position.left();
        let is_elsewhere = self.left.is_some_and(|wanted| i64::from(wanted) != left);
        if mover != self.side || is_elsewhere || rulebook.is_over(position) {
            return Vec::new();
        }
        let counts = bad_counts(rulebook, position, self.check);
        if self.second_check == self.check {
            return counts;
        }
        let others = bad_counts(rulebook, position, self.second_check);
        counts.into_iter().zip(others).flat_map(|(first, second)| [first, second]).collect()
    }
}

/// The counts of one bad kind that lie at the edge of a run of such counts, and the whole pile.
fn bad_counts(rulebook: &Rulebook, position: &Position, check: Check) -> Vec<i64> {
    if check == Check::TooFew {
        return vec![0, -1];
    }
    let left = position.left();
    let is_bad = |count| rulebook.objection(position, Play::taking(count)) == Some(check);
    let last = rulebook.rules.max_take().map_or(left, i64::from) + 1;
    let is_edge = |count| count == last || !is_bad(count - 1) || !is_bad(count + 1);
    let mut counts: Vec<_> = (1..=last).filter(|&it| is_bad(it) && is_edge(it)).collect();
    if left > last && is_bad(left) {
        counts.push(left);
    }
    counts
}

/// For each number left and each side to move, whether the game can still come to a goal.
pub struct Map(Vec<[bool; 2]>);

impl Map {
    /// A computer is taken to make whichever of its right moves suits the goal.
    pub fn new(rulebook: &Rulebook, goal: Goal) -> Self {
        let mut map = Self(Vec::new());
        for left in 0..=*rulebook.sizes.end() {
            let position = rulebook.start(left.into());
            let row = Side::BOTH.map(|mover| {
                let plays = if rulebook.is_computer(mover) {
                    rulebook.right_replies(&position)
                } else {
                    rulebook.plays(&position)
                };
                plays.iter().any(|play| map.leads_on(left - play.count as u16, mover.other()))
                    || goal.is_met(rulebook, &position, mover)
            });
            map.0.push(row);
        }
        map
    }

    pub fn leads_on(&self, left: u16, mover: Side) -> bool {
        self.0.get(usize::from(left)).is_some_and(|row| row[mover])
    }
}

/// Chooses the answers of one game.
pub struct Steering<'a> {
    rulebook: &'a Rulebook,
    plan: &'a Plan,
    map: Option<Map>,
    /// Whether to make a winning move when there is one, so that a computer also has to lose.
    plays_to_win: bool,
    dice: fastrand::Rng,
    /// What is typed next: the rest of a script, or a trap's counts and then a legal move.
    waiting: VecDeque<Play>,
    trapped_turns: usize,
}

impl<'a> Steering<'a> {
    pub fn new(rulebook: &'a Rulebook, plan: &'a Plan, mut dice: fastrand::Rng) -> Self {
        let plays_to_win = match plan.moves {
            Moves::Toward(goal) => matches!(goal, Goal::Win(Side::Host)),
            _ => dice.u8(..4) == 0,
        };
        let map = match plan.moves {
            Moves::Toward(goal) => Some(Map::new(rulebook, goal)),
            _ => None,
        };
        let waiting = match &plan.moves {
            Moves::Script(plays) => plays.iter().copied().collect(),
            _ => VecDeque::new(),
        };
        let plays_to_win = plays_to_win && rulebook.has_computer();
        Self { rulebook, plan, map, plays_to_win, dice, waiting, trapped_turns: 0 }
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
        if let Some(play) = self.waiting.pop_front() {
            return play;
        }
        if let Some(trap) = self.plan.trap
            && self.trapped_turns < MAX_TRAPPED_TURNS
        {
            let counts = trap.counts(self.rulebook, position, mover);
            let typed = counts.iter().cycle().skip(self.trapped_turns).take(trap.times);
            self.waiting.extend(typed.map(|&count| Play::taking(count)));
            self.trapped_turns += usize::from(!counts.is_empty());
        }
        let legal = self.legal_play(position, mover);
        self.waiting.push_back(legal);
        self.waiting.pop_front().unwrap_or(legal)
    }

    fn legal_play(&mut self, position: &Position, mover: Side) -> Play {
        let mut plays = self.rulebook.plays(position);
        let left = position.left();
        let largest = |plays: &[Play]| {
            *plays.iter().max_by_key(|play| play.count).expect("the game is not over")
        };
        match self.plan.moves {
            Moves::Fewest => return plays[0],
            Moves::Most => return largest(&plays),
            // A last move straight after a refusal is where programs forget to look for the end.
            Moves::Toward(Goal::Trap(trap)) if trap.left.map(i64::from) == Some(left) => {
                return largest(&plays);
            }
            // A script has run out. The handout of chips has a verdict only for the computer's win.
            Moves::Script(_) => {
                prefer(&mut plays, |play| play.count < left);
                return largest(&plays);
            }
            _ => {}
        }
        if let Some(map) = &self.map {
            prefer(&mut plays, |play| map.leads_on((left - play.count) as u16, mover.other()));
        }
        if self.plays_to_win {
            let winning = self.rulebook.winning_plays(position);
            prefer(&mut plays, |play| winning.contains(&play));
        }
        plays[self.dice.usize(..plays.len())]
    }
}

/// Keeps the good moves, or all of them if none is good.
fn prefer(plays: &mut Vec<Play>, is_good: impl Fn(Play) -> bool) {
    if plays.iter().any(|&play| is_good(play)) {
        plays.retain(|&play| is_good(play));
    }
}
