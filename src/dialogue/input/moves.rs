//! Reads a move or a size for one particular game, or says what is wrong with it.

use super::answer::{Choice, read_choice, read_count, read_squares};
use super::spoken::{as_plain, read_spoken_move, split_word};
use crate::game::{IllegalMove, Layout, MIN_SIZE, Move, Piles, Setup, Spec};
use crate::protocol::{Problem, sentences};
use crate::text::{fold, printable};

/// The ways in which one client may give a move.
#[derive(Clone, Copy)]
pub struct MoveForms {
    /// `take 2 from pile 1` is understood.
    pub takes_speech: bool,
    /// `PILE COUNT` is understood in every game and at either prompt, as programs and pages send it.
    pub always_takes_pile: bool,
    /// A pile alone is refused, because the client is never asked for a count.
    pub needs_whole_move: bool,
}

pub enum TypedMove {
    /// The room has yet to check that it is legal.
    Whole(Move),
    /// A pile alone, whose count is asked next.
    Pile(u8),
}

/// `chosen` is the pile that the line before named, if its count is being asked.
pub fn read_move(
    text: &str,
    chosen: Option<u8>,
    setup: &Setup,
    piles: &Piles,
    forms: MoveForms,
) -> Result<TypedMove, Problem> {
    let spoken = if forms.takes_speech { read_spoken_move(text) } else { None };
    let choice = match spoken {
        Some(Choice { pile: None, count: Some(count), .. }) => {
            return read_amount(count, chosen, setup);
        }
        Some(whole) => whole,
        None => {
            let is_pile_known = chosen.is_some() || setup.kind.has_one_pile();
            let names_pile = || forms.always_takes_pile && read_choice(text).count.is_some();
            if is_pile_known && !names_pile() {
                return read_amount(text, chosen, setup);
            }
            read_choice(text)
        }
    };

    let no_such_pile = || Problem::NoSuchPile(printable(choice.typed));
    let pile = choice.pile.and_then(|pile| u8::try_from(pile).ok()).ok_or_else(no_such_pile)?;
    let held = piles.get(pile).ok_or_else(no_such_pile)?;
    if held == 0 {
        return Err(Problem::EmptyPile(pile));
    }
    if let Some(count) = choice.count {
        let count = read_count(count).ok_or(Problem::NotANumber)?;
        return Ok(TypedMove::Whole(Move { pile, count }));
    }
    if forms.needs_whole_move {
        return Err(Problem::NotAMove(sentences::BOT_MOVE.into()));
    }
    // If no count could be legal, none is asked for.
    if setup.rules().most_from(held) == 0 {
        let smallest = Move { pile, count: setup.rules().take().least() };
        return Err(Problem::illegal(IllegalMove::TooMany, smallest, setup, piles));
    }
    Ok(TypedMove::Pile(pile))
}

/// Reads how many to take, from the pile that was `chosen` or from the only one.
fn read_amount(text: &str, chosen: Option<u8>, setup: &Setup) -> Result<TypedMove, Problem> {
    let layout = setup.kind.layout();
    let pile = match layout {
        Layout::Line | Layout::Heap => 1,
        Layout::Piles => chosen.ok_or_else(|| Problem::NotAMove(sentences::WHICH_PILE.into()))?,
    };
    let count = match layout {
        Layout::Line => read_squares(text).ok_or_else(|| Problem::not_squares(setup))?,
        Layout::Heap | Layout::Piles => read_count(text).ok_or(Problem::NotANumber)?,
    };
    Ok(TypedMove::Whole(Move { pile, count }))
}

pub fn read_size(game: Spec, text: &str) -> Result<Setup, Problem> {
    let size = read_count(text).ok_or(Problem::NotANumber)?;
    let wrong = if size < MIN_SIZE { Problem::SizeTooSmall } else { Problem::SizeTooLarge };
    let setup = game.with_size(size).ok_or(wrong)?;
    setup.check_playable()?;
    Ok(setup)
}

/// Whether a line could be meant as a move in some game.
pub fn looks_like_move(typed: &str) -> bool {
    let typed = as_plain(typed);
    read_choice(&typed).pile.is_some()
        || read_count(&typed).is_some()
        || read_squares(&typed).is_some()
        || read_spoken_move(&typed).is_some()
}

/// Whether a line is words, and so was meant as a command or a question and not as an answer.
pub fn is_wordy(text: &str) -> bool {
    let first = split_word(text).0;
    let is_marks = fold(first).chars().all(|c| matches!(c, 'x' | 'o'));
    first.starts_with(char::is_alphabetic) && !is_marks && !looks_like_move(text)
}
