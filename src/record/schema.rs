//! Opens a records file, after making sure that it is one.

use super::Problem;
use super::files::{make_private, private_options, sibling};
use rusqlite::config::DbConfig;
use rusqlite::{
    Connection, ErrorCode, MAIN_DB, OpenFlags, Transaction, TransactionBehavior, params_from_iter,
};
use std::path::Path;
use std::time::{Duration, Instant};

/// `NIMD` in ASCII, kept in the file's header.
const APPLICATION_ID: i32 = 0x4e49_4d44;
/// The step to each format from the one before. A new one needs a fixture in `tests/fixtures`.
const STEPS: [&str; 2] = [include_str!("schema.sql"), include_str!("schema-2.sql")];
const VERSION: i32 = STEPS.len() as i32;
const INDEXES: &str = include_str!("indexes.sql");
const ROOM_PARTS_WITH_ROWIDS: &str = include_str!("room-parts.sql");
const LOCK_WAIT: Duration = Duration::from_secs(5);
/// What the log is cut back to, after a slow reader has made it grow.
const LOG_BYTES: i32 = 8 << 20;

/// The opponent's name in games against the computer. No generated name is a single word.
pub const COMPUTER: &str = "computer";

/// Opens records to be read in the newest format. The file itself never changes, so an older one is
/// upgraded in a temporary copy.
pub fn open_for_reading(path: &Path) -> Result<Connection, Problem> {
    match open_as_it_is(path)? {
        (connection, VERSION) => Ok(connection),
        (connection, format) => upgraded_copy(&connection, format),
    }
}

fn upgraded_copy(old: &Connection, format: i32) -> Result<Connection, Problem> {
    // With no name, SQLite keeps a database in a private file that goes when it is closed.
    let copy = Connection::open("")?;
    let (done, to_do) = STEPS.split_at(format as usize);
    copy.execute_batch(&done.concat())?;
    // Within one transaction, all the tables are read as they were at one moment.
    let reading = old.unchecked_transaction()?;
    let writing = copy.unchecked_transaction()?;
    for table in tables_of(&copy)? {
        let mut select = reading.prepare(&format!("SELECT * FROM {table}"))?;
        let width = select.column_count();
        let places = vec!["?"; width].join(", ");
        let mut insert = writing.prepare(&format!("INSERT INTO {table} VALUES ({places})"))?;
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            let cells = (0..width).map(|column| row.get_ref_unwrap(column));
            insert.execute(params_from_iter(cells))?;
        }
    }
    writing.commit()?;
    copy.execute_batch(&to_do.concat())?;
    Ok(copy)
}

fn tables_of(connection: &Connection) -> rusqlite::Result<Vec<String>> {
    let query = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'";
    connection.prepare(query)?.query_map([], |row| row.get(0))?.collect()
}

/// Opens records to be read, and returns their format too.
pub fn open_as_it_is(path: &Path) -> Result<(Connection, i32), Problem> {
    if !path.exists() {
        return Err(Problem::Missing);
    }
    let connection = open_to_look(path)?;
    match format_of(&connection)? {
        0 => Err(Problem::Foreign),
        format => Ok((connection, format)),
    }
}

/// Creates the file if there is none. It holds real names, so only its owner may read it.
pub fn open_for_writing(path: &Path) -> Result<Connection, Problem> {
    if path.is_file() {
        format_of(&open_to_look(path)?)?;
    } else {
        // If this fails so will SQLite, with a better message.
        let _ = private_options().create_new(true).open(path);
    }
    let connection =
        connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
    // SQLite would make a write-protected log, which would stay so after the file was made writable.
    if connection.is_readonly(MAIN_DB)? {
        return Err(Problem::WriteProtected);
    }
    // The file itself comes first, since SQLite gives its mode to those that it makes later.
    for suffix in ["", "-wal", "-shm"] {
        make_private(&sibling(path, suffix)).map_err(Problem::NotPrivate)?;
    }
    // Real names must be gone from the file, not merely unlinked within it.
    connection.pragma_update(None, "secure_delete", true)?;
    Ok(connection)
}

/// Begins a transaction in which the file has the newest format. Unless it commits, nothing has changed.
pub fn begin(connection: &mut Connection) -> Result<Transaction<'_>, Problem> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let format = format_of(&transaction)?;
    if format < VERSION {
        for step in &STEPS[format as usize..] {
            transaction.execute_batch(step)?;
        }
        write_header(&transaction)?;
    }
    transaction.execute_batch(INDEXES)?;
    if room_parts_lack_rowids(&transaction)? {
        transaction.execute_batch(ROOM_PARTS_WITH_ROWIDS)?;
    }
    Ok(transaction)
}

fn room_parts_lack_rowids(connection: &Connection) -> rusqlite::Result<bool> {
    connection.query_row("SELECT wr FROM pragma_table_list('room_parts')", [], |row| row.get(0))
}

/// Marks the file as nimd's, in the newest format.
pub fn write_header(connection: &Connection) -> rusqlite::Result<()> {
    connection.pragma_update(None, "application_id", APPLICATION_ID)?;
    connection.pragma_update(None, "user_version", VERSION)
}

/// Opens a file that may not be ours, changing none of its data and leaving nothing beside it.
fn open_to_look(path: &Path) -> rusqlite::Result<Connection> {
    if sibling(path, "-wal").exists() { look_with_log(path) } else { look_without_log(path) }
}

