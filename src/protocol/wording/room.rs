//! The words of the messages that are about no one game.

use super::captions::{self, Captions};
use super::game::write_welcome;
use super::help::{write_help, write_menu};
use super::lists::{write_player_list, write_scores};
use crate::game::english::{RulesLine, handout};
use crate::game::practice::Introduction;
use crate::protocol::message::{Client, Farewell, Info, Message, Prompt};
use crate::protocol::problem::Problem;
use crate::protocol::writer::Wording;
use crate::room::{Award, ROOM_CLOSED, Who};
use crate::text::counted;
use std::fmt::{self, Display, Formatter};

impl Wording for Message<'_> {
    fn write_text(&self, f: &mut impl fmt::Write) -> fmt::Result {
        write!(f, "{self}")
    }

    fn captions(&self) -> Option<Captions> {
        captions::of_message(self)
    }

    fn is_prose(&self) -> bool {
        // The classic error for a pile repeats what was typed, on one line however long.
        !matches!(
            self,
            Self::Prompt(_)
                | Self::Class { .. }
                | Self::Goodbye { .. }
                | Self::Error { problem: Problem::NoSuchPile(_), .. }
        )
    }
}

impl Display for Message<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hello { name, resumed: true, client: Client::Browser, .. } => {
                write!(f, "Welcome back, {name}.")
            }
            // A lasting code is never written on a screen, which the next student may read. The
            // real name is, because paper slips get handed to the wrong student.
            Self::Hello {
                name, resumed: true, student: true, real_name, ends_guest_code, ..
            } => {
                let student = real_name.unwrap_or("a student");
                writeln!(f, "Welcome back, {name}. You are signed in as {student}.")?;
                f.write_str("Next time too, type your own code.")?;
                if *ends_guest_code {
                    f.write_str(" The guest code above no longer works.")?;
                }
                Ok(())
            }
            // The banner above it shows a newer code, which has just stopped working.
            Self::Hello { name, resume, resumed: true, .. } => {
                write!(f, "Welcome back, {name}. Next time too, type: resume {resume}")
            }
            Self::Hello { name, resume, client, has_roster, student, .. } => {
                if *client != Client::Terminal {
                    writeln!(f, "This is nimd, and you are {name}.")?;
                }
                if *client == Client::Socket && !student {
                    writeln!(f, "If you get cut off, connect again and type: resume {resume}")?;
                }
                if *has_roster && !student {
                    writeln!(
                        f,
                        "In this class? Type your own code first, so that your work counts."
                    )?;
                }
                f.write_str("Type help at any prompt for more games and commands.")
            }
            Self::Prompt(Prompt::Size) => write!(f, "{} ", handout::ASK_SIZE),
            Self::Prompt(Prompt::Menu { choices }) => write_menu(f, choices),
            Self::Prompt(Prompt::Order { .. }) => {
                f.write_str("Do you want to go first or second? ")
            }
            Self::Prompt(Prompt::Resume) => f.write_str("nimd> "),
            Self::Error { problem, suggestion, points_to_help, .. } => {
                let is_one_line = matches!(problem, Problem::UnknownCommand(_));
                let gap = if is_one_line { " " } else { "\n" };
                match (suggestion, points_to_help) {
                    (Some(command), _) => write!(f, "{problem}{gap}Did you mean: {command}"),
                    (None, true) => write!(f, "{problem}{gap}Type help to see what you can type."),
                    (None, false) => problem.fmt(f),
                }
            }
            Self::Waiting { title: game, opponent, .. } => {
                match opponent {
                    Some(name) => {
                        writeln!(f, "Waiting for {name} to accept a match of {game} ...")?
                    }
                    None => writeln!(f, "Waiting for someone to play {game} ...")?,
                }
                f.write_str("Type cancel to stop waiting, or computer to play me instead.")
            }
            Self::Watching { name } => {
                write!(f, "Watching {name} for one game. Press Enter to stop.")
            }
            Self::Challenge { challenge, .. } => challenge.fmt(f),
            Self::Controls(_) => Ok(()),
            Self::Class { board } => f.write_str(board),
            Self::Who(list) => write_player_list(f, list),
            Self::Scores(scores) => write_scores(f, scores),
            Self::Progress(report) => report.fmt(f),
            Self::Standings(standings) => standings.fmt(f),
            Self::Info(info) => info.fmt(f),
            Self::News(news) => news.fmt(f),
            Self::Goodbye { reason, resume: None, .. } => reason.fmt(f),
            Self::Goodbye { reason, resume: Some(code), shows_code: true } => write!(
                f,
                "{reason}\nYour place is kept. When it is back, connect and type: resume {code}"
            ),
            Self::Goodbye { reason, .. } => {
                write!(
                    f,
                    "{reason}\nYour place is kept. When it is back, your code will still work."
                )
            }
        }
    }
}

