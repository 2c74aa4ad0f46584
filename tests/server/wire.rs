//! What real clients send, and what they need back.

use crate::harness::*;
use std::io::Write;

const ELEVEN_CHIPS: &str = "Here are the piles\r\nPile 1: OOOOO OOOOO O\r\nPile 2: OOOOO OOOOO O\r\n\r\n\
                            It is your turn.\r\nWhich pile would you like to take from? (1 or 2) ";
const WRONG_PROTOCOL: &str =
    "This port is nimd, a text game of Nim: connect to it with nc or telnet.\r\n";

/// Clients at the size prompt that have sent `bytes`: whole, and a byte at a time.
fn having_sent(server: &Server, bytes: &[u8]) -> [Client; 2] {
    [bytes.len(), 1].map(|length| {
        let mut client = server.connect_at(SIZE_PROMPT);
        for piece in bytes.chunks(length) {
            client.send(piece);
            // Gives the server the chance to read each piece by itself.
            std::thread::yield_now();
        }
        client
    })
}

#[track_caller]
fn assert_reply(server: &Server, sent: &[u8], reply: impl AsRef<[u8]>) {
    for mut client in having_sent(server, sent) {
        let mut received = client.expect_bytes(reply.as_ref());
        received.extend(client.half_close().rest_bytes());
        let [received, reply] = [&received, reply.as_ref()].map(|bytes| bytes.escape_ascii());
        assert_eq!(received.to_string(), reply.to_string(), "for {}", sent.escape_ascii());
    }
}

#[test]
fn every_way_of_typing_eleven_starts_the_same_game() {
    let server = Server::start("--classic");
    let cases: &[&[u8]] = &[
        b"11\n",
        b"11\r\n",
        b"11\r\0",
        b"11\r",
        b"11\r\0\n",
        b"\xff\xfa\x1f\x00\x50\x00\x18\xff\xf011\n",
        b"1\xff\xfa\x18a\xff\xff\xf0\n\x03\xff\xf01\n",
        b"2\x0811\r\n",
        b"\x7f\x7f11\n",
        b"12\xff\xf71\n",
        "1é\u{7f}語\u{8}1\n".as_bytes(),
        b"99\x1511\n",
        b"99\xff\xf811\n",
        b"1\x1b[A1\n",
        b"1\x1bOA1\n",
        b"\x1b[200~11\x1b[201~\n",
        b"1\x07\x011\n",
        b"1\x041\n",
        b"1\xff\xf1\xff\xf91\n",
        b"\xff\xfc\x01\xff\xfe\x0311\n",
        b"\xef\xbb\xbf11\r\n",
        b"\xff\xfe1\x001\x00\r\x00\n\x00",
        "\t１１ \n".as_bytes(),
    ];
    for case in cases {
        assert_reply(&server, case, ELEVEN_CHIPS);
    }
}

#[test]
fn a_windows_file_through_telnet_only_repeats_the_prompt() {
    let reply = format!("{ELEVEN_CHIPS}{PILE_PROMPT}");
    assert_reply(&Server::start("--classic"), b"11\r\0\r\n", reply);
}

#[test]
fn each_offer_and_request_is_refused_every_time() {
    let server = Server::start("--classic");
    let putty = b"\xff\xfb\x1f\xff\xfd\x0111\r\n";
    assert_reply(&server, putty, [b"\xff\xfe\x1f\xff\xfc\x01", ELEVEN_CHIPS.as_bytes()].concat());
    assert_reply(
        &server,
        &b"\xff\xfd\x06\xff\xfb\x18".repeat(2),
        b"\xff\xfc\x06\xff\xfe\x18".repeat(2),
    );
}

#[test]
fn the_server_starts_no_negotiation() {
    let screen = Server::start("").pipe("help\n3\n1 3\nsquares\nxxx\nquit\n");
    assert_has(&screen, "Goodbye.");
    assert!(screen.replace("\r\n", "").chars().all(|c| matches!(c, ' '..='~')), "{screen:?}");
}

