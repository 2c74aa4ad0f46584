//! Finds a handout's sentences on a screen, whatever their case, spacing, punctuation and singulars.
//!
//! Text is reduced to letters and numbers. A sentence must fill whole clauses, so that "If you
//! take the last one, you win!" is not found to be "You win!".

use super::sentence::{Piece, Sentence};
use super::{Cue, Handout, Slot, Values};
use crate::text::fold;
use std::collections::BTreeMap;
use unicode_normalization::UnicodeNormalization;

const CLAUSE_ENDS: [char; 10] = ['\n', '.', '!', '?', ':', ';', '。', '！', '？', '：'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Atom {
    Letter(char),
    Number(i64),
}

/// One of the handout's sentences, with the numbers that stood for its placeholders.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    pub cue: Cue,
    pub numbers: Vec<(Slot, i64)>,
    /// How many clauses of the screen come before it.
    pub place: usize,
}

impl Found {
    pub fn get(&self, slot: Slot) -> Option<i64> {
        self.numbers.iter().find(|number| number.0 == slot).map(|number| number.1)
    }

    fn differs_from(&self, values: &Values) -> bool {
        self.numbers.iter().any(|&(slot, number)| number != i64::from(values[slot]))
    }
}

/// Text that is none of the handout's sentences.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clause {
    pub text: String,
    /// How many clauses of the screen come before it.
    pub place: usize,
    pub is_on_last_line: bool,
}

#[derive(Debug, Default)]
pub struct Screen {
    /// In order. Text that fits several sentences is found as each of them.
    pub found: Vec<Found>,
    pub others: Vec<Clause>,
}

impl Screen {
    pub fn all(&self, cue: Cue) -> impl Iterator<Item = &Found> {
        self.found.iter().filter(move |found| found.cue == cue)
    }

    pub fn has(&self, cue: Cue) -> bool {
        self.all(cue).next().is_some()
    }
}

impl Handout {
    pub fn read(&self, screen: &str) -> Screen {
        let (clauses, starts, atoms) = split_into_clauses(screen);
        let (mut read, mut next) = (Screen::default(), 0);
        while next < clauses.len() {
            // Each match is kept with the first clause that lies beyond it.
            let mut matches = Vec::new();
            for (&cue, sentence) in self.says.iter().filter(|_| starts[next] < starts[next + 1]) {
                for (end, numbers) in sentence.match_at(&atoms, starts[next]) {
                    let beyond = starts.partition_point(|&start| start < end);
                    if beyond > next && starts[beyond] == end {
                        matches.push((beyond, Found { cue, numbers, place: next }));
                    }
                }
            }
            let longest = matches.iter().map(|it| it.0).max();
            read.found
                .extend(matches.into_iter().filter(|it| Some(it.0) == longest).map(|it| it.1));
            read.others.extend(longest.is_none().then(|| clauses[next].clone()));
            next = longest.unwrap_or(next + 1);
        }
        read
    }

    /// A sentence that the grader could not read back, and the one that it would be taken for.
    /// With no second, its own numbers cannot be read.
    pub(super) fn confusion(&self) -> Option<(Cue, Option<Cue>)> {
        const SAMPLES: [Values; 2] = [Values([1; 6]), Values([17, 13, 5, 2, 3, 4])];
        let cues: Vec<_> = self.cues().collect();
        let pairs = cues.iter().filter(|cue| !cue.is_question() && !cue.is_verdict());
        let pairs = pairs.flat_map(|&first| cues.iter().map(move |&second| vec![first, second]));
        let mut screens = cues.iter().map(|&cue| vec![cue]).chain(pairs);
        screens.find_map(|said| SAMPLES.iter().find_map(|values| self.misreading(&said, values)))
    }

