//! The start of a game: its size, typed or drawn, and who moves first.

use super::follower::Follower;
use crate::assignment::{BadAnswer, Cue, First, Opponent, Slot, Values};
use crate::game::{Game, Side};
use crate::grade::assignment::Check;
use crate::grade::referee::Stop;
use crate::grade::screen::letters;

impl Follower<'_, '_> {
    /// Brings a program that has just started to its first question for a move. `size` is typed if
    /// the handout asks for one, after the `bad_sizes`.
    pub async fn open(&mut self, size: u16, bad_sizes: &[i64]) -> Result<Game, Stop> {
        self.is_unsure = self.reply.has_a_menu();
        let (size, after) = match self.handout.has(Cue::AskSize) {
            true => (
                self.type_size(size, bad_sizes).await?,
                format!("After you typed a size of {size}"),
            ),
            false => (self.read_size()?, "At the start".to_owned()),
        };
        if self.handout.has(Cue::AskSize) && self.reply.has_a_menu() {
            self.try_the_menu().await;
        }
        let first = self.read_starter(size);
        let mut game = self.handout.start(size, first).expect("the size is one of the handout's");
        if !self.handout.has(Cue::AskSize) {
            self.expect(&[Cue::Welcome], &Values::of(&game));
        }
        // With nothing recognised, the question may be for anything.
        self.is_unsure |= self.asks() && !self.shows(size) && self.reply.found.is_empty();
        self.judge_reply(&mut game, None, &after).await?;
        Ok(game)
    }

    /// The referee finds the way past a menu that comes before the size. This is for one after it.
    async fn try_the_menu(&mut self) {
        self.is_unsure = true;
        // A guess that fails is played again, which against a computer could hide a rare cheat.
        if self.handout.opponent == Opponent::Person && !self.reply.has(Cue::Ask) {
            let menu = self.referee.question();
            self.referee.skip_pauses("1", |question| letters(question) != menu).await;
            self.read_again();
        }
    }

    fn has_begun(&self) -> bool {
        [Cue::Position, Cue::ComputerMove].into_iter().any(|cue| self.reply.has(cue))
            || self.reply.has(Cue::Ask)
                && !self.reply.has(Cue::AskSize)
                && !self.reply.has(Cue::BadSize)
    }

    async fn type_size(&mut self, size: u16, bad_sizes: &[i64]) -> Result<u16, Stop> {
        if self.reply.has(Cue::Position) {
            return Err(
                self.fail(Check::Starts, "The game began with no question for its size.".into())
            );
        }
        self.referee.still_asks(Check::Starts, "At the start", "asking for a size")?;
        self.expect(&[Cue::Welcome, Cue::AskSize], &Values::default());
        self.mark_wording();
        let (check, first_question) =
            (Check::Refuses(BadAnswer::BadSize.in_words()), self.referee.question());
        let accepted = |size| format!("You typed a size of {size}, and it was accepted.");
        for &bad in bad_sizes {
            self.answer(bad).await;
            self.referee.still_asks(
                check,
                &format!("After you typed a size of {bad}"),
                "asking again",
            )?;
            if self.has_begun() {
                return Err(self.fail(check, accepted(bad)));
            }
            self.referee.refused(check);
            self.expect(&[Cue::BadSize, Cue::AskSize], &Values::default());
            self.mark_wording();
        }
        let last_question = self.referee.question();
        self.answer(size.into()).await;
        let is_stuck = self.asks() && !self.shows(size) && self.referee.question() == last_question;
        match bad_sizes.last() {
            // The new question was for a move, and the good size has been refused as one.
            Some(&bad)
                if is_stuck && last_question != first_question && !self.reply.has(Cue::BadSize) =>
            {
                Err(self.fail(check, accepted(bad)))
            }
            _ if !self.has_begun()
                && (self.reply.has(Cue::BadSize) || self.reply.has(Cue::AskSize)) =>
            {
                Err(self.fail(
                    Check::LegalMoves,
                    format!("A size of {size} is allowed, and it was refused."),
                ))
            }
            _ => Ok(size),
        }
    }

    /// A size that is fixed is known, and one that is drawn is the first that the program shows.
    fn read_size(&mut self) -> Result<u16, Stop> {
        let sizes = &self.handout.sizes;
        if sizes.len() == 1 {
            return Ok(*sizes.start());
        }
        let allowed = |number: i64| u16::try_from(number).ok().filter(|size| sizes.contains(size));
        let before_a_move = self.reply.found.iter().take_while(|it| it.cue != Cue::ComputerMove);
        let stated = before_a_move.filter_map(|found| found.get(Slot::Left)).next();
        let guessed = self.reply.remarks.iter().find_map(|remark| allowed(remark.number()?));
        // The computer may have moved, in words of its own, before the handout's first position.
        let has_moved = |size: u16, left: i64| {
            let count = i64::from(size).saturating_sub(left);
            self.handout.first != First::Player
                && count > 0
                && self.other_numbers().any(|it| it == count)
        };
        match (stated, guessed) {
            (Some(left), Some(size)) if has_moved(size, left) => Ok(size),
            (Some(left), _) => allowed(left).ok_or_else(|| {
                let (least, most) = (sizes.start(), sizes.end());
                self.fail(
                    Check::Starts,
                    format!("The game began with {left}, and must begin with {least} to {most}."),
                )
            }),
            (None, Some(size)) => {
                self.is_unsure = true;
                Ok(size)
            }
            (None, None) => {
                self.referee.still_works(Check::Position, "At the start")?;
                let has_news = self.news().next().is_some();
                Err(self.unsaid(
                    Check::Position,
                    "At the start, the pile has some size".into(),
                    has_news,
                ))
            }
        }
    }

    fn read_starter(&mut self, size: u16) -> Side {
        self.learn_position(size);
        let has_fallen =
            self.positions().first() == Some(&size.into()) && self.positions().len() > 1;
        let tells_of_a_move = self.positions().last().is_some_and(|&left| {
            let count = i64::from(size).saturating_sub(left);
            count > 0 && self.other_numbers().any(|number| number == count)
        });
        let has_moved = self.reply.has(Cue::ComputerMove);
        match self.handout.first {
            First::Player if has_moved => {
                self.fail(
                    Check::Starts,
                    "The player must move first, but the computer did.".into(),
                );
                Side::Rival
            }
            First::Either if has_moved || has_fallen || tells_of_a_move => Side::Rival,
            First::Computer => Side::Rival,
            _ => Side::Host,
        }
    }
}
