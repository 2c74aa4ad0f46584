//! Everything that the grader can find wrong with a game, and the words for each.

use super::position::Position;
use super::reading::Quote;
use std::fmt;

/// What went wrong. Most findings are worded to follow a [`Moment`] and a comma.
///
/// A [`Quote`] ends the sentence with the line that shows the fault. `due` is what the rules ask
/// for, and `made` is the move that the computer made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Finding {
    // At any point of a game.
    #[error("the program {what}")]
    Breakdown {
        what: String,
        /// Crashes at one place have one cause, whichever checks they interrupt.
        crash_site: Option<String>,
        /// The program used up its time or memory, which would be slow to see again.
        is_costly: bool,
    },
    #[error("the program ended instead of {due}{quote}")]
    EndedInstead { due: &'static str, quote: Quote },
    #[error("the grader lost the game, because it could not find {wanted}.")]
    LostTrack { wanted: &'static str },

    // At the start.
    #[error("the program showed piles before it asked for a size{0}")]
    PilesBeforeSize(Quote),
    #[error("which is allowed, the game did not begin{0}")]
    GoodSizeRefused(Quote),
    #[error("the pile must hold {least} to {most}, but it held {size}{quote}")]
    SizeOutOfRange { least: u16, most: u16, size: i64, quote: Quote },
    #[error("the player must move first, but the computer did{0}")]
    ComputerMovedFirst(Quote),

    // After an answer that must be refused.
    #[error("the game began{0}")]
    GameBegan(Quote),
    #[error("the game went on{0}")]
    GameWentOn(Quote),
    #[error("the game ended{0}")]
    GameEnded(Quote),
    #[error(
        "You typed {answer}, which is not allowed. The program asked again, but then went on as if \
         that first answer had been played{quote}"
    )]
    PlayedAfterAll { answer: String, quote: Quote },

    // After a legal move.
    #[error("which is allowed, the program asked for a pile again{0}")]
    GoodPileRefused(Quote),
    #[error("which is allowed, the program asked again with no sign of that move{0}")]
    MoveIgnored(Quote),
    #[error("{due} is to move, but the program named another{quote}")]
    WrongMover { due: &'static str, quote: Quote },
    #[error("{}, so the game must go on, but the program ended it{quote}", position.stated())]
    EndedEarly { position: Position, quote: Quote },
    #[error("no legal move from {position} could end the game, but the program ended it{quote}")]
    EndedBeyondReply { position: Position, quote: Quote },

    // The position.
    #[error("{}, but the program showed {shown}{quote}", due.stated())]
    WrongPosition { due: Position, shown: Position, quote: Quote },
    #[error("{}, but the program did not show that.", due.stated())]
    PositionNotShown { due: Position },
    #[error("{}, but the grader could not find that on the screen.", due.stated())]
    PositionUnread { due: Position },

    // The computer's reply.
    #[error("the computer's move must be {due}, but it was {made}{quote}")]
    WrongReply { due: String, made: String, quote: Quote },
    #[error("the computer could win by taking {due}, but it took {taken}{quote}")]
    MissedWin { due: String, taken: i64, quote: Quote },
    #[error("the computer took {made}, which is not allowed{quote}")]
    IllegalReply { made: String, quote: Quote },
    #[error("the computer moved more than once{0}")]
    RepliedTwice(Quote),
    #[error(
        "the computer must move, but the program showed {position} and asked for your move{quote}"
    )]
    NoReply { position: Position, quote: Quote },
    #[error(
        "the computer's move must be {due}, but the program neither said nor showed that{quote}"
    )]
    ReplyNotShown { due: String, quote: Quote },
    #[error("the computer must say that its move is {made}, but no line does.")]
    ReplyNotSaid { made: String },
    #[error("the computer must say that its move is {made}, but the grader could not find that.")]
    ReplyUnread { made: String },
    #[error(
        "the pile shows that the computer took {made}, and the grader cannot place the number in \
         \"{line}\""
    )]
    StrayNumber { made: String, line: String },

    // At the end.
    #[error("the game was over, but the computer moved{0}")]
    RepliedAfterEnd(Quote),
    #[error("the game should have been over, but the program asked for a move again{0}")]
    AskedAfterEnd(Quote),
    #[error("{winner} had won, but the program said \"{line}\"")]
    WrongVerdict { winner: &'static str, line: String },
    #[error(
        "{winner} had won, but the program printed only lines that also come in the middle of a \
         game."
    )]
    NoVerdict { winner: &'static str },
    #[error("{winner} had won, but the game ended just as it does when {loser} wins: \"{lines}\"")]
    SameVerdict { winner: &'static str, loser: &'static str, lines: String },
    #[error("{winner} had won, and the grader cannot read the verdict.")]
    VerdictUnread {
        winner: &'static str,
        loser: &'static str,
        lines: String,
        /// How a game ended that the other side won, if that could not be read either.
        other_lines: Option<String>,
    },

    // Over several games.
    #[error("The size must be left to chance, but it was {size} in all {games} games.")]
    SizeNeverVaries { size: i64, games: usize },
    #[error(
        "Who starts must be left to chance, but {} of {games} games showed a first move by the \
         computer.",
        if *is_computer { "all" } else { "none" }
    )]
    StarterNeverVaries {
        is_computer: bool,
        games: usize,
        /// A silent computer may have moved before the first pile was shown.
        may_be_hidden: bool,
    },
    #[error("With another player's game open, the server took no connection.")]
    NoSecondConnection,
}

impl Finding {
    /// What a person must decide, if the grader could not read output that may well be right.
    pub fn question(&self) -> Option<String> {
        let question = match self {
            Self::LostTrack { .. } => {
                "Does the program play by the rules from there on? Play it to see."
            }
            Self::PositionUnread { .. } => "Does the program show the position rightly?",
            Self::ReplyUnread { .. } => "Does the computer say its move?",
            Self::StrayNumber { .. } => "Does that line misstate the computer's move?",
            Self::StarterNeverVaries { may_be_hidden: true, .. } => {
                "Does the program leave it to chance who starts?"
            }
            Self::VerdictUnread { winner, loser, lines, other_lines } => {
                let contrast = match other_lines {
                    Some(other) => format!(", and \"{other}\" that {loser} did"),
                    None => String::new(),
                };
                return Some(format!("Does \"{lines}\" say that {winner} won{contrast}?"));
            }
            _ => return None,
        };
        Some(question.to_owned())
    }
}

/// The point of a game that a finding is about, such as "After you typed 2 with 12 left".
#[derive(Clone, Debug, Default)]
pub struct Moment {
    /// The last answer in words, or `None` if nothing of the game has been typed.
    pub answer: Option<String>,
    pub is_answer_bad: bool,
    /// The computer's move in words, if the finding is about what came after it.
    pub reply: Option<String>,
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.answer, &self.reply) {
            (None, None) => write!(f, "At the start"),
            (None, Some(reply)) => write!(f, "After the computer played {reply}"),
            (Some(answer), None) if self.is_answer_bad => {
                write!(f, "After you typed {answer}, which is not allowed")
            }
            (Some(answer), None) => write!(f, "After you typed {answer}"),
            (Some(answer), Some(reply)) => {
                write!(f, "After you typed {answer} and the computer played {reply}")
            }
        }
    }
}
