//! Makes typed words comparable, whatever keyboard they came from.

use std::borrow::Cow;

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_keeps_one_meaning() {
        assert_eq!(fold("ＰＩＬＥ　１"), "pile\u{3000}1");
        assert_eq!(fold("4²"), "4²");
    }
}
