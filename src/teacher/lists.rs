//! The console's lists of players, as tables.

use super::table::Table;
use super::{Outcome, activities};
use crate::game::practice::{Skill, Standing};
use crate::hub::Hub;
use crate::room::{Doing, Entry, PlayerRow, Room, Stuck, TeacherError, Who};
use crate::text::{fill, tidy};

fn real_name(who: &Who) -> String {
    who.real_name.as_deref().unwrap_or(if who.bot { "(a bot)" } else { "" }).to_owned()
}

fn is_here(row: &PlayerRow) -> bool {
    !matches!(row.entry.doing, Doing::Dropped | Doing::Left | Doing::Absent | Doing::Removed)
}

fn doing(Entry { doing, title, practising, .. }: &Entry) -> String {
    let game = title.as_ref().map(ToString::to_string).unwrap_or_default();
    match (doing, practising) {
        (_, Some(skill)) => format!("practice {skill}"),
        (Doing::Starting { .. }, _) => format!("starting {game}"),
        (Doing::Playing { opponent: None, .. }, _) => game,
        (Doing::Playing { opponent: Some(opponent), .. }, _) => format!("against {opponent}"),
        (Doing::Waiting { .. }, _) => "waiting for a match".to_owned(),
        (Doing::Watching { watching }, _) => format!("watching {watching}"),
        (Doing::Menu, _) => "between games".to_owned(),
        (Doing::Dropped, _) => "cut off".to_owned(),
        (Doing::Left, _) => "has left".to_owned(),
        (Doing::Absent, _) => "has not come".to_owned(),
        (Doing::Removed, _) => "removed".to_owned(),
    }
}

fn trouble(stuck: &Stuck) -> String {
    let clock = |seconds: &u64| format!("{}:{:02}", seconds / 60, seconds % 60);
    match stuck {
        Stuck::NoMove { seconds } => format!("no move for {}", clock(seconds)),
        Stuck::NotStarted { seconds } => format!("not started for {}", clock(seconds)),
        Stuck::NoOpponent { seconds } => format!("no opponent for {}", clock(seconds)),
        Stuck::Slips { slips } => format!("{slips} mistakes, no win"),
        Stuck::Practice { skill } => format!("stuck on {skill}"),
    }
}

pub fn students(hub: &Hub, word: &str) -> Outcome {
    let (wanted, mut rows) = (tidy(word).to_lowercase(), hub.player_rows(false));
    rows.retain(|PlayerRow { entry, id, .. }| {
        format!("{} {}", entry.who, id.as_deref().unwrap_or("")).to_lowercase().contains(&wanted)
    });
    rows.sort_by_key(|row| (row.stuck.is_none(), row.entry.who.bot));
    let mut table = Table::new(["Name", "Real name", "Doing", "Games", "Wins", "Points"]);
    for PlayerRow { entry, score, stuck, .. } in &rows {
        table.push([
            entry.who.name.to_string(),
            real_name(&entry.who),
            stuck.as_ref().map_or_else(|| doing(entry), trouble),
            score.games.to_string(),
            score.wins.to_string(),
            score.points.to_string(),
        ]);
    }
    Ok(table.or(if word.is_empty() { "Nobody is here" } else { "No name or id has that in it" }))
}

/// A table of the rows that `is_listed` picks.
fn picked(rows: Vec<PlayerRow>, is_listed: impl Fn(&PlayerRow) -> bool) -> Table<5> {
    let mut table = Table::new(["Name", "Real name", "Id", "Doing", "Trouble"]);
    for PlayerRow { entry, id, stuck, .. } in rows.into_iter().filter(is_listed) {
        table.push([
            entry.who.name.to_string(),
            real_name(&entry.who),
            id.unwrap_or_default(),
            doing(&entry),
            stuck.as_ref().map(trouble).unwrap_or_default(),
        ]);
    }
    table
}

pub fn stuck(hub: &Hub) -> Outcome {
    Ok(picked(hub.player_rows(false), |row| row.stuck.is_some()).or("Nobody is stuck"))
}

pub fn absent(hub: &Hub) -> Outcome {
    let table = picked(hub.player_rows(false), |row| row.student && !is_here(row));
    Ok(table.or("Nobody on a roster is absent"))
}

pub fn removed(hub: &Hub) -> Outcome {
    let table = picked(hub.player_rows(true), |row| matches!(row.entry.doing, Doing::Removed));
    Ok(table.or("Nobody has been removed"))
}

pub fn skills(hub: &Hub) -> Outcome {
    let [a, b, c, d] = Skill::ALL.map(Skill::name);
    let mut table = Table::new(["Name", "Real name", a, b, c, d]);
    for PlayerRow { entry: Entry { who, .. }, skills, .. } in hub.player_rows(false) {
        let Some(skills) = skills else { continue };
        let [a, b, c, d] = skills.map(|standing| match standing {
            Standing::NotBegun => "-".to_owned(),
            Standing::Trying => "trying".to_owned(),
            Standing::Stuck => "stuck".to_owned(),
            Standing::Mastered => "mastered".to_owned(),
        });
        table.push([who.name.to_string(), real_name(&who), a, b, c, d]);
    }
    Ok(table.or("Nobody has practised yet"))
}

pub fn standings(hub: &Hub) -> Outcome {
    let view = hub.read(Room::tournament_view).ok_or(TeacherError::NoTournament)?;
    let mut table = Table::new(["Place", "Name", "Real name", "Score", "Tie-break"]);
    for row in &view.standings {
        table.push([
            row.place.to_string(),
            row.who.name.to_string(),
            real_name(&row.who),
            row.points.to_string(),
            row.opponents_points.to_string(),
        ]);
    }
    // Below the table, so that it stays on the screen however long that is.
    let mut lines = vec![table.or("Nobody is in the table"), activities::progress(&view.summary)];
    for pairing in view.pairings.iter().filter(|pairing| !pairing.finished).take(PAIRS_LISTED) {
        let ([one, other], [wins, losses]) = (pairing.players, pairing.wins);
        let away: String = pairing.away.iter().map(|name| format!("; {name} is away")).collect();
        lines.push(fill(&format!("  {one} {wins}, {other} {losses}{away}"), 79, 4));
    }
    Ok(lines.join("\n"))
}

/// The stragglers matter only once there are few of them.
const PAIRS_LISTED: usize = 5;
