//! Goes over a finished game.

use crate::game::{Game, Hint, Move, Piles, Principle, Side};
use crate::protocol::perspective::{By, Perspective};
use serde::Serialize;
use std::fmt::{self, Write};

/// Of a very long game, this many moves are listed from each end, and as many slips.
const LISTED: usize = 60;

#[derive(Serialize)]
pub struct Review {
    moves: Vec<ReviewedMove>,
    lost_from_start: bool,
    /// A command for a game like this one that the reader can win.
    suggestion: Option<String>,
    #[serde(skip)]
    has_won: bool,
    #[serde(skip)]
    hints: bool,
}

#[derive(Serialize)]
struct ReviewedMove {
    number: usize,
    by: By,
    pile: u8,
    count: u16,
    piles: Piles,
    /// It threw away a win.
    slip: bool,
    /// For a slip, if hints are on: the pile and count that would have kept the win.
    better: Option<(u8, u16)>,
}

fn review_moves(game: &Game, view: &Perspective<'_>, hints: bool) -> Vec<ReviewedMove> {
    let mut moves = Vec::new();
    let mut slips = 0;
    for (number, step) in (1..).zip(game.steps()) {
        let slip = step.threw_away_win;
        slips += usize::from(slip);
        let is_near_an_end = number <= LISTED || number + LISTED > game.moves().len();
        let is_listed = is_near_an_end || (slip && slips <= LISTED);
        if !is_listed {
            continue;
        }
        let better = if slip && hints {
            game.solver().winning_moves(&step.before).first().copied()
        } else {
            None
        };
        moves.push(ReviewedMove {
            number,
            by: view.by(step.side),
            pile: step.played.pile,
            count: step.played.count,
            piles: step.before.after(step.played),
            slip,
            better: better.map(|better| (better.pile, better.count)),
        });
    }
    moves
}

impl Review {
    /// With `hints` off it marks the slips, and keeps the answers and the idea to itself.
    pub fn new(game: &Game, view: &Perspective<'_>, hints: bool, is_locked: bool) -> Self {
        let setup = game.setup();
        let moves = review_moves(game, view, hints);
        let lost_from_start = setup.favourite() != view.game.side;
        let has_won = game.winner() == Some(view.game.side);
        let suggestion = if !lost_from_start || has_won || is_locked {
            None
        } else if view.game.is_match() {
            // In a rematch the other player starts.
            Some("again".to_owned())
        } else {
            Some(setup.with_first(setup.first.other()).title())
        };
        Self { moves, lost_from_start, suggestion, has_won, hints }
    }

    pub(super) fn write(&self, f: &mut impl Write, view: &Perspective<'_>) -> fmt::Result {
        let setup = view.setup();
        writeln!(f, "Review of {}:", setup.title_for(view.game.is_match()))?;
        let parties = [By::You, By::Opponent].map(|by| view.party(by));
        let verb = setup.kind.move_verb().past;
        let mut previous = 0;
        for &ReviewedMove { number, by, pile, count, piles, slip, better } in &self.moves {
            if number != previous + 1 {
                writeln!(f, "     ...")?;
            }
            previous = number;
            let name = |pile, count| setup.name_move(Move { pile, count }, by == By::You);
            let party = parties[by as usize].name();
            let played = name(pile, count);
            writeln!(f, "{number:>3}. {party} {verb} {played}, leaving {piles}.")?;
            match better.map(|(pile, count)| name(pile, count)) {
                Some(better) => {
                    writeln!(f, "     ^ That threw away a win: {better} would have won.")
                }
                None if slip => {
                    writeln!(f, "     ^ That threw away a win. What would have kept it?")
                }
                None => Ok(()),
            }?;
        }
        self.write_verdict(f, view)
    }

    fn write_verdict(&self, f: &mut impl Write, view: &Perspective<'_>) -> fmt::Result {
        // The last slip decided the game, since any earlier one was given back.
        let slip_by = |by| self.moves.iter().rfind(|listed| listed.by == by && listed.slip);
        match (self.lost_from_start, slip_by(By::You), slip_by(By::Opponent)) {
            (true, _, Some(ReviewedMove { number, .. })) if self.has_won => {
                let whose = if view.game.is_match() { "their" } else { "my" };
                write!(f, "You began in a lost position, and won by {whose} slip at move {number}.")
            }
            (true, ..) => self.write_way_out(f, view),
            (false, Some(_), _) if self.has_won => {
                f.write_str("You won, but against perfect play your slip would have lost.")
            }
            (false, Some(_), _) => {
                f.write_str("This game could be won. Type again, and try a better move.")
            }
            (false, None, _) => {
                f.write_str("This game could be won, and no move of yours threw that away.")
            }
        }
    }

    fn write_way_out(&self, f: &mut impl Write, view: &Perspective<'_>) -> fmt::Result {
        let setup = view.setup().as_seen_by(view.game.side);
        let (had, needed) =
            if setup.first == Side::Host { ("first", "second") } else { ("second", "first") };
        write!(
            f,
            "Against perfect play this game was lost from the start, because you went {had}."
        )?;
        let start = Hint::new(setup, setup.start());
        if self.hints && start.winning.is_none() && start.principle == Principle::Mirror {
            f.write_str("\nWith two equal piles, whoever goes second can mirror: copy each move")?;
            f.write_str(" in the other pile.")?;
        }
        match &self.suggestion {
            Some(command) => write!(f, "\nTo go {needed}, and be able to win, type: {command}"),
            None => Ok(()),
        }
    }
}
