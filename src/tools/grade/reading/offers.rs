//! Finds the answers that a question seems to offer.

use indexmap::IndexSet;

const MAX_OFFERS: usize = 4;

/// The answers in "(y/n)", "easy or hard" or a numbered menu. The question is the last line.
pub fn offered_answers(lines: &[String]) -> Vec<String> {
    // A bare prompt such as "> " may stand under the question.
    let with_words = lines.iter().rfind(|line| line.contains(char::is_alphabetic));
    let Some(question) = with_words.or(lines.last()) else { return Vec::new() };
    // Each piece is a word, if there is one, and the one character that follows it.
    let pieces: Vec<_> = question.split_inclusive(|c: char| !c.is_alphanumeric()).collect();

    let mut offers: Vec<_> = lines.iter().filter_map(|line| menu_label(line)).collect();
    let mut beside_or = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        let Some(word) = word_of(piece) else { continue };
        let earlier = &pieces[..index];
        let later = &pieces[index + 1..];
        if is_set_apart(word, piece, earlier.last().unwrap_or(&"")) {
            offers.push(word);
        } else if word.eq_ignore_ascii_case("or") {
            beside_or.extend(earlier.iter().rev().find_map(|piece| word_of(piece)));
            beside_or.extend(later.iter().find_map(|piece| word_of(piece)));
        }
    }
    // Any sentence may have an "or", so its words count only for want of better offers.
    if offers.len() < 2 {
        offers = [beside_or, offers].concat();
    }
    let distinct: IndexSet<_> = offers.into_iter().collect();
    distinct.into_iter().take(MAX_OFFERS).map(String::from).collect()
}

fn word_of(piece: &str) -> Option<&str> {
    let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
    if word.is_empty() { None } else { Some(word) }
}

/// Whether the word of a piece is one digit, or stands in quotes or brackets, or beside a slash.
fn is_set_apart(word: &str, piece: &str, previous_piece: &str) -> bool {
    let is_digit = word.len() == 1 && word.starts_with(|c: char| c.is_ascii_digit());
    let is_quoted =
        ["'", "\"", "(", "["].contains(&previous_piece) && piece.ends_with(['\'', '"', ')', ']']);
    is_digit || is_quoted || piece.ends_with('/') || previous_piece.ends_with('/')
}

/// The label of a menu's line, such as `1. Easy`, `b) Hard` or `Play a friend (1)`.
fn menu_label(line: &str) -> Option<&str> {
    let (first, rest) = line.trim_start_matches(['(', '[']).split_at_checked(1)?;
    if !first.starts_with(char::is_alphanumeric) {
        return None;
    }
    if rest.trim_start().starts_with(['.', ')', ']', ':', '-', '=']) {
        return Some(first);
    }
    let (_, in_brackets) = line.strip_suffix(')')?.rsplit_once('(')?;
    (in_brackets.len() == 1).then_some(in_brackets)
}

#[cfg(test)]
mod tests {
    use super::*;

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
