//! Tells a player of their own game: its beginning, its moves, and what its result has earned.

use super::narrator::Narrator;
use super::screen::Screen;
use super::session::Session;
use super::waiting::WaitingFor;
use crate::game::Side;
use crate::protocol::{Info, Message, Opening};
use crate::room::{Award, FinishedGame, GameView, Purpose};

pub fn begin(session: &mut Session, game: &GameView, opening: Opening) {
    let own = Narrator::begin(game, opening, false, &session.player.hub, &mut session.out);
    session.shown.screen = Screen::Seated(own);
    session.restart_wait();
}

/// Tells what is new in the game that is on the screen.
pub fn follow(session: &mut Session, game: &GameView) {
    let Screen::Seated(own) = &mut session.shown.screen else { return };
    if !own.narrate(game, &session.player.hub, &mut session.out) {
        return;
    }
    if own.cursor.ended {
        let was_at_prompt = session.waiting.what == WaitingFor::Answer && session.waiting.is_asked;
        own.ended_at_prompt = was_at_prompt && !session.out.bot;
        tell_what_counts(session, game);
        if game.heading.is_match() {
            session.drop_match_moves();
        }
    }
    session.restart_wait();
}

/// Tells the end of a game that the room may have forgotten by now.
pub fn tell_finished(session: &mut Session, finished: &FinishedGame, side: Side) {
    let game = GameView::of_finished(finished, side, session.shown.cursors().own);
    // A game can begin and end between two updates. Its result is still told.
    if !session.shown.screen.is_at(&game) && finished.live.counts() {
        begin(session, &game, Opening::Full);
    }
    if session.shown.screen.is_at(&game) {
        follow(session, &game);
    }
}

/// Tells a person whether the game earned a point. A program finds that in the result.
fn tell_what_counts(session: &mut Session, GameView { heading, delta }: &GameView) {
    let Some(ending) = delta.ending().filter(|ending| ending.winner.is_some()) else { return };
    // A tournament tells its own points.
    let is_tournament = matches!(heading.purpose, Purpose::Tournament { .. });
    if session.out.bot || !session.has_other_players() || is_tournament {
        return;
    }
    if heading.purpose == Purpose::Reopened {
        session.mention(&Message::Info(Info::NotCounted));
    } else if ending.winner == Some(heading.side)
        && let Some(award) = ending.award
    {
        tell_award(session, award);
    }
}

fn tell_award(session: &mut Session, award: Award) {
    let Some(scores) = session.player.read(|room, name| Some(room.scores_for(name))) else {
        return;
    };
    let is_first_win = scores.you.wins == 1;
    let for_a_point = &scores.for_a_point;
    session.mention(&Message::Info(Info::Award { award, is_first_win, for_a_point }));
}
