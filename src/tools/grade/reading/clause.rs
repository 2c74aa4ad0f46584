//! Reduces a line to shapes and the values in their slots.

use super::words::{NAMES, number, words};

pub const SLOT: char = '#';
/// What may stand among the marks of a drawing: the punctuation of a list, and an emoji's modifier.
pub const AROUND_MARKS: &str = " []()',\u{fe0f}";

/// How a game's positions are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// A number, or a row of one character such as `|||||`.
    OnePile,
    /// Two labelled piles, which `piles` reads.
    TwoPiles,
    /// Rows of X and O.
    Board,
}

/// One sentence of a line.
#[derive(Clone, Debug)]
pub struct Clause {
    /// The letters in lower case and without plurals, with `#` for each value.
    pub shape: String,
    pub values: Vec<Value>,
    /// The index of its line on the page.
    pub line: usize,
    /// The value is the length of a drawing, which may be only a rule across the screen.
    pub is_drawn: bool,
}

#[derive(Clone, Debug)]
pub struct Value {
    /// A number, or the length of a row.
    pub number: i64,
    /// A row of marks in capitals, such as `XXO`.
    pub marks: Option<String>,
}

impl Clause {
    fn empty(line: usize) -> Self {
        Self { shape: String::new(), values: Vec::new(), line, is_drawn: false }
    }

    pub fn has_words(&self) -> bool {
        !self.is_drawn && self.shape.contains(|c| c != SLOT)
    }

    fn push_number(&mut self, number: i64) {
        self.shape.push(SLOT);
        self.values.push(Value { number, marks: None });
    }

    fn push_words(&mut self, text: &str) {
        for word in words(text) {
            match number(&word).or_else(|| player_named(&word)) {
                Some(number) => self.push_number(number),
                None => self.shape.push_str(word.trim_end_matches(['s', ','])),
            }
        }
    }

    fn push_marks(&mut self, marks: String) {
        self.shape.push(SLOT);
        self.values.push(Value { number: marks.len() as i64, marks: Some(marks) });
    }

    /// Adds marks to the row that the clause ends with.
    fn extend_marks(&mut self, more: &str) {
        if let Some(Value { number, marks: Some(marks) }) = self.values.last_mut() {
            marks.push_str(more);
            *number = marks.len() as i64;
        }
    }
}

impl Value {
    /// The marks, if they could be a board. The person moves first, so every board has an X.
    pub fn as_board(&self) -> Option<&str> {
        self.marks.as_deref().filter(|marks| marks.contains('X'))
    }
}

/// The shape of a whole line.
pub fn shape_of(line: &str, notation: Notation) -> String {
    clauses_of(line, 0, notation).into_iter().map(|clause| clause.shape).collect()
}

/// The clauses of the line that has this index.
pub fn clauses_of(text: &str, line: usize, notation: Notation) -> Vec<Clause> {
    if notation == Notation::OnePile
        && let Some(drawn) = drawing(text, line)
    {
        return vec![drawn];
    }
    let clause = |sentence| match notation {
        Notation::Board => with_marks(sentence, line),
        _ => with_numbers(sentence, line),
    };
    sentences(text).into_iter().map(clause).filter(|it| !it.shape.is_empty()).collect()
}

fn sentences(line: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    let mut start = 0;
    for (at, mark) in line.match_indices(['.', '!', '?', '。', '！', '？']) {
        let end = at + mark.len();
        // The dots of "1.5" and of an empty square in "XX.O" end nothing.
        if !mark.is_ascii() || line[end..].starts_with(' ') {
            sentences.push(&line[start..end]);
            start = end;
        }
    }
    sentences.push(&line[start..]);
    sentences
}

/// The names that the grader gives are read back as the numbers of the players.
fn player_named(word: &str) -> Option<i64> {
    let index = NAMES.iter().position(|name| name.eq_ignore_ascii_case(word))?;
    Some(index as i64 + 1)
}

fn with_numbers(sentence: &str, line: usize) -> Clause {
    let mut clause = Clause::empty(line);
    clause.push_words(sentence);
    clause
}

/// A line that is a row of one character, perhaps after a label and a colon.
fn drawing(text: &str, line: usize) -> Option<Clause> {
    let (label, row) = text.rsplit_once(':').unwrap_or(("", text));
    let marks: Vec<_> = row.chars().filter(|&c| !AROUND_MARKS.contains(c)).collect();
    let &mark = marks.first()?;
    let is_number_or_prompt = matches!(mark, '1'..='9' | '>' | '?') || marks == ['0'];
    if is_number_or_prompt || marks.iter().any(|&other| other != mark) {
        return None;
    }
    let mut clause = with_numbers(label, line);
    clause.shape.push(mark);
    clause.push_number(marks.len() as i64);
    clause.is_drawn = true;
    Some(clause)
}

/// `X | O` and `['X', 'O']` are each one row. The digit 0 may stand for the letter O.
fn with_marks(sentence: &str, line: usize) -> Clause {
    let mut clause = Clause::empty(line);
    let mut is_row_open = false;
    for word in sentence.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        if !word.chars().all(|c| "XxOo0".contains(c)) {
            clause.push_words(word);
            is_row_open = false;
            continue;
        }
        let marks = word.to_uppercase().replace('0', "O");
        // A word with both marks is a whole board, and joins nothing.
        let is_piece = !(marks.contains('X') && marks.contains('O'));
        if is_row_open && is_piece {
            clause.extend_marks(&marks);
        } else {
            clause.push_marks(marks);
        }
        is_row_open = is_piece;
    }
    clause
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_outlasts_numbers_case_punctuation_and_plurals() {
        let shape = |line| shape_of(line, Notation::OnePile);
        assert_eq!(shape("The tide takes 1 shell."), shape("the TIDE,takes  three shell(s)"));
        assert_eq!(shape("Sticks: | | |"), shape("Sticks: |"));
        assert_ne!(shape("You take 1"), shape("I take 1"));
    }

    #[test]
    fn a_board_is_read_however_it_is_drawn() {
        for line in ["The board is XXO.", "xxo___", "|X|X|O| | | |", "['X', 'X', 'O']", "XX0"] {
            let values = &clauses_of(line, 0, Notation::Board)[0].values;
            assert_eq!(values[0].marks.as_deref(), Some("XXO"), "{line}");
        }
    }
}
