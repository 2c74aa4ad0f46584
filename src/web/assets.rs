//! The pages and what they load, embedded in the binary.

use super::Site;
use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::response::Redirect;
use axum::routing::get;
use include_dir::{Dir, include_dir};
use std::sync::Arc;

/// Cargo notices an edit to any of these files. A new one comes in with the edit that links to it.
static ASSETS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/web/assets");

/// The play page is served at `/`, any other `NAME.html` at `/NAME`, and the rest under `/assets/`.
pub fn routes() -> Router<Arc<Site>> {
    let mut router = Router::new();
    for file in ASSETS.files().chain(ASSETS.dirs().flat_map(Dir::files)) {
        let name = file.path().to_string_lossy();
        let (path, kind) = match name.rsplit_once('.') {
            Some(("play", "html")) => ("/".to_owned(), "text/html; charset=utf-8"),
            Some((page, "html")) => (format!("/{page}"), "text/html; charset=utf-8"),
            Some((_, "css")) => (format!("/assets/{name}"), "text/css; charset=utf-8"),
            Some((_, "js")) => (format!("/assets/{name}"), "text/javascript; charset=utf-8"),
            Some((_, "svg")) => (format!("/assets/{name}"), "image/svg+xml"),
            _ => continue,
        };
        let content = file.contents();
        router = router.route(&path, get(async move || ([(CONTENT_TYPE, kind)], content)));
    }
    // A page's links are relative, so they would break under a closing slash. The redirect is
    // relative too, because a proxy may serve the site from a folder.
    router
        .route("/board/", get(async || Redirect::temporary("../board")))
        .route("/teacher/", get(async || Redirect::temporary("../teacher")))
}
