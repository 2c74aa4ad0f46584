//! Gives a role to every slot that followed the game, so that the judge checks each of them.

use super::blind::Recording;
use super::key::{best_reading, could_be_pile, start_shapes};
use crate::tools::grade::habits::Habits;
use crate::tools::grade::played::{Played, Round};
use crate::tools::grade::reading::{
    Clause, Notation, Page, Reading, Role, Slot, Stage, clauses_of,
};
use crate::tools::grade::rulebook::{COUNT_HINT, LEFT_HINT, MOVER_HINT, PILE_HINT, Rulebook};
use std::collections::{BTreeMap, BTreeSet};

/// Fewer values than this could agree with the game by chance.
const MIN_SAMPLES: usize = 3;
/// How alike, from 0 to 1, the shapes of a singular and its plural are at the least.
const MIN_LIKENESS: f64 = 0.7;
/// Shapes that are longer or more than this are not compared, since that would be slow.
const MAX_COMPARED: usize = 100;

/// One value of a slot, with the round in which it was printed.
struct Sample<'a> {
    value: i64,
    clause: &'a Clause,
    is_question: bool,
    /// How many times its shape had already come on that page.
    repeat: usize,
    round: &'a Round,
    /// The index of the round in its game. The start is 0.
    round_index: usize,
}

pub fn learn_reading(rulebook: &Rulebook, recordings: &[Recording]) -> Reading {
    let mut reading = hinted_reading(rulebook, recordings);
    reading.plurals = plurals(recordings);
    reading.sees_positions = sees_positions(&reading, recordings);
    if !rulebook.is_exact() {
        reading = best_reading(rulebook, reading, recordings);
    }
    let habits = Habits { reading: reading.clone(), ..Habits::default() };
    let games: Vec<_> =
        recordings.iter().map(|recording| recording.replay(rulebook, &habits)).collect();
    let samples = samples(rulebook, &reading, recordings, &games);
    match rulebook.notation() {
        Notation::OnePile => add_roles_in_stones(rulebook, &mut reading, &samples, recordings),
        Notation::TwoPiles | Notation::Board => add_roles_of_reply(&mut reading, &samples),
    }
    reading.steady = steady_shapes(recordings, &games);

    reading.sees_positions = sees_positions(&reading, recordings);
    reading.has_unread_numbers = has_unread_numbers(&reading, recordings);
    reading.sees_every_round = sees_every_round(&reading, recordings, &games);
    reading
}

fn sees_positions(reading: &Reading, recordings: &[Recording]) -> bool {
    let shows = |(index, page)| !reading.sights(page, Stage::of(index)).positions.is_empty();
    recordings.iter().any(|recording| recording.pages().enumerate().any(shows))
}

fn has_unread_numbers(reading: &Reading, recordings: &[Recording]) -> bool {
    // For each slot that has no role: its values, and whether each was the count just typed.
    let mut unread = BTreeMap::<Slot, BTreeSet<(i64, bool)>>::new();
    for (play, page) in recordings.iter().flat_map(|it| &it.moves).filter(|(_, page)| page.asks()) {
        for clause in &page.clauses {
            for (index, value) in clause.values.iter().enumerate() {
                let slot = Slot { shape: reading.shape_of(clause).clone(), index };
                if reading.role_of(&slot).is_none() {
                    unread
                        .entry(slot)
                        .or_default()
                        .insert((value.number, value.number == play.count));
                }
            }
        }
    }
    unread.values().any(|values| {
        let varies = values.first().map(|it| it.0) != values.last().map(|it| it.0);
        varies && values.iter().any(|&(_, is_typed)| !is_typed)
    })
}

fn sees_every_round(reading: &Reading, recordings: &[Recording], games: &[Played]) -> bool {
    let mut midgame = 0;
    let mut shown = 0;
    for (index, round, page) in known_rounds(recordings, games) {
        if round.winner.is_none() {
            midgame += 1;
            shown += usize::from(!reading.sights(page, Stage::of(index)).is_empty());
        }
    }
    shown > 0 && 4 * shown >= 3 * midgame
}

