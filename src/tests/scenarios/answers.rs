//! What is said to each answer, in the classic games and their variants.

use super::*;

/// After `before`, typing `typed` puts exactly `expected` on the screen.
async fn check(settings: &[(&str, &str)], before: &str, typed: &str, expected: &str) {
    let mut pupil = Class::new(settings).join().await;
    if !before.is_empty() {
        pupil.types(before).await;
    }
    assert_eq!(pupil.types(typed).await, expected, "after {before:?}, {typed:?}");
}

#[tokio::test(start_paused = true)]
async fn chips_errors_are_those_of_the_assignment() {
    let few = "You need at least 2 chips in each pile. Try again.";
    let many = "The most is 1000 chips in each pile. Try again.";
    let number = "Please type a whole number.";
    let short = "Pile 1 does not have that many chips. Try again.";
    let huge = "9".repeat(200);
    for (before, typed, error, prompt) in [
        ("", "1", few, SIZE),
        ("", "-5", few, SIZE),
        ("", "1001", many, SIZE),
        ("", &huge, many, SIZE),
        ("", "1.5", number, SIZE),
        ("", "1,000", number, SIZE),
        ("", "4x", number, SIZE),
        ("5", " 3 ", "3 is not a valid pile number", PILE),
        ("5", "257", "257 is not a valid pile number", PILE),
        ("5", "3 4", "3 is not a valid pile number", PILE),
        ("5", "7\u{202e}b\x07", "7b is not a valid pile number", PILE),
        ("5", "1 6", short, PILE),
        ("5\n1", &huge, short, PILE),
        ("5\n1", "0", "You must take at least one chip.", PILE),
        ("5\n1", "-1", "You must take at least one chip.", PILE),
        ("5\n1", "1 2", number, PILE),
    ] {
        for classic in ["true", "false"] {
            check(&[("classic", classic)], before, typed, &format!("{error}\n{prompt}")).await;
        }
    }
}

#[tokio::test(start_paused = true)]
async fn an_empty_line_repeats_the_prompt_and_classic_has_no_command_but_quit() {
    let classic = [("classic", "true")];
    check(&classic, "5\n2", "", "How many would you like from pile2? ").await;
    check(&classic, "5", "help", &format!("help is not a valid pile number\n{PILE}")).await;
    check(&classic, "5", "Le\u{202e}ft\x07", &format!("Left is not a valid pile number\n{PILE}"))
        .await;
    check(&classic, "", "bot", &format!("Please type a whole number.\n{SIZE}")).await;
    check(&classic, "5\n2", "QUIT", "Goodbye.\n").await;
    for wrong in ["XXXX", "0", "O", "1 2"] {
        let squares = [("classic", "true"), ("game", "squares")];
        check(&squares, "x", wrong, "Please play X, XX or XXX.\nWhat is your next move? ").await;
    }
}

#[tokio::test(start_paused = true)]
async fn variants_refuse_a_move_with_the_reason() {
    let three = "Which pile would you like to take from? (1, 2 or 3) ";
    check(&[], "chips 1 4 5 first=other", "1", &format!("Pile 1 is empty. Try again.\n{three}"))
        .await;
    check(
        &[],
        "chips 3 4 5 max=2",
        "3 3",
        &format!("The most per move is 2 chips. Try again.\n{three}"),
    )
    .await;
    let past =
        "That goes past the last square: only 2 squares left. Try again.\nWhat is your move? ";
    check(&[], "squares 2", "xxx", past).await;
}

#[tokio::test(start_paused = true)]
async fn every_ending_is_true() {
    let class = Class::new(&[]);
    for (typed, ending) in [
        (
            "chips 1 1 1\n1 1\n3 1",
            "you won because you took the last chip.\nThanks for playing. Well done!",
        ),
        ("chips 1 1 misere\n1 1", "you won because I took the last chip."),
        ("chips 1 1 1 misere\n1 1\n3 1", "I won because you took the last chip."),
        ("squares 2 misere\nx", "I play O.\nThe board is XO.\nI filled the last square.\nYou win!"),
        ("squares 3 first=computer", "I go first.\nI play OOO.\nThe board is OOO.\nI win!"),
    ] {
        let screen = class.join().await.types(typed).await;
        assert!(screen.starts_with("Rules: ") && screen.ends_with(MENU), "{screen}");
        shows(&screen, &[ending]);
    }
}

#[tokio::test(start_paused = true)]
async fn a_bad_description_keeps_the_game_at_the_same_question() {
    let mut pupil = Class::new(&[]).join().await;
    let screen = pupil.types("5\n2\nchips 3 4 miser\n5").await;
    shows(
        &screen,
        &["\"miser\" is not an option", "For example: chips", "from pile2? That was a legal move."],
    );
}

#[tokio::test(start_paused = true)]
async fn the_banner_is_short_and_the_menu_takes_numbers_and_words() {
    let mut pupil = Class::new(&[]).join().await;
    let (banner, _) = pupil.first_screen.split_once("Welcome to the game of chips.").unwrap();
    assert!(banner.lines().count() <= 3 && banner.lines().all(|line| line.len() < 80), "{banner}");
    for again in ["yes", "AGAIN", "1"] {
        assert!(pupil.types("2\n1 2").await.ends_with(MENU));
        assert!(pupil.types(again).await.ends_with(SIZE));
    }
    shows(
        &pupil.types("2\n1 2\nmaybe\n4\nxxx\nno").await,
        &["\"maybe\" is not a command", "I win!", "Goodbye.\n", "Ctrl-C"],
    );
    assert!(pupil.is_closed());
}

#[tokio::test(start_paused = true)]
async fn no_line_has_trailing_spaces_and_help_fits_a_terminal() {
    let mut pupil = Class::new(&[]).join().await;
    let help = pupil.types("help").await;
    assert!(help.lines().count() <= 22 && help.lines().all(|line| line.len() < 80), "{help}");
    let screen =
        pupil.types("rules\nwho\nscores\nchips 5 10 1\nhint\n3 1\nresign\nreview\nquit").await;
    assert!(screen.lines().all(|line| !line.ends_with(' ')), "{screen}");
}
