//! The board as text: each scene, and how its frames are shared.

use super::{Class, MENU, Pupil, pass, shows};
use crate::board::{Frames, Size};
use crate::room::{GameId, Room, TeacherAction, TournamentTerms, When};
use futures::FutureExt;
use std::sync::Arc;
use unicode_width::UnicodeWidthStr;

const SQUARES: &[(&str, &str)] = &[("game", "squares")];
const WIN: &str = "xx\nxxx";

fn size(typed: &str) -> Size {
    typed.parse().unwrap()
}

/// What a terminal of that size shows after it has been sent `output`.
pub fn terminal(columns: u16, rows: u16, output: &str) -> vt100::Screen {
    let mut terminal = vt100::Parser::new(rows, columns, 0);
    terminal.process(output.as_bytes());
    terminal.screen().clone()
}

fn waiting_frame(frames: &mut Frames) -> Option<Arc<str>> {
    frames.next().now_or_never()
}

impl Class {
    async fn crowd(&self, count: usize, lines: &str) -> Vec<Pupil> {
        let mut pupils = Vec::new();
        for _ in 0..count {
            let mut pupil = self.join().await;
            pupil.types(lines).await;
            pupils.push(pupil);
        }
        pupils
    }

    fn begin_tournament(&self, terms: &str) {
        let terms: TournamentTerms = serde_json::from_str(terms).unwrap();
        self.teach(TeacherAction::StartTournament(terms));
    }

    /// Checks the name of the scene that the web board is given, and that the text board fits
    /// screens of every size. Returns the plain text.
    async fn shows_scene(&self, name: &str) -> String {
        let text = self.hub.print_board();
        let json: serde_json::Value =
            serde_json::from_slice(self.hub.board_snapshot().json()).unwrap();
        assert_eq!(json["scene"]["name"], name, "{text}");
        assert!(text.lines().count() < 24 && !text.contains('\x1b'), "{text}");
        assert!(text.lines().all(|line| line.width() < 80), "{text}");
        for (columns, rows) in [(60, 20), (80, 24), (61, 70), (120, 35), (240, 20), (240, 70)] {
            let mut frames = self.hub.watch_board(size(&format!("{columns}x{rows}"))).unwrap();
            // On a larger terminal, what would not have fitted lands outside the size.
            let screen = terminal(columns + 9, rows + 9, &frames.next().await);
            assert_eq!(screen.rows(columns - 1, 9).collect::<String>().trim(), "");
            assert_eq!(screen.cursor_position().0, rows - 1);
            shows(&screen.contents(), &["To play", " here", "Enter leaves."]);
        }
        pass(1.0).await;
        text
    }
}

#[tokio::test(start_paused = true)]
async fn an_empty_room_shows_the_rules_and_then_its_games() {
    let class = Class::new(&[("game", "chips 3 4 5")]);
    let empty = class.shows_scene("games").await;
    shows(&empty, &["0 here", "Computer 0, Class 0", "Can you beat", "The last chip wins."]);
    let pupils = class.crowd(1, "1 3").await;
    let text = class.shows_scene("games").await;
    shows(
        &text,
        &["1 here", &pupils[0].name, "0   .     .     .", "4 ( o ) ( o ) ( o ) ( o )   ."],
    );
}

#[tokio::test(start_paused = true)]
async fn the_scene_has_the_whole_width_until_there_is_a_leader() {
    let class = Class::new(SQUARES);
    let _loser = class.crowd(1, "xxx").await;
    assert!(!class.shows_scene("tree").await.contains("Leaders"));
    let winner = class.crowd(1, WIN).await;
    shows(&class.shows_scene("tree").await, &["| Leaders", &winner[0].name]);
}

#[tokio::test(start_paused = true)]
async fn thirty_games_take_turns_on_the_wall() {
    let class = Class::new(&[("game", "chips 50")]);
    let mut pupils = class.crowd(30, "1 1").await;
    let mut seen = String::new();
    for _ in 0..10 {
        for pupil in &mut pupils {
            pupil.types("1 1").await;
        }
        pass(5.0).await;
        seen += &class.hub.print_board();
    }
    for pupil in &pupils {
        shows(&seen, &[&pupil.name]);
    }
}

#[tokio::test(start_paused = true)]
async fn two_long_names_that_begin_alike_can_be_told_apart() {
    let class = Class::new(&[("game", "squares"), ("show_names", "true")]);
    let _one = class.crowd(1, &format!("name Christopher Williams\n{WIN}")).await;
    let _other = class.crowd(1, &format!("name Christopher Williamson\n{WIN}")).await;
    shows(&class.shows_scene("tree").await, &["Leaders", "Williams ", "Williamson "]);
}

