//! The tasks that a server has started, and the two steps by which they stop.

use futures::future::BoxFuture;
use std::time::Duration;
use tokio_util::sync::{CancellationToken, DropGuard};
use tokio_util::task::TaskTracker;
use tracing::info;

/// In a stop, a client who sends nothing for this long is taken to have nothing on its way.
const QUIET_TIME: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Tasks {
    /// What a stop waits for.
    pub tracker: TaskTracker,
    stopping: CancellationToken,
    ended: CancellationToken,
}

impl Tasks {
    /// Runs `work` as a task that a stop waits for, and that does not outlive the server.
    pub fn spawn(&self, work: BoxFuture<'static, ()>) {
        self.tracker.spawn(self.ended.clone().run_until_cancelled_owned(work));
    }

    /// `None` if the server ends first.
    pub async fn unless_ended<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        self.ended.run_until_cancelled(work).await
    }

    /// Dropping what this returns ends the server's tasks.
    pub fn end_on_drop(&self) -> DropGuard {
        self.ended.clone().drop_guard()
    }

    /// Hurries every close, and waits at most `patience` for the tasks.
    pub async fn stop(&self, patience: Duration) {
        self.stopping.cancel();
        self.tracker.close();
        if tokio::time::timeout(patience, self.tracker.wait()).await.is_err() {
            info!(connections = self.tracker.len(), "stopping without waiting for slow clients");
        }
    }

    pub fn is_stopping(&self) -> bool {
        self.stopping.is_cancelled()
    }

    /// Completes only in a stop, after a short wait. It is to be raced against a read.
    pub async fn quiet_in_a_stop(&self) {
        self.stopping.cancelled().await;
        tokio::time::sleep(QUIET_TIME).await;
    }
}
