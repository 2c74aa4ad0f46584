//! How `nimd grade` finds programs and students in folders and zips, and what it never overwrites.

use crate::grade::{grade_scripts, parse, right_squares, write_all};
use crate::harness::*;
use serde_json::json;
use std::io::Write;
use std::os::unix::fs::{PermissionsExt, symlink};
use zip::write::{SimpleFileOptions, ZipWriter};

const WRONG: &str = "printf 'Move? '; read move; exit 1";

fn grade(folder: &Folder, arguments: &str) -> Outcome {
    Process::spawn(&mut grade_scripts(folder, &format!("squares {arguments}"))).finish()
}

fn by_student(folder: &Folder, arguments: &str) -> Outcome {
    grade(folder, &format!("{arguments} --by student --format json"))
}

/// Each row as `student|id|status`, with `|late` if it is.
fn rows(outcome: &Outcome) -> Vec<String> {
    let row = |row: &serde_json::Value| {
        let fields = ["student", "id", "status"].map(|name| row[name].as_str().unwrap_or_default());
        fields.join("|") + if row["late"] == true { "|late" } else { "" }
    };
    parse(outcome).as_array().unwrap().iter().map(row).collect()
}

fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn write_in(folder: &Folder, place: &str, files: &[(&str, &str)]) {
    for (name, content) in files {
        write_all(folder, &[(&format!("{place}/{name}"), content)]);
    }
}

fn class_of(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    write_in(&folder, "class", files);
    folder
}

#[test]
fn every_student_in_a_moodle_download_gets_one_row() {
    let right = right_squares();
    let folder = class_of(&[
        ("Ada Byron_11_assignsubmission_file_/work/game.sh", &right),
        ("Ada Byron_11_assignsubmission_file_/work/a_helper.sh", "x=1"),
        ("Ada Byron_11_assignsubmission_onlinetext_/onlinetext.html", ""),
        ("Ada Byron_12_assignsubmission_file/game.sh", WRONG),
        ("Bo Ek_13_assignsubmission_file_/game.7z", ""),
        ("Cy Oz_14_assignsubmission_file_/.DS_Store", ""),
        ("Di Wu_15_assignsubmission_file_/game.zip", "cut short"),
    ]);
    folder.write("class/Zoë Li_16_assignsubmission_file_a.zip", zip_of(&[("a/b.sh", &right)]));
    let outcome = by_student(&folder, "class --feedback reports");
    assert_has(&outcome.stderr, "read class as a Moodle download: 6 students");
    let expected = [
        "Ada Byron|11|passed",
        "Ada Byron|12|failed",
        "Bo Ek|13|needs_person",
        "Cy Oz|14|needs_person",
        "Di Wu|15|needs_person",
        "Zoë Li|16|passed",
    ];
    assert_eq!(rows(&outcome), expected);
    assert_eq!(outcome.status, Some(1));
    for (name, told) in [
        ("Ada_Byron_11", "Also handed in: onlinetext.html."),
        ("Bo_Ek_13", "unpack it"),
        ("Cy_Oz_14", "No file was handed in."),
        ("Di_Wu_15", "game.zip cannot be unpacked"),
    ] {
        assert_has(&String::from_utf8(folder.read(&format!("reports/{name}.txt"))).unwrap(), told);
    }
}

#[test]
fn a_download_gives_the_same_rows_however_it_is_wrapped() {
    let right = right_squares();
    for (files, expected) in [
        (
            ["Ann_1_assignsubmission_file/a.sh", "Bob_2_assignsubmission_file/a.sh"],
            ["Ann|1", "Bob|2"],
        ),
        (["ann_1_10_a.sh", "bob_2_20_a.sh"], ["ann|1", "bob|2"]),
        (["ann/a.sh", "bob/a.sh"], ["ann|", "bob|"]),
        (["ann.sh", "bob.sh"], ["ann|", "bob|"]),
    ] {
        let files = [(files[0], &*right), (files[1], WRONG)];
        let folder = Folder::new();
        for place in ["chips_2026_11_12", "wrapped/CS1/hw", "beside/CS1", "within"] {
            write_in(&folder, place, &files);
        }
        std::fs::create_dir(folder.path("zipped")).unwrap();
        for place in ["beside/download.zip", "within/download.zip", "zipped/chips_2026_11_12.zip"] {
            folder.write(place, zip_of(&files));
        }
        let top = files.map(|(name, _)| format!("within/{}", name.split('/').next().unwrap()));
        let expected = [format!("{}|passed", expected[0]), format!("{}|failed", expected[1])];
        for named in [
            "chips_2026_11_12",
            "wrapped",
            "beside",
            "within",
            "zipped",
            "zipped/chips_2026_11_12.zip",
            &top.join(" "),
        ] {
            assert_eq!(rows(&by_student(&folder, named)), expected, "{named}");
        }
    }
}

