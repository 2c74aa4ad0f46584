//! The answers to the assignments' questions: a size, a pile, a count, or some squares.

use crate::game::{Kind, Layout};
use crate::text::{fold, fold_char};

const NUMBER_WORDS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// What was typed at the pile prompt.
#[derive(Debug, PartialEq, Eq)]
pub struct Choice<'a> {
    /// The part that names the pile, as typed.
    pub typed: &'a str,
    pub pile: Option<u16>,
    /// The rest, when pile and count came at once.
    pub count: Option<&'a str>,
}

/// A whole number, clamped to `0..=u16::MAX`: beyond those, every prompt has one answer.
fn read_number(folded: &str) -> Option<u16> {
    let text = folded.trim();
    let text = text.strip_suffix('.').unwrap_or(text);
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return (0..).zip(NUMBER_WORDS).find(|&(_, word)| word == text).map(|(number, _)| number);
    }
    Some(if text.starts_with('-') { 0 } else { digits.parse().unwrap_or(u16::MAX) })
}

fn read_number_of(noun: &str, typed: &str) -> Option<u16> {
    typed.parse().ok().or_else(|| {
        let folded = fold(typed);
        let text = folded.trim();
        let text = text.strip_suffix('.').unwrap_or(text);
        let before_noun = text.strip_suffix('s').unwrap_or(text).strip_suffix(noun);
        read_number(before_noun.unwrap_or(&folded))
    })
}

/// A size or a count: `4`, `four`, `4 chips`, `4 sticks`.
pub fn read_count(typed: &str) -> Option<u16> {
    let names = Kind::all().filter(|kind| kind.layout() != Layout::Line).flat_map(Kind::names);
    names.filter_map(|name| name.strip_suffix('s')).find_map(|noun| read_number_of(noun, typed))
}

/// `XX`, `x x` or `2`.
pub fn read_squares(typed: &str) -> Option<u16> {
    let text = typed.trim();
    let mut marks = text.strip_suffix('.').unwrap_or(text).chars().filter(|c| !c.is_whitespace());
    let crosses = marks
        .try_fold(0_u16, |count, mark| (fold_char(mark) == 'x').then(|| count.saturating_add(1)));
    crosses.filter(|&count| count > 0).or_else(|| read_number_of("square", typed))
}

pub fn read_pile(typed: &str) -> Option<u16> {
    typed.parse().ok().or_else(|| {
        let folded = fold(typed);
        read_number(folded.strip_prefix("pile").unwrap_or(&folded))
    })
}

/// `1`, `pile 1`, or with the count `1 4` and `1,4`.
pub fn read_choice(typed: &str) -> Choice<'_> {
    let typed = typed.trim_ascii();
    let whole = Choice { typed, pile: read_pile(typed), count: None };
    if whole.pile.is_some() || read_count(typed).is_some() {
        return whole;
    }
    let is_gap = |c: char| c.is_whitespace() || fold_char(c) == ',';
    let mut gaps = typed.match_indices(is_gap).map(|(at, _)| at);
    let Some(gap) = gaps.find(|&at| fold(typed[..at].trim_end()) != "pile") else { return whole };
    let first = &typed[..gap];
    let rest = typed[gap..].trim_start_matches(is_gap);
    let pair = Choice { typed: first, pile: read_pile(first), count: Some(rest) };
    let is_pair = !first.is_empty()
        && !rest.is_empty()
        && (pair.pile.is_some() || read_count(rest).is_some());
    if is_pair { pair } else { whole }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_with_one_meaning() {
        for typed in [
            " 4 ",
            "+4",
            "04",
            "4.",
            "４",
            "FOUR",
            "four.",
            "4 chips",
            "4 Chips.",
            "four marbles",
            "４　ｃｈｉｐｓ",
        ] {
            assert_eq!(read_count(typed), Some(4), "{typed}");
        }
        assert_eq!(read_count("-4"), Some(0));
        assert_eq!(read_count(&"9".repeat(200)), Some(u16::MAX));
        assert_eq!(read_count(&format!("{}4", "0".repeat(200))), Some(4));
        for typed in ["1.5", "1,000", "4x", "4 4", "4²", "+", "+-4", "-four", "chips", "1e3", "."]
        {
            assert_eq!(read_count(typed), None, "{typed}");
        }
    }

    #[test]
    fn squares_with_one_meaning() {
        for typed in ["XX", "xx", "x x", "2", "two", "ＸＸ", "2 squares", "xx."] {
            assert_eq!(read_squares(typed), Some(2), "{typed}");
        }
        for typed in ["XO", "2x", "1 2", "."] {
            assert_eq!(read_squares(typed), None, "{typed}");
        }
    }

    #[test]
    fn a_pile_alone_or_with_its_count() {
        for (line, typed, pile, count) in [
            ("Pile 1", "Pile 1", Some(1), None),
            ("pile1", "pile1", Some(1), None),
            ("1 4", "1", Some(1), Some("4")),
            ("1，4", "1", Some(1), Some("4")),
            ("pile  2 , 4 chips", "pile  2", Some(2), Some("4 chips")),
            ("1 x", "1", Some(1), Some("x")),
            ("Left 4", "Left", None, Some("4")),
            ("1 chips", "1 chips", None, None),
            ("no idea", "no idea", None, None),
            (",4", ",4", None, None),
        ] {
            assert_eq!(read_choice(line), Choice { typed, pile, count }, "{line}");
        }
    }
}
