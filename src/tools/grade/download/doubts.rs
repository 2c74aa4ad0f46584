//! Where no site's names say whose each entry is, these checks keep two students from sharing a
//! row, and one student's files from getting a row each.

use super::beside::uses;
use super::listing::{Entry, HandedIn};
use super::names::{Site, SiteName};
use super::opening::Download;
use super::words::listed;
use super::{Finder, Program, Submission};
use crate::text::printable_path;
use crate::tools::program::{Language, Source};
use anyhow::{bail, ensure};
use std::path::Path;

impl Finder {
    /// Whether what was named as a class is one student's work: its only program uses other files
    /// in it. Fails if that program uses other programs too, since those could be classmates'.
    pub(super) fn is_one_students_work(&self, download: &Download) -> anyhow::Result<bool> {
        if download.has_site_names() {
            return Ok(false);
        }
        let entries = &download.entries;
        let programs: Vec<_> = entries.iter().filter(|it| self.may_hold_program(it)).collect();
        let Some(main) = self.only_unused_file(&programs, entries) else { return Ok(false) };
        let main_file = main.as_file();
        let source = main_file.source();
        // Files of one name, such as `ann.c` and `ann.h`, get one row in any case.
        let mut others = entries.iter().filter(|entry| entry.plain_name() != main.plain_name());
        if !others.any(|entry| uses(&source, entry)) {
            return Ok(false);
        }
        ensure!(
            programs.len() == 1,
            "{} may hold a class or one program, since {} uses its other files. For one program, \
             name that file, without --by student. For a class, name each student's file",
            printable_path(&download.folder.shown),
            printable_path(main.name())
        );
        Ok(true)
    }

    fn may_hold_program(&self, entry: &Entry) -> bool {
        if !entry.path.is_dir() {
            return entry.is_zip() || self.is_program(&entry.as_file());
        }
        match entry.files_below(Path::new("")) {
            Ok(files) => files.iter().any(|it| self.is_program(it) || it.as_entry().is_zip()),
            Err(_unreadable) => true,
        }
    }

    /// Returns the one of `programs` that no code among `entries` uses, if there is only one such,
    /// and it is a file of code.
    fn only_unused_file<'a>(&self, programs: &[&'a Entry], entries: &[Entry]) -> Option<&'a Entry> {
        let is_code = |entry: &Entry| entry.path.is_file() && self.is_code(entry.name());
        let code: Vec<_> = entries.iter().filter(|it| is_code(it)).map(Entry::as_file).collect();
        let sources: Vec<_> = code.iter().map(HandedIn::source).collect();
        let is_used = |entry: &Entry| {
            sources.iter().any(|source| source.file.path != entry.path && uses(source, entry))
        };
        let mut unused = programs.iter().copied().filter(|program| !is_used(program));
        let first = unused.next()?;
        (is_code(first) && unused.next().is_none()).then_some(first)
    }
}

/// A file with no `main` is nobody's whole work if another file uses it.
pub fn check_no_helper_gets_a_row(entries: &[Entry]) -> anyhow::Result<()> {
    let is_source = |entry: &&Entry| entry.path.is_file() && Language::of(entry.name()).is_some();
    let sources = entries.iter().filter(is_source);
    let (programs, helpers): (Vec<_>, Vec<_>) =
        sources.partition(|entry| entry.as_file().source().has_main());
    for helper in helpers {
        let is_beside = |program: &&&Entry| {
            program.path.parent() == helper.path.parent()
                && program.plain_name() != helper.plain_name()
        };
        for program in programs.iter().filter(is_beside) {
            ensure!(
                !uses(&program.as_file().source(), helper),
                "{} has no main and {} uses it, so they are not two students' work. Put each \
                 student's files in a folder of their own, or name one program without --by student",
                printable_path(&helper.shown),
                printable_path(program.name())
            );
        }
    }
    Ok(())
}

/// A folder that would get one row must not hold a whole class's download.
pub fn check_holds_no_download(entry: &Entry, files: &[HandedIn]) -> anyhow::Result<()> {
    for part_of_path in files.iter().flat_map(|handed| &handed.file.name) {
        // Canvas's names prove nothing, since a name with a date in it looks like one of them.
        if let Some(SiteName { site, .. }) = SiteName::read(&part_of_path.to_string_lossy())
            && site != Site::Canvas
        {
            bail!(
                "{} holds a {site} download, and is not one student's; name each download by itself",
                printable_path(&entry.shown)
            );
        }
    }
    Ok(())
}

/// Programs that would share a row, and do not use each other, may be different students'.
pub fn check_each_is_one_persons(submissions: &[Submission]) -> anyhow::Result<()> {
    let mut doubts = String::new();
    for submission in submissions {
        let programs = submission.programs.iter().filter(|program| stands_alone(program));
        let names: Vec<_> = programs.map(|program| program.name.clone()).collect();
        if names.len() > 1
            && let Some(student) = &submission.student
        {
            doubts += &format!("  {}: {}\n", student.name, listed(&names));
        }
    }
    ensure!(
        doubts.is_empty(),
        "these would share a row, and nothing shows that they are one person's programs:\n{doubts}\
         If they are a class, name their folder by itself. Otherwise leave one program for each \
         student, or use --by file."
    );
    Ok(())
}

/// Whether a file could be somebody's whole program, and is not a module of another.
fn stands_alone(program: &Program) -> bool {
    let marks_a_package = program.main.name.ends_with("__init__.py");
    !program.is_imported && !marks_a_package && !Source::read(&program.main).is_blank()
}
