//! What must hold of any output that is graded. The fuzz target and the property tests call this.

use crate::text::is_printable;

fn assert_printable(text: &str) {
    assert!(text.chars().all(|c| c == '\n' || is_printable(c)), "{text:?}");
}

/// The first byte picks a case and the rest are its replies, split at NULs. The report is safe to show.
pub fn grading(bytes: &[u8]) {
    let Some((&case, replies)) = bytes.split_first() else { return };
    let replies = String::from_utf8_lossy(replies);
    let graded = [super::replay::replay(case.into(), replies.split('\0'))];
    for format in [super::Format::Text, super::Format::Json, super::Format::Gradescope] {
        let mut report = Vec::new();
        super::write_report(&mut report, format, &graded).expect("memory takes a report");
        assert_printable(str::from_utf8(&report).expect("a report is UTF-8"));
    }
}

#[cfg(test)]
mod tests {
    use crate::grade;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    const OUTPUT: &str = "(Pile [12]: ?[O0o ●]{0,4}\n|I (will take|play) -?[0-9OX]{1,20}|from pile |\
                          The board is [XO]{1,6}|[Yy]ou |I |win|not |[.,?:\n\\x00]|\\x1b\\[|İ|\
                          Traceback \\(most recent call last\\):\n|  File \"a\", line 1\n|(?s:.)){0,40}";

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
            prop_assert_eq!(grade::replay::replay(case, replies.iter().map(String::as_str)).logic_passed, 0);
        }

    }
}
