//! Finds the game in what a program printed, however the program words it.
//!
//! English is read unreliably, so each reading says whether it is plain. Any reading may confirm
//! what the rules expect, but only a plain one can count against a program.

mod chips;
mod squares;

pub use chips::{ChipStyle, Drawn, announced_takes, names_a_pile, positions, with_usual_chips};
pub use squares::{Shown, boards_and_moves};

use crate::game::Side;

const PLAYER: &str = "you your yours player human user";
const COMPUTER: &str = "i me my mine computer computers cpu ai bot machine opponent";
const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve";
const NEGATIONS: &str = "not cannot never";
/// Words after which a win is only talked about.
const CONDITIONS: &str = "if unless whoever who when once until whether";
const HEDGES: &str = "will ll can cannot could would may might should must going gonna to wanna \
                      always never maybe perhaps think hope bet do";

/// Something that a program says, such as its move or the winner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Said<T> {
    pub what: T,
    /// It can hardly mean anything else.
    pub is_plain: bool,
}

/// Lower-case words, numbers and commas.
pub struct Sentence {
    words: Vec<String>,
    is_question: bool,
}

fn is_among(word: &str, list: &str) -> bool {
    list.contains(word) && list.split_ascii_whitespace().any(|listed| listed == word)
}

fn number(word: &str) -> Option<i64> {
    let spelled = || NUMBERS.split(' ').position(|name| name == word).map(|value| value as i64);
    word.parse().ok().or_else(spelled)
}

fn side(word: &str) -> Option<Side> {
    let sides = [(PLAYER, Side::Host), (COMPUTER, Side::Rival)];
    sides.into_iter().find(|(names, _)| is_among(word, names)).map(|(_, side)| side)
}

fn words(text: &str) -> Vec<String> {
    let (mut words, mut last) = (Vec::<String>::new(), ' ');
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let is_minus = c == '-' && last == ' ' && chars.peek().is_some_and(char::is_ascii_digit);
        let goes_on = c.is_alphabetic() && last.is_alphabetic()
            || c.is_ascii_digit() && (last.is_ascii_digit() || last == '−');
        match words.last_mut() {
            Some(word) if goes_on => word.push(c),
            _ if c.is_alphabetic() || c.is_ascii_digit() || c == ',' || is_minus => {
                words.push(c.into());
            }
            _ => {}
        }
        last = if is_minus {
            '−'
        } else if c == '−' {
            ' '
        } else {
            c
        };
    }
    words
}

fn sentences(line: &str) -> Vec<Sentence> {
    let mut line = line.to_lowercase().replace('’', "'");
    for (from, to) in [("won't", "will not"), ("n't", " not"), ("thank you", ""), ("...", ",")] {
        line = line.replace(from, to);
    }
    let sentence = |text: &str| Sentence { words: words(text), is_question: text.ends_with('?') };
    line.split_inclusive(['.', '!', '?', ';']).map(sentence).collect()
}

impl Sentence {
    fn has(&self, list: &str) -> bool {
        self.words.iter().any(|word| is_among(word, list))
    }

    /// Whether it says what happens, and does not ask, offer a choice or forbid.
    fn is_statement(&self) -> bool {
        !self.is_question && !self.has("or if") && !self.has(NEGATIONS)
    }

    /// Whoever was last named before that word.
    fn subject(&self, at: usize) -> Option<Side> {
        self.words[..at].iter().rev().find_map(|word| side(word))
    }

    /// Each verb of moving whose subject is not the player.
    fn computer_deeds(&self) -> impl Iterator<Item = Deed> {
        // With no subject, the plain form is an order to the player.
        const PLAIN: &str = "take remove grab pick choose draw play fill place put mark add go";
        const TOLD: &str = "takes took taking taken removes removed removing grabs grabbed picks \
                            picked chooses chose chosen draws drew plays played playing fills \
                            filled places placed puts marks marked adds added moves moved goes";
        let is_verb =
            |&at: &usize| is_among(&self.words[at], PLAIN) || is_among(&self.words[at], TOLD);
        let verbs: Vec<_> = (0..self.words.len()).filter(is_verb).collect();
        let ends = verbs.clone().into_iter().skip(1).chain([self.words.len()]);
        verbs.into_iter().zip(ends).filter_map(|(verb, end)| {
            let subject = self.subject(verb);
            let is_named = subject == Some(Side::Rival);
            (is_named || subject.is_none() && is_among(&self.words[verb], TOLD))
                .then_some(Deed { words: verb + 1..end, is_named })
        })
    }

    /// Whether it names the computer and not the player, as in `My move: OO`.
    fn is_about_computer(&self) -> bool {
        self.has(COMPUTER) && !self.has(PLAYER)
    }

