//! A step that destroys says so first, and is taken only once the command ends in `yes`.

use crate::hub::Hub;
use crate::room::{Receipt, TeacherAction};
use crate::text::{fold, tidy};
use anyhow::ensure;

/// One run of a command that may lose something for good.
pub struct Step<'a> {
    pub hub: &'a Hub,
    /// The whole command as it was typed.
    pub line: &'a str,
    pub is_confirmed: bool,
}

impl Step<'_> {
    /// Refuses an action that would lose something, unless the teacher has confirmed it.
    pub fn check(&self, action: &TeacherAction) -> anyhow::Result<()> {
        if !self.is_confirmed {
            let losses = self.hub.losses_from(action)?;
            ensure!(losses.is_empty(), "{losses} {}", self.how_to_go_on());
        }
        Ok(())
    }

    pub fn take(&self, action: TeacherAction) -> anyhow::Result<Receipt> {
        self.check(&action)?;
        Ok(self.hub.teach(action)?)
    }

    pub fn how_to_go_on(&self) -> String {
        format!("To go on, type: {} yes", tidy(self.line))
    }
}

/// The argument without its last word, if that word is `yes`.
pub fn without_yes(argument: &str) -> Option<&str> {
    let (rest, last) = argument.rsplit_once(char::is_whitespace).unwrap_or(("", argument));
    (fold(last) == "yes").then(|| rest.trim_end())
}