#[tokio::test(start_paused = true)]
async fn a_client_that_cannot_move_its_cursor_gets_a_line_for_each_row() {
    let class = Class::new(SQUARES);
    let mut frames = class.hub.watch_board(Size::default()).unwrap();
    let first = frames.next().await;
    class.announce("Look up");
    let output = format!("{first}{}", frames.next().await);
    // Such a client drops each escape sequence, which ends at its first letter.
    let after_sequence =
        |piece: &str| piece.split_once(char::is_alphabetic).map_or("", |(_, text)| text).to_owned();
    let text: String = output.split('\x1b').map(after_sequence).collect();
    assert_eq!(text.trim_start_matches('\n').lines().count(), 2 * 24, "{text}");
    assert!(text.lines().all(|line| line.width() < 80), "{text}");
    // A real terminal does not scroll, even one that is too small.
    shows(&terminal(80, 10, &output).contents(), &["To play", "Enter leaves."]);
}

#[tokio::test(start_paused = true)]
async fn the_wall_draws_games_of_every_size() {
    let class = Class::new(&[]);
    let games = ["chips 1000", "chips 1 2 3 4 5 6 7 8 9", "squares 100", "squares 21", "squares 1"];
    for (game, drawn) in games.iter().zip(["1000 ###", "3 (o) (o) (o)", "....", ". . .", "|   |"]) {
        let _pupil = class.crowd(1, game).await;
        shows(&class.shows_scene("games").await, &[drawn]);
    }
    let mut crowd = Vec::new();
    for game in games {
        crowd.push(class.crowd(8, game).await);
    }
    shows(&class.shows_scene("games").await, &["40 here"]);
}

