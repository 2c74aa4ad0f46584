//! Lines as people say them and phones finish them, beyond the forms of the assignments.

use super::answer::{Choice, read_count, read_pile, read_squares};
use crate::game::Side;
use crate::room::{Name, ResumeCode};
use crate::text::fold;
use std::borrow::Cow;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

/// Returns the text with any script's digits, commas and full stops as ASCII.
pub fn as_plain(typed: &str) -> Cow<'_, str> {
    if typed.is_ascii() { Cow::Borrowed(typed) } else { Cow::Owned(to_plain(typed)) }
}

fn to_plain(typed: &str) -> String {
    let is_digit = |c: char| c.general_category() == GeneralCategory::DecimalNumber;
    let plain = typed.chars().map(|c| match c {
        '、' | '，' | '،' | '､' => ',',
        '。' | '．' | '۔' | '।' | '｡' => '.',
        '！' => '!',
        '？' | '؟' => '?',
        // What a phone makes of a hyphen.
        '\u{2010}'..='\u{2015}' => '-',
        // Unicode keeps each script's ten digits together, and in order.
        _ if is_digit(c) => {
            let earlier = ('\0'..c).rev().take_while(|&before| is_digit(before)).count();
            char::from(b'0' + (earlier % 10) as u8)
        }
        _ => c,
    });
    plain.collect()
}

/// Returns the text without final punctuation, which a phone may have added by itself.
pub fn unpunctuated(typed: &str) -> &str {
    typed.trim_end_matches(|c: char| c.is_whitespace() || ".!?,。．！？".contains(c))
}

/// What follows `word` at the start of the text, in any letter case.
pub fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (first, rest) = split_word(text);
    (fold(first) == word).then_some(rest)
}

/// The first word, and the rest.
pub fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// A move as a hint words it: `Take 2 from pile 1.`, `2 from pile 1`, `Play XX.` or `take 2`.
/// `typed` is the part that names the pile, and is empty if none does.
pub fn read_spoken_move(text: &str) -> Option<Choice<'_>> {
    if !text.contains(char::is_alphabetic) {
        return None;
    }
    let text = unpunctuated(text.trim());
    let after_verb = ["take", "play", "fill"].into_iter().find_map(|verb| after_word(text, verb));
    let rest = after_verb.unwrap_or(text);
    let Some(at) = rest.to_ascii_lowercase().find(" from ") else {
        let count =
            after_verb.filter(|count| read_count(count).or(read_squares(count)).is_some())?;
        return Some(Choice { typed: "", pile: None, count: Some(count) });
    };
    let count = &rest[..at];
    let source = rest[at + " from ".len()..].trim();
    let pile = read_pile(source)?;
    let typed = after_word(source, "pile").unwrap_or(source);
    read_count(count).map(|_| Choice { typed, pile: Some(pile), count: Some(count) })
}

/// Who starts, from the answer to "Do you want to go first or second?".
pub fn read_order(text: &str) -> Option<Side> {
    let folded = fold(unpunctuated(text));
    let is_filler =
        |word: &&str| ["i", "i'll", "will", "want", "to", "go", "please"].contains(word);
    match folded.split_whitespace().filter(|word| !is_filler(word)).collect::<Vec<_>>()[..] {
        ["first" | "1st" | "1" | "f" | "me"] | ["you", "second"] => Some(Side::Host),
        ["second" | "2nd" | "2" | "s" | "you"] | ["you", "first"] => Some(Side::Rival),
        _ => None,
    }
}

/// The player's name that the text begins with, typed with hyphens or spaces, and the rest.
pub fn split_name(text: &str) -> Option<(Name, &str)> {
    let mut joined = String::new();
    let mut rest = text;
    let mut longest = None;
    for gap in ["", "-", "-"] {
        let (word, after) = split_word(rest);
        joined.extend([gap, unpunctuated(word).trim_start_matches('@')]);
        rest = after;
        longest = Name::read(&as_plain(&joined)).map(|name| (name, rest)).or(longest);
    }
    longest
}

pub fn read_code(typed: &str) -> Option<ResumeCode> {
    ResumeCode::read(unpunctuated(&as_plain(typed)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_and_stops_of_any_script_are_plain() {
        assert_eq!(as_plain("٧ ۴ ९ ๓ ７ 𝟗 𝟘"), "7 4 9 3 7 9 0");
        assert_eq!(as_plain("1、4。"), "1,4.");
        assert_eq!(as_plain("4² Ⅳ Zoë"), "4² Ⅳ Zoë");
    }

    #[test]
    fn a_hint_reads_back_as_its_move() {
        for (line, pile, count) in [
            ("Take 2 from pile 1.", Some(1), "2"),
            ("2 from pile 3", Some(3), "2"),
            ("take two chips FROM 2", Some(2), "two chips"),
            ("Play XX.", None, "XX"),
            ("take 4", None, "4"),
        ] {
            let choice = read_spoken_move(line).expect(line);
            assert_eq!((choice.pile, choice.count), (pile, Some(count)), "{line}");
        }
        for line in ["take it", "2 from the left", "hello from pile 1", "1 2", "play squares"] {
            assert_eq!(read_spoken_move(line), None, "{line}");
        }
    }

    #[test]
    fn a_name_is_found_however_its_words_are_joined() {
        for (line, name, rest) in [
            ("zesty owl", "zesty-owl", ""),
            ("Zesty-Owl.", "zesty-owl", ""),
            ("zesty owl 2 chips 3", "zesty-owl-2", "chips 3"),
            ("zesty-owl squares 21", "zesty-owl", "squares 21"),
        ] {
            let (found, after) = split_name(line).expect(line);
            assert_eq!((found.to_string().as_str(), after), (name, rest));
        }
        assert_eq!(split_name("zesty"), None);
    }
}
