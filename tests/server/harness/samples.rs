//! The project's own files, as input.

use super::Folder;
use std::path::{Path, PathBuf};

pub fn project_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// Made by the program at format 1: a lesson, a run with one abandoned game, and an empty run.
pub fn records_fixture() -> Vec<u8> {
    std::fs::read(project_file("tests/fixtures/records-v1.db")).unwrap()
}

pub fn folder_with_records() -> Folder {
    let folder = Folder::new();
    folder.write("nimd.db", records_fixture());
    folder
}

/// A sample game of an assignment.
pub struct Handout {
    pub game: &'static str,
    pub text: String,
    /// What the server says, with LF, before each answer and after the last.
    pub said: Vec<String>,
    pub answers: Vec<String>,
}

impl Handout {
    pub fn chips() -> Self {
        Self::read(&project_file("tests/transcripts/chips-handout.txt"))
    }

    /// It does not use the parser of `nimd check`, which forgives spaces and line ends.
    fn read(path: &Path) -> Self {
        let text = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        let screen: String =
            text.split_inclusive('\n').filter(|line| !line.starts_with('#')).collect();
        let mut said = Vec::new();
        let mut answers = Vec::new();
        for piece in screen.split("]]\n") {
            let (output, answer) = piece.split_once("[[").unzip();
            said.push(output.unwrap_or(piece).to_owned());
            answers.extend(answer.map(|answer| format!("{answer}\n")));
        }
        let game = if screen.contains("chips") { "chips" } else { "squares" };
        Self { game, text, said, answers }
    }

    /// The whole output on a socket.
    pub fn screen(&self) -> String {
        self.said.concat().replace('\n', "\r\n")
    }
}

pub fn handouts() -> Vec<Handout> {
    let files = std::fs::read_dir(project_file("tests/transcripts")).unwrap();
    let paths = files.map(|file| file.unwrap().path());
    let is_handout =
        |path: &PathBuf| path.file_name().unwrap().to_str().unwrap().contains("handout");
    let handouts: Vec<_> = paths.filter(is_handout).map(|path| Handout::read(&path)).collect();
    assert_eq!(handouts.len(), 5);
    handouts
}

/// The same text as different editors save it.
pub fn saved_forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    };
    vec![
        ("utf-16-le", utf16(&marked, u16::to_le_bytes)),
        ("utf-16-be", utf16(&marked, u16::to_be_bytes)),
        ("cr", text.replace('\n', "\r").into()),
        ("trailing-spaces", text.replace('\n', " \t\n").into()),
        ("no-last-line-end", text.trim_end().into()),
        ("empty-lines-around", format!("\n\n{text}\n\n").into()),
        ("dos-end-mark", format!("{windows}\u{1a}").into()),
        ("bom", marked.into()),
        ("cr-lf", windows.into()),
    ]
}
