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

/// Takes away all rights to a file but its owner's. What is missing, or no plain file, is left.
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
