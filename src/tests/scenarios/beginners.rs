//! What a beginner types, and what they are told.

use super::*;

#[tokio::test(start_paused = true)]
async fn words_get_the_classic_error_and_then_the_nearest_command_or_help() {
    let mut pupil = Class::new(&[]).join().await;
    let pointer = "Type help to see what you can type.";
    for (typed, advice) in [
        ("hlep", "Did you mean: help"),
        ("rule", "Did you mean: rules"),
        ("how do i play", pointer),
    ] {
        assert_eq!(
            pupil.types(typed).await,
            format!("Please type a whole number.\n{advice}\n{SIZE}")
        );
    }
    pupil.types("2").await;
    assert_eq!(
        pupil.types("hello").await,
        format!("hello is not a valid pile number\n{pointer}\n{PILE}")
    );
    pupil.types("1 2").await;
    let one_line = "\"sqaures 21\" is not a command here. Did you mean: squares 21\n";
    assert_eq!(pupil.types("sqaures 21").await, format!("{one_line}{MENU}"));
    shows(&pupil.types("help misère").await, &["whoever takes the last one loses", MENU]);
    shows(&pupil.types("help max=3").await, &["may take at most 3"]);
}

#[tokio::test(start_paused = true)]
async fn the_position_can_be_asked_for_and_squares_come_with_rules_and_a_count() {
    let mut pupil = Class::new(&[]).join().await;
    pupil.types("3").await;
    for word in ["board", "piles", "Show."] {
        shows(&pupil.types(word).await, &["Pile 1: OOO\nPile 2: OOO\n", PILE]);
    }
    shows(&pupil.types("squares\nboard").await, &["Rules: 6 squares", "6 squares long, and empty"]);
    shows(&pupil.types("squares 21\nx").await, &["The board is X.\n20 squares are left.\n"]);
}

#[tokio::test(start_paused = true)]
async fn moves_names_and_codes_read_as_people_and_phones_type_them() {
    let class = Class::new(&[]);
    let mut pupil = class.join().await;
    let mut other = class.join().await;
    shows(&pupil.types("٧").await, &["Pile 1: OOOOO OO\n"]);
    for typed in
        ["Take 2 from pile 1.", "1 from pile 1", "1、1", "2\ntake 1", "1\n1 from pile 2", "1\n1。"]
    {
        shows(&pupil.types(typed).await, &["That was a legal move."]);
    }
    shows(&pupil.types("squares\nPlay XX.").await, &["The board is XX."]);
    shows(&pupil.types("name is Zoë").await, &["the name: Zoë\n"]);
    pupil.stream.write_all(b"name Zo\xeb\n").await.unwrap();
    shows(&pupil.screen().await, &["Set your terminal to UTF-8"]);
    pupil.types(&format!("Challenge {}.", other.name.replace('-', " "))).await;
    shows(&other.screen().await, &["challenges you"]);
    for typed in [format!("Resume {}. ", pupil.code.to_uppercase()), pupil.code.clone()] {
        shows(&class.join().await.types(&typed).await, &[&format!("Welcome back, {}", pupil.name)]);
    }
    shows(&other.types("abcd-efgh-jkmn").await, &["That resume code is not known"]);
    shows(&other.types("999999999999").await, &["The most is 1000"]);
}

#[tokio::test(start_paused = true)]
async fn classic_knows_none_of_those_forms() {
    let mut pupil = Class::new(&[("classic", "true")]).join().await;
    for typed in ["٧", "7。", "hlep", "abcd-efgh-jkmn"] {
        assert_eq!(pupil.types(typed).await, format!("Please type a whole number.\n{SIZE}"));
    }
    pupil.types("7").await;
    let refusal = format!("Take 2 from pile 1. is not a valid pile number\n{PILE}");
    assert_eq!(pupil.types("Take 2 from pile 1.").await, refusal);
}

#[tokio::test(start_paused = true)]
async fn a_number_never_quits_and_a_late_answer_is_no_choice_at_the_menu() {
    let class = Class::new(&[]);
    let (mut one, mut other) = class.pair("chips 7").await;
    one.types("1").await;
    other.types("resign").await;
    shows(&one.types("4").await, &["You win!", MENU, "that was not played", MENU]);
    shows(&one.types("4").await, &["What is your move? "]);
    for number in 0..12 {
        one.types(&format!("cancel\nsquares 1\nx\n{number}")).await;
        assert!(!one.is_closed(), "{number}");
    }
}

