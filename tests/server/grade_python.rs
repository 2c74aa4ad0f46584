//! `nimd grade` on the programs in `tests/grading`, and on wrong ones that are made from them.

use crate::harness::*;
use serde_json::{Value, json};
use std::path::Path;

/// Most of these programs have words of their own, and not the handout's five functions.
const LOGIC_ALONE: &str = "--weights rules=0,wording=0";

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

fn program(game: &str, style: &str) -> String {
    std::fs::read_to_string(project_file(&format!("tests/grading/{game}/{style}.py"))).unwrap()
}

fn handout(game: &str) -> String {
    program(game, "handout")
}

/// Grades the logic of a right program with one change.
fn grade_variant(game: &str, style: &str, from: &str, to: &str) -> Value {
    let source = program(game, style);
    assert_has(&source, from);
    grade_source(&format!("{game} {LOGIC_ALONE}"), source.replacen(from, to, 1))
}

/// The names of the checks or rules that have this status.
fn named<'a>(points: &'a Value, status: &str) -> Vec<&'a str> {
    let points = points.as_array().unwrap().iter().filter(|point| point["status"] == status);
    points.map(|point| point["name"].as_str().unwrap()).collect()
}

#[test]
#[ignore = "needs python3"]
fn no_right_program_fails() {
    for (game, count) in [("chips", 11), ("squares", 8)] {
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
        let all = grade(&folder, &format!("{game} {LOGIC_ALONE}"), Path::new("mutants"));
        let with =
            |status: &str| all.iter().filter(|it| it["status"] == status).collect::<Vec<_>>();
        let passed: Vec<_> = with("passed").iter().map(|it| it["program"].to_string()).collect();
        assert!(passed.is_empty() && all.len() > 100, "of {}, these pass: {passed:?}", all.len());
        for graded in &all {
            let passed = named(&graded["checks"], "passed");
            let was_finished = 2 * graded["logic_passed"].as_u64().unwrap()
                >= graded["logic_total"].as_u64().unwrap()
                || passed.contains(&"names the winner") && passed.contains(&"ends");
            let least = if was_finished { 50 } else { 0 };
            assert!(
                (least..100).contains(&graded["score_at_least"].as_u64().unwrap()),
                "{graded:#}"
            );
        }
        println!(
            "{game}: 0 of {} mutants pass; {} need a person",
            all.len(),
            all.iter().filter(|graded| graded["score"].is_null()).count()
        );
    }
}

#[test]
#[ignore = "needs python3"]
fn a_program_that_says_its_move_and_draws_nothing_is_not_said_to_ignore_the_player() {
    let source = std::fs::read_to_string(project_file("tests/grading/chips/both_then_check.py"));
    let graded = grade_source("chips", source.unwrap().replace("print(self)", "pass"));
    assert_eq!(named(&graded["checks"], "failed"), ["shows the position"], "{graded:#}");
    assert_lacks(&graded["problems"].to_string(), "no sign of that move");
}

