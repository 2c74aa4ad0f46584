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

/// The grid with the largest pictures that holds all the games. If none does, it has the first of
/// them that fit. Tiles go by their host's name, so that they stay put.
pub fn draw(games: &[&Card], names: &Names<'_>, area: Area) -> Vec<Line> {
    let most_columns = ((area.width + GAP) / (MIN_TILE_WIDTH + GAP)).max(1);
    let width_in = |columns: usize| (area.width + GAP) / columns - GAP;
    let tiles = |games: &[&Card], columns, rows_per_pile| {
        let mut by_name = games.to_vec();
        by_name.sort_by_key(|card| card.players[0].as_ref().map(|who| (who.bot, who.name)));
        let tile = |card| tile(card, names, width_in(columns), rows_per_pile);
        by_name.into_iter().map(tile).collect::<Vec<_>>()
    };
    let grid = |tiles: &[Vec<Line>], columns| {
        stack(tiles.chunks(columns).map(|row| beside(row, width_in(columns), GAP)), 1)
    };
    let fits = |tiles: &[Vec<Line>], columns| {
        let heights = tiles.chunks(columns).filter_map(|row| row.iter().map(Vec::len).max());
        heights.map(|height| height + 1).sum::<usize>() <= area.height + 1
    };
    // A row of tiles takes three lines at least, which rules out most grids without drawing them.
    let possible =
        (1..most_columns).filter(|&columns| 3 * games.len().div_ceil(columns) <= area.height + 1);
    let mut roomy: Vec<_> =
        possible.flat_map(|columns| [(columns, TALL_ROWS), (columns, 1)]).collect();
    roomy.sort_by_cached_key(|&(columns, rows_per_pile)| {
        let sample = games
            .iter()
            .min_by_key(|card| card.id)
            .map(|card| picture(card, width_in(columns), rows_per_pile));
        let lopsidedness = columns.abs_diff(games.len().div_ceil(columns));
        (Reverse(sample.map(|lines| width_of(&lines) * lines.len())), lopsidedness)
    });
    let with_all =
        roomy.into_iter().map(|(columns, rows_per_pile)| (games, columns, rows_per_pile));
    // A tile and the gap under it take three lines at least.
    let most_tiles = games.len().min(most_columns * ((area.height + 1) / 3));
    let with_fewer = (1..=most_tiles).rev().map(|count| (&games[..count], most_columns, 1));
    for (games, columns, rows_per_pile) in with_all.chain(with_fewer) {
        let tiles = tiles(games, columns, rows_per_pile);
        if fits(&tiles, columns) {
            return grid(&tiles, columns);
        }
    }
    Vec::new()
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

/// A winner's name gives way to the note beside it. Any other note is left out if it has no room.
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
