//! Types an assignment's answers into a program, and keeps the account of what went right and wrong.

use super::assignment::{Assignment, Check};
use super::played::{Fault, Marks, Played};
use super::screen::{Program, Then, letters, lines_of};
use crate::program::clip;
use std::collections::BTreeSet;

/// The answer to a question about the player's name. A verdict that uses it can still be read.
pub const NAME: &str = "Player";
/// For the questions before a game in turn, since two people may share the keyboard.
pub const NAMES: [&str; 3] = [NAME, "Robin", "Sasha"];
/// Tried in turn on a question that comes after the game.
const WAYS_TO_DECLINE: [&str; 4] = ["n", "no", "", "q"];
const MAX_PAUSES: usize = 3;

/// The game cannot be followed any further. Its fault is already recorded.
#[derive(Debug)]
pub struct Stop;

/// How a program departs from the handout's order of questions, as far as is known.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Habits {
    /// The answers to the questions that come before the game.
    pub opening: Vec<&'static str>,
    /// The guesses to make the less likely way.
    pub reversed_guesses: BTreeSet<String>,
    /// The guesses that the first case has proved right.
    pub settled_guesses: BTreeSet<String>,
    /// What the program said in the middle of the first case.
    pub chatter: Vec<String>,
}

pub struct Referee<'a> {
    /// The last reply, as it was shown.
    pub text: String,
    pub then: Then,
    pub wording: Marks,
    pub rules: Marks,
    program: &'a mut dyn Program,
    habits: &'a Habits,
    played: Played,
    /// The guesses that may yet be wrong, each with how many lines had been typed at the time.
    guesses: Vec<(String, usize)>,
    game: Game,
}

/// What is forgotten when a case starts another game.
#[derive(Default)]
struct Game {
    screen: String,
    lines_typed: usize,
    /// The questions that were taken for part of an opening, or for a pause.
    asides: BTreeSet<String>,
    /// The game's own questions that have been answered.
    questions: BTreeSet<String>,
    /// A program that refuses everything must not earn these, so they wait for a good answer.
    unconfirmed_refusals: Vec<Check>,
    /// The refusals that came just before the last reply.
    recent_refusals: Vec<Check>,
    /// Whether the last reply took a legal move, and whether it had a fault.
    has_moved: bool,
    has_reply_fault: bool,
    is_track_lost: bool,
    /// The opening typed a number or answered a bare "> ", so it may have made the first move.
    is_opening_doubtful: bool,
}

pub async fn play(
    assignment: &dyn Assignment,
    case: usize,
    program: &mut dyn Program,
    habits: &Habits,
) -> Played {
    let (text, wording, rules, played, guesses, game) = Default::default();
    let then = Then::Asks;
    let mut referee =
        Referee { text, then, wording, rules, program, habits, played, guesses, game };
    let (Ok(()) | Err(Stop)) = assignment.play(case, &mut referee).await;
    Played { wording: referee.wording, rules: referee.rules, ..referee.played }
}

