//! One run's rows, and the SQL that writes them.

use super::batch::Pending;
use super::cells::{encode_moves, encode_skills, timestamp};
use super::live::{RunLock, live_runs};
use super::schema::{self, COMPUTER};
use super::{Finished, Merge, Participant, PlayerRow, Problem, StateKey, rooms};
use crate::config::{Secret, Settings};
use crate::game::Side;
use rusqlite::{Connection, Params, TransactionBehavior, params};
use std::collections::HashSet;
use std::path::Path;
use std::time::{Duration, SystemTime};

/// Short, because the recorder retries and must stay able to stop.
const LOCK_WAIT: Duration = Duration::from_millis(500);

/// The runs in which a generated name means one player: run `?1`, and all of room `?2`.
macro_rules! own_runs {
    () => {
        "(SELECT id FROM runs WHERE room = ?2 UNION SELECT ?1)"
    };
}

pub struct Store {
    connection: Connection,
    pub run: Run,
    /// After the connection, so that the file is closed before the room is free.
    _lock: RunLock,
}

pub struct Run {
    pub id: i64,
    room: Option<i64>,
    started_at: String,
}

/// What a named room keeps from one run to the next.
#[derive(Default)]
pub struct Carried {
    pub teacher_token: Option<Secret>,
    pub parts: Vec<(StateKey, String)>,
}

impl Store {
    /// Opens the file and begins a run in it, which proves that it can be written.
    pub fn begin_run(settings: &Settings, path: &Path) -> Result<(Self, Carried), Problem> {
        let mut connection = schema::open_for_writing(path, settings.room.is_some())?;
        schema::begin(&mut connection)?.commit()?;
        schema::use_write_ahead_log(&connection)?;
        // SQLite's own lock puts two servers that want one room in order.
        let transaction = schema::begin(&mut connection)?;
        // Asking clears away the locks of servers that were killed.
        live_runs(&transaction, path)?;
        let (mut room, mut carried) = (None, Carried::default());
        if let Some(name) = &settings.room {
            let given = settings.teacher_token.as_ref();
            let (id, token) = rooms::enter(&transaction, path, name, given)?;
            let parts = rooms::saved_parts(&transaction, id)?;
            (room, carried) = (Some(id), Carried { teacher_token: Some(token), parts });
        }
        let started_at = timestamp(SystemTime::now());
        let insert = "INSERT INTO runs (started_at, room) VALUES (?1, ?2)";
        transaction.execute(insert, params![started_at, room])?;
        let run = Run { id: transaction.last_insert_rowid(), room, started_at };
        let lock = RunLock::take(path, run.id).map_err(Problem::NoLock)?;
        transaction.commit()?;
        connection.busy_timeout(LOCK_WAIT)?;
        connection.set_prepared_statement_cache_capacity(32);
        Ok((Self { connection, run, _lock: lock }, carried))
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
        for player in pending.players.values().filter(|row| row.byes > 0 && !is_merged(&row.name)) {
            writing.byes(player)?;
        }
        writing.room(pending)?;
        Ok(transaction.commit()?)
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

    /// If somebody deletes the run's lock, it can be pruned and its room taken.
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

    /// Most rows bring no new name, and need not cost a visit to every run of the room.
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
        let Run { id: run, room, started_at } = self.run;
        let (seen_at, skills) = (player.seen.map(timestamp), encode_skills(&player.skills));
        if seen_at.as_ref().is_some_and(|seen_at| seen_at >= started_at) {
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

    /// A row for each new bye, so that they can be counted by run and by date.
    fn byes(&self, player: &PlayerRow) -> rusqlite::Result<()> {
        let Run { id: run, room, .. } = self.run;
        let query = "SELECT count(*) FROM byes WHERE name = ?3 AND (run = ?1 OR room = ?2)";
        let mut count = self.connection.prepare_cached(query)?;
        let saved = count.query_row(params![run, room, player.name], |row| row.get(0))?;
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
