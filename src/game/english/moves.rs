//! Moves, counts and positions in a few words.

use crate::game::kind::Verb;
use crate::game::learner::DiscardedMove;
use crate::game::{Kind, Layout, Move, Setup, Side};
use crate::text::counted;
use std::fmt::{self, Display, Formatter};

impl Side {
    /// What the side is called in a game against the computer.
    pub fn against_computer(self) -> &'static str {
        match self {
            Self::Host => "player",
            Self::Rival => "computer",
        }
    }
}

impl Kind {
    /// The verb that goes before [`Setup::name_move`]: one plays XX, but takes 2 stones.
    pub fn move_verb(self) -> Verb {
        match self.layout() {
            Layout::Line => Verb { base: "play", third_person: "plays", past: "played" },
            Layout::Piles | Layout::Heap => self.facts().verb,
        }
    }
}

impl Setup {
    /// Names a move: `2 from pile 1`, `XX` (or `OO` unless `as_x`), or `2 stones`.
    pub fn name_move(&self, Move { pile, count }: Move, as_x: bool) -> String {
        match self.kind.layout() {
            Layout::Piles => format!("{count} from pile {pile}"),
            Layout::Line => if as_x { "X" } else { "O" }.repeat(count.into()),
            Layout::Heap => counted(count, self.kind.noun()),
        }
    }
}

impl Display for DiscardedMove {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { kind, piles, pile, count } = self;
        write!(f, "I will never again {} {count} ", kind.facts().verb.base)?;
        match piles.counts() {
            [left] => write!(f, "when {left} are left."),
            _ => write!(f, "from pile {pile} when the piles are {piles}."),
        }
    }
}

/// Lists items as `a`, `a or b` or `a, b or c`, with `last_joint` for "or".
pub fn listed(items: impl IntoIterator<Item = impl Display>, last_joint: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {last_joint} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Ascending numbers, with each run of three or more as a range: `1 or 2`, `1 to 3`, `1, 3 or 4`.
pub fn listed_counts(counts: impl IntoIterator<Item = u16>, last_joint: &str) -> String {
    let counts: Vec<_> = counts.into_iter().collect();
    let items = counts.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{first} to {last}")],
        short => short.iter().map(u16::to_string).collect(),
    });
    listed(items, last_joint)
}

pub(super) fn capitalized(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
