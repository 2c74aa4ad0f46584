//! What can be told of a source file without running it: its language, whether a program starts
//! in it, and which other files it uses.

mod declarations;
mod tokens;

pub use declarations::JavaDeclarations;

use super::WorkFile;
use crate::text::read_small_file;
use encoding_rs::UTF_8;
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

impl<'a> Source<'a> {
    pub fn read(file: &'a WorkFile) -> Self {
        let bytes = read_small_file(&file.path).ok().flatten().unwrap_or_default();
        Self::new(file, UTF_8.decode(&bytes).0.into_owned())
    }

    fn new(file: &'a WorkFile, text: String) -> Self {
        let language = Language::of(&file.name);
        let tokens = match language {
            Some(Language::Java | Language::C | Language::Cpp) => tokens::of_c_or_java(&text),
            Some(Language::Python) => tokens::of_python_imports(&text),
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

    /// Whether the code has these tokens, one straight after another.
    fn has_tokens(&self, wanted: &[&str]) -> bool {
        self.tokens.windows(wanted.len()).any(|window| window == wanted)
    }

    /// Whether the code has this word, outside its comments and literals.
    pub fn has_word(&self, word: &str) -> bool {
        self.has_tokens(&[word])
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// Whether the text has this file's or folder's whole name, as in an `open` or an `#include`.
    pub fn names(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_quote_or_slash = |c: char| matches!(c, '"' | '\'' | '/');
        self.text.match_indices(&*name).any(|(at, _)| {
            let before = &self.text[..at];
            let after = &self.text[at + name.len()..];
            if before.ends_with(is_in_file_name) || after.starts_with(is_in_file_name) {
                return false;
            }
            // `other/name` is a file of the same name in another folder.
            if before.strip_suffix('/').is_some_and(|rest| rest.ends_with(char::is_alphanumeric)) {
                return false;
            }
            // A name with no extension could be any word of a sentence, unless it is set off as a path.
            let is_set_off = before.ends_with(is_quote_or_slash)
                && (after.starts_with(is_quote_or_slash) || after.starts_with('\\'));
            path.extension().is_some() || is_set_off
        })
    }

    /// Whether the code imports or refers to the module, class or package that `path` holds.
    pub fn imports(&self, path: &Path) -> bool {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_module = path.extension().is_none() || Language::of(path) == self.language;
        match self.language {
            Some(Language::Python) => is_module && self.has_word(&stem),
            Some(Language::Java) => is_module && self.refers_to_type(&stem),
            Some(Language::C | Language::Cpp) => self.includes(path),
            None => self.names(path),
        }
    }

    /// Whether the code uses a Java type that it does not declare itself.
    fn refers_to_type(&self, name: &str) -> bool {
        let declares_it = |keyword| self.has_tokens(&[keyword, name]);
        self.has_word(name)
            && !["class", "interface", "enum", "record"].into_iter().any(declares_it)
    }

    /// Whether this file needs a type or a function from another in its language, whatever that
    /// file is called.
    pub fn calls(&self, other: &Self) -> bool {
        match self.language {
            Some(Language::Java) => {
                other.java_declarations().types.iter().any(|name| self.refers_to_type(name))
            }
            Some(Language::C | Language::Cpp) => {
                let own = declarations::c_functions(&self.tokens);
                let is_needed = |name: &&str| self.has_tokens(&[name, "("]) && !own.contains(name);
                !other.has_main() && declarations::c_functions(&other.tokens).iter().any(is_needed)
            }
            Some(Language::Python) | None => false,
        }
    }

    /// Whether an `#include` names this file or folder.
    fn includes(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let mut included = self.text.lines().filter_map(after_include);
        included.any(|path| path.split(['"', '<', '>', '/']).any(|part| part == name))
    }

    pub fn java_declarations(&self) -> JavaDeclarations {
        JavaDeclarations::among(&self.tokens)
    }
}

fn is_in_file_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-' | '.')
}

/// Returns the rest of a line that begins with `#include`.
fn after_include(line: &str) -> Option<&str> {
    let directive = line.trim_start().strip_prefix('#')?;
    directive.trim_start().strip_prefix("include")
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
        let expected = JavaDeclarations {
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
    fn a_c_file_needs_no_other_for_a_function_that_it_has_itself() {
        let main = file("ann.c");
        let other = file("bob.c");
        let other = Source::new(&other, "void show(int n) {}".into());
        let calls_other = |text: &str| Source::new(&main, text.into()).calls(&other);
        assert!(calls_other("void show(int n); int main() { show(1); }"));
        assert!(!calls_other("void show(int n) {} int main() { show(1); }"));
    }

    #[test]
    fn only_code_imports() {
        for (name, text, other, imports) in [
            ("a.py", "import os, bob as b", "bob.py", true),
            ("a.py", "try: from lib.bob import play", "lib", true),
            ("a.py", "import os  # with bob.py", "bob.py", false),
            ("a.py", "import marks", "marks.csv", false),
            ("A.java", "int n = Bob.choose();", "Bob.java", true),
            ("A.java", "class A { class Bob {} Bob b; }", "Bob.java", false),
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
