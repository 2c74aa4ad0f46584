//! `nimd grade`, on shell scripts, so that no Python is needed.

use crate::harness::*;
use rustix::process::{Pid, Signal, test_kill_process};
use serde_json::{Value, json};

/// nimd's own dialogue is the one solution that is known to be right.
fn solution(game: &str) -> String {
    format!("'{}' play --classic --think-delay 0 {game}", env!("CARGO_BIN_EXE_nimd"))
}

fn grade(folder: &Folder, arguments: &str) -> Outcome {
    Process::spawn(folder.nimd(&format!("grade {arguments}")).args(["--command", "sh {}"])).finish()
}

fn parse(outcome: &Outcome) -> Value {
    serde_json::from_str(&outcome.stdout).unwrap_or_else(|_| panic!("{outcome:#?}"))
}

/// Right but for its verdict when the player wins.
const SQUARES: &str = r#"
question="What is your move? " board=
while printf %s "$question"; read -r move; do
  board=$board$move question="What is your next move? "
  echo "The board is $board."
  case ${#board} in 3) mine=OOO ;; 4) mine=OO ;; 6) break ;; *) mine=O ;; esac
  board=$board$mine
  printf 'I play %s.\nThe board is %s.\n' $mine $board
  [ ${#board} = 6 ] && break
done
echo "I win!"
"#;

fn right_squares() -> String {
    SQUARES.replace("6) break", "6) echo 'You win!'; exit")
}

#[test]
fn the_servers_own_dialogue_gets_full_marks() {
    let folder = Folder::new();
    for (game, logic, wording) in [("chips", 26, 17), ("squares", 7, 7)] {
        folder.write("own.sh", solution(game));
        let outcome =
            grade(&folder, &format!("{game} own.sh --format json --jobs 32 --timeout 30s"));
        let marks = json!({
            "program": "own.sh", "status": "passed", "score": 100, "problems": [], "notes": [],
            "logic_passed": logic, "logic_total": logic,
            "wording_passed": wording, "wording_total": wording,
        });
        assert_fields(&parse(&outcome)[0], marks);
        assert_eq!(parse(&outcome)[0]["cases"].as_array().unwrap().len(), logic);
        assert_eq!(outcome.status, Some(0));
    }
}

#[test]
fn a_failure_shows_the_game_and_says_what_went_wrong() {
    let folder = Folder::new();
    folder.write("a.sh", SQUARES);
    let outcome = grade(&folder, "squares a.sh");
    let report = "\
a.sh: failed. Logic 6/7, wording 6/7.

  You took the last square and won, but the program said \"I win!\"
  Case: XX then XXX: the player wins.
    | What is your move? [[XX]]
    | The board is XX.
    | I play O.
    | The board is XXO.
    | What is your next move? [[XXX]]
    | The board is XXOXXX.
    | I win!
";
    assert_has(&outcome.stdout, report);
    assert_eq!(outcome.status, Some(1));
    let (_, unread) = std::io::pipe().unwrap();
    let mut command = folder.nimd("grade squares a.sh --command");
    assert_eq!(Process::spawn(command.arg("sh {}").stdout(unread)).finish().status, Some(1));
}

#[test]
fn a_folder_is_graded_to_its_end_whatever_its_programs_do() {
    let folder = Folder::new();
    for name in ["class/zoe", "class/__MACOSX"] {
        std::fs::create_dir_all(folder.path(name)).unwrap();
    }
    folder.write("class/crash", "printf 'Move? '; read x; kill -SEGV $$");
    folder.write("class/flood", "yes");
    folder.write("class/spin", "while :; do :; done");
    folder.write("class/zoe/right", right_squares());
    folder.write("class/.DS_Store", "");
    folder.write("class/__MACOSX/right", "");
    let all = parse(&grade(&folder, "squares class --format json --timeout 3s"));
    let told = |index: usize| all[index]["problems"].to_string();
    assert_has(&told(0), "After you played X, the program crashed: signal: 11");
    assert_has(&told(1), "printed without end");
    assert_has(&told(2), "and was stopped");
    assert_eq!(all[0]["problems"].as_array().unwrap().len(), 1);
    assert_eq!(all[2]["cases"][1]["status"], "not_reached");
    assert_fields(&all[3], json!({ "program": "class/zoe/right", "status": "passed" }));
    assert_eq!(all.as_array().unwrap().len(), 4);
}

#[test]
fn each_run_has_a_fresh_folder_and_a_bare_environment() {
    let folder = Folder::new();
    let checks = "[ -z \"$SECRET$(ls -A)\" ] || exit 9; touch left; pwd >>\"$0.log\"";
    folder.write("a.sh", format!("{checks}\n{}", right_squares()));
    let mut command = folder.nimd("grade squares a.sh --command");
    Process::spawn(command.arg("sh {}").env("SECRET", "1")).finish().success();
    let folders = String::from_utf8(folder.read("a.sh.log")).unwrap();
    assert_eq!(folders.lines().filter(|it| !std::path::Path::new(it).exists()).count(), 7);
    assert_eq!(folder.files(), ["a.sh", "a.sh.log"]);
}

#[test]
fn children_die_with_their_program_and_programs_with_an_interrupted_grader() {
    let folder = Folder::new();
    let assert_all_gone = |file: &str| {
        for id in String::from_utf8(folder.read(file)).unwrap().lines() {
            let id = Pid::from_raw(id.parse().unwrap()).unwrap();
            wait_until("a child to end", || test_kill_process(id).is_err());
        }
    };
    let escape = if cfg!(target_os = "linux") { "setsid" } else { "" };
    let start = format!("for way in '' {escape}; do $way sleep 60 & echo $! >>\"$0.ids\"; done\n");
    folder.write("ends.sh", start.clone() + &right_squares());
    grade(&folder, "squares ends.sh").success();
    assert_all_gone("ends.sh.ids");

    folder.write("stays.sh", start + "touch \"$0.ready\"; wait");
    let mut command = folder.nimd("grade squares stays.sh --timeout 60s --command");
    let mut grader = Process::spawn(command.arg("sh {}"));
    wait_until("the program to start", || folder.path("stays.sh.ready").exists());
    grader.signal(Signal::INT);
    assert_eq!(grader.finish().status, Some(2));
    assert_all_gone("stays.sh.ids");
}

#[test]
fn names_and_output_stay_text() {
    let folder = Folder::new();
    let name = "=1+1\u{1b}[31m;$(x)";
    folder.write(name, r"printf '\033]0;title\007\033[2J;=2+2\342\200\256\n'; exit 1");
    let text = grade(&folder, &format!("squares {name}")).stdout;
    assert!(text.chars().all(|c| c == '\n' || c == ' ' || c.is_ascii_graphic()), "{text:?}");
    let table = grade(&folder, &format!("squares {name} --format csv --output marks.csv")).stdout;
    assert_has(&table, "1 program: 0 passed, 1 failed");
    let csv = String::from_utf8(folder.read("marks.csv")).unwrap();
    assert!(csv.starts_with("\u{feff}program,status,logic_passed,logic_total,"), "{csv}");
    assert_has(&csv, "\r\n'=1+1[31m;");
    assert_has(&csv, ",failed,0,7,0,7,");
    assert_lacks(&csv, ";=");
}

/// The fields and values are those of `docs/specs.md` in Gradescope's `autograder_samples`.
#[test]
fn gradescope_gets_a_score_for_every_test_and_no_html() {
    let folder = Folder::new();
    folder.write("a.sh", SQUARES);
    let results = parse(&grade(&folder, "squares a.sh --format gradescope"));
    assert_fields(&results, json!({ "output_format": "text", "test_output_format": "text" }));
    let tests = results["tests"].as_array().unwrap();
    let sum = |field: &str| tests.iter().map(|test| test[field].as_u64().unwrap()).sum::<u64>();
    assert_eq!((sum("score"), sum("max_score")), (12, 14));
    assert_eq!(results["score"], 87);
    assert_has(results["output"].as_str().unwrap(), "Not checked: Only Python is checked");
    assert_fields(&tests[5], json!({ "status": "failed", "tags": ["logic"] }));
    assert_has(tests[5]["output"].as_str().unwrap(), "| I win!");
}

#[test]
fn gradescope_gets_a_result_whatever_was_handed_in() {
    let folder = Folder::new();
    let results = || parse(&grade(&folder, "squares handed --format gradescope"));
    write_all(&folder, &[("handed/game.pdf", "")]);
    assert_eq!(results()["score"], 0);
    assert_has(results()["output"].as_str().unwrap(), "was handed in, only game.pdf.");

    write_all(&folder, &[("handed/a.sh", SQUARES), ("handed/b.sh", &right_squares())]);
    let results = results();
    assert_eq!(results["score"], 100);
    assert_has(results["output"].as_str().unwrap(), "handed/a.sh was tried too, and scores 87.");
}

fn write_all(folder: &Folder, files: &[(&str, &str)]) {
    for (name, content) in files {
        std::fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
        folder.write(name, content);
    }
}

/// Each row's student, id, lateness, status and score.
fn rows(outcome: &Outcome) -> Value {
    let row = |it: &Value| json!([it["student"], it["id"], it["late"], it["status"], it["score"]]);
    parse(outcome).as_array().unwrap().iter().map(row).collect()
}

#[test]
fn every_student_in_a_moodle_download_gets_one_row() {
    let (folder, right) = (Folder::new(), right_squares());
    write_all(
        &folder,
        &[
            ("unpacked/CS1/Ada Byron_11_assignsubmission_file_/work/game.sh", &right),
            ("unpacked/CS1/Ada Byron_11_assignsubmission_file_/work/a_helper.sh", "x=1"),
            ("unpacked/CS1/Ada Byron_11_assignsubmission_onlinetext_/onlinetext.html", ""),
            ("unpacked/CS1/Ada Byron_12_assignsubmission_file/game.sh", SQUARES),
            ("unpacked/CS1/Zoë Li_13_assignsubmission_file_/game.zip", ""),
            ("unpacked/CS1/by email/.DS_Store", ""),
        ],
    );
    let outcome = grade(&folder, "squares unpacked --by student --format json --feedback reports");
    let expected = json!([
        ["Ada Byron", "11", false, "passed", 100],
        ["Ada Byron", "12", false, "failed", 87],
        ["Zoë Li", "13", false, "needs_person", 0],
        ["by email", null, false, "needs_person", 0],
    ]);
    assert_eq!((rows(&outcome), outcome.status), (expected, Some(1)));
    for (name, told) in [
        ("Ada_Byron_11", "Also handed in: onlinetext.html."),
        ("Ada_Byron_12", "Score: 87 of 100.\n    failed: names the winner\n"),
        ("Zoë_Li_13", "unpack it"),
        ("by_email", "No file was handed in."),
    ] {
        assert_has(&String::from_utf8(folder.read(&format!("reports/{name}.txt"))).unwrap(), told);
    }
}

#[test]
fn a_canvas_download_has_its_files_own_names_put_back() {
    let folder = Folder::new();
    write_all(
        &folder,
        &[
            ("class/byronada_LATE_11_501_my_game.sh", ". \"${0%/*}/rules.txt\""),
            ("class/byronada_LATE_11_502_rules.txt", &right_squares()),
            ("class/lizoe_12_503_game.ipynb", "{}"),
        ],
    );
    // The second run must not take the first one's reports for submissions.
    for _ in 0..2 {
        let reports = "--format csv --output class/marks.csv --feedback class/reports";
        let table = grade(&folder, &format!("squares class --by student {reports}")).stdout;
        assert_has(&table, "2 students: 1 passed, 0 failed, 1 for a person to read.");
    }
    let csv = String::from_utf8(folder.read("class/marks.csv")).unwrap();
    assert!(csv.starts_with("\u{feff}student,id,late,program,status,"), "{csv}");
    assert_has(&csv, "\nbyronada,11,true,class/byronada_LATE_11_501_my_game.sh,passed,7,7,7,7,,");
    assert_has(&csv, "\nlizoe,12,false,class/lizoe_12_503_game.ipynb,needs_person,");
}

#[test]
fn grading_that_cannot_be_done_has_status_2_and_loses_nothing() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("class")).unwrap();
    folder.write("class/essay.docx", "");
    folder.write("a.sh", "echo kept");
    folder.write("class.zip", "");
    for (arguments, cause) in [
        ("missing.py", "missing.py"),
        ("class", "skipped class/essay.docx"),
        ("class.zip", "unpack it"),
        ("class.zip --by student", "unpack it"),
        ("a.sh --command {} --feedback class.zip", "cannot write in class.zip"),
        ("class --by student --command {} --feedback class", "where the submissions are"),
        ("a.sh", "--command"),
        ("a.sh --command sh", "needs {}"),
        ("a.sh --command no-such-{}", "no such program"),
        ("a.sh a.sh --command {} --format gradescope", "one program"),
        ("a.sh --command {} --output nowhere/a.csv", "cannot write nowhere/a.csv"),
        ("a.sh --command {} --output ./a.sh", "is one of the programs"),
    ] {
        let outcome = folder.run(&format!("grade chips {arguments}"));
        outcome.assert_refused(&[cause]);
        assert_eq!(outcome.status, Some(2), "{arguments}");
    }
    folder.write("a.py", "");
    let without_python = Process::spawn(folder.nimd("grade chips a.py").env("PATH", "")).finish();
    without_python.assert_refused(&["install Python 3"]);
    assert_eq!((without_python.status, folder.read("a.sh")), (Some(2), b"echo kept".to_vec()));
}
