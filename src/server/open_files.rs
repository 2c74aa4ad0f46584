//! Fits the players and the pages into the limit on open files.

use crate::net::MAX_DRAINING;
use crate::web::PAGE_FILES;
use tracing::warn;

/// Files kept back for the listeners, the runtime, the records and the standard streams.
const OWN_FILES: usize = 32;

/// Raises the limit as near to `wanted` as is allowed, and returns what it then is.
pub fn raise_open_file_limit(wanted: usize) -> usize {
    // Where there is no such limit, as on Windows, this reports what was asked for.
    rlimit::increase_nofile_limit(wanted as u64)
        .map_or(wanted, |limit| limit.try_into().unwrap_or(usize::MAX))
}

/// How many connections the players and the pages may each have, so that neither starves the other.
pub struct Shares {
    pub players: usize,
    pub pages: usize,
}

pub fn share_out(wanted: usize, has_pages: bool) -> Shares {
    let others = OWN_FILES + MAX_DRAINING;
    let pages_wanted = if has_pages { PAGE_FILES } else { 0 };
    let limit = raise_open_file_limit(wanted + others + pages_wanted);
    // Under a low limit, players come first: the pages get a quarter, and connections that are
    // being closed an eighth.
    let spare = limit.saturating_sub(wanted + others);
    let pages = pages_wanted.min(spare.max(limit / 4));
    let kept_back = others.min(OWN_FILES + limit / 8);
    let players = limit.saturating_sub(pages + kept_back).clamp(1, wanted);
    if players < wanted {
        warn!(
            "the limit of {limit} open files lowers max_connections from {wanted} to {players}; raise it with ulimit -n"
        );
    }
    Shares { players, pages }
}
