//! One reply of a program: the handout's sentences in it, and what its other clauses may mean.
//!
//! Students reword a sentence or two. Such a clause is read by its numbers, which the rules
//! predict, and only a verdict is read by its words.

use crate::assignment::{Clause, Cue, Found, Handout, Slot};
use crate::game::Side;
use crate::text::fold;

const NUMBERS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const WINS: [&str; 5] = ["win", "wins", "won", "winner", "victory"];
const LOSES: [&str; 4] = ["lose", "loses", "lost", "loser"];
/// A clause with one of these declares nothing. The `t` is that of "didn't".
const DOUBTS: [&str; 6] = ["if", "not", "t", "will", "next", "whoever"];

#[derive(Clone, Debug, PartialEq, Eq)]
enum Token {
    Word(String),
    Number(i64),
    Player(Side),
}

/// A clause that is none of the handout's sentences.
pub struct Remark {
    pub clause: Clause,
    tokens: Vec<Token>,
    /// Without those of players, and without a list of choices such as "1, 2 or 3".
    pub numbers: Vec<i64>,
}

pub struct Reply {
    pub found: Vec<Found>,
    pub remarks: Vec<Remark>,
}

/// The ways in which a program may name one of two people.
pub struct Players {
    /// Words that come before a 1 or a 2.
    titles: Vec<String>,
    /// The names that the program was given, in order.
    names: Vec<String>,
}

impl Players {
    pub fn new(handout: &Handout, names: &[&str]) -> Self {
        let titles = handout.words_for_a_player().chain(["player".into(), "p".into()]);
        Self { titles: titles.collect(), names: names.iter().map(|it| it.to_lowercase()).collect() }
    }

    fn tokens(&self, text: &str) -> Vec<Token> {
        let text = fold(text).to_lowercase();
        let chars: Vec<_> = text.char_indices().collect();
        let class = |c: char| (c.is_alphabetic(), c.is_ascii_digit());
        let mut tokens = Vec::new();
        for run in chars.chunk_by(|a, b| class(a.1) == class(b.1)) {
            let (start, first) = run[0];
            if class(first) == (false, false) {
                continue;
            }
            let word: String = run.iter().map(|&(_, c)| c).collect();
            let spelled = NUMBERS.iter().zip(0..).find(|(name, _)| **name == word).map(|it| it.1);
            let sign = if &text[..start] == "-" || text[..start].ends_with(" -") { -1 } else { 1 };
            let is_titled =
                matches!(tokens.last(), Some(Token::Word(last)) if self.titles.contains(last));
            tokens.push(match word.parse::<i64>().ok().or(spelled) {
                Some(1) if is_titled => Token::Player(Side::Host),
                Some(2) if is_titled => Token::Player(Side::Rival),
                Some(number) => Token::Number(sign * number),
                None => Token::Word(word),
            });
        }
        for (name, side) in self.names.iter().zip(Side::BOTH) {
            for at in 0..tokens.len() {
                // The first name is "Player", which is only a title in "Player 2".
                let is_a_title = matches!(tokens.get(at + 1), Some(Token::Player(_)));
                if !is_a_title && matches!(&tokens[at], Token::Word(word) if word == name) {
                    tokens[at] = Token::Player(side);
                }
            }
        }
        tokens
    }
}

impl Remark {
    fn new(clause: Clause, players: &Players, fewest: u16) -> Self {
        let tokens = players.tokens(&clause.text);
        let is_in_a_list = |token: &Token| match token {
            Token::Word(word) => ["to", "or", "and"].contains(&word.as_str()),
            token => matches!(token, Token::Number(_)),
        };
        let mut numbers = Vec::new();
        for run in tokens.split(|token| !is_in_a_list(token)) {
            let number =
                |token: &Token| if let Token::Number(it) = token { Some(*it) } else { None };
            let run: Vec<_> = run.iter().filter_map(number).collect();
            if run.len() == 1 || run.first() != Some(&fewest.into()) {
                numbers.extend(run);
            }
        }
        Self { clause, tokens, numbers }
    }

