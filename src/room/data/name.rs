//! Generated names, such as `brisk-otter`.

use crate::text::fold;
use std::fmt;

// Any pair may be shown beside a child's real name, so none of these describes a body or a mind.
#[rustfmt::skip]
const ADJECTIVES: [&str; 64] = [
    "agile", "alpine", "amber", "arctic", "azure", "bold", "brave", "breezy", "bright", "brisk",
    "calm", "cheery", "civic", "coastal", "copper", "coral", "cosmic", "crisp", "daring", "deft",
    "eager", "early", "fabled", "festive", "fleet", "frosty", "gentle", "glad", "golden", "grand",
    "happy", "hardy", "indigo", "jade", "jolly", "keen", "kind", "lively", "loyal", "lucky",
    "lunar", "mellow", "merry", "mighty", "misty", "nimble", "noble", "plucky", "polar", "quick",
    "rapid", "royal", "silver", "snowy", "solar", "spry", "steady", "sunny", "swift", "tidy",
    "upbeat", "vivid", "witty", "zesty",
];
#[rustfmt::skip]
const ANIMALS: [&str; 64] = [
    "alpaca", "avocet", "badger", "bison", "bobcat", "caribou", "cheetah", "condor", "crane",
    "curlew", "dingo", "dolphin", "dove", "eagle", "egret", "elk", "emu", "falcon", "finch", "fox",
    "gazelle", "gecko", "hare", "hawk", "heron", "ibex", "ibis", "iguana", "impala", "jaguar",
    "kestrel", "koala", "lark", "leopard", "lion", "llama", "lynx", "magpie", "marlin", "marmot",
    "meerkat", "moose", "narwhal", "newt", "ocelot", "orca", "osprey", "otter", "owl", "panda",
    "pelican", "penguin", "puffin", "puma", "quail", "raven", "robin", "salmon", "seal", "swan",
    "tiger", "toucan", "wombat", "wren",
];
const PAIRS: u64 = (ADJECTIVES.len() * ANIMALS.len()) as u64;
/// Coprime with `PAIRS`, so its multiples visit every pair, and neighbours share neither word.
const STRIDE: u64 = 1571;
/// Multiplying by this undoes a multiplication by `STRIDE`, modulo `PAIRS`.
const STRIDE_INVERSE: u64 = 2443;

/// A player's id. Once every pair of words is used they come again with a number: `brisk-otter-2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Name(u64);

impl Name {
    pub const FIRST: Self = Self(0);
    pub const LAST: Self = Self(u64::MAX);

    /// The name of the player who arrives after `arrivals` others.
    pub fn nth(arrivals: u64, seed: u64) -> Self {
        let pair = arrivals.wrapping_mul(STRIDE).wrapping_add(seed) % PAIRS;
        Self(arrivals - arrivals % PAIRS + pair)
    }

    /// The inverse of [`Self::nth`].
    pub fn arrivals_before(self, seed: u64) -> u64 {
        self.0 - self.0 % PAIRS + self.0.wrapping_sub(seed).wrapping_mul(STRIDE_INVERSE) % PAIRS
    }

    pub fn from_number(number: u64) -> Self {
        Self(number)
    }

    /// Unique in a room, as the name is.
    pub fn number(self) -> u64 {
        self.0
    }

    pub fn read(typed: &str) -> Option<Self> {
        let folded = fold(typed.trim());
        let mut words = folded.splitn(3, '-');
        let mut find = |list: &[&str]| {
            let word = words.next()?;
            list.iter().position(|&listed| listed == word)
        };
        let pair = find(&ADJECTIVES)? * ANIMALS.len() + find(&ANIMALS)?;
        let round = match words.next() {
            Some(number) => number.parse::<u32>().ok().filter(|&number| number > 1)? - 1,
            None => 0,
        };
        Some(Self(u64::from(round) * PAIRS + pair as u64))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let round = self.0 / PAIRS;
        let pair = (self.0 % PAIRS) as usize;
        write!(f, "{}-{}", ADJECTIVES[pair / ANIMALS.len()], ANIMALS[pair % ANIMALS.len()])?;
        if round > 0 { write!(f, "-{}", round + 1) } else { Ok(()) }
    }
}

impl serde::Serialize for Name {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl TryFrom<String> for Name {
    type Error = &'static str;

    fn try_from(saved: String) -> Result<Self, Self::Error> {
        Self::read(&saved).ok_or("not a player's name")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn names_are_never_reused_and_read_back() {
        let mut seen = HashSet::new();
        for arrivals in 0..3 * PAIRS {
            let name = Name::nth(arrivals, u64::MAX - 7);
            assert_eq!(name.arrivals_before(u64::MAX - 7), arrivals);
            assert!(seen.insert(name.to_string()), "{name} came twice");
            assert_eq!(Name::read(&name.to_string().to_uppercase()), Some(name));
        }
        for wrong in ["", "brisk", "otter-brisk", "brisk-otter-1", "brisk-otter-x"] {
            assert_eq!(Name::read(wrong), None, "{wrong}");
        }
    }
}
