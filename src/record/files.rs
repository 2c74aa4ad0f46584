//! The files beside a records file, and who may read them.

use std::fs::OpenOptions;
use std::io;
use std::path::{Path, PathBuf};

/// SQLite keeps its files beside the real file, and not beside a link to it.
pub fn sibling(path: &Path, suffix: &str) -> PathBuf {
    let mut sibling = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    sibling.as_mut_os_string().push(suffix);
    sibling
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
