//! How each type of setting is read from text and written as TOML.

use crate::game::Spec;
use crate::text::{fold, is_printable};
use std::fmt;
use std::net::{IpAddr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::time::Duration;
use subtle::ConstantTimeEq;

/// The longest time that a setting may have. It keeps deadlines from overflowing.
const LONGEST: Duration = Duration::from_secs(365 * 24 * 60 * 60);
const LARGEST_COUNT: usize = 1_000_000_000;

pub trait Value: Sized {
    /// An error names the cause and the cure.
    fn read(text: &str) -> Result<Self, String>;
    /// `None` for what is unset or secret.
    fn write(&self) -> Option<toml::Value>;
}

/// The empty text unsets, so that a flag can undo what a file sets.
impl<T: Value> Value for Option<T> {
    fn read(text: &str) -> Result<Self, String> {
        if text.is_empty() { Ok(None) } else { T::read(text).map(Some) }
    }

    fn write(&self) -> Option<toml::Value> {
        self.as_ref()?.write()
    }
}

impl Value for bool {
    fn read(text: &str) -> Result<Self, String> {
        match &*fold(text.trim()) {
            "true" | "yes" | "on" | "1" => Ok(true),
            "false" | "no" | "off" | "0" => Ok(false),
            _ => Err(format!("\"{text}\" is neither true nor false")),
        }
    }

    fn write(&self) -> Option<toml::Value> {
        Some((*self).into())
    }
}

impl Value for Duration {
    fn read(text: &str) -> Result<Self, String> {
        let wrong =
            |why| format!("\"{text}\" is {why}; write a time such as 0, 1.5, 500ms, 2s or 30m");
        let trimmed = text.trim();
        if trimmed.starts_with('-') {
            return Err(wrong("negative"));
        }
        let too_long = || wrong("too long (the most is 365 days)");
        let duration = match trimmed.parse::<f64>() {
            Ok(seconds) if seconds.is_nan() => return Err(wrong("not a time")),
            Ok(seconds) => Self::try_from_secs_f64(seconds).map_err(|_| too_long())?,
            // In lower case, because humantime would take the M of 30M for months.
            Err(_) => {
                humantime::parse_duration(&trimmed.to_lowercase()).map_err(|why| match why {
                    humantime::DurationError::NumberOverflow => too_long(),
                    _ => wrong("not a time"),
                })?
            }
        };
        if duration > LONGEST { Err(too_long()) } else { Ok(duration) }
    }

    fn write(&self) -> Option<toml::Value> {
        Some(humantime::format_duration(*self).to_string().into())
    }
}

/// Reads a time from JSON as from the settings file: a number of seconds, or a string.
pub fn read_time<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Option<Duration>, D::Error> {
    let value: serde_json::Value = serde::Deserialize::deserialize(from)?;
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    Duration::read(&text).map(Some).map_err(serde::de::Error::custom)
}

impl Value for usize {
    fn read(text: &str) -> Result<Self, String> {
        let count = text.trim().parse().ok().filter(|count| (1..=LARGEST_COUNT).contains(count));
        count.ok_or_else(|| format!("\"{text}\" is not a whole number from 1 to {LARGEST_COUNT}"))
    }

    fn write(&self) -> Option<toml::Value> {
        i64::try_from(*self).ok().map(Into::into)
    }
}

impl Value for u64 {
    fn read(text: &str) -> Result<Self, String> {
        let wrong = |_| format!("\"{text}\" is not a whole number from 0 to {}", Self::MAX);
        text.trim().parse().map_err(wrong)
    }

    /// TOML's integers are signed, so the upper half is written as a string.
    fn write(&self) -> Option<toml::Value> {
        Some(i64::try_from(*self).map_or_else(|_| self.to_string().into(), Into::into))
    }
}

impl Value for char {
    fn read(text: &str) -> Result<Self, String> {
        let chip = text.parse().ok().filter(|&chip| is_printable(chip) && !chip.is_whitespace());
        chip.ok_or_else(|| format!("\"{text}\" is not one visible character, such as O or *"))
    }

    fn write(&self) -> Option<toml::Value> {
        Some(self.to_string().into())
    }
}

impl Value for Spec {
    fn read(text: &str) -> Result<Self, String> {
        text.parse::<Self>().map_err(|why| why.to_string())
    }

    fn write(&self) -> Option<toml::Value> {
        Some(self.to_string().into())
    }
}

impl Value for PathBuf {
    fn read(text: &str) -> Result<Self, String> {
        Ok(text.into())
    }

    fn write(&self) -> Option<toml::Value> {
        Some(self.display().to_string().into())
    }
}

impl Value for String {
    fn read(text: &str) -> Result<Self, String> {
        Ok(text.to_owned())
    }

    fn write(&self) -> Option<toml::Value> {
        Some(self.clone().into())
    }
}

/// The encoding of a text file, by any of the labels that browsers know it by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct TextEncoding(pub &'static encoding_rs::Encoding);

impl Value for TextEncoding {
    fn read(text: &str) -> Result<Self, String> {
        let known = encoding_rs::Encoding::for_label_no_replacement(text.as_bytes()).map(Self);
        known.ok_or_else(|| {
            format!("\"{text}\" is not an encoding, such as windows-1250 or shift_jis")
        })
    }

    fn write(&self) -> Option<toml::Value> {
        Some(self.0.name().into())
    }
}

impl TryFrom<String> for TextEncoding {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::read(&text)
    }
}

