//! What can be told of a source file without running it: its language, whether a program starts
//! in it, and which other files it uses.

use super::WorkFile;
use crate::text::read_small_file;
use encoding_rs::UTF_8;
use std::collections::HashSet;
use std::path::Path;

/// The languages that need no `--command`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
    Python,
    Java,
    C,
    Cpp,
}

impl Language {
    pub fn of(file: &Path) -> Option<Self> {
        match &*file.extension()?.to_string_lossy().to_lowercase() {
            "py" => Some(Self::Python),
            "java" => Some(Self::Java),
            "c" => Some(Self::C),
            "cpp" | "cc" | "cxx" => Some(Self::Cpp),
            _ => None,
        }
    }
}

/// Whether a file is a header of C or C++.
pub fn is_header(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "h" || extension == "hpp")
}

/// A file with its text. One that is not text, or cannot be read, has none.
pub struct Source<'a> {
    pub file: &'a WorkFile,
    pub language: Option<Language>,
    text: String,
    /// The words and marks of Java, C or C++, without comments and literals. Of Python, only the
    /// words of its imports.
    tokens: Vec<String>,
}

/// What a Java file declares at its top level.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Declarations {
    pub package: Option<String>,
    pub types: Vec<String>,
    pub public_type: Option<String>,
    pub type_with_main: Option<String>,
}

impl<'a> Source<'a> {
    pub fn read(file: &'a WorkFile) -> Self {
        let bytes = read_small_file(&file.path).ok().flatten().unwrap_or_default();
        Self::new(file, UTF_8.decode(&bytes).0.into_owned())
    }

    fn new(file: &'a WorkFile, text: String) -> Self {
        let language = Language::of(&file.name);
        let tokens = match language {
            Some(Language::Java | Language::C | Language::Cpp) => tokens(&text),
            Some(Language::Python) => words_of_python_imports(&text),
            None => Vec::new(),
        };
        Self { file, language, text, tokens }
    }

    /// Whether a program can start here. Any script can.
    pub fn has_main(&self) -> bool {
        match self.language {
            Some(Language::Java | Language::C | Language::Cpp) => self.has_tokens(&["main", "("]),
            Some(Language::Python) | None => true,
        }
    }

    pub fn has_void_main(&self) -> bool {
        self.has_tokens(&["void", "main", "("])
    }

    fn has_tokens(&self, run: &[&str]) -> bool {
        self.tokens.windows(run.len()).any(|window| window == run)
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// Whether the text has this file's or folder's whole name, as in an `open` or an `#include`.
    pub fn names(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_in_name = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '.');
        self.text.match_indices(&*name).any(|(at, _)| {
            let before = &self.text[..at];
            let after = &self.text[at + name.len()..];
            let is_whole = !before.ends_with(is_in_name) && !after.starts_with(is_in_name);
            let folder = before.strip_suffix('/');
            let is_in_other_folder = folder.is_some_and(|it| it.ends_with(char::is_alphanumeric));
            // A name with no extension could be any word of a sentence.
            let is_path = path.extension().is_some()
                || before.ends_with(['"', '\'', '/']) && after.starts_with(['"', '\'', '/', '\\']);
            is_whole && is_path && !is_in_other_folder
        })
    }

    /// Whether the code imports or refers to the module, class or package that `path` holds.
    pub fn imports(&self, path: &Path) -> bool {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_module = path.extension().is_none() || Language::of(path) == self.language;
        match self.language {
            Some(Language::Python) => is_module && self.has_tokens(&[&stem]),
            Some(Language::Java) => is_module && self.refers_to_type(&stem),
            Some(Language::C | Language::Cpp) => self.includes(path),
            None => self.names(path),
        }
    }

    fn refers_to_type(&self, name: &str) -> bool {
        self.has_tokens(&[name]) && !self.java_declarations().types.iter().any(|own| own == name)
    }

    /// Whether this file needs a type or a function from another in its language, whatever that
    /// file is called.
    pub fn calls(&self, other: &Self) -> bool {
        match self.language {
            Some(Language::Java) => {
                other.java_declarations().types.iter().any(|name| self.refers_to_type(name))
            }
            Some(Language::C | Language::Cpp) => {
                let is_called = |name: &&str| self.has_tokens(&[name, "("]);
                !other.has_main() && other.c_functions().iter().any(is_called)
            }
            Some(Language::Python) | None => false,
        }
    }

