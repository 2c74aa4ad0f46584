//! The wall of live games, and the rules that stand in for it while there are none.

use super::line::{
    Area, Line, beside, centre_block, centre_lines, centre_vertically, stack, width_of, wrap,
};
use super::names::Names;
use super::position::{Position, TALL_ROWS};
use super::style::{BOLD, FAINT, GREEN, PLAIN, SIDES};
use crate::game::Description;
use crate::room::Card;
use std::cmp::Reverse;

/// Enough for the longest generated name, after the mark of whose turn it is.
const MIN_TILE_WIDTH: usize = 17;
const GAP: usize = 2;
/// A game with more piles is shown by its counts.
const MAX_PILES_DRAWN: usize = 4;
/// A tile and the gap under it take at least this many lines.
const MIN_TILE_ROWS: usize = 3;

/// One way to lay the tiles out in an area.
#[derive(Clone, Copy)]
struct Grid {
    area: Area,
    columns: usize,
    rows_per_pile: usize,
}

/// Draws all the games, with the largest pictures that let them fit. If they cannot all fit, it
/// draws as many of the first as do.
pub fn draw(games: &[&Card], names: &Names<'_>, area: Area) -> Vec<Line> {
    let most_columns = ((area.width + GAP) / (MIN_TILE_WIDTH + GAP)).max(1);
    let most_rows = (area.height + 1) / MIN_TILE_ROWS;
    let mut roomy = Vec::new();
    for columns in (1..most_columns).filter(|columns| columns * most_rows >= games.len()) {
        roomy.push(Grid { area, columns, rows_per_pile: TALL_ROWS });
        roomy.push(Grid { area, columns, rows_per_pile: 1 });
    }
    roomy.sort_by_cached_key(|grid| (Reverse(grid.picture_size(games)), grid.lopsidedness(games)));
    if let Some(lines) = roomy.iter().find_map(|grid| grid.draw(games, names)) {
        return lines;
    }
    let tightest = Grid { area, columns: most_columns, rows_per_pile: 1 };
    let most_tiles = games.len().min(most_columns * most_rows);
    let mut counts = (1..=most_tiles).rev();
    counts.find_map(|count| tightest.draw(&games[..count], names)).unwrap_or_default()
}

impl Grid {
    fn tile_width(self) -> usize {
        (self.area.width + GAP) / self.columns - GAP
    }

    /// How many characters a picture covers. The oldest game stands for them all, so that the
    /// choice of a grid does not change as others come and go.
    fn picture_size(self, games: &[&Card]) -> usize {
        let Some(oldest) = games.iter().min_by_key(|card| card.id) else { return 0 };
        let lines = picture(oldest, self.tile_width(), self.rows_per_pile);
        width_of(&lines) * lines.len()
    }

    /// How far the grid is from having as many rows as columns.
    fn lopsidedness(self, games: &[&Card]) -> usize {
        self.columns.abs_diff(games.len().div_ceil(self.columns))
    }

    /// Returns `None` if the games do not fit. Tiles go by their host's name, so that they stay put.
    fn draw(self, games: &[&Card], names: &Names<'_>) -> Option<Vec<Line>> {
        let mut by_name = games.to_vec();
        by_name.sort_by_key(|card| card.players[0].as_ref().map(|who| (who.bot, who.name)));
        let width = self.tile_width();
        let tiles: Vec<_> =
            by_name.iter().map(|card| tile(card, names, width, self.rows_per_pile)).collect();
        let lines = stack(tiles.chunks(self.columns).map(|row| beside(row, width, GAP)), 1);
        (lines.len() <= self.area.height).then_some(lines)
    }
}

fn picture(card: &Card, width: usize, rows_per_pile: usize) -> Vec<Line> {
    let height = (rows_per_pile * card.start.counts().len().min(MAX_PILES_DRAWN)).max(2);
    Position::of(card).draw(Area { width, height })
}

fn tile(card: &Card, names: &Names<'_>, width: usize, rows_per_pile: usize) -> Vec<Line> {
    let mut lines = vec![name_line(card, 0, names, width)];
    lines.extend(picture(card, width, rows_per_pile));
    if card.players[1].is_some() {
        lines.push(name_line(card, 1, names, width));
    }
    lines
}

/// A player's name and the note on them. A winner's name is shortened to make room for the note.
/// Any other note is left out if it has no room.
fn name_line(card: &Card, side: usize, names: &Names<'_>, width: usize) -> Line {
    let is_match = card.players[1].is_some();
    let pointer = if is_match && card.turn == Some(side) { "> " } else { "" };
    let name_in = |width: usize| {
        let name = names.fit(card.players[side].as_ref(), width.saturating_sub(pointer.len()));
        Line::new(pointer, BOLD).styled(name, SIDES[side]).clip(width)
    };
    let Some(note) = card.notes[side] else { return name_in(width) };
    let beside_note = width.saturating_sub(note.len() + 1);
    if card.winner == Some(side) {
        return name_in(beside_note).text(" ").styled(note.to_uppercase(), GREEN);
    }
    let name = name_in(width);
    if name.width() <= beside_note { name.text(" ").styled(note, FAINT) } else { name }
}

/// A game's opening position between a title and its rules.
pub fn invitation(title: &str, game: &Description, area: Area) -> Vec<Line> {
    let rules = game.rules.iter().flat_map(|rule| wrap(rule, PLAIN, area.width));
    let rules = centre_lines(rules.collect(), area.width);
    let picture = Position::start_of(game).draw(area.less_rows(rules.len() + 3));
    let title = vec![Line::new(title, BOLD).centre(area.width)];
    centre_vertically(stack([title, centre_block(picture, area.width), rules], 1), area.height)
}
