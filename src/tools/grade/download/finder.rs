//! What is kept in mind while looking for programs.

use super::kinds::{is_archive, is_document};
use crate::tools::program::{Language, PrivateFolder};
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

/// It must outlive the submissions that it finds, since it holds the files that it has unpacked.
pub struct Finder {
    pub(super) has_command: bool,
    pub(super) assignment: PathBuf,
    /// Where the reports go, which a second run must not take for somebody's work.
    pub(super) outputs: Vec<PathBuf>,
    pub(super) handed_in: Vec<PathBuf>,
    /// The contents of each zip that has been opened.
    pub(super) unpacked: HashMap<PathBuf, PrivateFolder>,
}

impl Finder {
    pub fn new(has_command: bool, assignment: PathBuf, outputs: Vec<PathBuf>) -> Self {
        Self { has_command, assignment, outputs, handed_in: Vec::new(), unpacked: HashMap::new() }
    }

    /// Every file that was found, whether or not it is a program.
    pub fn handed_in(&self) -> &[PathBuf] {
        &self.handed_in
    }

    /// Whether a file is of a kind that can be run.
    pub(super) fn is_code(&self, name: &Path) -> bool {
        Language::of(name).is_some() || self.has_command && !is_document(name) && !is_archive(name)
    }
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    matches!((fs::canonicalize(one), fs::canonicalize(other)), (Ok(one), Ok(other)) if one == other)
}
