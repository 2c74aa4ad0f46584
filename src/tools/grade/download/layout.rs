//! Decides how the entries of a download are named, as a whole, and so whose each one is.

use super::Student;
use super::listing::Item;
use super::names::{ANONYMOUS, Entry, Site};
use super::words::{listed, name_of};
use crate::text::{read_small_file, tidy};
use anyhow::ensure;
use indexmap::IndexMap;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

pub struct Layout {
    /// With no site, each file or folder is named after its student.
    pub site: Option<Site>,
    /// Whether the names prove that all of one student's entries are one person's.
    pub vouches: bool,
    pub students: Vec<Handing>,
}

/// One student's entries.
pub struct Handing {
    pub student: Student,
    pub parts: Vec<Part>,
}

pub struct Part {
    pub item: Item,
    /// Parts of different attempts are run apart.
    pub attempt: String,
    /// What the student called it. It is empty for a folder, or for what the site itself wrote.
    pub own_name: PathBuf,
}

impl Layout {
    /// Fails if a site named some of the entries and not all.
    pub fn of(items: Vec<Item>) -> anyhow::Result<Self> {
        let mut named = Vec::new();
        let mut unnamed = Vec::new();
        for item in &items {
            match item.sites_name() {
                Some(entry) => named.push((item, entry)),
                None => unnamed.push(item),
            }
        }
        if named.iter().all(|(_, entry)| entry.site == Site::Canvas) && !could_be_canvas(&named) {
            return Ok(Self::plain(items));
        }
        // Canvas's names are the easiest to have by chance.
        let sites = named.iter().map(|(_, entry)| entry.site);
        let site = sites.min_by_key(|&site| site == Site::Canvas).unwrap_or(Site::Canvas);
        unnamed.extend(named.extract_if(.., |(_, entry)| entry.site != site).map(|(item, _)| item));
        unnamed.retain(|item| !(site == Site::Brightspace && item.name().ends_with("index.html")));
        let names = |items: Vec<&Item>| {
            listed(&items.into_iter().map(|item| name_of(item.name())).collect::<Vec<_>>())
        };
        ensure!(
            unnamed.is_empty(),
            "only some of the names are {site}'s, so it is not clear whose each file is.\n  \
             {site}'s: {}\n  not {site}'s: {}\nMove those out, and grade them apart.",
            names(named.iter().map(|&(item, _)| item).collect()),
            names(unnamed),
        );
        Ok(Self::of_site(site, named))
    }

    fn plain(items: Vec<Item>) -> Self {
        let mut students = IndexMap::new();
        for item in items {
            let is_folder = item.path.is_dir();
            let name = if is_folder {
                item.name().as_os_str()
            } else {
                item.name().file_stem().unwrap_or_default()
            };
            let student = Student { name: tidy(&name.to_string_lossy()), id: None, late: false };
            // Files of one name in different folders are different students'.
            let key = item.shown.with_file_name(name);
            let own_name = if is_folder { PathBuf::new() } else { item.name().to_owned() };
            let handing = students.entry(key).or_insert(Handing { student, parts: Vec::new() });
            handing.parts.push(Part { item, attempt: String::new(), own_name });
        }
        Self { site: None, vouches: false, students: students.into_values().collect() }
    }

    fn of_site(site: Site, named: Vec<(&Item, Entry)>) -> Self {
        let title = blackboard_title(named.iter().map(|(_, entry)| &*entry.who)).to_owned();
        let mut students = IndexMap::new();
        for (item, Entry { who, id, late, attempt, own_name, .. }) in named {
            let student = match site {
                Site::Blackboard => blackboard_user(&who[title.len()..], None),
                _ => Student { name: tidy(&who), id: id.clone(), late },
            };
            let handing =
                students.entry((who, id)).or_insert(Handing { student, parts: Vec::new() });
            handing.student.late |= late;
            if site == Site::Blackboard && own_name.is_empty() {
                handing.student = student_on_receipt(item).unwrap_or(handing.student.clone());
            }
            // No work has hidden files, and `..` would lead out of its copy.
            let own_name =
                if own_name.starts_with('.') { item.name().into() } else { own_name.into() };
            handing.parts.push(Part { item: item.clone(), attempt, own_name });
        }
        // `hw_1_2_ann.py` and `hw_1_3_bob.py` would be one student's, if they were Canvas's.
        let vouches = site != Site::Canvas || students.len() > 1;
        Self { site: Some(site), vouches, students: students.into_values().collect() }
    }
}

/// Canvas numbers each file, gives each number one name, and does not give everyone the same name.
fn could_be_canvas(named: &[(&Item, Entry)]) -> bool {
    let mut name_of_id = HashMap::new();
    let mut uploads = HashSet::new();
    for (_, Entry { who, id, upload, .. }) in named {
        let has_one_name = *name_of_id.entry(id).or_insert(who) == who;
        if !has_one_name || upload.is_some() && !uploads.insert((id, upload)) {
            return false;
        }
    }
    let names: HashSet<_> = name_of_id.values().map(|name| name.as_str()).collect();
    names.len() > 1 || name_of_id.len() == 1 || names.contains(ANONYMOUS)
}

/// A title and a user's name may both have underscores, so the title is what all the names share.
fn blackboard_title<'a>(mut names: impl Iterator<Item = &'a str> + Clone) -> &'a str {
    let first = names.next().unwrap_or_default();
    let mut titles = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    titles.find(|title| names.clone().all(|name| name.starts_with(title))).unwrap_or_default()
}

fn blackboard_user(user: &str, name: Option<&str>) -> Student {
    let is_safe = user.starts_with(char::is_alphanumeric)
        && user.chars().all(|c| c.is_alphanumeric() || "._-@".contains(c));
    Student { name: tidy(name.unwrap_or(user)), id: is_safe.then(|| user.into()), late: false }
}

/// The receipt of an attempt begins `Name: Ada Byron (abyron)`.
fn student_on_receipt(receipt: &Item) -> Option<Student> {
    let text = String::from_utf8(read_small_file(&receipt.path).ok()??).ok()?;
    let (name, user) = text.lines().next()?.strip_prefix("Name: ")?.rsplit_once(" (")?;
    let user = user.trim_end().strip_suffix(')')?;
    let is_this_user = receipt.name().to_string_lossy().contains(&format!("_{user}_attempt_"));
    is_this_user.then(|| blackboard_user(user, Some(name)))
}
