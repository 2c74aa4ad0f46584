//! The examples in the docs, run as they are written.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

const NIMD: &str = env!("CARGO_BIN_EXE_nimd");

/// The text of each fenced block whose first line starts this way.
fn blocks<'a>(page: &'a str, start: &'a str) -> Vec<String> {
    let fenced = page.split("```").skip(1).step_by(2).map(|block| block.replace("\r\n", "\n"));
    let found: Vec<_> = fenced.filter(|block| block.starts_with(start)).collect();
    assert!(!found.is_empty(), "no block starts with {start:?}");
    found.iter().map(|block| block.split_once('\n').unwrap().1.to_owned()).collect()
}

#[test]
fn the_solver_prints_what_the_page_shows() {
    for example in blocks(include_str!("../docs/games.md"), "\n$ nimd ") {
        let (command, shown) = example.split_once('\n').unwrap();
        let output = Command::new(NIMD).args(command.split(' ').skip(2)).output().unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), shown);
    }
}

#[test]
fn the_example_transcript_matches() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("example.txt");
    std::fs::write(&file, &blocks(include_str!("../docs/scripting.md"), "\n# What is typed")[0])
        .unwrap();
    let output =
        Command::new(NIMD).args(["check", "--game", "squares"]).arg(file).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

struct KilledOnDrop(Child);

impl Drop for KilledOnDrop {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
#[ignore = "needs python3"]
fn the_python_bot_plays_a_game_to_its_end() {
    let serve = ["--listen", "127.0.0.1:0", "--idle-timeout", "30s"];
    let mut server =
        KilledOnDrop(Command::new(NIMD).args(serve).stdout(Stdio::piped()).spawn().unwrap());
    let first_line =
        BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let (_, port) = first_line.rsplit_once(':').unwrap();
    let bot = &blocks(include_str!("../docs/protocol.md"), "python")[0];
    for _ in 0..5 {
        let output = Command::new("python3").args(["-c", bot, "127.0.0.1", port]).output().unwrap();
        let said = String::from_utf8_lossy(&output.stdout);
        assert!(
            output.status.success() && matches!(said.trim(), "winner: you" | "winner: opponent"),
            "{output:?}"
        );
    }
}
