//! Someone is not there: they are silent, cut off, sitting out or removed, or the server was down.

use super::students::{enrol, slip};
use super::*;
use serde_json::json;

const LIMITS: [(&str, &str); 2] = [("turn_timeout", "40s"), ("match_wait", "20s")];

impl Class {
    /// Guests who have typed something, and so are no port scan.
    pub(super) async fn join_many(&self, count: usize) -> Vec<Pupil> {
        let mut pupils = Vec::new();
        for _ in 0..count {
            pupils.push(self.join().await);
            pupils.last_mut().unwrap().types("").await;
        }
        pupils
    }

    /// Starts a tournament, and puts the pupils in the order of its first round's pairs.
    pub(super) fn start_rounds(&self, rounds: u64, pupils: &mut [Pupil]) {
        self.start_tournament(json!({ "rounds": rounds, "game": "squares 2" }));
        self.sort_by_pairs(pupils);
    }

    /// In each pair the one who starts comes first. Those who are not paired come last.
    pub(super) fn sort_by_pairs(&self, pupils: &mut [Pupil]) {
        let pairings = self.tournament()["pairings"].to_string();
        pupils.sort_by_key(|one| pairings.find(&format!("\"{}\"", one.name)).unwrap_or(usize::MAX));
    }
}

/// The second of a pair resigns both games.
pub(super) async fn win_both(pair: &mut [Pupil]) {
    pair[1].types("resign").await;
    pair[1].types("resign").await;
}

#[tokio::test(start_paused = true)]
async fn a_new_lesson_waits_for_nobody_who_was_cut_off_in_the_last() {
    let class = Class::new(&LIMITS);
    let mut pupils = class.join_many(3).await;
    pupils.remove(0).drops().await;
    class.teach(TeacherAction::NewLesson);
    assert_eq!(class.pair_up(), (1, None));
    class.start_rounds(1, &mut pupils);
    assert_eq!(class.tournament()["entrants"], 2);
}

#[tokio::test(start_paused = true)]
async fn a_sleeper_costs_one_turn_limit_and_sits_out_until_they_type() {
    let class = Class::new(&LIMITS);
    let mut pupils = class.join_many(4).await;
    class.start_rounds(3, &mut pupils);
    win_both(&mut pupils[2..]).await;
    let mut sleeper = pupils.remove(0);
    pass(40.2).await;
    assert_eq!(
        (class.points_of(&pupils[0]), &class.tournament()["playing"]),
        (json!(2), &json!(0))
    );
    shows(&sleeper.screen().await, &["you ran out of time, so you sit out"]);

    pass(8.2).await;
    let round = class.tournament();
    assert_eq!((&round["round"], &round["pairs"]), (&json!(2), &json!(1)));
    assert_ne!(round["bye"], sleeper.name);
    shows(&sleeper.types("").await, &["You join the next one."]);
    class.teach(TeacherAction::NextRound);
    shows(&sleeper.screen().await, &["Round 3 of 3: you play"]);
}

#[tokio::test(start_paused = true)]
async fn a_player_can_sit_out_and_join_again_and_the_standings_say_who_is_still_playing() {
    let class = Class::new(&LIMITS);
    let mut pupils = class.join_many(4).await;
    shows(&pupils[0].types("sit out").await, &["No tournament is going on."]);
    class.start_rounds(3, &mut pupils);
    shows(&pupils[0].types("sit out").await, &["you are sitting out", "play another person"]);
    assert_eq!(class.points_of(&pupils[1]), 2);
    let playing = format!("Still playing: {} and {}", pupils[2].name, pupils[3].name);
    let screen = pupils[1].types("standings").await;
    shows(&screen, &["You win!", "Waiting for", "play me while you wait", &playing]);
    assert!(!screen.contains("play another person"), "{screen}");

    class.teach(TeacherAction::NextRound);
    assert_eq!(class.tournament()["pairs"], 1);
    shows(&pupils[0].types("join").await, &["You join the next one."]);
    class.teach(TeacherAction::NextRound);
    assert_eq!(class.tournament()["pairs"], 2);
}

#[tokio::test(start_paused = true)]
async fn a_phone_that_locks_as_a_round_begins_finds_its_match_waiting() {
    let class = Class::new(&LIMITS);
    let mut pupils = class.join_many(4).await;
    let resume = pupils.pop().unwrap().drops().await;
    pass(1.0).await;
    class.start_rounds(1, &mut pupils);
    assert_eq!(class.tournament()["pairs"], 2);
    pass(15.0).await;
    let mut back = class.join().await;
    shows(&back.types(&resume).await, &["Round 1 of 1: you play"]);
    pass(15.0).await;
    assert_eq!(class.tournament()["playing"], 2);
}

#[tokio::test(start_paused = true)]
async fn next_round_now_gives_both_games_to_whoever_waits_for_an_absent_opponent() {
    let class = Class::new(&LIMITS);
    let mut pupils = class.join_many(4).await;
    class.start_rounds(2, &mut pupils);
    let absent = pupils.remove(0);
    let name = absent.name.clone();
    absent.drops().await;
    assert_eq!(class.tournament()["pairings"][0]["away"], json!([name]));
    shows(&pupils[0].types("standings").await, &[&format!("{name} (away)")]);
    class.teach(TeacherAction::NextRound);
    assert_eq!(class.points_of(&pupils[0]), 2);
    assert!(!class.tournament()["pairings"].to_string().contains(&name));
    assert_ne!(class.tournament()["bye"], name);
}

