//! What the grader means to type in a game.

use crate::assignment::Opponent;
use crate::game::Side;
use crate::tools::grade::check::Check;
use crate::tools::grade::position::Play;
use crate::tools::grade::rulebook::Rulebook;

/// A program's random moves can keep a game from its plan's goal, so a plan gets this many tries.
const USUAL_TRIES: usize = 3;
/// No other plan types the same two kinds of bad count in a row, so such a plan must not miss.
const TRIES_OF_MIXED_TRAP: usize = 10;

/// A named test, with a plan for each of its games.
pub struct Case {
    pub name: String,
    pub games: Vec<Plan>,
}

#[derive(Clone, Default)]
pub struct Plan {
    /// These are typed first, and must be refused.
    pub bad_sizes: Vec<i64>,
    /// `None` for any size. A size is typed only if the program asks for it.
    pub size: Option<u16>,
    pub moves: Moves,
}

#[derive(Clone, Default)]
pub enum Moves {
    #[default]
    Random,
    Fewest,
    Most,
    /// Moves that keep this goal within reach.
    Toward(Goal),
    /// These moves in turn, legal or not.
    Script(Vec<Play>),
}

#[derive(Clone, Copy)]
pub enum Goal {
    Win(Side),
    /// A turn at which the trap has something to type, which is then typed.
    Trap(Trap),
}

/// Bad counts that are typed before the moves of one side.
#[derive(Clone, Copy)]
pub struct Trap {
    pub check: Check,
    /// The kind of every second count, where a program may check the kinds in separate loops.
    pub second_check: Check,
    pub side: Side,
    /// How many are typed before one move.
    pub times: usize,
    /// They are typed only with this many left, if it is given.
    pub left: Option<u16>,
}

impl Case {
    pub fn one(name: impl Into<String>, plan: Plan) -> Self {
        Self { name: name.into(), games: vec![plan] }
    }
}

impl Plan {
    pub fn trap(&self) -> Option<Trap> {
        match self.moves {
            Moves::Toward(Goal::Trap(trap)) => Some(trap),
            _ => None,
        }
    }

    pub fn tries(&self, rulebook: &Rulebook) -> usize {
        let is_mixed = self.trap().is_some_and(|trap| trap.check != trap.second_check);
        if is_mixed && rulebook.opponent == Opponent::Any {
            TRIES_OF_MIXED_TRAP
        } else {
            USUAL_TRIES
        }
    }

    /// The refusals that a right program makes in this game.
    pub fn refusals(&self, rulebook: &Rulebook) -> Vec<Check> {
        let mut refusals = Vec::new();
        if let Some(trap) = self.trap() {
            refusals.extend([trap.check, trap.second_check]);
        }
        if !self.bad_sizes.is_empty() {
            refusals.push(Check::BadSize);
        }
        let Moves::Script(plays) = &self.moves else { return refusals };
        let mut position = rulebook.start(self.size.unwrap_or(0).into());
        for &play in plays {
            if let Some(check) = rulebook.objection(&position, play) {
                refusals.push(check);
                continue;
            }
            position = position.after(play, Side::Host);
            if let Some(&reply) = rulebook.right_replies(&position).first() {
                position = position.after(reply, Side::Rival);
            }
        }
        refusals
    }
}
