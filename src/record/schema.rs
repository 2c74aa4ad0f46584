//! Opens a records file, after making sure that it is one.

use super::Problem;
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};
use std::path::Path;
use std::time::{Duration, Instant};

/// `NIMD` in ASCII, kept in the file's header.
const APPLICATION_ID: i32 = 0x4e49_4d44;
/// A new version needs a migration in `open_for_writing`, and a fixture in `tests/fixtures`.
const VERSION: i32 = 1;
const LOCK_WAIT: Duration = Duration::from_secs(5);

/// The opponent's name in games against the computer. No generated name is a single word.
pub const COMPUTER: &str = "computer";

pub fn open_for_reading(path: &Path) -> Result<Connection, Problem> {
    if !path.exists() {
        return Err(Problem::Missing);
    }
    let connection = connect(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    if is_blank(&connection)? { Err(Problem::Foreign) } else { Ok(connection) }
}

/// Creates the file if there is none.
pub fn open_for_writing(path: &Path) -> Result<Connection, Problem> {
    // Look without write access first: even closing a writable connection can change a file.
    if path.is_file() {
        is_blank(&connect(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?)?;
    }
    let mut connection =
        connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    if is_blank(&transaction)? {
        transaction.execute_batch(include_str!("schema.sql"))?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", VERSION)?;
    }
    transaction.commit()?;
    use_write_ahead_log(&connection)?;
    Ok(connection)
}

fn connect(path: &Path, flags: OpenFlags) -> rusqlite::Result<Connection> {
    // With a folder in front, `:memory:` and `file:x` are file names like any other.
    let connection = Connection::open_with_flags(Path::new(".").join(path), flags)?;
    connection.busy_timeout(LOCK_WAIT)?;
    Ok(connection)
}

/// True for a database with nothing in it, false for one of ours, and an error for any other.
fn is_blank(connection: &Connection) -> Result<bool, Problem> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                 FROM pragma_application_id, pragma_user_version";
    match connection.query_row(query, [], |row| <(i32, i32, i64)>::try_from(row))? {
        (0, 0, 0) => Ok(true),
        (APPLICATION_ID, VERSION, _) => Ok(false),
        (APPLICATION_ID, newer, _) if newer > VERSION => Err(Problem::Newer(newer)),
        _ => Err(Problem::Foreign),
    }
}

/// The log lets `export` read while servers write, and a commit outlives a killed process
/// without waiting for the disk.
fn use_write_ahead_log(connection: &Connection) -> rusqlite::Result<()> {
    let started = Instant::now();
    // SQLite does not wait for a lock when it changes the journal, and two servers may start at once.
    while let Err(error) = connection.pragma_update(None, "journal_mode", "WAL") {
        if error.sqlite_error_code() != Some(ErrorCode::DatabaseBusy)
            || started.elapsed() > LOCK_WAIT
        {
            return Err(error);
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    connection.pragma_update(None, "synchronous", "NORMAL")
}
