//! The judgements that chips and squares make in the same way.

use super::phrases::{self, GAME_OVER, I_WIN, THANKS, YOU_WIN, skeleton};
use super::reading::{Said, verdicts};
use crate::game::Side;
use crate::grade::assignment::Check;
use crate::grade::referee::{Referee, Stop};
use crate::grade::screen::{Then, letters};
use crate::grade::wording::{self, Line, Phrase};
use crate::program::clip;

/// The lines that a game ends with. A program may wait for Enter after one, with no prompt.
const CLOSING: &[Phrase] = &[GAME_OVER, THANKS, I_WIN, YOU_WIN];

/// Judges replies in the light of the handout's phrases and of this game's opening.
pub struct Judge {
    handout: &'static [Phrase],
    /// What came before the first move: rules and prompts, which say nothing of this game.
    opening: Vec<String>,
}

impl Judge {
    pub fn new(handout: &'static [Phrase]) -> Self {
        Self { handout, opening: Vec::new() }
    }

    pub fn add_opening(&mut self, lines: &[&str]) {
        self.opening.extend(lines.iter().map(|&line| line.to_owned()));
    }

    pub fn is_handouts(&self, line: &str) -> bool {
        phrases::is_among(line, self.handout)
    }

    /// A reply's lines, without those of the opening and without its usual question.
    pub fn news<'a>(&self, mut lines: Vec<&'a str>, then: &Then) -> Vec<&'a str> {
        let question = letters(self.opening.last().map_or("", String::as_str));
        lines.retain(|line| !self.opening.iter().any(|said| said == line));
        lines.pop_if(|last| {
            *then == Then::Asks && !question.is_empty() && letters(last) == question
        });
        lines
    }

    /// Records that something was not said. That is sure only if every line is understood.
    /// `fact` ends in "but".
    pub fn missing(&self, referee: &mut Referee, check: Check, lines: &[&str], fact: &str) {
        let (say, saying) = match check {
            Check::Position => ("show it", "showing it"),
            _ => ("say so", "saying so"),
        };
        match lines.iter().all(|line| self.is_handouts(line)) {
            true => referee.fail(check, format!("{fact} the program did not {say}.")),
            false => referee.unclear(check, format!("{fact} no line could be read as {saying}.")),
        }
    }

    /// Judges the computer's announcement, and returns the move that the program seems to have
    /// made.
    pub fn reply<M: Copy + PartialEq>(
        &self,
        referee: &mut Referee,
        reply: ComputerReply<M>,
        name: impl Fn(M) -> String,
    ) -> Result<M, Stop> {
        let ComputerReply { due, said, drawn, lines, after, fact, is_last } = reply;
        if said.iter().any(|it| it.what == due) {
            referee.pass(Check::Reply);
            return Ok(due);
        }
        let sure = said.iter().find(|it| it.is_plain || Some(it.what) == drawn).map(|it| it.what);
        match (sure, drawn.filter(|&drawn| drawn != due)) {
            (Some(wrong), _) => {
                referee.fail(Check::Reply, format!("{fact} it said {}.", name(wrong)))
            }
            (None, Some(wrong)) => {
                referee.fail(Check::Reply, format!("{fact} it played {}.", name(wrong)));
            }
            (None, None) => {
                referee.still_works(Check::Reply, after)?;
                if !is_last {
                    referee.still_asks(Check::LegalMoves, after, "going on with the game")?;
                }
                self.missing(referee, Check::Reply, lines, &fact);
            }
        }
        if drawn != Some(due) {
            referee.lose_track();
        }
        Ok(drawn.or(sure).unwrap_or(due))
    }

    /// Judges the verdict in the last reply's `lines`, and then that the program ends.
    pub async fn ending(
        &self,
        referee: &mut Referee<'_>,
        lines: &[&str],
        winner: Side,
        noun: &str,
    ) {
        let fact = format!("{} took the last {noun}", ["You", "The computer"][winner]);
        let was_said_midgame = |line: &&str| {
            let shape = skeleton(line);
            referee
                .chatter()
                .any(|said| said == line || !shape.is_empty() && skeleton(said) == shape)
        };
        let (chatter, fresh): (Vec<&str>, Vec<&str>) =
            lines.iter().copied().partition(was_said_midgame);
        let (right, wrong): (Vec<_>, Vec<_>) =
            verdicts(&fresh).into_iter().partition(|(said, _)| said.what == winner);
        let asks_handouts = referee.then == Then::Asks
            && referee
                .lines()
                .last()
                .is_some_and(|last| self.is_handouts(last) && !phrases::is_among(last, CLOSING));
        let has_verdict = !right.is_empty() || !wrong.is_empty();
        let asks_for_move = asks_handouts || !has_verdict && referee.repeats_question();

        let plain_wrong = wrong.iter().find(|(said, _)| said.is_plain).map(|(_, line)| *line);
        let but = format!("{fact} and won, but");
        match plain_wrong {
            Some(line) if right.is_empty() || self.is_handouts(line) => {
                referee.fail(Check::Winner, format!("{but} the program said \"{}\"", clip(line)));
            }
            None if right.iter().any(|(said, _)| said.is_plain || wrong.is_empty()) => {
                referee.pass(Check::Winner);
            }
            _ if has_verdict || !verdicts(&chatter).is_empty() && !asks_for_move => {
                referee
                    .unclear(Check::Winner, format!("{but} the program's verdict is not clear."));
            }
            // A program that plays on has not come to its verdict.
            _ if asks_for_move => {}
            _ => {
                if referee.still_works(Check::Winner, "At the end of the game").is_err() {
                    return;
                }
                self.missing(referee, Check::Winner, &fresh, &but);
            }
        }
        referee.finish(&fact, asks_for_move).await;
    }
}

