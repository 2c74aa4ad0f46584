//! The unit files for systemd.

use crate::harness::*;

fn unit(name: &str) -> String {
    std::fs::read_to_string(project_file(&format!("config/{name}.service"))).unwrap()
}

fn value<'a>(unit: &'a str, key: &str) -> &'a str {
    unit.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix('=')).expect(key)
}

#[test]
fn both_units_work_in_their_state_folder_under_the_same_limits() {
    let units = [unit("nimd"), unit("nimd@")];
    for unit in &units {
        let state = format!("/var/lib/{}", value(unit, "StateDirectory"));
        assert_eq!(value(unit, "WorkingDirectory"), state);
    }
    assert_has(value(&units[1], "StateDirectory"), "%i");
    let [plain, template] = units.each_ref().map(|unit| unit.split_once("UMask").unwrap().1);
    assert_eq!(plain, template);
}

#[test]
fn the_templates_command_serves_the_room_that_it_names() {
    let folder = Folder::new();
    let unit = unit("nimd@").replace("%i", "7b");
    std::fs::copy(project_file("config/classroom.toml"), folder.path("7b.toml")).unwrap();
    let flags = value(&unit, "ExecStart").split_once(' ').unwrap().1.replace("/etc/nimd/", "");
    let server = Server::start_in(&folder, &flags);
    assert_eq!(server.get("/healthz").status, 200);
    assert_has(&folder.run(&format!("config {flags}")).success(), "room = \"7b\"");
}

#[test]
fn a_rooms_name_may_come_as_systemd_escapes_it() {
    let folder = Folder::new();
    let room = |name: &str| Process::spawn(folder.nimd("config --room").arg(name)).finish();
    assert_has(&room(r"7\xc3\xa4").success(), "room = \"7ä\"");
    assert_has(&room(r"maths\x2dclub-2").success(), "room = \"maths-club-2\"");
    for wrong in [r"7\xc3", r"7\x2f", r"7\x"] {
        room(wrong).assert_refused(&["not a room's name"]);
    }
}

#[test]
#[ignore = "needs systemd-analyze"]
fn systemd_finds_no_fault_in_them() {
    let folder = Folder::new();
    for name in ["nimd", "nimd@"] {
        let unit = unit(name).replace("/usr/local/bin/nimd", env!("CARGO_BIN_EXE_nimd"));
        folder.write(&format!("{name}.service"), unit);
    }
    let mut verify = folder.program("systemd-analyze", "verify ./nimd.service ./nimd@7b.service");
    let outcome = Process::spawn(&mut verify).finish();
    assert_lacks(&outcome.stderr, "nimd");
    outcome.success();
}

#[test]
#[ignore = "needs systemd-analyze"]
fn a_rooms_secrets_file_is_found_whatever_its_name() {
    let folder = Folder::new();
    let template = unit("nimd@").replace("/usr/local/bin/nimd", env!("CARGO_BIN_EXE_nimd"));
    folder.write("nimd@.service", template);
    for (instance, room) in [("7b", "7b"), ("maths-club", "maths-club"), (r"7\xc3\xa4", "7ä")] {
        let mut verify = folder.program("systemd-analyze", "verify");
        verify.arg(format!("./nimd@{instance}.service")).env("SYSTEMD_LOG_LEVEL", "debug");
        let as_loaded = Process::spawn(&mut verify).finish().success();
        assert_has(&as_loaded, &format!("EnvironmentFile: -/etc/nimd/{room}.secrets\n"));
    }
}
