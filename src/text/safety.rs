//! Makes one person's text safe to show on another's screen.

use std::path::Path;
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

/// Whether a character is safe on someone else's screen: it cannot move the cursor, hide
/// text or change its direction.
pub fn is_printable(c: char) -> bool {
    use GeneralCategory::{Control, Format, LineSeparator, ParagraphSeparator};
    if c.is_ascii() {
        return !c.is_ascii_control();
    }
    // The two joiners are part of the spelling of Persian, Indic scripts and emoji.
    matches!(c, '\u{200c}' | '\u{200d}')
        || !matches!(c.general_category(), Control | Format | LineSeparator | ParagraphSeparator)
}

/// Text that is safe to show: any white space becomes a space, and what is unprintable goes.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|c| if c.is_whitespace() { ' ' } else { c })
        .filter(|&c| is_printable(c))
        .collect()
}

/// A path as it is safe to show in a message.
pub fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// Printable text in NFC with single spaces: the form of names and announcements.
pub fn tidy(text: &str) -> String {
    printable(text).split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tidy_text_cannot_steer_a_terminal() {
        assert_eq!(tidy(" a\u{202e}b\u{1b}\u{9b}\t c\u{2066}\u{200f} "), "ab c");
        assert_eq!(tidy("Zoe\u{308}"), "Zoë");
        assert_eq!(tidy("می\u{200c}خواهم"), "می\u{200c}خواهم");
    }
}
