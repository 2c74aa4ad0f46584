//! Reads a class list as schools save it, and says how it was read.

mod columns;
mod headings;
mod plain;
#[cfg(any(test, fuzzing))]
pub mod properties;
mod reading;
mod rows;
mod table;
#[cfg(test)]
mod tests;

pub use columns::Choice;
pub use reading::Reading;

use crate::text::{MAX_FILE_BYTES, first_chars, printable, read_small_file};
use columns::Layout;
use std::collections::HashMap;
use std::fmt;
use std::path::Path;

pub const MAX_STUDENTS: usize = 5_000;
/// A longer name is cut, and a longer id is refused.
const MAX_CHARS: usize = 200;
/// The most lines that one message names.
const MAX_LINES_NAMED: usize = 10;

pub struct ClassList {
    /// In the order of the list. Two may share a name, but not an id.
    pub entries: Vec<Entry>,
    pub reading: Reading,
}

/// A student on a list. Both texts are tidy, and neither is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub id: Option<String>,
    pub name: String,
}

impl Entry {
    fn new(id: Option<String>, name: &str) -> Self {
        Self { id, name: first_chars(name, MAX_CHARS).trim_end().to_owned() }
    }
}

/// Why a list was refused. It displays the cause and the cure.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct RosterError {
    message: String,
    /// The top row of the table, if there is one, so that columns can be chosen from it.
    pub headings: Vec<String>,
    /// A choice of columns may cure it.
    pub asks_for_columns: bool,
}

impl RosterError {
    fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), headings: Vec::new(), asks_for_columns: false }
    }

    fn at_line(line: usize, why: impl fmt::Display) -> Self {
        Self::new(format!("line {line}: {why}"))
    }

    fn asking_for_columns(self) -> Self {
        Self { asks_for_columns: true, ..self }
    }

    fn too_large() -> Self {
        Self::new("this is over 1 MiB, the most for a roster; keep only the ids and the names")
    }
}

impl fmt::Display for RosterError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        if self.asks_for_columns && !self.headings.is_empty() {
            write!(f, ". Its columns are {}", reading::list_columns(&self.headings))?;
        }
        Ok(())
    }
}

/// As [`read`], for the setting `roster`. An error begins with the path.
pub fn read_file(path: &Path, choice: &Choice) -> Result<ClassList, String> {
    let list = read_small_file(path)
        .map_err(|why| RosterError::new(format!("cannot read this roster ({why}); check the path")))
        .and_then(|bytes| read(&bytes.ok_or_else(RosterError::too_large)?, choice));
    list.map_err(|why| {
        let cure = ". Choose among them with --roster-name and --roster-id";
        let cure = if why.asks_for_columns { cure } else { "" };
        printable(&format!("{}: {why}{cure}", path.display()))
    })
}

pub fn read(bytes: &[u8], choice: &Choice) -> Result<ClassList, RosterError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(RosterError::too_large());
    }
    let (mut text, encoding) = rows::decode(bytes, choice.encoding)?;
    let separators = rows::take_separators(&mut text);
    let mut reading = Reading::new(encoding);
    let students = match Layout::find(&text, &separators, choice) {
        Ok(Some(layout)) if layout.columns.headings.len() > 1 => {
            table::read(&text, &layout, &mut reading)
        }
        Ok(layout) => plain::read(&text, layout.as_ref(), &mut reading),
        Err(why) => Err(why),
    };
    match students.and_then(check) {
        Ok(entries) => Ok(ClassList { entries, reading }),
        Err(why) if reading.headings.is_empty() => {
            let top_row = rows::likeliest_table(&text, &separators).map(|(_, row)| row.cells);
            Err(RosterError { headings: top_row.unwrap_or_default(), ..why })
        }
        Err(why) => Err(RosterError { headings: reading.headings, ..why }),
    }
}

/// Checks the list as a whole. Each student comes with the number of their line.
fn check(students: Vec<(usize, Entry)>) -> Result<Vec<Entry>, RosterError> {
    match students.len() {
        0 => Err(RosterError::new(
            "there are no students in this list; write one name a line, or columns headed id and name",
        )),
        1..=MAX_STUDENTS => check_ids(&students),
        more => Err(RosterError::new(format!(
            "this list has {more} students, and the most is {MAX_STUDENTS}; give each class a room"
        ))),
    }?;
    Ok(students.into_iter().map(|(_, entry)| entry).collect())
}

fn check_ids(students: &[(usize, Entry)]) -> Result<(), RosterError> {
    let mut lines_of: HashMap<&str, Vec<usize>> = HashMap::new();
    for (line, entry) in students {
        entry.id.iter().for_each(|id| lines_of.entry(id).or_default().push(*line));
    }
    let mut repeated: Vec<_> = lines_of.into_iter().filter(|(_, lines)| lines.len() > 1).collect();
    if repeated.is_empty() {
        return Ok(());
    }
    repeated.sort_unstable_by_key(|(_, lines)| lines[0]);
    let clauses = repeated.iter().take(MAX_LINES_NAMED).map(|(id, lines)| {
        let lines: Vec<_> = lines.iter().take(MAX_LINES_NAMED).map(usize::to_string).collect();
        format!("lines {} have the same id, \"{id}\"; ", lines.join(" and "))
    });
    Err(RosterError::new(
        clauses.collect::<String>() + "give each student one line and an id of their own",
    ))
}
