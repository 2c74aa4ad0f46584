//! A line of a transcript, in which `{{...}}` and `{{name}}` stand for any text.

use std::collections::HashMap;

const NO_BREAK_SPACE: char = '\u{a0}';

/// What each `{{name}}` has stood for so far.
pub type Names = HashMap<String, String>;

/// Fixed text, then any number of wildcards, each with the fixed text that follows it.
pub struct Pattern<'a> {
    first: String,
    rest: Vec<(&'a str, String)>,
}

pub struct Found {
    pub length: usize,
    pub names: Names,
}

impl<'a> Pattern<'a> {
    /// A name that is already known stands for that text only.
    pub fn new(mut text: &'a str, known: &Names) -> Self {
        let mut pattern = Self { first: String::new(), rest: Vec::new() };
        while let Some((before, name, after)) = next_wildcard(text) {
            pattern.last_text().push_str(before);
            match known.get(name) {
                Some(value) => pattern.last_text().push_str(value),
                None => pattern.rest.push((name, String::new())),
            }
            text = after;
        }
        pattern.last_text().push_str(text);
        pattern
    }

    fn last_text(&mut self) -> &mut String {
        self.rest.last_mut().map_or(&mut self.first, |(_, text)| text)
    }

    pub fn ends_in_wildcard(&self) -> bool {
        self.rest.last().is_some_and(|(_, text)| text.is_empty())
    }

    /// With the known names filled in, and the other wildcards as they were written.
    pub fn text(&self) -> String {
        let rest = self.rest.iter().map(|(name, text)| format!("{{{{{name}}}}}{text}"));
        std::iter::once(self.first.clone()).chain(rest).collect()
    }

    /// Whether a line that begins this way could still match.
    pub fn could_begin(&self, start: &str) -> bool {
        let agrees = self.first.chars().zip(start.chars()).all(|(a, b)| stands_for(a, b));
        agrees && (!self.rest.is_empty() || start.chars().count() <= self.first.chars().count())
    }

    /// Matches all of `line`, or else its start. Each wildcard takes as little as it can.
    pub fn find(&self, line: &str, is_whole: bool) -> Option<Found> {
        let mut found = Found { length: prefix_length(&self.first, line)?, names: Names::new() };
        for (index, (name, text)) in self.rest.iter().enumerate() {
            let left = &line[found.length..];
            let must_end = is_whole && index + 1 == self.rest.len();
            let starts = left.char_indices().map(|(at, _)| at).chain([left.len()]);
            let (start, end) = starts
                .filter_map(|start| Some((start, start + prefix_length(text, &left[start..])?)))
                .find(|&(_, end)| !must_end || end == left.len())?;
            let value = &left[..start];
            if *name != "..." {
                let earlier = found.names.insert((*name).into(), value.into());
                if earlier.is_some_and(|earlier| earlier != value) {
                    return None;
                }
            }
            found.length += end;
        }
        (!is_whole || found.length == line.len()).then_some(found)
    }
}

/// The text before the first wildcard, its name, and the text after it.
fn next_wildcard(text: &str) -> Option<(&str, &str, &str)> {
    text.match_indices("}}").find_map(|(end, _)| {
        let inside = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.' | '…');
        let opening = text[..end].trim_end_matches(inside);
        let name = match &text[opening.len()..end] {
            "..." | "…" => "...",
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

fn prefix_length(expected: &str, received: &str) -> Option<usize> {
    let mut received = received.chars();
    expected.chars().try_fold(0, |length, expected| {
        received.next().filter(|&c| stands_for(expected, c)).map(|c| length + c.len_utf8())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wildcard_stands_for_any_text_and_a_name_for_one() {
        let known = Names::from([("ann".into(), "owl".into())]);
        let find = |text, line| Pattern::new(text, &known).find(line, true).map(|it| it.names);
        assert_eq!(find("a {{...}}.", "a b. c."), Some(Names::new()));
        assert_eq!(find("{{ann}} v {{bob}}!", "owl v elk!").unwrap()["bob"], "elk");
        assert_eq!(find("{{ann}} wins", "elk wins"), None);
        assert_eq!(find("{{x}}={{x}}", "1=2"), None);
        assert_eq!(find("a {{...}}.", "a b.!"), None);
    }

    #[test]
    fn other_dots_and_braces_are_plain_text() {
        for text in ["thinking ...", "{x}", "{{}}", "{{1}}", "{{a b}}", "{\"a\":{\"b\":c}}"] {
            assert!(Pattern::new(text, &Names::new()).rest.is_empty(), "{text}");
        }
    }
}
