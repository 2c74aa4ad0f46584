//! The keys of a file's `[says]` table.

use super::sentence::Placeholder;
use strum::{Display, VariantArray, VariantNames};

/// An occasion on which the handout has something to say.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, VariantArray, VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum Cue {
    Welcome,
    AskSize,
    BadSize,
    Position,
    Ask,
    BadMove,
    AskAgain,
    ComputerMove,
    Verdict,
    PlayerWins,
    ComputerWins,
}

impl Cue {
    /// What a report calls the sentence.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Welcome => "the welcome",
            Self::AskSize => "the size question",
            Self::BadSize => "a bad size",
            Self::Position => "the position",
            Self::Ask => "the move question",
            Self::BadMove => "a bad move",
            Self::AskAgain => "the question after a refusal",
            Self::ComputerMove => "the computer's move",
            Self::Verdict => "the verdict",
            Self::PlayerWins => "the player's win",
            Self::ComputerWins => "the computer's win",
        }
    }

    /// A question has no line end.
    pub fn is_question(self) -> bool {
        matches!(self, Self::AskSize | Self::Ask | Self::AskAgain)
    }

    /// Whether the grader follows the game by this sentence.
    pub(super) fn reports_play(self) -> bool {
        use Cue::{ComputerMove, ComputerWins, PlayerWins, Position, Verdict};
        matches!(self, Position | ComputerMove | Verdict | PlayerWins | ComputerWins)
    }

    /// The numbers that are known when this is said.
    pub(super) fn placeholders(self) -> &'static [Placeholder] {
        use Placeholder::{Count, Left, Loser, Most, Player, Winner};
        match self {
            Self::Welcome => &[Left, Most],
            Self::AskSize | Self::BadSize => &[],
            Self::Position | Self::Ask | Self::BadMove | Self::AskAgain => &[Left, Most, Player],
            Self::ComputerMove => &[Count, Left],
            Self::Verdict | Self::PlayerWins | Self::ComputerWins => &[Winner, Loser, Count, Left],
        }
    }

    /// The sentence must show one of these numbers, if there are any.
    pub(super) fn needed_placeholders(self) -> &'static [Placeholder] {
        match self {
            Self::Position => &[Placeholder::Left],
            Self::ComputerMove => &[Placeholder::Count],
            Self::Verdict => &[Placeholder::Winner, Placeholder::Loser],
            _ => &[],
        }
    }

    /// A line of a file, for a message to offer as the cure.
    pub(super) fn example(self) -> String {
        let sentence = match self {
            Self::Welcome => "Let us play.",
            Self::AskSize => "How many to begin with? ",
            Self::BadSize | Self::BadMove => "That is not allowed.",
            Self::Position => "The pile has {left}.",
            Self::Ask => "How many do you take? ",
            Self::AskAgain => "Try again: ",
            Self::ComputerMove => "I take {count}.",
            Self::Verdict => "Player {winner} wins.",
            Self::PlayerWins => "You win.",
            Self::ComputerWins => "I win.",
        };
        format!("{self} = \"{sentence}\"")
    }
}
