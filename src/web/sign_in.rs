//! The one-time ticket with which `--open` signs the teacher in.
//!
//! A browser's command line is there for any user of the machine to list, and its history keeps
//! the address, so neither may hold the token.

use super::guard::bearer_token;
use super::{Failure, Site};
use crate::config::Secret;
use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use parking_lot::Mutex;
use serde_json::{Value, json};
use std::sync::Arc;
use std::time::Duration;
use tokio::time::Instant;

/// Enough for a browser to start on a slow laptop.
const TICKET_LASTS: Duration = Duration::from_secs(120);

#[derive(Default)]
pub struct Ticket(Mutex<Option<Unused>>);

struct Unused {
    secret: Secret,
    ends: Instant,
}

impl Ticket {
    pub fn new(secret: Secret) -> Self {
        Self(Mutex::new(Some(Unused { secret, ends: Instant::now() + TICKET_LASTS })))
    }

    /// Uses the ticket up, if the request bears it and it has not run out.
    fn redeem(&self, headers: &HeaderMap) -> bool {
        let Some(given) = bearer_token(headers) else { return false };
        let is_good =
            |unused: &mut Unused| Instant::now() < unused.ends && unused.secret.matches(given);
        self.0.lock().take_if(is_good).is_some()
    }
}

/// The ticket comes as a token would, and is answered with the token.
pub async fn exchange(
    State(site): State<Arc<Site>>,
    headers: HeaderMap,
) -> Result<Json<Value>, Failure> {
    if let Some(token) = &site.hub.teacher_token
        && site.ticket.redeem(&headers)
    {
        return Ok(Json(json!({ "token": token.secret.0 })));
    }
    let why = "This link works only once. Paste the teacher's link, from the file that nimd names.";
    Err(Failure(StatusCode::FORBIDDEN, why.into()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use axum::http::header::AUTHORIZATION;

    #[tokio::test(start_paused = true)]
    async fn an_unused_ticket_runs_out() {
        let headers = HeaderMap::from_iter([(AUTHORIZATION, "Bearer abc".parse().unwrap())]);
        let [early, late] = [(); 2].map(|()| Ticket::new(Secret("abc".into())));
        tokio::time::advance(Duration::from_secs(119)).await;
        assert!(early.redeem(&headers));
        tokio::time::advance(Duration::from_secs(1)).await;
        assert!(!late.redeem(&headers));
    }
}
