//! What the computer says before a puzzle, and after a missed one.

use super::help::write_help;
use super::page::{Page, unbroken};
use super::{Miss, Skill};
use crate::game::{Kind, Move, Piles, Setup, Side};
use crate::text::counted;
use std::fmt::{self, Display, Formatter};

const TRAP: &str = "a trap: whoever must move there can always be beaten";

/// A puzzle's position and rules. The question of who starts comes after it.
#[derive(Clone, Copy, Debug)]
pub struct Introduction {
    pub skill: Skill,
    pub setup: Setup,
}

impl Display for Introduction {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (rules, start) = (self.setup.rules(), self.setup.start());
        let (most, last) =
            (rules.most_from(start.largest()), if rules.misere() { "LOSES" } else { "wins" });
        let mut page = Page::default();
        page.say(format!("Practice: {} ({}).", self.skill, self.skill.title()));
        match self.setup.kind {
            Kind::Chips => {
                page.say(format!("The piles are {start}. Take one or more from one pile a turn."));
                page.say(format!("Whoever takes the last chip {last}."));
            }
            Kind::Squares => {
                page.say(format!("There are {start} squares. Fill 1 to {most} a turn."));
                page.say(format!("Whoever fills the last square {last}."));
            }
        }
        page.say("I make no mistakes, but you can win if you choose well who starts.");
        page.fmt(f)
    }
}

/// The first wrong decision of a puzzle, why it was wrong, and help.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Explanation {
    pub skill: Skill,
    pub miss: Miss,
    /// How often the player has missed in this skill, this time included.
    pub misses: u32,
    /// Without hints, the slip is shown and the better move and the rule are kept back.
    pub hints: bool,
}

impl Display for Explanation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut page = Page::default();
        page.say(self.miss.slip());
        if self.hints {
            page.say(self.miss.why());
            page.line("");
            write_help(&mut page, self.skill, &self.miss, self.misses);
        } else if self.miss.played.is_some() {
            page.say("Until then you could force a win. Can you find a better move?");
        } else {
            page.say("After that I could win, whatever you did. Can you see how?");
        }
        page.fmt(f)
    }
}

/// Unwrapped, for a page.
impl serde::Serialize for Explanation {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{self:#}"))
    }
}

impl Miss {
    fn slip(&self) -> String {
        let place = match self.setup.kind {
            Kind::Chips => format!("at {}", unbroken(self.piles)),
            Kind::Squares => format!("with {} left", counted(self.piles.total(), "square")),
        };
        let Some(played) = self.played else {
            let order = if self.setup.first == Side::Host { "first" } else { "second" };
            return format!("Your first slip: {place} you chose to go {order}.");
        };
        let verb = if self.setup.kind == Kind::Chips { "took" } else { "filled" };
        let left = unbroken(self.piles.after(played));
        format!("Your first slip: {place} you {verb} {}, leaving {left}.", self.amount(played))
    }

    fn why(&self) -> String {
        let rules = self.setup.rules();
        let answer = |played, trap| {
            let left = self.piles.after(played);
            rules.best_move(&left, Some(played)).map(|answer| self.win(left, answer, "you", trap))
        };
        match (self.played, self.winning()) {
            (_, None) => {
                let example = rules.moves(self.piles).next().and_then(|tried| {
                    let (amount, answer) = (self.amount(tried), answer(tried, "another trap")?);
                    Some(format!(" If you {} {amount}, say, I {answer}.", self.verb()))
                });
                format!("That is {TRAP}.{}", example.unwrap_or_default())
            }
            (None, Some(winning)) => {
                format!("Going first, you could {}.", self.win(self.piles, winning, "me", TRAP))
            }
            (Some(played), Some(winning)) => {
                let better = self.win(self.piles, winning, "me", "which traps me");
                match answer(played, TRAP) {
                    Some(answer) => format!("That let me {answer}. Better was to {better}."),
                    None => format!("The last one loses. Better was to {better}."),
                }
            }
        }
    }

    fn verb(&self) -> &'static str {
        if self.setup.kind == Kind::Chips { "take" } else { "fill" }
    }

    /// A winning move and what it does to the `loser`.
    fn win(&self, piles: Piles, winning: Move, loser: &str, trap: &str) -> String {
        let (left, noun) = (piles.after(winning), self.setup.kind.noun());
        let action = format!("{} {}", self.verb(), self.amount(winning));
        match left.total() {
            0 => format!("{action} and get the last {noun}"),
            1 => format!("{action} and leave {loser} the last {noun}"),
            _ => format!("{action} and leave {loser} {}, {trap}", unbroken(left)),
        }
    }

    fn amount(&self, played: Move) -> String {
        match self.setup.kind {
            Kind::Chips => self.setup.name_move(played, true),
            Kind::Squares => played.count.to_string(),
        }
    }
}

#[cfg(test)]
mod tests;
