//! The things that a program must do, each of which is scored apart from the others.

use crate::assignment::BadAnswer;

/// The names in snake case are those that `--weights` takes.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum Check {
    Starts,
    Position,
    Moves,
    BadSize,
    BadPile,
    TooFew,
    AboveMost,
    TooMany,
    Reply,
    Winner,
    Ends,
    TwoPlayers,
}

impl Check {
    /// The check's weight beside the other checks, unless `--weights` names it.
    pub fn usual_weight(self) -> u32 {
        match self {
            Self::Position | Self::Reply => 20,
            Self::Moves => 15,
            Self::Starts | Self::Winner | Self::TwoPlayers => 10,
            _ => 5,
        }
    }

    pub fn is_refusal(self) -> bool {
        matches!(self, Self::BadSize | Self::BadPile) || self.is_refusal_of_count()
    }

    pub fn is_refusal_of_count(self) -> bool {
        matches!(self, Self::TooFew | Self::AboveMost | Self::TooMany)
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self::Starts => "starts",
            Self::Position => "shows the position",
            Self::Moves => "takes legal moves",
            Self::BadSize => "refuses a bad size",
            Self::BadPile => "refuses a bad pile",
            Self::TooFew => "refuses too few",
            Self::AboveMost => "refuses a forbidden count",
            Self::TooMany => "refuses more than is left",
            Self::Reply => "plays the right reply",
            Self::Winner => "names the winner",
            Self::Ends => "ends",
            Self::TwoPlayers => "serves two players at once",
        }
    }
}

impl From<BadAnswer> for Check {
    fn from(kind: BadAnswer) -> Self {
        match kind {
            BadAnswer::BadSize => Self::BadSize,
            BadAnswer::TooFew => Self::TooFew,
            BadAnswer::AboveMost => Self::AboveMost,
            BadAnswer::TooMany => Self::TooMany,
        }
    }
}
