//! The checks on every request, and the headers on every response.

use super::http::{Peer, TeachersMark};
use super::{Failure, Site};
use axum::Extension;
use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

const REQUEST_TIME: Duration = Duration::from_secs(10);
const HEADERS: [(HeaderName, &str); 3] = [
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

pub async fn guard(
    State(site): State<Arc<Site>>,
    Extension(peer): Peer,
    Extension(mark): Extension<TeachersMark>,
    request: Request,
    next: Next,
) -> Response {
    let path = request.uri().path();
    let headers = request.headers();
    let policy = site.origins.policy(headers);
    // What is given to sign in is a ticket, so it must not count as a guess at the token.
    let is_teacher = path != "/api/sign-in" && bears_token(&site, headers, peer, &mark).await;
    if is_teacher {
        mark.set();
    }
    let may_change_room = !request.method().is_safe() || path == "/ws";
    let mut response = if path.starts_with("/api/teacher") && !is_teacher {
        ask_for_token()
    } else if may_change_room && !site.origins.allows(headers) {
        let why = "This was sent by a page of another site.";
        Failure(StatusCode::FORBIDDEN, why.into()).into_response()
    } else {
        run_in_time(request, next).await
    };
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, policy);
    headers.extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

async fn bears_token(
    site: &Site,
    headers: &HeaderMap,
    peer: SocketAddr,
    mark: &TeachersMark,
) -> bool {
    match (&site.hub.teacher_token, bearer_token(headers)) {
        (Some(token), Some(given)) => token.check(given, peer, mark.is_set()).await,
        _ => false,
    }
}

fn ask_for_token() -> Response {
    let why = "This needs the teacher's token, as the header Authorization: Bearer TOKEN";
    let failure = Failure(StatusCode::UNAUTHORIZED, why.into());
    ([(header::WWW_AUTHENTICATE, "Bearer")], failure).into_response()
}

async fn run_in_time(request: Request, next: Next) -> Response {
    match tokio::time::timeout(REQUEST_TIME, next.run(request)).await {
        Ok(response) => response,
        Err(_) => {
            let why = "The request took too long.";
            Failure(StatusCode::REQUEST_TIMEOUT, why.into()).into_response()
        }
    }
}

pub fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}
