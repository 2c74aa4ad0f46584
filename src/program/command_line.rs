//! The words that start a program.

use crate::text::printable;
use anyhow::{Context, bail};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const LAUNCHER: &str = include_str!("launch.py");
const PYTHONS: &[&str] = if cfg!(windows) { &["py", "python"] } else { &["python3", "python"] };

/// A program that exists, by its full path, and its arguments.
#[derive(Clone, Debug)]
pub struct CommandLine(pub(super) Vec<OsString>);

impl CommandLine {
    /// Splits as a shell does. A first word that ends in `.py` is run with Python.
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        let escaped = if cfg!(windows) { text.replace('\\', "\\\\") } else { text.to_owned() };
        let words = shlex::split(&escaped).context("the command has a quote that is not closed")?;
        if let Some(word) = words.iter().find(|word| ["&&", "||", "|", ";"].contains(&&***word)) {
            bail!("no shell reads the command, so {word} cannot work; put it in a script");
        }
        let (first, arguments) = words.split_first().context("the command is empty")?;
        let mut line = if first == "{}" || first == "./{}" {
            Self(vec!["{}".into()])
        } else if is_python(Path::new(first)) {
            std::fs::metadata(first).with_context(|| printable(first))?;
            Self::python(false)?.for_file(&std::path::absolute(first)?)
        } else {
            let found = find_program(first).with_context(|| {
                format!("cannot run {}: there is no such program", printable(first))
            })?;
            Self(vec![std::path::absolute(found)?.into()])
        };
        line.0.extend(arguments.iter().map(OsString::from));
        Ok(line)
    }

    /// Python, running `{}`. `launch.py` says what it does to a program that is graded.
    pub fn python(is_graded: bool) -> anyhow::Result<Self> {
        // The name on the path is often a script that is slow, or that needs the environment.
        let real_path = |name: &&str| {
            let ask = "import sys; sys.stdout.buffer.write(sys.executable.encode())";
            let told = Command::new(name).args(["-I", "-c", ask]).stdin(Stdio::null()).output();
            String::from_utf8(told.ok()?.stdout).ok().filter(|path| Path::new(path).is_file())
        };
        let python = PYTHONS.iter().find_map(real_path).with_context(|| {
            format!("cannot run {}; install Python 3, or put it on the PATH", PYTHONS[0])
        })?;
        // With no terminal, Python would hold back what a program prints before it gets stuck.
        let flags = if cfg!(windows) { "-IBu" } else { "-IB" };
        let mode = if is_graded { "graded" } else { "plain" };
        let words = [&python, flags, "-Xutf8", "-Wignore", "-c", LAUNCHER, mode, "{}"];
        Ok(Self(words.map(OsString::from).into()))
    }

    /// With `file` in place of each `{}`. It stays one word, whatever its name holds.
    pub fn for_file(&self, file: &Path) -> Self {
        let fill = |word: &OsString| match word.to_str() {
            Some(word) => {
                word.split("{}").map(OsString::from).collect::<Vec<_>>().join(file.as_os_str())
            }
            None => word.clone(),
        };
        Self(self.0.iter().map(fill).collect())
    }
}

pub fn is_python(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("py"))
}

fn find_program(name: &str) -> Option<PathBuf> {
    let folders = match name.contains(std::path::is_separator) {
        true => vec![PathBuf::new()],
        false => std::env::split_paths(&std::env::var_os("PATH")?).collect(),
    };
    let names = [name.to_owned(), format!("{name}{}", std::env::consts::EXE_SUFFIX)];
    let mut paths = folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name)));
    paths.find(|path| path.is_file() && super::system::may_run(path))
}
