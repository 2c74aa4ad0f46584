//! Plays one case against a program, and stops at the first thing that is wrong.

mod chips;
mod squares;

use super::cases::{Case, Script};
use super::reading::{as_shown, verdicts};
use super::wording::{Line, Marks, is_handouts};
use crate::game::{Kind, Side};
use crate::program::{Crash, clip};
use std::time::Duration;

/// The program under test.
pub trait Program {
    /// Types a line, if there is one, and waits for all of the reply.
    async fn reply_to(&mut self, typed: Option<&str>) -> Reply;
}

#[derive(Clone, Debug)]
pub struct Reply {
    pub output: String,
    pub then: Then,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Then {
    Asks,
    Ends,
    Crashes(Crash),
    Floods,
    Spins,
    Hangs(Duration),
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub message: String,
    /// Faults that share any of these are taken to have one cause.
    pub causes: Vec<String>,
    /// The output could not be read, so it may be right.
    pub needs_person: bool,
    /// It used up its time or memory, which would be slow to see again.
    pub is_costly: bool,
}

/// One game, as far as it was right.
#[derive(Clone, Debug, Default)]
pub struct Played {
    pub fault: Option<Fault>,
    pub note: Option<&'static str>,
    /// With what was typed in `[[ ]]`.
    pub screen: String,
    pub lines_typed: usize,
    pub right_moves: usize,
    pub wording: Marks,
    /// How many different questions could have been for either a pile or a count.
    pub doubts: usize,
}

struct Referee<'a, P> {
    program: &'a mut P,
    kind: Kind,
    played: Played,
    /// The last reply as it was shown, and what the program did next.
    text: String,
    then: Then,
    /// What came before the first move: rules and prompts, which say nothing of this game.
    opening: String,
}

/// A set bit in `second_guesses` takes that doubtful question the less likely way.
pub async fn play(case: &Case, program: &mut impl Program, second_guesses: u32) -> Played {
    let kind = if matches!(case.script, Script::Chips(_)) { Kind::Chips } else { Kind::Squares };
    let (played, text, opening) = Default::default();
    let mut referee = Referee { program, kind, played, text, then: Then::Asks, opening };
    let outcome = match &case.script {
        Script::Chips(steps) => chips::play(&mut referee, steps, second_guesses).await,
        Script::Squares(moves) => squares::play(&mut referee, moves).await,
    };
    Played { fault: outcome.err(), ..referee.played }
}

/// What stays the same when a question comes again with other numbers.
fn letters(line: &str) -> String {
    line.to_lowercase().replace(|c: char| !c.is_alphabetic(), "")
}

impl Fault {
    fn new(cause: &str, message: String) -> Self {
        Self { message, causes: vec![cause.to_owned()], needs_person: false, is_costly: false }
    }

    fn unreadable(cause: &str, message: String) -> Self {
        Self { needs_person: true, ..Self::new(cause, message) }
    }

    fn also_from(mut self, cause: &str) -> Self {
        self.causes.push(cause.to_owned());
        self
    }
}

