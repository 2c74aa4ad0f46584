//! Finds the programs to grade among files and folders, and whose they are.

mod names;

use crate::program::{is_python, private_folder};
use crate::text::{printable, read_small_file};
use anyhow::{Context, ensure};
use names::{Entry, without_upload_number};
use serde::Serialize;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// What editors, archivers and file managers leave among the submissions.
const LITTER: [&str; 4] = ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"];
const ARCHIVES: &str = "zip tar gz tgz 7z rar";
/// With `--command`, any of a student's files may be the program, except these.
const DOCUMENTS: &str =
    "pdf ipynb doc docx odt rtf pages txt md html csv png jpg jpeg heic class h";
/// No more of one student's files are tried as the main file.
const MAX_PROGRAMS: usize = 20;
const MAX_FILES_NAMED: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Student {
    #[serde(rename = "student")]
    pub name: String,
    /// Only digits.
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
    /// The names of the files that cannot be run.
    pub others: Vec<String>,
    /// Copies under their own names, of files that the course site renamed.
    renamed: Option<TempDir>,
}

pub struct File {
    /// As it is named in the download.
    pub name: String,
    pub path: PathBuf,
    /// The file in the download, of which `path` may be a copy.
    pub original: PathBuf,
}

pub struct Finder {
    pub has_command: bool,
    /// Where the reports go, which a second run must not take for somebody's work.
    pub outputs: Vec<PathBuf>,
}

impl Finder {
    /// Every program by itself. `skipped` is told of each other file, and why it is not graded.
    pub fn programs(
        &self,
        named: &[PathBuf],
        skipped: impl Fn(&str, &str),
    ) -> anyhow::Result<Vec<Submission>> {
        let can_run = |file: &Path| self.has_command || is_python(file);
        let mut files = Vec::new();
        for path in named {
            if !is_folder(path)? {
                let how = "say how to run it, as in --command 'java {}'";
                ensure!(can_run(path), "{} is not a .py file; {how}", name_of(path));
                files.push(path.clone());
                continue;
            }
            for file in self.files_in(path)? {
                match () {
                    () if !file.is_file() => skipped(&name_of(&file), "it is not a file"),
                    () if can_run(&file) => files.push(file),
                    () if is_a(&file, ARCHIVES) => skipped(&name_of(&file), "unpack it first"),
                    () => skipped(&name_of(&file), "it is not a .py file"),
                }
            }
        }
        let alone = |path: PathBuf| {
            fs::File::open(&path).with_context(|| name_of(&path))?;
            let programs = vec![File::new(&path, &path)?];
            Ok(Submission { name: name_of(&path), programs, ..Submission::default() })
        };
        files.into_iter().map(alone).collect()
    }

    /// Everything in a folder, as one person's work.
    pub fn one_submission(&self, folder: &Path) -> anyhow::Result<Submission> {
        let mut submission = Submission { name: name_of(folder), ..Submission::default() };
        self.add_folder(&mut submission, folder)?;
        Ok(submission)
    }

    /// One submission for each student in these downloads.
    pub fn students(&self, named: &[PathBuf]) -> anyhow::Result<Vec<Submission>> {
        let mut students: Vec<(Student, Vec<(PathBuf, String)>)> = Vec::new();
        for download in named {
            for path in self.entries_of_download(download)? {
                let Entry { student, own_name } = Entry::of(&path);
                let is_same =
                    |known: &Student| known.name == student.name && known.id == student.id;
                match students.iter_mut().find(|(known, _)| is_same(known)) {
                    Some((known, entries)) => {
                        known.late |= student.late;
                        entries.push((path, own_name));
                    }
                    None => students.push((student, vec![(path, own_name)])),
                }
            }
        }
        students.into_iter().map(|(student, entries)| self.gather(student, &entries)).collect()
    }

    fn entries_of_download(&self, path: &Path) -> anyhow::Result<Vec<PathBuf>> {
        let is_students = |path: &Path| Entry::of(path).student.id.is_some();
        // A shell's `*` names the entries themselves.
        if is_students(path) && path.exists() || !is_folder(path)? {
            return Ok(vec![path.to_owned()]);
        }
        let entries = self.entries_in(path)?;
        // Unpacking often puts the whole download in one more folder.
        if let [only] = &entries[..]
            && only.is_dir()
            && self.entries_in(only)?.iter().any(|entry| is_students(entry))
        {
            return self.entries_in(only);
        }
        if let [only] = &entries[..]
            && !is_students(only)
        {
            refuse_archive(only)?;
        }
        Ok(entries)
    }

    fn gather(
        &self,
        student: Student,
        entries: &[(PathBuf, String)],
    ) -> anyhow::Result<Submission> {
        let name = name_of(&entries[0].0);
        let mut submission = Submission { name, student: Some(student), ..Submission::default() };
        for (path, own_name) in entries {
            if path.is_dir() {
                self.add_folder(&mut submission, path)?;
                continue;
            }
            let folder = match &submission.renamed {
                Some(folder) => folder,
                None => submission.renamed.insert(private_folder()?),
            };
            let is_taken = |name: &str| folder.path().join(name).exists();
            let full_name = path.file_name().unwrap_or_default().to_string_lossy();
            let mut copy =
                folder.path().join(if is_taken(own_name) { &*full_name } else { own_name });
            let mut is_copied = path.is_file() && fs::copy(path, &copy).is_ok();
            // The number may be part of the real name, so the file is given both.
            if let Some(first_name) = without_upload_number(own_name)
                && is_copied
                && !is_taken(&first_name)
                && entries.iter().all(|(_, other)| *other != first_name)
            {
                copy = folder.path().join(first_name);
                is_copied = fs::copy(path, &copy).is_ok();
            }
            match is_copied && self.may_be_main(&copy) {
                true => submission.programs.push(File::new(path, &copy)?),
                false => submission.others.push(printable(own_name)),
            }
        }
        Ok(submission)
    }

