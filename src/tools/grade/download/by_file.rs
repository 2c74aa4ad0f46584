//! Makes one row of each program, and decides which other files each may see.

use super::beside::{Surroundings, imported_among};
use super::kinds::is_archive;
use super::listing::{Entry, HandedIn};
use super::words::say;
use super::{Finder, Submission};
use crate::text::printable_path;
use crate::tools::program::Language;
use anyhow::{Context, ensure};
use std::path::{Path, PathBuf};

const LANGUAGES: &str = "Python, Java, C or C++";

/// A program, with what it may see.
enum Found {
    /// It lies in a student's folder, and has all that is in there.
    InFolder(Box<Submission>),
    /// It was named, or lies at the top of a download. So may other students' programs.
    Loose(Entry),
}

impl Found {
    fn main_file(&self) -> Option<&Path> {
        match self {
            Self::InFolder(submission) => Some(&submission.programs.first()?.main.path),
            Self::Loose(entry) => Some(&entry.path),
        }
    }
}

impl Finder {
    /// Makes a submission of each program that is named, or is in a folder or zip that is named.
    pub fn programs(&mut self, named: &[PathBuf]) -> anyhow::Result<Vec<Submission>> {
        let mut found = Vec::new();
        for path in named {
            let entry = Entry::named(path)?;
            if path.is_dir() || entry.is_zip() {
                found.extend(self.programs_in_download(&entry)?);
            } else {
                self.check_can_be_run(path)?;
                self.handed_in.push(path.clone());
                found.push(Found::Loose(entry));
            }
        }

        let main_files = found.iter().filter_map(Found::main_file);
        let all_programs: Vec<_> = main_files.filter_map(real_place).collect();
        let mut submissions = Vec::new();
        for program in found {
            submissions.push(match program {
                Found::InFolder(submission) => *submission,
                Found::Loose(entry) => self.loose_program(&entry, &all_programs)?,
            });
        }
        Ok(submissions)
    }

    fn check_can_be_run(&self, file: &Path) -> anyhow::Result<()> {
        let name = printable_path(file);
        ensure!(
            self.has_command || Language::of(file).is_some(),
            "{name} is not {LANGUAGES}; say how to run it, as in --command 'node {{}}'"
        );
        ensure!(file.is_file(), "{name} is not a file");
        std::fs::File::open(file).context(name)?;
        Ok(())
    }

    fn programs_in_download(&mut self, named: &Entry) -> anyhow::Result<Vec<Found>> {
        let download = self.open(named)?;
        download.say_what_is_set_aside();
        if let Some(name) = download.entries.first().and_then(Entry::site_name) {
            let place = printable_path(&download.folder.shown);
            let site = name.site;
            say(&format!("if {place} is from {site}, --by student gives each student one row"));
        }
        let mut found = Vec::new();
        for entry in download.entries {
            if entry.path.is_dir() && !entry.path.is_symlink() {
                found.extend(self.programs_in_folder(&entry)?);
            } else if self.gets_a_row(&entry.as_file()) {
                found.push(Found::Loose(entry));
            }
        }
        Ok(found)
    }

    fn programs_in_folder(&mut self, folder: &Entry) -> anyhow::Result<Vec<Found>> {
        let files = folder.files_below(Path::new(""))?;
        self.note_handed_in(&files);
        let mut found = Vec::new();
        for main in files.iter().filter(|handed| self.gets_a_row(handed)) {
            let mut submission = Submission::named(&main.shown);
            submission.add_programs(&[main], &files);
            found.push(Found::InFolder(Box::new(submission)));
        }
        Ok(found)
    }

    /// Decides whether a file gets a row. If it does not, the user is told why.
    fn gets_a_row(&self, handed: &HandedIn) -> bool {
        let name = &handed.file.name;
        let why_not = if !handed.file.path.is_file() {
            "it is not a file".to_owned()
        } else if is_archive(name) {
            "it is an archive; unpack it first".to_owned()
        } else if !self.has_command && Language::of(name).is_none() {
            format!("it is not {LANGUAGES}")
        } else if !handed.source().has_main() {
            "it has no main, so it gets no row of its own".to_owned()
        } else {
            return true;
        };
        say(&format!("skipped {}: {why_not}", printable_path(&handed.shown)));
        false
    }

    /// A program that is the only one graded from its folder takes along what it uses there. Any
    /// other has only itself. `all_programs` are the real places of all that are being graded.
    fn loose_program(
        &mut self,
        entry: &Entry,
        all_programs: &[PathBuf],
    ) -> anyhow::Result<Submission> {
        let place = real_place(&entry.path).with_context(|| printable_path(&entry.shown))?;
        let folder = place.parent().unwrap_or(&place);
        let mut neighbours = all_programs.to_vec();
        neighbours.retain(|program| *program != place && program.starts_with(folder));
        if neighbours.is_empty() {
            return self.program_with_what_it_uses(entry, folder);
        }
        let main = entry.as_file();
        let mut submission = Submission::named(&entry.shown);
        submission.withheld = imported_among(&main.file, &neighbours);
        submission.add_programs(&[&main], std::slice::from_ref(&main));
        Ok(submission)
    }

    fn program_with_what_it_uses(
        &mut self,
        entry: &Entry,
        folder: &Path,
    ) -> anyhow::Result<Submission> {
        let Surroundings { used, unused } = self.surroundings(entry, folder)?;
        self.note_handed_in(&used);
        let (main, taken_along) = used.split_first().expect("the main file comes first");
        let mut submission = Submission::named(&entry.shown);
        submission.taken_along =
            taken_along.iter().map(|it| printable_path(&it.file.name)).collect();
        submission.add_programs(&[main], &used);

        // A folder that holds further programs may be a class's, and then so may those that are used.
        let borrowed: Vec<_> = taken_along.iter().filter(|it| self.is_program(it)).collect();
        if !borrowed.is_empty() && unused.iter().any(|other| self.is_program(&other.as_file())) {
            submission.add_borrowed(&borrowed);
        }
        Ok(submission)
    }
}

/// Returns the path with every link followed but one in its last part.
fn real_place(file: &Path) -> Option<PathBuf> {
    let file = std::path::absolute(file).ok()?;
    Some(file.parent()?.canonicalize().ok()?.join(file.file_name()?))
}
