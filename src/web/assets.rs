//! The pages and what they load, embedded in the binary.

use super::Site;
use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;
use std::sync::Arc;

macro_rules! embed {
    ($($file:literal),* $(,)?) => { &[$(($file, include_str!(concat!("assets/", $file)))),*] };
}

const FILES: &[(&str, &str)] = embed!["play.html", "board.html", "teacher.html"];

/// `NAME.html` is served at `/NAME`, but for the play page at `/`, and the rest under `/assets/`.
pub fn routes() -> Router<Arc<Site>> {
    FILES.iter().fold(Router::new(), |router, &(file, content)| {
        let (path, kind) = match file.rsplit_once('.') {
            Some(("play", "html")) => ("/".to_owned(), "text/html; charset=utf-8"),
            Some((page, "html")) => (format!("/{page}"), "text/html; charset=utf-8"),
            Some((_, "css")) => (format!("/assets/{file}"), "text/css; charset=utf-8"),
            Some((_, "svg")) => (format!("/assets/{file}"), "image/svg+xml"),
            _ => (format!("/assets/{file}"), "text/javascript; charset=utf-8"),
        };
        router.route(&path, get(async move || ([(CONTENT_TYPE, kind)], content)))
    })
}
