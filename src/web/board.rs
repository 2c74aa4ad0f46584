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

/// An address, and its QR code unless it is too long for one.
#[derive(Default)]
pub struct QrCache(parking_lot::Mutex<(String, Option<Bytes>)>);

pub async fn snapshot(State(site): State<Arc<Site>>) -> impl IntoResponse {
    ([(CONTENT_TYPE, "application/json")], site.hub.board_snapshot().json().clone())
}

pub async fn qr_code(State(site): State<Arc<Site>>) -> Result<impl IntoResponse, Failure> {
    let url = site.join().home();
    let mut cached = site.qr_code.0.lock();
    if cached.0 != url {
        let image = QrCode::new(&url).map(|code| code.render::<svg::Color<'_>>().build().into());
        *cached = (url, image.ok());
    }
    let image = cached.1.clone().ok_or_else(|| {
        Failure(StatusCode::NOT_FOUND, "The address is too long for a QR code.".into())
    })?;
    Ok(([(CONTENT_TYPE, "image/svg+xml")], image))
}
