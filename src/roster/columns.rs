//! Finds a table's headings, and the columns that hold the name and the id.

use super::error::quote;
use super::headings::{self, key};
use super::rows::{self, Row};
use super::{Choice, Question, RosterError};
use std::cmp::Reverse;
use std::collections::HashSet;

/// How many lines may come before the heading of a plain list.
const MAX_TITLES_OF_A_LIST: usize = 4;

/// Where a table is, and what is in it.
pub struct Layout {
    /// This is zero for a table that has no headings.
    pub heading_line: usize,
    pub separator: u8,
    pub columns: Columns,
}

pub struct Columns {
    /// The headings as they are written. A table without headings has the cells of its first row here.
    pub headings: Vec<String>,
    /// A row's id is in the first of these that it has filled in.
    pub ids: Vec<usize>,
    name: NameColumns,
    /// How many of the headings are understood.
    known: usize,
}

enum NameColumns {
    Found { whole: Option<usize>, first: Option<usize>, last: Option<usize> },
    Chosen(Vec<usize>),
}

impl Layout {
    /// Returns `None` for a plain list of names.
    pub fn find(
        text: &str,
        separators: &[u8],
        choice: &Choice,
    ) -> Result<Option<Self>, RosterError> {
        let found = Self::with_chosen_headings(text, separators, choice)
            .or_else(|| Self::with_known_headings(text, separators))
            .or_else(|| Self::without_headings(text, separators, choice));
        let Some(mut layout) = found else {
            return match choice.headings().first() {
                Some(heading) => {
                    Err(RosterError::new(no_such_column(heading)).asking(Question::Columns))
                }
                None => Ok(None),
            };
        };
        layout.drop_doubtful_ids(text);
        let line = layout.heading_line.max(1);
        let outcome = layout.columns.choose(choice);
        outcome.map_err(|why| RosterError::at_line(line, why).asking(Question::Columns))?;
        Ok(Some(layout))
    }

    pub fn has_headings(&self) -> bool {
        self.heading_line > 0
    }

    /// A table whose headings are not understood can be read only once its columns are chosen.
    fn without_headings(text: &str, separators: &[u8], choice: &Choice) -> Option<Self> {
        if !choice.has_columns() {
            return None;
        }
        let (separator, top_row) = rows::likeliest_table(text, separators)?;
        Some(Self { heading_line: 0, separator, columns: Columns::under(&top_row.cells) })
    }

    /// A heading that only resembles "identifier" is not one of ids if two rows agree under it.
    fn drop_doubtful_ids(&mut self, text: &str) {
        let Columns { headings, ids, .. } = &mut self.columns;
        let has_repeats = |at: usize| {
            let mut seen = HashSet::new();
            rows::split(text, self.separator).flatten().any(|row| {
                let cell = row.cell(at);
                let is_value = !cell.is_empty() && cell != headings[at];
                is_value && !seen.insert(cell.to_owned())
            })
        };
        ids.retain(|&at| headings::is_among(&headings[at], headings::ID) || !has_repeats(at));
    }

    /// The first row that has every heading that was chosen.
    fn with_chosen_headings(text: &str, separators: &[u8], choice: &Choice) -> Option<Self> {
        let wanted: Vec<_> = choice.headings().into_iter().map(key).collect();
        let has_all = |row: &Row| {
            let keys: Vec<_> = row.cells.iter().map(|cell| key(cell)).collect();
            !wanted.is_empty() && wanted.iter().all(|heading| keys.contains(heading))
        };
        let candidates = separators.iter().filter_map(|&separator| {
            let row = rows::top_rows(text, separator).into_iter().find(has_all)?;
            Some(Self { heading_line: row.line, separator, columns: Columns::under(&row.cells) })
        });
        candidates.max_by_key(|layout| layout.columns.headings.len())
    }

    /// The row that looks most like headings.
    fn with_known_headings(text: &str, separators: &[u8]) -> Option<Self> {
        let mut candidates = Vec::new();
        for &separator in separators {
            let rows = rows::top_rows(text, separator);
            for (index, row) in rows.iter().enumerate() {
                let columns = Columns::under(&row.cells);
                // One known word may be part of a name in a plain list, such as "Student, Test",
                // so it makes a heading only where a table or a list begins.
                if columns.has_name() && (columns.known > 1 || begins_something(&rows, index)) {
                    candidates.push(Self { heading_line: row.line, separator, columns });
                }
            }
        }
        // The row with the most known headings wins, then the widest, and then the first.
        candidates.into_iter().min_by_key(|Self { heading_line, columns, .. }| {
            (Reverse(columns.known), Reverse(columns.headings.len()), *heading_line)
        })
    }
}

/// Whether a table or a plain list could begin at this row, with only titles above it.
fn begins_something(rows: &[Row], index: usize) -> bool {
    let width = rows[index].cells.len();
    let begins_table = rows[..index].iter().all(|title| title.cells.len() < width)
        && rows[index + 1..].iter().any(|row| row.cells.len() > 1);
    let begins_list = width == 1 && index <= MAX_TITLES_OF_A_LIST;
    index == 0 || begins_table || begins_list
}

