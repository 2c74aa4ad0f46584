//! Reads a list of one name a line, in which a comma is part of the name: `Lovelace, Ada`.

use super::columns::Layout;
use super::headings::{self, is_among, key};
use super::reading::{Reading, Why};
use super::rows::Row;
use super::{Entry, Listed, Question, RosterError};
use crate::text::tidy;

/// `layout` is that of a table with one column, if the list has a heading.
pub fn read(
    text: &str,
    layout: Option<&Layout>,
    reading: &mut Reading,
) -> Result<Vec<Listed>, RosterError> {
    let heading_line = layout.map_or(0, |layout| layout.heading_line);
    let heading = layout.map(|layout| key(&layout.columns.headings[0]));
    let mut students = Vec::new();
    let mut lines_with_columns = Vec::new();
    for (line, typed) in (1..).zip(text.lines()) {
        let typed = typed.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';'));
        let quoted = unquote(typed);
        let name = tidy(quoted.as_deref().unwrap_or(typed));
        let is_blank_or_a_rule = name.chars().all(|c| c.is_ascii_punctuation() || c == ' ');
        if line == heading_line || is_blank_or_a_rule {
            continue;
        }
        if line < heading_line {
            reading.pass_over(&Row { line, cells: vec![name] }, Why::AboveHeadings);
            continue;
        }
        if typed.starts_with('"') && typed.matches('"').count() % 2 == 1 {
            let why = "a quote (\") is not closed on its line; write one name a line";
            return Err(RosterError::at_line(line, why));
        }
        match &heading {
            // Lists that were joined into one file repeat their heading.
            Some(heading) if key(&name) == *heading || is_among(&name, headings::WHOLE_NAME) => {
                continue;
            }
            // "SID" heads a column of ids, but Sid is also a name.
            None if students.is_empty() && is_among(&name, headings::ID) && key(&name) != "sid" => {
                let why = "this list has only ids; add a column headed name";
                return Err(RosterError::at_line(line, why));
            }
            _ => {}
        }
        if quoted.is_none() && looks_like_columns(typed) {
            lines_with_columns.push(line);
        }
        students.push(Listed { line, entry: Entry::new(None, &name) });
    }
    let most_have_columns = 2 * lines_with_columns.len() > students.len();
    if most_have_columns {
        let why = "this has several columns, and no heading says which holds the name";
        return Err(RosterError::at_line(lines_with_columns[0], why).asking(Question::Columns));
    }
    Ok(students)
}

fn looks_like_columns(line: &str) -> bool {
    if line.contains(['\t', ';', '|']) {
        return true;
    }
    let has_data = line.contains(|c: char| c.is_numeric() || c == '@' || c == '"');
    match line.matches(',').count() {
        0 => false,
        // A person puts a space after the comma, and a spreadsheet does not.
        1 => has_data || !line.contains(", "),
        // A name with two commas ends in an abbreviation, as in "King, Martin, Jr."
        _ => has_data || !line.ends_with('.'),
    }
}

/// A line that is one quoted cell, without its quotes.
fn unquote(line: &str) -> Option<String> {
    let inside = line.strip_prefix('"')?.strip_suffix('"')?;
    // Within a cell every quote is doubled, so a lone one means that there are several cells.
    let has_lone_quote = inside.replace("\"\"", "").contains('"');
    if has_lone_quote { None } else { Some(inside.replace("\"\"", "\"")) }
}
