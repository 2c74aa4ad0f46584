//! The teacher's link. It holds the token and the terminal may be on the projector, so it goes
//! to a file that only its owner can read.

use crate::Server;
use crate::record::private_options;
use anyhow::Context;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tracing::warn;

const PREFIX: &str = "nimd-teacher-";

/// The file that holds the link. Dropping this deletes it.
pub struct TeacherLink {
    pub path: PathBuf,
    /// What `--open` hands to the browser. It holds a ticket, and not the token.
    to_open: Option<String>,
    /// Its lock shows other servers that the file is not left over from a kill.
    _file: File,
}

impl TeacherLink {
    /// Writes the file in the working folder, or else in the temporary one. Its name has the port,
    /// which keeps two servers' files apart.
    ///
    /// A named room with no pages has no link, so its file holds the token alone. Any other server
    /// with no pages has no file.
    pub fn save(server: &Server) -> anyhow::Result<Option<Self>> {
        let Some(token) = &server.hub.teacher_token else { return Ok(None) };
        let token = &token.secret.0;
        let Some(pages) = &server.pages else {
            if server.hub.settings.teacher_token.is_some() {
                return Ok(None);
            }
            return Self::write(token, server.local_addr().port()).map(Some);
        };
        let addresses = server.addresses();
        let local_console = format!("{}/teacher", pages.local_url());
        let has_proxy = server.hub.settings.public_url.is_some();
        let console =
            if has_proxy { addresses.join().page("teacher") } else { local_console.clone() };
        let mut link = Self::write(&format!("{console}#{token}"), pages.address.port())?;
        if let Some(ticket) = &pages.ticket {
            link.to_open = Some(format!("{local_console}#ticket:{}", ticket.0));
        }
        Ok(Some(link))
    }

    fn write(line: &str, port: u16) -> anyhow::Result<Self> {
        let name = format!("{PREFIX}{port}.txt");
        let write_in = |folder: PathBuf| -> io::Result<Self> {
            remove_stale_links(&folder);
            let path = folder.join(&name);
            let file = write_private(&path, line)?;
            Ok(Self { path, to_open: None, _file: file })
        };
        let in_working_folder = std::env::current_dir().and_then(write_in);
        in_working_folder.or_else(|_| write_in(std::env::temp_dir())).with_context(|| {
            format!(
                "cannot write the teacher's link to {name}; start nimd in a folder that you can write to"
            )
        })
    }

    pub fn open_in_browser(&self) {
        // The error would quote the command line, and with it the ticket.
        if self.to_open.as_ref().is_some_and(|link| open::that_detached(link).is_err()) {
            warn!("cannot open a browser; open the link in {} by hand", self.path.display());
        }
    }
}

impl Drop for TeacherLink {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

fn write_private(path: &Path, line: &str) -> io::Result<File> {
    // A file that is there already may be readable by others, or a link to somewhere else.
    let _ = fs::remove_file(path);
    let mut file = private_options().create_new(true).open(path)?;
    // The lock is shared because on Windows any other kind would stop the teacher from reading.
    // Where the disk has no locks, nobody takes the file for stale either.
    let _ = file.try_lock_shared();
    writeln!(file, "{line}")?;
    Ok(file)
}

/// Deletes the links that killed servers have left, whatever their ports were.
fn remove_stale_links(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let port = name.to_str().and_then(|name| name.strip_prefix(PREFIX)?.strip_suffix(".txt"));
        // An empty file belongs to a server that has yet to lock it.
        let is_link = port.is_some_and(|port| port.parse::<u16>().is_ok())
            && entry.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        if is_link && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