/// What a reply says about the computer's move.
pub struct ComputerReply<'a, M> {
    pub due: M,
    /// Whether that move ends the game.
    pub is_last: bool,
    pub said: &'a [Said<M>],
    /// The move that the positions show, if they show a legal one.
    pub drawn: Option<M>,
    pub lines: &'a [&'a str],
    /// Such as "After you played X".
    pub after: &'a str,
    /// What the computer should have done, ending in "but".
    pub fact: String,
}

/// Marks a reply's wording. Differences count only if no fault has come up to explain them.
pub fn mark_wording(referee: &mut Referee, handout: &[Line], text: &str) {
    match referee.is_reply_right() {
        true => wording::compare(&mut referee.wording, handout, text),
        false => wording::credit(&mut referee.wording, handout, text),
    }
}

/// How the positions in a reply differ from those that are due.
pub struct Misshown<'a, T> {
    /// The index of the position that was due.
    pub due: usize,
    /// What was shown in its place, if anything.
    pub shown: Option<&'a T>,
}

/// The first way in which `shown` departs from `due`, of which the first `required` must appear.
/// Any position may be shown twice, and so may the one `before` the move.
pub fn misshown<'a, T: PartialEq>(
    shown: &'a [T],
    before: &T,
    due: &[T],
    required: usize,
) -> Option<Misshown<'a, T>> {
    let (mut last, mut next) = (before, 0);
    for (index, position) in shown.iter().enumerate() {
        let is_last = index + 1 == shown.len();
        // A repeat that ends the reply stands where a new position should.
        let is_stale = is_last && next < required && index >= next;
        if due.get(next) == Some(position) {
            (last, next) = (position, next + 1);
        } else if shown.len() == 1 && due.contains(position) {
            return Some(Misshown { due: next, shown: None });
        } else if position != last || is_stale {
            return Some(Misshown { due: next.min(due.len() - 1), shown: Some(position) });
        }
    }
    (next < required).then_some(Misshown { due: next, shown: None })
}
