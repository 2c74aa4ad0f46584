//! The words that are understood in a class list, each spelled as its [`key`].

use crate::text::fold;
use unicode_normalization::UnicodeNormalization;

// In each list of headings, an earlier word wins over a later one.
#[rustfmt::skip]
pub const ID: &[&str] = &[
    "sisuserid", "studentid", "studentidnumber", "studentnumber", "studentno", "idnumber",
    "pupilid", "sisid", "orgdefinedid", "matriculationnumber", "matrikelnummer", "idnummer",
    "admissionnumber", "admissionno", "adno", "rollnumber", "rollno", "sid", "id", "userid",
];
/// Failing those, a heading with this in it names an id, as it does in many languages.
pub const ID_STEM: &str = "identifi";
#[rustfmt::skip]
pub const WHOLE_NAME: &[&str] = &[
    "realname", "fullname", "studentname", "studentfullname", "pupilname", "name", "student",
    "pupil", "learner", "displayname", "names", "studentnames", "students", "pupils", "nombre",
    "nom", "naam", "nome",
];
#[rustfmt::skip]
pub const FIRST_NAME: &[&str] = &[
    "firstname", "givenname", "forename", "studentfirstname", "firstnames", "givennames",
    "forenames", "first", "vorname", "prenom", "voornaam",
];
#[rustfmt::skip]
pub const LAST_NAME: &[&str] = &[
    "lastname", "surname", "familyname", "studentlastname", "last", "nachname", "familienname",
    "nomdefamille", "apellidos", "apellido", "achternaam", "cognome", "sobrenome", "apelido",
];
pub const ROLE: &[&str] = &["role", "roles", "rolle", "rol"];

/// What a column of roles calls those who are not students.
#[rustfmt::skip]
pub const OTHER_ROLES: &[&str] = &[
    "teacher", "editingteacher", "noneditingteacher", "instructor", "lecturer", "ta",
    "teachingassistant", "aide", "administrator", "organizer", "staff", "parent", "guardian",
];
/// What a gradebook calls its rows of figures.
pub const FIGURES: &[&str] =
    &["total", "totals", "sum", "average", "classaverage", "overallaverage", "pointspossible"];
/// Canvas, known by one of these headings, lists a dummy student for the teacher to try things as.
pub const CANVAS: &[&str] = &["student", "sisuserid"];
pub const DUMMY_STUDENT: &[&str] = &["studenttest", "teststudent"];

/// Only the letters and digits, in lower case and without accents: `Prénom` gives `prenom`, and
/// `First Name`, `first_name` and `FIRST-NAME` all give `firstname`.
pub fn key(cell: &str) -> String {
    fold(cell).nfd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub fn is_among(cell: &str, words: &[&str]) -> bool {
    words.contains(&&*key(cell))
}
