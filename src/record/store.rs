//! One run's rows, and the SQL that writes them.

use super::batch::Pending;
use super::cells::{encode_moves, encode_skills, timestamp};
use super::files::{OpenFiles, private_options, sibling};
use super::live::{RunLock, remove_stale_locks};
use super::schema::{self, COMPUTER};
use super::{Finished, Merge, Participant, PlayerRow, Problem, rooms, saved_room};
use crate::config::{Secret, Settings};
use crate::game::Side;
use crate::room::SavedRoom;
use rusqlite::{Connection, Params, TransactionBehavior, params};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// Short, because the recorder retries and must stay able to stop.
const LOCK_WAIT: Duration = Duration::from_millis(500);

/// A subquery for the runs that share their generated names: run `?1`, and every run of room `?2`.
macro_rules! own_runs {
    () => {
        "(SELECT id FROM runs WHERE room = ?2 UNION SELECT ?1)"
    };
}

pub struct Store {
    connection: Connection,
    pub run: Run,
    pub files: OpenFiles,
    /// After the connection, so that the file is closed before the room is free.
    _lock: RunLock,
}

pub struct Run {
    pub id: i64,
    room: Option<i64>,
    started_at: String,
}

impl Store {
    /// Opens the file and begins a run in it, which proves that it can be written.
    /// It also returns a named room's teacher's token, and what was saved of the room.
    pub fn begin_run(
        settings: &Settings,
        path: &Path,
    ) -> Result<(Self, Option<Secret>, SavedRoom), Problem> {
        let mut connection = schema::open_for_writing(path, settings.room.is_some())?;
        schema::begin(&mut connection)?.commit()?;
        schema::use_write_ahead_log(&connection)?;
        // The transaction's lock decides between two servers that start on one room at once.
        let transaction = schema::begin(&mut connection)?;
        remove_stale_locks(&transaction, path)?;
        let (mut room, mut teacher_token, mut saved) = (None, None, SavedRoom::default());
        if let Some(name) = &settings.room {
            let given = settings.teacher_token.as_ref();
            let (id, token) = rooms::enter(&transaction, path, name, given)?;
            (room, teacher_token) = (Some(id), Some(token));
            saved = saved_room::read(&transaction, id)?;
        }
        let started_at = timestamp(SystemTime::now());
        let insert = "INSERT INTO runs (started_at, room) VALUES (?1, ?2)";
        transaction.execute(insert, params![started_at, room])?;
        let run = Run { id: transaction.last_insert_rowid(), room, started_at };
        let lock = RunLock::take(path, run.id).map_err(Problem::NoLock)?;
        transaction.commit()?;
        connection.busy_timeout(LOCK_WAIT)?;
        connection.set_prepared_statement_cache_capacity(32);
        Ok((
            Self { connection, run, files: OpenFiles::new(path), _lock: lock },
            teacher_token,
            saved,
        ))
    }

    /// All or nothing. Writing the same again changes nothing, which matters because a commit
    /// that reported a failure may still have happened.
    pub fn write(&mut self, pending: &Pending) -> Result<(), Problem> {
        let transaction =
            self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let writing = Writing { connection: &transaction, run: &self.run };
        writing.keep_run()?;
        let renamed = writing.find_renamed(pending)?;
        writing.games(&pending.games)?;
        renamed.into_iter().try_for_each(|player| writing.rename(player))?;
        pending.players.values().try_for_each(|player| writing.player(player))?;
        pending.merges.iter().try_for_each(|merge| writing.merge(merge))?;
        // After the merges, since a student's total includes the guest's.
        let is_merged = |name| pending.merges.iter().any(|merge| &merge.guest == name);
        for player in pending.players.values().filter(|row| !is_merged(&row.name)) {
            writing.byes(player)?;
        }
        pending.deleted_students.iter().try_for_each(|name| writing.delete_student(name))?;
        writing.room(pending)?;
        transaction.commit()?;
        if pending.wants_checkpoint {
            // A long reader can hold part of the log back. That part is still in the log.
            self.connection.query_row("PRAGMA wal_checkpoint(FULL)", [], |_| Ok(()))?;
        }
        Ok(())
    }

