//! Opens a download, and the folders and zips that only wrap it.

use super::Finder;
use super::archive::{Bounds, is_unpacked_beside, is_unpacked_in};
use super::listing::Entry;
use super::words::say;
use crate::text::printable_path;
use crate::tools::grade::report::is_saved_report;
use anyhow::{Context, ensure};
use std::fs::File;
use std::io::{self, Read};

/// A zip can hold itself, so only this many wrappers are opened.
const MAX_WRAPPERS: usize = 10;
/// No more of a file is read to find out whether it is a report.
const LARGEST_REPORT: u64 = 16 << 20;

/// A download whose wrappers have been opened.
pub struct Download {
    /// The folder that holds the entries.
    pub folder: Entry,
    pub entries: Vec<Entry>,
    /// What is no student's work, each with the reason why it is not graded.
    set_aside: Vec<(Entry, &'static str)>,
}

impl Download {
    pub fn has_site_names(&self) -> bool {
        self.entries.iter().any(|entry| entry.site_name().is_some())
    }

    pub fn say_what_is_set_aside(&self) {
        for (entry, why) in &self.set_aside {
            say(&format!("skipped {}: {why}", printable_path(&entry.shown)));
        }
    }

    fn only_subfolder(&self) -> Option<&Entry> {
        let mut folders = self.entries.iter().filter(|entry| entry.path.is_dir());
        let first = folders.next()?;
        folders.next().is_none().then_some(first)
    }

    /// An earlier run may have been told to leave its results among the submissions.
    fn set_aside_earlier_results(&mut self) {
        for results in self.entries.extract_if(.., |entry| holds_only_reports(entry)) {
            self.set_aside.push((results, "it holds earlier results"));
        }
    }

    /// A teacher often unpacks the download and leaves its zip there, which is no student's work.
    fn set_aside_unpacked_zips(&mut self) {
        let subfolder = self.only_subfolder().map(|folder| folder.path.clone());
        let is_unpacked = |zip: &mut Entry| {
            let is_in_subfolder =
                || subfolder.as_ref().is_some_and(|folder| is_unpacked_in(&zip.path, folder));
            zip.is_zip()
                && zip.may_be_wrapper()
                && (is_in_subfolder() || is_unpacked_beside(&zip.path))
        };
        for zip in self.entries.extract_if(.., is_unpacked) {
            self.set_aside.push((zip, "it is unpacked already"));
        }
    }
}

impl Finder {
    /// Opens a folder or a zip, and then each folder or zip that only wraps the real entries.
    pub(super) fn open(&mut self, named: &Entry) -> anyhow::Result<Download> {
        self.open_through(named, MAX_WRAPPERS)
    }

    fn open_through(&mut self, named: &Entry, wrappers_left: usize) -> anyhow::Result<Download> {
        ensure!(wrappers_left > 0, "{} is wrapped too many times", printable_path(&named.shown));
        let mut outer = self.list(named)?;
        outer.set_aside_earlier_results();
        outer.set_aside_unpacked_zips();
        let Some(wrapper) = self.possible_wrapper(&outer) else { return Ok(outer) };

        let opened = self.open_through(&wrapper, wrappers_left - 1);
        // A folder with files beside it may be one student's, among others who handed in no
        // program. Only a site's names within it show that it is a wrapper.
        let is_alone = outer.entries.len() == 1;
        if !is_alone && !opened.as_ref().is_ok_and(Download::has_site_names) {
            return Ok(outer);
        }
        let mut inner = opened?;
        inner.set_aside.extend(outer.set_aside);
        for beside in outer.entries.into_iter().filter(|entry| entry.path != wrapper.path) {
            inner.set_aside.push((beside, "it lies outside the download"));
        }
        Ok(inner)
    }

    /// Lists a folder or a zip, without the teacher's own files.
    fn list(&mut self, named: &Entry) -> anyhow::Result<Download> {
        let folder = if named.is_zip() {
            let unpacked = self.unpack(named, Bounds::OF_A_CLASS);
            unpacked.with_context(|| format!("cannot unpack {}", printable_path(&named.shown)))?
        } else {
            named.clone()
        };
        let mut entries = folder.entries()?;
        entries.retain(|entry| !self.is_teachers(entry));
        let files = entries.iter().filter(|entry| entry.path.is_file());
        self.handed_in.extend(files.map(|file| file.path.clone()));
        Ok(Download { folder, entries, set_aside: Vec::new() })
    }

    /// Returns the only entry or the only subfolder, if it could be a wrapper with no code beside it.
    fn possible_wrapper(&self, download: &Download) -> Option<Entry> {
        let wrapper = match &download.entries[..] {
            [only] => only,
            _ => download.only_subfolder()?,
        };
        let mut beside = download.entries.iter().filter(|entry| entry.path != wrapper.path);
        if !wrapper.may_be_wrapper() || beside.any(|entry| self.is_code(entry.name())) {
            return None;
        }
        Some(wrapper.clone())
    }
}

/// Whether an entry is a report that nimd saved, or a folder of nothing else.
fn holds_only_reports(entry: &Entry) -> bool {
    // A student whom a site names gets a row, whatever they handed in.
    if entry.site_name().is_some() {
        return false;
    }
    match entry.entries() {
        Ok(inner) => !inner.is_empty() && inner.iter().all(is_report),
        Err(_not_a_folder) => is_report(entry),
    }
}

fn is_report(entry: &Entry) -> bool {
    if !entry.path.is_file() {
        return false;
    }
    let text =
        File::open(&entry.path).and_then(|file| io::read_to_string(file.take(LARGEST_REPORT)));
    text.is_ok_and(|text| is_saved_report(&text))
}
