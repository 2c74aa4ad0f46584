//! Logs on stderr, through a bounded queue, so that a log reader who stalls delays no player.

use super::window;
use crate::config::LogFormat;
use parking_lot::Mutex;
use reedline::ExternalPrinter;
use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};
use tracing::subscriber::set_global_default;
use tracing::{Level, error, warn};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::{Layer, SubscriberExt};

/// Past this many unwritten lines, new ones are dropped and counted.
const MAX_QUEUED: usize = 1024;
/// How long an exit waits for the queued lines.
const FLUSH_TIME: Duration = Duration::from_millis(300);
/// How long to wait before offering a row again to an editor that had no space for it.
const EDITOR_RETRY: Duration = Duration::from_millis(10);

/// Dropping it gives the lines still queued a moment to be written.
pub struct Logs(Arc<Queue>);

struct Queue {
    lines: SyncSender<Vec<u8>>,
    unwritten: AtomicU64,
    dropped: AtomicU64,
    /// While a prompt is being edited on the same terminal, the lines go to its editor.
    editor: Mutex<Option<ExternalPrinter<String>>>,
}

/// Sends the logs through the line editor for a while, so that they print above the typing.
pub struct LogDetour {
    queue: Arc<Queue>,
    printer: ExternalPrinter<String>,
}

impl Logs {
    pub fn start(format: LogFormat) -> io::Result<Self> {
        let (lines, queued) = mpsc::sync_channel(MAX_QUEUED);
        let queue = Arc::new(Queue {
            lines,
            unwritten: AtomicU64::new(0),
            dropped: AtomicU64::new(0),
            editor: Mutex::new(None),
        });
        let writer = queue.clone();
        std::thread::Builder::new()
            .name("logs".to_owned())
            .spawn(move || writer.write_out(&queued))?;

        let (filter, complaint) = match filter_from_environment() {
            Some(Ok(filter)) => (filter, None),
            Some(Err(why)) => (default_filter(format), Some(why)),
            None => (default_filter(format), None),
        };
        let lines = tracing_subscriber::fmt::layer().with_writer(queue.clone());
        let lines = match format {
            LogFormat::Text if io::stderr().is_terminal() => lines.boxed(),
            LogFormat::Text => lines.with_ansi(false).boxed(),
            LogFormat::Json => lines.json().boxed(),
        };
        // Records of the `log` crate are not collected, because the WebSocket library logs whole
        // messages there, with their resume codes and real names.
        set_global_default(tracing_subscriber::registry().with(lines).with(filter))
            .map_err(io::Error::other)?;
        if let Some(why) = complaint {
            warn!("RUST_LOG is ignored ({why}); write it like info or nimd=debug");
        }
        // The usual hook writes to stderr itself, and could block there.
        std::panic::set_hook(Box::new(|panic| {
            error!("{}", crate::text::printable(&panic.to_string()))
        }));
        Ok(Self(queue))
    }

    pub fn detour(&self) -> LogDetour {
        // The editor loses its place on the screen if it prints more than one row at a time.
        LogDetour { queue: self.0.clone(), printer: ExternalPrinter::new(1) }
    }
}

impl LogDetour {
    /// The end from which the editor takes the lines.
    pub fn printer(&self) -> ExternalPrinter<String> {
        self.printer.clone()
    }

    pub fn begin(&self) {
        *self.queue.editor.lock() = Some(self.printer());
    }

    /// Writes the row that the editor has not taken, and lets later logs go straight to stderr.
    pub fn end(&self) {
        let mut editor = self.queue.editor.lock();
        *editor = None;
        if let Some(row) = self.printer.get_line() {
            let _ = writeln!(io::stderr(), "{row}");
        }
    }
}

fn default_filter(format: LogFormat) -> Targets {
    let filter = Targets::new().with_default(Level::INFO);
    match format {
        // Text logs leave connections out: the terminal may be on the projector, and a class
        // connecting would scroll the addresses away.
        LogFormat::Text => filter.with_target("nimd::net::connection", Level::WARN),
        LogFormat::Json => filter,
    }
}

/// Returns `None` if `RUST_LOG` is unset or empty.
fn filter_from_environment() -> Option<Result<Targets, String>> {
    let text = std::env::var("RUST_LOG").ok()?;
    if text.is_empty() { None } else { Some(read_filter(&text)) }
}

/// Reads `RUST_LOG`: a level for everything, or for a module, as in `warn,nimd::record=info`.
fn read_filter(text: &str) -> Result<Targets, String> {
    if text.contains('[') {
        return Err("it cannot choose by span or field".to_owned());
    }
    // An empty part would be read as `error`, and replace the level before it.
    let parts: Vec<_> = text.split(',').map(str::trim).filter(|part| !part.is_empty()).collect();
    parts.join(",").parse::<Targets>().map_err(|why| why.to_string())
}

impl Drop for Logs {
    fn drop(&mut self) {
        let give_up = Instant::now() + FLUSH_TIME;
        while self.0.unwritten.load(Relaxed) > 0 && Instant::now() < give_up {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

impl Queue {
    fn write_out(&self, queued: &Receiver<Vec<u8>>) {
        for line in queued {
            self.write_line(&line);
            let has_caught_up = self.unwritten.fetch_sub(1, Relaxed) == 1;
            if has_caught_up && let lines @ 1.. = self.dropped.swap(0, Relaxed) {
                warn!(lines, "log lines were dropped, because stderr was not being read");
            }
        }
    }

    fn write_line(&self, line: &[u8]) {
        if self.editor.lock().is_none() {
            // With stderr closed there is nobody to tell.
            let _ = io::stderr().write_all(line);
            return;
        }
        for row in rows_of(&String::from_utf8_lossy(line)) {
            while !self.offer_row(&row) {
                std::thread::sleep(EDITOR_RETRY);
            }
        }
    }

    /// Returns false if the editor has yet to print the row before. It prints none while a live
    /// view has the screen.
    fn offer_row(&self, row: &str) -> bool {
        match &*self.editor.lock() {
            Some(printer) => printer.sender().try_send(row.to_owned()).is_ok(),
            None => {
                let _ = writeln!(io::stderr(), "{row}");
                true
            }
        }
    }
}

/// Cuts a line into the rows that it takes in the window.
fn rows_of(line: &str) -> Vec<Cow<'_, str>> {
    let columns = window::measure().map_or(usize::MAX, |window| window.columns);
    textwrap::wrap(line.trim_end(), columns)
}

/// tracing writes each event whole, in one call.
impl Write for &Queue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.unwritten.fetch_add(1, Relaxed);
        if self.lines.try_send(line.to_vec()).is_err() {
            self.unwritten.fetch_sub(1, Relaxed);
            self.dropped.fetch_add(1, Relaxed);
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::read_filter;
    use tracing::Level;

    #[test]
    fn a_filter_gives_levels_to_modules() {
        let filter = read_filter("warn, nimd::record=debug,").unwrap();
        assert!(filter.would_enable("nimd::record::writer", &Level::DEBUG));
        assert!(filter.would_enable("nimd::net", &Level::WARN));
        assert!(!filter.would_enable("nimd::net", &Level::INFO));
        assert!(read_filter("nimd[connection]=info").is_err());
    }
}
