//! A tournament's table beside its games, and its podium.

use super::line::{Area, Line, beside, centre_block, centre_lines, centre_vertically, stack, wrap};
use super::names::{Names, name_of};
use super::position::bar;
use super::style::{ALERT, BOLD, FAINT, GOLD, PLAIN, SILVER, TEAL, solid};
use super::wall;
use crate::board::captions::TournamentCaptions;
use crate::room::{Card, Row, TournamentOnBoard};
use crate::text::counted;

const GAP: usize = 3;
/// A column of the table holds a place, the longest generated name, and two scores.
const MIN_TABLE_WIDTH: usize = 27;
const MAX_NAME_WIDTH: usize = 24;
const MAX_STEP_WIDTH: usize = 24;
const MAX_NAMES_ON_STEP: usize = 3;

/// What the parts of the scene share.
struct Drawing<'a> {
    tournament: &'a TournamentOnBoard,
    captions: TournamentCaptions,
    names: &'a Names<'a>,
    page: usize,
}

/// The podium once it is over, and until then the table. The key to the figures is under both.
pub fn draw(
    tournament: &TournamentOnBoard,
    games: &[&Card],
    names: &Names<'_>,
    area: Area,
    page: usize,
) -> Vec<Line> {
    let captions = TournamentCaptions::of(&tournament.summary);
    let key = wrap(captions.key, FAINT, area.width);
    let area = area.less_rows(key.len() + 1);
    let drawing = Drawing { tournament, captions, names, page };
    let is_over = tournament.summary.finished;
    let lines = if is_over { podium(&drawing, area) } else { round(&drawing, games, area) };
    stack([lines, key], 1)
}

fn round(drawing: &Drawing<'_>, games: &[&Card], area: Area) -> Vec<Line> {
    let half = Area { width: (area.width - GAP) / 2, ..area };
    let table = table(drawing, &drawing.captions.field, &drawing.tournament.standings, half);
    let games = if games.is_empty() {
        interval(&drawing.captions, half)
    } else {
        wall::draw(games, drawing.names, half)
    };
    beside(&[table, games].map(|lines| centre_vertically(lines, half.height)), half.width, GAP)
}

fn interval(captions: &TournamentCaptions, area: Area) -> Vec<Line> {
    let news = match captions.countdown {
        Some(seconds) => format!("{} {seconds}", captions.interval),
        None => captions.interval.clone(),
    };
    centre_vertically(centre_lines(wrap(&news, BOLD, area.width), area.width), area.height)
}

/// Draws rows in as many columns as they need and have room for. A table that is still too long
/// turns its pages, so that everyone gets to see their own row.
fn table(drawing: &Drawing<'_>, title: &str, rows: &[Row], area: Area) -> Vec<Line> {
    let height = area.height.saturating_sub(1);
    if rows.is_empty() || height == 0 {
        return Vec::new();
    }
    let most_columns = ((area.width + GAP) / (MIN_TABLE_WIDTH + GAP)).max(1);
    let columns = rows.len().div_ceil(height).min(most_columns);
    // Pages of equal length, so that the last is not nearly empty.
    let per_page = rows.len().div_ceil(rows.len().div_ceil(columns * height));
    let pages: Vec<_> = rows.chunks(per_page).collect();
    let page = drawing.page % pages.len();
    let number = (pages.len() > 1).then(|| format!("page {} of {}", page + 1, pages.len()));
    let caption =
        Line::new(title, BOLD).spread(Line::new(number.unwrap_or_default(), FAINT), area.width);
    let width = (area.width + GAP) / columns - GAP;
    let layout = RowLayout::of(rows, drawing.tournament.standings.first(), width);
    let per_column = per_page.div_ceil(columns);
    let columns = pages[page].chunks(per_column);
    let gap = usize::from(2 * rows.len() <= height);
    let column =
        |rows: &[Row]| stack(rows.iter().map(|row| vec![layout.draw(row, drawing.names)]), gap);
    let columns: Vec<_> = columns.map(column).collect();
    let mut lines = beside(&columns, width, GAP);
    // Every page is as high as the first, so that nothing moves when it turns.
    lines.resize(lines.len().max(per_column), Line::BLANK);
    stack([vec![caption], lines], gap)
}

/// The widths of a row's parts, which are the same on every page.
struct RowLayout {
    place: usize,
    name: usize,
    points: usize,
    tie_break: usize,
    bar: usize,
    most_points: usize,
}

