//! Finds the *key* of a game of stones: the one slot by which it can be followed, which is its pile
//! or its computer's count.

use super::recording::{Recording, Replay, comes_at_start, replay_all};
use super::samples::MIN_SAMPLES;
use crate::tools::grade::check::Check;
use crate::tools::grade::played::Played;
use crate::tools::grade::reading::{Page, Reading, Role, Slot};
use crate::tools::grade::rulebook::Rulebook;
use indexmap::IndexMap;

/// A page full of numbers must not make the search slow.
const MAX_SLOTS: usize = 60;
const MAX_SIZE_SLOTS: usize = 6;
/// A key must come within this many pages. One that comes only at the end cannot steer a game.
const EARLY_PAGES: usize = 3;

// What a reading earns for each sign that it is the right one.
const POINTS_FOR_LEGAL_ROUND: usize = 2;
const POINTS_FOR_PILE_AFTER_MOVE: usize = 1;
const POINTS_FOR_END: usize = 3;

/// A slot, with the values that it has had.
struct Seen {
    slot: Slot,
    values: Vec<i64>,
    is_drawn: bool,
}

impl Seen {
    fn varies(&self) -> bool {
        self.values.iter().any(|&value| value != self.values[0])
    }
}

/// Adds to `known` the key that lets the judge follow these games best, if any helps.
pub fn best_reading(rulebook: &Rulebook, known: &Reading, recordings: &[Recording]) -> Reading {
    let is_size_known = recordings.iter().all(|it| rulebook.known_size(it.typed_size).is_some());
    let with_sizes = if is_size_known {
        vec![known.clone()]
    } else {
        readings_of_size(rulebook, known, recordings)
    };
    // What is known may be enough, so no key at all is tried first.
    let mut keys = vec![None];
    keys.extend(possible_keys(rulebook, known, recordings).into_iter().map(Some));

    let mut best = known.clone();
    let mut most_points = 0;
    for key in &keys {
        for with_size in &with_sizes {
            let mut reading = with_size.clone();
            if let Some((slot, role)) = key {
                reading.assign(slot.clone(), *role);
            }
            let replays = replay_all(rulebook, &reading, recordings);
            let points = replays.iter().map(|replay| points(&replay.game)).sum();
            let is_convincing = match key {
                None => true,
                Some((_, Role::Pile)) => is_pile_convincing(is_size_known, &replays),
                // Any small number makes a legal count, so only the ends of games can prove one.
                Some(_) => do_most_finish(&replays),
            };
            if points > most_points && is_convincing {
                best = reading;
                most_points = points;
            }
        }
    }
    best
}

/// Each slot that could be the pile or the count, with the likeliest first.
fn possible_keys(
    rulebook: &Rulebook,
    known: &Reading,
    recordings: &[Recording],
) -> Vec<(Slot, Role)> {
    let early_pages = recordings.iter().flat_map(|it| it.pages().take(EARLY_PAGES));
    let mut slots = free_slots(known, early_pages.filter(|page| page.asks()));
    // Where a pile is both counted and drawn, the number is the safer one to follow.
    slots.sort_by_key(|seen| (!seen.varies(), seen.is_drawn));

    let needs_pile = !known.has(Role::Pile);
    let needs_count = rulebook.has_computer() && !known.tells_moves();
    let mut keys = Vec::new();
    for seen in slots.iter().take(MAX_SLOTS) {
        let is_large = seen.values.iter().any(|&value| is_large_enough_for_pile(rulebook, value));
        if needs_pile && is_large && !is_said_back(&seen.slot, recordings) {
            keys.push((seen.slot.clone(), Role::Pile));
        }
        let is_rule = !seen.varies() && comes_at_start(&seen.slot.shape, recordings);
        if needs_count && !seen.is_drawn && !is_rule {
            keys.push((seen.slot.clone(), Role::Count));
        }
    }
    keys
}