/// The roles that the handout's sentences have, for a program that uses them.
fn hinted_reading(rulebook: &Rulebook, recordings: &[Recording]) -> Reading {
    let mut roles = BTreeMap::<Slot, Vec<Option<Role>>>::new();
    let hints = rulebook.hints();
    let lines = hints.iter().flat_map(|hint| hint.lines());
    for clause in lines.flat_map(|line| clauses_of(line, 0, rulebook.notation())) {
        for (index, value) in clause.values.iter().enumerate() {
            let role = match u16::try_from(value.number) {
                Ok(LEFT_HINT) => Some(Role::Pile),
                Ok(COUNT_HINT) => Some(Role::Count),
                Ok(PILE_HINT) => Some(Role::FromPile),
                Ok(MOVER_HINT) if !rulebook.has_computer() => Some(Role::Mover),
                _ => None,
            };
            roles.entry(Slot { shape: clause.shape.clone(), index }).or_default().push(role);
        }
    }
    let clauses = recordings.iter().flat_map(Recording::pages).flat_map(|page| &page.clauses);
    let used: BTreeSet<_> = clauses.map(|clause| &clause.shape).collect();
    let mut reading = Reading::default();
    for (slot, roles) in roles {
        // Two sentences may share a shape, and then it hints at nothing.
        if let Some(role) = roles[0]
            && used.contains(&slot.shape)
            && roles.iter().all(|other| *other == roles[0])
        {
            reading.assign(slot, role);
        }
    }
    reading
}

/// Pairs each shape that comes only with a 1 with the likest shape that never does.
fn plurals(recordings: &[Recording]) -> BTreeMap<String, String> {
    // For each shape and each of its slots, how many of its values were 1, and how many it had.
    let mut ones = BTreeMap::<&String, Vec<(usize, usize)>>::new();
    for clause in recordings.iter().flat_map(Recording::pages).flat_map(|page| &page.clauses) {
        if clause.shape.len() <= MAX_COMPARED && !clause.values.is_empty() {
            let tallies =
                ones.entry(&clause.shape).or_insert_with(|| vec![(0, 0); clause.values.len()]);
            for (tally, value) in tallies.iter_mut().zip(&clause.values) {
                tally.0 += usize::from(value.number == 1);
                tally.1 += 1;
            }
        }
    }
    let mut plurals = BTreeMap::new();
    for (singular, own) in ones.iter().take(MAX_COMPARED) {
        let is_its_plural = |other: &Vec<(usize, usize)>| {
            let mut pairs = own.iter().zip(other);
            own.len() == other.len()
                && pairs.any(|(own, other)| own.0 == own.1 && other.0 == 0 && other.1 > own.1 / 2)
        };
        let likeness = |other: &str| strsim::normalized_levenshtein(singular, other);
        let others = ones.iter().take(MAX_COMPARED).filter(|(_, other)| is_its_plural(other));
        let likest =
            others.map(|(other, _)| *other).max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        if let Some(plural) = likest.filter(|plural| likeness(plural) >= MIN_LIKENESS) {
            plurals.insert((*singular).clone(), plural.clone());
        }
    }
    plurals
}

/// The rounds of these games whose moves are known, each with its page.
fn known_rounds<'a>(
    recordings: &'a [Recording],
    games: &'a [Played],
) -> impl Iterator<Item = (usize, &'a Round, &'a Page)> {
    recordings.iter().zip(games).flat_map(|(recording, game)| {
        let rounds = game.rounds.iter().zip(recording.pages()).enumerate().skip(1);
        rounds.map(|(index, (round, page))| (index, round, page))
    })
}

fn samples<'a>(
    rulebook: &Rulebook,
    reading: &Reading,
    recordings: &'a [Recording],
    games: &'a [Played],
) -> BTreeMap<Slot, Vec<Sample<'a>>> {
    let mut samples = BTreeMap::<Slot, Vec<Sample>>::new();
    let mut is_on_course = true;
    for (round_index, round, page) in known_rounds(recordings, games) {
        is_on_course |= round_index == 1;
        // In chips and squares the rules say what the computer does, even where no page shows it.
        let is_predicted = rulebook.is_exact() && is_on_course && round.reply.is_some();
        is_on_course &= round.is_confirmed || !reading.sees_positions;
        if !round.is_confirmed && !is_predicted {
            continue;
        }
        let mut repeats = BTreeMap::<&String, usize>::new();
        for clause in &page.clauses {
            let shape = reading.shape_of(clause);
            let is_board = |marks: &String| marks.contains('X');
            let repeat = repeats.entry(shape).or_default();
            for (index, value) in clause.values.iter().enumerate() {
                if !value.marks.as_ref().is_some_and(is_board) && !clause.is_drawn {
                    samples.entry(Slot { shape: shape.clone(), index }).or_default().push(Sample {
                        value: value.number,
                        clause,
                        is_question: page.asks() && clause.shape == page.question,
                        repeat: *repeat,
                        round,
                        round_index,
                    });
                }
            }
            *repeat += 1;
        }
    }
    samples
}

