//! Finds Python, and makes the command lines that run a program with it.

use super::{CommandLine, Confinement};
use anyhow::Context;
use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};

const LAUNCHER: &str = include_str!("launch.py");
const NAMES: &[&str] = if cfg!(windows) { &["py", "python"] } else { &["python3", "python"] };
const DESCRIBE_ITSELF: &str = "import sys; sys.stdout.buffer.write('\\n'.join(\
                               [sys.executable, *filter(None, sys.path)]).encode())";

#[derive(Clone, Debug)]
pub struct Python {
    /// The name on the path is often a script that is slow, or that needs the environment.
    executable: String,
    /// Where the user's own `python3` finds modules, one folder to a line.
    module_path: String,
}

impl Python {
    pub fn find() -> anyhow::Result<Self> {
        let ask = |name: &&str| {
            let told =
                Command::new(name).args(["-c", DESCRIBE_ITSELF]).stdin(Stdio::null()).output();
            let told = String::from_utf8(told.ok()?.stdout).ok()?;
            let (executable, module_path) = told.split_once('\n')?;
            let python = Self { executable: executable.into(), module_path: module_path.into() };
            Path::new(executable).is_file().then_some(python)
        };
        NAMES.iter().find_map(ask).with_context(|| {
            format!("cannot run {}; install Python 3, or put it on the PATH", NAMES[0])
        })
    }

    /// Lets confined programs run this Python, and import what it can.
    pub fn allow_in(&self, confinement: &mut Confinement) {
        confinement.allow_tool(Path::new(&self.executable));
        for folder in self.module_path.lines().map(Path::new) {
            confinement.allow(folder);
            // The standard library is in `lib/python3.x`. Beside it are the libraries that it
            // loads, which a virtual environment made of copies does not lead to.
            if folder.join("os.py").is_file()
                && let Some(lib) = folder.parent()
            {
                confinement.allow(lib);
            }
        }
    }

    /// Runs the program once, with its sleeps skipped.
    pub fn plain(&self, program: &Path) -> CommandLine {
        self.command(LAUNCHER, &["plain"], program)
    }

    /// Runs the program for one game after another, as `launch.py` describes.
    pub fn graded(&self, program: &Path) -> CommandLine {
        self.command(LAUNCHER, &["graded"], program)
    }

    /// Runs a script of nimd's own, whose arguments are the module path and the program.
    pub fn script(&self, source: &str, program: &Path) -> CommandLine {
        // The current folder is the student's, and must not supply the script's own imports.
        self.command(&format!("import sys; del sys.path[0]\n{source}"), &[], program)
    }

    fn command(&self, source: &str, arguments: &[&str], program: &Path) -> CommandLine {
        // With no terminal, Python would hold back what a program prints before it gets stuck.
        // With -I it would ignore NO_COLOR, and colour the report of a crash.
        let flags = if cfg!(windows) { "-sBu" } else { "-sB" };
        let start = [&self.executable, flags, "-Xutf8", "-Wignore", "-c", source];
        let words = start.iter().chain(arguments).map(OsString::from);
        CommandLine(words.chain([self.module_path.clone().into(), program.into()]).collect())
    }
}
