//! The teacher's link. It holds the token and the terminal may be on the projector, so it goes
//! to a file that only its owner can read.

use crate::config::Secret;
use anyhow::Context;
use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tracing::warn;

/// Dropping it deletes the file.
pub struct TeacherLink {
    pub path: PathBuf,
    link: String,
}

impl TeacherLink {
    /// In the working folder, or else the temporary one. The port keeps two servers' files apart.
    pub fn save(url: &str, port: u16, token: &Secret) -> anyhow::Result<Self> {
        let (name, link) =
            (format!("nimd-teacher-{port}.txt"), format!("{url}/teacher#{}", token.0));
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
        Ok(Self { path: path.with_context(why)?, link })
    }

    pub fn open_in_browser(&self) {
        // The error would quote the command line, and with it the token.
        if open::that_detached(&self.link).is_err() {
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
    let mut options = OpenOptions::new();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    writeln!(options.open(path)?, "{line}")
}
