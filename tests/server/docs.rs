//! The examples in the docs, run as they are written.

use crate::harness::{Folder, Process, Server};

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
    let (folder, page) = (Folder::new(), include_str!("../../docs/scripting.md"));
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
