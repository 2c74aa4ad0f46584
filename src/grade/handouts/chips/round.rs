//! A legal move in chips and the computer's reply.

use crate::game::{ChipRow, Move, Piles, Rules, Side};
use crate::grade::assignment::Check;
use crate::grade::handouts::judge::{ComputerReply, Judge, Misshown, misshown};
use crate::grade::handouts::phrases::{self};
use crate::grade::handouts::reading::{Drawn, announced_takes, names_a_pile};
use crate::grade::referee::{Referee, Stop};
use crate::grade::screen::Then;
use crate::grade::wording::Line;
use crate::text::counted;

/// The round as the rules have it.
pub struct Round {
    before: Piles,
    played: Move,
    reply: Move,
    /// Such as "After you took 1 chip from pile 2".
    after: String,
}

pub fn sizes(piles: Piles) -> [i64; 2] {
    [0, 1].map(|index| piles.counts()[index].into())
}

pub fn piles_lines(piles: Piles) -> Vec<Line> {
    let row = ChipRow::new('O');
    let drawn = piles.numbered().map(|(pile, held)| phrases::PILE.with(&[&pile, &row.draw(held)]));
    std::iter::once(phrases::HEADING.line()).chain(drawn).collect()
}

fn in_words(Move { pile, count }: Move) -> String {
    format!("{} from pile {pile}", counted(count, "chip"))
}

/// A move as numbers that a program may print, which need not be a possible move.
fn as_numbers(Move { pile, count }: Move) -> (i64, i64) {
    (pile.into(), count.into())
}

fn after_numbers(piles: Piles, (pile, count): (i64, i64)) -> Option<Piles> {
    let attempt = Move { pile: pile.try_into().ok()?, count: count.try_into().ok()? };
    Rules::default().play(&piles, attempt).ok()
}

impl Round {
    /// `None` if the player's move leaves the computer nothing to take.
    pub fn new(before: Piles, played: Move) -> Option<Self> {
        let reply = Rules::default().best_move(&before.after(played), Some(played))?;
        Some(Self { before, played, reply, after: format!("After you took {}", in_words(played)) })
    }

    fn middle(&self) -> Piles {
        self.before.after(self.played)
    }

    pub fn end(&self) -> Piles {
        self.middle().after(self.reply)
    }

    pub fn handout(&self) -> Vec<Line> {
        let mut lines = vec![phrases::LEGAL.line()];
        lines.extend(piles_lines(self.middle()));
        lines.push(phrases::THINKING.line());
        lines.push(phrases::TAKES.with(&[&self.reply.count, &self.reply.pile]));
        if self.end().all_taken() {
            lines.extend([phrases::GAME_OVER.line(), phrases::THANKS.line()]);
        } else {
            lines.extend(piles_lines(self.end()));
            lines.extend([phrases::YOUR_TURN.line(), phrases::ASK_PILE.line()]);
        }
        lines
    }

    /// Returns the piles as the program seems to have them afterwards.
    pub async fn judge(
        &self,
        referee: &mut Referee<'_>,
        judge: &Judge,
        drawn: Drawn<'_>,
    ) -> Result<Piles, Stop> {
        let (shown, lines) = (drawn.positions, judge.news(drawn.other_lines, &referee.then));
        let said = announced_takes(&lines, as_numbers(self.played));
        let (before, middle) = (sizes(self.before), sizes(self.middle()));
        let has_unread_piles = lines.iter().any(|it| names_a_pile(it) && !judge.is_handouts(it));

        if said.is_empty() && shown.iter().all(|&position| position == before) {
            referee.still_works(Check::LegalMoves, &self.after)?;
            if referee.then == Then::Asks {
                let played = in_words(self.played);
                let message = format!("You took {played}, which is legal, and it was not played.");
                // A new question may be no refusal, but something like "Are you sure?".
                match referee.repeats_question() {
                    true => referee.fail(Check::LegalMoves, message),
                    false => referee.unclear(Check::LegalMoves, message),
                }
                return Err(Stop);
            }
        } else {
            referee.pass(Check::LegalMoves);
        }

        let drawn = shown.last().and_then(|&last| self.reply_that_leaves(last));
        let mut due = vec![middle];
        due.extend(shown.last().filter(|_| drawn.is_some()));
        if !shown.contains(&middle)
            && let Some(first) = misshown(&shown, &before, &due, 1)
        {
            self.report_piles(referee, first, &due, has_unread_piles)?;
        }

        let fact =
            format!("{}, the computer should take {}, but", self.after, in_words(self.reply));
        let (due, after) = (as_numbers(self.reply), &*self.after);
        let is_last = self.end().all_taken();
        let reply = ComputerReply { due, is_last, said: &said, drawn, lines: &lines, after, fact };
        let name = |(pile, count)| format!("{count} from pile {pile}");
        let made = judge.reply(referee, reply, name)?;
        let end = after_numbers(self.middle(), made).ok_or(Stop)?;

        // The empty piles at the end need not be shown.
        let (due, required) = ([middle, sizes(end)], if end.all_taken() { 1 } else { 2 });
        match misshown(&shown, &before, &due, required) {
            None => referee.pass(Check::Position),
            Some(Misshown { due: 0, shown: None }) => {}
            Some(later) => {
                if later.shown.is_none() {
                    referee.still_works(Check::Position, after)?;
                    referee.still_asks(Check::LegalMoves, after, "asking for your next move")?;
                }
                self.report_piles(referee, later, &due, has_unread_piles)?;
                // Without the last piles, nothing shows that the reply was really made.
                referee.lose_track();
            }
        }
        match end.all_taken() {
            true => judge.ending(referee, &lines, Side::Rival, "chip").await,
            false => {
                referee.still_asks(Check::LegalMoves, after, "asking for your next move")?;
                referee.add_chatter(&lines);
            }
        }
        Ok(end)
    }

    /// The computer's legal move that would leave these piles.
    fn reply_that_leaves(&self, left: [i64; 2]) -> Option<(i64, i64)> {
        let middle = sizes(self.middle());
        let from_each =
            [0, 1].map(|index| (index as i64 + 1, middle[index].saturating_sub(left[index])));
        from_each.into_iter().find(|&it| after_numbers(self.middle(), it).map(sizes) == Some(left))
    }

    fn report_piles(
        &self,
        referee: &mut Referee,
        misshown: Misshown<[i64; 2]>,
        due: &[[i64; 2]],
        has_unread_piles: bool,
    ) -> Result<(), Stop> {
        let after = if misshown.due == 0 { &self.after } else { "After the computer's move" };
        let [one, two] = due[misshown.due];
        let fact = format!("{after}, the piles hold {one} and {two}, but");
        if let Some([one, two]) = misshown.shown {
            referee.fail(Check::Position, format!("{fact} the program showed {one} and {two}."));
            referee.lose_track();
        } else if has_unread_piles {
            referee.unclear(Check::Position, format!("{fact} its drawing could not be read."));
        } else {
            referee.still_works(Check::Position, &self.after)?;
            referee.fail(Check::Position, format!("{fact} the program did not show them."));
        }
        Ok(())
    }
}
