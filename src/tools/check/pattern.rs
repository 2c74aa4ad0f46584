//! A line of a transcript, in which `{{...}}` and `{{name}}` stand for any text.

use std::collections::HashMap;

const NO_BREAK_SPACE: char = '\u{a0}';

/// What each `{{name}}` has stood for so far.
pub type Captures = HashMap<String, String>;

/// The name of a wildcard that captures nothing.
const UNNAMED: &str = "...";

/// A line is fixed text, and then any number of wildcards.
pub struct Pattern<'a> {
    start: String,
    wildcards: Vec<Wildcard<'a>>,
}

struct Wildcard<'a> {
    name: &'a str,
    /// The fixed text up to the next wildcard, or the end of the line.
    text_after: String,
}

pub struct Match {
    /// How many bytes of the line it takes.
    pub length: usize,
    pub captures: Captures,
}

impl<'a> Pattern<'a> {
    /// A name that is already known stands for that text only.
    pub fn new(mut text: &'a str, known: &Captures) -> Self {
        let mut pattern = Self { start: String::new(), wildcards: Vec::new() };
        while let Some((before, name, after)) = next_wildcard(text) {
            pattern.add_fixed_text(before);
            match known.get(name) {
                Some(value) => pattern.add_fixed_text(value),
                None => pattern.wildcards.push(Wildcard { name, text_after: String::new() }),
            }
            text = after;
        }
        pattern.add_fixed_text(text);
        pattern
    }

    fn add_fixed_text(&mut self, text: &str) {
        match self.wildcards.last_mut() {
            Some(wildcard) => wildcard.text_after.push_str(text),
            None => self.start.push_str(text),
        }
    }

    pub fn ends_in_wildcard(&self) -> bool {
        self.wildcards.last().is_some_and(|wildcard| wildcard.text_after.is_empty())
    }

    /// Returns the line with the known names filled in, and the other wildcards as they were written.
    pub fn text(&self) -> String {
        let mut text = self.start.clone();
        for Wildcard { name, text_after } in &self.wildcards {
            text.extend(["{{", name, "}}", text_after]);
        }
        text
    }

    /// Whether a line that begins this way could still match.
    pub fn could_begin(&self, begun: &str) -> bool {
        let mut pairs = self.start.chars().zip(begun.chars());
        let agrees = pairs.all(|(expected, received)| stands_for(expected, received));
        let is_too_long =
            self.wildcards.is_empty() && begun.chars().count() > self.start.chars().count();
        agrees && !is_too_long
    }

    pub fn match_whole(&self, line: &str) -> Option<Match> {
        self.match_from_start(line, true).filter(|found| found.length == line.len())
    }

    pub fn match_start(&self, line: &str) -> Option<Match> {
        self.match_from_start(line, false)
    }

    /// Each wildcard takes as little as it can, except a last one that must reach the line's end.
    fn match_from_start(&self, line: &str, must_reach_end: bool) -> Option<Match> {
        let mut length = prefix_length(&self.start, line)?;
        let mut captures = Captures::new();
        for (index, wildcard) in self.wildcards.iter().enumerate() {
            let is_last = index + 1 == self.wildcards.len();
            let (value, taken) = wildcard.match_in(&line[length..], must_reach_end && is_last)?;
            length += taken;
            if wildcard.name != UNNAMED {
                // A name that comes twice in the line must stand for the same text.
                let earlier = captures.insert(wildcard.name.into(), value.into());
                if earlier.is_some_and(|earlier| earlier != value) {
                    return None;
                }
            }
        }
        Some(Match { length, captures })
    }
}

impl Wildcard<'_> {
    /// Returns the text that the wildcard stands for, and its length with the fixed text after it.
    fn match_in<'t>(&self, text: &'t str, must_reach_end: bool) -> Option<(&'t str, usize)> {
        for at in (0..=text.len()).filter(|&at| text.is_char_boundary(at)) {
            let (value, rest) = text.split_at(at);
            if let Some(length) = prefix_length(&self.text_after, rest)
                && (!must_reach_end || length == rest.len())
            {
                return Some((value, at + length));
            }
        }
        None
    }
}

/// Returns the text before the first wildcard, its name, and the text after it.
fn next_wildcard(text: &str) -> Option<(&str, &str, &str)> {
    text.match_indices("}}").find_map(|(end, _)| {
        let is_in_name = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.' | '…');
        let opening = text[..end].trim_end_matches(is_in_name);
        let name = match &text[opening.len()..end] {
            "..." | "…" => UNNAMED,
            name if name.starts_with(char::is_alphabetic) => name,
            _ => return None,
        };
        Some((opening.strip_suffix("{{")?, name, &text[end + 2..]))
    })
}

/// A word processor or a web page turns spaces into no-break spaces, so one may have been either.
pub fn stands_for(expected: char, received: char) -> bool {
    expected == received || expected == NO_BREAK_SPACE && received == ' '
}

/// If `received` begins with `expected`, returns how many of its bytes that takes.
fn prefix_length(expected: &str, received: &str) -> Option<usize> {
    let mut rest = received.chars();
    for expected in expected.chars() {
        if !stands_for(expected, rest.next()?) {
            return None;
        }
    }
    Some(received.len() - rest.as_str().len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wildcard_stands_for_any_text_and_a_name_for_one() {
        let known = Captures::from([("ann".into(), "owl".into())]);
        let find = |text, line| Pattern::new(text, &known).match_whole(line).map(|it| it.captures);
        assert_eq!(find("a {{...}}.", "a b. c."), Some(Captures::new()));
        assert_eq!(find("{{ann}} v {{bob}}!", "owl v elk!").unwrap()["bob"], "elk");
        assert_eq!(find("{{ann}} wins", "elk wins"), None);
        assert_eq!(find("{{x}}={{x}}", "1=2"), None);
        assert_eq!(find("a {{...}}.", "a b.!"), None);
    }

    #[test]
    fn other_dots_and_braces_are_plain_text() {
        for text in ["thinking ...", "{x}", "{{}}", "{{1}}", "{{a b}}", "{\"a\":{\"b\":c}}"] {
            assert!(Pattern::new(text, &Captures::new()).wildcards.is_empty(), "{text}");
        }
    }
}
