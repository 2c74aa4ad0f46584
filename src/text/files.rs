//! Reads the small text files that people save with their own editors.

use encoding_rs::UTF_8;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The most for a settings file, a class list or a transcript: 1 MiB.
pub const MAX_FILE_BYTES: usize = 1 << 20;

/// Returns `None` for a file that is too large. That is found by reading, since a pipe has no size.
pub fn read_small_file(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() <= MAX_FILE_BYTES).then_some(bytes))
}

/// A file that is neither UTF-8 nor UTF-16.
#[derive(Debug, thiserror::Error)]
#[error("line {line} is not UTF-8 text; save the file as UTF-8")]
pub struct NotText {
    line: usize,
}

/// Reads UTF-8, or UTF-16 that begins with its byte-order mark. Every line end becomes LF.
pub fn decode_file(bytes: &[u8]) -> Result<String, NotText> {
    let (text, _, is_malformed) = UTF_8.decode(bytes);
    let text = normalize_line_ends(&text);
    // Zero bytes are valid UTF-8, but no editor writes them: they are UTF-16 that has no mark.
    let is_wrong = |c: char| c == '\0' || (is_malformed && c == char::REPLACEMENT_CHARACTER);
    match text.lines().position(|line| line.contains(is_wrong)) {
        Some(index) => Err(NotText { line: index + 1 }),
        // Files that were joined into one each bring their mark.
        None => Ok(text.replace('\u{feff}', "")),
    }
}

/// Makes every line end LF, and drops the end-of-file mark of DOS.
pub fn normalize_line_ends(text: &str) -> String {
    // CR CR LF is what a second conversion to Windows line ends leaves.
    let text = text.trim_end_matches('\u{1a}').replace("\r\r\n", "\n");
    text.replace("\r\n", "\n").replace('\r', "\n")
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
        ] {
            assert_eq!(decode_file(&saved).unwrap(), "a = \"é\"\nb\n");
        }
        assert_eq!(decode_file(b"a\n\xe9\n").unwrap_err().line, 2);
        assert_eq!(decode_file(&utf16(windows, u16::to_le_bytes)).unwrap_err().line, 1);
    }
}
