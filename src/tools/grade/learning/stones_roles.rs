//! Finds the role of each slot in a game of stones.

use super::key::is_large_enough_for_pile;
use super::recording::{Recording, comes_at_start};
use super::samples::{MIN_SAMPLES, Sample, Samples, first_on_page, mostly, second_on_page, varies};
use crate::tools::grade::reading::{Reading, Role, Slot};
use crate::tools::grade::rulebook::Rulebook;

/// The verbs of "the computer took 2", as a shape has them: without a final s.
const TAKING_VERBS: [&str; 8] =
    ["take", "took", "remove", "removed", "pick", "picked", "choose", "chose"];
/// The ways in which a computer begins "I take 2", as a shape has them.
const FIRST_PERSON: [&str; 4] = ["i", "iwill", "ill", "nowi"];

pub fn add_stones_roles(
    rulebook: &Rulebook,
    reading: &mut Reading,
    samples: &Samples,
    recordings: &[Recording],
) {
    let mut strays = Vec::new();
    for (slot, samples) in samples {
        let is_at_start = comes_at_start(&slot.shape, recordings);
        match role_of(rulebook, samples, is_at_start) {
            // The key may have taken this slot for the computer's count alone.
            Some(Role::EachCount) => reading.assign(slot.clone(), Role::EachCount),
            _ if reading.role_of(slot).is_some() => {}
            Some(Role::Stray) => strays.push(slot),
            Some(role) => reading.assign(slot.clone(), role),
            None => {}
        }
    }
    if !rulebook.has_computer() || reading.tells_moves() {
        return;
    }

    // A count that is always wrong follows nothing, or follows the pile. Only its label shows it.
    let labelled = samples.iter().find(|(slot, samples)| {
        is_labelled_as_count(slot, samples) && !comes_at_start(&slot.shape, recordings)
    });
    if let Some((slot, _)) = labelled {
        reading.assign(slot.clone(), Role::Count);
        return;
    }
    for slot in strays {
        reading.assign(slot.clone(), Role::Stray);
    }
}

/// The role that fits one slot's samples. The order of the tests matters, since small numbers often
/// fit several.
fn role_of(rulebook: &Rulebook, samples: &[Sample], is_at_start: bool) -> Option<Role> {
    if mostly(first_on_page(samples), Sample::is_typed_count)
        && mostly(second_on_page(samples), Sample::is_computers_count)
    {
        return Some(Role::EachCount);
    }
    if !varies(samples) {
        return is_constant_count(samples, is_at_start).then_some(Role::Count);
    }
    let midgame = samples.iter().filter(|sample| sample.round.winner.is_none());
    if !rulebook.has_computer() && mostly(midgame, Sample::is_next_mover) {
        return Some(Role::Mover);
    }
    let is_said_back =
        mostly(samples, Sample::is_typed_count) || mostly(samples, Sample::is_left_before);
    if is_said_back {
        return None;
    }
    if mostly(samples, Sample::is_computers_count) {
        return Some(Role::Count);
    }
    if is_limit(rulebook, samples) {
        return None;
    }
    if is_pile(rulebook, samples) || is_pile_at_first(samples) {
        return Some(Role::Pile);
    }
    rises_and_falls(samples).then_some(Role::Stray)
}

/// A computer may always take the same. A line of the rules has such numbers too, so the count must
/// have a sentence to itself.
fn is_constant_count(samples: &[Sample], is_at_start: bool) -> bool {
    let first = &samples[0];
    let has_own_sentence = !is_at_start && first.clause.values.len() == 1 && !first.is_question;
    has_own_sentence
        && mostly(samples, Sample::is_computers_count)
        && !mostly(samples, Sample::is_typed_count)
}

/// Whether the slot is always the most that the next move may take.
fn is_limit(rulebook: &Rulebook, samples: &[Sample]) -> bool {
    samples.iter().all(|sample| {
        let most = rulebook.rules.most_from(sample.round.after.piles().largest());
        sample.value == i64::from(most)
    })
}

fn is_pile(rulebook: &Rulebook, samples: &[Sample]) -> bool {
    mostly(samples, Sample::is_left_at_some_point)
        && samples.iter().any(|sample| is_large_enough_for_pile(rulebook, sample.value))
}

/// A pile that is worked out from the size, and not from the last pile, is right only at first.
fn is_pile_at_first(samples: &[Sample]) -> bool {
    let at_first_move = || samples.iter().filter(|sample| sample.round_index == 1);
    at_first_move().count() > MIN_SAMPLES
        && varies(at_first_move())
        && at_first_move().all(Sample::is_left_in_middle)
}

/// A count goes both ways from round to round, where a limit only falls and a total only rises.
fn rises_and_falls(samples: &[Sample]) -> bool {
    let mut rises = false;
    let mut falls = false;
    for (earlier, later) in first_on_page(samples).zip(first_on_page(samples).skip(1)) {
        if later.round_index == earlier.round_index + 1 {
            rises |= later.value > earlier.value;
            falls |= later.value < earlier.value;
        }
    }
    rises && falls
}

/// Whether the words just before a slot are like "the computer took" or "I take".
fn is_labelled_as_count(slot: &Slot, samples: &[Sample]) -> bool {
    let Some(subject) = TAKING_VERBS.iter().find_map(|verb| slot.label().strip_suffix(verb)) else {
        return false;
    };
    // A program may also speak as the player, and then "I take" says the move back.
    let is_said_back = samples.iter().all(Sample::is_typed_count);
    subject.ends_with("computer") || (FIRST_PERSON.contains(&subject) && !is_said_back)
}
