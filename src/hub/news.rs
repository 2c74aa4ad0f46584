//! How a connection's task learns that the room has changed. The flag is read without the room's lock.

use futures::task::AtomicWaker;
use std::future::poll_fn;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Poll;
use tokio::runtime::Handle;

/// How many connections are woken before the runtime gets a chance to serve anyone else.
const WAKE_BATCH: usize = 32;

#[derive(Default)]
pub struct News {
    is_unread: AtomicBool,
    /// Only the connection's own task ever waits here.
    task: AtomicWaker,
}

impl News {
    pub fn post(&self) {
        self.mark_unread();
        self.task.wake();
    }

    /// Posts to all of these. A crowd is woken a batch at a time, because a player who has just
    /// typed a move would otherwise wait in the runtime's queue behind thousands of tasks.
    pub fn post_all<'a>(mut readers: impl Iterator<Item = &'a Arc<Self>>) {
        readers.by_ref().take(WAKE_BATCH).for_each(|news| news.post());
        let rest: Vec<_> = readers.cloned().collect();
        if rest.is_empty() {
            return;
        }
        // A program that embeds the server may stop it after its runtime has gone.
        let Ok(runtime) = Handle::try_current() else {
            return rest.iter().for_each(|news| news.post());
        };
        // The flags are set now, so that a task which input wakes before its batch sees the news.
        rest.iter().for_each(|news| news.mark_unread());
        runtime.spawn(async move {
            for batch in rest.chunks(WAKE_BATCH) {
                tokio::task::yield_now().await;
                batch.iter().for_each(|news| news.task.wake());
            }
        });
    }

    /// Notes that there is news, and wakes nobody.
    pub fn mark_unread(&self) {
        self.is_unread.store(true, Ordering::Release);
    }

    pub fn mark_read(&self) {
        self.is_unread.store(false, Ordering::Release);
    }

    pub fn is_unread(&self) -> bool {
        self.is_unread.load(Ordering::Acquire)
    }

    /// Checks `condition` now, and again after each post, until it holds. It is cancel-safe.
    pub fn wait_until(&self, condition: impl Fn() -> bool) -> impl Future<Output = ()> {
        poll_fn(move |context| {
            // Registering comes first, so that a post just after the check is not missed.
            self.task.register(context.waker());
            if condition() { Poll::Ready(()) } else { Poll::Pending }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_is_posted_to_outside_a_runtime_too() {
        let crowd: Vec<Arc<News>> = (0..100).map(|_| Arc::default()).collect();
        News::post_all(crowd.iter());
        assert!(crowd.iter().all(|news| news.is_unread()));
    }

    #[tokio::test]
    async fn a_task_that_becomes_ready_after_a_crowd_does_not_wait_for_all_of_it() {
        let crowd: Vec<Arc<News>> = (0..1000).map(|_| Arc::default()).collect();
        let read = |news: Arc<News>| async move {
            news.wait_until(|| news.is_unread()).await;
            news.mark_read();
        };
        let readers: tokio::task::JoinSet<_> = crowd.iter().cloned().map(read).collect();
        for _ in 0..100 {
            tokio::task::yield_now().await;
        }

        News::post_all(crowd.iter());
        assert!(crowd.iter().all(|news| news.is_unread()));
        let bystander =
            tokio::spawn(async move { crowd.iter().filter(|one| !one.is_unread()).count() });
        assert_eq!(bystander.await.unwrap(), WAKE_BATCH);
        readers.join_all().await;
    }
}
