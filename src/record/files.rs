//! The files beside a records file, and who may read them.

use std::fs::{File, OpenOptions};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// The path of a file that lies beside the records.
///
/// SQLite keeps its files beside the real file, and not beside a link to it.
pub fn sibling(path: &Path, suffix: &str) -> PathBuf {
    let mut sibling = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    sibling.as_mut_os_string().push(suffix);
    sibling
}

/// Remembers which files a records file and its log were when they were opened.
pub struct OpenFiles {
    pub path: PathBuf,
    file: Option<Identity>,
    log: Option<Identity>,
}

/// Which of them has been deleted, moved or replaced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Deleted {
    File,
    Log,
}

impl OpenFiles {
    pub fn new(path: &Path) -> Self {
        let path = sibling(path, "");
        Self { file: identity(&path), log: identity(&sibling(&path, "-wal")), path }
    }

    pub fn find_deleted(&self) -> Option<Deleted> {
        if identity(&self.path) != self.file {
            Some(Deleted::File)
        } else if identity(&sibling(&self.path, "-wal")) != self.log {
            Some(Deleted::Log)
        } else {
            None
        }
    }
}

/// A file's device and inode, which stay the same whatever it is called.
type Identity = (u64, u64);

/// The file is not opened, because closing it would release SQLite's locks on it.
#[cfg(unix)]
fn identity(path: &Path) -> Option<Identity> {
    use std::os::unix::fs::MetadataExt;
    let metadata = path.metadata().ok()?;
    Some((metadata.dev(), metadata.ino()))
}

/// Windows does not let a file that SQLite has open be deleted.
#[cfg(not(unix))]
fn identity(_: &Path) -> Option<Identity> {
    None
}

/// The database that `path` would lie beside, if it is named as a log, an index or a run's lock is.
fn database_beside(path: &Path) -> Option<PathBuf> {
    let name = path.file_name()?.to_str()?;
    let database = match name.strip_suffix(".lock") {
        Some(lock) => lock.rsplit_once("-run-")?.0,
        None => ["-wal", "-shm", "-journal"].iter().find_map(|end| name.strip_suffix(end))?,
    };
    Some(path.with_file_name(database))
}

/// Whether `path` is the file `owner` under any name, or one of the files that lie beside it.
pub fn belongs_to(path: &Path, owner: &Path) -> bool {
    let is_owner = |path: &Path| match (identity(path), identity(owner)) {
        (Some(one), Some(other)) => one == other,
        _ => owner.canonicalize().is_ok_and(|owner| owner == path),
    };
    is_owner(path) || database_beside(path).is_some_and(|database| is_owner(&database))
}

/// Whether writing here would destroy records: it is an SQLite file, or lies beside one.
pub fn is_database(path: &Path) -> bool {
    let begins_as_sqlite = |path: &Path| {
        let mut start = [0; 16];
        path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && &start == b"SQLite format 3\0"
    };
    database_beside(path).is_some_and(|database| begins_as_sqlite(&database))
        || begins_as_sqlite(path)
}

/// The options for writing a file that, if it is new, only its owner can read.
pub fn private_options() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// Lets only its owner use a file. A path that is missing, or is not a plain file, is ignored.
#[cfg(unix)]
pub fn make_private(path: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let Ok(found) = path.metadata() else { return Ok(()) };
    let mode = found.permissions().mode();
    let others_have_rights = mode & 0o077 != 0;
    if found.is_file() && others_have_rights {
        std::fs::set_permissions(path, PermissionsExt::from_mode(mode & 0o700))?;
    }
    Ok(())
}

/// On Windows a file has the rights of its folder.
#[cfg(not(unix))]
pub fn make_private(_: &Path) -> io::Result<()> {
    Ok(())
}
