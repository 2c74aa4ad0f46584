//! How many connections there may be, in all and from one address.

use super::WarningThrottle;
use crate::protocol::Farewell;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tracing::warn;

/// How many sockets without a slot may be closing: those refused, and those that have just left.
pub const MAX_DRAINING: usize = 256;
/// How far a limit may be passed while evicted connections are still closing.
const OVERDRAFT: usize = 8;
/// The mask of an IPv6 /64.
const NETWORK_OF_A_HOST: Ipv6Addr = Ipv6Addr::new(0xffff, 0xffff, 0xffff, 0xffff, 0, 0, 0, 0);

pub struct Admission {
    /// Whom the limits are for, in the log.
    what: &'static str,
    most: usize,
    most_per_address: usize,
    state: Mutex<State>,
    draining: Arc<Semaphore>,
}

#[derive(Default)]
struct State {
    counts: Counts,
    by_address: HashMap<IpAddr, usize>,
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
    admission: Arc<Admission>,
    address: Option<IpAddr>,
}

impl Admission {
    pub fn new(
        what: &'static str,
        most: usize,
        most_per_address: usize,
        most_draining: usize,
    ) -> Arc<Self> {
        Arc::new(Self {
            what,
            most,
            most_per_address,
            state: Mutex::default(),
            draining: Arc::new(Semaphore::new(most_draining)),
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
        let limit_reached = |overdraft: usize| {
            if state.counts.open >= self.most + overdraft {
                Some((Farewell::ServerFull, self.most))
            } else if from_there.is_some_and(|open| open >= self.most_per_address + overdraft) {
                Some((Farewell::AddressFull, self.most_per_address))
            } else {
                None
            }
        };
        let mut reached = limit_reached(0);
        if reached.is_some() && limit_reached(OVERDRAFT).is_none() && evict() {
            reached = None;
        }
        let Some((refusal, limit)) = reached else {
            state.counts.open += 1;
            state.counts.admitted += 1;
            if let Some(address) = address {
                *state.by_address.entry(address).or_default() += 1;
            }
            return Ok(Slot { admission: self.clone(), address });
        };
        state.counts.refused += 1;
        if state.warnings.allows() {
            warn!(reason = ?refusal, limit, refused = state.counts.refused, "turning {} away", self.what);
        }
        Err(refusal)
    }

    /// A permit to drain a socket before closing it, unless too many are being drained.
    pub fn drain_permit(&self) -> Option<OwnedSemaphorePermit> {
        self.draining.clone().try_acquire_owned().ok()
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
fn limited_as(peer: IpAddr) -> Option<IpAddr> {
    match peer.to_canonical() {
        loopback if loopback.is_loopback() => None,
        IpAddr::V6(address) => Some((address & NETWORK_OF_A_HOST).into()),
        address => Some(address),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_hold_until_a_slot_is_dropped() {
        let admission = Admission::new("players", 5, 1, MAX_DRAINING);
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
