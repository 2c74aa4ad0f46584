//! Keeps track of the handout's phrases, or of its own rules, by their names.

use super::result::{ReportItem, Status};
use std::collections::BTreeMap;

/// For each item that a game has reached, the first complaint about it, if there is any.
#[derive(Clone, Debug, Default)]
pub struct Checklist(BTreeMap<&'static str, Option<String>>);

impl Checklist {
    /// Records that the item was reached. An earlier complaint still stands.
    pub fn pass(&mut self, name: &'static str) {
        self.0.entry(name).or_default();
    }

    pub fn fail(&mut self, name: &'static str, complaint: impl Into<String>) {
        self.0.entry(name).or_default().get_or_insert(complaint.into());
    }

    pub fn has_failed(&self, name: &str) -> bool {
        matches!(self.0.get(name), Some(Some(_)))
    }

    /// Adds what a later game found.
    pub fn add(&mut self, later: &Self) {
        for (name, complaint) in &later.0 {
            match complaint {
                Some(complaint) => self.fail(name, complaint),
                None => self.pass(name),
            }
        }
    }

    pub fn report_on(&self, name: &str) -> ReportItem {
        let (status, message) = match self.0.get(name) {
            None => (Status::NotReached, None),
            Some(None) => (Status::Passed, None),
            Some(Some(complaint)) => (Status::Failed, Some(complaint.clone())),
        };
        ReportItem { name: name.to_owned(), status, message }
    }
}
