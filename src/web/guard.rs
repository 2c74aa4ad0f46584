//! The checks on every request, and the headers on every response.

use super::{Failure, Site};
use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use std::sync::Arc;
use std::time::Duration;
use subtle::ConstantTimeEq;

const REQUEST_TIME: Duration = Duration::from_secs(10);
const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

pub async fn guard(State(site): State<Arc<Site>>, request: Request, next: Next) -> Response {
    let (path, headers) = (request.uri().path(), request.headers());
    let changes_state = !request.method().is_safe();
    let mut response = if path.starts_with("/api/teacher") && !has_token(headers, &site.token.0) {
        let why = "This needs the teacher's token, as the header Authorization: Bearer TOKEN";
        ([(header::WWW_AUTHENTICATE, "Bearer")], Failure(StatusCode::UNAUTHORIZED, why.into()))
            .into_response()
    } else if (changes_state || path == "/ws") && !is_same_origin(headers) {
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
    if changes_state && response.status().is_success() {
        site.board.clear();
    }
    response
        .headers_mut()
        .extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn has_token(headers: &HeaderMap, token: &str) -> bool {
    let given =
        headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
    given.is_some_and(|(scheme, given)| {
        scheme.eq_ignore_ascii_case("bearer")
            && given.trim().as_bytes().ct_eq(token.as_bytes()).into()
    })
}

/// A request with no `Origin` is from a program such as curl, and not from a page.
fn is_same_origin(headers: &HeaderMap) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let origin = origin.to_str().ok().and_then(|origin| origin.split_once("://"));
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    origin.zip(host).is_some_and(|((_, origin), host)| origin.eq_ignore_ascii_case(host))
}
