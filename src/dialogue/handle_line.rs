//! Deals with one line whose turn has come: as a command, as an answer, or with a complaint.

use super::answers::answer;
use super::input::{as_plain, is_mistyped_teach, is_wordy, looks_like_move, nearest_command};
use super::run_command::run_command;
use super::screen::Screen;
use super::session::Session;
use super::sync::sync;
use super::waiting::WaitingFor;
use crate::driver::Line;
use crate::protocol::{Message, Problem, sentences};
use crate::room::{PlayerAction, Refusal};
use crate::text::printable;

/// A line that was refused.
struct Complaint<'a> {
    problem: Problem,
    /// The line, if it was taken for an answer and may have been a mistyped command.
    typed: &'a str,
}

impl From<Problem> for Complaint<'_> {
    fn from(problem: Problem) -> Self {
        Self { problem, typed: "" }
    }
}

pub fn handle_line(session: &mut Session, line: Line) {
    let wait_before = session.waiting;
    session.out.note_answer();
    session.waiting.is_asked = false;
    // A line starts the time limit again, except outside a closed room, where nobody may linger.
    if !session.is_waiting_for(WaitingFor::Code) {
        session.waiting.since = session.clock.now();
    }
    match act_on(session, &line) {
        Ok(()) => {}
        // A pause began just as the line came, so the line waits for its end.
        Err(Complaint { problem: Problem::Refused(Refusal::Paused), .. }) => {
            session.waiting = wait_before;
            session.typed_ahead.put_back(line, true);
        }
        Err(Complaint { problem, typed }) => {
            complain(session, &problem, typed);
            // A tournament counts a bot's bad lines, but not the actions that the room refused.
            if session.out.bot && !matches!(problem, Problem::Refused(_)) {
                session.act_regardless(PlayerAction::IllegalMove);
            }
        }
    }
    if session.offered_token.is_none() {
        sync(session);
    }
}

fn act_on<'a>(session: &mut Session, line: &'a Line) -> Result<(), Complaint<'a>> {
    let has_game_just_ended = match &mut session.shown.screen {
        Screen::Seated(own) => std::mem::take(&mut own.ended_at_prompt),
        _ => false,
    };
    let Line::Text(text) = line else { return Err(Problem::LineTooLong.into()) };
    if let Some(command) = session.reader().command_in(line) {
        return Ok(run_command(session, command)?);
    }
    if has_game_just_ended && looks_like_move(text) {
        return Err(Problem::NotNow(sentences::TOO_LATE).into());
    }
    if session.is_classic() {
        return Ok(answer(session, text.trim_ascii())?);
    }
    match answer(session, as_plain(text).trim_ascii()) {
        Ok(()) => Ok(()),
        // A refusal may quote the line, and must not show a token.
        Err(_) if is_mistyped_teach(text) => Err(Problem::MissingArgument("teach TOKEN").into()),
        Err(problem) => Err(Complaint { problem, typed: text.trim() }),
    }
}

/// Tells the player why their line was refused. If it looks like a mistyped command, the message
/// also suggests the nearest command, or help.
pub fn complain(session: &mut Session, problem: &Problem, typed: &str) {
    use Problem::{NoSuchPile, NotAMove, NotANumber, NotAnOrder, UnknownCommand};
    let points_to_help = match problem {
        UnknownCommand(_) => true,
        NotAnOrder | NotANumber | NoSuchPile(_) | NotAMove(_) => is_wordy(typed),
        _ => false,
    };
    let suggestion = if points_to_help { nearest_command(&printable(typed)) } else { None };
    session.say(&Message::Error { code: problem.code(), suggestion, points_to_help, problem });
}
