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
