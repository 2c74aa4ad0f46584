//! The subcommands that need no server: solve, tree, play, completions and help.

use crate::harness::*;
use serde_json::Value;

const LEAVES: [&str; 7] = ["XOXOOO", "XOXXOO", "XOXXXO", "XXOXOO", "XXOXXO", "XXOXXX", "XXXOOO"];

fn run(arguments: &str) -> Outcome {
    Folder::new().run(arguments)
}

fn leaves_of(node: &Value) -> Vec<&Value> {
    let children = node["children"].as_array().unwrap();
    if children.is_empty() { vec![node] } else { children.iter().flat_map(leaves_of).collect() }
}

#[test]
fn solve_names_the_winner_and_every_winning_move() {
    let moves_in = |text: &str| -> Vec<String> {
        text.lines().filter_map(|line| Some(line.strip_prefix("Winning move: ")?.into())).collect()
    };
    let won = run("solve chips 3 5 7").success();
    assert_has(&won, "the first player wins");
    assert_eq!(
        moves_in(&won),
        [
            "take 1 from pile 1, leaving 2 5 7.",
            "take 1 from pile 2, leaving 3 4 7.",
            "take 1 from pile 3, leaving 3 5 6."
        ]
    );
    let lost = run("solve SQUARES 21 misere").success();
    assert_has(&lost, "the second player wins");
    assert_has(&lost, "There is no winning move.");
    assert!(moves_in(&lost).is_empty());
}

#[test]
fn a_bad_game_is_refused_by_its_wrong_word() {
    for command in ["solve", "tree", "play"] {
        for (game, word) in
            [("chips 3 4 mizere", "mizere"), ("squares 101", "101"), ("squares -1", "-1")]
        {
            run(&format!("{command} {game}")).assert_refused(&["nimd: ", word]);
        }
    }
    run("solve chips").assert_refused(&["needs a size"]);
    run("play chips 3 4 5 --classic").assert_refused(&["variant"]);
}

#[test]
fn every_format_of_the_tree_has_the_seven_boards_as_text() {
    for (format, opening, ending) in [
        ("text", "squares\n", "lines of play: 7, won by the player: 1\n"),
        ("dot", "digraph", "}\n"),
        ("svg", "<", "</svg>\n"),
        ("JSON", "{", "}\n"),
    ] {
        let tree = run(&format!("tree squares --format {format}")).success();
        assert!(tree.starts_with(opening) && tree.ends_with(ending), "{tree}");
        for board in LEAVES {
            assert_has(&tree, board);
        }
    }
}

#[test]
fn the_tree_of_seven_squares_has_nine_leaves_and_one_win() {
    let tree: Value = serde_json::from_str(&run("tree squares 7 --format json").success()).unwrap();
    let leaves = leaves_of(&tree["root"]);
    let wins = leaves.iter().filter(|leaf| leaf["winner"] == "player");
    assert_eq!(wins.map(|leaf| &leaf["board"]).collect::<Vec<_>>(), ["XXXOXXX"]);
    assert_eq!(leaves.len(), 9);
}

#[test]
fn a_huge_tree_is_refused_and_its_top_can_be_drawn() {
    run("tree chips 1000 1000 1000 1000 1000 1000 1000 1000 1000").assert_refused(&["--depth"]);
    run("tree squares 100").assert_refused(&["5000", "--depth"]);
    let top = run("tree squares 100 --depth 2").success();
    assert_eq!(top.matches("and so on").count(), 9);
    assert_has(&top, "won by the player: 0, cut short: 9\n");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = Folder::new();
    let trees =
        ["text", "dot", "svg", "json"].map(|format| format!("tree squares 15 --format {format}"));
    let others = ["solve squares", "config", "completions bash", "--help", "play"];
    for arguments in trees.iter().map(String::as_str).chain(others) {
        let outcome = folder.run_unread(arguments);
        assert_eq!((outcome.status, &*outcome.stderr), (Some(0), ""), "{arguments}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_saved_is_an_error() {
    let folder = Folder::new();
    for arguments in ["tree squares", "solve squares", "config", "completions bash"] {
        let outcome = Process::spawn(&mut folder.nimd_after("exec >/dev/full", arguments)).finish();
        outcome.assert_refused(&["nimd: "]);
    }
}

#[test]
fn play_reads_a_piped_file_however_it_was_saved() {
    let folder = Folder::new();
    for (form, bytes) in saved_forms("xx\nxxx\n") {
        let mut play = Process::spawn(&mut folder.nimd("play squares --classic"));
        let screen = play.type_in(bytes).finish().success();
        assert!(screen.ends_with("The board is XXOXXX.\nYou win!\n"), "{form}: {screen}");
    }
}

#[test]
fn completions_know_the_subcommands_and_the_settings() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = run(&format!("completions {shell}")).success();
        assert_has(&script, "prune");
        assert_has(&script, "think-delay");
    }
    run("completions dos").assert_refused(&["bash"]);
}

#[test]
fn every_subcommand_has_help_with_an_example() {
    let help = run("--help").success();
    assert_has(&help, "Examples:");
    for command in [
        "serve",
        "play",
        "solve",
        "tree",
        "check",
        "load",
        "export",
        "prune",
        "config",
        "completions",
    ] {
        assert_has(&help, &format!("\n  {command} "));
        assert_has(&run(&format!("{command} --help")).success(), "Example");
    }
    assert_eq!(run("--version").success(), format!("nimd {}\n", env!("CARGO_PKG_VERSION")));
    run("slove squares").assert_refused(&["solve"]);
}
