//! Tells a command from an answer, and finds the one that a mistyped word was meant for.

use super::spoken::{after_word, split_word, unpunctuated};
use crate::config::Secret;
use crate::game::Kind;
use crate::room::ResumeCode;
use crate::text::fold;

/// Arguments are as typed, trimmed, and empty when there are none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command<'a> {
    Help(&'a str),
    Rules,
    Board,
    Quit,
    /// The whole description.
    Play(&'a str),
    Practice(&'a str),
    Progress,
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
    Class,
    /// The size of the screen.
    WatchClass(&'a str),
    Scores,
    Standings,
    /// `sit out`, or with `false`, `join`.
    SitOut(bool),
    Resume(&'a str),
    /// A code, wherever in a line it was typed.
    Code(ResumeCode),
    Teach(&'a str),
    Bot,
    Echo(&'a str),
}

/// What a mistyped word is compared with. Of two as near, the earlier is suggested.
const SUGGESTED: &[&str] = &[
    "help",
    "rules",
    "hint",
    "undo",
    "again",
    "review",
    "resign",
    "board",
    "scores",
    "match",
    "challenge",
    "accept",
    "decline",
    "cancel",
    "computer",
    "who",
    "watch",
    "class",
    "name",
    "resume",
    "practice",
    "progress",
    "standings",
    "quit",
];

impl<'a> Command<'a> {
    pub fn read(line: &'a str) -> Option<Self> {
        // Most lines are moves, and no command begins with a digit.
        if line.starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let line = line.trim();
        let sentence = unpunctuated(line);
        let (word, rest) = split_word(sentence);
        // A name, a token or an echo keeps its final punctuation.
        let (_, verbatim) = split_word(line);
        Some(match (fold(word).trim_end_matches(':'), rest) {
            ("", _) if fold(line).starts_with('?') => Self::Help(""),
            ("help" | "?", _) => Self::Help(rest),
            ("rules", "") => Self::Rules,
            ("board" | "piles" | "show", "") => Self::Board,
            ("quit" | "exit", "") => Self::Quit,
            (name, _) if Kind::named(name).is_some() => Self::Play(sentence),
            ("again" | "rematch", "") => Self::Again,
            ("practice" | "practise", _) => Self::Practice(rest),
            ("progress", "") => Self::Progress,
            ("hint", "") => Self::Hint,
            ("undo", "") => Self::Undo,
            ("review", "") => Self::Review,
            ("resign", "") => Self::Resign,
            ("name", _) => Self::Name(after_word(verbatim, "is").unwrap_or(verbatim)),
            ("my", _) => Self::Name(after_word(after_word(verbatim, "name")?, "is")?),
            ("match", _) => Self::Match(rest),
            ("challenge", _) => Self::Challenge(rest),
            ("accept", _) => Self::Accept(rest),
            ("decline", _) => Self::Decline(rest),
            ("cancel", "") => Self::Cancel,
            ("computer", "") => Self::Computer,
            ("who", _) => Self::Who(rest),
            ("class", "") => Self::Class,
            ("watch", _) => match split_word(rest) {
                (what, size) if fold(what) == "class" => Self::WatchClass(size),
                _ => Self::Watch(rest),
            },
            ("scores" | "score", "") => Self::Scores,
            ("standings", "") => Self::Standings,
            ("sit", _) if fold(rest) == "out" => Self::SitOut(true),
            ("join" | "rejoin", "") => Self::SitOut(false),
            ("resume", _) => Self::Resume(rest),
            ("teach", _) => Self::Teach(verbatim),
            ("bot", "") => Self::Bot,
            ("echo", _) => Self::Echo(verbatim),
            ("play", _) if !rest.starts_with(['p', 'P']) => {
                Self::read(rest).filter(|game| matches!(game, Self::Play(_) | Self::Again))?
            }
            _ => return None,
        })
    }

    /// The classic dialogue has this one command, and takes any other word for an answer.
    pub fn read_classic(line: &str) -> Option<Self> {
        let is_quit = fold(line.trim()).trim_end_matches(['.', '!']) == "quit";
        is_quit.then_some(Self::Quit)
    }

    /// Whether it leaves every game as it is, and so need not wait for the end of a pause.
    pub fn runs_in_pause(self) -> bool {
        use Command::*;
        let only_reads = matches!(
            self,
            Help(_) | Rules | Board | Who(_) | Scores | Progress | Standings | Class
        );
        only_reads || self.is_about_connection() || matches!(self, Cancel | WatchClass(_))
    }

    /// Whether it is about the player or the connection, and not about any game.
    pub fn is_about_connection(self) -> bool {
        use Command::{Bot, Code, Echo, Name, Quit, Resume, Teach};
        matches!(self, Bot | Code(_) | Echo(_) | Name(_) | Quit | Resume(_) | Teach(_))
    }

    /// Whether it works outside a closed room. The board does, since it is public, and a projector
    /// may be connected after the room has closed.
    pub fn runs_at_door(self) -> bool {
        use Command::{Bot, Class, Code, Echo, Quit, Resume, Teach, WatchClass};
        matches!(
            self,
            Bot | Class | Code(_) | Echo(_) | Quit | Resume(_) | Teach(_) | WatchClass(_)
        )
    }

    /// Whether it is about other players or connections, of which `nimd play` has none.
    pub fn needs_server(self) -> bool {
        use Command::{Accept, Challenge, Decline, Match, Resume, Watch, Who};
        matches!(
            self,
            Match(_) | Challenge(_) | Accept(_) | Decline(_) | Who(_) | Watch(_) | Resume(_)
        ) || matches!(self, Self::Class | Self::WatchClass(_) | Self::Teach(_))
    }
}

/// The known word that is a slip of the finger away, or that the typed one begins.
pub fn nearest_word(
    typed: &str,
    known: impl Iterator<Item = &'static str>,
) -> Option<&'static str> {
    let typed = fold(typed);
    let allowed = if typed.len() > 5 { 2 } else { 1 };
    let distances = known.map(|word| {
        let is_abbreviated = typed.len() >= 3 && word.starts_with(&*typed);
        if is_abbreviated {
            (usize::from(word != typed), word)
        } else {
            (strsim::damerau_levenshtein(&typed, word), word)
        }
    });
    let nearest = distances.min_by_key(|&(distance, _)| distance);
    nearest.filter(|&(distance, _)| distance <= allowed && typed.len() > 2).map(|(_, word)| word)
}

/// The token in a line that reads `teach TOKEN`.
pub fn token_in(line: &str) -> Option<Secret> {
    let Command::Teach(typed) = Command::read(line)? else { return None };
    read_token(typed)
}

/// The teacher's link may be pasted whole. No token has a `#` in it.
pub fn read_token(typed: &str) -> Option<Secret> {
    let token = typed.rsplit('#').next().filter(|token| !token.is_empty())?;
    Some(Secret(token.to_owned()))
}

pub fn is_mistyped_teach(line: &str) -> bool {
    nearest_word(split_word(line.trim_start()).0, ["teach"].into_iter()).is_some()
}

/// The line with its first word put right.
pub fn nearest_command(line: &str) -> Option<String> {
    let (word, rest) = split_word(unpunctuated(line));
    let command = nearest_word(
        word,
        SUGGESTED.iter().copied().chain(Kind::all().map(|kind| kind.facts().name)),
    )?;
    let whole = format!("{command} {rest}").trim_end().to_owned();
    Some(if Command::read(&whole).is_some() { whole } else { command.to_owned() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_read_as_people_and_phones_type_them() {
        for (line, command) in [
            ("Resume abcd-efgh-jkmn. ", Command::Resume("abcd-efgh-jkmn")),
            ("Hint?", Command::Hint),
            ("Sit out.", Command::SitOut(true)),
            ("?", Command::Help("")),
            ("Chips 3 4 5.", Command::Play("Chips 3 4 5")),
            ("play squares 21", Command::Play("squares 21")),
            ("Play again!", Command::Again),
            ("name is Zoë", Command::Name("Zoë")),
            ("My name is Zoë Jr.", Command::Name("Zoë Jr.")),
            ("name: Isabel", Command::Name("Isabel")),
        ] {
            assert_eq!(Command::read(line), Some(command), "{line}");
        }
        for line in ["play XX", "play play squares", "my turn", ".", "hint 2"] {
            assert_eq!(Command::read(line), None, "{line}");
        }
    }

    #[test]
    fn a_slip_of_the_finger_finds_its_command() {
        assert!(SUGGESTED.iter().all(|word| Command::read(word).is_some()));
        for (line, meant) in [
            ("hlep", Some("help")),
            ("rule", Some("rules")),
            ("sqaures 21", Some("squares 21")),
            ("hint please", Some("hint")),
            ("chall", Some("challenge")),
            ("how do i play", None),
            ("no", None),
        ] {
            assert_eq!(nearest_command(line).as_deref(), meant, "{line}");
        }
    }
}
