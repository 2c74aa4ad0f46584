//! The machine that the class teaches: its cups, its latest lesson, and how often it wins.

use super::line::{Area, Line, beside, centre_block, stack, width_of, wrap};
use super::style::{ALERT, BOLD, FAINT, GREEN, LOST, PLAIN, solid};
use crate::board::captions::LearnerCaptions;
use crate::game::learner::{CupView, Point, View};
use crate::room::LearnerView;

/// A cup with more moves than this says how many it has kept, unless only one is left.
const MAX_MOVES_LISTED: usize = 6;
const MIN_CURVE_ROWS: usize = 3;
const MAX_CURVE_ROWS: usize = 8;

pub fn draw(machine: &LearnerView, area: Area) -> Vec<Line> {
    let learner = &machine.view;
    let captions = LearnerCaptions::of(machine);
    let mut story = wrap(&captions.lesson, BOLD, area.width);
    // Two rows always, so that what is below does not jump when the lesson changes.
    story.resize(2, Line::BLANK);
    // The caption takes two rows and the curve's title one, and three gaps part the four blocks.
    let room = area.less_rows(story.len() + 6);
    let (shown, cups) = shelves(learner, room);
    let title = match learner.positions {
        all if shown < all => format!("{shown} of its {all} cups"),
        _ => "Its cups of moves".to_owned(),
    };
    let thrown = Line::plain(captions.thrown);
    let key = Line::new("\\moves it may make/   . thrown away   ", FAINT).styled("!", LOST);
    let caption = vec![
        Line::new(title, BOLD).spread(thrown, area.width),
        key.styled(" every move lost", FAINT),
    ];
    let height = room.height.saturating_sub(cups.len()).min(MAX_CURVE_ROWS);
    let curve = curve(captions.curve, &learner.curve, Area { height, ..area });
    stack([caption, cups, story, curve], 1)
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

/// Draws as many cups as fit, beginning with those nearest the end of the game, where learning
/// begins. Returns how many that is, and the lines.
fn shelves(learner: &View, area: Area) -> (usize, Vec<Line>) {
    let period = learner.period.map_or(1, usize::from);
    let arrange = |(shape, gap): (Shape, usize)| {
        let cups = cups(&learner.cups, shape);
        let width = cups.first().map_or(1, |cup| width_of(cup));
        let height = cups.first().map_or(1, Vec::len);
        let fitting = ((area.width + 1) / (width + 1)).max(1);
        // Rows of a whole number of periods put the hopeless cups under one another.
        let shows_pattern = period <= fitting;
        let columns = if shows_pattern { fitting - fitting % period } else { fitting };
        let shown = cups.len().min(columns * ((area.height + gap) / (height + gap)));
        let between = ((area.width + 1) / columns).saturating_sub(width).clamp(1, 3);
        let rows = cups[..shown].chunks(columns).map(|row| beside(row, width, between));
        let lines = centre_block(stack(rows, gap), area.width);
        let leaves_curve = lines.len() + MIN_CURVE_ROWS <= area.height;
        ((shows_pattern, shown, leaves_curve), lines)
    };
    // Of equally good ones, the last is taken.
    let smallest_first = [(Shape::Flat, 0), (Shape::Short, 0), (Shape::Short, 1), (Shape::Tall, 1)];
    let best = smallest_first.into_iter().map(arrange).max_by_key(|&(merit, _)| merit);
    best.map(|((_, shown, _), lines)| (shown, lines)).unwrap_or_default()
}

/// Draws the cups, all of one width, each labelled with its position.
fn cups(cups: &[CupView], shape: Shape) -> Vec<Vec<Line>> {
    let digits = cups.iter().map(|cup| cup.piles.to_string().len()).max().unwrap_or(0);
    let contents: Vec<_> = cups.iter().map(moves).collect();
    let inside = width_of(&contents);
    let draw = |(cup, moves): (&CupView, Line)| {
        let (mark, style, rim) = if cup.hopeless { ("!", ALERT, LOST) } else { (" ", BOLD, PLAIN) };
        let label = Line::new(format!("{:>digits$}{mark}", cup.piles.to_string()), style);
        let bowl = Line::new("\\", rim).then(moves.centre(inside).fit(inside)).styled("/", rim);
        let width = bowl.width().max(label.width());
        let base = Line::new(format!("\\{}/", "_".repeat(inside.saturating_sub(2))), rim);
        let rows = match shape {
            Shape::Flat => return vec![label.then(bowl)],
            Shape::Short => vec![label, bowl],
            Shape::Tall => vec![label, bowl, base],
        };
        rows.into_iter().map(|row| row.centre(width).fit(width)).collect()
    };
    cups.iter().zip(contents).map(draw).collect()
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
        line = line.text(last_pile.map_or("", |last| if last == pile { " " } else { "," }));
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
    let share_at = |at: usize| f64::from(points[at].percent) / 100.0;
    if area.height < 2 {
        return vec![title];
    }
    let width = area.width - "100% |".len();
    let heights: Vec<_> = (0..width)
        .map(|column| (share_at(column * points.len() / width) * area.height as f64).round())
        .collect();
    let row = |level: usize| {
        let axis = match level {
            _ if level == area.height => "100% |",
            1 => "  0% |",
            _ => "     |",
        };
        heights.iter().fold(Line::new(axis, FAINT), |line, &height| match level {
            _ if height >= level as f64 => line.styled("#", solid(ALERT)),
            1 => line.styled("_", FAINT),
            _ => line.text(" "),
        })
    };
    [title].into_iter().chain((1..=area.height).rev().map(row)).collect()
}
