//! Finds resume codes in typed text, so that none is stored as a name or repeated on a screen.

use super::name::Name;
use super::resume_code::ResumeCode;
use crate::text::fold;
use std::ops::{Range, RangeInclusive};

/// A code has twelve symbols, and a slip of the finger adds or drops one.
const SYMBOLS: RangeInclusive<usize> = 11..=13;
/// Two of a code's three groups, or more, give most of it away.
const SYMBOLS_OF_A_PART: RangeInclusive<usize> = 8..=10;
/// A printed code has none of these letters, and few words do without them all.
const UNPRINTED: [char; 4] = ['i', 'l', 'o', 'u'];
const VOWELS: [char; 6] = ['a', 'e', 'i', 'o', 'u', 'y'];
const SYMBOLS_IN_A_GROUP: RangeInclusive<usize> = 3..=5;
const GROUPS: usize = 3;
const MASK: &str = "****-****-****";

/// A part of a text that has about as many symbols as a code, or as most of one. It may as well be a few words.
pub struct Candidate {
    /// Where it is in the text.
    place: Range<usize>,
    /// Its runs of letters and digits, as ASCII in lower case.
    groups: Vec<String>,
    /// Each group begins with its only capital, as the parts of a name do.
    is_capitalised: bool,
    /// Nothing but dashes is between the groups.
    is_dashed: bool,
}

impl Candidate {
    /// The code that it spells, which may be nobody's.
    pub fn code(&self) -> Option<ResumeCode> {
        ResumeCode::read(&self.groups.concat())
    }

    /// Whether it is a code, a mistyped one or most of one, going by its shape alone.
    pub fn looks_like_code(&self) -> bool {
        if Name::read(&self.groups.join("-")).is_some() {
            false
        } else if self.has_full_length() {
            self.is_written_as_code() || self.is_scrambled()
        } else {
            self.is_most_of_a_code()
        }
    }

    fn has_full_length(&self) -> bool {
        SYMBOLS.contains(&self.groups.iter().map(String::len).sum())
    }

    /// Many names are this short, so it must have something in it that no name has.
    fn is_most_of_a_code(&self) -> bool {
        let symbols = self.groups.concat();
        if symbols.contains(UNPRINTED) {
            return false;
        }
        let lengths: Vec<_> = self.groups.iter().map(String::len).collect();
        let has_mixed_group =
            self.groups.iter().any(|group| group.len() >= 3 && is_mixed(group.as_bytes()));
        if lengths.len() == 1 {
            // An id or a login has its digits in one place, at its start or its end.
            return symbols.as_bytes().windows(2).filter(|pair| is_mixed(pair)).count() >= 2;
        }
        if !self.is_dashed {
            // With a vowel, the last group may be a word, as in `page 112a by`.
            return lengths == [4, 4, 2] && has_mixed_group && !self.groups[2].contains(VOWELS);
        }
        let is_grouped = lengths.iter().all(|length| length <= SYMBOLS_IN_A_GROUP.end())
            && lengths.iter().filter(|length| SYMBOLS_IN_A_GROUP.contains(length)).count() >= 2;
        let has_three_with_digits = lengths.len() == GROUPS && is_mixed(symbols.as_bytes());
        let is_unspeakable = !self.is_capitalised && self.groups.iter().any(|one| lacks_vowel(one));
        is_grouped && (has_mixed_group || has_three_with_digits || is_unspeakable)
    }

    /// Three groups with dashes between them, and not a name such as `Anna-Mary-Beth`.
    fn is_written_as_code(&self) -> bool {
        if !self.has_three_groups() || !self.is_dashed {
            return false;
        }
        let symbols = self.groups.concat();
        if symbols.contains(char::is_numeric) {
            return is_mixed(symbols.as_bytes());
        }
        !symbols.contains(UNPRINTED) && !self.is_capitalised
    }

    /// Words, ids and numbers seldom mix letters with digits in two of their three groups.
    fn is_scrambled(&self) -> bool {
        let mixed = if self.has_three_groups() {
            self.groups.iter().filter(|group| is_mixed(group.as_bytes())).count()
        } else if self.is_dashed {
            self.groups.concat().as_bytes().chunks(4).filter(|four| is_mixed(four)).count()
        } else {
            0
        };
        mixed >= 2
    }

    fn has_three_groups(&self) -> bool {
        self.groups.len() == GROUPS
            && self.groups.iter().all(|group| SYMBOLS_IN_A_GROUP.contains(&group.len()))
    }

    /// A line that has nothing else in it, and no other meaning, need look less like a code.
    pub fn is_plausible_alone(&self, line: &str) -> bool {
        let is_alone = words_of(line).len() == self.groups.len();
        let is_grouped = self.groups.len() == 1 || self.groups.iter().all(|group| group.len() == 4);
        self.has_full_length()
            && is_alone
            && is_grouped
            && is_mixed(self.groups.concat().as_bytes())
    }
}

fn is_mixed(symbols: &[u8]) -> bool {
    symbols.iter().any(u8::is_ascii_digit) && symbols.iter().any(u8::is_ascii_alphabetic)
}

/// Whether it is four consonants, or more.
fn lacks_vowel(group: &str) -> bool {
    group.len() >= 4 && group.chars().all(|c| c.is_ascii_alphabetic() && !VOWELS.contains(&c))
}