impl<P: Program> Referee<'_, P> {
    async fn answer(&mut self, typed: Option<&str>) {
        if let Some(typed) = typed {
            self.played.screen.push_str(&format!("[[{typed}]]\n"));
            self.played.lines_typed += 1;
        }
        let Reply { output, then } = self.program.reply_to(typed).await;
        self.text = match &then {
            Then::Crashes(crash) => as_shown(output.get(..crash.start).unwrap_or(&output)),
            // The start shows what is repeated, and the rest would only be slow to read.
            Then::Floods => as_shown(&output).lines().take(8).map(|it| clip(it) + "\n").collect(),
            _ => as_shown(&output),
        };
        self.then = then;
        self.played.screen.push_str(&self.text);
    }

    fn lines(&self) -> Vec<&str> {
        self.text.lines().map(str::trim).filter(|line| !line.is_empty()).collect()
    }

    fn without_opening<'t>(&self, mut lines: Vec<&'t str>) -> Vec<&'t str> {
        let question = letters(self.opening.trim_end().lines().last().unwrap_or_default());
        lines.retain(|line| !self.opening.lines().any(|said| said.trim() == *line));
        lines.pop_if(|last| {
            self.then == Then::Asks && !question.is_empty() && letters(last) == question
        });
        lines
    }

    /// `after` begins a sentence, as "After you typed 3" does.
    fn still_works(&self, after: &str) -> Result<(), Fault> {
        let (cause, what, is_costly) = match &self.then {
            Then::Asks | Then::Ends => return Ok(()),
            Then::Crashes(crash) => {
                let cause = crash.place.as_ref().map_or("crash", String::as_str);
                let is_memory =
                    ["MemoryError", "bad_alloc"].iter().any(|it| crash.error.contains(it));
                (cause, crash.to_string(), is_memory)
            }
            Then::Floods => ("flood", "printed without end, and was stopped.".into(), false),
            Then::Spins => (
                "time",
                "computed without end, and was stopped. Look for an endless loop.".into(),
                true,
            ),
            Then::Hangs(time) => {
                let time = humantime::format_duration(*time);
                (
                    "time",
                    format!("neither asked a question nor ended in {time}, and was stopped."),
                    true,
                )
            }
        };
        Err(Fault { is_costly, ..Fault::new(cause, format!("{after}, the program {what}")) })
    }

    fn still_asks(&self, after: &str, instead_of: &str) -> Result<(), Fault> {
        self.still_works(after)?;
        match self.then {
            Then::Asks => Ok(()),
            _ => Err(Fault::new(
                "end",
                format!("{after}, the program ended instead of {instead_of}."),
            )),
        }
    }

    /// Wording is held against a reply only where its logic is right.
    fn conclude(
        &mut self,
        logic: Result<(), Fault>,
        handout: &[Line],
        text: &str,
    ) -> Result<(), Fault> {
        match logic {
            Ok(()) => self.played.wording.compare(handout, text),
            Err(_) => self.played.wording.credit(handout, text),
        }
        logic
    }

    /// For something that should have been said. A line that is not understood may have said it.
    fn unsaid(&self, cause: &str, lines: &[&str], message: String) -> Fault {
        let (say, saying) = match cause {
            "piles" => ("show them", "showing them"),
            "board" => ("show it", "showing it"),
            _ => ("say so", "saying so"),
        };
        match lines.iter().all(|line| is_handouts(line, self.kind)) {
            true => Fault::new(cause, format!("{message} the program did not {say}.")),
            false => {
                Fault::unreadable(cause, format!("{message} no line could be read as {saying}."))
            }
        }
    }

    /// Judges the end of a reply to a legal move: one right verdict and an end, or else neither.
    fn judge_ending(&self, lines: &[&str], winner: Option<Side>, after: &str) -> Result<(), Fault> {
        let declared = verdicts(lines);
        let Some(winner) = winner else {
            if let Some((_, line)) = declared.first() {
                let message =
                    format!("The game was not over, but the program said \"{}\"", clip(line));
                return Err(Fault::new("end", message));
            }
            return self.still_asks(after, "asking for your next move");
        };
        let fact =
            format!("{} took the last {}", ["You", "The computer"][winner], self.kind.noun());
        if let Some((_, line)) = declared.iter().find(|(side, _)| *side != winner) {
            let message = format!("{fact} and won, but the program said \"{}\"", clip(line));
            return Err(Fault::new("verdict", message));
        }
        if self.then == Then::Asks {
            let message =
                format!("{fact}, so the game was over, but the program asked another question.");
            return Err(Fault::new("no end", message));
        }
        match declared[..] {
            [] => Err(self.unsaid("verdict", lines, format!("{fact} and won, but"))),
            [first, ref others @ ..] if others.contains(&first) => {
                Err(Fault::new("verdict", "The winner was declared twice.".into()))
            }
            _ => Ok(()),
        }
    }
}

/// How the positions in a reply differ from those that are due.
enum Misshown<'a, T> {
    Wrong { due: usize, shown: &'a T },
    Missing { due: usize },
}

/// Any position may be shown twice, and so may the one before the move. Those after the first
/// `required` may be left out.
fn follow<'a, T: PartialEq>(
    shown: &'a [T],
    before: &T,
    due: &[T],
    required: usize,
) -> Result<(), Misshown<'a, T>> {
    let (mut last, mut next) = (before, 0);
    for (index, position) in shown.iter().enumerate() {
        let is_last = index + 1 == shown.len();
        if due.get(next) == Some(position) {
            (last, next) = (position, next + 1);
        } else if due.iter().skip(next).any(|later| later == position) && index == 0 && is_last {
            return Err(Misshown::Missing { due: next });
        } else if position != last || is_last && next < required && index >= next {
            return Err(Misshown::Wrong { due: next.min(due.len() - 1), shown: position });
        }
    }
    if next < required { Err(Misshown::Missing { due: next }) } else { Ok(()) }
}
