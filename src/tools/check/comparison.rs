//! Holds the text that has been received against one passage of a transcript.

use super::pattern::{Captures, Pattern};
use super::transcript::Passage;

/// How much of a passage the received text matches.
pub enum Comparison<'a> {
    /// The passage matches the first `length` bytes. The captures include those known before.
    Matches { length: usize, captures: Captures },
    Differs {
        /// The first line of the passage that does not match.
        index: usize,
        /// What was received in that line's place.
        received: &'a str,
        /// More text could still make the line right.
        may_yet_match: bool,
    },
}

/// `ends_turn` is whether the transcript ends, or turns to another player, after this passage.
pub fn compare<'a>(
    passage: &Passage,
    known: &Captures,
    all_received: &'a str,
    is_closed: bool,
    ends_turn: bool,
) -> Comparison<'a> {
    let mut length = 0;
    let mut captures = known.clone();
    for (index, line) in passage.lines.iter().enumerate() {
        let expected = Pattern::new(&line.text, &captures);
        let rest = &all_received[length..];
        let line_end = rest.find('\n');
        let received = &rest[..line_end.unwrap_or(rest.len())];
        let is_last = index + 1 == passage.lines.len();
        let differs = |is_right_so_far: bool| {
            let may_yet_match = line_end.is_none() && is_right_so_far;
            Comparison::Differs { index, received, may_yet_match }
        };

        // Whatever follows a prompt on its line belongs to the next passage.
        if is_last && passage.typed.is_some() {
            let Some(found) = expected.match_start(received) else {
                return differs(expected.could_begin(received));
            };
            captures.extend(found.captures);
            length += found.length;
            continue;
        }

        let Some(found) = expected.match_whole(received.trim_end()) else {
            return differs(expected.could_begin(received));
        };
        // A player's part may stop at a prompt that it does not answer, or where the server hangs up.
        let is_at_prompt = received.ends_with(' ') && !expected.ends_in_wildcard();
        let needs_no_line_end = is_last && ends_turn && (is_closed || is_at_prompt);
        if line_end.is_none() && !needs_no_line_end {
            return differs(true);
        }
        captures.extend(found.captures);
        length += line_end.map_or(received.len(), |at| at + 1);
    }
    Comparison::Matches { length, captures }
}
