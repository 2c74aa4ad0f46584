//! Reads a game's description.

use super::learner::{Learner, TooLarge};
use super::piles::MAX_PILES;
use super::{Kind, Level, MAX_CHIPS, MIN_SIZE, Piles, Side, Spec};
use crate::text::{fold, printable};
use std::str::FromStr;

pub(super) const MAX_SQUARES: u16 = 100;

/// A description that names no game. It displays the wrong word and a good example.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}. For example: {example}")]
pub struct SpecError {
    problem: String,
    example: String,
}

impl SpecError {
    fn new(word: &str, problem: &str, example: &'static str) -> Self {
        Self { problem: format!("\"{}\" {problem}", printable(word)), example: example.into() }
    }

    pub(super) fn no_piles() -> Self {
        let problem = "\"chips\" needs a size or its piles here";
        Self { problem: problem.into(), example: "chips 7, or chips 3 4 5".into() }
    }
}

impl FromStr for Spec {
    type Err = SpecError;

    fn from_str(description: &str) -> Result<Self, SpecError> {
        let joined = description.split('=').map(str::trim).collect::<Vec<_>>().join("=");
        let mut words = joined.split_whitespace().map(|word| word.trim_end_matches(','));
        let name = words.next().unwrap_or("");
        let kind = fold(name).parse().map_err(|_| {
            SpecError::new(name, "is not a game: the games are chips and squares", "chips 3 4 5")
        })?;
        let mut spec = Self::classic(kind);
        let (mut numbers, mut options) = (Vec::new(), Vec::<String>::new());
        for word in words.filter(|word| !word.is_empty()) {
            let folded = fold(word);
            if folded.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+') {
                numbers.push(word);
                continue;
            }
            let (key, value) = folded.split_once('=').unwrap_or((&folded, ""));
            let before = spec;
            spec.set_option(key, value).map_err(|(why, good)| SpecError::new(word, why, good))?;
            if spec != before && options.iter().any(|seen| seen == key) {
                return Err(SpecError::new(word, "contradicts an earlier word", "chips 7 max=3"));
            }
            options.push(key.to_owned());
        }
        if !numbers.is_empty() {
            spec.piles = Piles::new(&read_piles(kind, &numbers)?);
        }
        let spec = spec.canonical();
        spec.check_learnable().map(|()| spec)
    }
}

impl Spec {
    /// Refuses a game against the learner that has too many positions for it.
    pub(crate) fn check_learnable(self) -> Result<(), SpecError> {
        let setup = self.setup().ok().filter(|_| self.level == Level::Learner);
        setup.map(Learner::new).transpose().map(drop).map_err(|TooLarge { smaller }| SpecError {
            problem: "That game has too many positions for the learner, which needs a smaller one"
                .into(),
            example: smaller.title(),
        })
    }

    /// Whether a command-line argument reads as more of a description, rather than as a file.
    pub(crate) fn continues_with(argument: &str) -> bool {
        let word = fold(argument);
        let is_option =
            word.split_once('=').is_some_and(|(key, _)| key.chars().all(char::is_alphabetic));
        is_option || word == "misere" || word.trim_end_matches(',').parse::<u64>().is_ok()
    }

    /// An error is what is wrong, and a good example.
    fn set_option(&mut self, key: &str, value: &str) -> Result<(), (&'static str, &'static str)> {
        match (key, value) {
            ("misere", "") => self.rules.misere = true,
            ("max", _) => {
                let wrong = ("needs a whole number from 1 to 1000", "squares 21 max=4");
                self.rules.max_take = Some(within(value, 1, MAX_CHIPS).ok_or(wrong)?);
            }
            ("first", "me") => self.first = Side::Host,
            ("first", "other" | "computer") => self.first = Side::Rival,
            ("first", _) => return Err(("needs me, other or computer", "chips 7 first=computer")),
            ("level", _) => {
                let wrong = ("needs easy, medium, perfect or learner", "chips 7 level=easy");
                self.level = value.parse().map_err(|_| wrong)?;
            }
            _ => {
                let why = "is not an option: they are max=, misere, first= and level=";
                return Err((why, "chips 3 4 5 misere first=computer"));
            }
        }
        Ok(())
    }
}

