//! The temporary folder that a graded program runs in, so that what it writes harms nothing.

use super::is_python;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};
use tempfile::TempDir;

const PREFIX: &str = "nimd-";
/// A program may lie in a home folder, so only the nearest files are copied.
const MAX_ENTRIES: usize = 500;
const MAX_BYTES: u64 = 32 << 20;
/// A folder with more holds a whole class's programs. They can be imported without being copied.
const MAX_PYTHON_FILES: usize = 32;

pub struct WorkFolder {
    folder: TempDir,
    as_made: Vec<(PathBuf, Option<State>)>,
}

#[derive(PartialEq, Eq)]
enum State {
    Folder { entries: usize },
    File { size: u64, modified: SystemTime },
}

impl WorkFolder {
    pub fn empty() -> io::Result<Self> {
        Ok(Self::of(private_folder()?, Vec::new()))
    }

    /// A copy of the program, and of what lies beside and below it. Hidden files are left out.
    pub fn copied_around(program: &Path) -> io::Result<Self> {
        let folder = private_folder()?;
        let own_copy = folder.path().join(program.file_name().unwrap_or_default());
        fs::copy(program, &own_copy)?;
        let (mut made, mut bytes_left) = (vec![own_copy], MAX_BYTES);
        let home = program.parent().unwrap_or(program);
        let mut pending = VecDeque::from([(home.to_owned(), folder.path().to_owned())]);
        while let Some((from, to)) = pending.pop_front() {
            let entries = worth_copying(&from).into_iter().filter(|entry| entry != program);
            for entry in entries.take(MAX_ENTRIES.saturating_sub(made.len())) {
                let copy = to.join(entry.file_name().unwrap_or_default());
                // What cannot be read here could not be read by the program either.
                let Ok(about) = fs::metadata(&entry) else { continue };
                if about.is_dir() && !entry.is_symlink() {
                    fs::create_dir(&copy)?;
                    pending.push_back((entry, copy.clone()));
                } else if about.is_file() && about.len() <= bytes_left {
                    bytes_left -= fs::copy(&entry, &copy).unwrap_or(0).min(bytes_left);
                }
                made.push(copy);
            }
        }
        Ok(Self::of(folder, made))
    }

    fn of(folder: TempDir, mut made: Vec<PathBuf>) -> Self {
        made.push(folder.path().to_owned());
        let as_made = made.into_iter().map(|path| (path.clone(), state(&path))).collect();
        Self { folder, as_made }
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn is_unchanged(&self) -> bool {
        self.as_made.iter().all(|(path, as_made)| state(path) == *as_made)
    }
}

/// A temporary folder that other users cannot read.
pub fn private_folder() -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix(PREFIX).tempdir()
}

fn worth_copying(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let is_litter = |name: &str| [".", PREFIX, "__pycache__"].iter().any(|it| name.starts_with(it));
    let entries = entries.filter(|entry| !is_litter(&entry.file_name().to_string_lossy()));
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    if paths.iter().filter(|path| is_python(path)).count() > MAX_PYTHON_FILES {
        paths.retain(|path| !is_python(path));
    }
    paths.sort_unstable();
    paths
}

fn state(path: &Path) -> Option<State> {
    let about = fs::symlink_metadata(path).ok()?;
    Some(match about.is_dir() {
        true => State::Folder { entries: fs::read_dir(path).ok()?.take(2 * MAX_ENTRIES).count() },
        false => State::File { size: about.len(), modified: about.modified().ok()? },
    })
}
