//! Figures that are true, secrets that are kept, and loops that spoil only their own lesson.

use super::*;
use serde_json::json;

const WIN: &str = "squares\nxx\nxxx";

#[tokio::test(start_paused = true)]
async fn a_hint_stays_with_the_player_and_the_position() {
    let class = Class::new(&[("game", "squares")]);
    for asked in [
        "hint",
        "xx\nhint",
        "squares 6 level=easy\nhint",
        "squares 7 first=other\nundo\nsquares\nhint",
    ] {
        let screen = class.join().await.types(&format!("{asked}\n{WIN}\nscores")).await;
        shows(&screen, &["You had help with that game", "0 points"]);
    }
    shows(
        &class.join().await.types(&format!("squares 9\nhint\n{WIN}")).await,
        &["That earns you a point."],
    );
}

#[tokio::test(start_paused = true)]
async fn a_game_counts_once_however_often_it_is_reopened() {
    let class = Class::new(&[("game", "squares")]);
    let screen =
        class.join().await.types(&format!("xx\nx{}\nscores", "\nundo\nxxx".repeat(4))).await;
    shows(&screen, &["counted when it first ended", "Computer 1, Class 0", "1 game, 0 wins"]);
    let mut slipper = class.join().await;
    slipper.types("x\nx\nundo\nx\nundo\nx").await;
    let row = class.row_of(&slipper);
    assert_eq!((&row["thrown_away"], &row["stuck"]), (&json!(1), &Value::Null));
}

#[tokio::test(start_paused = true)]
async fn one_player_who_wins_in_three_ways_is_one_who_found_a_win() {
    let class = Class::new(&[("game", "chips 1 1 1")]);
    class.join().await.types("1 1\n3 1\nagain\n2 1\n3 1\nagain\n3 1\n2 1").await;
    assert_eq!(
        (&class.board()["people"]["class"], &class.board()["tree"]["wins"]),
        (&json!(3), &json!(1))
    );
}

#[tokio::test(start_paused = true)]
async fn a_win_before_any_move_is_counted_as_it_is_told() {
    let (_starter, mut other) = Class::new(&[]).pair("squares").await;
    pass(121.0).await;
    shows(
        &other.types("scores").await,
        &["You win!\n", "That earns you a point.", "1 game, 1 win, 1 point"],
    );
}

#[tokio::test(start_paused = true)]
async fn a_win_that_earns_no_point_says_which_do() {
    let class = Class::new(&[("game", "squares 9")]);
    let rule = "For a point, beat the computer at squares 9";
    shows(&class.join().await.types(WIN).await, &["You win!\n", rule]);
    assert!(class.board()["for_a_point"].as_str().unwrap().starts_with(rule));
}

