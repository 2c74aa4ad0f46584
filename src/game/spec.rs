//! A game by name, and its one canonical spelling.

use super::{Level, MAX_CHIPS, MIN_SIZE, Piles, Rules, SpecError};
use std::fmt;
use std::ops::{Deref, Index, IndexMut};

pub(super) const CLASSIC_SQUARES: u16 = 6;
const CLASSIC_SQUARES_MAX: u16 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Chips,
    Squares,
}

impl Kind {
    pub(super) fn usual_max(self) -> Option<u16> {
        (self == Self::Squares).then_some(CLASSIC_SQUARES_MAX)
    }

    /// What one of the things taken is called.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Chips => "chip",
            Self::Squares => "square",
        }
    }
}

/// The two sides of a game. The host is whoever named it; the computer is always the rival.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Host,
    Rival,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Host, Self::Rival];

    /// What the side is called in a game against the computer.
    pub fn against_computer(self) -> &'static str {
        ["player", "computer"][self]
    }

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
    /// The assignment's own game of that kind.
    pub(crate) fn classic(kind: Kind) -> Self {
        Self {
            kind,
            piles: Piles::new(&[CLASSIC_SQUARES]).filter(|_| kind == Kind::Squares),
            rules: Rules { max_take: kind.usual_max(), misere: false },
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
        Self::classic(self.kind).covers(self)
    }

    /// Whether `other` is this game, at whatever size if this one leaves the size open.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        let sized = || other.size().and_then(|size| self.with_size(size));
        self == other || self.piles.is_none() && sized().is_some_and(|setup| *setup == *other)
    }

    /// The size of two equal piles, which is how classic chips is named.
    fn size(&self) -> Option<u16> {
        match *self.piles?.counts() {
            [left, right] if left == right && left >= MIN_SIZE => Some(left),
            _ => None,
        }
    }

    /// This game, if it names its piles.
    pub(crate) fn setup(self) -> Result<Setup, SpecError> {
        self.piles.map(|_| Setup(self)).ok_or_else(SpecError::no_piles)
    }

    /// This game with two piles of `size`, if that is a size it may have.
    pub(crate) fn with_size(self, size: u16) -> Option<Setup> {
        let piles = Piles::new(&[size, size]).filter(|_| size >= MIN_SIZE)?;
        Some(self.with_piles(piles))
    }

    /// Whether a player who makes no slip can beat the computer, at some size if none is named.
    pub(crate) fn can_be_won(self) -> bool {
        let is_won = |setup: Setup| setup.favourite() == Side::Host;
        // Two equal piles play like two that are `max + 1` smaller, and with no most, all alike.
        let sizes = MIN_SIZE..=MIN_SIZE + self.rules.max_take.unwrap_or(0);
        self.level != Level::Perfect
            || match self.setup() {
                Ok(setup) => is_won(setup),
                Err(_) => sizes.filter_map(|size| self.with_size(size)).any(is_won),
            }
    }

    /// This game from another start, which must be one that a player could name.
    pub(super) fn with_piles(self, piles: Piles) -> Setup {
        Setup(Self { piles: Some(piles), ..self }.canonical())
    }

    /// This game with no regard to who starts or how well the computer plays.
    pub(crate) fn between_equals(self) -> Self {
        Self { first: Side::Host, level: Level::Perfect, ..self }
    }

    /// A most per move that no pile can exceed changes nothing, so it is not kept.
    pub(super) fn canonical(mut self) -> Self {
        let largest = self.piles.map_or(MAX_CHIPS, |piles| piles.largest());
        let usual = Rules { max_take: self.kind.usual_max(), ..self.rules };
        self.rules.max_take = match self.rules.most_from(largest) {
            most if most == usual.most_from(largest) => usual.max_take,
            most => Some(most),
        };
        self
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let usual = Self::classic(self.kind);
        write!(f, "{}", self.kind)?;
        match (self.size(), self.piles) {
            (Some(size), _) => write!(f, " {size}")?,
            (None, Some(piles)) if self.piles != usual.piles => write!(f, " {piles}")?,
            _ => {}
        }
        if let Some(max) = self.rules.max_take.filter(|&max| Some(max) != usual.rules.max_take) {
            write!(f, " max={max}")?;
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Setup(Spec);

impl Setup {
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

serialize_as_text!(Spec);
serialize_as_text!(Setup);
