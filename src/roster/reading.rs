//! How a list was read, as fields for a script and as sentences for the teacher.

use super::error::{MAX_QUOTED, quote};
use super::rows::Row;
use super::source::Source;
use super::{ClassList, Entry, MAX_LINES_NAMED};
use crate::text::{counted, cut_short};
use encoding_rs::UTF_8;
use serde::Serialize;

/// How many students a sentence names, as examples.
const EXAMPLES: usize = 2;

#[derive(Debug, Serialize)]
pub struct Reading {
    pub encoding: &'static str,
    /// Nothing says that the encoding is right, so the teacher must check the names.
    pub is_guess: bool,
    /// A workbook's sheets that have something in them, and the one of them that was read.
    pub sheets: Vec<String>,
    pub sheet: Option<String>,
    /// Empty for a plain list. A table without headings has the cells of its first row here.
    pub headings: Vec<String>,
    /// A row of headings was recognised or chosen. Otherwise the first row may be a student.
    pub has_headings: bool,
    /// A table's first row was taken as a student, and may as well be its headings.
    #[serde(skip)]
    pub is_first_row_in_doubt: bool,
    /// Columns are counted from 1.
    pub name_columns: Vec<usize>,
    pub id_columns: Vec<usize>,
    #[serde(serialize_with = "serialize_lines")]
    passed_over: Vec<(Quote, Why)>,
    /// Rows that were taken as students, though they have little but a name.
    #[serde(skip)]
    doubted: Vec<Quote>,
}

#[derive(Debug)]
struct Quote {
    line: usize,
    text: String,
}

/// Why a row is not a student.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Why {
    AboveHeadings,
    /// It is the first row, and the teacher has said to leave that out.
    LeftOut,
    OtherTable,
    OtherRole,
    NoName,
    Figures,
    Dummy,
    /// It has nothing in this column, which every student's row has filled in.
    Lacks(usize),
}

fn serialize_lines<S: serde::Serializer>(rows: &[(Quote, Why)], to: S) -> Result<S::Ok, S::Error> {
    let mut lines: Vec<_> = rows.iter().map(|(quote, _)| quote.line).collect();
    lines.sort_unstable();
    lines.serialize(to)
}

impl Quote {
    fn of(row: &Row) -> Self {
        let filled = row.cells.iter().filter(|cell| !cell.is_empty()).map(String::as_str);
        Self { line: row.line, text: quote(&filled.collect::<Vec<_>>().join(", ")) }
    }
}

impl Reading {
    pub(super) fn of(source: &Source) -> Self {
        Self {
            encoding: source.encoding.name(),
            is_guess: source.is_guess,
            sheets: source.sheets.clone(),
            sheet: source.sheet.clone(),
            headings: Vec::new(),
            has_headings: false,
            is_first_row_in_doubt: false,
            name_columns: Vec::new(),
            id_columns: Vec::new(),
            passed_over: Vec::new(),
            doubted: Vec::new(),
        }
    }

    pub(super) fn pass_over(&mut self, row: &Row, why: Why) {
        self.passed_over.push((Quote::of(row), why));
    }

    pub(super) fn doubt(&mut self, row: &Row) {
        self.doubted.push(Quote::of(row));
    }

    fn column(&self, number: usize) -> String {
        match self.headings.get(number - 1) {
            Some(heading) if self.has_headings && !heading.is_empty() => quote(heading),
            _ => format!("column {number}"),
        }
    }

    fn describe_source(&self) -> Option<String> {
        let encoding = self.encoding;
        if let Some(sheet) = &self.sheet {
            Some(format!("The list is the sheet {}.", quote(sheet)))
        } else if self.is_guess {
            Some(format!("The text is not UTF-8, and {encoding} is a guess: check every name."))
        } else if encoding != UTF_8.name() {
            Some(format!("The text is read as {encoding}."))
        } else {
            None
        }
    }

