//! A finished game, at the move that the teacher has stepped to.

use super::line::{Area, Line, centre_block, centre_lines, centre_vertically, stack, wrap};
use super::name_of;
use super::position::Position;
use super::style::{BOLD, FAINT, SIDES};
use crate::room::{Card, Reason, Replay};

/// A long name must not push the rest of its sentence off the screen.
const MAX_NAME_WIDTH: usize = 22;
/// The lines of text around the picture, with the gaps between them.
const TEXT_ROWS: usize = 8;

pub fn draw(replay: &Replay, area: Area) -> Vec<Line> {
    let Replay { card, steps, last } = replay;
    let step = match card.moves {
        0 => "Replay: the start".to_owned(),
        moves => format!("Replay: move {moves} of {steps}"),
    };
    let players = player(card, 0).text(" against ").then(player(card, 1));
    let mut position = Position::of(card);
    position.just_taken = last.as_ref().map(|last| (last.pile, last.count));
    let picture = centre_block(position.draw(area.less_rows(TEXT_ROWS)), area.width);
    // The verdict always has two rows, so that the picture stays still from step to step.
    let mut story = vec![last_move(replay)];
    story.extend(verdict(replay, area.width));
    story.resize(3, Line::BLANK);
    let [title, story] =
        [vec![players, Line::new(step, FAINT)], story].map(|text| centre_lines(text, area.width));
    centre_vertically(stack([title, picture, story], 1), area.height)
}

fn player(card: &Card, side: usize) -> Line {
    Line::new(name_of(card.players[side].as_ref()), SIDES[side]).clip(MAX_NAME_WIDTH)
}

fn last_move(Replay { card, last, .. }: &Replay) -> Line {
    let verb = if card.board.is_some() { "plays" } else { "takes" };
    match (last, card.turn) {
        (Some(last), _) => player(card, last.by).text(format!(" {verb} {}", last.text)),
        (None, Some(turn)) => player(card, turn).text(" moves first"),
        (None, None) => Line::plain("No move was made"),
    }
}

fn verdict(Replay { card, last, .. }: &Replay, width: usize) -> Vec<Line> {
    if let Some(slip) = last.as_ref().filter(|last| last.slip) {
        let verb = if card.board.is_some() { "Playing" } else { "Taking" };
        let cure = match &slip.better {
            Some(better) => format!("{verb} {better} keeps it."),
            None => "What would keep it?".to_owned(),
        };
        return wrap(&format!("That gives the win away. {cure}"), BOLD, width);
    }
    let how = match card.reason {
        Some(Reason::LastMove) => " wins",
        Some(Reason::Resigned) => " wins by resignation",
        Some(Reason::Timeout) => " wins on time",
        _ => " wins by forfeit",
    };
    match (card.turn, card.winner) {
        (Some(_), _) => Vec::new(),
        (None, Some(winner)) => vec![player(card, winner).styled(how, BOLD)],
        (None, None) => vec![Line::new("No winner", BOLD)],
    }
}