    pub fn rescue_path(&self) -> PathBuf {
        sibling(&self.files.path, &format!("-rescued-{}", self.run.id))
    }

    /// Copies the whole of the records from the open file, which may no longer have a name.
    pub fn rescue(&self) -> Result<(), Problem> {
        let path = self.rescue_path();
        // Made first, so that it is private. If that fails so will SQLite, with a better message.
        let _ = private_options().create(true).truncate(true).open(&path);
        Ok(self.connection.execute("VACUUM INTO ?1", [path.to_string_lossy()]).map(drop)?)
    }
}

struct Writing<'a> {
    connection: &'a Connection,
    run: &'a Run,
}

impl Writing<'_> {
    fn execute(&self, sql: &str, values: impl Params) -> rusqlite::Result<()> {
        self.connection.prepare_cached(sql)?.execute(values).map(drop)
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

    fn games(&self, games: &[Finished]) -> rusqlite::Result<()> {
        let mut insert_game = self.connection.prepare_cached(
            "INSERT OR REPLACE INTO games VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)",
        )?;
        let mut insert_player = self.connection.prepare_cached(
            "INSERT INTO players (run, name, real_name, bot) VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT DO UPDATE SET bot = ?4 WHERE bot != ?4",
        )?;
        let mut inserted = HashSet::new();
        for finished in games {
            let player = |side| finished.players[side as usize].as_ref();
            let name = |side: Side| player(side).map_or(COMPUTER, |player| &player.name);
            let is_bot = |side: Side| player(side).is_some_and(|player| player.bot);
            let thrown_away = finished.game.thrown_away();
            insert_game.execute(params![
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
            ])?;
            for player in finished.players.iter().flatten() {
                if inserted.insert(&player.name) {
                    let Participant { name, real_name, bot, .. } = player;
                    insert_player.execute(params![self.run.id, name, real_name, bot])?;
                }
            }
        }
        Ok(())
    }

    /// The players whose real name has changed. Only they need their rows in earlier runs updated.
    fn find_renamed<'p>(&self, pending: &'p Pending) -> rusqlite::Result<Vec<&'p PlayerRow>> {
        let query = "SELECT 1 FROM players WHERE run = ?1 AND name = ?2 AND real_name IS ?3";
        let (mut is_known, mut renamed) = (self.connection.prepare_cached(query)?, Vec::new());
        for player in pending.players.values() {
            if !is_known.exists(params![self.run.id, player.name, player.real_name])? {
                renamed.push(player);
            }
        }
        Ok(renamed)
    }

    fn rename(&self, player: &PlayerRow) -> rusqlite::Result<()> {
        let update =
            concat!("UPDATE players SET real_name = ?4 WHERE name = ?3 AND run IN ", own_runs!());
        self.execute(update, params![self.run.id, self.run.room, player.name, player.real_name])
    }

    fn player(&self, player: &PlayerRow) -> rusqlite::Result<()> {
        let PlayerRow { name, real_name, bot, student, .. } = player;
        let Run { id: run, room, .. } = self.run;
        let (seen_at, skills) = (player.seen.map(timestamp), encode_skills(&player.skills));
        if player.is_in_this_run {
            self.execute(
                "INSERT OR REPLACE INTO players VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
                params![run, name, real_name, bot, seen_at, skills],
            )?;
        }
        if let (Some(room), Some(student)) = (room, student) {
            self.execute(
                "INSERT OR REPLACE INTO students VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
                params![room, name, student.id, real_name, student.code, seen_at, skills],
            )?;
        }
        Ok(())
    }

    /// A game between the two stays as it is, or the student would both win and lose it.
    fn merge(&self, Merge { guest, student }: &Merge) -> rusqlite::Result<()> {
        let steps = [
            concat!(
                "UPDATE games SET player = iif(player = ?3, ?4, player),
                                  opponent = iif(opponent = ?3, ?4, opponent),
                                  winner = iif(winner = ?3, ?4, winner)
                 WHERE ?3 IN (player, opponent) AND ?4 NOT IN (player, opponent) AND run IN ",
                own_runs!()
            ),
            concat!(
                "INSERT OR IGNORE INTO players
                 SELECT run, ?4, (SELECT real_name FROM students WHERE room = ?2 AND name = ?4),
                        bot, seen_at, skills
                 FROM players WHERE name = ?3 AND run IN ",
                own_runs!()
            ),
            concat!("DELETE FROM players WHERE name = ?3 AND name != ?4 AND run IN ", own_runs!()),
            "UPDATE byes SET name = ?4 WHERE name = ?3 AND (run = ?1 OR room = ?2)",
        ];
        let values = params![self.run.id, self.run.room, guest, student];
        steps.into_iter().try_for_each(|sql| self.execute(sql, values))
    }

    /// Their matches stay, under their generated name alone, because those are the opponents' too.
    fn delete_student(&self, name: &str) -> rusqlite::Result<()> {
        let steps = [
            "DELETE FROM students WHERE room = ?2 AND name = ?3",
            "DELETE FROM byes WHERE room = ?2 AND name = ?3",
            concat!("DELETE FROM players WHERE name = ?3 AND run IN ", own_runs!()),
            concat!(
                "DELETE FROM games WHERE player = ?3 AND opponent = 'computer' AND run IN ",
                own_runs!()
            ),
        ];
        steps
            .into_iter()
            .try_for_each(|sql| self.execute(sql, params![self.run.id, self.run.room, name]))
    }

    /// Keeps a row for each bye, so that they can be counted by run and by date. When a bye is taken
    /// back, the newest row goes.
    fn byes(&self, player: &PlayerRow) -> rusqlite::Result<()> {
        let Run { id: run, room, .. } = self.run;
        let query = "SELECT count(*) FROM byes WHERE name = ?3 AND (run = ?1 OR room = ?2)";
        let mut count = self.connection.prepare_cached(query)?;
        let saved: u32 = count.query_row(params![run, room, player.name], |row| row.get(0))?;
        if saved > player.byes {
            return self.execute(
                "DELETE FROM byes WHERE rowid IN (
                     SELECT rowid FROM byes WHERE name = ?3 AND (run = ?1 OR room = ?2)
                     ORDER BY rowid DESC LIMIT ?4)",
                params![run, room, player.name, saved - player.byes],
            );
        }
        let now = timestamp(SystemTime::now());
        (saved..player.byes).try_for_each(|_| {
            self.execute(
                "INSERT INTO byes VALUES (?1, ?2, ?3, ?4, ?5)",
                params![room, run, player.name, player.bot, now],
            )
        })
    }

    fn room(&self, pending: &Pending) -> rusqlite::Result<()> {
        let Some(room) = self.run.room else { return Ok(()) };
        saved_room::set_aside(self.connection, room, self.run.id, &pending.set_aside)?;
        let mut put = self.connection.prepare_cached(
            "INSERT INTO room_parts VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT DO UPDATE SET json = excluded.json",
        )?;
        let mut delete = self
            .connection
            .prepare_cached("DELETE FROM room_parts WHERE room = ?1 AND kind = ?2 AND id = ?3")?;
        for (key, part) in &pending.state {
            let (kind, id) = (key.kind, key.id.cast_signed());
            match part {
                Some(part) => put.execute(params![room, kind, id, part.to_json()])?,
                None => delete.execute(params![room, kind, id])?,
            };
        }
        match pending.web_port {
            Some(port) => {
                self.execute("UPDATE rooms SET web_port = ?2 WHERE id = ?1", params![room, port])
            }
            None => Ok(()),
        }
    }
}
