//! Takes the answer to each kind of prompt.

use super::input::{
    Command, MoveForms, TypedMove, looks_like_move, read_count, read_move, read_order, read_size,
};
use super::questions::restate;
use super::run_command::run_command;
use super::screen::Screen;
use super::session::Session;
use super::waiting::WaitingFor;
use crate::protocol::{Farewell, MENU, Problem, sentences};
use crate::room::{PlayerAction, Question, ROOM_CLOSED, Refusal, SideActivity};
use crate::text::{fold, printable};

/// Takes a line that is not a command as the answer to whatever the dialogue is waiting for.
pub fn answer(session: &mut Session, text: &str) -> Result<(), Problem> {
    match session.waiting.what {
        WaitingFor::Watched if text.is_empty() => run_command(session, Command::Cancel),
        WaitingFor::Watched => Err(Problem::NotNow(sentences::WATCHING)),
        _ if text.is_empty() => {
            restate(session);
            Ok(())
        }
        WaitingFor::Code if looks_like_move(text) => {
            session.close(Farewell::RoomClosed);
            Ok(())
        }
        WaitingFor::Code => Err(Problem::NotNow(ROOM_CLOSED)),
        WaitingFor::Opponent | WaitingFor::Acceptance => {
            Err(Problem::UnknownCommand(printable(text)))
        }
        _ => answer_prompt(session, text),
    }
}

fn answer_prompt(session: &mut Session, text: &str) -> Result<(), Problem> {
    if let Some(SideActivity::Sizing { game, rival }) = session.shown.overlay.activity() {
        let game = Some(*read_size(game, text)?);
        return session.act(match rival {
            Some(rival) => PlayerAction::Challenge(rival, game),
            None => PlayerAction::SeekMatch(game),
        });
    }
    match &session.shown.screen {
        &Screen::Asked(question) => answer_question(session, question, text),
        Screen::Seated(own) if !own.cursor.ended => answer_move(session, text),
        _ => answer_menu(session, text),
    }
}

fn answer_question(session: &mut Session, question: Question, text: &str) -> Result<(), Problem> {
    let setup = match question {
        Question::Size(game) => read_size(game, text)?,
        Question::Order(puzzle) => {
            puzzle.setup.with_first(read_order(text).ok_or(Problem::NotAnOrder)?)
        }
    };
    let games_begun = session.player.act(PlayerAction::Answer(setup, session.shown.location_id))?;
    if games_begun.count() > 0 {
        session.shown.screen = Screen::Answered;
    }
    Ok(())
}

/// Plays a whole move. A pile alone is remembered, and the next prompt asks for its count.
fn answer_move(session: &mut Session, text: &str) -> Result<(), Problem> {
    let Some(own) = session.shown.screen.game() else { return Ok(()) };
    let id = own.game.id;
    let setup = own.game.setup;
    let piles = own.cursor.piles;
    let forms = MoveForms {
        takes_speech: !session.is_classic(),
        always_takes_pile: session.out.is_json(),
        needs_whole_move: session.out.bot,
    };
    let chosen_pile = session.waiting.pile.take();
    let attempt = match read_move(text, chosen_pile, &setup, &piles, forms)? {
        TypedMove::Whole(attempt) => attempt,
        TypedMove::Pile(pile) => {
            session.waiting.pile = Some(pile);
            return Ok(());
        }
    };
    let action = if session.has_no_delay(&setup) {
        PlayerAction::MoveAndAnswer(id, attempt)
    } else {
        PlayerAction::Move(id, attempt)
    };
    match session.player.act(action) {
        Ok(_) => Ok(()),
        Err(Refusal::Illegal(why)) => Err(Problem::illegal(why, attempt, &setup, &piles)),
        Err(refusal) => Err(refusal.into()),
    }
}

fn answer_menu(session: &mut Session, text: &str) -> Result<(), Problem> {
    let command = match fold(text).trim_end_matches(['.', '!']) {
        "yes" | "y" => Some(Command::Again),
        "no" | "n" => Some(Command::Quit),
        _ => read_count(text).and_then(numbered_command),
    };
    run_command(session, command.ok_or_else(|| Problem::UnknownCommand(printable(text)))?)
}

fn numbered_command(number: u16) -> Option<Command<'static>> {
    Command::read(MENU.iter().find(|item| item.number == Some(number))?.command)
}
