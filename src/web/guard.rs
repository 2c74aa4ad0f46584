//! The checks on every request, and the headers on every response.

use super::http::TeachersMark;
use super::{Failure, Site};
use crate::config::Secret;
use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use std::sync::Arc;
use std::time::Duration;
use subtle::ConstantTimeEq;

const REQUEST_TIME: Duration = Duration::from_secs(10);
const HEADERS: [(HeaderName, &str); 3] = [
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

pub async fn guard(State(site): State<Arc<Site>>, request: Request, next: Next) -> Response {
    let (path, headers) = (request.uri().path(), request.headers());
    let changes_state = !request.method().is_safe();
    let (is_teacher, policy) = (has_token(headers, &site.token), site.origins.policy(headers));
    if let Some(mark) = request.extensions().get::<TeachersMark>().filter(|_| is_teacher) {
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

pub fn has_token(headers: &HeaderMap, token: &Secret) -> bool {
    let given =
        headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
    given.is_some_and(|(scheme, given)| {
        scheme.eq_ignore_ascii_case("bearer")
            && given.trim().as_bytes().ct_eq(token.0.as_bytes()).into()
    })
}
