//! The rules that the judge holds a program to. Chips, squares and a file differ only here.

use crate::assignment::{Assignment, Cue, Opponent, SIZE_PLACEHOLDER};
use crate::game::{IllegalMove, MAX_CHIPS, MIN_SIZE, Rules, Setup, Side};
use crate::tools::grade::check::Check;
use crate::tools::grade::position::{Play, Position, SQUARES};
use crate::tools::grade::reading::Notation;
use std::ops::RangeInclusive;

pub enum Topic {
    Chips,
    Squares,
    Stones(Assignment),
}

/// Where the size of a game comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sizing {
    Fixed,
    Asked,
    Drawn,
    /// The file does not say, so a program may ask for the size or draw it.
    AskedOrDrawn,
}

pub struct Rulebook {
    pub topic: Topic,
    pub rules: Rules,
    pub opponent: Opponent,
    pub sizes: RangeInclusive<u16>,
    pub sizing: Sizing,
    /// The sides that may move first.
    pub starters: &'static [Side],
}

impl Rulebook {
    pub fn chips() -> Self {
        Self {
            topic: Topic::Chips,
            rules: Rules::default(),
            opponent: Opponent::Perfect,
            sizes: MIN_SIZE..=MAX_CHIPS,
            sizing: Sizing::Asked,
            starters: &[Side::Host],
        }
    }

    pub fn squares() -> Self {
        Self {
            topic: Topic::Squares,
            rules: Setup::named("squares").rules(),
            opponent: Opponent::Perfect,
            sizes: SQUARES as u16..=SQUARES as u16,
            sizing: Sizing::Fixed,
            starters: &[Side::Host],
        }
    }

    pub fn of(assignment: Assignment) -> Self {
        let types_size = assignment.opening.iter().any(|answer| answer == SIZE_PLACEHOLDER);
        let sizing = if assignment.has(Cue::AskSize) || types_size {
            Sizing::Asked
        } else if assignment.sizes.len() == 1 {
            Sizing::Fixed
        } else if assignment.has_whole_dialogue() {
            Sizing::Drawn
        } else {
            Sizing::AskedOrDrawn
        };
        Self {
            rules: assignment.game.rules(),
            opponent: assignment.opponent,
            sizes: assignment.sizes.clone(),
            sizing,
            starters: assignment.starters(),
            topic: Topic::Stones(assignment),
        }
    }

    /// Whether the handout leaves nothing open: the computer has one right move, it must say that
    /// move, and every position must be shown. That is so for chips and squares.
    pub fn is_exact(&self) -> bool {
        !matches!(self.topic, Topic::Stones(_))
    }

    pub fn notation(&self) -> Notation {
        match self.topic {
            Topic::Chips => Notation::TwoPiles,
            Topic::Squares => Notation::Board,
            Topic::Stones(_) => Notation::OnePile,
        }
    }

    /// The answers that the file gives for the questions before the game.
    pub fn given_opening(&self) -> &[String] {
        match &self.topic {
            Topic::Stones(assignment) => &assignment.opening,
            _ => &[],
        }
    }

    pub fn has_computer(&self) -> bool {
        self.opponent != Opponent::Person
    }

    pub fn is_computer(&self, side: Side) -> bool {
        side == Side::Rival && self.has_computer()
    }

    pub fn may_computer_open(&self) -> bool {
        self.starters.contains(&Side::Rival)
    }

    /// The size of a game, if the grader knows it without reading it from the screen.
    pub fn known_size(&self, typed: Option<u16>) -> Option<u16> {
        match self.sizing {
            Sizing::Fixed => typed.or(Some(*self.sizes.start())),
            _ => typed,
        }
    }

