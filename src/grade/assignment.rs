//! What the grader needs to know about one assignment.

use super::referee::{Referee, Stop};
use futures::future::BoxFuture;
use std::fmt;

pub trait Assignment: Send + Sync {
    fn rubric(&self) -> Rubric;

    /// Plays the case that has this index in the rubric, and tells the referee what it sees.
    fn play<'a>(
        &'a self,
        case: usize,
        referee: &'a mut Referee<'_>,
    ) -> BoxFuture<'a, Result<(), Stop>>;
}

/// Everything that a program is marked on.
#[derive(Default)]
pub struct Rubric {
    /// The first is an ordinary whole game, from which the grader learns the program's habits.
    pub cases: Vec<Case>,
    pub checks: Vec<Check>,
    /// The names of the points of wording.
    pub phrases: Vec<&'static str>,
    /// The names of the handout's own rules that show on the screen.
    pub rules: Vec<&'static str>,
    pub source_rules: Option<SourceRules>,
}

pub struct Case {
    pub name: String,
    /// The refusals that it tries. It is skipped once one of them has made the program hang.
    pub refusals: Vec<Check>,
}

/// The handout's own rules about a Python program's source.
#[derive(Clone, Copy)]
pub struct SourceRules {
    pub names: &'static [&'static str],
    /// Python that is given the program's path. For each rule in turn it prints a line: `ok`,
    /// or `broken` or `unchecked` and then the reason.
    pub script: &'static str,
}

/// One thing that a program must do, which is scored apart from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Check {
    Starts,
    Position,
    LegalMoves,
    /// One kind of bad answer, such as "a bad size".
    Refuses(&'static str),
    Reply,
    Winner,
    Ends,
}

impl Check {
    /// The weights of an assignment's checks are scaled to make 100.
    pub fn weight(self) -> u32 {
        match self {
            Self::Position | Self::Reply => 20,
            Self::LegalMoves => 15,
            Self::Starts | Self::Winner => 10,
            Self::Refuses(_) | Self::Ends => 5,
        }
    }

    pub fn is_refusal(self) -> bool {
        matches!(self, Self::Refuses(_))
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Starts => "starts",
            Self::Position => "shows the position",
            Self::LegalMoves => "takes legal moves",
            Self::Refuses(what) => return write!(f, "refuses {what}"),
            Self::Reply => "plays the right reply",
            Self::Winner => "names the winner",
            Self::Ends => "ends",
        })
    }
}