    fn describe_columns(&self) -> String {
        let list = |numbers: &[usize], joint| {
            numbers.iter().map(|&number| self.column(number)).collect::<Vec<_>>().join(joint)
        };
        let names = list(&self.name_columns, " and ");
        let ids = list(&self.id_columns, ", or else ");
        match (&*names, &*ids) {
            ("", _) => "Each line is one name, and there are no ids.".to_owned(),
            (_, "") => format!("Names are from {names}, and there are no ids."),
            _ => format!("Names are from {names}, and ids from {ids}."),
        }
    }

    fn describe_passed_over(&self) -> Vec<String> {
        let mut rows: Vec<_> = self.passed_over.iter().collect();
        rows.sort_by_key(|(quote, _)| quote.line);
        // A title, or a second table, is told once by its first row.
        rows.dedup_by(|(_, next), (_, kept)| {
            next == kept && matches!(kept, Why::AboveHeadings | Why::OtherTable)
        });
        let sentences = rows.into_iter().map(|(Quote { line, text }, why)| {
            let why = match *why {
                Why::AboveHeadings => ", with all that is above the headings",
                Why::LeftOut => ", as you chose",
                Why::OtherTable => ", with the second table that it begins",
                Why::OtherRole => ": its role is not a student's",
                Why::NoName => ": it has no name",
                Why::Figures => ": it is a row of figures",
                Why::Dummy => ": it is the gradebook's test student",
                Why::Lacks(at) => {
                    &format!(": every student has {}, and it has none", self.column(at + 1))
                }
            };
            format!("Line {line}, {text}, is passed over{why}.")
        });
        first_few(sentences, "passed over")
    }

    fn describe_doubted(&self) -> Vec<String> {
        let sentences = self.doubted.iter().map(|Quote { line, text }| {
            format!(
                "Line {line}, {text}, is taken as a student, though it lacks what the others have."
            )
        });
        first_few(sentences, "like that")
    }
}

/// The first sentences, and then one that counts the others: "3 more lines are `rest`."
fn first_few(mut sentences: impl ExactSizeIterator<Item = String>, rest: &str) -> Vec<String> {
    let mut few: Vec<_> = sentences.by_ref().take(MAX_LINES_NAMED).collect();
    let more = sentences.len() as u64;
    if more > 0 {
        let verb = if more == 1 { "is" } else { "are" };
        few.push(format!("{} {verb} {rest}.", counted(more, "more line")));
    }
    few
}

impl ClassList {
    /// Sentences that say how the list was read, and who on it has been `removed` from the room.
    pub fn describe(&self, removed: &[String]) -> Vec<String> {
        let reading = &self.reading;
        let mut sentences =
            vec![reading.describe_columns(), format!("It lists {}.", self.examples())];
        sentences.extend(reading.describe_source());
        let is_first_row_left_out = reading.passed_over.iter().any(|(_, why)| *why == Why::LeftOut);
        if !reading.has_headings && !is_first_row_left_out {
            let first = quote(&self.entries[0].name);
            sentences.push(format!("It has no known heading, so {first} is a student too."));
        }
        sentences.extend(reading.describe_passed_over());
        sentences.extend(reading.describe_doubted());
        let removed = removed.iter().map(|name| {
            format!("{} was removed, and stays out until you give them a new code.", quote(name))
        });
        sentences.extend(first_few(removed, "of removed students"));
        sentences
    }

    /// Names that are not ASCII come first, since those would show a wrong encoding.
    pub(super) fn examples(&self) -> String {
        let mut entries: Vec<_> = self.entries.iter().collect();
        entries.sort_by_key(|entry| entry.name.is_ascii());
        let examples = entries.iter().take(EXAMPLES).map(|Entry { id, name }| match id {
            Some(id) => format!("{} (id {})", quote(name), cut_short(id, MAX_QUOTED)),
            None => quote(name),
        });
        let examples: Vec<_> = examples.collect();
        match entries.len() - examples.len() {
            0 => examples.join(" and "),
            more => format!("{} and {more} more", examples.join(", ")),
        }
    }
}
