//! Compiles one program if need be, and starts it as often as its games need.

use super::conditions::{Conditions, Tool};
use super::process::Process;
use super::result::ReportItem;
use super::screen::{Printout, Then};
use super::source_rules::SourceRules;
use super::terminal::{Link, Subject};
use crate::tools::program::{
    CommandLine, Compiler, Crash, Language, Restrictions, Running, Work, WorkFile, WorkFolder,
};
use futures::future::BoxFuture;
use parking_lot::Mutex;
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use tokio::sync::OnceCell;
use tokio::time::Instant;

/// One slip can bring hundreds of errors from a compiler, and only the first few help.
const MAX_COMPILER_LINES: usize = 20;

pub struct Runner {
    conditions: Arc<Conditions>,
    work: Arc<Work>,
    main: WorkFile,
    compilation: OnceCell<Compilation>,
    /// Processes that have ended a game and can begin another.
    idle: Mutex<Vec<Process>>,
    /// Copies of the work. One that no program is using, and that none has changed, is used again.
    folders: Mutex<Vec<Arc<WorkFolder>>>,
    has_timed_out: AtomicBool,
}

enum Compilation {
    Succeeded {
        run: CommandLine,
        /// The folder that holds what the compiler made.
        folder: Arc<WorkFolder>,
    },
    /// Every game gets the compiler's complaint as its printout.
    Failed(Printout),
}

/// How an attempt to start the program came out, if the grader itself had no trouble.
enum Start {
    Ready(Box<Process>),
    DidNotCompile(Printout),
}

/// A link to the program, at which games are played one after another.
pub struct ProgramLink<'a> {
    runner: &'a Runner,
    seed: usize,
    games_begun: usize,
    process: Option<Process>,
    /// Why a game could not be started, which is the grader's trouble and not the program's.
    trouble: Option<io::Error>,
}

impl Runner {
    pub fn new(conditions: Arc<Conditions>, work: Arc<Work>, main: WorkFile) -> Self {
        Self {
            conditions,
            work,
            main,
            compilation: OnceCell::new(),
            idle: Mutex::default(),
            folders: Mutex::default(),
            has_timed_out: AtomicBool::new(false),
        }
    }

    /// The same `seed` gives a Python program the same random numbers.
    pub fn program_link(&self, seed: usize) -> ProgramLink<'_> {
        ProgramLink { runner: self, seed, games_begun: 0, process: None, trouble: None }
    }

    pub async fn check_source(&self, rules: SourceRules) -> io::Result<Vec<ReportItem>> {
        let Tool::Python(python) = self.tool()? else {
            return Ok(rules.unchecked("Only Python is checked, and not with --command."));
        };
        let folder = self.clean_folder()?;
        let command = python.script(rules.script, &folder.path().join(&self.main.name));
        let script = self.start(&command, &self.restrictions(), folder).await?;
        let started = Instant::now();
        let results = rules.results(script, self.conditions.patience).await;
        if started.elapsed() >= self.conditions.patience {
            self.note_time_out();
        }
        Ok(results)
    }

    /// Whether the program ever ran out of time, which other programs may have helped to cause.
    pub fn has_timed_out(&self) -> bool {
        self.has_timed_out.load(Ordering::Relaxed)
    }

    fn note_time_out(&self) {
        self.has_timed_out.store(true, Ordering::Relaxed);
    }

    fn tool(&self) -> io::Result<&Tool> {
        self.conditions.tool(Language::of(&self.main.name)).map_err(io::Error::other)
    }

    fn restrictions(&self) -> Restrictions {
        self.conditions.for_a_game(Language::of(&self.main.name))
    }

    /// Makes the program ready for a game. An error is the grader's trouble, and not the student's.
    async fn start_for_a_game(&self) -> io::Result<Start> {
        if let Some(process) = self.idle.lock().pop() {
            return Ok(Start::Ready(Box::new(process)));
        }
        let tool = self.tool()?;
        let folder = self.clean_folder()?;
        let main = folder.path().join(&self.main.name);
        let mut restrictions = self.restrictions();
        let command = match tool {
            Tool::Python(python) => python.graded(&main),
            Tool::Command(command) => command.for_file(&main),
            Tool::Compiler(compiler) => {
                match self.compilation.get_or_try_init(|| self.compile(compiler)).await? {
                    Compilation::Succeeded { run, folder: compiled } => {
                        if let Some(confinement) = &mut restrictions.confinement {
                            confinement.allow(compiled.path());
                        }
                        run.clone()
                    }
                    Compilation::Failed(complaint) => {
                        return Ok(Start::DidNotCompile(complaint.clone()));
                    }
                }
            }
        };
        let program = self.start(&command, &restrictions, folder).await?;
        let has_launcher = matches!(tool, Tool::Python(_));
        let process = Process::new(program, self.conditions.patience, has_launcher);
        Ok(Start::Ready(Box::new(process)))
    }

    async fn compile(&self, compiler: &Compiler) -> io::Result<Compilation> {
        let folder = Arc::new(WorkFolder::copy_of(&self.work)?);
        let memory_mib = self.conditions.memory_mib;
        let recipe = compiler.recipe(&self.work, &self.main, folder.path(), memory_mib)?;
        let restrictions = self.conditions.for_a_compiler();
        let top = Path::new("");
        let mut running =
            Running::start_restricted(&recipe.compile, &restrictions, folder.clone(), top).await?;
        let mut output = Vec::new();
        let deadline = Instant::now() + Duration::from_secs(restrictions.cpu_seconds);
        let complaint = match running.finish(&mut output, deadline).await {
            Some(status) if status.success() => {
                return Ok(Compilation::Succeeded { run: recipe.finish()?, folder });
            }
            Some(_) => compilers_report(&output, folder.path()),
            None => {
                self.note_time_out();
                format!("The compiler was stopped after {} s.\n", restrictions.cpu_seconds)
            }
        };
        // A compiler that failed on a full disk has shown nothing about the student's work.
        folder.check_room()?;
        let then = Then::Crashes(Crash::of_compiler(&complaint));
        Ok(Compilation::Failed(Printout { output: complaint, then }))
    }

    /// Returns a copy of the work that no program is using or has changed, making one if need be.
    fn clean_folder(&self) -> io::Result<Arc<WorkFolder>> {
        // A running program holds a second reference to its folder.
        let is_free = |folder: &Arc<WorkFolder>| Arc::strong_count(folder) == 1;
        let mut folders = self.folders.lock();
        folders.retain(|folder| !is_free(folder) || folder.is_unchanged());
        if let Some(folder) = folders.iter().find(|folder| is_free(folder)) {
            folder.check_room()?;
            return Ok(folder.clone());
        }
        let folder = Arc::new(WorkFolder::copy_of(&self.work)?);
        folders.push(folder.clone());
        Ok(folder)
    }

    /// A program starts in the folder that holds its main file.
    async fn start(
        &self,
        command: &CommandLine,
        restrictions: &Restrictions,
        folder: Arc<WorkFolder>,
    ) -> io::Result<Running> {
        let subfolder = self.main.name.parent().unwrap_or(Path::new(""));
        Running::start_restricted(command, restrictions, folder, subfolder).await
    }
}

