//! Names, listings and the leaders.

use super::*;

const WIN: &str = "squares\nxx\nxxx";

#[tokio::test(start_paused = true)]
async fn the_leaders_cannot_be_farmed() {
    let class = Class::new(&[("game", "squares")]);
    let mut pupil = class.join().await;
    let unranked = "squares\nx\nundo\nxx\nxxx\nsquares 3\nxxx\nscores";
    shows(
        &pupil.types(unranked).await,
        &["Computer 0, Class 2\nNo leaders", "You: 2 games, 2 wins, 0 points"],
    );
    shows(
        &pupil.types(&format!("{WIN}\n{WIN}\nsquares\nxxx\nscores")).await,
        &["Computer 1, Class 4", "4 wins, 1 point"],
    );

    let mut friend = class.join().await;
    let mut bot = class.join_as_bot().await;
    for _ in 0..2 {
        for loser in [&mut friend, &mut bot] {
            pupil.types("match squares\nx").await;
            loser.types("match").await;
            loser.types("resign").await;
        }
    }
    shows(
        &pupil.types("scores").await,
        &[&format!("1. {}", pupil.name), "2 points\n", "8 wins, 2 points"],
    );
}

#[tokio::test(start_paused = true)]
async fn bots_are_labelled_and_scored_apart_even_if_they_switch_in_mid_game() {
    let class = Class::new(&[("game", "squares")]);
    let mut pupil = class.join().await;
    let mut bot = class.join().await;
    bot.types("xx\nbot\n1 3").await;
    let label = format!("{} (bot)", bot.name);
    shows(
        &pupil.types("scores\nwho").await,
        &["Computer 0, Class 0\nNo leaders", "Bots, scored apart: 1 won", &label, &label],
    );
}

#[tokio::test(start_paused = true)]
async fn a_real_name_is_cleaned_and_stays_private_until_names_are_on() {
    let class = Class::new(&[("game", "squares")]);
    let mut pupil = class.join().await;
    let mut other = class.join().await;
    shows(
        &pupil.types("name  Zoe\u{308}\u{202e}  李").await,
        &["Only the teacher sees the name: Zoë 李\n"],
    );
    shows(&pupil.types(&format!("name {}", "李".repeat(41))).await, &["at most 40 characters"]);
    pupil.types(&format!("{WIN}\nsquares\nx")).await;
    for (is_shown, change) in [(false, "{}"), (true, r#"{"show_names":true}"#)] {
        class.change(change);
        for look in ["who", "scores", &format!("watch {}\ncancel", pupil.name)] {
            assert_eq!(other.types(look).await.contains("Zoë 李"), is_shown, "{look}");
        }
        assert_eq!(class.board().to_string().contains("Zoë 李"), is_shown);
    }
}

#[tokio::test(start_paused = true)]
async fn listings_stay_a_screenful_with_ten_thousand_present() {
    let class = Class::new(&[]);
    let _crowd: Vec<_> = (0..9_999).map(|_| class.dialogue()).collect();
    let mut pupil = class.join().await;
    for (command, heading) in
        [("who", "10000 players here"), ("who 667", "10000"), ("scores", "Computer 0")]
    {
        let screen = pupil.types(command).await;
        assert!(screen.starts_with(heading) && screen.lines().count() <= 22, "{screen}");
    }
}

#[tokio::test(start_paused = true)]
async fn turning_into_a_bot_does_not_take_the_winners_point() {
    let (mut one, mut other) = Class::new(&[]).pair("squares 5").await;
    one.types("x").await;
    other.types("x\nbot").await;
    shows(&one.types("xxx\nscores").await, &["You: 1 game, 1 win, 1 point"]);
}

#[tokio::test(start_paused = true)]
async fn the_computers_opening_alone_is_no_game_and_undo_takes_back_a_thrown_win() {
    let class = Class::new(&[("game", "squares 8 first=computer")]);
    class.join().await.types("quit").await;
    assert_eq!((class.census().games_ended, class.hub.player_rows(false).len()), (0, 0));
    let mut bot = class.join_as_bot().await;
    shows(
        &bot.types("squares\nx\nundo\nxx\nx\nscores").await,
        &[r#""games":1,"wins":0,"assisted_games":1,"thrown_away":1"#],
    );
}
