//! The two handouts' phrases, each of which is one point of wording.

use crate::game::english::handout;
use crate::tools::grade::wording::{NOTHING_ADDED, Phrase, phrase};

pub const WELCOME: Phrase = phrase("the welcome", handout::WELCOME);
pub const ASK_SIZE: Phrase = phrase("the size question", handout::ASK_SIZE);
pub const HEADING: Phrase = phrase("the piles' heading", handout::HEADING);
pub const PILE: Phrase = phrase("a pile", handout::PILE);
pub const YOUR_TURN: Phrase = phrase("the player's turn", handout::YOUR_TURN);
pub const ASK_PILE: Phrase = phrase("the pile question", handout::ASK_PILE);
pub const ASK_COUNT: Phrase = phrase("the count question", handout::ASK_COUNT);
pub const BAD_PILE: Phrase = phrase("a bad pile", handout::BAD_PILE);
pub const TOO_MANY: Phrase = phrase("too many chips", handout::TOO_MANY);
pub const TOO_FEW: Phrase = phrase("too few chips", handout::TOO_FEW);
pub const PILE_AGAIN: Phrase = phrase("the question after a refusal", "");
pub const LEGAL: Phrase = phrase("a legal move", handout::LEGAL);
pub const THINKING: Phrase = phrase("the computer's turn", handout::THINKING);
pub const TAKES: Phrase = phrase("the computer's move", handout::TAKES);
pub const GAME_OVER: Phrase = phrase("the verdict", handout::GAME_OVER);
pub const THANKS: Phrase = phrase("the last line", handout::THANKS);

pub const ASK_MOVE: Phrase = phrase("the first question", handout::ASK_MOVE);
pub const ASK_NEXT: Phrase = phrase("the next question", handout::ASK_NEXT);
pub const BOARD: Phrase = phrase("the board", handout::BOARD);
pub const PLAYS: Phrase = phrase("the computer's move", handout::PLAYS);
pub const I_WIN: Phrase = phrase("the computer's win", handout::I_WIN);
pub const YOU_WIN: Phrase = phrase("the player's win", handout::YOU_WIN);

pub const OF_CHIPS: &[Phrase] = &[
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
];
pub const OF_SQUARES: &[Phrase] =
    &[ASK_MOVE, ASK_NEXT, BOARD, PLAYS, I_WIN, YOU_WIN, NOTHING_ADDED];

/// The one rule of chips that shows on the screen.
pub const GROUPS_OF_FIVE: &str = "a space after every fifth chip";
