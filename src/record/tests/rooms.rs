use super::*;
use Grouping::{Game as ByGame, Player, Student};

fn parts(parts: &[(u64, Option<&'static str>)]) -> Batch {
    let part = |&(id, text): &(u64, Option<&'static str>)| {
        (PartKey { kind: 1, id }, text.map(|text| Box::new(text) as Box<dyn SavedPart>))
    };
    Batch { state: parts.iter().map(part).collect(), ..Batch::default() }
}

fn saved_parts(records: &Records, room: &str) -> Vec<String> {
    let (_, SavedRoom { parts, .. }) = records.try_start(&[("room", room)]).unwrap();
    parts.iter().map(|(key, json)| format!("{}={json}", key.id)).collect()
}

#[test]
fn a_room_gets_back_the_latest_of_its_own_parts() {
    let records = Records::new();
    records.run("7b", parts(&[(1, Some("old")), (2, Some("gone")), (3, Some("kept"))]));
    records.run("8a", parts(&[(1, Some("other"))]));
    records.run("7B", parts(&[(1, None), (1, Some("new")), (2, None)]));
    assert_eq!(saved_parts(&records, "7b"), [r#"1="new""#, r#"3="kept""#]);
    assert_eq!(saved_parts(&records, ""), [""; 0]);
}

#[test]
fn a_batch_that_fails_at_its_end_leaves_nothing_and_is_written_with_later_ones() {
    let records = Records::new();
    let recorder = records.start(&[("room", "7b")]);
    let other = rusqlite::Connection::open(&records.path).unwrap();
    let refuse =
        "CREATE TRIGGER refuse BEFORE INSERT ON room_parts BEGIN SELECT raise(FAIL, ''); END";
    other.execute_batch(refuse).unwrap();
    recorder.submit(Batch { games: vec![game(1, &["sam"])], ..parts(&[(1, Some("first"))]) });
    assert!(recorder.wait_until_written(Duration::from_secs(60)).is_err());
    assert_eq!(records.all(ByGame, "number"), json!([]));

    recorder.submit(parts(&[(1, Some("second"))]));
    other.execute_batch("DROP TRIGGER refuse").unwrap();
    recorder.close();
    assert_eq!(recorder.outcome(), Ok(()));
    assert_eq!(records.all(ByGame, "number"), json!([[1]]));
    assert_eq!(saved_parts(&records, "7b"), [r#"1="second""#]);
}

#[test]
fn a_server_whose_room_was_taken_writes_no_more() {
    let records = Records::new();
    let first = records.start(&[("room", "7b")]);
    let refusal = records.try_start(&[("room", "7b")]).err().unwrap().to_string();
    assert!(refusal.contains("the room 7b is in use"), "{refusal}");

    std::fs::remove_file(records.path.with_extension("db-run-1.lock")).unwrap();
    records.run("7b", parts(&[(1, Some("second"))]));
    first.submit(parts(&[(1, Some("first"))]));
    assert!(first.wait_until_written(Duration::from_secs(60)).is_err());
    assert!(first.health().why.unwrap().contains("taken this room"));
    assert_eq!(saved_parts(&records, "7b"), [r#"1="second""#]);
}

#[test]
fn the_token_lasts_until_another_is_given() {
    let records = Records::new();
    let token = |room, given| {
        let recorder = records.start(&[("room", room), ("teacher_token", given)]);
        recorder.teacher_token.clone().map_or("none".to_owned(), |token| token.0)
    };
    let first = token("7b", "");
    assert_eq!([token("7b", ""), token("", "")], [&first, "none"]);
    assert_ne!(token("8a", ""), first);
    assert_eq!([token("7b", "given"), token("7b", "")], ["given", "given"]);
}

#[test]
fn students_have_one_row_over_all_runs_and_players_one_for_each_run_that_saw_them() {
    let records = Records::new();
    let absent = || PlayerRecord { seen: None, is_in_this_run: false, ..student("s2", "Al") };
    let class = players([student("s1", "Zoë"), absent(), guest("g1", "Idle")]);
    records.run("7b", Batch { games: vec![game(1, &["s1"])], ..class });
    let seen_before = PlayerRecord { is_in_this_run: false, ..guest("g1", "Corrected") };
    records.run(
        "7b",
        Batch { games: vec![game(2, &["g2", "s1"])], ..players([seen_before, absent()]) },
    );

    let students = records.all(Student, "id real_name games wins");
    assert_eq!(students, json!([["0s1", "Zoë", 2, 1], ["0s2", "Al", 0, 0]]));
    let seen = records.all(Student, "last_seen_utc");
    assert!(seen[0][0].is_string() && seen[1][0].is_null(), "{seen}");
    let rows = json!([[1, "g1", 0], [1, "s1", 1], [2, "g2", 1], [2, "s1", 1]]);
    assert_eq!(records.all(Player, "run name games"), rows);
    assert_eq!(records.all(Player, "real_name")[0], json!(["Corrected"]));
}

#[test]
fn a_merge_gives_the_student_the_guests_games_in_this_room_only() {
    let records = Records::new();
    records.run("8a", games([game(1, &["g"])]));
    let played = vec![game(1, &["g"]), game(2, &["other", "g"])];
    let guest = PlayerRecord { byes: 1, ..guest("g", "sam?") };
    records.run("7b", Batch { games: played, ..players([guest]) });
    let merges = vec![Merge { guest: "g".into(), student: "sam".into() }];
    let sam = players([PlayerRecord { byes: 1, ..student("sam", "Sam") }]);
    records.run("7b", Batch { merges, games: vec![game(3, &["g"])], ..sam });

    let rows = json!([
        [1, "g", null, 1, 1, 0],
        [2, "other", null, 1, 1, 0],
        [2, "sam", "Sam", 2, 1, 1],
        [3, "sam", "Sam", 1, 1, 0]
    ]);
    assert_eq!(records.all(Player, "run name real_name games wins tournament_points"), rows);
}

#[test]
fn tournament_points_are_wins_and_byes_and_pruning_invents_none() {
    let records = Records::new();
    let in_round = |number, names| Finished {
        purpose: "tournament",
        tournament: Some(1),
        round: Some(2),
        ..game(number, names)
    };
    let with_byes = |byes| players([PlayerRecord { byes, ..student("sam", "Sam") }]);
    let played = vec![in_round(1, &["sam", "g"]), in_round(2, &["sam"]), game(3, &["sam", "g"])];
    records.run("7b", Batch { games: played, ..with_byes(2) });
    records.run("7b", Batch { games: vec![game(4, &["g"])], ..with_byes(3) });
    assert_eq!(records.all(ByGame, "purpose tournament round")[0], json!(["tournament", 1, 2]));
    assert_eq!(records.all(Student, "games tournament_points"), json!([[3, 4]]));

    let keep = Keep { newest: 1, within: Duration::ZERO };
    prune(&records.path, &Target::Runs(keep, None), None).unwrap();
    records.run("7b", with_byes(3));
    assert_eq!(records.all(Student, "games tournament_points"), json!([[0, 1]]));
}

#[test]
fn a_bye_that_is_taken_back_leaves_the_records() {
    let records = Records::new();
    for byes in [2, 1, 0] {
        records.run("7b", players([PlayerRecord { byes, ..student("sam", "Sam") }]));
        assert_eq!(records.all(Student, "tournament_points"), json!([[byes]]));
    }
}

#[test]
fn saving_goes_on_when_the_clock_is_past_the_year_9999() {
    let records = Records::new();
    let ended = SystemTime::UNIX_EPOCH + Duration::from_secs(9_000 * 366 * 86_400);
    records.run("7b", games([Finished { ended, ..game(1, &["sam"]) }]));
    assert_eq!(records.all(ByGame, "ended_utc"), json!([["9999-12-31 23:59:59"]]));
}

#[test]
fn pruning_deletes_nothing_if_more_would_go_than_was_agreed() {
    let records = Records::new();
    let room = Target::Room("7b".parse().unwrap());
    records.run("7b", games([game(1, &["sam"])]));
    let agreed = plan_pruning(&records.path, &room).unwrap();
    records.run("7b", games([game(2, &["sam"])]));
    assert!(prune(&records.path, &room, Some(&agreed)).is_err());
    assert_eq!(records.all(ByGame, "number"), json!([[1], [2]]));
}

#[test]
fn practice_is_a_running_total_with_bot_mode_apart() {
    let records = Records::new();
    let skills = vec![
        SkillRow {
            skill: "nimsum",
            bot: false,
            attempts: 5,
            solved: 3,
            mastered: Some(SystemTime::UNIX_EPOCH),
        },
        SkillRow { skill: "nimsum", bot: true, attempts: 9, solved: 9, mastered: None },
    ];
    let mut as_bot = game(1, &["sam"]);
    as_bot.players[0].as_mut().unwrap().bot = true;
    let sam = players([PlayerRecord { skills, ..student("sam", "Sam") }]);
    records.run("7b", Batch { games: vec![as_bot], ..sam });
    records.run("7b", games([game(2, &["sam"])]));

    let columns = "bot mirror_attempts nimsum_attempts nimsum_solved nimsum_mastered_utc";
    let by_hand = json!([false, 0, 5, 3, "1970-01-01 00:00:00"]);
    let by_bot = json!([true, 0, 9, 9, null]);
    assert_eq!(records.all(Student, columns), json!([by_hand, by_bot]));
    assert_eq!(records.all(Player, columns), json!([by_hand, by_bot, by_hand]));
}

#[test]
fn practice_belongs_to_the_run_though_the_clock_has_gone_back() {
    let records = Records::new();
    let skills =
        vec![SkillRow { skill: "mirror", bot: false, attempts: 4, solved: 2, mastered: None }];
    let seen = Some(SystemTime::now() - Duration::from_secs(3600));
    records.run("7b", players([PlayerRecord { skills, seen, ..student("sam", "Sam") }]));
    assert_eq!(records.all(Player, "name mirror_attempts"), json!([["sam", 4]]));
}

#[test]
fn dates_include_both_of_their_days() {
    let records = Records::new();
    let times = ["08-31T23:59:59.999", "09-01T00:00:00", "09-02T23:59:59.999", "09-03T00:00:00"];
    for (number, time) in (1..).zip(times) {
        let ended = humantime::parse_rfc3339(&format!("2026-{time}Z")).unwrap();
        let played = vec![Finished { ended, ..game(number, &["sam"]) }];
        records.run("7b", Batch { games: played, ..players([student("sam", "Sam")]) });
    }
    let between = |since: &str, until: &str| Selection {
        since: since.parse().ok(),
        until: until.parse().ok(),
        ..Selection::default()
    };
    assert_eq!(
        records.select(ByGame, between("2026-09-01", "2026-09-02"), "number"),
        json!([[2], [3]])
    );
    assert_eq!(records.select(ByGame, between("", "2026-08-31T23:59"), "number"), json!([[1]]));
    assert_eq!(records.select(Student, between("2026-09-02", ""), "games"), json!([[2]]));
    assert_eq!(records.select(Student, between("2027-01-01", ""), "games"), json!([[0]]));
}

#[test]
fn a_players_results_count_both_seats_in_every_run_of_their_own_room() {
    let records = Records::new();
    records.run("7b", games([game(1, &["sam"]), game(2, &["guest", "sam"])]));
    records.run("8c", games([game(1, &["sam"])]));
    records.run("7b", games([game(3, &["sam", "guest"]), game(4, &["guest"])]));

    let results = records.start(&[("room", "7b")]).results_of("sam").unwrap();
    assert_eq!(results.games, 3);
    assert_eq!(results.wins, 2);
}
