//! How well the computer plays.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Level {
    Easy,
    Medium,
    Perfect,
    /// Knows nothing at first, and learns from the games that it loses.
    Learner,
}

impl Level {
    /// Returns `n` for a level that throws away one won position in `n`.
    pub fn errs_once_in(self) -> Option<u8> {
        match self {
            Self::Easy => Some(2),
            Self::Medium => Some(5),
            Self::Perfect | Self::Learner => None,
        }
    }
}
