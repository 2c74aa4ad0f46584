//! `class` and `watch class`, as a player types them.

use super::board::terminal;
use super::{Class, PILE, Pupil, SIZE, messages, pass, shows};
use crate::room::{TeacherAction, When};
use tokio::io::AsyncWriteExt;

const LAST_ROW: &str = "Enter leaves.";

impl Class {
    async fn projector(&self) -> Pupil {
        let mut projector = self.join().await;
        shows(&projector.types("watch class").await, &[LAST_ROW]);
        projector
    }
}

#[tokio::test(start_paused = true)]
async fn class_prints_the_board_once_with_the_move_before_it() {
    let class = Class::new(&[("game", "squares")]);
    let mut pupil = class.join().await;
    let screen = pupil.types("class\nxxx\nCLASS").await;
    shows(&screen, &["1 here", "Computer 0, Class 0", "your move? ", "Computer 1, Class 0"]);
    assert!(!screen.contains('\x1b'));
}

#[tokio::test(start_paused = true)]
async fn a_watcher_takes_no_part_and_is_never_idle() {
    let class = Class::new(&[("game", "chips 3 4 5"), ("idle_timeout", "30s")]);
    let mut projector = class.projector().await;
    pass(61.0).await;
    assert_eq!((projector.is_closed(), projector.arrived()), (false, String::new()));

    let mut one = class.join().await;
    let _other = class.join().await;
    let list = one.types("who").await;
    assert!(list.contains("2 players here") && !list.contains(&projector.name), "{list}");
    assert!(!class.players().to_string().contains(&projector.name));
    assert!(!one.types(&format!("challenge {}", projector.name)).await.contains("Waiting"));
    assert_eq!(class.pair_up(), (1, None));
    class.teach(TeacherAction::StartTournament(serde_json::from_str("{}").unwrap()));
    pass(0.3).await;
    let screen = terminal(80, 24, &projector.arrived()).contents();
    shows(&screen, &["2 here", "Round 1", "2 players"]);
    assert!(!screen.contains(&projector.name), "{screen}");
}

#[tokio::test(start_paused = true)]
async fn the_game_waits_and_stray_keys_are_no_move() {
    let class = Class::new(&[("game", "chips 3 4 5")]);
    let mut pupil = class.join().await;
    for leaving in ["", "1 1", "cancel"] {
        let screen = terminal(120, 35, &pupil.types("watch class 120x35").await);
        shows(&screen.contents(), &[" 0 here", LAST_ROW]);
        assert_eq!(screen.cursor_position().0, 34);
        shows(&pupil.types(leaving).await, &["Pile 1: OOO\n", "Pile 3: OOOOO\n", "Which pile"]);
        assert_eq!(class.board()["here"], 1);
        pass(1.0).await;
        assert_eq!(pupil.arrived(), "");
    }
    pupil.types("watch class").await;
    shows(&pupil.types("quit").await, &["Goodbye."]);
}

#[tokio::test(start_paused = true)]
async fn news_waits_behind_the_board_but_a_goodbye_does_not() {
    let class = Class::new(&[]);
    let mut projector = class.projector().await;
    let mut other = class.projector().await;
    class.set_game("chips 9 9", When::Now, None);
    class.announce("Look up");
    class.change(r#"{"paused": true}"#);
    pass(0.3).await;
    let frame = projector.arrived();
    shows(&terminal(80, 24, &frame).contents(), &["chips 9", "PAUSED", "Look up"]);
    assert!(!frame.contains("\x1b[?"), "{frame:?}");

    shows(&projector.types("1 1").await, &["started everyone on chips 9", "Look up", "paused"]);
    shows(&projector.types("watch class").await, &["PAUSED"]);
    projector.types("").await;
    class.change(r#"{"paused": false}"#);
    shows(&projector.screen().await, &["The pause is over.", PILE]);
    class.hub.stop();
    shows(&other.screen().await, &[LAST_ROW, "\nThe server is shutting down."]);
    assert!(other.is_closed());
}

#[tokio::test(start_paused = true)]
async fn a_script_that_leaves_at_once_gets_one_frame() {
    let class = Class::new(&[]);
    let mut script = class.join().await;
    shows(&script.types("watch class\n\necho done").await, &[LAST_ROW, SIZE, "done"]);
    pass(1.0).await;
    script.stream.write_all(b"watch class\n").await.unwrap();
    script.stream.shutdown().await.unwrap();
    shows(&script.screen().await, &[LAST_ROW]);
    assert!(script.is_closed());
}

#[tokio::test(start_paused = true)]
async fn a_watcher_who_does_not_read_delays_nobody_and_then_catches_up() {
    let class = Class::new(&[("game", "chips 50")]);
    let mut slow = class.join_with_buffer(512).await;
    slow.stream.write_all(b"watch class\n").await.unwrap();
    let mut keen = class.projector().await;
    for number in 1..=20 {
        class.announce(&format!("Notice {number}."));
        pass(0.25).await;
        shows(&keen.screen().await, &[&format!("Notice {number}.")]);
    }
    let mut late = String::new();
    for _ in 0..100 {
        late += &slow.screen().await;
    }
    assert_eq!(late.matches(LAST_ROW).count(), 2);
    shows(&late, &["Notice 20."]);
}

#[tokio::test(start_paused = true)]
async fn a_projector_can_be_connected_to_a_closed_room() {
    let class = Class::new(&[]);
    class.change(r#"{"closed": true}"#);
    let mut projector = class.projector().await;
    pass(61.0).await;
    class.change(r#"{"closed": false}"#);
    pass(0.3).await;
    assert_eq!(class.board()["here"], 0);
    shows(&projector.types("").await, &[LAST_ROW, "This is nimd", SIZE]);
}

#[tokio::test(start_paused = true)]
async fn the_live_board_is_refused_where_it_cannot_work() {
    let class = Class::new(&[]);
    let mut pupil = class.join().await;
    shows(&pupil.types("watch class big").await, &["columns by rows, such as 120x35", SIZE]);
    assert_eq!(class.board()["here"], 1);

    let replies = messages(&class.join_as_bot().await.types("class\nwatch class").await);
    assert_eq!(replies[0]["type"], "class");
    shows(replies[0]["text"].as_str().unwrap(), &["2 here", "Computer 0"]);
    assert!(replies.iter().any(|reply| reply["code"] == "not_now"), "{replies:?}");

    let (mut one, _other) = class.pair("chips 3").await;
    let screen = one.types("watch class").await;
    assert!(screen.contains("match") && !screen.contains('\x1b'), "{screen}");

    let mut classic = Class::new(&[("classic", "true")]).join().await;
    let screen = classic.types("class\nwatch class").await;
    assert_eq!(screen.matches("Please type a whole number.").count(), 2, "{screen}");
}
