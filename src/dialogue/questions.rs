//! Asks the question that is due, or says what is being waited for.

use super::menu::menu_after;
use super::screen::Screen;
use super::session::{Session, Typist};
use super::waiting::WaitingFor;
use crate::protocol::{Info, Message, MoveFacts, Prompt};
use crate::room::{Puzzle, Question, Room, SideActivity};

/// A person is asked again whenever the question has scrolled up; a program only once.
pub fn ask_if_due(session: &mut Session) {
    let is_due = session.is_waiting_for(WaitingFor::Code)
        || session.is_waiting_for(WaitingFor::Answer) && !session.clock.is_paused();
    let is_in_sight = session.waiting.is_asked && !session.out.has_buried_prompt();
    if !is_due || is_in_sight {
        return;
    }
    // Their terminal holds a half-typed line, which a new prompt hides but does not clear.
    if session.out.take_cut_in() && session.typist == Typist::HasTyped {
        session.typist = Typist::Warned;
        session.mention(&Message::Info(Info::HalfTyped));
    }
    session.waiting.is_asked = true;
    ask(session);
}

fn ask(session: &mut Session) {
    let has_other_players = session.has_other_players();
    let prompt = match (session.shown.overlay.activity(), &mut session.shown.screen) {
        (None, Screen::Door) => Prompt::Resume,
        (None, Screen::Seated(own)) if !own.cursor.ended => {
            return own.ask_for_move(session.waiting.pile, &session.player.hub, &mut session.out);
        }
        (None, Screen::Seated(own)) if own.knows_turn => Prompt::Menu { choices: Vec::new() },
        (None, Screen::Seated(own)) => {
            own.knows_turn = true;
            let profile = session.player.read(Room::profile_of);
            Prompt::Menu {
                choices: menu_after(own.game.purpose, profile.as_ref(), has_other_players),
            }
        }
        (None, Screen::Asked(Question::Order(Puzzle { skill, setup, .. }))) => Prompt::Order {
            skill: *skill,
            facts: MoveFacts::new(setup, setup.start()),
            about: setup.describe(false),
        },
        (Some(_), _) | (None, Screen::Asked(Question::Size(_))) => Prompt::Size,
        (None, Screen::Arriving | Screen::Returning { .. } | Screen::Answered) => return,
    };
    session.out.ask(&Message::Prompt(prompt));
}

/// Says what comes before a question: a game's welcome, or a puzzle's position.
pub fn introduce(session: &mut Session, question: Question) {
    match question {
        Question::Size(game) => session.say(&Message::Info(Info::Welcome { game })),
        Question::Order(Puzzle { skill, setup, .. }) => {
            if let Some(report) = session.player.read(Room::progress_of) {
                session.say(&Message::Info(Info::Puzzle { skill, skills: report.skills, setup }));
            }
        }
    }
}

/// Says again what is being waited for, where there is no prompt to repeat.
pub fn restate(session: &mut Session) {
    describe_side_activity(session, session.shown.overlay.activity());
    if session.is_waiting_for(WaitingFor::Opponent)
        && let Screen::Seated(own) = &mut session.shown.screen
    {
        own.knows_turn = false;
    }
}

pub fn describe_side_activity(session: &mut Session, activity: Option<SideActivity>) {
    let (game, opponent) = match activity {
        Some(SideActivity::Offering { game, .. }) => (game, None),
        Some(SideActivity::Challenging { game, rival }) => (game, Some(rival)),
        Some(SideActivity::Watching(name)) => return session.say(&Message::Watching { name }),
        Some(SideActivity::Sizing { .. }) | None => return,
    };
    session.say(&Message::Waiting { game, title: game.between_equals().title(), opponent });
}
