//! The roster and its codes. A change is answered only once it is saved.

use super::{Answer, Shared, run_blocking};
use crate::board::Join;
use crate::room::{Name, Room, Slip};
use crate::roster::{self, Choice, RosterError};
use crate::text::MAX_FILE_BYTES;
use crate::web::{Failure, Site};
use axum::extract::rejection::{BytesRejection, QueryRejection};
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{delete, get, post};
use axum::{Json, Router};
use bytes::Bytes;
use qrcode::{Color, QrCode};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::sync::Arc;

pub fn routes() -> Router<Arc<Site>> {
    let list = get(slips).post(enrol).layer(DefaultBodyLimit::max(MAX_FILE_BYTES));
    Router::new()
        .route("/roster", list)
        .route("/roster/{name}", delete(delete_student))
        .route("/players/{name}/code", post(replace_code))
}

#[derive(Deserialize)]
struct EnrolOptions {
    /// Says what would happen, and adds nobody.
    #[serde(default)]
    preview: bool,
}

/// The body is the list itself, as it was saved or pasted.
async fn enrol(
    State(site): Shared,
    options: Result<Query<EnrolOptions>, QueryRejection>,
    choice: Result<Query<Choice>, QueryRejection>,
    body: Result<Bytes, BytesRejection>,
) -> Answer {
    let too_large = "A class list can have at most 1 MiB.".to_owned();
    let body = body.map_err(|why| Failure(why.status(), too_large))?;
    let Query(EnrolOptions { preview }) = options?;
    let Query(choice) = choice?;
    run_blocking(move || {
        let read = if preview { roster::preview } else { roster::read };
        let list = match read(&body, &choice) {
            Ok(list) => list,
            Err(why) => return Ok(refuse_list(why)),
        };
        let compared = site.hub.read(|room| room.compare_with_roster(&list.entries));
        let added =
            if preview { compared.newcomers } else { site.hub.enrol(list.entries.clone())? };
        let answer = json!({
            "listed": list.entries.len(),
            "added": added,
            "removed": compared.removed.len(),
            "summary": list.describe(&compared.removed),
            "students": list.entries,
            "read": list.reading,
        });
        Ok(Json(answer).into_response())
    })
    .await
}

/// `error` tells a script which query to add. The console shows `cause`, and offers the choices.
fn refuse_list(why: RosterError) -> Response {
    let answer = json!({
        "error": why.explain(|option, value| format!("{option}={value} in the query")),
        "cause": why.to_string(),
        "question": why.question,
        "headings": why.headings,
        "sheets": why.sheets,
        "encoding": why.encoding,
    });
    (StatusCode::BAD_REQUEST, Json(answer)).into_response()
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SlipOptions {
    qr: bool,
    /// The generated name of the one student who is wanted.
    name: Option<String>,
    offset: usize,
    limit: Option<usize>,
}

#[derive(Serialize)]
struct PrintedSlip {
    #[serde(flatten)]
    slip: Slip,
    /// The code follows a `#`, so that no proxy logs it.
    link: String,
    /// The link's QR code, as rows in which 1 is dark.
    #[serde(skip_serializing_if = "Option::is_none")]
    qr: Option<Vec<String>>,
}

async fn slips(State(site): Shared, options: Result<Query<SlipOptions>, QueryRejection>) -> Answer {
    let Query(SlipOptions { qr, name, offset, limit }) = options?;
    let only = name.as_deref().map(Name::from_teacher).transpose()?;
    run_blocking(move || {
        let mut slips = site.hub.read(Room::slips);
        let join = site.join();
        // A code is saved before it is handed out, so that no slip is lost in a crash.
        site.hub.save_and_wait();
        slips.retain(|slip| only.is_none_or(|name| slip.name == name));
        let total = slips.len();
        let page = slips.into_iter().skip(offset).take(limit.unwrap_or(total));
        let students: Vec<_> = page.map(|slip| print_slip(slip, &join, qr)).collect();
        Ok(Json(json!({ "join": join, "students": students, "total": total })).into_response())
    })
    .await
}

fn print_slip(slip: Slip, join: &Join, with_qr: bool) -> PrintedSlip {
    let link = join.page(&format!("#{}", slip.code));
    let qr = if with_qr { qr_rows(&link) } else { None };
    PrintedSlip { slip, link, qr }
}

fn qr_rows(link: &str) -> Option<Vec<String>> {
    let code = QrCode::new(link).ok()?;
    let spell = |row: &[Color]| row.iter().map(|color| color.select('1', '0')).collect();
    Some(code.to_colors().chunks(code.width()).map(spell).collect())
}

async fn replace_code(State(site): Shared, Path(name): Path<String>) -> Answer {
    let name = Name::from_teacher(&name)?;
    let code = run_blocking(move || Ok(site.hub.replace_code(name)?)).await?;
    Ok(Json(json!({ "name": name, "code": code })).into_response())
}

async fn delete_student(State(site): Shared, Path(name): Path<String>) -> Answer {
    let name = Name::from_teacher(&name)?;
    run_blocking(move || Ok(site.hub.delete_student(name)?)).await?;
    Ok(Json(json!({ "name": name })).into_response())
}
