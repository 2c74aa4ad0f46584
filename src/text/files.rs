//! Reads the small text files that people save with their own editors.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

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
