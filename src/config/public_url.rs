//! The address at which a proxy shows the pages.

use super::Value;
use super::value::Host;
use hyper::Uri;

/// A longer address would make a QR code too dense to scan from the board.
const MAX_LENGTH: usize = 200;
const BAD_HOST: &str = "its host is not an address or a name in ASCII";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl {
    /// As a browser writes it in `Origin`: in lower case, and without the scheme's own port.
    origin: String,
    host: String,
    /// Empty, or with a slash before each folder.
    path: String,
}

impl PublicUrl {
    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// With no final slash.
    pub fn base(&self) -> String {
        format!("{}{}", self.origin, self.path)
    }

    pub fn host(&self) -> &str {
        &self.host
    }

    fn parse(text: &str) -> Result<Self, &'static str> {
        if text.len() > MAX_LENGTH {
            return Err("it is longer than 200 characters");
        }
        // The parser would drop a fragment and a user's name without a word.
        if text.contains(['?', '#', '@']) {
            return Err("it may not have a ?, # or @ part");
        }
        let address: Uri =
            text.parse().map_err(|_| "its scheme, its host or its path is malformed")?;
        let (scheme, usual_port) = match address.scheme_str() {
            Some("http") => ("http", 80),
            Some("https") => ("https", 443),
            _ => return Err("it does not begin with http:// or https://"),
        };
        let authority = address.authority().ok_or(BAD_HOST)?;
        let Host(host) =
            Host::read(&authority.host().to_ascii_lowercase()).map_err(|_| BAD_HOST)?;
        if !with_brackets(&host).eq_ignore_ascii_case(authority.host()) {
            return Err(BAD_HOST);
        }
        let port = match authority.port_u16() {
            None if authority.as_str() == authority.host() => String::new(),
            Some(port) if port == usual_port => String::new(),
            Some(port @ 1..) => format!(":{port}"),
            _ => return Err("its port is not a number from 1 to 65535"),
        };
        let mut path = String::new();
        for folder in address.path().split('/').filter(|folder| !folder.is_empty()) {
            let is_plain = |c: char| c.is_ascii_alphanumeric() || "-._~%".contains(c);
            if !folder.chars().all(is_plain) || folder.starts_with('.') {
                return Err("its path may hold only ASCII letters, digits and - . _ ~ %");
            }
            path.extend(["/", folder]);
        }
        Ok(Self { origin: format!("{scheme}://{}{port}", with_brackets(&host)), host, path })
    }
}

/// Puts an IPv6 address in brackets, as a URL needs.
pub fn with_brackets(host: &str) -> String {
    if host.contains(':') { format!("[{host}]") } else { host.to_owned() }
}

impl Value for PublicUrl {
    fn read(text: &str) -> Result<Self, String> {
        Self::parse(text.trim()).map_err(|why| {
            format!("\"{text}\" is not an address such as https://nim.example.org/maths/: {why}")
        })
    }

    fn write(&self) -> Option<toml::Value> {
        Some((self.base() + "/").into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_kept_as_a_browser_would_write_it() {
        for (typed, kept, host) in [
            ("https://nim.test/maths/", "https://nim.test/maths", "nim.test"),
            (" HTTPS://Nim.Test:443/Maths ", "https://nim.test/Maths", "nim.test"),
            ("http://nim.test:443/", "http://nim.test:443", "nim.test"),
            ("http://192.0.2.1:80//a/~b", "http://192.0.2.1/a/~b", "192.0.2.1"),
            ("https://[2001:DB8::1]", "https://[2001:db8::1]", "2001:db8::1"),
            ("https://[::1]:8443/a", "https://[::1]:8443/a", "::1"),
        ] {
            let url = PublicUrl::read(typed).unwrap();
            assert_eq!((&*url.base(), url.host()), (kept, host));
            assert_eq!(PublicUrl::read(kept), Ok(url));
        }
    }

    #[test]
    fn a_refusal_names_the_part_that_is_wrong() {
        for (typed, cause) in [
            ("nim.test/maths", "its scheme"),
            ("ftp://nim.test", "begin with"),
            ("https://", "its host"),
            ("https://nïm.test", "its host"),
            ("https://a;b/", "its host"),
            ("https:// nim.test", "its host"),
            ("https://[nim.test]", "its host"),
            ("https://2001:db8::1:80", "its host"),
            ("https://nim.test:0", "its port"),
            ("https://nim.test:99999", "its port"),
            ("https://nim.test/teacher#abc", "may not have"),
            ("https://me@nim.test/", "may not have"),
            ("https://nim.test/a b", "its path"),
            ("https://nim.test/a/../b", "its path"),
            (&format!("https://nim.test/{}", "a".repeat(200)), "longer"),
        ] {
            let why = PublicUrl::read(typed).unwrap_err();
            assert!(why.contains(cause), "{why}");
        }
    }
}