fn read_piles(kind: Kind, numbers: &[&str]) -> Result<Vec<u16>, SpecError> {
    let (allowed, least, most, expected, example) = match (kind, numbers.len()) {
        (Kind::Squares, _) => (1, 1, MAX_SQUARES, "a number of squares", "squares 21"),
        (Kind::Chips, 1) => (1, MIN_SIZE, MAX_CHIPS, "a size", "chips 7"),
        (Kind::Chips, _) => (MAX_PILES, 1, MAX_CHIPS, "a pile", "chips 3 4 5"),
    };
    if let Some(extra) = numbers.get(allowed) {
        let problem = format!("is one number too many: {kind} takes at most {allowed}");
        return Err(SpecError::new(extra, &problem, example));
    }
    let counts = numbers.iter().map(|word| {
        let problem = || format!("is not {expected} from {least} to {most}");
        within(&fold(word), least, most).ok_or_else(|| SpecError::new(word, &problem(), example))
    });
    let counts = counts.collect::<Result<Vec<_>, _>>()?;
    Ok(if kind == Kind::Chips && counts.len() == 1 { counts.repeat(2) } else { counts })
}

fn within(number: &str, least: u16, most: u16) -> Option<u16> {
    number.parse().ok().filter(|number| (least..=most).contains(number))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_with_no_size_can_be_won_just_when_some_size_can() {
        for max in ["", "max=1", "max=2", "max=3", "max=7", "max=998", "max=999", "max=1000"] {
            for rest in ["", "misere", "first=computer", "misere first=computer"] {
                let game: Spec = format!("chips {max} {rest}").parse().unwrap();
                let mut every = (0..=MAX_CHIPS).filter_map(|size| game.with_size(size));
                assert_eq!(game.can_be_won(), every.any(|one| one.can_be_won()), "{game}");
            }
        }
    }

    #[test]
    fn a_game_can_be_won_if_the_position_or_the_computer_allows() {
        let can_be_won = |game: &str| game.parse::<Spec>().unwrap().can_be_won();
        for game in ["chips", "chips 7", "chips 1 2 3", "squares 8", "squares first=computer"] {
            assert!(!can_be_won(game), "{game}");
        }
        for game in ["squares", "chips first=computer", "chips 7 level=easy", "chips 3 4 5"] {
            assert!(can_be_won(game), "{game}");
        }
    }

    #[test]
    fn each_game_has_one_spelling() {
        for (typed, canonical, classic) in [
            ("CHIPS", "chips", true),
            ("chips 7 7 first=me level=perfect", "chips 7", true),
            ("ｃｈｉｐｓ　０７", "chips 7", true),
            ("chips 7 max=7", "chips 7", true),
            ("squares 6 max=3", "squares", true),
            ("chips 1 1", "chips 1 1", false),
            ("chips max = 3", "chips max=3", false),
            ("squares 2 max=9", "squares 2", false),
            ("squares max=50", "squares max=6", false),
            (
                "chips level=Easy first=computer misère 3, 4, 5 max=2",
                "chips 3 4 5 max=2 misere first=other level=easy",
                false,
            ),
        ] {
            let spec: Spec = typed.parse().unwrap();
            assert_eq!((spec.to_string().as_str(), spec.is_classic()), (canonical, classic));
            assert_eq!(canonical.parse(), Ok(spec));
        }
    }

    #[test]
    fn a_bad_description_names_the_wrong_word_and_a_good_game() {
        for (typed, wrong) in [
            ("chess", "chess"),
            ("chips 1", "1"),
            ("chips 3 0", "0"),
            ("chips 3 -4", "-4"),
            ("chips 1001", "1001"),
            ("chips 1,500", "1,500"),
            ("chips 1 2 3 4 5 6 7 8 9 10", "10"),
            ("squares 101", "101"),
            ("squares 3 4", "4"),
            ("squares max=0", "max=0"),
            ("squares max=2 max=4", "max=4"),
            ("chips first=you", "first=you"),
            ("chips level=hard", "level=hard"),
            ("chips 3 4 Miser", "Miser"),
        ] {
            let error = typed.parse::<Spec>().unwrap_err();
            assert!(error.problem.starts_with(&format!("\"{wrong}\" ")), "{typed}: {error}");
            assert!(error.example.parse::<Spec>().is_ok(), "{error}");
        }
    }
}
