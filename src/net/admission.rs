//! How many connections there may be, in all and from one address.

use super::WarningThrottle;
use crate::protocol::Farewell;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::IpAddr;
use std::num::NonZeroU64;
use std::sync::Arc;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tracing::warn;

/// Players who may be closing without a slot: those refused, and those who have just left.
pub const MAX_LINGERING: usize = 256;
const OVERDRAFT: usize = 8;

pub struct Admission {
    /// Whom the limits are for, in the log.
    what: &'static str,
    most: usize,
    most_per_address: usize,
    state: Mutex<State>,
    lingering: Arc<Semaphore>,
}

#[derive(Default)]
struct State {
    counts: Counts,
    by_address: HashMap<Origin, usize>,
    warnings: WarningThrottle,
}

#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub open: usize,
    pub admitted: u64,
    pub refused: u64,
}

/// A place among the connections, freed by dropping it.
pub struct Slot {
    pub admission: Arc<Admission>,
    address: Option<Origin>,
}

/// An IPv4 address or an IPv6 /64. No /64 in use begins with 32 zero bits, so the two never meet.
type Origin = NonZeroU64;

impl Admission {
    pub fn new(
        what: &'static str,
        most: usize,
        most_per_address: usize,
        most_lingering: usize,
    ) -> Arc<Self> {
        Arc::new(Self {
            what,
            most,
            most_per_address,
            state: Mutex::default(),
            lingering: Arc::new(Semaphore::new(most_lingering)),
        })
    }

    pub fn admit(self: &Arc<Self>, peer: IpAddr) -> Result<Slot, Farewell> {
        self.admit_or_replace(peer, || false)
    }

    /// At a limit, `evict` may send another connection away. Its slot comes free a moment later,
    /// so until then the limit is overdrawn, by a few at most.
    pub fn admit_or_replace(
        self: &Arc<Self>,
        peer: IpAddr,
        evict: impl FnOnce() -> bool,
    ) -> Result<Slot, Farewell> {
        let address = limited_as(peer);
        let mut state = self.state.lock();
        let from_there = address.and_then(|address| state.by_address.get(&address).copied());
        let passed = |overdraft: usize| match () {
            () if state.counts.open >= self.most + overdraft => {
                Some((Farewell::ServerFull, self.most))
            }
            () if from_there >= Some(self.most_per_address + overdraft) => {
                Some((Farewell::AddressFull, self.most_per_address))
            }
            () => None,
        };
        let (refusal, limit) = match passed(0).filter(|_| passed(OVERDRAFT).is_some() || !evict()) {
            Some(passed) => passed,
            None => {
                state.counts.open += 1;
                state.counts.admitted += 1;
                if let Some(address) = address {
                    *state.by_address.entry(address).or_default() += 1;
                }
                return Ok(Slot { admission: self.clone(), address });
            }
        };
        state.counts.refused += 1;
        if state.warnings.allows() {
            warn!(reason = ?refusal, limit, refused = state.counts.refused, "turning {} away", self.what);
        }
        Err(refusal)
    }

    /// Leave to spend a moment on a clean close, unless too many are doing so.
    pub fn leave_to_linger(&self) -> Option<OwnedSemaphorePermit> {
        self.lingering.clone().try_acquire_owned().ok()
    }

    pub fn counts(&self) -> Counts {
        self.state.lock().counts
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let mut state = self.admission.state.lock();
        state.counts.open -= 1;
        if let Some(Entry::Occupied(mut count)) =
            self.address.map(|address| state.by_address.entry(address))
        {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
    }
}

/// Loopback is exempt. One IPv6 host can take any address of its /64, so that counts as one.
fn limited_as(peer: IpAddr) -> Option<Origin> {
    let bits = match peer.to_canonical() {
        loopback if loopback.is_loopback() => return None,
        IpAddr::V6(address) => (address.to_bits() >> 64) as u64,
        IpAddr::V4(address) => address.to_bits().into(),
    };
    Some(Origin::new(bits).unwrap_or(Origin::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_hold_until_a_slot_is_dropped() {
        let admission = Admission::new("players", 5, 1, MAX_LINGERING);
        let admit = |address: &str| admission.admit(address.parse().unwrap());
        let first = admit("192.0.2.1").unwrap();
        assert_eq!(admit("::ffff:192.0.2.1").err(), Some(Farewell::AddressFull));
        let others =
            ["2001:db8::1", "127.0.0.1", "127.0.0.1"].map(|address| admit(address).unwrap());
        assert_eq!(admit("2001:db8::2").err(), Some(Farewell::AddressFull));
        let last = admit("::1").unwrap();
        assert_eq!(admit("127.0.0.1").err(), Some(Farewell::ServerFull));
        drop(first);
        drop((admit("192.0.2.1").unwrap(), others, last));
        assert!(admission.state.lock().by_address.is_empty());
        assert_eq!((admission.counts().open, admission.counts().refused), (0, 3));
    }
}
