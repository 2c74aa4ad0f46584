//! Holds the text that has been received against one passage of a transcript.

use super::pattern::{Names, Pattern};
use super::transcript::Passage;

/// How much of a passage the received text matches.
pub enum Verdict<'a> {
    Matches {
        length: usize,
        names: Names,
    },
    /// At the passage's line `index`. If `may_yet_match`, more text could still make it right.
    Differs {
        index: usize,
        received: &'a str,
        may_yet_match: bool,
    },
}

/// `ends_turn` is whether the transcript ends, or turns to another player, after this passage.
pub fn judge<'a>(
    passage: &Passage,
    known: &Names,
    all: &'a str,
    is_closed: bool,
    ends_turn: bool,
) -> Verdict<'a> {
    let mut length = 0;
    let mut names = known.clone();
    for (index, line) in passage.lines.iter().enumerate() {
        let expected = Pattern::new(&line.text, &names);
        let rest = &all[length..];
        let line_end = rest.find('\n');
        let received = &rest[..line_end.unwrap_or(rest.len())];
        let is_final = index + 1 == passage.lines.len();
        let is_prompt = is_final && passage.typed.is_some();
        let found = if is_prompt {
            expected.find(received, false)
        } else {
            expected.find(received.trim_end(), true)
        };
        // A player's part may stop at a prompt that it does not answer.
        let is_at_prompt = received.ends_with(' ') && !expected.ends_in_wildcard();
        let needs_no_line_end = is_final && ends_turn && (is_closed || is_at_prompt);
        let is_whole = line_end.is_some() || needs_no_line_end;
        match found {
            Some(found) if is_prompt || is_whole => {
                names.extend(found.names);
                let whole_line = received.len() + usize::from(line_end.is_some());
                length += if is_prompt { found.length } else { whole_line };
            }
            found => {
                let is_right_so_far = found.is_some() || expected.could_begin(received);
                let may_yet_match = line_end.is_none() && is_right_so_far;
                return Verdict::Differs { index, received, may_yet_match };
            }
        }
    }
    Verdict::Matches { length, names }
}
