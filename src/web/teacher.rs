//! The teacher's JSON API. `guard` has checked the token before any of this runs.

use super::{Failure, Site};
use crate::game::Spec;
use crate::record::{Export, Format, Grouping, Runs};
use crate::room::{LessonChange, TeacherError, When};
use axum::extract::{FromRequest, Path, Query, Request, State};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, patch, post, put};
use axum::{Json, Router};
use bytes::Bytes;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use std::sync::Arc;

type Shared = State<Arc<Site>>;
type Reply = Result<Response, Failure>;

pub fn routes() -> Router<Arc<Site>> {
    Router::new()
        .route("/lesson", get(async |State(site): Shared| lesson(&site)).patch(change_lesson))
        .route("/game", post(set_game))
        .route("/pair", post(pair))
        .route("/announce", post(announce))
        .route("/reset-scores", post(reset_scores))
        .route("/players", get(async |State(site): Shared| Json(site.room.students())))
        .route("/players/{name}", patch(rename).delete(remove))
        .route("/games", get(async |State(site): Shared| Json(site.room.recent_games())))
        .route("/replay", put(show_replay).delete(end_replay))
        .route("/export.csv", get(export))
}

/// JSON whatever the `Content-Type`, so that a plain `curl -d` works. No body reads as `{}`.
struct Body<T>(T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, state: &S) -> Result<Self, Failure> {
        let bytes = Bytes::from_request(request, state)
            .await
            .map_err(|why| Failure(why.status(), why.body_text()))?;
        let json = serde_json::from_slice(if bytes.is_empty() { b"{}" } else { &bytes });
        json.map(Self).map_err(|why| {
            Failure(StatusCode::BAD_REQUEST, format!("The JSON body is wrong: {why}"))
        })
    }
}

impl From<TeacherError> for Failure {
    fn from(error: TeacherError) -> Self {
        let status = match error {
            TeacherError::NotFound(_) => StatusCode::NOT_FOUND,
            TeacherError::Invalid(_) => StatusCode::BAD_REQUEST,
            TeacherError::Classic(_) => StatusCode::CONFLICT,
        };
        Self(status, error.to_string())
    }
}

/// A change is answered with the lesson as it then stands.
fn lesson(site: &Site) -> Reply {
    Ok(Json(site.room.lesson()).into_response())
}

fn read_game(description: &str) -> Result<Spec, TeacherError> {
    Ok(description.parse()?)
}

async fn change_lesson(State(site): Shared, Body(change): Body<LessonChange>) -> Reply {
    site.room.change_lesson(&change);
    lesson(&site)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SetGame {
    game: String,
    #[serde(default)]
    when: When,
    lock: Option<bool>,
}

async fn set_game(State(site): Shared, Body(SetGame { game, when, lock }): Body<SetGame>) -> Reply {
    site.room.set_game(read_game(&game)?, when, lock)?;
    lesson(&site)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Pair {
    game: Option<String>,
}

async fn pair(State(site): Shared, Body(Pair { game }): Body<Pair>) -> Reply {
    let (matches, odd) = site.room.pair(game.as_deref().map(read_game).transpose()?)?;
    Ok(Json(json!({ "matches": matches, "against_computer": odd })).into_response())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Announce {
    text: String,
}

async fn announce(State(site): Shared, Body(Announce { text }): Body<Announce>) -> Reply {
    site.room.announce(&text)?;
    lesson(&site)
}

async fn reset_scores(State(site): Shared) -> Reply {
    site.room.reset_scores();
    lesson(&site)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rename {
    real_name: String,
}

async fn rename(
    State(site): Shared,
    Path(name): Path<String>,
    Body(Rename { real_name }): Body<Rename>,
) -> Reply {
    site.room.rename_player(&name, &real_name)?;
    lesson(&site)
}

async fn remove(State(site): Shared, Path(name): Path<String>) -> Reply {
    site.room.remove_player(&name)?;
    lesson(&site)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ShowReplay {
    id: u64,
    #[serde(default)]
    step: usize,
}

async fn show_replay(
    State(site): Shared,
    Body(ShowReplay { id, step }): Body<ShowReplay>,
) -> Reply {
    site.room.show_replay(id, step)?;
    lesson(&site)
}

async fn end_replay(State(site): Shared) -> Reply {
    site.room.end_replay();
    lesson(&site)
}

#[derive(Deserialize)]
struct ExportOptions {
    #[serde(default)]
    by: Grouping,
    #[serde(default)]
    bots: bool,
}

async fn export(
    State(site): Shared,
    Query(ExportOptions { by, bots }): Query<ExportOptions>,
) -> Reply {
    let Some(recorder) = &site.room.recorder else {
        return Err(Failure(
            StatusCode::CONFLICT,
            "There are no records. Start nimd with --classroom or --db.".into(),
        ));
    };
    let (path, run) = (recorder.path.clone(), recorder.run);
    let write = move || -> anyhow::Result<Vec<u8>> {
        let mut csv = Vec::new();
        Export { by, runs: Runs::One(run), format: Format::Csv, bots }
            .read(&path)?
            .write(&mut csv)?;
        Ok(csv)
    };
    let csv = tokio::task::spawn_blocking(write).await.unwrap_or_else(|failed| Err(failed.into()));
    let csv = csv.map_err(|why| Failure(StatusCode::INTERNAL_SERVER_ERROR, why.to_string()))?;
    let attachment = format!("attachment; filename=\"nimd-run-{run}.csv\"");
    Ok((
        [(CONTENT_TYPE, "text/csv; charset=utf-8".to_owned()), (CONTENT_DISPOSITION, attachment)],
        csv,
    )
        .into_response())
}
