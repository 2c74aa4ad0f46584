//! Makes one row of all that each student handed in.

use super::archive::Bounds;
use super::by_file::{imported_among, uses};
use super::layout::{Handing, Layout, Part};
use super::listing::{Handed, Item, Opened, is_unpacked_beside};
use super::names::{Entry, Site, without_upload_mark};
use super::words::{listed, name_of, say};
use super::{Finder, Submission};
use crate::text::counted;
use crate::tools::program::{Language, Source};
use anyhow::{bail, ensure};
use indexmap::IndexMap;
use std::path::{Path, PathBuf};

/// No more of one student's files are tried as the main file.
const MAX_PROGRAMS: usize = 20;

impl Finder {
    /// One submission for each student. The paths are downloads, or students' own entries.
    pub fn students(&mut self, named: &[PathBuf]) -> anyhow::Result<Vec<Submission>> {
        let mut submissions = Vec::new();
        let mut loose = Vec::new();
        for path in named {
            let item = Item::named(path)?;
            let opened = item.may_be_wrapper().then(|| self.open(&item));
            let download = match opened {
                Some(opened) if named.len() == 1 => opened?,
                Some(Ok(opened)) if opened.has_a_sites_names() => opened,
                // A shell's `*` names the entries themselves.
                _ => {
                    loose.push(item);
                    continue;
                }
            };
            if download.folder.shown != item.shown {
                self.check_is_no_single_program(&download)?;
            }
            download.say_what_is_set_aside();
            let place = name_of(&download.folder.shown);
            submissions.extend(self.read_download(&place, download.entries)?);
        }
        submissions.extend(self.read_download("what was named", loose)?);
        Ok(submissions)
    }

    /// Everything in a folder, as one person's work.
    pub fn one_submission(&mut self, folder: &Path) -> anyhow::Result<Submission> {
        let folder = Item::named(folder)?;
        let mut submission = Submission { name: name_of(&folder.shown), ..Submission::default() };
        let mut teachers = folder.entries()?;
        teachers.retain(|entry| self.is_teachers(entry));
        let mut files = folder.files_below(Path::new(""))?;
        files.retain(|file| !teachers.iter().any(|entry| file.file.path.starts_with(&entry.path)));
        self.add_attempt(&mut submission, files);
        Ok(submission)
    }

    /// The only folder in a download may be no wrapper, but the work of its only student.
    fn check_is_no_single_program(&self, wrapped: &Opened) -> anyhow::Result<()> {
        let is_code = |entry: &&Item| entry.path.is_file() && self.is_code(entry.name());
        let code: Vec<_> = wrapped.entries.iter().filter(is_code).collect();
        if code.len() < 2 || wrapped.has_a_sites_names() {
            return Ok(());
        }
        let files: Vec<_> = code.iter().map(|entry| entry.as_file(entry.name())).collect();
        let sources: Vec<_> = files.iter().map(Handed::source).collect();
        let is_used = |entry: &Item| {
            sources.iter().any(|source| source.file.path != entry.path && uses(source, entry))
        };
        let mut unused = code.iter().filter(|entry| !is_used(entry));
        match (unused.next(), unused.next()) {
            (Some(main), None) => bail!(
                "{} may hold a class or one program, since {} uses its other files. For a class, \
                 name that folder. For one program, name that file, without --by student",
                name_of(&wrapped.folder.shown),
                name_of(main.name())
            ),
            _ => Ok(()),
        }
    }

    fn read_download(
        &mut self,
        place: &str,
        entries: Vec<Item>,
    ) -> anyhow::Result<Vec<Submission>> {
        if entries.is_empty() {
            return Ok(Vec::new());
        }
        let Layout { site, vouches, students } = Layout::of(entries.clone())?;
        let mut submissions = Vec::new();
        for handing in students {
            submissions.push(self.gather(handing, site)?);
        }
        if !vouches {
            check_each_is_one_persons(&submissions)?;
        }
        if site.is_none() {
            name_classmates_imported(&mut submissions);
        }
        let layout = match site {
            Some(site) => format!("a {site} download"),
            None => "a file or folder for each student".to_owned(),
        };
        say(&format!("read {place} as {layout}: {}", counted(submissions.len() as u64, "student")));
        Ok(submissions)
    }