/// A port alone means every interface. Of a name's addresses, IPv4 is preferred.
impl Value for SocketAddr {
    fn read(text: &str) -> Result<Self, String> {
        let trimmed = text.trim();
        if let Ok(port) = trimmed.strip_prefix(':').unwrap_or(trimmed).parse() {
            return Ok((Ipv6Addr::UNSPECIFIED, port).into());
        }
        let found = trimmed.to_socket_addrs().ok().and_then(|all| all.min_by_key(Self::is_ipv6));
        found.ok_or_else(|| {
            format!("\"{text}\" is not an address and port, such as 127.0.0.1:4000 or [::]:4000")
        })
    }

    fn write(&self) -> Option<toml::Value> {
        Some(self.to_string().into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum LogFormat {
    Text,
    Json,
}

impl Value for LogFormat {
    fn read(text: &str) -> Result<Self, String> {
        text.trim().parse().map_err(|_| format!("\"{text}\" is neither text nor json"))
    }

    fn write(&self) -> Option<toml::Value> {
        Some(self.to_string().into())
    }
}

/// A host name or an address, with no port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Host(pub String);

impl Value for Host {
    fn read(text: &str) -> Result<Self, String> {
        let host = text.trim().trim_start_matches('[').trim_end_matches(']');
        let is_name = host.starts_with(|c: char| c.is_ascii_alphanumeric())
            && host.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c));
        if is_name || host.parse::<IpAddr>().is_ok() {
            return Ok(Self(host.to_owned()));
        }
        Err(format!(
            "\"{text}\" is not a host such as nim.example.org; leave out http:// and the port"
        ))
    }

    fn write(&self) -> Option<toml::Value> {
        Some(self.0.clone().into())
    }
}

/// A token that is never printed: not as a setting, in an error, or by `Debug`.
#[derive(Clone, PartialEq, Eq)]
pub struct Secret(pub String);

impl Secret {
    /// 128 bits from the operating system, never from `seed`.
    pub fn random() -> Self {
        let half = || getrandom::u64().expect("the operating system provides random numbers");
        Self(format!("{:016x}{:016x}", half(), half()))
    }

    /// Takes the same time wherever the two differ.
    pub fn matches(&self, given: &str) -> bool {
        given.as_bytes().ct_eq(self.0.as_bytes()).into()
    }
}

impl Value for Secret {
    fn read(text: &str) -> Result<Self, String> {
        // These survive both a URL's fragment and a header unchanged.
        if text.chars().all(|c| c.is_ascii_alphanumeric() || "-._~+/=!@$*".contains(c)) {
            return Ok(Self(text.to_owned()));
        }
        Err("a token may hold only ASCII letters, digits and - . _ ~ + / = ! @ $ *".to_owned())
    }

    fn write(&self) -> Option<toml::Value> {
        None
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations() {
        for (text, millis) in [
            ("0", 0),
            ("1.5", 1500),
            ("500ms", 500),
            ("2s", 2000),
            ("1.5s", 1500),
            ("30M", 1_800_000),
        ] {
            assert_eq!(Duration::read(text), Ok(Duration::from_millis(millis)), "{text}");
        }
        for (text, cause) in [
            ("-1", "negative"),
            ("-2s", "negative"),
            ("1e30", "too long"),
            ("inf", "too long"),
            ("99999999999999999999999s", "too long"),
            ("2years", "too long"),
            ("NaN", "not a time"),
            ("1,5", "not a time"),
            ("", "not a time"),
        ] {
            assert!(Duration::read(text).unwrap_err().contains(cause), "{text}");
        }
    }
}
