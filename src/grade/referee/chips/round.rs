//! A legal move in chips and the computer's answer, as the rules have them.

use crate::game::{ChipRow, Move, Piles, Rules, Side};
use crate::grade::reading::{ChipStyle, announced_takes, positions};
use crate::grade::referee::{Fault, Misshown, Program, Referee, Then, follow};
use crate::grade::wording::{self, Line};
use crate::text::counted;

pub struct Round {
    before: Piles,
    played: Move,
    answer: Move,
}

pub fn sizes(piles: Piles) -> [i64; 2] {
    [0, 1].map(|index| piles.counts()[index].into())
}

pub fn piles_lines(piles: Piles) -> Vec<Line> {
    let row = ChipRow::new('O');
    let drawn = piles.numbered().map(|(pile, held)| wording::PILE.with(&[&pile, &row.draw(held)]));
    std::iter::once(wording::HEADING.line()).chain(drawn).collect()
}

fn in_words(Move { pile, count }: Move) -> String {
    format!("{} from pile {pile}", counted(count, "chip"))
}

impl Round {
    pub fn play(before: Piles, played: Move) -> Self {
        let answer = Rules::default().best_move(&before.after(played), Some(played));
        Self { before, played, answer: answer.expect("one move cannot empty both piles") }
    }

    fn middle(&self) -> Piles {
        self.before.after(self.played)
    }

    pub fn end(&self) -> Piles {
        self.middle().after(self.answer)
    }

    pub fn handout(&self) -> Vec<Line> {
        let mut lines = vec![wording::LEGAL.line()];
        lines.extend(piles_lines(self.middle()));
        lines.push(wording::THINKING.line());
        lines.push(wording::TAKES.with(&[&self.answer.count, &self.answer.pile]));
        if self.end().all_taken() {
            lines.extend([wording::GAME_OVER.line(), wording::THANKS.line()]);
        } else {
            lines.extend(piles_lines(self.end()));
            lines.extend([wording::YOUR_TURN.line(), wording::ASK_PILE.line()]);
        }
        lines
    }

    pub(super) fn judge(
        &self,
        referee: &Referee<'_, impl Program>,
        mut style: Option<ChipStyle>,
    ) -> Result<(), Fault> {
        let after = format!("After you took {}", in_words(self.played));
        referee.still_works(&after)?;
        let (shown, others) = positions(&referee.lines(), &mut style);
        let others = referee.without_opening(others);
        let pair = |Move { pile, count }| (i64::from(pile), i64::from(count));
        let mut takes = announced_takes(&others, self.played.pile.into());
        takes.retain(|take| take.is_named || (take.pile, take.count) != pair(self.played));

        let (before, is_over) = (sizes(self.before), self.end().all_taken());
        if takes.is_empty() && shown.iter().all(|&it| it == before) && referee.then == Then::Asks {
            let message = format!(
                "You took {}, which is legal, and it was not played.",
                in_words(self.played)
            );
            return Err(Fault::new("good move", message));
        }
        let due = [self.middle(), self.end()].map(sizes);
        let misshown = follow(&shown, &before, &due, if is_over { 1 } else { 2 }).err();
        let piles_fault = |misshown: Misshown<[i64; 2]>| {
            let (Misshown::Wrong { due: index, .. } | Misshown::Missing { due: index }) = misshown;
            let after = if index == 0 { &after } else { "After the computer's move" };
            let [one, two] = due[index];
            let fact = format!("{after}, the piles hold {one} and {two}, but");
            match misshown {
                Misshown::Wrong { shown: &[one, two], .. } => {
                    Fault::new("piles", format!("{fact} the program showed {one} and {two}."))
                }
                _ if index == 1 && referee.then == Then::Ends => {
                    Fault::new("end", format!("{fact} the program ended."))
                }
                _ => {
                    let mut unread = others.clone();
                    unread.retain(|line| line.to_lowercase().starts_with("pile"));
                    match unread.is_empty() {
                        true => {
                            Fault::new("piles", format!("{fact} the program did not show them."))
                        }
                        false => Fault::unreadable(
                            "piles",
                            format!("{fact} its drawing could not be read."),
                        ),
                    }
                }
            }
        };
        if let Some(first @ (Misshown::Wrong { due: 0, .. } | Misshown::Missing { due: 0 })) =
            misshown
        {
            return Err(piles_fault(first));
        }
        let fact = format!("{after}, the computer should take {}, but", in_words(self.answer));
        if let Some(wrong) = takes.iter().find(|it| (it.pile, it.count) != pair(self.answer)) {
            let message = format!("{fact} it said {} from pile {}.", wrong.count, wrong.pile);
            return Err(Fault::new("move", message));
        }
        if takes.is_empty() {
            return Err(referee.unsaid("move", &others, fact));
        }
        // A computer's move that is not made also keeps the game from ending.
        misshown.map_or(Ok(()), |misshown| Err(piles_fault(misshown).also_from("no end")))?;
        referee.judge_ending(&others, is_over.then_some(Side::Rival), &after)
    }
}
