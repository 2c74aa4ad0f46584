//! Runs the tests in `tests/browser/`, which drive the pages in real browsers.

use std::path::Path;
use std::process::Command;

#[test]
#[ignore = "needs Node.js, Chromium, Firefox, WebKitGTK and `npm ci --prefix tests/browser`"]
fn the_pages_work_in_browsers() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/browser");
    assert!(
        folder.join("node_modules/playwright-core").is_dir(),
        "the modules are missing; run: npm ci --prefix tests/browser"
    );
    let entries = folder.read_dir().expect("tests/browser can be read");
    let mut tests: Vec<_> = entries
        .map(|entry| entry.expect("tests/browser can be read").file_name())
        .filter(|name| name.to_string_lossy().ends_with(".test.js"))
        .collect();
    tests.sort();
    assert!(!tests.is_empty(), "there is no *.test.js in {}", folder.display());

    let status = Command::new("node")
        .args(["--test", "--test-concurrency=1", "--test-reporter=spec"])
        .args(tests)
        .current_dir(folder)
        // Not NIMD_..., which the server would take for a setting.
        .env("BROWSER_TEST_NIMD", env!("CARGO_BIN_EXE_nimd"))
        .status()
        .expect("cannot run node; install Node.js 20 or later");
    assert!(status.success(), "the browser tests failed; their report is above");
}
