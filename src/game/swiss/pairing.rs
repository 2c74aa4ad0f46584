//! Who meets whom in the next round.

use super::matching::maximise;
use super::{Entrant, Round};
use fastrand::Rng;
use std::cmp::Reverse;

/// How many unplayed rounds of a round robin are tried, to find the one with the closest scores.
const ROUNDS_COMPARED: usize = 16;

/// Pairs equal scores, with as few repeated pairs and second byes as there can be. What must
/// repeat is what has happened least often, and then longest ago.
///
/// `entrants` are those present, in the order in which they joined, and `rounds_left` includes
/// this round. Pairing by score can lead to a dead end when there are more rounds than half the
/// entrants, so those follow a round robin's schedule for as long as the same people are present.
pub fn pair<Id: Clone + PartialEq>(
    entrants: &[Entrant<'_, Id>],
    rounds_left: usize,
    rng: &mut Rng,
) -> Round<Id> {
    let fewest_byes = entrants.iter().map(|entrant| entrant.byes).min().unwrap_or(0);
    let field = Field { entrants, fewest_byes };
    let played = entrants.iter().map(|entrant| entrant.met.len() + entrant.byes as usize).max();
    let is_long = played.unwrap_or(0).saturating_add(rounds_left) > field.seats() / 2;
    let scheduled = if is_long { field.by_schedule(rng) } else { None };
    let mut tables = scheduled.unwrap_or_else(|| field.by_score(rng));
    tables.sort_by_key(|table| Reverse(table.map(|seat| field.points(seat)).iter().sum::<u64>()));

    let mut round = Round { pairs: Vec::new(), bye: None };
    for mut table in tables {
        rng.shuffle(&mut table);
        match table.map(|seat| entrants.get(seat)) {
            [Some(a), Some(b)] if b.starts < a.starts => {
                round.pairs.push([&b.id, &a.id].map(Id::clone))
            }
            [Some(a), Some(b)] => round.pairs.push([&a.id, &b.id].map(Id::clone)),
            [a, b] => round.bye = a.or(b).map(|entrant| entrant.id.clone()),
        }
    }
    round
}

/// How often and how recently two entrants have met. The lesser value is the better pairing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Meetings {
    times: usize,
    games_since: Reverse<usize>,
}

impl Meetings {
    const NONE: Self = Self { times: 0, games_since: Reverse(usize::MAX) };
}

/// A seat is an index into `entrants`. An odd field has one extra, empty seat, and whoever is
/// paired with it has the bye.
struct Field<'a, Id> {
    entrants: &'a [Entrant<'a, Id>],
    fewest_byes: u32,
}