#[test]
fn each_sites_names_give_a_row_for_each_student() {
    let right = right_squares();
    let with_helper = ". ./game.sh";
    type Files<'a> = &'a [(&'a str, &'a str)];
    let cases: [(&str, Files, &[&str]); 7] = [
        (
            "a file or folder for each student",
            &[("hw_1_2_ann.sh", &right), ("hw_1_2_bob.sh", WRONG)],
            &["hw_1_2_ann||passed", "hw_1_2_bob||failed"],
        ),
        (
            "a Canvas download",
            &[
                ("byronada_LATE_11_501_main.sh", with_helper),
                ("byronada_LATE_11_502_game-0f8fad5b-d9cb-469f-a165-708677289501.sh", ". ./a.txt"),
                ("byronada_LATE_11_503_a-1.txt", &right),
                ("byronada_LATE_11_505_..", ""),
                ("lizoe_12_504_game.ipynb", "{}"),
            ],
            &["byronada|11|passed|late", "lizoe|12|needs_person"],
        ),
        (
            "a Canvas download",
            &[
                ("LATE_anon_aB3xQ_90210_a.sh", &right),
                ("anon_Zk9pW_90211_a.sh", WRONG),
                ("anon_Zk9pW_90212_b.sh", WRONG),
            ],
            &["anon|aB3xQ|passed|late", "anon|Zk9pW|failed"],
        ),
        (
            "a Canvas download",
            &[("ann101_question_555_9001_a.sh", &right), ("bob102_question_555_9002_a.sh", WRONG)],
            &["ann|101|passed", "bob|102|failed"],
        ),
        (
            "a Blackboard download",
            &[
                ("Lab_3_20260101_attempt_2026-03-02-10-15-00.txt", "Name: Ann Ek (20260101)\r\n"),
                ("Lab_3_20260101_attempt_2026-03-02-10-15-00_a.sh", WRONG),
                ("Lab_3_20260101_attempt_2026-03-03-09-00-00_a.sh", &right),
                ("Lab_3_b_oz_attempt_2026-03-02-10-15-00.txt", ""),
                ("Lab_3_b_oz_attempt_2026-03-02-10-15-00_a.sh", WRONG),
            ],
            &["Ann Ek|20260101|passed", "b_oz|b_oz|failed"],
        ),
        (
            "a Brightspace download",
            &[
                ("11111-5000 - Ada Lovel - Mar 2, 2026 1015 AM - main.sh", WRONG),
                ("11111-5000 - Ada Lovel - Mar 3, 2026 900 AM - main.sh", &right),
                ("11112-5000 - Bo Ek - Mar 2, 2026 1015 AM/main.sh", WRONG),
                ("index.html", ""),
            ],
            &["Ada Lovel|11111|passed", "Bo Ek|11112|failed"],
        ),
        (
            "a file or folder for each student",
            &[("ann/main.sh", with_helper), ("ann/game.sh", &right), ("bob.sh", WRONG)],
            &["ann||passed", "bob||failed"],
        ),
    ];
    for (layout, files, expected) in cases {
        let outcome = by_student(&class_of(files), "class");
        assert_eq!(rows(&outcome), expected);
        assert_has(&outcome.stderr, &format!("read class as {layout}: 2 students"));
    }
}

#[test]
fn in_any_doubt_the_download_is_refused_with_what_was_found() {
    for (names, told) in [
        (&["hw_1_2_ann.sh", "hw_1_3_bob.sh"][..], "hw: class/hw_1_2_ann.sh, class/hw_1_3_bob.sh"),
        (&["p1/ann.sh", "p1/bob.sh", "p2/cy.sh"], "p1: class/p1/ann.sh, class/p1/bob.sh"),
        (&["all/ann/a.sh", "all/bob/a.sh", "notes.txt"], "would share a row"),
        (&["Ann_1_assignsubmission_file/a.sh", "by email/a.sh"], "not Moodle's: by email"),
        (&["ann_1_10_a.sh", "bob_2_20_a.sh", "cy.sh"], "not Canvas's: cy.sh"),
        (
            &["p1/Ann_1_assignsubmission_file/a.sh", "p2/Bob_2_assignsubmission_file/a.sh"],
            "class/p1 holds a Moodle download",
        ),
    ] {
        let files: Vec<_> = names.iter().map(|&name| (name, WRONG)).collect();
        let outcome = by_student(&class_of(&files), "class");
        outcome.assert_refused(&[told]);
        assert_eq!(outcome.status, Some(2));
    }
}