#[tokio::test(start_paused = true)]
async fn a_removal_gives_the_same_points_and_tie_breaks_as_leaving() {
    let mut tables = Vec::new();
    for is_removed in [false, true] {
        let class = Class::new(&[]);
        let mut pupils = class.join_many(4).await;
        class.start_rounds(2, &mut pupils);
        for pair in pupils.chunks_mut(2) {
            win_both(pair).await;
        }
        pass(8.2).await;
        let mut gone = pupils.remove(0);
        if is_removed {
            class.teach(TeacherAction::Remove(gone.id()));
        } else {
            gone.types("quit").await;
        }
        let rows = class.tournament()["standings"].take();
        let figures = |pupil: &Pupil| {
            let row =
                rows.as_array().unwrap().iter().find(|row| row["name"] == pupil.name).unwrap();
            [row["points"].clone(), row["opponents_points"].clone()]
        };
        tables.push(pupils.iter().map(figures).collect::<Vec<_>>());
    }
    assert_eq!(tables[0], [[0, 2], [4, 2], [0, 4]]);
    assert_eq!(tables[0], tables[1]);
}

#[tokio::test(start_paused = true)]
async fn the_last_player_is_told_what_the_next_round_waits_for() {
    let class = Class::new(&LIMITS);
    let mut pupils = class.join_many(2).await;
    class.start_rounds(3, &mut pupils);
    pupils[0].types("quit").await;
    pass(8.2).await;
    shows(&pupils[1].screen().await, &["The next needs two players", "within 20 seconds"]);
    pass(20.2).await;
    let champion = format!("{} has won it", pupils[1].name);
    shows(&pupils[1].screen().await, &[&champion]);
}

#[tokio::test(start_paused = true)]
async fn equals_share_a_place_and_a_podium_needs_a_win_and_can_be_shown_again() {
    let class = Class::new(&[]);
    let mut pupils = class.join_many(5).await;
    class.start_rounds(1, &mut pupils);
    class.teach(TeacherAction::EndTournament);
    assert!(class.board()["tournament"].is_null());
    assert!(class.hub.teach(TeacherAction::ShowPodium).is_err());
    shows(&pupils[0].screen().await, &["No game was won, so nobody has won it."]);

    class.start_rounds(1, &mut pupils);
    for pair in pupils.chunks_exact_mut(2) {
        win_both(pair).await;
    }
    shows(&pupils[0].screen().await, &["share first place.", "You share place 1 of 5"]);
    let podium = class.board()["tournament"].take();
    let places = podium["standings"].as_array().unwrap().iter().map(|row| &row["place"]);
    assert_eq!(places.collect::<Vec<_>>(), [1, 1, 3, 4, 4]);
    class.set_game("squares", When::Now, None);
    assert!(class.board()["tournament"].is_null());
    class.teach(TeacherAction::ShowPodium);
    assert_eq!(class.board()["tournament"], podium);
}

#[tokio::test(start_paused = true)]
async fn after_a_restart_a_pairs_clock_waits_for_both_or_for_the_next_round() {
    let folder = tempfile::tempdir().unwrap();
    let class = lasting_class(folder.path());
    let mut pupils = class.join_many(4).await;
    class.start_rounds(5, &mut pupils);
    let class = restarted(class, folder.path());
    let mut early = class.join().await;
    shows(&early.types(&pupils[0].code).await, &["is not back since", "Round 1 of 5: you play"]);
    pass(900.0).await;
    assert_eq!(class.tournament()["playing"], 2);
    assert_eq!(class.tournament()["awaited"], 3);

    // Once both are back the limits apply again.
    let mut late = class.join().await;
    shows(&late.types(&pupils[1].code).await, &["Round 1 of 5: you play"]);
    pass(40.2).await;
    assert_eq!(class.points_of(&pupils[1]), 2);

    let mut alone = class.join().await;
    alone.types(&pupils[2].code).await;
    class.teach(TeacherAction::NextRound);
    assert_eq!(class.points_of(&pupils[2]), 2);
}

#[tokio::test(start_paused = true)]
async fn after_a_restart_a_break_lasts_until_the_class_is_back() {
    let folder = tempfile::tempdir().unwrap();
    let class = lasting_class(folder.path());
    let mut pupils = class.join_many(4).await;
    class.start_rounds(5, &mut pupils);
    for pair in pupils.chunks_mut(2) {
        win_both(pair).await;
    }
    let class = restarted(class, folder.path());
    let mut returned = Vec::new();
    for pupil in &pupils {
        pass(300.0).await;
        shows(&class.hub.print_board(), &["Round 1 of 5", "to come back"]);
        let mut back = class.join().await;
        shows(&back.types(&pupil.code).await, &["The next waits for the class"]);
        returned.push(back);
    }
    pass(8.3).await;
    assert_eq!([&class.tournament()["round"], &class.tournament()["playing"]], [2, 2]);
}

fn lasting_class(folder: &std::path::Path) -> Class {
    Class::with_records(&[LIMITS[0], LIMITS[1], ("room", "7b")], Some(&folder.join("nimd.db")))
}

fn restarted(class: Class, folder: &std::path::Path) -> Class {
    class.hub.stop();
    class.hub.recorder.as_ref().unwrap().close();
    lasting_class(folder)
}

#[tokio::test(start_paused = true)]
async fn a_student_who_comes_back_next_day_is_told_of_their_game_and_a_guest_is_warned() {
    let class = Class::new(&[("room", "7b")]);
    enrol(&class, &[("", "Ada")]);
    let code = slip(&class, "Ada").1;
    let mut ada = class.join().await;
    ada.types(&format!("{code}\nchips 7\n1 1")).await;
    ada.drops().await;
    pass(601.0).await;
    let screen = class.join().await.types(&format!("{code}\npractice")).await;
    shows(&screen, &["Welcome back", "your game of chips 7 was ended"]);
    assert!(!screen.contains("not kept"), "{screen}");
    shows(&class.join().await.types("practice").await, &["A guest's progress is not kept"]);
}
