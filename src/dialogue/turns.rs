//! Decides when a line has its turn: now, or later from the queue of lines typed ahead.
//!
//! A line waits when it comes too early, as during the think delay, an opponent's move or a pause.

use super::handle_line::handle_line;
use super::input::{Command, looks_like_move};
use super::screen::Overlay;
use super::session::{Session, Typist};
use super::sync::{show_position_again, sync, tell_news};
use super::waiting::WaitingFor;
use crate::driver::Line;
use crate::protocol::{Info, Message, sentences};
use crate::room::PlayerAction;

/// A person is told that a line has been kept for later, for up to this many lines. Any more must
/// have been pasted, and their sender is not reading.
const MAX_KEPT_NOTICES: usize = 3;

pub fn wants_input(session: &Session) -> bool {
    !session.typed_ahead.has_ended && !session.is_queue_full() && !can_play_typed_ahead(session)
}

/// Acts on a line now, or keeps it until its turn.
pub fn on_line(session: &mut Session, line: Line) {
    if session.typist == Typist::Silent {
        session.typist = Typist::HasTyped;
        session.act_regardless(PlayerAction::Typed);
    }
    if let Some(dropped) = session.typed_ahead.discarding
        && !session.reader().suits_any_game(&line)
    {
        session.typed_ahead.discarding = Some(dropped + 1);
        return;
    }
    if session.is_waiting_for(WaitingFor::Acceptance)
        && matches!(session.reader().command_in(&line), Some(Command::Cancel | Command::Computer))
    {
        // Moves typed too early must not trap someone in a wait that may never end.
        let dropped = session.typed_ahead.drop_all();
        session.report_dropped(dropped, sentences::STOPPED_WAITING);
    }
    if session.typed_ahead.is_empty() && is_ready_for(session, &line) {
        play(session, line);
    } else {
        keep(session, line);
    }
}

fn keep(session: &mut Session, line: Line) {
    let is_paused = session.clock.is_paused();
    let until_match = session.is_waiting_for(WaitingFor::Acceptance);
    let until_turn = session.is_waiting_for(WaitingFor::Opponent) && !session.out.bot;
    if (until_match || until_turn) && !is_paused && session.typed_ahead.len() < MAX_KEPT_NOTICES {
        session.say(&Message::Info(Info::Kept { until_match }));
    }
    session.typed_ahead.keep(line, is_paused);
    // A full queue stops the reading, so the player could never `cancel` a wait for a match.
    // That wait may not end by itself either, so it is cancelled for them.
    if until_match && session.is_queue_full() {
        session.drop_lines_for_old_game();
        session.act_regardless(PlayerAction::Cancel);
    }
}

pub fn on_end_of_input(session: &mut Session) {
    session.typed_ahead.has_ended = true;
    session.player.mark_half_closed();
    finish_discarding(session);
}

pub fn has_typed_ahead_work(session: &Session) -> bool {
    can_play_typed_ahead(session) || session.typed_ahead.discarding.is_some()
}

fn can_play_typed_ahead(session: &Session) -> bool {
    session.typed_ahead.oldest().is_some_and(|line| is_ready_for(session, line))
}

/// Plays the oldest line, if its turn has come. Otherwise it stops discarding the lines of an old
/// game: the driver has found no more input waiting, so the next line is meant for the new game.
pub fn work_on_typed_ahead(session: &mut Session) {
    if can_play_typed_ahead(session)
        && let Some(line) = session.typed_ahead.take_oldest()
    {
        // The terminal echoed this line's Enter during the pause, before the prompt was written.
        if session.typed_ahead.was_held_by_pause() && !session.is_classic() {
            session.out.end_prompt_line();
        }
        play(session, line);
    } else {
        finish_discarding(session);
    }
}

fn finish_discarding(session: &mut Session) {
    if let Some(dropped) = session.typed_ahead.discarding.take() {
        session.report_dropped(dropped, sentences::GAME_CHANGED);
        sync(session);
    }
}

/// Whether this line can be handled now, given what the dialogue is waiting for.
fn is_ready_for(session: &Session, line: &Line) -> bool {
    let is_paused = session.clock.is_paused();
    match (session.waiting.what, line) {
        (WaitingFor::Nothing, _) => false,
        _ if session.shown.is_class_board() => !session.shown.awaits_first_frame(),
        (WaitingFor::Code, _) => true,
        // The think delay holds back commands too, so a piped `quit` comes after the last move.
        (WaitingFor::Computer, _) if !is_paused => false,
        (_, Line::Text(text)) if is_paused => match session.reader().command_in(line) {
            Some(command) => command.runs_in_pause(),
            None => text.trim().is_empty() && !session.is_classic(),
        },
        (WaitingFor::Opponent | WaitingFor::Acceptance, Line::Text(text)) => !looks_like_move(text),
        _ => true,
    }
}

fn play(session: &mut Session, line: Line) {
    if session.shown.is_class_board() {
        leave_class_board(session, line);
    } else {
        handle_line(session, line);
    }
}

/// Any line leaves the board, and a command is then carried out. Anything else was typed with no
/// question in sight, and must not become a move.
fn leave_class_board(session: &mut Session, line: Line) {
    session.out.note_answer();
    session.shown.overlay = Overlay::None;
    session.act_regardless(PlayerAction::WatchClass(false));
    let place = |session: &Session| (session.shown.location_id, session.shown.side_activity_id);
    let place_before = place(session);
    tell_news(session);
    session.update_wait();

    let command = session.reader().command_in(&line);
    if command.is_some_and(|command| command != Command::Cancel) {
        if is_ready_for(session, &line) {
            return handle_line(session, line);
        }
        session.typed_ahead.put_back(line, session.clock.is_paused());
    } else if place(session) == place_before {
        show_position_again(session);
    }
    sync(session);
}