/// Whether a value is too large to be a count, a limit or a player's number: above a third of the
/// smallest size, and above 2 unless a size can be that small.
pub fn is_large_enough_for_pile(rulebook: &Rulebook, value: i64) -> bool {
    let smallest_size = i64::from(*rulebook.sizes.start());
    value > smallest_size / 3 && value >= smallest_size.min(3)
}

/// Whether a slot only ever holds what has just been typed, as in "4 is too many".
fn is_said_back(slot: &Slot, recordings: &[Recording]) -> bool {
    let mut times = 0;
    for (play, page) in recordings.iter().flat_map(|recording| &recording.moves) {
        for clause in page.clauses.iter().filter(|clause| clause.shape == slot.shape) {
            if clause.values[slot.index].number != play.count {
                return false;
            }
            times += 1;
        }
    }
    times >= MIN_SAMPLES
}

/// The slots on these pages that have no role yet, in the order in which they first come.
fn free_slots<'a>(known: &Reading, pages: impl Iterator<Item = &'a Page>) -> Vec<Seen> {
    let mut slots = IndexMap::<Slot, Seen>::new();
    for clause in pages.flat_map(|page| &page.clauses) {
        for (index, value) in clause.values.iter().enumerate() {
            let seen = slots.entry(known.slot_of(clause, index)).or_insert_with_key(|slot| Seen {
                slot: slot.clone(),
                values: Vec::new(),
                is_drawn: clause.is_drawn,
            });
            seen.values.push(value.number);
        }
    }
    slots.into_values().filter(|seen| known.role_of(&seen.slot).is_none()).collect()
}

/// `known` with each slot that may announce a size that the program drew, the likeliest first.
fn readings_of_size(
    rulebook: &Rulebook,
    known: &Reading,
    recordings: &[Recording],
) -> Vec<Reading> {
    let mut slots = free_slots(known, recordings.iter().map(|recording| &recording.start));
    let least = i64::from(*rulebook.sizes.start());
    slots.retain(|seen| !seen.is_drawn && seen.values.iter().any(|&value| value >= least));
    // The rules come before the size, and their numbers never change.
    let (varying, constant): (Vec<_>, Vec<_>) = slots.into_iter().rev().partition(Seen::varies);

    let as_size = |seen: Seen| {
        let mut reading = known.clone();
        reading.assign(seen.slot, Role::Size);
        reading
    };
    let mut readings: Vec<_> = varying.into_iter().take(MAX_SIZE_SLOTS).map(as_size).collect();
    // A program may have no such slot, and show its first pile as it does every other.
    readings.push(known.clone());
    readings.extend(constant.into_iter().take(MAX_SIZE_SLOTS).map(as_size));
    readings
}

fn points(game: &Played) -> usize {
    let legal_rounds = game.rounds.iter().filter(|round| round.is_confirmed).count();
    let piles_after_move = game.rounds.iter().filter(|round| round.shows_middle).count();
    let for_end = if game.passed.contains(&Check::Ends) { POINTS_FOR_END } else { 0 };
    POINTS_FOR_LEGAL_ROUND * legal_rounds + POINTS_FOR_PILE_AFTER_MOVE * piles_after_move + for_end
}

fn do_most_finish(replays: &[Replay]) -> bool {
    let finished = replays.iter().filter(|replay| replay.game.is_finished()).count();
    2 * finished > replays.len()
}

/// Whether a slot that is read as the pile fits these games by more than chance.
fn is_pile_convincing(is_size_known: bool, replays: &[Replay]) -> bool {
    let moves: Vec<_> = replays.iter().flat_map(Replay::rounds_after_start).collect();
    let is_half = |part: usize| 2 * part >= moves.len();
    if is_size_known {
        let seen = moves.iter().filter(|read| read.round.is_seen()).count();
        let always_shows_size = replays.iter().all(|replay| replay.game.shows_size());
        return (seen > 0 && is_half(seen)) || always_shows_size;
    }
    // With no size to go by, a limit such as "take 1 to 26" also falls much as a pile does. So the
    // slot must often fall by just what was typed.
    let exact = moves.iter().filter(|read| read.round.shows_middle).count();
    (exact >= replays.len() && is_half(exact)) || do_most_finish(replays)
}
