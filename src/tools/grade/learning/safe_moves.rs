//! Chooses moves that are legal whatever the program has done, without looking at its screen.

use crate::tools::grade::position::Play;
use crate::tools::grade::reading::Notation;
use crate::tools::grade::rulebook::Rulebook;

const MAX_MOVES: u16 = 60;

pub enum Manner {
    Least,
    Random(fastrand::Rng),
}

/// The moves of one game. It assumes that a computer takes the most that it could.
pub struct SafeMoves<'a> {
    rulebook: &'a Rulebook,
    manner: Manner,
    /// The program has at least this many left, in each pile.
    least_left: u16,
    /// `least_left` is just what is left, so the game is over when no move fits it.
    is_left_known: bool,
    moves_to_go: u16,
}

impl<'a> SafeMoves<'a> {
    pub fn new(rulebook: &'a Rulebook, typed_size: Option<u16>, manner: Manner) -> Self {
        let size = rulebook.known_size(typed_size);
        let mut moves = Self {
            rulebook,
            manner,
            least_left: size.unwrap_or(*rulebook.sizes.start()),
            is_left_known: rulebook.is_exact() || (size.is_some() && !rulebook.has_computer()),
            moves_to_go: size.unwrap_or(*rulebook.sizes.end()).min(MAX_MOVES),
        };
        if rulebook.may_computer_open() {
            moves.allow_for_computer();
        }
        moves
    }

    fn safe_plays(&self) -> Vec<Play> {
        if self.rulebook.notation() == Notation::Board {
            let counts = self.rulebook.rules.takes(self.least_left);
            return counts.map(|count| Play::taking(count.into())).collect();
        }
        self.rulebook.plays(&self.rulebook.start(self.least_left.into()))
    }

    fn allow_for_computer(&mut self) {
        let rules = self.rulebook.rules;
        let most = rules.max_take().unwrap_or(rules.most_from(self.least_left));
        let taken = match self.rulebook.notation() {
            // The computer of chips takes from the other pile, which then holds as many as this.
            Notation::TwoPiles => 0,
            // The computer of squares fills one square, unless it can fill all that are left.
            Notation::Board if self.least_left > most => 1,
            _ => most,
        };
        self.least_left = self.least_left.saturating_sub(taken);
    }
}

impl Iterator for SafeMoves<'_> {
    type Item = Play;

    fn next(&mut self) -> Option<Play> {
        self.moves_to_go = self.moves_to_go.checked_sub(1)?;
        let plays = self.safe_plays();
        if plays.is_empty() && self.is_left_known {
            return None;
        }
        // If no move is sure to be legal, the least is legal for as long as the game goes on.
        let least = Play::taking(self.rulebook.rules.take().least().into());
        let play = match &mut self.manner {
            Manner::Least => least,
            Manner::Random(rng) => rng.choice(plays).unwrap_or(least),
        };
        self.least_left = self.least_left.saturating_sub(play.count as u16);
        if self.rulebook.has_computer() {
            self.allow_for_computer();
        }
        Some(play)
    }
}
