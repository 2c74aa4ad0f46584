//! Puts the room, the listeners and the records together, and takes them apart again.

mod address;
mod network_address;
mod open_files;
mod opening;
mod start_error;

pub(crate) use open_files::raise_open_file_limit;
pub use start_error::StartError;

use crate::assignment::{Assignment, ReadFor};
use crate::config::{Secret, Settings};
use crate::hub::{Hub, read_calendar};
use crate::net::{self, Admission, MAX_DRAINING, Tasks, TextPort};
use crate::record::{NotSaved, Recorder};
use crate::web::{self, Site};
use address::Addresses;
use opening::Opened;
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::TcpListener;
use tokio::task::spawn_blocking;
use tracing::error;

const CLASSROOM_PORT: u16 = 4080;
/// How long players get to receive their goodbye.
const GOODBYE_TIME: Duration = Duration::from_millis(1500);
/// How long the records then get, so that a disk that hangs cannot make a stop last 5 s.
const SAVING_TIME: Duration = Duration::from_secs(3);

/// A server that holds its ports, and is ready to run.
///
/// ```
/// use tokio::io::{AsyncReadExt, AsyncWriteExt};
///
/// # #[tokio::main(flavor = "current_thread")]
/// # async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let mut settings = nimd::Settings::default();
/// settings.set("listen", "127.0.0.1:0")?;
/// settings.set("game", "squares")?;
/// settings.set("classic", "true")?;
/// let server = nimd::Server::bind(settings).await?;
/// let mut player = tokio::net::TcpStream::connect(server.local_addr()).await?;
/// tokio::spawn(server.run(std::future::pending()));
///
/// player.write_all(b"XX\nXXX\n").await?;
/// let mut screen = String::new();
/// player.read_to_string(&mut screen).await?;
/// assert!(screen.ends_with("The board is XXOXXX.\r\nYou win!\r\n"));
/// # Ok(())
/// # }
/// ```
pub struct Server {
    pub(crate) hub: Arc<Hub>,
    pub(crate) opened: Opened,
    assignment: Option<Arc<Assignment>>,
    admission: Arc<Admission>,
    listener: TcpListener,
    local_addr: SocketAddr,
    pub(crate) pages: Option<Pages>,
    page_files: usize,
}

pub(crate) struct Pages {
    listener: TcpListener,
    pub address: SocketAddr,
    /// What `--open` gives the browser, which can exchange it once for the token.
    pub ticket: Option<Secret>,
}

/// Why a stop was not clean.
#[derive(Debug, thiserror::Error)]
pub(crate) enum StopError {
    #[error("a fault in nimd has stopped the server; start it again")]
    RoomFailed,
    #[error("not everything was saved: {0}")]
    NotSaved(NotSaved),
}

impl Server {
    /// Takes the ports and opens the records, if there are any.
    ///
    /// It also raises the process's limit on open files to fit `max_connections`.
    pub async fn bind(settings: Settings) -> Result<Self, StartError> {
        settings.check().map_err(StartError::of)?;
        let assignment = load_assignment(&settings).await?;
        let asked = settings.clone();
        let preview = on_disk(move || opening::preview(&asked)).await?;
        let (listener, local_addr) = listen(settings.listen, &settings)
            .map_err(|why| StartError::listening(settings.listen, "--listen", &why))?;
        let pages = Pages::bind(&settings, local_addr, preview.web_port)?;
        // The records are opened last, so that a server which cannot start leaves no file behind.
        let (hub, opened) = on_disk(move || opening::open(settings, preview)).await?;
        if let Some(pages) = &pages
            && let Some(recorder) = &hub.recorder
        {
            recorder.keep_web_port(pages.address.port());
        }
        let settings = &hub.settings;
        let files = open_files::share_out(settings.max_connections, pages.is_some());
        let admission =
            Admission::new("players", files.players, settings.max_per_address, MAX_DRAINING);
        let server = Self {
            hub: Arc::new(hub),
            opened,
            assignment,
            admission,
            listener,
            local_addr,
            pages,
            page_files: files.pages,
        };
        address::publish(server.addresses().join(), &server.hub);
        Ok(server)
    }

    /// The game's address, with the real port.
    pub fn local_addr(&self) -> SocketAddr {
        self.local_addr
    }

    /// The pages' address, if they are on.
    pub fn web_addr(&self) -> Option<SocketAddr> {
        self.pages.as_ref().map(|pages| pages.address)
    }

    pub(crate) fn addresses(&self) -> Addresses {
        Addresses::new(&self.hub.settings, self.local_addr, self.web_addr())
    }