fn no_such_column(column: &str) -> String {
    format!("there is no column {}", quote(column))
}

impl Columns {
    fn under(cells: &[String]) -> Self {
        let keys: Vec<_> = cells.iter().map(|cell| key(cell)).collect();
        let find = |words: &[&str]| -> Vec<usize> {
            words.iter().filter_map(|word| keys.iter().position(|key| key == word)).collect()
        };
        let mut ids = find(headings::ID);
        let whole = find(headings::WHOLE_NAME);
        let first = find(headings::FIRST_NAME);
        let last = find(headings::LAST_NAME);
        if ids.is_empty() {
            ids.extend(keys.iter().position(|key| key.contains(headings::ID_STEM)));
        }
        let known = ids.len() + whole.len() + first.len() + last.len();
        // With no other heading beside it, "First" or "Last" is as likely to be somebody's name.
        let is_clear = |&at: &usize| known > 1 || !["first", "last"].contains(&&*keys[at]);
        let best = |found: &[usize]| found.first().copied().filter(is_clear);
        let name =
            NameColumns::Found { whole: best(&whole), first: best(&first), last: best(&last) };
        Self { headings: cells.to_vec(), ids, name, known }
    }

    fn has_name(&self) -> bool {
        !self.name_columns().is_empty()
    }

    /// Puts what the teacher has chosen in place of what was found, and checks what is left.
    fn choose(&mut self, choice: &Choice) -> Result<(), String> {
        let find_all = |columns: Vec<&str>| -> Result<Vec<_>, _> {
            columns.into_iter().map(|column| self.find(column)).collect()
        };
        let name = find_all(choice.name_columns())?;
        let ids = choice.id_columns().map(find_all).transpose()?;
        if name.is_empty() {
            for at in self.name_columns() {
                self.check_unique(at)?;
            }
        } else {
            self.ids.retain(|at| !name.contains(at));
            self.name = NameColumns::Chosen(name);
        }
        if let Some(ids) = ids {
            self.ids = ids;
        } else if let Some(&at) = self.ids.first() {
            self.check_unique(at)?;
        }
        if self.has_name() { Ok(()) } else { Err("no heading says which holds the name".into()) }
    }

    fn find(&self, column: &str) -> Result<usize, String> {
        if let Ok(number) = column.parse::<usize>() {
            let at = number.checked_sub(1).filter(|&at| at < self.headings.len());
            return at.ok_or_else(|| no_such_column(column));
        }
        let at = self.headings.iter().position(|heading| key(heading) == key(column));
        let at = at.ok_or_else(|| no_such_column(column))?;
        self.check_unique(at)?;
        Ok(at)
    }

    fn check_unique(&self, at: usize) -> Result<(), String> {
        let heading = key(&self.headings[at]);
        let mut later = self.headings.iter().zip(1..).skip(at + 1);
        match later.find(|(other, _)| key(other) == heading) {
            Some((_, twin)) => Err(format!("columns {} and {twin} have the same heading", at + 1)),
            None => Ok(()),
        }
    }

    /// The columns of the name, in the order in which their cells are joined.
    pub fn name_columns(&self) -> Vec<usize> {
        match self.name {
            NameColumns::Found { whole, first, last } => {
                [first, whole, last].into_iter().flatten().collect()
            }
            NameColumns::Chosen(ref columns) => columns.clone(),
        }
    }

    pub fn is_name_chosen(&self) -> bool {
        matches!(self.name, NameColumns::Chosen(_))
    }

    /// Whether this column's heading says that it has only first names, or only last names.
    pub fn is_half_a_name(&self, at: usize) -> bool {
        match self.name {
            NameColumns::Found { first, last, .. } => first == Some(at) || last == Some(at),
            NameColumns::Chosen(_) => false,
        }
    }

    pub fn headed(&self, words: &[&str]) -> Option<usize> {
        self.headings.iter().position(|heading| headings::is_among(heading, words))
    }

    /// A row's name, and the columns that it came from.
    pub fn name_in(&self, row: &Row) -> (String, Vec<usize>) {
        let mut used = self.name_columns();
        used.retain(|&at| !row.cell(at).is_empty());
        if let NameColumns::Found { whole: Some(whole), .. } = self.name
            && used.contains(&whole)
        {
            // Beside a first name alone, a column headed "Name" often holds only the last name,
            // and the other way round. Beside both, or if it contains the other, it is the whole.
            let words = |at| format!(" {} ", row.cell(at).to_lowercase().replace(',', " "));
            let is_beside_both = used.len() == 3;
            let contains_the_other = used.iter().all(|&part| words(whole).contains(&words(part)));
            if is_beside_both || contains_the_other {
                used = vec![whole];
            }
        }
        let parts: Vec<_> = used.iter().map(|&at| row.cell(at)).collect();
        (parts.join(" "), used)
    }
}
