//! `config/default.toml` and the manual's table of settings are written from the table in the code.

use super::{KEYS, Key, Settings};
use std::fmt::Write;
use std::path::Path;

const FILE_HEADING: &str = "\
# Every setting at its built-in default. nimd needs no file; to use one: nimd --config FILE
# A flag (--think-delay) beats the environment (NIMD_THINK_DELAY), which beats this file.
# A time is a number of seconds, or a string such as \"500ms\", \"2s\" or \"30m\".
";
const TABLE_HEADING: &str = "| Key | Default | Meaning |\n|---|---|---|\n";

fn meaning_of(key: &Key) -> String {
    format!("{}.{}", key.help(), key.comment[1..].concat())
}

/// With `UPDATE_DOCS` set, it rewrites the file first.
fn assert_up_to_date(file: &str, rewrite: impl Fn(&str) -> String) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    let read = || std::fs::read_to_string(&path).unwrap();
    let expected = rewrite(&read());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &expected).unwrap();
    }
    assert!(
        read() == expected,
        "{file} is out of date; run: UPDATE_DOCS=1 cargo test --lib config"
    );
}

#[test]
fn the_default_file_explains_every_setting() {
    let mut text = FILE_HEADING.to_owned();
    for key in KEYS {
        text.push('\n');
        for line in textwrap::wrap(&meaning_of(key), 98) {
            writeln!(text, "# {line}").unwrap();
        }
        match (key.get)(&Settings::default()) {
            Some(default) => writeln!(text, "{} = {default}", key.name).unwrap(),
            None => {
                Settings::default().set(key.name, key.flag.example).unwrap();
                assert!(!key.flag.example.is_empty(), "{} needs an example", key.name);
                writeln!(text, "# {} = \"{}\"", key.name, key.flag.example).unwrap();
            }
        }
    }
    assert_up_to_date("config/default.toml", |_| text.clone());
}

#[test]
fn the_manual_explains_every_setting() {
    let mut table = TABLE_HEADING.to_owned();
    for key in KEYS {
        let default = key.default_text().map_or("unset".to_owned(), |text| format!("`{text}`"));
        writeln!(table, "| `{}` | {default} | {} |", key.name, meaning_of(key)).unwrap();
    }
    assert_up_to_date("docs/settings.md", |page| {
        let (before, rest) = page.split_once(TABLE_HEADING).unwrap();
        let (_, after) = rest.split_once("\n\n").unwrap();
        format!("{before}{table}\n{after}")
    });
}