#[test]
fn the_only_students_folder_is_not_taken_for_a_class() {
    let folder = class_of(&[("ann/main.sh", ". ./game.sh"), ("ann/game.sh", WRONG)]);
    for named in ["class", "class/ann"] {
        by_student(&folder, named).assert_refused(&["class/ann may hold a class or one program"]);
    }
}

#[test]
fn a_folder_whose_only_program_uses_its_other_files_is_one_students() {
    let main = format!("cat rules.txt >/dev/null || exit 9\n{}", right_squares());
    let files = [("main.sh", &*main), ("rules.txt", ""), ("README.md", "")];
    let folder = Folder::new();
    write_in(&folder, "class/ann", &files);
    folder.write("ann.zip", zip_of(&files));
    for named in ["class", "class/ann", "class/ann/.", "ann.zip"] {
        assert_eq!(rows(&by_student(&folder, named)), ["ann||passed"], "{named}");
    }
}

#[test]
fn a_helper_with_no_main_is_not_taken_for_a_student() {
    let game = "class Game { Pile pile; public static void main(String[] a) {} }";
    let other = "class Demo { public static void main(String[] a) {} }";
    let folder =
        class_of(&[("Game.java", game), ("Demo.java", other), ("Pile.java", "class Pile {}")]);
    for named in ["class", "class/Game.java class/Pile.java"] {
        by_student(&folder, named).assert_refused(&["Pile.java has no main and Game.java uses it"]);
    }
}

#[test]
fn a_zip_is_unpacked_only_within_its_folder_and_its_bounds() {
    let folder = class_of(&[("ann.sh", WRONG)]);
    folder.write("outside.zip", zip_of(&[("../a.sh", "")]));
    by_student(&folder, "outside.zip").assert_refused(&["outside.zip", "would lie outside it"]);

    let names: Vec<_> = (0..=2000).map(|number| format!("{number}.txt")).collect();
    let many: Vec<_> = names.iter().map(|name| (&**name, "")).collect();
    folder.write("class/bob.zip", zip_of(&many));
    folder.write("class/cy.zip", zip_of(&[("a.sh", &"#".repeat(65 << 20))]));
    let outcome = by_student(&folder, "class");
    assert_eq!(rows(&outcome), ["ann||failed", "bob||needs_person", "cy||needs_person"]);
    assert_has(&outcome.stdout, "bob.zip cannot be unpacked: it has more than 2000 files");
    assert_has(&outcome.stdout, "cy.zip cannot be unpacked: it unpacks to more than 64 MiB");
}

#[test]
fn work_that_is_too_large_to_copy_needs_a_person() {
    let right = right_squares();
    let with_data = format!("[ -f data/599.txt ] || exit 9\n{right}");
    let folder = class_of(&[("ann/a.sh", &with_data), ("bob/a.sh", &right)]);
    for number in 0..600 {
        write_all(&folder, &[(&format!("class/ann/data/{number}.txt"), "")]);
    }
    std::fs::File::create(folder.path("class/bob/film.png")).unwrap().set_len(65 << 20).unwrap();
    let outcome = by_student(&folder, "class");
    assert_eq!(rows(&outcome), ["ann||passed", "bob||needs_person"]);
    assert_has(&outcome.stdout, "its files take 66 MiB, and at most 64 are copied");
}

#[test]
fn programs_side_by_side_or_named_together_do_not_see_each_other() {
    let folder =
        class_of(&[("ann.sh", ". ./zed.sh"), ("zed.sh", &right_squares()), ("zoe.sh", WRONG)]);
    for named in ["class", "class/ann.sh class/zed.sh", "class --by student"] {
        let all = parse(&grade(&folder, &format!("{named} --format json")));
        assert_eq!([&all[0]["status"], &all[1]["status"]], ["failed", "passed"], "{named}");
        assert_has(&all[0]["notes"].to_string(), "It was run without zed.sh");
    }
}

