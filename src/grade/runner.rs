//! Starts one program as often as its games need.

use super::assignment::SourceRules;
use super::result::Point;
use super::screen::{Program, Reply, Then};
use super::session::Session;
use crate::program::{CommandLine, Limits, Python, Running, WorkFolder};
use futures::future::BoxFuture;
use parking_lot::Mutex;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone)]
pub enum Language {
    Python(Python),
    /// The user's command, with `{}` for the file.
    Other(CommandLine),
}

/// How every program is run.
#[derive(Clone)]
pub struct Conditions {
    pub language: Language,
    /// How long to wait for one reply.
    pub patience: Duration,
    pub memory_mib: u64,
}

pub struct Runner {
    conditions: Conditions,
    file: PathBuf,
    /// Sessions that have ended a game and can begin another.
    idle: Mutex<Vec<Session>>,
}

/// The games of one case, one after another.
pub struct Games<'a> {
    runner: &'a Runner,
    case: usize,
    begun: usize,
    session: io::Result<Option<Session>>,
}

impl Conditions {
    fn limits(&self) -> Limits {
        // A game in Python needs a fiftieth of a second. A command may first compile.
        let usual_seconds = if matches!(self.language, Language::Python(_)) { 2 } else { 20 };
        let cpu_seconds = (usual_seconds * self.patience.as_secs() / 5).max(1);
        Limits { cpu_seconds, memory_mib: self.memory_mib }
    }
}

impl Runner {
    pub fn new(conditions: Conditions, file: PathBuf) -> Self {
        Self { conditions, file, idle: Mutex::default() }
    }

    pub fn games(&self, case: usize) -> Games<'_> {
        Games { runner: self, case, begun: 0, session: Ok(None) }
    }

    pub async fn check_source(&self, rules: SourceRules) -> io::Result<Vec<Point>> {
        let Language::Python(python) = &self.conditions.language else {
            return Ok(rules.unchecked("Only Python is checked, and not with --command."));
        };
        let script = self.start(&python.script(rules.script, &self.file), WorkFolder::empty()?)?;
        Ok(rules.results(script, self.conditions.patience).await)
    }

    fn session(&self) -> io::Result<Session> {
        if let Some(session) = self.idle.lock().pop() {
            return Ok(session);
        }
        let (command, folder, has_launcher) = match &self.conditions.language {
            Language::Python(python) => {
                (python.graded(&self.file), WorkFolder::copied_around(&self.file)?, true)
            }
            Language::Other(command) => (command.for_file(&self.file), WorkFolder::empty()?, false),
        };
        Ok(Session::new(self.start(&command, folder)?, self.conditions.patience, has_launcher))
    }

    fn start(&self, command: &CommandLine, folder: WorkFolder) -> io::Result<Running> {
        Running::start(command, Some((self.conditions.limits(), folder)))
    }
}

impl Games<'_> {
    /// Ends the last game. The error is from a game that could not be started.
    pub async fn close(mut self) -> io::Result<()> {
        self.end_game().await;
        self.session.map(drop)
    }

    async fn end_game(&mut self) {
        if let Some(session) = self.session.as_mut().ok().and_then(Option::take) {
            let reusable = session.finish().await;
            self.runner.idle.lock().extend(reusable);
        }
    }
}

impl Program for Games<'_> {
    fn reply_to<'a>(&'a mut self, typed: Option<&'a str>) -> BoxFuture<'a, Reply> {
        Box::pin(async move {
            if typed.is_none() && self.session.is_ok() {
                self.end_game().await;
                self.session = self.runner.session().map(Some);
                self.begun += 1;
            }
            match (&mut self.session, typed) {
                (Ok(Some(session)), Some(typed)) => session.reply_to(typed).await,
                (Ok(Some(session)), None) => {
                    session.begin(&format!("{}-{}", self.case, self.begun)).await
                }
                _ => Reply { output: String::new(), then: Then::Ends },
            }
        })
    }
}
