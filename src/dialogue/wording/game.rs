//! The words of a game. Those of the two assignments are exact, quirks included.

use super::help::RulesLine;
use super::hint::write_hint;
use crate::dialogue::message::{By, Event, GameMessage, Opening, View};
use crate::dialogue::page::{Page, Wording};
use crate::game::{Kind, Piles, Spec};
use crate::room::Reason;
use crate::text::counted;
use std::fmt::{self, Write};

/// One side of a game, as the reader knows it.
pub(super) enum Party {
    Reader,
    Computer,
    /// Someone to name: an opponent, or either side of a watched game.
    Other(String),
}

impl View<'_> {
    pub(super) fn party(&self, by: By) -> Party {
        match by {
            By::You if !self.watching => Party::Reader,
            By::Opponent if !self.watching && !self.seat.table.is_match() => Party::Computer,
            _ => Party::Other(self.who(by).map_or("The computer".into(), |who| who.to_string())),
        }
    }
}

impl Party {
    /// As the subject of a sentence.
    pub(super) fn name(&self) -> &str {
        match self {
            Self::Reader => "You",
            Self::Computer => "I",
            Self::Other(name) => name,
        }
    }

    /// In the middle of a sentence.
    fn inner_name(&self) -> &str {
        match self.name() {
            "You" => "you",
            "The computer" => "the computer",
            name => name,
        }
    }
}

impl Wording for GameMessage<'_> {
    fn word(&self, page: &mut Page) -> fmt::Result {
        let (view, kind) = (&self.view, self.view.setup().kind);
        match (&self.event, kind) {
            (Event::Position { board: Some(board), .. }, _) if board.is_empty() => page,
            (Event::Position { board: Some(board), .. }, _) => {
                page.put("The board is ").put(board).put(".")
            }
            (Event::Position { piles, .. }, _) => put_piles(page, view, piles),
            (&Event::Turn { by: By::Opponent }, _) => {
                page.put("Waiting for ").put(view.party(By::Opponent).name()).put(" to move ...")
            }
            (Event::Turn { .. }, Kind::Chips) => page.put("It is your turn."),
            (Event::Thinking, Kind::Chips) => page.put("Now it is my turn. I'm thinking ..."),
            (Event::Turn { .. } | Event::Thinking, Kind::Squares) => page,
            (Event::Prompt { has_moved: false, .. }, Kind::Squares) => {
                page.put("What is your move? ")
            }
            (Event::Prompt { .. }, Kind::Squares) => page.put("What is your next move? "),
            (&Event::Prompt { pile: Some(pile), .. }, _) => {
                page.put("How many would you like from pile").number(pile).put("? ")
            }
            (Event::Prompt { terms, .. }, _) => {
                page.put("Which pile would you like to take from? ");
                match terms.piles.counts().len() {
                    2 => page.put("(1 or 2) "),
                    3 => page.put("(1, 2 or 3) "),
                    piles => page.put("(1 to ").number(piles as u16).put(") "),
                }
            }
            (&Event::Move { by, pile, count, .. }, _) => put_move(page, view, by, pile, count),
            (Event::Undo, _) => page.put(view.party(By::You).name()).put(" took a move back."),
            (Event::Skipped, _) => page.put("(Skipping ahead to the latest move.)"),
            (&Event::Start { first, opening, .. }, _) => {
                return write_start(page, view, first, opening);
            }
            (&Event::Result { winner, reason, .. }, _) => {
                return write_result(page, view, winner, reason);
            }
            (Event::Hint(hint), _) => return write_hint(page, hint, view.setup()),
            (Event::Review(review), _) => return review.write(page, view),
        };
        Ok(())
    }
}

/// A variant's rules, and then the welcome that chips has and squares has not.
pub(super) fn write_welcome(f: &mut impl Write, game: Spec) -> fmt::Result {
    let (has_rules, has_welcome) = (!game.is_classic(), game.kind == Kind::Chips);
    if has_rules {
        write!(f, "{}{}", RulesLine::against_computer(game), if has_welcome { "\n" } else { "" })?;
    }
    if has_welcome {
        f.write_str("Welcome to the game of chips. I know you know the rules so let's go.")?;
    }
    Ok(())
}

