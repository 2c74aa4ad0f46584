//! Ends the processes that have left their program's group, which only an unconfined one can do.

use super::observe::{MAX_PROCESSES, children};
use rustix::process::{
    Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid,
};

/// A process whose parent has ended becomes nimd's child, and is killed when this is dropped.
pub struct Strays {
    /// Children that nimd inherited from whatever started it, such as a shell's `>(tee log)`.
    not_ours: Vec<u32>,
}

impl Strays {
    pub fn adopt() -> Self {
        let _ = set_child_subreaper(Some(getpid()));
        Self { not_ours: children(std::process::id()) }
    }

    /// Kills each child of nimd's that is a stray, and returns their ids.
    fn kill_children(&self) -> Vec<Pid> {
        let mut killed = Vec::new();
        for id in children(std::process::id()) {
            if !self.not_ours.contains(&id)
                && let Some(stray) = Pid::from_raw(id.cast_signed())
                && kill_process(stray, Signal::KILL).is_ok()
            {
                killed.push(stray);
            }
        }
        killed
    }
}

impl Drop for Strays {
    fn drop(&mut self) {
        // The children of each one that is killed become nimd's, and go in the next round.
        for _ in 0..MAX_PROCESSES {
            let killed = self.kill_children();
            if killed.is_empty() {
                return;
            }
            for stray in killed {
                let _ = waitpid(Some(stray), WaitOptions::empty());
            }
        }
    }
}
