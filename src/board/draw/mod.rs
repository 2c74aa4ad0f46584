//! Draws a snapshot as text: what surrounds every scene is here, and each scene has a file.
//!
//! All but names and announcements is ASCII, since nothing tells the server what a terminal can
//! show. In colour, outlines and bars become solid blocks.

mod learner;
pub(super) mod line;
mod names;
mod position;
mod practice;
mod replay;
mod style;
mod tournament;
mod tree;
mod wall;

use super::captions::Captions;
use super::scene::{Heading, Scene, league};
use super::{Join, Size, Snapshot};
use crate::room::Board;
use line::{Area, ERASE_TO_LINE_END, Line, centre_vertically, stack, wrap};
use names::Names;
use std::fmt::Write;
use style::{ADDRESS, ALERT, BOLD, FAINT, GOLD, JOIN_BAR, PLAIN, SIDES};

const DIVIDER: &str = " | ";
/// The narrowest list holds the longest generated name and a score. A wide screen gives more room,
/// for real names.
const LEADERS_WIDTH: std::ops::RangeInclusive<usize> = 19..=28;
const MAX_LEADERS_ABOVE_ADVICE: usize = 3;
const MAX_ANNOUNCEMENT_ROWS: usize = 6;
const ERASE_BELOW: &str = "\x1b[J";
/// A MUD client cannot move its cursor, and needs a line break before each row. In a terminal the
/// break comes at the top of the screen, where it scrolls nothing.
const BREAK_AT_TOP: &str = "\x1b[H\n";

/// What every part of the board is drawn from.
struct Source<'a> {
    board: &'a Board,
    scene: Scene<'a>,
    captions: Captions,
    names: Names<'a>,
    /// Counts up with time, and turns a table that is too long for the screen.
    page: usize,
}

impl Snapshot {
    /// Plain text that fits 80 by 24 with a prompt after it.
    pub fn text(&self) -> &str {
        self.text.get_or_init(|| plain(self))
    }
}

/// The board once, with no escape sequence and no more blank lines than it needs.
fn plain(snapshot: &Snapshot) -> String {
    let mut lines: Vec<_> = lines(snapshot, Size::STANDARD, 0).iter().map(Line::to_plain).collect();
    let is_filler = |line: &str| matches!(line.trim(), "" | "|");
    lines.dedup_by(|line, above| is_filler(line) && is_filler(above));
    lines.pop_if(|line| is_filler(line));
    lines.join("\n")
}

/// A frame that paints over the one before it, which does not flicker as clearing would. It
/// changes no mode of the terminal, so a watcher who leaves by Ctrl-C has nothing to undo.
///
/// `page` counts up with time, and turns a table that is too long for the screen.
pub fn live(snapshot: &Snapshot, size: Size, page: usize) -> String {
    let mut lines = lines(snapshot, size, page);
    lines.push(Line::new(" Enter leaves. ", FAINT));
    let mut frame = String::new();
    for (row, line) in (1..).zip(lines) {
        let _ = write!(frame, "{BREAK_AT_TOP}\x1b[{row};1H");
        line.paint(&mut frame);
        frame.push_str(ERASE_TO_LINE_END);
    }
    frame + ERASE_BELOW
}

/// Draws every row of the screen but the last. The last column stays empty too, because some
/// terminals wrap on reaching it.
fn lines(snapshot: &Snapshot, size: Size, page: usize) -> Vec<Line> {
    let board = &snapshot.board;
    let scene = snapshot.scene();
    let captions = Captions::of(scene, board);
    let source = Source { board, scene, captions, names: Names::on(board), page };
    let screen = Area { width: size.columns - 1, height: size.rows - 1 };
    let width = screen.width - 2;
    let top = join_bar(&snapshot.join, &source, width);
    let bottom = banners(&source, width);
    let mut middle = heading(&source, width);
    let between = screen.height.saturating_sub(top.len() + bottom.len());
    let area = Area { width, height: between }.less_rows(middle.len());
    middle.extend(body(&source, area));
    middle.resize(between, Line::BLANK);
    let middle = middle.into_iter().map(|line| Line::spaces(1).then(line.clip(width)));
    top.into_iter().chain(middle).chain(bottom).collect()
}

/// A line on a coloured band, which takes in the margins on both sides of `width`.
fn band(line: Line, width: usize, style: anstyle::Style) -> Line {
    Line::spaces(1).then(line.fit(width)).text(" ").on(style)
}

/// The addresses to play at and the number of players, in as few rows as they fit in.
fn join_bar(join: &Join, source: &Source<'_>, width: usize) -> Vec<Line> {
    let here = attendance(source);
    let leaves_room = |row: &Line| row.width() + here.width() <= width;
    let by_terminal = Line::plain("To play: ").styled(&join.nc, ADDRESS);
    let in_one_row = by_terminal.clone().text("  or  ").styled(join.home(), ADDRESS);
    let mut rows = if join.url.is_empty() {
        vec![by_terminal]
    } else if leaves_room(&in_one_row) {
        vec![in_one_row]
    } else {
        vec![by_terminal, Line::plain("     or: ").styled(join.home(), ADDRESS)]
    };
    // An address is never cut short to make room for the number.
    match rows.iter().position(leaves_room) {
        Some(at) => rows[at] = rows[at].clone().spread(here, width),
        None => rows.push(Line::BLANK.spread(here, width)),
    }
    rows.into_iter().map(|row| band(row, width, JOIN_BAR)).collect()
}

