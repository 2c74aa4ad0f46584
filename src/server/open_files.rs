//! Fits the number of players to the limit on open files.

use crate::net::MAX_LINGERING;
use crate::web::MAX_HTTP_CONNECTIONS;
use tracing::warn;

/// The listeners, the runtime, the records and the standard streams.
const OWN_FILES: usize = 32;

/// Raises the limit as near to `wanted` as is allowed, and returns what it then is.
pub fn raise_open_file_limit(wanted: usize) -> usize {
    // Where there is no such limit, as on Windows, this reports what was asked for.
    rlimit::increase_nofile_limit(wanted as u64)
        .map_or(wanted, |limit| limit.try_into().unwrap_or(usize::MAX))
}

pub fn players_that_fit(wanted: usize, has_pages: bool) -> usize {
    let others = OWN_FILES + MAX_LINGERING + if has_pages { MAX_HTTP_CONNECTIONS } else { 0 };
    let limit = raise_open_file_limit(wanted + others);
    // Under a low limit the others get only a share: it is the players that the files are for.
    let fit = limit.saturating_sub(others.min(OWN_FILES + limit / 8)).clamp(1, wanted);
    if fit < wanted {
        warn!(
            "the limit of {limit} open files lowers max_connections from {wanted} to {fit}; raise it with ulimit -n"
        );
    }
    fit
}
