//! The two handouts' phrases, each of which is one item of wording.

use crate::game::english::handout;
use crate::tools::grade::wording::{NOTHING_ADDED, Phrase};

pub const WELCOME: Phrase = Phrase::new("the welcome", handout::WELCOME);
pub const ASK_SIZE: Phrase = Phrase::new("the size question", handout::ASK_SIZE);
pub const HEADING: Phrase = Phrase::new("the piles' heading", handout::HEADING);
pub const PILE: Phrase = Phrase::new("a pile", handout::PILE);
pub const YOUR_TURN: Phrase = Phrase::new("the player's turn", handout::YOUR_TURN);
pub const ASK_PILE: Phrase = Phrase::new("the pile question", handout::ASK_PILE);
pub const ASK_COUNT: Phrase = Phrase::new("the count question", handout::ASK_COUNT);
pub const BAD_PILE: Phrase = Phrase::new("a bad pile", handout::BAD_PILE);
pub const TOO_MANY: Phrase = Phrase::new("too many chips", handout::TOO_MANY);
pub const TOO_FEW: Phrase = Phrase::new("too few chips", handout::TOO_FEW);
pub const PILE_AGAIN: Phrase = Phrase::new("the question after a refusal", "");
pub const LEGAL: Phrase = Phrase::new("a legal move", handout::LEGAL);
pub const THINKING: Phrase = Phrase::new("the computer's turn", handout::THINKING);
pub const TAKES: Phrase = Phrase::new("the computer's move", handout::TAKES);
pub const GAME_OVER: Phrase = Phrase::new("the verdict", handout::GAME_OVER);
pub const THANKS: Phrase = Phrase::new("the last line", handout::THANKS);

pub const ASK_MOVE: Phrase = Phrase::new("the first question", handout::ASK_MOVE);
pub const ASK_NEXT: Phrase = Phrase::new("the next question", handout::ASK_NEXT);
pub const BOARD: Phrase = Phrase::new("the board", handout::BOARD);
pub const PLAYS: Phrase = Phrase::new("the computer's move", handout::PLAYS);
pub const I_WIN: Phrase = Phrase::new("the computer's win", handout::I_WIN);
pub const YOU_WIN: Phrase = Phrase::new("the player's win", handout::YOU_WIN);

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
