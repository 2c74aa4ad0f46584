//! Text that fits a terminal whatever numbers are put in it.

use crate::game::english::WIDTH;
use crate::text::fill;
use std::fmt::{self, Display};

/// Stands for a space at which a line must not break.
const GLUE: &str = "\u{a0}";

/// Words that stay on one line, such as the numbers of a position.
pub fn unbroken(words: impl Display) -> String {
    words.to_string().replace(' ', GLUE)
}

/// Paragraphs, displayed with no line end after the last. `{:#}` leaves them unwrapped, for a
/// reader that wraps to its own width.
#[derive(Default)]
pub struct Page(Vec<Paragraph>);

enum Paragraph {
    /// With the indent of its later lines.
    Prose(String, usize),
    Line(String),
}

impl Page {
    /// Adds a paragraph.
    pub fn say(&mut self, text: impl Display) {
        self.0.push(Paragraph::Prose(text.to_string(), 0));
    }

    /// Adds an item of a list.
    pub fn item(&mut self, mark: &str, text: impl Display) {
        self.0.push(Paragraph::Prose(format!("{mark} {text}"), mark.len() + 1));
    }

    /// Adds a line as it is.
    pub fn line(&mut self, line: &str) {
        self.0.push(Paragraph::Line(line.trim_end().to_owned()));
    }
}

impl Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let paragraphs = self.0.iter().map(|paragraph| match paragraph {
            Paragraph::Prose(text, indent) if !f.alternate() => fill(text, WIDTH, *indent),
            Paragraph::Prose(text, _) | Paragraph::Line(text) => text.clone(),
        });
        let text = paragraphs.collect::<Vec<_>>().join("\n");
        f.write_str(&text.replace(GLUE, " "))
    }
}