/// Whether nearly all of the values agree with the game. The judge will find fault with the rest.
fn follows<'a>(
    samples: impl IntoIterator<Item = &'a Sample<'a>>,
    agrees: impl Fn(&'a Sample<'a>) -> bool,
) -> bool {
    let agreements: Vec<_> = samples.into_iter().map(agrees).collect();
    let agreeing = agreements.iter().filter(|&&agrees| agrees).count();
    agreeing >= MIN_SAMPLES && 4 * agreeing >= 3 * agreements.len()
}

fn varies(samples: &[Sample]) -> bool {
    samples.iter().any(|sample| sample.value != samples[0].value)
}

impl Sample<'_> {
    fn is_typed_count(&self) -> bool {
        self.round.play.is_some_and(|play| play.count == self.value)
    }

    fn is_computers_count(&self) -> bool {
        self.round.reply.is_some_and(|reply| reply.count == self.value)
    }

    fn is_new_pile(&self) -> bool {
        [&self.round.middle, &self.round.after].iter().any(|pile| pile.left() == self.value)
    }
}

fn add_roles_in_stones(
    rulebook: &Rulebook,
    reading: &mut Reading,
    samples: &BTreeMap<Slot, Vec<Sample>>,
    recordings: &[Recording],
) {
    let start_shapes = start_shapes(recordings);
    let mut strays = Vec::new();
    for (slot, samples) in samples {
        let known = reading.role_of(slot);
        match role_in_stones(rulebook, samples, start_shapes.contains(&slot.shape)) {
            Some(Role::Stray) if known.is_none() => strays.push(slot),
            Some(role) if known.is_none() || role == Role::EachCount => {
                reading.assign(slot.clone(), role)
            }
            _ => {}
        }
    }
    if !rulebook.has_computer() || reading.tells_moves() {
        return;
    }
    // A count that is always wrong follows nothing, or follows the pile. Only its label shows it.
    let is_labelled =
        |slot: &&Slot| !start_shapes.contains(&slot.shape) && is_labelled_as_count(slot);
    if let Some(slot) = samples.keys().find(is_labelled) {
        return reading.assign(slot.clone(), Role::Count);
    }
    for slot in strays {
        reading.assign(slot.clone(), Role::Stray);
    }
}

/// Whether the words just before a slot are like "the computer took". A shape has no final s.
fn is_labelled_as_count(slot: &Slot) -> bool {
    const VERBS: [&str; 8] =
        ["take", "took", "remove", "removed", "pick", "picked", "choose", "chose"];
    let label = slot.shape.split('#').nth(slot.index).unwrap_or_default();
    VERBS.iter().filter_map(|verb| label.strip_suffix(verb)).any(|who| who.ends_with("computer"))
}

