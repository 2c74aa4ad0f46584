//! Cuts source code into words and marks, and leaves out what is not code.

pub fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Returns the words of every `import` and `from` statement.
pub fn of_python_imports(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    for line in text.split(['\n', '\r']) {
        let code = line.split('#').next().unwrap_or_default();
        // A statement may follow another, or a word such as `try:`, on one line.
        for statement in code.split([';', ':']).map(str::trim_start) {
            if statement.starts_with("import ") || statement.starts_with("from ") {
                words.extend(statement.split(|c| !is_in_word(c)).map(str::to_owned));
            }
        }
    }
    words
}

/// Returns every word and mark that is outside the comments and literals.
pub fn of_c_or_java(text: &str) -> Vec<String> {
    let mut tokens = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        if let Some(after) = skip_comment_or_literal(rest) {
            rest = after;
            continue;
        }
        let length = if is_in_word(first) {
            rest.find(|c| !is_in_word(c)).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        let (token, after) = rest.split_at(length);
        if !first.is_whitespace() {
            tokens.push(token.to_owned());
        }
        rest = after;
    }
    tokens
}

/// If the text begins with a comment or a literal, returns what follows that.
fn skip_comment_or_literal(text: &str) -> Option<&str> {
    if let Some(comment) = text.strip_prefix("//") {
        return Some(comment.trim_start_matches(|c| c != '\n' && c != '\r'));
    }
    if let Some(comment) = text.strip_prefix("/*") {
        return Some(skip_past(comment, "*/"));
    }
    if let Some(text_block) = text.strip_prefix("\"\"\"") {
        return Some(skip_past(text_block, "\"\"\""));
    }
    let quote = text.chars().next().filter(|&c| c == '"' || c == '\'')?;
    Some(skip_literal(&text[1..], quote))
}

fn skip_past<'a>(text: &'a str, end: &str) -> &'a str {
    text.split_once(end).map_or("", |(_, rest)| rest)
}

/// A literal that is never closed ends with its line, so that one slip hides nothing further on.
fn skip_literal(text: &str, quote: char) -> &str {
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        if c == '\\' {
            chars.next();
        } else if c == quote || c == '\n' {
            break;
        }
    }
    chars.as_str()
}
