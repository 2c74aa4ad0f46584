//! A guest becomes a student, by a code or by a merge, and stays one person.

use super::absence::win_both;
use super::students::{enrol, slip};
use super::*;
use serde_json::json;

/// A room with Ada on its roster, and guests in round 1.
async fn tournament_of(guests: usize, rounds: u64) -> (Class, Vec<Pupil>, (Name, String)) {
    let class = Class::new(&[("room", "7b")]);
    enrol(&class, &[("007", "Ada")]);
    let mut pupils = class.join_many(guests).await;
    class.start_rounds(rounds, &mut pupils);
    let ada = slip(&class, "Ada");
    (class, pupils, ada)
}

fn table(class: &Class) -> Vec<(String, u64)> {
    let rows = class.tournament()["standings"].take();
    let row = |row: &Value| (row["name"].as_str().unwrap().into(), row["points"].as_u64().unwrap());
    rows.as_array().unwrap().iter().map(row).collect()
}

#[tokio::test(start_paused = true)]
async fn a_code_typed_after_the_round_began_takes_the_guests_seat() {
    let (class, mut pupils, (ada, code)) = tournament_of(2, 1).await;
    let opponent = format!("you play {}", pupils[1].name);
    shows(&pupils[0].types(&code).await, &["Welcome back", &opponent, "What is your move? "]);
    pupils[0].types("xx").await;
    pupils[1].types("resign").await;
    assert_eq!(table(&class), [(ada.to_string(), 2), (pupils[1].name.clone(), 0)]);
}

#[tokio::test(start_paused = true)]
async fn a_code_or_a_merge_in_the_break_leaves_one_row_with_all_the_points() {
    for by_code in [true, false] {
        let (class, mut pupils, (student, code)) = tournament_of(2, 2).await;
        win_both(&mut pupils).await;
        if by_code {
            pupils[0].types(&code).await;
        } else {
            class.teach(TeacherAction::Merge { guest: pupils[0].id(), student });
        }
        pass(8.2).await;
        win_both(&mut pupils).await;
        assert_eq!(table(&class), [(student.to_string(), 4), (pupils[1].name.clone(), 0)]);
    }
}

#[tokio::test(start_paused = true)]
async fn a_guest_who_wins_and_is_merged_is_the_student_on_the_podium() {
    let (class, mut pupils, (student, _)) = tournament_of(2, 1).await;
    win_both(&mut pupils).await;
    pupils[0].types("quit").await;
    class.teach(TeacherAction::Merge { guest: pupils[0].id(), student });
    assert_eq!(class.board()["tournament"]["standings"][0]["name"], json!(student));
    shows(&pupils[1].types("standings").await, &[&format!("{student} has won it")]);
}

#[tokio::test(start_paused = true)]
async fn one_code_cannot_collect_the_points_of_two_seats() {
    let (class, mut pupils, (student, code)) = tournament_of(4, 2).await;
    for pair in pupils.chunks_mut(2) {
        win_both(pair).await;
    }
    pupils[0].types(&code).await;
    shows(&pupils[2].types(&code).await, &["is kept as the guest"]);
    let rows = table(&class);
    assert_eq!(rows.len(), 4);
    assert!(
        rows.contains(&(student.to_string(), 2)) && rows.contains(&(pupils[2].name.clone(), 2))
    );
}

