//! Which pages are this site's own, whether they came straight from it or through a proxy.

use crate::config::PublicUrl;
use crate::net::WarningThrottle;
use crate::text::{first_chars, printable};
use axum::http::header::{HOST, ORIGIN};
use axum::http::{HeaderMap, HeaderValue};
use parking_lot::Mutex;
use tracing::warn;

/// A warning quotes at most this many characters of a header.
const MOST_SHOWN: usize = 100;
/// The longest name that DNS allows, with a port after it.
const LONGEST_HOST: usize = 260;
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
                      connect-src 'self'";

pub struct Origins {
    public: Option<String>,
    warnings: Mutex<WarningThrottle>,
}

impl Origins {
    pub fn new(public_url: Option<&PublicUrl>) -> Self {
        let public = public_url.map(|url| url.origin().to_owned());
        Self { public, warnings: Mutex::default() }
    }

    /// A request with no `Origin` is from a program such as curl, and not from a page.
    pub fn allows(&self, headers: &HeaderMap) -> bool {
        let Some(origin) = headers.get(ORIGIN) else { return true };
        let origin = origin.to_str().unwrap_or_default();
        let host = host_of(headers);
        let origin_host = origin.split_once("://").map(|(_scheme, host)| host);
        let is_direct = origin_host.is_some_and(|named| named.eq_ignore_ascii_case(host));
        let is_public =
            self.public.as_ref().is_some_and(|public| public.eq_ignore_ascii_case(origin));
        let is_own = is_direct || is_public;
        if !is_own {
            self.complain(origin, host);
        }
        is_own
    }

    fn complain(&self, origin: &str, host: &str) {
        if self.warnings.lock().allows() {
            let [origin, host] =
                [origin, host].map(|text| printable(first_chars(text, MOST_SHOWN)));
            warn!(
                origin,
                host,
                "refused a page of another site; if that is your proxy, give its address as --public-url"
            );
        }
    }

    /// The content security policy. It names the WebSocket's address, because Safari before 15.4
    /// does not count that as `'self'`.
    pub fn policy(&self, headers: &HeaderMap) -> HeaderValue {
        let host = host_of(headers);
        let public = self.public.as_ref().map(|origin| origin.replacen("http", "ws", 1));
        let mut policy = POLICY.to_owned();
        for source in [format!("ws://{host}"), format!("wss://{host}")].iter().chain(&public) {
            if can_be_named(source) {
                policy.extend([" ", source]);
            }
        }
        policy.try_into().unwrap_or(HeaderValue::from_static(POLICY))
    }
}

fn host_of(headers: &HeaderMap) -> &str {
    headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default()
}

/// A policy has no way to write an IPv6 address, and a made-up `Host` must add nothing to it.
fn can_be_named(source: &str) -> bool {
    source.split_once("://").is_some_and(|(_, host)| {
        (1..=LONGEST_HOST).contains(&host.len())
            && host.chars().all(|c| c.is_ascii_alphanumeric() || "-.:".contains(c))
    })
}
