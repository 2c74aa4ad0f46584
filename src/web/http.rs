//! HTTP connections, with the limits that `axum::serve` does not have.

use super::linger::Lingering;
use super::{Site, router};
use crate::net::{Admission, Slot, accept};
use crate::protocol::Farewell;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use std::collections::VecDeque;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;

/// The most HTTP connections at once. A WebSocket leaves this count, and joins that of the players.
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

/// Whether a connection has carried the teacher's token. Every request holds its connection's.
#[derive(Clone, Default)]
pub struct TeachersMark(Arc<AtomicBool>);

impl TeachersMark {
    pub fn set(&self) {
        self.0.store(true, Relaxed);
    }

    pub fn is_set(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// The connections being served, oldest first. Dropping it ends them.
#[derive(Default)]
struct Connections(VecDeque<Served>);

struct Served {
    task: AbortOnDropHandle<()>,
    mark: TeachersMark,
}

impl Connections {
    fn add(&mut self, task: JoinHandle<()>, mark: TeachersMark) {
        // Finished tasks are swept out only when the queue is full, and it is then given room for
        // as many again as are left. So a sweep costs each connection little.
        if self.0.len() == self.0.capacity() {
            self.0.retain(|served| !served.task.is_finished());
            self.0.reserve(self.0.len());
        }
        self.0.push_back(Served { task: AbortOnDropHandle::new(task), mark });
    }

    /// Makes room by ending the oldest connection that is not the teacher's. A real request is over
    /// in a moment, so that connection is an idle or a stalled one.
    async fn end_oldest(&mut self) {
        let may_end = |served: &Served| !served.task.is_finished() && !served.mark.is_set();
        let oldest = self.0.iter().position(may_end);
        if let Some(Served { task, .. }) = oldest.and_then(|index| self.0.remove(index)) {
            task.abort();
            let _ = task.await;
        }
    }
}

/// Accepts and serves connections until it is dropped.
pub async fn serve_pages(listener: TcpListener, site: Site) {
    let requests = site.requests.clone();
    let tasks = site.tasks.clone();
    let router = router(Arc::new(site));
    let mut connections = Connections::default();
    loop {
        let (stream, peer) = accept(&listener).await;
        let mut slot = requests.admit(peer.ip());
        if matches!(slot, Err(Farewell::ServerFull)) {
            connections.end_oldest().await;
            slot = requests.admit(peer.ip());
        }
        let Ok(slot) = slot else {
            let _ = socket2::SockRef::from(&stream).send(BUSY);
            // A stream that lingers is closed gently, so that the client can read the refusal.
            drop(Lingering::new(stream, requests.clone(), tasks.clone()));
            continue;
        };
        let stream = Lingering::new(stream, requests.clone(), tasks.clone());
        let mark = TeachersMark::default();
        let serving = serve(stream, peer, mark.clone(), router.clone(), slot);
        connections.add(tasks.tracker.spawn(serving), mark);
    }
}

async fn serve(
    stream: Lingering,
    peer: SocketAddr,
    mark: TeachersMark,
    router: Router,
    _slot: Slot,
) {
    let routes = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: hyper::Request<_>| {
        request.extensions_mut().insert(peer);
        request.extensions_mut().insert(mark.clone());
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