/// Talking to the program.
impl Referee<'_> {
    /// Begins a game, and answers any questions that come before it. `first_question` completes
    /// the words "ended instead of".
    pub async fn start(&mut self, first_question: &str) -> Result<(), Stop> {
        self.begin(first_question, false).await
    }

    /// As [`Self::start`]. With `may_end`, the program need not come to a question, because its
    /// computer may finish the game with the first move.
    pub async fn begin(&mut self, first_question: &str, may_end: bool) -> Result<(), Stop> {
        self.game = Game::default();
        self.exchange(None).await;
        let may_end = may_end && !self.lines().is_empty();
        self.played.is_inert = self.then == Then::Ends && !may_end;
        let mut after = "At the start".to_owned();
        for &answer in &self.habits.opening {
            self.still_asks(Check::Starts, &after, first_question)?;
            let asked = self.last_line();
            let is_number = answer.starts_with(|c: char| c.is_ascii_digit());
            self.game.is_opening_doubtful |= is_number || letters(&self.text).is_empty();
            self.answer_aside(answer).await;
            after = format!("After \"{asked}\"");
            self.note_answer("Before the game", &asked, answer);
        }
        if !(may_end && self.then == Then::Ends) {
            self.still_asks(Check::Starts, &after, first_question)?;
        }
        self.pass(Check::Starts);
        Ok(())
    }

    /// Answers one of the game's own questions.
    pub async fn answer(&mut self, typed: &str) {
        // A question that is now the game's own was never an aside.
        self.played.is_misread |= self.game.asides.contains(&self.question());
        if self.game.has_moved && self.is_reply_right() {
            self.settle_guesses();
        }
        self.game.questions.insert(self.question());
        if self.game.unconfirmed_refusals.is_empty() {
            self.game.recent_refusals.clear();
        }
        (self.game.has_moved, self.game.has_reply_fault) = (false, false);
        self.exchange(Some(typed)).await;
    }

    /// Gets past questions such as "Press Enter to go on", if that reads the program better.
    /// This makes guesses.
    pub async fn skip_pauses(&mut self, answer: &str, is_the_games: impl Fn(&str) -> bool) {
        for _ in 0..MAX_PAUSES {
            let (asked, topic) = (self.last_line(), format!("pause: {}", self.question()));
            let is_new = self.then == Then::Asks && !self.repeats_question();
            if !is_new || is_the_games(&asked) || !self.guess(topic, false) {
                return;
            }
            let answer = choices(&asked).map_or(answer, |(yes, _)| yes);
            self.answer_aside(answer).await;
            // A program that wanted a number crashes at once on anything else.
            self.played.is_misread |=
                matches!(self.then, Then::Crashes(_)) && self.last_line() == asked;
            self.note_answer("During the game", &asked, answer);
        }
    }

    /// Judges that the program ends, once any question after the game is declined. `fact` says who
    /// made the last move.
    pub async fn finish(&mut self, fact: &str, asks_for_move: bool) {
        if self.still_works(Check::Ends, "At the end of the game").is_err() {
            return;
        }
        if self.then == Then::Ends {
            return self.pass(Check::Ends);
        }
        let is_playing = |it: &Self| it.repeats_question() && !it.question().is_empty();
        let asks_on = format!("{fact}, so the game was over, but the program asked");
        if asks_for_move || is_playing(self) {
            return self.fail(Check::Ends, format!("{asks_on} another question."));
        }
        let asked = self.last_line();
        // The way out comes last, as in "Again (Y/N)?" or "1 to play again, 2 to stop".
        let last_number = asked.rsplit(|c: char| !c.is_ascii_digit()).find(|it| !it.is_empty());
        let offered = choices(&asked).map(|(_, no)| no).or(last_number);
        for answer in offered.into_iter().chain(WAYS_TO_DECLINE) {
            self.answer_aside(answer).await;
            if self.then == Then::Ends {
                self.note(format!(
                    "After the game it waits for an answer, which was declined: \"{asked}\""
                ));
                return self.pass(Check::Ends);
            }
            if self.then != Then::Asks || is_playing(self) {
                break;
            }
        }
        self.unclear(Check::Ends, format!("{asks_on} \"{asked}\", which could not be declined."));
    }

    /// Answers a question that is no part of the game, so that the reply goes on.
    async fn answer_aside(&mut self, typed: &str) {
        self.game.asides.extend(Some(self.question()).filter(|it| !it.is_empty()));
        let before = std::mem::take(&mut self.text);
        self.exchange(Some(typed)).await;
        self.text = format!("{before}\n{}", self.text);
    }

    async fn exchange(&mut self, typed: Option<&str>) {
        if let Some(typed) = typed {
            self.game.screen.push_str(&format!("[[{typed}]]\n"));
            self.game.lines_typed += 1;
        }
        let reply = self.program.reply_to(typed).await;
        (self.text, self.then) = (reply.shown(), reply.then);
        self.game.screen.push_str(&self.text);
    }

    fn note_answer(&mut self, when: &str, asked: &str, answer: &str) {
        let answer = if answer.is_empty() { "Enter".into() } else { format!("\"{answer}\"") };
        self.note(format!("{when} it asks \"{asked}\", which was answered with {answer}."));
    }

    /// The names that the program was given before the game, in order.
    pub fn names(&self) -> &[&'static str] {
        let opening = &self.habits.opening;
        if NAMES.starts_with(opening) { opening } else { &[] }
    }

    /// The last reply's lines, without empty ones.
    pub fn lines(&self) -> Vec<&str> {
        lines_of(&self.text)
    }

    /// The letters of the last reply's last line.
    pub fn question(&self) -> String {
        letters(self.lines().last().unwrap_or(&""))
    }

    /// Whether the program is asking something that it has asked before in this game.
    pub fn repeats_question(&self) -> bool {
        self.then == Then::Asks && self.game.questions.contains(&self.question())
    }

    fn last_line(&self) -> String {
        clip(self.lines().last().unwrap_or(&""))
    }

    /// Settles a doubt about what a question means. If a fault follows, the case is played again
    /// with the other answer, and the better game counts.
    pub fn guess(&mut self, topic: String, is_likely: bool) -> bool {
        let answer = is_likely != self.habits.reversed_guesses.contains(&topic);
        if !self.habits.settled_guesses.contains(&topic) {
            self.guesses.retain(|(earlier, _)| *earlier != topic);
            self.guesses.push((topic, self.game.lines_typed));
        }
        answer
    }

    /// A move has gone right, which it could not have after a wrong guess about an earlier reply.
    fn settle_guesses(&mut self) {
        let earlier = self.guesses.extract_if(.., |(_, typed)| *typed < self.game.lines_typed);
        self.played.settled_guesses.extend(earlier.map(|(topic, _)| topic));
    }
}

