//! Works out where a plan's goal is met, and from which piles a game can still get there.

use super::plan::{Goal, Trap};
use crate::game::Side;
use crate::tools::grade::check::Check;
use crate::tools::grade::position::{Play, Position};
use crate::tools::grade::rulebook::Rulebook;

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
    pub fn counts(self, rulebook: &Rulebook, position: &Position, mover: Side) -> Vec<i64> {
        let is_elsewhere = self.left.is_some_and(|wanted| i64::from(wanted) != position.left());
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

/// The counts of one bad kind that a slip is likeliest to let through: those at either edge of a
/// run of such counts, and the whole pile.
fn bad_counts(rulebook: &Rulebook, position: &Position, check: Check) -> Vec<i64> {
    if check == Check::TooFew {
        return vec![0, -1];
    }
    let left = position.left();
    let is_bad = |count| rulebook.objection(position, Play::taking(count)) == Some(check);
    let above_all = rulebook.rules.max_take().map_or(left, i64::from) + 1;
    let is_edge = |count| count == above_all || !is_bad(count - 1) || !is_bad(count + 1);
    let mut counts: Vec<_> = (1..=above_all).filter(|&it| is_bad(it) && is_edge(it)).collect();
    if left > above_all && is_bad(left) {
        counts.push(left);
    }
    counts
}

/// For each number left and each side to move, whether the game can still come to a goal.
pub struct Routes(Vec<[bool; 2]>);

impl Routes {
    /// A computer is taken to make whichever of its right moves suits the goal.
    pub fn new(rulebook: &Rulebook, goal: Goal) -> Self {
        let mut routes = Self(Vec::new());
        // Every move leads to a smaller pile, whose row is already known.
        for left in 0..=*rulebook.sizes.end() {
            let position = rulebook.start(left.into());
            let row = Side::BOTH.map(|mover| {
                let plays = if rulebook.is_computer(mover) {
                    rulebook.right_replies(&position)
                } else {
                    rulebook.plays(&position)
                };
                plays.iter().any(|&play| routes.stays_on_route(left.into(), play, mover))
                    || goal.is_met(rulebook, &position, mover)
            });
            routes.0.push(row);
        }
        routes
    }

    pub fn can_reach_goal(&self, left: u16, mover: Side) -> bool {
        self.0.get(usize::from(left)).is_some_and(|row| row[mover])
    }

    /// Whether the goal can still be reached after this legal move.
    pub fn stays_on_route(&self, left: i64, play: Play, mover: Side) -> bool {
        self.can_reach_goal((left - play.count) as u16, mover.other())
    }
}
