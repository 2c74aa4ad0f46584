//! The controls that act on the whole room.

use super::{Answer, Body, Shared, lesson_of, read_game, teach};
use crate::room::{GameId, Receipt, Room, SwitchChange, TeacherAction, When};
use crate::web::Site;
use axum::extract::{Query, State};
use axum::response::IntoResponse;
use axum::routing::{get, post, put};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::json;
use std::sync::Arc;

pub fn routes() -> Router<Arc<Site>> {
    Router::new()
        .route("/lesson", get(show_lesson).patch(switch))
        .route("/new-lesson", post(new_lesson))
        .route("/game", get(describe).post(set_game))
        .route("/pair", post(pair))
        .route("/announce", post(announce))
        .route("/reset-scores", post(reset_scores))
        .route("/games", get(recent_games))
        .route("/replay", put(show_replay).delete(end_replay))
}

async fn show_lesson(State(site): Shared) -> Answer {
    Ok(lesson_of(&site))
}

async fn new_lesson(State(site): Shared) -> Answer {
    teach(&site, TeacherAction::NewLesson)
}

async fn reset_scores(State(site): Shared) -> Answer {
    teach(&site, TeacherAction::ResetScores)
}

async fn recent_games(State(site): Shared) -> Answer {
    Ok(Json(site.hub.read(Room::recent_games)).into_response())
}

async fn end_replay(State(site): Shared) -> Answer {
    teach(&site, TeacherAction::EndReplay)
}

async fn switch(State(site): Shared, Body(change): Body<SwitchChange>) -> Answer {
    teach(&site, TeacherAction::Switch(change))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SetGame {
    game: String,
    #[serde(default)]
    when: When,
    lock: Option<bool>,
}

async fn set_game(
    State(site): Shared,
    Body(SetGame { game, when, lock }): Body<SetGame>,
) -> Answer {
    teach(&site, TeacherAction::SetGame { game: read_game(&game)?, when, lock })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Named {
    game: Option<String>,
}

/// What a description means, and the match that it would make. It changes nothing.
async fn describe(Query(Named { game }): Query<Named>) -> Answer {
    let game = read_game(&game.unwrap_or_default())?;
    let about = game.describe(false);
    let for_match = game.for_match();
    Ok(Json(json!({ "game": game, "about": about, "match_game": for_match })).into_response())
}

async fn pair(State(site): Shared, Body(Named { game }): Body<Named>) -> Answer {
    let named = game.as_deref().map(read_game).transpose()?;
    let Receipt::Paired { game, matches, odd } = site.hub.teach(TeacherAction::PairUp(named))?
    else {
        return Ok(lesson_of(&site));
    };
    Ok(Json(json!({ "matches": matches, "against_computer": odd, "game": game })).into_response())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Announce {
    text: String,
}

async fn announce(State(site): Shared, Body(Announce { text }): Body<Announce>) -> Answer {
    teach(&site, TeacherAction::Announce(text))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ShowReplay {
    id: GameId,
    #[serde(default)]
    step: usize,
}

async fn show_replay(
    State(site): Shared,
    Body(ShowReplay { id, step }): Body<ShowReplay>,
) -> Answer {
    teach(&site, TeacherAction::ShowReplay(id, step))
}
