//! Reads "You win" and its like. This is the only English on which a mark depends.

use crate::game::Side;
use crate::tools::grade::reading::{NAMES, is_among, is_digits, words};
use std::ops::Range;

const FIRST_PLAYER: &str = "1 one robin";
const SECOND_PLAYER: &str = "2 two sasha";
const PERSON: &str = "player human user x";
const COMPUTER: &str = "i me computer comp cpu ai bot machine robot pc opponent o";
const WINNING: &str = "win wins won beat beats victorious winner victory";
const LOSING: &str = "lose loses lost loose looses losses loss loser looser";
/// Those of the words above that are nouns, and so may come before the name.
const NOUNS: &str = "winner victory loser looser";
const NEGATIONS: &str = "not cannot never";
/// Words after which a win is only talked about.
const CONDITIONS: &str = "if unless whoever who when once until whether";
/// Words that make a win something in the future, or only possible.
const HEDGES: &str = "will ll can cannot could would may might should must going gonna to wanna \
                      always never maybe perhaps think hope bet do";
/// Words that may stand beside a winner's name without changing the sense.
const FILLERS: &str = "the a is are am m re s has have ve just player congratulations congrats \
                       sorry game over";
/// Words after a verb that give it another sense, as in "You lose a turn".
const QUALIFIERS: &str = "some nothing no a your by when every";
const CLAUSE_BREAKS: &str = ", and but so because";

/// A winner that a line declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Declared {
    pub winner: Side,
    /// The index of the line.
    pub line: usize,
    /// It can hardly mean anything else. Only a plain verdict can count against a program.
    pub is_plain: bool,
}

/// With two people, "you" means `last_mover` until somebody is named.
pub fn winners_in(lines: &[String], has_computer: bool, last_mover: Side) -> Vec<Declared> {
    let mut addressed = last_mover;
    let mut found = Vec::new();
    for (line, text) in lines.iter().enumerate() {
        for text in spelled_out(text).split_inclusive(['.', '!', '?', ';']) {
            let words = words(text);
            let is_question = text.ends_with('?');
            let mut sentence = Sentence { words, is_question, has_computer, addressed, line };
            for at in 0..sentence.words.len() {
                sentence.addressed = sentence.addressed_at(at);
                found.extend(sentence.declared_at(at));
            }
            addressed = sentence.addressed;
        }
    }
    found
}

/// The line in lower case, with each negation as a word of its own.
fn spelled_out(line: &str) -> String {
    let line = line.to_lowercase().replace('’', "'");
    let line = line.replace("won't", "will not").replace("n't", " not");
    // The "you" of "thank you" is no subject, and three dots end no sentence.
    line.replace("thank you", "").replace("...", ",")
}

fn has(words: &[String], list: &str) -> bool {
    words.iter().any(|word| is_among(word, list))
}

/// Whether a clause speaks to the computer, as in "AI, you lose" and "You win, computer".
fn calls_computer(clause: &[String]) -> bool {
    let mut words = clause.iter().filter(|word| !is_among(word, FILLERS));
    let is_name = |word: &String| is_among(word, COMPUTER) && !is_among(word, "i me o");
    words.next().is_some_and(is_name) && words.next().is_none_or(|next| next == "you")
}

/// One sentence, as it is read word by word. Each `at` below is the index of a word.
struct Sentence {
    words: Vec<String>,
    is_question: bool,
    has_computer: bool,
    /// Whom "you" means at the word that is being read.
    addressed: Side,
    /// The index of the sentence's line.
    line: usize,
}

impl Sentence {
    /// The winner, if this word declares one.
    fn declared_at(&self, at: usize) -> Option<Declared> {
        let is_loss = is_among(&self.words[at], LOSING);
        if !is_loss && !is_among(&self.words[at], WINNING) {
            return None;
        }
        let clause = self.clause_around(at);
        if self.is_only_talk(at, &clause) || self.is_score(at, &clause) {
            return None;
        }
        let own_subject = self.subject_in_clause(at, &clause);
        let subject = own_subject.or_else(|| self.last_side_in(0..clause.start))?;

        // In "Player 1 took the last, and loses" the subject is in an earlier clause.
        let sides_named = (0..self.words.len()).filter_map(|index| self.side_at(index)).count();
        let is_subject_clear = own_subject.is_some() || (at == clause.start && sides_named == 1);
        let is_plain = is_subject_clear
            && !self.has_doubtful_name(at, &clause)
            && self.has_nothing_added(at, &clause);

        let is_negated = has(&self.words[clause.start..at], NEGATIONS);
        let has_subject_won = is_loss == is_negated;
        let winner = if has_subject_won { subject } else { subject.other() };
        Some(Declared { winner, line: self.line, is_plain })
    }

    fn clause_around(&self, at: usize) -> Range<usize> {
        let is_break = |index: &usize| is_among(&self.words[*index], CLAUSE_BREAKS);
        let start = (0..at).rfind(is_break).map_or(0, |found| found + 1);
        let end = (at..self.words.len()).find(is_break).unwrap_or(self.words.len());
        start..end
    }

    /// Whether the win is only asked about, foretold or supposed.
    fn is_only_talk(&self, at: usize, clause: &Range<usize>) -> bool {
        // In "I win, shall we play again?" only the last clause is the question.
        let is_asked = self.is_question && clause.end == self.words.len();
        let next_two = &self.words[at + 1..clause.end.min(at + 3)];
        is_asked
            || has(&self.words[clause.start..at], HEDGES)
            || has(&self.words[..at], CONDITIONS)
            || has(next_two, "if next")
    }

