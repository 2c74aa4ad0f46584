//! What the projector's page asks for.

use super::{Failure, Site};
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use bytes::Bytes;
use qrcode::QrCode;
use qrcode::render::svg;
use std::sync::Arc;

/// The QR code that was drawn last.
#[derive(Default)]
pub struct QrCache {
    url: String,
    /// It is `None` for an address that is too long for a QR code.
    image: Option<Bytes>,
}

pub async fn snapshot(State(site): State<Arc<Site>>) -> impl IntoResponse {
    ([(CONTENT_TYPE, "application/json")], site.hub.board_snapshot().json().clone())
}

pub async fn qr_code(State(site): State<Arc<Site>>) -> Result<impl IntoResponse, Failure> {
    let url = site.join().home();
    let mut cached = site.qr_code.lock();
    if cached.url != url {
        let image = QrCode::new(&url).map(|code| code.render::<svg::Color<'_>>().build().into());
        *cached = QrCache { url, image: image.ok() };
    }
    let image = cached.image.clone().ok_or_else(|| {
        Failure(StatusCode::NOT_FOUND, "The address is too long for a QR code.".into())
    })?;
    Ok(([(CONTENT_TYPE, "image/svg+xml")], image))
}
