//! The four skills, and the puzzles of each.

use crate::game::{Kind, Piles, Rules, Setup, Spec, Take};
use crate::text::{fold, printable};
use fastrand::Rng;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Skill {
    Mirror,
    Multiples,
    Nimsum,
    Misere,
}

/// A word that names no skill, made printable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownSkill(pub String);

/// What is told before a puzzle. It displays the position and the rules.
#[derive(Clone, Copy, Debug)]
pub struct Introduction {
    pub skill: Skill,
    pub setup: Setup,
}

impl Skill {
    /// In the order in which they are taught.
    pub const ALL: [Self; 4] = [Self::Mirror, Self::Multiples, Self::Nimsum, Self::Misere];

    pub fn name(self) -> &'static str {
        match self {
            Self::Mirror => "mirror",
            Self::Multiples => "multiples",
            Self::Nimsum => "nimsum",
            Self::Misere => "misere",
        }
    }

    /// A random puzzle. Going first is right in half of them.
    pub fn puzzle(self, rng: &mut Rng) -> Setup {
        let first_wins = rng.bool();
        // Drawn once, so that the number of piles says nothing about who should start.
        let four_piles = rng.bool();
        loop {
            let puzzle = match self {
                Self::Mirror => chips(&[rng.u16(4..=13), rng.u16(4..=13)], false),
                Self::Multiples => row(rng),
                Self::Nimsum if four_piles => chips(&different_piles(4, 9, rng), false),
                Self::Nimsum => chips(&different_piles(3, 13, rng), false),
                Self::Misere => chips(&different_piles(3, 11, rng), true),
            };
            if puzzle.rules().mover_wins(&puzzle.start()) == first_wins {
                return puzzle;
            }
        }
    }
}

fn chips(counts: &[u16], misere: bool) -> Setup {
    setup(Kind::Chips, counts, Rules { take: Take::Any, misere })
}

/// A line of squares that lasts four to seven rounds. Fewer could be guessed, and more would be dull.
fn row(rng: &mut Rng) -> Setup {
    let most = rng.u16(3..=7);
    let rounds = rng.u16(4..=(42 / (most + 1)).min(7));
    let squares = rounds * (most + 1) + rng.u16(0..=most);
    setup(Kind::Squares, &[squares], Rules { take: Take::UpTo(most), misere: false })
}

/// Piles of distinct sizes, so that mirroring does not solve them, and with enough chips in all
/// that a lucky guess is unlikely.
fn different_piles(how_many: usize, largest: u16, rng: &mut Rng) -> Vec<u16> {
    let mut sizes: Vec<u16> = (1..=largest).collect();
    loop {
        rng.shuffle(&mut sizes);
        if (10..=26).contains(&sizes[..how_many].iter().sum::<u16>()) {
            return sizes[..how_many].to_vec();
        }
    }
}

fn setup(kind: Kind, counts: &[u16], rules: Rules) -> Setup {
    let piles = Piles::new(counts).expect("a puzzle has a few small piles");
    Spec { rules, ..Spec::classic(kind) }.with_piles(piles)
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Skill {
    type Err = UnknownSkill;

    fn from_str(typed: &str) -> Result<Self, UnknownSkill> {
        let word = fold(typed.trim()).replace(['-', ' '], "");
        let named = Self::ALL.into_iter().find(|skill| skill.name() == word);
        named.ok_or_else(|| UnknownSkill(printable(typed)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Side;
    use std::collections::HashSet;

    #[test]
    fn each_skill_has_many_puzzles_and_either_order_is_right_in_half() {
        let mut rng = Rng::with_seed(1);
        for skill in Skill::ALL {
            let puzzles: Vec<_> = (0..2000).map(|_| skill.puzzle(&mut rng)).collect();
            let first = puzzles.iter().filter(|puzzle| puzzle.favourite() == Side::Host).count();
            assert!((920..1080).contains(&first), "{skill}: {first} of 2000");
            let mut different = HashSet::new();
            for puzzle in puzzles {
                assert_eq!(Setup::named(&puzzle.to_string()), puzzle);
                assert_eq!(puzzle.rules().misere(), skill == Skill::Misere);
                // The same piles in another order are not another puzzle.
                let mut counts = puzzle.start().counts().to_vec();
                counts.sort_unstable();
                different.insert((counts, puzzle.rules()));
            }
            println!("{skill}: {} puzzles", different.len());
            assert!(different.len() >= 50, "{skill}: {}", different.len());
        }
    }

    #[test]
    fn a_skill_is_read_as_people_type_it() {
        for skill in Skill::ALL {
            assert_eq!(skill.name().to_uppercase().parse(), Ok(skill));
            assert_eq!(serde_json::to_value(skill).unwrap(), skill.name());
        }
        assert_eq!(["Misère", "nim-sum"].map(str::parse), [Ok(Skill::Misere), Ok(Skill::Nimsum)]);
        assert!("x\x1bor".parse::<Skill>().unwrap_err().to_string().starts_with("\"xor\" is not"));
    }
}
