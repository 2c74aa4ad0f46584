//! The words of `who` and `scores`.

use crate::room::{Doing, LeagueView, PlayerList, Scores};
use crate::text::counted;
use std::fmt::{self, Formatter};

/// Of the bots' leaders, fewer are listed, so that both lists fit a screen.
const BOT_LEADERS: usize = 3;

pub(super) fn write_player_list(f: &mut Formatter<'_>, list: &PlayerList) -> fmt::Result {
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
    (1..).zip(league.leaders.iter().take(most)).try_for_each(|(rank, leader)| {
        let points = counted(leader.points, "point");
        writeln!(f, "{rank:>3}. {:<24} {points}", leader.who.to_string())
    })
}
