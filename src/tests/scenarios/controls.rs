//! Controls that do what they say, for those who come late or come back too.

use super::*;
use serde_json::json;
use std::collections::BTreeSet;

#[tokio::test(start_paused = true)]
async fn pair_up_plays_the_rooms_rules_and_waits_for_someone_cut_off() {
    let class = Class::new(&[("game", "chips misere")]);
    let mut here = class.join().await;
    let mut away = class.join().await;
    here.types("3").await;
    away.types("3").await;
    let resume = away.drops().await;
    assert_eq!(class.pair_up(), (1, None));
    shows(&here.screen().await, &["lost their connection", ": chips 3 4 5 misere."]);
    assert_eq!(class.board()["round"]["title"], "chips 3 4 5 misere");
    shows(&class.join().await.types(&resume).await, &[&format!("You play {}", here.name)]);
}

#[tokio::test(start_paused = true)]
async fn pair_up_repeats_no_pair_or_odd_one_while_it_can_and_shares_out_the_starts() {
    let class = Class::new(&[]);
    let mut pupils = Vec::new();
    for _ in 0..5 {
        pupils.push(class.join_as_bot().await);
    }
    let mut pairs = BTreeSet::new();
    let mut odd_ones = BTreeSet::new();
    let mut starts = [0; 5];
    for _ in 0..5 {
        assert!(odd_ones.insert(class.pair_up().1.unwrap()));
        for (pupil, starts) in pupils.iter_mut().zip(&mut starts) {
            let start = messages(&pupil.screen().await)
                .into_iter()
                .rfind(|heard| heard["type"] == "start")
                .unwrap();
            assert!(pairs.insert(start["players"].to_string()), "{start}");
            *starts += usize::from(start["first"] == "you" && start["players"][1] != "computer");
        }
    }
    assert!(starts.iter().all(|count| (1..=3).contains(count)), "{starts:?}");
}

#[tokio::test(start_paused = true)]
async fn those_who_have_played_meet_each_other_and_the_silent_go_in_one_step() {
    let class = Class::new(&[]);
    let (_silent, mut pupils): (Vec<_>, _) =
        ((0..101).map(|_| class.dialogue()).collect(), Vec::new());
    for _ in 0..10 {
        pupils.push(class.join().await);
        pupils.last_mut().unwrap().types("5").await;
    }
    class.pair_up();
    for pupil in &pupils {
        assert!(pupils.iter().any(|other| class.row_of(pupil)["opponent"] == other.name));
    }
    assert_eq!(class.teach(TeacherAction::RemoveSilent), Receipt::Count(101));
    assert_eq!(class.board()["here"], 10);
}

