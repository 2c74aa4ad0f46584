//! The tournament's bookkeeping: who has entered, who meets whom, the points and the places.
//!
//! A point is a game that was won, or a bye. The records count the same games and byes, so a
//! function here that takes a bye back says so, and its caller takes it from the player too.

use crate::game::swiss;
use crate::room::data::name::Name;
use crate::room::data::tournament::{Entrant, Pairing, Phase, Point, TOP_ROWS, Tournament};
use fastrand::Rng;
use std::collections::BTreeSet;

/// A field up to this size is ranked after every game, and a larger one at each tick.
const SMALL_FIELD: usize = 256;
/// Of those who share first place, no more than this are named to the players.
const LEADERS_NAMED: usize = 10;

impl Entrant {
    /// Takes away the points that `is_lost` picks. Returns how many of them were byes.
    fn lose_points(&mut self, mut is_lost: impl FnMut(&Point) -> bool) -> u32 {
        let mut byes = 0;
        for point in self.earned.extract_if(.., |point| is_lost(point)) {
            self.points = self.points.saturating_sub(1);
            byes += u32::from(point.is_bye());
        }
        self.byes = self.byes.saturating_sub(byes);
        byes
    }

    /// Adds the row of the same person under another name. A person has a bye only in a round in
    /// which they have no other point, so some byes may be taken back. Returns how many.
    fn absorb(&mut self, other: Self) -> u32 {
        self.points += other.points;
        self.byes += other.byes;
        self.starts += other.starts;
        self.withdrawn &= other.withdrawn;
        self.earned.extend(other.earned);
        self.met.extend(other.met);

        let wins = self.earned.iter().filter(|point| !point.is_bye());
        let mut rounds_with_a_point: BTreeSet<_> = wins.map(|point| point.round).collect();
        self.lose_points(|point| point.is_bye() && !rounds_with_a_point.insert(point.round))
    }
}

