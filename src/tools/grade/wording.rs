//! Compares a program's words with a handout's. White space and line ends do not matter.

use super::checklist::Checklist;
use crate::tools::program::clip;
use std::cmp::Reverse;
use std::fmt::Display;
use std::ops::Range;

/// How alike, in percent, a printed line must be to be shown as the attempt at a missing one.
const MIN_LIKENESS: u32 = 25;
/// A line is looked for at no more than this many places, so that a long page is not slow.
const MAX_PLACES: usize = 8;

/// One item of wording. In its text, `#` is filled in from the game.
#[derive(Clone, Copy, Debug)]
pub struct Phrase {
    pub name: &'static str,
    pattern: &'static str,
}

pub const NOTHING_ADDED: Phrase = Phrase::new("no other lines", "");
/// Stands where the handout does not say what is printed.
pub const ANYTHING: Phrase = Phrase::new("", "");

/// A phrase as the handout would have it at this step of a game.
#[derive(Clone, Debug)]
pub struct HandoutLine {
    name: &'static str,
    pub text: String,
    /// The text with `#` for each value that a wrong game may change.
    pattern: String,
}

impl Phrase {
    pub const fn new(name: &'static str, pattern: &'static str) -> Self {
        Self { name, pattern }
    }

    pub fn line(self) -> HandoutLine {
        self.with(&[])
    }

    pub fn with(self, values: &[&dyn Display]) -> HandoutLine {
        let mut text = self.pattern.to_owned();
        for value in values {
            text = text.replacen('#', &value.to_string(), 1);
        }
        HandoutLine { name: self.name, text, pattern: self.pattern.to_owned() }
    }
}

impl HandoutLine {
    /// A line whose words come from a file, with its numbers already filled in.
    pub fn new(name: &'static str, text: String) -> Self {
        Self { name, pattern: text.clone(), text }
    }

    fn is_anything(&self) -> bool {
        self.name == ANYTHING.name
    }
}

/// On a page whose logic is wrong, right words still count, whatever their numbers.
pub fn credit(checklist: &mut Checklist, expected: &[HandoutLine], page: &str) {
    let printed = without_spaces(page);
    for line in expected.iter().filter(|line| !line.is_anything()) {
        if has_in_order(&printed, without_spaces(&line.pattern).split('#')) {
            checklist.pass(line.name);
        }
    }
}

fn has_in_order<'a>(mut text: &str, pieces: impl Iterator<Item = &'a str>) -> bool {
    for piece in pieces {
        let Some((_, rest)) = text.split_once(piece) else { return false };
        text = rest;
    }
    true
}

/// Compares a whole page with the lines that the handout has there.
pub fn compare(checklist: &mut Checklist, expected: &[HandoutLine], page: &str) {
    let printed = Printed::new(page);
    let wanted: Vec<_> = expected.iter().map(|line| without_spaces(&line.text)).collect();
    // The usual page is exact, and needs no search, which lines that overlap could mislead.
    if wanted.iter().all(|text| !text.is_empty()) && wanted.concat() == printed.joined {
        for line in expected {
            checklist.pass(line.name);
        }
        checklist.pass(NOTHING_ADDED.name);
        return;
    }
    let mut next_line = 0;
    let mut next_byte = 0;
    for Match { index, span } in longest_run(&wanted, &printed) {
        mark_gap(checklist, &expected[next_line..index], next_byte..span.start, &printed);
        checklist.pass(expected[index].name);
        next_line = index + 1;
        next_byte = span.end;
    }
    mark_gap(checklist, &expected[next_line..], next_byte..printed.joined.len(), &printed);
}

/// A page as one text with no white space.
struct Printed<'a> {
    joined: String,
    /// Each line that is not empty, with the offset in `joined` at which it begins.
    lines: Vec<(usize, &'a str)>,
}

impl<'a> Printed<'a> {
    fn new(page: &'a str) -> Self {
        let mut joined = String::new();
        let mut lines = Vec::new();
        for line in page.lines().map(str::trim).filter(|line| !line.is_empty()) {
            lines.push((joined.len(), line));
            joined.push_str(&without_spaces(line));
        }
        Self { joined, lines }
    }

    fn is_edge_of_line(&self, offset: usize) -> bool {
        offset == self.joined.len()
            || self.lines.binary_search_by_key(&offset, |&(start, _)| start).is_ok()
    }