    fn misreading(&self, said: &[Cue], values: &Values) -> Option<(Cue, Option<Cue>)> {
        let texts: Vec<_> = said.iter().filter_map(|&cue| self.text(cue, values)).collect();
        let screen = self.read(&texts.join("\n"));
        // Two questions or two errors may read alike, because the grader knows which is due.
        let matters = |cue: Cue| cue.reports_play() || said.iter().all(|cue| cue.reports_play());
        let mut found = screen.found.iter();
        if let Some(wrong) = found.find(|found| match said.contains(&found.cue) {
            true => found.differs_from(values),
            false => matters(found.cue) || found.differs_from(values),
        }) {
            return Some((said[0], Some(wrong.cue).filter(|&cue| cue != said[0])));
        }
        let is_needed = |cue: Cue| cue.reports_play() || self.says[&cue].has_numbers();
        let lost = said.iter().find(|&&cue| is_needed(cue) && !screen.has(cue))?;
        Some((*lost, screen.found.iter().map(|found| found.cue).find(|cue| cue != lost)))
    }
}

/// The clauses, where each begins among the atoms and where the last ends, and the atoms.
fn split_into_clauses(screen: &str) -> (Vec<Clause>, Vec<usize>, Vec<Atom>) {
    let lines: Vec<_> = screen.lines().filter(|line| !line.trim().is_empty()).collect();
    let (mut clauses, mut starts, mut atoms) = (Vec::new(), vec![0], Vec::new());
    for (line, text) in lines.iter().enumerate() {
        for text in text.split(CLAUSE_ENDS).filter(|text| !text.trim().is_empty()) {
            let is_on_last_line = line + 1 == lines.len();
            clauses.push(Clause {
                text: text.trim().into(),
                place: clauses.len(),
                is_on_last_line,
            });
            atoms.extend(atoms_of(text));
            starts.push(atoms.len());
        }
    }
    (clauses, starts, atoms)
}

fn atoms_of(text: &str) -> Vec<Atom> {
    let text: String = fold(&text.nfc().collect::<String>().to_lowercase()).into();
    let mut atoms = Vec::new();
    for (at, c) in text.char_indices() {
        let before = &text[..at];
        if c.is_alphabetic() {
            atoms.push(Atom::Letter(c));
        } else if c.is_ascii_digit() && !before.ends_with(|c: char| c.is_ascii_digit()) {
            let digits = text[at..].split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
            // The dash of "1-3" is no minus sign.
            let sign = if before == "-" || before.ends_with(" -") { -1 } else { 1 };
            atoms.push(Atom::Number(sign * digits.parse().unwrap_or(i64::MAX)));
        }
    }
    atoms
}

/// Text of a sentence, together with the form in which it is looked for.
#[derive(Debug, PartialEq, Eq)]
pub struct Words {
    pub text: String,
    atoms: Vec<Atom>,
}

impl From<&str> for Words {
    fn from(text: &str) -> Self {
        Self { text: text.into(), atoms: atoms_of(text) }
    }
}

impl Words {
    /// Where they end, if the atoms have them at `start`.
    fn match_at(&self, atoms: &[Atom], start: usize) -> Option<usize> {
        let is_same = |pair: (&Atom, &Atom)| match pair {
            // "1 -3" is only "1-3" with a stray space.
            (Atom::Number(one), Atom::Number(other)) => one.abs() == other.abs(),
            (one, other) => one == other,
        };
        let end = start + self.atoms.len();
        atoms.get(start..end)?.iter().zip(&self.atoms).all(is_same).then_some(end)
    }
}

impl Sentence {
    fn has_numbers(&self) -> bool {
        self.0.iter().any(|piece| matches!(piece, Piece::Number(_)))
    }

    /// Each place at which the sentence can end if it begins at `start`, with the numbers read.
    fn match_at(&self, atoms: &[Atom], start: usize) -> BTreeMap<usize, Vec<(Slot, i64)>> {
        let mut reached = BTreeMap::from([(start, Vec::new())]);
        for piece in &self.0 {
            for (at, mut numbers) in std::mem::take(&mut reached) {
                let ends = match (piece, atoms.get(at)) {
                    (Piece::Text(text), _) => [text.match_at(atoms, at), None],
                    (Piece::Choice { one, many, .. }, _) => {
                        [one, many].map(|text| text.match_at(atoms, at))
                    }
                    (Piece::Number(slot), Some(Atom::Number(number))) => {
                        numbers.push((*slot, *number));
                        [Some(at + 1), None]
                    }
                    (Piece::Number(_), _) => [None, None],
                };
                reached.extend(ends.into_iter().flatten().map(|end| (end, numbers.clone())));
            }
        }
        reached
    }
}
