//! Grades the served dialogue, and that dialogue with one thing changed.

use super::FromFile;
use crate::assignment::tests::{HALF, PERFECT, TWO_PEOPLE, any_file};
use crate::assignment::{Handout, Session};
use crate::config::Settings;
use crate::driver::{Conversation, Event, Input, Line};
use crate::grade::Assignment;
use crate::grade::referee::{Habits, play};
use crate::grade::result::{Graded, Status};
use crate::grade::screen::{Program, Reply, Then};
use crate::hub::Hub;
use crate::protocol::Client;
use futures::FutureExt;
use futures::future::BoxFuture;
use proptest::prelude::*;
use std::sync::Arc;
use std::time::Duration;

/// A served assignment as a program.
struct Served {
    handout: Arc<Handout>,
    session: Option<Session>,
    /// Seeds each game, so that the games differ and a test repeats.
    games: u64,
}

impl Program for Served {
    fn reply_to<'a>(&'a mut self, typed: Option<&'a str>) -> BoxFuture<'a, Reply> {
        match (typed, &mut self.session) {
            (Some(typed), Some(session)) => {
                session.handle(Event::Input(Input::Line(Line::Text(typed.into()))))
            }
            _ => {
                self.games += 1;
                let seed = Some(self.games);
                let settings =
                    Settings { seed, think_delay: Duration::ZERO, ..Settings::default() };
                let hub = Arc::new(Hub::new(settings, None));
                self.session = Some(Session::new(self.handout.clone(), hub, Client::Terminal));
            }
        }
        let session = self.session.as_mut().unwrap();
        let output = String::from_utf8(session.take_output().into()).unwrap();
        let then = if session.is_finished() { Then::Ends } else { Then::Asks };
        Box::pin(std::future::ready(Reply { output, then }))
    }
}

/// Grades by one file the dialogue that is served from another.
fn grade(file: &str, served: &str) -> Graded {
    let assignment = FromFile::new(file.parse().unwrap());
    let mut program =
        Served { handout: Arc::new(served.parse().unwrap()), session: None, games: 0 };
    let (rubric, habits) = (assignment.rubric(), Habits::default());
    let play = |case| play(&assignment, case, &mut program, &habits).now_or_never();
    let played: Vec<_> = (0..rubric.cases.len()).map(play).collect();
    Graded::new("served", &rubric, &played, Vec::new())
}

fn assert_full_marks(file: &str) {
    let graded = grade(file, file);
    let marks = (graded.status, graded.score, graded.wording_passed);
    assert_eq!(
        marks,
        (Status::Passed, 100, graded.wording_total),
        "{file}\n{:#?}\n{:#?}",
        graded.problems,
        graded.wording
    );
}

#[test]
fn each_example_gets_full_marks_from_its_own_grader() {
    [TWO_PEOPLE, PERFECT, HALF].into_iter().for_each(assert_full_marks);
}

#[test]
fn a_computer_may_end_the_game_before_any_question() {
    let file = PERFECT.replace("stones 21", "stones 3");
    assert_full_marks(&file.replace("[says]", "first = 'either'\n[says]"));
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::with_cases(24) })]

    #[test]
    fn any_file_gets_full_marks_from_its_own_grader(file in any_file()) {
        prop_assume!(file.parse::<Handout>().is_ok());
        assert_full_marks(&file);
    }
}

#[test]
fn other_words_cost_wording_only() {
    for (file, from, to) in [
        (TWO_PEOPLE, "The bowl has {left} {left|pebble|pebbles}.", "the BOWL has {left} pebbles"),
        (TWO_PEOPLE, "The bowl has {left}", "We are down to {left}"),
        (TWO_PEOPLE, "Player {player} takes how many?", "1, 2 or 3, player {player}?"),
        (TWO_PEOPLE, "Player {loser} took the last one, and loses.", "Player {winner} has won!"),
        (PERFECT, "I help myself to {count}.", "Mine: {count}"),
        (PERFECT, "The coins are mine.", "You lose."),
        (HALF, "Shells on the beach: {left}", "{left} to go"),
        (HALF, "The tide takes {count}", "A wave washes off {count}"),
    ] {
        let graded = grade(file, &file.replace(from, to));
        let marks = (graded.status, graded.score, graded.wording_passed + 1);
        assert_eq!(
            marks,
            (Status::Passed, 100, graded.wording_total),
            "{to}: {:#?}",
            graded.problems
        );
    }
}

#[test]
fn another_rule_fails_and_is_named() {
    for (file, from, to, told) in [
        (TWO_PEOPLE, " misere", "", "won, but the program said otherwise."),
        (TWO_PEOPLE, "max=3", "max=4", "You typed 4 with"),
        (TWO_PEOPLE, "max=3", "max=2", "is allowed, and it was not taken."),
        (TWO_PEOPLE, "[10, 100]", "[9, 100]", "You typed a size of 9, and it was accepted."),
        (TWO_PEOPLE, "[10, 100]", "[10, 99]", "A size of 100 is allowed, and it was refused."),
        (PERFECT, "\"perfect\"", "\"any\"", "The computer could win by taking"),
        (PERFECT, "stones 21", "stones 20", "the pile holds 21, but the program showed 20."),
        (PERFECT, "[says]", "first = 'either'\n[says]", "The player must move first"),
        (HALF, "take=half", "max=100", "which is not allowed."),
        (HALF, "[10, 100]", "[10, 110]", "must begin with 10 to 100."),
        (HALF, "[10, 100]", "[50, 50]", "it was 50 in all 200 games."),
        (HALF, "\"either\"", "\"player\"", "the player started all 200 games."),
    ] {
        let graded = grade(file, &file.replace(from, to));
        let is_told = graded.problems.iter().any(|problem| problem.message.contains(told));
        assert!(graded.status == Status::Failed && is_told, "{to}: {:#?}", graded.problems);
        assert!(graded.score >= 50 || to == "max=2", "{to}: {}", graded.score);
    }
}

#[test]
fn a_verdict_that_cannot_be_read_needs_a_person() {
    let served =
        TWO_PEOPLE.replace("Player {loser} took the last one, and loses.", "{loser} a perdu");
    assert_eq!(grade(TWO_PEOPLE, &served).status, Status::NeedsPerson);
}

#[test]
fn only_the_refusals_that_the_file_asks_for_are_tried() {
    let file = TWO_PEOPLE.replace("[says]", "refuses = ['too_few']\n[says]");
    let graded = grade(&file, &file.replace("max=3", "max=4").replace("[10, 100]", "[1, 200]"));
    assert_eq!((graded.status, graded.score), (Status::Passed, 100));
    assert_eq!(graded.cases.iter().filter(|case| case.name.contains("refused")).count(), 6);
}
