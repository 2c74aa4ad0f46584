//! Lists what a folder or a zip holds, without litter, and opens the wrappers around a download.

use super::archive::{self, Bounds, is_unpacked_in};
use super::kinds::{has_extension, is_archive, is_litter, is_virtual_environment};
use super::names::{Entry, Site};
use super::words::{name_of, say};
use super::{Finder, is_same_file};
use crate::tools::program::{Language, Source, WorkFile};
use anyhow::{Context, ensure};
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// A zip can hold itself.
const MAX_WRAPPERS: usize = 10;

/// A file or a folder.
#[derive(Clone, Debug)]
pub struct Item {
    pub path: PathBuf,
    /// The path as the user knows it, which may lead through a zip.
    pub shown: PathBuf,
}

/// A file that a student handed in.
#[derive(Clone, Debug)]
pub struct Handed {
    pub file: WorkFile,
    /// The path as the user knows it.
    pub shown: PathBuf,
}

/// The entries of a download, once its wrappers are opened.
pub struct Opened {
    /// The folder that holds them.
    pub folder: Item,
    pub entries: Vec<Item>,
    /// What lay beside the wrappers, each with the reason why it is not graded.
    set_aside: Vec<(Item, &'static str)>,
}

impl Item {
    /// A path that the user named, which must exist.
    pub fn named(path: &Path) -> anyhow::Result<Self> {
        fs::metadata(path).with_context(|| name_of(path))?;
        let item = Self { path: path.to_owned(), shown: path.to_owned() };
        let is_closed = path.is_file() && is_archive(path) && !item.is_zip();
        ensure!(!is_closed, "{} is an archive; unpack it, and name the folder", name_of(path));
        Ok(item)
    }

    pub fn name(&self) -> &Path {
        Path::new(self.shown.file_name().unwrap_or_default())
    }

    /// What its name says, if a course site could have given it.
    pub fn sites_name(&self) -> Option<Entry> {
        let entry = Entry::of_name(&self.name().to_string_lossy())?;
        // Canvas makes no folders, and a folder with a date in its name would pass for one.
        if entry.site == Site::Canvas && self.path.is_dir() { None } else { Some(entry) }
    }

    pub fn is_zip(&self) -> bool {
        has_extension(&self.path, "zip") && self.path.is_file()
    }

    /// Whether it is a folder or a zip that could hold a whole download. Canvas's names do not
    /// rule that out, since a name with a date in it looks like one of them.
    pub fn may_be_wrapper(&self) -> bool {
        let is_a_students = self.sites_name().is_some_and(|entry| entry.site != Site::Canvas);
        (self.path.is_dir() || self.is_zip()) && !is_a_students
    }

    pub fn as_file(&self, name: &Path) -> Handed {
        let file = WorkFile { path: self.path.clone(), name: name.to_owned() };
        Handed { file, shown: self.shown.clone() }
    }

    /// The entries of a folder, by name.
    pub fn entries(&self) -> anyhow::Result<Vec<Self>> {
        let mut entries = Vec::new();
        for entry in fs::read_dir(&self.path).with_context(|| name_of(&self.shown))? {
            let name = entry?.file_name();
            let path = self.path.join(&name);
            if !is_litter(&name) && !is_virtual_environment(&path) {
                entries.push(Self { path, shown: self.shown.join(name) });
            }
        }
        entries.sort_unstable_by(|one, other| one.path.cmp(&other.path));
        Ok(entries)
    }

    /// The files in and below a folder, by name, as they would lie in `place` in a copy.
    /// No link is followed, since a student could aim one at any file that the teacher can read.
    pub fn files_below(&self, place: &Path) -> anyhow::Result<Vec<Handed>> {
        let walk = WalkDir::new(&self.path).min_depth(1).sort_by_file_name().into_iter();
        let mut files = Vec::new();
        for entry in
            walk.filter_entry(|it| !is_litter(it.file_name()) && !is_virtual_environment(it.path()))
        {
            let entry = entry.with_context(|| name_of(&self.shown))?;
            if entry.file_type().is_file() {
                let inner = entry.path().strip_prefix(&self.path)?;
                let file = WorkFile { path: entry.path().to_owned(), name: place.join(inner) };
                files.push(Handed { file, shown: self.shown.join(inner) });
            }
        }
        Ok(files)
    }
}

impl Handed {
    pub fn source(&self) -> Source<'_> {
        Source::read(&self.file)
    }

    pub fn as_item(&self) -> Item {
        Item { path: self.file.path.clone(), shown: self.shown.clone() }
    }
}

impl Opened {
    pub fn has_a_sites_names(&self) -> bool {
        self.entries.iter().any(|entry| entry.sites_name().is_some())
    }

