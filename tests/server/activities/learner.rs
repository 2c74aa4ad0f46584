//! The machine that the class trains.

use super::*;

/// Plays one game well, and returns what the learner did in it and what it said that it learned,
/// each as the piles before a move and the count taken.
#[cfg(unix)]
fn train(player: &mut impl Messages) -> (Vec<Value>, Option<Value>) {
    let mut moves = Vec::new();
    let mut lesson = None;
    player.say("squares 8 level=learner");
    loop {
        let message = player.next();
        match message["type"].as_str().unwrap() {
            "prompt" if message["kind"] == "menu" => return (moves, lesson),
            "prompt" => drop(player.say(&theory::Position::of(&message).best_move())),
            "move" if message["by"] == "opponent" => {
                let [left, count] =
                    [&message["piles"][0], &message["count"]].map(|n| n.as_u64().unwrap());
                moves.push(json!([[left + count], count]));
            }
            "news" if message["event"] == "learned" => {
                assert_has(message["text"].as_str().unwrap(), "I will never again fill");
                lesson = Some(json!([message["piles"], message["count"]]));
            }
            other => assert_ne!(other, "error", "{message}"),
        }
    }
}

#[cfg(unix)]
#[test]
fn the_learner_keeps_its_word_after_any_stop() {
    let mut server = crate::roster::serve(&Folder::new(), "");
    server.teach("POST game", r#"{"game":"squares 8 level=learner"}"#);
    let mut lessons = Vec::new();
    let mut games = 0;
    for stop in [Stop::Kill, Stop::Clean, Stop::Kill] {
        let mut page = server.browser("");
        catch_up(&mut page);
        for _ in 0..15 {
            let (moves, lesson) = train(&mut page);
            assert!(!moves.iter().any(|one| lessons.contains(one)), "{moves:?} after {lessons:?}");
            lessons.extend(lesson);
            games += 1;
        }
        let before = on_board(&server, "learner", |learner| learner["games"] == games);
        assert_fields(&before, json!({ "thrown": lessons.len(), "of_bots": false }));
        server = restart(server, stop);
        assert_eq!(server.get("/api/board").json()["learner"], before, "{stop:?}");
    }
    assert!(!lessons.is_empty());

    let mut bot = server.bot();
    train(&mut bot);
    assert_eq!(server.teach("GET lesson", "")["learners"], 2, "bots train one of their own");
    server.teach("DELETE learner", "");
    let server = restart(server, Stop::Kill);
    assert_fields(&server.get("/api/board").json()["learner"], json!({ "games": 0, "thrown": 0 }));
}

#[test]
fn load_rehearses_the_learner() {
    let server = Server::with_pages("");
    let game = r#"{"game":"squares 16 level=learner"}"#;
    rehearse(&server, 10, 10, || drop(server.teach("POST game", game)));
    // The bots' cups are on the board only while a bot is here.
    on_board(&server, "learner", |learner| learner["games"] == 0);
    let _bot = server.bot();
    let learner = on_board(&server, "learner", |learner| learner["games"].as_u64() >= Some(100));
    assert!(learner["of_bots"] == true && learner["thrown"].as_u64() > Some(0), "{learner}");
}

#[test]
fn play_has_one_learner_for_the_length_of_its_run() {
    let folder = Folder::new();
    let mut play = Process::spawn(&mut folder.nimd("play squares 8 level=learner"));
    // The moves that a game does not need are refused at the menu.
    let screen = play.type_in("x\nx\nx\nx\nagain\n".repeat(100)).finish().success();
    let mut lessons: Vec<_> = screen.lines().filter(|line| line.contains("never again")).collect();
    let told = lessons.len();
    lessons.sort_unstable();
    lessons.dedup();
    assert!(told > 0 && told == lessons.len(), "{screen}");
}
