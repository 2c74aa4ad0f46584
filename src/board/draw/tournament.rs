//! A tournament's table beside its games, and its podium.

use super::line::{Area, Line, beside, centre_block, centre_lines, centre_vertically, stack, wrap};
use super::names::{Names, name_of};
use super::position::bar;
use super::style::{ALERT, BOLD, FAINT, GOLD, PLAIN, SILVER, TEAL, solid};
use super::wall;
use crate::board::captions::TournamentCaptions;
use crate::board::podium::Step;
use crate::room::{Card, Row, TournamentOnBoard, Who};

const GAP: usize = 3;
/// A column of the table holds a place, the longest generated name, and two scores.
const MIN_TABLE_WIDTH: usize = 27;
/// A table needs a row for its title, and one for a player.
const MIN_TABLE_ROWS: usize = 2;
const MAX_NAME_WIDTH: usize = 24;
const MAX_STEP_WIDTH: usize = 24;
/// In an area of this many rows, each step of the podium is twice as high.
const TALL_PODIUM_ROWS: usize = 24;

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
    let captions = TournamentCaptions::of(tournament);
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
    // The pages are of equal length, so that the last is not nearly empty.
    let page_count = rows.len().div_ceil(columns * height);
    let per_page = rows.len().div_ceil(page_count);
    let per_column = per_page.div_ceil(columns);
    let pages: Vec<_> = rows.chunks(per_page).collect();
    let page = drawing.page % pages.len();

    let width = (area.width + GAP) / columns - GAP;
    let layout = RowLayout::of(rows, drawing.tournament.standings.first(), width);
    let has_room_to_spare = 2 * rows.len() <= height;
    let gap = usize::from(has_room_to_spare);
    let draw_column =
        |rows: &[Row]| stack(rows.iter().map(|row| vec![layout.draw(row, drawing.names)]), gap);
    let drawn: Vec<_> = pages[page].chunks(per_column).map(draw_column).collect();
    let mut lines = beside(&drawn, width, GAP);
    // Every page is as high as the first, so that nothing moves when it turns.
    lines.resize(lines.len().max(per_column), Line::BLANK);

    let mut heading = Line::new(title, BOLD);
    if pages.len() > 1 {
        let number = Line::new(format!("page {} of {}", page + 1, pages.len()), FAINT);
        heading = heading.spread(number, area.width);
    }
    stack([vec![heading.fit(area.width)], lines], gap)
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
    let steps = &drawing.captions.podium;
    if steps.is_empty() {
        let news = Line::new(drawing.captions.no_podium, BOLD);
        return centre_vertically(vec![news.centre(area.width)], area.height);
    }
    let rise = if area.height >= TALL_PODIUM_ROWS { 2 } else { 1 };
    let mut picture = draw_steps(steps, drawing.names, area.width, rise);
    // Those who found no room on a crowded step must still see their names. So the table then has
    // everyone, and on a small screen the steps are flattened to make room for it.
    let is_crowded = steps.iter().any(|step| step.more.is_some());
    if is_crowded && picture.len() + 1 + MIN_TABLE_ROWS > area.height {
        picture = draw_steps(steps, drawing.names, area.width, 0);
    }
    let below = area.less_rows(picture.len() + 1);
    let rows = &drawing.tournament.standings[..];
    let table = if is_crowded {
        table(drawing, "The final table", rows, below)
    } else {
        let named: usize = steps.iter().map(|step| step.named.len()).sum();
        table(drawing, "And then", &rows[named..], below)
    };
    centre_vertically(stack([picture, table], 1), area.height)
}

/// Draws the steps side by side, on one floor.
fn draw_steps(steps: &[Step], names: &Names<'_>, full_width: usize, rise: usize) -> Vec<Line> {
    let width = (full_width / 3 - 1).min(MAX_STEP_WIDTH);
    let mut drawn: Vec<_> = steps.iter().map(|step| draw_step(step, names, width, rise)).collect();
    let height = drawn.iter().map(Vec::len).max().unwrap_or(0);
    for lines in &mut drawn {
        lines.splice(0..0, vec![Line::BLANK; height - lines.len()]);
    }
    // The winner stands in the middle.
    if drawn.len() > 1 {
        drawn.swap(0, 1);
    }
    centre_block(beside(&drawn, width, 1), full_width)
}

/// Draws one step under its names. It is `rise` rows higher than the step of the next place.
fn draw_step(step: &Step, names: &Names<'_>, width: usize, rise: usize) -> Vec<Line> {
    let name_line = |who: &Who| Line::new(names.fit(Some(who), width), BOLD).clip(width);
    let mut lines: Vec<_> = step.named.iter().map(name_line).collect();
    lines.extend(step.more.as_ref().map(Line::plain));
    let mut lines = centre_lines(lines, width);

    let (ordinal, colour, storeys) = match step.place {
        1 => ("1st", GOLD, 3),
        2 => ("2nd", SILVER, 2),
        _ => ("3rd", ALERT, 1),
    };
    let inside = width - 2;
    let face = |text: &str| {
        let face = Line::new("|", solid(colour)).styled(format!("{text:^inside$}"), colour);
        face.styled("|", solid(colour))
    };
    lines.push(Line::new(format!("+{}+", "-".repeat(inside)), solid(colour)));
    lines.push(face(ordinal));
    lines.push(face(&format!("{} ({})", step.points, step.opponents_points)));
    lines.extend(vec![face(""); (storeys * rise).saturating_sub(1)]);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Setup;
    use crate::room::{Field, Name, Summary};

    fn won_jointly_by(entrants: usize) -> TournamentOnBoard {
        let summary = Summary {
            game: Setup::named("squares"),
            who: Field::People,
            fresh: false,
            round: 1,
            rounds: 1,
            finished: true,
            has_podium: true,
            break_seconds: None,
            ends_in: None,
            awaited: 0,
            entrants,
            pairs: entrants / 2,
            playing: 0,
        };
        let row = |number| {
            let who = Who { name: Name::from_number(number), real_name: None, bot: false };
            Row { place: 1, who, points: 1, opponents_points: 1 }
        };
        let standings = (0..entrants as u64).map(row).collect();
        TournamentOnBoard { summary, standings, last_games: Vec::new() }
    }

    #[test]
    fn every_joint_winner_is_named_on_some_page_of_the_smallest_board() {
        let area = Area { width: 57, height: 14 };
        for entrants in 2..=8 {
            let tournament = won_jointly_by(entrants);
            let pages = (0..entrants)
                .flat_map(|page| draw(&tournament, &[], &Names::default(), area, page));
            let text: String = pages.map(|line| line.to_plain() + "\n").collect();
            for row in &tournament.standings {
                assert!(text.contains(&row.who.name.to_string()), "{} in\n{text}", row.who.name);
            }
            assert_eq!(text.contains(" more"), entrants > 4, "{text}");
        }
    }
}
