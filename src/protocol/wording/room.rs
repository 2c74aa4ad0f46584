//! The words of everything outside a game.

use super::game::write_welcome;
use super::help::{write_help, write_menu};
use crate::game::Side;
use crate::game::english::{RulesLine, handout};
use crate::game::practice::Introduction;
use crate::protocol::message::{Client, Farewell, Info, Message, Prompt};
use crate::protocol::problem::Problem;
use crate::protocol::writer::Wording;
use crate::room::{
    Award, ChallengeEnd, ChallengeView, Doing, LeagueView, Notice, PlayerList, ROOM_CLOSED, Scores,
};
use crate::text::counted;
use std::fmt::{self, Display, Formatter};

/// Of the bots' leaders, fewer are listed, so that both lists fit a screen.
const BOT_LEADERS: usize = 3;

impl Wording for Message<'_> {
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
            // The banner above it shows a newer code, which has just stopped working.
            Self::Hello { name, resume, resumed: true, real_name, student, .. } => {
                write!(f, "Welcome back, {name}. Next time too, type: resume {resume}")?;
                // Name the owner, because paper slips get handed to the wrong student.
                let owner = real_name.filter(|_| *student);
                owner.map_or(Ok(()), |owner| write!(f, "\nThis code belongs to {owner}."))
            }
            Self::Hello { name, resume, client, has_roster, student, .. } => {
                if *client != Client::Terminal {
                    writeln!(f, "This is nimd, and you are {name}.")?;
                }
                if *client == Client::Socket {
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
            Self::Goodbye { reason, resume: None } => reason.fmt(f),
            Self::Goodbye { reason, resume: Some(code) } => write!(
                f,
                "{reason}\nYour place is kept. When it is back, connect and type: resume {code}"
            ),
        }
    }
}

