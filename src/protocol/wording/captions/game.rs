//! The captions of one game.

use super::{Captions, hint_notice};
use crate::game::english::handout;
use crate::game::practice::Skill;
use crate::game::{Description, Layout};
use crate::protocol::game_message::{Content, GameMessage, LastMove};
use crate::protocol::perspective::{By, Perspective};
use crate::room::NO_WINNER;
use crate::text::counted;
use serde::Serialize;

#[derive(Serialize)]
pub struct Start {
    matchup: String,
    /// The headlines for the two sides' turns.
    your_turn: &'static str,
    their_turn: String,
    /// Shown under the headline while there is no last move to tell of.
    rules: String,
    last_move: Option<String>,
}

#[derive(Serialize)]
pub struct Ending {
    headline: String,
    /// Shown if another game follows at once, as in a tournament.
    recap: String,
}

pub fn of_game_message(message: &GameMessage<'_>) -> Option<Captions> {
    let view = &message.view;
    Some(match message.content {
        Content::Start { skill, last, .. } => Captions::Start(Start {
            matchup: matchup(view, skill),
            your_turn: "Your turn",
            their_turn: their_turn(view),
            rules: rules(&describe(view)),
            last_move: last.map(|last| last_move(view, last, None)),
        }),
        Content::Move { by, pile, count, piles } => {
            let played = LastMove { by, pile, count };
            Captions::Move { last_move: last_move(view, played, Some(piles.total())) }
        }
        Content::Result { winner, summary, .. } => Captions::Result(Ending {
            headline: verdict(view, winner),
            recap: format!("Your last game: {summary}"),
        }),
        Content::Hint(hint) => hint_notice(&hint.advice),
        _ => return None,
    })
}

/// How to move and how the game ends. A line also gives its length, which is hard to count.
pub(super) fn rules(game: &Description) -> String {
    let rules = game.rules.join(" ");
    match game.piles {
        Some(piles) if game.layout == Layout::Line => {
            format!("{}. {rules}", counted(piles.total(), game.noun))
        }
        _ => rules,
    }
}

pub(super) fn puzzle_matchup(skill: Skill) -> String {
    format!("Practice: {skill}")
}

fn describe(view: &Perspective<'_>) -> Description {
    view.setup().describe(view.game.is_match())
}

/// A side as the subject of a sentence. A caption has no room for a real name.
fn subject(view: &Perspective<'_>, by: By) -> String {
    if by == By::You && !view.watching {
        return "You".to_owned();
    }
    match view.who(by) {
        Some(who) => who.name.to_string(),
        None => "The computer".to_owned(),
    }
}

fn matchup(view: &Perspective<'_>, skill: Option<Skill>) -> String {
    let title = view.setup().title_for(view.game.is_match());
    let mut matchup = match (skill, view.who(By::Opponent)) {
        (Some(skill), _) => puzzle_matchup(skill),
        (None, Some(opponent)) => format!("{title} · against {}", opponent.name),
        (None, None) => format!("{title} · against the computer"),
    };
    if view.setup().kind.layout() == Layout::Line && !view.watching {
        matchup.push_str(" · you are X");
    }
    matchup
}

fn their_turn(view: &Perspective<'_>) -> String {
    match view.who(By::Opponent) {
        Some(opponent) => super::room::waiting_for(opponent.name),
        None => "The computer is thinking…".to_owned(),
    }
}

/// The move, and after it the rule for winning, which a beginner needs to keep in sight. `left` is
/// how many pieces the move left, if that is known.
fn last_move(view: &Perspective<'_>, played: LastMove, left: Option<u16>) -> String {
    let kind = view.setup().kind;
    let mover = subject(view, played.by);
    let took = kind.facts().verb.past;
    let amount = counted(played.count, kind.noun());
    let place = match (kind.layout(), left) {
        (Layout::Piles, _) => format!(" from pile {}", played.pile),
        (Layout::Line, Some(left @ 1..)) => format!(", leaving {left}"),
        _ => String::new(),
    };
    let [_, how_it_ends] = describe(view).rules;
    format!("{mover} {took} {amount}{place}. {how_it_ends}")
}

fn verdict(view: &Perspective<'_>, winner: Option<By>) -> String {
    match winner {
        Some(By::You) if !view.watching => handout::YOU_WIN.to_owned(),
        Some(winner) => format!("{} wins", subject(view, winner)),
        None => NO_WINNER.to_owned(),
    }
}
