//! Reduces a line to shapes and the values in their slots.

use super::words::{NAMES, number, words};

const SLOT: char = '#';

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
    /// The index of its line in the reply.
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
    pub fn has_words(&self) -> bool {
        !self.is_drawn && self.shape.contains(|c| c != SLOT)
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

fn with_numbers(sentence: &str, line: usize) -> Clause {
    let mut clause = Clause { shape: String::new(), values: Vec::new(), line, is_drawn: false };
    for word in words(sentence) {
        let player = (1..).zip(NAMES).find(|(_, name)| name.eq_ignore_ascii_case(&word));
        match number(&word).or(player.map(|(number, _)| number)) {
            Some(number) => {
                clause.shape.push(SLOT);
                clause.values.push(Value { number, marks: None });
            }
            None => clause.shape.push_str(word.trim_end_matches(['s', ','])),
        }
    }
    clause
}

/// A line that is a row of one character, perhaps after a label and a colon.
fn drawing(text: &str, line: usize) -> Option<Clause> {
    let (label, row) = text.rsplit_once(':').unwrap_or(("", text));
    let mut marks = row.chars().filter(|c| !" []()',\u{fe0f}".contains(*c));
    let mark = marks.next().filter(|mark| !matches!(mark, '1'..='9' | '>' | '?'))?;
    let length = marks.try_fold(1, |length, other| (other == mark).then_some(length + 1))?;
    if mark == '0' && length == 1 {
        return None;
    }
    let mut clause = with_numbers(label, line);
    clause.shape.extend([mark, SLOT]);
    clause.values.push(Value { number: length, marks: None });
    Some(Clause { is_drawn: true, ..clause })
}

/// `X | O` and `['X', 'O']` are each one row. The digit 0 may stand for the letter O.
fn with_marks(sentence: &str, line: usize) -> Clause {
    let mut clause = with_numbers("", line);
    let mut can_join = false;
    for word in sentence.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        if !word.chars().all(|c| "XxOo0".contains(c)) {
            let other = with_numbers(word, line);
            clause.shape.push_str(&other.shape);
            clause.values.extend(other.values);
            can_join = false;
            continue;
        }
        let mut marks = word.to_uppercase().replace('0', "O");
        let is_uniform = !marks.contains('X') || !marks.contains('O');
        if can_join && is_uniform {
            let row = clause.values.pop().and_then(|value| value.marks);
            marks.insert_str(0, &row.unwrap_or_default());
        } else {
            clause.shape.push(SLOT);
        }
        clause.values.push(Value { number: marks.len() as i64, marks: Some(marks) });
        can_join = is_uniform;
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
