//! Reads a game's description.

use super::learner::{Learner, TooLarge};
use super::piles::MAX_PILES;
use super::{Kind, Level, MAX_CHIPS, MIN_SIZE, Piles, Setup, Side, Spec, Take};
use crate::text::fold;
use std::str::FromStr;

/// A description that names no game. It displays the wrong word and a good example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpecError {
    /// The word that is at fault, as it was typed.
    pub(super) word: Option<String>,
    pub(super) fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    NoSuchGame,
    NoPiles,
    /// The size of a game with one pile.
    BadSize(Kind),
    /// The size of two equal piles.
    BadTwinSize,
    BadPile,
    ExtraNumber(Kind),
    NoSuchOption,
    Contradiction,
    BadMax,
    BadTake,
    /// A `take=` rule in a kind that allows none.
    OnlyMax(Kind),
    BadFirst,
    BadLevel,
    /// Misère play under a `take=` rule, with several piles.
    MisereUnsolved(Take),
    NoFirstMove(Kind, Take),
    TooLargeToLearn {
        smaller: Setup,
    },
}

impl Fault {
    pub(super) fn at(self, word: impl ToString) -> SpecError {
        SpecError { word: Some(word.to_string()), fault: self }
    }
}

impl FromStr for Spec {
    type Err = SpecError;

    fn from_str(description: &str) -> Result<Self, SpecError> {
        let named = Self::parse_open(description)?;
        let spec = Self { piles: named.piles.or(Self::classic(named.kind).piles), ..named };
        let spec = spec.canonical();
        spec.check_playable()?;
        Ok(spec)
    }
}

impl Spec {
    /// This game as one that can be played, or an error if it does not name its piles.
    pub(crate) fn setup(self) -> Result<Setup, SpecError> {
        self.as_setup().ok_or_else(|| Fault::NoPiles.at(self.kind))
    }

    /// A description just as it is written: it has piles only if it names them, and its rule is
    /// not cut down to fit them. [`with_size`](Self::with_size) completes it.
    pub(crate) fn parse_open(description: &str) -> Result<Self, SpecError> {
        let mut words = split_words(description).into_iter();
        let name = words.next().unwrap_or_default();
        let words: Vec<_> = words.collect();
        let kind = Kind::named(&fold(&name)).ok_or_else(|| Fault::NoSuchGame.at(name))?;
        let mut spec = Self { piles: None, ..Self::classic(kind) };
        let mut numbers = Vec::new();
        let mut options = Vec::<String>::new();
        for word in words.iter().filter(|word| !word.is_empty()) {
            let folded = fold(word);
            if folded.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+') {
                numbers.push(word.as_str());
                continue;
            }
            let (key, value) = folded.split_once('=').unwrap_or((&folded, ""));
            let before = spec;
            spec.set_option(key, value).map_err(|fault| fault.at(word))?;
            // `max=` and `take=` set the same rule.
            let key = if key == "take" { "max" } else { key };
            if spec != before && options.iter().any(|seen| seen == key) {
                return Err(Fault::Contradiction.at(word));
            }
            options.push(key.to_owned());
        }
        if !numbers.is_empty() {
            spec.piles = Piles::new(&read_piles(kind, &numbers)?);
        }
        Ok(spec)
    }

    /// Refuses a game that cannot be solved, that has no first move, or that is too large for the
    /// learner who is to play it.
    pub(crate) fn check_playable(self) -> Result<(), SpecError> {
        let Self { kind, rules, .. } = self;
        if rules.misere && !rules.take.is_range() && !kind.has_one_pile() {
            return Err(Fault::MisereUnsolved(rules.take).at("misere"));
        }
        let Ok(setup) = self.setup() else { return Ok(()) };
        if rules.is_over(&setup.start()) {
            return Err(Fault::NoFirstMove(kind, rules.take).at(rules.take));
        }
        if self.level == Level::Learner
            && let Err(TooLarge { smaller }) = Learner::new(setup)
        {
            return Err(SpecError { word: None, fault: Fault::TooLargeToLearn { smaller } });
        }
        Ok(())
    }

    /// Whether a command-line argument reads as more of a description, rather than as a file.
    pub(crate) fn continues_with(argument: &str) -> bool {
        let word = fold(argument);
        let is_option =
            word.split_once('=').is_some_and(|(key, _)| key.chars().all(char::is_alphabetic));
        is_option || word == "misere" || word.trim_end_matches(',').parse::<u64>().is_ok()
    }

    fn set_option(&mut self, key: &str, value: &str) -> Result<(), Fault> {
        match (key, value) {
            ("misere", "") => self.rules.misere = true,
            ("max", _) => {
                self.rules.take = Take::UpTo(within(value, 1, MAX_CHIPS).ok_or(Fault::BadMax)?);
            }
            ("take", _) => {
                self.rules.take = read_take(value).ok_or(Fault::BadTake)?;
                if !self.rules.take.is_range() && !self.kind.facts().allows_any_take {
                    return Err(Fault::OnlyMax(self.kind));
                }
            }
            ("first", "me") => self.first = Side::Host,
            ("first", "other" | "computer") => self.first = Side::Rival,
            ("first", _) => return Err(Fault::BadFirst),
            ("level", _) => self.level = value.parse().map_err(|_| Fault::BadLevel)?,
            _ => return Err(Fault::NoSuchOption),
        }
        Ok(())
    }
}

