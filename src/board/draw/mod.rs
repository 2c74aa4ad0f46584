//! Draws a snapshot as text: what surrounds every scene is here, and each scene has a file.
//!
//! All but names and announcements is ASCII, since nothing tells the server what a terminal can
//! show. In colour, outlines and bars become solid blocks.

mod learner;
pub(super) mod line;
mod position;
mod practice;
mod replay;
mod style;
mod tournament;
mod tree;
mod wall;

use super::scene::{Heading, Scene, league};
use super::{Join, Size, Snapshot};
use crate::room::{Board, Who};
use line::{Area, ERASE_TO_LINE_END, Line, centre_vertically, stack, wrap};
use std::fmt::Write;
use style::{ADDRESS, ALERT, BOLD, FAINT, GOLD, JOIN_BAR, PLAIN, SIDES};

const DIVIDER: &str = " | ";
/// The longest generated name and a score; a wide screen has more room for real names.
const LEADERS_WIDTH: std::ops::RangeInclusive<usize> = 19..=28;
const MAX_LEADERS_ABOVE_ADVICE: usize = 3;
const MAX_ANNOUNCEMENT_ROWS: usize = 6;
const ERASE_BELOW: &str = "\x1b[J";

/// The board once, with no escape sequence and no more blank lines than it needs.
pub fn plain(snapshot: &Snapshot) -> String {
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
        let _ = write!(frame, "\x1b[{row};1H");
        line.paint(&mut frame);
        frame.push_str(ERASE_TO_LINE_END);
    }
    frame + ERASE_BELOW
}

/// Every row but the last. The last column stays empty too: some terminals wrap on reaching it.
fn lines(Snapshot { join, board, .. }: &Snapshot, size: Size, page: usize) -> Vec<Line> {
    let screen = Area { width: size.columns - 1, height: size.rows - 1 };
    let (scene, width) = (Scene::of(board), screen.width - 2);
    let (top, bottom) = (join_bar(join, board, width), banners(board, width));
    let mut middle = heading(scene.heading(board), board, width);
    let between = screen.height.saturating_sub(top.len() + bottom.len());
    let area = Area { width, height: between }.less_rows(middle.len());
    middle.extend(body(scene, board, area, page));
    middle.resize(between, Line::BLANK);
    let middle = middle.into_iter().map(|line| Line::spaces(1).then(line.clip(width)));
    top.into_iter().chain(middle).chain(bottom).collect()
}

/// A line on a coloured band, which takes in the margins on both sides of `width`.
fn band(line: Line, width: usize, style: anstyle::Style) -> Line {
    Line::spaces(1).then(line.fit(width)).text(" ").on(style)
}

fn join_bar(join: &Join, board: &Board, width: usize) -> Vec<Line> {
    let door = if board.closed { "  Closed to newcomers, " } else { "  " };
    let here = Line::plain(door).styled(board.here.to_string(), BOLD).text(" here");
    let mut parts = vec![Line::plain("To play: ").styled(&join.nc, ADDRESS)];
    if !join.url.is_empty() {
        parts.push(Line::plain("     or: ").styled(join.home(), ADDRESS));
    }
    let both = parts[0].clone().text("  or  ").styled(join.home(), ADDRESS);
    if parts.len() > 1 && both.width() + here.width() <= width {
        parts = vec![both];
    }
    // The count never costs an address its end.
    match parts.iter_mut().find(|part| part.width() + here.width() <= width) {
        Some(part) => *part = part.clone().spread(here, width),
        None => parts.push(Line::BLANK.spread(here, width)),
    }
    parts.into_iter().map(|line| band(line, width, JOIN_BAR)).collect()
}

