//! The pages and what they load, embedded in the binary.

use super::Site;
use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;
use std::sync::Arc;

macro_rules! embed {
    ($($file:literal),* $(,)?) => { &[$(($file, include_str!(concat!("assets/", $file)))),*] };
}

const FILES: &[(&str, &str)] = embed![
    "play.html",
    "board.html",
    "teacher.html",
    "icon.svg",
    "common/base.css",
    "common/confirm.js",
    "common/controls.css",
    "common/dom.js",
    "common/drawing.css",
    "common/drawing.js",
    "common/kept.js",
    "common/request.js",
    "common/words.js",
    "play/activities.css",
    "play/alerts.js",
    "play/buttons.js",
    "play/commands.js",
    "play/connection.js",
    "play/dialogs.js",
    "play/game.js",
    "play/identity.js",
    "play/main.js",
    "play/page.css",
    "play/pieces.js",
    "play/practice.js",
    "play/replies.css",
    "play/replies.js",
    "play/start.js",
    "play/state.js",
    "play/status.js",
    "play/table.css",
    "play/table.js",
    "play/taps.js",
    "play/tournament.js",
    "play/transcript.js",
    "board/activities.css",
    "board/branches.js",
    "board/cups.js",
    "board/fit.js",
    "board/learner.js",
    "board/main.js",
    "board/page.css",
    "board/practice.js",
    "board/replay.js",
    "board/scores.js",
    "board/stage.css",
    "board/stage.js",
    "board/tournament.js",
    "board/tree.js",
    "board/tree-picture.js",
    "board/wall.js",
    "board/welcome.js",
    "teacher/actions.js",
    "teacher/activities.js",
    "teacher/api.js",
    "teacher/controls.js",
    "teacher/fields.js",
    "teacher/game.js",
    "teacher/listing.js",
    "teacher/lists.css",
    "teacher/main.js",
    "teacher/page.css",
    "teacher/player.js",
    "teacher/practice.js",
    "teacher/replay.js",
    "teacher/results.js",
    "teacher/roster.js",
    "teacher/screens.js",
    "teacher/skills.js",
    "teacher/slips.css",
    "teacher/slips.js",
    "teacher/standings.js",
    "teacher/students.js",
    "teacher/tournament.js",
];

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
