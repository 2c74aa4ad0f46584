//! Text that came from outside: typed lines, names and saved files.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

/// The form in which words are compared: ASCII in lower case, and as ASCII too its full-width
/// forms, the minus sign and the `è` of "misère".
///
/// This is deliberately less than NFKC, which would read `4²` as 42.
pub fn fold(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return Cow::Borrowed(text);
    }
    text.chars().map(fold_char).collect()
}

pub fn fold_char(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8).to_ascii_lowercase(),
        '\u{2212}' => '-',
        'è' | 'È' => 'e',
        _ => c.to_ascii_lowercase(),
    }
}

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

/// Printable text in NFC with single spaces: the form of names and announcements.
pub fn tidy(text: &str) -> String {
    printable(text).split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect()
}

/// Breaks a paragraph at spaces, and indents its later lines.
pub fn fill(paragraph: &str, width: usize, indent: usize) -> String {
    let (indent, options) = (" ".repeat(indent), textwrap::Options::new(width).break_words(false));
    let whole_words = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(paragraph, whole_words.subsequent_indent(&indent))
}

/// The first `most` characters.
pub fn first_chars(text: &str, most: usize) -> &str {
    text.char_indices().nth(most).map_or(text, |(end, _)| &text[..end])
}

/// The first `most` characters, and a mark if there were more.
pub fn cut_short(text: &str, most: usize) -> String {
    let kept = first_chars(text, most);
    if kept.len() < text.len() { format!("{kept}…") } else { kept.to_owned() }
}

/// `1 chip`, `2 chips`.
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

/// The most for a settings file, a class list or a transcript: 1 MiB.
pub const MAX_FILE_BYTES: usize = 1 << 20;

/// `None` for a file that is too large. A pipe or a device has no size to ask for, so it is read.
pub fn read_small_file(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() <= MAX_FILE_BYTES).then_some(bytes))
}

/// Copying from a page may bring Markdown's fences. Lines keep their numbers.
pub fn without_fences(text: &str) -> String {
    let lines = text.lines().map(|line| if line.starts_with("```") { "" } else { line });
    lines.collect::<Vec<_>>().join("\n")
}

/// A file that is neither UTF-8 nor UTF-16.
#[derive(Debug, thiserror::Error)]
#[error("line {line} is not UTF-8 or UTF-16 text; save the file as UTF-8")]
pub struct NotText {
    line: usize,
}

/// UTF-8, unless a byte-order mark or a zero in the first character shows UTF-16.
pub fn unicode_encoding_of(bytes: &[u8]) -> &'static Encoding {
    match (Encoding::for_bom(bytes), bytes) {
        (Some((marked, _)), _) => marked,
        (None, [0, 1..=255, ..]) => UTF_16BE,
        (None, [1..=255, 0, ..]) => UTF_16LE,
        (None, _) => UTF_8,
    }
}

/// Reads a file as any common editor saves it, with every line end as LF.
pub fn decode_file(bytes: &[u8]) -> Result<String, NotText> {
    let (text, malformed) = unicode_encoding_of(bytes).decode_with_bom_removal(bytes);
    // CR CR LF is what a second conversion to Windows line ends leaves.
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    if malformed {
        let line = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER));
        return Err(NotText { line: line.unwrap_or(0) + 1 });
    }
    // A DOS end-of-file mark, and the BOM of each file that was joined into this one.
    Ok(text.trim_end_matches('\u{1a}').replace('\u{feff}', ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_cut_between_characters_and_marked_only_if_some_went() {
        assert_eq!([0, 2, 3, 4].map(|most| cut_short("né語", most)), ["…", "né…", "né語", "né語"]);
    }

    #[test]
    fn folding_keeps_one_meaning() {
        assert_eq!(fold("ＰＩＬＥ　１"), "pile\u{3000}1");
        assert_eq!(fold("4²"), "4²");
    }

    #[test]
    fn tidy_text_cannot_steer_a_terminal() {
        assert_eq!(tidy(" a\u{202e}b\u{1b}\u{9b}\t c\u{2066}\u{200f} "), "ab c");
        assert_eq!(tidy("Zoe\u{308}"), "Zoë");
        assert_eq!(tidy("می\u{200c}خواهم"), "می\u{200c}خواهم");
    }

    #[test]
    fn files_read_the_same_however_they_were_saved() {
        let windows = "a = \"é\"\r\nb\r\n";
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        let marked = format!("\u{feff}{windows}");
        for saved in [
            marked.clone().into_bytes(),
            windows.replace('\n', "").into_bytes(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(windows, u16::to_le_bytes),
            utf16(windows, u16::to_be_bytes),
        ] {
            assert_eq!(decode_file(&saved).unwrap(), "a = \"é\"\nb\n");
        }
        assert_eq!(decode_file(b"a\n\xe9\n").unwrap_err().line, 2);
    }
}