/// Returns the start of a compiler's output, without the temporary folder's name, which changes.
fn compilers_report(output: &[u8], folder: &Path) -> String {
    let output = String::from_utf8_lossy(output).replace(&*folder.to_string_lossy(), ".");
    let lines = output.lines().take(MAX_COMPILER_LINES);
    lines.map(|line| format!("{}\n", line.trim_start_matches("./"))).collect()
}

impl ProgramLink<'_> {
    /// Ends the last game. The error is from a game that could not be started.
    pub async fn close(mut self) -> io::Result<()> {
        self.end_game().await;
        self.trouble.map_or(Ok(()), Err)
    }

    async fn end_game(&mut self) {
        if let Some(process) = self.process.take() {
            let reusable = process.finish().await;
            self.runner.idle.lock().extend(reusable);
        }
    }

    async fn begin_game(&mut self) -> Printout {
        self.end_game().await;
        self.games_begun += 1;
        let seed = format!("{}-{}", self.seed, self.games_begun);
        match self.runner.start_for_a_game().await {
            Ok(Start::Ready(process)) => self.process.insert(*process).begin(&seed).await,
            Ok(Start::DidNotCompile(complaint)) => complaint,
            Err(trouble) => {
                self.trouble = Some(trouble);
                Printout::nothing()
            }
        }
    }
}

impl Subject for Runner {
    fn link(&self, seed: usize) -> Box<dyn Link + '_> {
        Box::new(self.program_link(seed))
    }
}

impl Link for ProgramLink<'_> {
    fn type_line<'a>(&'a mut self, typed: Option<&'a str>) -> BoxFuture<'a, Printout> {
        Box::pin(async move {
            let printout = match (typed, &mut self.process) {
                (None, _) if self.trouble.is_none() => self.begin_game().await,
                (Some(typed), Some(process)) => process.type_line(typed).await,
                _ => Printout::nothing(),
            };
            if matches!(printout.then, Then::Hangs(_)) {
                self.runner.note_time_out();
            }
            printout
        })
    }

    fn leave<'a>(self: Box<Self>) -> BoxFuture<'a, io::Result<()>>
    where
        Self: 'a,
    {
        Box::pin(self.close())
    }
}
