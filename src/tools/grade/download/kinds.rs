//! Kinds of file, known by their names.

use std::ffi::OsStr;
use std::path::Path;

/// What editors, archivers, build tools and file managers leave among the submissions.
const LITTER: [&str; 6] =
    ["__MACOSX", "__pycache__", "site-packages", "CMakeFiles", "Thumbs.db", "desktop.ini"];
const ARCHIVES: &[&str] = &["zip", "tar", "gz", "tgz", "7z", "rar"];
/// With `--command`, any of a student's files may be the program, except these.
const DOCUMENTS: &[&str] = &[
    "pdf", "ipynb", "doc", "docx", "odt", "rtf", "pages", "txt", "md", "html", "csv", "png", "jpg",
    "jpeg", "heic", "class", "h", "hpp",
];

pub fn is_litter(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    let is_hidden = name.starts_with('.') && name != ".";
    is_hidden || LITTER.contains(&&*name)
}

pub fn is_virtual_environment(folder: &Path) -> bool {
    folder.join("pyvenv.cfg").exists()
}

pub fn is_archive(file: &Path) -> bool {
    has_extension(file, ARCHIVES)
}

pub fn is_document(file: &Path) -> bool {
    has_extension(file, DOCUMENTS)
}

pub fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    let extension = file.extension().unwrap_or_default();
    extensions.iter().any(|listed| extension.eq_ignore_ascii_case(listed))
}
