//! HTTP connections, with the limits that `axum::serve` does not have.

use super::linger::Lingering;
use super::{Site, router};
use crate::net::{Admission, Slot, accept};
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::TcpListener;
use tokio::time::timeout;

/// A WebSocket leaves this count, and joins that of the players.
const MAX_CONNECTIONS: usize = 2048;
const MAX_CLOSING: usize = MAX_CONNECTIONS / 4;
/// The open files that the pages can use. With fewer, both limits shrink to fit.
pub const PAGE_FILES: usize = MAX_CONNECTIONS + MAX_CLOSING;
/// One browser opens several connections, so a low `max_per_address` must not break the page.
const LEAST_PER_ADDRESS: usize = 64;
/// This also closes a connection that is idle between requests.
const HEADER_TIME: Duration = Duration::from_secs(10);
const MAX_HEADER: usize = 16 * 1024;
/// A connection is asked to finish after this long, and cut off after as long again. That ends
/// one that has stopped reading.
const LIFETIME: Duration = Duration::from_secs(30);
const BUSY: &[u8] =
    b"HTTP/1.1 503 Service Unavailable\r\ncontent-length: 39\r\nconnection: close\r\n\r\n\
                      Too many connections. Try again soon.\r\n";

/// The limits for a web port that may have this many files open.
pub fn admission(files: usize, max_per_address: usize) -> Arc<Admission> {
    let closing = files * MAX_CLOSING / PAGE_FILES;
    let per_address = max_per_address.clamp(LEAST_PER_ADDRESS, MAX_CONNECTIONS / 2);
    Admission::new("page requests", files - closing, per_address, closing)
}

/// It never returns.
pub async fn serve_pages(listener: TcpListener, site: Site) {
    let requests = site.requests.clone();
    let router = router(Arc::new(site));
    loop {
        let (stream, peer) = accept(&listener).await;
        let slot = requests.admit(peer.ip());
        if slot.is_err() {
            let _ = socket2::SockRef::from(&stream).send(BUSY);
        }
        let stream = Lingering::new(stream, requests.clone());
        if let Ok(slot) = slot {
            tokio::spawn(serve(stream, peer, router.clone(), slot));
        }
    }
}

async fn serve(stream: Lingering, peer: SocketAddr, router: Router, _slot: Slot) {
    let routes = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: hyper::Request<_>| {
        request.extensions_mut().insert(peer);
        routes.call(request)
    });
    let mut builder = http1::Builder::new();
    builder
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_TIME)
        .max_buf_size(MAX_HEADER)
        .half_close(true);
    let mut connection =
        pin!(builder.serve_connection(TokioIo::new(stream), service).with_upgrades());
    if timeout(LIFETIME, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        let _ = timeout(LIFETIME, connection).await;
    }
}

/// The client's address, as a handler's argument.
pub type Peer = Extension<SocketAddr>;
