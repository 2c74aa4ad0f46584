//! How every program is run: by which interpreter or compiler, and under which restrictions.

use crate::tools::program::{CommandLine, Compiler, Confinement, Language, Python, Restrictions};
use std::collections::BTreeMap;
use std::time::Duration;

/// The limits on processor time below are for this patience, and grow in proportion to it.
const USUAL_PATIENCE_SECONDS: u64 = 5;
const LEAST_COMPILER_SECONDS: u64 = 60;
const LEAST_COMPILER_MIB: u64 = 2048;

/// What runs one kind of program.
pub enum Tool {
    Python(Python),
    Compiler(Compiler),
    /// The user's command, with `{}` for the file.
    Command(CommandLine),
}

pub struct Conditions {
    /// How long to wait for one reply.
    pub patience: Duration,
    pub memory_mib: u64,
    confinement: Option<Confinement>,
    /// If there is a command, it runs every program.
    command: Option<Tool>,
    /// The tool for each language, or why there is none.
    tools: BTreeMap<Language, Result<Tool, String>>,
}

impl Conditions {
    pub fn new(patience: Duration, memory_mib: u64, confinement: Option<Confinement>) -> Self {
        Self { patience, memory_mib, confinement, command: None, tools: BTreeMap::new() }
    }

    pub fn use_command(&mut self, command: CommandLine) {
        let tool = Tool::Command(command);
        self.allow(&tool);
        self.command = Some(tool);
    }

    /// Looks for the tool of a language. If it is missing, the other languages can still be graded.
    pub fn find_tool(&mut self, language: Language) {
        let tool = match language {
            Language::Python => Python::find().map(Tool::Python),
            compiled => Compiler::find(compiled).map(Tool::Compiler),
        };
        if let Ok(tool) = &tool {
            self.allow(tool);
        }
        self.tools.insert(language, tool.map_err(|why| format!("{why:#}")));
    }

    fn allow(&mut self, tool: &Tool) {
        let Some(confinement) = &mut self.confinement else { return };
        match tool {
            Tool::Python(python) => python.allow_in(confinement),
            Tool::Compiler(compiler) => confinement.allow_tool(compiler.executable()),
            Tool::Command(command) => command.allow_in(confinement),
        }
    }

    /// The languages that were looked for.
    pub fn languages(&self) -> impl Iterator<Item = Language> {
        self.tools.keys().copied()
    }

    /// The tool for a program in this language, or why there is none.
    pub fn tool(&self, language: Option<Language>) -> Result<&Tool, &str> {
        if let Some(command) = &self.command {
            return Ok(command);
        }
        match language.and_then(|language| self.tools.get(&language)) {
            Some(Ok(tool)) => Ok(tool),
            Some(Err(why_missing)) => Err(why_missing),
            None => Err("it needs --command"),
        }
    }

    pub fn is_confined(&self) -> bool {
        self.confinement.is_some()
    }

    pub fn for_a_game(&self, language: Option<Language>) -> Restrictions {
        // A game needs far less than a second, but Java starts slowly and a command may compile.
        let usual_seconds = if self.command.is_some() {
            20
        } else if language == Some(Language::Java) {
            5
        } else {
            2
        };
        let cpu_seconds = usual_seconds * self.patience.as_secs() / USUAL_PATIENCE_SECONDS;
        Restrictions {
            cpu_seconds: cpu_seconds.max(1),
            memory_mib: self.memory_mib,
            confinement: self.confinement.clone(),
        }
    }

    pub fn for_a_compiler(&self) -> Restrictions {
        Restrictions {
            cpu_seconds: self.patience.as_secs().max(LEAST_COMPILER_SECONDS),
            memory_mib: self.memory_mib.max(LEAST_COMPILER_MIB),
            confinement: self.confinement.clone(),
        }
    }
}