    /// Whether the word stands beside a number that names no side. "Computer wins: 0" is a line of
    /// a table of scores, and "Player 2" may be the computer.
    fn is_score(&self, at: usize, clause: &Range<usize>) -> bool {
        let has_number = |index| clause.contains(&index) && is_digits(&self.words[index]);
        let precedes_number = has_number(at + 1) && !is_among(&self.words[at], NOUNS);
        let follows_number = at > 0 && has_number(at - 1) && self.named_at(at - 1).is_none();
        precedes_number || follows_number
    }

    /// The side before the word or, as in "The winner is me", after a noun.
    fn subject_in_clause(&self, at: usize, clause: &Range<usize>) -> Option<Side> {
        let before = self.last_side_in(clause.start..at);
        if before.is_some() || !is_among(&self.words[at], NOUNS) {
            return before;
        }
        (at + 1..clause.end).find_map(|index| self.side_at(index))
    }

    /// Whether the subject may be someone other than it seems.
    fn has_doubtful_name(&self, at: usize, clause: &Range<usize>) -> bool {
        let before = &self.words[clause.start..at];
        // In "You win, HAL" nobody can tell who is meant.
        let last = self.words.len() - 1;
        let calls_a_stranger =
            has(before, "you") && clause.end + 1 == last && !self.is_side_or_filler(last);
        if calls_a_stranger {
            return true;
        }
        if self.has_computer {
            // The computer may be player 1.
            return has(before, "1 one");
        }
        // Between two people, a bare "you" may be either.
        (0..self.words.len()).all(|index| self.named_at(index).is_none())
    }

    /// Whether no other word could change the sense of the subject and the verb.
    fn has_nothing_added(&self, at: usize, clause: &Range<usize>) -> bool {
        (clause.start..at).all(|index| self.is_side_or_filler(index))
            && !has(&self.words, NEGATIONS)
            && !has(&self.words[at + 1..clause.end], QUALIFIERS)
    }

    /// Whom "you" means once this word has been read.
    fn addressed_at(&self, at: usize) -> Side {
        if !self.has_computer {
            return self.named_at(at).unwrap_or(self.addressed);
        }
        let mut clauses = self.words.split(|word| is_among(word, CLAUSE_BREAKS));
        if clauses.any(calls_computer) { Side::Rival } else { Side::Host }
    }

    fn is_side_or_filler(&self, at: usize) -> bool {
        self.side_at(at).is_some() || is_among(&self.words[at], FILLERS)
    }

    fn last_side_in(&self, indexes: Range<usize>) -> Option<Side> {
        indexes.rev().find_map(|index| self.side_at(index))
    }

    /// The side that this word stands for.
    fn side_at(&self, at: usize) -> Option<Side> {
        if self.words[at] == "you" { Some(self.addressed) } else { self.named_at(at) }
    }

    /// The side that this word names.
    fn named_at(&self, at: usize) -> Option<Side> {
        let word = self.words[at].as_str();
        // A number names a player only in some places, unlike the "one" of "the last one".
        let is_name = NAMES.iter().any(|name| name.eq_ignore_ascii_case(word));
        let is_label =
            is_name || at == 0 || is_among(&self.words[at - 1], "player winner loser is");
        if is_label && is_among(word, FIRST_PLAYER) {
            return Some(Side::Host);
        }
        if !self.has_computer {
            return (is_label && is_among(word, SECOND_PLAYER)).then_some(Side::Rival);
        }
        if is_among(word, COMPUTER) {
            return Some(Side::Rival);
        }
        let is_numbered = self.words.get(at + 1).is_some_and(|next| is_among(next, "1 2 one two"));
        (is_among(word, PERSON) && !is_numbered).then_some(Side::Host)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str, has_computer: bool) -> Vec<Side> {
        let found = winners_in(&[line.into()], has_computer, Side::Host);
        let mut winners: Vec<_> = found.iter().map(|declared| declared.winner).collect();
        winners.dedup();
        winners
    }

    #[test]
    fn a_verdict_is_read_in_any_words_and_talk_of_winning_is_not_one() {
        for line in [
            "The game is over and I won because I took the last chip.",
            "Looks like I win! Maybe you'll win next time",
            "Sorry human, the computer wins",
            "You lose, I win",
            "Bad luck for you, the winner is me",
            "I, the champion, have won.",
            "You didn't win",
            "Sorry, you have lost to the computer.",
            "Player 1, you lose.",
            "O WINS",
            "You win, computer",
            "I win, shall we play again?",
        ] {
            assert_eq!(read(line, true), [Side::Rival], "{line}");
        }
        for line in
            ["You won the game!", "user wins", "I lost.", "Winner: player", "Sorry AI, you lose."]
        {
            assert_eq!(read(line, true), [Side::Host], "{line}");
        }
        for line in [
            "Whoever takes the last chip wins.",
            "You won't win",
            "I am going to win",
            "If you take them all, I win",
            "Player 2 wins",
            "Computer wins: 0",
            "Did you really expect a win?",
            "Thanks for playing. You wanna wager next time?",
        ] {
            assert_eq!(read(line, true), [], "{line}");
        }
    }

    #[test]
    fn two_people_are_known_by_number_or_by_name() {
        for line in [
            "Player 2 wins!",
            "Player 1, you lose.",
            "Player 1 took the last one, and loses.",
            "Robin lost, so Sasha wins.",
            "The winner is player two",
        ] {
            assert_eq!(read(line, false), [Side::Rival], "{line}");
        }
    }
}
