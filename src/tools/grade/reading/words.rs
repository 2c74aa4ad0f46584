//! Cuts text into words and numbers.

use crate::text::fold;

/// What the grader answers when it is asked for a name. They are read back as players 1 and 2.
pub const NAMES: [&str; 2] = ["Robin", "Sasha"];
const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve";
/// A number is read as no more than this, so that sums of them cannot overflow.
const LARGEST: i64 = 1 << 40;

/// Whether a word is in a list of words with spaces between them.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}

/// The value of a word from [`words`], in digits or in English.
pub fn number(word: &str) -> Option<i64> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(word.parse().unwrap_or(LARGEST).clamp(-LARGEST, LARGEST));
    }
    NUMBERS.split(' ').position(|name| name == word).map(|value| value as i64)
}

/// Output that is not UTF-8 arrives as replacement characters, which still tell lines apart.
fn is_letter(c: char) -> bool {
    c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER
}

/// The words in lower case, the numbers and the commas. Other punctuation is dropped.
pub fn words(text: &str) -> Vec<String> {
    let text = fold(text).to_lowercase();
    let mut words: Vec<String> = Vec::new();
    let mut rest = text.as_str();
    while let Some(start) = rest.find(|c: char| is_letter(c) || c.is_ascii_digit() || c == ',') {
        let (gap, from_word) = rest.split_at(start);
        let (word, after) = from_word.split_at(length_of_word(from_word));
        let is_negative = is_digits(word) && ends_in_minus(gap, words.last());
        words.push(if is_negative { format!("-{word}") } else { word.to_owned() });
        rest = after;
    }
    words
}

/// Whether a word from [`words`] is a number in digits, with no sign.
pub fn is_digits(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
}

/// The length of the comma, number or run of letters that the text begins with.
fn length_of_word(text: &str) -> usize {
    if text.starts_with(',') {
        return 1;
    }
    let end = if is_digits(text) {
        text.find(|c: char| !c.is_ascii_digit())
    } else {
        text.find(|c| !is_letter(c))
    };
    end.unwrap_or(text.len())
}

/// Whether the gap before a number ends in a minus sign. The dashes of "1-3", "1 -3" and "left:-3"
/// are none.
fn ends_in_minus(gap: &str, previous_word: Option<&String>) -> bool {
    match (gap, previous_word) {
        ("-", None) => true,
        (" -", Some(word)) if word.ends_with(char::is_numeric) => false,
        _ => gap.ends_with(" -") || gap.ends_with("=-"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_minus_sign_makes_a_number_negative() {
        let numbers = |text| words(text).iter().filter_map(|it| number(it)).collect::<Vec<_>>();
        assert_eq!(numbers("Take 1-3, or 1 -3. Left:-4, then -2 or two"), [1, 3, 1, 3, 4, -2, 2]);
    }
}
