//! The docs against the code that they describe.

use crate::protocol::{Farewell, Problem};
use crate::room::{Reason, Refusal};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use strum::VariantNames;

/// The words in backticks in the last cell of each table row that starts this way.
fn listed<'a>(page: &'a str, row_start: &str) -> BTreeSet<&'a str> {
    let rows = page.lines().filter(|row| row.starts_with(row_start));
    rows.flat_map(|row| row.split('|').nth(2).unwrap().split('`').skip(1).step_by(2)).collect()
}

/// In both directions, so that a rename, which would break a bot, cannot go unnoticed.
#[test]
fn the_protocol_page_lists_every_code_and_reason() {
    let page = include_str!("../../docs/protocol.md");
    let codes = Problem::VARIANTS.iter().chain(Refusal::VARIANTS).copied();
    let never_sent = ["refused", "illegal", "paused", "bad_screen_size"];
    assert_eq!(listed(page, "| `code`"), codes.filter(|code| !never_sent.contains(code)).collect());
    assert_eq!(listed(page, "| `result`'s"), Reason::VARIANTS.iter().copied().collect());
    assert_eq!(listed(page, "| `goodbye`'s"), Farewell::VARIANTS.iter().copied().collect());
}

/// Each file of a module, less its tests.
fn files_of(path: &Path) -> Vec<String> {
    if path.ends_with("tests") || path.ends_with("tests.rs") {
        return Vec::new();
    }
    if let Ok(entries) = path.read_dir() {
        return entries.flat_map(|entry| files_of(&entry.unwrap().path())).collect();
    }
    if path.extension().is_some_and(|extension| extension != "rs") {
        return Vec::new();
    }
    let text = std::fs::read_to_string(path.with_extension("rs")).unwrap();
    vec![text.split("mod tests {").next().unwrap().to_owned()]
}

fn folder_of(module: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module)
}

pub fn source_of(module: &str) -> String {
    files_of(&folder_of(module)).concat()
}

/// The `mod.rs` of each of these declares its modules from the bottom up.
#[test]
fn no_part_of_the_room_imports_one_above_it() {
    for folder in ["room", "room/rules"] {
        let declarations = std::fs::read_to_string(folder_of(folder).join("mod.rs")).unwrap();
        let lines = declarations.lines().map(|line| line.trim_start_matches("pub "));
        let parts: Vec<_> =
            lines.filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
        assert!(parts.len() > 5);
        for (place, part) in parts.iter().enumerate() {
            let source = source_of(&format!("{folder}/{part}"));
            for later in &parts[place + 1..] {
                let is_used = match folder {
                    "room" => ["room::", "use super::"]
                        .iter()
                        .any(|from| source.contains(&format!("{from}{later}::"))),
                    _ => source.contains(&format!(" {later}::")),
                };
                assert!(!is_used, "{folder}/{part} imports {later}");
            }
        }
    }
}

#[test]
fn imports_point_the_way_that_the_code_map_says() {
    let page =
        include_str!("../../docs/architecture.md").split("## Inside the room").next().unwrap();
    let modules: Vec<_> =
        page.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
    assert_eq!((modules[0], modules[modules.len() - 1]), ("text", "cli"));
    for (place, module) in modules.iter().enumerate() {
        let source = source_of(module);
        for later in &modules[place + 1..] {
            let path = later.replace('/', "::");
            assert!(!source.contains(&format!("crate::{path}::")), "{module} imports {later}");
        }
    }
}

#[test]
fn no_tool_imports_the_running_server() {
    let source = source_of("tools");
    for module in ["room", "hub", "dialogue", "teacher", "net", "web", "server"] {
        assert!(!source.contains(&format!("crate::{module}::")), "a tool imports {module}");
    }
}
