//! Goes over a finished game.

use super::game::Party;
use crate::dialogue::message::{By, Review, ReviewedMove, View};
use crate::game::{Game, Kind, Move};
use std::fmt::{self, Write};

/// Of a very long game, this many moves are listed from each end, and as many marked ones.
const LISTED: usize = 60;

impl<'a> Review<'a> {
    pub fn new(game: &'a Game, view: &View<'_>) -> Self {
        let (setup, mut marked) = (game.setup(), 0);
        let listed = (1..).zip(game.steps()).filter(|(number, step)| {
            marked += usize::from(step.threw_away_win);
            *number <= LISTED
                || number + LISTED > game.moves().len()
                || step.threw_away_win && marked <= LISTED
        });
        let moves = listed.map(|(number, step)| {
            let better =
                setup.rules().winning_moves(&step.before).next().filter(|_| step.threw_away_win);
            ReviewedMove {
                number,
                by: view.by(step.side),
                pile: step.played.pile,
                count: step.played.count,
                piles: step.before.after(step.played),
                better: better.map(|better| (better.pile, better.count)),
            }
        });
        Self { moves: moves.collect(), lost_from_start: setup.favourite() != view.seat.side, game }
    }

    pub(super) fn write(&self, f: &mut impl Write, view: &View<'_>) -> fmt::Result {
        let setup = self.game.setup().as_seen_by(view.seat.side);
        writeln!(f, "Review of {setup}:")?;
        let parties = [By::You, By::Opponent].map(|by| view.party(by));
        let mut previous = 0;
        for &ReviewedMove { number, by, pile, count, piles, better } in &self.moves {
            if std::mem::replace(&mut previous, number) + 1 != number {
                writeln!(f, "     ...")?;
            }
            let name = |pile, count| setup.name_move(Move { pile, count }, by == By::You);
            let (party, verb) =
                (&parties[by as usize], if setup.kind == Kind::Chips { "took" } else { "played" });
            writeln!(
                f,
                "{number:>3}. {} {verb} {}, leaving {piles}.",
                party.name(),
                name(pile, count)
            )?;
            if let Some((pile, count)) = better {
                writeln!(f, "     ^ That threw away a win: {} would have won.", name(pile, count))?;
            }
        }
        let has_erred =
            self.moves.iter().any(|listed| listed.by == By::You && listed.better.is_some());
        if self.lost_from_start {
            let command = if matches!(parties[1], Party::Computer) { "" } else { "match " };
            writeln!(
                f,
                "Against perfect play this game was lost from the start, whatever you did."
            )?;
            write!(
                f,
                "For one that you can win, type: {command}{}",
                setup.with_first(setup.first.other())
            )
        } else if has_erred {
            f.write_str("This game could be won. Type again, and try the better move.")
        } else {
            f.write_str("This game could be won, and no move of yours threw that away.")
        }
    }
}
