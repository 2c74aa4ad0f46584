use super::*;
use tokio::io::AsyncWriteExt;

const CRASH: &str = "Size? Traceback (most recent call last):\n  \
                     File \"/home/a.py\", line 7, in <module>\n    n = m\nNameError: no m\n";

/// The server says all of `screen` at once, or a byte at a time, and then falls silent.
async fn outcome(transcript: &str, screen: &str) -> Result<(), String> {
    let mut outcomes = Vec::new();
    for at_once in [true, false] {
        let (client, mut server) = tokio::io::duplex(4096);
        let screen = screen.to_owned();
        tokio::spawn(async move {
            for piece in screen.as_bytes().chunks(if at_once { screen.len() } else { 1 }) {
                let _ = server.write_all(piece).await;
                tokio::time::sleep(Duration::from_millis(1)).await;
            }
            std::future::pending::<()>().await;
        });
        outcomes.push(check(&transcript.parse().unwrap(), client, Duration::from_secs(1)).await);
    }
    let lines: Vec<_> =
        outcomes.iter().map(|outcome| outcome.as_ref().err().map(|wrong| wrong.line)).collect();
    assert_eq!(lines[0], lines[1], "the verdict depends on how the text arrives");
    outcomes.swap_remove(0).map_err(|mismatch| mismatch.to_string())
}

#[tokio::test(start_paused = true)]
async fn matching_screens() {
    for (transcript, screen) in [
        ("Hi\n\nMove? [[1]]\nBye", "Hi \r\n\r\nMove? Bye\r\nignored"),
        ("Move? [[1]]\nBye", "Move? \nBye\n"),
        ("...\nPiles\nO\n...\nnimd>", "Hi\nPiles\nOO\nPiles\nO\nx\nnimd> "),
        ("Move? [[1]]\n\nBye", "Move? \n\nBye\n"),
        ("Move? [[1]]\n\nBye", "Move? \nBye\n"),
        ("Oui\u{a0}!\nEt\u{a0}?\u{a0}[[1]]", "Oui\u{a0}!\nEt\u{a0}?\u{a0}"),
        ("Pasted\u{a0}text", "Pasted text\n"),
        ("I am {{me}}.\n{{...}} left? [[1]]\n{{me}} wins", "I am Zoë.\n12 left? Zoë wins\n"),
        ("Waiting\n[[cancel]]\nStopped.", "Waiting\nStopped.\n"),
    ] {
        assert_eq!(outcome(transcript, screen).await, Ok(()), "{transcript}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_mismatch_shows_expected_beside_received() {
    for (transcript, screen, report) in [
        (
            "# note\nHi\nBye",
            "Hi\nBy\u{1b}e\n",
            "3: mismatch\n  expected: \"Bye\"\n  received: \"By\\u{1b}e\"",
        ),
        ("Move? [[1]]\n\nBye", "Move? \n\n\nBye\n", "3: mismatch"),
        ("Oui !", "Oui\u{a0}!\n", "received: \"Oui\\u{a0}!\""),
        ("Pile O", "Pile \u{41e}\n", "character 6: U+004F was expected, and U+041E came"),
        ("thinking ...", "thinking hard\n", "1: mismatch"),
        ("I am {{me}}.\n{{me}} wins", "I am owl.\nelk wins\n", "2: mismatch"),
        ("Size? [[11]]\nPiles", "Size? 11\r\nPiles\n", "echoes what is typed"),
        ("Size? [[11]]", " ", "1: mismatch"),
        ("Size? [[11]]", "\0", "buffer"),
        ("Size? [[11]]\nPiles", CRASH, "crashed at line 7 of a.py (n = m): NameError: no m"),
        ("Size? [[11]]\n...\nPiles", CRASH, "NameError: no m"),
        ("I win", "I win!\n", "received: \"I win!\""),
        ("Move? [[1]]", "Move?", "\"Move?\", and then nothing: timed out after 1s"),
        ("...\nPiles\nO", "Piles\nOO\nBye\n", "3: mismatch\n  expected: \"O\"\n  received: \"OO\""),
    ] {
        let error = outcome(transcript, screen).await.unwrap_err();
        assert!(error.contains(report), "{error}");
    }
}

#[tokio::test(start_paused = true)]
async fn long_lines_are_shown_where_they_differ() {
    let pile = |chips| format!("Pile 1: {}\n", crate::game::ChipRow::new('O').draw(chips));
    let report = outcome(&pile(200), &pile(199)).await.unwrap_err();
    let lines: Vec<_> = report.lines().collect();
    assert!(lines[1].starts_with("  expected: …\"") && lines[1].ends_with(" OOOOO\""), "{report}");
    assert!(lines[2].starts_with("  received: …\"") && lines[2].ends_with(" OOOO\""), "{report}");
    assert_eq!(lines[3], "  They differ at character 247, where the received line ends.");
}
