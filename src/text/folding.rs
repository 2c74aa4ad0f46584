//! Makes typed words comparable, whatever keyboard they came from.

use std::borrow::Cow;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The form in which words are compared. ASCII goes into lower case. Its full-width forms, the
/// minus sign and the `è` of "misère" become ASCII.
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
        // The full-width forms are in the order of ASCII, at a fixed distance from it.
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8).to_ascii_lowercase(),
        '\u{2212}' => '-',
        'è' | 'È' => 'e',
        _ => c.to_ascii_lowercase(),
    }
}

/// The words of a name as someone types them who has no keys for its accents, in lower case.
pub fn plain_words(name: &str) -> Vec<String> {
    let mut plain = String::new();
    for letter in name.to_lowercase().nfkd().filter(|&c| !is_combining_mark(c)) {
        // Unicode does not take these letters apart.
        match letter {
            'ł' => plain.push('l'),
            'ø' => plain.push('o'),
            'đ' => plain.push('d'),
            'ı' => plain.push('i'),
            'ß' => plain.push_str("ss"),
            '\'' | '’' => {}
            other => plain.push(other),
        }
    }
    let words = plain.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_keeps_one_meaning() {
        assert_eq!(fold("ＰＩＬＥ　１"), "pile\u{3000}1");
        assert_eq!(fold("4²"), "4²");
    }

    #[test]
    fn a_name_has_the_same_plain_words_without_its_accents() {
        assert_eq!(plain_words("Dvořák,  Jiří"), ["dvorak", "jiri"]);
        assert_eq!(plain_words("Łucja O’Neil-Wąs"), plain_words("lucja oneil was"));
    }
}
