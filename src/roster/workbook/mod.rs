//! Reads one sheet of an `.xlsx` or `.ods` workbook, as the text that saving it with tabs would give.

mod bounds;

use super::error::{not_a_list, quote};
use super::{Question, RosterError};
use crate::text::{MAX_FILE_BYTES, tidy};
use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Style, Xlsx};
use quick_xml::events::Event;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::Cursor;
use zip::ZipArchive;

/// The most sheets that a workbook may have.
const MAX_SHEETS: usize = 100;
/// A format of more zeros than this is not that of an id.
const MAX_PADDING: usize = 30;

pub struct Sheet {
    pub name: String,
    pub text: String,
    /// Every sheet that is on show and has something in it.
    pub all_names: Vec<String>,
}

/// With nothing `chosen`, the workbook must have only one sheet with something in it.
pub fn read(bytes: &[u8], chosen: Option<&str>) -> Result<Sheet, RosterError> {
    let mut workbook = Workbook::open(bytes)?;
    let mut filled = Vec::new();
    for name in workbook.visible_sheets()? {
        if workbook.has_something_in(&name)? {
            filled.push(name);
        }
    }
    let all_names: Vec<_> = filled.iter().map(|name| tidy(name)).collect();
    let index = choose(&all_names, chosen).map_err(|mut why| {
        why.sheets = all_names.clone();
        why
    })?;
    let text = as_text(workbook.cells(&filled[index])?)?;
    Ok(Sheet { name: all_names[index].clone(), text, all_names })
}

/// A name counts before a number, since a sheet may be called "2".
fn choose(names: &[String], chosen: Option<&str>) -> Result<usize, RosterError> {
    let ask = |why: String| RosterError::new(why).asking(Question::Sheet);
    match (names, chosen.map(tidy)) {
        ([], _) => Err(RosterError::new("there is nothing in this workbook")),
        ([_], None) => Ok(0),
        (_, None) => Err(ask("this workbook has several sheets".to_owned())),
        (_, Some(chosen)) => {
            let by_name = names.iter().position(|it| it.to_lowercase() == chosen.to_lowercase());
            let by_number = (0..names.len()).find(|index| chosen.parse() == Ok(index + 1));
            by_name
                .or(by_number)
                .ok_or_else(|| ask(format!("there is no sheet {}", quote(&chosen))))
        }
    }
}

enum Workbook<'a> {
    Excel(Box<Xlsx<Cursor<&'a [u8]>>>),
    OpenDocument(Ods<Cursor<&'a [u8]>>),
}

/// The row and the column of a cell, both counted from 0.
type Place = (usize, usize);
type Cells<'a> = Box<dyn Iterator<Item = Result<(Place, String), RosterError>> + 'a>;

impl<'a> Workbook<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self, RosterError> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        bounds::check_unpacked_size(&mut archive)?;
        if let Ok(content) = archive.by_name("content.xml") {
            let content = std::io::read_to_string(content).map_err(damaged)?;
            bounds::check_repeats(&content)?;
            refuse_padded_numbers(&content)?;
            return Ods::new(Cursor::new(bytes)).map(Self::OpenDocument).map_err(damaged);
        }
        let workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
        Ok(Self::Excel(Box::new(workbook)))
    }

    fn visible_sheets(&self) -> Result<Vec<String>, RosterError> {
        let sheets = match self {
            Self::Excel(workbook) => workbook.sheets_metadata(),
            Self::OpenDocument(workbook) => workbook.sheets_metadata(),
        };
        if sheets.is_empty() {
            return Err(not_a_list());
        }
        if sheets.len() > MAX_SHEETS {
            return Err(bounds::too_large());
        }
        let visible = sheets.iter().filter(|sheet| {
            sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible
        });
        Ok(visible.map(|sheet| sheet.name.clone()).collect())
    }

    fn has_something_in(&mut self, sheet: &str) -> Result<bool, RosterError> {
        Ok(self.cells(sheet)?.next().transpose()?.is_some())
    }

    /// The cells of a sheet that are not empty, as tidy text.
    fn cells(&mut self, sheet: &str) -> Result<Cells<'_>, RosterError> {
        let all = match self {
            Self::Excel(workbook) => excel_cells(workbook, sheet)?,
            Self::OpenDocument(workbook) => open_document_cells(workbook, sheet)?,
        };
        Ok(Box::new(all.filter(|cell| !cell.as_ref().is_ok_and(|(_, text)| text.is_empty()))))
    }
}

