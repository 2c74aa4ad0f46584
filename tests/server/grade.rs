//! `nimd grade`, on shell scripts, so that no Python is needed.

use crate::harness::*;
use serde_json::{Value, json};

/// nimd's own dialogue is the one solution that is known to be right.
fn solution(game: &str) -> String {
    format!("'{}' play --classic --think-delay 0 {game}", env!("CARGO_BIN_EXE_nimd"))
}

fn grade(folder: &Folder, arguments: &str) -> Outcome {
    Process::spawn(&mut grade_scripts(folder, arguments)).finish()
}

/// `nimd grade` for shell scripts, which may run nimd itself.
pub fn grade_scripts(folder: &Folder, arguments: &str) -> std::process::Command {
    let mut command = folder.nimd(&format!("grade {arguments}"));
    command.args(["--command", "sh {}", "--allow-read", env!("CARGO_BIN_EXE_nimd")]);
    if !cfg!(target_os = "linux") {
        command.arg("--unconfined");
    }
    command
}

pub fn parse(outcome: &Outcome) -> Value {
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

pub fn right_squares() -> String {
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

  After you typed XXX, the player had won, but the program said \"I win!\"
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
    let all = parse(&grade(&folder, "squares class --format json --timeout 1s"));
    let told = |index: usize| all[index]["problems"].to_string();
    assert_has(&told(0), "After you typed X, the program crashed: signal: 11");
    assert_has(&told(1), "printed without end");
    assert_has(&told(2), "and was stopped");
    assert_eq!(all[0]["problems"].as_array().unwrap().len(), 1);
    assert_eq!(all[2]["cases"][1]["status"], "not_reached");
    assert_fields(&all[3], json!({ "program": "class/zoe/right", "status": "passed" }));
    assert_eq!(all.as_array().unwrap().len(), 4);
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

pub fn write_all(folder: &Folder, files: &[(&str, &str)]) {
    for (name, content) in files {
        std::fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
        folder.write(name, content);
    }
}
