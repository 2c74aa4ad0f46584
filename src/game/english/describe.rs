//! A game's title and rules, for a terminal and for the pages.

use super::moves::{capitalized, listed_counts};
use crate::game::{Layout, Level, Piles, Side, Spec, Take};
use crate::text::counted;
use serde::Serialize;
use std::fmt::{self, Display, Formatter};

/// All that a screen needs in order to show a game without parsing its name.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Description {
    pub title: String,
    pub noun: &'static str,
    /// `take` or `fill`.
    pub verb: &'static str,
    pub layout: Layout,
    /// `None` when each player chooses a size.
    pub piles: Option<Piles>,
    /// An upper bound on what one move takes, if the rules set one.
    pub max_take: Option<u16>,
    pub misere: bool,
    /// How to move, and how it ends.
    pub rules: [String; 2],
}

impl Spec {
    /// The spelling for people, of a game against the computer. It reads back as the same game.
    pub(crate) fn title(&self) -> String {
        self.to_string().replace("first=other", "first=computer")
    }

    /// A match has no computer, so its title leaves out the level and who starts.
    pub(crate) fn title_for(self, is_match: bool) -> String {
        if is_match { self.between_equals().title() } else { self.title() }
    }

    pub(crate) fn describe(&self, is_match: bool) -> Description {
        let facts = self.kind.facts();
        let rules = self.rules();
        let noun = facts.noun;
        let verb = facts.verb.base;
        let amount = match rules.take() {
            Take::Any => format!("any number of {noun}s"),
            Take::UpTo(1) => format!("one {noun}"),
            Take::UpTo(most) => format!("1 to {}", counted(most, noun)),
            Take::OneOf(set) => format!("{} {noun}s", listed_counts(set.iter(), "or")),
            Take::Half => format!("one {noun} or up to half of them"),
        };
        let source = if self.kind.has_one_pile() { "each turn" } else { "from one pile" };
        let end = if rules.can_strand() {
            format!("Whoever cannot move {}.", outcome(rules.misere()))
        } else {
            format!("The last {noun} {}.", outcome(!rules.misere()))
        };
        Description {
            title: self.title_for(is_match),
            noun,
            verb,
            layout: facts.layout,
            piles: self.piles(),
            max_take: self.piles().map_or(rules.max_take(), |piles| rules.bound_in(&piles)),
            misere: rules.misere(),
            rules: [format!("{} {amount} {source}.", capitalized(verb)), end],
        }
    }

    /// How a move is typed.
    pub(crate) fn how_to_move(&self) -> String {
        let noun = self.kind.noun();
        let verb = self.kind.facts().verb.base;
        let count = self.rules().take().least();
        match self.kind.layout() {
            Layout::Piles => format!(
                "To move, type a pile's number and then how many {noun}s, or both at once: 1 {}",
                if self.rules().take().is_range() { 2 } else { count }
            ),
            Layout::Line => {
                format!("To move, type an X for each {noun} that you {verb}, or how many: XX or 2")
            }
            Layout::Heap => format!("To move, type how many {noun}s you {verb}: {count}"),
        }
    }
}

fn outcome(wins: bool) -> &'static str {
    if wins { "wins" } else { "loses" }
}

/// A game's rules in one line.
pub struct RulesLine {
    game: Spec,
    against_computer: bool,
}

impl RulesLine {
    /// The rules alone, with nothing about who starts or how the computer plays.
    pub fn neutral(game: Spec) -> Self {
        Self { game, against_computer: false }
    }

    pub fn against_computer(game: Spec) -> Self {
        Self { game, against_computer: true }
    }

    fn write_computer(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Spec { first, level, .. } = self.game;
        if first == Side::Rival {
            f.write_str(" I go first.")?;
        }
        if level == Level::Learner {
            f.write_str(" I am learning: I play at random, and each loss teaches me something.")?;
        }
        match level.errs_once_in() {
            Some(once_in) => write!(f, " At level {level}, I miss 1 winning move in {once_in}."),
            None => Ok(()),
        }
    }
}

impl Display for RulesLine {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let kind = self.game.kind;
        let rules = self.game.rules();
        let noun = kind.noun();
        let verb = kind.facts().verb;
        let amount = match rules.take() {
            Take::Any => "one or more".to_owned(),
            Take::UpTo(1) => "just 1".to_owned(),
            Take::UpTo(most) => format!("1 to {most}"),
            Take::OneOf(set) => listed_counts(set.iter(), "or"),
            Take::Half => "up to half (at least 1)".to_owned(),
        };
        match self.game.piles() {
            Some(pile) if kind.has_one_pile() => {
                write!(f, "Rules: {}; {} {amount} a turn", counted(pile.total(), noun), verb.base)
            }
            _ => write!(f, "Rules: {} {amount} from one pile", verb.base),
        }?;
        if rules.can_strand() {
            write!(f, "; whoever cannot move {}.", outcome(rules.misere()))?;
        } else {
            let takes = verb.third_person;
            let wins = outcome(!rules.misere());
            write!(f, "; whoever {takes} the last {noun} {wins}.")?;
        }
        if self.against_computer { self.write_computer(f) } else { Ok(()) }
    }
}
