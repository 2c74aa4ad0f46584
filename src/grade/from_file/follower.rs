//! Follows one game on a program's screen, and judges each reply against the rules.

use super::cases::name_of;
use super::reply::{Players, Remark, Reply};
use crate::assignment::{Cue, Handout, Opponent, Slot, Values};
use crate::game::{Game, Move, Side};
use crate::grade::assignment::Check;
use crate::grade::referee::{Referee, Stop};
use crate::grade::screen::Then;
use crate::grade::wording::{self, Line};
use std::collections::BTreeSet;

pub struct Follower<'a, 'r> {
    pub(super) handout: &'a Handout,
    pub(super) referee: &'a mut Referee<'r>,
    players: Players,
    pub(super) reply: Reply,
    /// The shapes of the remarks with which this program shows the position.
    position_shapes: BTreeSet<String>,
    /// The remarks of earlier replies. One that comes again tells nothing new.
    heard: BTreeSet<String>,
    /// The questions with which it has asked for a move.
    pub(super) move_questions: BTreeSet<String>,
    /// What the handout would have printed in this reply.
    due: Vec<Line>,
    /// The start of the game was guessed, and no move has yet borne the guess out.
    pub(super) is_unsure: bool,
    pub(super) faults: usize,
}

impl<'a, 'r> Follower<'a, 'r> {
    /// The program has just been started.
    pub fn new(handout: &'a Handout, referee: &'a mut Referee<'r>) -> Self {
        let players = Players::new(handout, referee.names());
        Self {
            reply: Reply::read(handout, &players, &referee.text),
            handout,
            referee,
            players,
            position_shapes: BTreeSet::new(),
            heard: BTreeSet::new(),
            move_questions: BTreeSet::new(),
            due: Vec::new(),
            is_unsure: false,
            faults: 0,
        }
    }

    pub(super) async fn answer(&mut self, number: i64) {
        self.referee.answer(&number.to_string()).await;
        self.heard.extend(self.reply.remarks.drain(..).map(|remark| remark.clause.text));
        self.read_again();
    }

    pub(super) fn read_again(&mut self) {
        self.reply = Reply::read(self.handout, &self.players, &self.referee.text);
    }

    pub(super) fn asks(&self) -> bool {
        self.referee.then == Then::Asks
    }

    pub(super) fn expect(&mut self, cues: &[Cue], values: &Values) {
        let line = |&cue: &Cue| Some(Line::new(cue.in_words(), self.handout.text(cue, values)?));
        self.due.extend(cues.iter().filter_map(line));
    }

    /// Wording is held against a reply only while the game's logic is right.
    pub(super) fn mark_wording(&mut self) {
        let due = std::mem::take(&mut self.due);
        match self.faults {
            0 => wording::compare(&mut self.referee.wording, &due, &self.referee.text),
            _ => wording::credit(&mut self.referee.wording, &due, &self.referee.text),
        }
    }

    pub(super) fn fail(&mut self, check: Check, message: String) -> Stop {
        if self.is_unsure {
            return self.unclear(check, message);
        }
        self.faults += 1;
        self.referee.fail(check, message);
        Stop
    }

    pub(super) fn unclear(&mut self, check: Check, message: String) -> Stop {
        self.faults += 1;
        self.referee.unclear(check, message);
        self.referee.lose_track();
        Stop
    }

    /// Whether a remark has been made before, or only shows the position.
    pub(super) fn is_old(&self, remark: &Remark) -> bool {
        self.heard.contains(&remark.clause.text) || self.position_shapes.contains(&remark.shape())
    }

    /// The remarks that could hold news of the game.
    pub(super) fn news(&self) -> impl Iterator<Item = &Remark> {
        self.reply.remarks.iter().filter(|remark| {
            let is_question = self.asks() && remark.clause.is_on_last_line;
            !self.is_old(remark)
                && (!remark.numbers.is_empty() || !is_question && remark.players().next().is_none())
        })
    }

    /// The numbers in remarks that are not known to show the position.
    pub(super) fn other_numbers(&self) -> impl Iterator<Item = i64> {
        let remarks = self.reply.remarks.iter();
        let others = remarks.filter(|remark| !self.position_shapes.contains(&remark.shape()));
        others.flat_map(|remark| remark.numbers.iter().copied())
    }