    /// The functions that are declared at the top level with a body.
    fn c_functions(&self) -> Vec<&str> {
        let mut functions = Vec::new();
        let mut depth = 0;
        let mut declared = None;
        for pair in self.tokens.windows(2) {
            match pair[1].as_str() {
                "(" if depth == 0 => declared = Some(pair[0].as_str()),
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

    fn includes(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let directives = self.text.lines().filter_map(|line| line.trim_start().strip_prefix('#'));
        let mut includes = directives.filter_map(|it| it.trim_start().strip_prefix("include"));
        includes.any(|include| include.split(['"', '<', '>', '/']).any(|part| part == name))
    }

    pub fn words(&self) -> HashSet<&str> {
        self.tokens.iter().map(String::as_str).collect()
    }

    pub fn java_declarations(&self) -> Declarations {
        let mut found = Declarations::default();
        let mut depth = 0;
        let mut is_public = false;
        for (at, token) in self.tokens.iter().enumerate() {
            let rest = &self.tokens[at + 1..];
            match token.as_str() {
                "{" => depth += 1,
                "}" => depth -= 1,
                "package" if depth == 0 => {
                    found.package = rest.split(|token| token == ";").next().map(<[_]>::concat);
                }
                "public" if depth == 0 => is_public = true,
                "class" | "interface" | "enum" | "record" if depth == 0 => {
                    let name = rest.first().filter(|name| name.chars().all(is_in_word));
                    found.types.extend(name.cloned());
                    if std::mem::take(&mut is_public) && found.public_type.is_none() {
                        found.public_type = name.cloned();
                    }
                }
                "void" if depth == 1 && rest.first().is_some_and(|name| name == "main") => {
                    found.type_with_main = found.type_with_main.or(found.types.last().cloned());
                }
                _ => {}
            }
        }
        found
    }
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

fn words_of_python_imports(text: &str) -> Vec<String> {
    let code = text.split(['\n', '\r']).filter_map(|line| line.split('#').next());
    let statements = code.flat_map(|line| line.split([';', ':'])).map(str::trim_start);
    let imports = statements.filter(|it| it.starts_with("import ") || it.starts_with("from "));
    imports.flat_map(|import| import.split(|c| !is_in_word(c))).map(str::to_owned).collect()
}

fn tokens(text: &str) -> Vec<String> {
    let mut tokens = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        rest = if let Some(comment) = rest.strip_prefix("//") {
            comment.trim_start_matches(|c| c != '\n' && c != '\r')
        } else if let Some(comment) = rest.strip_prefix("/*") {
            after(comment, "*/")
        } else if let Some(text_block) = rest.strip_prefix("\"\"\"") {
            after(text_block, "\"\"\"")
        } else if first == '"' || first == '\'' {
            after_literal(&rest[1..], first)
        } else {
            let word_length = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len());
            let (token, after_token) = rest.split_at(word_length.max(first.len_utf8()));
            if !first.is_whitespace() {
                tokens.push(token.to_owned());
            }
            after_token
        };
    }
    tokens
}

fn after<'a>(text: &'a str, end: &str) -> &'a str {
    text.split_once(end).map_or("", |(_, rest)| rest)
}

/// A literal that is never closed ends with its line, so that one slip hides nothing further on.
fn after_literal(text: &str, quote: char) -> &str {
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

#[cfg(test)]
mod tests {
    use super::*;

    fn file(name: &str) -> WorkFile {
        WorkFile { path: name.into(), name: name.into() }
    }

    #[test]
    fn a_java_file_declares_only_what_is_code_at_its_top_level() {
        let text = "/* public class A */ package edu . nim; // class B\n\
                    class Game { class Inner {} char c = '{'; String s = \"\\\"{\";\n\
                    public static void main(String[] a) {} }\npublic final class Pile {}";
        let expected = Declarations {
            package: Some("edu.nim".into()),
            types: vec!["Game".into(), "Pile".into()],
            public_type: Some("Pile".into()),
            type_with_main: Some("Game".into()),
        };
        assert_eq!(Source::new(&file("a.java"), text.into()).java_declarations(), expected);
    }

    #[test]
    fn a_main_in_a_comment_or_a_string_starts_nothing() {
        for (text, has_main) in [
            ("int main (void) {}", true),
            ("char *s = \"open;\nmain() {}", true),
            ("// main()\nint f() { puts(\"main()\"); } /* main() */", false),
            ("int remain(int n) {}", false),
        ] {
            assert_eq!(Source::new(&file("a.c"), text.into()).has_main(), has_main, "{text}");
        }
    }

    #[test]
    fn only_code_imports() {
        for (name, text, other, imports) in [
            ("a.py", "import os, bob as b", "bob.py", true),
            ("a.py", "try: from lib.bob import play", "lib", true),
            ("a.py", "import os  # with bob.py", "bob.py", false),
            ("a.py", "import marks", "marks.csv", false),
            ("A.java", "int n = Bob.choose();", "Bob.java", true),
            ("A.java", "// With Bob", "Bob.java", false),
            ("a.c", "# include \"lib/bob.h\"", "bob.h", true),
            ("a.c", "// See bob.c", "bob.c", false),
        ] {
            let file = file(name);
            assert_eq!(
                Source::new(&file, text.into()).imports(Path::new(other)),
                imports,
                "{text}"
            );
        }
    }
}
