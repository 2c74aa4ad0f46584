//! The squares assignment: every line of play against a perfect computer.

use super::judge::{ComputerReply, Judge, Misshown, mark_wording, misshown};
use super::phrases::{ASK_MOVE, ASK_NEXT, BOARD, I_WIN, OF_SQUARES, PLAYS, YOU_WIN};
use super::reading::{Shown, boards_and_moves};
use crate::game::{Game, Move, Setup, Side, Tree};
use crate::grade::assignment::{Assignment, Case, Check, Rubric, SourceRules};
use crate::grade::referee::{Referee, Stop};
use crate::grade::screen::{Then, lines_of};
use crate::grade::wording::Line;
use crate::program::clip;
use futures::future::BoxFuture;

const SOURCE_RULES: SourceRules = SourceRules {
    names: &["no loop", "a comment at the top"],
    script: concat!(include_str!("rules/source.py"), include_str!("rules/squares.py")),
};
const ZERO_FOR_O: &str = "The computer's mark is the digit 0, and the handout's is the letter O.";

pub struct Squares {
    /// Each case's name, and how many squares the player fills each turn.
    scripts: Vec<(String, Vec<u16>)>,
}

impl Default for Squares {
    fn default() -> Self {
        let setup = Setup::named("squares");
        let tree = Tree::grow(setup, usize::MAX, 100).expect("six squares have a small tree");
        let leaves = (0..tree.nodes.len()).filter(|&node| tree.nodes[node].children.is_empty());
        let script = |leaf: usize| {
            let mut moves: Vec<_> =
                tree.lineage(leaf).filter_map(|it| tree.nodes[it].played).collect();
            moves.reverse();
            let typed: Vec<_> = moves.iter().map(|&played| setup.name_move(played, true)).collect();
            let winner = tree.nodes[leaf].winner.expect("a whole tree ends in results");
            let name = format!("{}: the {} wins", typed.join(" then "), winner.against_computer());
            (name, moves.iter().map(|played| played.count).collect())
        };
        Self { scripts: leaves.map(script).collect() }
    }
}

impl Assignment for Squares {
    fn rubric(&self) -> Rubric {
        use Check::{Ends, LegalMoves, Position, Reply, Starts, Winner};
        let case = |(name, _): &(String, _)| Case { name: name.clone(), refusals: Vec::new() };
        Rubric {
            cases: self.scripts.iter().map(case).collect(),
            checks: vec![Starts, Position, LegalMoves, Reply, Winner, Ends],
            phrases: OF_SQUARES.iter().map(|phrase| phrase.name).collect(),
            rules: Vec::new(),
            source_rules: Some(SOURCE_RULES),
        }
    }

    fn play<'a>(
        &'a self,
        case: usize,
        referee: &'a mut Referee<'_>,
    ) -> BoxFuture<'a, Result<(), Stop>> {
        Box::pin(play(referee, &self.scripts[case].1))
    }
}

async fn play(referee: &mut Referee<'_>, script: &[u16]) -> Result<(), Stop> {
    let started = referee.start("asking for your move").await;
    mark_wording(referee, &[ASK_MOVE.line()], &referee.text.clone());
    started?;
    let mut judge = Judge::new(OF_SQUARES);
    judge.add_opening(&referee.lines());

    let (mut game, mut script) = (Game::new(Setup::named("squares")), script.iter().copied());
    while game.winner().is_none() {
        // After a wrong reply the script may not fit the game, and one square always does.
        let count = script.next().filter(|&count| after(&game, count).is_some()).unwrap_or(1);
        let round = Round::new(game, count);
        referee.answer(&"X".repeat(count.into())).await;
        referee.skip_pauses("", |line| judge.is_handouts(line)).await;
        let outcome = round.judge(referee, &judge).await;
        let text = with_usual_marks(&referee.text);
        if words(&referee.text).any(has_zero_for_o) {
            referee.note(ZERO_FOR_O);
        }
        mark_wording(referee, &round.handout(), &text);
        game = outcome?;
    }
    Ok(())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|c: char| !c.is_alphanumeric())
}

fn has_zero_for_o(word: &str) -> bool {
    word.starts_with(['X', 'x']) && word.contains('0')
}

/// The computer's mark may be `o` or `0`, as a chip may.
fn with_usual_marks(text: &str) -> String {
    let is_marks = |word: &str| word.chars().all(|c| "XOo0".contains(c) || !c.is_alphanumeric());
    let redraw =
        |word: &str| if is_marks(word) { word.replace(['o', '0'], "O") } else { word.to_owned() };
    words(text).map(redraw).collect()
}

/// The game once that many squares are filled, if that is a legal move.
fn after(game: &Game, count: impl TryInto<u16>) -> Option<Game> {
    let mut game = game.clone();
    game.play(Move { pile: 1, count: count.try_into().ok()? }).ok()?;
    Some(game)
}

fn board(game: &Game) -> String {
    game.board(Side::Host)
}

fn name_reply(count: i64) -> String {
    if (1..=6).contains(&count) { "O".repeat(count as usize) } else { format!("{count} squares") }
}

/// The player's move and the computer's reply, as the rules have them.
struct Round {
    before: Game,
    middle: Game,
    /// How many squares the computer fills, unless the player has filled the last.
    reply: Option<i64>,
    /// Such as "After you played X".
    after: String,
}

