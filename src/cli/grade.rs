//! `nimd grade`: turns the flags into a rulebook, submissions and the conditions to run them under,
//! and writes the results. The grading itself is in `tools::grade`.

use super::output::keep_stdout_private;
use super::{block_on, name_of};
use crate::assignment::{Assignment, Purpose};
use crate::config::Value;
use crate::record::OutputFile;
use crate::tools::grade::{
    ClassGrader, Conditions, Finder, Format, Graded, ProgramGrader, RemoteServer, Rulebook,
    Submission, Weights, feedback_files, is_same_file, write_report, write_table,
};
use crate::tools::program::{CommandLine, Confinement, Language, start_sweeper, supervise};
use anyhow::{Context, anyhow, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Run solutions of an assignment, and say what is wrong with each
#[derive(clap::Args)]
#[command(after_help = "\
Each program is confined to the system's files and a copy of its own work, with no network.

The status is 0 if every program's logic passes, 1 if not, and 2 if grading could not be done.

Examples:
  nimd grade chips my_game.py
  nimd grade squares submissions.zip --by student --format csv --output marks.csv --feedback reports
  nimd grade chips Chips.java
  nimd grade chips chips.js --command 'node {}'
  nimd grade pebbles.toml submissions --weights winner=20,wording=0
  nimd grade chips --connect localhost:4000")]
pub struct Grade {
    /// chips, squares, or the .toml file of your own assignment
    assignment: PathBuf,
    /// Python, Java, C or C++ files, or folders or zips of them
    #[arg(value_name = "PROGRAM", required_unless_present = "connect")]
    programs: Vec<PathBuf>,
    /// Grade the server at this address instead, with a connection for each game
    #[arg(long, value_name = "HOST:PORT", conflicts_with_all = ["programs", "by", "command", "allow_read", "unconfined", "memory"])]
    connect: Option<String>,
    /// Points out of 100 for the handout's rules, its wording or any check, as in rules=30,wording=0
    #[arg(long, value_name = "PART=POINTS,...")]
    weights: Option<Weights>,
    /// What gets a row of marks; student reads a Moodle, Canvas, Blackboard or Brightspace download
    #[arg(long, value_enum, default_value = "file", ignore_case = true)]
    by: Row,
    /// Also write each report to a file of its own in this folder
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// Run each file with this, for another language; {} is the file
    #[arg(long, value_name = "COMMAND")]
    command: Option<String>,
    /// Also let the programs read this file or folder, such as a library
    #[arg(long, value_name = "PATH")]
    allow_read: Vec<PathBuf>,
    /// Run the programs with your files and your network, as in a container or on macOS or Windows
    #[arg(long)]
    unconfined: bool,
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
    /// How many games to play at once [default: one for each core, or 1 with --connect]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=128))]
    jobs: Option<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Row {
    File,
    Student,
}

impl Grade {
    /// Returns whether every program's logic passes.
    pub fn run(mut self) -> anyhow::Result<bool> {
        // `--output -` means stdout, which is where the report goes anyway.
        self.output.take_if(|path| path.as_os_str() == "-");
        ensure!(!self.timeout.is_zero(), "--timeout must be more than 0");
        let program_grader =
            ProgramGrader::new(self.rulebook()?, self.weights.clone().unwrap_or_default());
        if let Some(address) = &self.connect {
            return self.grade_server(&program_grader, address);
        }
        // The sweeper starts before any zip is unpacked, to clean up even if nimd is killed.
        start_sweeper()?;
        let outputs = self.output.iter().chain(&self.feedback).cloned().collect();
        let mut finder = Finder::new(self.command.is_some(), self.assignment.clone(), outputs);
        let submissions = self.submissions(&mut finder)?;
        ensure!(
            self.format != Format::Gradescope || submissions.len() == 1,
            "Gradescope takes one program's results, and there are {}; name one file or folder",
            submissions.len()
        );
        let grader = ClassGrader::new(program_grader, self.conditions(&submissions)?);
        // The outputs are checked before the long work, and may not overwrite any of the inputs.
        let inputs = [finder.handed_in(), std::slice::from_ref(&self.assignment)].concat();
        if let Some(folder) = &self.feedback {
            self.prepare_feedback(folder, finder.handed_in())?;
        }
        let output = self.checked_output(&inputs)?;

        // Grading is one task, so more threads would only hand each program's output on to it.
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let all = runtime.block_on(supervise(self.grade_with_progress(grader, &submissions)))?;
        self.write_results(&all, output, &inputs)?;
        Ok(all.iter().all(Graded::passes))
    }

    fn grade_server(&self, program_grader: &ProgramGrader, address: &str) -> anyhow::Result<bool> {
        let inputs = std::slice::from_ref(&self.assignment);
        if let Some(folder) = &self.feedback {
            self.prepare_feedback(folder, &[])?;
        }
        let output = self.checked_output(inputs)?;
        let server = RemoteServer::new(address.to_owned(), self.timeout);
        let bar = progress_bar(program_grader.games_each())?;
        // A server that takes one player at a time must still get its marks for the game itself.
        let jobs = self.jobs.map_or(1, usize::from);
        let graded =
            block_on(program_grader.grade_server(&server, jobs, |games| bar.inc(games as u64)))??;
        bar.finish_and_clear();
        let passes = graded.passes();
        self.write_results(&[graded], output, inputs)?;
        Ok(passes)
    }

    fn checked_output(&self, inputs: &[PathBuf]) -> anyhow::Result<Option<OutputFile>> {
        let Some(path) = &self.output else { return Ok(None) };
        let output = OutputFile::check(path, inputs)?;
        output.check_earlier_output("grade", |file| self.format.may_replace(file))?;
        Ok(Some(output))
    }

    fn write_results(
        &self,
        all: &[Graded],
        output: Option<OutputFile>,
        inputs: &[PathBuf],
    ) -> anyhow::Result<()> {
        let mut report = Vec::new();
        write_report(&mut report, self.format, all)?;
        if output.is_none() && self.format != Format::Text {
            keep_stdout_private();
        }
        let printed = match output {
            Some(output) => {
                output.write(self.format.for_file(report))?;
                write_table(&mut io::stdout(), all)
            }
            None => io::stdout().write_all(&report),
        };
        if let Some(folder) = &self.feedback {
            let protected = [inputs, self.output.as_slice()].concat();
            write_feedback(folder, all, &protected)?;
        }
        match printed {
            // The status must not depend on whether anyone reads the report.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(()),
        }
    }

    fn rulebook(&self) -> anyhow::Result<Rulebook> {
        Ok(match &*self.assignment.to_string_lossy().to_lowercase() {
            "chips" => Rulebook::chips(),
            "squares" => Rulebook::squares(),
            // Notepad saves "pebbles.toml" as "pebbles.toml.txt".
            name if name.contains(".toml") => {
                Rulebook::of(Assignment::load(&self.assignment, Purpose::Grading)?)
            }
            _ => bail!(
                "{} is no assignment; name chips, squares or a .toml file",
                name_of(&self.assignment)
            ),
        })
    }

    fn conditions(&self, submissions: &[Submission]) -> anyhow::Result<Conditions> {
        let confinement = if self.unconfined { None } else { Some(self.confinement()?) };
        let mut conditions = Conditions::new(self.timeout, self.memory.into(), confinement);
        if let Some(command) = &self.command {
            ensure!(
                command.contains("{}"),
                "--command needs {{}} where the file goes: 'node {{}}'"
            );
            conditions.use_command(CommandLine::parse(command)?);
            return Ok(conditions);
        }
        let programs = submissions.iter().flat_map(|submission| &submission.programs);
        let languages: BTreeSet<_> =
            programs.filter_map(|it| Language::of(&it.main.name)).collect();
        for language in languages {
            conditions.find_tool(language);
        }
        Ok(conditions)
    }

    fn confinement(&self) -> anyhow::Result<Confinement> {
        // The teacher's files may lie within the system's, as in `/opt/school` or `/usr/src/app`.
        let mut private = vec![".".into(), std::env::temp_dir(), self.assignment.clone()];
        private.extend(std::env::home_dir());
        private.extend(self.output.iter().chain(&self.feedback).chain(&self.programs).cloned());
        let named_files = self.programs.iter().filter(|path| path.is_file());
        private.extend(named_files.filter_map(|file| file.parent()).map(Path::to_owned));
        private.retain(|path| !self.allow_read.iter().any(|allowed| is_same_file(allowed, path)));

        let mut confinement = Confinement::new(&private).map_err(|why| {
            anyhow!(
                "this system cannot confine the programs: {why:#}. With --unconfined they run as \
                 you, with your files and your network"
            )
        })?;
        for path in &self.allow_read {
            fs::metadata(path).with_context(|| format!("--allow-read {}", name_of(path)))?;
            confinement.allow(path);
        }
        Ok(confinement)
    }

    fn submissions(&self, finder: &mut Finder) -> anyhow::Result<Vec<Submission>> {
        let mut found = match &self.programs[..] {
            [folder] if self.format == Format::Gradescope && folder.is_dir() => {
                vec![finder.one_submission(folder)?]
            }
            downloads if self.by == Row::Student => finder.students(downloads)?,
            named => finder.programs(named)?,
        };
        if self.format == Format::Gradescope {
            // Gradescope's machine holds one student's work, so no file there is a classmate's.
            found.iter_mut().for_each(|submission| submission.borrowed.clear());
        }
        ensure!(
            !found.is_empty(),
            "there is no program to grade in {}",
            name_of(&self.programs[0])
        );
        Ok(found)
    }

    /// Makes the folder, so that a mistake in its name shows before the work and not after it.
    fn prepare_feedback(&self, folder: &Path, handed_in: &[PathBuf]) -> anyhow::Result<()> {
        // Reports are `.txt` files, so they could overwrite a `.txt` file that was handed in.
        let texts = handed_in.iter().filter(|file| file.extension().is_some_and(|it| it == "txt"));
        let named = self.programs.iter().map(PathBuf::as_path);
        let mut submission_folders = named.chain(texts.filter_map(|file| file.parent()));
        ensure!(
            !submission_folders.any(|taken| is_same_file(taken, folder)),
            "--feedback {} is where the submissions are; name another folder",
            name_of(folder)
        );
        let mut builder = fs::DirBuilder::new();
        // The folder is private, because the files in it are named after students.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        let made = builder.recursive(true).create(folder);
        let probe = made.and_then(|()| tempfile::tempfile_in(folder));
        probe.map(drop).with_context(|| format!("cannot write in {}", name_of(folder)))
    }

    async fn grade_with_progress(
        &self,
        grader: ClassGrader,
        submissions: &[Submission],
    ) -> anyhow::Result<Vec<Graded>> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let programs: usize = submissions.iter().map(|it| it.programs.len()).sum();
        let bar = progress_bar(programs * grader.games_each())?;
        let jobs = self.jobs.map_or(cores, usize::from);
        grader.grade_all(submissions, jobs, |games| bar.inc(games as u64)).await
    }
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

/// The bar is drawn on stderr, and only if that is a terminal.
fn progress_bar(games: usize) -> anyhow::Result<ProgressBar> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
    Ok(ProgressBar::new(games as u64).with_style(style))
}
