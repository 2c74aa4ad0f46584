//! The transcript format: the screen as it looks, with what is typed in `[[ ]]`.

use super::pattern::{Captures, Pattern};
use std::str::FromStr;

const MAX_PLAYERS: usize = 100;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Transcript {
    /// The players, in the order in which they connect. A transcript that names nobody has one,
    /// whose name is empty.
    pub players: Vec<String>,
    pub passages: Vec<Passage>,
    /// Whether a prompt may end in any number of spaces.
    pub has_loose_prompts: bool,
}

/// Lines that must come one after another, up to a prompt, a `...` or another player.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Passage {
    pub player: usize,
    /// Any output may come first.
    pub after_skip: bool,
    /// Empty lines may come first, because those around a player's name are only layout.
    pub after_name: bool,
    pub lines: Vec<Expected>,
    /// If set, the last line is a prompt, and this is its answer.
    pub typed: Option<String>,
    /// A line to send before anything is expected.
    pub sign_in: Option<String>,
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
    #[error("line {0} comes before the first player is named; begin with a line such as [[ann]]:")]
    Nobody(usize),
    #[error("line {0} names one player too many; the most is {MAX_PLAYERS}")]
    TooManyPlayers(usize),
    #[error(
        "line {0} has a wildcard just before [[, so nothing says when to type; write the prompt's end: {{{{...}}}}? [[1]]"
    )]
    EndlessPrompt(usize),
}

impl FromStr for Transcript {
    type Err = TranscriptError;

    fn from_str(text: &str) -> Result<Self, TranscriptError> {
        let numbered = (1..).zip(text.lines().map(str::trim_end));
        let lines: Vec<Line> = numbered.filter(|(_, line)| !line.starts_with('#')).collect();
        let mut transcript = Self::default();
        // This says of each player whether their last part ended in `...`.
        let mut is_skipping = [false; MAX_PLAYERS];
        // Each part but the first begins with a line that names its player.
        for part in lines.chunk_by(|_, (_, next)| player_named(next).is_none()) {
            let (number, first_line) = part[0];
            let name = player_named(first_line);
            let screen = without_empty_ends(if name.is_some() { &part[1..] } else { part });
            if name.is_none() && screen.is_empty() {
                continue;
            }
            let player = transcript.find_or_add_player(name.unwrap_or_default(), number)?;
            let after_skip = is_skipping[player];
            let after_name = name.is_some();
            let first = Passage { player, after_skip, after_name, ..Passage::default() };
            is_skipping[player] = transcript.read_part(first, screen)?;
        }

        let first = transcript.passages.first().ok_or(TranscriptError::Empty)?;
        let begins_unnamed = transcript.players[0].is_empty();
        if begins_unnamed && transcript.players.len() > 1 {
            return Err(TranscriptError::Nobody(first.lines[0].number));
        }
        Ok(transcript)
    }
}

impl Transcript {
    /// Makes the spaces around each answer optional. On the wire, those that end a prompt cannot
    /// be told from those that begin the next line.
    pub fn loosen_prompts(&mut self) {
        self.has_loose_prompts = true;
        let mut has_answered = vec![false; self.players.len()];
        for Passage { player, lines, typed, .. } in &mut self.passages {
            if has_answered[*player] {
                lines[0].text = lines[0].text.trim_start().to_owned();
            }
            has_answered[*player] = typed.is_some();
            // After a wildcard, the spaces are all that shows where the prompt ends.
            if typed.is_some()
                && let Some(prompt) = lines.last_mut()
                && !ends_in_wildcard(prompt.text.trim_end())
            {
                prompt.text.truncate(prompt.text.trim_end().len());
            }
        }
    }

    /// Has each player who begins at the teacher's prompt get there with this token. Returns
    /// whether there is such a player.
    pub fn sign_in_teachers(&mut self, token: &str) -> bool {
        for player in 0..self.players.len() {
            let first = self.passages.iter_mut().find(|passage| passage.player == player);
            if let Some(first) = first.filter(|first| first.lines[0].text.starts_with("teach>")) {
                first.sign_in = Some(format!("teach {token}"));
                first.after_skip = true;
            }
        }
        self.passages.iter().any(|passage| passage.sign_in.is_some())
    }

