//! `nimd grade` on the programs in `tests/grading`, and on wrong ones that are made from them.

use crate::harness::*;
use serde_json::{Value, json};
use std::path::Path;

fn grade(folder: &Folder, arguments: &str, programs: &Path) -> Vec<Value> {
    let mut command = folder.nimd(&format!("grade --format json {arguments}"));
    // Hundreds of programs may take longer than the harness waits.
    let output = command.arg(programs).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

fn grade_source(game: &str, source: impl AsRef<[u8]>) -> Value {
    let folder = Folder::new();
    folder.write("a.py", source);
    grade(&folder, game, Path::new("a.py")).remove(0)
}

fn handout(game: &str) -> String {
    std::fs::read_to_string(project_file(&format!("tests/grading/{game}/handout.py"))).unwrap()
}

#[test]
#[ignore = "needs python3"]
fn no_right_program_fails() {
    for (game, count) in [("chips", 7), ("squares", 5)] {
        let all = grade(&Folder::new(), game, &project_file(&format!("tests/grading/{game}")));
        for graded in &all {
            let name = graded["program"].as_str().unwrap();
            assert_eq!(graded["status"], "passed", "{name}: {:#}", graded["problems"]);
            let has_the_words = name.ends_with("handout.py") || name.ends_with("spaced_out.py");
            assert_eq!(
                graded["wording_passed"] == graded["wording_total"],
                has_the_words,
                "{name}"
            );
        }
        assert_eq!(all.len(), count);
        println!("{game}: {count} of {count} right programs pass");
    }
}

#[test]
#[ignore = "needs python3"]
fn no_mutant_passes() {
    for (game, styles) in [
        ("chips", ["handout", "count_alone", "both_then_check"]),
        ("squares", ["handout", "loop", "cells"]),
    ] {
        let folder = Folder::new();
        for style in styles {
            let mut mutate = folder.program("python3", "");
            mutate.arg(project_file("tests/grading/mutate.py"));
            mutate.arg(project_file(&format!("tests/grading/{game}/{style}.py"))).arg("mutants");
            Process::spawn(&mut mutate).finish().success();
        }
        let all = grade(&folder, game, Path::new("mutants"));
        let with =
            |status: &str| all.iter().filter(|it| it["status"] == status).collect::<Vec<_>>();
        let passed: Vec<_> = with("passed").iter().map(|it| it["program"].to_string()).collect();
        assert!(passed.is_empty() && all.len() > 100, "of {}, these pass: {passed:?}", all.len());
        println!(
            "{game}: 0 of {} mutants pass; {} need a person",
            all.len(),
            with("needs_person").len()
        );
    }
}

#[test]
#[ignore = "needs python3"]
fn one_cause_is_told_once_with_its_shortest_game() {
    for (from, to, told, ending) in [
        ("count < 1", "count == -99", "You typed 0 chips, and it was accepted.", "[[0]]"),
        ("pile != 1 and pile != 2", "pile > 2", "You typed pile 0, and it was accepted.", "[[0]]"),
        ("count > (one if pile == 1 else two)", "count > size", "4 chips for a pile of 3", "[[4]]"),
        ("while size < 2", "if size < 2", "a size of -1, and it was accepted", "[[-1]]"),
        ("while one + two > 0", "while True", "the game was over, but", "[[3]]"),
        ("two - count", "two - cuont", "line 35 of a.py (return one, two - cuont): NameError", ""),
        (
            "def show(one, two):",
            "def show(one, two)",
            "line 9 of a.py (def show(one, two)): Syn",
            "",
        ),
    ] {
        let graded = grade_source("chips", handout("chips").replace(from, to));
        let [problem] = &graded["problems"].as_array().unwrap()[..] else { panic!("{graded:#}") };
        assert_has(problem["message"].as_str().unwrap(), told);
        assert_has(problem["screen"].as_str().unwrap(), ending);
    }
}

#[test]
#[ignore = "needs python3"]
fn prompts_and_errors_that_sound_like_moves_do_not_matter() {
    let source = handout("chips")
        .replace(
            "\"Which pile would you like to take from? (1 or 2) \"",
            "f'I take {one} at most from pile 1: '",
        )
        .replace(
            "\"You must take at least one chip.\"",
            "'I take', count, 'from pile', 3 - pile, 'as a joke. I win'",
        )
        .replace("import time", "import sys, time; sys.stdin.fileno()");
    assert_fields(
        &grade_source("chips", source),
        json!({ "status": "passed", "wording_passed": 15 }),
    );
}

#[test]
#[ignore = "needs python3"]
fn a_size_of_one_is_a_note() {
    let graded = grade_source("chips", handout("chips").replace("size < 2", "size < 1"));
    assert_fields(&graded, json!({ "status": "passed", "wording_passed": 17 }));
    assert_has(graded["notes"][0].as_str().unwrap(), "A size of 1 is accepted");
}

#[test]
#[ignore = "needs python3"]
fn a_runaway_is_stopped() {
    let mut runaways = vec![
        ("while True: pass", "and was stopped"),
        ("while True: print('Try again')", "printed without end"),
        ("open('big', 'wb').write(bytes(10**8))", "File too large"),
    ];
    runaways.extend(cfg!(target_os = "linux").then_some(("bytearray(2**31)", "MemoryError")));
    for (line, told) in runaways {
        let graded = grade_source("squares", format!("input('Move? ')\n{line}\n"));
        assert_has(&graded["problems"].to_string(), told);
        assert_eq!(graded["logic_passed"], 0);
    }
}

#[test]
#[ignore = "needs python3"]
fn no_game_sees_what_another_left_and_no_student_another() {
    let folder = Folder::new();
    let checks = "import os, sys, colorsys\n\
                  assert not os.listdir() and not hasattr(sys, 'seen') and __name__ == '__main__'\n\
                  sys.seen = open('left', 'w')\n";
    folder.write("a.py", checks.to_owned() + &handout("squares"));
    folder.write("colorsys.py", "raise SystemExit(1)");
    assert_eq!(grade(&folder, "squares", Path::new("a.py"))[0]["problems"], json!([]));
    assert_eq!(folder.files(), ["a.py", "colorsys.py"]);
}

#[test]
#[ignore = "needs python3"]
fn a_program_reads_the_same_however_it_was_saved() {
    for (form, bytes) in saved_forms(&handout("squares")) {
        // Python itself refuses these two.
        if !["utf-16-unmarked", "dos-end-mark"].contains(&form) {
            assert_eq!(grade_source("squares", bytes)["problems"], json!([]), "{form}");
        }
    }
}

#[test]
#[ignore = "needs cc and node"]
fn other_languages_are_run_with_a_command() {
    let folder = Folder::new();
    let mut compile = folder.program("cc", "-o squares");
    Process::spawn(compile.arg(project_file("tests/grading/other/squares.c"))).finish().success();
    let script = project_file("tests/grading/other/squares.cjs");
    for (command, program) in [("{}", folder.path("squares")), ("node {}", script)] {
        let mut grade = folder.nimd("grade squares --timeout 30s --command");
        let report = Process::spawn(grade.arg(command).arg(program)).finish().success();
        assert_has(&report, "passed. Logic 7/7, wording 7/7.");
    }
}
