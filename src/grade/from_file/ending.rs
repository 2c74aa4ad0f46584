//! Judges the verdict, and the end of the program.

use super::cases::name_of;
use super::follower::Follower;
use super::reply::Remark;
use crate::assignment::Opponent;
use crate::game::{Game, Side};
use crate::grade::assignment::Check;
use crate::grade::handouts::verdicts;
use crate::grade::referee::Stop;

impl Follower<'_, '_> {
    pub(super) async fn judge_ending(
        &mut self,
        game: &Game,
        winner: Side,
        after: &str,
    ) -> Result<(), Stop> {
        let last = name_of(self.handout, game.to_move().other());
        let (fact, plays_on) = (format!("The last move was {last}'s"), self.asks_for_a_move());
        if self.declared_winners().is_empty() {
            self.referee.still_works(Check::Winner, after)?;
        }
        let reply = self.referee.text.clone();
        self.referee.finish(&fact, plays_on).await;
        self.faults += usize::from(plays_on);
        self.read_again();
        let fact = format!("{fact}, so {} won", name_of(self.handout, winner));
        match &self.declared_winners()[..] {
            // That it played on is the one fault.
            [] if plays_on => {}
            [] => {
                let has_news = !self.reply.remarks.iter().all(|remark| self.is_old(remark));
                self.unsaid(Check::Winner, fact, has_news);
            }
            declared if declared.iter().all(|&side| side == Some(winner)) => {
                self.referee.pass(Check::Winner);
                // The game was played out, even if none of its positions could be read.
                self.referee.pass(Check::LegalMoves);
            }
            _ => drop(self.fail(Check::Winner, format!("{fact}, but the program said otherwise."))),
        }
        self.referee.text = reply;
        Ok(())
    }

    /// The program's own words are read only if it has none of the handout's verdicts.
    fn declared_winners(&self) -> Vec<Option<Side>> {
        let stated = self.reply.winners();
        let remarks = self.reply.remarks.iter().filter(|remark| !self.is_old(remark));
        match self.handout.opponent {
            _ if !stated.is_empty() => stated,
            Opponent::Person => remarks.flat_map(Remark::winners).map(Some).collect(),
            _ => {
                let said = verdicts(&self.referee.lines()).into_iter().map(|(said, _)| said);
                said.filter(|said| said.is_plain).map(|said| Some(said.what)).collect()
            }
        }
    }
}
