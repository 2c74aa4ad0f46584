//! The text of the messages about one game. Each layout has its own dialogue: that of the chips
//! handout for piles, that of the squares handout for a line, and a plain one for a heap.

use super::captions::{self, Captions};
use crate::game::english::handout::Blank::{Number, Words};
use crate::game::english::{RulesLine, handout, listed, listed_counts};
use crate::game::{Layout, Move, Piles, Spec};
use crate::protocol::game_message::{Content, GameMessage, LastMove, Opening};
use crate::protocol::perspective::{By, Perspective};
use crate::protocol::writer::Wording;
use crate::room::Reason;
use crate::text::counted;
use std::fmt::{self, Write};

/// A heap is drawn in rows of this many, which fit a terminal.
const HEAP_ROW: u16 = 50;

/// One side of a game, as the reader knows it.
pub(super) enum Party {
    Reader,
    Computer,
    /// Someone to name: an opponent, or either side of a watched game.
    Other(String),
}

impl Perspective<'_> {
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
    fn write_text(&self, f: &mut impl Write) -> fmt::Result {
        let view = &self.view;
        let layout = self.view.setup().kind.layout();
        match self.content {
            Content::Start { first, opening, last, .. } => {
                write_start(f, view, first, opening)?;
                write_last_move(f, view, last)
            }
            Content::Position { piles, board, .. } => match layout {
                Layout::Piles => write_piles(f, view, &piles),
                Layout::Line => write_line(f, view, board.unwrap_or(""), piles.total()),
                Layout::Heap => write_heap(f, view, piles.total()),
            },
            Content::Turn { by: By::Opponent } => {
                write!(f, "Waiting for {} to move ...", view.party(By::Opponent).name())
            }
            Content::Turn { .. } if layout == Layout::Piles => f.write_str(handout::YOUR_TURN),
            Content::Thinking if view.setup().kind.facts().thinks => f.write_str(handout::THINKING),
            Content::Turn { .. } | Content::Thinking => Ok(()),
            Content::Prompt { ref facts, pile, has_moved, .. } => {
                write_question(f, view, &facts.piles, pile, has_moved)?;
                f.write_str(" ")
            }
            Content::Move { by, pile, count, .. } => write_move(f, view, by, Move { pile, count }),
            Content::Undo => write!(f, "{} took a move back.", view.party(By::You).name()),
            Content::Skipped => f.write_str("(Skipping ahead to the latest move.)"),
            Content::Result { winner, reason, .. } => {
                write_result(f, view, winner, reason)?;
                if reason == Reason::LastMove { write_thanks(f, view, winner) } else { Ok(()) }
            }
            Content::Hint(hint) => write!(f, "{hint}"),
            Content::Review(review) => review.write(f, view),
        }
    }

    fn captions(&self) -> Option<Captions> {
        captions::of_game_message(self)
    }

    fn is_prose(&self) -> bool {
        match self.content {
            Content::Start { .. } | Content::Hint(_) | Content::Review(_) => true,
            Content::Result { .. } => self.view.watching || self.view.game.is_match(),
            _ => false,
        }
    }
}

/// The rules, and then the welcome that chips has and squares has not. Classic chips says that
/// it needs no rules, and `--classic` says nothing that the assignments do not.
pub(super) fn write_welcome(f: &mut impl Write, game: Spec, classic: bool) -> fmt::Result {
    let rules = RulesLine::against_computer(game);
    match game.kind.layout() {
        Layout::Piles if game.is_classic() => f.write_str(handout::WELCOME),
        Layout::Piles => write!(f, "{rules}\nWelcome to the game of {}. Let's go.", game.kind),
        _ if classic => Ok(()),
        _ => write!(f, "{rules}"),
    }
}

