//! The names that course sites give to what students hand in.
//!
//! Moodle's are made in `mod/assign/classes/downloader.php`, and Canvas's in `content_zipper.rb`
//! and `quiz_submission_zipper.rb`. Blackboard's are from published listings. Brightspace's, and
//! the name in Blackboard's receipt, are known only at second hand.

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Site {
    Moodle,
    Canvas,
    Blackboard,
    Brightspace,
}

/// What a site's name for a file or folder says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SiteName {
    pub site: Site,
    /// The student's name. Blackboard's is the assignment's title and then the user's name.
    pub who: String,
    pub id: Option<String>,
    pub late: bool,
    /// The time of the attempt, where a site keeps them all.
    pub attempt: String,
    /// Canvas's number for this one file.
    pub upload: Option<String>,
    /// What the student called the file. It is empty for a folder, and for Blackboard's receipt.
    pub own_name: String,
}

impl SiteName {
    pub fn read(name: &str) -> Option<Self> {
        Self::of_moodle(name)
            .or_else(|| Self::of_blackboard(name))
            .or_else(|| Self::of_brightspace(name))
            .or_else(|| Self::of_canvas(name))
    }

    pub fn is_of_same_student(&self, other: &Self) -> bool {
        self.who == other.who && self.id == other.id
    }

    fn new(site: Site, who: &str, id: Option<&str>, own_name: &str) -> Self {
        Self {
            site,
            who: who.to_owned(),
            id: id.map(str::to_owned),
            late: false,
            attempt: String::new(),
            upload: None,
            own_name: own_name.to_owned(),
        }
    }

    /// `Ada Byron_1815_assignsubmission_file`, and then the file's name if there are no folders.
    fn of_moodle(name: &str) -> Option<Self> {
        let (who, what) = name.split_once("_assignsubmission_")?;
        let own_name = what.split_once('_').map_or("", |(_plugin, own_name)| own_name);
        Some(match who.rsplit_once('_') {
            Some((who, id)) if is_number(id) => Self::new(Site::Moodle, who, Some(id), own_name),
            // The default group has no number.
            _ => Self::new(Site::Moodle, who, None, own_name),
        })
    }

    /// `Lab 3_abyron_attempt_2026-03-02-10-15-00_chips.py`, or `…-00.txt` for the receipt.
    fn of_blackboard(name: &str) -> Option<Self> {
        const TIME: &str = "0000-00-00-00-00-00";
        // The title may have the word too, so each place where it comes is tried.
        name.match_indices("_attempt_").find_map(|(at, word)| {
            let title_and_user = &name[..at];
            let (time, rest) = name[at + word.len()..].split_at_checked(TIME.len())?;
            let is_time = time.replace(|c: char| c.is_ascii_digit(), "0") == TIME;
            if !is_time || !title_and_user.contains('_') {
                return None;
            }
            let own_name = if rest == ".txt" { "" } else { rest.strip_prefix('_')? };
            let read = Self::new(Site::Blackboard, title_and_user, None, own_name);
            Some(Self { attempt: time.into(), ..read })
        })
    }

    /// `11111-5000 - Ada Byron - Mar 2, 2026 1015 AM`, and then ` - chips.py` if it is no folder.
    fn of_brightspace(name: &str) -> Option<Self> {
        let (numbers, rest) = name.split_once(" - ")?;
        let (id, assignment) = numbers.split_once('-')?;
        if !is_id(id) || !is_id(assignment) {
            return None;
        }
        let parts: Vec<_> = rest.split(" - ").collect();
        // A name may have a dash of its own, so the time is known by its year.
        let has_year = |part: &str| part.split(' ').any(|it| it.len() == 4 && is_number(it));
        let time_at = (1..parts.len()).find(|&at| has_year(parts[at]))?;
        let who = parts[..time_at].join(" - ");
        let own_name = parts[time_at + 1..].join(" - ");
        let read = Self::new(Site::Brightspace, &who, Some(id), &own_name);
        Some(Self { attempt: parts[time_at].into(), ..read })
    }

    /// `byronada_LATE_1815_90210_chips.py`. A typed answer or a link has no second number.
    fn of_canvas(name: &str) -> Option<Self> {
        let parts: Vec<_> = name.split('_').collect();
        // The student's name and the file's may both have underscores, so each split is tried.
        (2..parts.len()).find_map(|at| {
            let (student, file) = parts.split_at(at);
            let (upload, own_name) = match file {
                [upload, rest @ ..] if is_id(upload) && !rest.is_empty() => {
                    (Some((*upload).to_owned()), rest.join("_"))
                }
                [page @ ("text.html" | "link.html")] => (None, (*page).to_owned()),
                _ => return None,
            };
            Some(Self { upload, own_name, ..Self::of_canvas_student(student)? })
        })
    }

