//! Gives a role to every slot that followed the game, so that the judge checks each of them.

use super::key::best_reading;
use super::plurals::find_plurals;
use super::recording::{Recording, Replay, all_clauses, replay_all};
use super::reply_roles::add_reply_roles;
use super::samples::collect_samples;
use super::stones_roles::add_stones_roles;
use crate::tools::grade::reading::{Reading, Role, Slot, Stage, clauses_of};
use crate::tools::grade::rulebook::{COUNT_HINT, LEFT_HINT, MOVER_HINT, PILE_HINT, Rulebook};
use std::collections::{BTreeMap, BTreeSet};

pub fn learn_reading(rulebook: &Rulebook, recordings: &[Recording]) -> Reading {
    // First comes a reading that is just good enough for the judge to follow the games.
    let mut reading = hinted_reading(rulebook, recordings);
    reading.plurals = find_plurals(recordings);
    reading.sees_positions = sees_positions(&reading, recordings);
    if !rulebook.is_exact() {
        reading = best_reading(rulebook, &reading, recordings);
    }

    // Every other slot can then be compared with what happened.
    let replays = replay_all(rulebook, &reading, recordings);
    let samples = collect_samples(rulebook, &reading, &replays);
    if rulebook.is_exact() {
        add_reply_roles(rulebook, &mut reading, &samples);
    } else {
        add_stones_roles(rulebook, &mut reading, &samples, recordings);
    }

    reading.steady = steady_shapes(&replays);
    reading.sees_positions = sees_positions(&reading, recordings);
    reading.has_unread_numbers = has_unread_numbers(&reading, recordings);
    reading.sees_every_round = sees_every_round(&reading, &replays);
    reading
}

/// The roles that the handout's sentences have, for a program that uses them.
fn hinted_reading(rulebook: &Rulebook, recordings: &[Recording]) -> Reading {
    let mut hinted = BTreeMap::<Slot, Vec<Option<Role>>>::new();
    let hints = rulebook.hints().join("\n");
    for clause in hints.lines().flat_map(|line| clauses_of(line, 0, rulebook.notation())) {
        for (index, value) in clause.values.iter().enumerate() {
            let slot = Slot { shape: clause.shape.clone(), index };
            hinted.entry(slot).or_default().push(role_of_hint(rulebook, value.number));
        }
    }
    let mut reading = Reading::default();
    for (slot, roles) in hinted {
        let Some(role) = roles[0] else { continue };
        // Two sentences may share a shape, and then it hints at nothing.
        let is_clear = roles.iter().all(|&other| other == Some(role));
        if is_clear && all_clauses(recordings).any(|clause| clause.shape == slot.shape) {
            reading.assign(slot, role);
        }
    }
    reading
}

fn role_of_hint(rulebook: &Rulebook, number: i64) -> Option<Role> {
    match u16::try_from(number).ok()? {
        LEFT_HINT => Some(Role::Pile),
        COUNT_HINT => Some(Role::Count),
        PILE_HINT => Some(Role::FromPile),
        MOVER_HINT if !rulebook.has_computer() => Some(Role::Mover),
        _ => None,
    }
}

fn sees_positions(reading: &Reading, recordings: &[Recording]) -> bool {
    let mut pages = recordings.iter().flat_map(|recording| recording.pages().enumerate());
    pages.any(|(index, page)| !reading.sights(page, Stage::of(index)).positions.is_empty())
}

/// Whether some slot with no role changes during play, and is not just the move said back.
fn has_unread_numbers(reading: &Reading, recordings: &[Recording]) -> bool {
    #[derive(Default)]
    struct Unread {
        values: BTreeSet<i64>,
        has_differed_from_move: bool,
    }
    let mut slots = BTreeMap::<Slot, Unread>::new();
    let moves = recordings.iter().flat_map(|recording| &recording.moves);
    for (play, page) in moves.filter(|(_, page)| page.asks()) {
        for clause in &page.clauses {
            for (index, value) in clause.values.iter().enumerate() {
                if reading.role_in(clause, index).is_none() {
                    let unread = slots.entry(reading.slot_of(clause, index)).or_default();
                    unread.values.insert(value.number);
                    unread.has_differed_from_move |= value.number != play.count;
                }
            }
        }
    }
    slots.values().any(|unread| unread.values.len() > 1 && unread.has_differed_from_move)
}

/// Whether at least three in four of the rounds before a game's end show a position or a reply.
fn sees_every_round(reading: &Reading, replays: &[Replay]) -> bool {
    let mut rounds = 0;
    let mut shown = 0;
    for read in replays.iter().flat_map(Replay::rounds_after_start) {
        if read.round.winner.is_some() {
            continue;
        }
        rounds += 1;
        if !reading.sights(read.page, Stage::of(read.index)).is_empty() {
            shown += 1;
        }
    }
    shown > 0 && 4 * shown >= 3 * rounds
}

/// The shapes that have come with different replies.
fn steady_shapes(replays: &[Replay]) -> BTreeSet<String> {
    let mut counts = BTreeMap::<&String, BTreeSet<i64>>::new();
    for read in replays.iter().flat_map(Replay::rounds_after_start) {
        let Some(reply) = read.round.reply else { continue };
        for clause in &read.page.clauses {
            counts.entry(&clause.shape).or_default().insert(reply.count);
        }
    }
    counts.retain(|_, counts| counts.len() > 1);
    counts.into_keys().cloned().collect()
}
