//! What one game showed about a program.

use super::check::Check;
use super::checklist::Checklist;
use super::fault::Fault;
use super::finding::Moment;
use super::position::{Play, Position};
use super::reading::{Place, Quote};
use super::screen::letters;
use crate::game::Side;
use std::collections::BTreeSet;
use std::fmt;

/// The games of one case. It has none if it was skipped.
pub struct PlayedCase {
    pub name: String,
    pub games: Vec<Played>,
}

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
    /// The program ended or broke down before it had asked anything or played a game.
    pub has_done_nothing: bool,
    /// It did so with no error, as a helper module does.
    pub is_inert: bool,
    /// The shapes of the lines that came in the middle of the game, and so are no verdict.
    pub midgame_shapes: BTreeSet<String>,
    /// The kind of each bad answer after which the program asked again.
    pub refusals: Vec<Check>,
    pub notes: Vec<Note>,
    pub wording: Checklist,
    /// Those of the handout's own rules that show on the screen.
    pub rules: Checklist,
}

/// A person's move and the computer's reply, as the judge followed them.
#[derive(Clone, Debug)]
pub struct Round {
    pub before: Position,
    /// `None` at the start of the game.
    pub play: Option<Play>,
    /// The position between the person's move and the reply.
    pub middle: Position,
    pub reply: Option<Play>,
    pub after: Position,
    pub to_move: Side,
    pub winner: Option<Side>,
    pub shows_middle: bool,
    /// The program showed numbers for this round, and they make a legal one.
    pub is_confirmed: bool,
}

/// The end of a game. It is judged once every game is played, beside the other endings.
#[derive(Clone, Debug)]
pub struct Ending {
    pub winner: Side,
    pub moment: Moment,
    /// What was printed from the point at which the winner was settled.
    pub lines: Vec<String>,
    pub place: Place,
    /// An earlier fault or a crash may be the reason if this ending is wrong.
    pub is_in_doubt: bool,
}

/// Something odd that the report mentions, and that costs nothing.
#[derive(Clone, Debug)]
pub struct Note {
    remark: String,
    quote: Quote,
}

impl PlayedCase {
    pub fn unplayed(name: &str) -> Self {
        Self { name: name.to_owned(), games: Vec::new() }
    }
}

pub fn games_of(cases: &[PlayedCase]) -> impl Iterator<Item = &Played> {
    cases.iter().flat_map(|case| &case.games)
}

impl Played {
    /// Whether the program showed the size that the game began with.
    pub fn shows_size(&self) -> bool {
        self.rounds.first().is_some_and(|start| start.shows_middle)
    }

    /// Whether the program showed some sign of the person's first move.
    pub fn shows_first_move(&self) -> bool {
        self.rounds.get(1).is_some_and(Round::is_seen)
    }

    /// Whether the game came to its end, with no fault that leaves the end in doubt.
    pub fn is_finished(&self) -> bool {
        self.ending.as_ref().is_some_and(|ending| !ending.is_in_doubt)
    }

    pub fn has_fault(&self, check: Check) -> bool {
        self.faults.iter().any(|fault| fault.check == check)
    }
}

impl Round {
    /// Whether the program showed that the person's move was played, even if the rest is wrong.
    pub fn is_seen(&self) -> bool {
        self.is_confirmed || self.shows_middle
    }

    /// What the round's last move took, or 0 if it has no move.
    pub fn last_count(&self) -> i64 {
        self.reply.or(self.play).map_or(0, |play| play.count)
    }
}

impl Note {
    /// The remark has no full stop.
    pub fn new(remark: &str) -> Self {
        Self::quoting(remark, Quote::default())
    }

    pub fn quoting(remark: &str, quote: Quote) -> Self {
        Self { remark: remark.to_owned(), quote }
    }

    /// A question that a note quotes may come again with other numbers, and is the same question.
    pub fn repeats(&self, other: &Self) -> bool {
        self.remark == other.remark && letters(self.quote.text()) == letters(other.quote.text())
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.remark, self.quote)
    }
}
