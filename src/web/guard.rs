//! The checks on every request, and the headers on every response.

use super::http::{Peer, TeachersMark};
use super::{Failure, Site};
use axum::Extension;
use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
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
    let changes_state = !request.method().is_safe();
    let policy = site.origins.policy(headers);
    let is_teacher = match site.hub.teacher_token.as_ref().zip(bearer_token(headers)) {
        // What is given to sign in is a ticket, and no guess at the token.
        Some((token, given)) if path != "/api/sign-in" => {
            token.check(given, peer, mark.is_set()).await
        }
        _ => false,
    };
    if is_teacher {
        mark.set();
    }
    let mut response = if path.starts_with("/api/teacher") && !is_teacher {
        let why = "This needs the teacher's token, as the header Authorization: Bearer TOKEN";
        ([(header::WWW_AUTHENTICATE, "Bearer")], Failure(StatusCode::UNAUTHORIZED, why.into()))
            .into_response()
    } else if (changes_state || path == "/ws") && !site.origins.allows(headers) {
        Failure(StatusCode::FORBIDDEN, "This was sent by a page of another site.".into())
            .into_response()
    } else {
        let too_slow =
            |_| Failure(StatusCode::REQUEST_TIMEOUT, "The request took too long.".into());
        tokio::time::timeout(REQUEST_TIME, next.run(request))
            .await
            .map_err(too_slow)
            .into_response()
    };
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, policy);
    headers.extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

pub fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}
