//! Work that may block, kept off the threads that serve players.

use tokio::sync::oneshot;

#[derive(Debug, thiserror::Error)]
#[error("a fault in nimd cut this work short")]
pub struct CutShort;

/// Starts `work` at once, and does not wait for it.
///
/// The work is boxed because tokio's task is compiled again for each type that it runs, and the
/// first build would wait for every copy.
pub fn start(work: Box<dyn FnOnce() + Send>) {
    tokio::task::spawn_blocking(work);
}

pub async fn run<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, CutShort> {
    let (sender, outcome) = oneshot::channel();
    start(Box::new(move || drop(sender.send(work()))));
    outcome.await.map_err(|_| CutShort)
}