/// The two answers that a question offers, as in "(y/n)".
fn choices(question: &str) -> Option<(&str, &str)> {
    let (before, after) = question.rsplit_once('/')?;
    let is_gap = |c: char| !c.is_alphabetic();
    let (yes, no) =
        (before.trim_end().rsplit(is_gap).next()?, after.trim_start().split(is_gap).next()?);
    (!yes.is_empty() && !no.is_empty()).then_some((yes, no))
}

/// Keeping the account.
impl Referee<'_> {
    pub fn pass(&mut self, check: Check) {
        self.played.passed.insert(check);
        if check == Check::LegalMoves {
            self.played.legal_moves += 1;
            self.game.has_moved = true;
            self.confirm_refusals();
        }
    }

    /// A bad answer was refused. That counts once the program has taken a good one.
    pub fn refused(&mut self, check: Check) {
        self.game.unconfirmed_refusals.push(check);
        self.game.recent_refusals.push(check);
    }

    /// The program has taken a good answer. Passing [`Check::LegalMoves`] implies it.
    pub fn confirm_refusals(&mut self) {
        self.played.passed.extend(self.game.unconfirmed_refusals.drain(..));
    }

    pub fn fail(&mut self, check: Check, message: String) {
        self.record(self.fault(check, message));
    }

    /// What the program printed could not be read, so a person must judge it.
    pub fn unclear(&mut self, check: Check, message: String) {
        self.record(Fault { needs_person: true, ..self.fault(check, message) });
    }

    /// After a fault that leaves the program's state in doubt. What goes right in the rest of the
    /// game still counts, and what goes wrong is taken to follow from that fault.
    pub fn lose_track(&mut self) {
        self.game.is_track_lost = !self.played.faults.is_empty();
    }

    /// Whether the last reply had no fault, and followed none that leaves the game in doubt.
    pub fn is_reply_right(&self) -> bool {
        !self.game.has_reply_fault && !self.game.is_track_lost
    }

    /// Remembers lines that came in the middle of a game, and so are no verdict.
    pub fn add_chatter(&mut self, lines: &[&str]) {
        self.played.chatter.extend(lines.iter().map(|&line| line.to_owned()));
    }

    pub fn chatter(&self) -> impl Iterator<Item = &String> {
        self.played.chatter.iter().chain(&self.habits.chatter)
    }

    /// A remark that costs nothing.
    pub fn note(&mut self, text: impl Into<String>) {
        self.played.notes.push(text.into());
    }

    /// Fails the check if the program has crashed or run away. `after` begins a sentence, as
    /// "After you typed 3" does.
    pub fn still_works(&mut self, check: Check, after: &str) -> Result<(), Stop> {
        let Some(breakdown) = self.then.breakdown() else { return Ok(()) };
        let crash_site = match &self.then {
            Then::Crashes(crash) => crash.place.clone(),
            _ => None,
        };
        let fault = self.fault(check, format!("{after}, the program {breakdown}"));
        self.record(Fault { crash_site, is_costly: self.then.is_costly(), ..fault });
        Err(Stop)
    }

    /// Fails the check unless the program is waiting for an answer.
    pub fn still_asks(&mut self, check: Check, after: &str, instead_of: &str) -> Result<(), Stop> {
        self.still_works(check, after)?;
        if self.then == Then::Ends {
            self.fail(check, format!("{after}, the program ended instead of {instead_of}."));
            return Err(Stop);
        }
        Ok(())
    }

    fn fault(&self, check: Check, message: String) -> Fault {
        Fault {
            check,
            message,
            needs_person: false,
            is_costly: false,
            crash_site: None,
            after_refusals: if check.is_refusal() {
                Vec::new()
            } else {
                self.game.recent_refusals.clone()
            },
            legal_moves_before: self.played.legal_moves,
            lines_typed: self.game.lines_typed,
            screen: self.game.screen.clone(),
        }
    }

    fn record(&mut self, fault: Fault) {
        self.game.has_reply_fault = true;
        self.played.is_misread |= self.game.is_opening_doubtful && self.played.legal_moves <= 1;
        let is_known = |known: &Fault| {
            known.check == fault.check && (fault.needs_person || !known.needs_person)
        };
        let is_news = !self.game.is_track_lost && !self.played.faults.iter().any(is_known);
        // A runaway is always recorded, because it explains why later cases are skipped.
        if is_news || fault.is_costly {
            self.played.faults.push(fault);
            let suspects = self.guesses.iter().map(|(topic, _)| topic.clone());
            self.played.suspect_guesses.extend(suspects);
        }
    }
}