#[tokio::test(start_paused = true)]
async fn no_game_on_the_board_spells_the_hidden_line() {
    let class = Class::new(&[]);
    let mut early = class.join().await;
    early.types(WIN).await;
    class.set_game("squares", When::Next, None);
    let (mut one, mut other) = class.pair("squares").await;
    one.types("xx\nxxx").await;
    other.types("x").await;
    assert_eq!(class.board()["wall"], json!([]));
    class.change(r#"{"reveal":true}"#);
    assert_eq!(class.board()["wall"].to_string().matches("XXOXXX").count(), 2);
}

#[tokio::test(start_paused = true)]
async fn a_lost_game_is_secret_if_its_replay_would_show_the_winning_first_move() {
    let class = Class::new(&[("game", "squares")]);
    class.join().await.types("xxx\nagain\nxx\nx").await;
    let games = || {
        let games = class.hub.read(Room::recent_games).into_iter();
        let mut games: Vec<_> = games.map(|game| (game.card.board.unwrap(), game.secret)).collect();
        games.sort();
        games
    };
    assert_eq!(games(), [("XXOXOO".to_owned(), true), ("XXXOOO".to_owned(), false)]);
    class.change(r#"{"reveal":true}"#);
    assert!(games().iter().all(|(_, secret)| !secret));
}

#[tokio::test(start_paused = true)]
async fn a_removed_player_takes_their_name_and_their_share_along() {
    let class = Class::new(&[("game", "squares"), ("show_names", "true")]);
    let mut leaders = Vec::new();
    for _ in 0..12 {
        leaders.push(class.join().await);
        leaders.last_mut().unwrap().types(WIN).await;
    }
    let rude = &mut leaders[0];
    rude.types(&format!("name Rude{}", "\nsquares 1\nx".repeat(500))).await;
    assert_eq!(class.board()["people"]["class"], 11 + 20);
    let games = || serde_json::to_value(class.hub.read(Room::recent_games)).unwrap();
    assert_eq!(games().as_array().unwrap().len(), 11 + 20);
    class.teach(TeacherAction::ShowReplay(
        serde_json::from_value(games()[0]["id"].clone()).unwrap(),
        1,
    ));

    class.teach(TeacherAction::Remove(rude.id()));
    class.teach(TeacherAction::Rename(rude.id(), "Rudolf".into()));
    let board = class.board();
    let shown = format!("{} {} {}", class.board(), games(), class.players());
    assert!(!shown.contains("Rud") && !shown.contains(&rude.name), "{shown}");
    assert_eq!((&board["people"]["class"], &board["tree"]["wins"]), (&json!(11), &json!(11)));
    let listed =
        board["people"]["leaders"].as_array().unwrap().iter().map(|leader| &leader["name"]);
    assert!(listed.eq(leaders[1..11].iter().map(|leader| leader.name.as_str())), "{board}");
}

#[tokio::test(start_paused = true)]
async fn a_loop_of_new_connections_costs_no_code_and_is_cleared_in_one_step() {
    let class = Class::new(&[("max_dropped", "20")]);
    let mut pupil = class.join().await;
    pupil.types("squares\nx\nx\nsquares\nx").await;
    let resume = pupil.drops().await;
    pass(60.0).await;
    for _ in 0..300 {
        let mut looper = class.join().await;
        looper.types("squares 1\nx").await;
        looper.drops().await;
    }
    assert_eq!(class.board()["people"]["class"], 300);
    class.teach(TeacherAction::ClearGuests(Some(Duration::from_secs(30))));
    assert_eq!(class.players().as_array().unwrap().len(), 1);
    shows(
        &class.join().await.types(&format!("{resume}\nscores")).await,
        &["Welcome back", "The last move: I played O.", "Computer 1, Class 0"],
    );
}

#[tokio::test(start_paused = true)]
async fn the_tally_and_the_tree_are_of_one_league() {
    let class = Class::new(&[("game", "squares")]);
    class.join_as_bot().await.types("1 3").await;
    let leagues = || [class.board()["rehearsal"].clone(), class.board()["tree"]["of_bots"].clone()];
    assert_eq!(leagues(), [true, true]);
    class.join().await.types("squares 1\nx").await;
    assert_eq!(leagues(), [false, false]);
}

#[tokio::test(start_paused = true)]
async fn challenges_that_nobody_accepts_use_up_their_senders_pace() {
    let class = Class::new(&[]);
    let mut targets = Vec::new();
    for _ in 0..21 {
        targets.push(class.join().await);
    }
    let flood: String =
        targets.iter().map(|target| format!("challenge {}\ncancel\n", target.name)).collect();
    let screen = class.join().await.types(&flood).await;
    assert_eq!(screen.matches("Waiting for").count(), 20);
    shows(&screen, &["You are going too fast."]);
    let mut friend = class.join().await;
    friend.types(&format!("challenge {}", targets[0].name)).await;
    shows(
        &targets[0].types("accept").await,
        &[&format!("{} challenges you", friend.name), "You play"],
    );
}

#[tokio::test(start_paused = true)]
async fn a_bare_match_does_not_walk_into_an_endless_game() {
    let class = Class::new(&[]);
    let mut offerer = class.join().await;
    offerer.types("match chips 1000 1000 1000 max=1").await;
    shows(&class.join().await.types("match").await, &["Waiting for someone to play chips 3 4 5"]);
}

#[tokio::test(start_paused = true)]
async fn the_wall_shows_games_that_are_moving_and_a_match_with_one_player_there() {
    let class = Class::new(&[("game", "chips 20")]);
    let mut pupils = Vec::new();
    for _ in 0..60 {
        pupils.push(class.join().await);
        pupils.last_mut().unwrap().types("1 1").await;
    }
    pass(30.0).await;
    pupils.sort_by_key(Pupil::id);
    for pupil in &mut pupils[50..] {
        pupil.types("1 1").await;
    }
    let (mut host, waiter) = class.pair("squares").await;
    host.types("x").await;
    host.drops().await;
    let wall = class.board()["wall"].to_string();
    assert!(pupils[50..].iter().chain([&waiter]).all(|pupil| wall.contains(&pupil.name)), "{wall}");
}
