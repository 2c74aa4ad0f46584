//! What the grader has learned about one program, so that it can play that program's games.

use super::check::Check;
use super::played::Played;
use super::reading::{NAMES, Reading};
use super::rulebook::{Rulebook, Sizing};
use std::collections::{BTreeMap, BTreeSet};

/// The answer to one question before the game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    Size,
    /// A person's name, which also does for a question that takes any answer.
    Name,
    Text(String),
}

/// The answers that begin a game.
pub type Opening = Vec<Answer>;

/// Whether the opening has the size, if the rulebook says that it must be asked for.
pub fn is_complete(opening: &[Answer], rulebook: &Rulebook) -> bool {
    rulebook.sizing != Sizing::Asked || opening.contains(&Answer::Size)
}

/// What to type for the answer that has this index, or `None` for the size. Where two people play,
/// the last two names are theirs.
pub fn text_of(opening: &[Answer], index: usize, has_two_people: bool) -> Option<&str> {
    match &opening[index] {
        Answer::Size => None,
        Answer::Text(text) => Some(text),
        Answer::Name => {
            let is_last_of_several = opening[..index].contains(&Answer::Name)
                && !opening[index + 1..].contains(&Answer::Name);
            Some(NAMES[usize::from(has_two_people && is_last_of_several)])
        }
    }
}

/// For each question that only holds the game up, such as "Press Enter", the answer to give.
pub type Pauses = BTreeMap<String, String>;

/// Each question below is given by its shape.
#[derive(Clone, Debug, Default)]
pub struct Habits {
    /// There is at least one. A program with several levels has one for each.
    pub openings: Vec<Opening>,
    pub pauses: Pauses,
    pub reading: Reading,
    /// The games of learning in which the program crashed. A crash by chance may not come again.
    pub crashes: Vec<Played>,
    /// The program has used up its time or memory in some game.
    pub runs_away: bool,
    /// The questions that ask for a move. In chips, these are the ones that ask for a pile.
    pub move_questions: BTreeSet<String>,
    /// The questions that come once a game is over, such as "Play again?".
    pub closing_questions: BTreeSet<String>,
    /// The questions that follow a size that has been accepted.
    pub questions_after_size: BTreeSet<String>,
    /// In chips, the questions that ask how many.
    pub count_questions: BTreeSet<String>,
    /// In chips, the kinds of bad answer after which the program asks for a count and not a pile.
    pub asks_count_after: BTreeSet<Check>,
}

impl Habits {
    pub fn asks_size(&self) -> bool {
        self.openings.iter().any(|opening| opening.contains(&Answer::Size))
    }

    /// In chips, whether the question that follows a bad answer is for a count.
    pub fn is_for_count(&self, question: &str, refusal: Check) -> bool {
        let asks_count = self.count_questions.contains(question);
        let asks_pile = self.move_questions.contains(question);
        // The question's words settle it, unless they are new or are used for both.
        if asks_count == asks_pile { self.asks_count_after.contains(&refusal) } else { asks_count }
    }
}
