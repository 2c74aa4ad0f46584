//! Why a server could not start.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;

/// Why a server could not start. It displays the cause and the cure.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct StartError(pub(super) String);

impl StartError {
    pub(super) fn of(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }

    pub(super) fn listening(address: SocketAddr, flag: &str, error: &io::Error) -> Self {
        let cure = match error.kind() {
            ErrorKind::AddrInUse => "stop the program that has the port, or choose another port",
            ErrorKind::PermissionDenied => "choose a port above 1023",
            _ => "choose an address of this machine",
        };
        Self(format!("cannot listen on {address}: {error}; {cure} with {flag}"))
    }
}
