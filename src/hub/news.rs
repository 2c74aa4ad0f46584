//! How a connection's task learns that the room has changed, without taking the room's lock.

use std::sync::atomic::{AtomicBool, Ordering};
use tokio::sync::Notify;

#[derive(Default)]
pub struct News {
    is_unread: AtomicBool,
    notify: Notify,
}

impl News {
    pub fn post(&self) {
        self.is_unread.store(true, Ordering::Release);
        self.notify.notify_one();
    }

    pub fn mark_read(&self) {
        self.is_unread.store(false, Ordering::Release);
    }

    pub fn is_unread(&self) -> bool {
        self.is_unread.load(Ordering::Acquire)
    }

    /// Checks `condition` now, and again after each post, until it holds. It is cancel-safe.
    pub async fn wait_until(&self, condition: impl Fn() -> bool) {
        while !condition() {
            self.notify.notified().await;
        }
    }
}
