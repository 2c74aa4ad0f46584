//! The think delay and the time-outs.

use super::*;

#[tokio::test(start_paused = true)]
async fn thinking_is_announced_before_the_delay_and_lines_typed_in_it_are_kept() {
    let mut pupil = Class::new(&[("think_delay", "3s"), ("classic", "true")]).join().await;
    assert!(
        pupil.types("2\n1 1\n1 1\nquit").await.ends_with("Now it is my turn. I'm thinking ...\n")
    );
    pass(2.9).await;
    assert_eq!(pupil.screen().await, "");
    pass(0.2).await;
    shows(
        &pupil.screen().await,
        &["will take 1 chips from pile 2", "legal move", "I'm thinking ...\n"],
    );
    pupil.stream.shutdown().await.unwrap();
    pass(3.0).await;
    assert!(pupil.screen().await.ends_with("You wanna wager next time?\n") && pupil.is_closed());
}

#[tokio::test(start_paused = true)]
async fn more_lines_than_the_queue_holds_are_all_played_in_order() {
    let mut pupil = Class::new(&[("think_delay", "1s")]).join().await;
    pupil.types(&format!("200{}\nquit", "\n1\n1".repeat(200))).await;
    pass(201.0).await;
    let screen = pupil.screen().await;
    assert_eq!(screen.matches("will take 1 chips from pile 2").count(), 200);
    shows(&screen, &["I won", "Goodbye."]);
}

#[tokio::test(start_paused = true)]
async fn only_a_finished_line_keeps_an_idle_player_and_they_can_resume() {
    let class = Class::new(&[("idle_timeout", "60s")]);
    let mut pupil = class.join().await;
    pass(50.0).await;
    pupil.types("5").await;
    pass(50.0).await;
    pupil.stream.write_all(b"1").await.unwrap();
    class.announce("News is not typing.");
    pass(9.0).await;
    assert!(!pupil.is_closed());
    pass(2.0).await;
    shows(&pupil.screen().await, &["\nYou have been idle"]);
    shows(&class.join().await.types(&pupil.drops().await).await, &["Pile 1: OOOOO", PILE]);
}

#[tokio::test(start_paused = true)]
async fn watching_and_thinking_are_not_idling() {
    let class = Class::new(&[("idle_timeout", "10s"), ("think_delay", "100s")]);
    let mut player = class.join().await;
    let mut watcher = class.join().await;
    player.types("2\n1 2").await;
    watcher.types(&format!("watch {}", player.name)).await;
    pass(105.0).await;
    assert!(!player.is_closed() && !watcher.is_closed());
    shows(
        &watcher.screen().await,
        &["The computer takes 2 chips from pile 2.", "the computer won", SIZE],
    );
}

#[tokio::test(start_paused = true)]
async fn a_watcher_sees_every_move_of_a_piped_game_whose_player_has_left() {
    let class = Class::new(&[]);
    let mut player = class.join().await;
    let mut watcher = class.join().await;
    watcher.types(&format!("watch {}", player.name)).await;
    player.types(&format!("100{}\nquit", "\n1 1".repeat(100))).await;
    let screen = watcher.screen().await;
    assert_eq!(screen.matches("takes 1 chip from").count(), 200);
    shows(&screen, &["the computer won", SIZE]);
}

#[tokio::test(start_paused = true)]
async fn a_watcher_who_stops_reading_delays_nobody_then_skips_ahead_or_is_dropped() {
    let class = Class::new(&[("write_timeout", "30s")]);
    let mut player = class.join().await;
    let mut slow = class.join_with_buffer(1024).await;
    let mut gone = class.join_with_buffer(1024).await;
    player.types("200").await;
    for watcher in [&mut slow, &mut gone] {
        watcher.types(&format!("watch {}", player.name)).await;
    }
    for _ in 0..190 {
        assert!(player.types("1 1").await.ends_with(PILE));
    }
    let mut seen = String::new();
    for _ in 0..20 {
        seen += &slow.screen().await;
    }
    shows(&seen, &["Skipping ahead", "Pile 2: OOOOO OOOOO\n"]);
    pass(31.0).await;
    assert!(gone.is_closed() && !slow.is_closed());
}

#[tokio::test(start_paused = true)]
async fn time_that_the_server_slept_through_is_held_against_nobody() {
    let class = Class::new(&[("idle_timeout", "5s"), ("turn_timeout", "5s")]);
    let mut alone = class.join().await;
    let (mut host, mut rival) = class.pair("squares").await;

    // One jump, in which no timer fires, is what a machine that was asleep finds.
    tokio::time::advance(Duration::from_secs(60)).await;
    settle().await;

    shows(&alone.types("3").await, &[PILE]);
    host.types("XX").await;
    rival.types("X").await;
    shows(&host.types("XXX").await, &["The board is XXOXXX.", "You win!"]);
}
