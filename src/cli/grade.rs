//! `nimd grade`.

use super::{block_on, name_of};
use crate::assignment::Handout;
use crate::config::Value;
use crate::grade::{
    Assignment, Chips, Conditions, Finder, Format, FromFile, Graded, Grader, Language, Squares,
    Submission, feedback_files, is_same_file, write_report, write_table,
};
use crate::program::{CommandLine, Python, supervise};
use anyhow::{Context, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Run solutions of an assignment, and say what is wrong with each
#[derive(clap::Args)]
#[command(after_help = "\
The programs run as you, with your files and your network: this is no sandbox.

The status is 0 if every program's logic passes, 1 if not, and 2 if grading could not be done.

Examples:
  nimd grade chips my_game.py
  nimd grade squares submissions --by student --format csv --output marks.csv --feedback reports
  nimd grade chips Chips.java --command 'java {}'
  nimd grade pebbles.toml submissions")]
pub struct Grade {
    /// chips, squares, or the .toml file of your own assignment
    assignment: PathBuf,
    /// Python files, or folders of them
    #[arg(value_name = "PROGRAM", required = true)]
    programs: Vec<PathBuf>,
    /// What gets a row of marks; student reads an unpacked Moodle or Canvas download
    #[arg(long, value_enum, default_value = "file", ignore_case = true)]
    by: Row,
    /// Also write each report to a file of its own in this folder
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// Run each file with this instead of Python; {} is the file
    #[arg(long, value_name = "COMMAND")]
    command: Option<String>,
    /// CSV opens in a spreadsheet; gradescope is its results.json, for one program
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: Format,
    /// Write the report to this file, and print only the marks
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How long to wait for each reply
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = Duration::read, allow_hyphen_values = true)]
    timeout: Duration,
    /// The most memory for one process
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = clap::value_parser!(u32).range(64..))]
    memory: u32,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=128))]
    jobs: Option<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Row {
    File,
    Student,
}

impl Grade {
    pub fn run(mut self) -> anyhow::Result<bool> {
        self.output.take_if(|path| path.as_os_str() == "-");
        ensure!(!self.timeout.is_zero(), "--timeout must be more than 0");
        let assignment = self.assignment()?;
        let submissions = self.submissions()?;
        ensure!(
            self.format != Format::Gradescope || submissions.len() == 1,
            "Gradescope takes one program's results, and there are {}; name one file or folder",
            submissions.len()
        );
        let grader = Grader::new(assignment, self.conditions()?);
        if let Some(folder) = &self.feedback {
            self.prepare_feedback(folder)?;
        }
        if let Some(output) = &self.output {
            check_writable(output, &submissions)?;
        }
        let all = block_on(supervise(self.grade_with_progress(grader, &submissions)))??;

        if let Some(folder) = &self.feedback {
            for (name, report) in feedback_files(&all) {
                write_file(&folder.join(name), report)?;
            }
        }
        let mut report = Vec::new();
        write_report(&mut report, self.format, &all)?;
        let printed = match &self.output {
            Some(output) => {
                write_file(output, report)?;
                write_table(&mut io::stdout(), &all)
            }
            None => io::stdout().write_all(&report),
        };
        match printed {
            // The status must not depend on whether anyone reads the report.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(all.iter().all(Graded::passes)),
        }
    }

    fn assignment(&self) -> anyhow::Result<Box<dyn Assignment>> {
        Ok(match &*self.assignment.to_string_lossy().to_lowercase() {
            "chips" => Box::new(Chips::default()),
            "squares" => Box::new(Squares::default()),
            // Notepad saves "pebbles.toml" as "pebbles.toml.txt".
            name if name.contains(".toml") => {
                Box::new(FromFile::new(Handout::load(&self.assignment)?))
            }
            _ => bail!(
                "{} is no assignment; name chips, squares or a .toml file",
                name_of(&self.assignment)
            ),
        })
    }

    fn conditions(&self) -> anyhow::Result<Conditions> {
        let language = match &self.command {
            Some(command) => {
                let usage = "--command needs {} where the file goes: 'java {}'";
                ensure!(command.contains("{}"), usage);
                Language::Other(CommandLine::parse(command)?)
            }
            None => Language::Python(Python::find()?),
        };
        Ok(Conditions { language, patience: self.timeout, memory_mib: self.memory.into() })
    }

    fn submissions(&self) -> anyhow::Result<Vec<Submission>> {
        let outputs = self.output.iter().chain(&self.feedback).cloned().collect();
        let finder = Finder { has_command: self.command.is_some(), outputs };
        let found = match &self.programs[..] {
            [folder] if self.format == Format::Gradescope && folder.is_dir() => {
                vec![finder.one_submission(folder)?]
            }
            downloads if self.by == Row::Student => finder.students(downloads)?,
            named => finder.programs(named, |name, why| {
                let _ = writeln!(io::stderr(), "nimd: skipped {name}: {why}");
            })?,
        };
        ensure!(
            !found.is_empty(),
            "there is no program to grade in {}",
            name_of(&self.programs[0])
        );
        Ok(found)
    }

    /// Makes the folder, so that a mistake in its name shows before the work and not after it.
    fn prepare_feedback(&self, folder: &Path) -> anyhow::Result<()> {
        ensure!(
            !self.programs.iter().any(|named| is_same_file(named, folder)),
            "--feedback {} is where the submissions are; name another folder",
            name_of(folder)
        );
        let probe = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
        probe.map(drop).with_context(|| format!("cannot write in {}", name_of(folder)))
    }

    /// The bar is drawn on stderr, and only if that is a terminal.
    async fn grade_with_progress(
        &self,
        grader: Grader,
        submissions: &[Submission],
    ) -> anyhow::Result<Vec<Graded>> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
        let games =
            submissions.iter().map(|it| it.programs.len()).sum::<usize>() * grader.cases_each();
        let bar = ProgressBar::new(games as u64).with_style(style);
        let jobs = self.jobs.map_or(cores, usize::from);
        grader.grade_all(submissions, jobs, |games| bar.inc(games as u64)).await
    }
}

fn write_file(path: &Path, content: impl AsRef<[u8]>) -> anyhow::Result<()> {
    fs::write(path, content).with_context(|| format!("cannot write {}", name_of(path)))
}

/// Finds out before the work that the report can be written, and keeps what the file holds.
fn check_writable(output: &Path, submissions: &[Submission]) -> anyhow::Result<()> {
    let existed = fs::symlink_metadata(output).is_ok();
    let opened = File::options().append(true).create(true).open(output);
    opened.with_context(|| format!("cannot write {}", name_of(output)))?;
    if !existed {
        return Ok(fs::remove_file(output)?);
    }
    let mut programs = submissions.iter().flat_map(|submission| &submission.programs);
    ensure!(
        !programs.any(|program| is_same_file(&program.original, output)),
        "--output {} is one of the programs; name another file",
        name_of(output)
    );
    Ok(())
}