#[tokio::test(start_paused = true)]
async fn a_merge_throws_nobody_off_and_the_list_gives_ids() {
    let class = Class::new(&[("room", "7b")]);
    enrol(&class, &[("007", "Ada")]);
    let (student, code) = slip(&class, "Ada");
    let mut pupils = class.join_many(2).await;
    pupils[0].types(&code).await;
    let refusal = class.hub.teach(TeacherAction::Merge { guest: pupils[1].id(), student });
    shows(&refusal.unwrap_err().to_string(), &["are both connected"]);
    assert!(!pupils[0].is_closed() && !pupils[1].screen().await.contains(&code));
    shows(&class.players().to_string(), &[r#""id":"007""#]);
}

#[tokio::test(start_paused = true)]
async fn a_guest_who_has_gone_can_be_merged_after_a_new_lesson() {
    let class = Class::new(&[("room", "7b")]);
    enrol(&class, &[("007", "Ada")]);
    let mut pupils = class.join_many(2).await;
    let guests: Vec<_> = pupils.iter().map(Pupil::id).collect();
    pupils[0].types("squares\nxx\nxxx\nquit").await;
    pupils[1].types("squares\nxx\nxxx").await;
    pupils.remove(1).drops().await;
    class.teach(TeacherAction::NewLesson);
    pass(601.0).await;
    for guest in guests {
        class.teach(TeacherAction::Merge { guest, student: slip(&class, "Ada").0 });
    }
    assert_eq!(class.players().as_array().unwrap().len(), 1);
}

#[tokio::test(start_paused = true)]
async fn a_code_does_not_take_the_games_of_a_guest_who_gave_another_students_name() {
    for given in ["Zoë Müller", "muller, zoe", "Zoe"] {
        let class = Class::new(&[("room", "7b")]);
        enrol(&class, &[("1", "Zoë Müller"), ("2", "François Roy")]);
        let mut shared = class.join().await;
        shared.types(&format!("name {given}\nsquares\nxx\nxxx")).await;

        let screen = shared.types(&slip(&class, "François Roy").1).await;
        shows(&screen, &["signed in as François Roy", "gave another student's name"]);
        assert!(!screen.contains("no longer works"), "{screen}");
        assert_eq!(class.census().dropped, 1);
        let wins = || [0, 1].map(|student| class.players()[student]["wins"].take());
        assert_eq!(wins(), [0, 0]);

        pass(601.0).await;
        class.teach(TeacherAction::Merge {
            guest: shared.id(),
            student: slip(&class, "Zoë Müller").0,
        });
        assert_eq!(wins(), [1, 0]);
    }
}

#[tokio::test(start_paused = true)]
async fn a_code_says_how_many_games_it_brings_along() {
    for given in ["", "Sam", "sam lee", "The Champion"] {
        let class = Class::new(&[("room", "7b")]);
        enrol(&class, &[("1", "Sam Lee"), ("2", "Sam Roy")]);
        let mut guest = class.join().await;
        guest.types(&format!("name {given}\nsquares\nxx\nxxx\nagain\nxx\nxxx")).await;
        let screen = guest.types(&slip(&class, "Sam Lee").1).await;
        shows(&screen, &["The guest code above no longer works.", "brought along 2 games"]);
        assert!(!screen.contains("Back to your game"), "{screen}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_sign_in_speaks_of_no_game_or_guest_code_that_there_was_not() {
    let class = Class::new(&[("room", "7b"), ("game", "squares")]);
    enrol(&class, &[("1", "Ada")]);
    let (_, code) = slip(&class, "Ada");
    class.change(r#"{"closed": true}"#);
    let mut at_door = class.join().await;
    let screen = at_door.types(&code).await;
    shows(&screen, &["signed in as Ada", "What is your move? "]);
    assert!(!screen.contains("guest code") && !screen.contains("Back to"), "{screen}");

    at_door.types("xx").await;
    shows(&class.join().await.types(&code).await, &["Back to your game of squares"]);
}

#[tokio::test(start_paused = true)]
async fn any_guest_who_gives_a_name_is_told_of_codes_if_there_is_a_roster() {
    let class = Class::new(&[("room", "7b")]);
    let mut guest = class.join().await;
    assert!(!guest.types("name Ada").await.contains("slip"));
    enrol(&class, &[("1", "Ada")]);
    let listed = guest.types("name Ada").await;
    shows(&listed, &["type the code from your slip"]);
    assert_eq!(guest.types("name Eve").await, listed.replace("Ada", "Eve"));
}
