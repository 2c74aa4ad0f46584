//! A finished game, at the move that the teacher has stepped to.

use super::line::{Area, Line, centre_block, centre_lines, centre_vertically, stack, wrap};
use super::names::Names;
use super::position::Position;
use super::style::{BOLD, FAINT, PLAIN, SIDES};
use crate::game::Move;
use crate::room::{Replay, Sentence};

/// A long name must not push the rest of its sentence off the screen.
const MAX_NAME_WIDTH: usize = 22;
/// The lines of text around the picture, with the gaps between them.
const TEXT_ROWS: usize = 8;
/// The move and its verdict always have this many rows, so that the picture stays still.
const STORY_ROWS: usize = 3;

pub fn draw(replay: &Replay, against: &str, names: &Names<'_>, area: Area) -> Vec<Line> {
    let card = &replay.card;
    let player = |side: usize| {
        Line::new(names.fit(card.players[side].as_ref(), MAX_NAME_WIDTH), SIDES[side])
    };
    let say = |sentence: &Sentence, style| match sentence.subject {
        Some(side) => vec![player(side).text(" ").styled(&*sentence.text, style)],
        None => wrap(&sentence.text, style, area.width),
    };
    let title = vec![
        player(0).text(format!(" {against} ")).then(player(1)),
        Line::new(&replay.caption, FAINT),
    ];

    let mut position = Position::of(card);
    position.just_taken =
        replay.last.as_ref().map(|last| Move { pile: last.pile, count: last.count });
    let picture = centre_block(position.draw(area.less_rows(TEXT_ROWS)), area.width);

    let mut story = say(&replay.story, PLAIN);
    if let Some(verdict) = &replay.verdict {
        story.extend(say(verdict, BOLD));
    }
    story.resize(STORY_ROWS, Line::BLANK);

    let blocks = [centre_lines(title, area.width), picture, centre_lines(story, area.width)];
    centre_vertically(stack(blocks, 1), area.height)
}
