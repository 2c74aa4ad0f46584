//! Reads "You win" and its like. This is the only English on which a mark depends.

use crate::game::Side;
use crate::tools::grade::reading::{is_among, words};

const FIRST_PLAYER: &str = "1 one robin";
const SECOND_PLAYER: &str = "2 two sasha";
const PERSON: &str = "player human user x";
const COMPUTER: &str = "i me computer comp cpu ai bot machine robot pc opponent o";
const WINNING: &str = "win wins won beat beats victorious winner victory";
const LOSING: &str = "lose loses lost loose looses losses loss loser looser";
const NEGATIONS: &str = "not cannot never";
/// Words after which a win is only talked about.
const CONDITIONS: &str = "if unless whoever who when once until whether";
const HEDGES: &str = "will ll can cannot could would may might should must going gonna to wanna \
                      always never maybe perhaps think hope bet do";
/// Words that may stand beside a winner's name without changing the sense.
const FILLERS: &str = "the a is are am m re s has have ve just player congratulations congrats \
                       sorry game over";

/// A winner that a line declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Declared {
    pub winner: Side,
    /// The index of the line.
    pub line: usize,
    /// It can hardly mean anything else. Only a plain verdict can count against a program.
    pub is_plain: bool,
}

/// Who is who, in the lines that have been read so far.
struct Cast {
    has_computer: bool,
    /// Whom a bare "you" would mean.
    addressed: Side,
}

/// With two people, "you" means `last_mover` until somebody is named.
pub fn winners_in(lines: &[String], has_computer: bool, last_mover: Side) -> Vec<Declared> {
    let mut cast = Cast { has_computer, addressed: last_mover };
    let mut found = Vec::new();
    for (line, text) in lines.iter().enumerate() {
        let text = text.to_lowercase().replace('’', "'").replace("won't", "will not");
        let text = text.replace("n't", " not").replace("thank you", "").replace("...", ",");
        for sentence in text.split_inclusive(['.', '!', '?', ';']) {
            let words = words(sentence);
            for at in 0..words.len() {
                cast.hear(&words, at);
                let declared = cast.winner_at(&words, at, sentence.ends_with('?'));
                found.extend(declared.map(|(winner, is_plain)| Declared {
                    winner,
                    line,
                    is_plain,
                }));
            }
        }
    }
    found
}

fn has(words: &[String], list: &str) -> bool {
    words.iter().any(|word| is_among(word, list))
}

fn is_break(word: &impl AsRef<str>) -> bool {
    is_among(word.as_ref(), ", and but so because")
}

impl Cast {
    /// The side that the word at this index names.
    fn named_at(&self, words: &[String], at: usize) -> Option<Side> {
        let word = words[at].as_str();
        let is_label =
            word.len() > 3 || at == 0 || is_among(&words[at - 1], "player winner loser is");
        let is_numbered = words.get(at + 1).is_some_and(|next| is_among(next, "1 2 one two"));
        if is_label && is_among(word, FIRST_PLAYER) {
            Some(Side::Host)
        } else if is_label && is_among(word, SECOND_PLAYER) && !self.has_computer {
            Some(Side::Rival)
        } else if !self.has_computer {
            None
        } else if is_among(word, COMPUTER) {
            Some(Side::Rival)
        } else {
            (is_among(word, PERSON) && !is_numbered).then_some(Side::Host)
        }
    }

    fn hear(&mut self, words: &[String], at: usize) {
        if !self.has_computer {
            self.addressed = self.named_at(words, at).unwrap_or(self.addressed);
            return;
        }
        // "AI, you lose" and "You win, computer" address it by name. Otherwise "you" is the player.
        let is_call = |clause: &[String]| {
            let mut others = clause.iter().filter(|word| !is_among(word, FILLERS));
            others
                .next()
                .is_some_and(|name| name.len() > 1 && name != "me" && is_among(name, COMPUTER))
                && others.next().is_none_or(|next| next == "you")
        };
        let calls_computer = words.split(is_break).any(is_call);
        self.addressed = if calls_computer { Side::Rival } else { Side::Host };
    }

    fn side_at(&self, words: &[String], at: usize) -> Option<Side> {
        if words[at] == "you" { Some(self.addressed) } else { self.named_at(words, at) }
    }

    /// The winner and whether that is plain, if the word at this index declares one.
    fn winner_at(&self, words: &[String], at: usize, is_question: bool) -> Option<(Side, bool)> {
        let is_loss = is_among(&words[at], LOSING);
        if !is_loss && !is_among(&words[at], WINNING) {
            return None;
        }
        let start = words[..at].iter().rposition(is_break).map_or(0, |found| found + 1);
        let end = words[at..].iter().position(is_break).map_or(words.len(), |found| at + found);
        let before = &words[start..at];
        let after = &words[at + 1..end];
        // In "I win, shall we play again?" only the last clause is the question.
        let is_asked = is_question && end == words.len();
        if is_asked
            || has(before, HEDGES)
            || has(&words[..at], CONDITIONS)
            || has(&after[..after.len().min(2)], "if next")
        {
            return None;
        }
        // "Computer wins: 0" is a line of a table of scores, and "Player 2" may be the computer.
        let is_digits = |word: &String| word.starts_with(|c: char| c.is_ascii_digit());
        let is_noun = is_among(&words[at], "winner victory loser looser");
        let is_count = !is_noun && after.first().is_some_and(is_digits);
        if is_count
            || before.last().is_some_and(is_digits) && self.named_at(words, at - 1).is_none()
        {
            return None;
        }
        let mut named = (start..at).rev().find_map(|index| self.side_at(words, index));
        if is_noun {
            named = named.or_else(|| (at + 1..end).find_map(|index| self.side_at(words, index)));
        }
        let subject =
            named.or_else(|| (0..start).rev().find_map(|index| self.side_at(words, index)))?;
        let is_bare =
            |index: usize| self.side_at(words, index).is_some() || is_among(&words[index], FILLERS);
        let is_addressed_plainly = self.has_computer
            || (0..words.len()).any(|index| self.named_at(words, index).is_some());
        // In "You win, HAL" nobody can tell who is meant.
        let calls_a_stranger = has(before, "you") && end + 2 == words.len() && !is_bare(end + 1);
        // In "Player 1 took the last, and loses" the subject is in an earlier clause.
        let is_only_one_named =
            (0..words.len()).filter_map(|it| self.side_at(words, it)).count() == 1;
        let is_plain = (named.is_some() || before.is_empty() && is_only_one_named)
            && is_addressed_plainly
            && !(self.has_computer && has(before, "1 one"))
            && !calls_a_stranger
            && (start..at).all(is_bare)
            && !has(words, NEGATIONS)
            && !has(after, "some nothing no a your by when every");
        let is_winner = is_loss == has(before, NEGATIONS);
        Some((if is_winner { subject } else { subject.other() }, is_plain))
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
