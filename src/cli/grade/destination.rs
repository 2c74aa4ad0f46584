//! Where the results of `nimd grade` go: stdout or a file, and a folder of feedback.

use super::Grade;
use crate::cli::output::keep_stdout_private;
use crate::record::OutputFile;
use crate::text::printable_path;
use crate::tools::grade::{
    Format, Graded, feedback_files, is_same_file, write_report, write_table,
};
use anyhow::{Context, ensure};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub struct Destination {
    format: Format,
    /// With no file, the report goes to stdout.
    file: Option<OutputFile>,
    feedback: Option<PathBuf>,
    /// The files that no feedback may replace.
    protected: Vec<PathBuf>,
}

impl Destination {
    /// Checks that the results can be written, and that they would replace none of the inputs. This
    /// is done before the grading, so that a slip in a name costs no time.
    pub fn prepare(flags: &Grade, handed_in: &[PathBuf]) -> anyhow::Result<Self> {
        if let Some(folder) = &flags.feedback {
            check_holds_no_submission(folder, &flags.programs, handed_in)?;
            make_private_folder(folder)
                .with_context(|| format!("cannot write in {}", printable_path(folder)))?;
        }
        let mut protected = handed_in.to_vec();
        protected.push(flags.assignment.clone());
        let mut file = None;
        if let Some(path) = &flags.output {
            let output = OutputFile::check(path, &protected)?;
            output.check_earlier_output("grade", |file| flags.format.may_replace(file))?;
            file = Some(output);
            protected.push(path.clone());
        }
        Ok(Self { format: flags.format, file, feedback: flags.feedback.clone(), protected })
    }

    pub fn write(self, all: &[Graded]) -> anyhow::Result<()> {
        let mut report = Vec::new();
        write_report(&mut report, self.format, all)?;
        let printed = match self.file {
            Some(file) => {
                file.write(self.format.for_file(report))?;
                write_table(&mut io::stdout(), all)
            }
            None => {
                if self.format != Format::Text {
                    keep_stdout_private();
                }
                io::stdout().write_all(&report)
            }
        };
        if let Some(folder) = &self.feedback {
            write_feedback(folder, all, &self.protected)?;
        }
        match printed {
            // The status must not depend on whether anyone reads the report.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(()),
        }
    }
}

fn check_holds_no_submission(
    feedback: &Path,
    named: &[PathBuf],
    handed_in: &[PathBuf],
) -> anyhow::Result<()> {
    let mut taken: Vec<_> = named.iter().map(PathBuf::as_path).collect();
    // Reports are `.txt` files, so they could overwrite a `.txt` file that was handed in.
    let texts = handed_in.iter().filter(|file| file.extension().is_some_and(|it| it == "txt"));
    taken.extend(texts.filter_map(|file| file.parent()));
    ensure!(
        !taken.iter().any(|folder| is_same_file(folder, feedback)),
        "--feedback {} is where the submissions are; name another folder",
        printable_path(feedback)
    );
    Ok(())
}

/// The folder is private, because the files in it are named after students.
fn make_private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    // A folder that was there already may not be writable, and making a file in it shows that.
    tempfile::tempfile_in(folder)?;
    Ok(())
}

/// A report that was edited stays as it is. All the others are written before that is an error.
fn write_feedback(folder: &Path, all: &[Graded], protected: &[PathBuf]) -> anyhow::Result<()> {
    let mut refusals = Vec::new();
    for (name, report) in feedback_files(all) {
        let output = OutputFile::check(&folder.join(name), protected)?;
        match output.check_earlier_output("grade", |file| Format::Text.may_replace(file)) {
            Ok(()) => output.write(Format::Text.for_file(report.into_bytes()))?,
            Err(refusal) => refusals.push(refusal.to_string()),
        }
    }
    ensure!(refusals.is_empty(), "{}\nEverything else was written.", refusals.join("\n"));
    Ok(())
}