fn write_start(f: &mut impl Write, view: &View<'_>, first: By, opening: Opening) -> fmt::Result {
    let game = **view.setup();
    if view.watching || view.seat.table.is_match() {
        let (one, other) = (view.party(By::You), view.party(By::Opponent));
        let verb = if view.watching { "plays" } else { "play" };
        let (starter, game) = (view.party(first), game.between_equals());
        write!(
            f,
            "{} {verb} {}: {game}. First to move: {}.",
            one.name(),
            other.inner_name(),
            starter.inner_name()
        )?;
        if game.kind == Kind::Squares {
            write!(f, " {} {} X.", one.name(), if view.watching { "is" } else { "are" })?;
        }
        return write!(f, "\n{}", RulesLine::neutral(game));
    }
    match opening {
        Opening::Full => write_welcome(f, game),
        Opening::AfterSize => Ok(()),
        Opening::Joined => write!(f, "Back to your game of {game}."),
    }
}

fn put_piles<'a>(page: &'a mut Page, view: &View<'_>, piles: &Piles) -> &'a mut Page {
    if piles.all_taken() {
        return page;
    }
    page.put("Here are the piles").end_line();
    for (pile, held) in piles.numbered() {
        page.put("Pile ").number(pile).put(":");
        if held > 0 {
            page.put(" ").put(view.room.chip_row.draw(held));
        }
        page.end_line();
    }
    page
}

fn put_move<'a>(page: &'a mut Page, view: &View<'_>, by: By, pile: u8, count: u16) -> &'a mut Page {
    let marks = || if by == By::You { "X" } else { "O" }.repeat(count.into());
    match (view.party(by), view.setup().kind) {
        (Party::Reader, Kind::Chips) => page.put("That was a legal move. Thank you."),
        (Party::Reader, Kind::Squares) => page,
        (Party::Computer, Kind::Chips) => {
            page.put("I, the champion chips computer, will take ").number(count);
            page.put(" chips from pile ").number(pile)
        }
        (Party::Computer, Kind::Squares) => page.put("I play ").put(&marks()).put("."),
        (Party::Other(name), Kind::Chips) => page
            .put(&name)
            .put(" takes ")
            .put(&counted(count, "chip"))
            .put(" from pile ")
            .number(pile)
            .put("."),
        (Party::Other(name), Kind::Squares) => {
            page.put(&name).put(" plays ").put(&marks()).put(".")
        }
    }
}

fn write_result(
    f: &mut impl Write,
    view: &View<'_>,
    winner: Option<By>,
    reason: Reason,
) -> fmt::Result {
    let Some(winner) = winner else {
        return f.write_str(match reason {
            Reason::Teacher => "The teacher has ended that game, with no winner.",
            _ => "That game was left unfinished.",
        });
    };
    let loser = view.party(if winner == By::You { By::Opponent } else { By::You });
    let (winner, misere) = (view.party(winner), view.setup().rules().misere());
    let cause = match (reason, view.setup().kind) {
        (Reason::LastMove, Kind::Chips) => {
            let last = if misere { &loser } else { &winner };
            write!(
                f,
                "The game is over and {} won because {} took the last chip.",
                winner.inner_name(),
                last.inner_name()
            )?;
            return match (winner, loser) {
                (Party::Computer, _) => {
                    f.write_str("\nThanks for playing. You wanna wager next time?")
                }
                (_, Party::Computer) => f.write_str("\nThanks for playing. Well done!"),
                _ => Ok(()),
            };
        }
        (Reason::LastMove, Kind::Squares) => misere.then_some("filled the last square"),
        (Reason::Timeout, _) => Some("ran out of time"),
        (Reason::Dropped, _) => Some("did not come back"),
        (Reason::Resigned, _) => Some("resigned"),
        _ => Some("left the game"),
    };
    if let Some(cause) = cause {
        writeln!(f, "{} {cause}.", loser.name())?;
    }
    write!(
        f,
        "{} {}!",
        winner.name(),
        if matches!(winner, Party::Other(_)) { "wins" } else { "win" }
    )
}
