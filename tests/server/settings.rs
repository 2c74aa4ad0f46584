//! Flags, the environment and the file; and what the server says at start.

use crate::harness::*;
use std::net::TcpListener;

fn config_with(folder: &Folder, arguments: &str, variables: &[(&str, &str)]) -> Outcome {
    Process::spawn(folder.nimd(arguments).envs(variables.iter().copied())).finish()
}

/// Every setting's name and default. Those that are unset by default are comments in the file.
fn all_settings() -> Vec<(String, Option<String>)> {
    let file = std::fs::read_to_string(project_file("config/default.toml")).unwrap();
    let settings = file.lines().filter_map(|line| line.split_once(" = ")).map(|(name, value)| {
        let default = (!name.starts_with('#')).then(|| value.trim_matches('"').to_owned());
        (name.trim_start_matches("# ").to_owned(), default)
    });
    settings.collect()
}

#[test]
fn a_flag_beats_the_environment_which_beats_the_file() {
    let folder = Folder::new();
    folder.write("a.toml", "think_delay = 1\nchip = 'f'\nidle_timeout = '5m'\nclassic = true");
    let variables = [("NIMD_THINK_DELAY", "2"), ("NIMD_CHIP", "e"), ("NIMD_IDLE_TIMEOUT", "")];
    for arguments in [
        "config --config a.toml --think-delay 4 --classic=false",
        "--think-delay 4 --classic=false --config a.toml config",
        "--think-delay 9 config --config a.toml --think-delay 4 --classic=no",
    ] {
        let printed = config_with(&folder, arguments, &variables).success();
        for line in
            ["think_delay = \"4s\"", "chip = \"e\"", "idle_timeout = \"5m\"", "classic = false"]
        {
            assert_has(&printed, line);
        }
    }
    let printed = config_with(&folder, "config", &[("NIMD_CONFIG", "a.toml")]).success();
    assert_has(&printed, "chip = \"f\"");
}

#[test]
fn the_server_obeys_all_three_sources() {
    let folder = Folder::new();
    folder.write("a.toml", "listen = '127.0.0.1:0'\nchip = 'f'\ngame = 'squares'");
    let mut command = folder.nimd("serve --config a.toml --game Chips 2");
    let server = Server::spawn(&folder, command.env("NIMD_CHIP", "e"));
    assert_has(&server.pipe(""), "Pile 1: ee\r\n");
}

#[test]
fn equal_settings_print_the_same_and_read_back() {
    let folder = Folder::new();
    let flags =
        "--think-delay 1.5 --game CHIPS 7 7 --chip \" --db a\\b.db --web 127.0.0.1:80 --seed 7";
    let printed = folder.run(&format!("config {flags}")).success();
    let respelled = format!("config {flags} --think-delay 1500ms --game chips 7 --hints yes");
    assert_eq!(folder.run(&respelled).success(), printed);
    folder.write("printed.toml", &printed);
    assert_eq!(folder.run("config --config printed.toml").success(), printed);
    assert_ne!(folder.run("config").success(), printed);
}

#[test]
fn every_ready_made_file_loads() {
    let folder = Folder::new();
    let defaults = folder.run("config").success();
    let mut loaded = 0;
    for entry in std::fs::read_dir(project_file("config")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "toml") {
            let printed = Process::spawn(folder.nimd("config --config").arg(&path)).finish();
            assert_eq!(printed.success() == defaults, path.ends_with("default.toml"), "{path:?}");
            loaded += 1;
        }
    }
    assert!(loaded >= 3);
}

#[test]
fn the_file_for_scripts_serves_whole_lines_on_a_free_port() {
    let folder = Folder::new();
    let server =
        Server::spawn(&folder, folder.nimd("--config").arg(project_file("config/scripted.toml")));
    assert!(server.pipe("").ends_with(&format!("{SIZE_PROMPT}\r\n")));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let folder = Folder::new();
    let expected = folder.run("config --chip ● --think-delay 500ms").success();
    for (form, bytes) in saved_forms("# Für die Klasse\nchip = \"●\"\nthink_delay = 0.5\n") {
        folder.write(form, bytes);
        assert_eq!(folder.run(&format!("config --config {form}")).success(), expected, "{form}");
    }
}

#[test]
fn what_a_copy_from_a_page_brings_with_it_is_named() {
    let folder = Folder::new();
    folder.write("pasted.toml", "```toml\ngame\u{a0}=\u{a0}'squares'\n```\n");
    folder.run("config --config pasted.toml").assert_refused(&["line 1", "backticks"]);
    folder.write("spaced.toml", "game\u{a0}=\u{a0}'squares'\n");
    folder.run("config --config spaced.toml").assert_refused(&["line 1", "no-break space"]);
    folder.write("valid.toml", "db = 'a\u{a0}b.db'");
    assert_has(&folder.run("config --config valid.toml").success(), "a\u{a0}b.db");
}

