//! Puzzles, streaks and the teacher's view of them.

use super::*;
use crate::game::practice::Skill;
use serde_json::json;

const ORDER: &str = "Do you want to go first or second? ";

/// Plays the puzzle that `first_line` leads to, and returns the `progress` that follows it.
async fn solve(bot: &mut Pupil, first_line: &str, is_right: bool) -> Value {
    let mut line = first_line.to_owned();
    loop {
        let heard = messages(&bot.types(&line).await);
        if let Some(result) = heard.iter().position(|message| message["type"] == "result") {
            assert_eq!(heard[result + 1]["type"], "progress");
            return heard[result + 1].clone();
        }
        let prompt = heard.last().unwrap();
        line = match (prompt["kind"].as_str().unwrap(), winning_move(prompt)) {
            ("order", winning) if winning.is_some() == is_right => "first".to_owned(),
            ("order", _) => "second".to_owned(),
            _ => best_move(prompt),
        };
    }
}

fn streak(progress: &Value) -> &Value {
    &progress["skills"][0]["streak"]
}

#[tokio::test(start_paused = true)]
async fn the_theory_masters_the_four_skills_in_order_for_a_point_each() {
    let class = Class::new(&[("think_delay", "1h")]);
    let mut bot = class.join_as_bot().await;
    for (at, skill) in Skill::ALL.into_iter().enumerate() {
        for count in 1..=3 {
            let progress =
                solve(&mut bot, if count == 1 { "practice" } else { "again" }, true).await;
            let done = &progress["skills"][at];
            assert_eq!(
                (&done["skill"], &done["solved"], &done["mastered"]),
                (&json!(skill), &json!(count), &json!(count == 3))
            );
        }
    }
    assert_eq!(class.row_of(&bot)["points"], 4);
    assert_eq!(
        class.row_of(&bot)["skills"],
        json!(["mastered", "mastered", "mastered", "mastered"])
    );
    let shown = &class.board()["practice"];
    assert_eq!((&shown["of_bots"], &shown["skills"][3]["mastered"]), (&json!(true), &json!(1)));
    assert!(!shown.to_string().contains(&bot.name));
    // What was done in bot mode is not the person's.
    shows(
        &class.join().await.types(&format!("{}\nprogress", bot.code)).await,
        &["mirror     not begun"],
    );
}

#[tokio::test(start_paused = true)]
async fn only_the_players_own_doing_ends_a_streak() {
    let class = Class::new(&[]);
    let mut bot = class.join_as_bot().await;
    assert_eq!(streak(&solve(&mut bot, "practice", true).await), 1);
    let helped = solve(&mut bot, "again\nhint", true).await;
    assert_eq!((streak(&helped), &helped["outcome"]), (&json!(1), &json!("assisted")));

    bot.types("again\nfirst").await;
    class.set_game("squares", When::Now, None);
    bot.types("practice").await;
    let resume = bot.drops().await;
    let mut bot = class.join_as_bot().await;
    assert_eq!(streak(&solve(&mut bot, &resume, true).await), 2);

    for leaving in ["first\npractice", "first\nsquares", "first\nresign"] {
        let heard = messages(&bot.types(&format!("practice\n{leaving}")).await);
        assert_eq!(streak(heard.iter().rfind(|message| message["type"] == "progress").unwrap()), 0);
        bot.types("squares").await;
        assert_eq!(streak(&solve(&mut bot, "practice", true).await), 1);
    }
}

