//! Reads the rows of a table, and tells the students from the other rows.

use super::columns::{Columns, Layout};
use super::error::quote;
use super::headings::{self, is_among, key};
use super::reading::{Reading, Why};
use super::rows::{self, Row};
use super::{Entry, Listed, MAX_CHARS, Question, RosterError};
use crate::text::tidy;
use std::collections::HashSet;

/// A row below the headings, with the name and the id that it has.
struct Candidate {
    row: Row,
    name: String,
    name_from: Vec<usize>,
    /// The id, and the column that it came from.
    id: Option<(String, usize)>,
}

pub fn read(
    text: &str,
    layout: &Layout,
    reading: &mut Reading,
) -> Result<Vec<Listed>, RosterError> {
    let columns = &layout.columns;
    reading.headings = columns.headings.clone();
    let candidates = body(text, layout, reading)?;
    let table = Table::new(columns, &candidates);
    table.check_nameless(&candidates)?;

    let mut students = Vec::new();
    let mut name_from = HashSet::new();
    let mut id_from = HashSet::new();
    for candidate in &candidates {
        if let Some(why) = table.why_not_a_student(candidate) {
            reading.pass_over(&candidate.row, why);
            continue;
        }
        if candidate.id.is_none() && table.lacks(&candidate.row).count() > 1 {
            reading.doubt(&candidate.row);
        }
        students.push(Listed { line: candidate.row.line, entry: candidate.entry()? });
        name_from.extend(&candidate.name_from);
        id_from.extend(candidate.id.as_ref().map(|&(_, at)| at));
    }
    let numbers = |columns: &[usize], used: HashSet<usize>| {
        columns.iter().filter(|at| used.contains(at)).map(|at| at + 1).collect()
    };
    reading.name_columns = numbers(&columns.name_columns(), name_from);
    reading.id_columns = numbers(&columns.ids, id_from);
    if let [only] = reading.name_columns[..] {
        table.check_whole_names(only - 1, &candidates)?;
    }
    Ok(students)
}

/// The rows from the headings to the end, or to the headings of a different table.
fn body(text: &str, layout: &Layout, reading: &mut Reading) -> Result<Vec<Candidate>, RosterError> {
    let Layout { heading_line, separator, ref columns } = *layout;
    let keys = |cells: &[String]| cells.iter().map(|cell| key(cell)).collect::<Vec<_>>();
    let own_keys = keys(&columns.headings);
    let name_columns = columns.name_columns();
    let has_headings = layout.has_headings();
    // A second table has other headings, but those of the name are the same.
    let repeats_name_headings = |row: &Row| {
        has_headings && name_columns.iter().all(|&at| key(row.cell(at)) == own_keys[at])
    };
    let mut candidates = Vec::new();
    let mut is_in_other_table = false;
    for row in rows::split(text, separator) {
        let candidate = Candidate::new(row?, columns);
        let row = &candidate.row;
        if row.line < heading_line {
            reading.pass_over(row, Why::AboveHeadings);
        } else if has_headings && keys(&row.cells) == own_keys {
            // Lists that were joined into one file repeat their headings.
            is_in_other_table = false;
        } else if is_in_other_table || (repeats_name_headings(row) && !candidate.has_numeric_id()) {
            is_in_other_table = true;
            reading.pass_over(row, Why::OtherTable);
        } else if has_headings && row.cells.len() > own_keys.len() {
            let cells = row.cells.len();
            let headings = own_keys.len();
            let cure = "put quotes around a name that has a comma";
            let why = format!("this has {cells} cells under {headings} headings; {cure}");
            return Err(RosterError::at_line(row.line, why));
        } else {
            candidates.push(candidate);
        }
    }
    Ok(candidates)
}

impl Candidate {
    fn new(row: Row, columns: &Columns) -> Self {
        let (name, name_from) = columns.name_in(&row);
        let id = columns.ids.iter().find_map(|&at| Some((read_id(row.cell(at))?, at)));
        Self { row, name, name_from, id }
    }

    /// Someone may really be called "Student", but a row of headings has no id with digits in it.
    fn has_numeric_id(&self) -> bool {
        self.id.as_ref().is_some_and(|(id, _)| id.contains(char::is_numeric))
    }

    fn entry(&self) -> Result<Entry, RosterError> {
        let refuse = |why: String| RosterError::at_line(self.row.line, why);
        match self.id.as_ref().map(|(id, _)| id) {
            Some(id) if id.chars().count() > MAX_CHARS => {
                Err(refuse(format!("this id is over {MAX_CHARS} characters"))
                    .asking(Question::Columns))
            }
            Some(id) if self.name.is_empty() => {
                let why = format!("the id \"{id}\" has no name; add one, or remove the line");
                Err(refuse(why).asking(Question::Columns))
            }
            Some(id) if is_rounded(id) => Err(refuse(format!(
                "a spreadsheet has rounded the id \"{id}\"; format that column as text, and save again"
            ))),
            id => Ok(Entry::new(id.cloned(), &self.name)),
        }
    }
}

/// Whether this is a number such as `1.23457E+11`, with a decimal point or a decimal comma.
fn is_rounded(id: &str) -> bool {
    id.contains("E+") && id.replace(',', ".").parse::<f64>().is_ok()
}

/// Takes off the marks that keep a spreadsheet from dropping zeros, as in `="007"` and `'007`.
/// A cell with no letter or digit, such as `-` or `#`, is no id.
fn read_id(cell: &str) -> Option<String> {
    let formula = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    let id = tidy(formula.or_else(|| cell.strip_prefix('\'')).unwrap_or(cell));
    id.contains(char::is_alphanumeric).then_some(id)
}

