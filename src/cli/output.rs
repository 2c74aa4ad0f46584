//! Where `export` and `codes` write.

use crate::record::OutputFile;
use crate::text::printable;
use anyhow::{Context, ensure};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// This much of a file holds its first row, even one of JSON with every move of the longest game.
const LONGEST_HEADING: u64 = 1 << 20;

pub const NO_STUDENTS: &str = "this room has no students; add some with --roster";

/// A command that writes rows.
pub struct Writer {
    pub command: &'static str,
    /// Whether a file that begins with this text is the command's own output.
    pub has_written: fn(&str) -> bool,
}

#[derive(clap::Args)]
pub struct Output {
    /// Write to this file, which only you can read; it replaces only this command's earlier output. In Windows PowerShell, > would garble the text
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Output {
    /// `inputs` are the files that the command reads, which its output must not replace.
    /// `write_rows` returns how many rows it wrote.
    pub fn write(
        self,
        writer: &Writer,
        write_rows: impl FnOnce(&mut dyn Write) -> io::Result<u64>,
        inputs: &[PathBuf],
        if_empty: &str,
    ) -> anyhow::Result<()> {
        let rows = match self.output {
            Some(path) if path.as_os_str() != "-" => {
                let output = OutputFile::check(&path, inputs)?;
                writer.check_may_replace(&path)?;
                output.write_with(|file| write_rows(file))?
            }
            _ => {
                keep_stdout_private();
                write_rows(&mut io::stdout().lock())?
            }
        };
        if rows == 0 {
            let _ = writeln!(io::stderr(), "nimd: there are no rows: {if_empty}");
        }
        Ok(())
    }
}

impl Writer {
    /// A command is not told of every file that matters, so it replaces only what it can make again.
    fn check_may_replace(&self, path: &Path) -> anyhow::Result<()> {
        if !path.is_file() {
            return Ok(());
        }
        let refusal = format!("cannot write {}", printable(&path.to_string_lossy()));
        let mut start = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(LONGEST_HEADING).read_to_end(&mut start));
        read.with_context(|| refusal.clone())?;
        ensure!(
            start.is_empty() || (self.has_written)(&String::from_utf8_lossy(&start)),
            "{refusal}: it is there already, and is not earlier output of nimd {}; \
             name another file, or delete that one first",
            self.command
        );
        Ok(())
    }
}

/// Whether CSV or JSON that `export` or `codes` wrote has these as its first columns. JSON with no
/// rows has no columns, and nothing to lose.
pub fn begins_with_columns(text: &str, columns: &[&str]) -> bool {
    let mut lines = text.trim_start_matches('\u{feff}').lines();
    let found: Vec<String> = match (lines.next(), lines.next()) {
        (Some("["), Some("]")) => return true,
        (Some("["), Some(row)) => {
            let row = serde_json::from_str::<serde_json::Map<_, _>>(row.trim_end_matches(','));
            row.unwrap_or_default().keys().cloned().collect()
        }
        (heading, _) => heading.unwrap_or_default().split(',').map(str::to_owned).collect(),
    };
    found.get(..columns.len()).is_some_and(|first| first == columns)
}

/// After `>`, stdout is a file that the shell has made for anyone to read.
#[cfg(unix)]
pub fn keep_stdout_private() {
    use rustix::fs::{FileType, Mode, fchmod, fstat};
    let is_file =
        fstat(io::stdout()).is_ok_and(|found| FileType::from_raw_mode(found.st_mode).is_file());
    if is_file {
        // This fails for another user's file and on a disk with no modes, whose rights then stand.
        let _ = fchmod(io::stdout(), Mode::RUSR | Mode::WUSR);
    }
}

/// On Windows a file has the rights of its folder.
#[cfg(windows)]
pub fn keep_stdout_private() {}
