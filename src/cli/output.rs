//! Where `export` and `codes` write.

use crate::record::OutputFile;
use std::io::{self, Write};
use std::path::PathBuf;

pub const NO_STUDENTS: &str = "this room has no students; add some with --roster";

#[derive(clap::Args)]
pub struct Output {
    /// Write to this file, which only you can read. In Windows PowerShell, > would garble the text
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Output {
    /// `inputs` are the files that the command reads, which its output must not replace.
    /// `write_rows` returns how many rows it wrote.
    pub fn write(
        self,
        write_rows: impl FnOnce(&mut dyn Write) -> io::Result<u64>,
        inputs: &[PathBuf],
        if_empty: &str,
    ) -> anyhow::Result<()> {
        let rows = match self.output {
            Some(path) if path.as_os_str() != "-" => {
                OutputFile::check(&path, inputs)?.write_with(|file| write_rows(file))?
            }
            _ => write_rows(&mut io::stdout().lock())?,
        };
        if rows == 0 {
            let _ = writeln!(io::stderr(), "nimd: there are no rows: {if_empty}");
        }
        Ok(())
    }
}
