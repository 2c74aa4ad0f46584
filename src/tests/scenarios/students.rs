//! A roster, and students who last from day to day.

use super::*;
use crate::roster::Entry;
use serde_json::json;

pub fn enrol(class: &Class, list: &[(&str, &str)]) -> usize {
    let entry = |&(id, name): &(&str, &str)| Entry {
        id: (!id.is_empty()).then(|| id.into()),
        name: name.into(),
    };
    class.hub.enrol(list.iter().map(entry).collect()).unwrap()
}

/// The name and the code of the student with that real name.
pub fn slip(class: &Class, real_name: &str) -> (Name, String) {
    let slips = class.hub.read(Room::slips);
    let slip = slips.iter().find(|slip| slip.real_name.as_deref() == Some(real_name)).unwrap();
    (slip.name, slip.code.to_string())
}

#[tokio::test(start_paused = true)]
async fn a_list_read_again_adds_newcomers_and_keeps_every_code() {
    let class = Class::new(&[("room", "7b")]);
    assert_eq!(enrol(&class, &[("", "Ann Lee"), ("", "Ann Lee"), ("007", "Bo")]), 3);
    let bo = slip(&class, "Bo");
    assert_eq!(enrol(&class, &[("1", "ann lee"), ("2", "Ann Lee"), ("007", "Bo Chen")]), 0);
    assert_eq!(enrol(&class, &[("3", "Ann Lee"), ("", "Bo Chen")]), 1);
    class.teach(TeacherAction::Rename(bo.0, "Bobby".into()));
    assert_eq!(enrol(&class, &[("", "Bo Chen")]), 0);
    assert_eq!((slip(&class, "Bobby"), class.hub.read(Room::slips).len()), (bo, 4));
    assert!(Class::new(&[]).hub.enrol(Vec::new()).unwrap_err().to_string().contains("--room"));
}

#[tokio::test(start_paused = true)]
async fn a_code_works_after_quit_after_the_window_and_in_a_closed_room_until_it_is_replaced() {
    let class = Class::new(&[("room", "7b"), ("game", "squares")]);
    enrol(&class, &[("", "Ada")]);
    let (name, code) = slip(&class, "Ada");
    assert_eq!(class.players()[0]["state"], "absent");
    class.change(r#"{"closed":true}"#);
    shows(
        &class.join().await.types(&format!("{code}\nxx\nxxx\nname Rude\nquit")).await,
        &["You win!", "set your name"],
    );
    class.join().await.types(&format!("{code}\nx")).await;
    pass(601.0).await;
    let mut ada = class.join().await;
    shows(
        &ada.types(&format!("resume {code}\nscores")).await,
        &["Welcome back", "2 games, 1 win, 1 point"],
    );

    class.teach(TeacherAction::ReplaceCode(name, crate::hub::random_code()));
    shows(&ada.screen().await, &["a new code"]);
    let typed = format!("{code}\n{}", slip(&class, "Ada").1);
    shows(&class.join().await.types(&typed).await, &["not known", "Welcome back"]);
}

#[tokio::test(start_paused = true)]
async fn a_guest_who_is_merged_carries_on_as_the_student_with_all_they_have_done() {
    let class = Class::new(&[("room", "7b"), ("game", "squares")]);
    enrol(&class, &[("", "Ada")]);
    let (student, code) = slip(&class, "Ada");
    class.join().await.types(&format!("{code}\nxx\nxxx\nquit")).await;
    let mut guest = class.join().await;
    guest.types("name ada\nxx\nxxx").await;
    class.teach(TeacherAction::Merge { guest: guest.id(), student });
    shows(
        &guest.types("scores").await,
        &["signed in as Ada", "Class 2", "2 games, 2 wins, 1 point"],
    );
    let board = class.board();
    assert_eq!(board["people"]["leaders"], json!([{ "name": student, "bot": false, "points": 1 }]));
    assert_eq!((&board["tree"]["wins"], class.players().as_array().unwrap().len()), (&json!(1), 1));
}

#[tokio::test(start_paused = true)]
async fn a_new_lesson_resets_games_switches_and_scores_and_keeps_the_students() {
    let class = Class::new(&[("room", "7b"), ("game", "squares")]);
    enrol(&class, &[("", "Ada")]);
    let before = serde_json::to_value(class.hub.read(Room::lesson_view)).unwrap();
    let mut ada = class.join().await;
    ada.types(&format!("{}\nxx\nxxx\nchips 9\n1 1", slip(&class, "Ada").1)).await;
    class.set_game("chips", When::Next, Some(true));
    class.announce("Bye");
    class.change(r#"{"paused":true,"closed":true,"hints":false,"think_delay":9}"#);
    class.teach(TeacherAction::NewLesson);
    assert_eq!(serde_json::to_value(class.hub.read(Room::lesson_view)).unwrap(), before);
    shows(&ada.types("scores").await, &["What is your move? ", "Computer 0, Class 0", "0 games"]);
    assert_eq!(class.players()[0]["real_name"], "Ada");
}

#[tokio::test(start_paused = true)]
async fn a_student_who_gives_their_code_late_brings_their_points_and_their_match_along() {
    let class = Class::new(&[("room", "7b"), ("game", "squares")]);
    enrol(&class, &[("", "Ada"), ("", "Bo")]);
    let mut ada = class.join().await;
    let mut bo = class.join().await;
    shows(&ada.first_screen, &["Type your own code first"]);
    shows(
        &bo.types(&format!("xx\nxxx\n{}\nscores", slip(&class, "Bo").1)).await,
        &["Welcome back", "signed in as Bo.", "1 game, 1 win, 1 point"],
    );

    class.teach(TeacherAction::PairUp(None));
    let (name, code) = slip(&class, "Ada");
    let opponent = format!("You play {}", slip(&class, "Bo").0);
    shows(&ada.types(&code).await, &["Welcome back", &opponent]);
    shows(&bo.screen().await, &[&format!("{} has signed in, and is now {name}", ada.name)]);
    assert_eq!((class.census().matches, class.players().as_array().unwrap().len()), (1, 2));
}

#[tokio::test(start_paused = true)]
async fn pair_up_leaves_nobody_waiting_for_an_absent_partner_if_it_can() {
    for _ in 0..10 {
        let class = Class::new(&[]);
        let mut pupils = Vec::new();
        for _ in 0..4 {
            let mut pupil = class.join().await;
            pupil.types("5\n1 1").await;
            pupils.push(pupil);
        }
        for pupil in pupils.split_off(2) {
            pupil.drops().await;
        }
        class.teach(TeacherAction::PairUp(None));
        let partner = format!("You play {}", pupils[1].name);
        shows(&pupils[0].screen().await, &[&partner]);
    }
}
