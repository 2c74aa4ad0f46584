//! The machine that the class teaches: its cups, its latest lesson, and how often it wins.

use super::line::{Area, Line, beside, centre_block, stack, width_of, wrap};
use super::style::{ALERT, BOLD, FAINT, GREEN, LOST, PLAIN, solid};
use crate::board::captions::LearnerCaptions;
use crate::game::learner::{CupView, Point, View};
use crate::room::LearnerView;

/// A cup with more moves than this says how many it has kept, unless only one is left.
const MAX_MOVES_LISTED: usize = 6;
/// The lesson always has this many rows, so that what is below it does not jump when it changes.
const LESSON_ROWS: usize = 2;
/// The heading takes two rows and the curve's title one, and three gaps part the four blocks.
const OTHER_TEXT_ROWS: usize = 6;
const MIN_CURVE_ROWS: usize = 3;
const MAX_CURVE_ROWS: usize = 8;

pub fn draw(machine: &LearnerView, area: Area) -> Vec<Line> {
    let learner = &machine.view;
    let captions = LearnerCaptions::of(learner);
    let mut lesson = wrap(&captions.lesson, BOLD, area.width);
    lesson.resize(LESSON_ROWS, Line::BLANK);
    let room = area.less_rows(LESSON_ROWS + OTHER_TEXT_ROWS);
    let shelves = best_shelves(learner, room);
    let heading = heading(&captions, shelves.shown, learner.positions, area.width);
    let height = room.height.saturating_sub(shelves.lines.len()).min(MAX_CURVE_ROWS);
    let curve = curve(captions.curve, &learner.curve, Area { height, ..area });
    stack([heading, shelves.lines, lesson, curve], 1)
}

/// The title, and under it the key to the cups.
fn heading(captions: &LearnerCaptions, shown: usize, positions: usize, width: usize) -> Vec<Line> {
    let thrown = Line::plain(&captions.thrown);
    let title = if shown < positions {
        format!("{shown} {}", captions.of_all_cups)
    } else if captions.title.len() + thrown.width() < width {
        captions.title.clone()
    } else {
        captions.short_title.to_owned()
    };
    let key = Line::new("\\moves it may make/   . thrown away   ", FAINT)
        .styled("!", LOST)
        .styled(format!(" {}", captions.hopeless), FAINT);
    vec![Line::new(title, BOLD).spread(thrown, width), key]
}

/// How one cup is drawn.
#[derive(Clone, Copy)]
enum Shape {
    /// Its label, its moves and its base, one under another.
    Tall,
    /// Its label over its moves.
    Short,
    /// Its label beside its moves.
    Flat,
}

/// The cups that fit in an area, drawn in rows.
struct Shelves {
    lines: Vec<Line>,
    /// How many cups that is.
    shown: usize,
    /// A row holds a whole number of periods, which puts the hopeless cups under one another.
    shows_pattern: bool,
}

/// Tries each shape. Showing the pattern counts most, then showing many cups, and then leaving
/// room for the curve. Of equally good shelves, `max_by_key` takes the last, which is the largest.
fn best_shelves(learner: &View, area: Area) -> Shelves {
    let smallest_first = [
        shelves(learner, Shape::Flat, 0, area),
        shelves(learner, Shape::Short, 0, area),
        shelves(learner, Shape::Short, 1, area),
        shelves(learner, Shape::Tall, 1, area),
    ];
    let merit = |shelves: &Shelves| {
        let leaves_curve = shelves.lines.len() + MIN_CURVE_ROWS <= area.height;
        (shelves.shows_pattern, shelves.shown, leaves_curve)
    };
    smallest_first.into_iter().max_by_key(merit).expect("there are four to choose from")
}

/// Draws as many cups as fit, with `gap` blank lines between their rows. It begins with those
/// nearest the end of the game, where learning begins.
fn shelves(learner: &View, shape: Shape, gap: usize, area: Area) -> Shelves {
    let cups = cups(&learner.cups, shape);
    let cup_width = cups.first().map_or(1, |cup| width_of(cup));
    let cup_height = cups.first().map_or(1, Vec::len);
    let most_columns = ((area.width + 1) / (cup_width + 1)).max(1);
    let most_rows = (area.height + gap) / (cup_height + gap);

    let period = learner.period.map_or(1, usize::from);
    let shows_pattern = period <= most_columns;
    let columns = if shows_pattern { most_columns - most_columns % period } else { most_columns };
    let shown = cups.len().min(columns * most_rows);
    let between = ((area.width + 1) / columns).saturating_sub(cup_width).clamp(1, 3);
    let rows = cups[..shown].chunks(columns).map(|row| beside(row, cup_width, between));
    Shelves { lines: centre_block(stack(rows, gap), area.width), shown, shows_pattern }
}

