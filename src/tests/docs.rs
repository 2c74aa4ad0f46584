//! The docs against the code that they describe.

use crate::protocol::{Farewell, Problem};
use crate::room::{Reason, Refusal};
use std::collections::BTreeSet;
use std::path::Path;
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
    let never_sent = ["refused", "illegal", "paused"];
    assert_eq!(listed(page, "| `code`"), codes.filter(|code| !never_sent.contains(code)).collect());
    assert_eq!(listed(page, "| `result`'s"), Reason::VARIANTS.iter().copied().collect());
    assert_eq!(listed(page, "| `goodbye`'s"), Farewell::VARIANTS.iter().copied().collect());
}

/// All the Rust of a module, less its tests.
fn source_of(path: &Path) -> String {
    if let Ok(entries) = path.read_dir() {
        return entries.map(|entry| source_of(&entry.unwrap().path())).collect();
    }
    if path.extension().is_some_and(|extension| extension != "rs") || path.ends_with("tests.rs") {
        return String::new();
    }
    let text = std::fs::read_to_string(path.with_extension("rs")).unwrap();
    text.split("mod tests {").next().unwrap().to_owned()
}

#[test]
fn imports_point_the_way_that_the_code_map_says() {
    let page = include_str!("../../docs/architecture.md").split("## Invariants").next().unwrap();
    let modules: Vec<_> =
        page.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
    assert_eq!((modules[0], modules[modules.len() - 1]), ("text", "cli"));
    for (place, module) in modules.iter().enumerate() {
        let source = source_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module));
        for later in &modules[place + 1..] {
            assert!(!source.contains(&format!("crate::{later}::")), "{module} imports {later}");
        }
    }
}
