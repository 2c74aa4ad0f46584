//! Types a count that must be refused.

use super::follower::Follower;
use crate::assignment::{BadAnswer, Cue, Opponent, Values};
use crate::game::Game;
use crate::grade::assignment::Check;
use crate::grade::referee::Stop;

impl Follower<'_, '_> {
    /// A count is refused if the program asks again, and nothing shows that the game has gone on.
    pub async fn type_bad_count(
        &mut self,
        game: &Game,
        kind: BadAnswer,
        count: i64,
    ) -> Result<(), Stop> {
        let (check, left, mover) =
            (Check::Refuses(kind.in_words()), game.piles().largest(), game.to_move());
        let names_the_mover =
            self.handout.opponent == Opponent::Person && self.reply.only_player() == Some(mover);
        self.answer(count).await;
        let typed = format!("You typed {count} with {left} left");
        let after = format!("After you typed {count} with {left} left");
        self.referee.still_works(check, &after)?;
        let has_played_on = !self.reply.winners().is_empty()
            || self.positions().iter().any(|&shown| shown != i64::from(left));
        if !has_played_on {
            self.referee.still_asks(check, &after, "asking again")?;
        }
        if has_played_on || !self.asks() {
            return Err(self.fail(check, format!("{typed}, and it was accepted.")));
        }
        if self.reply.has(Cue::ComputerMove)
            || self.other_player(mover).is_some()
            || names_the_mover && self.reply.only_player() == Some(mover.other())
        {
            return Err(self.fail(
                check,
                format!("{typed}, and lost your turn instead of being asked again."),
            ));
        }
        self.referee.refused(check);
        self.move_questions.insert(self.referee.question());
        self.expect(&self.handout.cues_to_refuse(), &Values::of(game));
        self.mark_wording();
        Ok(())
    }
}
