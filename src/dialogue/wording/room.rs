//! The words of everything outside a game.

use super::game::write_welcome;
use super::help::{write_help, write_menu, write_rules};
use crate::dialogue::Client;
use crate::dialogue::message::{Farewell, Info, Message, News, Prompt};
use crate::dialogue::page::{Page, Wording};
use crate::dialogue::problem::ROOM_CLOSED;
use crate::game::Side;
use crate::room::{Activity, ChallengeEnd, Roll, Scores};
use crate::text::counted;
use std::fmt::{self, Display, Formatter, Write};

/// Of the bots' leaders, fewer are listed, so that both lists fit a screen.
const BOT_LEADERS: usize = 3;

impl Wording for Message<'_> {
    fn word(&self, page: &mut Page) -> fmt::Result {
        write!(page, "{self}")
    }
}

impl Display for Message<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hello { name, resumed: true, client: Client::Browser, .. } => {
                write!(f, "Welcome back, {name}.")
            }
            // The banner above it shows a newer code, which has just stopped working.
            Self::Hello { name, resume, resumed: true, .. } => {
                write!(f, "Welcome back, {name}. Next time too, type: resume {resume}")
            }
            Self::Hello { name, resume, client, .. } => {
                if *client != Client::Terminal {
                    writeln!(f, "This is nimd, and you are {name}.")?;
                }
                if *client == Client::Socket {
                    writeln!(f, "If you get cut off, connect again and type: resume {resume}")?;
                }
                f.write_str("Type help at any prompt for more games and commands.")
            }
            Self::Prompt(Prompt::Size) => {
                f.write_str("How many chips to start with in each pile? ")
            }
            Self::Prompt(Prompt::Menu { choices }) => write_menu(f, *choices),
            Self::Prompt(Prompt::Resume) => f.write_str("nimd> "),
            Self::Error { problem, .. } => problem.fmt(f),
            Self::Waiting { game, opponent } => {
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
            Self::Challenge { by, game, rematch } => {
                let starter = if game.first == Side::Host { "you" } else { "they" };
                let wish = if *rematch { "wants a rematch of" } else { "challenges you to" };
                write!(
                    f,
                    "{by} {wish} {}; {starter} would start. Type accept or decline.",
                    game.between_equals()
                )
            }
            Self::Who(roll) => write_roll(f, roll),
            Self::Scores(scores) => write_scores(f, scores),
            Self::Info(info) => info.fmt(f),
            Self::News(news) => news.fmt(f),
            Self::Goodbye { reason } => reason.fmt(f),
        }
    }
}

impl Display for Info<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Welcome { game } => write_welcome(f, *game),
            Self::Help { has_room } => write_help(f, *has_room),
            Self::Rules { game } => write_rules(f, *game),
            Self::Name { who, public } => match (&who.real_name, public) {
                (None, _) => write!(
                    f,
                    "You are {}. To give your real name, type: name Ada Lovelace",
                    who.name
                ),
                (Some(real_name), true) => {
                    write!(f, "You are {}, and everyone sees the name: {real_name}", who.name)
                }
                (Some(real_name), false) => {
                    write!(f, "You are {}. Only the teacher sees the name: {real_name}", who.name)
                }
            },
            Self::Declined { name } => write!(f, "You declined the challenge from {name}."),
            Self::Cancelled => f.write_str("Stopped."),
            Self::Kept => {
                f.write_str("That is kept for the match. Only cancel or computer acts now.")
            }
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

