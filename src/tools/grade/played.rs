//! What one game showed about a program.

use super::check::Check;
use super::position::{Play, Position};
use super::wording::Checklist;
use crate::game::Side;
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default)]
pub struct Played {
    /// The whole game, with what was typed in `[[ ]]`.
    pub screen: String,
    /// The first fault of each check, in the order that they happened.
    pub faults: Vec<Fault>,
    pub passed: BTreeSet<Check>,
    /// The checks that went wrong after another fault had left the game in doubt.
    pub spoiled: BTreeSet<Check>,
    /// The first is the start of the game.
    pub rounds: Vec<Round>,
    pub start_place: Place,
    pub ending: Option<Ending>,
    /// The shapes of the lines that came in the middle of the game, and so are no verdict.
    pub chatter: BTreeSet<String>,
    /// The kinds of bad answer that were typed.
    pub bad_answers: Vec<Check>,
    pub notes: Vec<String>,
    pub wording: Checklist,
    pub rules: Checklist,
}

/// A person's move and the computer's reply, as the judge followed them.
#[derive(Clone, Debug)]
pub struct Round {
    pub before: Position,
    /// `None` at the start of the game.
    pub play: Option<Play>,
    pub middle: Position,
    pub reply: Option<Play>,
    pub after: Position,
    pub to_move: Side,
    pub winner: Option<Side>,
    /// The program showed the position between the two moves.
    pub shows_middle: bool,
    /// The program showed numbers for this round, and they make a legal one.
    pub is_confirmed: bool,
}

/// The end of a game. It is judged once every game is played, beside the other endings.
#[derive(Clone, Debug)]
pub struct Ending {
    pub winner: Side,
    /// Such as "After you typed 1 with 1 left".
    pub after: String,
    /// What was printed from the point at which the winner was settled.
    pub lines: Vec<String>,
    pub place: Place,
    /// An earlier fault or a crash may be the reason if this ending is wrong.
    pub is_in_doubt: bool,
}

/// How far a game had got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub lines_typed: usize,
    pub screen_length: usize,
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub check: Check,
    pub message: String,
    pub place: Place,
    /// What a person must decide, if the judge could not read the output and it may be right.
    pub question: Option<String>,
    /// The program used up its time or memory, which would be slow to see again.
    pub is_costly: bool,
    /// Crashes at one place have one cause, whichever checks they interrupt.
    pub crash_site: Option<String>,
    /// What was unusual about this point of the game, and so may be the real cause.
    pub suspects: Vec<Suspect>,
}

/// A refusal that came before a fault, or a second player who was being served at the time.
#[derive(Clone, Debug)]
pub struct Suspect {
    pub check: Check,
    /// The finding to report if this turns out to be the cause.
    pub message: String,
}

impl Fault {
    pub fn new(check: Check, message: String, place: Place) -> Self {
        Self {
            check,
            message,
            place,
            question: None,
            is_costly: false,
            crash_site: None,
            suspects: Vec::new(),
        }
    }

    pub fn is_sure(&self) -> bool {
        self.question.is_none()
    }
}

impl Played {
    /// Whether the computer made the game's first move.
    pub fn has_computer_opened(&self) -> bool {
        self.rounds.first().is_some_and(|start| start.reply.is_some())
    }
}