impl RowLayout {
    /// The bars are drawn to the scale of the leader's.
    fn of(rows: &[Row], leader: Option<&Row>, width: usize) -> Self {
        let most = |field: fn(&Row) -> u64| rows.iter().map(field).max().unwrap_or(0);
        let most_points = leader.map_or(0, |row| row.points.into());
        let digits = |number: u64| number.to_string().len();
        let place = digits(most(|row| row.place.into()));
        let points = digits(most_points);
        let tie_break = digits(most(|row| row.opponents_points));
        let free = width.saturating_sub(place + points + tie_break + "   () ".len());
        let longest = most(|row| Line::plain(name_of(Some(&row.who))).width() as u64) as usize;
        let name = longest.min(MAX_NAME_WIDTH).min(free);
        Self { place, name, points, tie_break, bar: free - name, most_points: most_points as usize }
    }

    fn draw(&self, row: &Row, names: &Names<'_>) -> Line {
        let Self { place, points, tie_break, .. } = *self;
        let colour = if row.place == 1 { GOLD } else { TEAL };
        let is_leading = row.place == 1 && row.points > 0;
        let name = names.fit(Some(&row.who), self.name);
        Line::plain(format!("{:place$} ", row.place))
            .then(Line::new(name, if is_leading { BOLD } else { PLAIN }).fit(self.name))
            .styled(format!(" {:points$}", row.points), BOLD)
            .styled(format!(" ({:tie_break$}) ", row.opponents_points), FAINT)
            .then(bar(row.points as usize, self.most_points, self.bar, colour))
    }
}

/// The first three places on steps, and everyone else in a table below.
fn podium(drawing: &Drawing<'_>, area: Area) -> Vec<Line> {
    let tournament = drawing.tournament;
    let rows = &tournament.standings[..];
    let winners = &rows[..rows.partition_point(|row| row.place <= 3 && row.points > 0)];
    if winners.is_empty() || !tournament.summary.has_podium {
        let news = Line::new(drawing.captions.no_podium, BOLD);
        return centre_vertically(vec![news.centre(area.width)], area.height);
    }
    let width = (area.width / 3 - 1).min(MAX_STEP_WIDTH);
    let rise = if area.height >= 24 { 2 } else { 1 };
    let places: Vec<_> = winners.chunk_by(|one, next| one.place == next.place).collect();
    let mut steps: Vec<_> =
        places.iter().map(|level| step(level, drawing.names, width, rise)).collect();
    let height = steps.iter().map(Vec::len).max().unwrap_or(0);
    for step in &mut steps {
        step.splice(0..0, vec![Line::BLANK; height - step.len()]);
    }
    // The winner stands in the middle.
    if steps.len() > 1 {
        steps.swap(0, 1);
    }
    let steps = centre_block(beside(&steps, width, 1), area.width);
    // Those who found no room on a crowded step must still see their names.
    let is_crowded = places.iter().any(|level| level.len() > MAX_NAMES_ON_STEP);
    let title = if is_crowded { "The final table" } else { "And then" };
    let listed = if is_crowded { rows } else { &rows[winners.len()..] };
    let table = table(drawing, title, listed, area.less_rows(height + 1));
    centre_vertically(stack([steps, table], 1), area.height)
}

/// Draws one step of the podium, for the rows in `level`, which share a place.
fn step(level: &[Row], names: &Names<'_>, width: usize, rise: usize) -> Vec<Line> {
    let name_line = |row: &Row| Line::new(names.fit(Some(&row.who), width), BOLD).clip(width);
    let mut lines: Vec<_> = level.iter().map(name_line).collect();
    if level.len() > MAX_NAMES_ON_STEP {
        lines.truncate(MAX_NAMES_ON_STEP - 1);
        lines.push(Line::plain(format!("and {} more", level.len() - lines.len())));
    }
    let mut lines = centre_lines(lines, width);
    let (ordinal, colour, storeys) = match level[0].place {
        1 => ("1st", GOLD, 2),
        2 => ("2nd", SILVER, 1),
        _ => ("3rd", ALERT, 0),
    };
    let inside = width - 2;
    let face = |text: &str| {
        let face = Line::new("|", solid(colour)).styled(format!("{text:^inside$}"), colour);
        face.styled("|", solid(colour))
    };
    lines.push(Line::new(format!("+{}+", "-".repeat(inside)), solid(colour)));
    let Row { points, opponents_points, .. } = level[0];
    let score = format!("{} ({opponents_points})", counted(points, "point"));
    lines.extend([face(ordinal), face(&score)]);
    lines.extend(vec![face(""); storeys * rise + rise - 1]);
    lines
}