impl Display for ChallengeView {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { by, game, rematch, gives_up_game, .. } = self;
        let starter = if game.first == Side::Host { "you" } else { "they" };
        let wish = if *rematch { "wants a rematch of" } else { "challenges you to" };
        let cost = if *gives_up_game { ", which gives up your game," } else { "" };
        writeln!(f, "{by} {wish} {}; {starter} would start.", game.between_equals())?;
        write!(f, "Type accept{cost} or decline.")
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
            Self::Award { award, for_a_point } => match award {
                Award::Point => f.write_str("That earns you a point."),
                Award::Assisted => {
                    f.write_str("You had help with that game, so it earns no point.")
                }
                Award::OtherGame => f.write_str(for_a_point),
                Award::WonBefore => f.write_str("You have had the point for that win already."),
                Award::BeatABot => f.write_str("Beating a bot earns no point."),
                Award::TooFast => f.write_str(
                    "You are finishing games very fast, so that one does not count for the class.",
                ),
            },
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

impl Display for Notice {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Announcement { announcement } => write!(f, "Teacher: {announcement}"),
            Self::AnnouncementCleared => Ok(()),
            Self::Challenged(challenge) => challenge.fmt(f),
            Self::PlayedAsGuest { name } => write!(
                f,
                "What you did just now is kept as the guest {name}'s. \
                 To have it count as yours, give your teacher that name."
            ),
            Self::SignedIn { guest, name } => {
                write!(f, "Your opponent {guest} has signed in, and is now {name}.")
            }
            Self::ProgressNotKept { has_roster: true } => f.write_str(
                "A guest's progress is not kept for another day. To keep yours, type your code.",
            ),
            Self::ProgressNotKept { has_roster: false } => {
                f.write_str("You are a guest here, so your progress is not kept for another day.")
            }
            Self::GameExpired { game } => {
                write!(f, "You were away for too long, so your game of {} was ended.", game.title())
            }
            Self::OfferLost { game } => {
                let game = game.between_equals();
                write!(f, "You are no longer waiting for a match of {game}: you were cut off.")
            }
            Self::Paused => f.write_str("The teacher has paused the room. What you type is kept."),
            Self::Unpaused => f.write_str("The pause is over."),
            Self::GameSet { game, now: true } => {
                write!(f, "The teacher has started everyone on {}.", game.title())
            }
            Self::GameSet { game, now: false } => {
                write!(f, "The teacher has set the next game: {}", game.title())
            }
            Self::GameLocked { game } => {
                write!(
                    f,
                    "That is called off: the teacher has locked the game to {}.",
                    game.title()
                )
            }
            Self::PracticeSet { skill: None } => {
                f.write_str("The teacher has started everyone on practice.")
            }
            Self::PracticeSet { skill: Some(skill) } => {
                write!(f, "The teacher has started everyone on practice {skill}.")
            }
            Self::PracticeLocked => {
                f.write_str("That is called off: the teacher has locked the room to practice.")
            }
            Self::Progress(report) => report.fmt(f),
            // The status that follows says which round.
            Self::RoundBegins => Ok(()),
            Self::Tournament(status) => status.fmt(f),
            Self::Learned(lesson) => lesson.fmt(f),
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
                ChallengeEnd::Lapsed => write!(f, "The challenge from {name} has run out."),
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
            Self::Dropped { name, seconds: None } => write!(
                f,
                "{name} is not back since the server restarted. \
                 Your match waits for them, or for the teacher."
            ),
            Self::Dropped { name, seconds: Some(seconds) } => {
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

fn write_player_list(f: &mut Formatter<'_>, list: &PlayerList) -> fmt::Result {
    write!(f, "{} here:", counted(list.here as u64, "player"))?;
    for entry in &list.players {
        write!(f, "\n  {:<24} ", entry.who.to_string())?;
        if let Some(skill) = entry.practising {
            write!(f, "practising {skill}")?;
            continue;
        }
        let game = entry.title.as_ref().map(ToString::to_string).unwrap_or_default();
        match &entry.doing {
            Doing::Starting { .. } => write!(f, "starting {game}"),
            Doing::Playing { opponent: None, .. } => write!(f, "playing {game}"),
            Doing::Playing { opponent: Some(name), .. } => write!(f, "in a match with {name}"),
            Doing::Waiting { opponent: None, .. } => write!(f, "waiting for a match of {game}"),
            Doing::Waiting { opponent: Some(name), .. } => write!(f, "challenging {name}"),
            Doing::Watching { watching } => write!(f, "watching {watching}"),
            Doing::Menu => f.write_str("between games"),
            Doing::Dropped | Doing::Left | Doing::Absent | Doing::Removed => f.write_str("away"),
        }?;
    }
    if list.page < list.pages {
        write!(f, "\nPage {} of {}. For more, type: who {}", list.page, list.pages, list.page + 1)?;
    }
    Ok(())
}

fn write_scores(f: &mut Formatter<'_>, scores: &Scores) -> fmt::Result {
    let Scores { people, bots, you, for_a_point } = scores;
    writeln!(f, "Computer {}, Class {}", people.tally.computer, people.tally.class)?;
    write_leaders(f, people, usize::MAX)?;
    if people.leaders.is_empty() {
        writeln!(f, "No leaders yet. {for_a_point}")?;
    }
    if !bots.tally.is_empty() {
        let (won, lost) = (bots.tally.class, bots.tally.computer);
        writeln!(f, "Bots, scored apart: {won} won and {lost} lost against the computer")?;
    }
    write_leaders(f, bots, BOT_LEADERS)?;
    let (games, wins) = (counted(you.games, "game"), counted(you.wins, "win"));
    write!(f, "You: {games}, {wins}, {}", counted(you.points, "point"))
}

fn write_leaders(f: &mut Formatter<'_>, league: &LeagueView, most: usize) -> fmt::Result {
    (1..).zip(league.leaders.iter().take(most)).try_for_each(|(rank, leader)| {
        let points = counted(leader.points, "point");
        writeln!(f, "{rank:>3}. {:<24} {points}", leader.who.to_string())
    })
}
