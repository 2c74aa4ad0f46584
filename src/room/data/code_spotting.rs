//! Finds resume codes in typed text, so that none is stored as a name or repeated on a screen.

use super::name::Name;
use super::resume_code::ResumeCode;
use crate::text::fold;
use std::ops::{Range, RangeInclusive};

/// A code has twelve symbols, and a slip of the finger adds or drops one.
const SYMBOLS: RangeInclusive<usize> = 11..=13;
const SYMBOLS_IN_A_GROUP: RangeInclusive<usize> = 3..=5;
const GROUPS: usize = 3;
const MASK: &str = "****-****-****";

/// A part of a text that has about as many symbols as a code. It may as well be a few words.
pub struct Candidate<'a> {
    /// Where it is in the text.
    pub place: Range<usize>,
    groups: Vec<&'a str>,
    is_dashed: bool,
}

impl Candidate<'_> {
    /// The code that it spells, which may be nobody's.
    pub fn code(&self) -> Option<ResumeCode> {
        ResumeCode::read(&self.groups.concat())
    }

    /// Whether it is a code or a mistyped one, going by its shape alone.
    pub fn looks_like_code(&self) -> bool {
        self.is_written_as_code() || self.is_scrambled()
    }

    /// Three groups with dashes between them, and not a name such as `Anna-Mary-Beth`.
    fn is_written_as_code(&self) -> bool {
        let has_three_groups = self.groups.len() == GROUPS
            && self.groups.iter().all(|group| SYMBOLS_IN_A_GROUP.contains(&group.chars().count()));
        if !has_three_groups || !self.is_dashed || Name::read(&self.groups.join("-")).is_some() {
            return false;
        }
        let symbols = self.groups.concat();
        if symbols.contains(char::is_numeric) {
            return symbols.contains(char::is_alphabetic);
        }
        // A printed code has none of these letters, and few words do without them all.
        let is_wordlike = fold(&symbols).contains(['i', 'l', 'o', 'u']);
        !is_wordlike && !self.groups.iter().all(|group| is_capitalised(group))
    }

    /// Words, ids and numbers seldom mix letters with digits in two of their groups of four.
    fn is_scrambled(&self) -> bool {
        let is_grouped = self.groups.len() == 1
            || self.groups.iter().all(|group| SYMBOLS_IN_A_GROUP.contains(&group.chars().count()));
        let symbols: Vec<char> = self.groups.concat().chars().collect();
        let mixed = symbols.chunks(4).filter(|four| {
            four.iter().any(|c| c.is_numeric()) && four.iter().any(|c| c.is_alphabetic())
        });
        is_grouped && mixed.count() >= 2 && Name::read(&self.groups.join("-")).is_none()
    }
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
fn candidate_of<'a>(text: &'a str, words: &[Range<usize>]) -> Option<Candidate<'a>> {
    let place = words.first()?.start..words.last()?.end;
    let typed = &text[place.clone()];
    let mut gaps = typed.chars().filter(|c| !c.is_alphanumeric());
    let symbols = typed.chars().filter(|c| c.is_alphanumeric()).count();
    if !SYMBOLS.contains(&symbols) || !gaps.clone().all(|c| is_dash(c) || c.is_whitespace()) {
        return None;
    }
    let groups: Vec<_> = words.iter().map(|word| &text[word.clone()]).collect();
    let is_ascii = groups.iter().all(|group| fold(group).is_ascii());
    is_ascii.then(|| Candidate { place, groups, is_dashed: gaps.all(is_dash) })
}

/// Every part of the text that may be a code, from left to right.
pub fn code_candidates(text: &str) -> Vec<Candidate<'_>> {
    // Every line that a player types comes here, and nearly all of them are short moves.
    if text.len() < *SYMBOLS.start() {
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
pub fn mask_codes(text: &str, is_secret: impl Fn(&Candidate<'_>) -> bool) -> String {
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
        ] {
            assert_eq!(masked(text), expected);
        }
    }

    #[test]
    fn names_ids_and_games_are_no_codes() {
        for text in [
            "Anna-Mary-Beth",
            "jose-luis-diaz",
            "Bartholomews",
            "Ada s1234567890",
            "watch brisk-otter-100",
            "challenge calm-dove-123 chips 3 4 5",
            "chips 1000 2000 3000 max=3",
            "Read page 112a by 2026-10-15",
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