#[test]
fn a_subnegotiation_past_one_kib_ends_the_connection_with_the_reason() {
    let server = Server::start("--classic");
    let negotiation = |length| [b"\xff\xfa", &*vec![b'a'; length], b"\xff\xf011\n"].concat();
    assert_reply(&server, &negotiation(1024), ELEVEN_CHIPS);
    for mut client in having_sent(&server, &negotiation(1025)) {
        assert_has(&client.rest(), "past 1 KiB");
    }
}

#[test]
fn bytes_that_are_not_utf_8_are_only_a_wrong_answer() {
    let reply = format!("Please type a whole number.\r\n{SIZE_PROMPT}{ELEVEN_CHIPS}");
    let server = Server::start("--classic");
    assert_reply(&server, b"\xc3\x28\x80\n11\n", &reply);
    assert_reply(&server, b"1\xff\xff\n11\n", &reply);
}

#[test]
fn typed_text_comes_back_with_no_control_characters() {
    let sent = "11\na\u{1b}[2J\u{9b}\u{202e}\u{7}b\n".as_bytes();
    let reply = format!("{ELEVEN_CHIPS}ab is not a valid pile number\r\n{PILE_PROMPT}");
    assert_reply(&Server::start("--classic"), sent, reply);
}

#[test]
fn a_last_line_with_no_line_end_is_played() {
    let server = Server::start("--classic");
    for mut client in having_sent(&server, b"11") {
        assert_eq!(client.half_close().rest(), ELEVEN_CHIPS);
    }
    for mut client in having_sent(&server, b"11\xff\xec") {
        assert_eq!(client.rest(), ELEVEN_CHIPS);
    }
}

#[test]
fn each_end_of_input_plays_everything_out_think_delays_included() {
    let server = Server::start("--think-delay 30ms");
    let handout = Handout::chips();
    for ending in [&b""[..], b"\x04", b"\xff\xec"] {
        let mut client = server.connect();
        client.send([handout.answers.concat().as_bytes(), ending].concat());
        if ending.is_empty() {
            client.half_close();
        }
        let screen = client.rest();
        assert_has(&screen, &handout.screen());
        assert!(screen.ends_with("> "), "the end of the input added something: {screen}");
    }
}

#[test]
fn hundreds_of_lines_typed_ahead_are_all_played_in_order() {
    let server = Server::start("--classic --think-delay 1ms");
    let moves: String = (1..=100).map(|turn| format!("wrong-{turn}\n1\n1\n")).collect();
    let screen = server.pipe(format!("100\n{moves}"));
    let refused = screen.split(PILE_PROMPT).filter_map(|reply| reply.split_once(" is not a valid"));
    let expected: Vec<_> = (1..=100).map(|turn| format!("wrong-{turn}")).collect();
    assert_eq!(refused.map(|(typed, _)| typed).collect::<Vec<_>>(), expected);
    assert!(screen.ends_with(CHIPS_ENDING), "{screen}");
}

#[test]
fn ctrl_c_quits_at_once_in_a_think_delay() {
    let server = Server::start("--classic --think-delay 1h");
    for interrupt in [&b"\x03"[..], b"\xff\xf4", b"1\n1\n\x03"] {
        let mut client = server.connect();
        client.send("5\n1 2\n").expect(THINKING);
        assert_eq!(client.send(interrupt).rest(), "Goodbye.\r\n");
    }
}

#[test]
fn the_timing_mark_of_telnets_ctrl_c_is_answered_before_the_goodbye() {
    let server = Server::start("--classic --think-delay 1h");
    let mut client = server.connect();
    client.send("5\n1 2\n").expect(THINKING);
    assert_eq!(client.send(b"\xff\xf4\xff\xfd\x06").rest_bytes(), b"\xff\xfc\x06Goodbye.\r\n");
}

#[test]
fn are_you_there_gets_a_short_line_and_the_prompt_again() {
    let reply = format!("\r\nnimd is here.\r\n{SIZE_PROMPT}{ELEVEN_CHIPS}");
    assert_reply(&Server::start("--classic"), b"1\xff\xf61\n", reply);
}

