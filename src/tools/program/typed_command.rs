//! Reads a command as the user typed it.

use super::command_line::find_program;
use super::{CommandLine, Language, Python};
use crate::text::printable;
use anyhow::{Context, bail};
use std::path::Path;

/// What only a shell can do.
const SHELL_OPERATORS: [&str; 4] = ["&&", "||", "|", ";"];

impl CommandLine {
    /// Splits as a shell does. A first word that ends in `.py` is run with Python.
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        // On Windows a backslash is part of a path, and must survive the splitting.
        let escaped = if cfg!(windows) { text.replace('\\', "\\\\") } else { text.to_owned() };
        let words = shlex::split(&escaped).context("the command has a quote that is not closed")?;
        if let Some(word) = words.iter().find(|word| SHELL_OPERATORS.contains(&word.as_str())) {
            bail!("no shell reads the command, so {word} cannot work; put it in a script");
        }
        let (first, arguments) = words.split_first().context("the command is empty")?;
        let mut line = if first == "{}" || first == "./{}" {
            // The graded file is itself the program.
            Self::new(Path::new("{}"))
        } else if Language::of(Path::new(first)) == Some(Language::Python) {
            std::fs::metadata(first).with_context(|| printable(first))?;
            Python::find()?.plain(&std::path::absolute(first)?)
        } else {
            let found = find_program(first).with_context(|| {
                format!("cannot run {}: there is no such program", printable(first))
            })?;
            Self::new(&std::path::absolute(found)?)
        };
        line.add(arguments);
        Ok(line)
    }
}
