//! The sentences of the two assignments, quirks included. The server says them, and the grader
//! compares a program's with them.
//!
//! `#` is a blank. A question is given without the space that follows it.

use memchr::memchr_iter;
use std::fmt::{self, Display, Write};

pub const WELCOME: &str = "Welcome to the game of chips. I know you know the rules so let's go.";
pub const ASK_SIZE: &str = "How many chips to start with in each pile?";
pub const HEADING: &str = "Here are the piles";
pub const PILE: &str = "Pile #: #";
pub const YOUR_TURN: &str = "It is your turn.";
pub const ASK_PILE: &str = "Which pile would you like to take from? (1 or 2)";
pub const ASK_COUNT: &str = "How many would you like from pile#?";
pub const BAD_PILE: &str = "# is not a valid pile number";
pub const TOO_MANY: &str = "Pile # does not have that many chips. Try again.";
pub const TOO_FEW: &str = "You must take at least one chip.";
pub const LEGAL: &str = "That was a legal move. Thank you.";
pub const THINKING: &str = "Now it is my turn. I'm thinking ...";
pub const TAKES: &str = "I, the champion chips computer, will take # chips from pile #";
pub const GAME_OVER: &str = "The game is over and I won because I took the last chip.";
pub const THANKS: &str = "Thanks for playing. You wanna wager next time?";

pub const ASK_MOVE: &str = "What is your move?";
pub const ASK_NEXT: &str = "What is your next move?";
pub const BOARD: &str = "The board is #.";
pub const PLAYS: &str = "I play #.";
pub const I_WIN: &str = "I win!";
pub const YOU_WIN: &str = "You win!";

/// What goes into a blank.
#[derive(Clone, Copy)]
pub enum Blank<'a> {
    Number(u16),
    Words(&'a str),
}

/// Writes a sentence with its blanks filled in order.
pub fn write(f: &mut impl Write, sentence: &str, blanks: &[Blank<'_>]) -> fmt::Result {
    let mut written = 0;
    for (&blank, at) in blanks.iter().zip(memchr_iter(b'#', sentence.as_bytes())) {
        f.write_str(&sentence[written..at])?;
        match blank {
            Blank::Number(number) => f.write_str(itoa::Buffer::new().format(number))?,
            Blank::Words(words) => f.write_str(words)?,
        }
        written = at + 1;
    }
    f.write_str(&sentence[written..])
}

/// A sentence with one blank, filled.
pub fn filled(sentence: &str, value: impl Display) -> String {
    sentence.replacen('#', &value.to_string(), 1)
}
