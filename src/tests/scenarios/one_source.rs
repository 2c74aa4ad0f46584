//! Figures that must agree: the standings with the export, and the tree with the tally.

use super::absence::win_both;
use super::students::{enrol, slip};
use super::*;
use serde_json::json;

const STUDENTS: [&str; 4] = ["Ada", "Bob", "Cy", "Di"];

/// A room with records, in which the first `present` students have signed in.
struct Lesson {
    class: Class,
    pupils: Vec<Pupil>,
    folder: tempfile::TempDir,
}

impl Lesson {
    async fn with(present: usize) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let class = Class::with_records(&[("room", "7b")], Some(&folder.path().join("nimd.db")));
        enrol(&class, &STUDENTS.map(|name| ("", name)));
        let mut pupils = Vec::new();
        for real_name in &STUDENTS[..present] {
            let (name, code) = slip(&class, real_name);
            let mut pupil = class.join().await;
            pupil.types(&code).await;
            pupil.name = name.to_string();
            pupil.code = code;
            pupils.push(pupil);
        }
        Self { class, pupils, folder }
    }

    /// Every pair of the round plays both its games, which the first of them wins.
    async fn play_round(&mut self) {
        self.class.sort_by_pairs(&mut self.pupils);
        for pair in self.pupils.chunks_exact_mut(2) {
            win_both(pair).await;
        }
    }

    /// The points in the standings, the most first.
    fn points(&self) -> Vec<u64> {
        let rows = self.class.tournament()["standings"].take();
        rows.as_array().unwrap().iter().map(|row| row["points"].as_u64().unwrap()).collect()
    }

    /// A player's games won and byes in the records, which the export adds up.
    fn recorded_points(&self, name: &str) -> i64 {
        self.class.hub.save_to_disk().unwrap();
        let records = rusqlite::Connection::open(self.folder.path().join("nimd.db")).unwrap();
        let query = "
            SELECT (SELECT count(*) FROM games WHERE purpose = 'tournament' AND winner = ?1)
                 + (SELECT count(*) FROM byes WHERE name = ?1)";
        records.query_row(query, [name], |row| row.get(0)).unwrap()
    }

    #[track_caller]
    fn assert_records_agree(&self) {
        for row in self.class.tournament()["standings"].as_array().unwrap() {
            let name = row["name"].as_str().unwrap();
            assert_eq!(row["points"], self.recorded_points(name), "{name}");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_code_after_the_end_collects_no_second_seat_and_a_merge_counts_in_both_places() {
    let mut lesson = Lesson::with(0).await;
    lesson.pupils = lesson.class.join_many(4).await;
    lesson.class.start_rounds(1, &mut lesson.pupils);
    lesson.play_round().await;
    let (student, code) = slip(&lesson.class, "Ada");
    lesson.pupils[0].types(&code).await;
    shows(&lesson.pupils[2].types(&code).await, &["is kept as the guest"]);
    assert_eq!(lesson.points(), [2, 2, 0, 0]);
    lesson.assert_records_agree();

    lesson.class.teach(TeacherAction::Merge { guest: lesson.pupils[2].id(), student });
    assert_eq!(lesson.points(), [4, 0, 0]);
    lesson.assert_records_agree();
}

#[tokio::test(start_paused = true)]
async fn a_false_start_gives_no_bye_and_keeps_the_last_podium() {
    let mut lesson = Lesson::with(3).await;
    let false_start = |lesson: &mut Lesson| {
        lesson.class.start_rounds(1, &mut lesson.pupils);
        lesson.class.hub.save_to_disk().unwrap();
        lesson.class.teach(TeacherAction::EndTournament);
    };
    false_start(&mut lesson);
    assert_eq!(lesson.points(), [0, 0, 0]);
    lesson.assert_records_agree();
    shows(&lesson.pupils[0].types("standings").await, &["nobody has a place"]);

    lesson.class.start_rounds(1, &mut lesson.pupils);
    lesson.play_round().await;
    let podium = lesson.class.board()["tournament"].take();
    false_start(&mut lesson);
    assert_eq!(lesson.points(), [2, 1, 0]);
    lesson.assert_records_agree();
    lesson.class.teach(TeacherAction::ShowPodium);
    assert_eq!(lesson.class.board()["tournament"], podium);
}

#[tokio::test(start_paused = true)]
async fn a_tournament_that_is_ended_before_a_move_has_no_forfeits() {
    let mut lesson = Lesson::with(4).await;
    lesson.class.start_rounds(1, &mut lesson.pupils);
    lesson.pupils.remove(0).drops().await;
    lesson.class.teach(TeacherAction::EndTournament);
    assert_eq!(lesson.points(), [0, 0, 0, 0]);
}

#[tokio::test(start_paused = true)]
async fn someone_who_reconnects_in_the_break_is_entered_once() {
    let mut lesson = Lesson::with(4).await;
    lesson.class.start_rounds(2, &mut lesson.pupils);
    lesson.play_round().await;
    let resume = lesson.pupils.remove(0).drops().await;
    let mut again = lesson.class.join().await;
    pass(8.2).await;
    assert_eq!(lesson.points(), [2, 2, 0, 0]);
    shows(&again.types(&resume).await, &["Round 2 of 2: you play"]);
    assert_eq!(lesson.points(), [2, 2, 0, 0]);
    assert_eq!(lesson.class.tournament()["playing"], 2);
}

#[tokio::test(start_paused = true)]
async fn someone_with_two_seats_keeps_one_and_nobody_wins_a_game_by_it() {
    // Her old connection still looks alive, so nothing shows that the guest is she. Each student
    // in turn is the one, so that her two seats fall in every way.
    for (present, wins_first) in [(3, false), (3, true), (4, false), (4, true)] {
        for who in 0..present {
            let mut lesson = Lesson::with(present).await;
            let code = lesson.pupils[who].code.clone();
            let student = lesson.pupils[who].name.clone();
            lesson.pupils.extend(lesson.class.join_many(1).await);
            let guest = lesson.pupils[present].name.clone();
            lesson.class.start_rounds(2, &mut lesson.pupils);
            let at = lesson.pupils.iter().position(|pupil| pupil.name == guest).unwrap();
            let opponent = lesson.pupils.get_mut(at ^ 1).filter(|pupil| pupil.name != student);
            let mut wins = 0;
            if wins_first && let Some(opponent) = opponent {
                opponent.types("resign").await;
                opponent.types("resign").await;
                wins = 2;
            }

            let screen = lesson.pupils[at].types(&code).await;
            assert!(!screen.contains("kept as the guest"), "{screen}");
            let points = lesson.points();
            assert_eq!(points.len(), present);
            assert_eq!(points.iter().filter(|&&points| points == 2).count(), wins / 2);
            if wins > 0 {
                assert_eq!(lesson.class.tournament()["standings"][0]["name"], json!(student));
            }
            lesson.assert_records_agree();
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_bye_that_went_to_a_guests_second_connection_leaves_the_records_too() {
    let mut lesson = Lesson::with(0).await;
    lesson.pupils = lesson.class.join_many(3).await;
    lesson.class.start_rounds(1, &mut lesson.pupils);
    assert_eq!(lesson.recorded_points(&lesson.pupils[2].name), 1);
    let code = lesson.pupils[0].code.clone();
    shows(&lesson.pupils[2].types(&code).await, &["Round 1 of 1: you play"]);
    assert_eq!(lesson.points(), [0, 0]);
    assert_eq!(lesson.recorded_points(&lesson.pupils[2].name), 0);
}

#[tokio::test(start_paused = true)]
async fn whoever_sits_out_hears_of_each_round() {
    let class = Class::new(&[]);
    let mut pupils = class.join_many(4).await;
    class.start_rounds(3, &mut pupils);
    pupils[0].types("sit out").await;
    class.teach(TeacherAction::NextRound);
    shows(&pupils[0].screen().await, &["Round 2 of 3: you are sitting out", " place "]);
}

#[tokio::test(start_paused = true)]
async fn the_tree_keeps_the_games_of_those_who_have_gone() {
    let class = Class::new(&[("game", "squares")]);
    // The room forgets a bot as soon as it leaves.
    class.join_as_bot().await.types("1 2\n1 3\nquit").await;
    let board = class.board();
    assert_eq!([&board["bots"]["class"], &board["tree"]["wins"]], [1, 1]);

    class.join().await.types("xx\nxxx\nquit").await;
    class.join().await.types("xxx\nquit").await;
    shows(&class.hub.print_board(), &["Computer 1, Class 1", "1 found a win", "1 lost"]);
}

#[tokio::test(start_paused = true)]
async fn a_longer_game_that_begins_like_the_hidden_line_keeps_its_tile() {
    let class = Class::new(&[("game", "squares")]);
    let (mut one, mut other) = class.pair("squares 21").await;
    one.types("xx\nxxx").await;
    other.types("x").await;
    assert_eq!(class.board()["wall"][0]["board"], "XXOXXX");
}

#[tokio::test(start_paused = true)]
async fn a_challenge_outlasts_a_reload() {
    let class = Class::new(&[]);
    let mut pupils = class.join_many(2).await;
    let target = pupils.remove(1);
    pupils[0].types(&format!("challenge {}", target.name)).await;
    let resume = target.drops().await;
    let screen = class.join().await.types(&format!("{resume}\naccept")).await;
    shows(&screen, &["challenges you", "You play"]);
}