fn attendance(source: &Source<'_>) -> Line {
    let mut line = Line::spaces(2);
    if let Some(closed) = source.captions.closed {
        line = line.text(closed).text(", ");
    }
    line.styled(source.board.here.to_string(), BOLD).text(" ").text(source.captions.here)
}

fn heading(source: &Source<'_>, width: usize) -> Vec<Line> {
    let Heading { headline, game, remark } = source.scene.heading(source.board);
    let tally = league(source.board).tally;
    let left = match headline {
        Some(headline) => Line::new(headline, BOLD),
        None => Line::new(format!("{} {}", source.captions.computer, tally.computer), SIDES[1])
            .text(", ")
            .styled(format!("{} {}", source.captions.class, tally.class), SIDES[0]),
    };
    let game = Line::new(game, BOLD).clip(width.saturating_sub(left.width() + 2));
    let remark = Line::plain(remark.map(|remark| format!(" {remark}")).unwrap_or_default());
    let rule = Line::new("-".repeat(width.saturating_sub(remark.width())), FAINT);
    vec![Line::BLANK, left.spread(game, width), rule.then(remark)]
}

fn banners(source: &Source<'_>, width: usize) -> Vec<Line> {
    let mut banners = Vec::new();
    if let Some(paused) = source.captions.paused {
        banners.push(band(Line::new(paused.to_uppercase(), BOLD).centre(width), width, ALERT));
    }
    if let Some(announcement) = &source.board.announcement {
        let rows = wrap(announcement, PLAIN, width).into_iter().take(MAX_ANNOUNCEMENT_ROWS);
        banners.extend(rows.map(|row| band(row.centre(width), width, GOLD)));
    }
    banners
}

/// The scene, with the leaders beside it once there are any.
fn body(source: &Source<'_>, area: Area) -> Vec<Line> {
    // Beside a tournament's table, a second ranking with other points would only confuse.
    let has_table = matches!(source.scene, Scene::Tournament(_) | Scene::Podium(_));
    if has_table || league(source.board).leaders.is_empty() {
        return stage(source, area);
    }
    let side = (area.width / 5).clamp(*LEADERS_WIDTH.start(), *LEADERS_WIDTH.end());
    let width = area.width - side - DIVIDER.len();
    let mut stage = stage(source, Area { width, ..area }).into_iter();
    let mut leaders = leaders(source, Area { width: side, ..area }).into_iter();
    let row = |_| {
        let left = stage.next().unwrap_or_default().fit(width);
        left.styled(DIVIDER, FAINT).then(leaders.next().unwrap_or_default())
    };
    (0..area.height).map(row).collect()
}

fn stage(source: &Source<'_>, area: Area) -> Vec<Line> {
    let Source { board, scene, captions, names, page } = source;
    let games = scene.games(board);
    let wall_or_rules = |game, area: Area| {
        if games.is_empty() {
            wall::invitation(captions.invitation, game, area)
        } else {
            centre_vertically(wall::draw(&games, names, area), area.height)
        }
    };
    match *scene {
        Scene::Replay(replay) => replay::draw(replay, captions.against, names, area),
        Scene::Podium(tournament) | Scene::Tournament(tournament) => {
            tournament::draw(tournament, &games, names, area, *page)
        }
        Scene::Round(game) => wall_or_rules(game, area),
        Scene::Practice(progress) => practice::draw(progress, area),
        Scene::Learner(machine) => learner::draw(machine, area),
        Scene::Tree(class_tree) => tree::draw(class_tree, &board.about, &games, names, area),
        Scene::Games => {
            let summary = board.practice.as_ref().map(|one| practice::summary(one, area.width));
            let rest = area.less_rows(summary.as_ref().map_or(0, |lines| lines.len() + 1));
            stack([wall_or_rules(&board.about, rest), summary.unwrap_or_default()], 1)
        }
    }
}

/// The leaders, and while there are few, which wins count.
fn leaders(source: &Source<'_>, area: Area) -> Vec<Line> {
    let mut list = vec![Line::new(source.captions.leaders, BOLD)];
    for leader in &league(source.board).leaders {
        let points = Line::new(format!(" {}", leader.points), SIDES[0]);
        let name = source.names.fit(Some(&leader.who), area.width - points.width());
        list.push(Line::plain(name).spread(points, area.width));
    }
    let advice = wrap(&source.board.for_a_point, FAINT, area.width);
    let are_few = league(source.board).leaders.len() <= MAX_LEADERS_ABOVE_ADVICE;
    let has_room = list.len() + advice.len() < area.height;
    if are_few && has_room { stack([list, advice], 1) } else { list }
}
