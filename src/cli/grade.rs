//! `nimd grade`: turns the flags into a rulebook, submissions and the conditions to run them under,
//! and writes the results. The grading itself is in `tools::grade`.

mod destination;

use super::block_on;
use crate::assignment::{Assignment, ReadFor};
use crate::config::Value;
use crate::text::printable_path;
use crate::tools::grade::{
    ClassGrader, Conditions, Finder, Format, Graded, ProgramGrader, RemoteServer, Rulebook,
    Submission, Weights, is_same_file,
};
use crate::tools::program::{CommandLine, Confinement, Language, start_sweeper, supervise};
use anyhow::{Context, anyhow, bail, ensure};
use destination::Destination;
use indicatif::{ProgressBar, ProgressStyle};
use std::collections::BTreeSet;
use std::fs;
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
        match &self.connect {
            Some(address) => self.grade_server(&program_grader, address),
            None => self.grade_programs(program_grader),
        }
    }

    fn grade_programs(&self, program_grader: ProgramGrader) -> anyhow::Result<bool> {
        // The sweeper starts before any zip is unpacked, to clean up even if nimd is killed.
        start_sweeper()?;
        let outputs = self.output.iter().chain(&self.feedback).cloned().collect();
        let mut finder = Finder::new(self.command.is_some(), self.assignment.clone(), outputs);
        let submissions = self.submissions(&mut finder)?;
        let grader = ClassGrader::new(program_grader, self.conditions(&submissions)?);
        let destination = Destination::prepare(self, finder.handed_in())?;

        // Grading is one task, so more threads would only hand each program's output on to it.
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let all = runtime.block_on(supervise(self.grade_with_progress(grader, &submissions)))?;
        destination.write(&all)?;
        Ok(all.iter().all(Graded::passes))
    }

    fn grade_server(&self, program_grader: &ProgramGrader, address: &str) -> anyhow::Result<bool> {
        let destination = Destination::prepare(self, &[])?;
        let server = RemoteServer::new(address.to_owned(), self.timeout);
        let bar = progress_bar(program_grader.games_each())?;
        // A server that takes one player at a time must still get its marks for the game itself.
        let jobs = self.jobs.map_or(1, usize::from);
        let graded =
            block_on(program_grader.grade_server(&server, jobs, |games| bar.inc(games as u64)))??;
        bar.finish_and_clear();
        let passes = graded.passes();
        destination.write(&[graded])?;
        Ok(passes)
    }

    fn rulebook(&self) -> anyhow::Result<Rulebook> {
        Ok(match &*self.assignment.to_string_lossy().to_lowercase() {
            "chips" => Rulebook::chips(),
            "squares" => Rulebook::squares(),
            // Notepad saves "pebbles.toml" as "pebbles.toml.txt".
            name if name.contains(".toml") => {
                Rulebook::of(Assignment::load(&self.assignment, ReadFor::Grading)?)
            }
            _ => bail!(
                "{} is no assignment; name chips, squares or a .toml file",
                printable_path(&self.assignment)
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
            fs::metadata(path).with_context(|| format!("--allow-read {}", printable_path(path)))?;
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
        ensure!(
            !found.is_empty(),
            "there is no program to grade in {}",
            printable_path(&self.programs[0])
        );
        if self.format == Format::Gradescope {
            ensure!(
                found.len() == 1,
                "Gradescope takes one program's results, and there are {}; name one file or folder",
                found.len()
            );
            // Gradescope's machine holds one student's work, so no file there is a classmate's.
            found[0].borrowed.clear();
        }
        Ok(found)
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

/// The bar is drawn on stderr, and only if that is a terminal.
fn progress_bar(games: usize) -> anyhow::Result<ProgressBar> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
    Ok(ProgressBar::new(games as u64).with_style(style))
}
