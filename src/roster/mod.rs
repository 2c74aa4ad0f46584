//! Reads a class list as schools save it, and says how it was read.

mod choice;
mod columns;
mod error;
mod headings;
mod plain;
#[cfg(any(test, fuzzing))]
pub mod properties;
mod reading;
mod rows;
mod source;
mod table;
#[cfg(test)]
mod tests;
mod workbook;

pub use choice::Choice;
pub use error::{Question, RosterError, SKIP_FIRST_ROW};
pub use reading::Reading;

use crate::text::{MAX_FILE_BYTES, first_chars, printable, read_small_file};
use columns::Layout;
use error::quote;
use rows::Row;
use source::Source;
use std::collections::HashMap;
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
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Entry {
    pub id: Option<String>,
    pub name: String,
}

impl Entry {
    /// A name that is too long is cut.
    pub fn new(id: Option<String>, name: &str) -> Self {
        Self { id, name: first_chars(name, MAX_CHARS).trim_end().to_owned() }
    }
}

/// A student, with the number of the line that lists them.
struct Listed {
    line: usize,
    entry: Entry,
}

/// The bytes of a list's file, for [`read`] or [`preview`].
pub fn load(path: &Path) -> Result<Vec<u8>, RosterError> {
    match read_small_file(path) {
        Ok(Some(bytes)) => Ok(bytes),
        Ok(None) => Err(RosterError::too_large()),
        Err(why) => {
            Err(RosterError::new(format!("cannot read this roster ({why}); check the path")))
        }
    }
}

/// Reads the list that the setting `roster` names. An error gives the path, and the flags that help.
pub fn read_file(path: &Path, choice: &Choice) -> Result<ClassList, String> {
    load(path).and_then(|bytes| read(&bytes, choice)).map_err(|why| {
        let why = why.explain(|option, value| match option {
            SKIP_FIRST_ROW => format!("--roster-skip-first-row={value}"),
            _ => format!("--roster-{option} {value}"),
        });
        printable(&format!("{}: {why}", path.display()))
    })
}

/// Reads a list that is to be enrolled at once. It is refused if its encoding or its first row
/// would be a guess.
pub fn read(bytes: &[u8], choice: &Choice) -> Result<ClassList, RosterError> {
    let list = preview(bytes, choice)?;
    if list.reading.is_guess {
        let encoding = list.reading.encoding;
        let mut why = RosterError::new(format!(
            "this list is not UTF-8, so its letters are in doubt. Read as {encoding}, it lists {}",
            list.examples()
        ));
        why.encoding = Some(encoding);
        return Err(why.asking(Question::ConfirmEncoding));
    }
    if list.reading.is_first_row_in_doubt {
        let first = quote(&list.entries[0].name);
        let why = format!("its first row, with the name {first}, may be a heading or a student");
        return Err(RosterError::new(why).asking(Question::FirstRow));
    }
    Ok(list)
}

/// Reads a list for the teacher to look over. Its encoding may be a guess, as its reading tells.
pub fn preview(bytes: &[u8], choice: &Choice) -> Result<ClassList, RosterError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(RosterError::too_large());
    }
    let mut source = Source::of(bytes, choice)?;
    let separators = rows::take_separators(&mut source.text);
    let mut reading = Reading::of(&source);
    match find_students(&source.text, &separators, choice, &mut reading) {
        Ok(entries) => Ok(ClassList { entries, reading }),
        Err(why) => Err(with_choices(why, reading, &source.text, &separators)),
    }
}

/// Adds what the teacher can choose from, so that the list may be read after all.
fn with_choices(
    mut why: RosterError,
    reading: Reading,
    text: &str,
    separators: &[u8],
) -> RosterError {
    why.encoding = Some(reading.encoding);
    why.sheets = reading.sheets;
    why.headings = reading.headings;
    if why.headings.is_empty()
        && let Some((_, top_row)) = rows::likeliest_table(text, separators)
    {
        why.headings = top_row.cells;
    }
    if why.headings.is_empty() && why.question == Some(Question::Columns) {
        why.question = None;
    }
    why
}

fn find_students(
    text: &str,
    separators: &[u8],
    choice: &Choice,
    reading: &mut Reading,
) -> Result<Vec<Entry>, RosterError> {
    let layout = Layout::find(text, separators, choice)?;
    reading.has_headings = layout.as_ref().is_some_and(Layout::has_headings);
    let mut students = match &layout {
        Some(layout) if layout.columns.headings.len() > 1 => table::read(text, layout, reading)?,
        layout => plain::read(text, layout.as_ref(), reading)?,
    };
    let is_table_without_headings = !reading.has_headings && reading.headings.len() > 1;
    if is_table_without_headings && choice.skip_first_row.is_none() {
        // No heading of ids has a digit in it.
        let has_number = |id: &String| id.contains(char::is_numeric);
        let first_id = students.first().and_then(|first| first.entry.id.as_ref());
        reading.is_first_row_in_doubt = !first_id.is_some_and(has_number);
    }
    if choice.skip_first_row == Some(true) && !reading.has_headings && !students.is_empty() {
        let Listed { line, entry } = students.remove(0);
        reading.pass_over(&Row { line, cells: vec![entry.name] }, reading::Why::LeftOut);
    }
    check_count(students.len())?;
    check_letters(&students, reading.encoding)?;
    check_ids(&students)?;
    Ok(students.into_iter().map(|student| student.entry).collect())
}

fn check_count(students: usize) -> Result<(), RosterError> {
    match students {
        0 => Err(RosterError::new(
            "there are no students in this list; write one name a line, or columns headed id and name",
        )),
        1..=MAX_STUDENTS => Ok(()),
        more => Err(RosterError::new(format!(
            "this list has {more} students, and the most is {MAX_STUDENTS}; give each class a room"
        ))),
    }
}

/// U+FFFD stands for a letter that was lost, either here or by a program that saved the list.
fn check_letters(students: &[Listed], encoding: &str) -> Result<(), RosterError> {
    for Listed { line, entry } in students {
        let mut texts = entry.id.iter().chain([&entry.name]);
        let Some(text) = texts.find(|text| text.contains(char::REPLACEMENT_CHARACTER)) else {
            continue;
        };
        let text = quote(text);
        if encoding.starts_with("UTF") {
            let why = format!("{text} has lost a letter; type that name again");
            return Err(RosterError::at_line(*line, why));
        }
        let why = format!(
            "{text} is not UTF-8, and does not read as {encoding}; \
             save the list as CSV UTF-8 or as a workbook"
        );
        return Err(RosterError::at_line(*line, why).asking(Question::OtherEncoding));
    }
    Ok(())
}

fn check_ids(students: &[Listed]) -> Result<(), RosterError> {
    let mut lines_of: HashMap<&str, Vec<usize>> = HashMap::new();
    for Listed { line, entry } in students {
        if let Some(id) = &entry.id {
            lines_of.entry(id).or_default().push(*line);
        }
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