impl Round {
    fn new(before: Game, count: u16) -> Self {
        let middle = after(&before, count).expect("the player's move is legal");
        let reply = middle.clone().computer_move(0).map(|reply| reply.count.into());
        let after = format!("After you played {}", "X".repeat(count.into()));
        Self { before, middle, reply, after }
    }

    fn handout(&self) -> Vec<Line> {
        let mut lines = vec![BOARD.with(&[&board(&self.middle)])];
        let end = self.reply.and_then(|count| Some((count, after(&self.middle, count)?)));
        if let Some((count, end)) = &end {
            lines.extend([PLAYS.with(&[&name_reply(*count)]), BOARD.with(&[&board(end)])]);
        }
        let winner = end.map_or(self.middle.winner(), |(_, end)| end.winner());
        lines.push(winner.map_or(ASK_NEXT, |winner| [YOU_WIN, I_WIN][winner]).line());
        lines
    }

    /// Returns the game as the program seems to have it afterwards.
    async fn judge(&self, referee: &mut Referee<'_>, judge: &Judge) -> Result<Game, Stop> {
        let text = words(&referee.text).map(|word| match has_zero_for_o(word) {
            true => word.replace('0', "O"),
            false => word.to_owned(),
        });
        let text: String = text.collect();
        let all = lines_of(&text);
        let lines = judge.news(all.clone(), &referee.then);
        let has_prompt = referee.then == Then::Asks && lines.last() == all.last();
        let middle = board(&self.middle);
        let Shown { boards, moves } = boards_and_moves(&lines, has_prompt, &middle);
        let before = board(&self.before);

        if moves.is_empty() && boards.iter().all(|shown| *shown == before) {
            referee.still_works(Check::LegalMoves, &self.after)?;
        } else {
            referee.pass(Check::LegalMoves);
        }
        let drawn = boards.last().and_then(|last| last.strip_prefix(&middle));
        let drawn = drawn.filter(|added| (1..=6).contains(&added.len()) && !added.contains('X'));
        let drawn = drawn.map(|added| added.len() as i64);
        let with_reply = |count| middle.clone() + &name_reply(count);
        let mut due = vec![middle.clone()];
        due.extend(drawn.or(self.reply).map(with_reply));
        if let Some(first @ Misshown { due: 0, .. }) = misshown(&boards, &before, &due, 1)
            && (first.shown.is_none() || !boards.contains(&middle))
        {
            let unread = if boards.is_empty() { &lines[..] } else { &[] };
            self.report_board(referee, judge, first, &due, unread)?;
        }

        let mut end = self.middle.clone();
        if let Some(due) = self.reply {
            let fact = format!("At {middle}, the computer should play {}, but", name_reply(due));
            let is_last = after(&end, due).is_some_and(|end| end.winner().is_some());
            let reply = ComputerReply {
                due,
                is_last,
                said: &moves,
                drawn,
                lines: &lines,
                after: &self.after,
                fact,
            };
            end = after(&end, judge.reply(referee, reply, name_reply)?).ok_or(Stop)?;
        } else if drawn.is_some() || moves.iter().any(|said| said.is_plain) {
            let message = "You filled the last square, but the computer played on.";
            referee.fail(Check::Ends, message.into());
            referee.lose_track();
        }
        let mut due = vec![middle, board(&end)];
        due.dedup();
        match misshown(&boards, &before, &due, due.len()) {
            None => referee.pass(Check::Position),
            Some(Misshown { due: 0, shown: None }) => {}
            Some(later) => self.report_board(referee, judge, later, &due, &[])?,
        }

        match end.winner() {
            Some(winner) => judge.ending(referee, &lines, winner, "square").await,
            None => {
                referee.still_asks(Check::LegalMoves, &self.after, "asking for your next move")?;
                referee.add_chatter(&lines);
            }
        }
        Ok(end)
    }

    /// `unread` has the lines that may show the board in a way that is not understood.
    fn report_board(
        &self,
        referee: &mut Referee,
        judge: &Judge,
        misshown: Misshown<String>,
        due: &[String],
        unread: &[&str],
    ) -> Result<(), Stop> {
        let after = if misshown.due == 0 { &self.after } else { "After the computer's move" };
        let fact = format!("{after}, the board is {}, but", due[misshown.due]);
        if let Some(shown) = misshown.shown {
            let message = format!("{fact} the program showed {}.", clip(shown));
            // A 0 may also stand for an empty square.
            match words(&referee.text).any(has_zero_for_o) && shown.len() == 6 {
                true => referee.unclear(Check::Position, message),
                false => referee.fail(Check::Position, message),
            }
            referee.lose_track();
        } else {
            referee.still_works(Check::Position, &self.after)?;
            judge.missing(referee, Check::Position, unread, &fact);
            // Without the last board, nothing shows that the reply was really made.
            if !unread.is_empty() || misshown.due > 0 {
                referee.lose_track();
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cases_are_the_seven_lines_of_play() {
        let cases = Squares::default().rubric().cases;
        assert_eq!((cases.len(), &*cases[5].name), (7, "XX then XXX: the player wins"));
    }
}