#[tokio::test(start_paused = true)]
async fn starting_revealing_and_resetting_end_a_replay_and_a_games_tree_is_kept() {
    let class = Class::new(&[("game", "squares")]);
    class.join().await.types("x\nx").await;
    let set_game = |game: &str| TeacherAction::SetGame {
        game: game.parse().unwrap(),
        when: When::Now,
        lock: None,
    };
    let reveal = TeacherAction::Switch(serde_json::from_str(r#"{"reveal":true}"#).unwrap());
    for action in [set_game("squares 21"), set_game("squares"), TeacherAction::PairUp(None), reveal]
    {
        class.teach(TeacherAction::ShowReplay(GameId(1), 1));
        class.teach(action);
        assert!(class.board()["replay"].is_null());
    }
    assert_eq!(class.board()["tree"]["nodes"][0]["count"], 1);
    class.change(r#"{"reveal":false}"#);
    class.teach(TeacherAction::ShowReplay(GameId(1), 1));
    let last = &class.board()["replay"]["last"];
    assert_eq!((&last["slip"], &last["better"]), (&json!(true), &Value::Null));
    class.teach(TeacherAction::ResetScores);
    assert!(class.board()["replay"].is_null());
}

#[tokio::test(start_paused = true)]
async fn everyone_has_the_current_announcement_and_only_that() {
    let class = Class::new(&[]);
    let resume = class.join().await.drops().await;
    let mut bot = class.join_as_bot().await;
    class.announce("Page 12");
    let mut late = class.join().await;
    shows(&late.first_screen, &["This is nimd", "Teacher: Page 12", SIZE]);
    shows(&late.types(&resume).await, &["Welcome back", "Teacher: Page 12", SIZE]);
    assert!(class.hub.teach(TeacherAction::Announce("  ".into())).is_err());
    class.announce("");
    shows(&bot.screen().await, &["Page 12", "announcement_cleared"]);
    assert!(!class.join().await.first_screen.contains("Teacher"));
}

#[tokio::test(start_paused = true)]
async fn the_next_game_reaches_those_who_have_not_begun() {
    let class = Class::new(&[]);
    let mut pupil = class.join().await;
    class.set_game("squares 9", When::Next, None);
    shows(&pupil.screen().await, &["Rules: 9 squares", "What is your move? "]);
}

#[tokio::test(start_paused = true)]
async fn someone_at_the_door_is_told_of_the_end_of_a_pause_and_then_timed() {
    let class = Class::new(&[]);
    class.change(r#"{"closed":true,"paused":true}"#);
    let mut outside = class.join().await;
    assert_eq!(serde_json::to_value(class.hub.read(Room::lesson_view)).unwrap()["at_door"], 1);
    class.change(r#"{"paused":false}"#);
    shows(&outside.screen().await, &["The pause is over."]);
    pass(61.0).await;
    assert!(outside.is_closed());
}

#[tokio::test(start_paused = true)]
async fn the_room_says_who_is_stuck_from_recent_play() {
    let class = Class::new(&[]);
    let waiting = class.join().await;
    let mut slipping = class.join().await;
    slipping.types(&format!("squares\nxx\nxxx{}", "\nagain\nx\nx".repeat(3))).await;
    pass(46.0).await;
    assert_eq!(class.row_of(&waiting)["stuck"], json!({ "why": "not_started", "seconds": 46 }));
    assert_eq!(class.row_of(&slipping)["stuck"], json!({ "why": "slips", "slips": 3 }));
    slipping.types("again\nxx\nxxx").await;
    assert!(class.row_of(&slipping)["stuck"].is_null());
}

#[tokio::test(start_paused = true)]
async fn a_returning_player_hears_of_their_lost_offer_and_of_open_challenges() {
    let class = Class::new(&[]);
    let mut offerer = class.join().await;
    let mut challenger = class.join().await;
    offerer.types("match squares").await;
    let challenge = format!("challenge {}", offerer.name);
    let resume = offerer.drops().await;
    let mut back = class.join().await;
    shows(&back.types(&resume).await, &["no longer waiting for a match of squares"]);
    challenger.types(&challenge).await;
    let mut elsewhere = class.join().await;
    shows(&elsewhere.types(&resume).await, &["Welcome back", "challenges you"]);
    pass(61.0).await;
    shows(&elsewhere.screen().await, &["has run out"]);
}

#[tokio::test(start_paused = true)]
async fn the_play_page_alone_is_told_what_is_refused_and_the_time_left() {
    use crate::driver::{Conversation, Event};
    let class = Class::new(&[("turn_timeout", "100s")]);
    let mut bot = class.join_as_bot().await;
    let introduction = Introduction { resume: None, is_person: true };
    let mut page = Dialogue::new(class.hub.clone(), Client::Browser, introduction);
    let mut controls = || {
        page.handle(Event::Ready);
        let heard = messages(&page.take_output());
        let latest = heard.into_iter().rfind(|message| message["type"] == "controls").unwrap();
        json!([latest["refused"], latest["clock"]])
    };
    assert_eq!(controls(), json!([[], null]));
    class.change(r#"{"hints": false, "locked": true}"#);
    assert_eq!(controls(), json!([["hint", "games", "practice", "skills"], null]));
    assert!(!bot.screen().await.contains("controls"));

    let rival = class.join().await;
    class.pair_up();
    pass(30.0).await;
    assert_eq!(controls()[1], json!({"until": "move", "seconds": 70}));
    rival.drops().await;
    assert_eq!(controls()[1]["until"], "return");
    class.change(r#"{"paused": true}"#);
    assert_eq!(controls()[1], json!(null));
}
