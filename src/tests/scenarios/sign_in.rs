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
    let ((student, code), mut pupils) = (slip(&class, "Ada"), class.join_many(2).await);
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
