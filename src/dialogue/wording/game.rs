//! The words of a game. Those of the two assignments are exact, quirks included.

use super::help::RulesLine;
use super::hint::write_hint;
use crate::dialogue::message::{By, Event, GameMessage, Opening, View};
use crate::game::{Kind, Piles, Spec};
use crate::room::Reason;
use crate::text::counted;
use std::fmt::{self, Display, Formatter};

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

impl Display for GameMessage<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (view, kind) = (&self.view, self.view.setup().kind);
        match (&self.event, kind) {
            (&Event::Start { first, opening, .. }, _) => write_start(f, view, first, opening),
            (Event::Position { board: Some(board), .. }, _) if board.is_empty() => Ok(()),
            (Event::Position { board: Some(board), .. }, _) => write!(f, "The board is {board}."),
            (Event::Position { piles, .. }, _) => write_piles(f, view, piles),
            (&Event::Turn { by: By::Opponent }, _) => {
                write!(f, "Waiting for {} to move ...", view.party(By::Opponent).name())
            }
            (Event::Turn { .. }, Kind::Chips) => f.write_str("It is your turn."),
            (Event::Thinking, Kind::Chips) => f.write_str("Now it is my turn. I'm thinking ..."),
            (Event::Turn { .. } | Event::Thinking, Kind::Squares) => Ok(()),
            (Event::Prompt { has_moved: false, .. }, Kind::Squares) => {
                f.write_str("What is your move? ")
            }
            (Event::Prompt { .. }, Kind::Squares) => f.write_str("What is your next move? "),
            (Event::Prompt { pile: Some(pile), .. }, _) => {
                write!(f, "How many would you like from pile{pile}? ")
            }
            (Event::Prompt { terms, .. }, _) => {
                f.write_str("Which pile would you like to take from? ")?;
                match terms.piles.counts().len() {
                    2 => f.write_str("(1 or 2) "),
                    3 => f.write_str("(1, 2 or 3) "),
                    piles => write!(f, "(1 to {piles}) "),
                }
            }
            (&Event::Move { by, pile, count, .. }, _) => write_move(f, view, by, pile, count),
            (Event::Undo, _) => write!(f, "{} took a move back.", view.party(By::You).name()),
            (Event::Skipped, _) => f.write_str("(Skipping ahead to the latest move.)"),
            (&Event::Result { winner, reason, .. }, _) => write_result(f, view, winner, reason),
            (Event::Hint(hint), _) => write_hint(f, hint, view.setup()),
            (Event::Review(review), _) => review.write(f, view),
        }
    }
}

/// A variant's rules, and then the welcome that chips has and squares has not.
pub(super) fn write_welcome(f: &mut Formatter<'_>, game: Spec) -> fmt::Result {
    let (has_rules, has_welcome) = (!game.is_classic(), game.kind == Kind::Chips);
    if has_rules {
        write!(f, "{}{}", RulesLine::against_computer(game), if has_welcome { "\n" } else { "" })?;
    }
    if has_welcome {
        f.write_str("Welcome to the game of chips. I know you know the rules so let's go.")?;
    }
    Ok(())
}

fn write_start(f: &mut Formatter<'_>, view: &View<'_>, first: By, opening: Opening) -> fmt::Result {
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

fn write_piles(f: &mut Formatter<'_>, view: &View<'_>, piles: &Piles) -> fmt::Result {
    if piles.all_taken() {
        return Ok(());
    }
    f.write_str("Here are the piles\n")?;
    piles.numbered().try_for_each(|(pile, held)| match held {
        0 => writeln!(f, "Pile {pile}:"),
        _ => writeln!(f, "Pile {pile}: {}", view.room.chip_row.draw(held)),
    })
}

fn write_move(f: &mut Formatter<'_>, view: &View<'_>, by: By, pile: u8, count: u16) -> fmt::Result {
    let marks = || if by == By::You { "X" } else { "O" }.repeat(count.into());
    match (view.party(by), view.setup().kind) {
        (Party::Reader, Kind::Chips) => f.write_str("That was a legal move. Thank you."),
        (Party::Reader, Kind::Squares) => Ok(()),
        (Party::Computer, Kind::Chips) => {
            write!(f, "I, the champion chips computer, will take {count} chips from pile {pile}")
        }
        (Party::Computer, Kind::Squares) => write!(f, "I play {}.", marks()),
        (Party::Other(name), Kind::Chips) => {
            write!(f, "{name} takes {} from pile {pile}.", counted(count, "chip"))
        }
        (Party::Other(name), Kind::Squares) => write!(f, "{name} plays {}.", marks()),
    }
}

fn write_result(
    f: &mut Formatter<'_>,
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
