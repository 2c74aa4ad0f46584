//! What the judge knows in the course of a game, and the ways in which it records a finding.

use super::account::Account;
use crate::game::Side;
use crate::tools::grade::check::Check;
use crate::tools::grade::habits::Habits;
use crate::tools::grade::played::{Fault, Played};
use crate::tools::grade::position::Position;
use crate::tools::grade::reading::{Page, Sights, Stage, shape_of};
use crate::tools::grade::rulebook::Rulebook;
use crate::tools::grade::screen::Then;
use std::collections::BTreeSet;

const DOES_IT_PLAY: &str = "Does the program play by the rules from there on? Play it to see.";

/// The game is over, or cannot be followed any further. Any fault is already recorded.
#[derive(Debug)]
pub struct Stop;

pub struct GameJudge<'a> {
    pub(super) rulebook: &'a Rulebook,
    pub(super) habits: &'a Habits,
    pub(super) account: Account,
    pub position: Position,
    pub mover: Side,
    /// The position as the program last showed it, which differs from `position` after a fault.
    pub(super) last_shown: Option<Position>,
    /// The questions of this game that have been answered with a move.
    pub(super) asked: BTreeSet<String>,
    /// The lines since the point at which the winner was settled.
    pub(super) closing_lines: Vec<String>,
    /// How a finding about the present page begins, such as "After you typed 2 with 12 left".
    pub(super) after: String,
}

impl<'a> GameJudge<'a> {
    pub fn new(rulebook: &'a Rulebook, habits: &'a Habits) -> Self {
        Self {
            rulebook,
            habits,
            account: Account::default(),
            position: rulebook.start(0),
            mover: Side::Host,
            last_shown: None,
            asked: BTreeSet::new(),
            closing_lines: Vec::new(),
            after: "At the start".into(),
        }
    }

    pub fn played(&mut self) -> &mut Played {
        &mut self.account.played
    }

    pub fn into_played(self) -> Played {
        self.account.played
    }

    /// Whether the last page had no fault, and followed none that left the game in doubt.
    pub fn is_page_right(&self) -> bool {
        !self.account.has_page_fault && !self.account.is_in_doubt
    }

    pub fn asks_for_move(&self, page: &Page) -> bool {
        let is_known = self.habits.move_questions.contains(&page.question);
        page.asks() && (is_known || self.asked.contains(&page.question))
    }

    /// Begins on the page that follows an answer, which is given in words.
    pub(super) fn turn_page(&mut self, answer: &str) {
        self.after = format!("After you typed {answer}");
        self.account.has_page_fault = false;
    }

    pub(super) fn sights(&self, page: &Page) -> Sights {
        self.habits.reading.sights(page, Stage::of(self.account.played.rounds.len()))
    }

    /// Remembers the lines of a page on which the game went on, since none of them is a verdict.
    pub(super) fn add_chatter(&mut self, page: &Page) {
        let shapes = page.lines.iter().map(|line| shape_of(line, self.rulebook.notation()));
        self.account.played.chatter.extend(shapes);
    }

    /// `finding` follows the words "After you typed ...,".
    pub(super) fn fail(&mut self, check: Check, page: &Page, finding: &str) -> Stop {
        self.account.record(Fault::new(check, format!("{}, {finding}", self.after), page.place));
        Stop
    }

    /// Records something that may well be right, and the question that a person must answer.
    pub(super) fn refer(&mut self, check: Check, page: &Page, finding: &str, question: &str) {
        let fault = Fault::new(check, format!("{}, {finding}", self.after), page.place);
        self.account.record(Fault { question: Some(question.into()), ..fault });
    }

    /// Gives up on a game, and blames nobody. `wanted` is what could not be found on the page.
    pub(super) fn lose_game(&mut self, check: Check, page: &Page, wanted: &str) -> Stop {
        let finding = format!("the grader lost the game, because it could not find {wanted}.");
        self.refer(check, page, &finding, DOES_IT_PLAY);
        Stop
    }

    /// Fails the check if the program has crashed or run away.
    pub(super) fn still_works(&mut self, check: Check, page: &Page) -> Result<(), Stop> {
        let Some(breakdown) = page.then.breakdown() else { return Ok(()) };
        let crash_site = match &page.then {
            // A crash with no place, such as a signal, is known by the first words of its error.
            Then::Crashes(crash) => {
                crash.place.clone().or(crash.error.split(',').next().map(String::from))
            }
            _ => None,
        };
        let message = format!("{}, the program {breakdown}", self.after);
        let fault = Fault::new(check, message, page.place);
        self.account.record(Fault { crash_site, is_costly: page.then.is_costly(), ..fault });
        Err(Stop)
    }

    /// Fails the check unless the program is waiting for an answer.
    pub(super) fn still_asks(
        &mut self,
        check: Check,
        page: &Page,
        instead_of: &str,
    ) -> Result<(), Stop> {
        self.still_works(check, page)?;
        if page.asks() {
            return Ok(());
        }
        let finding = format!("the program ended instead of {instead_of}{}", page.closing_quote());
        Err(self.fail(check, page, &finding))
    }
}
