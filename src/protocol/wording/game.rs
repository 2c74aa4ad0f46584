//! The words of a game. Those of the two assignments are exact, quirks included.

use super::hint::write_hint;
use super::rules::RulesLine;
use crate::game::{Kind, Move, Piles, Spec};
use crate::protocol::game_message::{By, Event, GameMessage, LastMove, Opening, Perspective};
use crate::protocol::text_buffer::{TextBuffer, Wording};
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

impl Perspective<'_> {
    #[inline(always)]
    pub(super) fn party(&self, by: By) -> Party {
        match by {
            By::You if !self.watching => Party::Reader,
            By::Opponent if !self.watching && !self.game.is_match() => Party::Computer,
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
    #[inline(always)]
    fn word(&self, out: &mut TextBuffer) -> fmt::Result {
        let (view, kind) = (&self.view, self.view.setup().kind);
        match (&self.event, kind) {
            (Event::Position { board: Some(board), piles }, _) => {
                put_board(out, view, board, piles)
            }
            (Event::Position { piles, .. }, _) => put_piles(out, view, piles),
            (&Event::Turn { by: By::Opponent }, _) => {
                out.put("Waiting for ").put(view.party(By::Opponent).name()).put(" to move ...")
            }
            (Event::Turn { .. }, Kind::Chips) => out.put("It is your turn."),
            (Event::Thinking, Kind::Chips) => out.put("Now it is my turn. I'm thinking ..."),
            (Event::Turn { .. } | Event::Thinking, Kind::Squares) => out,
            (Event::Prompt { has_moved: false, .. }, Kind::Squares) => {
                out.put("What is your move? ")
            }
            (Event::Prompt { .. }, Kind::Squares) => out.put("What is your next move? "),
            (&Event::Prompt { pile: Some(pile), .. }, _) => {
                out.put("How many would you like from pile").number(pile).put("? ")
            }
            (Event::Prompt { terms, .. }, _) => {
                out.put("Which pile would you like to take from? ");
                match terms.piles.counts().len() {
                    2 => out.put("(1 or 2) "),
                    3 => out.put("(1, 2 or 3) "),
                    piles => out.put("(1 to ").number(piles as u16).put(") "),
                }
            }
            (&Event::Move { by, pile, count, .. }, _) => put_move(out, view, by, pile, count),
            (Event::Undo, _) => out.put(view.party(By::You).name()).put(" took a move back."),
            (Event::Skipped, _) => out.put("(Skipping ahead to the latest move.)"),
            (&Event::Start { first, opening, last, .. }, _) => {
                write_start(out, view, first, opening)?;
                return write_last_move(out, view, last);
            }
            (&Event::Result { winner, reason, .. }, _) => {
                write_result(out, view, winner, reason)?;
                return write_thanks(out, view, winner.filter(|_| reason == Reason::LastMove));
            }
            (Event::Hint(hint), _) => return write_hint(out, hint, view.setup()),
            (Event::Review(review), _) => return review.write(out, view),
        };
        Ok(())
    }

    #[inline(always)]
    fn is_prose(&self) -> bool {
        match self.event {
            Event::Start { .. } | Event::Hint(_) | Event::Review(_) => true,
            Event::Result { .. } => self.view.watching || self.view.game.is_match(),
            _ => false,
        }
    }
}

/// The rules, and then the welcome that chips has and squares has not. Classic chips says that
/// it needs no rules, and `--classic` says nothing that the assignments do not.
pub(super) fn write_welcome(f: &mut impl Write, game: Spec, classic: bool) -> fmt::Result {
    let rules = RulesLine::against_computer(game);
    match game.kind {
        Kind::Chips if game.is_classic() => {
            f.write_str("Welcome to the game of chips. I know you know the rules so let's go.")
        }
        Kind::Chips => write!(f, "{rules}\nWelcome to the game of chips. Let's go."),
        Kind::Squares if classic => Ok(()),
        Kind::Squares => write!(f, "{rules}"),
    }
}

#[inline(never)]
fn write_start(
    f: &mut impl Write,
    view: &Perspective<'_>,
    first: By,
    opening: Opening,
) -> fmt::Result {
    let game = **view.setup();
    if view.watching || view.game.is_match() {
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
        Opening::Full => write_welcome(f, game, view.classic),
        Opening::AfterQuestion => Ok(()),
        Opening::Joined if game.is_classic() => write!(f, "Back to your game of {}.", game.title()),
        // The last rules on the screen may be those of the newcomer's game.
        Opening::Joined => {
            write!(
                f,
                "Back to your game of {}.\n{}",
                game.title(),
                RulesLine::against_computer(game)
            )
        }
    }
}

#[inline(never)]
fn write_last_move(
    f: &mut impl Write,
    view: &Perspective<'_>,
    last: Option<LastMove>,
) -> fmt::Result {
    let Some(LastMove { by, pile, count }) = last else { return Ok(()) };
    let verb = if view.setup().kind == Kind::Chips { "took" } else { "played" };
    let played = view.setup().name_move(Move { pile, count }, by == By::You);
    write!(f, "\nThe last move: {} {verb} {played}.", view.party(by).inner_name())
}

#[inline(never)]
fn put_board<'a>(
    out: &'a mut TextBuffer,
    view: &Perspective<'_>,
    board: &str,
    piles: &Piles,
) -> &'a mut TextBuffer {
    if board.is_empty() {
        return out;
    }
    out.put("The board is ").put(board).put(".");
    // The assignment's own six squares stay word for word.
    match piles.largest() {
        _ if view.setup().between_equals().is_classic() => out,
        0 => out,
        1 => out.end_line().put("1 square is left."),
        left => out.end_line().number(left).put(" squares are left."),
    }
}