    pub(super) fn asks_for_a_move(&self) -> bool {
        let question = self.referee.question();
        let is_known = !question.is_empty() && self.move_questions.contains(&question);
        self.asks() && (is_known || self.reply.has(Cue::Ask) || self.says_only(Cue::AskAgain))
    }

    /// For something that should have been said. A remark that is not understood may have said it.
    pub(super) fn unsaid(&mut self, check: Check, fact: String, has_news: bool) -> Stop {
        match has_news {
            true => self.unclear(check, format!("{fact}, but no line could be read as saying so.")),
            false => self.fail(check, format!("{fact}, but the program did not say so.")),
        }
    }

    /// Each number that is shown as the pile, in order and without repeats.
    pub(super) fn positions(&self) -> Vec<i64> {
        let stated = self.reply.found.iter().filter_map(|it| Some((it.place, it.get(Slot::Left)?)));
        let remarks = self.reply.remarks.iter();
        let reworded = remarks.filter(|remark| self.position_shapes.contains(&remark.shape()));
        let reworded = reworded.filter_map(|it| Some((it.clause.place, it.number()?)));
        let mut shown: Vec<_> = stated.chain(reworded).collect();
        shown.sort_by_key(|&(place, _)| place);
        shown.dedup_by_key(|&mut (_, left)| left);
        shown.into_iter().map(|(_, left)| left).collect()
    }

    /// If just one remark has that number, it is how the program words the position.
    pub(super) fn learn_position(&mut self, left: u16) {
        let remarks = self.reply.remarks.iter().filter(|it| it.number() == Some(left.into()));
        if let [only] = remarks.collect::<Vec<_>>()[..]
            && !self.positions().contains(&left.into())
        {
            self.position_shapes.insert(only.shape());
        }
    }

    pub(super) fn shows(&self, left: u16) -> bool {
        self.positions().contains(&left.into()) || self.reply.mentions(left)
    }

    /// Types a legal move, and judges the reply.
    pub async fn play(&mut self, game: &mut Game, count: u16) -> Result<(), Stop> {
        let (before, mover) = (game.piles().largest(), game.to_move());
        game.play(Move { pile: 1, count }).expect("the grader's move is legal");
        self.answer(count.into()).await;
        let after = match self.handout.opponent {
            Opponent::Person => {
                format!("After {} took {count} of {before}", name_of(self.handout, mover))
            }
            _ => format!("After you took {count} of {before}"),
        };
        let left = game.piles().largest();
        if self.referee.text.trim().is_empty() {
            self.referee.still_works(Check::LegalMoves, &after)?;
        }
        if self.seems_to_refuse(before, left) {
            let message = format!("Taking {count} of {before} is allowed, and it was not taken.");
            return Err(self.fail(Check::LegalMoves, message));
        }
        let faults = self.faults;
        self.judge_reply(game, Some(before), &after).await?;
        if self.faults == faults || self.reply.has(Cue::Ask) {
            self.is_unsure = false;
            self.referee.pass(Check::LegalMoves);
        }
        Ok(())
    }

    fn seems_to_refuse(&self, before: u16, left: u16) -> bool {
        let shown = self.positions();
        let complains = [Cue::BadMove, Cue::AskAgain].into_iter().any(|cue| self.says_only(cue));
        self.asks()
            && (shown == [i64::from(before)] || shown.is_empty() && complains && !self.shows(left))
    }

    /// Whether some text is that sentence, and could be no other.
    fn says_only(&self, cue: Cue) -> bool {
        let found = &self.reply.found;
        let is_alone = |place| found.iter().all(|it| it.place != place || it.cue == cue);
        found.iter().any(|it| it.cue == cue && is_alone(it.place))
    }

