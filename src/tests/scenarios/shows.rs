//! The tournament and the learner.

use super::*;
use serde_json::json;
use std::collections::BTreeSet;

impl Class {
    pub fn start_tournament(&self, terms: Value) {
        self.teach(TeacherAction::StartTournament(serde_json::from_value(terms).unwrap()));
    }

    pub fn tournament(&self) -> Value {
        serde_json::to_value(self.hub.read(Room::tournament_view)).unwrap()
    }

    pub fn points_of(&self, pupil: &Pupil) -> Value {
        let standings = self.tournament()["standings"].take();
        standings.as_array().unwrap().iter().find(|row| row["name"] == pupil.name).unwrap()["points"].clone()
    }

    async fn join_bots(&self, count: usize) -> Vec<Pupil> {
        let mut bots = Vec::new();
        for _ in 0..count {
            bots.push(self.join_as_bot().await);
        }
        bots
    }
}

/// Each bot makes the best move, if one is due. Returns what they heard.
async fn play_turn(bots: &mut [Pupil]) -> Vec<Value> {
    let mut all = Vec::new();
    for bot in bots {
        let heard = messages(&bot.screen().await);
        if let Some(prompt) = heard.last().filter(|last| last["kind"] == "move") {
            bot.stream.write_all(format!("{}\n", best_move(prompt)).as_bytes()).await.unwrap();
        }
        all.extend(heard);
    }
    all
}

#[tokio::test(start_paused = true)]
async fn enough_rounds_are_a_round_robin_in_which_each_starts_once_against_each() {
    let class = Class::new(&[]);
    let mut bots = class.join_bots(5).await;
    class.start_tournament(json!({ "who": "bots", "rounds": 5, "fresh": true }));
    let mut starts = BTreeSet::new();
    let mut games = BTreeSet::new();
    for _ in 0..400 {
        for start in play_turn(&mut bots)
            .await
            .iter()
            .filter(|heard| heard["type"] == "start" && heard["first"] == "you")
        {
            assert!(starts.insert(start["players"].to_string()), "{start}");
            games.insert(start["game"].to_string());
        }
    }
    assert_eq!((starts.len(), &class.tournament()["finished"]), (20, &json!(true)));
    assert!(games.len() > 1 && games.len() <= 5, "{games:?}");
    // Between perfect players each wins one of the two games, and everyone has one bye.
    assert!(bots.iter().all(|bot| class.points_of(bot) == 5));
}

#[tokio::test(start_paused = true)]
async fn a_fresh_position_differs_from_the_last_and_the_last_pair_waits_for_nobody() {
    let class = Class::new(&[]);
    let mut bots = class.join_bots(2).await;
    class.start_tournament(
        json!({ "who": "bots", "rounds": 60, "game": "squares 1", "fresh": true }),
    );
    let mut games = Vec::new();
    for _ in 0..2000 {
        for heard in play_turn(&mut bots).await {
            assert_ne!(heard["state"], "waiting");
            if heard["type"] == "start" && heard["first"] == "you" {
                games.push(heard["game"].clone());
            }
        }
    }
    games.dedup();
    assert_eq!(games.len(), 60, "{games:?}");
}

#[tokio::test(start_paused = true)]
async fn broken_bots_forfeit_and_stall_nobody() {
    for (typed, reason, seconds) in [
        ("", "timeout", 5.2),
        ("9 9\n".repeat(10).as_str(), "illegal_moves", 0.1),
        ("quit", "quit", 0.1),
    ] {
        let class = Class::new(&[]);
        let mut bots = class.join_bots(2).await;
        class.start_tournament(json!({ "who": "bots", "rounds": 1, "game": "chips 3 4 5" }));
        let mut reasons = Vec::new();
        for _ in 0..4 {
            let heard = play_turn(&mut bots[..1]).await.into_iter();
            reasons.extend(
                heard
                    .filter(|heard| heard["type"] == "result")
                    .map(|result| result["reason"].clone()),
            );
            settle().await;
            let _ = bots[1].stream.write_all(format!("{typed}\n").as_bytes()).await;
            pass(seconds).await;
        }
        assert_eq!(reasons, [reason; 2]);
        assert_eq!([class.points_of(&bots[0]), class.points_of(&bots[1])], [2, 0]);
        assert_eq!(class.census().games_ended, 2);
    }
}

