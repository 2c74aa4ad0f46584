//! Finished games, and stepping through one on the board.

use super::Outcome;
use super::table::Table;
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
    let mut table = Table::new(["Number", "Game", "Players", "Won by"]);
    for RecentGame { card, .. } in hub.read(Room::recent_games).iter().take(LISTED) {
        let players = format!("{}, {}", player(card, 0), player(card, 1));
        let winner = card.winner.map_or("nobody".to_owned(), |side| player(card, side));
        table.push([card.id.0.to_string(), card.title.clone(), players, winner]);
    }
    Ok(table.or(NO_GAMES))
}

pub fn begin(hub: &Hub, argument: &str) -> Outcome {
    let (number, is_sure) = match argument.strip_suffix("anyway") {
        Some(number) => (number.trim(), true),
        None => (argument, false),
    };
    let games = hub.read(Room::recent_games);
    let id = match number {
        "" => {
            let latest = games.iter().min_by_key(|game| game.secret && !is_sure);
            latest.with_context(|| format!("{NO_GAMES}."))?.card.id
        }
        _ => GameId(number.parse().ok().context("Give a game's number. Type games to see them.")?),
    };
    ensure!(
        is_sure || !games.iter().any(|game| game.card.id == id && game.secret),
        "That gives away the hidden tree. To show it, type: replay {} anyway",
        id.0
    );
    let Replay { card, .. } = show(hub, id, 0)?;
    let (one, other) = (player(&card, 0), player(&card, 1));
    Ok(format!(
        "Replaying game {}, {}: {one} against {other}\nType step for each move, back, or replay off",
        id.0, card.title
    ))
}

pub fn step(hub: &Hub, by: isize) -> Outcome {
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
