//! The examples in the docs, run as they are written.

use crate::harness::{Folder, Process, Server, TOKEN, assert_fields, assert_has, assert_lacks};

/// The text of each fenced block whose first line starts this way.
fn blocks<'a>(page: &'a str, start: &'a str) -> Vec<String> {
    let fenced = page.split("```").skip(1).step_by(2).map(|block| block.replace("\r\n", "\n"));
    let found: Vec<_> = fenced.filter(|block| block.starts_with(start)).collect();
    assert!(!found.is_empty(), "no block starts with {start:?}");
    found.iter().map(|block| block.split_once('\n').unwrap().1.to_owned()).collect()
}

#[test]
fn the_solver_prints_what_the_page_shows() {
    for example in blocks(include_str!("../../docs/games.md"), "\n$ nimd ") {
        let (command, shown) = example.split_once('\n').unwrap();
        assert_eq!(Folder::new().run(command.strip_prefix("$ nimd ").unwrap()).success(), shown);
    }
}

#[test]
fn the_example_transcript_matches() {
    let folder = Folder::new();
    let page = include_str!("../../docs/scripting.md");
    folder.write("example.txt", &blocks(page, "\n# What is typed")[0]);
    folder.run("check --game squares example.txt").success();
}

#[test]
#[ignore = "needs python3"]
fn the_python_bot_plays_a_game_to_its_end() {
    let server = Server::start("--think-delay 3s");
    server.folder.write("bot.py", &blocks(include_str!("../../docs/protocol.md"), "python")[0]);
    let arguments = format!("bot.py 127.0.0.1 {}", server.address.port());
    for _ in 0..5 {
        let said =
            Process::spawn(&mut server.folder.program("python3", &arguments)).finish().success();
        assert!(matches!(said.trim(), "winner: you" | "winner: opponent"), "{said}");
    }
}

#[test]
fn the_example_match_is_played() {
    let folder = Folder::new();
    let page = include_str!("../../docs/scripting.md");
    folder.write("example.txt", &blocks(page, "\n# Two players")[0]);
    folder.run("check example.txt").success();
}

#[test]
fn the_example_scene_is_set() {
    let script = blocks(include_str!("../../docs/scripting.md"), "sh\nnimd --teacher").remove(0);
    let (start, piped) = script.split_once(" &\n").unwrap();
    let server = Server::start(start.strip_prefix("nimd ").unwrap());
    assert_lacks(&server.pipe(piped.split('\'').nth(1).unwrap().replace("\\n", "\n")), "Refused");
    assert_has(&server.pipe("chips\n"), "The teacher has set the game for everyone: squares 21");
}

#[test]
fn both_lessons_commands_are_taken_in_their_order() {
    let server = Server::start(&format!("--teacher-token {TOKEN}"));
    server.win_squares("Ada");
    let mut students = [(); 2].map(|()| server.connect());
    students.iter_mut().for_each(|student| drop(student.send("2\n1 2\n").expect("I won")));
    let mut teacher = server.teacher();
    let page = include_str!("../../docs/classroom.md");
    let rows = page.lines().filter(|row| row.starts_with('|') && row.contains('–'));
    let cells = rows.map(|row| row.split('|').nth(4).unwrap());
    let commands = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2));
    // Only the server's own terminal can save the marks.
    let commands = commands.filter(|command| !command.starts_with("export "));
    assert!(commands.map(|command| teacher.does(command)).count() > 20);
}

#[test]
fn the_solvers_json_is_what_the_page_shows() {
    let example = blocks(include_str!("../../docs/scripting.md"), "\n$ nimd solve").remove(0);
    let (command, shown) = example.split_once('\n').unwrap();
    let solve = |arguments: &str| -> serde_json::Value {
        serde_json::from_str(&Folder::new().run(arguments).success()).unwrap()
    };
    let shown: serde_json::Value = serde_json::from_str(shown).unwrap();
    assert_eq!(solve(command.strip_prefix("$ nimd ").unwrap()), shown);
    let lost = serde_json::json!({
        "max_take": 3, "misere": true, "first": "computer", "first_wins": false,
        "winner": "player", "winning_moves": [],
    });
    assert_fields(&solve("solve squares 21 misere first=other --format json"), lost);
}

#[test]
#[ignore = "needs pytest"]
fn the_pytest_fixture_and_its_tests_pass() {
    let folder = Folder::new();
    folder.write(
        "test_nimd.py",
        blocks(include_str!("../../docs/scripting.md"), "python").join("\n\n"),
    );
    let mut pytest = folder.program("pytest", "-q -W error");
    let report = Process::spawn(pytest.env("NIMD", env!("CARGO_BIN_EXE_nimd"))).finish().success();
    assert_has(&report, "4 passed");
}

#[test]
#[ignore = "needs python3"]
fn the_graders_report_is_what_the_page_shows() {
    let example = blocks(include_str!("../../docs/grading.md"), "\n$ nimd grade").remove(0);
    let (command, shown) = example.split_once('\n').unwrap();
    let folder = Folder::new();
    let right = include_str!("../grading/cases/handouts/chips_checks_pile_2_against_pile_1.py");
    let wrong = right.replace("chips <= 1", "chips < 0").replace("chips = 0\n", "chips = -1\n");
    let wrong = wrong.replace("Thank you.", "Thanks!");
    folder.write("my_game.py", wrong);
    assert_eq!(folder.run(command.strip_prefix("$ nimd ").unwrap()).stdout, shown);
}
