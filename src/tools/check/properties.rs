//! What must hold of any transcript. The fuzz target and the property test both call this.

use super::pattern::{Captures, Pattern};
use super::{Transcript, check_players};
use crate::text::is_printable;
use std::convert::Infallible;
use std::time::Duration;

fn assert_printable(text: &str) {
    assert!(text.chars().all(|c| c == '\n' || is_printable(c)), "{text:?}");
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
        let pattern = Pattern::new(&line.text, &Captures::new());
        // Of two wildcards on a line, the first may take less than it was written with.
        let has_one = line.text.matches("}}").count() <= 1;
        assert!(!has_one || pattern.match_whole(&line.text).is_some(), "{:?}", line.text);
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
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    const TRANSCRIPT: &str = "(\\[\\[[ab]\\]\\]:\n|\\{\\{(a|b|\\.\\.\\.|…)\\}\\}|\\[\\[1\\]\\]\n|\\.\\.\\.|\
                              [{}\n\n\\x00 aé\u{a0}]|(?s:.)){0,30}";

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_players_and_wildcards_get_a_verdict(text in TRANSCRIPT) {
            super::players(&text);
        }
    }
}
