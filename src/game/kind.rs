//! The kinds of game. Each is a row of facts that the parser, the wording and the pages read.

use super::{MAX_CHIPS, Take};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray)]
pub enum Kind {
    Chips,
    Squares,
    Stones,
}

/// How a position is shown, and so how a move is asked for and named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    /// Several numbered piles. A move names a pile and a count.
    Piles,
    /// One line, which the two sides fill with X and O.
    Line,
    /// One pile, which is counted down.
    Heap,
}

pub struct Facts {
    pub name: &'static str,
    /// Other names that lead to this game.
    pub aliases: &'static [&'static str],
    /// What one piece is called.
    pub noun: &'static str,
    pub verb: Verb,
    pub layout: Layout,
    /// The size when none is named. With `None`, the player is asked.
    pub usual_size: Option<u16>,
    pub largest_size: u16,
    pub usual_take: Take,
    /// Whether `take=` may name counts other than 1 to some most.
    pub allows_any_take: bool,
    /// Whether the think delay comes before the computer's move.
    pub thinks: bool,
    /// Whether it is one of the assignments that `--classic` serves.
    pub has_handout: bool,
    /// A good description, for error messages.
    pub example: &'static str,
}

/// What a player does to the pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verb {
    pub base: &'static str,
    pub third_person: &'static str,
    pub past: &'static str,
}

const TAKE: Verb = Verb { base: "take", third_person: "takes", past: "took" };
const FILL: Verb = Verb { base: "fill", third_person: "fills", past: "filled" };

impl Kind {
    pub fn facts(self) -> &'static Facts {
        match self {
            Self::Chips => &Facts {
                name: "chips",
                aliases: &[],
                noun: "chip",
                verb: TAKE,
                layout: Layout::Piles,
                usual_size: None,
                largest_size: MAX_CHIPS,
                usual_take: Take::Any,
                allows_any_take: true,
                thinks: true,
                has_handout: true,
                example: "chips 3 4 5",
            },
            Self::Squares => &Facts {
                name: "squares",
                aliases: &[],
                noun: "square",
                verb: FILL,
                layout: Layout::Line,
                usual_size: Some(6),
                largest_size: 100,
                usual_take: Take::UpTo(3),
                allows_any_take: false,
                thinks: false,
                has_handout: true,
                example: "squares 21",
            },
            Self::Stones => &Facts {
                name: "stones",
                aliases: &["sticks", "marbles", "nim"],
                noun: "stone",
                verb: TAKE,
                layout: Layout::Heap,
                usual_size: Some(21),
                largest_size: MAX_CHIPS,
                usual_take: Take::UpTo(3),
                allows_any_take: true,
                thinks: true,
                has_handout: false,
                example: "stones 20",
            },
        }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        <Self as strum::VariantArray>::VARIANTS.iter().copied()
    }

    /// The kind that has this name or alias, in lower case.
    pub fn named(word: &str) -> Option<Self> {
        Self::all().find(|kind| kind.names().any(|name| name == word))
    }

    /// Its name, and then its aliases.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.facts().name).chain(self.facts().aliases.iter().copied())
    }

    pub fn noun(self) -> &'static str {
        self.facts().noun
    }

    pub fn layout(self) -> Layout {
        self.facts().layout
    }

    /// Whether a move is a count alone.
    pub fn has_one_pile(self) -> bool {
        self.layout() != Layout::Piles
    }
}

impl std::fmt::Display for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.facts().name)
    }
}