    /// Reads the part of Canvas's name that comes before the file's number.
    fn of_canvas_student(parts: &[&str]) -> Option<Self> {
        let student = |who: &str, id: &str, late: bool| {
            // Canvas leaves only lower-case letters, digits and joining marks in a name.
            let is_foreign = |c: char| c.is_uppercase() || c == ' ' || c == '.';
            if who.contains(is_foreign) {
                return None;
            }
            Some(Self { late, ..Self::new(Site::Canvas, who, Some(id), "") })
        };
        let is_anonymous_id =
            |id: &str| id.len() == 5 && id.chars().all(|c| c.is_ascii_alphanumeric());
        match parts {
            ["anon", id] if is_anonymous_id(id) => student(ANONYMOUS, id, false),
            ["LATE", "anon", id] if is_anonymous_id(id) => student(ANONYMOUS, id, true),
            // In a quiz, the student's number follows the name with nothing between.
            [who @ .., "question", question] if is_id(question) && !who.is_empty() => {
                let who = who.join("_");
                let name = who.trim_end_matches(|c: char| c.is_ascii_digit());
                let id = &who[name.len()..];
                if id.is_empty() { None } else { student(name, id, false) }
            }
            [who @ .., "LATE" | "late", id] if is_id(id) && !who.is_empty() => {
                student(&who.join("_"), id, true)
            }
            [who @ .., id] if is_id(id) => student(&who.join("_"), id, false),
            _ => None,
        }
    }
}

/// What Canvas calls every student when marking is anonymous.
pub const ANONYMOUS: &str = "anon";

/// Canvas renames a second upload of `chips.py` to `chips-1.py`, and gives later ones a UUID.
pub fn without_upload_mark(name: &str) -> Option<String> {
    let (stem, extension) = name.rsplit_once('.')?;
    let own_stem = without_uuid(stem).or_else(|| without_number(stem))?;
    (!own_stem.is_empty()).then(|| format!("{own_stem}.{extension}"))
}

fn without_uuid(stem: &str) -> Option<&str> {
    const SHAPE: &str = "-00000000-0000-0000-0000-000000000000";
    let (rest, mark) = stem.split_at_checked(stem.len().checked_sub(SHAPE.len())?)?;
    let is_uuid = mark.replace(|c: char| c.is_ascii_hexdigit(), "0") == SHAPE;
    is_uuid.then_some(rest)
}

fn without_number(stem: &str) -> Option<&str> {
    let (rest, mark) = stem.rsplit_once('-')?;
    is_number(mark).then_some(rest)
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether this is a database's number, which unlike a month or a day never begins with a zero.
fn is_id(text: &str) -> bool {
    is_number(text) && !text.starts_with('0')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_the_student_and_the_files_own_name() {
        for (name, read) in [
            ("byronada_1815_90210_my_chips_2.py", "Canvas|byronada|1815|my_chips_2.py"),
            ("de_la_rue_LATE_7_8_1_2_a.py", "Canvas|de_la_rue|7|late 1_2_a.py"),
            ("late_7_8_a.py", "Canvas|late|7|a.py"),
            ("kim_late_7_text.html", "Canvas|kim|7|late text.html"),
            ("anon_aB3xQ_90210_chips.py", "Canvas|anon|aB3xQ|chips.py"),
            ("LATE_anon_12345_90210_chips.py", "Canvas|anon|12345|late chips.py"),
            ("byron_ada101_question_555_9001_chips.py", "Canvas|byron_ada|101|chips.py"),
            ("Zoë O'Neil_42_assignsubmission_file_a_b.py", "Moodle|Zoë O'Neil|42|a_b.py"),
            ("Default group_assignsubmission_file", "Moodle|Default group||"),
            ("Lab_3_2026_attempt_2026-03-02-10-15-00_a.py", "Blackboard|Lab_3_2026||a.py"),
            ("Lab 3_ab1_attempt_2026-03-02-10-15-00.txt", "Blackboard|Lab 3_ab1||"),
            ("11-50 - Ada B - Mar 2, 2026 1015 AM - a - b.py", "Brightspace|Ada B|11|a - b.py"),
            ("11-50 - Ada - B - 2 March 2026 1015", "Brightspace|Ada - B|11|"),
        ] {
            let SiteName { site, who, id, late, own_name, .. } = SiteName::read(name).expect(name);
            let late = if late { "late " } else { "" };
            assert_eq!(format!("{site}|{who}|{}|{late}{own_name}", id.unwrap_or_default()), read);
        }
        for name in ["ada_2.py", "ada_2026_03_02.py", "Lab_3_4_ada.py", "1-2 - ada - chips.py"] {
            assert_eq!(SiteName::read(name), None, "{name}");
        }
    }

    #[test]
    fn a_later_upload_has_its_first_name() {
        for (name, first) in [
            ("my-game-2.py", Some("my-game.py")),
            ("game-0f8fad5b-d9cb-469f-a165-708677289501.py", Some("game.py")),
            ("my-game.py", None),
            ("-1.py", None),
        ] {
            assert_eq!(without_upload_mark(name).as_deref(), first);
        }
    }
}