#[test]
fn a_program_named_alone_takes_along_only_what_it_uses() {
    let main = "[ $(ls | wc -l) = 3 ] || exit 9; . ./helper.sh";
    let helper = format!("cat 'data/banner.txt' >/dev/null || exit 9\n{}", right_squares());
    let folder = class_of(&[
        ("main.sh", main),
        ("helper.sh", &helper),
        ("data/banner.txt", ""),
        ("diary.txt", ""),
    ]);
    let report = grade(&folder, "class/main.sh").success();
    assert_has(&report, "It was run with helper.sh, data/banner.txt, from beside it.");
}

#[test]
fn a_program_named_alone_gets_no_mark_by_a_classmates_program() {
    let folder = class_of(&[
        ("ann.sh", ". ./zed.sh"),
        ("bob.sh", &format!(". ./helper.sh\n{}", right_squares())),
        ("helper.sh", "x=1"),
        ("zed.sh", &right_squares()),
    ]);
    let outcome = grade(&folder, "class/ann.sh --format json");
    let ann = &parse(&outcome)[0];
    let held_back = json!({ "status": "needs_person", "score": null, "score_at_least": 0 });
    assert_fields(ann, held_back);
    assert_has(&ann["question"].to_string(), "Is zed.sh this student's own?");
    assert_eq!(outcome.status, Some(1));

    grade(&folder, "class/bob.sh").success();
    grade(&folder, "class/ann.sh --format gradescope").success();
}

#[test]
fn a_program_named_alone_takes_no_file_that_a_site_says_is_a_classmates() {
    let folder =
        class_of(&[("ann_1_10_a.sh", ". ./zed_2_20_a.sh"), ("zed_2_20_a.sh", &right_squares())]);
    let all = parse(&grade(&folder, "class/ann_1_10_a.sh --format json"));
    assert_eq!(all[0]["status"], "failed");
}

#[test]
fn a_link_in_a_students_folder_is_not_followed() {
    let folder = class_of(&[("ann/a.sh", ". ./game.txt"), ("zed/a.sh", &right_squares())]);
    symlink("../zed/a.sh", folder.path("class/ann/game.txt")).unwrap();
    symlink("../zed/a.sh", folder.path("class/ann/b.sh")).unwrap();
    assert_eq!(rows(&by_student(&folder, "class")), ["ann||failed", "zed||passed"]);
}

#[test]
fn reports_are_private_and_a_second_run_does_not_take_them_for_work() {
    let folder = class_of(&[("ada_LATE_11_501_a.sh", &right_squares()), ("li_12_503_a.pdf", "")]);
    for _ in 0..2 {
        let reports = "--format csv --output class/marks.csv --feedback class/reports";
        let table = grade(&folder, &format!("class --by student {reports}")).stdout;
        assert_has(&table, "2 students: 1 passed, 0 failed, 1 for a person to read.");
    }
    let csv = String::from_utf8(folder.read("class/marks.csv")).unwrap();
    assert_has(&csv, "\nada,11,true,class/ada_LATE_11_501_a.sh,passed,");
    for name in ["class/marks.csv", "class/reports", "class/reports/ada_11.txt"] {
        let mode = folder.path(name).metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o077, 0, "{name}");
    }
}

#[test]
fn grading_again_replaces_no_mark_or_comment_of_the_teachers() {
    let folder = class_of(&[("ada_11_501_a.sh", &right_squares()), ("li_12_503_a.pdf", "")]);
    let read = |name| String::from_utf8(folder.read(name)).unwrap();
    let grade_to = |outputs| grade(&folder, &format!("class --by student {outputs}"));
    for outputs in
        ["-o marks", "-o marks --format json", "-o marks --format csv --feedback reports"]
    {
        assert_eq!(grade_to(outputs).status, Some(1), "{outputs}");
    }
    let marks = read("marks");
    for edited in [
        marks.replace("\r\n", ",A\r\n"),
        marks.replacen(",100,", ",90,", 1),
        marks.replace("false", "FALSE"),
        "id,name\n11,Ada\n".to_owned(),
    ] {
        folder.write("marks", &edited);
        grade_to("-o marks --format csv").assert_refused(&["marks", "edited since"]);
        assert_eq!(read("marks"), edited);
    }

    let commented = read("reports/ada_11.txt").replacen('\n', " Well done!\n", 1);
    folder.write("reports/ada_11.txt", &commented);
    folder.write("reports/li_12.txt", "");
    let outcome = grade_to("--feedback reports");
    assert_eq!(outcome.status, Some(2));
    assert_has(&outcome.stderr, "ada_11.txt: it is there already");
    assert_eq!(read("reports/ada_11.txt"), commented);
    assert_has(&read("reports/li_12.txt"), "needs a person");
}

