//! The wall of live games, and the rules that stand in for it while there are none.

use super::line::{
    Area, Line, beside, centre_block, centre_lines, centre_vertically, stack, width_of, wrap,
};
use super::name_of;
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
/// A game that has not moved for this long gives up its tile to one that has.
const STALE_SECONDS: u64 = 20;

/// The grid with the largest pictures that holds all the games. If none does, those that
/// are left out are the bots' and then the stale ones.
pub fn draw(games: &[&Card], area: Area) -> Vec<Line> {
    let most_columns = ((area.width + GAP) / (MIN_TILE_WIDTH + GAP)).max(1);
    let width_in = |columns: usize| (area.width + GAP) / columns - GAP;
    let tiles = |columns, rows_per_pile| {
        games.iter().map(|card| tile(card, width_in(columns), rows_per_pile)).collect::<Vec<_>>()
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
        let sample = games.first().map(|card| picture(card, width_in(columns), rows_per_pile));
        let lopsidedness = columns.abs_diff(games.len().div_ceil(columns));
        (Reverse(sample.map(|lines| width_of(&lines) * lines.len())), lopsidedness)
    });
    for (columns, rows_per_pile) in roomy {
        let tiles = tiles(columns, rows_per_pile);
        if fits(&tiles, columns) {
            return grid(&tiles, columns);
        }
    }
    let (mut games, mut tiles) = (games.to_vec(), tiles(most_columns, 1));
    while !fits(&tiles, most_columns)
        && let Some(dullest) = (0..games.len()).max_by_key(|&at| dullness(games[at]))
    {
        games.remove(dullest);
        tiles.remove(dullest);
    }
    grid(&tiles, most_columns)
}

/// It is coarse on purpose: games that tie keep the server's order, so their tiles stay put.
fn dullness(card: &Card) -> impl Ord {
    let has_only_bots = card.players.iter().flatten().all(|who| who.bot);
    (has_only_bots, card.idle_seconds >= STALE_SECONDS, card.moves == 0)
}

fn picture(card: &Card, width: usize, rows_per_pile: usize) -> Vec<Line> {
    let height = (rows_per_pile * card.start.counts().len().min(MAX_PILES_DRAWN)).max(2);
    Position::of(card).draw(Area { width, height })
}

fn tile(card: &Card, width: usize, rows_per_pile: usize) -> Vec<Line> {
    let picture = picture(card, width, rows_per_pile);
    let rival = card.players[1].is_some().then(|| name_line(card, 1, width));
    [name_line(card, 0, width)].into_iter().chain(picture).chain(rival).collect()
}

fn name_line(card: &Card, side: usize, width: usize) -> Line {
    let (who, is_match) = (card.players[side].as_ref(), card.players[1].is_some());
    let pointer = if is_match && card.turn == Some(side) { "> " } else { "" };
    let name = Line::new(pointer, BOLD).styled(name_of(who), SIDES[side]);
    if card.winner == Some(side) {
        return name.clip(width - " WON".len()).text(" ").styled("WON", GREEN);
    }
    let note = match (card.winner, card.turn) {
        (Some(_), _) if !is_match => " lost",
        (None, None) => " over",
        _ if who.is_some_and(|who| who.bot) => " bot",
        _ => "",
    };
    if name.width() + note.len() <= width { name.styled(note, FAINT) } else { name }
}

/// A game's opening position between a title and its rules.
pub fn invitation(title: &str, game: &Description, area: Area) -> Vec<Line> {
    let rules = game.rules.iter().flat_map(|rule| wrap(rule, PLAIN, area.width));
    let rules = centre_lines(rules.collect(), area.width);
    let picture = Position::start_of(game).draw(area.less_rows(rules.len() + 3));
    let title = vec![Line::new(title, BOLD).centre(area.width)];
    centre_vertically(stack([title, centre_block(picture, area.width), rules], 1), area.height)
}
