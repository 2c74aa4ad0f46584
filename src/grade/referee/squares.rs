//! A line of play in squares.

use super::{Fault, Misshown, Program, Referee, Then, follow};
use crate::game::{Game, Move, Setup, Side};
use crate::grade::reading::{Shown, boards_and_moves};
use crate::grade::wording::{ASK_MOVE, ASK_NEXT, BOARD, I_WIN, PLAYS, YOU_WIN};
use crate::program::clip;

/// The player's move and the computer's answer, as the rules have them.
struct Round {
    typed: String,
    before: String,
    /// After each side's move.
    boards: Vec<String>,
    answer: Option<String>,
    winner: Option<Side>,
}

pub(super) async fn play(
    referee: &mut Referee<'_, impl Program>,
    moves: &[u16],
) -> Result<(), Fault> {
    referee.answer(None).await;
    referee.opening = referee.text.clone();
    let logic = referee.still_asks("At the start", "asking for your move");
    referee.conclude(logic, &[ASK_MOVE.line()], &referee.text.clone())?;

    let mut game = Game::new(Setup::named("squares"));
    for &count in moves {
        let round = Round::play(&mut game, Move { pile: 1, count });
        referee.answer(Some(&round.typed)).await;
        let mut handout = vec![BOARD.with(&[&round.boards[0]])];
        if let Some(answer) = &round.answer {
            handout.extend([PLAYS.with(&[answer]), BOARD.with(&[&round.boards[1]])]);
        }
        handout.push(round.winner.map_or(ASK_NEXT, |winner| [YOU_WIN, I_WIN][winner]).line());
        let logic = round.judge(referee);
        referee.conclude(logic, &handout, &with_usual_marks(&referee.text))?;
        referee.played.right_moves += 1;
    }
    Ok(())
}

/// The computer's mark may be `o` or `0`, as a chip may.
fn with_usual_marks(text: &str) -> String {
    let redraw = |word: &str| match word.chars().all(|c| "XOo0".contains(c) || !c.is_alphanumeric())
    {
        true => word.replace(['o', '0'], "O"),
        false => word.to_owned(),
    };
    text.split_inclusive(|c: char| !c.is_alphanumeric()).map(redraw).collect()
}

impl Round {
    fn play(game: &mut Game, played: Move) -> Self {
        let (setup, before, mut boards) = (*game.setup(), game.board(Side::Host), Vec::new());
        let mut make = |game: &mut Game, legal, as_x| {
            game.play(legal).expect("the tree has only legal moves");
            boards.push(game.board(Side::Host));
            setup.name_move(legal, as_x)
        };
        let typed = make(game, played, true);
        let answer = game.computer_move(0).map(|answer| make(game, answer, false));
        Self { typed, before, boards, answer, winner: game.winner() }
    }

    fn judge(&self, referee: &Referee<'_, impl Program>) -> Result<(), Fault> {
        let after = format!("After you played {}", self.typed);
        referee.still_works(&after)?;
        let lines = referee.without_opening(referee.lines());
        let has_prompt = referee.then == Then::Asks && lines.last() == referee.lines().last();
        let Shown { boards, moves } = boards_and_moves(&lines, has_prompt, &self.boards[0]);
        let misshown = follow(&boards, &self.before, &self.boards, self.boards.len()).err();
        let board_fault = |misshown: Misshown<String>| {
            let (Misshown::Wrong { due, .. } | Misshown::Missing { due }) = misshown;
            let after = if due == 0 { &*after } else { "After the computer's move" };
            let fact = format!("{after}, the board is {}, but", self.boards[due]);
            match misshown {
                Misshown::Wrong { shown, .. } => {
                    Fault::new("board", format!("{fact} the program showed {}.", clip(shown)))
                }
                _ if boards.is_empty() => referee.unsaid("board", &lines, fact),
                _ => Fault::new("board", format!("{fact} the program did not show it.")),
            }
        };
        if let Some(first @ (Misshown::Wrong { due: 0, .. } | Misshown::Missing { due: 0 })) =
            misshown
        {
            return Err(board_fault(first));
        }
        let due = self.answer.as_ref().map(|answer| answer.len() as i64);
        let wrong = moves.iter().find(|&&count| Some(count) != due);
        let fact =
            |answer| format!("At {}, the computer should play {answer}, but", self.boards[0]);
        match (&self.answer, wrong) {
            (None, Some(_)) => {
                let message = "You filled the last square, but the computer played on.";
                return Err(Fault::new("no end", message.into()));
            }
            (Some(answer), Some(&count)) => {
                let said = if (1..=6).contains(&count) {
                    "O".repeat(count as usize)
                } else {
                    format!("{count} squares")
                };
                return Err(Fault::new("move", format!("{} it said {said}.", fact(answer))));
            }
            (Some(answer), None) if moves.is_empty() => {
                return Err(referee.unsaid("move", &lines, fact(answer)));
            }
            _ => {}
        }
        misshown.map_or(Ok(()), |misshown| Err(board_fault(misshown)))?;
        referee.judge_ending(&lines, self.winner, &after)
    }
}