    pub fn say_what_is_set_aside(&self) {
        for (item, why) in &self.set_aside {
            say(&format!("skipped {}: {why}", name_of(&item.shown)));
        }
    }
}

impl Finder {
    /// Opens a folder or a zip, and then each folder or zip that only wraps the real entries.
    pub(super) fn open(&mut self, download: &Item) -> anyhow::Result<Opened> {
        self.open_within(download, MAX_WRAPPERS)
    }

    fn open_within(&mut self, download: &Item, wrappers_left: usize) -> anyhow::Result<Opened> {
        ensure!(wrappers_left > 0, "{} is wrapped too many times", name_of(&download.shown));
        let folder = if download.is_zip() {
            let unpacked = self.unpack(download, Bounds::OF_A_CLASS);
            unpacked.with_context(|| format!("cannot unpack {}", name_of(&download.shown)))?
        } else {
            download.clone()
        };
        let mut entries = folder.entries()?;
        entries.retain(|entry| !self.is_teachers(entry));
        let files = entries.iter().filter(|entry| entry.path.is_file());
        self.handed_in.extend(files.map(|file| file.path.clone()));

        let folders: Vec<_> = entries.iter().filter(|it| it.path.is_dir()).cloned().collect();
        let is_spent = |zip: &mut Item| {
            let is_in_sole_folder =
                matches!(&folders[..], [it] if is_unpacked_in(&zip.path, &it.path));
            zip.is_zip() && zip.may_be_wrapper() && (is_in_sole_folder || is_unpacked_beside(zip))
        };
        let spent = entries.extract_if(.., is_spent);
        let mut set_aside: Vec<_> = spent.map(|zip| (zip, "it is unpacked already")).collect();

        let wrapper = match (&entries[..], &folders[..]) {
            ([only], _) | (_, [only]) if only.may_be_wrapper() => only.clone(),
            _ => return Ok(Opened { folder, entries, set_aside }),
        };
        let beside: Vec<_> = entries.iter().filter(|entry| entry.path != wrapper.path).collect();
        if beside.iter().any(|entry| self.is_code(entry.name())) {
            return Ok(Opened { folder, entries, set_aside });
        }
        match self.open_within(&wrapper, wrappers_left - 1) {
            Ok(mut inner) if beside.is_empty() || inner.has_a_sites_names() => {
                let why = "it lies outside the download";
                set_aside.extend(beside.into_iter().map(|entry| (entry.clone(), why)));
                inner.set_aside.extend(set_aside);
                Ok(inner)
            }
            Err(error) if beside.is_empty() => Err(error),
            // The folder is one student's, among others who handed in no program.
            _ => Ok(Opened { folder, entries, set_aside }),
        }
    }

    /// The folder that a zip's files are now in.
    pub(super) fn unpack(&mut self, zip: &Item, bounds: Bounds) -> anyhow::Result<Item> {
        if !self.unpacked.contains_key(&zip.path) {
            self.handed_in.push(zip.path.clone());
            self.unpacked.insert(zip.path.clone(), archive::unpack(&zip.path, bounds)?);
        }
        Ok(Item { path: self.unpacked[&zip.path].path().to_owned(), shown: zip.shown.clone() })
    }

    /// Whether an entry is the assignment's file, or holds an earlier run's reports.
    pub(super) fn is_teachers(&self, entry: &Item) -> bool {
        let is_output = self.outputs.iter().any(|output| is_same_file(output, &entry.path));
        if !is_output || entry.sites_name().is_some() {
            return is_same_file(&self.assignment, &entry.path);
        }
        match entry.entries() {
            Ok(inner) => inner.iter().all(|file| is_report(&file.path)),
            Err(_) => is_report(&entry.path),
        }
    }
}

/// A slip in `--output` must not cost a student's file, so only what reads as a report is one.
fn is_report(file: &Path) -> bool {
    let mut start = Vec::new();
    let is_read = file.is_file()
        && fs::File::open(file).and_then(|it| it.take(4096).read_to_end(&mut start)).is_ok();
    let start = String::from_utf8_lossy(&start);
    let has_status = ["passed", "failed", "person"].iter().any(|status| start.contains(status));
    is_read && Language::of(file).is_none() && (start.is_empty() || has_status)
}

/// Whether a zip's files lie beside it already, or in a folder of its name.
pub fn is_unpacked_beside(zip: &Item) -> bool {
    let beside = zip.path.parent().unwrap_or(Path::new(""));
    is_unpacked_in(&zip.path, beside) || is_unpacked_in(&zip.path, &zip.path.with_extension(""))
}
