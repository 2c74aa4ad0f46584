//! The roster and its codes. Each answer waits for the codes to be saved, unless saving is failing,
//! which the console then says.

use super::{Answer, Shared, run_blocking};
use crate::hub::random_code;
use crate::room::{Name, Room, Slip, TeacherAction};
use crate::roster;
use crate::text::MAX_FILE_BYTES;
use crate::web::{Failure, Site};
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Json, Router};
use bytes::Bytes;
use qrcode::{Color, QrCode};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::sync::Arc;

pub fn routes() -> Router<Arc<Site>> {
    let list = get(slips).post(enrol).layer(DefaultBodyLimit::max(MAX_FILE_BYTES));
    Router::new().route("/roster", list).route("/players/{name}/code", post(replace_code))
}

/// The body is the list itself, as it was saved or pasted.
async fn enrol(State(site): Shared, body: Result<Bytes, BytesRejection>) -> Answer {
    let too_large = "A class list can have at most 1 MiB.".to_owned();
    let body = body.map_err(|why| Failure(why.status(), too_large))?;
    run_blocking(move || {
        let list =
            roster::read(&body).map_err(|why| Failure(StatusCode::BAD_REQUEST, why.to_string()))?;
        let (listed, added) = (list.len(), site.hub.enrol(list)?);
        site.hub.save_and_wait();
        Ok(Json(json!({ "listed": listed, "added": added })).into_response())
    })
    .await
}

#[derive(Deserialize)]
struct SlipOptions {
    #[serde(default)]
    qr: bool,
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

async fn slips(State(site): Shared, Query(SlipOptions { qr }): Query<SlipOptions>) -> Answer {
    run_blocking(move || {
        let (mut slips, join) = (site.hub.read(Room::slips), site.join());
        site.hub.save_and_wait();
        slips.sort_by_cached_key(|slip| {
            (slip.real_name.as_deref().map(str::to_lowercase), slip.name)
        });
        let printed = slips.into_iter().map(|slip| {
            let link = join.page(&format!("#{}", slip.code));
            PrintedSlip { qr: qr.then(|| qr_rows(&link)).flatten(), link, slip }
        });
        Ok(Json(json!({ "join": join, "students": printed.collect::<Vec<_>>() })).into_response())
    })
    .await
}

fn qr_rows(link: &str) -> Option<Vec<String>> {
    let code = QrCode::new(link).ok()?;
    let spell = |row: &[Color]| row.iter().map(|color| color.select('1', '0')).collect();
    Some(code.to_colors().chunks(code.width()).map(spell).collect())
}

async fn replace_code(State(site): Shared, Path(name): Path<String>) -> Answer {
    let (name, code) = (Name::from_teacher(&name)?, random_code());
    site.hub.teach(TeacherAction::ReplaceCode(name, code))?;
    run_blocking(move || {
        site.hub.save_and_wait();
        Ok(Json(json!({ "name": name, "code": code })).into_response())
    })
    .await
}
