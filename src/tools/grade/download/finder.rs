//! The finder, which holds what all the steps of a search for programs share.

use super::archive::{self, Bounds};
use super::kinds::{is_archive, is_document};
use super::listing::{Entry, HandedIn};
use crate::tools::program::{Language, PrivateFolder};
use std::collections::HashMap;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// A finder must outlive the submissions that it finds, since it holds the files that it unpacked.
pub struct Finder {
    pub(super) has_command: bool,
    assignment: PathBuf,
    /// Where the reports go, which a second run must not take for somebody's work.
    outputs: Vec<PathBuf>,
    pub(super) handed_in: Vec<PathBuf>,
    /// The contents of each zip that has been opened.
    unpacked: HashMap<PathBuf, PrivateFolder>,
}

impl Finder {
    pub fn new(has_command: bool, assignment: PathBuf, outputs: Vec<PathBuf>) -> Self {
        Self { has_command, assignment, outputs, handed_in: Vec::new(), unpacked: HashMap::new() }
    }

    /// Returns every file that was found, whether or not it is a program.
    pub fn handed_in(&self) -> &[PathBuf] {
        &self.handed_in
    }

    pub(super) fn note_handed_in(&mut self, files: &[HandedIn]) {
        self.handed_in.extend(files.iter().map(|handed| handed.file.path.clone()));
    }

    /// Whether a file is of a kind that can be run.
    pub(super) fn is_code(&self, name: &Path) -> bool {
        let may_be_for_command = self.has_command && !is_document(name) && !is_archive(name);
        Language::of(name).is_some() || may_be_for_command
    }

    /// Whether a program can start in this file.
    pub(super) fn is_program(&self, handed: &HandedIn) -> bool {
        handed.file.path.is_file() && self.is_code(&handed.file.name) && handed.source().has_main()
    }

    /// Returns the folder that a zip's files are now in.
    pub(super) fn unpack(&mut self, zip: &Entry, bounds: Bounds) -> anyhow::Result<Entry> {
        if !self.unpacked.contains_key(&zip.path) {
            self.handed_in.push(zip.path.clone());
            self.unpacked.insert(zip.path.clone(), archive::unpack(&zip.path, bounds)?);
        }
        Ok(Entry { path: self.unpacked[&zip.path].path().to_owned(), shown: zip.shown.clone() })
    }

    /// Whether an entry is the assignment's file, or reports that this run is to replace.
    pub(super) fn is_teachers(&self, entry: &Entry) -> bool {
        if is_same_file(&self.assignment, &entry.path) {
            return true;
        }
        let is_output = self.outputs.iter().any(|output| is_same_file(output, &entry.path));
        if !is_output || entry.site_name().is_some() {
            return false;
        }
        // A slip in `--output` must not cost a student's file, so the contents must be reports too.
        match entry.entries() {
            Ok(inner) => inner.iter().all(|file| may_be_report(&file.path)),
            Err(_not_a_folder) => may_be_report(&entry.path),
        }
    }
}

/// Whether a file is empty, or gives a result near its start as every format of report does.
fn may_be_report(file: &Path) -> bool {
    if !file.is_file() || Language::of(file).is_some() {
        return false;
    }
    let Ok(start) = start_of(file) else { return false };
    start.is_empty() || ["passed", "failed", "person"].iter().any(|result| start.contains(result))
}

fn start_of(file: &Path) -> io::Result<String> {
    let mut start = Vec::new();
    fs::File::open(file)?.take(4096).read_to_end(&mut start)?;
    Ok(String::from_utf8_lossy(&start).into_owned())
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    match (fs::canonicalize(one), fs::canonicalize(other)) {
        (Ok(one), Ok(other)) => one == other,
        _ => false,
    }
}
