//! The teacher's controls, as the players and the board see them.

use super::*;
use serde_json::json;

#[tokio::test(start_paused = true)]
async fn a_pause_stops_every_clock_and_loses_nothing_typed() {
    let class =
        Class::new(&[("think_delay", "10s"), ("idle_timeout", "60s"), ("turn_timeout", "60s")]);
    let (mut one, other) = class.pair("chips 3").await;
    let mut thinker = class.join().await;
    thinker.types("2\n1 2").await;
    class.change(r#"{"paused":true}"#);
    assert!(one.types("1 1").await.ends_with("What you type is kept.\n"));
    pass(1000.0).await;
    assert!(thinker.screen().await.ends_with("is kept.\n") && !other.is_closed());
    class.change(r#"{"paused":false}"#);
    shows(&one.screen().await, &["The pause is over.", PILE, "That was a legal move."]);
    pass(9.0).await;
    assert_eq!(thinker.screen().await, "The pause is over.\n");
    class.change(r#"{"think_delay":"5s"}"#);
    shows(&thinker.screen().await, &["I won"]);
}

#[tokio::test(start_paused = true)]
async fn a_game_set_at_once_drops_what_was_typed_ahead() {
    let class = Class::new(&[("think_delay", "10s")]);
    let (_one, mut other) = class.pair("chips 3").await;
    let mut thinker = class.join().await;
    thinker.types("5\n1 1\n1\n1\nhint").await;
    class.set_game("squares", When::Now, None);
    shows(
        &thinker.screen().await,
        &["everyone on squares", "Dropped 3 lines", "no winner", "What is your move? "],
    );
    let screen = other.screen().await;
    assert!(screen.ends_with("What is your move? ") && !screen.contains(MENU), "{screen}");
    assert_eq!(class.join().await.first_screen.lines().last(), Some("What is your move? "));
}

#[tokio::test(start_paused = true)]
async fn a_quit_typed_ahead_outlasts_a_change_of_game() {
    let class = Class::new(&[("think_delay", "10s")]);
    let mut thinker = class.join().await;
    thinker.types("5\n1 1\n1\n1\nquit").await;
    class.set_game("squares", When::Now, None);
    shows(&thinker.screen().await, &["Dropped 2 lines", "Goodbye"]);
    assert!(thinker.is_closed());
}

#[tokio::test(start_paused = true)]
async fn a_game_set_for_next_and_locked_is_the_only_one() {
    let class = Class::new(&[]);
    let mut pupil = class.join().await;
    let mut offerer = class.join().await;
    pupil.types("2").await;
    offerer.types("match chips 9").await;
    class.set_game("squares 7", When::Next, Some(true));
    shows(&offerer.screen().await, &["started everyone on squares 7", "What is your move? "]);
    shows(&pupil.types("1 2\nagain").await, &["next game: squares 7", "I won", "Rules: 7 squares"]);
    for other_game in ["chips", "squares 7 level=easy", "match chips 9"] {
        shows(
            &pupil.types(other_game).await,
            &["set the game for everyone: squares 7", "What is your move? "],
        );
    }
    shows(&pupil.types("match").await, &["Waiting for someone to play squares 7 "]);
}

#[tokio::test(start_paused = true)]
async fn a_closed_room_lets_in_only_those_who_resume() {
    let class = Class::new(&[]);
    let resume = class.join().await.drops().await;
    class.change(r#"{"closed":true}"#);
    let mut newcomer = class.join().await;
    let mut lingerer = class.join().await;
    let mut back = class.join().await;
    shows(
        &newcomer.types("resum x\nhelp\n5").await,
        &["resume CODE", "resume CODE", "closed the room"],
    );
    shows(&back.types(&resume).await, &["Welcome back", SIZE]);
    pass(50.0).await;
    let mut patient = class.join().await;
    lingerer.types("resume wrong").await;
    pass(11.0).await;
    assert!(newcomer.is_closed() && lingerer.is_closed());
    assert_eq!(class.board()["here"], 1);
    class.change(r#"{"closed":false}"#);
    shows(&patient.screen().await, &[&patient.name, SIZE]);
}

#[tokio::test(start_paused = true)]
async fn pairing_seats_everyone_and_the_odd_one_plays_the_computer() {
    let class = Class::new(&[]);
    let (one, other) = class.pair("squares").await;
    let mut pupils = vec![one, other, class.join().await, class.join().await, class.join().await];
    pupils[2].types("match chips 9").await;
    let (matches, odd) = class.pair_up();
    assert_eq!((matches, class.census().matches), (2, 2));
    for pupil in &mut pupils {
        let opening =
            if pupil.name == odd.unwrap().to_string() { "Welcome to the game" } else { "You play" };
        shows(&pupil.screen().await, &["paired up the class", opening, "Pile 3: OOOOO"]);
    }
}

#[tokio::test(start_paused = true)]
async fn the_tree_hides_the_winning_line_and_unplayed_branches_until_it_is_revealed() {
    let class = Class::new(&[("game", "squares")]);
    let mut pupils = Vec::new();
    for typed in ["xx\nxxx", "xxx\nagain\nxxx", "xxx", "x\nx"] {
        pupils.push(class.join().await);
        pupils.last_mut().unwrap().types(typed).await;
    }
    let branches = || -> Value {
        class.board()["tree"]["nodes"]
            .as_array()
            .unwrap()
            .iter()
            .map(|node| json!([node["board"], node["count"]]))
            .collect()
    };
    assert_eq!(branches(), json!([["", 3], ["XO", 1], ["XOXOOO", 1], ["XXXOOO", 2]]));
    assert!(!class.board().to_string().contains("XXOXXX"));
    class.change(r#"{"reveal":true}"#);
    assert_eq!((branches().as_array().unwrap().len(), &branches()[8]), (10, &json!(["XXOXXX", 1])));
    class.teach(TeacherAction::ResetScores);
    assert_eq!((&branches()[0], &class.board()["people"]["class"]), (&json!(["", 0]), &json!(0)));
}

#[tokio::test(start_paused = true)]
async fn a_renamed_player_cannot_change_back_and_a_removed_one_cannot_resume() {
    let class = Class::new(&[("game", "squares")]);
    let mut pupil = class.join().await;
    pupil.types("name Rude\nxx\nxxx").await;
    class.teach(TeacherAction::Rename(pupil.id(), "Ada".into()));
    shows(
        &pupil.types("name Rude").await,
        &["set your name: Ada", "The teacher has set your name."],
    );
    class.teach(TeacherAction::Remove(pupil.id()));
    shows(&pupil.screen().await, &["removed you"]);
    assert_eq!(class.board()["people"]["leaders"], json!([]));
    shows(&class.join().await.types(&pupil.drops().await).await, &["not known"]);
}

#[tokio::test(start_paused = true)]
async fn none_of_it_shows_in_the_classic_dialogue() {
    let class = Class::new(&[("classic", "true"), ("game", "squares")]);
    let mut pupil = class.join().await;
    class.announce("Hello");
    class.set_game("chips", When::Now, None);
    class.change(r#"{"paused":true}"#);
    assert_eq!(pupil.types("xxx").await, "");
    class.change(r#"{"paused":false}"#);
    assert_eq!(
        pupil.screen().await,
        "The board is XXX.\nI play OOO.\nThe board is XXXOOO.\nI win!\n"
    );
    assert!(class.hub.teach(TeacherAction::PairUp(None)).is_err());
}

#[tokio::test(start_paused = true)]
async fn lines_behind_a_full_queue_are_dropped_with_it() {
    let class = Class::new(&[]);
    let mut pupil = class.join().await;
    class.change(r#"{"paused":true}"#);
    shows(&pupil.types("\nscores").await, &["Computer 0"]);
    pupil.types(&["1"; 100].join("\n")).await;
    class.set_game("squares 30", When::Now, None);
    class.change(r#"{"paused":false}"#);
    let screen = pupil.screen().await;
    assert!(screen.contains("Dropped 100 lines") && !screen.contains("The board is"), "{screen}");
    shows(&pupil.types("x").await, &["The board is X."]);
}

#[tokio::test(start_paused = true)]
async fn under_a_lock_a_rematch_is_of_the_locked_game_and_other_offers_are_called_off() {
    let class = Class::new(&[("game", "squares")]);
    let (mut one, _other) = class.pair("chips 3").await;
    let mut offerer = class.join().await;
    offerer.types("match chips 9").await;
    class.change(r#"{"locked":true}"#);
    shows(&offerer.screen().await, &["called off", "What is your move? "]);
    shows(&one.types("resign\nagain").await, &["to accept a match of squares ..."]);
}