fn write_start(
    f: &mut impl Write,
    view: &Perspective<'_>,
    first: By,
    opening: Opening,
) -> fmt::Result {
    if view.watching || view.game.is_match() {
        return write_players(f, view, first);
    }
    let game = **view.setup();
    match opening {
        Opening::Full => write_welcome(f, game, view.classic),
        Opening::AfterQuestion => Ok(()),
        Opening::Joined => {
            write!(f, "Back to your game of {}.", game.title())?;
            // The last rules on the screen may be those of the newcomer's game.
            if !game.is_classic() {
                write!(f, "\n{}", RulesLine::against_computer(game))?;
            }
            Ok(())
        }
    }
}

/// Introduces a match, or a game that is watched: who plays whom, who starts, and the rules.
fn write_players(f: &mut impl Write, view: &Perspective<'_>, first: By) -> fmt::Result {
    let game = view.setup().between_equals();
    let one = view.party(By::You);
    let other = view.party(By::Opponent);
    let plays = if view.watching { "plays" } else { "play" };
    write!(f, "{} {plays} {}: {game}.", one.name(), other.inner_name())?;
    write!(f, " First to move: {}.", view.party(first).inner_name())?;
    if game.kind.layout() == Layout::Line {
        let is = if view.watching { "is" } else { "are" };
        write!(f, " {} {is} X.", one.name())?;
    }
    write!(f, "\n{}", RulesLine::neutral(game))
}

fn write_last_move(
    f: &mut impl Write,
    view: &Perspective<'_>,
    last: Option<LastMove>,
) -> fmt::Result {
    let Some(LastMove { by, pile, count }) = last else { return Ok(()) };
    let verb = view.setup().kind.move_verb().past;
    let played = view.setup().name_move(Move { pile, count }, by == By::You);
    write!(f, "\nThe last move: {} {verb} {played}.", view.party(by).inner_name())
}

fn write_question(
    f: &mut impl Write,
    view: &Perspective<'_>,
    piles: &Piles,
    chosen: Option<u8>,
    has_moved: bool,
) -> fmt::Result {
    let kind = view.setup().kind;
    let rules = view.setup().rules();
    match (kind.layout(), chosen, piles.counts().len()) {
        (Layout::Line, ..) if has_moved => f.write_str(handout::ASK_NEXT),
        (Layout::Line, ..) => f.write_str(handout::ASK_MOVE),
        (Layout::Heap, ..) => {
            let legal = listed_counts(rules.takes(piles.total()), "or");
            write!(f, "How many do you {} ({legal})?", kind.facts().verb.base)
        }
        (Layout::Piles, Some(pile), _) => {
            handout::write(f, handout::ASK_COUNT, &[Number(pile.into())])
        }
        (Layout::Piles, None, 2) => f.write_str(handout::ASK_PILE),
        (Layout::Piles, None, len) => {
            let choices = if len == 3 { listed(1..=len, "or") } else { format!("1 to {len}") };
            f.write_str(&handout::ASK_PILE.replace("1 or 2", &choices))
        }
    }
}

fn write_piles(f: &mut impl Write, view: &Perspective<'_>, piles: &Piles) -> fmt::Result {
    if piles.all_taken() {
        return Ok(());
    }
    f.write_str(handout::HEADING)?;
    f.write_char('\n')?;
    for (pile, held) in piles.numbered() {
        // An empty pile has no space after its colon.
        let row = if held > 0 { handout::PILE } else { handout::PILE.trim_end_matches(" #") };
        handout::write(f, row, &[Number(pile.into()), Words(view.chip_row.draw(held))])?;
        f.write_char('\n')?;
    }
    Ok(())
}

fn write_line(f: &mut impl Write, view: &Perspective<'_>, board: &str, left: u16) -> fmt::Result {
    if board.is_empty() {
        return Ok(());
    }
    handout::write(f, handout::BOARD, &[Words(board)])?;
    // The assignment's own six squares stay word for word.
    if left == 0 || view.setup().between_equals().is_classic() {
        return Ok(());
    }
    let are = if left == 1 { "is" } else { "are" };
    write!(f, "\n{} {are} left.", counted(left, view.setup().kind.noun()))
}