    fn lines_in(&self, span: Range<usize>) -> Vec<&'a str> {
        self.lines.iter().filter(|(start, _)| span.contains(start)).map(|&(_, line)| line).collect()
    }

    fn has_line(&self, text: &str) -> bool {
        let wanted = without_spaces(text);
        self.lines.iter().any(|(_, line)| without_spaces(line) == wanted)
    }
}

/// Marks the stretch between two right lines, where `missing` should have been.
fn mark_gap(
    checklist: &mut Checklist,
    missing: &[HandoutLine],
    gap: Range<usize>,
    printed: &Printed,
) {
    let in_gap = printed.lines_in(gap);
    match in_gap.first() {
        Some(added) if missing.is_empty() => {
            let complaint = format!("The handout does not have \"{}\"", clip(added));
            checklist.fail(NOTHING_ADDED.name, complaint);
        }
        _ => checklist.pass(NOTHING_ADDED.name),
    }
    for line in missing {
        // Only the first complaint is kept, and finding the nearest line is slow.
        if line.is_anything() || checklist.has_failed(line.name) {
            continue;
        }
        let text = clip(&line.text);
        let likeness = |other: &str| (strsim::sorensen_dice(&text, &clip(other)) * 100.0) as u32;
        let nearest = in_gap.iter().max_by_key(|other| likeness(other));
        let attempt = nearest.filter(|other| missing.len() == 1 || likeness(other) >= MIN_LIKENESS);
        let complaint = if printed.has_line(&line.text) {
            format!("This line is missing, or out of place: \"{text}\"")
        } else if let Some(attempt) = attempt {
            format!("handout: {text}\nprinted: {}", clip(attempt))
        } else {
            format!("This line is missing: \"{text}\"")
        };
        checklist.fail(line.name, complaint);
    }
}

/// Where one of the wanted lines was printed.
#[derive(Clone)]
struct Match {
    /// The line's index among those that are wanted.
    index: usize,
    span: Range<usize>,
}

/// The longest run of wanted lines that were printed in order.
fn longest_run(wanted: &[String], printed: &Printed) -> Vec<Match> {
    let mut runs = vec![Vec::new()];
    for index in 0..wanted.len() {
        let mut longer_runs = Vec::new();
        for span in places_of(wanted, index, printed) {
            let mut run = longest_before(&runs, span.start);
            run.push(Match { index, span });
            longer_runs.push(run);
        }
        runs.extend(longer_runs);
    }
    longest_before(&runs, printed.joined.len())
}

/// The first of the longest runs that end by that offset.
fn longest_before(runs: &[Vec<Match>], offset: usize) -> Vec<Match> {
    let fitting = runs.iter().filter(|run| run.last().is_none_or(|last| last.span.end <= offset));
    fitting.min_by_key(|run| Reverse(run.len())).cloned().unwrap_or_default()
}

/// Where the wanted line with this index was printed. It must begin and end at the edge of a line,
/// or right beside its neighbour in the handout.
fn places_of(wanted: &[String], index: usize, printed: &Printed) -> Vec<Range<usize>> {
    let line_at = |index: usize| wanted.get(index).filter(|text| !text.is_empty());
    let Some(text) = line_at(index) else { return Vec::new() };
    let previous = index.checked_sub(1).and_then(line_at);
    let next = line_at(index + 1);
    let joined = &printed.joined;
    let is_whole = |span: &Range<usize>| {
        let follows_previous = previous.is_some_and(|it| joined[..span.start].ends_with(it));
        let precedes_next = next.is_some_and(|it| joined[span.end..].starts_with(it));
        (follows_previous || printed.is_edge_of_line(span.start))
            && (precedes_next || printed.is_edge_of_line(span.end))
    };
    let spans = joined.match_indices(text).map(|(start, _)| start..start + text.len());
    spans.filter(is_whole).take(MAX_PLACES).collect()
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOARD: Phrase = Phrase::new("the board", "The board is #.");
    const PLAYS: Phrase = Phrase::new("the move", "I play #.");
    const ASK_NEXT: Phrase = Phrase::new("the question", "What is your next move?");

    fn wrong(page: &str) -> Vec<&'static str> {
        let mut checklist = Checklist::default();
        compare(&mut checklist, &[BOARD.with(&[&"X"]), PLAYS.with(&[&"O"]), ASK_NEXT.line()], page);
        let names = [BOARD, PLAYS, ASK_NEXT, NOTHING_ADDED].into_iter().map(|phrase| phrase.name);
        names.filter(|name| checklist.has_failed(name)).collect()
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
