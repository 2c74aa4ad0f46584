//! The programs that people really connect with: `cargo test --test server real_clients -- --ignored`.

use crate::harness::*;

/// `line` is a program and its arguments, with HOST and PORT for the server's.
fn aimed_at(server: &Server, line: &str) -> String {
    line.replace("HOST", "127.0.0.1").replace("PORT", &server.address.port().to_string())
}

fn launch(server: &Server, line: &str) -> Process {
    let line = aimed_at(server, line);
    let (program, arguments) = line.split_once(' ').unwrap();
    // plink keeps a seed file in the home folder.
    Process::spawn(server.folder.program(program, arguments).env("HOME", server.folder.path("")))
}

/// Runs a client on a terminal of its own, which socat provides, so that Ctrl-C is a signal.
fn on_terminal(server: &Server, line: &str) -> Process {
    let line = aimed_at(server, line);
    let mut socat = server.folder.program("socat", "STDIO");
    socat.arg(format!("EXEC:{line},pty,setsid,ctty,stderr")).env("HOME", server.folder.path(""));
    Process::spawn(&mut socat)
}

fn assert_plays_from_a_pipe(line: &str) {
    let server = Server::start("--classic --think-delay 300ms");
    let handout = Handout::chips();
    let screen = launch(&server, line).type_in(handout.answers.concat()).finish().success();
    assert_eq!(screen, handout.screen());

    let server = Server::start("");
    let screen = launch(&server, line).type_in("squares\nxx\nxxx\nquit\n").finish().success();
    assert_has(&screen, "You win!");
    assert_has(&screen, "Goodbye.");
}

/// The terminal echoes each answer, so the screen is the handout as it is printed.
fn assert_plays_on_a_terminal(line: &str) {
    let server = Server::start("--classic --think-delay 10ms");
    let handout = Handout::chips();
    let mut client = on_terminal(&server, line);
    let mut screen = String::new();
    let answers = handout.answers.iter().map(String::as_str).chain([""]);
    for (said, answer) in handout.said.iter().zip(answers) {
        screen += said;
        wait_until(said, || {
            let has_left = client.stdout.has_ended();
            let shown = client.stdout.text().replace('\r', "");
            assert!(shown.contains(&screen) || !has_left, "{line} left, or is missing:\n{shown}");
            shown.contains(&screen)
        });
        screen += answer;
        client.type_in(answer.replace('\n', "\r"));
    }
}

#[test]
#[ignore = "needs OpenBSD nc and socat"]
fn openbsd_nc() {
    assert_plays_from_a_pipe("nc HOST PORT");
    assert_plays_from_a_pipe("nc -N HOST PORT");
    assert_plays_on_a_terminal("nc HOST PORT");
}

#[test]
#[ignore = "needs ncat and socat"]
fn ncat() {
    assert_plays_from_a_pipe("ncat HOST PORT");
    assert_plays_on_a_terminal("ncat HOST PORT");
}

#[test]
#[ignore = "needs socat"]
fn socat() {
    assert_plays_from_a_pipe("socat -t 30 - TCP:HOST:PORT");
}

#[test]
#[ignore = "needs plink and socat"]
fn plink_raw() {
    assert_plays_from_a_pipe("plink -raw -P PORT HOST");
    assert_plays_on_a_terminal("plink -raw -P PORT HOST");
}

#[test]
#[ignore = "needs plink and socat"]
fn plink_telnet() {
    assert_plays_from_a_pipe("plink -telnet -P PORT HOST");
    assert_plays_on_a_terminal("plink -telnet -P PORT HOST");
}

#[test]
#[ignore = "needs telnet and socat"]
fn telnet() {
    assert_plays_on_a_terminal("telnet HOST PORT");
}

#[test]
#[ignore = "needs telnet and socat"]
fn telnet_shows_the_goodbye_after_ctrl_c_in_a_think_delay() {
    let server = Server::start("--think-delay 1h");
    let mut telnet = on_terminal(&server, "telnet HOST PORT");
    telnet.stdout.expect(SIZE_PROMPT);
    telnet.type_in("5\r1 2\r").stdout.expect("I'm thinking ...");
    assert_has(&telnet.type_in([3]).wait().stdout, "Goodbye.");
}

#[test]
#[ignore = "needs telnet and socat"]
fn telnet_plays_on_after_send_synch() {
    let server = Server::start("");
    let mut telnet = on_terminal(&server, "telnet HOST PORT");
    telnet.stdout.expect(SIZE_PROMPT);
    telnet.type_in("\u{1d}").stdout.expect("telnet> ");
    telnet.type_in("send synch\r3\r").stdout.expect("Pile 2: OOO\r");
    assert_lacks(&telnet.stdout.text(), "Please type");
}

/// Both ask for SUPPRESS-GO-AHEAD here. Granted it, they would show `12^?^M`.
#[test]
#[ignore = "needs telnet, plink and socat"]
fn clients_that_negotiate_still_edit_their_lines() {
    let server = Server::start("--classic");
    for line in ["telnet -- HOST -PORT", "plink -telnet -P PORT HOST"] {
        let mut client = on_terminal(&server, line);
        client.stdout.expect(SIZE_PROMPT);
        // By the second prompt, the client has had the answers to what it asked.
        client.type_in("3\r").stdout.expect(PILE_PROMPT);
        let screen = client.type_in("12\x7f\r").stdout.expect("How many would you like");
        assert_has(&screen, "12\x08 \x08\r\n");
    }
}
