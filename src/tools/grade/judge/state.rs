//! What the judge knows in the course of a game, and the ways in which it records a finding.

use super::account::Account;
use crate::game::Side;
use crate::tools::grade::check::Check;
use crate::tools::grade::fault::Fault;
use crate::tools::grade::finding::{Finding, Moment};
use crate::tools::grade::habits::Habits;
use crate::tools::grade::played::{Note, Played};
use crate::tools::grade::position::{Position, player_number};
use crate::tools::grade::reading::{Page, Sight, Sights, Stage, shape_of};
use crate::tools::grade::rulebook::Rulebook;
use crate::tools::grade::screen::Then;
use crate::tools::grade::verdict::winners_in;
use std::collections::BTreeSet;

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
    pub(super) move_questions: BTreeSet<String>,
    /// The lines since the point at which the winner was settled.
    pub(super) closing_lines: Vec<String>,
    /// What led to the present page.
    pub(super) moment: Moment,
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
            move_questions: BTreeSet::new(),
            closing_lines: Vec::new(),
            moment: Moment::default(),
        }
    }

    pub fn played(&mut self) -> &mut Played {
        &mut self.account.played
    }

    pub fn into_played(self) -> Played {
        self.account.played
    }

    pub fn note(&mut self, note: Note) {
        self.account.played.notes.push(note);
    }

    /// Whether the last page had no fault, and followed none that left the game in doubt.
    pub fn is_page_right(&self) -> bool {
        !self.account.has_page_fault && !self.account.is_in_doubt
    }

    pub fn asks_for_move(&self, page: &Page) -> bool {
        let is_known = self.habits.move_questions.contains(&page.question)
            || self.move_questions.contains(&page.question);
        page.asks() && is_known
    }

    /// Moves on to the page that follows an answer, which is given in words.
    pub(super) fn begin_page(&mut self, answer: String) {
        self.moment = Moment { answer: Some(answer), ..Moment::default() };
        self.account.has_page_fault = false;
    }

    pub(super) fn sights(&self, page: &Page) -> Sights {
        self.habits.reading.sights(page, Stage::of(self.account.played.rounds.len()))
    }

    /// Where the page says that it is the turn of someone other than the player to move.
    pub(super) fn other_mover<'s>(&self, sights: &'s Sights) -> Option<&'s Sight<i64>> {
        sights.mover.as_ref().filter(|named| named.what != player_number(self.mover))
    }

    pub(super) fn has_plain_verdict(&self, page: &Page) -> bool {
        let declared = winners_in(&page.lines, self.rulebook.has_computer(), self.mover.other());
        declared.iter().any(|declared| declared.is_plain)
    }

    /// Remembers the lines of a page on which the game went on, since none of them is a verdict.
    pub(super) fn remember_as_midgame(&mut self, page: &Page) {
        let shapes = page.lines.iter().map(|line| shape_of(line, self.rulebook.notation()));
        self.account.played.midgame_shapes.extend(shapes);
    }

    /// Records a fault after which the game can still be followed.
    pub(super) fn record(&mut self, check: Check, page: &Page, finding: Finding) {
        let moment = Some(self.moment.clone());
        self.account.record(Fault { moment, ..Fault::new(check, finding, page.place) });
    }

    /// Records a fault that ends the game.
    pub(super) fn stop<T>(
        &mut self,
        check: Check,
        page: &Page,
        finding: Finding,
    ) -> Result<T, Stop> {
        self.record(check, page, finding);
        Err(Stop)
    }

    /// Records that the program ended a game that was not over. Its ending then proves nothing.
    pub(super) fn stop_unfinished<T>(&mut self, page: &Page, finding: Finding) -> Result<T, Stop> {
        self.played().spoiled.extend([Check::Winner, Check::Ends]);
        self.stop(Check::Moves, page, finding)
    }

    /// Fails the check if the program has crashed or run away.
    pub(super) fn expect_no_breakdown(&mut self, check: Check, page: &Page) -> Result<(), Stop> {
        let Some(what) = page.then.breakdown() else { return Ok(()) };
        let crash_site = match &page.then {
            Then::Crashes(crash) => Some(crash.site()),
            _ => None,
        };
        let is_costly = page.then.is_costly();
        self.stop(check, page, Finding::Breakdown { what, crash_site, is_costly })
    }

    /// Fails the check if the program has run away, or has ended with a report of an error. Where a
    /// game may be over, a bare exit status is no fault.
    pub(super) fn expect_no_error(&mut self, check: Check, page: &Page) -> Result<(), Stop> {
        if page.then.is_quiet_end() { Ok(()) } else { self.expect_no_breakdown(check, page) }
    }

    /// Fails the check unless the program is waiting for an answer. `due` says what it should be
    /// doing, such as "asking again".
    pub(super) fn expect_question(
        &mut self,
        check: Check,
        page: &Page,
        due: &'static str,
    ) -> Result<(), Stop> {
        self.expect_no_breakdown(check, page)?;
        if page.asks() {
            return Ok(());
        }
        self.stop(check, page, Finding::EndedInstead { due, quote: page.closing_quote() })
    }
}