fn is_capitalised(word: &str) -> bool {
    let mut letters = word.chars();
    letters.next().is_some_and(char::is_uppercase) && letters.all(char::is_lowercase)
}

/// A phone may turn a hyphen into any of the dashes.
fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{ff0d}')
}

/// The place of each run of letters and digits.
fn words_of(text: &str) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    for (at, symbol) in text.char_indices().filter(|(_, c)| c.is_alphanumeric()) {
        let end = at + symbol.len_utf8();
        match words.last_mut() {
            Some(word) if word.end == at => word.end = end,
            _ => words.push(at..end),
        }
    }
    words
}

/// The candidate that these consecutive words make, if only dashes and spaces are between them.
fn candidate_of(text: &str, words: &[Range<usize>]) -> Option<Candidate> {
    let place = words.first()?.start..words.last()?.end;
    let typed = &text[place.clone()];
    let mut gaps = typed.chars().filter(|c| !c.is_alphanumeric());
    let symbols = typed.chars().filter(|c| c.is_alphanumeric()).count();
    let has_right_length = SYMBOLS.contains(&symbols) || SYMBOLS_OF_A_PART.contains(&symbols);
    if !has_right_length || !gaps.clone().all(|c| is_dash(c) || c.is_whitespace()) {
        return None;
    }
    let typed_groups = || words.iter().map(|word| &text[word.clone()]);
    let groups: Vec<_> = typed_groups().map(|group| fold(group).into_owned()).collect();
    if !groups.iter().all(|group| group.is_ascii()) {
        return None;
    }
    let is_capitalised = typed_groups().all(is_capitalised);
    Some(Candidate { place, groups, is_capitalised, is_dashed: gaps.all(is_dash) })
}

/// Every part of the text that may be a code, from left to right.
pub fn code_candidates(text: &str) -> Vec<Candidate> {
    // Every line that a player types comes here, and nearly all of them are short moves.
    if text.len() < *SYMBOLS_OF_A_PART.start() {
        return Vec::new();
    }
    let words = words_of(text);
    let mut candidates = Vec::new();
    for first in 0..words.len() {
        for count in (1..=GROUPS).rev() {
            let chosen = words.get(first..first + count);
            candidates.extend(chosen.and_then(|chosen| candidate_of(text, chosen)));
        }
    }
    candidates
}

/// The text with stars in place of each candidate that `is_secret` picks.
pub fn mask_codes(text: &str, is_secret: impl Fn(&Candidate) -> bool) -> String {
    let mut masked = String::new();
    let mut copied = 0;
    for candidate in code_candidates(text).into_iter().filter(is_secret) {
        if candidate.place.start >= copied {
            masked += &text[copied..candidate.place.start];
            masked += MASK;
        }
        copied = copied.max(candidate.place.end);
    }
    masked + &text[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn masked(text: &str) -> String {
        mask_codes(text, |candidate| candidate.looks_like_code())
    }

    #[test]
    fn a_code_is_spotted_wherever_it_is_and_with_a_slip_in_it() {
        for (text, expected) in [
            ("I am 7k2m-x9qd-4hfa", "I am ****-****-****"),
            ("resume 7K2M X9QD 4HFA.", "resume ****-****-****."),
            ("code:7k2mx9qd4hfa", "code:****-****-****"),
            ("http://10.0.0.7:4080/#7k2m-x9qd-4hfa", "http://10.0.0.7:4080/#****-****-****"),
            ("Zoë: 7k2m–x9qd–4hf", "Zoë: ****-****-****"),
            ("wkzm-xgqd-bhfa!", "****-****-****!"),
            ("name nvm4-adgn-kh", "name ****-****-****"),
            ("I am m4-adgn-khxy", "I am ****-****-****"),
            ("I am nvm4-adgn", "I am ****-****-****"),
            ("I am nvma-2046-k", "I am ****-****-****"),
            ("I am nvm4 adgn kh", "I am ****-****-****"),
            ("I am nvm4adgnkh", "I am ****-****-****"),
            ("I am wkzm-adgn-kh", "I am ****-****-****"),
        ] {
            assert_eq!(masked(text), expected);
        }
    }

    #[test]
    fn names_ids_and_games_are_no_codes() {
        for text in [
            "Anna-Mary-Beth",
            "jose-luis-diaz",
            "Mary-Jane Ng",
            "mary-jane ng",
            "JEAN-MARC",
            "anna-mary-ng",
            "Anna-Smrz",
            "Mary Beth 7b",
            "anna2009",
            "team-2024",
            "Bartholomews",
            "Ada s1234567890",
            "watch brisk-otter-100",
            "challenge calm-dove-123 chips 3 4 5",
            "chips 1000 2000 3000 max=3",
            "Read page 112a by 2026-10-15",
            "100 from pile1",
            "555-1234-5678",
            "山田太郎山田太郎山田太郎",
        ] {
            assert_eq!(masked(text), text);
        }
    }

    #[test]
    fn every_printed_code_is_spotted() {
        let mut dice = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let code = ResumeCode::from_random(dice.u64(..));
            let text = format!("my name is {code}, thanks");
            let candidates = code_candidates(&text);
            let spotted = candidates.iter().find(|candidate| candidate.code() == Some(code));
            assert!(spotted.is_some_and(Candidate::looks_like_code), "{code}");
        }
    }
}