/// The words, less any comma after them. `max = 3` is one word, and so is `take=1, 3, 4`.
fn split_words(description: &str) -> Vec<String> {
    let joined = description.split('=').map(str::trim).collect::<Vec<_>>().join("=");
    let mut words: Vec<String> = Vec::new();
    for word in joined.split_whitespace() {
        let is_open_list = |last: &&mut String| {
            let counts = fold(last).strip_prefix("take=").map(str::to_owned).unwrap_or_default();
            counts.starts_with(char::is_numeric) && counts.ends_with(',')
        };
        match words.last_mut().filter(is_open_list) {
            Some(list) if word.starts_with(char::is_numeric) => list.push_str(word),
            _ => words.push(word.to_owned()),
        }
    }
    words.iter().map(|word| word.trim_end_matches(',').to_owned()).collect()
}

fn read_take(value: &str) -> Option<Take> {
    if value == "half" {
        return Some(Take::Half);
    }
    let counts = value.split(',').map(|count| within(count, 1, MAX_CHIPS));
    Take::listing(counts.collect::<Option<Vec<_>>>()?)
}

fn read_piles(kind: Kind, numbers: &[&str]) -> Result<Vec<u16>, SpecError> {
    let is_twin_size = !kind.has_one_pile() && numbers.len() == 1;
    let allowed = if kind.has_one_pile() { 1 } else { MAX_PILES };
    let least = if is_twin_size { MIN_SIZE } else { 1 };
    let fault = if kind.has_one_pile() {
        Fault::BadSize(kind)
    } else if is_twin_size {
        Fault::BadTwinSize
    } else {
        Fault::BadPile
    };
    if let Some(extra) = numbers.get(allowed) {
        return Err(Fault::ExtraNumber(kind).at(extra));
    }
    let most = kind.facts().largest_size;
    let read = |word: &&str| within(&fold(word), least, most).ok_or_else(|| fault.at(word));
    let counts = numbers.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    Ok(if is_twin_size { counts.repeat(2) } else { counts })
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
    fn an_open_description_keeps_its_rule_for_any_size() {
        let game = Spec::parse_open("stones max=30").unwrap();
        assert_eq!(game.piles(), None);
        assert_eq!(game.with_size(100), Some(Setup::named("stones 100 max=30")));
        assert_eq!([0, 1001].map(|size| game.with_size(size)), [None, None]);
    }

    #[test]
    fn a_match_with_no_piles_gets_some_that_every_count_fits() {
        let for_match = |game: &str| game.parse::<Spec>().unwrap().for_match().to_string();
        assert_eq!(for_match("chips max=2 level=easy first=other"), "chips 3 4 5 max=2");
        assert_eq!(for_match("chips take=7,8"), "chips 11 12 13 take=7,8");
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
            ("stones 21 take=3,1,2", "stones", false),
            ("Sticks 20 take = 2,1 misère", "stones 20 max=2 misere", false),
            ("marbles take=HALF 100", "stones 100 take=half", false),
            ("nim take=4, 3, 1, 1, misere", "stones take=1,3,4 misere", false),
            ("stones take=1,2,3,4,5,6,7,8,9,10,11,12", "stones max=12", false),
            ("stones 3 take=1,3,4", "stones 3 take=1,3", false),
            ("stones 2 take=1,3,4", "stones 2 max=1", false),
            ("chips take=half, 7", "chips 7 take=half", false),
            ("chips take=１，３", "chips take=1,3", false),
            ("squares take=1,2", "squares max=2", false),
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
            ("stones 1001", "1001"),
            ("nim 3 4 5", "4"),
            ("stones take=", "take="),
            ("stones take=0,1", "take=0,1"),
            ("stones take=1,,3", "take=1,,3"),
            ("stones take=1-3", "take=1-3"),
            ("stones take=1,101", "take=1,101"),
            ("stones take=2,3,4,5,6,7,8,9,10,11,12", "take=2,3,4,5,6,7,8,9,10,11,12"),
            ("stones take=1,3 max=3", "max=3"),
            ("stones 1 take=2,3", "take=2,3"),
            ("chips 3 4 take=100", "take=100"),
            ("squares take=half", "take=half"),
            ("chips take=1,3,4 misere", "misere"),
            ("chips 5 6 take=half misere", "misere"),
            ("chips first=you", "first=you"),
            ("chips level=hard", "level=hard"),
            ("chips 3 4 Miser", "Miser"),
        ] {
            let error = typed.parse::<Spec>().unwrap_err().to_string();
            assert!(error.starts_with(&format!("\"{wrong}\" ")), "{typed}: {error}");
            let (_, example) = error.split_once("For example: ").unwrap();
            assert!(example.parse::<Spec>().is_ok(), "{error}");
        }
    }
}