    /// Judges a reply from the position of `game`, through any move of the computer's, to the
    /// next question or the end. `before` is the pile before the move that was typed.
    pub(super) async fn judge_reply(
        &mut self,
        game: &mut Game,
        before: Option<u16>,
        after: &str,
    ) -> Result<(), Stop> {
        let first = game.piles().largest();
        // A size that the player has just typed need not be said back to them.
        let may_be_unsaid = before.is_none() && self.handout.has(Cue::AskSize);
        let mut piles = vec![(first, game.winner().is_none() && !may_be_unsaid)];
        self.expect(self.handout.cues_at(game), &Values::of(game));
        if game.winner().is_none() {
            self.learn_position(first);
        }
        if self.handout.is_computers_turn(game) {
            // A wrong first position would make the computer's move look wrong too.
            if let Some(&shown) =
                self.positions().iter().find(|&&it| Some(it) != before.map(i64::from))
                && shown > first.into()
            {
                return Err(self.misshown(after, first, shown));
            }
            self.judge_computers_move(game, after)?;
            self.expect(&[Cue::ComputerMove], &Values::of(game));
            self.expect(self.handout.cues_at(game), &Values::of(game));
            piles.push((game.piles().largest(), game.winner().is_none()));
        }
        if game.winner().is_none() {
            self.judge_going_on(game, before.is_none(), after)?;
        }
        self.judge_positions(before, &piles, after)?;
        match game.winner() {
            Some(winner) => self.judge_ending(game, winner, after).await?,
            None => self.judge_whose_turn(game.to_move(), after),
        }
        self.mark_wording();
        Ok(())
    }

    fn misshown(&mut self, after: &str, due: u16, shown: i64) -> Stop {
        self.fail(
            Check::Position,
            format!("{after}, the pile holds {due}, but the program showed {shown}."),
        );
        self.referee.lose_track();
        Stop
    }

    /// `piles` are those that the reply passes through, each with whether it must be shown.
    fn judge_positions(
        &mut self,
        before: Option<u16>,
        piles: &[(u16, bool)],
        after: &str,
    ) -> Result<(), Stop> {
        let allowed: Vec<_> = before.into_iter().chain(piles.iter().map(|it| it.0)).collect();
        let (shown, mut still_allowed) = (self.positions(), allowed.iter());
        let wrong = shown.iter().find(|&&it| !still_allowed.any(|&due| it == i64::from(due)));
        let unshown = |&&(left, _): &&(u16, bool)| !shown.contains(&left.into());
        if let Some(&wrong) = wrong {
            let (due, _) = piles.iter().find(unshown).unwrap_or(&piles[piles.len() - 1]);
            self.misshown(after, *due, wrong);
        } else if let Some((left, _)) =
            piles.iter().find(|(left, must)| *must && !self.shows(*left))
        {
            self.referee.still_works(Check::Position, after)?;
            let has_news = self.news().next().is_some();
            self.unsaid(Check::Position, format!("{after}, the pile holds {left}"), has_news);
        } else if piles.iter().any(|&(left, _)| self.shows(left)) {
            self.referee.pass(Check::Position);
        }
        Ok(())
    }

    fn judge_going_on(&mut self, game: &Game, is_opening: bool, after: &str) -> Result<(), Stop> {
        self.referee.still_works(Check::LegalMoves, after)?;
        // An opening may state the rules in the very words of a verdict.
        let declares = !is_opening && !self.reply.winners().is_empty();
        if declares || !self.asks() {
            let what = if declares { "declared a winner" } else { "ended" };
            let left = game.piles().largest();
            let message = format!("{after}, the game goes on with {left}, but the program {what}.");
            return Err(
                self.fail(if is_opening { Check::LegalMoves } else { Check::Ends }, message)
            );
        }
        self.move_questions.insert(self.referee.question());
        Ok(())
    }

    /// The number of a player that the handout's sentences show, if it is not the mover's.
    pub(super) fn other_player(&self, mover: Side) -> Option<i64> {
        let last = self.reply.numbers(Slot::Player).last();
        last.filter(|&player| self.handout.opponent == Opponent::Person && player != [1, 2][mover])
    }

    fn judge_whose_turn(&mut self, mover: Side, after: &str) {
        let fact = format!("{after}, it is {}'s turn", name_of(self.handout, mover));
        let question = self.reply.remarks.iter().filter(|remark| remark.clause.is_on_last_line);
        let named: Vec<_> = question.flat_map(Remark::players).collect();
        if let Some(player) = self.other_player(mover) {
            self.fail(Check::Position, format!("{fact}, but the program asked player {player}."));
            self.referee.lose_track();
        } else if self.handout.opponent == Opponent::Person && named == [mover.other()] {
            self.unclear(
                Check::Position,
                format!("{fact}, but the question names the other player."),
            );
        }
    }
}
