//! Finds the one slot by which a game of stones can be followed: its pile, or its computer's count.

use super::blind::Recording;
use crate::tools::grade::check::Check;
use crate::tools::grade::habits::Habits;
use crate::tools::grade::played::Played;
use crate::tools::grade::reading::{Page, Reading, Role, Slot};
use crate::tools::grade::rulebook::{Rulebook, Sizing};
use std::collections::BTreeSet;

/// A page full of numbers must not make the search slow.
const MAX_SLOTS: usize = 60;
const EARLY_PAGES: usize = 3;
const MAX_SIZE_SLOTS: usize = 6;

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

/// Adds to `known` the slot that lets the judge follow these games best, if any helps.
pub fn best_reading(rulebook: &Rulebook, known: Reading, recordings: &[Recording]) -> Reading {
    // A slot that comes only at the end, such as the winner's number, cannot steer a game.
    let early_pages = recordings.iter().flat_map(|it| it.pages().take(EARLY_PAGES));
    let mut slots = slots_in(&known, early_pages.filter(|page| page.asks()));
    // Where a pile is both counted and drawn, the number is the safer one to follow.
    slots.sort_by_key(|seen| (!seen.varies(), seen.is_drawn));
    let start_shapes = start_shapes(recordings);
    let mut keys = vec![None];
    for seen in slots.iter().take(MAX_SLOTS) {
        if !known.has(Role::Pile)
            && could_be_pile(rulebook, seen.values.iter().copied())
            && !is_said_back(&seen.slot, recordings)
        {
            keys.push(Some((&seen.slot, Role::Pile)));
        }
        let could_be_count =
            !seen.is_drawn && (seen.varies() || !start_shapes.contains(&seen.slot.shape));
        if rulebook.has_computer() && could_be_count && !known.tells_moves() {
            keys.push(Some((&seen.slot, Role::Count)));
        }
    }
    let has_known_size =
        rulebook.sizing == Sizing::Fixed || recordings.iter().all(|it| it.typed_size.is_some());
    let size_slots =
        if has_known_size { vec![None] } else { size_slots(rulebook, &known, recordings) };

    let mut best = (0, known.clone());
    let mut consider = |reading: Reading, role: Option<Role>| {
        let habits = Habits { reading, ..Habits::default() };
        let games: Vec<_> = recordings.iter().map(|it| it.replay(rulebook, &habits)).collect();
        let points = games.iter().map(points).sum();
        if points > best.0 && role.is_none_or(|role| is_convincing(role, has_known_size, &games)) {
            best = (points, habits.reading);
        }
    };
    for key in keys {
        for size_slot in &size_slots {
            let mut reading = known.clone();
            if let Some(slot) = size_slot {
                reading.assign(slot.clone(), Role::Size);
            }
            if let Some((slot, role)) = key {
                reading.assign(slot.clone(), role);
            }
            consider(reading, key.map(|(_, role)| role));
        }
    }
    best.1
}

/// The shapes that come before any move. Those whose numbers never change are the rules.
pub fn start_shapes(recordings: &[Recording]) -> BTreeSet<&String> {
    recordings.iter().flat_map(|it| &it.start.clauses).map(|clause| &clause.shape).collect()
}

/// Whether a slot's values are ever too large to be a count, a limit or a player's number.
pub fn could_be_pile(rulebook: &Rulebook, mut values: impl Iterator<Item = i64>) -> bool {
    let least = i64::from(*rulebook.sizes.start());
    values.any(|value| value > (least / 3).max(least.min(3) - 1))
}

/// Whether a slot only ever holds what has just been typed, as in "4 is too many".
fn is_said_back(slot: &Slot, recordings: &[Recording]) -> bool {
    let mut agreements = Vec::new();
    for (play, page) in recordings.iter().flat_map(|recording| &recording.moves) {
        let clauses = page.clauses.iter().filter(|clause| clause.shape == slot.shape);
        agreements.extend(clauses.map(|clause| clause.values[slot.index].number == play.count));
    }
    agreements.len() > 2 && agreements.iter().all(|&agrees| agrees)
}

/// The slots on these pages that have no role yet, in the order in which they first come.
fn slots_in<'a>(known: &Reading, pages: impl Iterator<Item = &'a Page>) -> Vec<Seen> {
    let mut slots = indexmap::IndexMap::<Slot, Seen>::new();
    for clause in pages.flat_map(|page| &page.clauses) {
        for (index, value) in clause.values.iter().enumerate() {
            let slot = Slot { shape: known.shape_of(clause).clone(), index };
            let unseen =
                || Seen { slot: slot.clone(), values: Vec::new(), is_drawn: clause.is_drawn };
            slots.entry(slot.clone()).or_insert_with(unseen).values.push(value.number);
        }
    }
    slots.into_values().filter(|seen| known.role_of(&seen.slot).is_none()).collect()
}

/// The slots that may announce a size that the program drew, with the likeliest first. `None` is
/// for a program that shows its first pile as it does every other.
fn size_slots(rulebook: &Rulebook, known: &Reading, recordings: &[Recording]) -> Vec<Option<Slot>> {
    let mut slots = slots_in(known, recordings.iter().map(|recording| &recording.start));
    let least = i64::from(*rulebook.sizes.start());
    slots.retain(|seen| !seen.is_drawn && seen.values.iter().any(|&value| value >= least));
    // The rules come before the size, and their numbers never change.
    let (varying, constant): (Vec<_>, Vec<_>) = slots.into_iter().rev().partition(Seen::varies);
    let slots_of =
        |all: Vec<Seen>| all.into_iter().take(MAX_SIZE_SLOTS).map(|seen| Some(seen.slot));
    slots_of(varying).chain([None]).chain(slots_of(constant)).collect()
}

fn is_finished(game: &Played) -> bool {
    game.ending.as_ref().is_some_and(|ending| !ending.is_in_doubt)
}

/// A legal round earns points, and so do a pile that fell by just what was typed and a game that
/// ended where it should.
fn points(game: &Played) -> usize {
    let rounds = game.rounds.iter();
    let of_rounds =
        rounds.map(|it| 2 * usize::from(it.is_confirmed) + usize::from(it.shows_middle));
    of_rounds.sum::<usize>() + 3 * usize::from(game.passed.contains(&Check::Ends))
}

/// Whether a slot fits by more than chance.
fn is_convincing(role: Role, has_known_size: bool, games: &[Played]) -> bool {
    let do_most_finish = 2 * games.iter().filter(|game| is_finished(game)).count() > games.len();
    if role == Role::Count {
        // Any small number makes a legal count, so only the ends of the games can prove one.
        return do_most_finish;
    }
    let moves: Vec<_> = games.iter().flat_map(|game| game.rounds.iter().skip(1)).collect();
    if has_known_size {
        let explained = moves.iter().filter(|it| it.is_confirmed || it.shows_middle).count();
        let shows_size =
            |game: &Played| game.rounds.first().is_some_and(|start| start.shows_middle);
        return explained > 0 && 2 * explained >= moves.len() || games.iter().all(shows_size);
    }
    // With no size to go by, a limit such as "take 1 to 26" also falls much as a pile does.
    let exact = moves.iter().filter(|round| round.shows_middle).count();
    exact >= games.len() && 2 * exact >= moves.len() || do_most_finish
}
