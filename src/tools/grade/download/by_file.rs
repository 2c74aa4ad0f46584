//! Makes one row of each program, and decides which other files each may see.

use super::kinds::is_archive;
use super::listing::{Handed, Item};
use super::names::Entry;
use super::words::{name_of, say};
use super::{Finder, Submission, is_same_file};
use crate::tools::program::{Language, Source, WorkFile, is_header};
use anyhow::{Context, ensure};
use std::path::{Path, PathBuf};

const LANGUAGES: &str = "Python, Java, C or C++";

/// A program, with what it may see.
enum Found {
    /// It lies in a student's folder, and has all that is in there.
    InFolder(Submission),
    /// It was named, or lies at the top of a download. So may other students' programs.
    Loose(Item),
}

impl Finder {
    /// One submission for each program that is named, or is in a folder or zip that is named.
    pub fn programs(&mut self, named: &[PathBuf]) -> anyhow::Result<Vec<Submission>> {
        let mut found = Vec::new();
        for path in named {
            let item = Item::named(path)?;
            if path.is_dir() || item.is_zip() {
                found.extend(self.programs_in_download(&item)?);
                continue;
            }
            let is_runnable = self.has_command || Language::of(path).is_some();
            let how = "say how to run it, as in --command 'node {}'";
            ensure!(is_runnable, "{} is not {LANGUAGES}; {how}", name_of(path));
            ensure!(path.is_file(), "{} is not a file", name_of(path));
            std::fs::File::open(path).with_context(|| name_of(path))?;
            self.handed_in.push(path.clone());
            found.push(Found::Loose(item));
        }

        let places = found.iter().flat_map(|found| match found {
            Found::Loose(item) => Some(item.path.clone()),
            Found::InFolder(submission) => {
                submission.programs.first().map(|it| it.main.path.clone())
            }
        });
        let places: Vec<_> = places.filter_map(|path| real_place(&path)).collect();
        let rows = found.into_iter().map(|found| match found {
            Found::InFolder(submission) => Ok(submission),
            Found::Loose(item) => self.loose_program(&item, &places),
        });
        rows.collect()
    }

    fn programs_in_download(&mut self, download: &Item) -> anyhow::Result<Vec<Found>> {
        let opened = self.open(download)?;
        opened.say_what_is_set_aside();
        if let Some(Entry { site, .. }) = opened.entries.first().and_then(Item::sites_name) {
            let place = name_of(&opened.folder.shown);
            say(&format!("if {place} is from {site}, --by student gives each student one row"));
        }
        let mut found = Vec::new();
        for entry in opened.entries {
            if !entry.path.is_dir() || entry.path.is_symlink() {
                if self.is_program(&entry.as_file(entry.name())) {
                    found.push(Found::Loose(entry));
                }
                continue;
            }
            let files = entry.files_below(Path::new(""))?;
            self.handed_in.extend(files.iter().map(|handed| handed.file.path.clone()));
            for main in files.iter().filter(|handed| self.is_program(handed)) {
                let mut submission =
                    Submission { name: name_of(&main.shown), ..Default::default() };
                submission.add_programs(&[main], &files);
                found.push(Found::InFolder(submission));
            }
        }
        Ok(found)
    }

    /// Whether a file gets a row. If not, the user is told why.
    fn is_program(&self, handed: &Handed) -> bool {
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
        say(&format!("skipped {}: {why_not}", name_of(&handed.shown)));
        false
    }

    /// A program that has its folder to itself takes along what it uses. Any other has only itself.
    /// `programs` are the real places of all the programs being graded.
    fn loose_program(&mut self, item: &Item, programs: &[PathBuf]) -> anyhow::Result<Submission> {
        let main = item.as_file(item.name());
        let mut submission = Submission { name: name_of(&item.shown), ..Submission::default() };
        let place = real_place(&item.path).with_context(|| name_of(&item.shown))?;
        let folder = place.parent().unwrap_or(&place);
        let neighbours = programs.iter().filter(|it| **it != place && it.starts_with(folder));
        let neighbours: Vec<_> = neighbours.cloned().collect();

        let mut files = vec![main.clone()];
        if neighbours.is_empty() {
            self.take_along_what_is_used(&mut files, folder)?;
            submission.taken_along = files[1..].iter().map(|it| name_of(&it.file.name)).collect();
            self.handed_in.extend(files.iter().map(|handed| handed.file.path.clone()));
        } else {
            submission.withheld = imported_among(&main.file, &neighbours);
        }
        submission.add_programs(&[&main], &files);
        Ok(submission)
    }

    /// Adds what the files import or name in `folder`, and what that does in turn. The rest of the
    /// folder is left out, since it may be someone's home.
    fn take_along_what_is_used(
        &self,
        files: &mut Vec<Handed>,
        folder: &Path,
    ) -> anyhow::Result<()> {
        let mut beside = Item::named(folder)?.entries()?;
        beside.retain(|entry| {
            let is_plain =
                !entry.path.is_symlink() && (entry.path.is_file() || entry.path.is_dir());
            is_plain && !self.is_teachers(entry) && !is_same_file(&entry.path, &files[0].file.path)
        });
        let mut next = 0;
        while let Some(user) = files.get(next).cloned() {
            if next == 0 || is_header(&user.file.name) || self.is_code(&user.file.name) {
                let source = user.source();
                for used in beside.extract_if(.., |entry| uses(&source, entry)) {
                    if used.path.is_dir() {
                        files.extend(used.files_below(used.name())?);
                    } else {
                        files.push(used.as_file(used.name()));
                    }
                }
            }
            next += 1;
        }
        Ok(())
    }
}

/// Whether a source file needs a file or folder that lies beside it.
pub(super) fn uses(source: &Source, entry: &Item) -> bool {
    let name = entry.name();
    let language = Language::of(name);
    let is_headers_code = is_header(&source.file.name)
        && matches!(language, Some(Language::C | Language::Cpp))
        && name.file_stem() == source.file.name.file_stem();
    // A comment may name a source file, so only code counts as a use of one.
    let is_named = language.is_none() && source.names(name);
    let is_called = || {
        language.is_some()
            && language == source.language
            && source.calls(&entry.as_file(name).source())
    };
    is_headers_code || is_named || source.imports(name) || is_called()
}

/// The names of the `others` that a program would import.
pub(super) fn imported_among(main: &WorkFile, others: &[PathBuf]) -> Vec<String> {
    let source = Source::read(main);
    let names = others.iter().filter_map(|path| path.file_name()).map(Path::new);
    names.filter(|name| *name != main.name && source.imports(name)).map(name_of).collect()
}

/// The path with every link followed but one in its last part.
fn real_place(file: &Path) -> Option<PathBuf> {
    let file = std::path::absolute(file).ok()?;
    Some(file.parent()?.canonicalize().ok()?.join(file.file_name()?))
}
