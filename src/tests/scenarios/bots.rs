//! The JSON Lines protocol.

use super::*;
use serde_json::json;

/// Asserts that some message has all of these fields.
#[track_caller]
fn has(screen: &str, fields: &Value) {
    let is_like = |message: &Value| {
        fields.as_object().unwrap().iter().all(|(key, value)| message.get(key) == Some(value))
    };
    assert!(messages(screen).iter().any(is_like), "{fields} is missing from:\n{screen}");
}

fn prompts(screen: &str) -> usize {
    messages(screen).iter().filter(|message| message["type"] == "prompt").count()
}

#[tokio::test(start_paused = true)]
async fn bot_ends_the_line_then_says_hello_and_repeats_the_prompt() {
    let mut pupil = Class::new(&[("think_delay", "1h")]).join().await;
    pupil.types("5\n1").await;
    let screen = pupil.types("bot").await;
    let [hello, prompt] = &messages(screen.strip_prefix('\n').unwrap())[..] else {
        panic!("{screen}")
    };
    has(
        &hello.to_string(),
        &json!({"type": "hello", "protocol": 1, "name": pupil.name, "resume": pupil.code}),
    );
    has(
        &prompt.to_string(),
        &json!({"kind": "move", "piles": [5, 5], "max_take": null, "misere": false, "text": PILE}),
    );
    let screen = pupil.types("2 5").await;
    has(
        &screen,
        &json!({"type": "move", "by": "opponent", "pile": 1, "count": 5, "players": [pupil.name, "computer"]}),
    );
    has(
        &screen,
        &json!({"type": "result", "winner": "opponent", "reason": "last_move", "id": prompt["id"]}),
    );
    has(&screen, &json!({"type": "prompt", "kind": "menu"}));
}

#[tokio::test(start_paused = true)]
async fn there_is_one_prompt_for_each_answer_due_and_none_after_news() {
    let class = Class::new(&[]);
    let mut bot = class.join_as_bot().await;
    let mut other = class.join_as_bot().await;
    let long = "x".repeat(300);
    for line in [
        "", "x", "5", "1", "1 9", "1 1", "help", "hint", "undo", "who", &long, "bot", "squares",
        "1 4", "1 3", "?!",
    ] {
        assert_eq!(prompts(&bot.types(line).await), 1, "{line}");
    }
    class.announce("Hello");
    class.change(r#"{"paused":true}"#);
    settle().await;
    class.change(r#"{"paused":false}"#);
    assert_eq!(prompts(&other.types(&format!("challenge {} squares", bot.name)).await), 0);
    let news = bot.screen().await;
    assert_eq!((messages(&news).len(), prompts(&news)), (4, 0), "{news}");
    assert_eq!(prompts(&bot.types("accept\nscores").await), 0);
    assert_eq!(prompts(&other.screen().await), 1);
    assert_eq!(prompts(&other.types("1 2").await), 0);
    assert_eq!(prompts(&bot.screen().await), 1);
}

#[tokio::test(start_paused = true)]
async fn the_text_of_the_messages_is_what_a_person_reads() {
    let class = Class::new(&[]);
    let mut person = class.join().await;
    let mut bot = class.join_as_bot().await;
    let typed = "chips 3 4 5 misere\nhint\n4 1\n1 3\nundo\nresign\nreview\nsquares\nxx\nx";
    let line = |message: &Value| match message["text"].as_str().unwrap() {
        text if text.is_empty() || message["type"] == "prompt" => text.to_owned(),
        text => format!("{text}\n"),
    };
    assert_eq!(
        messages(&bot.types(typed).await).iter().map(line).collect::<String>(),
        person.types(typed).await
    );
}

#[tokio::test(start_paused = true)]
async fn a_watched_game_reads_the_same_and_resume_keeps_the_new_mode() {
    let class = Class::new(&[]);
    let (mut one, other) = class.pair("chips 3").await;
    let mut bot = class.join_as_bot().await;
    bot.types(&format!("watch {}", other.name)).await;
    one.types("1 2").await;
    let players = json!([other.name, one.name]);
    has(
        &bot.screen().await,
        &json!({"type": "move", "by": "opponent", "count": 2, "players": players, "watching": true}),
    );
    let screen = bot.types(&format!("resume {}", other.code)).await;
    has(
        &screen,
        &json!({"type": "hello", "name": other.name, "resume": other.code, "resumed": true}),
    );
    has(
        &screen,
        &json!({"type": "prompt", "piles": [1, 3], "bots": [true, false], "watching": false}),
    );
    assert!(class.join().await.types(&format!("resume {}", other.code)).await.ends_with(PILE));
}