    pub fn name_of(&self, side: Side) -> &'static str {
        if self.has_computer() {
            ["the player", "the computer"][side]
        } else {
            ["player 1", "player 2"][side]
        }
    }

    pub fn name_of_check(&self, check: Check) -> &'static str {
        match (&self.topic, check) {
            (Topic::Chips, Check::TooFew) => "refuses too few chips",
            (Topic::Chips, Check::TooMany) => "refuses too many chips",
            _ => check.in_words(),
        }
    }

    /// A size that is large enough for every count to be played, and small enough to read.
    pub fn usual_size(&self) -> u16 {
        let wanted = self.rules.max_take().map_or(25, |most| 3 * most + 4);
        wanted.clamp(*self.sizes.start(), *self.sizes.end())
    }

    pub fn start(&self, size: i64) -> Position {
        match self.topic {
            Topic::Chips => Position::Piles(vec![size, size]),
            Topic::Squares => Position::Board(String::new()),
            Topic::Stones(_) => Position::Piles(vec![size]),
        }
    }

    /// The legal moves, smallest first.
    pub fn plays(&self, position: &Position) -> Vec<Play> {
        self.rules.moves(position.piles()).map(Play::from).collect()
    }

    pub fn is_over(&self, position: &Position) -> bool {
        self.rules.is_over(&position.piles())
    }

    /// The move that is left, if it is the only one and ends the game. A program may skip it.
    pub fn forced_last_play(&self, position: &Position) -> Option<Play> {
        if self.is_exact() {
            return None;
        }
        let mut moves = self.rules.moves(position.piles());
        let only = Play::from(moves.next()?);
        let is_last = moves.next().is_none() && self.is_over(&position.after(only, Side::Host));
        is_last.then_some(only)
    }

    /// The winner, if the game is over or only a forced last move is left.
    pub fn winner(&self, position: &Position, to_move: Side) -> Option<Side> {
        let last_mover = if self.is_over(position) {
            to_move.other()
        } else if self.forced_last_play(position).is_some() {
            to_move
        } else {
            return None;
        };
        Some(if self.rules.misere() { last_mover.other() } else { last_mover })
    }

    /// The check that requires a program to refuse this move, or `None` if the move is legal.
    pub fn objection(&self, position: &Position, play: Play) -> Option<Check> {
        Some(match self.rules.play(&position.piles(), play.as_move()).err()? {
            IllegalMove::NoSuchPile => Check::BadPile,
            IllegalMove::TooFew => Check::TooFew,
            IllegalMove::AboveMost | IllegalMove::NotAllowed => Check::AboveMost,
            IllegalMove::TooMany | IllegalMove::EmptyPile => Check::TooMany,
        })
    }

    pub fn is_legal(&self, position: &Position, play: Play) -> bool {
        self.objection(position, play).is_none()
    }

    pub fn winning_plays(&self, position: &Position) -> Vec<Play> {
        let piles = position.piles();
        self.rules.solver(&piles).winning_moves(&piles).into_iter().map(Play::from).collect()
    }

    /// The legal moves that the assignment allows its computer.
    pub fn right_replies(&self, position: &Position) -> Vec<Play> {
        let winning = self.winning_plays(position);
        if self.opponent == Opponent::Perfect && !winning.is_empty() {
            return winning;
        }
        let mut legal = self.plays(position);
        // In a lost position, the handouts' computers take the least.
        if self.is_exact() {
            legal.truncate(1);
        }
        legal
    }

    /// The first of the right replies. The game must not be over.
    pub fn due_reply(&self, position: &Position) -> Play {
        self.right_replies(position)[0]
    }

    /// What is typed at the question that completes a move.
    pub fn count_as_typed(&self, play: Play) -> String {
        match self.topic {
            Topic::Squares => "X".repeat(play.count as usize),
            _ => play.count.to_string(),
        }
    }

    /// A person's answer in a finding, such as "4 with 12 left".
    pub fn answer_in_words(&self, play: Play, position: &Position) -> String {
        let Play { pile, count } = play;
        match self.topic {
            Topic::Chips if !(1..=2).contains(&pile) => format!("pile {pile}"),
            Topic::Chips => {
                let held = position.counts()[pile as usize - 1];
                format!("{count} for pile {pile} with {held} left")
            }
            Topic::Squares => self.count_as_typed(play),
            Topic::Stones(_) => format!("{count} with {position} left"),
        }
    }

    /// A computer's move in a finding, such as "3 from pile 2".
    pub fn reply_in_words(&self, play: Play, position: &Position) -> String {
        let Play { pile, count } = play;
        match self.topic {
            Topic::Chips => format!("{count} from pile {pile}"),
            Topic::Squares if (1..=SQUARES).contains(&count) => "O".repeat(count as usize),
            Topic::Squares => format!("{count} squares"),
            Topic::Stones(_) => format!("{count} of {position}"),
        }
    }
}
