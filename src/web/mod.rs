//! The pages, their API and the WebSocket, over plain HTTP.

mod assets;
mod board;
mod export;
mod guard;
mod http;
mod linger;
mod metrics;
mod origin;
mod play;
mod sign_in;
mod teacher;
mod websocket;

pub use http::{PAGE_FILES, serve_pages};

use crate::board::Join;
use crate::config::Secret;
use crate::hub::Hub;
use crate::net::{Admission, Tasks};
use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use parking_lot::Mutex;
use std::sync::Arc;

/// The most for a request's body, and for a WebSocket message.
const MAX_MESSAGE: usize = 4096;

/// What every route shares.
pub struct Site {
    hub: Arc<Hub>,
    /// The game's own limits, which browser players count toward.
    players: Arc<Admission>,
    /// The limits on HTTP connections.
    requests: Arc<Admission>,
    ticket: sign_in::Ticket,
    origins: origin::Origins,
    qr_code: Mutex<board::QrCache>,
    tasks: Arc<Tasks>,
}

impl Site {
    pub fn new(
        hub: Arc<Hub>,
        players: Arc<Admission>,
        files: usize,
        ticket: Option<Secret>,
        tasks: Arc<Tasks>,
    ) -> Self {
        Self {
            requests: http::admission(files, hub.settings.max_per_address),
            origins: origin::Origins::new(hub.settings.public_url.as_ref()),
            ticket: ticket.map(sign_in::Ticket::new).unwrap_or_default(),
            qr_code: Mutex::default(),
            hub,
            players,
            tasks,
        }
    }

    fn join(&self) -> Join {
        self.hub.projector.join()
    }
}

fn router(site: Arc<Site>) -> Router {
    assets::routes()
        .route("/ws", get(play::upgrade))
        .route("/api/board", get(board::snapshot))
        .route("/api/sign-in", post(sign_in::exchange))
        .route("/join.svg", get(board::qr_code))
        .route("/healthz", get(async || "ok\n"))
        .route("/metrics", get(metrics::scrape))
        .nest("/api/teacher", teacher::routes())
        .fallback(async || {
            Failure(StatusCode::NOT_FOUND, "There is no such page. To play, go to /".into())
        })
        .layer(DefaultBodyLimit::max(MAX_MESSAGE))
        .layer(middleware::from_fn_with_state(site.clone(), guard::guard))
        .with_state(site)
}

/// A refusal, sent as `{"error": "..."}`.
struct Failure(StatusCode, String);

type Answer = Result<Response, Failure>;

impl Failure {
    /// The server's own fault, and not the request's.
    fn fault(why: impl ToString) -> Self {
        Self(StatusCode::INTERNAL_SERVER_ERROR, why.to_string())
    }
}

/// Runs work that grows with the room, or waits for the disk, on a thread that may block.
async fn run_blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    let cut_short = |_| Failure::fault("a fault in nimd cut this work short");
    tokio::task::spawn_blocking(work).await.map_err(cut_short)?
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.0, Json(serde_json::json!({ "error": self.1 }))).into_response()
    }
}
