//! Stones and the `take=` rules, in each place where a game is played.

use crate::harness::*;
use serde_json::{Value, json};

/// The screen after these lines, from the rules of the game that they name.
fn screen_of(lines: &str) -> String {
    let screen = Server::start("--think-delay 0s").pipe(lines).replace("\r\n", "\n");
    screen[screen.find("Rules: ").expect(&screen)..].to_owned()
}

/// A move that needs nothing but `takes`: the most from the last pile that allows any.
fn largest_move(prompt: &Value) -> String {
    let piles = (1..).zip(prompt["takes"].as_array().unwrap());
    let moves = piles.filter_map(|(pile, counts)| Some((pile, counts.as_array()?.last()?)));
    let (pile, count) = moves.last().unwrap();
    format!("{pile} {count}")
}

#[test]
fn a_game_counts_down_with_one_question_a_move() {
    let expected = "\
Rules: 9 stones; take 1 to 3 a turn; whoever takes the last stone wins.
9 stones left: OOOOO OOOO
How many do you take (1 to 3)? 8 stones left: OOOOO OOO
Now it is my turn. I'm thinking ...
I take 1 stone.
7 stones left: OOOOO OO
How many do you take (1 to 3)? 4 stones left: OOOO
Now it is my turn. I'm thinking ...
I take 1 stone.
3 stones left: OOO
How many do you take (1 to 3)? You took the last stone.
You win!
";
    for name in ["stones", "sticks", "marbles", "nim"] {
        let screen = screen_of(&format!("{name} 9\n1\ntake three sticks\n3 stones\n"));
        assert!(screen.starts_with(expected), "{screen}");
    }
}

#[test]
fn a_refused_count_names_the_legal_ones() {
    for (lines, refusal) in [
        ("stones 25 take=1,3,4\n2\n", "With 25 stones left, you may take 1, 3 or 4."),
        ("stones 25 take=1,3,4\n0\n", "With 25 stones left, you may take 1, 3 or 4."),
        ("stones 2\n3\n", "With 2 stones left, you may take 1 or 2."),
        ("stones 21 take=half\n11\n", "With 21 stones left, you may take 1 to 10."),
        ("chips 3 9 take=1,3,4\n1 4\n", "Pile 1 has 3 chips, so you may take 1 or 3."),
        ("chips 1 9 take=2,3\n1\n", "Pile 1 has 1 chip, too few for any move."),
    ] {
        assert_has(&screen_of(lines), refusal);
    }
}

#[test]
fn whoever_cannot_move_is_told_so() {
    for (lines, ending) in [
        ("stones 4 take=2,3\n3\n", "I cannot move, and whoever cannot move loses.\nYou win!"),
        ("stones 6 take=2,3\n2\n", "You cannot move, and whoever cannot move loses.\nI win!"),
        ("stones 4 take=2,3 misere\n3\n", "I cannot move, and whoever cannot move wins.\nI win!"),
        ("chips 1 3 take=2\n2 2\n", "I cannot move, and whoever cannot move loses.\nYou win!"),
    ] {
        assert_has(&screen_of(lines), ending);
    }
}

#[test]
fn a_hint_names_the_pattern_and_a_review_a_legal_better_move() {
    let screen = screen_of("stones 8 take=1,3,4\nhint\n3\n1\nreview\n").replace('\n', " ");
    assert_has(&screen, "Take 1 stone. That leaves 7.");
    assert_has(&screen, "lost at 0 and 2, and so on every 7.");
    assert_has(&screen, "You took 3 stones, leaving 5.");
    assert_has(&screen, "1 stone would have won.");
}

#[test]
fn a_bot_is_given_the_legal_counts_of_each_pile() {
    let server = Server::start("");
    for (game, takes, max_take) in [
        ("stones", json!([[1, 2, 3]]), 3),
        ("chips 1 3 9 take=2,3,7", json!([[], [2, 3], [2, 3, 7]]), 7),
        ("chips 1 3 9 take=half", json!([[1], [1], [1, 2, 3, 4]]), 4),
    ] {
        let prompt = server.bot().say(game).until("prompt");
        assert_fields(&prompt, json!({ "takes": takes, "max_take": max_take }));
    }
    let mut bot = server.bot();
    bot.say("stones take=1,3,4").until("prompt");
    assert_eq!(bot.say("1 2").until("error")["code"], "not_allowed");
}

#[test]
fn a_tournament_keeps_the_rule_at_each_fresh_position() {
    let server = Server::with_pages("");
    let bots = [server.bot(), server.bot()];
    let terms = json!({ "game": "stones 20 take=2,5", "rounds": 3, "who": "bots", "fresh": true });
    server.teach("POST tournament", &terms.to_string());
    let compete = |mut bot: Bot| {
        let mut sizes = Vec::new();
        loop {
            let message = bot.next();
            match message["type"].as_str().unwrap() {
                "start" => {
                    assert_eq!(message["takes"], json!([[2, 5]]));
                    sizes.push(message["piles"][0].clone());
                }
                "prompt" if message["kind"] == "move" => _ = bot.say(&largest_move(&message)),
                "result" => assert_eq!(message["reason"], "last_move"),
                "error" => panic!("{message}"),
                _ if message["state"] == "finished" => return sizes,
                _ => {}
            }
        }
    };
    let threads = bots.map(|bot| std::thread::spawn(move || compete(bot)));
    for mut sizes in threads.map(|thread| thread.join().unwrap()) {
        assert_eq!(sizes.len(), 6);
        sizes.dedup();
        assert_eq!(sizes.len(), 3);
    }
}

#[cfg(unix)]
#[test]
fn a_match_outlasts_a_restart_and_is_recorded() {
    let folder = Folder::new();
    let game = "stones 8 take=2,5 misere";
    let server = Server::start_in(&folder, "--room 7b");
    let [mut host, rival] = server.start_match(game);
    host.answer("1 5").until("move");
    server.stop();

    let server = Server::start_in(&folder, "--room 7b");
    let [mut host, mut rival] = [host, rival].map(|before| {
        let mut bot = server.bot();
        bot.say(&format!("resume {}", before.code)).until("start");
        bot
    });
    assert_eq!(rival.until("prompt")["takes"], json!([[2]]));
    rival.say("1 2");
    assert_eq!(host.until("result")["winner"], "you");
    server.stop();
    let games = folder.export("--room 7b --by game --bots");
    assert_eq!(games.len(), 1);
    assert_fields(&games[0], json!({ "game": game, "reason": "last_move" }));
}

#[test]
fn solve_gives_scripts_the_lost_sizes_and_refuses_to_guess() {
    let run = |game: &str| Folder::new().run(&format!("solve {game} --format json"));
    assert_fields(
        &serde_json::from_str(&run("stones 10 take=1,3,4").success()).unwrap(),
        json!({
            "takes": [[1, 3, 4]], "lost_sizes": [0, 2, 7, 9],
            "pattern": "lost at 0 and 2, and so on every 7",
            "winning_moves": [
                { "pile": 1, "count": 1, "piles": [9] }, { "pile": 1, "count": 3, "piles": [7] },
            ],
        }),
    );
    run("chips 5 6 take=1,3,4 misere").assert_refused(&["single pile", "no exact way"]);
}

#[test]
fn a_tree_ends_where_no_move_is_left() {
    let expected = "\
stones 4 take=2,3
4
├─ player takes 2 stones, computer takes 2 stones: 0  computer wins
└─ player takes 3 stones: 1  player wins
lines of play: 2, won by the player: 1
";
    assert_eq!(Folder::new().run("tree stones 4 take=2,3").success(), expected);
}