/// Draws the cups, all of one width.
fn cups(cups: &[CupView], shape: Shape) -> Vec<Vec<Line>> {
    let label_width = cups.iter().map(|cup| cup.piles.to_string().len()).max().unwrap_or(0);
    let inside = cups.iter().map(|cup| moves(cup).width()).max().unwrap_or(0);
    cups.iter().map(|cup| draw_cup(cup, shape, label_width, inside)).collect()
}

/// Draws a cup that is labelled with its position, and has `inside` columns for its moves.
fn draw_cup(cup: &CupView, shape: Shape, label_width: usize, inside: usize) -> Vec<Line> {
    let position = format!("{:>label_width$}", cup.piles.to_string());
    let label = if cup.hopeless {
        Line::new(position + "!", ALERT)
    } else {
        Line::new(position + " ", BOLD)
    };
    let rim = if cup.hopeless { LOST } else { PLAIN };
    let bowl = Line::new("\\", rim).then(moves(cup).centre(inside).fit(inside)).styled("/", rim);
    let base = Line::new(format!("\\{}/", "_".repeat(inside.saturating_sub(2))), rim);
    let width = bowl.width().max(label.width());
    let rows = match shape {
        Shape::Flat => return vec![label.then(bowl)],
        Shape::Short => vec![label, bowl],
        Shape::Tall => vec![label, bowl, base],
    };
    rows.into_iter().map(|row| row.centre(width).fit(width)).collect()
}

/// The counts that it may still take, with a comma between one pile's and the next's.
fn moves(cup: &CupView) -> Line {
    let mut all: Vec<_> = cup.kept.iter().chain(&cup.thrown).copied().collect();
    all.sort_unstable();
    let is_decided = cup.kept.len() == 1 && !cup.thrown.is_empty() && !cup.hopeless;
    let style = if is_decided { GREEN } else { PLAIN };
    if all.len() > MAX_MOVES_LISTED {
        return match (&cup.kept[..], cup.piles.counts()) {
            ([(_, count)], [_]) => Line::new(count.to_string(), style),
            ([(pile, count)], _) => Line::new(format!("{count} from {pile}"), style),
            (kept, _) => Line::plain(format!("{} moves", kept.len())),
        };
    }
    let mut line = Line::BLANK;
    let mut last_pile = None;
    for played @ (pile, count) in all {
        if let Some(last_pile) = last_pile {
            line = line.text(if last_pile == pile { " " } else { "," });
        }
        line = if cup.kept.contains(&played) {
            line.styled(count.to_string(), style)
        } else {
            line.styled(".", FAINT)
        };
        last_pile = Some(pile);
    }
    line
}

/// A title, and a chart of `area.height` rows under it if that is enough to read.
fn curve(title: &str, points: &[Point], area: Area) -> Vec<Line> {
    let Some(last) = points.last() else { return Vec::new() };
    let title = Line::plain(format!("{title}: ")).styled(format!("{}% lately", last.percent), BOLD);
    let mut lines = vec![title];
    if area.height < 2 {
        return lines;
    }
    let width = area.width - "100% |".len();
    let height_at = |column: usize| {
        let share = f64::from(points[column * points.len() / width].percent) / 100.0;
        (share * area.height as f64).round() as usize
    };
    let heights: Vec<_> = (0..width).map(height_at).collect();
    lines.extend((1..=area.height).rev().map(|level| chart_row(&heights, level, area.height)));
    lines
}

/// One row of a chart of columns. Its levels are counted from 1, at the bottom, up to `top`.
fn chart_row(heights: &[usize], level: usize, top: usize) -> Line {
    let axis = match level {
        1 => "  0% |",
        level if level == top => "100% |",
        _ => "     |",
    };
    let mut row = Line::new(axis, FAINT);
    for &height in heights {
        row = if height >= level {
            row.styled("#", solid(ALERT))
        } else if level == 1 {
            row.styled("_", FAINT)
        } else {
            row.text(" ")
        };
    }
    row
}
