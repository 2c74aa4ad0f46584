//! A pile drawn as text.

use super::MAX_CHIPS;

const GROUP: usize = 5;

/// Draws piles as chips with a space after every fifth.
///
/// ```
/// let row = nimd::game::ChipRow::new('O');
/// assert_eq!([3, 6].map(|pile| row.draw(pile)), ["OOO", "OOOOO O"]);
/// assert_eq!([6, 4].map(|pile| row.draw(pile)), ["OOOOO O", "OOOO"]);
/// assert_eq!([5, 0].map(|pile| row.draw(pile)), ["OOOOO", ""]);
/// ```
#[derive(Clone, Debug)]
pub struct ChipRow {
    /// The largest pile, drawn once; every other pile is a prefix of it.
    longest: String,
    chip_bytes: usize,
}

impl ChipRow {
    /// A row that draws each chip as `chip`.
    pub fn new(chip: char) -> Self {
        let group = format!("{} ", chip.to_string().repeat(GROUP));
        Self {
            longest: group.repeat(usize::from(MAX_CHIPS).div_ceil(GROUP)),
            chip_bytes: chip.len_utf8(),
        }
    }

    /// A pile of `count` chips. No pile holds more than 1000, so no more are drawn.
    pub fn draw(&self, count: u16) -> &str {
        let count = usize::from(count.min(MAX_CHIPS));
        &self.longest[..count * self.chip_bytes + count.saturating_sub(1) / GROUP]
    }
}
