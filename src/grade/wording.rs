//! The handouts' words, and how a program's compare with them.

use crate::game::Kind;
use crate::program::clip;
use std::collections::BTreeMap;
use std::ops::Range;

/// One point of wording. In its text, `#` is filled in from the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Phrase {
    pub name: &'static str,
    text: &'static str,
}

const fn phrase(name: &'static str, text: &'static str) -> Phrase {
    Phrase { name, text }
}

pub const WELCOME: Phrase =
    phrase("the welcome", "Welcome to the game of chips. I know you know the rules so let's go.");
pub const ASK_SIZE: Phrase =
    phrase("the size question", "How many chips to start with in each pile?");
pub const HEADING: Phrase = phrase("the piles' heading", "Here are the piles");
pub const PILE: Phrase = phrase("a pile", "Pile #: #");
pub const YOUR_TURN: Phrase = phrase("the player's turn", "It is your turn.");
pub const ASK_PILE: Phrase =
    phrase("the pile question", "Which pile would you like to take from? (1 or 2)");
pub const ASK_COUNT: Phrase = phrase("the count question", "How many would you like from pile#?");
pub const BAD_PILE: Phrase = phrase("a bad pile", "# is not a valid pile number");
pub const TOO_MANY: Phrase =
    phrase("too many chips", "Pile # does not have that many chips. Try again.");
pub const TOO_FEW: Phrase = phrase("too few chips", "You must take at least one chip.");
pub const PILE_AGAIN: Phrase = phrase("the question after a refusal", "");
pub const LEGAL: Phrase = phrase("a legal move", "That was a legal move. Thank you.");
pub const THINKING: Phrase = phrase("the computer's turn", "Now it is my turn. I'm thinking ...");
pub const TAKES: Phrase =
    phrase("the computer's move", "I, the champion chips computer, will take # chips from pile #");
pub const GAME_OVER: Phrase =
    phrase("the verdict", "The game is over and I won because I took the last chip.");
pub const THANKS: Phrase =
    phrase("the last line", "Thanks for playing. You wanna wager next time?");

pub const ASK_MOVE: Phrase = phrase("the first question", "What is your move?");
pub const ASK_NEXT: Phrase = phrase("the next question", "What is your next move?");
pub const BOARD: Phrase = phrase("the board", "The board is #.");
pub const PLAYS: Phrase = phrase("the computer's move", "I play #.");
pub const I_WIN: Phrase = phrase("the computer's win", "I win!");
pub const YOU_WIN: Phrase = phrase("the player's win", "You win!");

const NOTHING_ADDED: Phrase = phrase("no other lines", "");
/// Stands where the handout does not say what is printed.
pub const ANYTHING: Phrase = phrase("", "");

pub fn phrases(kind: Kind) -> &'static [Phrase] {
    match kind {
        Kind::Chips => &[
            WELCOME,
            ASK_SIZE,
            HEADING,
            PILE,
            YOUR_TURN,
            ASK_PILE,
            ASK_COUNT,
            BAD_PILE,
            TOO_MANY,
            TOO_FEW,
            PILE_AGAIN,
            LEGAL,
            THINKING,
            TAKES,
            GAME_OVER,
            THANKS,
            NOTHING_ADDED,
        ],
        _ => &[ASK_MOVE, ASK_NEXT, BOARD, PLAYS, I_WIN, YOU_WIN, NOTHING_ADDED],
    }
}

/// A phrase as the handout would have it at this point of a game.
#[derive(Clone, Debug)]
pub struct Line {
    phrase: Phrase,
    text: String,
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

/// For each phrase that a game has come to, what was first wrong with it, if anything.
#[derive(Clone, Debug, Default)]
pub struct Marks(BTreeMap<Phrase, Option<String>>);

impl Marks {
    pub fn mark(&mut self, phrase: Phrase, wrong: Option<String>) {
        let known = self.0.entry(phrase).or_default();
        *known = known.take().or(wrong);
    }

    pub fn add(&mut self, other: &Self) {
        other.0.iter().for_each(|(&phrase, wrong)| self.mark(phrase, wrong.clone()));
    }

    /// `None` if no game came as far as that phrase.
    pub fn of(&self, phrase: Phrase) -> Option<Option<&str>> {
        self.0.get(&phrase).map(Option::as_deref)
    }

