//! Tells a command from an answer.

use crate::text::fold;

/// Arguments are as typed, trimmed, and empty when there are none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command<'a> {
    Help,
    Rules,
    Quit,
    /// The whole description.
    Play(&'a str),
    Again,
    Hint,
    Undo,
    Review,
    Resign,
    Name(&'a str),
    Match(&'a str),
    Challenge(&'a str),
    Accept(&'a str),
    Decline(&'a str),
    Cancel,
    Computer,
    Who(&'a str),
    Watch(&'a str),
    Scores,
    Resume(&'a str),
    Bot,
}

impl<'a> Command<'a> {
    pub fn read(line: &'a str) -> Option<Self> {
        let line = line.trim();
        if line.starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let (word, rest) = split_word(line);
        Some(match (fold(word).trim_end_matches(['.', '!']), rest) {
            ("help" | "?", _) => Self::Help,
            ("rules", "") => Self::Rules,
            ("quit" | "exit", "") => Self::Quit,
            ("chips" | "squares", "") => Self::Play(line.trim_end_matches(['.', '!'])),
            ("chips" | "squares", _) => Self::Play(line),
            ("again", "") => Self::Again,
            ("hint", "") => Self::Hint,
            ("undo", "") => Self::Undo,
            ("review", "") => Self::Review,
            ("resign", "") => Self::Resign,
            ("name", _) => Self::Name(rest),
            ("match", _) => Self::Match(rest),
            ("challenge", _) => Self::Challenge(rest),
            ("accept", _) => Self::Accept(rest),
            ("decline", _) => Self::Decline(rest),
            ("cancel", "") => Self::Cancel,
            ("computer", "") => Self::Computer,
            ("who", _) => Self::Who(rest),
            ("watch", _) => Self::Watch(rest),
            ("scores" | "score", "") => Self::Scores,
            ("resume", _) => Self::Resume(rest),
            ("bot", "") => Self::Bot,
            _ => return None,
        })
    }

    /// The classic dialogue has this one command, and takes any other word for an answer.
    pub fn read_classic(line: &str) -> Option<Self> {
        let is_quit = |line: &str| fold(line.trim()).trim_end_matches(['.', '!']) == "quit";
        is_quit(line).then_some(Self::Quit)
    }

    /// Whether it leaves every game as it is, and so may run in a pause.
    pub fn runs_in_pause(self) -> bool {
        use Command::{Bot, Cancel, Help, Name, Quit, Resume, Rules, Scores, Who};
        matches!(self, Help | Rules | Quit | Name(_) | Who(_) | Scores | Resume(_) | Bot | Cancel)
    }

    /// Whether it is about other players or connections, of which `nimd play` has none.
    pub fn needs_server(self) -> bool {
        use Command::{Accept, Challenge, Decline, Match, Resume, Watch, Who};
        matches!(
            self,
            Match(_) | Challenge(_) | Accept(_) | Decline(_) | Who(_) | Watch(_) | Resume(_)
        )
    }
}

/// The first word, and the rest.
pub fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// The menu after a game: the command that each number stands for, and what it does.
pub const MENU: [(&str, &str); 6] = [
    ("again", "play again (or yes)"),
    ("review", "see where that game was decided"),
    ("chips 3 4 5", "three piles, and you can win"),
    ("squares", "six squares in a line"),
    ("quit", "leave (or no)"),
    ("match", "play another person"),
];
