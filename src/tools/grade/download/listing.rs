//! Lists what a folder holds, without litter.

use super::kinds::{has_extension, is_archive, is_litter, is_virtual_environment};
use super::names::{Site, SiteName};
use crate::text::printable_path;
use crate::tools::program::{Source, WorkFile};
use anyhow::{Context, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// A file or a folder.
#[derive(Clone, Debug)]
pub struct Entry {
    pub path: PathBuf,
    /// The path as the user knows it, which may lead through a zip.
    pub shown: PathBuf,
}

/// A file that a student handed in.
#[derive(Clone, Debug)]
pub struct HandedIn {
    pub file: WorkFile,
    /// The path as the user knows it.
    pub shown: PathBuf,
}

impl Entry {
    /// A path that the user named, which must exist.
    pub fn named(path: &Path) -> anyhow::Result<Self> {
        fs::metadata(path).with_context(|| printable_path(path))?;
        let entry = Self { path: path.to_owned(), shown: path.to_owned() };
        let is_other_archive = path.is_file() && is_archive(path) && !entry.is_zip();
        ensure!(
            !is_other_archive,
            "{} is an archive; unpack it, and name the folder",
            printable_path(path)
        );
        Ok(entry)
    }

    pub fn name(&self) -> &Path {
        Path::new(self.shown.file_name().unwrap_or_default())
    }

    /// The name without a file's extension, which is a student's name where no site gave it.
    pub fn plain_name(&self) -> &Path {
        if self.path.is_dir() && !has_extension(&self.shown, &["zip"]) {
            return self.name();
        }
        Path::new(self.shown.file_stem().unwrap_or_default())
    }

    /// Reads the entry's name, if a course site could have given it.
    pub fn site_name(&self) -> Option<SiteName> {
        let name = SiteName::read(&self.name().to_string_lossy())?;
        // Canvas makes no folders, and a folder with a date in its name would pass for one.
        if name.site == Site::Canvas && self.path.is_dir() { None } else { Some(name) }
    }

    pub fn is_zip(&self) -> bool {
        has_extension(&self.path, &["zip"]) && self.path.is_file()
    }

    /// Whether it is a folder or a zip that could hold a whole download. Canvas's names do not
    /// rule that out, since a name with a date in it looks like one of them.
    pub fn may_be_wrapper(&self) -> bool {
        let is_a_students = self.site_name().is_some_and(|name| name.site != Site::Canvas);
        (self.path.is_dir() || self.is_zip()) && !is_a_students
    }

    /// Returns the entry as a file that has its own name in a copy.
    pub fn as_file(&self) -> HandedIn {
        self.as_file_called(self.name())
    }

    pub fn as_file_called(&self, name: &Path) -> HandedIn {
        let file = WorkFile { path: self.path.clone(), name: name.to_owned() };
        HandedIn { file, shown: self.shown.clone() }
    }

    /// Lists a folder, in order of name.
    pub fn entries(&self) -> anyhow::Result<Vec<Self>> {
        let mut entries = Vec::new();
        for entry in fs::read_dir(&self.path).with_context(|| printable_path(&self.shown))? {
            let name = entry?.file_name();
            let path = self.path.join(&name);
            if !is_left_out(&path) {
                entries.push(Self { path, shown: self.shown.join(name) });
            }
        }
        entries.sort_unstable_by(|one, other| one.path.cmp(&other.path));
        Ok(entries)
    }

    /// Lists the files in and below a folder, named as they would be if it were `place` in a copy.
    /// No link is followed, since a student could aim one at any file that the teacher can read.
    pub fn files_below(&self, place: &Path) -> anyhow::Result<Vec<HandedIn>> {
        let walk = WalkDir::new(&self.path).min_depth(1).sort_by_file_name().into_iter();
        let mut files = Vec::new();
        for entry in walk.filter_entry(|entry| !is_left_out(entry.path())) {
            let entry = entry.with_context(|| printable_path(&self.shown))?;
            if entry.file_type().is_file() {
                let inner = entry.path().strip_prefix(&self.path)?;
                let file = WorkFile { path: entry.path().to_owned(), name: place.join(inner) };
                files.push(HandedIn { file, shown: self.shown.join(inner) });
            }
        }
        Ok(files)
    }
}

impl HandedIn {
    pub fn source(&self) -> Source<'_> {
        Source::read(&self.file)
    }

    pub fn as_entry(&self) -> Entry {
        Entry { path: self.file.path.clone(), shown: self.shown.clone() }
    }
}

/// Whether a file or folder is no part of anybody's work.
fn is_left_out(path: &Path) -> bool {
    path.file_name().is_some_and(is_litter) || is_virtual_environment(path)
}
