//! A table that fits 80 columns, whatever is in it.

use super::words::WIDTH;
use crate::board::Line;

const GAP: usize = 2;
const MAX_ROWS: usize = 500;
/// These columns hold what the teacher types to pick a row, so they are never clipped.
const KEPT_WHOLE: [&str; 2] = ["Name", "Number"];

pub struct Table {
    headings: Vec<&'static str>,
    rows: Vec<Vec<Line>>,
    left_out: usize,
}

impl Table {
    pub fn new(headings: impl IntoIterator<Item = &'static str>) -> Self {
        Self { headings: headings.into_iter().collect(), rows: Vec::new(), left_out: 0 }
    }

    /// Adds a row, which has a cell for each heading.
    pub fn push(&mut self, cells: impl IntoIterator<Item = String>) {
        if self.rows.len() < MAX_ROWS {
            self.rows.push(cells.into_iter().map(Line::plain).collect());
        } else {
            self.left_out += 1;
        }
    }

    /// The table as text, or this sentence if it has no rows.
    pub fn draw_or(self, if_empty: &str) -> String {
        if self.rows.is_empty() {
            return if_empty.to_owned();
        }
        let widths = self.widths();
        let headings = self.headings.into_iter().map(Line::plain).collect();
        let mut lines = vec![draw_row(headings, &widths)];
        lines.extend(self.rows.into_iter().map(|row| draw_row(row, &widths)));
        if self.left_out > 0 {
            lines.push(format!("and {} more", self.left_out));
        }
        lines.join("\n")
    }

    /// A column with nothing in it has no width. The widest give way until the table fits.
    fn widths(&self) -> Vec<usize> {
        let mut widths = Vec::new();
        for (column, heading) in self.headings.iter().enumerate() {
            let widest = self.rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
            widths.push(if widest == 0 { 0 } else { widest.max(heading.len()) });
        }
        let shown = widths.iter().filter(|&&width| width > 0);
        let total: usize = shown.map(|width| width + GAP).sum();
        let excess = total.saturating_sub(WIDTH + GAP);
        for _ in 0..excess {
            let columns = widths.iter_mut().zip(&self.headings);
            let clippable = columns.filter(|(_, heading)| !KEPT_WHOLE.contains(heading));
            if let Some(widest) = clippable.map(|(width, _)| width).max() {
                *widest = widest.saturating_sub(1);
            }
        }
        widths
    }
}

fn draw_row(cells: Vec<Line>, widths: &[usize]) -> String {
    let shown = cells.into_iter().zip(widths).filter(|&(_, &width)| width > 0);
    let padded = shown.map(|(cell, &width)| cell.fit(width).then(Line::spaces(GAP)));
    padded.fold(Line::BLANK, Line::then).to_plain()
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
        let text = table.draw_or("");
        let widths: Vec<_> = text.lines().map(|line| Line::plain(line).width()).collect();
        assert_eq!(widths, [79, 77, 77], "{text}");
        assert!(text.starts_with("Name         Real name ") && text.contains("山..  12"), "{text}");
    }
}
