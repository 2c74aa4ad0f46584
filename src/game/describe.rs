//! A game as people read it, so that no page has to parse a description.

use super::{Kind, Piles, Setup, Side, Spec};
use crate::text::counted;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Description {
    pub title: String,
    noun: &'static str,
    /// `None` when each player chooses a size.
    piles: Option<Piles>,
    max_take: Option<u16>,
    misere: bool,
    /// How to move, and how it ends.
    rules: [String; 2],
}

impl Spec {
    /// The spelling for people, of a game against the computer. It reads back as the same game.
    pub(crate) fn title(&self) -> String {
        self.to_string().replace("first=other", "first=computer")
    }

    /// The title of a match leaves out who starts, which is said beside it by name.
    pub(crate) fn describe(&self, is_match: bool) -> Description {
        let (noun, max_take, misere) = (self.kind.noun(), self.rules.max_take, self.rules.misere);
        let amount = match max_take {
            None => format!("any number of {noun}s"),
            Some(1) => format!("one {noun}"),
            Some(most) => format!("1 to {}", counted(most, noun)),
        };
        let how = match self.kind {
            Kind::Chips => format!("Take {amount} from one pile."),
            Kind::Squares => format!("Fill {amount} each turn."),
        };
        let end = format!("The last {noun} {}.", if misere { "loses" } else { "wins" });
        let title = self.title_for(is_match);
        Description { title, noun, piles: self.piles, max_take, misere, rules: [how, end] }
    }

    /// A match has no computer, so its title leaves out what concerns one.
    pub(crate) fn title_for(self, is_match: bool) -> String {
        if is_match { self.between_equals().title() } else { self.title() }
    }

    /// This game for two people: its own piles, or else those of [`Setup::fair`].
    pub(crate) fn for_match(self) -> Setup {
        let piles = self.piles.or(Setup::fair().piles);
        let game = Self { piles, first: Side::Host, ..self }.canonical();
        game.setup().unwrap_or_else(|_| Setup::fair()).with_perfect_play()
    }
}

impl Setup {
    /// The default for a match: short, with no mirror to copy, and hard to see through at first.
    pub fn fair() -> Self {
        Self::named("chips 3 4 5")
    }
}
