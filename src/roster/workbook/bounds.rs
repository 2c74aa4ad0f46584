//! Measures a workbook before it is read, because a small file can stand for gigabytes.

use super::damaged;
use crate::roster::RosterError;
use quick_xml::events::{BytesStart, Event};
use std::io::{self, Read, Seek};
use zip::ZipArchive;

/// The most that a workbook may unpack to, and the most that its cells may then take.
const MAX_UNPACKED_BYTES: u64 = 32 << 20;
/// What calamine keeps in memory for one cell, even an empty one: a value and a formula.
const BYTES_PER_CELL: u64 = 64;

pub fn too_large() -> RosterError {
    RosterError::new(
        "this workbook holds too much for a class list; copy the ids and the names to a new one",
    )
}

/// Each file is really unpacked, since the sizes that an archive states may be false.
pub fn check_unpacked_size(archive: &mut ZipArchive<impl Read + Seek>) -> Result<(), RosterError> {
    let mut allowed = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let file = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut file.take(allowed + 1), &mut io::sink()).map_err(damaged)?;
        allowed = allowed.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}

/// OpenDocument writes a run of equal rows, cells or spaces once, with a count. calamine expands
/// every run of every sheet as it opens the file, and its own limit is 100 million cells a sheet.
pub fn check_repeats(content: &str) -> Result<(), RosterError> {
    let mut reader = quick_xml::Reader::from_str(content);
    reader.config_mut().expand_empty_elements = true;
    let mut size = ExpandedSize::default();
    loop {
        let start = reader.buffer_position();
        match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => size.open(&tag),
            Event::End(tag) => size.close(tag.name().0),
            Event::Eof => return Ok(()),
            _ => {}
        }
        size.add_text(reader.buffer_position() - start);
        if size.bytes() > MAX_UNPACKED_BYTES {
            return Err(too_large());
        }
    }
}

/// The memory that the sheets will take. Empty rows and cells cost nothing until a filled one
/// follows them, which matters because a sheet usually ends with a million empty rows.
#[derive(Default)]
struct ExpandedSize {
    /// The cells of the sheets that have ended, and all text so far.
    settled_bytes: u64,
    /// How far the reader has come in this sheet, with the current row and cell included.
    rows: u64,
    columns: u64,
    /// The last row and the last column of this sheet that have a filled cell.
    height: u64,
    width: u64,
    row_repeats: u64,
    /// How many copies there will be of the current cell's text.
    copies: u64,
}

impl ExpandedSize {
    fn open(&mut self, tag: &BytesStart<'_>) {
        match tag.name().0 {
            "table:table-row" => {
                self.row_repeats = count(tag, "table:number-rows-repeated");
                self.rows = self.rows.saturating_add(self.row_repeats);
                self.columns = 0;
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let repeats = count(tag, "table:number-columns-repeated");
                self.columns = self.columns.saturating_add(repeats);
                if is_filled(tag) {
                    self.height = self.rows;
                    self.width = self.width.max(self.columns);
                    self.copies = repeats.saturating_mul(self.row_repeats);
                }
            }
            "text:s" => self.add_text(count(tag, "text:c")),
            _ => {}
        }
    }

    fn close(&mut self, name: &str) {
        match name {
            "table:table-cell" | "table:covered-table-cell" => self.copies = 0,
            "table:table" => *self = Self { settled_bytes: self.bytes(), ..Self::default() },
            _ => {}
        }
    }

    fn add_text(&mut self, length: u64) {
        self.settled_bytes = self.settled_bytes.saturating_add(length.saturating_mul(self.copies));
    }

    fn bytes(&self) -> u64 {
        let cells = self.height.saturating_mul(self.width);
        self.settled_bytes.saturating_add(cells.saturating_mul(BYTES_PER_CELL))
    }
}

/// A count that is left out means one. One that is no plain number is taken as too large.
fn count(tag: &BytesStart<'_>, attribute: &str) -> u64 {
    match tag.try_get_attribute(attribute) {
        Ok(None) => 1,
        Ok(Some(found)) => found.value.parse().unwrap_or(u64::MAX).max(1),
        Err(_) => u64::MAX,
    }
}

/// An empty cell has only attributes of layout, all of which begin with `table:`.
fn is_filled(cell: &BytesStart<'_>) -> bool {
    let mut attributes = cell.attributes();
    let mut names = attributes.with_checks(false).flatten().map(|attribute| attribute.key.0);
    names.any(|name| name == "table:formula" || !name.starts_with("table:"))
}
