//! Finds where a program of chips or squares says its computer's move. Its positions are drawn, and
//! need no slot.

use super::samples::{Sample, Samples, mostly, second_on_page, varies};
use crate::tools::grade::reading::{Notation, Reading, Role, Slot};
use crate::tools::grade::rulebook::Rulebook;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// What a slip in working out the computer's pile, such as `1 - pile`, may come to.
const NEARLY_A_PILE: RangeInclusive<i64> = -3..=5;

pub fn add_reply_roles(rulebook: &Rulebook, reading: &mut Reading, samples: &Samples) {
    let is_chips = rulebook.notation() == Notation::TwoPiles;
    let said_back = if is_chips { shapes_with_typed_pile(samples) } else { BTreeSet::new() };
    for (slot, samples) in samples {
        let is_row_of_marks = samples[0].clause.values[slot.index].marks.is_some();
        let may_be_move = varies(samples) || is_row_of_marks;
        if !may_be_move || reading.role_of(slot).is_some() {
            continue;
        }
        let is_computers_pile = mostly(second_on_page(samples), Sample::is_computers_pile)
            || mostly(samples, Sample::is_computers_pile);
        if is_chips && is_computers_pile {
            reading.assign(slot.clone(), Role::FromPile);
        } else if mostly(second_on_page(samples), Sample::is_computers_count) {
            reading.assign(slot.clone(), Role::Count);
        } else if said_back.contains(&slot.shape) {
            reading.assign(slot.clone(), Role::Echo);
        } else if mostly(samples, Sample::is_computers_count) {
            reading.assign(slot.clone(), Role::Count);
        }
    }
    if is_chips
        && !reading.has(Role::FromPile)
        && let Some(slot) = small_number_after_count(reading, samples)
    {
        reading.assign(slot.clone(), Role::FromPile);
    }
}

/// The computer of chips copies the count, so only the pile tells the player's move from its own.
fn shapes_with_typed_pile<'a>(samples: &'a Samples) -> BTreeSet<&'a String> {
    let mut shapes = BTreeSet::new();
    for (slot, samples) in samples {
        if varies(samples) && mostly(samples, Sample::is_typed_pile) {
            shapes.insert(&slot.shape);
        }
    }
    shapes
}

/// A small number that comes after the count is the pile, even if it is always the wrong one.
fn small_number_after_count<'a>(reading: &Reading, samples: &'a Samples) -> Option<&'a Slot> {
    for (slot, samples) in samples {
        let Some(index) = slot.index.checked_sub(1) else { continue };
        let previous = Slot { shape: slot.shape.clone(), index };
        let is_small = samples.iter().all(|sample| NEARLY_A_PILE.contains(&sample.value));
        if is_small && reading.role_of(&previous) == Some(Role::Count) {
            return Some(slot);
        }
    }
    None
}