#[tokio::test(start_paused = true)]
async fn people_always_know_where_they_stand_and_latecomers_join_the_next_round() {
    let class = Class::new(&[]);
    let mut pupils = [class.join().await, class.join().await, class.join().await];
    class.start_tournament(json!({ "rounds": 2, "game": "squares 2" }));
    let bye = class.tournament()["bye"].clone();
    pupils.sort_by_key(|pupil| bye != pupil.name);
    shows(&pupils[0].screen().await, &["Round 1 of 2: you have a bye", "What is your move? "]);
    let mut late = class.join().await;
    shows(&late.first_screen, &["You join the next one."]);
    for pupil in &mut pupils[1..] {
        shows(&pupil.types("xx").await, &["Round 1 of 2: you play", "This is game 1."]);
    }
    // A move that was typed for game 1 is not played in game 2.
    for pupil in &mut pupils[1..] {
        if pupil.screen().await.ends_with("What is your move? ")
            || class.tournament()["playing"] == 1
        {
            pupil.types("xx").await;
        }
    }
    shows(&late.screen().await, &["Round 1 of 2 is over. The next begins in 8 seconds."]);
    class.change(r#"{"paused":true}"#);
    pass(100.0).await;
    assert_eq!(class.tournament()["round"], 1);
    class.change(r#"{"paused":false}"#);
    pass(8.1).await;
    shows(
        &late.types("standings").await,
        &["Round 2 of 2: you play", "The standings in round 2 of 2:", "place 4 of 4"],
    );
    class.teach(TeacherAction::NextRound);
    shows(&late.screen().await, &["no winner", "The tournament is over", MENU]);
    assert_eq!(class.board()["tournament"]["finished"], true);
    class.set_game("squares", When::Now, None);
    assert!(class.board()["tournament"].is_null());
}

#[tokio::test(start_paused = true)]
async fn a_dropped_player_is_waited_for_once_and_sits_out_until_they_return() {
    let class = Class::new(&[("match_wait", "20s")]);
    let stayer = class.join().await;
    let leaver = class.join().await;
    class.start_tournament(json!({ "rounds": 3 }));
    let resume = leaver.drops().await;
    pass(20.2).await;
    assert_eq!((class.points_of(&stayer), &class.tournament()["playing"]), (json!(2), &json!(0)));
    pass(15.0).await;
    assert_eq!(class.tournament()["round"], 1);
    let mut back = class.join().await;
    back.types(&resume).await;
    pass(0.2).await;
    assert_eq!(class.tournament()["round"], 2);
}

#[tokio::test(start_paused = true)]
async fn the_class_trains_one_learner_which_only_finished_games_teach() {
    let class = Class::new(&[("game", "squares 8 first=computer level=learner")]);
    let learner = || class.board()["learner"].clone();
    let mut pupil = class.join().await;
    let won = "squares 8 level=learner\nx\nundo\nx\nx\nx\nx";
    pupil.types(&format!("x\nresign\nagain\nx\n{won}")).await;
    assert_eq!(learner()["games"], 0);

    let mut bots = class.join_bots(6).await;
    let mut lessons = 0;
    for _ in 0..40 {
        for bot in &mut bots {
            bot.stream.write_all(b"squares 8 first=computer level=learner\n").await.unwrap();
        }
        for _ in 0..4 {
            let heard = play_turn(&mut bots).await;
            lessons += heard
                .iter()
                .filter(|one| one["text"].as_str().unwrap().starts_with("I will never again"))
                .count();
        }
    }
    // The bots' cups would give the answer away to a person.
    assert_eq!(learner()["games"], 0);
    pupil.types("quit").await;
    let trained = learner();
    let hopeless = trained["cups"].as_array().unwrap().iter().filter(|cup| cup["hopeless"] == true);
    assert_eq!(hopeless.map(|cup| cup["piles"][0].clone()).collect::<Vec<_>>(), [4, 8]);
    assert_eq!((&trained["of_bots"], &trained["thrown"]), (&json!(true), &json!(lessons)));
    class.teach(TeacherAction::ForgetLearning);
    assert_eq!(learner()["thrown"], 0);
    shows(
        &class.join().await.types("chips level=learner\n100").await,
        &["too many positions", "chips 4 6 level=learner", SIZE],
    );
}
