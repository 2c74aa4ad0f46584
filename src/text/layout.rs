//! Fits text into the space that there is for it.

/// Breaks a paragraph at spaces, and indents its later lines.
pub fn fill(paragraph: &str, width: usize, indent: usize) -> String {
    let indent = " ".repeat(indent);
    let options = textwrap::Options::new(width)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .subsequent_indent(&indent);
    textwrap::fill(paragraph, options)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_cut_between_characters_and_marked_only_if_some_went() {
        assert_eq!([0, 2, 3, 4].map(|most| cut_short("né語", most)), ["…", "né…", "né語", "né語"]);
    }
}
