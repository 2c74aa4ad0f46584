//! Child processes, each in a temporary folder.

use super::{assert_has, assert_lacks, wait_for};
use parking_lot::Mutex;
use serde_json::Value;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::thread::JoinHandle;
use tempfile::TempDir;

const NIMD: &str = env!("CARGO_BIN_EXE_nimd");

#[derive(Clone)]
pub struct Folder(Arc<TempDir>);

impl Folder {
    pub fn new() -> Self {
        Self(Arc::new(TempDir::new().unwrap()))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn files(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Any program, with piped streams and none of the caller's settings for nimd.
    pub fn program(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        for (name, _) in std::env::vars_os() {
            if name.to_string_lossy().starts_with("NIMD_") {
                command.env_remove(name);
            }
        }
        command.env_remove("RUST_LOG").env("NO_COLOR", "1");
        command
    }

    pub fn nimd(&self, arguments: &str) -> Command {
        self.program(NIMD, arguments)
    }

    /// nimd, after a line of shell such as a `ulimit`.
    #[cfg(unix)]
    pub fn nimd_after(&self, shell: &str, arguments: &str) -> Command {
        let mut command = self.program("sh", "-c");
        command.arg(format!("{shell} && exec \"$0\" \"$@\"")).arg(NIMD);
        command.args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        Process::spawn(&mut self.nimd(arguments)).finish()
    }

    /// Runs nimd with a stdout that nobody can read, as after `| head`.
    pub fn run_unread(&self, arguments: &str) -> Outcome {
        let (_, writer) = std::io::pipe().unwrap();
        Process::spawn(self.nimd(arguments).stdout(writer)).finish()
    }

    /// The rows of `nimd export`.
    #[track_caller]
    pub fn export(&self, arguments: &str) -> Vec<Value> {
        serde_json::from_str(&self.run(&format!("export --format json {arguments}")).success())
            .unwrap()
    }
}

/// All that a stream has given so far.
#[derive(Default)]
pub struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: Option<JoinHandle<()>>,
}

impl Capture {
    pub fn of(mut stream: impl Read + Send + 'static) -> Self {
        let bytes = Arc::<Mutex<Vec<u8>>>::default();
        let sink = bytes.clone();
        let mut chunk = [0; 4096];
        let reader = std::thread::spawn(move || {
            while let Ok(length @ 1..) = stream.read(&mut chunk) {
                sink.lock().extend(&chunk[..length]);
            }
        });
        Self { bytes, reader: Some(reader) }
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes.lock()).into_owned()
    }

    pub fn has_ended(&self) -> bool {
        self.reader.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Waits for `part`, and returns all the text so far.
    #[track_caller]
    pub fn expect(&self, part: &str) -> String {
        let text = wait_for(part, || {
            let has_ended = self.has_ended();
            let text = self.text();
            (has_ended || text.contains(part)).then_some(text)
        });
        assert_has(&text, part);
        text
    }
}

/// Dropping it kills it.
pub struct Process {
    pub child: Child,
    pub stdout: Capture,
    pub stderr: Capture,
}

impl Process {
    #[track_caller]
    pub fn spawn(command: &mut Command) -> Self {
        let mut child = match command.spawn() {
            Ok(child) => child,
            Err(why) => panic!("cannot run {:?} ({why}); is it installed?", command.get_program()),
        };
        let stdout = child.stdout.take().map(Capture::of).unwrap_or_default();
        let stderr = child.stderr.take().map(Capture::of).unwrap_or_default();
        Self { child, stdout, stderr }
    }

    pub fn type_in(&mut self, input: impl AsRef<[u8]>) -> &mut Self {
        self.child.stdin.as_ref().unwrap().write_all(input.as_ref()).unwrap();
        self
    }

    /// Begins to capture a stderr that the test had kept to itself.
    pub fn read_stderr_from(&mut self, stream: impl Read + Send + 'static) {
        self.stderr = Capture::of(stream);
    }

    /// Ends its input, and waits for it to exit.
    #[track_caller]
    pub fn finish(&mut self) -> Outcome {
        self.child.stdin = None;
        self.wait()
    }

    #[track_caller]
    pub fn wait(&mut self) -> Outcome {
        let status = wait_for("the program to exit", || {
            let status = self.child.try_wait().unwrap();
            let is_all_read = self.stdout.has_ended() && self.stderr.has_ended();
            if is_all_read { status } else { None }
        });
        let stdout = self.stdout.text();
        let stderr = self.stderr.text();
        assert_lacks(&stderr, "panicked");
        Outcome { status: status.code(), stdout, stderr }
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: rustix::process::Signal) {
        rustix::process::kill_process(rustix::process::Pid::from_child(&self.child), signal)
            .unwrap();
    }

    /// Changes a soft limit of the running process, and returns what it was.
    #[cfg(target_os = "linux")]
    pub fn set_limit(&self, resource: rlimit::Resource, limit: u64) -> u64 {
        let id = self.child.id().cast_signed();
        let mut soft = 0;
        let mut hard = 0;
        rlimit::prlimit(id, resource, None, Some((&mut soft, &mut hard))).unwrap();
        rlimit::prlimit(id, resource, Some((limit, hard)), None).unwrap();
        soft
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        let stderr = self.stderr.text();
        if std::thread::panicking() {
            let lines: Vec<_> = stderr.lines().collect();
            eprintln!("{}", lines[lines.len().saturating_sub(20)..].join("\n"));
        } else {
            // A panic ends only its own connection, so a test might not notice it otherwise.
            assert_lacks(&stderr, "panicked");
        }
    }
}

#[derive(Debug)]
pub struct Outcome {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    /// Its stdout.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{self:#?}");
        self.stdout
    }

    /// It failed, printed no result, and its message has each of `parts`.
    #[track_caller]
    pub fn assert_refused(&self, parts: &[&str]) {
        assert!(matches!(self.status, Some(1 | 2)) && self.stdout.is_empty(), "{self:#?}");
        for part in parts {
            assert_has(&self.stderr, part);
        }
    }
}
