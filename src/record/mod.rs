//! Records of games in SQLite: writing them, reading them back and deleting them.

mod export;
mod prune;
mod recorder;
mod schema;
mod store;

pub use export::{Export, Format, Grouping, Runs};
pub use prune::{Keep, prune};
pub use recorder::{Finished, Participant, Recorder, budget_cost};

use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
pub struct RecordError {
    path: PathBuf,
    problem: Problem,
}

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("there is no such records file; name one with --db, or serve with --classroom first")]
    Missing,
    #[error("this is not a nimd records file, and it was left untouched; name another with --db")]
    Foreign,
    #[error(
        "these records have format {0}, from a newer nimd, and were left untouched; \
         upgrade nimd, or name another file with --db"
    )]
    Newer(i32),
    #[error("this records file is write-protected; allow writing, or name another with --db")]
    WriteProtected,
    #[error("there is no run {0}; the runs are {1}")]
    NoSuchRun(i64, String),
    #[error("cannot use this records file ({0}); {cure}, or name another with --db", cure = cure_for(.0))]
    Sqlite(rusqlite::Error),
    #[error("cannot start the thread that writes records ({0})")]
    Thread(std::io::Error),
}

fn cure_for(error: &rusqlite::Error) -> &'static str {
    use rusqlite::ErrorCode::{DatabaseBusy, DatabaseCorrupt, DiskFull, SystemIoFailure};
    match error.sqlite_error_code() {
        Some(DatabaseBusy) => "close the program that has it locked",
        Some(DiskFull | SystemIoFailure) => "check whether the disk is full",
        Some(DatabaseCorrupt) => "restore it from a copy",
        _ => "check its folder and permissions",
    }
}

impl From<rusqlite::Error> for Problem {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(rusqlite::ErrorCode::NotADatabase) => Self::Foreign,
            _ => Self::Sqlite(error),
        }
    }
}

impl Problem {
    fn at(self, path: &Path) -> RecordError {
        RecordError { path: path.to_owned(), problem: self }
    }
}