/// What the rows that are plainly students' have in common.
struct Table<'a> {
    columns: &'a Columns,
    /// The columns, apart from the name's, that they have all filled in.
    always_filled: Vec<usize>,
    role: Option<usize>,
    is_canvas: bool,
}

impl<'a> Table<'a> {
    fn new(columns: &'a Columns, candidates: &[Candidate]) -> Self {
        let mut table = Self {
            columns,
            always_filled: Vec::new(),
            role: columns.headed(headings::ROLE),
            is_canvas: columns.headed(headings::CANVAS).is_some(),
        };
        let has_ids = candidates.iter().any(|one| one.id.is_some());
        let is_plainly_a_student = |one: &&Candidate| {
            if one.name.is_empty() || is_among(&one.name, headings::FIGURES) {
                return false;
            }
            if has_ids { one.id.is_some() } else { !table.has_odd_name(one) }
        };
        let students: Vec<_> = candidates.iter().filter(is_plainly_a_student).collect();
        let is_filled = |&at: &usize| students.iter().all(|one| !one.row.cell(at).is_empty());
        let width = students.iter().map(|one| one.row.cells.len()).min().unwrap_or(0);
        let name_columns = columns.name_columns();
        table.always_filled =
            (0..width).filter(|at| !name_columns.contains(at)).filter(is_filled).collect();
        table
    }

    /// Whether the name looks like a label: it has a digit, or only one of its parts is filled in.
    fn has_odd_name(&self, candidate: &Candidate) -> bool {
        let parts = self.columns.name_columns();
        let filled = parts.iter().filter(|&&at| !candidate.row.cell(at).is_empty()).count();
        let has_only_one_part = filled == 1 && parts.len() > 1;
        has_only_one_part || candidate.name.contains(char::is_numeric)
    }

    /// The columns that every student has filled in, and this row has not.
    fn lacks(&self, row: &Row) -> impl Iterator<Item = usize> {
        self.always_filled.iter().copied().filter(|&at| row.cell(at).is_empty())
    }

    /// A row with an id and no name is left for [`Candidate::entry`] to refuse.
    fn why_not_a_student(&self, candidate: &Candidate) -> Option<Why> {
        let Candidate { row, name, id, .. } = candidate;
        if self.role.is_some_and(|at| is_among(row.cell(at), headings::OTHER_ROLES)) {
            return Some(Why::OtherRole);
        }
        if self.is_canvas && is_among(name, headings::DUMMY_STUDENT) {
            return Some(Why::Dummy);
        }
        // A spreadsheet's row of totals may have added up the ids too.
        if is_among(name, headings::FIGURES) {
            return Some(Why::Figures);
        }
        if id.is_some() {
            return None;
        }
        if name.is_empty() {
            return Some(Why::NoName);
        }
        // A student who was added by hand lacks the other cells too, but has a proper name.
        if self.has_odd_name(candidate) { self.lacks(row).next().map(Why::Lacks) } else { None }
    }

    /// If another column tells every row apart in words, a row with no name is probably a student
    /// all the same, and the column that was found holds only nicknames.
    fn check_nameless(&self, candidates: &[Candidate]) -> Result<(), RosterError> {
        let tells_rows_apart = |&at: &usize| {
            let mut seen = HashSet::new();
            let mut cells = candidates.iter().map(|one| one.row.cell(at));
            cells.all(|cell| cell.contains(char::is_alphabetic) && seen.insert(cell))
        };
        let nameless = candidates.iter().find(|one| one.name.is_empty() && one.id.is_none());
        let Some(nameless) = nameless else { return Ok(()) };
        if self.columns.is_name_chosen() || !self.always_filled.iter().any(tells_rows_apart) {
            return Ok(());
        }
        let why = "this looks like a student, but its cell for the name is empty";
        Err(RosterError::at_line(nameless.row.line, why).asking(Question::Columns))
    }

    /// The names have all come from one column. If it has only half of each, the other half is
    /// probably under a heading that is not understood.
    fn check_whole_names(
        &self,
        column: usize,
        candidates: &[Candidate],
    ) -> Result<(), RosterError> {
        if self.columns.is_name_chosen() {
            return Ok(());
        }
        let students: Vec<_> =
            candidates.iter().filter(|one| self.why_not_a_student(one).is_none()).collect();
        let mut other_columns = (0..self.columns.headings.len()).filter(|&at| {
            at != column
                && Some(at) != self.role
                && !self.columns.ids.contains(&at)
                && students.iter().any(|one| !one.row.cell(at).is_empty())
        });
        let is_half = if self.columns.is_half_a_name(column) {
            other_columns.next().is_some()
        } else {
            // In many languages the heading for a last name is just "Name".
            let holds_names = |at| students.iter().all(|one| could_be_a_name(one.row.cell(at)));
            students.iter().all(|one| !one.name.contains([' ', ',']))
                && other_columns.any(holds_names)
        };
        if !is_half {
            return Ok(());
        }
        let heading = quote(&self.columns.headings[column]);
        let why = format!("the column {heading} seems to have only half of each name");
        Err(RosterError::new(why).asking(Question::Columns))
    }
}

fn could_be_a_name(cell: &str) -> bool {
    cell.contains(char::is_alphabetic) && !cell.contains(|c: char| c.is_numeric() || c == '@')
}