fn role_in_stones(rulebook: &Rulebook, samples: &[Sample], is_at_start: bool) -> Option<Role> {
    let nth = |repeat| samples.iter().filter(move |sample| sample.repeat == repeat);
    if follows(nth(0), Sample::is_typed_count) && follows(nth(1), Sample::is_computers_count) {
        return Some(Role::EachCount);
    }
    if !varies(samples) {
        // A computer may always take the same. A line of the rules has such numbers too.
        let is_own_line =
            !is_at_start && samples[0].clause.values.len() == 1 && !samples[0].is_question;
        let is_count = follows(samples, Sample::is_computers_count)
            && !follows(samples, Sample::is_typed_count);
        return (is_own_line && is_count).then_some(Role::Count);
    }
    let is_most = |sample: &Sample| {
        let most = rulebook.rules.most_from(sample.round.after.piles().largest());
        sample.value == i64::from(most)
    };
    let is_old_pile = |sample: &Sample| sample.value == sample.round.before.left();
    let is_mover = |sample: &Sample| sample.value == [1, 2][sample.round.to_move];
    let midgame = samples.iter().filter(|sample| sample.round.winner.is_none());
    if !rulebook.has_computer() && follows(midgame, is_mover) {
        return Some(Role::Mover);
    }
    if follows(samples, Sample::is_typed_count) || follows(samples, is_old_pile) {
        return None;
    }
    if follows(samples, Sample::is_computers_count) {
        return Some(Role::Count);
    }
    if samples.iter().all(is_most) {
        return None;
    }
    // A pile that is worked out from the size, and not from the last pile, is right only at first.
    let first: Vec<_> = samples.iter().filter(|sample| sample.round_index == 1).collect();
    let is_right_at_first = first.len() > MIN_SAMPLES
        && first.iter().any(|sample| sample.value != first[0].value)
        && first.iter().all(|sample| sample.value == sample.round.middle.left());
    let is_pile = follows(samples, |it| it.is_new_pile() || is_old_pile(it));
    if is_pile && could_be_pile(rulebook, samples.iter().map(|sample| sample.value))
        || is_right_at_first
    {
        return Some(Role::Pile);
    }
    // Limits only fall in the course of a game, and totals only rise.
    let firsts: Vec<_> = nth(0).collect();
    let steps = || firsts.windows(2).filter(|pair| pair[1].round_index == pair[0].round_index + 1);
    let rises = steps().any(|pair| pair[1].value > pair[0].value);
    let falls = steps().any(|pair| pair[1].value < pair[0].value);
    (rises && falls).then_some(Role::Stray)
}

/// Finds where a program of chips or squares says its computer's move.
fn add_roles_of_reply(reading: &mut Reading, samples: &BTreeMap<Slot, Vec<Sample>>) {
    let is_typed_pile = |it: &Sample| it.round.play.is_some_and(|play| play.pile == it.value);
    let is_computers_pile =
        |it: &Sample| it.round.reply.is_some_and(|reply| reply.pile == it.value);
    let is_chips = |samples: &[Sample]| samples[0].round.middle.counts().len() == 2;
    // The computer of chips copies the count, so only the pile tells its move from the player's.
    let mut said_back = BTreeSet::new();
    for (slot, samples) in samples {
        if is_chips(samples) && varies(samples) && follows(samples, is_typed_pile) {
            said_back.insert(&slot.shape);
        }
    }
    for (slot, samples) in samples {
        let is_row_of_marks = samples[0].clause.values[slot.index].marks.is_some();
        if reading.role_of(slot).is_some() || !(varies(samples) || is_row_of_marks) {
            continue;
        }
        // Where both moves are told in the same words, the computer's comes second.
        let is_told_twice =
            follows(samples.iter().filter(|it| it.repeat == 1), Sample::is_computers_count);
        if is_chips(samples)
            && follows(samples.iter().filter(|it| it.repeat == 1), is_computers_pile)
            || is_chips(samples) && follows(samples, is_computers_pile)
        {
            reading.assign(slot.clone(), Role::FromPile);
        } else if is_told_twice {
            reading.assign(slot.clone(), Role::Count);
        } else if said_back.contains(&slot.shape) {
            reading.assign(slot.clone(), Role::Echo);
        } else if follows(samples, Sample::is_computers_count) {
            reading.assign(slot.clone(), Role::Count);
        }
    }
    // A small number that comes after the count is the pile, even if it is always the wrong one.
    for (slot, samples) in samples {
        let is_after_count = slot.index > 0
            && reading.role_of(&Slot { shape: slot.shape.clone(), index: slot.index - 1 })
                == Some(Role::Count);
        let is_small = samples.iter().all(|sample| (-3..=5).contains(&sample.value));
        if is_chips(samples) && is_after_count && is_small && !reading.has(Role::FromPile) {
            reading.assign(slot.clone(), Role::FromPile);
        }
    }
}

fn steady_shapes(recordings: &[Recording], games: &[Played]) -> BTreeSet<String> {
    let mut counts = BTreeMap::<&String, BTreeSet<i64>>::new();
    for (_, round, page) in known_rounds(recordings, games) {
        for clause in &page.clauses {
            counts.entry(&clause.shape).or_default().extend(round.reply.map(|reply| reply.count));
        }
    }
    counts.retain(|_, counts| counts.len() > 1);
    counts.into_keys().cloned().collect()
}
