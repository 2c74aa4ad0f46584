//! All that the teacher can know of one player, on one screen.

use super::directory::Directory;
use super::replay::table_of_games;
use super::words::{Outcome, WIDTH, doing, standing, trouble};
use crate::dialogue::Follower;
use crate::hub::Hub;
use crate::protocol::{Client, MessageWriter};
use crate::room::{Name, PlayerRow, Room, TeacherError};
use crate::text::{counted, fill};

const GAMES_LISTED: usize = 8;

/// The row of the player whom the teacher has named.
pub fn find(hub: &Hub, typed: &str) -> anyhow::Result<PlayerRow> {
    let name = Directory::of(hub).find(typed)?;
    let row = hub.read(|room| room.player_row(name));
    Ok(row.ok_or_else(|| TeacherError::NoSuchPlayer(name.to_string()))?)
}

pub fn show(hub: &Hub, typed: &str) -> Outcome {
    let row = find(hub, typed)?;
    let name = row.entry.who.name;
    let parts = [
        fill(&heading(&row), WIDTH, 2),
        position(hub, name),
        fill(&results(&row), WIDTH, 2),
        skills(hub, name),
        recent_games(hub, name),
    ];
    Ok(parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n"))
}

/// Who they are, and what they are doing.
pub fn heading(row: &PlayerRow) -> String {
    let id = row.id.as_ref().map(|id| format!(", id {id}")).unwrap_or_default();
    let stuck = row.stuck.as_ref().map(|stuck| format!("; {}", trouble(stuck))).unwrap_or_default();
    format!("{}{id}: {}{stuck}", row.entry.who, doing(&row.entry))
}

/// What a watcher would be shown first. It is empty unless a game is going on.
fn position(hub: &Hub, name: Name) -> String {
    let mut out = MessageWriter::new(Client::Terminal, false);
    Follower::begin(name, hub, &mut out);
    out.take().trim_end().to_owned()
}

fn results(row: &PlayerRow) -> String {
    let score = row.score;
    format!(
        "Results: {}, {}, {}; {} thrown away",
        counted(score.games, "game"),
        counted(score.wins, "win"),
        counted(score.points, "point"),
        counted(score.thrown_away, "win"),
    )
}

fn skills(hub: &Hub, name: Name) -> String {
    let report = hub.read(|room| room.progress_of(name));
    let begun = report.iter().flat_map(|report| &report.skills).filter(|skill| skill.attempts > 0);
    let lines: Vec<_> = begun
        .map(|skill| {
            let standing = standing(skill.standing);
            format!(
                "Skill {}: {standing}, {} of {} solved",
                skill.skill, skill.solved, skill.attempts
            )
        })
        .collect();
    if lines.is_empty() { "Skills: none begun".to_owned() } else { lines.join("\n") }
}

fn recent_games(hub: &Hub, name: Name) -> String {
    let mut games = hub.read(Room::recent_games);
    games.retain(|game| game.card.players.iter().flatten().any(|who| who.name == name));
    games.truncate(GAMES_LISTED);
    table_of_games(hub, &games).draw_or("None of the recent games is theirs")
}
