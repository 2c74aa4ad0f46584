//! A table that fits 80 columns, whatever is in it.

use crate::board::Line;

/// One less than the screen, since some terminals begin a new line after the 80th column.
const WIDTH: usize = 79;
const GAP: usize = 2;
const MAX_ROWS: usize = 500;

pub struct Table<const COLUMNS: usize> {
    headings: [&'static str; COLUMNS],
    rows: Vec<[Line; COLUMNS]>,
    left_out: usize,
}

impl<const COLUMNS: usize> Table<COLUMNS> {
    pub fn new(headings: [&'static str; COLUMNS]) -> Self {
        Self { headings, rows: Vec::new(), left_out: 0 }
    }

    pub fn push(&mut self, cells: [String; COLUMNS]) {
        if self.rows.len() < MAX_ROWS {
            self.rows.push(cells.map(Line::plain));
        } else {
            self.left_out += 1;
        }
    }

    /// The table as text, or this sentence if it has no rows.
    pub fn or(self, if_empty: &str) -> String {
        if self.rows.is_empty() {
            return if_empty.to_owned();
        }
        let widths = self.widths();
        let draw = |cells: [Line; COLUMNS]| {
            let shown = cells.into_iter().zip(widths).filter(|&(_, width)| width > 0);
            let padded = shown.map(|(cell, width)| cell.fit(width).then(Line::spaces(GAP)));
            padded.fold(Line::BLANK, Line::then).to_plain()
        };
        let rows = [self.headings.map(Line::plain)].into_iter().chain(self.rows).map(draw);
        let more = (self.left_out > 0).then(|| format!("and {} more", self.left_out));
        rows.chain(more).collect::<Vec<_>>().join("\n")
    }

    /// A column with nothing in it has no width. The widest give way until the table fits, but
    /// never the first, which holds what the teacher types to pick a row.
    fn widths(&self) -> [usize; COLUMNS] {
        let mut widths = std::array::from_fn(|column| {
            let widest = self.rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
            if widest == 0 { 0 } else { widest.max(self.headings[column].len()) }
        });
        let shown = widths.iter().filter(|&&width| width > 0);
        let total: usize = shown.map(|width| width + GAP).sum();
        for _ in WIDTH + GAP..total {
            widths[1..].iter_mut().max().into_iter().for_each(|widest| *widest -= 1);
        }
        widths
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_text_is_clipped_and_the_columns_stay_straight() {
        let mut table = Table::new(["Name", "Id", "Real name", "Wins"]);
        for real_name in ["山田".repeat(30), "Zoë".to_owned()] {
            table.push(["brisk-otter".to_owned(), String::new(), real_name, "12".to_owned()]);
        }
        let text = table.or("");
        let widths: Vec<_> = text.lines().map(|line| Line::plain(line).width()).collect();
        assert_eq!(widths, [79, 77, 77], "{text}");
        assert!(text.starts_with("Name         Real name ") && text.contains("山..  12"), "{text}");
    }
}
