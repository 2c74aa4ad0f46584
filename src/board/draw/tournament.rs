//! A tournament's table beside its games, and its podium.

use super::line::{Area, Line, beside, centre_block, centre_lines, centre_vertically, stack, wrap};
use super::position::bar;
use super::style::{ALERT, BOLD, FAINT, GOLD, PLAIN, SILVER, TEAL, solid};
use super::{name_of, wall};
use crate::room::{Card, Field, Row, TournamentOnBoard};
use crate::text::counted;

const GAP: usize = 3;
/// A column of the table holds a place, the longest generated name, and two scores.
const MIN_TABLE_WIDTH: usize = 27;
const MAX_NAME_WIDTH: usize = 24;
const MAX_STEP_WIDTH: usize = 24;
const MAX_NAMES_ON_STEP: usize = 3;
const KEY: &str = "A win or a bye is a point. In brackets: opponents' points, which break ties.";

/// The podium once it is over, and until then the table. The key to the figures is under both.
pub fn draw(tournament: &TournamentOnBoard, games: &[&Card], area: Area, page: usize) -> Vec<Line> {
    let key = wrap(KEY, FAINT, area.width);
    let area = area.less_rows(key.len() + 1);
    let lines = match tournament.summary.finished {
        true => podium(tournament, area, page),
        false => round(tournament, games, area, page),
    };
    stack([lines, key], 1)
}

fn round(tournament: &TournamentOnBoard, games: &[&Card], area: Area, page: usize) -> Vec<Line> {
    let half = Area { width: (area.width - GAP) / 2, ..area };
    let noun = if tournament.summary.who == Field::Bots { "bot" } else { "player" };
    let title = counted(tournament.summary.entrants as u64, noun);
    let rows = &tournament.standings;
    let table = table(&title, rows, rows.first(), half, page);
    let games = if games.is_empty() { interval(tournament, half) } else { wall::draw(games, half) };
    beside(&[table, games].map(|lines| centre_vertically(lines, half.height)), half.width, GAP)
}

fn interval(TournamentOnBoard { summary, .. }: &TournamentOnBoard, area: Area) -> Vec<Line> {
    let next = summary.round + 1;
    let news = match summary.break_seconds {
        _ if summary.ends_in.is_some() => format!("Round {next} needs a second player"),
        None => "The round is not over yet".to_owned(),
        Some(0) => format!("Round {next} is about to begin"),
        Some(seconds) => format!("Round {next} begins in {seconds}"),
    };
    centre_vertically(centre_lines(wrap(&news, BOLD, area.width), area.width), area.height)
}

/// In as many columns as it needs and has room for. One that is still too long turns its pages,
/// so that everyone gets to see their own row. The bars are drawn to the scale of `leader`'s.
fn table(title: &str, rows: &[Row], leader: Option<&Row>, area: Area, page: usize) -> Vec<Line> {
    let height = area.height.saturating_sub(1);
    if rows.is_empty() || height == 0 {
        return Vec::new();
    }
    let most_columns = ((area.width + GAP) / (MIN_TABLE_WIDTH + GAP)).max(1);
    let columns = rows.len().div_ceil(height).min(most_columns);
    // Pages of equal length, so that the last is not nearly empty.
    let per_page = rows.len().div_ceil(rows.len().div_ceil(columns * height));
    let pages: Vec<_> = rows.chunks(per_page).collect();
    let page = page % pages.len();
    let number = (pages.len() > 1).then(|| format!("page {} of {}", page + 1, pages.len()));
    let caption =
        Line::new(title, BOLD).spread(Line::new(number.unwrap_or_default(), FAINT), area.width);
    let width = (area.width + GAP) / columns - GAP;
    let layout = RowLayout::of(rows, leader, width);
    let per_column = per_page.div_ceil(columns);
    let columns = pages[page].chunks(per_column);
    let gap = usize::from(2 * rows.len() <= height);
    let column = |rows: &[Row]| stack(rows.iter().map(|row| vec![layout.draw(row)]), gap);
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
    fn of(rows: &[Row], leader: Option<&Row>, width: usize) -> Self {
        let most = |field: fn(&Row) -> u64| rows.iter().map(field).max().unwrap_or(0);
        let most_points = leader.map_or(0, |row| row.points.into());
        let [place, points, tie_break] =
            [most(|row| row.place.into()), most_points, most(|row| row.opponents_points)]
                .map(|most| most.to_string().len());
        let free = width.saturating_sub(place + points + tie_break + "   () ".len());
        let longest = most(|row| name_cell(row).width() as u64) as usize;
        let name = longest.min(MAX_NAME_WIDTH).min(free);
        Self { place, name, points, tie_break, bar: free - name, most_points: most_points as usize }
    }

    fn draw(&self, row: &Row) -> Line {
        let Self { place, points, tie_break, .. } = *self;
        let colour = if row.place == 1 { GOLD } else { TEAL };
        Line::plain(format!("{:place$} ", row.place))
            .then(name_cell(row).fit(self.name))
            .styled(format!(" {:points$}", row.points), BOLD)
            .styled(format!(" ({:tie_break$}) ", row.opponents_points), FAINT)
            .then(bar(row.points as usize, self.most_points, self.bar, colour))
    }
}

fn name_cell(row: &Row) -> Line {
    let is_leading = row.place == 1 && row.points > 0;
    Line::new(name_of(Some(&row.who)), if is_leading { BOLD } else { PLAIN })
}

/// The first three places on steps, and everyone else in a table below.
fn podium(tournament: &TournamentOnBoard, area: Area, page: usize) -> Vec<Line> {
    let rows = &tournament.standings[..];
    let winners = &rows[..rows.partition_point(|row| row.place <= 3 && row.points > 0)];
    if winners.is_empty() || !tournament.summary.has_podium {
        let news = Line::new("No game was won, so there is no podium.", BOLD);
        return centre_vertically(vec![news.centre(area.width)], area.height);
    }
    let width = (area.width / 3 - 1).min(MAX_STEP_WIDTH);
    let rise = if area.height >= 24 { 2 } else { 1 };
    let places: Vec<_> = winners.chunk_by(|one, next| one.place == next.place).collect();
    let mut steps: Vec<_> = places.iter().map(|level| step(level, width, rise)).collect();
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
    let (title, listed) =
        if is_crowded { ("The final table", rows) } else { ("And then", &rows[winners.len()..]) };
    let table = table(title, listed, rows.first(), area.less_rows(height + 1), page);
    centre_vertically(stack([steps, table], 1), area.height)
}

/// All of `level` share one place.
fn step(level: &[Row], width: usize, rise: usize) -> Vec<Line> {
    let names = level.iter().map(|row| Line::new(name_of(Some(&row.who)), BOLD).clip(width));
    let mut lines: Vec<_> = names.collect();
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
