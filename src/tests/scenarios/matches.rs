//! Offers, challenges and play between two people.

use super::*;

#[tokio::test(start_paused = true)]
async fn moves_reach_the_opponent_and_the_starter_alternates() {
    let class = Class::new(&[]);
    let (mut one, mut other) = class.pair("squares").await;
    shows(&one.types("xx").await, &["The board is XX.", &format!("Waiting for {}", other.name)]);
    assert_eq!(
        other.screen().await,
        format!("{} plays OO.\nThe board is OO.\nWhat is your move? ", one.name)
    );
    other.types("x").await;
    shows(&one.types("xxx").await, &["The board is XXOXXX.\nYou win!", MENU]);
    shows(&other.screen().await, &[&format!("{} wins!", one.name), MENU]);

    one.types("again").await;
    shows(&other.screen().await, &["\n", "wants a rematch of squares; you would start", MENU]);
    assert!(other.types("again").await.ends_with("What is your move? "));
    shows(&other.types("x\nresign\nagain").await, &["You resigned.", "to accept a match"]);
    assert!(one.types("accept").await.ends_with("What is your move? "));
}

#[tokio::test(start_paused = true)]
async fn an_offer_is_for_one_game_but_a_bare_match_takes_any() {
    let class = Class::new(&[]);
    let mut one = class.join().await;
    let mut two = class.join().await;
    let mut three = class.join().await;
    shows(&one.types("match chips\n7").await, &[SIZE, "Waiting for someone to play chips 7 "]);
    shows(&two.types("match squares first=other").await, &["Waiting for someone"]);
    shows(&three.types("who").await, &["waiting for a match of chips 7"]);
    shows(&three.types("match").await, &[&format!("You play {}: chips 7.", one.name)]);
    shows(&two.types("computer").await, &["I go first.", "I play OO."]);
    shows(&two.types("match").await, &["Waiting for someone to play chips 3 4 5 "]);
    shows(
        &two.types("1\ncancel").await,
        &["Dropped 1 line", "The board is OO.", "What is your move? "],
    );
}

#[tokio::test(start_paused = true)]
async fn moves_typed_ahead_wait_their_turn_and_commands_do_not() {
    let (mut one, mut other) = Class::new(&[]).pair("chips 3").await;
    shows(&other.types("scores").await, &["Computer 0, Class 0"]);
    assert_eq!(
        other.types("2\n1\nscores").await,
        "That is kept until it is your turn.\n".repeat(3)
    );
    one.types("1 1").await;
    shows(
        &other.screen().await,
        &["takes 1 chip from pile 1.", "That was a legal move.", "Computer 0"],
    );
    for refused in ["hint", "undo", "chips 5", "again", "match", "computer", "watch x", "resume x"]
    {
        shows(&one.types(refused).await, &["Not during a match.", PILE]);
    }
    other.types("1\n1").await;
    one.types("resign").await;
    shows(&other.screen().await, &["resigned.\nYou win!", "Dropped 2 lines", MENU]);
}

#[tokio::test(start_paused = true)]
async fn quitting_or_ctrl_c_loses() {
    for leave in ["quit", "\u{3}"] {
        let (mut one, mut other) = Class::new(&[]).pair("chips 3").await;
        one.types(&format!("1 1\n{leave}")).await;
        shows(&other.screen().await, &["left the game.\nYou win!"]);
    }
}

#[tokio::test(start_paused = true)]
async fn a_turn_has_a_warning_and_then_a_limit() {
    let (mut one, mut other) = Class::new(&[("turn_timeout", "100s")]).pair("chips 3").await;
    pass(69.0).await;
    assert_eq!(one.types("").await, PILE);
    pass(2.0).await;
    shows(&one.screen().await, &["\nWarning: you have 30 seconds left", PILE]);
    one.types("1 1").await;
    pass(99.0).await;
    assert!(!other.screen().await.contains("ran out"));
    pass(2.0).await;
    shows(&one.screen().await, &["ran out of time.\nYou win!"]);
}

#[tokio::test(start_paused = true)]
async fn a_challenge_is_accepted_declined_or_runs_out() {
    let class = Class::new(&[]);
    let mut one = class.join().await;
    let mut other = class.join().await;
    let challenge = format!("challenge {} squares 9 first=other", other.name.to_uppercase());
    one.types(&challenge).await;
    shows(
        &other.types("decline").await,
        &["challenges you to squares 9; you would start", SIZE, "You declined"],
    );
    shows(&one.types(&challenge).await, &["declined your challenge", "Wait half a minute"]);
    pass(31.0).await;
    one.types(&challenge).await;
    pass(61.0).await;
    shows(&one.screen().await, &["did not answer", SIZE]);
    shows(&other.types("accept").await, &["No such challenge"]);
    one.types(&challenge).await;
    assert!(other.types("accept").await.ends_with("What is your move? "));
}

#[tokio::test(start_paused = true)]
async fn new_connections_cannot_flood_a_player_with_challenges() {
    let class = Class::new(&[]);
    let mut target = class.join().await;
    for _ in 0..20 {
        class
            .join()
            .await
            .types(&format!("challenge {0}\ncancel\nchallenge {0}\nquit", target.name))
            .await;
    }
    assert_eq!(target.screen().await.matches("challenges you").count(), 10);
}

#[tokio::test(start_paused = true)]
async fn a_watcher_sees_a_match_by_name_and_returns_to_their_own_game() {
    let class = Class::new(&[]);
    let (mut one, mut other) = class.pair("chips 2").await;
    let mut watcher = class.join().await;
    shows(
        &watcher.types(&format!("9\nwatch {}", other.name)).await,
        &[&format!("{} plays {}", other.name, one.name)],
    );
    one.types("1 2").await;
    other.types("2 2").await;
    let moves = [format!("{} takes 2", one.name), format!("{} takes 2", other.name)];
    shows(
        &watcher.screen().await,
        &[&moves[0], &moves[1], "The game is over", "Pile 1: OOOOO OOOO", PILE],
    );
    watcher.types(&format!("watch {}", one.name)).await;
    one.types("quit").await;
    shows(&watcher.screen().await, &["has left.", PILE]);
}

#[tokio::test(start_paused = true)]
async fn a_move_left_over_from_a_match_is_not_a_choice_at_the_menu() {
    let (mut one, mut other) = Class::new(&[]).pair("chips 5 1").await;
    one.types("2 1\n5\nscores\n5\nchips\n4").await;
    other.types("1 5").await;
    shows(
        &one.screen().await,
        &["The game is over", "Dropped 2 lines", "Computer 0", "Pile 1: OOOO\n"],
    );
}

#[tokio::test(start_paused = true)]
async fn a_wait_can_always_be_cancelled_and_does_not_long_outlive_its_input() {
    let class = Class::new(&[]);
    let mut pupil = class.join().await;
    let mut target = class.join().await;
    let typed = format!("challenge {}\n1\nhelp\n2\ncancel", target.name);
    shows(&pupil.types(&typed).await, &["is kept", "Dropped 3 lines", "Stopped.", SIZE]);
    shows(&target.screen().await, &["challenges you", "has withdrawn"]);
    pupil.types("match\n1 1").await;
    pupil.stream.shutdown().await.unwrap();
    pass(61.0).await;
    shows(&target.types("match").await, &["Waiting for someone"]);
}

#[tokio::test(start_paused = true)]
async fn a_bare_match_is_of_the_game_that_the_teacher_has_set() {
    let class = Class::new(&[]);
    class.set_game("squares 21", When::Now, Some(false));
    shows(&class.join().await.types("match").await, &["Waiting for someone to play squares 21"]);
}