#[test]
fn a_bad_value_is_refused_with_its_source_and_the_cure() {
    let folder = Folder::new();
    for (name, value, cause) in [
        ("think_delay", "-1", "negative"),
        ("think_delay", "-500ms", "negative"),
        ("think_delay", "1e400", "too long"),
        ("idle_timeout", "99999999999999999999h", "too long"),
        ("think_delay", "soon", "such as 0, 1.5, 500ms"),
        ("think_delay", "1,5", "not a time"),
        ("game", "chess", "chess"),
        ("chip", "OO", "one visible character"),
        ("listen", "127.0.0.1", "such as 127.0.0.1:4000"),
        ("listen", "127.0.0.1:70000", "not an address and port"),
        ("max_connections", "0", "from 1"),
        ("max_per_address", "-3", "from 1"),
        ("hints", "perhaps", "neither true nor false"),
        ("log_format", "xml", "text nor json"),
        ("public_host", "http://a", "leave out http://"),
    ] {
        let flag = format!("--{}", name.replace('_', "-"));
        folder.run(&format!("config {flag} {value}")).assert_refused(&[&flag, cause]);
        let variable = format!("NIMD_{}", name.to_uppercase());
        config_with(&folder, "config", &[(&variable, value)]).assert_refused(&[&variable, cause]);
        folder.write("bad.toml", format!("{name} = '{value}'"));
        folder.run("config --config bad.toml").assert_refused(&["bad.toml", name, cause]);
    }
}

#[test]
fn a_bad_file_stops_the_server_with_the_cause() {
    let folder = Folder::new();
    let serve = || folder.run("--listen 127.0.0.1:0 --config bad.toml");
    serve().assert_refused(&["bad.toml", "check the path"]);
    for (content, cause) in [
        (&b"think_dealy = 1"[..], "did you mean think_delay?"),
        (b"[server]\nchip = 'o'", "top-level keys"),
        (b"chip = 'o'\nchip = 'x'", "line 2 (chip)"),
        ("game = “squares”".as_bytes(), "straight quotes"),
        (b"\nchip = '\xe9'", "line 2 is not UTF-8"),
        (b"classic = true\ngame = 'chips 3 4 5'", "leave out --classic"),
    ] {
        folder.write("bad.toml", content);
        serve().assert_refused(&[cause]);
    }
}

#[test]
fn a_busy_port_is_refused_with_the_cure_and_leaves_no_file() {
    let folder = Folder::new();
    let holder = TcpListener::bind("127.0.0.1:0").unwrap();
    let busy = holder.local_addr().unwrap().to_string();
    for flag in ["--listen", "--web"] {
        let outcome = folder.run(&format!("--classroom --listen 127.0.0.1:0 {flag} {busy}"));
        outcome.assert_refused(&[&busy, &format!("choose another port with {flag}")]);
    }
    assert_eq!(folder.files(), [""; 0]);
}

#[test]
fn a_plain_run_says_how_to_join_and_writes_no_file() {
    let server = Server::start("");
    let greeting = server.greeting();
    let port = server.address.port();
    assert_ne!(port, 0);
    assert!(greeting.starts_with(&format!("listening on 127.0.0.1:{port}\n")), "{greeting}");
    assert_has(&greeting, &format!("nc 127.0.0.1 {port}\n"));
    assert_has(&greeting, "--classroom");
    assert_lacks(&greeting, "web on");
    server.win_squares("Ada");
    assert_eq!(server.folder.files(), [""; 0]);
}

#[test]
fn classroom_turns_on_the_records_and_the_pages() {
    let server = Server::start("--classroom --public-host nim.test");
    let greeting = server.greeting();
    let port = server.web_address().port();
    assert_has(&greeting, &format!("nc nim.test {}\n", server.address.port()));
    assert_has(&greeting, &format!("http://nim.test:{port}/board\n"));
    assert_has(&greeting, "recorded in nimd.db, as run 1");
    assert_eq!(server.get("/healthz").status, 200);
}

#[cfg(target_os = "linux")]
#[test]
fn the_pages_move_to_a_free_port_when_4080_is_busy() {
    // If this fails, something else keeps the port busy.
    let _holder = TcpListener::bind("127.0.0.1:4080");
    let game = ReservedPort::new();
    let server = Server::start(&format!("--classroom --listen {}", game.address));
    assert_eq!(server.address, game.address);
    assert_eq!(server.get("/healthz").status, 200);
}

#[test]
fn the_short_help_fits_forty_lines_of_eighty_columns() {
    for arguments in ["-h", "serve -h"] {
        let help =
            Process::spawn(Folder::new().nimd(arguments).env("COLUMNS", "80")).finish().success();
        assert!(help.lines().count() <= 40, "{help}");
        assert!(help.lines().all(|line| line.len() <= 80), "{help}");
        for needed in ["--game", "--classroom", "--room", "--roster", "nimd --help"] {
            assert_has(&help, needed);
        }
    }
}

#[test]
fn the_long_help_names_every_setting() {
    let help = Folder::new().run("--help").success();
    for (name, _) in all_settings() {
        assert_has(&help, &format!("--{}", name.replace('_', "-")));
    }
}
