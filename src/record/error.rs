//! What can go wrong with a records file, and the cure.

use crate::config::RoomName;
use rusqlite::ErrorCode::{DatabaseBusy, DatabaseCorrupt, DiskFull, SystemIoFailure};
use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
pub struct RecordError {
    path: PathBuf,
    problem: Problem,
}

impl RecordError {
    /// Returns the message if the request is at fault, and `None` if the file is.
    pub fn as_wrong_request(&self) -> Option<String> {
        use Problem::{Backwards, NoRooms, NoSuchRun};
        matches!(self.problem, NoSuchRun(..) | NoRooms | Backwards)
            .then(|| self.problem.to_string())
    }
}

/// Why a server that has stopped did not save everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotSaved {
    #[error("the records file still failed when the server stopped")]
    FileFailed,
    #[error("the records file was deleted, and no copy of it could be made")]
    FileDeleted,
    #[error("more games were waiting than the queue for the records file holds")]
    QueueOverflowed,
    #[error("the thread that writes records failed")]
    WriterFailed,
    #[error("the disk did not answer in time")]
    NoAnswer,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Problem {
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
    #[error("there is no room {0}; the rooms are {1}")]
    NoSuchRoom(RoomName, String),
    #[error("these records have several rooms; choose one with --room: {0}")]
    WhichRoom(String),
    #[error("there is no named room here, and so no students; serve with --room NAME first")]
    NoRooms,
    #[error("since is later than until; swap the two dates")]
    Backwards,
    #[error("cannot use this records file ({0}); {cure}, or name another with --db", cure = cure_for(.0))]
    Sqlite(rusqlite::Error),
    #[error("cannot start the thread that writes records ({0})")]
    Thread(io::Error),
    #[error(
        "the room {0} is in use by another nimd, as run {1}; stop that one first, or name another room"
    )]
    RoomInUse(RoomName, i64),
    #[error("another server has taken this room, or it was deleted")]
    RoomTaken,
    #[error("another program is reading the file, whose log has been deleted")]
    LogInUse,
    #[error("{0}")]
    NoCopy(io::Error),
    #[error("the records have changed since you were asked, so nothing was deleted; try again")]
    ChangedMeanwhile,
    #[error(
        "cannot make a lock beside this records file ({0}); name one on a local disk with --db"
    )]
    NoLock(io::Error),
    #[error(
        "this file would hold real names, and cannot be made private ({0}); \
         run nimd as its owner, or name another with --db"
    )]
    NotPrivate(io::Error),
}

fn cure_for(error: &rusqlite::Error) -> &'static str {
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
    pub fn at(self, path: &Path) -> RecordError {
        RecordError { path: path.to_owned(), problem: self }
    }

    /// The message without its cure, which is written for a server that has not started.
    pub fn cause(&self) -> &dyn std::fmt::Display {
        match self {
            Self::Sqlite(error) => error,
            other => other,
        }
    }

    /// Why a running server cannot save.
    pub fn for_the_teacher(&self) -> &'static str {
        let code = match self {
            Self::RoomTaken => return "Another server has taken this room, or it was deleted.",
            Self::LogInUse => Some(DatabaseBusy),
            Self::Sqlite(error) => error.sqlite_error_code(),
            _ => None,
        };
        match code {
            Some(DatabaseBusy) => "Another program has the records file locked. Close it.",
            Some(DiskFull | SystemIoFailure) => "The disk is full or failing. Free some space.",
            Some(DatabaseCorrupt) => "The records file is damaged.",
            _ => "The records file cannot be written. The server's log says why.",
        }
    }
}
