//! Compares a program's words with a handout's.

use crate::tools::program::clip;
use std::collections::BTreeMap;
use std::ops::Range;

/// For each named point that a game has reached, the first complaint about it, if any.
#[derive(Clone, Debug, Default)]
pub struct Checklist(BTreeMap<&'static str, Option<String>>);

impl Checklist {
    pub fn mark(&mut self, name: &'static str, complaint: Option<String>) {
        let known = self.0.entry(name).or_default();
        *known = known.take().or(complaint);
    }

    pub fn add(&mut self, other: &Self) {
        for (name, complaint) in &other.0 {
            self.mark(name, complaint.clone());
        }
    }

    /// `None` if no game reached that point.
    pub fn of(&self, name: &str) -> Option<Option<&str>> {
        self.0.get(name).map(Option::as_deref)
    }
}

/// One point of wording. In its text, `#` is filled in from the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phrase {
    pub name: &'static str,
    pub text: &'static str,
}

pub const fn phrase(name: &'static str, text: &'static str) -> Phrase {
    Phrase { name, text }
}

pub const NOTHING_ADDED: Phrase = phrase("no other lines", "");
/// Stands where the handout does not say what is printed.
pub const ANYTHING: Phrase = phrase("", "");

/// A phrase as the handout would have it at this point of a game.
#[derive(Clone, Debug)]
pub struct Line {
    phrase: Phrase,
    pub text: String,
}

impl Line {
    /// A line whose words come from a file, with its numbers already filled in.
    pub fn new(name: &'static str, text: String) -> Self {
        Self { phrase: phrase(name, ""), text }
    }
}

impl Phrase {
    pub fn line(self) -> Line {
        self.with(&[])
    }

    pub fn with(self, values: &[&dyn std::fmt::Display]) -> Line {
        let fill = |text: String, value: &&dyn std::fmt::Display| {
            text.replacen('#', &value.to_string(), 1)
        };
        Line { phrase: self, text: values.iter().fold(self.text.to_owned(), fill) }
    }
}

/// In a printout whose logic is wrong, right words still count, whatever their numbers.
pub fn credit(marks: &mut Checklist, expected: &[Line], printout: &str) {
    let printed = squeeze(printout);
    for Line { phrase, text } in expected.iter().filter(|line| !line.text.is_empty()) {
        let pattern = squeeze(if phrase.text.is_empty() { text } else { phrase.text });
        let mut pieces = pattern.split('#');
        if pieces.try_fold(&*printed, |rest, piece| Some(rest.split_once(piece)?.1)).is_some() {
            marks.mark(phrase.name, None);
        }
    }
}

/// Compares a whole printout, in which white space and line ends do not matter.
pub fn compare(marks: &mut Checklist, expected: &[Line], printout: &str) {
    let mut printed = String::new();
    let mut starts = Vec::new();
    for line in printout.lines().map(str::trim).filter(|line| !line.is_empty()) {
        starts.push((printed.len(), line));
        printed.push_str(&squeeze(line));
    }
    let wanted: Vec<_> = expected.iter().map(|line| squeeze(&line.text)).collect();
    // The usual printout is exact, and needs no search, which lines that overlap could mislead.
    if wanted.iter().all(|text| !text.is_empty()) && wanted.concat() == printed {
        expected.iter().for_each(|line| marks.mark(line.phrase.name, None));
        return marks.mark(NOTHING_ADDED.name, None);
    }
    let is_edge = |at| at == printed.len() || starts.binary_search_by_key(&at, |it| it.0).is_ok();
    let between = |from, to| {
        let lines = starts.iter().filter(|(at, _)| (from..to).contains(at));
        lines.map(|&(_, line)| line).collect()
    };
    let mut next = 0;
    let mut cursor = 0;
    for (index, place) in align(&wanted, &printed, is_edge) {
        mark_gap(marks, &expected[next..index], between(cursor, place.start), printout);
        marks.mark(expected[index].phrase.name, None);
        next = index + 1;
        cursor = place.end;
    }
    mark_gap(marks, &expected[next..], between(cursor, printed.len()), printout);
}

