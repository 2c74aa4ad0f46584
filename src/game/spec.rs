//! A game by name, and its one canonical spelling.

use super::{Kind, Level, MAX_CHIPS, MIN_SIZE, Piles, Rules, Take};
use std::fmt;
use std::ops::{Deref, Index, IndexMut};

/// The two sides of a game. The host is whoever named it; the computer is always the rival.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Host,
    Rival,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Host, Self::Rival];

    pub fn other(self) -> Self {
        match self {
            Self::Host => Self::Rival,
            Self::Rival => Self::Host,
        }
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

/// A game as players name it, such as `chips 3 4 5 misere first=other`.
///
/// Two descriptions of the same game are equal, and display the same.
///
/// ```
/// let game: nimd::game::Spec = "Chips 7 7 first=computer level=perfect".parse()?;
/// assert_eq!(game.to_string(), "chips 7 first=other");
/// # Ok::<(), nimd::game::SpecError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spec {
    pub(crate) kind: Kind,
    pub(super) piles: Option<Piles>,
    pub(super) rules: Rules,
    pub(crate) first: Side,
    pub(crate) level: Level,
}

impl Spec {
    /// The game that the kind's name means alone.
    pub(crate) fn classic(kind: Kind) -> Self {
        Self {
            kind,
            piles: kind.facts().usual_size.map(Piles::single),
            rules: Rules { take: kind.facts().usual_take, misere: false },
            first: Side::Host,
            level: Level::Perfect,
        }
    }

    /// The starting position; `None` for chips whose size is still to be asked.
    pub fn piles(&self) -> Option<Piles> {
        self.piles
    }

    /// The rules of play.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whether this is one of the two assignments, with nothing changed.
    pub(crate) fn is_classic(&self) -> bool {
        self.kind.facts().has_handout && Self::classic(self.kind).covers(self)
    }

