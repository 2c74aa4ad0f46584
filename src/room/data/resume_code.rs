//! The secret that lets a dropped player, or a student on any day, back in.

use crate::text::fold_char;
use std::fmt::{self, Write};

/// Crockford's base 32, which leaves out the letters that are mistaken for digits.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const SYMBOLS: u32 = 12;

/// A code is 60 random bits. That is too many to guess, so wrong tries need no lockout.
#[derive(Clone, Copy, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct ResumeCode(u64);

impl ResumeCode {
    /// No player has this code, because it has more bits than any real one.
    pub const NOBODYS: Self = Self(u64::MAX);

    pub fn from_random(bits: u64) -> Self {
        Self(bits >> (64 - 5 * SYMBOLS))
    }

    /// Letter case, dashes and spaces do not matter, and look-alike letters read as digits.
    pub fn read(typed: &str) -> Option<Self> {
        let symbols = typed.chars().map(fold_char).filter(|&c| c != '-' && !c.is_whitespace());
        let mut bits = 0_u64;
        let mut count = 0;
        for symbol in symbols {
            let symbol = match symbol {
                'o' => '0',
                'i' | 'l' => '1',
                other => other,
            };
            bits = bits << 5 | ALPHABET.iter().position(|&c| char::from(c) == symbol)? as u64;
            count += 1;
        }
        (count == SYMBOLS).then_some(Self(bits))
    }
}

impl fmt::Display for ResumeCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for place in (0..SYMBOLS).rev() {
            let symbol = ALPHABET[(self.0 >> (5 * place)) as usize % 32];
            f.write_char(symbol.into())?;
            if place > 0 && place % 4 == 0 {
                f.write_char('-')?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for ResumeCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("ResumeCode(..)")
    }
}

impl serde::Serialize for ResumeCode {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl TryFrom<String> for ResumeCode {
    type Error = &'static str;

    fn try_from(saved: String) -> Result<Self, Self::Error> {
        Self::read(&saved).ok_or("not a resume code")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_reads_back_however_it_is_copied() {
        let read = |typed| ResumeCode::read(typed).map(|code| code.to_string());
        assert_eq!(read("OIL2 abcd-WXYZ").as_deref(), Some("0112-abcd-wxyz"));
        assert_eq!(read("0112-abcd-wxy"), None);
        assert_eq!(read("00112-abcd-wxyz"), None);
        let code = ResumeCode::from_random(0x9e37_79b9_7f4a_7c15);
        assert!(ResumeCode::read(&code.to_string()) == Some(code));
    }
}
