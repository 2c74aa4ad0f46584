//! The transcript format: the screen as it looks, with what is typed in `[[ ]]`.

use std::str::FromStr;

#[derive(Debug, PartialEq, Eq)]
pub struct Transcript {
    pub passages: Vec<Passage>,
}

/// Lines that must come one after another, up to a prompt or a `...`.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Passage {
    /// Any output may come first.
    pub after_skip: bool,
    pub lines: Vec<Expected>,
    /// If set, the last line is a prompt, and this is its answer.
    pub typed: Option<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Expected {
    pub number: usize,
    pub text: String,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TranscriptError {
    #[error(
        "line {0} has [[ but does not end with ]]; what is typed goes last: What is your move? [[XX]]"
    )]
    Unclosed(usize),
    #[error("line {0} holds a terminal's colour or cursor codes; save the screen as plain text")]
    EscapeCode(usize),
    #[error(
        "this transcript expects nothing; write the screen as it looks, with what is typed in [[ ]]"
    )]
    Empty,
}

impl FromStr for Transcript {
    type Err = TranscriptError;

    fn from_str(text: &str) -> Result<Self, TranscriptError> {
        // A word processor's or a web page's no-break spaces look like any other.
        let text = text.replace('\u{a0}', " ");
        let lines =
            (1..).zip(text.lines().map(str::trim_end)).filter(|(_, line)| !line.starts_with('#'));
        // Empty lines at either end are the editor's, and not the server's.
        let mut lines: Vec<_> = lines.skip_while(|(_, line)| line.is_empty()).collect();
        while lines.pop_if(|(_, line)| line.is_empty()).is_some() {}

        let (mut passages, mut passage) = (Vec::new(), Passage::default());
        for (number, line) in lines {
            // What is typed may hold one, to try a server with an arrow key.
            if line.split("[[").next().is_some_and(|shown| shown.contains('\u{1b}')) {
                return Err(TranscriptError::EscapeCode(number));
            }
            if matches!(line.trim_start(), "..." | "…") {
                passages.push(std::mem::replace(
                    &mut passage,
                    Passage { after_skip: true, ..Passage::default() },
                ));
            } else if let Some((prompt, typed)) = line.split_once("[[") {
                passage.lines.push(Expected { number, text: prompt.to_owned() });
                passage.typed = Some(
                    typed.strip_suffix("]]").ok_or(TranscriptError::Unclosed(number))?.to_owned(),
                );
                passages.push(std::mem::take(&mut passage));
            } else {
                passage.lines.push(Expected { number, text: line.to_owned() });
            }
        }
        passages.push(passage);
        passages.retain(|passage| !passage.lines.is_empty());
        if passages.is_empty() { Err(TranscriptError::Empty) } else { Ok(Self { passages }) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trailing_spaces_and_empty_ends_do_not_matter() {
        let plain: Transcript = "# note\nHello\n\nMove? [[ x ]]\n...\nBye".parse().unwrap();
        assert_eq!("# note \nHello \t\n \nMove? [[ x ]]  \n... \nBye \n\n".parse(), Ok(plain));
    }

    #[test]
    fn a_transcript_that_could_not_fail_is_refused() {
        assert_eq!("# note\n...\n\n".parse::<Transcript>(), Err(TranscriptError::Empty));
        assert_eq!("Hello\nMove? [[x]".parse::<Transcript>(), Err(TranscriptError::Unclosed(2)));
    }
}
