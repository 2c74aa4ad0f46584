//! The tasks that a server has started, and the two steps by which they stop.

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
    /// The first step: tasks are asked to finish.
    stopping: CancellationToken,
    /// The second step: those that are left are cancelled.
    cancel: CancellationToken,
}

impl Tasks {
    /// Runs `work` as a task that a stop waits for, and that does not outlive the server.
    pub fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) {
        self.tracker.spawn(self.cancel.clone().run_until_cancelled_owned(work));
    }

    pub async fn cancelled(&self) {
        self.cancel.cancelled().await;
    }

    /// Dropping what this returns cancels the server's tasks.
    pub fn cancel_on_drop(&self) -> DropGuard {
        self.cancel.clone().drop_guard()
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

    /// Completes a moment after the server begins to stop. Race it against a read, to find a
    /// client that has nothing more to send.
    pub async fn stopping_and_quiet(&self) {
        self.stopping.cancelled().await;
        tokio::time::sleep(QUIET_TIME).await;
    }
}
