//! `nimd serve`.

use super::block_on;
use super::logging::{LogDetour, Logs};
use super::teacher_link::TeacherLink;
use super::terminal::{self, Terminal};
use crate::{Server, Settings};
use std::io;
use tracing::{info, warn};

pub fn run(settings: Settings) -> anyhow::Result<()> {
    let logs = Logs::start(settings.log_format)?;
    block_on(serve(settings, logs.detour()))?
}

async fn serve(settings: Settings, logs: LogDetour) -> anyhow::Result<()> {
    // This comes before the first line is printed, since a script may signal as soon as it has read it.
    let signal = stop_signal()?;
    let server = Server::bind(settings).await?;
    let link = TeacherLink::save(&server)?;
    let greeting = greeting(&server, link.as_ref());
    let terminal = Terminal::open(greeting, server.hub.clone(), logs)?;
    let stopped_by_teacher = terminal.stop.clone();
    let stop = async move {
        tokio::select! {
            () = signal => {}
            () = stopped_by_teacher.cancelled() => info!("telling the players and stopping"),
        }
    };
    if server.hub.settings.open {
        match &link {
            Some(link) if server.pages.is_some() => link.open_in_browser(),
            _ => warn!("--open has no page to open; add --classroom or --web"),
        }
    }
    // It runs on a worker, so that each new connection's task starts on the thread that accepted it.
    tokio::spawn(server.serve(stop)).await??;
    Ok(())
}

/// The line that points to the board and the teacher's prompt, as far as this server has them.
fn how_to_teach(settings: &Settings) -> Option<&'static str> {
    if settings.assignment.is_some() {
        return None;
    }
    let has_prompt = terminal::is_terminal() && terminal::is_in_foreground();
    // A connection to a classic server takes no commands.
    if has_prompt && settings.classic {
        Some("type help here; to show the class, type watch class")
    } else if has_prompt {
        Some("type help here; to show the class, type watch class in nc")
    } else if settings.classic {
        None
    } else {
        Some("in nc, watch class shows the class, and teach TOKEN steers it")
    }
}

fn greeting(server: &Server, link: Option<&TeacherLink>) -> String {
    let mut lines = vec![format!("listening on {}", server.local_addr())];
    let join = server.addresses().join();
    lines.push(format!("To play:      {}", join.nc));
    lines.extend(how_to_teach(&server.hub.settings).map(|how| format!("To teach:     {how}")));
    if let Some(address) = server.web_addr() {
        lines.push(format!("web on http://{address}"));
        lines.push(format!("In a browser: {}", join.page("")));
        lines.push(format!("The board:    {}", join.page("board")));
    }
    if let Some(link) = link {
        let what = if server.pages.is_some() { "link" } else { "token" };
        lines.push(format!("The teacher's {what} is in {}", link.path.display()));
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
            "No games are recorded. For records and web pages, run: nimd --classroom".to_owned()
        }
    });
    lines.join("\n") + "\n"
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    // A file-size limit would otherwise kill the process; caught, it is only a write that fails.
    let too_large = signal(SignalKind::from_raw(libc::SIGXFSZ))?;
    // Under `nohup` SIGHUP is ignored, and listening for it would undo that.
    let mut hang_up = if ignores_hang_up() { None } else { Some(signal(SignalKind::hangup())?) };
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
    let mut interrupt = ctrl_c()?;
    let mut close = ctrl_close()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => info!("interrupted; telling the players and stopping"),
            _ = close.recv() => info!("the window is closing; telling the players and stopping"),
        }
    })
}
