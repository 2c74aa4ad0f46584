//! The size of a watcher's terminal.

use std::fmt;
use std::str::FromStr;

/// Columns and rows, written as `120x35`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    pub(super) columns: usize,
    pub(super) rows: usize,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    #[error(
        "A size is columns by rows, such as {}, from {} to {}.",
        Size::LARGE,
        Size::MIN,
        Size::MAX
    )]
    Invalid,
    #[error(
        "The board is being drawn in too many sizes. Choose {} or {}.",
        Size::STANDARD,
        Size::LARGE
    )]
    TooMany,
}

impl Size {
    pub(super) const MIN: Self = Self { columns: 60, rows: 20 };
    pub(super) const STANDARD: Self = Self { columns: 80, rows: 24 };
    pub(super) const LARGE: Self = Self { columns: 120, rows: 35 };
    pub(super) const MAX: Self = Self { columns: 240, rows: 70 };

    /// The size that the board can be drawn in which is nearest to a window's.
    pub fn nearest(columns: usize, rows: usize) -> Self {
        Self {
            columns: columns.clamp(Self::MIN.columns, Self::MAX.columns),
            rows: rows.clamp(Self::MIN.rows, Self::MAX.rows),
        }
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(typed: &str) -> Result<Self, SizeError> {
        let typed = crate::text::fold(typed);
        let (columns, rows) = typed.split_once(['x', '×']).ok_or(SizeError::Invalid)?;
        let read = |number: &str, least, most| {
            let number = number.trim().parse().ok();
            number.filter(|number| (least..=most).contains(number)).ok_or(SizeError::Invalid)
        };
        Ok(Self {
            columns: read(columns, Self::MIN.columns, Self::MAX.columns)?,
            rows: read(rows, Self::MIN.rows, Self::MAX.rows)?,
        })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_read_as_people_write_it_and_only_within_bounds() {
        for typed in ["120x35", "120 X 35", "120×35", "１２０ｘ３５"] {
            assert_eq!(typed.parse(), Ok(Size::LARGE), "{typed}");
        }
        for typed in ["", "120", "x", "59x24", "80x19", "241x24", "80x71", "35x120", "80x24x1"] {
            assert_eq!(typed.parse::<Size>(), Err(SizeError::Invalid), "{typed}");
        }
    }
}
