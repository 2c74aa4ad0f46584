//! Where `export` and `codes` write.

use crate::record::OutputFile;
use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::PathBuf;

pub const NO_STUDENTS: &str = "this room has no students; add some with --roster";

/// A command that writes rows.
pub struct Writer {
    pub command: &'static str,
    /// Whether a file is the command's own output, with nothing added.
    pub has_written: fn(&mut BufReader<File>) -> bool,
}

#[derive(clap::Args)]
pub struct Output {
    /// Write to this file, which only you can read; it replaces only this command's earlier output, unedited. In Windows PowerShell, > would garble the text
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
                output.check_earlier_output(writer.command, writer.has_written)?;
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
