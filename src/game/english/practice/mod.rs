//! What the computer says before a puzzle, and after a missed one.

mod bundles;
mod help;
mod page;
#[cfg(test)]
mod tests;

use super::moves::{capitalized, listed};
use crate::game::practice::{Explanation, Introduction, Miss, Skill, UnknownSkill};
use crate::game::{Move, Piles, Side};
use crate::text::counted;
use help::write_help;
use page::{Page, unbroken};
use std::fmt::{self, Display, Formatter};

const TRAP: &str = "a trap: whoever must move there can always be beaten";

impl Skill {
    /// What the puzzles look like, without giving their rule away.
    pub fn title(self) -> &'static str {
        match self {
            Self::Mirror => "two piles",
            Self::Multiples => "one row, with a limit",
            Self::Nimsum => "three or four piles",
            Self::Misere => "the last chip loses",
        }
    }
}

impl std::error::Error for UnknownSkill {}

impl Display for UnknownSkill {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\" is not a skill: the skills are {}", self.0, listed(Skill::ALL, "and"))
    }
}

impl Display for Introduction {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let rules = self.setup.rules();
        let start = self.setup.start();
        let most = rules.most_from(start.largest());
        let last = if rules.misere() { "LOSES" } else { "wins" };
        let mut page = Page::default();
        page.say(format!("Practice: {} ({}).", self.skill, self.skill.title()));
        let noun = self.setup.kind.noun();
        let verb = self.setup.kind.facts().verb;
        let take = capitalized(verb.base);
        if self.setup.kind.has_one_pile() {
            page.say(format!("There are {start} {noun}s. {take} 1 to {most} a turn."));
        } else {
            page.say(format!("The piles are {start}. {take} one or more from one pile a turn."));
        }
        page.say(format!("Whoever {} the last {noun} {last}.", verb.third_person));
        page.say("I make no mistakes, but you can win if you choose well who starts.");
        page.fmt(f)
    }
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

/// An explanation is sent unwrapped, because a page wraps it to its own width.
impl serde::Serialize for Explanation {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{self:#}"))
    }
}

impl Miss {
    fn slip(&self) -> String {
        let kind = self.setup.kind;
        let place = if kind.has_one_pile() {
            format!("with {} left", counted(self.piles.total(), kind.noun()))
        } else {
            format!("at {}", unbroken(self.piles))
        };
        let Some(played) = self.played else {
            let order = if self.setup.first == Side::Host { "first" } else { "second" };
            return format!("Your first slip: {place} you chose to go {order}.");
        };
        let verb = kind.facts().verb.past;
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
                    let amount = self.amount(tried);
                    let answer = answer(tried, "another trap")?;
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
        self.setup.kind.facts().verb.base
    }

    /// A winning move and what it does to the `loser`.
    fn win(&self, piles: Piles, winning: Move, loser: &str, trap: &str) -> String {
        let left = piles.after(winning);
        let noun = self.setup.kind.noun();
        let action = format!("{} {}", self.verb(), self.amount(winning));
        match left.total() {
            0 => format!("{action} and get the last {noun}"),
            1 => format!("{action} and leave {loser} the last {noun}"),
            _ => format!("{action} and leave {loser} {}, {trap}", unbroken(left)),
        }
    }

    fn amount(&self, played: Move) -> String {
        if self.setup.kind.has_one_pile() {
            played.count.to_string()
        } else {
            self.setup.name_move(played, true)
        }
    }
}
