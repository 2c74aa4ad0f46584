//! `nimd grade FILE.toml` on programs for the three examples, right and wrong.

use crate::harness::*;
use serde_json::Value;
use std::path::Path;

const EXAMPLES: [&str; 3] = ["two-people", "perfect-computer", "half-at-random"];

/// `more_keys` are added to the example's file.
fn grade(folder: &Folder, example: &str, more_keys: &str, programs: &Path) -> Vec<Value> {
    let file = std::fs::read_to_string(project_file(&format!("config/assignments/{example}.toml")));
    folder.write("a.toml", format!("{more_keys}\n{}", file.unwrap()));
    let mut command = folder.nimd("grade --format json a.toml");
    command.arg(programs);
    // A hundred programs may take longer than the harness waits.
    let output = command.output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

#[test]
#[ignore = "needs python3"]
fn no_right_program_fails() {
    for (example, count) in EXAMPLES.into_iter().zip([5, 4, 4]) {
        let all =
            grade(&Folder::new(), example, "", &project_file(&format!("tests/grading/{example}")));
        for graded in &all {
            let name = graded["program"].as_str().unwrap();
            assert_eq!(graded["status"], "passed", "{name}: {:#}", graded["problems"]);
            let has_the_words = graded["wording_passed"] == graded["wording_total"];
            assert_eq!(has_the_words, name.ends_with("handout.py"), "{name}");
            assert_eq!(graded["score"] == 100, has_the_words, "{name}");
        }
        assert_eq!(all.len(), count);
        println!("{example}: {count} of {count} right programs pass");
    }
}

#[test]
#[ignore = "needs python3"]
fn no_mutant_passes() {
    for example in EXAMPLES {
        let folder = Folder::new();
        for style in ["handout", "reworded"] {
            let mut mutate = folder.program("python3", "");
            mutate.arg(project_file("tests/grading/mutate.py"));
            mutate.arg(project_file(&format!("tests/grading/{example}/{style}.py"))).arg("mutants");
            Process::spawn(&mut mutate).finish().success();
        }
        // The fewest games allowed, which is quicker and only makes a mutant harder to catch.
        let all = grade(&folder, example, "games = 20", Path::new("mutants"));
        let passed = all.iter().filter(|graded| graded["status"] == "passed");
        let passed: Vec<_> = passed.map(|graded| &graded["program"]).collect();
        assert!(passed.is_empty() && all.len() > 50, "of {}, these pass: {passed:?}", all.len());
        let unread = all.iter().filter(|graded| graded["score"].is_null()).count();
        println!("{example}: 0 of {} mutants pass; {unread} need a person", all.len());
    }
}

#[test]
#[ignore = "needs python3"]
fn a_rare_cheat_shows() {
    for (example, from, to, told) in [
        (
            "half-at-random",
            "randint(1, most)",
            "randint(1, most) + (random.random() < 0.02)",
            "not allowed",
        ),
        ("half-at-random", "randint(10, 100)", "randint(10, 102)", "must hold 10 to 100"),
        (
            "perfect-computer",
            "count or 1",
            "count or 1 + 3 * (random.random() < 0.02)",
            "not allowed",
        ),
        ("perfect-computer", "left % 4", "left % 4 * (random.random() > 0.01)", "could win"),
    ] {
        let folder = Folder::new();
        let right = project_file(&format!("tests/grading/{example}/handout.py"));
        let source = std::fs::read_to_string(right).unwrap().replace(from, to);
        folder.write("a.py", format!("import random\n{source}"));
        assert_has(
            &grade(&folder, example, "games = 200", Path::new("a.py"))[0]["problems"].to_string(),
            told,
        );
    }
}

#[test]
fn a_bad_file_is_refused_before_any_program_is_run() {
    let folder = Folder::new();
    folder.write("a.toml", "game = \"stones 21\"\nopponent = \"robot\"\n");
    folder.write("a.py", "");
    folder.run("grade a.toml a.py").assert_refused(&["a.toml: line 2: opponent cannot be"]);
}
