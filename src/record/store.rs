//! One run's rows, and the SQL that writes them.

use super::schema::{self, COMPUTER};
use super::{Finished, Problem};
use crate::game::{Move, Side};
use rusqlite::{Connection, TransactionBehavior, params};
use std::collections::HashMap;
use std::fmt::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

/// Short, because the recorder retries and must stay able to stop.
const LOCK_WAIT: Duration = Duration::from_millis(500);

/// What is written in one transaction.
#[derive(Default)]
pub struct Batch {
    pub games: Vec<Finished>,
    /// The latest real name of each player, by generated name.
    pub real_names: HashMap<String, Option<Arc<str>>>,
}

impl Batch {
    pub fn is_empty(&self) -> bool {
        self.games.is_empty() && self.real_names.is_empty()
    }
}

pub struct Store {
    connection: Connection,
    pub run: i64,
    started_at: String,
}

impl Store {
    /// Opens the file and begins a run in it, which proves that it can be written.
    pub fn begin_run(path: &Path) -> Result<Self, Problem> {
        let connection = schema::open_for_writing(path)?;
        let started_at = timestamp(SystemTime::now());
        connection.execute("INSERT INTO runs (started_at) VALUES (?1)", [&started_at])?;
        connection.busy_timeout(LOCK_WAIT)?;
        Ok(Self { run: connection.last_insert_rowid(), connection, started_at })
    }

    pub fn write(&mut self, batch: &Batch) -> rusqlite::Result<()> {
        let transaction =
            self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        // `prune` may have deleted this run while it was going on.
        transaction
            .prepare_cached("INSERT OR IGNORE INTO runs VALUES (?1, ?2)")?
            .execute(params![self.run, self.started_at])?;
        for (name, real_name) in &batch.real_names {
            transaction
                .prepare_cached("INSERT OR REPLACE INTO players VALUES (?1, ?2, ?3)")?
                .execute(params![self.run, name, real_name])?;
        }
        for finished in &batch.games {
            insert_game(&transaction, self.run, finished)?;
        }
        transaction.commit()
    }
}

fn insert_game(connection: &Connection, run: i64, finished: &Finished) -> rusqlite::Result<()> {
    let player = |side| finished.players[side as usize].as_ref();
    let name = |side: Side| player(side).map_or(COMPUTER, |player| &player.name);
    let is_bot = |side: Side| player(side).is_some_and(|player| player.bot);
    // OR REPLACE: a commit that reported a failure may still have happened, and is retried.
    let insert = "INSERT OR REPLACE INTO games VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)";
    connection.prepare_cached(insert)?.execute(params![
        run,
        finished.number.cast_signed(),
        timestamp(finished.started),
        timestamp(finished.ended),
        finished.game.setup().to_string(),
        name(Side::Host),
        is_bot(Side::Host),
        finished.game.thrown_away()[Side::Host],
        name(Side::Rival),
        is_bot(Side::Rival),
        finished.game.thrown_away()[Side::Rival],
        encode_moves(finished.game.moves()),
        finished.winner.map(name),
        finished.reason,
        finished.assisted,
    ])?;
    Ok(())
}

/// The form that both SQLite's date functions and spreadsheets read as a time.
pub fn timestamp(time: SystemTime) -> String {
    let time = time.max(SystemTime::UNIX_EPOCH);
    humantime::format_rfc3339_millis(time).to_string().replace('T', " ").replace('Z', "")
}

fn encode_moves(moves: &[Move]) -> String {
    let mut text = String::with_capacity(moves.len() * 4);
    for Move { pile, count } in moves {
        let _ = write!(text, "{pile}:{count} ");
    }
    text.pop();
    text
}

pub fn decode_moves(text: &str) -> Option<Vec<Move>> {
    let decode = |word: &str| {
        let (pile, count) = word.split_once(':')?;
        Some(Move { pile: pile.parse().ok()?, count: count.parse().ok()? })
    };
    text.split_whitespace().map(decode).collect()
}