fn put_piles<'a>(
    out: &'a mut TextBuffer,
    view: &Perspective<'_>,
    piles: &Piles,
) -> &'a mut TextBuffer {
    if piles.all_taken() {
        return out;
    }
    out.put("Here are the piles").end_line();
    for (pile, held) in piles.numbered() {
        out.put("Pile ").number(pile).put(":");
        if held > 0 {
            out.put(" ").put(view.chip_row.draw(held));
        }
        out.end_line();
    }
    out
}

fn put_move<'a>(
    out: &'a mut TextBuffer,
    view: &Perspective<'_>,
    by: By,
    pile: u8,
    count: u16,
) -> &'a mut TextBuffer {
    let marks = || if by == By::You { "X" } else { "O" }.repeat(count.into());
    match (view.party(by), view.setup().kind) {
        (Party::Reader, Kind::Chips) => out.put("That was a legal move. Thank you."),
        (Party::Reader, Kind::Squares) => out,
        (Party::Computer, Kind::Chips) => {
            out.put("I, the champion chips computer, will take ").number(count);
            out.put(" chips from pile ").number(pile)
        }
        (Party::Computer, Kind::Squares) => out.put("I play ").put(&marks()).put("."),
        (Party::Other(name), Kind::Chips) => out
            .put(&name)
            .put(" takes ")
            .put(&counted(count, "chip"))
            .put(" from pile ")
            .number(pile)
            .put("."),
        (Party::Other(name), Kind::Squares) => out.put(&name).put(" plays ").put(&marks()).put("."),
    }
}

#[inline(never)]
fn write_result(
    f: &mut impl Write,
    view: &Perspective<'_>,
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
            return write!(
                f,
                "The game is over and {} won because {} took the last chip.",
                winner.inner_name(),
                last.inner_name()
            );
        }
        (Reason::LastMove, Kind::Squares) => misere.then_some("filled the last square"),
        (Reason::Timeout, _) => Some("ran out of time"),
        (Reason::Dropped, _) => Some("did not come back"),
        (Reason::IllegalMoves, _) => Some("sent too many illegal moves"),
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

#[inline(never)]
fn write_thanks(f: &mut impl Write, view: &Perspective<'_>, winner: Option<By>) -> fmt::Result {
    let is_ours = view.setup().kind == Kind::Chips && !view.watching && !view.game.is_match();
    match winner.filter(|_| is_ours) {
        Some(By::You) => f.write_str("\nThanks for playing. Well done!"),
        Some(By::Opponent) => f.write_str("\nThanks for playing. You wanna wager next time?"),
        None => Ok(()),
    }
}

/// How a game ended, in one line.
pub fn summary_of(view: &Perspective<'_>, winner: Option<By>, reason: Reason) -> String {
    let mut text = String::new();
    let _ = write_result(&mut text, view, winner, reason);
    text.replace('\n', " ")
}