fn write_heap(f: &mut impl Write, view: &Perspective<'_>, left: u16) -> fmt::Result {
    if left == 0 {
        return Ok(());
    }
    write!(f, "{} left:", counted(left, view.setup().kind.noun()))?;
    let before_row = if left > HEAP_ROW { "\n  " } else { " " };
    (0..left).step_by(HEAP_ROW.into()).try_for_each(|drawn| {
        write!(f, "{before_row}{}", view.chip_row.draw(HEAP_ROW.min(left - drawn)))
    })
}

fn write_move(f: &mut impl Write, view: &Perspective<'_>, by: By, played: Move) -> fmt::Result {
    let setup = view.setup();
    let Move { pile, count } = played;
    let kind = setup.kind;
    let verb = setup.kind.move_verb();
    let name = || setup.name_move(played, by == By::You);
    match (view.party(by), kind.layout()) {
        (Party::Reader, Layout::Piles) => f.write_str(handout::LEGAL),
        (Party::Reader, _) => Ok(()),
        (Party::Computer, Layout::Piles) => {
            handout::write(f, handout::TAKES, &[Number(count), Number(pile.into())])
        }
        (Party::Computer, Layout::Line) => handout::write(f, handout::PLAYS, &[Words(&name())]),
        (Party::Computer, Layout::Heap) => write!(f, "I {} {}.", verb.base, name()),
        (Party::Other(who), Layout::Piles) => {
            let amount = counted(count, kind.noun());
            write!(f, "{who} {} {amount} from pile {pile}.", verb.third_person)
        }
        (Party::Other(who), _) => write!(f, "{who} {} {}.", verb.third_person, name()),
    }
}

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
    let winner = view.party(winner);
    let kind = view.setup().kind;
    let rules = view.setup().rules();
    let (last_mover, stuck) = if rules.misere() { (&loser, &winner) } else { (&winner, &loser) };
    let took = kind.facts().verb.past;
    let noun = kind.noun();
    match (reason, kind.layout()) {
        (Reason::LastMove, _) if rules.can_strand() => writeln!(
            f,
            "{} cannot move, and whoever cannot move {}.",
            stuck.name(),
            if rules.misere() { "wins" } else { "loses" }
        ),
        (Reason::LastMove, Layout::Piles) => {
            // The handout's computer always wins, so its "I" stands where each name goes.
            let names = [Words(winner.inner_name()), Words(last_mover.inner_name())];
            return handout::write(f, &handout::GAME_OVER.replace('I', "#"), &names);
        }
        // The squares handout gives no cause.
        (Reason::LastMove, Layout::Line) if !rules.misere() => Ok(()),
        (Reason::LastMove, _) => writeln!(f, "{} {took} the last {noun}.", last_mover.name()),
        (Reason::Timeout, _) => writeln!(f, "{} ran out of time.", loser.name()),
        (Reason::Dropped, _) => writeln!(f, "{} did not come back.", loser.name()),
        (Reason::IllegalMoves, _) => writeln!(f, "{} sent too many illegal moves.", loser.name()),
        (Reason::Resigned, _) => writeln!(f, "{} resigned.", loser.name()),
        _ => writeln!(f, "{} left the game.", loser.name()),
    }?;
    match winner {
        Party::Reader => f.write_str(handout::YOU_WIN),
        Party::Computer => f.write_str(handout::I_WIN),
        Party::Other(name) => write!(f, "{name} wins!"),
    }
}

/// The chips handout thanks its player, after a game against the computer that was played out.
fn write_thanks(f: &mut impl Write, view: &Perspective<'_>, winner: Option<By>) -> fmt::Result {
    if view.setup().kind.layout() != Layout::Piles || view.watching || view.game.is_match() {
        return Ok(());
    }
    match winner {
        Some(By::You) => f.write_str("\nThanks for playing. Well done!"),
        Some(By::Opponent) => write!(f, "\n{}", handout::THANKS),
        None => Ok(()),
    }
}

/// How a game ended, in one line.
pub fn summary_of(view: &Perspective<'_>, winner: Option<By>, reason: Reason) -> String {
    let mut text = String::new();
    let _ = write_result(&mut text, view, winner, reason);
    text.replace('\n', " ")
}