    /// In a reply whose logic is wrong, right words still count, whatever their numbers.
    pub fn credit(&mut self, expected: &[Line], reply: &str) {
        let printed = squeeze(reply);
        for Line { phrase, .. } in expected.iter().filter(|line| !line.phrase.text.is_empty()) {
            let pattern = squeeze(phrase.text);
            let mut pieces = pattern.split('#');
            if pieces.try_fold(&*printed, |rest, piece| Some(rest.split_once(piece)?.1)).is_some() {
                self.mark(*phrase, None);
            }
        }
    }

    /// Compares a whole reply, in which white space and line ends do not matter.
    pub fn compare(&mut self, expected: &[Line], reply: &str) {
        let (mut printed, mut starts) = (String::new(), Vec::new());
        for line in reply.lines().map(str::trim).filter(|line| !line.is_empty()) {
            starts.push((printed.len(), line));
            printed.push_str(&squeeze(line));
        }
        let wanted: Vec<_> = expected.iter().map(|line| squeeze(&line.text)).collect();
        let is_edge =
            |at| at == printed.len() || starts.binary_search_by_key(&at, |it| it.0).is_ok();
        let between = |from, to| {
            let lines = starts.iter().filter(|(at, _)| (from..to).contains(at));
            lines.map(|&(_, line)| line).collect()
        };
        let (mut next, mut cursor) = (0, 0);
        for (index, place) in align(&wanted, &printed, is_edge) {
            self.mark_gap(&expected[next..index], between(cursor, place.start), reply);
            self.mark(expected[index].phrase, None);
            (next, cursor) = (index + 1, place.end);
        }
        self.mark_gap(&expected[next..], between(cursor, printed.len()), reply);
    }

    /// Between two right lines, `printed` stood where `missing` should have.
    fn mark_gap(&mut self, missing: &[Line], printed: Vec<&str>, reply: &str) {
        let added = printed.first().filter(|_| missing.is_empty());
        let added = added.map(|line| format!("The handout does not have \"{}\"", clip(line)));
        self.mark(NOTHING_ADDED, added);
        for Line { phrase, text } in missing.iter().filter(|line| line.phrase != ANYTHING) {
            let likeness =
                |line: &str| (strsim::sorensen_dice(&clip(text), &clip(line)) * 100.0) as u32;
            let is_only_choice = missing.len() == 1;
            let nearest = printed.iter().max_by_key(|line| likeness(line));
            let wrong = match nearest.filter(|line| is_only_choice || likeness(line) >= 25) {
                _ if reply.lines().any(|line| squeeze(line) == squeeze(text)) => {
                    format!("This line is missing, or out of place: \"{}\"", clip(text))
                }
                Some(line) => format!("handout: {}\nprinted: {}", clip(text), clip(line)),
                None => format!("This line is missing: \"{}\"", clip(text)),
            };
            self.mark(*phrase, Some(wrong));
        }
    }
}

/// As many of the wanted lines as were printed in order, each with its place. One must begin and
/// end at the edge of a line, or touch its neighbour.
fn align(
    wanted: &[String],
    printed: &str,
    is_edge: impl Fn(usize) -> bool,
) -> Vec<(usize, Range<usize>)> {
    const MAX_PLACES: usize = 8;
    let mut chains = vec![Vec::<(usize, Range<usize>)>::new()];
    for (index, text) in wanted.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
        let neighbour = |at: usize| wanted.get(at).filter(|text| !text.is_empty());
        let (before, after) = (neighbour(index.wrapping_sub(1)), neighbour(index + 1));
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

/// Whether a line is the handout's own, with whatever numbers or marks.
pub fn is_handouts(line: &str, kind: Kind) -> bool {
    let letters = |text: &str| text.replace(|c: char| !c.is_alphabetic() || "OX".contains(c), "");
    let line = letters(line);
    !line.is_empty() && phrases(kind).iter().any(|phrase| letters(phrase.text) == line)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wrong(reply: &str) -> Vec<&'static str> {
        let mut marks = Marks::default();
        marks.compare(&[BOARD.with(&[&"X"]), PLAYS.with(&[&"O"]), ASK_NEXT.line()], reply);
        marks.0.iter().filter(|(_, wrong)| wrong.is_some()).map(|(it, _)| it.name).collect()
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
