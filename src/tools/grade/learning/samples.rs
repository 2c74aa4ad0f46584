//! Sets each number that a program printed beside what was happening in the game.

use super::recording::{ReadRound, Replay};
use crate::tools::grade::played::Round;
use crate::tools::grade::position::player_number;
use crate::tools::grade::reading::{Clause, Reading, Slot};
use crate::tools::grade::rulebook::Rulebook;
use std::collections::BTreeMap;

/// Fewer values than this could agree with the game by chance.
pub const MIN_SAMPLES: usize = 3;

/// One value of a slot, with the round in which it was printed.
pub struct Sample<'a> {
    pub value: i64,
    pub clause: &'a Clause,
    pub is_question: bool,
    /// How many times its shape had already come on that page.
    pub repeat: usize,
    pub round: &'a Round,
    /// The index of the round in its game. The first move is 1.
    pub round_index: usize,
}

/// The samples of each slot, in the order that they were printed. Each slot has at least one.
pub type Samples<'a> = BTreeMap<Slot, Vec<Sample<'a>>>;

/// Takes samples from the rounds whose moves are known.
pub fn collect_samples<'a>(
    rulebook: &Rulebook,
    reading: &Reading,
    replays: &'a [Replay],
) -> Samples<'a> {
    let mut samples = Samples::new();
    for replay in replays {
        // In chips and squares the rules say what the computer does, even where no page shows it.
        let mut is_predictable = rulebook.is_exact();
        for read in replay.rounds_after_start() {
            if read.round.is_confirmed || (is_predictable && read.round.reply.is_some()) {
                add_round(&mut samples, reading, &read);
            }
            // After a round that should have been confirmed and was not, the game is off course.
            if reading.sees_positions && !read.round.is_confirmed {
                is_predictable = false;
            }
        }
    }
    samples
}

fn add_round<'a>(samples: &mut Samples<'a>, reading: &Reading, read: &ReadRound<'a>) {
    let mut repeats = BTreeMap::<&String, usize>::new();
    for clause in &read.page.clauses {
        let repeat = repeats.entry(reading.shape_of(clause)).or_default();
        for (index, value) in clause.values.iter().enumerate() {
            if clause.is_drawn || value.as_board().is_some() {
                continue;
            }
            samples.entry(reading.slot_of(clause, index)).or_default().push(Sample {
                value: value.number,
                clause,
                is_question: read.page.is_question(clause),
                repeat: *repeat,
                round: read.round,
                round_index: read.index,
            });
        }
        *repeat += 1;
    }
}

/// Whether at least three in four of the values agree with the game. The judge will find fault with
/// the rest.
pub fn mostly<'a>(
    samples: impl IntoIterator<Item = &'a Sample<'a>>,
    agrees: impl Fn(&'a Sample<'a>) -> bool,
) -> bool {
    let mut all = 0;
    let mut agreeing = 0;
    for sample in samples {
        all += 1;
        if agrees(sample) {
            agreeing += 1;
        }
    }
    agreeing >= MIN_SAMPLES && 4 * agreeing >= 3 * all
}

pub fn varies<'a>(samples: impl IntoIterator<Item = &'a Sample<'a>>) -> bool {
    let mut values = samples.into_iter().map(|sample| sample.value);
    let Some(first) = values.next() else { return false };
    values.any(|value| value != first)
}

/// The samples from the first time that their shape came on a page.
pub fn first_on_page<'a>(samples: &'a [Sample<'a>]) -> impl Iterator<Item = &'a Sample<'a>> {
    samples.iter().filter(|sample| sample.repeat == 0)
}

/// Where both moves are told in the same words, these are the samples of the computer's.
pub fn second_on_page<'a>(samples: &'a [Sample<'a>]) -> impl Iterator<Item = &'a Sample<'a>> {
    samples.iter().filter(|sample| sample.repeat == 1)
}

impl Sample<'_> {
    pub fn is_typed_count(&self) -> bool {
        self.round.play.is_some_and(|play| play.count == self.value)
    }

    pub fn is_typed_pile(&self) -> bool {
        self.round.play.is_some_and(|play| play.pile == self.value)
    }

    pub fn is_computers_count(&self) -> bool {
        self.round.reply.is_some_and(|reply| reply.count == self.value)
    }

    pub fn is_computers_pile(&self) -> bool {
        self.round.reply.is_some_and(|reply| reply.pile == self.value)
    }

    pub fn is_next_mover(&self) -> bool {
        self.value == player_number(self.round.to_move)
    }

    pub fn is_left_before(&self) -> bool {
        self.value == self.round.before.left()
    }

    pub fn is_left_in_middle(&self) -> bool {
        self.value == self.round.middle.left()
    }

    pub fn is_left_at_some_point(&self) -> bool {
        self.is_left_before() || self.is_left_in_middle() || self.value == self.round.after.left()
    }
}