fn heading(Heading { headline, game, remark }: Heading, board: &Board, width: usize) -> Vec<Line> {
    let (tally, class) = (league(board).tally, if board.rehearsal { "Bots" } else { "Class" });
    let left = match headline {
        Some(headline) => Line::new(headline, BOLD),
        None => Line::new(format!("Computer {}", tally.computer), SIDES[1])
            .text(", ")
            .styled(format!("{class} {}", tally.class), SIDES[0]),
    };
    let game = Line::new(game, BOLD).clip(width.saturating_sub(left.width() + 2));
    let remark = Line::plain(remark.map(|remark| format!(" {remark}")).unwrap_or_default());
    let rule = Line::new("-".repeat(width.saturating_sub(remark.width())), FAINT);
    vec![Line::BLANK, left.spread(game, width), rule.then(remark)]
}

fn banners(board: &Board, width: usize) -> Vec<Line> {
    let pause = board.paused.then(|| band(Line::new("PAUSED", BOLD).centre(width), width, ALERT));
    let words = board.announcement.iter().flat_map(|text| wrap(text, PLAIN, width));
    let words = words.take(MAX_ANNOUNCEMENT_ROWS).map(|line| band(line.centre(width), width, GOLD));
    pause.into_iter().chain(words).collect()
}

/// The scene, and the leaders beside it.
fn body(scene: Scene<'_>, board: &Board, area: Area, page: usize) -> Vec<Line> {
    // Beside a tournament's table, a second ranking with other points would only confuse.
    if matches!(scene, Scene::Tournament(_) | Scene::Podium(_)) {
        return stage(scene, board, area, page);
    }
    let side = (area.width / 5).clamp(*LEADERS_WIDTH.start(), *LEADERS_WIDTH.end());
    let width = area.width - side - DIVIDER.len();
    let mut stage = stage(scene, board, Area { width, ..area }, page).into_iter();
    let mut leaders = leaders(board, Area { width: side, ..area }).into_iter();
    let row = |_| {
        let left = stage.next().unwrap_or_default().fit(width);
        left.styled(DIVIDER, FAINT).then(leaders.next().unwrap_or_default())
    };
    (0..area.height).map(row).collect()
}

fn stage(scene: Scene<'_>, board: &Board, area: Area, page: usize) -> Vec<Line> {
    let games = scene.games(board);
    let wall_or = |title, game, area: Area| match games.is_empty() {
        true => wall::invitation(title, game, area),
        false => centre_vertically(wall::draw(&games, area), area.height),
    };
    match scene {
        Scene::Replay(replay) => replay::draw(replay, area),
        Scene::Podium(tournament) | Scene::Tournament(tournament) => {
            tournament::draw(tournament, &games, area, page)
        }
        Scene::Round(game) => wall_or("Can you beat your opponent?", game, area),
        Scene::Practice(progress) => practice::draw(progress, area),
        Scene::Learner(machine) => learner::draw(&machine.view, area),
        Scene::Tree(class_tree) => tree::draw(class_tree, &board.about, &games, area),
        Scene::Games => {
            let summary = board.practice.as_ref().map(|one| practice::summary(one, area.width));
            let rest = area.less_rows(summary.as_ref().map_or(0, |lines| lines.len() + 1));
            let wall = wall_or("Can you beat the computer?", &board.about, rest);
            stack([wall, summary.unwrap_or_default()], 1)
        }
    }
}

/// The leaders, and while there are few, which wins count.
fn leaders(board: &Board, area: Area) -> Vec<Line> {
    let mut list = vec![Line::new(if board.rehearsal { "Leading bots" } else { "Leaders" }, BOLD)];
    list.extend(league(board).leaders.iter().map(|leader| {
        let points = Line::new(format!(" {}", leader.points), SIDES[0]);
        Line::plain(name_of(Some(&leader.who))).spread(points, area.width)
    }));
    let advice = wrap(&board.for_a_point, FAINT, area.width);
    let is_shown =
        list.len() <= 1 + MAX_LEADERS_ABOVE_ADVICE && list.len() + advice.len() < area.height;
    if is_shown { stack([list, advice], 1) } else { list }
}

/// `None` is the computer. A real name is in the snapshot only if it may be shown.
fn name_of(who: Option<&Who>) -> String {
    match who {
        Some(Who { real_name: Some(real_name), .. }) => real_name.to_string(),
        Some(who) => who.name.to_string(),
        None => "Computer".to_owned(),
    }
}
