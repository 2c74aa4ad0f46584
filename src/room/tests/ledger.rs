//! What the records would hold of the tournaments, against which their tables are checked.
//!
//! The export counts a point for each game won and for each of a player's byes.

use super::script::Step;
use crate::room::data::tournament::{TOP_ROWS, Tournament};
use crate::room::*;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Ledger {
    games: Vec<Won>,
    /// Each player's byes in the tournaments whose tables the room no longer has.
    earlier_byes: BTreeMap<Name, u32>,
    /// Guests whose row or seat a student has taken over.
    merged: BTreeSet<Name>,
    /// Students whom the teacher has given a second seat's wins, once the tournament was over.
    given_two_seats: BTreeSet<Name>,
    pub merged_entrants: usize,
    pub false_starts: usize,
    pub ways_to_win: BTreeSet<&'static str>,
}

struct Won {
    tournament: u32,
    winner: Name,
    loser: Name,
}

impl Ledger {
    pub fn enter(&mut self, before: &Room, room: &Room, step: &Step, effects: &Effects) {
        let is_gone = |table: &&Tournament| room.tables().all(|kept| kept.number != table.number);
        for table in before.tables().filter(is_gone) {
            if table.is_over() {
                for (&name, entrant) in &table.entrants {
                    *self.earlier_byes.entry(name).or_default() += entrant.byes;
                }
            } else {
                self.false_starts += 1;
            }
        }
        // The records take the games of a batch before its merges.
        for event in &effects.events {
            if let RoomEvent::Finished(game) = event
                && let Some(record) = game.record(Date(1))
                && let Some(tournament) = record.tournament
                && let Some(side) = record.winner
            {
                let player = |side| game.live.seat(side).unwrap().player;
                self.games.push(Won {
                    tournament,
                    winner: player(side),
                    loser: player(side.other()),
                });
                self.ways_to_win.insert(record.reason);
            }
        }
        for event in &effects.events {
            if let &RoomEvent::Merged { guest, student } = event {
                self.merge(before, step, guest, student);
            }
        }
    }

    fn merge(&mut self, before: &Room, step: &Step, guest: Name, student: Name) {
        self.merged.insert(guest);
        self.merged_entrants += usize::from(before.is_entrant(guest));
        let had_two_seats =
            |table: &Tournament| table.is_over() && table.are_two_players(guest, student);
        if matches!(step, Step::Teacher(_)) && before.tables().any(had_two_seats) {
            self.given_two_seats.insert(student);
        }
        let byes = self.earlier_byes.remove(&guest).unwrap_or(0);
        *self.earlier_byes.entry(student).or_default() += byes;
        for game in &mut self.games {
            if game.winner == guest && game.loser != student {
                game.winner = student;
            } else if game.loser == guest && game.winner != student {
                game.loser = student;
            }
        }
    }

    pub fn check(&self, room: &Room, step: &Step) {
        for table in room.tables() {
            self.check_wins(table, step);
        }
        for player in room.players.iter() {
            let rows = room.tables().filter_map(|table| table.entrants.get(&player.name));
            let in_tables: u32 = rows.map(|entrant| entrant.byes).sum();
            let earlier = self.earlier_byes.get(&player.name).unwrap_or(&0);
            assert_eq!(player.byes(), earlier + in_tables, "{} after {step:?}", player.name);
        }
        check_places(room, step);
    }

    fn check_wins(&self, table: &Tournament, step: &Step) {
        for (&name, entrant) in &table.entrants {
            let context = || format!("{name}: {entrant:?} after {step:?}");
            assert!(!self.merged.contains(&name), "{}", context());
            assert_eq!(entrant.earned.len(), entrant.points as usize, "{}", context());

            let is_theirs = |game: &&Won| game.tournament == table.number && game.winner == name;
            let wins = self.games.iter().filter(is_theirs).count() as u32;
            assert_eq!(entrant.points, wins + entrant.byes, "{}", context());

            if !self.given_two_seats.contains(&name) {
                for round in 1..=table.round {
                    let earned = entrant.earned.iter().filter(|point| point.round == round);
                    let seats: BTreeSet<_> = earned.clone().map(|point| point.against).collect();
                    assert!(seats.len() <= 1 && earned.count() <= 2, "{}", context());
                }
            }
        }
        if table.is_over() && self.games.iter().all(|game| game.tournament != table.number) {
            let points: u32 = table.entrants.values().map(|entrant| entrant.points).sum();
            assert_eq!(points, 0, "a false start has given points, after {step:?}");
        }
    }
}

/// The places follow from the figures beside them, and a player's `standings` has the same rows.
fn check_places(room: &Room, step: &Step) {
    let Some(view) = room.tournament_view() else { return };
    for row in &view.standings {
        let ahead = view.standings.iter().filter(|other| {
            (other.points, other.opponents_points) > (row.points, row.opponents_points)
        });
        assert_eq!(row.place as usize, ahead.count() + 1, "{} after {step:?}", row.who.name);
    }
    assert_eq!(view.summary.entrants, view.standings.len(), "after {step:?}");

    let figures = |row: &Row| (row.who.name, row.place, row.points);
    let top = view.standings.iter().take(TOP_ROWS).map(figures);
    let told = room.standings_for(Name::LAST).unwrap().standings;
    assert!(told.iter().map(figures).eq(top), "after {step:?}");
}
