//! What must hold of any output that is graded, and of any transcript. The fuzz targets and the
//! property tests both call these.

use super::transcript::{Names, Pattern};
use super::{Transcript, check_players, grade};
use crate::text::is_printable;
use std::convert::Infallible;
use std::time::Duration;

fn assert_printable(text: &str) {
    assert!(text.chars().all(|c| c == '\n' || is_printable(c)), "{text:?}");
}

/// The first byte picks a case and the rest are its replies, split at NULs. The report is safe to show.
pub fn grading(bytes: &[u8]) {
    let Some((&case, replies)) = bytes.split_first() else { return };
    let replies = String::from_utf8_lossy(replies);
    let graded = [grade::replay(case.into(), replies.split('\0'))];
    for format in [grade::Format::Text, grade::Format::Json, grade::Format::Gradescope] {
        let mut report = Vec::new();
        grade::write_report(&mut report, format, &graded).expect("memory takes a report");
        assert_printable(str::from_utf8(&report).expect("a report is UTF-8"));
    }
}

/// A transcript, and after a NUL each player's screen, give a printable verdict. And a line with
/// wildcards matches itself.
pub fn players(text: &str) {
    let mut parts = text.split('\0');
    let written = parts.next().unwrap_or_default();
    let transcript = match written.parse::<Transcript>() {
        Ok(transcript) => transcript,
        Err(error) => return assert_printable(&error.to_string()),
    };
    for line in transcript.passages.iter().flat_map(|passage| &passage.lines) {
        let pattern = Pattern::new(&line.text, &Names::new());
        // Of two wildcards on a line, the first may take less than it was written with.
        let has_one = line.text.matches("}}").count() <= 1;
        assert!(!has_one || pattern.find(&line.text, true).is_some(), "{:?}", line.text);
    }
    let connect = async || {
        let screen = parts.next().unwrap_or_default().as_bytes();
        Ok::<_, Infallible>(tokio::io::join(screen, tokio::io::sink()))
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build();
    let checked = check_players(&transcript, connect, Duration::from_secs(60));
    if let Ok(Err(mismatch)) = runtime.expect("a runtime starts").block_on(checked) {
        assert_printable(&mismatch.to_string());
    }
}

#[cfg(test)]
mod tests {
    use super::grade;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    const OUTPUT: &str = "(Pile [12]: ?[O0o ●]{0,4}\n|I (will take|play) -?[0-9OX]{1,20}|from pile |\
                          The board is [XO]{1,6}|[Yy]ou |I |win|not |[.,?:\n\\x00]|\\x1b\\[|İ|\
                          Traceback \\(most recent call last\\):\n|  File \"a\", line 1\n|(?s:.)){0,40}";
    const TRANSCRIPT: &str = "(\\[\\[[ab]\\]\\]:\n|\\{\\{(a|b|\\.\\.\\.|…)\\}\\}|\\[\\[1\\]\\]\n|\\.\\.\\.|\
                              [{}\n\n\\x00 aé\u{a0}]|(?s:.)){0,30}";

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_output_gets_a_printable_report(case: u8, output in OUTPUT) {
            super::grading(&[&[case], output.as_bytes()].concat());
            let after_size = "Size? \0Pile 1: OOO\nPile 2: OOO\nPile? \0Count? \0";
            super::grading(&[&[3], after_size.as_bytes(), output.as_bytes()].concat());
        }

        #[test]
        fn output_that_shows_no_game_never_passes(case in 0..40_usize, replies in prop::collection::vec("[a-z .?\n]{0,40}", 1..20)) {
            prop_assert_eq!(grade::replay(case, replies.iter().map(String::as_str)).logic_passed, 0);
        }

        #[test]
        fn any_players_and_wildcards_get_a_verdict(text in TRANSCRIPT) {
            super::players(&text);
        }
    }
}
