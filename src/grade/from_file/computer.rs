//! Reads and judges the move of a program's computer.

use super::follower::Follower;
use crate::assignment::{Cue, Opponent, Slot};
use crate::game::{Game, Move};
use crate::grade::assignment::Check;
use crate::grade::referee::Stop;
use std::collections::BTreeSet;

impl Follower<'_, '_> {
    /// Plays the computer's move in `game`, if it is legal.
    pub(super) fn judge_computers_move(
        &mut self,
        game: &mut Game,
        after: &str,
    ) -> Result<(), Stop> {
        let left = game.piles().largest();
        let announced = self.reply.found.iter().filter(|found| found.cue == Cue::ComputerMove);
        let count = match announced.filter_map(|found| found.get(Slot::Count)).collect::<Vec<_>>()[..]
        {
            [count] => count,
            [] => self.infer_computers_move(game, after)?,
            _ => return Err(self.fail(Check::Reply, format!("{after}, the computer moved twice."))),
        };
        let winning = game.solver().winning_moves(game.piles());
        let legal = u16::try_from(count).ok().map(|count| Move { pile: 1, count });
        let Some(played) = legal.filter(|&played| game.play(played).is_ok()) else {
            let message = format!("The computer took {count} of {left}, which is not allowed.");
            return Err(self.fail(Check::Reply, message));
        };
        match winning.first() {
            Some(best)
                if self.handout.opponent == Opponent::Perfect && !winning.contains(&played) =>
            {
                let best = best.count;
                let message = format!(
                    "The computer could win by taking {best} of {left}, but it took {count}."
                );
                self.fail(Check::Reply, message);
            }
            _ => self.referee.pass(Check::Reply),
        }
        Ok(())
    }

    /// A move in the program's own words is the number by which the pile then falls.
    fn infer_computers_move(&mut self, game: &Game, after: &str) -> Result<i64, Stop> {
        let (rules, left) = (game.setup().rules(), game.piles().largest());
        let said: BTreeSet<_> = self.other_numbers().collect();
        if let Some(&shown) = self.positions().last().filter(|&&shown| shown < left.into()) {
            let count = i64::from(left).saturating_sub(shown);
            if !said.contains(&count) {
                let has_news = self.news().next().is_some();
                self.unsaid(Check::Reply, format!("The computer took {count} of {left}"), has_news);
            }
            return Ok(count);
        }
        let fits = |&count: &u16| match rules.most_from(left - count) {
            0 => !self.asks_for_a_move(),
            _ => self.asks() && self.reply.mentions(left - count),
        };
        let counts = (1..=left).filter(|&count| said.contains(&count.into())).filter(fits);
        match counts.collect::<Vec<_>>()[..] {
            [count] => Ok(count.into()),
            // In "3 taken, 5 left" either number fits, and the move is told first.
            [one, other] if one + other == left => {
                let is_either = |number: &i64| [one, other].map(i64::from).contains(number);
                self.other_numbers().find(is_either).ok_or(Stop)
            }
            _ => {
                self.referee.still_works(Check::Reply, after)?;
                if !self.asks() && rules.takes(left).all(|count| rules.most_from(left - count) > 0)
                {
                    let message =
                        format!("{after}, no move could end the game, but the program ended.");
                    return Err(self.fail(Check::Ends, message));
                }
                let (fact, has_news) =
                    (format!("{after}, the computer must move"), self.news().next().is_some());
                Err(self.unsaid(Check::Reply, fact, has_news))
            }
        }
    }
}
