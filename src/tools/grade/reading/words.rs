//! Cuts text into words and numbers.

use crate::text::fold;

/// What the grader answers when it is asked for a name. They are read back as players 1 and 2.
pub const NAMES: [&str; 2] = ["Robin", "Sasha"];
const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve";
/// A number is read as no more than this, so that sums of them cannot overflow.
const LARGEST: i64 = 1 << 40;
const MAX_OFFERS: usize = 4;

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
    (0..).zip(NUMBERS.split(' ')).find(|&(_, name)| name == word).map(|(value, _)| value)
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
        let (gap, word) = rest.split_at(start);
        let is_number = word.starts_with(|c: char| c.is_ascii_digit());
        let length = if word.starts_with(',') {
            1
        } else if is_number {
            word.find(|c: char| !c.is_ascii_digit()).unwrap_or(word.len())
        } else {
            word.find(|c| !is_letter(c)).unwrap_or(word.len())
        };
        // The dashes of "1-3", "1 -3" and "left:-3" are not minus signs.
        let follows_number = words.last().is_some_and(|last| last.ends_with(char::is_numeric));
        let has_minus =
            gap.ends_with(" -") || gap.ends_with("=-") || gap == "-" && words.is_empty();
        let is_range = gap == " -" && follows_number;
        let sign = if is_number && has_minus && !is_range { "-" } else { "" };
        words.push(format!("{sign}{}", &word[..length]));
        rest = &word[length..];
    }
    words
}

/// The answers that a question seems to offer, as in "(y/n)", "easy or hard" or a numbered menu.
pub fn offered_answers(lines: &[String]) -> Vec<String> {
    let Some((question, above)) = lines.split_last() else { return Vec::new() };
    let mut offers: Vec<String> = Vec::new();
    for line in above.iter().chain([question]) {
        offers.extend(menu_label(line));
    }
    // A bare prompt such as "> " may stand under the question.
    let question =
        lines.iter().rfind(|line| line.contains(char::is_alphabetic)).unwrap_or(question);
    let pieces: Vec<_> = question.split_inclusive(|c: char| !c.is_alphanumeric()).collect();
    let bare = |piece: &str| piece.trim_end_matches(|c: char| !c.is_alphanumeric()).to_owned();
    let mut either_or = Vec::new();
    for (at, piece) in pieces.iter().enumerate() {
        let word = bare(piece);
        let before = if at == 0 { "" } else { pieces[at - 1] };
        let is_digit = word.len() == 1 && word.starts_with(|c: char| c.is_ascii_digit());
        let is_quoted =
            before.len() == 1 && "'\"([".contains(before) && piece.ends_with(['\'', '"', ')', ']']);
        let is_beside_slash = piece.ends_with('/') || before.ends_with('/');
        if !word.is_empty() && (is_digit || is_quoted || is_beside_slash) {
            offers.push(word);
        } else if word.eq_ignore_ascii_case("or") {
            either_or
                .extend(pieces[..at].iter().rev().map(|it| bare(it)).find(|it| !it.is_empty()));
            either_or.extend(pieces[at + 1..].iter().map(|it| bare(it)).find(|it| !it.is_empty()));
        }
    }
    if offers.len() < 2 {
        offers.splice(0..0, either_or);
    }
    let mut distinct = Vec::new();
    for offer in offers {
        if !distinct.contains(&offer) && distinct.len() < MAX_OFFERS {
            distinct.push(offer);
        }
    }
    distinct
}

/// The label of a menu's line, such as `1. Easy`, `b) Hard` or `Play a friend (1)`.
fn menu_label(line: &str) -> Option<String> {
    let mut start = line.trim_start_matches(['(', '[']).chars();
    let label = start.next().filter(char::is_ascii_alphanumeric)?;
    if start.as_str().trim_start().starts_with(['.', ')', ']', ':', '-', '=']) {
        return Some(label.into());
    }
    let (_, label) = line.strip_suffix(')')?.rsplit_once('(')?;
    if label.len() == 1 { Some(label.into()) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_minus_sign_makes_a_number_negative() {
        let numbers = |text| words(text).iter().filter_map(|it| number(it)).collect::<Vec<_>>();
        assert_eq!(numbers("Take 1-3, or 1 -3. Left:-4, then -2 or two"), [1, 3, 1, 3, 4, -2, 2]);
    }

    #[test]
    fn a_question_offers_its_choices() {
        for (screen, offers) in [
            ("Again (y/n)?", ["y", "n"]),
            ("Easy or hard?\n>", ["Easy", "hard"]),
            ("Type 's' for smart or 'd' for dumb:", ["s", "d"]),
            ("1. Friend\n2) Computer\nWhich?", ["1", "2"]),
            ("1 for another game, 2 to stop:", ["1", "2"]),
        ] {
            let lines: Vec<_> = screen.lines().map(String::from).collect();
            assert_eq!(offered_answers(&lines), offers, "{screen}");
        }
    }
}
