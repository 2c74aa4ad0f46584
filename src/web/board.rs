//! What the projector's page asks for.

use super::{Failure, Site};
use crate::room::{Board, Room};
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use bytes::Bytes;
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Serialize;
use std::sync::Arc;
use std::time::{Duration, Instant};

const SNAPSHOT_LASTS: Duration = Duration::from_millis(250);

/// How students get in.
#[derive(Clone, PartialEq, Eq)]
pub struct Join {
    pub nc: String,
    /// Where the pages are, with no final slash.
    pub url: String,
}

impl Join {
    pub fn page(&self, name: &str) -> String {
        format!("{}/{name}", self.url)
    }

    /// The play page, as short as it can be. Its relative links need a sub-path's final slash.
    fn home(&self) -> String {
        let has_sub_path = self.url.matches('/').count() > 2;
        if has_sub_path { self.page("") } else { self.url.clone() }
    }
}

impl Serialize for Join {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        serde_json::json!({ "nc": self.nc, "url": self.home() }).serialize(to)
    }
}

/// However many viewers there are, the room is copied at most four times a second.
#[derive(Default)]
pub struct Cache {
    snapshot: parking_lot::Mutex<Option<(Instant, Bytes)>>,
    /// With the address that it holds.
    qr_code: parking_lot::Mutex<(String, Option<Bytes>)>,
}

impl Cache {
    /// What the teacher changes, and above all what they hide, does not wait for the next copy.
    pub fn clear(&self) {
        *self.snapshot.lock() = None;
    }
}

pub async fn snapshot(State(site): State<Arc<Site>>) -> Result<impl IntoResponse, Failure> {
    #[derive(Serialize)]
    struct Snapshot<'a> {
        join: &'a Join,
        #[serde(flatten)]
        board: Board,
    }
    let mut cached = site.board.snapshot.lock();
    let json = match &*cached {
        Some((taken, json)) if taken.elapsed() < SNAPSHOT_LASTS => json.clone(),
        _ => {
            let json = serde_json::to_vec(&Snapshot {
                join: &site.join(),
                board: site.hub.read(Room::board),
            });
            let json = json.map_err(Failure::fault)?;
            cached.insert((Instant::now(), json.into())).1.clone()
        }
    };
    Ok(([(CONTENT_TYPE, "application/json")], json))
}

pub async fn qr_code(State(site): State<Arc<Site>>) -> Result<impl IntoResponse, Failure> {
    let (url, mut cached) = (site.join().home(), site.board.qr_code.lock());
    if cached.0 != url {
        let image = QrCode::new(&url).map(|code| code.render::<svg::Color<'_>>().build().into());
        *cached = (url, image.ok());
    }
    let image = cached.1.clone().ok_or_else(|| {
        Failure(StatusCode::NOT_FOUND, "The address is too long for a QR code.".into())
    })?;
    Ok(([(CONTENT_TYPE, "image/svg+xml")], image))
}
