//! Grades the served dialogue of an assignment file, and that dialogue with one thing changed.

use crate::assignment::tests::{HALF, PERFECT, TWO_PEOPLE, any_file};
use crate::assignment::{Assignment, ReadFor};
use crate::config::Settings;
use crate::dialogue::AssignmentDialogue;
use crate::driver::{Conversation, Event, Input, Line};
use crate::hub::Hub;
use crate::protocol::Client;
use crate::tools::grade::properties::grade_simulated;
use crate::tools::grade::{Graded, Rulebook, Status};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::sync::Arc;
use std::time::Duration;

const IN_FRENCH: &str = r#"
game = "stones 12 max=3"
opponent = "any"
[says]
position = "Il {left|reste|en reste} {left} {left|caillou|cailloux}."
ask = "Combien en prenez-vous (1-3) ? "
computer_move = "J'en prends {count}."
player_wins = "Vous avez gagné !"
computer_wins = "Vous avez perdu."
"#;

/// Grades by one file the dialogue that is served from another.
fn grade(file: &str, served: &str) -> Graded {
    let served = Arc::new(Assignment::parse(served, ReadFor::Serving).unwrap());
    let rulebook = Rulebook::of(Assignment::parse(file, ReadFor::Grading).unwrap());
    grade_simulated(rulebook, |seed| {
        let seed = Some(seed as u64);
        let settings = Settings { seed, think_delay: Duration::ZERO, ..Settings::default() };
        let hub = Arc::new(Hub::new(settings, None));
        let mut dialogue = AssignmentDialogue::new(served.clone(), hub, Client::Terminal);
        move |typed: Option<&str>| {
            if let Some(typed) = typed {
                dialogue.handle(Event::Input(Input::Line(Line::Text(typed.into()))));
            }
            (dialogue.take_output(), !dialogue.is_finished())
        }
    })
}

fn without_sentences(file: &str) -> &str {
    file.split_once("[says]").unwrap().0
}

fn assert_full_marks(file: &str, served: &str) {
    let graded = grade(file, served);
    let Graded { status, score, problems, wording, .. } = &graded;
    assert_eq!(
        (*status, *score),
        (Status::Passed, Some(100)),
        "{file}\n{problems:#?}\n{wording:#?}"
    );
}

#[test]
fn each_example_gets_full_marks_from_its_own_grader() {
    for file in [TWO_PEOPLE, PERFECT, HALF, IN_FRENCH] {
        assert_full_marks(file, file);
    }
}

#[test]
fn the_rules_alone_are_enough_to_grade_by() {
    for file in [TWO_PEOPLE, HALF] {
        assert_full_marks(without_sentences(file), file);
    }
}

#[test]
fn a_computer_may_end_the_game_before_any_question() {
    let file =
        PERFECT.replace("stones 21", "stones 3").replace("[says]", "first = 'either'\n[says]");
    assert_full_marks(&file, &file);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::with_cases(24) })]

    #[test]
    fn any_file_gets_full_marks_from_its_own_grader(file in any_file()) {
        prop_assume!(Assignment::parse(&file, ReadFor::Serving).is_ok());
        assert_full_marks(&file, &file);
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
        let expected = (Status::Passed, Some(99), graded.wording_total);
        assert_eq!(marks, expected, "{to}: {:#?}", graded.problems);
    }
}

