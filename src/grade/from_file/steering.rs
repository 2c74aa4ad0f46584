//! Chooses what to type, so that a game comes to what its case is about.
//!
//! The program may draw its size, its starter and its moves, so a case cannot be a fixed script.

use super::cases::{Moves, Trap};
use crate::assignment::{BadAnswer, Handout, Opponent};
use crate::game::{Game, IllegalMove, Move, Piles, Rules, Side};

#[derive(Clone, Copy)]
pub enum Goal {
    Win(Side),
    Turn(Side),
    /// A turn at which the trap has something to type.
    Trap(Trap),
}

impl Goal {
    pub fn is_met(self, rules: Rules, left: u16, mover: Side) -> bool {
        let is_over = rules.most_from(left) == 0;
        match self {
            Self::Win(side) => is_over && (mover == side) == rules.misere(),
            Self::Turn(side) => !is_over && mover == side,
            Self::Trap(trap) => !is_over && !trap.counts(rules, left, mover).is_empty(),
        }
    }
}

impl Trap {
    /// The bad counts to type at this turn: those at each edge of a run of such counts.
    pub fn counts(self, rules: Rules, left: u16, mover: Side) -> Vec<i64> {
        if mover != self.side || self.left.is_some_and(|wanted| wanted != left) {
            return Vec::new();
        }
        if self.kind == BadAnswer::TooFew {
            return vec![0, -1];
        }
        let is_bad = |count| {
            let kind = match rules.play(&Piles::single(left), Move { pile: 1, count }) {
                Err(IllegalMove::AboveMost | IllegalMove::NotAllowed) => BadAnswer::AboveMost,
                Err(IllegalMove::TooMany) => BadAnswer::TooMany,
                _ => return false,
            };
            kind == self.kind
        };
        let last = left.max(rules.max_take().unwrap_or(0)) + 1;
        let is_edge = |count| count == last || !is_bad(count - 1) || !is_bad(count + 1);
        (1..=last).filter(|&count| is_bad(count) && is_edge(count)).map(i64::from).collect()
    }
}

/// For each number left and each side to move, whether the game can still come to a goal.
pub struct Map(Vec<[bool; 2]>);

impl Map {
    /// A computer is taken to make whichever of its right moves suits the goal.
    pub fn new(handout: &Handout, goal: Goal) -> Self {
        let rules = handout.game.rules();
        let (mut map, mut is_won) = (Self(Vec::new()), Vec::<bool>::new());
        for left in 0..=*handout.sizes.end() {
            let after = || rules.takes(left).map(|count| left - count);
            let wins = |after: u16| !is_won[usize::from(after)];
            let can_win = after().any(wins);
            let row = Side::BOTH.map(|mover| {
                let must_win =
                    can_win && handout.opponent == Opponent::Perfect && mover == Side::Rival;
                let mut choices = after().filter(|&after| !must_win || wins(after));
                choices.any(|after| map.leads_on(after, mover.other()))
                    || goal.is_met(rules, left, mover)
            });
            map.0.push(row);
            is_won.push(can_win || rules.most_from(left) == 0 && rules.misere());
        }
        map
    }

    pub fn leads_on(&self, left: u16, mover: Side) -> bool {
        self.0.get(usize::from(left)).is_some_and(|row| row[mover])
    }
}

/// Chooses the legal moves of one game.
pub struct Steering {
    moves: Moves,
    map: Option<Map>,
    /// Whether to make a winning move when there is one, so that a computer also has to lose.
    plays_to_win: bool,
    dice: fastrand::Rng,
}

impl Steering {
    pub fn new(handout: &Handout, moves: Moves, mut dice: fastrand::Rng) -> Self {
        let (map, plays_to_win) = match moves {
            Moves::Toward(goal) => {
                (Some(Map::new(handout, goal)), matches!(goal, Goal::Win(Side::Host)))
            }
            _ => (None, dice.u8(..4) == 0),
        };
        Self { moves, map, plays_to_win: plays_to_win && handout.is_computer(Side::Rival), dice }
    }

    /// The game must not be over.
    pub fn choose(&mut self, game: &Game) -> u16 {
        let (rules, left) = (game.setup().rules(), game.piles().largest());
        let mut counts: Vec<_> = rules.takes(left).collect();
        match self.moves {
            Moves::Fewest => return counts[0],
            Moves::Most => return rules.most_from(left),
            // A last move straight after a refusal is where programs forget to look for the end.
            Moves::Toward(Goal::Trap(trap)) if trap.left == Some(left) => {
                return rules.most_from(left);
            }
            _ => {}
        }
        if let Some(map) = &self.map {
            prefer(&mut counts, |count| map.leads_on(left - count, game.to_move().other()));
        }
        if self.plays_to_win {
            let winning = game.solver().winning_moves(game.piles());
            prefer(&mut counts, |count| winning.iter().any(|wins| wins.count == count));
        }
        counts[self.dice.usize(..counts.len())]
    }
}

/// Keeps the good counts, or all of them if none is good.
fn prefer(counts: &mut Vec<u16>, is_good: impl Fn(u16) -> bool) {
    if counts.iter().any(|&count| is_good(count)) {
        counts.retain(|&count| is_good(count));
    }
}
