//! Makes one row of all that each student handed in.

use super::archive::{Bounds, is_unpacked_beside};
use super::beside::imported_among;
use super::doubts;
use super::layout::{Layout, Part, StudentsEntries};
use super::listing::{Entry, HandedIn};
use super::names::{Site, without_upload_mark};
use super::opening::Download;
use super::words::say;
use super::{Finder, Student, Submission};
use crate::text::{counted, printable_path};
use anyhow::ensure;
use indexmap::IndexMap;
use std::path::{Path, PathBuf};

/// No more of one student's files are tried as the main file.
const MAX_PROGRAMS: usize = 20;

impl Finder {
    /// Makes one submission for each student. The paths are downloads, or students' own entries.
    pub fn students(&mut self, named: &[PathBuf]) -> anyhow::Result<Vec<Submission>> {
        let is_only_path = named.len() == 1;
        let mut submissions = Vec::new();
        let mut students_entries = Vec::new();
        for path in named {
            let entry = Entry::named(path)?;
            match self.open_if_download(&entry, is_only_path)? {
                Some(download) => submissions.extend(self.students_in(download)?),
                None => students_entries.push(entry),
            }
        }
        submissions.extend(self.read_entries("what was named", students_entries)?);
        Ok(submissions)
    }

    /// Makes one submission of everything in a folder.
    pub fn one_submission(&mut self, folder: &Path) -> anyhow::Result<Submission> {
        self.whole_folder(&Entry::named(folder)?)
    }

    fn whole_folder(&mut self, folder: &Entry) -> anyhow::Result<Submission> {
        let mut teachers = folder.entries()?;
        teachers.retain(|entry| self.is_teachers(entry));
        let mut files = folder.files_below(Path::new(""))?;
        files.retain(|file| !teachers.iter().any(|entry| file.file.path.starts_with(&entry.path)));
        let mut submission = Submission::named(&folder.shown);
        self.add_attempt(&mut submission, files);
        Ok(submission)
    }

    /// A folder or zip that is named by itself is a download. One of several, as a shell's `*`
    /// names them, is a student's entry unless a site has named what is in it.
    fn open_if_download(
        &mut self,
        entry: &Entry,
        is_only_path: bool,
    ) -> anyhow::Result<Option<Download>> {
        if !entry.may_be_wrapper() {
            return Ok(None);
        }
        let opened = self.open(entry);
        if is_only_path {
            return opened.map(Some);
        }
        // If a student's entry cannot be opened, that student's own result says so.
        Ok(opened.ok().filter(Download::has_site_names))
    }

    fn students_in(&mut self, download: Download) -> anyhow::Result<Vec<Submission>> {
        let is_one_students_work = self.is_one_students_work(&download)?;
        download.say_what_is_set_aside();
        let place = printable_path(&download.folder.shown);
        if !is_one_students_work {
            return self.read_entries(&place, download.entries);
        }
        say(&format!("read {place} as one student's work"));
        let mut submission = self.whole_folder(&download.folder)?;
        // The whole path gives a name even to `.`.
        let shown = std::path::absolute(&download.folder.shown)?;
        submission.student = Some(Student::named_by(&Entry { shown, ..download.folder }));
        Ok(vec![submission])
    }

    /// `place` is what the user is told that the entries came from.
    fn read_entries(
        &mut self,
        place: &str,
        entries: Vec<Entry>,
    ) -> anyhow::Result<Vec<Submission>> {
        if entries.is_empty() {
            return Ok(Vec::new());
        }
        let Layout { site, names_are_proof, students } = Layout::of(&entries)?;
        if site.is_none() {
            doubts::check_no_helper_gets_a_row(&entries)?;
        }
        let mut submissions = Vec::new();
        for students_entries in students {
            submissions.push(self.gather(students_entries, site)?);
        }
        if !names_are_proof {
            doubts::check_each_is_one_persons(&submissions)?;
        }
        if site.is_none() {
            note_classmates_imported(&mut submissions);
        }
        let layout = match site {
            Some(site) => format!("a {site} download"),
            None => "a file or folder for each student".to_owned(),
        };
        say(&format!("read {place} as {layout}: {}", counted(submissions.len() as u64, "student")));
        Ok(submissions)
    }

    /// Makes one submission of a student's entries, in which each attempt is run by itself.
    fn gather(
        &mut self,
        entries: StudentsEntries,
        site: Option<Site>,
    ) -> anyhow::Result<Submission> {
        let mut submission = Submission::named(&entries.parts[0].entry.shown);
        submission.student = Some(entries.student);
        let mut attempts: IndexMap<String, Vec<HandedIn>> = IndexMap::new();
        for part in entries.parts {
            let files = match files_of(&part) {
                Ok(files) => files,
                Err(why) => {
                    submission.obstacle = Some(format!("Some of it cannot be read: {why:#}."));
                    continue;
                }
            };
            if site.is_none() {
                doubts::check_holds_no_download(&part.entry, &files)?;
            }
            self.handed_in.push(part.entry.path.clone());
            add_without_clashes(
                attempts.entry(part.attempt).or_default(),
                files,
                part.entry.name(),
            );
        }
        for mut files in attempts.into_values() {
            if site == Some(Site::Canvas) {
                restore_first_names(&mut files);
            }
            self.add_attempt(&mut submission, files);
        }
        Ok(submission)
    }