#[tokio::test(start_paused = true)]
async fn help_grows_with_the_misses_unless_hints_are_off_and_the_teacher_sees_who_is_stuck() {
    let class = Class::new(&[]);
    let mut bot = class.join_as_bot().await;
    let mut lengths = Vec::new();
    for _ in 0..4 {
        let missed = solve(&mut bot, "practice", false).await;
        assert!(missed["explanation"].as_str().unwrap().starts_with("Your first slip"), "{missed}");
        lengths.push(missed["text"].as_str().unwrap().len());
    }
    assert!(lengths[3] > lengths[0], "{lengths:?}");
    assert_eq!(class.row_of(&bot)["skills"][0], "stuck");
    class.change(r#"{"hints":false}"#);
    assert!(!solve(&mut bot, "practice", false).await["text"].as_str().unwrap().contains("equal"));
}

#[tokio::test(start_paused = true)]
async fn a_person_finds_it_from_a_lost_game_and_waits_for_no_long_think() {
    let mut pupil = Class::new(&[("think_delay", "3s")]).join().await;
    pupil.types("2\n1 2").await;
    pass(3.1).await;
    shows(&pupil.types("5").await, &["5  practice", "Practice: mirror", ORDER]);
    shows(
        &pupil.types("maybe\npractice chess").await,
        &["Please type first or second.", "mirror", ORDER],
    );
    pupil.types("I'll go second.").await;
    pass(0.4).await;
    assert!(pupil.screen().await.ends_with(PILE));
}

#[tokio::test(start_paused = true)]
async fn the_teacher_starts_everyone_on_a_skill_and_can_lock_them_to_it() {
    let class = Class::new(&[]);
    let (mut one, _other) = class.pair("squares").await;
    class.teach(TeacherAction::SetPractice { skill: Some(Skill::Nimsum), lock: Some(true) });
    shows(&one.screen().await, &["started everyone on practice nimsum", "Practice: nimsum", ORDER]);
    shows(&class.join().await.first_screen, &["Practice: nimsum", ORDER]);
    for refused in ["chips", "match", "practice mirror"] {
        shows(&one.types(refused).await, &["for everyone: practice nimsum", ORDER]);
    }
    class.set_game("squares", When::Next, None);
    shows(&one.types("practice").await, &["What is your move? ", "for everyone: squares"]);
}

#[tokio::test(start_paused = true)]
async fn a_puzzle_cannot_be_skipped_by_handing_it_to_a_bot() {
    let class = Class::new(&[]);
    let mut pupil = class.join().await;
    let mut screen = pupil.types("practice").await;
    while !screen.ends_with(MENU) {
        let held = |pile| {
            screen
                .rsplit_once(pile)
                .map(|(_, rest)| rest.lines().next().unwrap().matches('O').count())
        };
        let stated =
            screen.split_once("The piles are ").map(|(_, rest)| rest.split_once('.').unwrap().0);
        let piles: Vec<usize> = match stated {
            Some(piles) => piles.split(' ').map(|held| held.parse().unwrap()).collect(),
            None => ["Pile 1:", "Pile 2:"].into_iter().filter_map(held).collect(),
        };
        let prompt = json!({ "piles": piles });
        let order = if winning_move(&prompt).is_some() { "first" } else { "second" };
        screen = pupil
            .types(&if screen.ends_with(ORDER) { order.to_owned() } else { best_move(&prompt) })
            .await;
    }
    shows(&pupil.types("again\nprogress").await, &["mirror     1 of 3 in a row"]);
    class.join_as_bot().await.types(&format!("resume {}\npractice", pupil.code)).await;
    shows(&class.join().await.types(&pupil.code).await, &["mirror     0 of 3 in a row"]);
}

#[tokio::test(start_paused = true)]
async fn a_puzzle_that_was_handed_out_is_left_for_nothing_and_comes_again() {
    let class = Class::new(&[]);
    let mut bot = class.join_as_bot().await;
    assert_eq!(streak(&solve(&mut bot, "practice", true).await), 1);
    class.teach(TeacherAction::SetPractice { skill: None, lock: None });
    let handed_out = messages(&bot.screen().await).pop().unwrap();
    assert_eq!(handed_out["kind"], "order");
    assert_eq!(messages(&bot.types("squares\npractice").await).pop().unwrap(), handed_out);
    assert_eq!(streak(&solve(&mut bot, "", true).await), 2);

    class.teach(TeacherAction::SetPractice { skill: Some(Skill::Mirror), lock: Some(true) });
    let mastered = solve(&mut bot, "practice", true).await;
    shows(mastered["text"].as_str().unwrap(), &["The class stays on mirror"]);
}

#[tokio::test(start_paused = true)]
async fn hanging_up_undoes_no_miss_and_quitting_at_the_question_ends_no_streak() {
    let class = Class::new(&[("room", "7b")]);
    students::enrol(&class, &[("", "Ada")]);
    let practise = format!("resume {}\npractice", students::slip(&class, "Ada").1);
    let mut bot = class.join_as_bot().await;
    assert_eq!(streak(&solve(&mut bot, &practise, true).await), 1);
    bot.types("again\nquit").await;
    let mut bot = class.join_as_bot().await;
    assert_eq!(streak(&solve(&mut bot, &practise, true).await), 2);

    let question = messages(&bot.types("again").await).pop().unwrap();
    bot.types(if winning_move(&question).is_some() { "second" } else { "first" }).await;
    bot.drops().await;
    pass(601.0).await;
    assert_eq!(streak(&solve(&mut class.join_as_bot().await, &practise, true).await), 1);
}

#[tokio::test(start_paused = true)]
async fn a_person_who_comes_back_to_a_missed_puzzle_has_it_explained_again() {
    let class = Class::new(&[]);
    let mut pupil = class.join().await;
    let question = pupil.types("practice mirror").await;
    let piles = question.split_once("The piles are ").unwrap().1.split(['.', ' ', '\n']);
    let piles: Vec<_> = piles.take(2).collect();
    let wrong_order = if piles[0] == piles[1] { "first" } else { "second" };
    shows(&pupil.types(&format!("{wrong_order}\nresign")).await, &["Your first slip"]);
    let resume = pupil.drops().await;
    shows(&class.join().await.types(&resume).await, &["Your first slip"]);
}
