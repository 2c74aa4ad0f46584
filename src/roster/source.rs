//! Turns the bytes of a saved list into text, and notes whether that took a guess.

use super::error::not_a_list;
use super::{Choice, RosterError, workbook};
use crate::text::{decode_file, normalize_line_ends};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// The first bytes of a zip archive, which is what `.xlsx` and `.ods` files are.
const ZIP: &[u8] = b"PK\x03\x04";
/// The first bytes of an `.xls` or password-protected workbook, a PDF and an RTF file.
const OTHER_FORMATS: [&[u8]; 3] = [b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf"];

pub struct Source {
    /// Each line ends with LF. A workbook's sheet has a line for each row, with tabs between cells.
    pub text: String,
    pub encoding: &'static Encoding,
    pub is_guess: bool,
    /// A workbook's sheets that have something in them, and the one of them that was read.
    pub sheets: Vec<String>,
    pub sheet: Option<String>,
}

impl Source {
    pub fn of(bytes: &[u8], choice: &Choice) -> Result<Self, RosterError> {
        if bytes.starts_with(ZIP) {
            let workbook::Sheet { name, text, all_names } =
                workbook::read(bytes, choice.sheet.as_deref())?;
            return Ok(Self { sheets: all_names, sheet: Some(name), ..Self::certain(text, UTF_8) });
        }
        if OTHER_FORMATS.iter().any(|start| bytes.starts_with(start)) {
            return Err(not_a_list());
        }
        let mut source = Self::decode(bytes, choice)?;
        if source.text.trim_start().starts_with(['<', '{', '[']) {
            return Err(not_a_list());
        }
        if let Some(index) = source.text.lines().position(|line| line.contains('\0')) {
            let why =
                "this has a zero byte, as UTF-16 without its mark does; save the list as CSV UTF-8";
            return Err(RosterError::at_line(index + 1, why));
        }
        source.text = without_fences(&source.text);
        Ok(source)
    }

    fn decode(bytes: &[u8], choice: &Choice) -> Result<Self, RosterError> {
        let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        match (decode_file(bytes), marked, choice.encoding) {
            (Ok(text), _, _) => Ok(Self::certain(text, marked.unwrap_or(UTF_8))),
            (Err(why), Some(_), _) => Err(RosterError::new(why.to_string())),
            (Err(_), None, Some(chosen)) => Ok(Self::certain(decode_as(chosen.0, bytes), chosen.0)),
            (Err(_), None, None) => {
                let guess = guess_encoding(bytes);
                Ok(Self { is_guess: true, ..Self::certain(decode_as(guess, bytes), guess) })
            }
        }
    }

    fn certain(text: String, encoding: &'static Encoding) -> Self {
        Self { text, encoding, is_guess: false, sheets: Vec::new(), sheet: None }
    }
}

/// Blanks the Markdown fences that pasting from a page may bring. Lines keep their numbers.
fn without_fences(text: &str) -> String {
    let lines = text.lines().map(|line| if line.starts_with("```") { "" } else { line });
    lines.collect::<Vec<_>>().join("\n")
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
}

/// Each byte that means nothing in this encoding becomes U+FFFD. The decoders for Windows' code
/// pages turn such bytes into control characters, which would later be dropped from a name unseen.
fn decode_as(encoding: &'static Encoding, bytes: &[u8]) -> String {
    let (text, _) = encoding.decode_without_bom_handling(bytes);
    let is_unassigned = |c: char| c.is_control() && !c.is_ascii();
    normalize_line_ends(&text).replace(is_unassigned, "\u{fffd}")
}
