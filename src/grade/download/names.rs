//! The names that course sites give to what students hand in.

use super::Student;
use crate::text::tidy;
use std::path::Path;

/// A file or folder at the top of a download.
pub struct Entry {
    pub student: Student,
    /// What the student called it.
    pub own_name: String,
}

impl Entry {
    /// A name that no course site would give is taken for the student's own.
    pub fn of(path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let plain = if path.is_dir() { path.file_name() } else { path.file_stem() };
        let plain = plain.unwrap_or_default().to_string_lossy();
        let mut entry = Self::of_moodle(&name)
            .or_else(|| Self::of_canvas(&name))
            .unwrap_or_else(|| Self::new(&plain, None, false, &name));
        if matches!(&*entry.own_name, "" | "." | "..") {
            entry.own_name = name.into_owned();
        }
        entry
    }

    fn new(name: &str, id: Option<&str>, late: bool, own_name: &str) -> Self {
        let student = Student { name: tidy(name), id: id.map(str::to_owned), late };
        Self { student, own_name: own_name.to_owned() }
    }

    /// `Ada Byron_1815_assignsubmission_file_`, and then the file's name if there are no folders.
    fn of_moodle(name: &str) -> Option<Self> {
        let (who, what) = name.split_once("_assignsubmission_")?;
        let (student, id) = who.rsplit_once('_').filter(|(_, id)| is_number(id))?;
        Some(Self::new(student, Some(id), false, what.split_once('_').map_or("", |it| it.1)))
    }

    /// `byronada_LATE_1815_90210_chips.py`. A typed answer or a link has no second number.
    fn of_canvas(name: &str) -> Option<Self> {
        let parts: Vec<_> = name.split('_').collect();
        (1..parts.len()).filter(|&at| is_number(parts[at])).find_map(|at| {
            let own_name = match &parts[at + 1..] {
                [submission, rest @ ..] if is_number(submission) && !rest.is_empty() => {
                    rest.join("_")
                }
                [page @ ("text.html" | "link.html")] => (*page).to_owned(),
                _ => return None,
            };
            let late = at > 1 && parts[at - 1].eq_ignore_ascii_case("late");
            let student = parts[..at - usize::from(late)].join("_");
            Some(Self::new(&student, Some(parts[at]), late, &own_name))
        })
    }
}

/// Canvas renames a second upload of `chips.py` to `chips-1.py`.
pub fn without_upload_number(name: &str) -> Option<String> {
    let (stem, extension) = name.rsplit_once('.')?;
    let (stem, _) =
        stem.rsplit_once('-').filter(|(stem, number)| !stem.is_empty() && is_number(number))?;
    Some(format!("{stem}.{extension}"))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_the_student_and_the_files_own_name() {
        for (name, student, id, late, own_name) in [
            ("byronada_1815_90210_my_chips_2.py", "byronada", Some("1815"), false, "my_chips_2.py"),
            ("de_la_rue_LATE_7_8_1_2_a.py", "de_la_rue", Some("7"), true, "1_2_a.py"),
            ("late_7_8_a.py", "late", Some("7"), false, "a.py"),
            ("kim_late_7_text.html", "kim", Some("7"), true, "text.html"),
            ("kim_7_8_..", "kim", Some("7"), false, "kim_7_8_.."),
            (
                "Zoë O'Neil_42_assignsubmission_file_a_b.py",
                "Zoë O'Neil",
                Some("42"),
                false,
                "a_b.py",
            ),
            ("ada_2.py", "ada_2", None, false, "ada_2.py"),
        ] {
            let Entry { student: found, own_name: own } = Entry::of(Path::new(name));
            assert_eq!(
                (&*found.name, found.id.as_deref(), found.late, &*own),
                (student, id, late, own_name)
            );
        }
    }
}
