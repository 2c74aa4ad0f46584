//! The files beside a records file, and who may read them.

use std::fs::{File, OpenOptions};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// SQLite keeps its files beside the real file, and not beside a link to it.
pub fn sibling(path: &Path, suffix: &str) -> PathBuf {
    let mut sibling = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    sibling.as_mut_os_string().push(suffix);
    sibling
}

/// Remembers which files a records file and its log were when they were opened.
pub struct OpenFiles {
    pub path: PathBuf,
    identities: [Option<(u64, u64)>; 2],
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
        Self { identities: identities(&path), path }
    }

    pub fn find_deleted(&self) -> Option<Deleted> {
        let ([file, log], [own_file, own_log]) = (identities(&self.path), self.identities);
        (file != own_file).then_some(Deleted::File).or((log != own_log).then_some(Deleted::Log))
    }
}

/// The files are not opened, because closing one would release SQLite's locks on it.
#[cfg(unix)]
fn identities(path: &Path) -> [Option<(u64, u64)>; 2] {
    use std::os::unix::fs::MetadataExt;
    ["", "-wal"].map(|suffix| sibling(path, suffix).metadata().ok().map(|it| (it.dev(), it.ino())))
}

/// Windows does not let a file that SQLite has open be deleted.
#[cfg(not(unix))]
fn identities(_: &Path) -> [Option<(u64, u64)>; 2] {
    [None; 2]
}

/// Whether writing here would destroy records: it is an SQLite file, or the log or index of one.
pub fn is_database(path: &Path) -> bool {
    let name = path.to_string_lossy();
    let main = name.strip_suffix("-wal").or_else(|| name.strip_suffix("-shm"));
    let (path, mut start) = (main.map_or(path, Path::new), [0; 16]);
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && &start == b"SQLite format 3\0"
}

/// For writing a file that, if it is new, only its owner can read.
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
    let file = path.metadata().ok().filter(|found| found.is_file());
    match file.map(|file| file.permissions().mode()) {
        Some(mode) if mode & 0o077 != 0 => {
            std::fs::set_permissions(path, PermissionsExt::from_mode(mode & 0o700))
        }
        _ => Ok(()),
    }
}

/// On Windows a file has the rights of its folder.
#[cfg(not(unix))]
pub fn make_private(_: &Path) -> io::Result<()> {
    Ok(())
}
