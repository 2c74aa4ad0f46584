//! The name of a room that lasts.

use super::Value;
use crate::text::{printable, tidy};
use std::fmt;

const MAX_CHARS: usize = 64;

/// The records compare names without regard to the case of ASCII letters.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct RoomName(String);

impl RoomName {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Value for RoomName {
    fn read(text: &str) -> Result<Self, String> {
        let name = tidy(&without_systemd_escapes(text));
        let is_plain = name.starts_with(char::is_alphanumeric)
            && name.chars().all(|c| !c.is_ascii_punctuation() || "-_.".contains(c));
        if is_plain && name.chars().count() <= MAX_CHARS {
            return Ok(Self(name));
        }
        Err(format!(
            "\"{}\" is not a room's name, such as 7b or maths-club; begin with a letter or a digit, \
             use no punctuation but - _ . and at most {MAX_CHARS} characters",
            printable(text)
        ))
    }

    fn write(&self) -> Option<toml::Value> {
        Some(self.0.clone().into())
    }
}

/// systemd passes the instance of `nimd@7ä` as `7\xc3\xa4`. Its own unescaped form, `%I`, is no
/// use, because that turns the dash of `maths-club` into a slash.
fn without_systemd_escapes(text: &str) -> String {
    let mut pieces = text.split("\\x");
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    let unescaped = pieces.try_for_each(|piece| {
        let (digits, rest) = piece.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.bytes());
        Some(())
    });
    unescaped.and(String::from_utf8(bytes).ok()).unwrap_or_else(|| text.to_owned())
}

impl std::str::FromStr for RoomName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::read(text)
    }
}

impl fmt::Display for RoomName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
