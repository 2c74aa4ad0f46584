//! Finished games, and stepping through one on the board.

use super::table::Table;
use super::words::Outcome;
use crate::hub::Hub;
use crate::room::{Card, GameId, RecentGame, Replay, Room, TeacherAction};
use anyhow::{Context, ensure};

/// With the heading and the prompt, this many fit a screen.
const LISTED: usize = 20;
const NO_GAMES: &str = "No game has been finished yet";
const NO_REPLAY: &str = "No replay is on the board. Type replay to begin one.";

fn player(card: &Card, side: usize) -> String {
    card.players[side].as_ref().map_or("the computer".to_owned(), |who| who.name.to_string())
}

pub fn games(hub: &Hub) -> Outcome {
    let mut games = hub.read(Room::recent_games);
    games.truncate(LISTED);
    Ok(table_of_games(hub, &games).draw_or(NO_GAMES))
}

/// With a roster, players go by their real names.
pub fn table_of_games(hub: &Hub, games: &[RecentGame]) -> Table {
    let has_roster = hub.read(Room::has_roster);
    let name_of = |card: &Card, side: usize| {
        let real_name = card.players[side].as_ref().and_then(|who| who.real_name.as_deref());
        match real_name {
            Some(real_name) if has_roster => real_name.to_owned(),
            _ => player(card, side),
        }
    };
    let mut table = Table::new(["Number", "Game", "Players", "Won by"]);
    for RecentGame { card, .. } in games {
        let players = format!("{}, {}", name_of(card, 0), name_of(card, 1));
        let winner = card.winner.map_or("nobody".to_owned(), |side| name_of(card, side));
        table.push([card.id.0.to_string(), card.title.clone(), players, winner]);
    }
    table
}

pub fn begin(hub: &Hub, argument: &str) -> Outcome {
    let is_sure = argument.ends_with("anyway");
    let number = argument.trim_end_matches("anyway").trim();
    let games = hub.read(Room::recent_games);
    let id = if number.is_empty() {
        // The latest game that gives nothing away is preferred to the very latest.
        let harmless = games.iter().find(|game| is_sure || !game.secret);
        harmless.or(games.first()).with_context(|| format!("{NO_GAMES}."))?.card.id
    } else {
        GameId(number.parse().ok().context("Give a game's number. Type games to see them.")?)
    };
    ensure!(
        is_sure || !games.iter().any(|game| game.card.id == id && game.secret),
        "That gives away the hidden tree. To show it, type: replay {} anyway",
        id.0
    );
    let Replay { card, .. } = show(hub, id, 0)?;
    let one = player(&card, 0);
    let other = player(&card, 1);
    Ok(format!(
        "Replaying game {}, {}: {one} against {other}\nType step, and then Enter for each further move; back; or replay off",
        id.0, card.title
    ))
}

/// Moves the replay on by some moves, or back.
pub fn advance(hub: &Hub, by: isize) -> Outcome {
    let Replay { card, steps, .. } = hub.read(Room::lesson_view).replay.context(NO_REPLAY)?;
    let step = card.moves.checked_add_signed(by).context("The replay is at its start.")?;
    ensure!(step <= steps, "The replay is at its end. Type replay off, or back.");
    let Replay { card, last, .. } = show(hub, card.id, step)?;
    let Some(last) = last else { return Ok(format!("At the start of {}", card.title)) };
    let mut text = format!("Move {step} of {steps}, by {}: {}", player(&card, last.by), last.text);
    if let Some(better) = last.better {
        text += &format!("\nThat gives the win away; {better} keeps it");
    }
    Ok(text)
}

fn show(hub: &Hub, id: GameId, step: usize) -> anyhow::Result<Replay> {
    hub.teach(TeacherAction::ShowReplay(id, step))?;
    hub.read(Room::lesson_view).replay.context(NO_REPLAY)
}

pub fn end(hub: &Hub) -> Outcome {
    hub.teach(TeacherAction::EndReplay)?;
    Ok("The replay is off the board".to_owned())
}
