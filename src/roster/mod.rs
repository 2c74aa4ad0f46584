//! Class lists, as schools save them.

mod columns;
#[cfg(any(test, fuzzing))]
pub mod properties;
mod rows;
#[cfg(test)]
mod tests;

use crate::text::{MAX_FILE_BYTES, first_chars, printable, read_small_file, tidy};
use columns::Columns;
use rows::Row;
use std::collections::HashMap;
use std::path::Path;

pub const MAX_STUDENTS: usize = 5_000;
/// A longer name is cut, and a longer id refused.
const MAX_CHARS: usize = 200;
const SEPARATORS: [u8; 3] = *b"\t;,";
/// How far down the headings may be, in rows that are not empty.
const MAX_TITLE_ROWS: usize = 30;
const MAX_LINES_NAMED: usize = 10;

/// A student on a list. Both texts are tidy, and neither is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub id: Option<String>,
    pub name: String,
}

/// Why a list was refused. It displays the cause and the cure.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RosterError(String);

fn at_line(line: usize, why: impl std::fmt::Display) -> RosterError {
    RosterError(format!("line {line}: {why}"))
}

fn too_large() -> RosterError {
    RosterError("this is over 1 MiB, the most for a roster; keep only the ids and the names".into())
}

/// As [`read`]; an error begins with the path.
pub fn read_file(path: &Path) -> Result<Vec<Entry>, RosterError> {
    read_small_file(path)
        .map_err(|why| RosterError(format!("cannot read this roster ({why}); check the path")))
        .and_then(|bytes| read(&bytes.ok_or_else(too_large)?))
        .map_err(|why| RosterError(printable(&format!("{}: {why}", path.display()))))
}

/// The students in the order of the list. Two may share a name, but not an id.
pub fn read(bytes: &[u8]) -> Result<Vec<Entry>, RosterError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let mut text = rows::decode(bytes)?;
    let declared = rows::take_declared_separator(&mut text);
    let separators = declared.as_ref().map_or(&SEPARATORS[..], std::slice::from_ref);
    let entries = match find_headings(&text, separators) {
        Some((line, _, columns)) if columns.width == 1 => read_names(&text, Some(line))?,
        Some((line, separator, columns)) => read_table(&text, line, separator, &columns)?,
        None => read_names(&text, None)?,
    };
    match entries.len() {
        0 => Err(RosterError(
            "there are no students in this list; write one name a line, or columns headed id and name"
                .into(),
        )),
        1..=MAX_STUDENTS => check_ids(&entries),
        more => Err(RosterError(format!(
            "this list has {more} students, and the most is {MAX_STUDENTS}; give each class a room"
        ))),
    }?;
    Ok(entries.into_iter().map(|(_, entry)| entry).collect())
}

/// The row that looks most like headings: its line, its separator and what it says.
fn find_headings(text: &str, separators: &[u8]) -> Option<(usize, u8, Columns)> {
    let candidates = separators.iter().flat_map(|&separator| {
        let rows: Vec<_> = rows::split(text, separator).flatten().take(MAX_TITLE_ROWS).collect();
        (0..rows.len()).filter_map(move |index| {
            let columns = Columns::find(&rows[index].cells)?;
            // One known word may be part of a name in a plain list, such as "Student, Test".
            let begins_table = rows[..index].iter().all(|title| title.cells.len() < columns.width)
                && rows[index + 1..].iter().any(|row| row.cells.len() > 1);
            let tops_list = index < if columns.width == 1 { 5 } else { 1 };
            let is_heading = columns.known > 1 || begins_table || tops_list;
            is_heading.then_some((rows[index].line, separator, columns))
        })
    });
    candidates
        .min_by_key(|(line, _, columns)| (std::cmp::Reverse((columns.known, columns.width)), *line))
}

fn read_table(
    text: &str,
    heading_line: usize,
    separator: u8,
    columns: &Columns,
) -> Result<Vec<(usize, Entry)>, RosterError> {
    columns.check().map_err(|why| at_line(heading_line, why))?;
    let mut entries = Vec::new();
    for row in rows::split(text, separator) {
        let Row { line, cells } = row?;
        if line > heading_line {
            let entry = columns.entry(&cells).map_err(|why| at_line(line, why))?;
            entries.extend(entry.map(|entry| (line, entry)));
        }
    }
    Ok(entries)
}

/// One name a line, in which a comma is part of the name: `Lovelace, Ada`.
fn read_names(text: &str, heading_line: Option<usize>) -> Result<Vec<(usize, Entry)>, RosterError> {
    let (mut entries, mut tabular) = (Vec::new(), Vec::new());
    for (line, typed) in (1..).zip(text.lines()).skip(heading_line.unwrap_or(0)) {
        let typed = typed.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';'));
        if typed.starts_with('"') && typed.matches('"').count() % 2 == 1 {
            return Err(at_line(
                line,
                "a quote (\") is not closed on its line; write one name a line",
            ));
        }
        if entries.is_empty() && heading_line.is_none() && columns::is_id_heading(typed) {
            return Err(at_line(line, "this list has only ids; add a column headed name"));
        }
        let quoted = rows::unquote(typed);
        let name = tidy(quoted.as_deref().unwrap_or(typed));
        let is_heading = heading_line.is_some() && columns::is_heading(&name);
        if name.chars().all(|c| c.is_ascii_punctuation() || c == ' ') || is_heading {
            continue;
        }
        if quoted.is_none() && looks_like_columns(typed) {
            tabular.push(line);
        }
        entries.push((line, Entry { id: None, name: cut(name) }));
    }
    if 2 * tabular.len() > entries.len() {
        let why = "this has several columns, and no heading says which holds the name; \
                   add a first line such as id,name or write one name a line";
        return Err(at_line(tabular[0], why));
    }
    Ok(entries)
}

fn looks_like_columns(line: &str) -> bool {
    let has_data = || line.contains(|c: char| c.is_numeric() || c == '@' || c == '"');
    line.contains(['\t', ';', '|'])
        || match line.matches(',').count() {
            0 => false,
            // A person puts a space after the comma, and a spreadsheet does not.
            1 => has_data() || !line.contains(", "),
            _ => has_data() || !line.ends_with('.'),
        }
}

fn cut(name: String) -> String {
    first_chars(&name, MAX_CHARS).trim_end().to_owned()
}

fn check_ids(entries: &[(usize, Entry)]) -> Result<(), RosterError> {
    let mut lines_of: HashMap<&str, Vec<usize>> = HashMap::new();
    for (line, entry) in entries {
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
    Err(RosterError(
        clauses.collect::<String>() + "give each student one line and an id of their own",
    ))
}
