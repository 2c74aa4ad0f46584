//! Fixed sentences that the dialogue chooses among.

pub const TOO_LATE: &str = "That game had just ended, so that was not played. This is the menu.";
pub const WATCHING: &str = "You are watching. Press Enter or type cancel to stop.";
pub const BOT_MOVE: &str = "A move is PILE COUNT, such as 1 2.";
pub const WHICH_PILE: &str = "From which pile? Say: take 2 from pile 1";
pub const NO_STANDINGS: &str = "There is no tournament. Type scores to see the leaders.";
pub const FALSE_START: &str =
    "The tournament ended before any game was won, so nobody has a place.";
pub const NO_REVIEW: &str = "A review comes after a game. Finish one first.";
pub const PAGE_IS_NO_BOT: &str =
    "The command bot is for programs. On this page you play as a person.";
pub const BOARD_NEEDS_TERMINAL: &str =
    "The live board is drawn for a terminal. Type class to see it once.";
pub const ROOM_PAUSED: &str = "The teacher has paused the room.";
pub const GO_FIRST: &str = "Go first.";
pub const GO_SECOND: &str = "Go second.";

// Why lines that were typed ahead have been dropped. Each follows the word "because".
pub const GAME_CHANGED: &str = "the game has changed";
pub const STOPPED_WAITING: &str = "you have stopped waiting";
pub const NO_MATCH: &str = "there is no match to play";

// These begin as the refusals at the teacher's prompt do, for the scripts that look for that.
pub const WRONG_TOKEN: &str = "Refused: That is not the teacher's token.";
pub const NO_TOKEN: &str =
    "Refused: This server has no teacher's token. Start it with --teacher-token.";
pub const TEACH_NEEDS_TERMINAL: &str =
    "Refused: In a browser, the teacher's console is at /teacher.";
