//! Decides how the entries of a download are named, as a whole, and so whose each one is.

use super::Student;
use super::listing::Entry;
use super::names::{ANONYMOUS, Site, SiteName};
use super::words::listed;
use crate::text::{printable_path, read_small_file, tidy};
use anyhow::ensure;
use indexmap::IndexMap;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

pub struct Layout {
    /// With no site, each file or folder is named after its student.
    pub site: Option<Site>,
    /// Whether the names prove that all of one student's entries are one person's.
    pub names_are_proof: bool,
    pub students: Vec<StudentsEntries>,
}

pub struct StudentsEntries {
    pub student: Student,
    pub parts: Vec<Part>,
}

/// One of a student's entries.
pub struct Part {
    pub entry: Entry,
    /// Parts of different attempts are run apart.
    pub attempt: String,
    /// What the student called it. It is empty for a folder, or for what the site itself wrote.
    pub own_name: PathBuf,
}

impl Layout {
    /// Fails if a site named some of the entries and not all.
    pub fn of(entries: &[Entry]) -> anyhow::Result<Self> {
        let Some(site) = site_of(entries) else { return Ok(Self::plain(entries)) };
        let mut named = Vec::new();
        let mut unnamed = Vec::new();
        for entry in entries {
            let is_index = site == Site::Brightspace && entry.name() == Path::new("index.html");
            match entry.site_name() {
                Some(name) if name.site == site => named.push((entry, name)),
                _ if is_index => {}
                _ => unnamed.push(entry),
            }
        }
        ensure!(
            unnamed.is_empty(),
            "only some of the names are {site}'s, so it is not clear whose each file is.\n  \
             {site}'s: {}\n  not {site}'s: {}\nMove those out, and grade them apart.",
            list_of(named.iter().map(|(entry, _)| *entry)),
            list_of(unnamed),
        );
        Ok(Self::of_site(site, named))
    }

    fn plain(entries: &[Entry]) -> Self {
        let mut students = IndexMap::new();
        for entry in entries {
            // `ann.py` and `ann.txt` are one student's, but only if they are in one folder.
            let key = entry.shown.with_file_name(entry.plain_name());
            let theirs = students.entry(key).or_insert_with(|| StudentsEntries {
                student: Student::named_by(entry),
                parts: Vec::new(),
            });
            let own_name = if entry.path.is_dir() { PathBuf::new() } else { entry.name().into() };
            theirs.parts.push(Part { entry: entry.clone(), attempt: String::new(), own_name });
        }
        Self { site: None, names_are_proof: false, students: students.into_values().collect() }
    }

    fn of_site(site: Site, named: Vec<(&Entry, SiteName)>) -> Self {
        let everyone: Vec<_> = named.iter().map(|(_, name)| name.who.as_str()).collect();
        let length_of_title = blackboard_title(&everyone).len();
        let mut students = IndexMap::new();
        for (entry, SiteName { who, id, late, attempt, own_name, .. }) in named {
            let student = match site {
                Site::Blackboard => blackboard_user(&who[length_of_title..], None),
                _ => Student { name: tidy(&who), id: id.clone(), late },
            };
            let theirs =
                students.entry((who, id)).or_insert(StudentsEntries { student, parts: Vec::new() });
            theirs.student.late |= late;
            let is_receipt = site == Site::Blackboard && own_name.is_empty();
            if is_receipt && let Some(student) = student_on_receipt(entry) {
                theirs.student = student;
            }
            // A name with a dot first would be hidden, or as `..` would lead out of the copy, so
            // such a file keeps the name that the site gave it.
            let own_name =
                if own_name.starts_with('.') { entry.name().into() } else { own_name.into() };
            theirs.parts.push(Part { entry: entry.clone(), attempt, own_name });
        }
        // `hw_1_2_ann.py` and `hw_1_3_bob.py` read as one student's files from Canvas, but are not.
        let names_are_proof = site != Site::Canvas || students.len() > 1;
        Self { site: Some(site), names_are_proof, students: students.into_values().collect() }
    }
}

/// Returns the site that named at least some of the entries, if any did.
fn site_of(entries: &[Entry]) -> Option<Site> {
    let names: Vec<_> = entries.iter().filter_map(Entry::site_name).collect();
    // Canvas's names are the easiest to have by chance, so any other site's come first.
    if let Some(name) = names.iter().find(|name| name.site != Site::Canvas) {
        return Some(name.site);
    }
    could_be_canvas(&names).then_some(Site::Canvas)
}

/// Whether names that each look like Canvas's are also consistent, as Canvas's would be.
fn could_be_canvas(names: &[SiteName]) -> bool {
    let mut student_with_id = HashMap::new();
    let mut uploads = HashSet::new();
    for SiteName { who, id, upload, .. } in names {
        let id_is_anothers = *student_with_id.entry(id).or_insert(who) != who;
        let upload_is_repeated = upload.is_some() && !uploads.insert((id, upload));
        if id_is_anothers || upload_is_repeated {
            return false;
        }
    }
    // Several students do not all have one name, unless marking is anonymous.
    let students: HashSet<_> = student_with_id.values().map(|who| who.as_str()).collect();
    students.len() > 1 || student_with_id.len() == 1 || students.contains(ANONYMOUS)
}

fn list_of<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> String {
    let names: Vec<_> = entries.into_iter().map(|entry| printable_path(entry.name())).collect();
    listed(&names)
}

/// Returns the assignment's title, with its last underscore. A title and a user's name may both
/// have underscores, so the title is the longest start that all the names share.
fn blackboard_title<'a>(names: &[&'a str]) -> &'a str {
    let first = names.first().copied().unwrap_or_default();
    let mut longest_first = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    longest_first.find(|title| names.iter().all(|name| name.starts_with(title))).unwrap_or_default()
}

fn blackboard_user(user: &str, name: Option<&str>) -> Student {
    let is_safe = user.starts_with(char::is_alphanumeric)
        && user.chars().all(|c| c.is_alphanumeric() || "._-@".contains(c));
    Student { name: tidy(name.unwrap_or(user)), id: is_safe.then(|| user.into()), late: false }
}

/// The receipt of an attempt begins `Name: Ada Byron (abyron)`.
fn student_on_receipt(receipt: &Entry) -> Option<Student> {
    let bytes = read_small_file(&receipt.path).ok().flatten()?;
    let text = String::from_utf8(bytes).ok()?;
    let (name, user) = text.lines().next()?.strip_prefix("Name: ")?.rsplit_once(" (")?;
    let user = user.trim_end().strip_suffix(')')?;
    let is_this_user = receipt.name().to_string_lossy().contains(&format!("_{user}_attempt_"));
    is_this_user.then(|| blackboard_user(user, Some(name)))
}
