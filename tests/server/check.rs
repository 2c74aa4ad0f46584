//! `nimd check`.

use crate::harness::*;
use std::net::TcpListener;

/// Checks `transcript` against a server of the test's own making.
fn check_against(transcript: &str, flags: &str, serve: impl FnOnce(&mut Client)) -> Outcome {
    let folder = Folder::new();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    folder.write("a.txt", transcript);
    let arguments = format!("check a.txt --connect {} {flags}", listener.local_addr().unwrap());
    let mut check = Process::spawn(&mut folder.nimd(&arguments));
    let mut checker = Client::accept(&listener);
    serve(&mut checker);
    check.finish()
}

#[test]
fn each_handout_passes_against_its_own_server_and_a_named_one() {
    let folder = Folder::new();
    for Handout { game, text, .. } in handouts() {
        folder.write("a.txt", text);
        let server = Server::start(&format!("--classic --game {game} --prompt-newline"));
        for flags in [format!("--classic --game {game}"), format!("--connect {}", server.address)] {
            assert_eq!(folder.run(&format!("check {flags} a.txt")).success(), "a.txt: ok\n");
        }
    }
    assert_eq!(folder.files(), ["a.txt"]);
}

#[test]
fn a_transcript_reads_the_same_however_it_was_saved() {
    let folder = Folder::new();
    let forms = saved_forms(&Handout::chips().text);
    forms.iter().for_each(|(form, bytes)| folder.write(form, bytes));
    let names: Vec<_> = forms.iter().map(|(form, _)| *form).collect();
    let report = folder.run(&format!("check --classic {}", names.join(" "))).success();
    assert_eq!(report.matches(": ok\n").count(), forms.len());
}

#[test]
fn three_dots_skip_the_banner_and_any_other_output() {
    let folder = Folder::new();
    let text =
        "...\nWhat is your move? [[xx]]\n...\nWhat is your next move? [[3]]\n...\nYou win!\n";
    folder.write("a.txt", text);
    assert_eq!(folder.run("check --game squares a.txt").success(), "a.txt: ok\n");
}

#[test]
fn a_mismatch_names_the_place_and_the_other_files_are_still_checked() {
    let folder = Folder::new();
    let text = Handout::chips().text;
    folder.write("bad.txt", text.replace("take 1 chips", "take 1 chip"));
    folder.write("good.txt", text);
    let outcome = folder.run("check --classic bad.txt good.txt");
    let report = "bad.txt:53: mismatch\n  \
                  expected: \"I, the champion chips computer, will take 1 chip from pile 1\"\n  \
                  received: \"I, the champion chips computer, will take 1 chips from pile 1\"\n\
                  good.txt: ok\n";
    assert_eq!((outcome.status, &*outcome.stdout), (Some(1), report));
    assert_eq!(folder.run_unread("check --classic bad.txt").status, Some(1));
    assert_has(&folder.run("check good.txt").stdout, "add --classic");
}

#[test]
fn what_cannot_be_reached_or_read_has_status_2() {
    let folder = Folder::new();
    let nobody = ReservedPort::new();
    folder.write("a.txt", "Hello\n");
    folder.write("empty.txt", "# nothing\n");
    folder.write("open.txt", "Hello\nMove? [[1\n");
    folder.write("colour.txt", "\u{1b}[32mHello\u{1b}[0m\n");
    for (arguments, cause) in [
        ("colour.txt", "line 1 holds a terminal's colour"),
        (&*format!("a.txt --timeout 2 --connect {}", nobody.address), "cannot connect to"),
        ("missing.txt", "missing.txt"),
        ("empty.txt", "expects nothing"),
        ("open.txt", "line 2"),
        ("a.txt --classic --game squares 7", "variant"),
    ] {
        let outcome = folder.run(&format!("check {arguments}"));
        outcome.assert_refused(&[cause]);
        assert_eq!(outcome.status, Some(2), "{arguments}");
    }
}

#[test]
fn any_server_that_speaks_the_dialogue_can_be_checked() {
    let outcome = check_against("Move? [[X]]\nI win!\n", "", |checker| {
        assert_eq!(checker.send("Move? ").expect("\n"), "X\n");
        checker.send("I win!\nAnd more.\n");
    });
    assert_eq!(outcome.success(), "a.txt: ok\n");
}

#[test]
fn a_server_that_falls_silent_or_closes_is_a_mismatch() {
    let silent = check_against("Move? [[X]]\n", "--timeout 500ms", |_| {});
    assert_has(&silent.stdout, "timed out after 500ms");
    let closed = check_against("Move? [[X]]\n", "", |checker| {
        checker.send("Mo").half_close();
    });
    assert_has(&closed.stdout, "\"Mo\", and then the server closed the connection");
    assert_eq!((silent.status, closed.status), (Some(1), Some(1)));
}

#[test]
fn a_match_can_be_written_down_and_a_mismatch_names_the_player() {
    let folder = Folder::new();
    let text = std::fs::read_to_string(project_file("tests/transcripts/match.txt")).unwrap();
    folder.write("a.txt", &text);
    folder.write("wrong.txt", text.replace("{{ann}} wins!", "{{bob}} wins!"));
    assert_eq!(folder.run("check a.txt").success(), "a.txt: ok\n");
    assert_has(&folder.run("check wrong.txt --timeout 2s").stdout, "mismatch for bob");
    folder.run("check a.txt --run anything").assert_refused(&["a.txt has several players"]);
}

