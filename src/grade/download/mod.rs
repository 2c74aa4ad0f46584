//! Finds the programs to grade among files, folders and zips, and whose they are.
//!
//! `listing` and `archive` say what is there, `names` and `layout` whose it is, and `by_file` and
//! `by_student` make the rows.

mod archive;
mod by_file;
mod by_student;
mod kinds;
mod layout;
mod listing;
mod names;

use crate::program::{Language, PrivateFolder, Source, Work, WorkFile};
use crate::text::printable;
use anyhow::Context;
use kinds::{is_archive, is_document};
use listing::Handed;
use serde::Serialize;
use std::collections::HashMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The most that is copied for one student.
const MAX_FILES: usize = 2000;
const MAX_MIB: u64 = 64;
const MAX_FILES_NAMED: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Student {
    #[serde(rename = "student")]
    pub name: String,
    /// It begins with a letter or a digit, and is safe in a file's name and in a spreadsheet.
    pub id: Option<String>,
    pub late: bool,
}

/// What gets one row of marks: a program, or all that one student handed in.
#[derive(Default)]
pub struct Submission {
    pub name: String,
    pub student: Option<Student>,
    /// The files that may be the main one.
    pub programs: Vec<File>,
    /// The names of the files that are no part of a program.
    pub others: Vec<String>,
    /// Why some of it cannot be tried, through no fault in the program.
    pub obstacle: Option<String>,
    /// The names of the files that a program on its own takes along from its folder.
    taken_along: Vec<String>,
    /// The names of the files that it would import, if they were not other students' work.
    withheld: Vec<String>,
}

/// A file in which a program may start.
pub struct File {
    /// As it is named in the download.
    pub name: String,
    pub main: WorkFile,
    /// All that the program may see, with its main file.
    pub work: Arc<Work>,
    /// Another of the student's files uses this one.
    pub is_imported: bool,
}

/// It must outlive the submissions that it finds, since it holds the files that it has unpacked.
pub struct Finder {
    has_command: bool,
    assignment: PathBuf,
    /// Where the reports go, which a second run must not take for somebody's work.
    outputs: Vec<PathBuf>,
    handed_in: Vec<PathBuf>,
    /// The contents of each zip that has been opened.
    unpacked: HashMap<PathBuf, PrivateFolder>,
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
    fn is_code(&self, name: &Path) -> bool {
        Language::of(name).is_some() || self.has_command && !is_document(name) && !is_archive(name)
    }
}

impl Submission {
    /// Adds the programs that start in `mains`, unless `files` cannot be copied for them.
    fn add_programs(&mut self, mains: &[&Handed], files: &[Handed]) {
        if mains.is_empty() {
            return;
        }
        if let Err(why) = check_copyable(files) {
            self.obstacle = Some(format!("It was not run, since {why:#}."));
            return;
        }
        let work = Arc::new(Work { files: files.iter().map(|it| it.file.clone()).collect() });
        // A program uses a file either itself or through a helper, which need not be a program.
        let is_code = |file: &&Handed| {
            Language::of(&file.file.name).is_some() || mains.iter().any(|it| it.shown == file.shown)
        };
        let sources: Vec<_> = files.iter().filter(is_code).map(Handed::source).collect();
        for main in mains {
            let imports_it = |other: &Source| {
                // A file of the same name in another folder may be another student's.
                let home = other.file.name.parent().unwrap_or(Path::new(""));
                let is_in_reach = main.file.name.starts_with(home);
                other.file.name != main.file.name && is_in_reach && other.imports(&main.file.name)
            };
            self.programs.push(File {
                name: name_of(&main.shown),
                main: main.file.clone(),
                work: work.clone(),
                is_imported: sources.iter().any(imports_it),
            });
        }
    }

    pub(super) fn why_not_run(&self) -> String {
        let programs = self.programs.iter().map(|file| name_of(&file.main.name));
        let all: Vec<_> = programs.chain(self.others.iter().cloned()).collect();
        let has_archive = self.others.iter().any(|name| is_archive(Path::new(name)));
        let cure =
            if has_archive { " There is an archive: unpack it, and grade again." } else { "" };
        if all.is_empty() {
            "No file was handed in.".to_owned()
        } else if self.programs.is_empty() {
            format!("No program that can be run was handed in, only {}.{cure}", listed(&all))
        } else {
            format!("None of these files starts a game: {}.{cure}", listed(&all))
        }
    }

    /// What the reader of a result should know about the files that went into it.
    pub(super) fn notes(&self, passes: bool) -> Vec<String> {
        let mut notes = Vec::new();
        if !self.others.is_empty() {
            notes.push(format!("Also handed in: {}.", listed(&self.others)));
        }
        if !self.taken_along.is_empty() {
            notes.push(format!("It was run with {}, from beside it.", listed(&self.taken_along)));
        }
        if !self.withheld.is_empty() && !passes {
            notes.push(format!(
                "It was run without {}, since programs that lie side by side are different \
                 students' work. If they are one person's, name the main file alone.",
                listed(&self.withheld)
            ));
        }
        notes
    }
}

fn check_copyable(files: &[Handed]) -> anyhow::Result<()> {
    let count = files.len();
    anyhow::ensure!(count <= MAX_FILES, "it has {count} files, and at most {MAX_FILES} are copied");
    let mut bytes = 0;
    for Handed { file, .. } in files {
        let about = fs::File::open(&file.path).and_then(|opened| opened.metadata());
        bytes += about.with_context(|| format!("{} cannot be read", name_of(&file.name)))?.len();
    }
    let mib = bytes.div_ceil(1 << 20);
    anyhow::ensure!(mib <= MAX_MIB, "its files take {mib} MiB, and at most {MAX_MIB} are copied");
    Ok(())
}

/// Tells the user how the files were read, before any is graded.
fn say(remark: &str) {
    let _ = writeln!(io::stderr(), "nimd: {remark}");
}

fn listed(names: &[String]) -> String {
    let (named, rest) = names.split_at(names.len().min(MAX_FILES_NAMED));
    let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
    named.join(", ") + &more
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    matches!((fs::canonicalize(one), fs::canonicalize(other)), (Ok(one), Ok(other)) if one == other)
}

fn name_of(file: &Path) -> String {
    printable(&file.display().to_string())
}