impl<Id: PartialEq> Field<'_, Id> {
    fn seats(&self) -> usize {
        self.entrants.len().next_multiple_of(2)
    }

    fn points(&self, seat: usize) -> u64 {
        self.entrants.get(seat).map_or(0, |entrant| entrant.points.into())
    }

    fn meetings(&self, a: usize, b: usize) -> Meetings {
        let remembered = |one: &Entrant<Id>, other: &Entrant<Id>| {
            let since = one.met.iter().rev().position(|id| *id == other.id);
            since.map_or(Meetings::NONE, |since| Meetings {
                times: one.met.iter().filter(|&id| *id == other.id).count(),
                games_since: Reverse(since),
            })
        };
        match (self.entrants.get(a), self.entrants.get(b)) {
            (Some(a), Some(b)) => remembered(a, b).max(remembered(b, a)),
            (a, b) => {
                let extra_byes = a.or(b).map_or(0, |entrant| entrant.byes - self.fewest_byes);
                Meetings { times: extra_byes as usize, ..Meetings::NONE }
            }
        }
    }

    fn fewest_meetings(&self, seats: &[usize]) -> Option<Meetings> {
        let with_earlier = |index: usize| {
            seats[..index].iter().map(move |&earlier| self.meetings(earlier, seats[index]))
        };
        (0..seats.len()).flat_map(with_earlier).min()
    }

    /// Returns a round of a round robin that is still to be played, if there is one. In the circle
    /// method the last seat is the hub, the others stand in a circle, and each round pairs the hub with
    /// one of them and the rest across the circle.
    fn by_schedule(&self, rng: &mut Rng) -> Option<Vec<[usize; 2]>> {
        let hub = self.seats().checked_sub(1)?;
        let tables = |round: usize| {
            let across =
                (1..=hub / 2).map(move |by| [(round + by) % hub, (round + hub - by) % hub]);
            across.chain([[round, hub]])
        };
        let everyone: Vec<_> = (0..self.entrants.len()).collect();
        let all_may_have_met = self.entrants.iter().all(|one| one.met.len() + 1 >= everyone.len());
        let least = if all_may_have_met { self.fewest_meetings(&everyone) } else { None };
        let laps = least.map_or(0, |least| least.times);
        let is_due = |[a, b]: [usize; 2]| {
            self.meetings(a, b).times <= if b < self.entrants.len() { laps } else { 0 }
        };
        let mut rounds: Vec<_> = (0..hub).collect();
        rng.shuffle(&mut rounds);
        let due = rounds.into_iter().filter(|&round| tables(round).all(is_due));
        let best = due.take(ROUNDS_COMPARED).min_by_key(|&round| {
            let gaps = tables(round).map(|[a, b]| self.points(a).abs_diff(self.points(b)));
            (tables(round).map(|[a, b]| self.meetings(a, b)).max(), gaps.sum::<u64>())
        });
        best.map(|round| tables(round).collect())
    }

    /// Pairs the highest scores with each other, and so on down, with as few repeats as there can be.
    fn by_score(&self, rng: &mut Rng) -> Vec<[usize; 2]> {
        let mut order: Vec<_> = (0..self.entrants.len()).collect();
        rng.shuffle(&mut order);
        order.sort_by_key(|&seat| Reverse(self.points(seat)));
        let mut bye = Vec::new();
        if self.seats() > order.len() {
            let lowest =
                order.iter().rposition(|&seat| self.entrants[seat].byes == self.fewest_byes);
            bye.extend(lowest.map(|place| order.remove(place)));
            bye.push(self.entrants.len());
        }

        // A player who has already met everyone free at their score moves down to the next score.
        let mut tables = Vec::new();
        let mut single = Vec::new();
        for equals in order.chunk_by(|&a, &b| self.points(a) == self.points(b)) {
            single.extend(equals);
            tables.extend(self.seat(&mut single, &[], Meetings::NONE));
        }
        // To seat those who are still single, other pairs are split: the lowest scores first, and
        // the bye last.
        tables.reverse();
        tables.extend(<[usize; 2]>::try_from(bye));
        tables = self.seat(&mut single, &tables, Meetings::NONE);
        while let Some(least) = self.fewest_meetings(&single) {
            tables.extend(self.seat(&mut single, &[], least));
        }
        tables
    }

    /// Pairs as many of `single` as it can, and may rearrange `tables` to do so. No pair has met
    /// more than `most`. Those who remain unpaired are left in `single`.
    fn seat(
        &self,
        single: &mut Vec<usize>,
        tables: &[[usize; 2]],
        most: Meetings,
    ) -> Vec<[usize; 2]> {
        let seats = [tables.as_flattened(), single].concat();
        // The two seats of a table are neighbours in `seats`, so their indexes differ in the last bit.
        let mut mates: Vec<_> =
            (0..seats.len()).map(|index| (index < 2 * tables.len()).then_some(index ^ 1)).collect();
        maximise(&mut mates, |a, b| self.meetings(seats[a], seats[b]) <= most);
        single.clear();
        let mut seated = Vec::new();
        for (index, mate) in mates.into_iter().enumerate() {
            match mate {
                Some(mate) if index < mate => seated.push([seats[index], seats[mate]]),
                Some(_) => {}
                None => single.push(seats[index]),
            }
        }
        seated
    }
}
