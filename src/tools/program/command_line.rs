//! The words that start a program.

use super::Confinement;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// A program that exists, by its full path, and its arguments.
#[derive(Clone, Debug)]
pub struct CommandLine(Vec<OsString>);

impl CommandLine {
    pub(super) fn new(program: &Path) -> Self {
        Self(vec![program.into()])
    }

    pub(super) fn program(&self) -> &Path {
        Path::new(&self.0[0])
    }

    pub(super) fn arguments(&self) -> &[OsString] {
        &self.0[1..]
    }

    pub(super) fn add(&mut self, words: impl IntoIterator<Item = impl Into<OsString>>) {
        self.0.extend(words.into_iter().map(Into::into));
    }

    /// Lets confined programs read what this command needs: the files that it names, and what is
    /// installed on the `PATH`, since a script may call on any of that.
    pub fn allow_in(&self, confinement: &mut Confinement) {
        let words = self.0.iter().map(Path::new);
        for file in words.filter(|word| word.is_absolute() && word.is_file()) {
            confinement.allow(file);
        }
        confinement.allow_tool(self.program());
        let path = std::env::var_os("PATH").unwrap_or_default();
        for bin in std::env::split_paths(&path).filter(|folder| folder.is_absolute()) {
            confinement.allow_installation(&bin);
        }
    }

    /// Returns this command with `file` in place of each `{}`. It stays one word, whatever its name.
    pub fn for_file(&self, file: &Path) -> Self {
        let fill = |word: &OsString| match word.to_str() {
            Some(word) => {
                let pieces: Vec<_> = word.split("{}").map(OsString::from).collect();
                pieces.join(file.as_os_str())
            }
            None => word.clone(),
        };
        Self(self.0.iter().map(fill).collect())
    }
}

/// Finds a program as a shell does: by its path if it has one, or else in the folders of the `PATH`.
pub(super) fn find_program(name: &str) -> Option<PathBuf> {
    let folders = if name.contains(std::path::is_separator) {
        vec![PathBuf::new()]
    } else {
        std::env::split_paths(&std::env::var_os("PATH")?).collect()
    };
    let file_names = possible_file_names(name);
    for folder in folders {
        for file_name in &file_names {
            let path = folder.join(file_name);
            if path.is_file() && super::system::may_run(&path) {
                return Some(path);
            }
        }
    }
    None
}

/// Windows lets a command leave out its file's extension.
fn possible_file_names(command: &str) -> Vec<String> {
    let mut names = Vec::new();
    if cfg!(windows) {
        let extensions = std::env::var("PATHEXT").unwrap_or_else(|_| ".COM;.EXE;.BAT;.CMD".into());
        names.extend(extensions.split_terminator(';').map(|ending| format!("{command}{ending}")));
    }
    names.push(command.to_owned());
    names
}
