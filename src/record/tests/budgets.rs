use super::*;
use crate::record::budget::{Budget, MAX_REGULARS, MAX_WITHOUT_GAMES};

fn budget(per_player: usize, per_run: usize) -> Budget {
    let records_per_player = per_player;
    let records_per_run = per_run;
    Budget::new(&Settings { records_per_player, records_per_run, ..Settings::default() })
}

/// As if the disk kept up.
fn saves(budget: &mut Budget, game: &Finished) -> bool {
    budget.mark_written(budget.waiting);
    budget.admit_game(game)
}

#[test]
fn after_a_flood_at_a_persons_pace_students_and_earlier_players_are_saved() {
    let per_player = 20;
    let per_run = 5_000;
    let mut budget = budget(per_player, per_run);
    assert!(saves(&mut budget, &game(0, &["early"])));
    let flood = (0..100_000).map(|number| game(number, &[&format!("loop{}", number % 3_000)]));
    let saved = flood.filter(|game| saves(&mut budget, game)).count();
    assert!((per_run..=per_run + MAX_REGULARS * per_player).contains(&saved), "{saved}");

    assert!(!saves(&mut budget, &game(0, &["late"])));
    for names in [&["early"][..], &["student"], &["late", "early"], &["bot", "student"]] {
        assert!(saves(&mut budget, &game(0, names)), "{names:?}");
    }
}

#[test]
fn a_students_own_budget_begins_again_each_day_and_their_bot_cannot_spend_it() {
    let mut budget = budget(2, 100);
    let mut saved_of_three = |name, bot, days: u64| {
        let mut game = game(0, &[name]);
        game.ended += Duration::from_secs(days * 86_400);
        game.players[0].as_mut().unwrap().bot = bot;
        (0..3).filter(|_| saves(&mut budget, &game)).count()
    };
    let student =
        [(true, 0), (false, 0), (false, 1)].map(|(bot, day)| saved_of_three("sam", bot, day));
    assert_eq!(student, [2, 2, 2]);
    // The clock is put forward a year, and then right again.
    assert_eq!([365, 1, 2].map(|day| saved_of_three("sam", false, day)), [2, 2, 2]);
    assert_eq!([0, 1].map(|day| saved_of_three("guest", false, day)), [2, 0]);
}

#[test]
fn names_without_games_are_bounded_and_crowd_out_no_student_or_player() {
    let mut budget = budget(10, 10);
    let names = (0..2 * MAX_WITHOUT_GAMES).map(|number| guest(&format!("g{number}"), "Loop"));
    assert_eq!(names.filter(|row| budget.admit_player(row)).count(), MAX_WITHOUT_GAMES);
    assert!(saves(&mut budget, &game(1, &["late"])));
    for row in [guest("g0", "Renamed"), guest("late", "Al"), student("sam", "Sam")] {
        assert!(budget.admit_player(&row), "{}", row.name);
    }
}

#[test]
fn the_teacher_is_told_what_is_not_saved_and_why() {
    let records = Records::new();
    let recorder = records.start(&[("records_per_player", "1")]);
    assert_eq!(recorder.health(), Health::default());
    let other = rusqlite::Connection::open(&records.path).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    recorder.submit(games([game(1, &["guest"]), game(2, &["guest"])]));
    assert!(recorder.wait_until_written(Duration::from_secs(60)).is_err());
    let Health { not_saved: 1, waiting: 1, why: Some(why), can_dismiss: true } = recorder.health()
    else {
        panic!("{:?}", recorder.health())
    };
    assert!(why.contains("locked") && why.contains("records_per_player"), "{why}");

    recorder.dismiss_warning();
    let Health { not_saved: 1, why: Some(why), can_dismiss: false, .. } = recorder.health() else {
        panic!("{:?}", recorder.health())
    };
    assert!(why.contains("locked") && !why.contains("records_per_player"), "{why}");
}

#[test]
fn a_long_game_waits_as_one_game() {
    let records = Records::new();
    let recorder = records.start(&[]);
    let other = rusqlite::Connection::open(&records.path).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    let mut long = Game::new("chips 500".parse().and_then(Spec::setup).unwrap());
    (0..300).for_each(|_| long.play(Move { pile: 1, count: 1 }).unwrap());
    recorder.submit(games([Finished { game: long, ..game(1, &["guest"]) }]));
    assert_eq!(recorder.waiting(), 1);
    other.execute_batch("COMMIT").unwrap();
    recorder.close();
    assert_eq!(recorder.waiting(), 0);
}

#[test]
fn a_stop_after_the_queue_has_overflowed_is_not_clean() {
    let records = Records::new();
    let recorder = records.start(&[("records_per_player", "20000")]);
    recorder.submit(games((1..=10_001).map(|number| game(number, &["guest"]))));
    recorder.close();
    assert_eq!(recorder.outcome(), Err(NotSaved::QueueOverflowed));
}