#[test]
fn what_a_wildcard_stood_for_can_be_typed() {
    let folder = Folder::new();
    folder.write(
        "a.txt",
        "[[before]]:\n...\n{{...}}type: resume {{code}}\n...\nWhat is your move? [[XX]]\n...\n\
         What is your next move?\n\
         [[after]]:\n...\nWhat is your move? [[resume {{code}}]]\n...\nThe board is XXO.\n",
    );
    assert_eq!(folder.run("check --game squares a.txt").success(), "a.txt: ok\n");
}

#[test]
fn check_and_play_leave_the_room_of_a_settings_file_alone() {
    let folder = Folder::new();
    folder.write("class.toml", "room = \"7b\"\nroster = \"missing.csv\"\nclassroom = true\n");
    folder.write("a.txt", "What is your move? [[XX]]\n...\n");
    let flags = "--config class.toml --classic --game squares";
    let report = folder.run(&format!("check {flags} a.txt a.txt")).success();
    assert_eq!(report, "a.txt: ok\na.txt: ok\n");
    assert_has(&folder.run(&format!("play {flags}")).success(), "What is your move?");
    assert_eq!(folder.files(), ["a.txt", "class.toml"]);
}

#[test]
fn a_file_that_is_too_large_is_refused_by_its_size() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("big.txt")).unwrap().set_len(68 << 20).unwrap();
    for file in if cfg!(unix) { &["big.txt", "/dev/zero"][..] } else { &["big.txt"] } {
        let outcome = folder.run(&format!("check {file}"));
        outcome.assert_refused(&[file, "too large", "1 MiB"]);
        assert_eq!(outcome.status, Some(2));
    }
}

#[cfg(unix)]
#[test]
fn a_program_is_checked_with_run() {
    let folder = Folder::new();
    folder.write("a.txt", "Take? [[2]]\nYou took 2.\n");
    let run = |script: &str, command: &str| {
        folder.write("my game.sh", script);
        Process::spawn(folder.nimd("check a.txt --run").arg(command)).finish()
    };
    let right = "printf 'Take? '; read n; echo \"You took $n.\"";
    let command = "sh 'my game.sh'";
    assert_eq!(run(right, command).success(), "a.txt: ok\n");
    for (script, told) in [
        ("printf 'Take? '", "and then the program ended"),
        ("printf 'Take? '; read n; echo $n", "The program echoes"),
        (
            "printf 'Take? '; read n; echo one; echo two >&2; exit 3",
            "exit status: 3, after \"two\"",
        ),
    ] {
        let outcome = run(script, command);
        assert_has(&outcome.stdout, told);
        assert_eq!(outcome.status, Some(1));
    }
    for (command, cause) in [("no-such-thing", "no such program"), ("sh a && b", "no shell")] {
        let outcome = run(right, command);
        outcome.assert_refused(&[cause]);
        assert_eq!(outcome.status, Some(2));
    }
}

#[cfg(unix)]
#[test]
fn a_clean_end_can_be_required() {
    let folder = Folder::new();
    folder.write("a.txt", "Take? [[2]]\nBye\n");
    let run = |ending: &str, flags: &str| {
        folder.write("a.sh", format!("printf 'Take? '; read n; echo Bye; {ending}"));
        Process::spawn(folder.nimd(&format!("check a.txt {flags} --run")).arg("sh a.sh")).finish()
    };
    run("exit 3", "").success();
    run("seq 9000", "--must-end").success();
    for (ending, told) in [("exit 3", "crashed: exit status: 3"), ("read n", "did not end in 2s")] {
        let outcome = run(ending, "--must-end --timeout 2s");
        assert_has(&outcome.stdout, &format!("a.txt: after the last line, the program {told}"));
        assert_eq!(outcome.status, Some(1));
    }
}

#[cfg(unix)]
#[test]
fn the_space_after_a_prompt_is_named_and_can_be_made_optional() {
    let folder = Folder::new();
    for (written, printed) in [("Pick?", "Pick? "), ("Pick? ", "Pick?")] {
        folder.write("a.txt", format!("{written}[[1]]\nBye\n"));
        folder.write("a.sh", format!("printf '{printed}'; read n; echo Bye"));
        let run = |flags: &str| {
            let mut command = folder.nimd(&format!("check a.txt --timeout 2s {flags} --run"));
            Process::spawn(command.arg("sh a.sh")).finish()
        };
        assert_has(&run("").stdout, "The space after the prompt differs");
        assert_eq!(run("--loose-prompts").success(), "a.txt: ok\n");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_python_file_is_checked_without_its_sleeps() {
    let folder = Folder::new();
    let program = std::fs::read_to_string(project_file("tests/grading/chips/handout.py")).unwrap();
    folder.write("a.txt", Handout::chips().text);
    folder.write("slow.py", program.replace("sleep(3)", "sleep(3000)"));
    folder.write("bad.py", program.replace("3 - pile)", "3 - heap)"));
    assert_eq!(folder.run("check a.txt --run slow.py").success(), "a.txt: ok\n");
    let report = folder.run("check a.txt --run bad.py").stdout;
    assert_has(&report, "of bad.py (print(\"I, the champion");
    assert_has(&report, "NameError: name 'heap' is not defined");
}
