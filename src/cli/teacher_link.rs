//! The teacher's link. It holds the token and the terminal may be on the projector, so it goes
//! to a file that only its owner can read.

use crate::Server;
use crate::record::private_options;
use anyhow::Context;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tracing::warn;

/// Dropping it deletes the file.
pub struct TeacherLink {
    pub path: PathBuf,
    /// What `--open` hands to the browser. It holds a ticket, and not the token.
    to_open: Option<String>,
}

impl TeacherLink {
    /// In the working folder, or else the temporary one. The port keeps two servers' files apart.
    /// `None` if there are no pages.
    pub fn save(server: &Server) -> anyhow::Result<Option<Self>> {
        let addresses = server.addresses();
        let Some((pages, local)) = server.pages.as_ref().zip(addresses.local_url()) else {
            return Ok(None);
        };
        let local = format!("{local}/teacher");
        let to_open = pages.ticket.as_ref().map(|ticket| format!("{local}#ticket:{}", ticket.0));
        let has_proxy = server.hub.settings.public_url.is_some();
        let console = if has_proxy { addresses.join().page("teacher") } else { local };
        let link = format!("{console}#{}", pages.token.0);
        let name = format!("nimd-teacher-{}.txt", pages.address.port());
        let save_in = |folder: PathBuf| {
            let path = folder.join(&name);
            write_private(&path, &link).map(|()| path)
        };
        let path =
            std::env::current_dir().and_then(save_in).or_else(|_| save_in(std::env::temp_dir()));
        let why = || {
            format!(
                "cannot write the teacher's link to {name}; start nimd in a folder that you can write to"
            )
        };
        Ok(Some(Self { path: path.with_context(why)?, to_open }))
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

fn write_private(path: &Path, line: &str) -> io::Result<()> {
    // A file that is there already may be readable by others, or a link to somewhere else.
    let _ = fs::remove_file(path);
    writeln!(private_options().create_new(true).open(path)?, "{line}")
}