#[test]
fn another_rule_fails_and_is_named_with_or_without_the_sentences() {
    for (file, from, to, told) in [
        (TWO_PEOPLE, " misere", "", "had won, but the program said \"Player"),
        (TWO_PEOPLE, "max=3", "max=4", "After you typed 4 with"),
        (TWO_PEOPLE, "max=3", "max=2", "which is allowed, the program asked again"),
        (TWO_PEOPLE, "[10, 100]", "[9, 100]", "a size of 9, which is not allowed, the game began"),
        (TWO_PEOPLE, "[10, 100]", "[10, 99]", "a size of 100, which is allowed, the game did not"),
        (PERFECT, "\"perfect\"", "\"any\"", "the computer could win by taking"),
        (PERFECT, "stones 21", "stones 20", "the pile holds 21, but the program showed 20"),
        (PERFECT, "[says]", "first = 'either'\n[says]", "the player must move first"),
        (HALF, "take=half", "max=100", "which is not allowed"),
        (HALF, "[10, 100]", "[10, 130]", "the pile must hold 10 to 100"),
        (HALF, "[10, 100]", "[50, 50]", "left to chance, but it was 50 in all"),
        (HALF, "\"either\"", "\"player\"", "Who starts must be left to chance, but none of"),
    ] {
        for graded_by in [file, without_sentences(file)] {
            let graded = grade(graded_by, &file.replace(from, to));
            let is_told = graded.problems.iter().any(|problem| problem.message.contains(told));
            assert!(
                graded.status == Status::Failed && is_told,
                "{to}\n{graded_by}{:#?}",
                graded.problems
            );
        }
        let score = grade(file, &file.replace(from, to)).score_at_least;
        assert!(score >= 50 || to == "max=100", "{to}: {score}");
    }
}

#[test]
fn in_another_language_only_the_verdict_needs_a_person() {
    let rules = without_sentences(IN_FRENCH);
    let graded = grade(rules, IN_FRENCH);
    assert_eq!(
        (graded.status, graded.score, graded.problems.len()),
        (Status::NeedsPerson, None, 1)
    );
    let question = graded.question.unwrap();
    assert!(
        question.contains("Vous avez gagné") && question.contains("Vous avez perdu"),
        "{question}"
    );
    assert_eq!(graded.score_at_least, 89);

    let verdicts = &IN_FRENCH[IN_FRENCH.find("player_wins").unwrap()..];
    assert_full_marks(&format!("{rules}[says]\n{verdicts}"), IN_FRENCH);
    let cheat = grade(rules, &IN_FRENCH.replace("max=3", "max=4"));
    assert_eq!(cheat.status, Status::Failed);
}

/// Twelve stones, against a computer that takes 1. `round` words what follows a move, given how
/// many are left after that move.
fn grade_twelve(round: fn(i64) -> String, crashing_seed: Option<usize>) -> Graded {
    let file = Assignment::parse("game = 'stones 12 max=3'\nopponent = 'any'", ReadFor::Grading);
    grade_simulated(Rulebook::of(file.unwrap()), |seed| {
        let mut left = 12;
        move |typed: Option<&str>| {
            if Some(seed) == crashing_seed {
                return ("Traceback (most recent call last):\nKeyError: 0\n".into(), false);
            }
            let count = typed.map_or(0, |typed| typed.parse().unwrap_or(0));
            if !(1..=left.min(3)).contains(&count) {
                return ("How many? ".into(), true);
            }
            left -= count + 1;
            match left {
                -1 => ("You win\n".into(), false),
                0 => (round(1) + "I win\n", false),
                _ => (round(left + 1) + "How many? ", true),
            }
        }
    })
}

#[test]
fn a_program_that_shows_no_pile_is_followed_by_its_moves() {
    let graded = grade_twelve(|_| "I take 1\n".into(), None);
    assert_eq!((graded.status, graded.notes.len()), (Status::Passed, 1), "{:#?}", graded.problems);
    let with_false_pile = grade_twelve(|left| format!("I take 1\n{} left\n", 3 * left), None);
    assert_eq!(with_false_pile.status, Status::NeedsPerson);
}

#[test]
fn a_count_that_is_really_the_pile_is_found_by_its_label() {
    let graded =
        grade_twelve(|left| format!("The computer took {left}\n{} left\n", left - 1), None);
    assert!(graded.problems[0].message.contains("which is not allowed"), "{:#?}", graded.problems);
}

#[test]
fn a_computer_that_says_one_move_and_makes_another_fails() {
    let always_two = grade_twelve(|left| format!("I take 2\n{} left\n", left - 1), None);
    let at_random =
        grade_twelve(|left| format!("I take {}\n{} left\n", left % 3 + 1, left - 1), None);
    for graded in [always_two, at_random] {
        assert_eq!(graded.status, Status::Failed, "{:#?}", graded.problems);
    }
}

#[test]
fn a_crash_counts_even_if_it_comes_only_while_the_program_is_being_learned() {
    let graded = grade_twelve(|left| format!("I take 1\n{} left\n", left - 1), Some(100_002));
    assert_eq!(
        (graded.status, graded.problems.len()),
        (Status::Failed, 1),
        "{:#?}",
        graded.problems
    );
}