    /// Serves until `shutdown` completes. Then it tells every player, saves the records, and returns.
    ///
    /// If not everything could be saved, it logs an error. Dropping the future stops the server too,
    /// without waiting for the goodbyes.
    pub async fn run(self, shutdown: impl Future<Output = ()>) {
        if let Err(why) = self.serve(shutdown).await {
            error!("{why}");
        }
    }

    /// As [`Self::run`], for the program, whose exit status tells whether the stop was clean.
    pub(crate) async fn serve(self, shutdown: impl Future<Output = ()>) -> Result<(), StopError> {
        let addresses = self.addresses();
        let Self { hub, assignment, admission, listener, pages, page_files, .. } = self;
        let tasks = Arc::<Tasks>::default();
        let _canceller = tasks.cancel_on_drop();
        let stopper = Stopper(hub.clone());
        let site = pages.map(|Pages { listener, ticket, .. }| {
            (listener, Site::new(hub.clone(), admission.clone(), page_files, ticket, tasks.clone()))
        });
        let serve_pages = async {
            match site {
                Some((listener, site)) => web::serve_pages(listener, site).await,
                None => std::future::pending().await,
            }
        };
        let text_port = TextPort { hub: hub.clone(), assignment, admission, tasks: tasks.clone() };
        tokio::select! {
            () = Arc::new(text_port).listen(listener) => {}
            () = serve_pages => {}
            () = hub.keep_time(read_calendar) => {}
            () = addresses.follow(&hub) => {}
            () = shutdown => {}
        }
        drop(stopper);
        tasks.stop(GOODBYE_TIME).await;
        let saved = close_records(&hub).await;
        if hub.has_failed() {
            return Err(StopError::RoomFailed);
        }
        saved.map_err(StopError::NotSaved)
    }
}

async fn load_assignment(settings: &Settings) -> Result<Option<Arc<Assignment>>, StartError> {
    let Some(file) = settings.assignment.clone() else { return Ok(None) };
    let load = move || Assignment::load(&file, ReadFor::Serving).map_err(StartError::of);
    Ok(Some(Arc::new(on_disk(load).await?)))
}

async fn close_records(hub: &Arc<Hub>) -> Result<(), NotSaved> {
    let Some(recorder) = &hub.recorder else { return Ok(()) };
    let closing = hub.clone();
    let close = spawn_blocking(move || closing.recorder.as_ref().map(Recorder::close));
    // However this wait ends, the recorder knows how far it got.
    let _ = tokio::time::timeout(SAVING_TIME, close).await;
    recorder.outcome()
}

/// Sends every player away, however [`Server::run`] ends.
struct Stopper(Arc<Hub>);

impl Drop for Stopper {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// Does work that blocks on a thread of its own.
async fn on_disk<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, StartError> + Send + 'static,
) -> Result<T, StartError> {
    spawn_blocking(work).await.map_err(StartError::of)?
}

impl Pages {
    /// Their URL for this machine itself, which keeps the teacher's token off the network.
    pub fn local_url(&self) -> String {
        address::local_url(self.address)
    }

    fn bind(
        settings: &Settings,
        game: SocketAddr,
        last_port: Option<u16>,
    ) -> Result<Option<Self>, StartError> {
        let (listener, address) = match settings.web {
            Some(address) => listen(address, settings)
                .map_err(|why| StartError::listening(address, "--web", &why))?,
            None if settings.classroom => listen_for_classroom(settings, game, last_port)?,
            None => return Ok(None),
        };
        Ok(Some(Self { listener, address, ticket: settings.open.then(Secret::random) }))
    }
}

/// Takes the first of these that is free: the room's last port, the usual one, or any. A server
/// whose game is on any free port leaves the usual one to others.
fn listen_for_classroom(
    settings: &Settings,
    game: SocketAddr,
    last_port: Option<u16>,
) -> Result<(TcpListener, SocketAddr), StartError> {
    let usual_port = (settings.listen.port() != 0).then_some(CLASSROOM_PORT);
    for port in [last_port, usual_port].into_iter().flatten() {
        if let Ok(bound) = listen(SocketAddr::new(game.ip(), port), settings) {
            return Ok(bound);
        }
    }
    let any_port = SocketAddr::new(game.ip(), 0);
    listen(any_port, settings).map_err(|why| StartError::listening(any_port, "--web", &why))
}

fn listen(address: SocketAddr, settings: &Settings) -> io::Result<(TcpListener, SocketAddr)> {
    let listener = net::bind(address, settings.write_timeout)?;
    listener.local_addr().map(|address| (listener, address))
}