impl Display for Info<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Welcome { game } => write_welcome(f, *game, false),
            &Self::Puzzle { skill, setup, .. } => Introduction { skill, setup }.fmt(f),
            Self::Order { advice, hint, .. } => write!(f, "{advice} If you go first:\n{hint}"),
            Self::Help { commands } => write_help(f, commands),
            Self::Word { meaning, .. } => f.write_str(meaning),
            Self::Echo { echo } => f.write_str(echo),
            Self::Award { award, is_first_win, for_a_point } => {
                if *is_first_win {
                    f.write_str("Congratulations on your first win! ")?;
                }
                f.write_str(words_for(*award, for_a_point))
            }
            Self::NotCounted => {
                f.write_str("That game was counted when it first ended, and only then.")
            }
            Self::EmptyBoard { squares } => {
                write!(f, "The board is {} long, and empty.", counted(*squares, "square"))
            }
            Self::HalfTyped => {
                f.write_str("(If you had begun to type, that is still there. Ctrl-U clears it.)")
            }
            Self::Rules { game } => {
                writeln!(f, "The game is {}. Two players take turns.", game.title())?;
                write!(f, "{}\n{}", RulesLine::neutral(*game), game.how_to_move())
            }
            Self::Name { who, public, may_have_code } => {
                write_name(f, who, *public)?;
                // Every guest is told this, so that it does not show who is on the class list.
                if *may_have_code {
                    f.write_str(
                        "\nA name alone leaves you a guest. \
                         If you are in this class, type the code from your slip.",
                    )?;
                }
                Ok(())
            }
            Self::Declined { name } => write!(f, "You declined the challenge from {name}."),
            Self::Cancelled => f.write_str("Stopped."),
            Self::Kept { until_match: true } => {
                f.write_str("That is kept for the match. Only cancel or computer acts now.")
            }
            Self::Kept { until_match: false } => f.write_str("That is kept until it is your turn."),
            Self::StillHere => f.write_str("nimd is here."),
            Self::RoomClosed => f.write_str(ROOM_CLOSED),
            Self::Discarded { lines, because } => {
                write!(
                    f,
                    "Dropped {} that you typed ahead, because {because}.",
                    counted(*lines as u64, "line")
                )
            }
        }
    }
}

fn write_name(f: &mut Formatter<'_>, who: &Who, is_public: bool) -> fmt::Result {
    let name = who.name;
    match &who.real_name {
        None => write!(f, "You are {name}. To give your real name, type: name Ada Lovelace"),
        Some(real_name) if is_public => {
            write!(f, "You are {name}, and everyone sees the name: {real_name}")
        }
        Some(real_name) => write!(f, "You are {name}. Only the teacher sees the name: {real_name}"),
    }
}

fn words_for(award: Award, for_a_point: &str) -> &str {
    match award {
        Award::Point => "That earns you a point.",
        Award::Assisted => "You had help with that game, so it earns no point.",
        Award::OtherGame => for_a_point,
        Award::WonBefore => "You have had the point for that win already.",
        Award::BeatABot => "Beating a bot earns no point.",
        Award::TooFast => {
            "You are finishing games very fast, so that one does not count for the class."
        }
    }
}

impl Display for Farewell {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Quit => "Goodbye.",
            Self::Idle => "You have been idle for too long, so the connection is closing. Goodbye.",
            Self::Shutdown => "The server is shutting down. Goodbye.",
            Self::Removed => "The teacher has removed you from the room. Goodbye.",
            Self::TakenOver => "Your game was resumed on another connection. Goodbye.",
            Self::CodeReplaced => "The teacher has given you a new code. Come back with that. Goodbye.",
            Self::RoomClosed => "The teacher has closed the room to newcomers. Goodbye.",
            Self::ServerFull => "Sorry, the server is full. Please try again in a moment.",
            Self::AddressFull => "Sorry, there are too many connections from your address. Please try again in a moment.",
            Self::WrongProtocol => "This port is nimd, a text game of Nim: connect to it with nc or telnet.",
            Self::BadMessage => "A message was malformed or larger than 4 KiB, so the connection is closing.",
            Self::LongNegotiation => "A telnet subnegotiation ran past 1 KiB, so the connection is closing.",
        })
    }
}
