//! Gets what was deleted out of the file's bytes.
//!
//! Every connection that writes has `secure_delete` on, so a deleted row is overwritten with zeros.
//! Two kinds of copy are left after that. The log has earlier versions of the row's page, until it is
//! emptied. And a row that SQLite once moved between pages may have left an image behind, which only
//! rewriting the file removes. That takes time in proportion to the file, so it waits for a stop.

use rusqlite::{Connection, Result};

/// Notes that the file is to be rewritten. The note is an empty table, so that it outlasts a kill.
pub fn note_deletion(connection: &Connection) -> Result<()> {
    connection.execute_batch("CREATE TABLE IF NOT EXISTS awaits_rewriting (unused)")
}

pub fn awaits_rewriting(connection: &Connection) -> Result<bool> {
    connection.table_exists(None, "awaits_rewriting")
}

/// This also shrinks the file. It needs as much free disk space as the file takes.
pub fn rewrite(connection: &Connection) -> Result<()> {
    connection.execute_batch("VACUUM; DROP TABLE IF EXISTS awaits_rewriting")
}

/// Moves the log into the main file, syncs that and cuts the log to nothing. It returns false if
/// another program was still using the log when the connection's busy timeout ran out.
pub fn empty_log(connection: &Connection) -> Result<bool> {
    let was_busy: bool =
        connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
    Ok(!was_busy)
}
