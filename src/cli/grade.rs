//! `nimd grade`.

use super::{block_on, name_of};
use crate::config::Value;
use crate::game::Kind;
use crate::grade::{Format, Graded, Grader, Submission, write_report, write_table};
use crate::program::{CommandLine, is_python, supervise};
use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// What editors and archivers leave among the submissions.
const LITTER: [&str; 2] = ["__MACOSX", "__pycache__"];

/// Run solutions of an assignment, and say what is wrong with each
#[derive(clap::Args)]
#[command(after_help = "\
The programs run as you, with your files and your network: this is no sandbox.

The status is 0 if every program's logic passes, 1 if not, and 2 if grading could not be done.

Examples:
  nimd grade chips my_game.py
  nimd grade squares submissions --format csv --output marks.csv
  nimd grade chips Chips.java --command 'java {}'")]
pub struct Grade {
    /// Which assignment
    #[arg(value_enum, ignore_case = true)]
    assignment: Assignment,
    /// Python files, or folders of them
    #[arg(value_name = "PROGRAM", required = true)]
    programs: Vec<PathBuf>,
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

#[derive(Clone, Copy, clap::ValueEnum)]
enum Assignment {
    Chips,
    Squares,
}

impl Grade {
    pub fn run(mut self) -> anyhow::Result<bool> {
        self.output.take_if(|path| path.as_os_str() == "-");
        ensure!(!self.timeout.is_zero(), "--timeout must be more than 0");
        let submissions = self.submissions()?;
        ensure!(
            self.format != Format::Gradescope || submissions.len() == 1,
            "Gradescope takes one program's results, and there are {}; name one file",
            submissions.len()
        );
        let grader = self.grader()?;
        if let Some(output) = &self.output {
            check_writable(output, &submissions)?;
        }
        let all = block_on(supervise(self.grade_with_progress(grader, &submissions)))??;

        let mut report = Vec::new();
        write_report(&mut report, self.format, &all)?;
        let printed = match &self.output {
            Some(output) => {
                fs::write(output, report)
                    .with_context(|| format!("cannot write {}", name_of(output)))?;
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

    fn grader(&self) -> anyhow::Result<Grader> {
        let parse = |command: &str| {
            ensure!(
                command.contains("{}"),
                "--command needs {{}} where the file goes: 'java {{}}'"
            );
            CommandLine::parse(command)
        };
        let kind = match self.assignment {
            Assignment::Chips => Kind::Chips,
            Assignment::Squares => Kind::Squares,
        };
        let command = self.command.as_deref().map(parse).transpose()?;
        Grader::new(kind, command, self.timeout, self.memory.into())
    }

    fn submissions(&self) -> anyhow::Result<Vec<Submission>> {
        let can_run = |file: &Path| self.command.is_some() || is_python(file);
        let mut files = Vec::new();
        for named in &self.programs {
            if !fs::metadata(named).with_context(|| name_of(named))?.is_dir() {
                ensure!(
                    can_run(named),
                    "{} is not a .py file; say how to run it, as in --command 'java {{}}'",
                    name_of(named)
                );
                files.push(named.clone());
                continue;
            }
            let mut found = files_in(named)?;
            // Nobody's work is passed over in silence.
            for other in found.extract_if(.., |file| !can_run(file) || !file.is_file()) {
                let why = if other.is_file() { "it is not a .py file" } else { "it is not a file" };
                let _ = writeln!(io::stderr(), "nimd: skipped {}: {why}", name_of(&other));
            }
            files.extend(found);
        }
        ensure!(
            !files.is_empty(),
            "there is no program to grade in {}",
            name_of(&self.programs[0])
        );
        let submission = |file: PathBuf| {
            File::open(&file).with_context(|| name_of(&file))?;
            Ok(Submission { name: name_of(&file), path: std::path::absolute(file)? })
        };
        files.into_iter().map(submission).collect()
    }

    /// The bar is drawn on stderr, and only if that is a terminal.
    async fn grade_with_progress(
        &self,
        grader: Grader,
        submissions: &[Submission],
    ) -> anyhow::Result<Vec<Graded>> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
        let games = submissions.len() * grader.cases_each();
        let bar = ProgressBar::new(games as u64).with_style(style);
        let jobs = self.jobs.map_or(cores, usize::from);
        grader.grade_all(submissions, jobs, |games| bar.inc(games as u64)).await
    }
}

/// By name, with those of subfolders, as a course site exports them. No link to a folder is followed.
fn files_in(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| name_of(folder))? {
        let entry = entry?;
        match &*entry.file_name().to_string_lossy() {
            name if name.starts_with('.') || LITTER.contains(&name) => {}
            _ if entry.file_type()?.is_dir() => files.extend(files_in(&entry.path())?),
            _ => files.push(entry.path()),
        }
    }
    files.sort_unstable();
    Ok(files)
}

/// Before the work and not after it, and without losing what the file holds until then.
fn check_writable(output: &Path, submissions: &[Submission]) -> anyhow::Result<()> {
    let existed = fs::symlink_metadata(output).is_ok();
    let opened = File::options().append(true).create(true).open(output);
    opened.with_context(|| format!("cannot write {}", name_of(output)))?;
    if !existed {
        return Ok(fs::remove_file(output)?);
    }
    let real = fs::canonicalize(output).ok();
    ensure!(
        real.is_none() || submissions.iter().all(|it| fs::canonicalize(&it.path).ok() != real),
        "--output {} is one of the programs; name another file",
        name_of(output)
    );
    Ok(())
}