/// A file has a log while a server runs, and after one was killed.
fn look_with_log(path: &Path) -> rusqlite::Result<Connection> {
    // Closing a writable connection would move the log into the file.
    let connection = connect(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    let log_has_changes = sibling(path, "-wal").metadata().is_ok_and(|log| log.len() > 0);
    let is_copy = log_has_changes && !sibling(path, "-shm").exists();
    if is_copy || cannot_read_here(&connection) { open_without_shm(path) } else { Ok(connection) }
}

fn look_without_log(path: &Path) -> rusqlite::Result<Connection> {
    // Only a writable connection removes the log that reading makes, or undoes a killed write.
    let connection = connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.pragma_update(None, "query_only", true)?;
    let cannot_write = connection.is_readonly(MAIN_DB)? || cannot_read_here(&connection);
    if cannot_write && !sibling(path, "-journal").exists() {
        // `immutable` needs no log and no locks. That is safe, since nobody can be writing here.
        open_read_only(path, "immutable=1")
    } else {
        Ok(connection)
    }
}

/// Even a reader makes `-wal` and `-shm` files, which a read-only or full disk does not allow.
fn cannot_read_here(connection: &Connection) -> bool {
    use ErrorCode::{CannotOpen, DiskFull, ReadOnly, SystemIoFailure};
    connection.query_row("PRAGMA schema_version", [], |_| Ok(())).is_err_and(|error| {
        matches!(
            error.sqlite_error_code(),
            Some(CannotOpen | DiskFull | ReadOnly | SystemIoFailure)
        )
    })
}

/// Opens a copy of a file and its log, which has no `-shm` and may be unable to get one.
/// In exclusive mode the log's index is in memory, not in `-shm`.
fn open_without_shm(path: &Path) -> rusqlite::Result<Connection> {
    let without_locks = if cfg!(windows) { "vfs=win32-none" } else { "vfs=unix-none" };
    let connection = open_read_only(path, without_locks)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    connection.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
    Ok(connection)
}

/// SQLite takes these options only in a URI, in which every byte of the path is escaped.
fn open_read_only(path: &Path, option: &str) -> rusqlite::Result<Connection> {
    let path = Path::new(".").join(path);
    let bytes = path.as_os_str().as_encoded_bytes().iter();
    let escaped: String = bytes.map(|byte| format!("%{byte:02x}")).collect();
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    Connection::open_with_flags(format!("file:{escaped}?{option}"), flags)
}

fn connect(path: &Path, flags: OpenFlags) -> rusqlite::Result<Connection> {
    // With a folder in front, `:memory:` and `file:x` are file names like any other.
    let connection = Connection::open_with_flags(Path::new(".").join(path), flags)?;
    connection.busy_timeout(LOCK_WAIT)?;
    Ok(connection)
}

/// Returns zero for a database with nothing in it, and an error for one that is not ours.
fn format_of(connection: &Connection) -> Result<i32, Problem> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                 FROM pragma_application_id, pragma_user_version";
    match connection.query_row(query, [], |row| <(i32, i32, i64)>::try_from(row))? {
        (0, 0, 0) => Ok(0),
        (APPLICATION_ID, format @ 1..=VERSION, _) => Ok(format),
        (APPLICATION_ID, newer, _) if newer > VERSION => Err(Problem::Newer(newer)),
        _ => Err(Problem::Foreign),
    }
}

/// The log lets `export` read while servers write, and a commit outlives a killed process
/// without waiting for the disk.
pub fn use_write_ahead_log(connection: &Connection) -> rusqlite::Result<()> {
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
    connection.pragma_update(None, "journal_size_limit", LOG_BYTES)?;
    // On macOS a plain fsync leaves the data in the drive's cache, where a power cut reorders it.
    connection.pragma_update(None, "fullfsync", true)?;
    connection.pragma_update(None, "synchronous", "NORMAL")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_of_an_older_file_get_rowids_and_are_otherwise_the_same() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("nimd.db");
        std::fs::write(&path, include_bytes!("../../tests/fixtures/records-v2.db")).unwrap();
        let parts = |connection: &Connection| -> String {
            let query =
                "SELECT group_concat(json_array(room, kind, id, json) ORDER BY room, kind, id)
                         FROM room_parts";
            connection.query_row(query, [], |row| row.get(0)).unwrap()
        };
        let mut connection = open_for_writing(&path).unwrap();
        let before = parts(&connection);
        assert_eq!(room_parts_lack_rowids(&connection), Ok(true));

        begin(&mut connection).unwrap().commit().unwrap();
        assert_eq!(room_parts_lack_rowids(&connection), Ok(false));
        assert_eq!(parts(&connection), before);
        assert_eq!(format_of(&connection).unwrap(), 2);
    }

    #[test]
    fn every_sync_goes_through_the_drives_cache() {
        let folder = tempfile::tempdir().unwrap();
        let connection = open_for_writing(&folder.path().join("nimd.db")).unwrap();
        use_write_ahead_log(&connection).unwrap();
        let is_on = connection.pragma_query_value(None, "fullfsync", |row| row.get(0));
        assert_eq!(is_on, Ok(true));
    }
}
