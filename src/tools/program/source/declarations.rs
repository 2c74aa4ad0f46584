//! Finds what a file of Java, C or C++ declares at its top level, from its tokens.

use super::tokens::is_in_word;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct JavaDeclarations {
    pub package: Option<String>,
    pub types: Vec<String>,
    /// The first of the types that is public.
    pub public_type: Option<String>,
    /// The first of the types that has a `main` method.
    pub type_with_main: Option<String>,
}

impl JavaDeclarations {
    pub(super) fn among(tokens: &[String]) -> Self {
        let mut found = Self::default();
        let mut depth = 0;
        let mut next_type_is_public = false;
        for (at, token) in tokens.iter().enumerate() {
            let rest = &tokens[at + 1..];
            let follows_void = tokens[..at].last().is_some_and(|previous| previous == "void");
            match token.as_str() {
                "{" => depth += 1,
                "}" => depth -= 1,
                "package" if depth == 0 => {
                    let name = rest.iter().take_while(|token| *token != ";");
                    found.package = Some(name.cloned().collect());
                }
                "public" if depth == 0 => next_type_is_public = true,
                "class" | "interface" | "enum" | "record" if depth == 0 => {
                    if let Some(name) = rest.first() {
                        found.add_type(name, next_type_is_public);
                    }
                    next_type_is_public = false;
                }
                "main" if depth == 1 && follows_void && found.type_with_main.is_none() => {
                    found.type_with_main = found.types.last().cloned();
                }
                _ => {}
            }
        }
        found
    }

    fn add_type(&mut self, name: &str, is_public: bool) {
        // A file may be renamed after its type, so a mark such as `/` must not pass for a name.
        if !name.chars().all(is_in_word) {
            return;
        }
        self.types.push(name.to_owned());
        if is_public && self.public_type.is_none() {
            self.public_type = Some(name.to_owned());
        }
    }
}

/// Returns the names of the functions that have a body.
pub fn c_functions(tokens: &[String]) -> Vec<&str> {
    let mut functions = Vec::new();
    let mut depth = 0;
    // The last name that came before a bracket. A `{` shows that it has a body, and a `;` that not.
    let mut declared = None;
    for (previous, token) in tokens.iter().zip(tokens.iter().skip(1)) {
        match token.as_str() {
            "(" if depth == 0 => declared = Some(previous.as_str()),
            ";" => declared = None,
            "{" => {
                functions.extend(declared.take());
                depth += 1;
            }
            "}" => depth -= 1,
            _ => {}
        }
    }
    functions
}