    /// Whether `other` is this game, at whatever size if this one leaves the size open.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        if self.piles.is_some() {
            return self == other;
        }
        let at_its_size = other.twin_size().and_then(|size| self.with_size(size));
        self == other || at_its_size.is_some_and(|setup| *setup == *other)
    }

    /// The size of two equal piles, which is how classic chips is named.
    pub(super) fn twin_size(&self) -> Option<u16> {
        match *self.piles?.counts() {
            [left, right] if left == right && left >= MIN_SIZE => Some(left),
            _ => None,
        }
    }

    /// Returns `None` if this game does not name its piles.
    pub(super) fn as_setup(self) -> Option<Setup> {
        self.piles.map(|_| Setup(self))
    }

    /// This game with a pile of `size`, or two in chips, if that is a size it may have. The rules may
    /// allow no move at that size: see [`check_playable`](Self::check_playable).
    pub(crate) fn with_size(self, size: u16) -> Option<Setup> {
        let has_one_pile = self.kind.has_one_pile();
        let least = if has_one_pile { 1 } else { MIN_SIZE };
        if !(least..=self.kind.facts().largest_size).contains(&size) {
            return None;
        }
        let counts: &[u16] = if has_one_pile { &[size] } else { &[size, size] };
        Some(self.with_piles(Piles::new(counts)?))
    }

    /// These rules in a game of one pile, if that can be played. With no limit one move would win,
    /// so the kind's usual one applies.
    pub(super) fn as_one_pile(self, kind: Kind, size: u16) -> Option<Setup> {
        let take =
            if self.rules.take == Take::Any { kind.facts().usual_take } else { self.rules.take };
        let game = Self { kind, rules: Rules { take, ..self.rules }, ..self };
        game.with_size(size).filter(|game| game.check_playable().is_ok())
    }

    /// This game for two people. If it names no piles, it gets those of [`Setup::fair`], each
    /// raised by the largest count of a `take=` set so that every count can be played.
    pub(crate) fn for_match(self) -> Setup {
        let raise = if self.rules.take.is_range() { 0 } else { self.rules.max_take().unwrap_or(0) };
        let fair: Vec<_> = Setup::fair().start().counts().iter().map(|n| n + raise).collect();
        let piles = self.piles.or(Piles::new(&fair)).expect("the fair piles are small");
        self.between_equals().with_piles(piles)
    }

    /// Whether a player who makes no slip can beat the computer, at some size if none is named.
    pub(crate) fn can_be_won(self) -> bool {
        if self.level != Level::Perfect {
            return true;
        }
        let is_won = |setup: Setup| setup.favourite() == Side::Host;
        if let Ok(setup) = self.setup() {
            return is_won(setup);
        }
        // Two equal piles are lost for the mover at any size, except in misère play. There the
        // verdict repeats every `max + 1` sizes.
        let cycle = if self.rules.misere { self.rules.max_take().unwrap_or(0) } else { 0 };
        (MIN_SIZE..=MIN_SIZE + cycle).filter_map(|size| self.with_size(size)).any(is_won)
    }

    /// This game from another start, which must be one that a player could name.
    pub(super) fn with_piles(self, piles: Piles) -> Setup {
        Setup(Self { piles: Some(piles), ..self }.canonical())
    }

    /// This game with `first=` and `level=` at their defaults, as a match compares and shows it.
    pub(crate) fn between_equals(self) -> Self {
        Self { first: Side::Host, level: Level::Perfect, ..self }
    }

    /// Drops from the rule what no pile is large enough for, so that equal games compare equal.
    pub(super) fn canonical(mut self) -> Self {
        let largest = self.piles.map_or(MAX_CHIPS, |piles| piles.largest());
        let take = self.rules.take;
        let usual = self.kind.facts().usual_take;
        let take = match take {
            Take::OneOf(_) => Take::listing(take.counts(largest)).unwrap_or(take),
            _ => take,
        };
        self.rules.take = match take.most_from(largest) {
            _ if !take.is_range() => take,
            most if most == usual.most_from(largest) => usual,
            most => Take::UpTo(most),
        };
        self
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let usual = Self::classic(self.kind);
        write!(f, "{}", self.kind)?;
        match (self.twin_size(), self.piles) {
            (Some(size), _) => write!(f, " {size}")?,
            (None, Some(piles)) if self.piles != usual.piles => write!(f, " {piles}")?,
            _ => {}
        }
        if self.rules.take != usual.rules.take {
            write!(f, " {}", self.rules.take)?;
        }
        if self.rules.misere {
            f.write_str(" misere")?;
        }
        if self.first != usual.first {
            f.write_str(" first=other")?;
        }
        if self.level != usual.level {
            write!(f, " level={}", self.level)?;
        }
        Ok(())
    }
}

/// A game whose piles are known, so that it can be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(transparent)]
pub struct Setup(Spec);

impl Setup {
    /// The default for a match: short, with no mirror to copy, and hard to see through at first.
    pub fn fair() -> Self {
        Self::named("chips 3 4 5")
    }

    /// A game named in this program's own source.
    pub fn named(description: &str) -> Self {
        description.parse().and_then(Spec::setup).expect("a built-in game is well named")
    }

    pub fn start(&self) -> Piles {
        self.0.piles.expect("a setup always has piles")
    }

    pub fn with_first(self, first: Side) -> Self {
        Self(Spec { first, ..self.0 })
    }

    /// The same game as that side would name it.
    pub fn as_seen_by(self, side: Side) -> Self {
        self.with_first(if self.first == side { Side::Host } else { Side::Rival })
    }

    pub fn with_perfect_play(self) -> Self {
        self.with_level(Level::Perfect)
    }

    pub(super) fn with_level(self, level: Level) -> Self {
        Self(Spec { level, ..self.0 })
    }

    /// Who makes the move that has `index` moves before it.
    pub fn mover(&self, index: usize) -> Side {
        if index.is_multiple_of(2) { self.first } else { self.first.other() }
    }

    /// Who wins if both sides play perfectly.
    pub fn favourite(&self) -> Side {
        if self.rules.mover_wins(&self.start()) { self.first } else { self.first.other() }
    }
}

impl Deref for Setup {
    type Target = Spec;

    fn deref(&self) -> &Spec {
        &self.0
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
