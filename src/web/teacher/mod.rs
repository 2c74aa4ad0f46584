//! The teacher's JSON API. `guard` has checked the token before any of this runs.

mod activities;
mod captions;
mod lesson;
mod players;
mod preview;
mod roster;

use super::{Answer, Failure, MAX_MESSAGE, Site, run_blocking};
use crate::game::Spec;
use crate::record::{Health, Recorder};
use crate::room::{LessonView, Room, TeacherAction, TeacherError};
use axum::extract::rejection::BytesRejection;
use axum::extract::{FromRequest, Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use bytes::Bytes;
use captions::LessonCaptions;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::sync::Arc;

type Shared = State<Arc<Site>>;

pub fn routes() -> Router<Arc<Site>> {
    lesson::routes()
        .merge(activities::routes())
        .merge(players::routes())
        .merge(preview::routes())
        .merge(roster::routes())
        .merge(super::export::routes())
}

/// JSON whatever the `Content-Type`, so that a plain `curl -d` works. No body reads as `{}`.
struct Body<T>(T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, state: &S) -> Result<Self, Failure> {
        let bytes = Bytes::from_request(request, state).await.map_err(refuse_body)?;
        let json: &[u8] = if bytes.is_empty() { b"{}" } else { &bytes };
        serde_json::from_slice(json).map(Self).map_err(refuse_json)
    }
}

fn refuse_body(why: BytesRejection) -> Failure {
    let reason = match why.status() {
        StatusCode::PAYLOAD_TOO_LARGE => {
            format!("A request's body can have at most {MAX_MESSAGE} bytes.")
        }
        _ => why.body_text(),
    };
    Failure(why.status(), reason)
}

fn refuse_json(why: serde_json::Error) -> Failure {
    let text = why.to_string();
    let place = format!(" at line {} column {}", why.line(), why.column());
    // A wrong value may come from a field of the console, whose reader has written no JSON.
    let reason = match text.strip_suffix(&place) {
        Some(plain) if why.is_data() => plain.to_owned(),
        _ => format!("The JSON body is wrong: {text}"),
    };
    Failure(StatusCode::BAD_REQUEST, reason)
}

impl From<TeacherError> for Failure {
    fn from(error: TeacherError) -> Self {
        use TeacherError as E;
        let status = match error {
            E::NoSuchPlayer(_) | E::NoSuchGame(_) | E::NoTournament => StatusCode::NOT_FOUND,
            E::BadGame(_)
            | E::BadName(_)
            | E::BadRounds
            | E::AnnouncementTooLong
            | E::AnnouncementBlank
            | E::AnnouncementHasCode
            | E::NotAStudent(_)
            | E::NotAGuest(_)
            | E::StudentRemoved(_)
            | E::TooManyStudents => StatusCode::BAD_REQUEST,
            E::BothConnected { .. }
            | E::BothInTournament { .. }
            | E::NoPodium
            | E::NotInClassic(_)
            | E::NeedsNamedRoom
            | E::TournamentRunning
            | E::TooFewEntrants(_)
            | E::Stopping => StatusCode::CONFLICT,
            E::CannotSave(_) | E::NotSavedYet(_) => StatusCode::SERVICE_UNAVAILABLE,
        };
        Self(status, error.to_string())
    }
}

fn read_game(description: &str) -> Result<Spec, TeacherError> {
    Ok(description.parse()?)
}

/// A change is answered with the lesson as it then stands.
fn teach(site: &Site, action: TeacherAction) -> Answer {
    site.hub.teach(action)?;
    Ok(lesson_of(site))
}

#[derive(Serialize)]
struct LessonAnswer {
    #[serde(flatten)]
    lesson: LessonView,
    room: Option<String>,
    has_records: bool,
    records: Option<Health>,
    captions: LessonCaptions,
}

fn lesson_of(site: &Site) -> Response {
    let lesson = site.hub.read(Room::lesson_view);
    let here = site.hub.read(Room::attendance);
    let room = site.hub.settings.room.as_ref().map(ToString::to_string);
    let recorder = site.hub.recorder.as_ref();
    let answer = LessonAnswer {
        captions: LessonCaptions::of(&lesson, room.as_deref(), here),
        lesson,
        room,
        has_records: recorder.is_some(),
        records: recorder.map(Recorder::health),
    };
    Json(answer).into_response()
}
