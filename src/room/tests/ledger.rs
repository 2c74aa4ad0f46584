//! What the records would hold of the latest tournament, against which its table is checked.

use super::script::Step;
use crate::room::*;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Ledger {
    tournament: u32,
    games: Vec<Won>,
    byes: BTreeMap<Name, u32>,
    /// Guests whose row or seat a student has taken over.
    merged: BTreeSet<Name>,
    /// Students into whom a rival was merged after the end, which changes the records alone.
    merged_late: BTreeSet<Name>,
    pub merged_entrants: usize,
    pub ways_to_win: BTreeSet<&'static str>,
}

struct Won {
    round: u16,
    winner: Name,
    loser: Name,
}

impl Ledger {
    pub fn enter(&mut self, before: &Room, room: &Room, effects: &Effects) {
        if std::mem::replace(&mut self.tournament, room.counters.tournaments) != self.tournament {
            (self.games, self.byes, self.merged_late) = Default::default();
        }
        // The records take the games of a batch before its merges.
        for event in &effects.events {
            if let Event::Finished(game) = event
                && let Purpose::Tournament { number, round } = game.live.purpose
                && let Some(record) = game.record(Date(1)).filter(|_| number == self.tournament)
                && let Some(side) = record.winner
            {
                let [winner, loser] =
                    [side, side.other()].map(|side| game.live.seat(side).unwrap().player);
                self.games.push(Won { round, winner, loser });
                self.ways_to_win.insert(record.reason);
            }
        }
        let mut inherited = BTreeMap::new();
        for event in &effects.events {
            if let &Event::Merged { guest, student } = event {
                inherited.insert(student, before.players[guest].byes());
                self.merge(before, guest, student);
            }
        }
        for player in room.players.iter() {
            let had = before.players.get(player.name).map_or(0, |player| player.byes());
            let new = player.byes() - had - inherited.get(&player.name).unwrap_or(&0);
            *self.byes.entry(player.name).or_default() += new;
        }
    }

    fn merge(&mut self, before: &Room, guest: Name, student: Name) {
        self.merged.insert(guest);
        self.merged_entrants += usize::from(before.is_entrant(guest));
        if before
            .tournament
            .as_ref()
            .is_some_and(|one| one.is_over() && one.are_two_players(guest, student))
        {
            self.merged_late.insert(student);
        }
        let byes = self.byes.remove(&guest).unwrap_or(0);
        *self.byes.entry(student).or_default() += byes;
        for game in
            self.games.iter_mut().filter(|game| ![game.winner, game.loser].contains(&student))
        {
            for name in
                [&mut game.winner, &mut game.loser].into_iter().filter(|name| **name == guest)
            {
                *name = student;
            }
        }
    }

    pub fn check(&self, room: &Room, step: &Step) {
        let (Some(tournament), Some(view)) = (&room.tournament, room.tournament_view()) else {
            return;
        };
        let mut ranked = BTreeSet::new();
        for row in &view.standings {
            let (name, entrant) = (row.who.name, &tournament.entrants[&row.who.name]);

            // Nobody is ranked twice, or has the points of two seats.
            assert!(ranked.insert(name) && !self.merged.contains(&name), "{name} after {step:?}");
            for round in 1..=tournament.round {
                let earned = entrant.earned.iter().filter(|point| point.round == round);
                let sources: BTreeSet<_> = earned.clone().map(|point| point.against).collect();
                assert!(sources.len() <= 1 && earned.count() <= 2, "{entrant:?} after {step:?}");
            }

            // The places follow from the figures beside them.
            let ahead = view.standings.iter().filter(|other| {
                (other.points, other.opponents_points) > (row.points, row.opponents_points)
            });
            assert_eq!(row.place as usize, ahead.count() + 1, "{name} after {step:?}");

            // Every point has a game, a forfeit or a bye behind it.
            assert_eq!(entrant.earned.len(), row.points as usize, "{name} after {step:?}");
            let wins = || self.games.iter().filter(|game| game.winner == name);
            let byes = self.byes.get(&name).copied().unwrap_or(0);
            for point in &entrant.earned {
                let is_backed = match point.against {
                    Some(_) => wins().any(|game| game.round == point.round),
                    None => byes > 0,
                };
                assert!(is_backed, "{point:?} of {name} after {step:?}");
            }

            // The table agrees with the records.
            if !self.merged_late.contains(&name) {
                assert_eq!(row.points, wins().count() as u32 + byes, "{name} after {step:?}");
            }
        }
        assert_eq!(view.summary.entrants, ranked.len(), "after {step:?}");
    }
}