    /// Adds files that are run together.
    fn add_attempt(&mut self, submission: &mut Submission, files: Vec<HandedIn>) {
        self.note_handed_in(&files);
        let mut files = self.with_zips_unpacked(submission, files);
        // If there are too many programs, those nearest to the top are the ones tried.
        files.sort_by_key(|handed| handed.file.name.components().count());
        let mut mains: Vec<_> = files.iter().filter(|handed| self.is_program(handed)).collect();
        let room = MAX_PROGRAMS.saturating_sub(submission.programs.len());
        if mains.len() > room {
            let why =
                format!("It has more than {MAX_PROGRAMS} programs, and the rest were not run.");
            submission.obstacle = Some(why);
            mains.truncate(room);
        }
        submission.add_programs(&mains, &files);
        for HandedIn { file, .. } in &files {
            let is_part_of_a_program = !mains.is_empty() && self.is_code(&file.name);
            if !is_part_of_a_program {
                submission.others.push(printable_path(&file.name));
            }
        }
    }

    /// Each zip becomes a folder of its name. A zip within one of those stays closed.
    fn with_zips_unpacked(
        &mut self,
        submission: &mut Submission,
        files: Vec<HandedIn>,
    ) -> Vec<HandedIn> {
        let mut unpacked = Vec::new();
        for handed in files {
            let entry = handed.as_entry();
            if !entry.is_zip() || is_unpacked_beside(&entry.path) {
                unpacked.push(handed);
                continue;
            }
            let folder = self.unpack(&entry, Bounds::OF_A_STUDENT);
            match folder.and_then(|folder| folder.files_below(&handed.file.name)) {
                Ok(inner) => unpacked.extend(inner),
                Err(why) => {
                    let name = printable_path(&handed.file.name);
                    submission.obstacle = Some(format!("{name} cannot be unpacked: {why:#}."));
                }
            }
        }
        unpacked
    }
}

/// Notes which of the other students' single files each program would import.
fn note_classmates_imported(submissions: &mut [Submission]) {
    let programs = submissions.iter().flat_map(|submission| &submission.programs);
    let single = programs.filter(|program| program.work.files.len() == 1);
    let names: Vec<_> = single.map(|program| program.main.name.clone()).collect();
    for submission in submissions {
        if let [program] = &submission.programs[..]
            && program.work.files.len() == 1
        {
            submission.withheld = imported_among(&program.main, &names);
        }
    }
}

fn files_of(part: &Part) -> anyhow::Result<Vec<HandedIn>> {
    if part.entry.path.is_dir() {
        return part.entry.files_below(Path::new(""));
    }
    ensure!(part.entry.path.is_file(), "{} is not a file", printable_path(part.entry.name()));
    let is_receipt = part.own_name.as_os_str().is_empty();
    Ok(if is_receipt { Vec::new() } else { vec![part.entry.as_file_called(&part.own_name)] })
}

/// Adds files to a student's others. If a name is taken, they all go into a folder of their own.
fn add_without_clashes(all: &mut Vec<HandedIn>, mut files: Vec<HandedIn>, folder: &Path) {
    let clashes = |one: &Path, other: &Path| one.starts_with(other) || other.starts_with(one);
    let is_taken = |new: &HandedIn| all.iter().any(|old| clashes(&old.file.name, &new.file.name));
    if files.iter().any(is_taken) {
        for handed in &mut files {
            handed.file.name = folder.join(&handed.file.name);
        }
    }
    all.extend(files);
}

/// Undoes Canvas's renaming of later uploads, unless the mark may be part of the real name: two
/// files would then have one name, or the code names the file with its mark.
fn restore_first_names(files: &mut [HandedIn]) {
    let first_names: Vec<_> = files.iter().map(|handed| first_name(&handed.file.name)).collect();
    let as_downloaded = files.to_vec();
    let sources: Vec<_> = as_downloaded.iter().map(HandedIn::source).collect();
    for (handed, first_name) in files.iter_mut().zip(&first_names) {
        let would_clash = first_names.iter().filter(|name| *name == first_name).count() > 1;
        let is_named_with_mark = sources.iter().any(|source| source.names(&handed.file.name));
        if !would_clash && !is_named_with_mark {
            handed.file.name.clone_from(first_name);
        }
    }
}

fn first_name(name: &Path) -> PathBuf {
    match without_upload_mark(&name.to_string_lossy()) {
        Some(first) => first.into(),
        None => name.to_owned(),
    }
}
