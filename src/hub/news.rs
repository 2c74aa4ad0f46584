//! Whether a connection has news, which is all that its task reads without the lock.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

const PAGE: usize = 1024;

pub type ConnectionId = u32;

/// The flags of many connections. Each line of input reads one, so they lie side by side, where
/// they stay in the processor's cache.
#[derive(Clone)]
pub struct NewsPage(Arc<[AtomicBool; PAGE]>);

impl NewsPage {
    pub fn new() -> Self {
        Self(Arc::new([const { AtomicBool::new(false) }; PAGE]))
    }

    pub fn number_for(id: ConnectionId) -> usize {
        id as usize / PAGE
    }

    #[inline]
    pub fn has(&self, id: ConnectionId) -> bool {
        self.0[id as usize % PAGE].load(Ordering::Acquire)
    }

    #[inline]
    pub fn set(&self, id: ConnectionId, has_news: bool) {
        self.0[id as usize % PAGE].store(has_news, Ordering::Release);
    }
}