#[test]
fn results_that_were_left_in_a_download_get_no_row() {
    for (work, row) in
        [("Ann_1_assignsubmission_file/a.sh", "Ann|1|passed"), ("ann.sh", "ann||passed")]
    {
        let folder = class_of(&[(work, &right_squares())]);
        for format in ["text", "csv", "json"] {
            let results =
                format!("--format {format} -o class/marks.{format} --feedback class/reports");
            grade(&folder, &format!("class --by student {results}")).success();
        }
        let outcome = by_student(&folder, "class");
        assert_eq!(rows(&outcome), [row]);
        assert_has(&outcome.stderr, "skipped class/reports: it holds earlier results");
    }
}

#[test]
fn marks_that_the_shell_saves_are_private() {
    let folder = class_of(&[("ann.sh", &right_squares())]);
    let marks = std::fs::File::create(folder.path("marks.csv")).unwrap();
    marks.set_permissions(PermissionsExt::from_mode(0o644)).unwrap();
    Process::spawn(grade_scripts(&folder, "squares class --format csv").stdout(marks)).finish();
    assert_eq!(folder.path("marks.csv").metadata().unwrap().permissions().mode() & 0o077, 0);
}

#[test]
fn no_report_replaces_records_the_assignment_or_what_was_handed_in() {
    let folder = class_of(&[("ann/a.sh", WRONG), ("ann/ann.txt", "Mine"), ("bob.txt", "An essay")]);
    folder.write("nimd.db", records_fixture());
    folder.write("class.zip", zip_of(&[("ann.sh", WRONG)]));
    let assignment = std::fs::read(project_file("config/assignments/two-people.toml")).unwrap();
    folder.write("a.toml", assignment);
    for (arguments, kept) in [
        ("class -o nimd.db", "nimd.db"),
        ("class -o a.toml", "a.toml"),
        ("class -o class/ann/a.sh", "class/ann/a.sh"),
        ("class -o class/ann/ann.txt", "class/ann/ann.txt"),
        ("class -o class/bob.txt", "class/bob.txt"),
        ("class.zip -o class.zip", "class.zip"),
        ("class --feedback class/ann", "class/ann/ann.txt"),
        ("class --feedback class", "class/bob.txt"),
    ] {
        for row in ["file", "student"] {
            let before = folder.read(kept);
            let mut command = grade_scripts(&folder, &format!("a.toml {arguments} --by {row}"));
            Process::spawn(&mut command).finish().assert_refused(&["name another"]);
            assert_eq!(folder.read(kept), before, "{arguments}");
        }
    }
}

#[test]
fn grading_that_cannot_be_done_has_status_2() {
    let folder = class_of(&[("essay.docx", "")]);
    for name in ["a.sh", "a.py", "A.java", "a.c", "class.zip", "class.7z"] {
        folder.write(name, "");
    }
    for (arguments, cause) in [
        ("missing.py", "missing.py"),
        ("class", "skipped class/essay.docx"),
        ("class.zip", "cannot unpack class.zip"),
        ("class.7z --by student", "unpack it"),
        ("a.sh --command {} --feedback class.zip", "cannot write in class.zip"),
        ("a.sh", "--command"),
        ("a.sh --command sh", "needs {}"),
        ("a.sh --command no-such-{}", "no such program"),
        ("a.sh --command {} --allow-read nowhere", "--allow-read nowhere"),
        ("a.sh a.sh --command {} --format gradescope", "one program"),
        ("a.sh --command {} --output nowhere/a.csv", "cannot write nowhere/a.csv"),
        ("a.py", "install Python 3"),
        ("A.java", "install a JDK"),
        ("a.c", "install gcc"),
    ] {
        let mut command = folder.nimd(&format!("grade chips {arguments}"));
        let path = if arguments.contains("--command") { "/bin" } else { "" };
        let outcome = Process::spawn(command.env("PATH", path)).finish();
        outcome.assert_refused(&[cause]);
        assert_eq!(outcome.status, Some(2), "{arguments}");
    }
}