#[test]
fn a_line_past_256_bytes_gets_one_error() {
    let server = Server::start("--classic");
    assert_reply(&server, format!("{:>256}\n", 11).as_bytes(), ELEVEN_CHIPS);
    let error = "That line is longer than 256 bytes, so it was ignored.";
    for length in [257, 5000] {
        let sent = format!("{:>length$}\n11\n", 7);
        assert_reply(&server, sent.as_bytes(), format!("{error}\r\n{SIZE_PROMPT}{ELEVEN_CHIPS}"));
    }
}

#[test]
fn the_goodbye_survives_unread_input() {
    let server = Server::start("--classic");
    for _ in 0..10 {
        let mut client = server.connect_at(SIZE_PROMPT);
        assert_eq!(client.send(format!("quit\n{}", "more\n".repeat(6000))).rest(), "Goodbye.\r\n");
        assert!(client.stream.take_error().unwrap().is_none(), "the close was a reset");
    }
}

#[test]
fn a_client_that_sends_on_after_the_goodbye_is_cut_off() {
    let server = Server::start("--classic");
    let mut client = server.connect_at(SIZE_PROMPT);
    assert_eq!(client.send("quit\n").rest(), "Goodbye.\r\n");
    wait_until("the server to let go", || client.stream.write_all(&[b'x'; 4096]).is_err());
}

#[test]
fn outside_classic_the_goodbye_says_how_to_leave_nc() {
    let goodbye = Server::start("").connect_at(SIZE_PROMPT).send("quit\n").rest();
    assert_eq!(goodbye, "Goodbye.\r\n(If nc stays open, press Ctrl-C to leave it.)\r\n");
}

#[test]
fn other_protocols_are_told_what_this_port_is() {
    let server = Server::start("--classic");
    let long_request = format!("GET /{} HTTP/1.1\r\n\r\n", "a".repeat(300));
    for opening in [
        &b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"[..],
        b"POST /form HTTP/1.0\r\n\r\n11\n",
        long_request.as_bytes(),
        b"SSH-2.0-OpenSSH_9.2\r\n",
        b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03",
    ] {
        for mut client in having_sent(&server, opening) {
            assert_eq!(client.rest(), format!("\r\n{WRONG_PROTOCOL}"));
        }
    }
}

#[test]
fn only_the_first_line_can_be_another_protocol() {
    let reply = format!("{ELEVEN_CHIPS}SSH-2.0 is not a valid pile number\r\n{PILE_PROMPT}");
    assert_reply(&Server::start("--classic"), b"11\nSSH-2.0\n", reply);
}

#[cfg(unix)]
#[test]
fn bytes_behind_the_urgent_mark_are_read_without_another_packet() {
    use rustix::process::{Pid, Signal, WaitOptions, waitpid};
    let server = Server::start("--classic");
    // Telnet marks the IAC of its synch as urgent, and other clients mark the DM.
    for (before, urgent, after) in [
        (&b"1"[..], b"\xff", &b"\xf21\n"[..]),
        (b"1\xff", b"\xf2", b"1\n"),
        (b"\r\n", b"\xff", b"\xf211\r\n"),
        (b"\n\xff", b"\xf2", b"11\n"),
    ] {
        let mut client = server.connect_at(SIZE_PROMPT);
        // Stopped, the server finds all three pieces queued and gets only one wake-up for them.
        server.process.signal(Signal::STOP);
        waitpid(Some(Pid::from_child(&server.process.child)), WaitOptions::UNTRACED).unwrap();
        client.send(before);
        socket2::SockRef::from(&client.stream).send_out_of_band(urgent).unwrap();
        client.send(after);
        server.process.signal(Signal::CONT);
        // An empty line only repeats the question.
        assert_eq!(client.expect(PILE_PROMPT).trim_start_matches(SIZE_PROMPT), ELEVEN_CHIPS);
    }
}