#[tokio::test(start_paused = true)]
async fn the_tree_hides_its_winning_line_until_it_is_revealed() {
    let class = Class::new(SQUARES);
    let winner = class.crowd(1, WIN).await;
    shows(&class.shows_scene("tree").await, &["1 found a win. How?", "still a secret"]);
    let _losers = (class.crowd(3, "xxx").await, class.crowd(2, "xx\nx").await);
    let hidden = class.shows_scene("tree").await;
    shows(&hidden, &["Computer 5, Class 1", "X X O X O O 2 lost", "3 lost"]);
    shows(&hidden, &["Leaders", &winner[0].name]);
    let marks: String = hidden.chars().filter(|c| "XO\n".contains(*c)).collect();
    assert!(!marks.contains("XXOXXX") && !hidden.contains("WIN"), "{hidden}");
    class.change(r#"{"reveal": true}"#);
    shows(&class.shows_scene("tree").await, &["1 found a winning line", "X X O X X X 1 WIN!"]);
}

#[tokio::test(start_paused = true)]
async fn a_tree_that_is_too_large_for_the_screen_keeps_its_win() {
    for game in
        ["squares 7", "squares 8 first=other", "squares 9", "chips 2 3", "stones 8 take=1,3,4"]
    {
        let class = Class::new(&[("game", game)]);
        class.change(r#"{"reveal": true, "paused": true}"#);
        class.announce(&"Look up. ".repeat(22));
        shows(&class.shows_scene("tree").await, &["WIN!", "PAUSED", "Look up."]);
    }
}

#[tokio::test(start_paused = true)]
async fn a_replay_keeps_the_better_move_back_while_the_tree_is_hidden() {
    let class = Class::new(SQUARES);
    let pupils = class.crowd(1, "xxx").await;
    let id: GameId = class.hub.read(Room::board).wall[0].id;
    class.teach(TeacherAction::ShowReplay(id, 1));
    let played = format!("{} plays XXX", pupils[0].name);
    shows(&class.shows_scene("replay").await, &["move 1 of 2", &played, "What would keep it?"]);
    class.change(r#"{"reveal": true}"#);
    class.teach(TeacherAction::ShowReplay(id, 1));
    shows(&class.shows_scene("replay").await, &["Playing XX keeps it."]);
}

#[tokio::test(start_paused = true)]
async fn real_names_show_only_when_allowed_and_keep_the_columns_straight() {
    let class = Class::new(SQUARES);
    let names = ["山田太郎", "Zoë", "प्रियंका", "محمد علي", "👩‍🔬 Ada", &"長".repeat(40)];
    let mut pupils = Vec::new();
    for name in names {
        pupils.push(class.crowd(1, &format!("name {name}\n{WIN}\nsquares 9\nx")).await);
    }
    assert!(class.shows_scene("tree").await.is_ascii());
    class.change(r#"{"show_names": true}"#);
    class.set_game("chips 9", When::Now, None);
    let text = class.shows_scene("games").await;
    shows(&text, &names[..5]);
    for line in text.lines().skip(4).filter(|line| !line.is_ascii()) {
        assert_eq!(line.split_once('|').unwrap().0.width(), 57, "{text}");
    }
}

#[tokio::test(start_paused = true)]
async fn practice_a_round_and_the_learner_each_have_a_scene() {
    let class = Class::new(&[]);
    let mut pupils = class.crowd(2, "3").await;
    class.teach(TeacherAction::SetPractice { skill: None, lock: None });
    shows(&class.shows_scene("practice").await, &["Practice", "mirror", "0 of 2", "misere"]);
    class.set_game("chips 3 4 5", When::Now, None);
    class.pair_up();
    shows(&class.shows_scene("round").await, &["A round of matches", "> "]);
    class.set_game("squares 5 level=learner", When::Now, None);
    shows(
        &class.shows_scene("learner").await,
        &["0 of 12 moves thrown away", "\\1 2 3/", "random"],
    );
    for _ in 0..60 {
        pupils[0].types("squares 5 level=learner\nx\nx\nx\nxxx\nxx").await;
    }
    shows(&class.shows_scene("learner").await, &["It has won", "How often it wins", "100% |"]);
    for game in ["chips 3 4 5 level=learner", "squares 100 level=learner"] {
        class.set_game(game, When::Now, None);
        shows(&class.shows_scene("learner").await, &[" of its ", " cups"]);
    }
}

#[tokio::test(start_paused = true)]
async fn the_learners_hopeless_cups_stand_in_columns() {
    let class = Class::new(&[("game", "stones 21 take=1,3,4 level=learner")]);
    let mut pupils = class.crowd(10, "").await;
    let mut dice = fastrand::Rng::with_seed(1);
    let is_hopeless = |size: usize| class.board()["learner"]["cups"][size - 1]["hopeless"] == true;
    for turn in 0.. {
        if [2, 7, 9].into_iter().all(is_hopeless) {
            break;
        }
        assert!(turn < 2000, "the learner is not learning");
        let pupil = &mut pupils[turn % 10];
        let mut screen = pupil.types("stones 21 take=1,3,4 level=learner").await;
        while !screen.ends_with(MENU) {
            screen = pupil.types(["1", "3", "4"][dice.usize(..3)]).await;
        }
        pass(1.0).await;
    }
    let text = class.shows_scene("learner").await;
    let column = |label| text.lines().find_map(|line| line.find(label)).unwrap();
    assert_eq!(column(" 2!"), column(" 9!"), "{text}");
    shows(&text, &[" 2!", " 7!", "\n", " 9!", " 21"]);
}

#[tokio::test(start_paused = true)]
async fn a_long_table_turns_until_everyone_has_seen_their_row() {
    let class = Class::new(&[]);
    let mut pupils = class.crowd(40, "3").await;
    class.begin_tournament(r#"{"game": "chips 3 4 5", "rounds": 2}"#);
    let text = class.shows_scene("tournament").await;
    shows(&text, &["Round 1 of 2", "20 of 20 pairs", "40 players", "page 1 of 3"]);
    let mut frames = class.hub.watch_board(Size::default()).unwrap();
    let mut seen = String::new();
    for _ in 0..3 {
        seen.extend(terminal(80, 24, &frames.next().await).rows(0, 38));
        pass(8.1).await;
    }
    pupils.iter().for_each(|pupil| shows(&seen, &[&pupil.name]));

    pupils[0].types("resign").await;
    pass(8.0).await;
    class.teach(TeacherAction::EndTournament);
    pass(0.3).await;
    shows(&terminal(80, 24, &frames.next().await).contents(), &["The winners", "page 1 of"]);
    shows(&class.shows_scene("podium").await, &["The winners", "1st", "1 point", "And then"]);
}

#[tokio::test(start_paused = true)]
async fn a_tournament_with_no_points_has_no_winners() {
    let class = Class::new(&[]);
    let _pupils = class.crowd(4, "3").await;
    class.begin_tournament("{}");
    class.teach(TeacherAction::EndTournament);
    let text = class.hub.print_board();
    assert!(!text.contains("winners") && !text.contains("1st"), "{text}");
}

#[tokio::test(start_paused = true)]
async fn a_frame_is_drawn_once_for_a_size_and_only_after_a_change() {
    let class = Class::new(&[("game", "chips 50")]);
    let mut pupil = class.join().await;
    let watch = || class.hub.watch_board(Size::default()).unwrap();
    let mut keen = watch();
    let mut slow = watch();
    let first = keen.next().await;
    assert_eq!(first, slow.next().await);
    assert_eq!(Some(first), waiting_frame(&mut watch()), "a latecomer gets the frame on show");
    pass(10.0).await;
    assert_eq!(waiting_frame(&mut keen), None);

    let mut seen = Vec::new();
    for _ in 0..40 {
        pupil.types("1 1").await;
        pass(0.049).await;
        seen.extend(waiting_frame(&mut keen));
    }
    assert!(matches!(seen.len(), 7 | 8), "{} frames in two seconds", seen.len());
    assert!(Arc::ptr_eq(&waiting_frame(&mut slow).unwrap(), seen.last().unwrap()));
    assert_eq!(waiting_frame(&mut slow), None);
}

#[tokio::test(start_paused = true)]
async fn sizes_are_few_and_nothing_runs_once_their_watchers_have_gone() {
    let class = Class::new(&[]);
    let tasks = || tokio::runtime::Handle::current().metrics().num_alive_tasks();
    let before = tasks();
    let watch = |typed: &str| class.hub.watch_board(size(typed));
    let mut watchers: Vec<_> =
        (90..98).map(|width| watch(&format!("{width}x30")).unwrap()).collect();
    assert!(watch("99x30").is_err());
    watchers.extend(["90x30", "80x24", "120x35"].map(|typed| watch(typed).unwrap()));
    assert_eq!(tasks(), before + 10);
    drop(watchers);
    pass(0.3).await;
    assert_eq!(tasks(), before);
    assert!(watch("99x30").is_ok());
}