/// A count that has been typed, and what a program knows when it decides whether to refuse it.
struct Typed {
    count: i64,
    left: i64,
    is_second_try: bool,
}

/// Twelve stones against a computer that takes 1, in a program that is right but for `refuses`.
fn grade_refusals(refuses: fn(Typed) -> bool) -> Graded {
    let file = Assignment::parse("game = 'stones 12 max=3'\nopponent = 'any'", ReadFor::Grading);
    grade_simulated(Rulebook::of(file.unwrap()), |_| {
        let mut left = 12;
        let mut is_second_try = false;
        move |typed: Option<&str>| {
            let Some(typed) = typed else { return ("12 left\nHow many? ".into(), true) };
            let count = typed.parse().unwrap_or(0);
            is_second_try = refuses(Typed { count, left, is_second_try });
            if is_second_try {
                return ("No. How many? ".into(), true);
            }
            left -= count + 1;
            match left {
                ..0 => ("You win\n".into(), false),
                0 => ("I take 1\nI win\n".into(), false),
                _ => (format!("I take 1\n{left} left\nHow many? "), true),
            }
        }
    })
}

fn is_bad(typed: &Typed) -> bool {
    !(1..=typed.left.min(3)).contains(&typed.count)
}

fn failed_checks(graded: &Graded) -> usize {
    graded.checks.iter().filter(|check| check.status == Status::Failed).count()
}

#[test]
fn one_slip_that_lets_in_every_kind_of_bad_count_is_one_problem() {
    let never_checks = grade_refusals(|_| false);
    let checks_once = grade_refusals(|typed| is_bad(&typed) && !typed.is_second_try);
    for graded in [never_checks, checks_once] {
        assert_eq!(graded.problems.len(), 1, "{:#?}", graded.problems);
        assert_eq!(failed_checks(&graded), 3);
    }
}

#[test]
fn two_tests_that_are_missing_are_two_problems() {
    assert!(grade_refusals(|typed| is_bad(&typed)).passes());
    let graded = grade_refusals(|typed| typed.count > 3);
    assert_eq!(graded.problems.len(), 2, "{:#?}", graded.problems);
    assert_eq!(failed_checks(&graded), 2);
}

#[test]
fn a_fault_that_needs_two_bad_counts_at_the_end_is_found_whatever_a_random_computer_does() {
    for run in 0..20 {
        let file = "game = 'stones 12 max=3'\nopponent = 'any'\ngames = 20";
        let rulebook = Rulebook::of(Assignment::parse(file, ReadFor::Grading).unwrap());
        let graded = grade_simulated(rulebook, |seed| {
            let mut rng = fastrand::Rng::with_seed(seed as u64 * 20 + run);
            let mut left = 12;
            let mut follows_too_many = false;
            move |typed: Option<&str>| {
                let Some(typed) = typed else { return ("12 left\nHow many? ".into(), true) };
                let count: i64 = typed.parse().unwrap_or(0);
                let is_let_through = follows_too_many && count < 1;
                follows_too_many = (left + 1..=3).contains(&count);
                if !(1..=left.min(3)).contains(&count) && !is_let_through {
                    return ("No. How many? ".into(), true);
                }
                left -= count;
                if left == 0 {
                    return ("You win\n".into(), false);
                }
                let reply = rng.i64(1..=left.min(3));
                left -= reply;
                let next = if left == 0 { "I win\n" } else { "How many? " };
                (format!("I take {reply}\n{left} left\n{next}"), left > 0)
            }
        });
        assert_eq!(graded.status, Status::Failed, "run {run}");
    }
}

#[test]
fn only_the_refusals_that_the_file_asks_for_are_tried() {
    let file = TWO_PEOPLE.replace("[says]", "refuses = ['too_few']\n[says]");
    let graded = grade(&file, &file.replace("max=3", "max=4").replace("[10, 100]", "[1, 200]"));
    assert_eq!((graded.status, graded.score), (Status::Passed, Some(100)));
    assert_eq!(graded.cases.iter().filter(|case| case.name.contains("refused")).count(), 6);
}
