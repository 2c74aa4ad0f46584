//! From a class list to codes, and from codes to a row for each student.

use crate::harness::*;
use serde_json::{Value, json};

const CLASS: &str = "id,name\n007,Zoë Müller\n8,Sam Lee\n9,Sam Lee\n";

/// The room 7b, with its pages on.
pub fn serve(folder: &Folder, flags: &str) -> Server {
    Server::start_in(folder, &format!("--room 7b --classroom --teacher-token {TOKEN} {flags}"))
}

pub fn students(folder: &Folder) -> Vec<Value> {
    serde_json::from_str(&folder.run("codes --room 7b --format json").success()).unwrap()
}

pub fn text<'a>(row: &'a Value, column: &str) -> &'a str {
    row[column].as_str().expect(column)
}

fn class() -> (Server, Vec<Value>) {
    let folder = Folder::new();
    folder.write("class.csv", CLASS);
    (serve(&folder, "--roster class.csv"), students(&folder))
}

fn win_as(server: &Server, student: &Value) {
    let screen = server.pipe(format!("{}\nsquares\nxx\nxxx\nquit\n", text(student, "code")));
    assert_has(&screen, "You win!");
}

/// Once all that has happened is in the file.
fn by_student(server: &Server) -> String {
    let download = server.ask_as_teacher("GET export.csv?by=student", "");
    assert_eq!(download.status, 200, "{download:?}");
    download.body
}

#[test]
fn codes_are_there_as_soon_as_the_server_says_that_it_listens() {
    let (server, students) = class();
    assert_has(&server.greeting(), "class.csv lists 3 students, of whom 3 are new");
    let rows = students.iter().map(|student| {
        ["id", "real_name", "name", "code"].map(|column| text(student, column)).join(",") + "\r\n"
    });
    let csv = server.folder.run("codes").success();
    assert_eq!(csv, format!("\u{feff}id,real_name,name,code\r\n{}", rows.collect::<String>()));
    assert_fields(&students[0], json!({ "id": "007", "real_name": "Zoë Müller" }));
}

#[test]
fn a_student_has_one_row_over_all_days_and_the_absent_have_zeros() {
    let (monday, students) = class();
    let folder = monday.folder.clone();
    win_as(&monday, &students[0]);
    monday.win_squares("A guest");
    by_student(&monday);
    monday.kill();

    let tuesday = serve(&folder, "");
    win_as(&tuesday, &students[0]);
    tuesday.pipe(format!("resume {}\nquit\n", text(&students[2], "code")));
    let csv = by_student(&tuesday);
    assert!(csv.starts_with("\u{feff}id,real_name,"), "{csv}");
    assert_eq!(csv, folder.run("export --room 7b --by student").success());
    let rows = folder.export("--by student");
    let summary = |row: &Value| {
        json!([row["id"], row["games"], row["wins"], row["last_seen_utc"].is_string()])
    };
    assert_eq!(
        rows.iter().map(summary).collect::<Value>(),
        json!([["007", 2, 2, true], ["8", 0, 0, false], ["9", 0, 0, true]])
    );
    let all_games = tuesday.ask_as_teacher("GET export.csv?by=game", "");
    assert_eq!(all_games.header("nimd-rows"), "3");
}

#[test]
fn codes_slips_and_marks_keep_the_order_of_the_list() {
    let names = ["Zoë", "Ágnes", "Mo", "Bo", "Yusuf", "Cy"];
    let folder = Folder::new();
    folder.write("class.csv", names.join("\n"));
    let server = serve(&folder, "--roster class.csv");
    for output in [
        folder.run("codes").success(),
        folder.run("codes --format slips").success(),
        folder.run("export --by student").success(),
        server.teach("GET roster", "").to_string(),
    ] {
        assert!(names.map(|name| output.find(name).expect(name)).is_sorted(), "{output}");
    }
}

#[test]
fn the_marks_say_how_many_guests_are_in_no_row() {
    let (server, students) = class();
    let note = || {
        by_student(&server);
        server.folder.run("export --by student").stderr
    };
    win_as(&server, &students[0]);
    assert_eq!(note(), "");
    server.win_squares("Zoe");
    server.win_squares("Sam");
    assert_has(&note(), "2 guests had results that are in no row");

    server.teacher().does("merge Zoe 007 yes");
    assert_has(&note(), "1 guest had results");
}

