//! Opens a records file, after making sure that it is one.

use super::Problem;
use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags, TransactionBehavior};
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
    let connection = open_to_look(path)?;
    if is_blank(&connection)? { Err(Problem::Foreign) } else { Ok(connection) }
}

/// Creates the file if there is none.
pub fn open_for_writing(path: &Path) -> Result<Connection, Problem> {
    if path.is_file() {
        is_blank(&open_to_look(path)?)?;
    }
    let mut connection =
        connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
    // Going on would leave a write-protected log, which would outlast the cure.
    if connection.is_readonly(MAIN_DB)? {
        return Err(Problem::WriteProtected);
    }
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

/// Opens a file that may not be ours, changing none of its data and leaving nothing beside it.
fn open_to_look(path: &Path) -> rusqlite::Result<Connection> {
    // Closing a writable connection would move a log that is there into the file.
    if has_sibling(path, "-wal") {
        return connect(path, OpenFlags::SQLITE_OPEN_READ_ONLY);
    }
    // Only a writable connection removes the log that reading makes, or undoes a killed write.
    let connection = connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.pragma_update(None, "query_only", true)?;
    let cannot_write_here = connection.is_readonly(MAIN_DB)?
        || connection.query_row("PRAGMA schema_version", [], |_| Ok(())).is_err_and(|error| {
            use ErrorCode::{CannotOpen, DiskFull, ReadOnly, SystemIoFailure};
            matches!(
                error.sqlite_error_code(),
                Some(CannotOpen | DiskFull | ReadOnly | SystemIoFailure)
            )
        });
    if cannot_write_here && !has_sibling(path, "-journal") {
        open_as_it_lies(path)
    } else {
        Ok(connection)
    }
}

/// With no log and no locks, for a file that nobody is writing, on a read-only or full disk.
fn open_as_it_lies(path: &Path) -> rusqlite::Result<Connection> {
    let path = Path::new(".").join(path);
    let bytes = path.as_os_str().as_encoded_bytes().iter();
    let escaped: String = bytes.map(|byte| format!("%{byte:02x}")).collect();
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    Connection::open_with_flags(format!("file:{escaped}?immutable=1"), flags)
}

/// SQLite keeps these beside the real file, and not beside a link to it.
fn has_sibling(path: &Path, suffix: &str) -> bool {
    let mut sibling = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    sibling.as_mut_os_string().push(suffix);
    sibling.exists()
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
