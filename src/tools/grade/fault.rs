//! Something that went wrong in one game, and what may have caused it.

use super::check::Check;
use super::finding::{Finding, Moment};
use super::reading::Place;

#[derive(Clone, Debug)]
pub struct Fault {
    /// The check that was being made. One of the `suspects` may be charged in its place.
    pub check: Check,
    /// `None` for a finding that is a whole sentence by itself.
    pub moment: Option<Moment>,
    pub finding: Finding,
    pub place: Place,
    /// The program had just refused a bad answer.
    pub follows_refusal: bool,
    pub suspects: Vec<Suspect>,
}

/// Something unusual that came before a fault, and so may be its real cause.
#[derive(Clone, Debug)]
pub struct Suspect {
    /// The check to charge if this turns out to be the cause.
    pub check: Check,
    pub grounds: Grounds,
}

#[derive(Clone, Debug)]
pub enum Grounds {
    /// The program had just refused this answer.
    JustRefused(String),
    /// The page shows that an answer which seemed to be refused was played.
    Shown(Finding),
    /// A bad answer was typed at some point of the game.
    BadAnswerEarlier,
    /// The server had another player's game open.
    OtherPlayer,
}

impl Fault {
    pub fn new(check: Check, finding: Finding, place: Place) -> Self {
        Self { check, moment: None, finding, place, follows_refusal: false, suspects: Vec::new() }
    }

    /// Whether the program is certainly wrong, so that no person needs to look.
    pub fn is_sure(&self) -> bool {
        self.finding.question().is_none()
    }

    /// Whether the program used up its time or memory.
    pub fn is_costly(&self) -> bool {
        matches!(self.finding, Finding::Breakdown { is_costly: true, .. })
    }

    pub fn crash_site(&self) -> Option<&str> {
        match &self.finding {
            Finding::Breakdown { crash_site, .. } => crash_site.as_deref(),
            _ => None,
        }
    }

    /// What the report says, once the fault has been charged to that check.
    pub fn message(&self, charged: Check) -> String {
        let message = match &self.moment {
            Some(moment) => format!("{moment}, {}", self.finding),
            None => self.finding.to_string(),
        };
        let Some(suspect) = self.suspects.iter().find(|suspect| suspect.check == charged) else {
            return message;
        };
        match &suspect.grounds {
            Grounds::JustRefused(answer) => format!(
                "You typed {answer}, which is not allowed, and the program asked again. {message}"
            ),
            Grounds::Shown(finding) => finding.to_string(),
            Grounds::BadAnswerEarlier => {
                format!("This game had an answer that is not allowed. {message}")
            }
            Grounds::OtherPlayer => {
                format!("Another player's game was open at the same time. {message}")
            }
        }
    }
}
