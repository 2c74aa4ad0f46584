//! A student's files, and the temporary copies of them that programs run in.

use super::Watched;
use crate::text::printable;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};
use tempfile::TempDir;
use walkdir::WalkDir;

/// With less room than this, a right program or its compiler might fail to write.
#[cfg(unix)]
const LEAST_FREE_MIB: u64 = 32;

/// The files that one program may see.
#[derive(Clone, Debug, Default)]
pub struct Work {
    pub files: Vec<WorkFile>,
}

#[derive(Clone, Debug)]
pub struct WorkFile {
    /// Where the file is.
    pub path: PathBuf,
    /// Its place in a copy, under the name that the student gave it.
    pub name: PathBuf,
}

/// A temporary folder that other users cannot read.
#[derive(Debug)]
pub struct PrivateFolder {
    path: PathBuf,
    _removal: TempDir,
    _watched: Watched,
}

/// A copy of a student's work.
pub struct WorkFolder {
    folder: PrivateFolder,
    as_made: Vec<Entry>,
}

/// As much of a file or folder as shows whether a program has changed it.
#[derive(PartialEq, Eq)]
struct Entry {
    path: PathBuf,
    size_and_time: Option<(u64, SystemTime)>,
}

impl PrivateFolder {
    pub fn new() -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix("nimd-").tempdir().map_err(no_room)?;
        // Programs report their paths with links followed. Windows's form of that is unusable.
        let path = if cfg!(unix) { folder.path().canonicalize()? } else { folder.path().into() };
        let folder = Self { _watched: Watched::folder(&path), path, _removal: folder };
        folder.check_room()?;
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Fails if the disk is so full that a program's failure might be no fault of its own.
    pub fn check_room(&self) -> io::Result<()> {
        #[cfg(unix)]
        {
            let disk = rustix::fs::statvfs(&self.path)?;
            let free_mib = disk.f_bavail.saturating_mul(disk.f_frsize) >> 20;
            // A file system with no fixed size reports no blocks at all.
            if disk.f_blocks > 0 && free_mib < LEAST_FREE_MIB {
                let why = format!("{free_mib} MiB are free, and grading needs {LEAST_FREE_MIB}");
                return Err(no_room(io::Error::other(why)));
            }
        }
        Ok(())
    }
}

fn no_room(error: io::Error) -> io::Error {
    let folder = printable(&std::env::temp_dir().to_string_lossy());
    io::Error::other(format!("cannot work in {folder}: {error}; set TMPDIR to another folder"))
}

impl WorkFolder {
    pub fn copy_of(work: &Work) -> io::Result<Self> {
        let folder = PrivateFolder::new()?;
        for file in &work.files {
            copy(&file.path, &folder.path().join(&file.name)).map_err(|error| {
                let name = printable(&file.name.to_string_lossy());
                io::Error::other(format!("cannot copy {name} to a temporary folder: {error}"))
            })?;
        }
        folder.check_room()?;
        let as_made = entries(folder.path()).collect();
        Ok(Self { folder, as_made })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn check_room(&self) -> io::Result<()> {
        self.folder.check_room()
    }

    pub fn is_unchanged(&self) -> bool {
        let now: Vec<_> = entries(self.path()).take(self.as_made.len() + 1).collect();
        now == self.as_made
    }
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    let mut original = fs::File::open(from)?;
    #[cfg(unix)]
    let unix_mode = std::os::unix::fs::MetadataExt::mode(&original.metadata()?);
    #[cfg(not(unix))]
    let unix_mode = 0;
    io::copy(&mut original, &mut create_copy(to, unix_mode)?).map(drop)
}

/// Makes a new file, and its folders. It can be run if the original can, and can always be written.
#[cfg_attr(not(unix), expect(unused_variables, reason = "only Unix has modes"))]
pub fn create_copy(path: &Path, unix_mode: u32) -> io::Result<fs::File> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, unix_mode & 0o100 | 0o600);
    options.write(true).create_new(true).open(path)
}

fn entries(folder: &Path) -> impl Iterator<Item = Entry> {
    WalkDir::new(folder).into_iter().flatten().map(|entry| {
        let file = entry.metadata().ok().filter(|about| about.is_file());
        let size_and_time = file.and_then(|file| Some((file.len(), file.modified().ok()?)));
        Entry { path: entry.into_path(), size_and_time }
    })
}