    /// Its number, if it has exactly one.
    pub fn number(&self) -> Option<i64> {
        if let [number] = self.numbers[..] { Some(number) } else { None }
    }

    /// What stays the same when it is said again with other numbers.
    pub fn shape(&self) -> String {
        let words = self.tokens.iter().filter_map(|token| match token {
            Token::Word(word) => Some(word.as_str()),
            _ => None,
        });
        words.collect()
    }

    pub fn players(&self) -> impl Iterator<Item = Side> {
        players_in(&self.tokens)
    }

    /// Whether it is a row of that many marks, such as `| | | |`.
    fn draws(&self, count: u16) -> bool {
        let marks: Vec<_> = self.clause.text.chars().filter(|c| !c.is_whitespace()).collect();
        marks.len() == usize::from(count)
            && marks.iter().all(|mark| *mark == marks[0] && !mark.is_ascii_digit())
    }

    /// The winners that it declares, of two people. A word of winning or losing belongs to the
    /// player named last before it, or else to the first after it.
    pub fn winners(&self) -> Vec<Side> {
        let is_among = |token: &Token, words: &[&str]| matches!(token, Token::Word(word) if words.contains(&word.as_str()));
        if self.tokens.iter().any(|token| is_among(token, &DOUBTS)) {
            return Vec::new();
        }
        let winner = |(at, token)| {
            let (before, after) = self.tokens.split_at(at);
            let named = players_in(before).last().or_else(|| players_in(after).next())?;
            let loses = is_among(token, &LOSES).then_some(named.other());
            loses.or(is_among(token, &WINS).then_some(named))
        };
        self.tokens.iter().enumerate().filter_map(winner).collect()
    }
}

fn players_in(tokens: &[Token]) -> impl Iterator<Item = Side> {
    tokens
        .iter()
        .filter_map(|token| if let Token::Player(side) = token { Some(*side) } else { None })
}

impl Reply {
    pub fn read(handout: &Handout, players: &Players, text: &str) -> Self {
        let (screen, fewest) = (handout.read(text), handout.game.rules().take().least());
        let remarks = screen.others.into_iter().map(|it| Remark::new(it, players, fewest));
        Self { found: screen.found, remarks: remarks.collect() }
    }

    pub fn has(&self, cue: Cue) -> bool {
        self.found.iter().any(|found| found.cue == cue)
    }

    /// What the handout's sentences had for that placeholder, in order.
    pub fn numbers(&self, slot: Slot) -> impl Iterator<Item = i64> {
        self.found.iter().filter_map(move |found| found.get(slot))
    }

    /// Whether a remark has that number, or draws that many.
    pub fn mentions(&self, number: u16) -> bool {
        self.remarks.iter().any(|it| it.numbers.contains(&number.into()) || it.draws(number))
    }

    /// Whether its remarks seem to number two choices, such as a friend and the computer.
    pub fn has_a_menu(&self) -> bool {
        [1, 2].iter().all(|item| self.remarks.iter().any(|remark| remark.numbers.contains(item)))
    }

    /// The player whom its remarks name, if they name one and not the other.
    pub fn only_player(&self) -> Option<Side> {
        let mut players = self.remarks.iter().flat_map(Remark::players);
        players.next().filter(|&first| players.all(|other| other == first))
    }

    /// The winners that the handout's sentences declare. `None` is a player who is neither 1 nor 2.
    pub fn winners(&self) -> Vec<Option<Side>> {
        let side = |number| [1, 2].iter().position(|&it| it == number).map(|at| Side::BOTH[at]);
        let mut winners = Vec::new();
        for found in &self.found {
            match found.cue {
                Cue::PlayerWins => winners.push(Some(Side::Host)),
                Cue::ComputerWins => winners.push(Some(Side::Rival)),
                _ => {
                    winners.extend(found.get(Slot::Winner).map(side));
                    winners.extend(found.get(Slot::Loser).map(|it| side(it).map(Side::other)));
                }
            }
        }
        winners
    }
}
