//! Dropping and coming back.

use super::*;
use crate::driver::{Conversation, Event, Input, Line};

#[tokio::test(start_paused = true)]
async fn resume_restores_name_score_and_move_even_from_a_think_delay() {
    let class = Class::new(&[("think_delay", "3s")]);
    let mut pupil = class.join().await;
    pupil.types("squares\nxx\nxxx\nchips 5\n1 2").await;
    let name = pupil.name.clone();
    pupil.task.abort();
    let resume = pupil.drops().await;
    pass(590.0).await;
    let mut back = class.join().await;
    shows(
        &back.types(&resume.to_uppercase()).await,
        &[&format!("Welcome back, {name}."), "Pile 1: OOO\n", "thinking"],
    );
    pass(3.1).await;
    shows(&back.types("scores").await, &["will take 2 chips from pile 2", "You: 1 game, 1 win"]);
    assert_eq!(class.board()["here"], 1);
}

#[tokio::test(start_paused = true)]
async fn a_code_ends_with_the_window_or_a_quit_and_wrong_ones_lock_nobody_out() {
    let class = Class::new(&[]);
    let late = class.join().await;
    let mut quitter = class.join().await;
    let kept = class.join().await;
    quitter.types("quit").await;
    let spent = [late.drops().await, quitter.drops().await];
    pass(601.0).await;
    let resume = kept.drops().await;
    let mut pupil = class.join().await;
    for wrong in spent.iter().cycle().take(200) {
        shows(&pupil.types(wrong).await, &["not known", SIZE]);
    }
    shows(&pupil.types(&resume).await, &["Welcome back", SIZE]);
}

#[tokio::test(start_paused = true)]
async fn resume_takes_over_from_a_connection_that_looks_alive() {
    let class = Class::new(&[]);
    let (mut old, mut other) = class.pair("chips 3").await;
    let mut new = class.join().await;
    new.types(&format!("resume {}\n1 1", old.code)).await;
    shows(&old.screen().await, &["resumed on another connection"]);
    assert!(old.is_closed());
    shows(&other.screen().await, &["takes 1 chip from pile 1.", PILE]);
}

#[tokio::test(start_paused = true)]
async fn a_match_waits_for_a_dropped_player_up_to_a_limit_in_all() {
    let class = Class::new(&[("match_wait", "100s"), ("turn_timeout", "50s")]);
    let (one, mut other) = class.pair("chips 3").await;
    let resume = one.drops().await;
    shows(&other.screen().await, &["lost their connection. Waiting up to 100 seconds"]);
    pass(80.0).await;
    let mut back = class.join().await;
    shows(&back.types(&resume).await, &[&format!("You play {}", other.name), PILE]);
    back.types("1 1").await;
    back.drops().await;
    shows(&other.screen().await, &["is back.", "takes 1 chip", "lost their connection", PILE]);
    pass(21.0).await;
    shows(&other.screen().await, &["did not come back.\nYou win!"]);
    shows(&class.join().await.types(&resume).await, &["You did not come back.", MENU]);
}

#[tokio::test(start_paused = true)]
async fn those_who_never_moved_are_forgotten_first() {
    let class = Class::new(&[("max_dropped", "3")]);
    let mut mover = class.join().await;
    mover.types("5\n1 1").await;
    let kept = mover.drops().await;
    let first_idler = class.join().await.drops().await;
    for _ in 0..10 {
        class.join().await.drops().await;
    }
    assert_eq!(class.census().dropped, 3);
    shows(
        &class.join().await.types(&format!("{first_idler}\n{kept}")).await,
        &["not known", "Welcome back"],
    );
}

#[tokio::test(start_paused = true)]
async fn a_panic_ends_one_connection_as_a_drop_would() {
    let class = Class::new(&[]);
    let mut opponent = class.join().await;
    opponent.types("match squares").await;
    let mut doomed = class.dialogue();
    let task = tokio::spawn(async move {
        doomed.handle(Event::Input(Input::Line(Line::Text("match".into()))));
        panic!("a bug in one connection");
    });
    assert!(task.await.unwrap_err().is_panic());
    shows(&opponent.types("xx").await, &["lost their connection", "The board is XX."]);
    assert_eq!(class.census().dropped, 1);
}

#[tokio::test(start_paused = true)]
async fn whoever_is_told_to_wait_does_not_lose_on_time() {
    let class = Class::new(&[("match_wait", "100s"), ("turn_timeout", "50s")]);
    let (one, other) = class.pair("chips 3").await;
    let resume = one.drops().await;
    other.drops().await;
    let mut back = class.join().await;
    shows(&back.types(&resume).await, &[&format!("type: {resume}"), "lost their connection", PILE]);
    pass(101.0).await;
    shows(&back.screen().await, &["did not come back.\nYou win!"]);
}

#[tokio::test(start_paused = true)]
async fn dropping_again_and_again_cannot_flood_the_opponent() {
    let class = Class::new(&[]);
    let (mut one, mut other) = class.pair("chips 3").await;
    let code = one.code.clone();
    for _ in 0..30 {
        one.drops().await;
        one = class.join().await;
        one.types(&format!("resume {code}")).await;
    }
    assert_eq!(other.screen().await.matches("lost their connection").count(), 10);
}
