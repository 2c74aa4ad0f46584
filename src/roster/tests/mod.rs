mod encodings;
mod workbooks;

use super::*;
use proptest::prelude::*;

/// Each student as `id=name`.
#[track_caller]
fn class(list: impl AsRef<[u8]>) -> Vec<String> {
    class_by(list, "", "")
}

fn choice(name: &str, id: &str) -> Choice {
    Choice { name: Some(name.into()), id: Some(id.into()), ..Choice::default() }
}

#[track_caller]
fn refusal(list: impl AsRef<[u8]>, name: &str, id: &str) -> RosterError {
    read(list.as_ref(), &choice(name, id)).err().expect("the list is refused")
}

fn explained(why: &RosterError) -> String {
    why.explain(|option, value| format!("{option}={value}"))
}

fn fixture(file: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/rosters/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn sample(name: &str) -> Vec<u8> {
    fixture(&format!("{name}.csv"))
}

fn description(list: impl AsRef<[u8]>) -> Vec<String> {
    read(list.as_ref(), &Choice::default()).unwrap().describe(&[])
}

#[track_caller]
fn class_by(list: impl AsRef<[u8]>, name: &str, id: &str) -> Vec<String> {
    let entries = read(list.as_ref(), &choice(name, id)).unwrap().entries.into_iter();
    entries.map(|Entry { id, name }| format!("{}={name}", id.unwrap_or_default())).collect()
}

#[test]
fn every_way_of_saving_a_table_gives_the_same_class() {
    for list in [
        "id,name\n007,Zoë O’Neil\n8,Ada Lovelace\n",
        "NAME;Student ID\rZoë O’Neil;007\rAda Lovelace;8",
        "Student number\tFull name\tForm\r\n007\tZoë O’Neil\t7b\r\n\t\t\r\n8\t Ada  Lovelace\t7b\r\n",
        "sep=|\nid|name\n007|Zoë O’Neil\n8|Ada Lovelace\n",
        "Students\nClass 7b; autumn,,\n,,\n\nid,name,\n007,Zoë O’Neil,\n\n8,Ada Lovelace,\n,,\n",
        "id, name\n007, Zoë O’Neil\nid, name\n8,\"Ada\nLovelace\"\n",
        "id,name\n=\"007\",Zoë O’Neil\n'8,Ada Lovelace\n",
        "\"First name\",\"Last name\",\"ID number\",\"Email address\"\n\
         Zoë,O’Neil,007,z@example.org\nAda,Lovelace,8,a@example.org\n",
        "```csv\nname,id,mark\nZoë O’Neil,007,1\nAda Lovelace,8,2\nTotal,,3\n```\n",
        "name,id\nZoë O’Neil,007\nAda Lovelace,8\nTotal,15\n",
        "Nom;Prénom;ID\nO’Neil;Zoë;007\nLovelace;Ada;8\n",
        "Name,First name,ID\nZoë O’Neil,Zoë,007\nAda Lovelace,Ada,8\n",
        "id,real_name,name,code\n007,Zoë O’Neil,brisk-otter,x\n8,Ada Lovelace,calm-owl,y\n",
    ] {
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{list}").encode_utf16().flat_map(bytes).collect()
        };
        for saved in [
            list.as_bytes().to_vec(),
            format!("\u{feff}{list}").into_bytes(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ] {
            assert_eq!(class(saved), ["007=Zoë O’Neil", "8=Ada Lovelace"], "{list}");
        }
    }
}

#[test]
fn a_line_of_a_plain_list_is_one_name() {
    let names = "Lovelace, Ada\n\n\"Hopper, Grace \"\"Amazing\"\"\"\n李\nSam,,\nSam\nPupil; 7b\n";
    let expected =
        ["=Lovelace, Ada", "=Hopper, Grace \"Amazing\"", "=李", "=Sam", "=Sam", "=Pupil; 7b"];
    assert_eq!(class(names), expected);
    assert_eq!(class("Last, Al\nStudent, Test\nTuring, Alan").len(), 3);
    assert_eq!(class(format!("Class 7b\nName\n{names}")), expected);
}

#[test]
fn a_canvas_gradebook_gives_its_students_by_their_school_id() {
    let list = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (12)\n\
                ,,,,,Manual Posting\n    Points Possible,,,,,10.00\n\
                \"Lovelace, Ada\",41,007,ada,7b,9\n\"Hopper, Grace\",42,,grace,7b,\n\
                \"Student, Test\",43,,5f3a,7b,\n";
    assert_eq!(class(list), ["007=Lovelace, Ada", "42=Hopper, Grace"]);
}

#[test]
fn names_may_be_shared_or_long_and_ids_may_be_missing() {
    assert_eq!(class("id,name\n7,Sam\n007,Sam\n,Sam\n"), ["7=Sam", "007=Sam", "=Sam"]);
    assert_eq!(class("é".repeat(5000)), [format!("={}", "é".repeat(MAX_CHARS))]);
}

#[test]
fn what_is_ambiguous_is_refused_by_its_line() {
    let too_many = "Sam\n".repeat(MAX_STUDENTS + 1);
    let cases: [(&[u8], &str); 17] = [
        (b"id,name\n\n7,Ada\n8,Al\n\n\n7,Grace\n", "lines 3 and 7 have the same id, \"7\""),
        (b"sep=;\nid;name\n7;\n", "line 3: the id \"7\" has no name"),
        (b"id,name\n7,Lovelace, Ada\n", "line 2: this has 3 cells under 2 headings"),
        (b"id,name,note\n7,Ada,\"late\n8,Grace,\n", "line 2: a quote"),
        (b"name,id,Name\nAda,7,Al\n", "line 1: columns 1 and 3"),
        (b"id,name\n1.23457E+11,Ada\n", "line 2: a spreadsheet has rounded"),
        (b"\n007,Ada\n008,Grace\n", "line 2: this has several columns"),
        (b"Kid,Form\nAda Lovelace,Red\n", "line 1: this has several columns"),
        (b"Ada, Grace, Alan", "line 1: this has several columns"),
        (b"id, name\n7, \"Ada\"\n", "line 2: a quote (\") counts only at the start"),
        (b"ID\n007\n", "line 1: this list has only ids"),
        (b"name\n\"Ada\nLovelace\"\n", "line 2: a quote"),
        (b"%PDF-1.7", "save the list as CSV"),
        (b"id,name\n", "no students"),
        (b"", "no students"),
        (too_many.as_bytes(), "5001 students"),
        (&vec![b'a'; MAX_FILE_BYTES + 1], "over 1 MiB"),
    ];
    for (list, cause) in cases {
        let error = refusal(list, "", "").to_string();
        assert!(error.contains(cause), "{cause:?} is not in {error:?}");
    }
}

#[test]
fn lists_from_school_systems_give_their_students_and_nobody_else() {
    let cases: [(&str, &[&str]); 8] = [
        ("brightspace", &["#001001=Ada Lovel", "#001002=Ben Okoro"]),
        ("brightspace-no-id", &["#001001=Ada Lovel", "=Ben Okoro", "=Cara Singh"]),
        ("canvas-split-names", &["S1001=Ada Lovel", "S1002=Ben Okoro"]),
        ("google-classroom", &["=Ada Lovel", "=Ben Okoro"]),
        ("moodle-fr", &["1001=Zoé Martin", "1002=Léo Petit"]),
        ("moodle-pt", &["1001=Ana Souza", "1002=Ana Lima", "1003=João Reis"]),
        ("oneroster", &["1001=Ada Lovel"]),
        ("teams-attendance", &["=Ada Lovel", "=Ben Okoro"]),
    ];
    for (file, students) in cases {
        assert_eq!(class(sample(file)), students, "{file}");
    }
}

#[test]
fn a_list_that_cannot_be_told_asks_for_its_columns_and_then_reads() {
    let nicknames = "login,name\nlovel-ada,Ada L\nokoro-ben,\n";
    let cases: [(Vec<u8>, &str, &str, &str, &str); 6] = [
        (sample("sims"), "2 \"Legal Surname\"", "preferred forename,4", "", "001001=Ada Lovel"),
        (sample("github-classroom"), "1 \"identifier\"", "identifier", "", "=Lovel, Ada"),
        (nicknames.into(), "line 3: this looks like a student", "login", "", "=lovel-ada"),
        ("Klasa 7b\nImię;Nr\nAda;7\n".into(), "1 \"Imię\", 2 \"Nr\"", "Imię", "Nr", "7=Ada"),
        ("007,Ada\n008,Grace\n".into(), "2 \"Ada\"", "2", "1", "007=Ada"),
        ("name,id,Name\nAda,7,Al\n".into(), "columns 1 and 3", "3", "none", "=Al"),
    ];
    for (list, shown, name, id, first) in cases {
        let why = refusal(&list, "", "");
        assert_eq!(why.question, Some(Question::Columns));
        assert!(explained(&why).contains(shown), "{why}");
        assert_eq!(class_by(&list, name, id)[0], first);
    }
    assert_eq!(class_by(sample("github-classroom"), "identifier", "").len(), 4);
    assert_eq!(class_by("Élève\nLovel, Ada\n", "eleve", ""), ["=Lovel, Ada"]);
}

#[test]
fn a_column_that_is_not_there_is_refused() {
    for (list, name, id) in [
        ("id,name\n7,Ada", "Kid", ""),
        ("id,name\n7,Ada", "", "3"),
        ("id,name\n7,Ada", "0", ""),
        ("Ada", "Kid", ""),
    ] {
        assert!(refusal(list, name, id).to_string().contains("there is no column"), "{name} {id}");
    }
}

#[test]
fn a_student_who_lacks_some_cells_is_still_a_student() {
    for list in [
        "id,name,email\n1,Ada Lovel,a@example.org\n,Cher,\n",
        "first name,last name\nAda,Lovel\nCher,\n",
        "first name,last name,id,email\nAda,Lovel,1,a@example.org\nCher,,2,\n",
        "name,identifies as\nAda Lovel,girl\nCher,girl\n",
        "no.,name\n1,Ada Lovel\n2,Cher\n3,\n",
        "name,role\nAda Lovel,Captain\nCher,\n",
        "student,form\nPupil 1,7b\nCher,7b\n",
    ] {
        let class = class(list);
        assert!(class.len() == 2 && class[1].ends_with("=Cher"), "{list} gave {class:?}");
    }
}

#[test]
fn a_list_with_half_of_each_name_asks_for_its_columns() {
    for list in [
        sample("half-a-name"),
        "Prénoms;Nom;ID\nLéa;Morel;1\nHugo;Morel;2\n".into(),
        "First name,Family\nLéa,Morel\nHugo,Morel\n".into(),
    ] {
        let why = refusal(&list, "", "");
        assert!(why.to_string().contains("only half of each name"), "{why}");
        assert_eq!(why.question, Some(Question::Columns));
        assert_eq!(class_by(&list, "1,2", "none").last().unwrap(), "=Hugo Morel");
    }
    // These have nothing else to choose.
    assert_eq!(class("First name\nLéa\n"), ["=Léa"]);
    assert_eq!(class("id,first name\n1,Léa\n"), ["1=Léa"]);
    assert_eq!(class("name,form,email\nLéa,7b,l@example.org\n"), ["=Léa"]);
}

#[test]
fn a_first_row_that_is_no_known_heading_is_pointed_out_and_can_be_left_out() {
    let list = "ФИО\nИванова Анна\nПетров Борис\n";
    assert_eq!(description(list)[2], "It has no known heading, so \"ФИО\" is a student too.");
    let skipping = Choice { skip_first_row: Some(true), ..Choice::default() };
    for list in [list, "Name\nИванова Анна\nПетров Борис\n"] {
        let entries = read(list.as_bytes(), &skipping).unwrap().entries;
        let names: Vec<_> = entries.iter().map(|entry| &entry.name).collect();
        assert_eq!(names, ["Иванова Анна", "Петров Борис"]);
    }
}

#[test]
fn a_table_whose_first_row_may_be_a_heading_is_not_enrolled_on_a_guess() {
    let list = "Nr,Uczeń\n1,Ada\n2,Bo\n";
    for id in ["", "1"] {
        let why = refusal(list, "2", id);
        assert_eq!(why.question, Some(Question::FirstRow));
        assert!(explained(&why).contains("\"Uczeń\", may be a heading"), "{why}");
    }
    for (skips, students) in [(true, 2), (false, 3)] {
        let chosen = Choice { skip_first_row: Some(skips), ..choice("2", "") };
        assert_eq!(read(list.as_bytes(), &chosen).unwrap().entries.len(), students);
    }
    assert_eq!(class_by("1,Ada\n2,Bo\n", "2", "1"), ["1=Ada", "2=Bo"]);
    assert_eq!(class_by("Ada\nBo\n", "1", ""), ["=Ada", "=Bo"]);
}

#[test]
fn a_list_says_how_it_was_read() {
    assert_eq!(
        description(sample("teams-attendance"))[..3],
        [
            "Names are from \"Name\", and there are no ids.",
            "It lists \"Ada Lovel\" and \"Ben Okoro\".",
            "The text is read as UTF-16LE.",
        ]
    );
    let list =
        "Class 7b\nFirst,Last,ID,Email\nDate,,,1 Sep\nAda,Lovel,1,a@x\nZoë,Lee,2,z@x\nAl,Day,,\n";
    assert_eq!(
        description(list),
        [
            "Names are from \"First\" and \"Last\", and ids from \"ID\".",
            "It lists \"Zoë Lee\" (id 2), \"Ada Lovel\" (id 1) and 1 more.",
            "Line 1, \"Class 7b\", is passed over, with all that is above the headings.",
            "Line 3, \"Date, 1 Sep\", is passed over: every student has \"ID\", and it has none.",
            "Line 6, \"Al, Day\", is taken as a student, though it lacks what the others have.",
        ]
    );
    let many = description(format!("name,mark\nAda,1\n{}", ",2\n".repeat(500)));
    assert_eq!((many.len(), &*many[12]), (13, "490 more lines are passed over."));
}

proptest! {
    #[test]
    fn any_bytes_give_a_sound_class_or_a_refusal(
        bytes in any::<Vec<u8>>(),
        text in "(sep=|id|name|first|last|Student|[,;\t\"'\n\r =]|[a-c0-2]|é|\u{301}|\u{1b}){0,40}",
    ) {
        properties::roster(&bytes);
        properties::roster(text.as_bytes());
    }

    #[test]
    fn a_class_written_as_csv_reads_back(
        names in prop::collection::vec("[A-Zé李][a-z,;\"']{0,6}( [a-z0-9]{1,4})?", 1..8),
        separator in prop::sample::select(&b"\t;,"[..]),
    ) {
        let mut csv = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        csv.write_record(["Name", "ID"]).unwrap();
        let mut expected = Vec::new();
        for (id, name) in names.iter().enumerate() {
            csv.write_record([name, &format!("{id:03}")]).unwrap();
            expected.push(format!("{id:03}={name}"));
        }
        prop_assert_eq!(class(csv.into_inner().unwrap()), expected);
    }
}