#[test]
fn a_command_replaces_only_its_own_earlier_output() {
    let (server, students) = class();
    let folder = &server.folder;
    win_as(&server, &students[0]);
    by_student(&server);
    let exports = ["export", "export --by student", "export --by game", "export --format json"];
    let codes = ["codes", "codes --format json", "codes --format slips"];
    for (own, other, file) in [(&exports[..], "codes", "marks"), (&codes[..], "export", "codes")] {
        for command in own.iter().chain(&own[..1]) {
            folder.run(&format!("{command} -o {file}")).success();
            let written = folder.read(file);
            for (command, file) in [(other, file), (command, "class.csv")] {
                let refusal = folder.run(&format!("{command} -o {file}"));
                refusal.assert_refused(&[file, "not earlier output", "name another file"]);
            }
            assert_eq!(folder.read(file), written);
        }
    }
    assert_eq!(folder.read("class.csv"), CLASS.as_bytes());
}

#[test]
fn output_with_the_teachers_own_work_in_it_is_never_replaced() {
    let (server, _) = class();
    let folder = &server.folder;
    let marks = "export --by student";
    // Each edit replaces some text wherever it is, or else adds to the end.
    for (command, old, new) in [
        (marks, "\r\n", ",mark\r\n"),
        (marks, ",\r\n9,", ",,A+\r\n9,"),
        (marks, "false", "FALSE"),
        (marks, "\r\n", "\n"),
        (marks, "", &format!("Total{}\r\n", ",".repeat(21))),
        ("export --by student --format json", "}", r#","mark":7}"#),
        ("codes", "\r\n", ",handed out\r\n"),
        ("codes --format json", "", "Ask Sam about his.\n"),
        ("codes --format slips", "  You play", "  Due on Friday. You play"),
        ("codes --format slips", "", "Spare slips are in the drawer.\n"),
    ] {
        let written = folder.run(command).success();
        let edited = if old.is_empty() { written + new } else { written.replace(old, new) };
        folder.write("mine", &edited);
        folder.run(&format!("{command} -o mine")).assert_refused(&["mine", "edited since"]);
        assert_eq!(folder.read("mine"), edited.as_bytes());
    }
}

#[test]
fn a_slip_has_all_that_a_student_needs_to_get_in() {
    let (server, _) = class();
    let url = format!("http://{}", server.web_address());
    let folder = server.folder.clone();
    let slips = || folder.run("codes --format slips").success();
    wait_until("the addresses", || slips().matches(&url).count() == 3);
    let slip = slips();
    let after = |words| slip.split_once(words).expect(words).1.lines().next().unwrap();
    let mut student = Client::connect(after(" nc ").replace(' ', ":").parse().unwrap());
    student.send(format!("{}\n", after("your code:  "))).expect("Zoë Müller");

    server.kill();
    let _without_pages = Server::start_in(&folder, "--room 7b --public-host nim.test");
    wait_until("the new address", || slips().contains("nc nim.test "));
    assert_lacks(&slips(), "browser");
    assert_eq!(slips().lines().count(), 3 * 6);
}

#[test]
fn a_first_row_in_doubt_stops_the_start_until_a_flag_settles_it() {
    let folder = Folder::new();
    folder.write("class.csv", "Nr,Uczeń\n1,Ada\n");
    let flags = "--roster class.csv --roster-name 2";
    let refusal = folder.run(&format!("{} --room 7b {flags}", Server::FLAGS));
    refusal.assert_refused(&["\"Uczeń\"", "add --roster-skip-first-row=true."]);
    assert_eq!(folder.files(), ["class.csv"]);
    for (skips, count) in [(true, 1), (false, 2)] {
        serve(&folder, &format!("{flags} --roster-skip-first-row={skips}")).kill();
        assert_eq!(students(&folder).len(), count);
    }
}

#[test]
fn reading_a_list_again_adds_newcomers_keeps_every_code_and_removes_nobody() {
    let (server, before) = class();
    let folder = server.folder.clone();
    server.kill();
    folder.write("class.csv", b"Name;ID\r\nZo\xeb M\xfcller;007\r\nAda;10\r\n");
    let guessed = folder.run(&format!("{} --room 7b --roster class.csv", Server::FLAGS));
    guessed.assert_refused(&["\"Zoë Müller\"", "add --roster-encoding windows-1252."]);
    assert_eq!(students(&folder), before);
    let server = serve(&folder, "--roster class.csv --roster-encoding windows-1252");
    assert_has(&server.greeting(), "lists 2 students, of whom 1 is new");
    let after = students(&folder);
    assert_eq!((&after[..3], text(&after[3], "real_name")), (&before[..], "Ada"));
}

#[test]
fn a_list_that_is_ambiguous_or_has_no_room_changes_nothing() {
    let folder = Folder::new();
    folder.write("class.csv", format!("{CLASS}8,Ada\n"));
    for (flags, cause) in [
        ("--room 7b --roster class.csv", "class.csv: lines 3 and 5"),
        ("--room 7b --roster missing.csv", "missing.csv: cannot read"),
        ("--roster class.csv", "--room"),
        ("--room 7b --classic", "--classic"),
        ("--room ../7b", "not a room's name"),
    ] {
        folder.run(&format!("{} {flags}", Server::FLAGS)).assert_refused(&[cause]);
    }
    assert_eq!(folder.files(), ["class.csv"]);
}

#[test]
fn columns_are_chosen_by_flag_and_the_start_says_how_the_list_was_read() {
    let folder = Folder::new();
    folder.write("class.csv", b"Klasa 7b\nImi\xea;Nazwisko;Nr\n\xa3ucja;W\xb9s;7\n");
    let refusal = folder.run(&format!("{} --room 7b --roster class.csv", Server::FLAGS));
    refusal.assert_refused(&["2 \"Nazwisko\"", "--roster-name"]);
    let chosen = "--roster-name 1,nazwisko --roster-id Nr --roster-encoding cp1250";
    let greeting = serve(&folder, &format!("--roster class.csv {chosen}")).greeting();
    for part in ["\"Imię\" and \"Nazwisko\"", "\"Łucja Wąs\" (id 7)", "windows-1250", "Line 1, "]
    {
        assert_has(&greeting, part);
    }
}

#[test]
fn a_workbook_is_read_once_its_sheet_is_chosen() {
    let folder = Folder::new();
    let workbook = std::fs::read(project_file("tests/fixtures/rosters/two-classes.xlsx")).unwrap();
    folder.write("year.xlsx", workbook);
    let refusal = folder.run(&format!("{} --room 7b --roster year.xlsx", Server::FLAGS));
    refusal.assert_refused(&["2 \"7b\"", "--roster-sheet"]);
    let _server = serve(&folder, "--roster year.xlsx --roster-sheet 7b --roster-skip-first-row");
    let students = students(&folder);
    let names: Vec<_> = students.iter().map(|student| text(student, "real_name")).collect();
    assert_eq!(names, ["Jiří \"Jirka\" Novák"]);
}

#[test]
fn a_list_can_be_previewed_and_its_columns_chosen_over_http() {
    let server = serve(&Folder::new(), "");
    let list = "Kid,Ref\nAda,#001\n,\nBen,#002\n,3";
    let refusal = server.ask_as_teacher("POST roster", list);
    assert_eq!(refusal.status, 400);
    assert_has(&refusal.body, r#""headings":["Kid","Ref"]"#);
    assert_eq!(server.ask_as_teacher("POST roster?encoding=runes", list).status, 400);

    let preview = server.teach("POST roster?preview=true&name=Kid", list);
    assert_fields(&preview, json!({ "listed": 2, "added": 2, "removed": 0 }));
    let read =
        json!({ "encoding": "UTF-8", "name_columns": [1], "id_columns": [], "passed_over": [5] });
    assert_fields(&preview["read"], read);
    assert_eq!(server.teach("GET roster", "")["total"], 0);

    server.teach("POST roster?name=Kid&id=2", list.strip_suffix(",3").unwrap());
    assert_has(&by_student(&server), "\r\n#001,Ada,");
}

#[test]
fn a_list_says_who_was_removed_and_a_student_can_be_deleted_for_good() {
    let (server, class) = class();
    let zoe = text(&class[0], "name");
    win_as(&server, &class[0]);
    server.teach(&format!("DELETE players/{zoe}"), "");
    let again = server.teach("POST roster", CLASS);
    assert_fields(&again, json!({ "listed": 3, "added": 0, "removed": 1 }));
    assert_has(&again["summary"].to_string(), "Müller\\\" was removed");

    server.teach(&format!("DELETE roster/{zoe}"), "");
    server.teach(&format!("DELETE roster/{}", text(&class[2], "name")), "");
    assert_eq!(server.ask_as_teacher(&format!("DELETE roster/{zoe}"), "").status, 404);
    let folder = server.folder.clone();
    server.kill();
    let server = serve(&folder, "");
    assert_eq!(students(&folder), class[1..2]);
    for by in ["student", "player", "game"] {
        let csv = folder.run(&format!("export --room 7b --by {by}")).stdout;
        assert!(!csv.contains("Zoë") && !csv.contains(zoe), "{csv}");
    }
    assert_eq!(server.teach("POST roster", CLASS)["added"], 2);
}

#[test]
fn slips_come_a_page_at_a_time() {
    let (server, class) = class();
    let page = server.teach("GET roster?qr=true&offset=2&limit=2", "");
    assert_eq!((page["students"].as_array().unwrap().len(), &page["total"]), (1, &json!(3)));
    let one = server.teach(&format!("GET roster?name={}", text(&class[2], "name")), "");
    assert_eq!([&one["students"][0]["code"], &page["students"][0]["code"]], [&class[2]["code"]; 2]);
}

#[cfg(unix)]
#[test]
fn codes_are_in_no_export_log_or_public_route() {
    let folder = Folder::new();
    folder.write("class.csv", CLASS);
    let flags = format!(
        "{} --room 7b --roster class.csv --classroom --teacher-token {TOKEN}",
        Server::FLAGS
    );
    let server = Server::spawn(&folder, folder.nimd(&flags).env("RUST_LOG", "trace"));
    let students = students(&folder);
    students.iter().for_each(|student| win_as(&server, student));
    let mut shown = vec![by_student(&server), server.pipe("who\nscores\n")];
    shown.extend(["/api/board", "/metrics", "/board"].map(|path| server.get(path).body));
    for by in ["player", "student", "game"] {
        shown.push(folder.run(&format!("export --by {by} --bots --format json")).success());
    }
    let outcome = server.stop();
    let shown = (shown.concat() + &outcome.stdout + &outcome.stderr).replace('-', "");
    for student in &students {
        assert_has(&shown, &text(student, "name").replace('-', ""));
        assert_lacks(&shown, &text(student, "code").replace('-', ""));
    }
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_a_file_that_holds_codes() {
    use std::os::unix::fs::PermissionsExt;
    // A new file, and one that a server without a room has open.
    for is_shared in [false, true] {
        let folder = Folder::new();
        let start = |flags| {
            let flags = format!("{} --db nimd.db {flags}", Server::FLAGS);
            Server::spawn(&folder, &mut folder.nimd_after("umask 0", &flags))
        };
        folder.write("class.csv", CLASS);
        let _other = is_shared.then(|| start(""));
        if is_shared {
            folder.write("codes.csv", "");
        }
        let _server = start("--room 7b --roster class.csv");
        folder.run("codes --output codes.csv").success();
        for file in ["nimd.db", "nimd.db-wal", "nimd.db-shm", "codes.csv"] {
            let mode = folder.path(file).metadata().unwrap().permissions().mode();
            assert_eq!(mode & 0o777, 0o600, "{file}");
        }
    }
}

#[test]
fn pruning_a_room_deletes_its_students_from_the_file_and_leaves_other_rooms() {
    let (server, students) = class();
    let folder = server.folder.clone();
    win_as(&server, &students[0]);
    by_student(&server);
    folder.run("prune --room 7b").assert_refused(&["7b is in use"]);
    server.kill();
    let other = Server::start_in(&folder, "--room 8a");
    other.win_squares("Grace");
    wait_until("the record", || !folder.export("--room 8a").is_empty());
    folder.run("codes").assert_refused(&["--room: 7b, 8a"]);

    let deleted = "the room 7b, with 3 students, 1 run and 1 game.\n";
    let forecast = folder.run("prune --room 7b --dry-run").success();
    assert!(forecast.starts_with(&format!("Would delete {deleted}")), "{forecast}");
    assert_has(&forecast, "Sam Lee; Sam Lee; Zoë Müller\n  Runs: 1 (room 7b, ");
    folder.run("prune --room 7b").assert_refused(&[&forecast, "nothing was deleted", "--yes"]);
    assert_eq!(folder.run("prune --room 7b --yes").success(), format!("Deleted {deleted}"));
    folder.run("codes --room 7b").assert_refused(&["no room 7b; the rooms are 8a"]);
    other.kill();
    let bytes = [folder.read("nimd.db"), folder.read("nimd.db-wal")].concat();
    let bytes = String::from_utf8_lossy(&bytes);
    assert!(bytes.contains("Grace") && !bytes.contains("Müller"));
    assert!(!bytes.contains(text(&students[0], "code")));
}

#[test]
fn a_room_in_the_settings_limits_prune_and_is_not_deleted_by_it() {
    let (server, before) = class();
    let folder = server.folder.clone();
    server.kill();
    Server::start_in(&folder, "--room 8a").kill();
    folder.write("a.toml", "room = '7b'");
    folder.run("prune --config a.toml").assert_refused(&["--keep"]);
    assert_has(&folder.run("prune --config a.toml --keep 0 --yes").success(), "Deleted 1 run,");
    assert_eq!(students(&folder), before);
    win_as(&serve(&folder, ""), &before[0]);
}
