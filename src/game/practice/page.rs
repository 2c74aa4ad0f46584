//! Text that fits a terminal whatever numbers are put in it.

use std::fmt::{self, Display};

pub const WIDTH: usize = 78;
/// Stands for a space at which a line must not break.
const GLUE: &str = "\u{a0}";

/// Words that stay on one line, such as the numbers of a position.
pub fn unbroken(words: impl Display) -> String {
    words.to_string().replace(' ', GLUE)
}

/// Lines, displayed with no line end after the last.
#[derive(Default)]
pub struct Page(Vec<String>);

impl Page {
    /// Adds a paragraph.
    pub fn say(&mut self, text: impl Display) {
        self.wrap(String::new(), "", &text.to_string());
    }

    /// Adds an item of a list.
    pub fn item(&mut self, mark: &str, text: impl Display) {
        self.wrap(mark.to_owned(), &" ".repeat(mark.len() + 1), &text.to_string());
    }

    /// Adds a line as it is.
    pub fn line(&mut self, line: &str) {
        self.0.push(line.trim_end().to_owned());
    }

    fn wrap(&mut self, mut line: String, indent: &str, text: &str) {
        for word in text.split(' ').map(|word| word.replace(GLUE, " ")) {
            if line.len() + 1 + word.len() > WIDTH {
                self.0.push(std::mem::replace(&mut line, indent.to_owned()));
            } else if !line.is_empty() {
                line.push(' ');
            }
            line.push_str(&word);
        }
        self.0.push(line);
    }
}

impl Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join("\n"))
    }
}
