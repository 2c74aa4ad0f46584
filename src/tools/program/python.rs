//! Finds Python, and makes the command lines that run a program with it.

use super::{CommandLine, Confinement};
use anyhow::Context;
use std::path::Path;
use std::process::{Command, Stdio};

const LAUNCHER: &str = include_str!("launch.py");
const NAMES: &[&str] = if cfg!(windows) { &["py", "python"] } else { &["python3", "python"] };
/// Prints the path of the interpreter, and then each folder of its module path, one to a line.
const DESCRIBE_ITSELF: &str = "import sys; sys.stdout.buffer.write('\\n'.join(\
                               [sys.executable, *filter(None, sys.path)]).encode())";

#[derive(Clone, Debug)]
pub struct Python {
    /// The interpreter itself. The `python3` on the `PATH` is often only a script that starts it,
    /// which is slow and needs the user's environment.
    executable: String,
    /// Where the user's own `python3` finds modules, one folder to a line.
    module_path: String,
}

impl Python {
    pub fn find() -> anyhow::Result<Self> {
        NAMES.iter().copied().find_map(Self::named).with_context(|| {
            format!("cannot run {}; install Python 3, or put it on the PATH", NAMES[0])
        })
    }

    /// Asks the Python that this command starts to describe itself.
    fn named(command: &str) -> Option<Self> {
        let mut python = Command::new(command);
        python.args(["-c", DESCRIBE_ITSELF]).stdin(Stdio::null());
        let description = String::from_utf8(python.output().ok()?.stdout).ok()?;
        let (executable, module_path) = description.split_once('\n')?;
        if !Path::new(executable).is_file() {
            return None;
        }
        Some(Self { executable: executable.into(), module_path: module_path.into() })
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
        let mut line = CommandLine::new(Path::new(&self.executable));
        // -s leaves out the user's own packages, which the module path has already, and -B writes
        // no bytecode. -I is not used, since Python would then ignore NO_COLOR.
        line.add(["-s", "-B", "-Xutf8", "-Wignore"]);
        if cfg!(windows) {
            // With no terminal, Python would hold back what a program prints before it gets stuck.
            line.add(["-u"]);
        }
        line.add(["-c", source]);
        line.add(arguments);
        line.add([&self.module_path]);
        line.add([program]);
        line
    }
}
