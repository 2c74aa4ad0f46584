//! The one way in which a command writes a file that its user has named.

use super::files::{belongs_to, is_database};
use crate::text::printable_path;
use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// A place for a command's output, which has been checked and is not yet touched.
///
/// The output never replaces records or the command's own input. Only its owner can read it, since
/// it may hold real names. A file that is there already stays until the new one is whole.
#[derive(Debug)]
pub struct OutputFile {
    /// The path as the user wrote it, for messages.
    named: PathBuf,
    destination: Destination,
}

#[derive(Debug)]
enum Destination {
    /// A plain file, old or new, with every link in its path followed.
    File(PathBuf),
    /// A pipe or a device, such as `/dev/stdout`, which is written to and never replaced.
    Stream,
}

/// Why an output file was refused or could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {problem}", printable_path(path))]
pub struct OutputError {
    path: PathBuf,
    problem: Problem,
}

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("it is a database, or part of one; name another file")]
    Database,
    #[error("this command reads it; name another file")]
    Input,
    #[error(
        "it is there already, and is not earlier output of nimd {0}, or was edited since; \
         name another file, or delete that one first"
    )]
    NotEarlierOutput(&'static str),
    #[error("it is a folder; name a file in it")]
    Folder,
    #[error("its folder does not exist")]
    NoFolder,
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl OutputFile {
    /// Finds out whether `path` can be written, so that a mistake shows before the work does.
    ///
    /// `inputs` are the files that the command reads. A server must list its own records among
    /// them: they are then known without being opened, which would release SQLite's locks.
    pub fn check(
        path: &Path,
        inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Self, OutputError> {
        let named = path.to_owned();
        match find_destination(path, inputs) {
            Ok(destination) => Ok(Self { named, destination }),
            Err(problem) => Err(OutputError { path: named, problem }),
        }
    }

    /// Refuses to replace a file that has anything in it but earlier output of this `command`.
    ///
    /// A command is not told of every file that matters, so it replaces only what it can make again.
    pub fn check_earlier_output(
        &self,
        command: &'static str,
        is_earlier_output: impl FnOnce(&mut BufReader<File>) -> bool,
    ) -> Result<(), OutputError> {
        let Destination::File(path) = &self.destination else { return Ok(()) };
        let has_content = path.metadata().is_ok_and(|found| found.len() > 0);
        if !has_content {
            return Ok(());
        }
        let file = File::open(path).map_err(|why| self.error(why.into()))?;
        if is_earlier_output(&mut BufReader::new(file)) {
            Ok(())
        } else {
            Err(self.error(Problem::NotEarlierOutput(command)))
        }
    }

    pub fn write(&self, content: impl AsRef<[u8]>) -> Result<(), OutputError> {
        self.write_with(|file| file.write_all(content.as_ref()))
    }

    /// Lets `fill` write the content, and returns what it does. If it fails, no file has changed.
    pub fn write_with<T>(
        &self,
        fill: impl FnOnce(&mut File) -> io::Result<T>,
    ) -> Result<T, OutputError> {
        let written = match &self.destination {
            Destination::File(path) => replace(path, fill),
            Destination::Stream => {
                let stream = File::options().write(true).open(&self.named);
                stream.and_then(|mut stream| fill(&mut stream))
            }
        };
        written.map_err(|why| self.error(why.into()))
    }

    fn error(&self, problem: Problem) -> OutputError {
        OutputError { path: self.named.clone(), problem }
    }
}

fn find_destination(
    named: &Path,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<Destination, Problem> {
    let path = match fs::metadata(named) {
        Ok(found) if found.is_dir() => return Err(Problem::Folder),
        Ok(found) if found.is_file() => named.canonicalize()?,
        Ok(_) => return Ok(Destination::Stream),
        Err(why) if why.kind() == ErrorKind::NotFound => place_for_new_file(named)?,
        Err(why) => return Err(why.into()),
    };
    if inputs.into_iter().any(|input| belongs_to(&path, input.as_ref())) {
        return Err(Problem::Input);
    }
    if is_database(&path) {
        return Err(Problem::Database);
    }
    if path.exists() {
        // Replacing a file needs only the right to write in its folder, so its own is checked here.
        File::options().append(true).open(&path)?;
    }
    tempfile::tempfile_in(folder_of(&path))?;
    Ok(Destination::File(path))
}

fn place_for_new_file(named: &Path) -> Result<PathBuf, Problem> {
    let ends_as_a_folder = named.to_string_lossy().ends_with(std::path::is_separator);
    let folder = folder_of(named).canonicalize();
    match (folder, named.file_name()) {
        (Ok(folder), Some(name)) if !ends_as_a_folder => Ok(folder.join(name)),
        _ => Err(Problem::NoFolder),
    }
}

fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// A temporary file is private from the start, and it keeps that mode under its new name.
fn replace<T>(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<T>) -> io::Result<T> {
    let mut draft = NamedTempFile::with_prefix_in(".nimd-", folder_of(path))?;
    let filled = fill(draft.as_file_mut())?;
    draft.persist(path)?;
    Ok(filled)
}

#[cfg(test)]
mod tests {
    use super::*;

    const NO_INPUTS: [&Path; 0] = [];

    fn refusal(path: &Path, inputs: &[&Path]) -> String {
        OutputFile::check(path, inputs).unwrap_err().problem.to_string()
    }

    #[test]
    fn records_and_the_files_beside_them_are_refused() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("term.db"), b"SQLite format 3\0 and more").unwrap();
        for suffix in ["", "-wal", "-shm", "-journal", "-run-12.lock"] {
            let path = folder.path().join(format!("term.db{suffix}"));
            assert!(refusal(&path, &[]).contains("a database"), "{suffix}");
        }
        assert!(OutputFile::check(&folder.path().join("term.db.csv"), NO_INPUTS).is_ok());
    }

    #[test]
    fn an_input_is_refused_by_any_of_its_names() {
        let folder = tempfile::tempdir().unwrap();
        let input = folder.path().join("pebbles.toml");
        fs::write(&input, "title").unwrap();
        fs::create_dir(folder.path().join("sub")).unwrap();
        let roundabout = folder.path().join("sub/../pebbles.toml");
        assert!(refusal(&roundabout, &[&input]).contains("reads it"));
        #[cfg(unix)]
        {
            let link = folder.path().join("link");
            std::os::unix::fs::symlink(&input, &link).unwrap();
            assert!(refusal(&link, &[&input]).contains("reads it"));
            let twin = folder.path().join("twin");
            fs::hard_link(&input, &twin).unwrap();
            assert!(refusal(&twin, &[&input]).contains("reads it"));
        }
    }

    #[test]
    fn a_folder_is_no_place_for_output() {
        let folder = tempfile::tempdir().unwrap();
        assert!(refusal(folder.path(), &[]).contains("is a folder"));
        assert!(refusal(&folder.path().join("gone/a.csv"), &[]).contains("does not exist"));
        assert!(refusal(&folder.path().join("gone/"), &[]).contains("does not exist"));
    }

    #[test]
    fn the_old_file_stays_until_the_new_one_is_whole_and_private() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("marks.csv");
        fs::write(&path, "last week").unwrap();
        let output = OutputFile::check(&path, NO_INPUTS).unwrap();
        let failed = output.write_with(|file| {
            file.write_all(b"half")?;
            Err::<(), _>(io::Error::other("the disk is full"))
        });
        assert!(failed.unwrap_err().to_string().ends_with("marks.csv: the disk is full"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "last week");

        output.write("today").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "today");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        #[cfg(unix)]
        {
            use std::os::unix::fs::MetadataExt;
            assert_eq!(fs::metadata(&path).unwrap().mode() & 0o777, 0o600);
        }
    }
}