impl Tournament {
    /// These entrants in the order in which they joined, which a round robin's schedule goes by.
    fn in_order(&self, names: impl Iterator<Item = Name>) -> Vec<swiss::Entrant<'_, Name>> {
        let mut entrants: Vec<_> =
            names.filter_map(|name| Some((name, self.entrants.get(&name)?))).collect();
        entrants.sort_unstable_by_key(|(_, entrant)| entrant.joined);
        entrants
            .into_iter()
            .map(|(name, entrant)| swiss::Entrant {
                id: name,
                points: entrant.points,
                met: &entrant.met,
                byes: entrant.byes,
                starts: entrant.starts,
            })
            .collect()
    }

    /// Works out the places. Those who are level on points and on the tie-break share one: 1, 2, 2, 4.
    pub(super) fn rank(&mut self) {
        let mut placings = swiss::rank(&self.in_order(self.entrants.keys().copied()));
        placings.retain(|placing| self.lists(placing.id));
        let has_winner = self.listed().any(|(_, entrant)| entrant.has_won_a_game());
        let figures = |placing: &swiss::Placing<Name>| (placing.points, placing.opponents_points);
        self.leaders.clear();
        let mut place = 1;
        for level in placings.chunk_by(|one, other| figures(one) == figures(other)) {
            if place == 1 && has_winner {
                self.leaders.extend(level.iter().take(LEADERS_NAMED).map(|placing| placing.id));
            }
            for placing in level {
                self.entrants.entry(placing.id).and_modify(|entrant| {
                    entrant.place = place;
                    entrant.shares_place = level.len() > 1;
                    entrant.opponents_points = placing.opponents_points;
                });
            }
            place += level.len() as u32;
        }
        self.top = placings.iter().take(TOP_ROWS).map(|placing| placing.id).collect();
        self.rows = placings.len();
        self.is_unranked = false;
    }

    fn rank_soon(&mut self) {
        self.is_unranked = true;
        if self.entrants.len() <= SMALL_FIELD || self.is_over() {
            self.rank();
        }
    }

    pub(super) fn turn_to_next_round(&mut self, dice: &mut Rng) {
        self.round += 1;
        self.phase = Phase::Playing;
        self.bye = None;
        self.has_restarted = false;
        self.pairings.clear();
        let last = self.position;
        while self.fresh && self.position == last {
            self.position = swiss::fresh_position(self.game, dice);
        }
    }

    /// Puts a player on the table. One who was withdrawn earlier finds their points again.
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

    /// Drops a player's pairing from this round, as if the two had never been paired.
    pub(super) fn unpair(&mut self, name: Name) {
        let Some(index) = self.entrants.get(&name).and_then(|entrant| entrant.pairing) else {
            return;
        };
        let pairing = self.pairings.remove(index);
        for player in pairing.players {
            let Some(entrant) = self.entrants.get_mut(&player) else { continue };
            let opponent = pairing.opponent_of(player);
            if let Some(latest) = entrant.met.iter().rposition(|&met| met == opponent) {
                entrant.met.remove(latest);
            }
            if player == pairing.players[0] {
                entrant.starts = entrant.starts.saturating_sub(1);
            }
        }
        self.index_pairings();
        self.rank_soon();
    }

    /// Tells each entrant which pairing is theirs. A merge can leave one name in two pairings, and
    /// then it is the one that is not over.
    fn index_pairings(&mut self) {
        for entrant in self.entrants.values_mut() {
            entrant.pairing = None;
        }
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
        pairing.game = None;
        pairing.games_over += 1;
        if let Some(name) = winner {
            pairing.wins[pairing.index_of(name)] += 1;
            let loser = pairing.opponent_of(name);
            self.give_point(name, Some(loser));
            // This can no longer turn out to be a false start.
            self.previous = None;
        }
        self.rank_soon();
        self.pairings[index]
    }

    /// Takes back a player's bye in the present round. Returns how many that was: one or none.
    pub(super) fn take_back_bye(&mut self, name: Name) -> u32 {
        let round = self.round;
        let Some(entrant) = self.entrants.get_mut(&name) else { return 0 };
        let byes = entrant.lose_points(|point| point.is_bye() && point.round == round);
        self.bye.take_if(|bye| *bye == name);
        self.rank_soon();
        byes
    }

    /// Takes back every bye of every round. Returns who had them, and how many each.
    pub(super) fn take_back_all_byes(&mut self) -> Vec<(Name, u32)> {
        self.bye = None;
        let holders = self.entrants.iter_mut().filter(|(_, entrant)| entrant.byes > 0);
        holders.map(|(&name, entrant)| (name, entrant.lose_points(Point::is_bye))).collect()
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

    /// Whether one row for both would be unfair: they have both won games in one round, or the
    /// guest has beaten the student.
    pub fn are_two_players(&self, guest: Name, student: Name) -> bool {
        let wins_of = |name| self.points_of(name).iter().filter(|point| !point.is_bye());
        wins_of(guest).any(|win| {
            win.against == Some(student) || wins_of(student).any(|own| own.round == win.round)
        })
    }

    /// Gives the student the guest's row. Returns how many byes that takes back.
    pub(super) fn merge(&mut self, guest: Name, student: Name) -> u32 {
        let Some(mut guests_row) = self.entrants.remove(&guest) else { return 0 };
        // The records too leave a game between the two as it is, so nobody gains by beating themself.
        guests_row.lose_points(|point| point.against == Some(student));
        let blank = Entrant { joined: guests_row.joined, withdrawn: true, ..Entrant::default() };
        let row = self.entrants.entry(student).or_insert(blank);
        let byes_taken_back = row.absorb(guests_row);
        row.met.retain(|&opponent| opponent != guest && opponent != student);

        let in_rows = self.entrants.values_mut().flat_map(|entrant| {
            let beaten = entrant.earned.iter_mut().filter_map(|point| point.against.as_mut());
            entrant.met.iter_mut().chain(beaten)
        });
        let between_others = self.pairings.iter_mut().filter(|one| !one.players.contains(&student));
        let in_pairings = between_others.flat_map(|pairing| &mut pairing.players);
        for name in in_rows.chain(in_pairings).chain(&mut self.bye) {
            if *name == guest {
                *name = student;
            }
        }
        self.index_pairings();
        self.rank();
        byes_taken_back
    }
}
