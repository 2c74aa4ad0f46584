//! Which columns of a table hold the id and the name.

use super::{Entry, MAX_CHARS, cut};
use crate::text::{fold, tidy};
use unicode_normalization::UnicodeNormalization;

// Headings in lower case, with only their letters and digits. In each list the earlier wins.
#[rustfmt::skip]
const ID: &[&str] = &[
    "sisuserid", "studentid", "studentidnumber", "studentnumber", "studentno", "idnumber",
    "pupilid", "sisid", "orgdefinedid", "matriculationnumber", "matrikelnummer", "idnummer",
    "admissionnumber", "rollnumber", "rollno", "sid", "id", "userid",
];
#[rustfmt::skip]
const WHOLE: &[&str] = &[
    "realname", "fullname", "studentname", "studentfullname", "pupilname", "name", "student",
    "pupil", "learner", "displayname", "names", "studentnames", "students", "pupils", "nombre",
    "nom", "naam", "nome",
];
#[rustfmt::skip]
const FIRST: &[&str] = &[
    "firstname", "givenname", "forename", "studentfirstname", "firstnames", "givennames",
    "forenames", "first", "vorname", "prenom", "voornaam",
];
#[rustfmt::skip]
const LAST: &[&str] = &[
    "lastname", "surname", "familyname", "studentlastname", "last", "nachname", "familienname",
    "nomdefamille", "apellidos", "apellido", "achternaam", "cognome",
];
/// Rows of a Canvas gradebook that are not students.
const CANVAS_EXTRAS: [&str; 3] = ["pointspossible", "studenttest", "teststudent"];
/// What a gradebook has below its students.
const SUMS: [&str; 6] = ["total", "totals", "sum", "average", "classaverage", "overallaverage"];

pub struct Columns {
    headings: Vec<String>,
    /// Each by preference.
    ids: Vec<usize>,
    whole: Option<usize>,
    first: Option<usize>,
    last: Option<usize>,
    /// How many headings there are, and how many of them are understood.
    pub width: usize,
    pub known: usize,
}

/// `First Name`, `first_name` and `FIRST-NAME` are one heading, and accents do not matter.
fn key(cell: &str) -> String {
    fold(cell).nfd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub fn is_heading(cell: &str) -> bool {
    WHOLE.contains(&&*key(cell))
}

pub fn is_id_heading(cell: &str) -> bool {
    // Sid is somebody.
    ID.contains(&&*key(cell)) && key(cell) != "sid"
}

impl Columns {
    /// `None` unless a cell is a heading for names.
    pub fn find(cells: &[String]) -> Option<Self> {
        let headings: Vec<_> = cells.iter().map(|cell| key(cell)).collect();
        let all = |wanted: &[&str]| -> Vec<usize> {
            wanted.iter().filter_map(|word| headings.iter().position(|at| at == word)).collect()
        };
        let [ids, whole, first, last] = [ID, WHOLE, FIRST, LAST].map(all);
        let known = ids.len() + whole.len() + first.len() + last.len();
        let [whole, first, last] = [whole, first, last].map(|found| found.first().copied());
        // Alone, these two are as likely to be somebody's name.
        let is_clear = |&at: &usize| known > 1 || !["first", "last"].contains(&&*headings[at]);
        whole.or(first).or(last).filter(is_clear)?;
        Some(Self { width: headings.len(), headings, ids, whole, first, last, known })
    }

    pub fn check(&self) -> Result<(), String> {
        for &used in self
            .ids
            .first()
            .into_iter()
            .chain([&self.whole, &self.first, &self.last].into_iter().flatten())
        {
            let mut later = self.headings.iter().enumerate().skip(used + 1);
            if let Some((twin, _)) = later.find(|(_, heading)| **heading == self.headings[used]) {
                return Err(format!(
                    "columns {} and {} have the same heading; rename or remove one",
                    used + 1,
                    twin + 1
                ));
            }
        }
        Ok(())
    }

    /// `None` for a row that is no student.
    pub fn entry(&self, cells: &[String]) -> Result<Option<Entry>, String> {
        // Joined lists repeat their headings.
        if cells.iter().map(|cell| key(cell)).eq(self.headings.iter().cloned()) {
            return Ok(None);
        }
        if cells.len() > self.width {
            return Err(format!(
                "this has {} cells under {} headings; put quotes around a name that has a comma",
                cells.len(),
                self.width
            ));
        }
        let cell =
            |column: Option<usize>| column.and_then(|at| cells.get(at)).map_or("", |cell| cell);
        let name = join_name(cell(self.whole), cell(self.first), cell(self.last));
        let id = self.ids.iter().map(|&at| bare_id(cell(Some(at)))).find(|id| !id.is_empty());
        let is_canvas = self.whole.is_some_and(|at| self.headings[at] == "student");
        if is_canvas && CANVAS_EXTRAS.contains(&&*key(&name)) {
            return Ok(None);
        }
        match id {
            None if name.is_empty() || SUMS.contains(&&*key(&name)) => Ok(None),
            Some(id) if id.chars().count() > MAX_CHARS => {
                Err(format!("this id is over {MAX_CHARS} characters; check the columns"))
            }
            Some(id) if name.is_empty() => {
                Err(format!("the id \"{id}\" has no name; add one, or remove the line"))
            }
            Some(id) if is_rounded(&id) => Err(format!(
                "a spreadsheet has rounded the id \"{id}\"; format that column as text, and save again"
            )),
            id => Ok(Some(Entry { id, name: cut(name) })),
        }
    }
}

/// Beside a first name alone, `Name` is often the last name; and the other way round.
fn join_name(whole: &str, first: &str, last: &str) -> String {
    let is_within = |part: &str| {
        let words = |text: &str| format!(" {} ", text.to_lowercase().replace(',', " "));
        part.is_empty() || words(whole).contains(&words(part))
    };
    match (whole, first, last) {
        ("", ..) => tidy(&format!("{first} {last}")),
        (_, _, "") if !is_within(first) => format!("{first} {whole}"),
        (_, "", _) if !is_within(last) => format!("{whole} {last}"),
        _ => whole.to_owned(),
    }
}

/// Without the marks that keep a spreadsheet from dropping zeros: `="007"` and `'007`.
fn bare_id(cell: &str) -> String {
    let formula = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    tidy(formula.or_else(|| cell.strip_prefix('\'')).unwrap_or(cell))
}

/// `1.23457E+11`.
fn is_rounded(id: &str) -> bool {
    id.contains("E+") && id.replace(',', ".").parse::<f64>().is_ok()
}