/// The cells come one at a time, because a whole range has room for every empty cell between them.
fn excel_cells<'a>(
    workbook: &'a mut Xlsx<Cursor<&[u8]>>,
    sheet: &str,
) -> Result<Cells<'a>, RosterError> {
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    Ok(Box::new(std::iter::from_fn(move || {
        let next = reader.next_cell_with_style_id().transpose()?;
        Some(next.map_err(damaged).map(|(cell, style)| {
            let (row, column) = cell.get_position();
            let value = Data::from(cell.get_value().clone());
            ((row as usize, column as usize), as_shown(&value, reader.styles().get(style)))
        }))
    })))
}

fn open_document_cells(
    workbook: &mut Ods<Cursor<&[u8]>>,
    sheet: &str,
) -> Result<Cells<'static>, RosterError> {
    let range = workbook.worksheet_range(sheet).map_err(damaged)?;
    let (top, left) = range.start().unwrap_or_default();
    let cells = range.used_cells().map(|(row, column, value)| {
        Ok(((top as usize + row, left as usize + column), as_shown(value, None)))
    });
    Ok(Box::new(cells.collect::<Vec<_>>().into_iter()))
}

/// calamine gives no formats for an `.ods`, so a number that is shown as 007 would be read as 7.
fn refuse_padded_numbers(content: &str) -> Result<(), RosterError> {
    let mut reader = quick_xml::Reader::from_str(content);
    let mut is_in_number = false;
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Start(tag) if tag.name().0 == "table:table-cell" => {
                let kind = tag.try_get_attribute("office:value-type").map_err(damaged)?;
                is_in_number = kind.is_some_and(|kind| kind.value == "float");
            }
            Event::Text(shown) if is_in_number && is_padded(&shown) => {
                return Err(RosterError::new(format!(
                    "{} is a number whose zeros are only a format, and an id would lose them; \
                     save the list as .xlsx or as CSV UTF-8",
                    quote(&shown)
                )));
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

fn is_padded(shown: &str) -> bool {
    shown.len() > 1 && shown.starts_with('0') && shown.bytes().all(|byte| byte.is_ascii_digit())
}

/// Schools keep ids such as 007 as numbers with the format `000`, so that one format is applied.
fn as_shown(value: &Data, style: Option<&Style>) -> String {
    let format = style.and_then(|style| style.number_format.as_ref());
    let code = format.map_or("", |format| &format.format_code);
    match value {
        Data::Float(number)
            if code.len() < MAX_PADDING && code.bytes().all(|digit| digit == b'0') =>
        {
            format!("{number:0width$}", width = code.len())
        }
        _ => tidy(&value.to_string()),
    }
}

/// Empty rows stay as empty lines, so that a message's line is the sheet's row.
fn as_text(cells: Cells<'_>) -> Result<String, RosterError> {
    let mut sorted = BTreeMap::new();
    let mut size = 0;
    for cell in cells {
        let (place, text) = cell?;
        size += text.len() + 1;
        if size > MAX_FILE_BYTES {
            return Err(RosterError::too_large());
        }
        sorted.insert(place, text);
    }
    let mut text = String::new();
    let mut last_row = 0;
    let mut last_column = 0;
    for ((row, column), cell) in sorted {
        if row > last_row {
            last_column = 0;
        }
        let line_ends = row - last_row;
        let tabs = column - last_column;
        if text.len() + line_ends + tabs > MAX_FILE_BYTES {
            return Err(RosterError::too_large());
        }
        text.push_str(&"\n".repeat(line_ends));
        text.push_str(&"\t".repeat(tabs));
        text.push_str(&format!("\"{}\"", cell.replace('"', "\"\"")));
        last_row = row;
        last_column = column;
    }
    Ok(text)
}

fn damaged(why: impl Display) -> RosterError {
    let why = quote(&why.to_string());
    RosterError::new(format!(
        "this cannot be read as a workbook ({why}); save the list as CSV UTF-8"
    ))
}