    fn add_folder(&self, submission: &mut Submission, folder: &Path) -> anyhow::Result<()> {
        let mut files = self.files_in(folder)?;
        files.sort_by_key(|file| file.components().count());
        for file in files {
            let is_readable = file.is_file() && fs::File::open(&file).is_ok();
            if is_readable && self.may_be_main(&file) && submission.programs.len() < MAX_PROGRAMS {
                submission.programs.push(File::new(&file, &file)?);
            } else {
                submission.others.push(name_of(file.strip_prefix(folder).unwrap_or(&file)));
            }
        }
        Ok(())
    }

    fn may_be_main(&self, file: &Path) -> bool {
        is_python(file) || self.has_command && !is_a(file, DOCUMENTS) && !is_a(file, ARCHIVES)
    }

    /// By name, with those of subfolders. No link to a folder is followed.
    fn files_in(&self, folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for entry in self.entries_in(folder)? {
            if !entry.is_dir() || entry.is_symlink() {
                files.push(entry);
            } else if !entry.join("pyvenv.cfg").exists() {
                files.extend(self.files_in(&entry)?);
            }
        }
        Ok(files)
    }

    fn entries_in(&self, folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
        let is_output = |path: &Path| {
            let is_it = |output: &PathBuf| is_same_file(output, path);
            !is_python(path) && self.outputs.iter().any(is_it)
        };
        let mut entries = Vec::new();
        for entry in fs::read_dir(folder).with_context(|| name_of(folder))? {
            let (name, path) = entry.map(|entry| (entry.file_name(), entry.path()))?;
            let name = name.to_string_lossy();
            if !name.starts_with('.') && !LITTER.contains(&&*name) && !is_output(&path) {
                entries.push(path);
            }
        }
        entries.sort_unstable();
        Ok(entries)
    }
}

impl File {
    fn new(original: &Path, path: &Path) -> anyhow::Result<Self> {
        let (name, original) = (name_of(original), original.to_owned());
        Ok(Self { name, path: std::path::absolute(path)?, original })
    }
}

impl Submission {
    /// Whether another of the programs seems to import this one.
    pub(super) fn imports(&self, file: &File) -> bool {
        let module = file.path.file_stem().unwrap_or_default();
        let imports_it = |line: &str| {
            let mut words = line.split([' ', ',', '\t']).filter(|word| !word.is_empty());
            matches!(words.next(), Some("import" | "from")) && words.any(|word| word == module)
        };
        let others = self.programs.iter().filter(|other| other.path != file.path);
        let mut sources = others.filter_map(|other| read_small_file(&other.path).ok()?);
        sources.any(|source| String::from_utf8_lossy(&source).lines().any(imports_it))
    }

    pub(super) fn why_not_run(&self) -> String {
        let programs = self.programs.iter().filter_map(|file| file.path.file_name());
        let programs = programs.map(|name| name_of(Path::new(name)));
        let all: Vec<_> = programs.chain(self.others.iter().cloned()).collect();
        let has_archive = self.others.iter().any(|name| is_a(Path::new(name), ARCHIVES));
        let cure =
            if has_archive { " There is an archive: unpack it, and grade again." } else { "" };
        match () {
            () if all.is_empty() => "No file was handed in.".to_owned(),
            () if self.programs.is_empty() => {
                format!("No program that can be run was handed in, only {}.{cure}", listed(&all))
            }
            () => format!("None of these files starts a game: {}.{cure}", listed(&all)),
        }
    }

    pub(super) fn note_on_others(&self) -> Option<String> {
        (!self.others.is_empty()).then(|| format!("Also handed in: {}.", listed(&self.others)))
    }
}

fn listed(names: &[String]) -> String {
    let (named, rest) = names.split_at(names.len().min(MAX_FILES_NAMED));
    let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
    named.join(", ") + &more
}

/// Whether a path that the user named is a folder. An archive is refused.
fn is_folder(path: &Path) -> anyhow::Result<bool> {
    refuse_archive(path)?;
    Ok(fs::metadata(path).with_context(|| name_of(path))?.is_dir())
}

fn refuse_archive(path: &Path) -> anyhow::Result<()> {
    let is_archive = path.is_file() && is_a(path, ARCHIVES);
    ensure!(!is_archive, "{} is an archive; unpack it, and name the folder", name_of(path));
    Ok(())
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    matches!((fs::canonicalize(one), fs::canonicalize(other)), (Ok(one), Ok(other)) if one == other)
}

fn is_a(file: &Path, extensions: &str) -> bool {
    let extension = file.extension().unwrap_or_default();
    extensions.split(' ').any(|listed| extension.eq_ignore_ascii_case(listed))
}

fn name_of(file: &Path) -> String {
    printable(&file.display().to_string())
}
