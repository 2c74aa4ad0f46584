//! The server under measurement: a process on a core of its own.

use crate::terminal::Terminal;
use anyhow::{Context, Result, ensure};
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use tempfile::TempDir;

pub const NIMD: &str = env!("CARGO_BIN_EXE_nimd");
const OPEN_FILES: u64 = 13_000;
const SERVER_CORE: &str = "0";
const CLIENT_CORE: &str = "1";
const USUAL_FLAGS: [&str; 4] = ["--listen", "127.0.0.1:0", "--think-delay", "0"];

/// On both, the server shares one with the clients.
#[derive(Clone, Copy, strum::Display)]
pub enum Cores {
    #[strum(to_string = "one core")]
    One,
    #[strum(to_string = "both cores")]
    Both,
}

pub struct Process {
    child: Child,
    pub address: SocketAddr,
    pub web: Option<SocketAddr>,
    pub folder: TempDir,
}

pub fn prepare() -> Result<()> {
    ensure!(
        rlimit::increase_nofile_limit(OPEN_FILES)? >= OPEN_FILES,
        "the benchmarks need ulimit -n {OPEN_FILES}"
    );
    let pinned = Command::new("taskset")
        .args(["-pc", CLIENT_CORE, &std::process::id().to_string()])
        .output();
    ensure!(
        pinned.is_ok_and(|output| output.status.success()),
        "the benchmarks need Linux, taskset and two cores"
    );
    Ok(())
}

impl Process {
    pub fn floor() -> Result<Self> {
        Self::start(Cores::One, &std::env::current_exe()?, &["floor"])
    }

    /// With no think delay, unless the flags name one.
    pub fn nimd(flags: &[&str]) -> Result<Self> {
        Self::nimd_on(Cores::One, flags)
    }

    pub fn nimd_on(cores: Cores, flags: &[&str]) -> Result<Self> {
        Self::start(cores, Path::new(NIMD), &[&USUAL_FLAGS, flags].concat())
    }

    /// A server with pages, in a terminal of its own, at which the teacher's prompt is ready.
    pub fn nimd_in_terminal(flags: &[&str]) -> Result<(Self, Terminal)> {
        let folder = tempfile::tempdir()?;
        let (mut terminal, servers_end) = Terminal::open()?;
        let child = Command::new("setsid")
            .args(["--ctty", "taskset", "-c", SERVER_CORE, NIMD])
            .args(USUAL_FLAGS)
            .args(flags)
            .current_dir(&folder)
            .env("RUST_LOG", "error")
            .stdin(servers_end.try_clone()?)
            .stdout(servers_end.try_clone()?)
            .stderr(servers_end)
            .spawn()?;
        let mut address_after = |words| -> Result<SocketAddr> {
            terminal.read_to(words)?;
            Ok(terminal.read_to("\n")?.trim().parse()?)
        };
        let address = address_after("listening on ")?;
        let web = Some(address_after("web on http://")?);
        let server = Self { child, address, web, folder };
        terminal.read_to("teach> ")?;
        Ok((server, terminal))
    }

    fn start(cores: Cores, program: &Path, arguments: &[&str]) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let mut command = Command::new("taskset");
        let cores = match cores {
            Cores::One => SERVER_CORE,
            Cores::Both => "0,1",
        };
        command.args(["-c", cores]).arg(program).args(arguments).current_dir(&folder);
        let mut child = command.env("RUST_LOG", "error").stdout(Stdio::piped()).spawn()?;
        let mut lines =
            BufReader::new(child.stdout.take().context("no stdout")?).lines().map_while(Result::ok);
        let mut address_after =
            |words| lines.find_map(|line| line.strip_prefix(words)?.parse().ok());
        let address = address_after("listening on ").context("the server did not start")?;
        let web =
            arguments.contains(&"--classroom").then(|| address_after("web on http://")).flatten();
        Ok(Self { child, address, web, folder })
    }

    /// Asks it to stop, as a service manager would, and waits until it has.
    pub fn stop(&mut self) -> Result<()> {
        Command::new("sh").args(["-c", &format!("kill {}", self.child.id())]).status()?;
        ensure!(self.child.wait()?.success(), "the server did not stop cleanly");
        Ok(())
    }

    /// User and kernel time, of all its threads.
    pub fn cpu(&self) -> Result<Duration> {
        let mut nanos = 0;
        for thread in std::fs::read_dir(format!("/proc/{}/task", self.child.id()))? {
            // A thread may end between the listing and the reading.
            let statistics =
                std::fs::read_to_string(thread?.path().join("schedstat")).unwrap_or_default();
            nanos += statistics.split(' ').next().and_then(|field| field.parse().ok()).unwrap_or(0);
        }
        Ok(Duration::from_nanos(nanos))
    }

    pub fn resident_bytes(&self) -> Result<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id()))?;
        let kibibytes =
            status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.trim().strip_suffix(" kB"));
        Ok(kibibytes.context("no VmRSS")?.parse::<f64>()? * 1024.0)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