    fn find_or_add_player(&mut self, name: &str, line: usize) -> Result<usize, TranscriptError> {
        match self.players.iter().position(|player| player == name) {
            Some(player) => Ok(player),
            None if self.players.len() == MAX_PLAYERS => Err(TranscriptError::TooManyPlayers(line)),
            None => {
                self.players.push(name.to_owned());
                Ok(self.players.len() - 1)
            }
        }
    }

    /// Adds one player's lines, and returns whether they end in `...`.
    fn read_part(&mut self, mut passage: Passage, lines: &[Line]) -> Result<bool, TranscriptError> {
        let player = passage.player;
        for &(number, line) in lines {
            let (shown, typed) = match line.split_once("[[") {
                Some((prompt, typed)) => (prompt, Some(typed)),
                None => (line, None),
            };
            // Only what is typed may hold an escape code, to try a server with an arrow key.
            if shown.contains('\u{1b}') {
                return Err(TranscriptError::EscapeCode(number));
            }
            let is_skip = matches!(line.trim_start(), "..." | "…");
            if !is_skip {
                passage.lines.push(Expected { number, text: shown.to_owned() });
            }
            if let Some(typed) = typed {
                let typed = typed.strip_suffix("]]").ok_or(TranscriptError::Unclosed(number))?;
                if ends_in_wildcard(shown) {
                    return Err(TranscriptError::EndlessPrompt(number));
                }
                passage.typed = Some(typed.replace('\u{a0}', " "));
            }
            if is_skip || typed.is_some() {
                self.keep(passage);
                passage = Passage { player, after_skip: is_skip, ..Passage::default() };
            }
        }
        let ends_in_skip = passage.after_skip && passage.lines.is_empty();
        self.keep(passage);
        Ok(ends_in_skip)
    }

    fn keep(&mut self, passage: Passage) {
        if !passage.lines.is_empty() {
            self.passages.push(passage);
        }
    }
}

/// A line of the file, with its number.
type Line<'a> = (usize, &'a str);

fn ends_in_wildcard(line: &str) -> bool {
    Pattern::new(line, &Captures::new()).ends_in_wildcard()
}

/// Returns the name in a line of only `[[ann]]:`.
fn player_named(line: &str) -> Option<&str> {
    Some(line.strip_prefix("[[")?.strip_suffix("]]:")?.trim()).filter(|name| !name.is_empty())
}

/// Empty lines at either end are the editor's, and not the server's.
fn without_empty_ends<'a>(mut lines: &'a [Line<'a>]) -> &'a [Line<'a>] {
    while let [(_, ""), rest @ ..] | [rest @ .., (_, "")] = lines {
        lines = rest;
    }
    lines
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

    #[test]
    fn each_passage_belongs_to_the_player_last_named() {
        let text = "[[ann]]:\nHi\n...\n\n[[bob]]:\n\nHi\n[[ann]]:\nBye";
        let Transcript { players, passages, .. } = text.parse().unwrap();
        let shape: Vec<_> =
            passages.iter().map(|it| (it.player, it.after_skip, it.lines.len())).collect();
        assert_eq!(players, ["ann", "bob"]);
        assert_eq!(shape, [(0, false, 1), (1, false, 1), (0, true, 1)]);
    }

    #[test]
    fn players_and_wildcards_that_could_mislead_are_refused() {
        let refusal = |text: &str| text.parse::<Transcript>().unwrap_err();
        assert_eq!(refusal("\nHi\n[[ann]]:\nHi"), TranscriptError::Nobody(2));
        assert_eq!(refusal("Move{{...}}[[1]]"), TranscriptError::EndlessPrompt(1));
        let crowd: String = (0..=MAX_PLAYERS).map(|name| format!("[[{name}]]:\n")).collect();
        assert_eq!(refusal(&crowd), TranscriptError::TooManyPlayers(MAX_PLAYERS + 1));
    }
}
