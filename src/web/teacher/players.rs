//! The list of players, and what can be done to one of them.

use super::{Answer, Body, Shared, run_blocking, teach};
use crate::room::{Name, PlayerRow, TeacherAction};
use crate::teacher::{doing, read_time, trouble};
use crate::web::Site;
use axum::extract::{Path, Query, State};
use axum::response::IntoResponse;
use axum::routing::{get, patch, post};
use axum::{Json, Router};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, json};
use std::sync::Arc;
use std::time::Duration;

pub fn routes() -> Router<Arc<Site>> {
    Router::new()
        .route("/players", get(list))
        .route("/players/{name}", patch(rename).delete(remove))
        .route("/players/{name}/merge", post(merge))
        .route("/remove-silent", post(remove_silent))
        .route("/clear-guests", post(clear_guests))
}

#[derive(Deserialize)]
struct Listing {
    #[serde(default)]
    removed: bool,
}

/// A row with the words that the teacher's prompt has for it, so that the console says the same.
#[derive(Serialize)]
struct WordedRow {
    #[serde(flatten)]
    row: PlayerRow,
    activity: String,
    trouble: Option<String>,
}

impl From<PlayerRow> for WordedRow {
    fn from(row: PlayerRow) -> Self {
        Self { activity: doing(&row.entry), trouble: row.stuck.as_ref().map(trouble), row }
    }
}

async fn list(State(site): Shared, Query(Listing { removed }): Query<Listing>) -> Answer {
    run_blocking(move || {
        let rows = site.hub.player_rows(removed).into_iter().map(WordedRow::from);
        Ok(Json(rows.collect::<Vec<_>>()).into_response())
    })
    .await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rename {
    real_name: String,
}

async fn rename(State(site): Shared, Path(name): Path<String>, Body(body): Body<Rename>) -> Answer {
    teach(&site, TeacherAction::Rename(Name::from_teacher(&name)?, body.real_name))
}

async fn remove(State(site): Shared, Path(name): Path<String>) -> Answer {
    teach(&site, TeacherAction::Remove(Name::from_teacher(&name)?))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Merge {
    into: String,
}

async fn merge(State(site): Shared, Path(guest): Path<String>, Body(body): Body<Merge>) -> Answer {
    teach(
        &site,
        TeacherAction::Merge {
            guest: Name::from_teacher(&guest)?,
            student: Name::from_teacher(&body.into)?,
        },
    )
}

async fn remove_silent(State(site): Shared) -> Answer {
    let removed = site.hub.teach(TeacherAction::RemoveSilent)?.count();
    Ok(Json(json!({ "removed": removed })).into_response())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ClearGuests {
    #[serde(default, deserialize_with = "read_within")]
    within: Option<Duration>,
}

/// Reads a time as the prompt does, so a bare number is asked for its unit here too.
pub(super) fn read_within<'de, D: Deserializer<'de>>(
    json: D,
) -> Result<Option<Duration>, D::Error> {
    let value = Value::deserialize(json)?;
    let typed = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    read_time(&typed).map(Some).map_err(serde::de::Error::custom)
}

async fn clear_guests(
    State(site): Shared,
    Body(ClearGuests { within }): Body<ClearGuests>,
) -> Answer {
    let removed = site.hub.teach(TeacherAction::ClearGuests(within))?.count();
    Ok(Json(json!({ "removed": removed })).into_response())
}
