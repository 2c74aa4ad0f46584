//! `nimd serve`.

use super::block_on;
use super::logging::Logs;
use super::teacher_link::TeacherLink;
use crate::{Server, Settings};
use std::io::{self, Write};
use tracing::{info, warn};

pub fn run(settings: Settings) -> anyhow::Result<()> {
    let _logs = Logs::start(settings.log_format)?;
    block_on(serve(settings))?
}

async fn serve(settings: Settings) -> anyhow::Result<()> {
    // Before the first line is printed: a script may signal as soon as it has read it.
    let stop = stop_signal()?;
    let server = Server::bind(settings).await?;
    let link = TeacherLink::save(&server)?;
    let greeting = greeting(&server, link.as_ref());
    // A stdout that is closed or full is no reason not to serve.
    tokio::task::spawn_blocking(move || io::stdout().write_all(greeting.as_bytes()));
    match (server.hub.settings.open, &link) {
        (true, Some(link)) => link.open_in_browser(),
        (true, None) => warn!("--open has no page to open; add --classroom or --web"),
        (false, _) => {}
    }
    let hub = server.hub.clone();
    // On a worker, so that each new connection's task starts on the thread that accepted it.
    tokio::spawn(server.run(stop)).await?;
    anyhow::ensure!(!hub.has_failed(), "a fault in nimd has stopped the server; start it again");
    Ok(())
}

fn greeting(server: &Server, link: Option<&TeacherLink>) -> String {
    let mut lines = vec![format!("listening on {}", server.local_addr())];
    let join = server.addresses().join();
    lines.push(format!("To play:      {}", join.nc));
    if let (Some(address), Some(link)) = (server.web_addr(), link) {
        lines.push(format!("web on http://{address}"));
        lines.push(format!("In a browser: {}", join.page("")));
        lines.push(format!("The board:    {}", join.page("board")));
        lines.push(format!("The teacher's link is in {}", link.path.display()));
    }
    lines.extend(server.opened.0.clone());
    lines.push(match &server.hub.recorder {
        Some(recorder) => {
            format!("Games are recorded in {}, as run {}", recorder.path.display(), recorder.run)
        }
        None if server.hub.settings.assignment.is_some() => {
            "Each connection plays one game of the assignment. No games are recorded.".to_owned()
        }
        None => {
            "No games are recorded. For a lesson with records and a board, run: nimd --classroom"
                .to_owned()
        }
    });
    lines.join("\n") + "\n"
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    // A file-size limit would otherwise kill the process; caught, it is only a write that fails.
    let too_large = signal(SignalKind::from_raw(libc::SIGXFSZ))?;
    // Under `nohup` it is ignored, and listening for it would undo that.
    let mut hang_up = (!ignores_hang_up()).then(|| signal(SignalKind::hangup())).transpose()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => info!("interrupted; telling the players and stopping"),
            _ = terminate.recv() => info!("terminated; telling the players and stopping"),
            Some(()) = async { hang_up.as_mut()?.recv().await } => {
                info!("the terminal has closed; telling the players and stopping");
            }
        }
        drop(too_large);
    })
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "neither std nor tokio can tell what a signal is set to")]
fn ignores_hang_up() -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &raw mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_c, ctrl_close};
    let (mut interrupt, mut close) = (ctrl_c()?, ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => info!("interrupted; telling the players and stopping"),
            _ = close.recv() => info!("the window is closing; telling the players and stopping"),
        }
    })
}
