//! One student with a loop: the pace, what the shared figures count, and clearing out the guests.

use super::absence::win_both;
use super::students::{enrol, slip};
use super::*;
use serde_json::json;

/// Students of the roster, signed in.
async fn students(class: &Class, count: usize) -> Vec<Pupil> {
    let mut pupils = Vec::new();
    for real_name in (0..count).map(|number| format!("Student {number}")) {
        enrol(class, &[("", &real_name)]);
        let (name, code) = slip(class, &real_name);
        let mut pupil = class.join().await;
        pupil.types(&code).await;
        pupils.push(Pupil { name: name.to_string(), code, ..pupil });
    }
    pupils
}

#[tokio::test(start_paused = true)]
async fn giving_up_before_any_move_counts_for_nothing() {
    let class = Class::new(&[("game", "squares")]);
    let typed = format!("{}xx\nxxx\nscores", "resign\nagain\n".repeat(100));
    shows(
        &class.join().await.types(&typed).await,
        &["Computer 0, Class 1", "1 game, 1 win, 1 point"],
    );
    assert_eq!(class.census().games_ended, 1);
}

#[tokio::test(start_paused = true)]
async fn games_beyond_the_pace_reach_neither_the_tally_nor_the_learner_nor_the_replays() {
    let class = Class::new(&[("game", "squares 2 level=learner")]);
    let figures = || {
        let board = class.board();
        let replays = class.hub.read(Room::recent_games).len();
        [board["people"]["class"].clone(), board["learner"]["games"].clone(), replays.into()]
    };
    let mut looper = class.join().await;
    for _ in 0..30 {
        looper.types(&"xx\nagain\n".repeat(10)).await;
    }
    shows(&looper.types("xx\nscores").await, &["does not count for the class", "301 games"]);
    assert_eq!(figures(), [20; 3]);
    class.join().await.types("xx").await;
    pass(5.0).await;
    looper.types("again\nxx\nagain\nxx").await;
    assert_eq!(figures(), [22; 3]);
}

#[tokio::test(start_paused = true)]
async fn the_practice_bars_count_who_can_resume_or_is_on_the_roster_and_go_with_a_new_lesson() {
    let class = Class::new(&[("room", "7b")]);
    enrol(&class, &[("", "Absent")]);
    for leaving in ["quit", ""].repeat(10) {
        let mut guest = class.join().await;
        guest.types(&format!("practice\nfirst\nresign\n{leaving}")).await;
        guest.drops().await;
    }
    let mut ada = students(&class, 1).await.remove(0);
    ada.types("practice\nfirst\nresign").await;
    let bars = class.board()["practice"].take();
    assert_eq!([&bars["class"], &bars["skills"][0]["trying"]], [12, 11]);
    pass(601.0).await;
    let bars = class.board()["practice"].take();
    assert_eq!([&bars["class"], &bars["skills"][0]["trying"]], [2, 1]);
    class.teach(TeacherAction::NewLesson);
    assert!(class.board()["practice"].is_null());
}

#[tokio::test(start_paused = true)]
async fn a_player_counts_once_at_each_node_of_the_tree() {
    let class = Class::new(&[("game", "squares")]);
    let mut pupils = class.join_many(4).await;
    for pupil in &mut pupils {
        pupil.types("x\nx\nagain\nxx\nx\nagain\nxxx").await;
    }
    pupils[0].types("quit").await;
    let nodes = class.board()["tree"]["nodes"].take();
    assert!(nodes.as_array().unwrap().iter().all(|node| node["count"] == 4), "{nodes}");
}

#[tokio::test(start_paused = true)]
async fn the_class_finds_full_cups_after_a_rehearsal() {
    let class = Class::new(&[("game", "chips 1 1 first=computer level=learner")]);
    let mut bot = class.join_as_bot().await;
    bot.types("1 1\n2 1").await;
    assert_eq!(class.board()["learner"]["games"], 1);
    let are_cups_full = || {
        let learner = class.board()["learner"].take();
        learner["games"] == 0 && learner["thrown"] == 0
    };
    let mut pupil = class.join().await;
    assert!(are_cups_full());
    pupil.types("quit").await;
    assert!(!are_cups_full());
    bot.drops().await;
    assert!(are_cups_full());
}

#[tokio::test(start_paused = true)]
async fn clearing_the_guests_in_a_round_pairs_their_opponents_with_each_other() {
    let class = Class::new(&[("room", "7b")]);
    let mut pupils = students(&class, 30).await;
    let flood = class.join_many(300).await;
    class.start_rounds(1, &mut pupils);
    assert_eq!(class.teach(TeacherAction::ClearGuests(None)).count(), 300);
    settle().await;
    assert!(flood.iter().all(Pupil::is_closed));
    shows(&class.join().await.first_screen, &["The room is closed"]);
    let round = class.tournament();
    assert_eq!([&round["entrants"], &round["playing"]], [30, 15]);

    class.sort_by_pairs(&mut pupils);
    for pair in pupils.chunks_mut(2) {
        win_both(pair).await;
    }
    assert_eq!(class.tournament()["finished"], true);
    assert!(pupils.iter().zip([2, 0].repeat(15)).all(|(one, won)| class.points_of(one) == won));
}

#[tokio::test(start_paused = true)]
async fn clearing_the_latest_guests_takes_all_that_they_did_off_the_board() {
    let class = Class::new(&[("game", "squares 2 level=learner")]);
    let mut early = class.join().await;
    early.types("xx").await;
    pass(120.0).await;
    for mut looper in class.join_many(5).await {
        looper.types("xx\nmatch").await;
        early.types("match").await;
        looper.types("resign\nquit").await;
    }
    assert_eq!(class.row_of(&early)["points"], 6);
    class.teach(TeacherAction::ClearGuests(Some(Duration::from_secs(60))));
    let board = class.board();
    let leader = json!({ "name": early.name, "bot": false, "points": 1 });
    assert_eq!(
        board["people"],
        json!({ "computer": 0, "class": 1, "matches": 0, "leaders": [leader] })
    );
    assert_eq!(
        (&board["learner"]["games"], class.hub.read(Room::recent_games).len()),
        (&json!(0), 1)
    );
    assert!(!early.is_closed());
}

#[tokio::test(start_paused = true)]
async fn a_flood_of_challenges_shuts_out_no_student() {
    let class = Class::new(&[("room", "7b")]);
    let mut pupils = students(&class, 2).await;
    let challenge = format!("challenge {}", pupils[0].name);
    let mut flood = class.join_many(20).await;
    for guest in &mut flood {
        guest.types(&challenge).await;
    }
    pupils[1].types(&challenge).await;
    let opponent = format!("You play {}", pupils[1].name);
    shows(&pupils[0].types("accept").await, &[&opponent]);
}