impl Display for News<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Announcement { announcement } => write!(f, "Teacher: {announcement}"),
            Self::Paused => f.write_str("The teacher has paused the room. What you type is kept."),
            Self::Unpaused => f.write_str("The pause is over."),
            Self::GameSet { game, now: true } => {
                write!(f, "The teacher has started everyone on {game}.")
            }
            Self::GameSet { game, now: false } => {
                write!(f, "The teacher has set the next game: {game}")
            }
            Self::GameLocked { game } => {
                write!(f, "That is called off: the teacher has locked the game to {game}.")
            }
            Self::Paired => f.write_str("The teacher has paired up the class."),
            Self::Renamed { real_name: Some(name) } => {
                write!(f, "The teacher has set your name: {name}")
            }
            Self::Renamed { real_name: None } => {
                f.write_str("The teacher has cleared your real name.")
            }
            Self::ChallengeOver { name, why } => match why {
                ChallengeEnd::Declined => write!(f, "{name} declined your challenge."),
                ChallengeEnd::Withdrawn => write!(f, "{name} has withdrawn their challenge."),
                ChallengeEnd::Expired => write!(f, "{name} did not answer your challenge."),
                ChallengeEnd::Unavailable => {
                    write!(f, "{name} can no longer take up your challenge.")
                }
            },
            Self::TurnWarning { seconds } => {
                write!(
                    f,
                    "Warning: you have {} left to move, or you lose on time.",
                    counted(*seconds, "second")
                )
            }
            Self::Dropped { name, seconds } => {
                write!(
                    f,
                    "{name} lost their connection. Waiting up to {} for them.",
                    counted(*seconds, "second")
                )
            }
            Self::Returned { name } => write!(f, "{name} is back."),
            Self::Left { name } => write!(f, "{name} has left."),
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
            Self::RoomClosed => "The teacher has closed the room to newcomers. Goodbye.",
            Self::ServerFull => "Sorry, the server is full. Please try again in a moment.",
            Self::AddressFull => "Sorry, there are too many connections from your address. Please try again in a moment.",
            Self::WrongProtocol => "This port is nimd, a text game of Nim: connect to it with nc or telnet.",
            Self::BadMessage => "A message was malformed or larger than 4 KiB, so the connection is closing.",
            Self::LongNegotiation => "A telnet subnegotiation ran past 1 KiB, so the connection is closing.",
        })
    }
}

fn write_roll(f: &mut Formatter<'_>, roll: &Roll) -> fmt::Result {
    write!(f, "{} here:", counted(roll.here as u64, "player"))?;
    for entry in &roll.players {
        write!(f, "\n  {:<24} ", entry.who.to_string())?;
        match &entry.activity {
            Activity::Starting { game } => write!(f, "starting {game}"),
            Activity::Playing { game, opponent: None } => write!(f, "playing {game}"),
            Activity::Playing { opponent: Some(name), .. } => write!(f, "in a match with {name}"),
            Activity::Waiting { game, opponent: None } => {
                write!(f, "waiting for a match of {game}")
            }
            Activity::Waiting { opponent: Some(name), .. } => write!(f, "challenging {name}"),
            Activity::Watching { watching } => write!(f, "watching {watching}"),
            Activity::Menu => f.write_str("between games"),
            Activity::Dropped | Activity::Left => f.write_str("away"),
        }?;
    }
    if roll.page < roll.pages {
        write!(f, "\nPage {} of {}. For more, type: who {}", roll.page, roll.pages, roll.page + 1)?;
    }
    Ok(())
}

fn write_scores(f: &mut Formatter<'_>, Scores { people, bots, you }: &Scores) -> fmt::Result {
    writeln!(f, "Computer {}, Class {}", people.tally.computer, people.tally.class)?;
    for (rank, leader) in (1..).zip(&people.leaders) {
        writeln!(
            f,
            "{rank:>3}. {:<24} {}",
            leader.who.to_string(),
            counted(leader.points, "point")
        )?;
    }
    if people.leaders.is_empty() {
        writeln!(f, "No leaders yet. For a point, win a match, or the room's game without help.")?;
    }
    if bots.tally.computer + bots.tally.class + bots.tally.matches > 0 {
        writeln!(
            f,
            "Bots, scored apart: {} won and {} lost against the computer",
            bots.tally.class, bots.tally.computer
        )?;
    }
    for (rank, leader) in (1..).zip(bots.leaders.iter().take(BOT_LEADERS)) {
        writeln!(
            f,
            "{rank:>3}. {:<24} {}",
            leader.who.to_string(),
            counted(leader.points, "point")
        )?;
    }
    write!(
        f,
        "You: {}, {}, {}",
        counted(you.games, "game"),
        counted(you.wins, "win"),
        counted(you.points, "point")
    )
}
