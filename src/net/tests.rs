//! The decoder, on what real clients send.

use crate::driver::{Input, Line};
use crate::protocol::Farewell;
use crate::tests::fuzzing::decode;

fn line(text: &str) -> Input {
    Input::Line(Line::Text(text.to_owned()))
}

fn reply(bytes: &[u8]) -> Input {
    Input::Owed(bytes.into())
}

#[track_caller]
fn check(bytes: &[u8], expected: &[Input]) {
    assert_eq!(decode([bytes]), expected, "{bytes:02x?}");
    assert_eq!(decode(bytes.chunks(1)), expected, "{bytes:02x?}, a byte at a time");
}

#[test]
fn every_way_to_type_eleven() {
    for bytes in [
        &b"11\r\0"[..],
        b"11\r",
        b"11\r\0\n",
        b"11",
        b"11\xff\xec22\n",
        b"11\n\x0422\n",
        b"1\x041\n",
        b"\xff\xfa\x1f\0\x50\xff\xff\xf0\0\x18\xff\xf011\n",
        b"\xff\xfc\x01\xff\xfe\x01\xff\xf211\n",
        b"2\x0811\r\n",
        b"\x7f\x7f11\n",
        "1李\x7f1\n".as_bytes(),
        b"1\xe9\x7f1\n",
        b"12\xff\xf71\n",
        b"99\x1511\n",
        b"99\xff\xf811\n",
        b"1\x1b[A\x1bOB\x1b[1;5C\x1b[[A1\n",
        b"\x1b[200~11\x1b[201~\n",
        b"\x1b]0;title\x07\x1b11\x1b[\n",
        b"1\xc2\x9b1\xff\n",
        b"\xef\xbb\xbf11\r\n",
        b"\xff\xfe1\x001\0\r\0\n\0",
        b"\xfe\xff\x001\x001\0\r\0\n",
    ] {
        check(bytes, &[line("11")]);
    }
}

#[test]
fn a_plain_line_reads_the_same_after_any_other() {
    let first = line("go on");
    let plain = line("1 4");
    for before in [&b"go on\n"[..], b"go on\r", b"go on\r\n", b"go on\r\0", b"go on\x1b\n"] {
        for end in [&b"\n"[..], b"\r\n", b"\r\0"] {
            let bytes = [before, b"1 4", end, b"\x1b[A1 4", end, b"1 4", end].concat();
            let lines = decode([&bytes[..]]);
            assert_eq!(lines.len(), 4, "{bytes:02x?}");
            assert!(lines[0] == first && lines[1..].iter().all(|one| *one == plain), "{lines:?}");
        }
    }
    assert_eq!(decode([&b"go on\n\x1b["[..], b"A1 4\n"]), [first, plain]);
}

#[test]
fn every_request_is_refused_every_time() {
    let refusals = [reply(b"\xff\xfe\x1f"), reply(b"\xff\xfc\x01"), reply(b"\xff\xfc\x01")];
    check(b"\xff\xfb\x1f\xff\xfd\x01\xff\xfd\x01", &refusals);
    check(b"\xff\xf4\xff\xfd\x06", &[Input::Interrupt, reply(b"\xff\xfc\x06")]);
    check(b"\xff\xf6\x03", &[Input::AreYouThere, Input::Interrupt]);
}

#[test]
fn a_long_line_is_one_error_and_the_next_is_read() {
    let longest = "x".repeat(256);
    check(format!("{longest}\n").as_bytes(), &[line(&longest)]);
    check(format!("{longest}x\r\n5\n").as_bytes(), &[Input::Line(Line::TooLong), line("5")]);
    check(longest.repeat(40).as_bytes(), &[Input::Line(Line::TooLong)]);
}

#[test]
fn a_subnegotiation_may_run_to_one_kibibyte() {
    let negotiation = |length| [&b"\xff\xfa"[..], &vec![b'x'; length], b"\xff\xf05\n"].concat();
    check(&negotiation(1024), &[line("5")]);
    assert_eq!(decode([&negotiation(1025)[..]])[0], Input::Fatal(Farewell::LongNegotiation));
}

#[test]
fn another_protocol_is_known_only_by_its_first_input() {
    let long_request = format!("GET /{} HTTP/1.1\r\n", "x".repeat(300));
    for opening in [
        &b"GET / HTTP/1.1\r\n"[..],
        b"SSH-2.0-OpenSSH_9.2\r\n",
        b"\x16\x03",
        long_request.as_bytes(),
    ] {
        check(opening, &[Input::Fatal(Farewell::WrongProtocol)]);
    }
    check(b"GET ON\nSSH-2\n", &[line("GET ON"), line("SSH-2")]);
}
