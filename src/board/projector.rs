//! Shares the work of showing the board among everyone who is looking at it.
//!
//! Each size that is being watched has one task, which draws frames into a `watch` channel. Such
//! a channel keeps only its latest value, so a slow watcher skips frames and delays nobody.

use super::{Join, Size, SizeError, Snapshot, draw};
use crate::room::Board;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::watch;
use tokio::time::{Instant, sleep};

/// The least time between two frames, and how long a snapshot is reused.
const FRAME_TIME: Duration = Duration::from_millis(250);
/// How long each page of a long table is shown.
const PAGE_TIME: Duration = Duration::from_secs(8);
/// The most players to copy for commands in each [`FRAME_TIME`], so that a flood delays no game.
const REFRESH_BUDGET: usize = 5000;
const MAX_SIZES: usize = 8;
/// These are drawn even beyond [`MAX_SIZES`], so that students cannot keep the teacher out.
const RESERVED_SIZES: [Size; 2] = [Size::STANDARD, Size::LARGE];

type Channels = Mutex<HashMap<Size, watch::Sender<Arc<str>>>>;

#[derive(Default)]
pub struct Projector {
    join: Mutex<Join>,
    latest: Mutex<Option<Latest>>,
    refreshes: Mutex<Option<Refreshes>>,
    channels: Arc<Channels>,
}

struct Latest {
    taken: Instant,
    snapshot: Arc<Snapshot>,
}

/// How much of [`REFRESH_BUDGET`] has been spent, and since when.
struct Refreshes {
    since: Instant,
    players: usize,
}

/// One watcher's subscription. Drawing stops when the last of its size is dropped.
pub struct Frames {
    receiver: watch::Receiver<Arc<str>>,
    has_begun: bool,
}

impl Projector {
    pub fn join(&self) -> Join {
        self.join.lock().clone()
    }

    pub fn set_join(&self, join: Join) {
        *self.join.lock() = join;
    }

    /// The latest snapshot if it is recent, and otherwise a new one from `copy_room`.
    pub fn snapshot(&self, copy_room: impl FnOnce() -> Board) -> Arc<Snapshot> {
        let mut latest = self.latest.lock();
        if let Some(Latest { taken, snapshot }) = &*latest
            && taken.elapsed() < FRAME_TIME
        {
            return snapshot.clone();
        }
        let taken = Instant::now();
        let snapshot = Arc::new(Snapshot::new(self.join(), copy_room()));
        *latest = Some(Latest { taken, snapshot: snapshot.clone() });
        snapshot
    }

    /// Makes the next snapshot a new one. The caller must not hold the room's lock.
    pub fn invalidate(&self) {
        *self.latest.lock() = None;
    }

    /// Invalidates the snapshot, if copying a room of that many players is within the budget.
    pub fn refresh(&self, players: usize) {
        let mut refreshes = self.refreshes.lock();
        refreshes.take_if(|spent| spent.since.elapsed() >= FRAME_TIME);
        let spent =
            refreshes.get_or_insert_with(|| Refreshes { since: Instant::now(), players: 0 });
        spent.players += players;
        if spent.players <= REFRESH_BUDGET {
            self.invalidate();
        }
    }

    /// The first watcher of a size starts the task that draws it, from what `snapshot` returns.
    pub fn subscribe(
        &self,
        size: Size,
        snapshot: impl Fn() -> Arc<Snapshot> + Send + 'static,
    ) -> Result<Frames, SizeError> {
        let mut channels = self.channels.lock();
        if let Some(sender) = channels.get(&size) {
            let mut receiver = sender.subscribe();
            // A later watcher is given the frame that is on show, if one has been drawn yet.
            if !receiver.borrow().is_empty() {
                receiver.mark_changed();
            }
            return Ok(Frames { receiver, has_begun: false });
        }
        if channels.len() >= MAX_SIZES && !RESERVED_SIZES.contains(&size) {
            return Err(SizeError::TooMany);
        }
        let (sender, receiver) = watch::channel(Arc::default());
        channels.insert(size, sender.clone());
        tokio::spawn(draw_frames(size, snapshot, sender, self.channels.clone()));
        Ok(Frames { receiver, has_begun: false })
    }
}

/// Draws frames of one size until nobody is watching. It always sleeps after a frame, so watching
/// and leaving in a loop cannot make it draw faster.
async fn draw_frames(
    size: Size,
    snapshot: impl Fn() -> Arc<Snapshot>,
    sender: watch::Sender<Arc<str>>,
    channels: Arc<Channels>,
) {
    let mut stage = None;
    let mut stage_began = Instant::now();
    loop {
        let snapshot = snapshot();
        // A table goes back to its leaders when a round begins and when it ends.
        let now_at = snapshot.tournament_stage();
        if stage != now_at {
            stage = now_at;
            stage_began = Instant::now();
        }
        let page = stage_began.elapsed().div_duration_f32(PAGE_TIME) as usize;
        let frame = draw::live(&snapshot, size, page);
        if **sender.borrow() != *frame {
            sender.send_replace(frame.into());
        }
        sleep(FRAME_TIME).await;
        // Subscribing takes this lock too, so nobody can join a channel that is being closed.
        let mut channels = channels.lock();
        if sender.is_closed() {
            channels.remove(&size);
            return;
        }
    }
}

impl Frames {
    /// Waits for a frame that this watcher has not had, with LF as its line end. Cancel-safe.
    ///
    /// A frame leaves the cursor on the last row, where the echo of Enter begins a fresh line.
    pub async fn next(&mut self) -> Arc<str> {
        if self.receiver.changed().await.is_err() {
            return std::future::pending().await;
        }
        let frame = self.receiver.borrow_and_update().clone();
        if self.has_begun {
            return frame;
        }
        self.has_begun = true;
        // Clearing the screen would lose the player's resume code, so it is scrolled away. The
        // terminal may be taller than the size that was asked for.
        ("\n".repeat(Size::MAX.rows) + &frame).into()
    }

    pub fn has_begun(&self) -> bool {
        self.has_begun
    }
}
