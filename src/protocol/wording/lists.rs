//! The words of `who` and `scores`.

use crate::room::{Doing, Entry, LeagueView, PlayerList, Scores};
use crate::text::counted;
use std::fmt::{self, Formatter};

/// Of the bots' leaders, fewer are listed, so that both lists fit a screen.
pub(super) const BOT_LEADERS: usize = 3;

pub(super) fn write_player_list(f: &mut Formatter<'_>, list: &PlayerList) -> fmt::Result {
    write!(f, "{}:", players_here(list))?;
    for entry in &list.players {
        write!(f, "\n  {:<24} {}", entry.who.to_string(), activity(entry))?;
    }
    if list.page < list.pages {
        write!(f, "\n{}. For more, type: who {}", page_of(list.page, list.pages), list.page + 1)?;
    }
    Ok(())
}

pub(super) fn players_here(list: &PlayerList) -> String {
    format!("{} here", counted(list.here as u64, "player"))
}

pub(super) fn page_of(page: usize, pages: usize) -> String {
    format!("Page {page} of {pages}")
}

/// What a player is doing, as the other players are told it.
pub(super) fn activity(entry: &Entry) -> String {
    if let Some(skill) = entry.practising {
        return format!("practising {skill}");
    }
    let game = entry.title.as_ref().map(ToString::to_string).unwrap_or_default();
    match &entry.doing {
        Doing::Starting { .. } => format!("starting {game}"),
        Doing::Playing { opponent: None, .. } => format!("playing {game}"),
        Doing::Playing { opponent: Some(name), .. } => format!("in a match with {name}"),
        Doing::Waiting { opponent: None, .. } => format!("waiting for a match of {game}"),
        Doing::Waiting { opponent: Some(name), .. } => format!("challenging {name}"),
        Doing::Watching { watching } => format!("watching {watching}"),
        Doing::Menu => "between games".to_owned(),
        Doing::Dropped | Doing::Left | Doing::Absent | Doing::Removed => "away".to_owned(),
    }
}

pub(super) fn write_scores(f: &mut Formatter<'_>, scores: &Scores) -> fmt::Result {
    let Scores { people, bots, you, for_a_point } = scores;
    writeln!(f, "Computer {}, Class {}", people.tally.computer, people.tally.class)?;
    write_leaders(f, people, usize::MAX)?;
    if people.leaders.is_empty() {
        writeln!(f, "No leaders yet. {for_a_point}")?;
    }
    if !bots.tally.is_empty() {
        let won = bots.tally.class;
        let lost = bots.tally.computer;
        writeln!(f, "Bots, scored apart: {won} won and {lost} lost against the computer")?;
    }
    write_leaders(f, bots, BOT_LEADERS)?;
    let games = counted(you.games, "game");
    let wins = counted(you.wins, "win");
    write!(f, "You: {games}, {wins}, {}", counted(you.points, "point"))
}

fn write_leaders(f: &mut Formatter<'_>, league: &LeagueView, most: usize) -> fmt::Result {
    for (rank, leader) in (1..).zip(league.leaders.iter().take(most)) {
        let points = counted(leader.points, "point");
        writeln!(f, "{rank:>3}. {:<24} {points}", leader.who.to_string())?;
    }
    Ok(())
}
