//! A student's files, and the temporary copies of them that programs run in.

use super::Watched;
use crate::text::printable_path;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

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
    /// Dropping this removes the folder, and only then does the sweeper stop watching it.
    _removal: TempDir,
    _watched: Watched,
}

/// A copy of a student's work.
pub struct WorkFolder {
    folder: PrivateFolder,
    /// What the copy held when it was made.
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
        let made = builder.prefix("nimd-").tempdir().map_err(unusable_temp_dir)?;
        // Programs report their paths with links followed, so this path follows them too. On
        // Windows that would give a path that begins with `\\?\`, which many programs refuse.
        let path = if cfg!(unix) { made.path().canonicalize()? } else { made.path().into() };
        let watched = Watched::folder(&path);
        let folder = Self { path, _removal: made, _watched: watched };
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
                return Err(unusable_temp_dir(io::Error::other(why)));
            }
        }
        Ok(())
    }
}

fn unusable_temp_dir(error: io::Error) -> io::Error {
    let folder = printable_path(&std::env::temp_dir());
    io::Error::other(format!("cannot work in {folder}: {error}; set TMPDIR to another folder"))
}

impl WorkFolder {
    pub fn copy_of(work: &Work) -> io::Result<Self> {
        let folder = PrivateFolder::new()?;
        for file in &work.files {
            copy(&file.path, &folder.path().join(&file.name)).map_err(|error| {
                let name = printable_path(&file.name);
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
        // One more entry shows a change, however many files the program has made.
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
    io::copy(&mut original, &mut create_copy(to, unix_mode)?)?;
    Ok(())
}

/// Makes a new file, and its folders. It can be run if the original can, and can always be written.
#[cfg_attr(not(unix), expect(unused_variables, reason = "only Unix has modes"))]
pub fn create_copy(path: &Path, unix_mode: u32) -> io::Result<fs::File> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut options = fs::File::options();
    #[cfg(unix)]
    {
        let owner_may_run = unix_mode & 0o100;
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, owner_may_run | 0o600);
    }
    options.write(true).create_new(true).open(path)
}

fn entries(folder: &Path) -> impl Iterator<Item = Entry> {
    WalkDir::new(folder).into_iter().flatten().map(|entry| {
        let size_and_time = size_and_time_of_file(&entry);
        Entry { path: entry.into_path(), size_and_time }
    })
}

fn size_and_time_of_file(entry: &DirEntry) -> Option<(u64, SystemTime)> {
    let metadata = entry.metadata().ok().filter(|metadata| metadata.is_file())?;
    Some((metadata.len(), metadata.modified().ok()?))
}