#[test]
#[ignore = "needs python3"]
fn one_cause_is_told_once_with_its_shortest_game() {
    for (from, to, told, ending) in [
        (
            "count < 1",
            "count == -99",
            "0 for pile 1 with 3 left, which is not allowed, the game went on",
            "[[0]]",
        ),
        (
            "pile != 1 and pile != 2",
            "pile > 2",
            "After you typed pile 0, which is not allowed,",
            "[[0]]",
        ),
        (
            "count > (one if pile == 1 else two)",
            "count > size",
            "4 for pile 1 with 3 left",
            "[[4]]",
        ),
        ("while size < 2", "if size < 2", "a size of -1, which is not allowed", "[[-1]]"),
        ("while one + two > 0", "while True", "should have been over, but", "[[3]]"),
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
fn a_size_of_one_is_never_called_forbidden() {
    let graded = grade_variant("chips", "short", "a = [", "    1 / (n - 1)\na = [");
    let message = graded["problems"][0]["message"].as_str().unwrap();
    assert_has(message, "After you typed a size of 1, the program crashed");
}

#[test]
#[ignore = "needs python3"]
fn a_program_that_refuses_every_pile_is_not_said_to_ask_for_a_count() {
    let graded =
        grade_variant("chips", "handout", "pile != 1 and pile != 2", "pile != 1 or pile != 2");
    assert_eq!(named(&graded["checks"], "failed"), ["takes legal moves"], "{graded:#}");
    assert_lacks(&graded.to_string(), "asks for a count first");

    // This one does ask for a count first, and so has not refused the pile.
    let graded = grade_variant("chips", "both_then_check", "game.allows(pile, count)", "False");
    assert_lacks(&graded.to_string(), "asked for a pile again");
}

#[test]
#[ignore = "needs python3"]
fn a_program_that_asks_nothing_earns_no_rules_and_is_told_why() {
    for code in ["", "print(x)"] {
        let graded =
            grade_source("squares", format!("# This plays the game of squares.\n{code}\n"));
        assert_fields(&graded, json!({ "score": 0, "rules_passed": 0, "rules_total": 2 }));
        assert_has(
            &graded["rules"].to_string(),
            "only once the program gets to its first question",
        );
    }
}

#[test]
#[ignore = "needs python3"]
fn a_rule_that_cannot_be_checked_does_not_look_broken_in_the_table() {
    let folder = Folder::new();
    folder.write("a.py", program("chips", "short"));
    let mut grade = folder.nimd("grade chips a.py --output report.txt --command");
    // Python starts anew for each game, which may take longer than the harness waits.
    let output = grade.arg("python3 {}").output().unwrap();
    assert_has(&String::from_utf8_lossy(&output.stdout), " 1/1  passed");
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
fn one_fault_costs_one_check() {
    let position = "shows the position";
    let reply = "plays the right reply";
    for (game, from, to, lost, score) in [
        ("chips", "k\n    show()", "k", position, 80),
        ("chips", "0 < k <=", "0 < k <", "takes legal moves", 70),
        ("chips", "0 < k <=", "0 <= k <=", "refuses too few chips", 95),
        ("chips", "\", 3 - p)", "\", 2 if k > 100 else 3 - p)", reply, 80),
        ("chips", "a[2 - p] -= k\n", "k = 1\n    a[2 - p] -= k\n", reply, 80),
        ("chips", "I win.", "You win.", "names the winner", 90),
        ("chips", "win.\")", "win.\")\n1 / 0", "ends", 95),
        ("chips", "n = 0", "n = 0 +", "starts", 0),
        ("squares", "b + o)", "b)", position, 75),
        ("squares", "\"You win!", "\"I win!", "names the winner", 88),
    ] {
        let graded = grade_variant(game, "short", from, to);
        assert_eq!(named(&graded["checks"], "failed"), [lost], "{to}: {:#}", graded["problems"]);
        assert_fields(&graded, json!({ "status": "failed", "score": score }));
    }
}

#[test]
#[ignore = "needs python3"]
fn a_move_that_is_lost_after_a_refusal_costs_that_refusal() {
    let retry = "valid pile.\")\n        return getHumanMove";
    let graded = grade_variant("chips", "five_functions", retry, &retry.replace("return ", ""));
    assert_eq!(named(&graded["checks"], "failed"), ["refuses a bad pile"], "{graded:#}");
}

#[test]
#[ignore = "needs python3"]
fn a_refusal_that_hangs_leaves_the_other_cases_to_be_played() {
    let graded = grade_variant("chips", "short", "a = [", "    while n <= 0: pass\na = [");
    assert_fields(&graded, json!({ "score": 95, "logic_passed": 23 }));
    assert_eq!(named(&graded["cases"], "not_reached").len(), 2);
}

#[test]
#[ignore = "needs python3"]
fn what_is_odd_but_right_passes_with_a_note() {
    for (game, from, to, note) in [
        ("chips", "n = 0", "input('Your name? ')\nn = 0", "\"Your name?\""),
        ("chips", "win.\")", "win.\")\ninput('Hit Enter to close. ')", "Hit Enter to close."),
        (
            "chips",
            "    a[p - 1] -=",
            "    assert input('Sure (y/n)? ') == 'y'\n    a[p - 1] -=",
            "typed \"y\"",
        ),
        ("squares", "b = input", "input()\nb = input", "is no move"),
        ("squares", "o = \"O\"", "o = \"0\"", "the digit 0"),
    ] {
        let graded = grade_variant(game, "short", from, to);
        assert_fields(&graded, json!({ "status": "passed", "score": 100 }));
        let [only] = &graded["notes"].as_array().unwrap()[..] else { panic!("{graded:#}") };
        assert_has(only.as_str().unwrap(), note);
    }
}

#[test]
#[ignore = "needs python3"]
fn output_that_cannot_be_read_needs_a_person_and_never_fails() {
    for (game, from, to) in [
        ("chips", "Pile {i+1}:", "{'AΩ'[i]} →"),
        ("chips", "I win.", "Victory has a sweet taste."),
        ("squares", "\"I win!\" if o else \"You win!\"", "'Gagné' if o else 'Perdu'"),
    ] {
        let graded = grade_variant(game, "short", from, to);
        assert_eq!(graded["status"], "needs_person", "{to}: {:#}", graded["problems"]);
        assert!(graded["score"].is_null() && graded["question"].is_string(), "{graded:#}");
    }
}

#[test]
#[ignore = "needs python3"]
fn chips_is_followed_in_other_words_and_drawings() {
    for (from, to) in [
        ("\"I take\", k, \"from pile\"", "'Je prends', k, 'du tas'"),
        ("Pile {i+1}:", "Tas {i+1} :"),
        ("(\"O\" * a[i])", "('|' * a[i])"),
    ] {
        let graded = grade_variant("chips", "short", from, to);
        assert_eq!(graded["status"], "passed", "{to}: {:#}", graded["problems"]);
    }
}

#[test]
#[ignore = "needs python3"]
fn each_of_the_handouts_own_rules_costs_points_and_no_pass() {
    let chips = ("chips", "five_functions");
    let squares = ("squares", "short");
    for ((game, style), from, to, broken) in [
        (chips, "CHIP", "CHIP", None),
        (chips, "\" \".join", "\"\".join", Some("but a pile was \"OOOOOOOOOOO\"")),
        (
            chips,
            "def initializeGame():",
            "initializeGame = lambda: begin()\ndef begin():",
            Some("named initializeGame."),
        ),
        (chips, "CHIP = \"O\"", "CHIP = str(\"O\")", Some("displayPiles uses the variable CHIP,")),
        (chips, "return 3 - pile, count", "return [3 - pile, count]", Some("returned [2, 3].")),
        (
            chips,
            "(one, two)[pile - 1]",
            "max(one, two)",
            Some(
                "getHumanMove(3, 6), with 1, 4, 1, 3 typed, should return (1, 3), but it returned (1, 4).",
            ),
        ),
        (
            chips,
            "((1, one), (2, two))",
            "((1, one), (2, one if (one, two) == (6, 4) and 'pile' not in globals() else two))",
            Some("displayPiles(6, 4) should draw"),
        ),
        (
            chips,
            "    return (one -",
            "    print('ok'); one = two if 'pile' not in globals() else one\n    return (one -",
            Some("updatePiles(1, 3, 5, 6) should return (2, 6)"),
        ),
        (squares, "b = input", "b = input", None),
        (
            squares,
            "# As few",
            "#!/usr/bin/python3\nb = 0\n# As few",
            Some("does not begin with a comment"),
        ),
        (squares, "# As few", "# hi\nb = 0\n# As few", Some("is only \"hi\"")),
        (
            squares,
            "\"O\" * (6 - len(b))",
            "''.join('O' for _ in range(6 - len(b)))",
            Some("Line 10 of a.py has a loop"),
        ),
    ] {
        let source = program(game, style);
        assert_has(&source, from);
        let graded =
            grade_source(&format!("{game} --weights wording=0"), source.replacen(from, to, 1));
        let rules = graded["rules"].as_array().unwrap();
        let complaints: Vec<_> = rules.iter().filter_map(|rule| rule["message"].as_str()).collect();
        assert_eq!(complaints.len(), broken.iter().len(), "{to}: {complaints:?}");
        assert_has(&complaints.concat(), broken.unwrap_or_default());
        assert_eq!(graded["status"], "passed", "{to}: {:#}", graded["problems"]);
        assert_eq!(graded["score"] == 100, broken.is_none(), "{to}");
    }
    let unparsed = grade_source("squares", "print 1");
    assert_eq!(named(&unparsed["rules"], "not_checked").len(), 2);
}

#[test]
#[ignore = "needs python3"]
fn a_program_has_its_own_files_and_modules_and_no_game_sees_what_another_left() {
    let folder = Folder::new();
    let checks = "import os, sys, code, doctest, random\n\
                  assert code.OWN and __name__ == '__main__' and __builtins__.input is input\n\
                  assert sorted(os.listdir()) == ['a.py', 'banner.txt', 'code.py']\n\
                  assert os.path.samefile(os.path.dirname(__file__), '.')\n\
                  assert open('banner.txt').read() == 'Hello' and not hasattr(sys, 'seen')\n\
                  sys.seen = open('left', 'w'), open('banner.txt', 'w')\n";
    folder.write("a.py", checks.to_owned() + &handout("squares"));
    folder.write("code.py", "OWN = True\nInteractiveConsole = object");
    folder.write("banner.txt", "Hello");
    assert_eq!(grade(&folder, "squares", Path::new("a.py"))[0]["problems"], json!([]));
    assert_eq!(folder.files(), ["a.py", "banner.txt", "code.py"]);
    assert_eq!(folder.read("banner.txt"), b"Hello");
}

#[test]
#[ignore = "needs python3"]
fn a_program_runs_if_python3_would_run_it_however_it_was_saved() {
    let source = handout("squares");
    let with_comment = |comment: &[u8]| [comment, source.as_bytes()].concat();
    let mut forms = saved_forms(&source);
    forms.push(("cp1252", with_comment(b"# caf\xe9\n")));
    forms.push(("declared-cp1252", with_comment(b"# coding: cp1252\n# caf\xe9\n")));
    for (form, bytes) in forms {
        let problems = grade_source("squares", bytes)["problems"].to_string();
        match form {
            "utf-16-le" | "utf-16-be" | "utf-16-unmarked" | "cp1252" => {
                assert_has(&problems, "Save it as UTF-8");
            }
            "dos-end-mark" => assert_has(&problems, "SyntaxError"),
            _ => assert_eq!(problems, "[]", "{form}"),
        }
    }
}

#[test]
#[ignore = "needs python3"]
fn the_main_file_is_found_among_helpers_that_canvas_renamed() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("class")).unwrap();
    let main = "import helper\nopen('my rules.txt')\n".to_owned() + &handout("squares");
    for (name, content) in [
        ("ada_1_10_squares.py", &*main),
        ("ada_1_11_helper-1.py", "X = 1"),
        ("ada_1_12_my rules.txt", ""),
        ("bo_2_20_a_helper.py", "X = "),
        ("bo_2_21_main.py", "import helper, a_helper"),
    ] {
        folder.write(&format!("class/{name}"), content);
    }
    let all = grade(&folder, "squares --by student", Path::new("class"));
    let [ada, bo] = &all[..] else { panic!("{all:#?}") };
    assert_fields(ada, json!({ "program": "class/ada_1_10_squares.py", "status": "passed" }));
    assert_fields(bo, json!({ "program": "class/bo_2_21_main.py", "status": "failed" }));
    assert_has(
        &bo["problems"].to_string(),
        "line 1 of main.py (import helper, a_helper): ModuleNotFound",
    );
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
