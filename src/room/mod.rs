//! The shared engine: who is here, what they play, the scores and the teacher's controls.
//!
//! - **The room never waits for a client.** It changes its own state and rings a [`Mailbox`];
//!   each connection then reads what it has missed, at its own pace.
//! - **Locks are taken in the order hall, table, player**, and none is held across an `await`.
//! - **A move takes only its table's lock**, unless it ends the game.

mod class_tree;
mod clock;
mod guest;
mod hall;
mod listing;
mod mailbox;
mod match_clock;
mod matchmaking;
mod name;
mod player;
mod presence;
mod refusal;
mod resume_code;
mod snapshot;
mod standings;
mod table;
mod teacher;

pub use guest::Guest;
pub use listing::{Activity, Roll, Scores};
pub use mailbox::{ChallengeEnd, Dismissal, Notice};
pub use matchmaking::fair_game;
pub use name::Name;
pub use player::{Aside, MAX_REAL_NAME, Place, Player, Seat, Situation, Who};
pub use refusal::Refusal;
pub use resume_code::ResumeCode;
pub use snapshot::Board;
pub use table::{Cursor, Ending, Happening, Reason, Table};
pub use teacher::{LessonChange, TeacherError, When};

use crate::config::Settings;
use crate::game::ChipRow;
use crate::record::Recorder;
use clock::Clock;
use hall::{Desk, Hall};
use parking_lot::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// How often time limits are checked, and so how late one may be enforced.
const TICK: Duration = Duration::from_millis(100);

pub struct Room {
    pub settings: Settings,
    pub chip_row: ChipRow,
    pub clock: Clock,
    pub recorder: Option<Recorder>,
    seed: u64,
    // The teacher changes these three, and moves read them, so they stand outside the hall's lock.
    think_nanos: AtomicU64,
    hints: AtomicBool,
    show_names: AtomicBool,
    hall: Mutex<Hall>,
}

impl Room {
    pub fn new(settings: Settings, recorder: Option<Recorder>) -> Self {
        Self {
            chip_row: ChipRow::new(settings.chip),
            clock: Clock::new(),
            recorder,
            seed: settings.seed.unwrap_or_else(|| fastrand::u64(..)),
            think_nanos: AtomicU64::new(clock::nanos(settings.think_delay)),
            hints: AtomicBool::new(settings.hints),
            show_names: AtomicBool::new(settings.show_names),
            hall: Mutex::new(Hall::new(settings.game)),
            settings,
        }
    }

    pub fn think_delay(&self) -> Duration {
        Duration::from_nanos(self.think_nanos.load(Relaxed))
    }

    pub fn hints(&self) -> bool {
        self.hints.load(Relaxed)
    }

    pub fn shows_names(&self) -> bool {
        self.show_names.load(Relaxed)
    }

    /// A player as other players and the board may see them.
    pub fn who(&self, player: &Player) -> Who {
        let who = player.in_full();
        Who { real_name: who.real_name.filter(|_| self.shows_names()), ..who }
    }

    /// Enforces the time limits of matches, challenges and resuming. It never returns.
    pub async fn keep_time(&self) {
        loop {
            tokio::time::sleep(TICK).await;
            self.clock.tick();
            let mut desk = self.desk();
            desk.check_match_clocks();
            desk.expire_challenges();
            desk.expire_dropped();
        }
    }

    /// Ends every game, and sends everyone away, those who come later too.
    pub fn shut_down(&self) {
        self.desk().shut_down();
    }

    fn desk(&self) -> Desk<'_> {
        Desk { room: self, hall: self.hall.lock() }
    }
}
