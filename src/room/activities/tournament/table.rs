//! The tournament's bookkeeping: who has entered, who meets whom, the points and the places.

use crate::game::swiss;
use crate::room::data::name::Name;
use crate::room::data::tournament::{Entrant, Pairing, Phase, Point, Tournament};
use fastrand::Rng;
use std::collections::BTreeSet;

/// A field up to this size is ranked after every game, and a larger one at each tick.
const SMALL_FIELD: usize = 256;
/// Of those who share first place, no more than this are named to the players.
const LEADERS_NAMED: usize = 10;

impl Tournament {
    /// In the order in which they joined, which a round robin's schedule goes by.
    fn in_order(&self, names: impl Iterator<Item = Name>) -> Vec<swiss::Entrant<'_, Name>> {
        let mut entrants: Vec<_> =
            names.filter_map(|id| Some((id, self.entrants.get(&id)?))).collect();
        entrants.sort_unstable_by_key(|(_, entrant)| entrant.joined);
        let entrants =
            entrants.into_iter().map(|(id, &Entrant { points, ref met, byes, starts, .. })| {
                swiss::Entrant { id, points, met, byes, starts }
            });
        entrants.collect()
    }

    /// Those who are level on points and on the tie-break share a place: 1, 2, 2, 4.
    pub(super) fn rank(&mut self) {
        let mut placings = swiss::rank(&self.in_order(self.entrants.keys().copied()));
        placings.retain(|placing| !self.entrants[&placing.id].withdrawn);
        let has_results = self.listed().any(|(_, entrant)| entrant.points > entrant.byes);
        let figures = |placing: &swiss::Placing<Name>| (placing.points, placing.opponents_points);
        self.leaders.clear();
        let mut place = 1;
        for level in placings.chunk_by(|one, other| figures(one) == figures(other)) {
            if place == 1 && has_results {
                self.leaders.extend(level.iter().take(LEADERS_NAMED).map(|placing| placing.id));
            }
            for placing in level {
                self.entrants.entry(placing.id).and_modify(|entrant| {
                    (entrant.place, entrant.shares_place) = (place, level.len() > 1);
                    entrant.opponents_points = placing.opponents_points;
                });
            }
            place += level.len() as u32;
        }
        (self.rows, self.is_unranked) = (placings.len(), false);
    }

    fn rank_soon(&mut self) {
        self.is_unranked = true;
        if self.entrants.len() <= SMALL_FIELD || self.is_over() {
            self.rank();
        }
    }

    pub(super) fn turn_to_next_round(&mut self, dice: &mut Rng) {
        (self.round, self.phase, self.bye) = (self.round + 1, Phase::Playing, None);
        self.pairings.clear();
        let last = self.position;
        while self.fresh && self.position == last {
            self.position = swiss::fresh_position(self.game, dice);
        }
    }

    /// Someone who was withdrawn and has been let back in finds their points again.
    pub(super) fn enter(&mut self, name: Name, joined: u32) {
        let entrant = self.entrants.entry(name).or_insert(Entrant { joined, ..Entrant::default() });
        entrant.withdrawn = false;
    }

    /// Adds pairings of these entrants to the round. Returns whoever has the bye.
    pub(super) fn pair(&mut self, names: &[Name], dice: &mut Rng) -> Option<Name> {
        let rounds_left = usize::from(self.rounds - self.round + 1);
        let swiss::Round { pairs, bye } =
            swiss::pair(&self.in_order(names.iter().copied()), rounds_left, dice);
        for players @ [first, second] in pairs {
            for (name, opponent) in [(first, second), (second, first)] {
                self.entrants.entry(name).and_modify(|entrant| {
                    entrant.met.push(opponent);
                    entrant.starts += u32::from(name == first);
                });
            }
            self.pairings.push(Pairing { players, wins: [0; 2], games_over: 0, game: None });
        }
        if let Some(name) = bye {
            self.give_point(name, None);
            self.bye = Some(name);
        }
        self.index_pairings();
        self.rank();
        bye
    }

    /// A merge can leave one name in two pairings. The one that is not over is then theirs.
    fn index_pairings(&mut self) {
        self.entrants.values_mut().for_each(|entrant| entrant.pairing = None);
        for (index, pairing) in self.pairings.iter().enumerate() {
            for name in pairing.players {
                if let Some(entrant) = self.entrants.get_mut(&name)
                    && entrant.pairing.is_none_or(|other| self.pairings[other].game.is_none())
                {
                    entrant.pairing = Some(index);
                }
            }
        }
    }

    fn give_point(&mut self, name: Name, against: Option<Name>) {
        if let Some(entrant) = self.entrants.get_mut(&name) {
            entrant.points += 1;
            entrant.byes += u32::from(against.is_none());
            entrant.earned.push(Point { round: self.round, against });
        }
    }

    pub(super) fn count_game(&mut self, index: usize, winner: Option<Name>) -> Pairing {
        let pairing = &mut self.pairings[index];
        (pairing.game, pairing.games_over) = (None, pairing.games_over + 1);
        if let Some(name) = winner {
            let own = usize::from(pairing.players[1] == name);
            pairing.wins[own] += 1;
            let loser = pairing.players[1 - own];
            self.give_point(name, Some(loser));
        }
        self.rank_soon();
        self.pairings[index]
    }

    pub(super) fn withdraw(&mut self, name: Name) {
        self.entrants.entry(name).and_modify(|entrant| entrant.withdrawn = true);
        self.bye.take_if(|bye| *bye == name);
        self.rank();
    }

    /// Drops the pairings of these players in which nobody else has won a game. Returns the
    /// opponents who were still playing them.
    pub(super) fn void_pairings_of(&mut self, gone: &BTreeSet<Name>) -> Vec<Name> {
        let mut stranded = Vec::new();
        self.pairings.retain(|pairing| {
            let stays = pairing.players.map(|name| !gone.contains(&name));
            let is_kept = stays == [true; 2] || (0..2).any(|at| stays[at] && pairing.wins[at] > 0);
            if !is_kept && pairing.game.is_some() {
                stranded.extend(pairing.players.iter().filter(|name| !gone.contains(name)));
            }
            is_kept
        });
        self.index_pairings();
        stranded
    }

    pub(super) fn strike_out(&mut self, gone: &BTreeSet<Name>) {
        self.entrants.retain(|name, entrant| {
            entrant.met.retain(|opponent| !gone.contains(opponent));
            !gone.contains(name)
        });
        self.bye.take_if(|bye| gone.contains(bye));
        self.rank();
    }

    /// Whether one row for both would be unfair: they both have points from one round, or the
    /// guest has a point from beating the student.
    pub fn are_two_players(&self, guest: Name, student: Name) -> bool {
        let earned = |name| self.entrants.get(&name).into_iter().flat_map(|one| &one.earned);
        earned(guest).any(|point| {
            point.against == Some(student) || earned(student).any(|own| own.round == point.round)
        })
    }

    pub(super) fn merge(&mut self, guest: Name, student: Name) {
        if self.are_two_players(guest, student) {
            return self.withdraw(guest);
        }
        let Some(row) = self.entrants.remove(&guest) else { return };
        let blank = Entrant { joined: row.joined, withdrawn: true, ..Entrant::default() };
        let own = self.entrants.entry(student).or_insert(blank);
        own.points += row.points;
        own.byes += row.byes;
        own.starts += row.starts;
        own.withdrawn &= row.withdrawn;
        own.earned.extend(row.earned);
        own.met.extend(row.met);
        own.met.retain(|&opponent| opponent != guest && opponent != student);

        let in_rows = self.entrants.values_mut().flat_map(|entrant| {
            let beaten = entrant.earned.iter_mut().filter_map(|point| point.against.as_mut());
            entrant.met.iter_mut().chain(beaten)
        });
        let between_others = self.pairings.iter_mut().filter(|one| !one.players.contains(&student));
        let in_pairings = between_others.flat_map(|pairing| &mut pairing.players);
        for name in in_rows.chain(in_pairings).chain(&mut self.bye).filter(|name| **name == guest) {
            *name = student;
        }
        self.index_pairings();
        self.rank_soon();
    }
}