#[tokio::test(start_paused = true)]
async fn the_first_interruption_says_that_half_a_line_is_still_there() {
    let class = Class::new(&[]);
    let mut pupil = class.join().await;
    pupil.types("5").await;
    for is_first in [true, false] {
        class.announce("Look up");
        assert_eq!(pupil.screen().await.contains("Ctrl-U clears it"), is_first);
    }
}

#[tokio::test(start_paused = true)]
async fn cancel_gets_through_a_long_paste_and_a_longer_one_ends_the_wait() {
    let class = Class::new(&[]);
    let mut pupil = class.join().await;
    let paste = |lines| format!("match chips 64 64{}", "\n1 1".repeat(lines));
    shows(&pupil.types(&format!("{}\ncancel", paste(64))).await, &["Dropped 64 lines", "Stopped."]);
    shows(&pupil.types(&paste(1000)).await, &["Dropped 1000 lines", SIZE]);
    shows(&class.join().await.types("match chips 64 64").await, &["Waiting for someone"]);
}

#[tokio::test(start_paused = true)]
async fn a_locked_rooms_menu_has_only_what_is_allowed() {
    let class = Class::new(&[("game", "squares")]);
    class.change(r#"{"locked":true}"#);
    let screen = class.join().await.types("xxx").await;
    shows(&screen, &["1  again", "4  squares", "6  match"]);
    assert!(!screen.contains("chips") && !screen.contains("practice"), "{screen}");
}

#[tokio::test(start_paused = true)]
async fn a_review_credits_a_win_to_the_last_slip() {
    let (mut one, mut other) = Class::new(&[]).pair("chips 3").await;
    for own in ["1 1", "2 1"] {
        one.types(own).await;
        other.types("1 1").await;
    }
    shows(&one.types("2 2\nreview").await, &["won by their slip at move 4"]);
}

#[tokio::test(start_paused = true)]
async fn a_review_says_how_the_game_was_decided() {
    let class = Class::new(&[]);
    let (mut one, mut other) = class.pair("chips 3").await;
    one.types("1 3").await;
    other.types("2 1").await;
    shows(&one.types("2 2\nreview").await, &["won by their slip at move 2"]);
    let second = one.types("chips 3 4 5 first=computer\nresign\nreview").await;
    shows(
        &second,
        &[
            "Review of chips 3 4 5 first=computer",
            "To go first, and be able to win, type: chips 3 4 5\n",
        ],
    );
    shows(&one.types("chips 2\n1 2\nreview").await, &["mirror"]);
    class.change(r#"{"hints":false}"#);
    let kept_back = one.types("review\nsquares\nx\nx\nreview").await;
    shows(&kept_back, &["That threw away a win. What would have kept it?"]);
    assert!(!kept_back.contains("would have won") && !kept_back.contains("mirror"), "{kept_back}");
}

#[tokio::test(start_paused = true)]
async fn prose_fits_eighty_columns_and_has_one_spelling_for_who_starts() {
    let class = Class::new(&[("show_names", "true")]);
    let mut pupil = class.join().await;
    let mut other = class.join().await;
    let name = "Wolfeschlegel Steinhausen von Bergerdorf";
    pupil.types(&format!("name {name}")).await;
    let topics: String =
        crate::protocol::Topic::all().map(|topic| format!("help {}\n", topic.words[0])).collect();
    let game = "chips 7 max=3 misere first=computer level=easy";
    let typed = format!(
        "{topics}{game}\nhint\nwho\nresign\nreview\nchips x\nchallenge {} {game}",
        other.name
    );
    let screen = pupil.types(&typed).await + &other.types("accept").await;
    assert!(
        !screen.contains("first=other ") || screen.contains("In a match, first=other "),
        "{screen}"
    );
    assert!(
        !screen.contains("misere first=other") && !screen.contains("I know you know"),
        "{screen}"
    );
    // With no echo here, a prompt shares its line with the reply, and `who` is a table.
    let lines = screen.split(['\n', '?', '>']).filter(|line| !line.starts_with("  "));
    for line in lines.map(|line| line.trim_start_matches(" (1 or 2)").trim()) {
        assert!(line.chars().count() < 80, "{line}");
    }
}
