//! Unpacks a zip within bounds.

use super::kinds::is_litter;
use crate::text::printable_path;
use crate::tools::program::{PrivateFolder, create_copy};
use anyhow::{Context, ensure};
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::Path;
use zip::ZipArchive;

/// The most that one zip may unpack to.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub files: usize,
    pub mib: u64,
}

impl Bounds {
    pub const OF_A_CLASS: Self = Self { files: 20_000, mib: 1024 };
    /// This is also the most that is copied for one student.
    pub const OF_A_STUDENT: Self = Self { files: 2000, mib: 64 };
}

/// Links and litter are left out. The sizes that a zip claims are not believed.
pub fn unpack(zip: &Path, bounds: Bounds) -> anyhow::Result<PrivateFolder> {
    let mut archive = open(zip)?;
    ensure!(!archive.has_duplicate_names(), "it has two files of one name");
    let folder = PrivateFolder::new()?;
    let mut files = 0;
    let mut bytes_left = bounds.mib << 20;
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index)?;
        let name = entry.enclosed_name().context("it has a file that would lie outside it")?;
        if entry.is_symlink() || name.iter().any(is_litter) {
            continue;
        }
        files += 1;
        ensure!(files <= bounds.files, "it has more than {} files", bounds.files);
        let path = folder.path().join(&name);
        if entry.is_dir() {
            fs::create_dir_all(&path).with_context(|| printable_path(&name))?;
            continue;
        }
        let mode = entry.unix_mode().unwrap_or_default();
        let mut file = create_copy(&path, mode).with_context(|| printable_path(&name))?;
        // One byte past the bound is enough to show that the zip is too large.
        let mut content = entry.by_ref().take(bytes_left + 1);
        let written = io::copy(&mut content, &mut file).with_context(|| printable_path(&name))?;
        ensure!(written <= bytes_left, "it unpacks to more than {} MiB", bounds.mib);
        bytes_left -= written;
    }
    Ok(folder)
}

/// Whether a zip's files lie beside it already, or in a folder of its name.
pub fn is_unpacked_beside(zip: &Path) -> bool {
    let beside = zip.parent().unwrap_or(Path::new(""));
    is_unpacked_in(zip, beside) || is_unpacked_in(zip, &zip.with_extension(""))
}

/// Whether every file of a zip is in `folder` already, at its full size.
pub fn is_unpacked_in(zip: &Path, folder: &Path) -> bool {
    let Ok(mut archive) = open(zip) else { return false };
    let mut has_files = false;
    for index in 0..archive.len() {
        let Ok(entry) = archive.by_index_raw(index) else { return false };
        let Some(name) = entry.enclosed_name() else { return false };
        if entry.is_dir() || name.iter().any(is_litter) {
            continue;
        }
        if !fs::metadata(folder.join(name)).is_ok_and(|there| there.len() == entry.size()) {
            return false;
        }
        has_files = true;
    }
    has_files
}

fn open(zip: &Path) -> anyhow::Result<ZipArchive<BufReader<File>>> {
    Ok(ZipArchive::new(BufReader::new(File::open(zip)?))?)
}
