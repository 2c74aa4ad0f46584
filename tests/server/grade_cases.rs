//! `nimd grade` on the programs in `tests/grading/cases`, each of which gets what its name says.

use crate::harness::*;
use serde_json::Value;
use std::path::PathBuf;

fn case(name: &str) -> PathBuf {
    project_file(&format!("tests/grading/cases/{name}"))
}

fn grade(assignment: impl Into<PathBuf>, flags: &str, programs: &[PathBuf]) -> Vec<Value> {
    let folder = Folder::new();
    let mut command = folder.nimd(&format!("grade --format json {flags}"));
    let output = command.arg(assignment.into()).args(programs).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

fn grade_handout(game: &str, name: &str, flags: &str) -> Value {
    grade(game, flags, &[case(&format!("handouts/{name}.py"))]).remove(0)
}

/// What the one finding must say about each wrong program.
const FINDINGS: [(&str, &str); 5] = [
    ("accepts_anything", "After you typed 0 with 12 left, which is not allowed, the game went on"),
    ("computer_overdraws", "which is not allowed: \"The computer selected"),
    ("refuses_smallest_size", "a size of 10, which is allowed, the game did not begin"),
    ("stale_pile", "the pile holds 16, but the program showed"),
    ("winner_when_one_is_left", "had won, but the program said \"Player"),
];

#[test]
#[ignore = "needs python3"]
fn right_games_of_stones_pass_and_wrong_ones_fail_with_or_without_sentences() {
    let files = std::fs::read_dir(case("stones")).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = files.filter(|path| path.is_file()).collect();
    let read = |path: &PathBuf| std::fs::read_to_string(path).unwrap();
    let mut graded_count = 0;
    for assignment in files.iter().filter(|path| path.extension().unwrap() == "toml") {
        let command = format!("nimd grade {} ", assignment.file_name().unwrap().display());
        let programs: Vec<_> =
            files.iter().filter(|it| read(it).contains(&command)).cloned().collect();
        let folder = Folder::new();
        folder.write("rules.toml", read(assignment).split_once("[says]").unwrap().0);
        for file in [assignment.clone(), folder.path("rules.toml")] {
            for graded in grade(&file, "", &programs) {
                assert_named_result(&graded, file == *assignment);
                graded_count += 1;
            }
        }
    }
    assert_eq!(graded_count, 2 * 21);
}

fn assert_named_result(graded: &Value, has_sentences: bool) {
    let name = graded["program"].as_str().unwrap().rsplit('/').next().unwrap();
    let problems = graded["problems"].as_array().unwrap();
    let Some(fault) = name.strip_prefix("wrong_") else {
        assert_eq!(graded["status"], "passed", "{name}: {problems:#?}");
        let has_full_marks = name.starts_with("control_") || !has_sentences;
        return assert_eq!(graded["score"] == 100, has_full_marks, "{name}");
    };
    let (_, told) = FINDINGS.iter().find(|(start, _)| fault.starts_with(start)).unwrap();
    assert_eq!((&graded["status"], problems.len()), (&"failed".into(), 1), "{name}: {problems:#?}");
    assert_has(problems[0]["message"].as_str().unwrap(), told);
    assert!((50..95).contains(&graded["score"].as_u64().unwrap()), "{graded:#}");
}

#[test]
#[ignore = "needs javac"]
fn a_right_game_in_two_java_files_passes() {
    let main = case("stones/right_java_two_files");
    let all = grade(case("stones/acorns.toml"), "--timeout 30s", &[main]);
    assert!(all.len() == 1 && all[0]["status"] == "passed", "{all:#?}");
}

#[test]
#[ignore = "needs python3"]
fn marks_come_in_the_order_that_a_teacher_would_put_them() {
    for (game, name, status, score, told) in [
        (
            "chips",
            "chips_checks_pile_2_against_pile_1",
            "passed",
            97,
            "getHumanMove(3, 6), with 2, 6 typed",
        ),
        ("chips", "chips_uses_globals", "passed", 93, "updatePiles uses the variable pile1chips"),
        (
            "chips",
            "chips_wrong_retries_without_return",
            "failed",
            85,
            "as if that first answer had",
        ),
        (
            "chips",
            "chips_wrong_ignores_second_answer",
            "failed",
            74,
            "You typed 0 for pile 1 with 3",
        ),
        ("squares", "squares_uses_a_loop", "passed", 85, "has a loop"),
        ("squares", "squares_wrong_ignores_the_move", "failed", 20, "must be O, but it was OOO"),
    ] {
        let graded = grade_handout(game, name, "");
        assert_fields(&graded, serde_json::json!({ "status": status, "score": score }));
        assert_has(&graded.to_string(), told);
    }
}

#[test]
#[ignore = "needs python3"]
fn a_second_answer_that_is_thrown_away_is_blamed_on_the_first() {
    let graded = grade_handout("chips", "chips_wrong_ignores_second_answer", "");
    for problem in graded["problems"].as_array().unwrap() {
        assert_has(problem["message"].as_str().unwrap(), "as if that first answer had been played");
    }
}

#[test]
#[ignore = "needs python3"]
fn weights_move_the_points() {
    for (weights, score) in [("rules=30,wording=0", 70), ("rules=0", 100)] {
        let graded =
            grade_handout("squares", "squares_uses_a_loop", &format!("--weights {weights}"));
        assert_eq!(graded["score"], score, "{weights}");
    }
}

#[test]
#[ignore = "needs python3"]
fn every_level_is_played_unless_the_opening_names_one() {
    let right = std::fs::read_to_string(case("stones/right_asks_difficulty.py")).unwrap();
    let folder = Folder::new();
    folder.write("a.py", right.replace("randint(1, most())", "randint(1, most() + level - 1)"));
    let rules =
        "game = 'stones take=half misere'\nopponent = 'any'\nsizes = [10, 100]\nfirst = 'either'\n";
    for (opening, status) in
        [("", "failed"), ("opening = ['1']", "passed"), ("opening = [2]", "failed")]
    {
        folder.write("a.toml", format!("{rules}{opening}"));
        let graded = grade(folder.path("a.toml"), "", &[folder.path("a.py")]).remove(0);
        assert_eq!(graded["status"], status, "{opening}: {:#}", graded["problems"]);
    }
}