    /// The winner, if the word at this index declares one.
    fn winner_at(&self, at: usize) -> Option<Said<Side>> {
        let word = &self.words[at];
        let (is_noun, is_loss) = (is_among(word, "winner victory loser"), word.starts_with("los"));
        if !is_noun && !is_among(word, "win wins won beat beats victorious lose loses lost") {
            return None;
        }
        let is_break = |word: &String| is_among(word, ", and but so because");
        let start = self.words[..at].iter().rposition(is_break).map_or(0, |found| found + 1);
        let (before, after) = (&self.words[start..at], &self.words[at + 1..]);
        // In "I win, shall we play again?" only the last clause is the question.
        if self.is_question && !after.iter().any(is_break) {
            return None;
        }
        let after = after.split(is_break).next().unwrap_or_default();
        let has = |words: &[String], list| words.iter().any(|word| is_among(word, list));
        if has(before, HEDGES) || has(&self.words[..at], CONDITIONS) || has(after, "if next") {
            return None;
        }
        let by_mark = |word: &String| match &**word {
            "x" => Some(Side::Host),
            "o" => Some(Side::Rival),
            word => side(word),
        };
        // "Player 2" could be either.
        if before.last().is_some_and(|word| number(word).is_some()) {
            return None;
        }
        let named = before.iter().rev().find_map(by_mark);
        let named = named.or_else(|| after.iter().find_map(by_mark).filter(|_| is_noun));
        let subject = named.or_else(|| self.subject(at))?;
        let what = if is_loss == has(before, NEGATIONS) { subject } else { subject.other() };
        let is_bare = |word: &String| by_mark(word).is_some() || is_among(word, "the is has have");
        let is_plain =
            named.is_some() && !self.has(NEGATIONS) && before.iter().chain(after).all(is_bare);
        Some(Said { what, is_plain })
    }
}

/// A verb of moving.
struct Deed {
    /// The words from the verb to the next one.
    words: std::ops::Range<usize>,
    /// False if nothing says who did it, so that it may be the player's own move said back.
    is_named: bool,
}

/// Each winner that is declared, with the line that declares it.
pub fn verdicts<'a>(lines: &[&'a str]) -> Vec<(Said<Side>, &'a str)> {
    let mut found = Vec::new();
    for &line in lines {
        let sentences = sentences(line);
        let winners = sentences
            .iter()
            .flat_map(|sentence| (0..sentence.words.len()).filter_map(|at| sentence.winner_at(at)));
        found.extend(winners.map(|winner| (winner, line)));
    }
    found
}

/// Whether a line tells the player that a move is legal.
pub fn approves(line: &str) -> bool {
    sentences(line).iter().filter(|sentence| sentence.is_statement()).any(
        |Sentence { words, .. }| {
            let mut rest = words.iter().skip_while(|word| !is_among(word, "is was s")).skip(1);
            rest.find(|word| *word != "a").is_some_and(|word| is_among(word, "legal valid"))
        },
    )
}

/// Whether a question that follows a refusal seems to be for a pile, and not for a count.
pub fn seems_to_ask_for_pile(prompt: &str) -> bool {
    let sentences = sentences(prompt);
    let last_word = |list| {
        let words = sentences.iter().flat_map(|sentence| &sentence.words);
        words.enumerate().filter(|(_, word)| is_among(word, list)).map(|(at, _)| at).last()
    };
    last_word("which or choose pick") > last_word("many chips count amount")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verdict_is_read_in_any_words_and_talk_of_winning_is_not_one() {
        let read = |line| {
            let mut winners: Vec<_> = verdicts(&[line]).iter().map(|found| found.0.what).collect();
            winners.dedup();
            winners
        };
        for line in [
            "The game is over and I won because I took the last chip.",
            "Looks like I win! Maybe you'll win next time",
            "Sorry human, the computer wins",
            "You lose, I win",
            "Bad luck for you, the winner is me",
            "I, the champion, have won.",
            "You didn't win",
            "I beat you",
            "O WINS",
            "I win, shall we play again?",
        ] {
            assert_eq!(read(line), [Side::Rival], "{line}");
        }
        for line in ["You win!", "congrats, user wins the game", "I lost.", "Winner: player"] {
            assert_eq!(read(line), [Side::Host], "{line}");
        }
        for line in [
            "Whoever takes the last chip wins.",
            "You won't win",
            "I am going to win",
            "If you take them all, I win",
            "Player 2 wins",
            "Did you really expect a win?",
            "Thanks for playing. You wanna wager next time?",
        ] {
            assert_eq!(read(line), [], "{line}");
        }
    }
}