/// Between two right lines, `printed` stood where `missing` should have.
fn mark_gap(marks: &mut Checklist, missing: &[Line], printed: Vec<&str>, printout: &str) {
    let added = if missing.is_empty() { printed.first() } else { None };
    let added = added.map(|line| format!("The handout does not have \"{}\"", clip(line)));
    marks.mark(NOTHING_ADDED.name, added);
    for Line { phrase, text } in missing.iter().filter(|line| line.phrase != ANYTHING) {
        // Only the first complaint is kept, and finding the nearest line is slow.
        if marks.of(phrase.name).flatten().is_some() {
            continue;
        }
        let likeness =
            |line: &str| (strsim::sorensen_dice(&clip(text), &clip(line)) * 100.0) as u32;
        let is_only_choice = missing.len() == 1;
        let nearest = printed.iter().max_by_key(|line| likeness(line));
        let wrong = match nearest.filter(|line| is_only_choice || likeness(line) >= 25) {
            _ if printout.lines().any(|line| squeeze(line) == squeeze(text)) => {
                format!("This line is missing, or out of place: \"{}\"", clip(text))
            }
            Some(line) => format!("handout: {}\nprinted: {}", clip(text), clip(line)),
            None => format!("This line is missing: \"{}\"", clip(text)),
        };
        marks.mark(phrase.name, Some(wrong));
    }
}

/// The longest run of wanted lines that were printed in order, each with its place in `printed`.
/// A match must begin and end at the edge of a line, or right beside the next wanted line.
fn align(
    wanted: &[String],
    printed: &str,
    is_edge: impl Fn(usize) -> bool,
) -> Vec<(usize, Range<usize>)> {
    const MAX_PLACES: usize = 8;
    let mut chains = vec![Vec::<(usize, Range<usize>)>::new()];
    for (index, text) in wanted.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
        let neighbour = |at: usize| wanted.get(at).filter(|text| !text.is_empty());
        let before = index.checked_sub(1).and_then(neighbour);
        let after = neighbour(index + 1);
        let places =
            printed.match_indices(text).map(|(at, _)| at..at + text.len()).filter(|place| {
                (is_edge(place.start)
                    || before.is_some_and(|it| printed[..place.start].ends_with(it)))
                    && (is_edge(place.end)
                        || after.is_some_and(|it| printed[place.end..].starts_with(it)))
            });
        let extended = places.take(MAX_PLACES).map(|place| {
            let fitting =
                chains.iter().filter(|it| it.last().is_none_or(|last| last.1.end <= place.start));
            let longest =
                fitting.rev().max_by_key(|chain| chain.len()).expect("the empty one fits");
            [&longest[..], &[(index, place)]].concat()
        });
        chains.extend(extended.collect::<Vec<_>>());
    }
    chains.into_iter().rev().max_by_key(Vec::len).unwrap_or_default()
}

fn squeeze(text: &str) -> String {
    text.split_whitespace().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOARD: Phrase = phrase("the board", "The board is #.");
    const PLAYS: Phrase = phrase("the move", "I play #.");
    const ASK_NEXT: Phrase = phrase("the question", "What is your next move?");

    fn wrong(printout: &str) -> Vec<&'static str> {
        let mut marks = Checklist::default();
        compare(&mut marks, &[BOARD.with(&[&"X"]), PLAYS.with(&[&"O"]), ASK_NEXT.line()], printout);
        let names = [BOARD, PLAYS, ASK_NEXT, NOTHING_ADDED].into_iter().map(|phrase| phrase.name);
        names.filter(|name| marks.of(name).flatten().is_some()).collect()
    }

    #[test]
    fn only_the_phrase_that_differs_loses_its_point() {
        assert!(wrong("\nThe board is  X . I play\nO.\n\nWhat is your next move?").is_empty());
        assert_eq!(wrong("The board is X.\nI play O\nWhat is your next move? "), [PLAYS.name]);
        assert_eq!(wrong("The board is X.\nI play O..\nWhat is your next move? "), [PLAYS.name]);
        assert_eq!(wrong("The board is X.\nWhat is your next move? "), [PLAYS.name]);
        assert_eq!(
            wrong("The board is X.\nHmm\nI play O.\nWhat is your next move? "),
            [NOTHING_ADDED.name]
        );
    }
}
