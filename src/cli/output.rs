//! Where `export` and `codes` write.

use crate::record::Sheet;
use anyhow::Context;
use std::io::{self, Write};
use std::path::PathBuf;

pub const NO_STUDENTS: &str = "this room has no students; add some with --roster";

#[derive(clap::Args)]
pub struct Output {
    /// Write to this file. In Windows PowerShell, > would garble the text
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Output {
    pub fn write(self, sheet: Sheet, if_empty: &str) -> anyhow::Result<()> {
        let rows = match self.output.filter(|path| path.as_os_str() != "-") {
            Some(path) => {
                sheet.save(&path).with_context(|| format!("cannot write {}", path.display()))?
            }
            None => sheet.write(io::stdout().lock())?,
        };
        if rows == 0 {
            let _ = writeln!(io::stderr(), "nimd: there are no rows: {if_empty}");
        }
        Ok(())
    }
}
