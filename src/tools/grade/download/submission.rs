//! What gets one row of marks.

use super::archive::Bounds;
use super::kinds::is_archive;
use super::listing::{Entry, HandedIn};
use super::words::listed;
use crate::text::{printable_path, tidy};
use crate::tools::program::{Language, Source, Work, WorkFile};
use anyhow::{Context, ensure};
use serde::Serialize;
use std::fs;
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Student {
    #[serde(rename = "student")]
    pub name: String,
    /// It begins with a letter or a digit, and is safe in a file's name and in a spreadsheet.
    pub id: Option<String>,
    pub late: bool,
}

impl Student {
    /// Makes the student after whom a file or folder is named, where no site has named it.
    pub(super) fn named_by(entry: &Entry) -> Self {
        Self { name: tidy(&entry.plain_name().to_string_lossy()), id: None, late: false }
    }
}

/// What gets one row of marks: a program, or all that one student handed in.
#[derive(Default)]
pub struct Submission {
    pub name: String,
    pub student: Option<Student>,
    /// The files that may be the main one.
    pub programs: Vec<Program>,
    /// Files that the program takes along from a folder that may be a class's. If one of them
    /// plays the game by itself, it may be a classmate's work.
    pub borrowed: Vec<Program>,
    /// The names of the files that are no part of a program.
    pub others: Vec<String>,
    /// Why some of it cannot be tried, through no fault in the program.
    pub obstacle: Option<String>,
    /// The names of the files that a program on its own takes along from its folder.
    pub(super) taken_along: Vec<String>,
    /// The names of the files that it would import, if they were not other students' work.
    pub(super) withheld: Vec<String>,
}

/// A file in which a program may start.
pub struct Program {
    /// As it is named in the download.
    pub name: String,
    pub main: WorkFile,
    /// All that the program may see, with its main file.
    pub work: Arc<Work>,
    /// Another of the student's files uses this one.
    pub is_imported: bool,
}

impl Submission {
    pub(super) fn named(shown: &Path) -> Self {
        Self { name: printable_path(shown), ..Self::default() }
    }

    /// Adds the programs that start in `mains`, unless `files` cannot be copied for them.
    pub(super) fn add_programs(&mut self, mains: &[&HandedIn], files: &[HandedIn]) {
        if mains.is_empty() {
            return;
        }
        if let Err(why) = check_copyable(files) {
            self.obstacle = Some(format!("It was not run, since {why:#}."));
            return;
        }
        let work = Arc::new(Work { files: files.iter().map(|it| it.file.clone()).collect() });
        // A program uses a file either itself or through a helper, which need not be a program.
        let is_code = |file: &&HandedIn| {
            Language::of(&file.file.name).is_some() || mains.iter().any(|it| it.shown == file.shown)
        };
        let sources: Vec<_> = files.iter().filter(is_code).map(HandedIn::source).collect();
        for main in mains {
            self.programs.push(Program {
                name: printable_path(&main.shown),
                main: main.file.clone(),
                work: work.clone(),
                is_imported: sources.iter().any(|user| imports(user, &main.file)),
            });
        }
    }

    /// Notes files of the only program's work that may be other students' programs.
    pub(super) fn add_borrowed(&mut self, files: &[&HandedIn]) {
        let Some(borrower) = self.programs.first() else { return };
        for HandedIn { file, .. } in files {
            self.borrowed.push(Program {
                name: printable_path(&file.name),
                main: file.clone(),
                work: borrower.work.clone(),
                is_imported: true,
            });
        }
    }

    pub fn why_not_run(&self) -> String {
        let programs = self.programs.iter().map(|file| printable_path(&file.main.name));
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
    pub fn notes(&self, passes: bool) -> Vec<String> {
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

/// Whether one of a student's files imports another.
fn imports(user: &Source, file: &WorkFile) -> bool {
    // An import reaches only the user's own folder and those below it. A file of that name
    // elsewhere may be another student's.
    let users_folder = user.file.name.parent().unwrap_or(Path::new(""));
    user.file.name != file.name && file.name.starts_with(users_folder) && user.imports(&file.name)
}

fn check_copyable(files: &[HandedIn]) -> anyhow::Result<()> {
    let Bounds { files: most_files, mib: most_mib } = Bounds::OF_A_STUDENT;
    let count = files.len();
    ensure!(count <= most_files, "it has {count} files, and at most {most_files} are copied");
    let mut bytes = 0;
    for HandedIn { file, .. } in files {
        let about = fs::File::open(&file.path).and_then(|opened| opened.metadata());
        bytes +=
            about.with_context(|| format!("{} cannot be read", printable_path(&file.name)))?.len();
    }
    let mib = bytes.div_ceil(1 << 20);
    ensure!(mib <= most_mib, "its files take {mib} MiB, and at most {most_mib} are copied");
    Ok(())
}
