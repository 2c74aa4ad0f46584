//! The two assignments, word for word.

use crate::harness::*;

#[test]
fn each_handout_is_played_byte_for_byte_prompt_by_prompt() {
    for handout in handouts() {
        let server = Server::start(&format!("--classic --game {}", handout.game));
        let mut client = server.connect();
        let mut said = handout.said.iter().map(|said| said.replace('\n', "\r\n"));
        for (answer, said) in handout.answers.iter().zip(&mut said) {
            assert_eq!(client.expect(&said), said);
            client.send(answer);
        }
        assert_eq!(Some(client.rest()), said.next());
    }
}

#[test]
fn each_handout_is_played_byte_for_byte_from_a_pipe() {
    for handout in handouts() {
        let server = Server::start(&format!("--classic --game {}", handout.game.to_uppercase()));
        assert_eq!(server.pipe(handout.answers.concat()), handout.screen());
    }
}

#[test]
fn each_handout_is_played_byte_for_byte_in_the_terminal() {
    for handout in handouts() {
        let folder = Folder::new();
        let mut command =
            folder.nimd(&format!("play {} --classic --think-delay 1ms", handout.game));
        let outcome = Process::spawn(&mut command).type_in(handout.answers.concat()).wait();
        assert_eq!(outcome.success(), handout.said.concat());
    }
}

#[test]
fn the_default_dialogue_is_a_short_banner_the_handout_and_a_menu() {
    let server = Server::start("");
    let handout = Handout::chips();
    let screen = server.pipe(handout.answers.concat());
    let (banner, menu) = screen.split_once(&handout.screen()).expect(&screen);
    assert!(banner.lines().count() <= 3 && banner.lines().all(|line| line.len() < 80), "{banner}");
    assert!(menu.ends_with("> "), "{menu}");
}

#[test]
fn squares_has_its_seven_leaves() {
    let server = Server::start("--classic --game squares");
    for (moves, board, verdict) in [
        ("X\nX\n", "XOXOOO", "I win!"),
        ("X\nXX\n", "XOXXOO", "I win!"),
        ("X\nXXX\n", "XOXXXO", "I win!"),
        ("XX\nX\n", "XXOXOO", "I win!"),
        ("XX\nXX\n", "XXOXXO", "I win!"),
        ("XX\nXXX\n", "XXOXXX", "You win!"),
        ("XXX\n", "XXXOOO", "I win!"),
    ] {
        let screen = server.connect().send(moves).rest();
        assert!(screen.ends_with(&format!("The board is {board}.\r\n{verdict}\r\n")), "{screen}");
    }
}

#[test]
fn classic_has_no_command_but_quit() {
    let server = Server::start("--classic");
    let mut client = server.connect_at(SIZE_PROMPT);
    for command in ["help", "bot", "squares", "who", "resume 0000-0000-0000"] {
        let reply = client.send(format!("{command}\n")).expect(SIZE_PROMPT);
        assert_eq!(reply, format!("Please type a whole number.\r\n{SIZE_PROMPT}"));
    }
    assert_eq!(client.send("QUIT\n").rest(), "Goodbye.\r\n");
}

#[test]
fn three_hundred_play_at_once_each_their_own_game() {
    let server = Server::start("--classic --think-delay 100ms");
    let mut players: Vec<_> = (2..302).map(|size| (size, server.connect())).collect();
    for (size, client) in &mut players {
        client.expect(SIZE_PROMPT);
        client.send(format!("{size}\n"));
    }
    for (size, client) in &mut players {
        client.expect(PILE_PROMPT);
        client.send(format!("1\n{size}\n"));
    }
    for (size, client) in &mut players {
        let screen = client.rest();
        assert_has(&screen, &format!("will take {size} chips from pile 2\r\n"));
        assert!(screen.ends_with(CHIPS_ENDING), "{screen}");
    }
}

#[test]
fn the_think_delay_holds_up_nobody_else() {
    let server = Server::start("--think-delay 1h");
    let mut waiting: Vec<_> = (0..40).map(|_| server.connect()).collect();
    for client in &mut waiting {
        client.send("5\n1 2\n").expect(THINKING);
    }
    server.win_squares("Ada");
    for client in &mut waiting {
        assert!(client.send([3]).rest().starts_with("Goodbye."), "the computer did not wait");
    }
}

#[test]
fn prompt_newline_ends_each_prompt_with_a_line_end() {
    let server = Server::start("--classic --prompt-newline");
    let handout = Handout::chips();
    assert_eq!(
        server.pipe(handout.answers.concat()),
        handout.said.join("\n").replace('\n', "\r\n")
    );
}

#[test]
fn any_character_can_be_the_chip() {
    let screen = Server::start("--classic --chip ●").pipe("6\n");
    assert_has(&screen, "Pile 1: ●●●●● ●\r\nPile 2: ●●●●● ●\r\n");
}
