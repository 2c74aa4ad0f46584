//! A hint, as its text and as the fields that a bot reads.

use crate::game::{Hint, Piles, Setup};
use serde::Serialize;
use std::fmt::{self, Display, Formatter};

#[derive(Serialize)]
pub struct HintView {
    /// These two are the winning move, and are null when there is none.
    pile: Option<u8>,
    count: Option<u16>,
    /// The hint in one sentence, without its reason.
    pub(super) advice: String,
    #[serde(skip)]
    hint: Hint,
}

impl HintView {
    pub fn new(setup: &Setup, piles: Piles) -> Self {
        let hint = Hint::new(*setup, piles);
        let (pile, count) = hint.winning.map(|winning| (winning.pile, winning.count)).unzip();
        Self { pile, count, advice: hint.advice(), hint }
    }
}

impl Display for HintView {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.hint.fmt(f)
    }
}
