//! Hints, undo, review and the fallible levels.

use super::*;

#[tokio::test(start_paused = true)]
async fn a_hint_gives_the_move_and_the_idea_that_fits() {
    let mut pupil = Class::new(&[]).join().await;
    for (game, pieces) in [
        ("chips 7", ["no winning move", "mirror"]),
        ("chips 7 4", ["Take 3 from pile 1.", "mirror"]),
        ("squares", ["Play XX.", "a multiple of 4"]),
        ("squares 21 misere", ["no winning move", "one more than a multiple of 4"]),
        ("chips 3 4 5", ["Take 2 from pile 1.", "even  odd even"]),
        ("chips 1 1 5 misere", ["Take 4 from pile 3.", "odd number"]),
    ] {
        shows(&pupil.types(&format!("{game}\nhint")).await, &pieces);
    }
    shows(
        &Class::new(&[("hints", "false")]).join().await.types("5\nhint").await,
        &["Hints are turned off."],
    );
}

#[tokio::test(start_paused = true)]
async fn undo_goes_back_a_round_even_from_the_menu_and_marks_the_game() {
    let mut bot = Class::new(&[("game", "squares")]).join_as_bot().await;
    shows(&bot.types("undo").await, &["nothing_to_undo"]);
    shows(
        &bot.types("1 2\n1 1").await,
        &[r#""winner":"opponent","reason":"last_move","assisted":false"#],
    );
    shows(&bot.types("undo").await, &[r#""board":"XXO""#, r#""kind":"move","piles":[3]"#]);
    shows(&bot.types("undo").await, &[r#""type":"undo""#, r#""kind":"move","piles":[6]"#]);
    shows(
        &bot.types("1 2\n1 3").await,
        &[r#""winner":"you","reason":"last_move","assisted":true"#],
    );
}

#[tokio::test(start_paused = true)]
async fn a_review_marks_the_thrown_win_or_suggests_a_game_that_can_be_won() {
    let mut pupil = Class::new(&[]).join().await;
    let review = pupil.types("squares\nxx\nx\nreview").await;
    shows(
        &review,
        &[
            "1. You played XX",
            "2. I played O",
            "3. You played X,",
            "XXX would have won",
            "4. I played OO",
        ],
    );
    assert_eq!(review.matches("threw away").count(), 1);
    shows(
        &pupil.types("chips 2\n1 2\nreview").await,
        &["lost from the start", "type: chips 2 first=computer"],
    );

    pupil.types(&format!("chips 300{}", "\n1 1".repeat(300))).await;
    let long = pupil.types("review").await;
    shows(&long, &["  1. You", "...", "600. I"]);
    assert!(long.lines().count() < 200);
}

#[tokio::test(start_paused = true)]
async fn a_seed_repeats_the_mistakes_and_never_the_resume_code() {
    let mut runs = Vec::new();
    for seed in ["7", "7", "8"] {
        let mut pupil = Class::new(&[("seed", seed)]).join().await;
        let screen = pupil.types(&format!("squares 100 level=easy{}", "\nx".repeat(20))).await;
        runs.push((screen, pupil.code));
    }
    assert!(runs[0].0 == runs[1].0 && runs[0].0 != runs[2].0);
    assert_ne!(runs[0].1, runs[1].1);
}
