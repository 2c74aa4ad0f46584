//! Keeps a graded program from everything but the system and its own folder.
//!
//! This file decides what may be read. On Linux, `kernel` has Landlock enforce that, and
//! `system_calls` closes what Landlock leaves open. No other system can confine.

#[cfg(target_os = "linux")]
pub(super) mod kernel;
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
mod system_calls;

use std::fs;
use std::path::{Path, PathBuf};

/// Where systems keep their programs, libraries and settings. Those that are missing are skipped.
const SYSTEM: [&str; 13] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc",
    "/opt",
    "/snap",
    "/nix/store",
    "/gnu/store",
    "/home/linuxbrew/.linuxbrew",
    "/sys/devices/system/cpu",
];

/// Where nimd's own service keeps teachers' tokens.
const SERVERS_SECRETS: &str = "/etc/nimd";

/// The parts of a folder in which a language is installed. The folder itself may be someone's
/// home, or a project that is its own virtual environment, so it is never readable as a whole.
const INSTALLED_PARTS: [&str; 7] =
    ["bin", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg"];

/// What graded programs may read, beside their own folders.
#[derive(Clone, Debug)]
pub struct Confinement {
    readable: Vec<PathBuf>,
    /// The teacher's and the classmates' files, which are cut out of any folder that is allowed.
    private: Vec<PathBuf>,
}

impl Confinement {
    /// Lets programs read the system, except any `private` files and folders that lie within it.
    /// The error says why this system cannot confine.
    pub fn new(private: &[PathBuf]) -> anyhow::Result<Self> {
        check_support()?;
        let private = private.iter().map(PathBuf::as_path).chain([Path::new(SERVERS_SECRETS)]);
        let private = private.filter_map(|path| path.canonicalize().ok()).collect();
        let mut confinement = Self { readable: Vec::new(), private };
        for folder in SYSTEM {
            confinement.allow(Path::new(folder));
        }
        Ok(confinement)
    }

    /// Lets programs read a file, or everything in a folder that is not private.
    pub fn allow(&mut self, path: &Path) {
        let Ok(path) = path.canonicalize() else { return };
        let is_allowed_already = self.readable.iter().any(|allowed| path.starts_with(allowed));
        if is_allowed_already || self.private.contains(&path) {
            return;
        }
        let holds_private = self.private.iter().any(|private| private.starts_with(&path));
        if !holds_private {
            self.readable.push(path);
            return;
        }
        // The kernel can only allow a whole tree, so the branches are allowed one by one.
        let Ok(entries) = fs::read_dir(&path) else { return };
        for entry in entries.flatten() {
            if !entry.path().is_symlink() {
                self.allow(&entry.path());
            }
        }
    }

    /// Lets programs read what was installed with the commands in `bin`.
    pub fn allow_installation(&mut self, bin: &Path) {
        self.allow(bin);
        let Some(prefix) = bin.parent() else { return };
        // The shims of pyenv, rbenv and their like lead to any version below the same folder.
        if bin.ends_with("shims") {
            self.allow(prefix);
        }
        for part in INSTALLED_PARTS {
            self.allow(&prefix.join(part));
        }
    }

    /// Lets programs run an interpreter or a compiler, which may be a link into another prefix.
    pub fn allow_tool(&mut self, executable: &Path) {
        let real = executable.canonicalize().unwrap_or_default();
        for bin in [executable, &real].into_iter().filter_map(Path::parent) {
            if bin.ends_with("bin") || bin.ends_with("shims") {
                self.allow_installation(bin);
            }
        }
        self.allow(&real);
    }

    #[cfg(unix)]
    pub(super) fn readable(&self) -> &[PathBuf] {
        &self.readable
    }
}

#[cfg(target_os = "linux")]
use kernel::check_support;

#[cfg(not(target_os = "linux"))]
fn check_support() -> anyhow::Result<()> {
    anyhow::bail!("only Linux can do it")
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_private_folder_is_cut_out_of_a_readable_one() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        for name in ["jdk/bin", "school/class/ada", "school/tools"] {
            fs::create_dir_all(root.join(name)).unwrap();
        }
        std::os::unix::fs::symlink(root.join("school/class/ada"), root.join("link")).unwrap();
        let private = vec![root.join("school/class")];
        let mut confinement = Confinement { readable: Vec::new(), private };
        confinement.allow(&root);
        confinement.readable.sort();
        assert_eq!(confinement.readable, [root.join("jdk"), root.join("school/tools")]);
    }
}
