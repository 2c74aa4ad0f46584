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
        let name = tidy(text);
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