    fn gather(&mut self, handing: Handing, site: Option<Site>) -> anyhow::Result<Submission> {
        let name = name_of(&handing.parts[0].item.shown);
        let student = Some(handing.student);
        let mut submission = Submission { name, student, ..Submission::default() };
        let mut attempts: IndexMap<String, Vec<Handed>> = IndexMap::new();
        for part in handing.parts {
            let files = match files_of(&part) {
                Ok(files) => files,
                Err(why) => {
                    submission.obstacle = Some(format!("Some of it cannot be read: {why:#}."));
                    continue;
                }
            };
            if site.is_none() {
                check_holds_no_download(&part.item, &files)?;
            }
            self.handed_in.push(part.item.path.clone());
            add_apart(attempts.entry(part.attempt).or_default(), files, part.item.name());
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
    fn add_attempt(&mut self, submission: &mut Submission, files: Vec<Handed>) {
        self.handed_in.extend(files.iter().map(|handed| handed.file.path.clone()));
        let mut files = self.with_zips_unpacked(submission, files);
        files.sort_by_key(|handed| handed.file.name.components().count());
        let code: Vec<_> = files.iter().filter(|it| self.is_code(&it.file.name)).collect();
        let mut mains = code.clone();
        mains.retain(|handed| handed.source().has_main());
        let room = MAX_PROGRAMS.saturating_sub(submission.programs.len());
        if mains.len() > room {
            let why =
                format!("It has more than {MAX_PROGRAMS} programs, and the rest were not run.");
            submission.obstacle = Some(why);
            mains.truncate(room);
        }
        submission.add_programs(&mains, &files);
        let others = files.iter().filter(|it| mains.is_empty() || !self.is_code(&it.file.name));
        submission.others.extend(others.map(|handed| name_of(&handed.file.name)));
    }

    /// Each zip becomes a folder of its name. A zip within one of those stays closed.
    fn with_zips_unpacked(
        &mut self,
        submission: &mut Submission,
        files: Vec<Handed>,
    ) -> Vec<Handed> {
        let mut unpacked = Vec::new();
        for handed in files {
            let item = handed.as_item();
            if !item.is_zip() || is_unpacked_beside(&item) {
                unpacked.push(handed);
                continue;
            }
            let folder = self.unpack(&item, Bounds::OF_A_STUDENT);
            match folder.and_then(|folder| folder.files_below(&handed.file.name)) {
                Ok(inner) => unpacked.extend(inner),
                Err(why) => {
                    let name = name_of(&handed.file.name);
                    submission.obstacle = Some(format!("{name} cannot be unpacked: {why:#}."));
                }
            }
        }
        unpacked
    }
}

/// Notes which of the other students' single files each program would import.
fn name_classmates_imported(submissions: &mut [Submission]) {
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

fn files_of(part: &Part) -> anyhow::Result<Vec<Handed>> {
    if part.item.path.is_dir() {
        return part.item.files_below(Path::new(""));
    }
    ensure!(part.item.path.is_file(), "{} is not a file", name_of(part.item.name()));
    let is_receipt = part.own_name.as_os_str().is_empty();
    Ok(if is_receipt { Vec::new() } else { vec![part.item.as_file(&part.own_name)] })
}

/// Adds files to a student's others. If a name is taken, they all go into a folder of their own.
fn add_apart(all: &mut Vec<Handed>, mut files: Vec<Handed>, folder: &Path) {
    let clashes = |one: &Path, other: &Path| one.starts_with(other) || other.starts_with(one);
    let is_taken = |new: &Handed| all.iter().any(|old| clashes(&old.file.name, &new.file.name));
    if files.iter().any(is_taken) {
        for handed in &mut files {
            handed.file.name = folder.join(&handed.file.name);
        }
    }
    all.extend(files);
}

/// Undoes Canvas's renaming of later uploads, unless the mark may be part of the real name.
fn restore_first_names(files: &mut [Handed]) {
    let first_name = |handed: &Handed| {
        let name = &handed.file.name;
        without_upload_mark(&name.to_string_lossy()).map_or(name.clone(), PathBuf::from)
    };
    let first_names: Vec<_> = files.iter().map(first_name).collect();
    let sources: Vec<_> = files.iter().map(Handed::source).collect();
    let may_restore = |(handed, first_name): (&Handed, &PathBuf)| {
        let is_named = |source: &Source| source.names(&handed.file.name);
        first_names.iter().filter(|name| *name == first_name).count() == 1
            && !sources.iter().any(is_named)
    };
    let restored: Vec<_> = files.iter().zip(&first_names).map(may_restore).collect();
    for (index, first_name) in first_names.into_iter().enumerate() {
        if restored[index] {
            files[index].file.name = first_name;
        }
    }
}

fn check_holds_no_download(entry: &Item, files: &[Handed]) -> anyhow::Result<()> {
    let names = files.iter().flat_map(|handed| &handed.file.name);
    let mut sites = names.filter_map(|name| Some(Entry::of_name(&name.to_string_lossy())?.site));
    match sites.find(|&site| site != Site::Canvas) {
        Some(site) => bail!(
            "{} holds a {site} download, and is not one student's; name each download by itself",
            name_of(&entry.shown)
        ),
        None => Ok(()),
    }
}

/// Where no site vouches for them, programs that do not use each other may be different students'.
fn check_each_is_one_persons(submissions: &[Submission]) -> anyhow::Result<()> {
    let mut doubts = String::new();
    for submission in submissions {
        let programs = submission.programs.iter().filter(|program| {
            let is_package = Language::of(&program.main.name) == Some(Language::Python)
                && program.main.name.ends_with("__init__.py");
            !program.is_imported && !is_package && !Source::read(&program.main).is_blank()
        });
        let names: Vec<_> = programs.map(|program| program.name.clone()).collect();
        if let (Some(student), [_, _, ..]) = (&submission.student, &names[..]) {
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
