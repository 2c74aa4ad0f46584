//! The SQL that puts one batch into the file.
//!
//! Every statement finds its rows by an index, so that its cost does not grow with the room's history.

use super::batch::Pending;
use super::cells::{encode_moves, encode_skills, timestamp};
use super::schema::COMPUTER;
use super::{
    Finished, Merge, Participant, PlayerRecord, Problem, addresses, erasing, rooms, saved_room,
};
use crate::game::Side;
use rusqlite::types::FromSql;
use rusqlite::{Connection, OptionalExtension, Params, Result, params};
use std::collections::HashSet;
use std::time::SystemTime;

/// A condition on a row's `run`, which holds for the runs that share their generated names with run
/// `?1`. Those are all the runs of room `?2`, or with no room that run alone.
macro_rules! in_own_runs {
    () => {
        "run BETWEEN iif(?2 IS NULL, ?1, 0) AND ?1 AND (SELECT room FROM runs WHERE id = run) IS ?2"
    };
}

/// One start of a server.
pub struct Run {
    pub id: i64,
    pub room: Option<i64>,
    pub started_at: String,
}

pub struct Writing<'a> {
    /// It is in a transaction, which the caller commits.
    pub connection: &'a Connection,
    pub run: &'a Run,
}

impl Writing<'_> {
    /// Writing the same again changes nothing, which matters because a commit that reported a
    /// failure may still have happened.
    pub fn write(&self, pending: &Pending) -> Result<(), Problem> {
        self.keep_run()?;
        // This must come before the games, which give a player their first row in this run.
        let renamed = self.find_renamed(pending)?;
        self.games(&pending.games)?;
        for player in renamed {
            self.rename(player)?;
        }
        for player in pending.players.values() {
            self.player(player)?;
        }
        for merge in &pending.merges {
            self.merge(merge)?;
        }
        // Byes come after the merges, since a student's total includes the guest's.
        let merged: HashSet<_> = pending.merges.iter().map(|merge| &merge.guest).collect();
        for player in pending.players.values().filter(|player| !merged.contains(&player.name)) {
            self.byes(player)?;
        }
        if let Some(room) = self.run.room {
            self.room(room, pending)?;
            for name in &pending.deleted_students {
                self.delete_student(room, name)?;
            }
        }
        Ok(())
    }

    fn execute(&self, sql: &str, values: impl Params) -> Result<()> {
        let mut statement = self.connection.prepare_cached(sql)?;
        statement.execute(values)?;
        #[cfg(test)]
        super::tests::history::count_steps(&statement);
        Ok(())
    }

    /// The first value of the first row, if there is a row.
    fn look_up<T: FromSql>(&self, sql: &str, values: impl Params) -> Result<Option<T>> {
        let mut statement = self.connection.prepare_cached(sql)?;
        let found = statement.query_row(values, |row| row.get(0)).optional()?;
        #[cfg(test)]
        super::tests::history::count_steps(&statement);
        Ok(found)
    }

    /// Checks that the run is still ours. If somebody deletes its lock file, it can be pruned, and
    /// another server can take its room.
    fn keep_run(&self) -> Result<(), Problem> {
        let Run { id, room, started_at } = self.run;
        match *room {
            Some(room) if rooms::newest_run(self.connection, room)? != Some(*id) => {
                Err(Problem::RoomTaken)
            }
            Some(_) => Ok(()),
            None => {
                let insert = "INSERT OR IGNORE INTO runs (id, started_at) VALUES (?1, ?2)";
                Ok(self.execute(insert, params![id, started_at])?)
            }
        }
    }

    fn games(&self, games: &[Finished]) -> Result<()> {
        let mut has_row = HashSet::new();
        for finished in games {
            self.game(finished)?;
            for Participant { name, real_name, bot, .. } in finished.players.iter().flatten() {
                if has_row.insert(name) {
                    self.execute(
                        "INSERT INTO players (run, name, real_name, bot) VALUES (?1, ?2, ?3, ?4)
                         ON CONFLICT DO UPDATE SET bot = ?4 WHERE bot != ?4",
                        params![self.run.id, name, real_name, bot],
                    )?;
                }
            }
        }
        Ok(())
    }

    fn game(&self, finished: &Finished) -> Result<()> {
        let player = |side| finished.players[side as usize].as_ref();
        let name = |side: Side| player(side).map_or(COMPUTER, |player| &player.name);
        let is_bot = |side: Side| player(side).is_some_and(|player| player.bot);
        let thrown_away = finished.game.thrown_away();
        self.execute(
            "INSERT OR REPLACE INTO games VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)",
            params![
                self.run.id,
                finished.number.cast_signed(),
                timestamp(finished.started),
                timestamp(finished.ended),
                finished.game.setup().to_string(),
                name(Side::Host),
                is_bot(Side::Host),
                thrown_away[Side::Host],
                name(Side::Rival),
                is_bot(Side::Rival),
                thrown_away[Side::Rival],
                encode_moves(finished.game.moves()),
                finished.winner.map(name),
                finished.reason,
                finished.assisted,
                finished.purpose,
                finished.tournament,
                finished.round,
            ],
        )
    }

    /// The players whose newest row has another real name. Only they need earlier rows updated.
    fn find_renamed<'p>(&self, pending: &'p Pending) -> Result<Vec<&'p PlayerRecord>> {
        let has_changed = concat!(
            "SELECT real_name IS NOT ?4 FROM players WHERE name = ?3 AND ",
            in_own_runs!(),
            " ORDER BY run DESC LIMIT 1"
        );
        let mut renamed = Vec::new();
        for player in pending.players.values() {
            let values = params![self.run.id, self.run.room, player.name, player.real_name];
            // A player with no row yet is about to get one from a game, perhaps under an earlier name.
            if self.look_up(has_changed, values)?.unwrap_or(true) {
                renamed.push(player);
            }
        }
        Ok(renamed)
    }

    fn rename(&self, player: &PlayerRecord) -> Result<()> {
        self.execute(
            concat!("UPDATE players SET real_name = ?4 WHERE name = ?3 AND ", in_own_runs!()),
            params![self.run.id, self.run.room, player.name, player.real_name],
        )
    }

    fn player(&self, player: &PlayerRecord) -> Result<()> {
        let PlayerRecord { name, real_name, bot, student, .. } = player;
        let Run { id: run, room, .. } = self.run;
        let seen_at = player.seen.map(timestamp);
        let skills = encode_skills(&player.skills);
        if player.is_in_this_run {
            self.execute(
                "INSERT OR REPLACE INTO players VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
                params![run, name, real_name, bot, seen_at, skills],
            )?;
        }
        if let Some(room) = room
            && let Some(student) = student
        {
            self.execute(
                "INSERT OR REPLACE INTO students VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
                params![room, name, student.id, real_name, student.code, seen_at, skills],
            )?;
        }
        Ok(())
    }

    /// A game between the two stays as it is, or the student would both win and lose it.
    fn merge(&self, Merge { guest, student }: &Merge) -> Result<()> {
        let steps = [
            concat!(
                "UPDATE games SET player = ?4, winner = iif(winner = ?3, ?4, winner)
                 WHERE player = ?3 AND opponent != ?4 AND ",
                in_own_runs!()
            ),
            // The index of opponents leaves out the computer, so it serves only a query that does too.
            concat!(
                "UPDATE games SET opponent = ?4, winner = iif(winner = ?3, ?4, winner)
                 WHERE opponent = ?3 AND opponent != 'computer' AND player != ?4 AND ",
                in_own_runs!()
            ),
            concat!(
                "INSERT OR IGNORE INTO players
                 SELECT run, ?4, (SELECT real_name FROM students WHERE room = ?2 AND name = ?4),
                        bot, seen_at, skills
                 FROM players WHERE name = ?3 AND ",
                in_own_runs!()
            ),
            concat!("DELETE FROM players WHERE name = ?3 AND name != ?4 AND ", in_own_runs!()),
            "UPDATE byes SET name = ?4 WHERE name = ?3 AND (run = ?1 OR room = ?2)",
        ];
        for step in steps {
            self.execute(step, params![self.run.id, self.run.room, guest, student])?;
        }
        Ok(())
    }

    /// The student's matches stay, under the generated name alone, because they are the opponents' too.
    fn delete_student(&self, room: i64, name: &str) -> Result<()> {
        saved_room::forget_student(self.connection, room, name)?;
        let steps = [
            "DELETE FROM students WHERE room = ?2 AND name = ?3",
            "DELETE FROM byes WHERE room = ?2 AND name = ?3",
            concat!("DELETE FROM players WHERE name = ?3 AND ", in_own_runs!()),
            concat!(
                "DELETE FROM games WHERE player = ?3 AND opponent = 'computer' AND ",
                in_own_runs!()
            ),
        ];
        for step in steps {
            self.execute(step, params![self.run.id, room, name])?;
        }
        erasing::note_deletion(self.connection)
    }

    /// Keeps a row for each bye, so that they can be counted by run and by date. When a bye is taken
    /// back, the newest row goes.
    fn byes(&self, player: &PlayerRecord) -> Result<()> {
        let Run { id: run, room, .. } = self.run;
        let count = "SELECT count(*) FROM byes WHERE name = ?3 AND (run = ?1 OR room = ?2)";
        let saved: u32 = self.look_up(count, params![run, room, player.name])?.unwrap_or(0);
        if saved > player.byes {
            self.execute(
                "DELETE FROM byes WHERE rowid IN (
                     SELECT rowid FROM byes WHERE name = ?3 AND (run = ?1 OR room = ?2)
                     ORDER BY rowid DESC LIMIT ?4)",
                params![run, room, player.name, saved - player.byes],
            )?;
        }
        for _ in saved..player.byes {
            self.execute(
                "INSERT INTO byes VALUES (?1, ?2, ?3, ?4, ?5)",
                params![room, run, player.name, player.bot, timestamp(SystemTime::now())],
            )?;
        }
        Ok(())
    }

    fn room(&self, room: i64, pending: &Pending) -> Result<()> {
        saved_room::set_aside(self.connection, room, self.run.id, &pending.set_aside)?;
        for (key, part) in &pending.state {
            let id = key.id.cast_signed();
            match part {
                Some(part) => self.execute(
                    "INSERT INTO room_parts VALUES (?1, ?2, ?3, ?4)
                     ON CONFLICT DO UPDATE SET json = excluded.json",
                    params![room, key.kind, id, part.to_json()],
                )?,
                None => self.execute(
                    "DELETE FROM room_parts WHERE room = ?1 AND kind = ?2 AND id = ?3",
                    params![room, key.kind, id],
                )?,
            }
        }
        if let Some(port) = pending.web_port {
            self.execute("UPDATE rooms SET web_port = ?2 WHERE id = ?1", params![room, port])?;
        }
        if let Some(addresses) = &pending.addresses {
            addresses::save(self.connection, room, addresses)?;
        }
        Ok(())
    }
}
