//! Decides which of the files beside a program are its own, when the program is graded by itself.

use super::listing::{Entry, HandedIn};
use super::{Finder, is_same_file};
use crate::text::printable_path;
use crate::tools::program::{Language, Source, WorkFile, is_header};
use std::path::{Path, PathBuf};

/// A program's folder, sorted by whether the program uses each entry.
pub struct Surroundings {
    /// The main file, and then what it takes along.
    pub used: Vec<HandedIn>,
    pub unused: Vec<Entry>,
}

impl Finder {
    /// Finds what a program imports or names in its `folder`, and what that does in turn. The rest
    /// of the folder is left out, since it may be someone's home.
    pub(super) fn surroundings(&self, main: &Entry, folder: &Path) -> anyhow::Result<Surroundings> {
        let mut unused = Entry::named(folder)?.entries()?;
        unused.retain(|entry| self.may_be_taken_along(entry, main));
        let mut used = vec![main.as_file()];
        let mut next = 0;
        while let Some(user) = used.get(next).cloned() {
            let is_main = next == 0;
            next += 1;
            if !is_main && !is_header(&user.file.name) && !self.is_code(&user.file.name) {
                continue;
            }
            let source = user.source();
            for entry in unused.extract_if(.., |entry| uses(&source, entry)) {
                if entry.path.is_dir() {
                    used.extend(entry.files_below(entry.name())?);
                } else {
                    used.push(entry.as_file());
                }
            }
        }
        Ok(Surroundings { used, unused })
    }

    fn may_be_taken_along(&self, entry: &Entry, main: &Entry) -> bool {
        let is_file_or_folder = entry.path.is_file() || entry.path.is_dir();
        let is_a_classmates = match (main.site_name(), entry.site_name()) {
            (Some(ours), Some(theirs)) => !ours.is_of_same_student(&theirs),
            _ => false,
        };
        is_file_or_folder
            && !entry.path.is_symlink()
            && !is_a_classmates
            && !self.is_teachers(entry)
            && !is_same_file(&entry.path, &main.path)
    }
}

/// Whether a source file needs a file or folder that lies beside it.
pub fn uses(source: &Source, entry: &Entry) -> bool {
    let name = entry.name();
    if source.imports(name) {
        return true;
    }
    let Some(language) = Language::of(name) else {
        // Data is used by naming it. Source files are not, since a comment may name one.
        return source.names(name);
    };
    if is_header(&source.file.name) {
        // `game.h` declares what `game.c` defines.
        let is_c = matches!(language, Language::C | Language::Cpp);
        return is_c && name.file_stem() == source.file.name.file_stem();
    }
    source.language == Some(language) && source.calls(&entry.as_file().source())
}

/// Returns the names of the `others` that a program would import.
pub fn imported_among(main: &WorkFile, others: &[PathBuf]) -> Vec<String> {
    let source = Source::read(main);
    let names = others.iter().filter_map(|path| path.file_name()).map(Path::new);
    names.filter(|name| *name != main.name && source.imports(name)).map(printable_path).collect()
}
