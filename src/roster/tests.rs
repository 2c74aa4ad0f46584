use super::*;
use proptest::prelude::*;

/// Each student as `id=name`.
#[track_caller]
fn class(list: impl AsRef<[u8]>) -> Vec<String> {
    let entries = read(list.as_ref()).unwrap().into_iter();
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
        "id, name\n007, \"Zoë O’Neil\"\nid, name\n8, \"Ada\nLovelace\"\n",
        "id,name\n=\"007\",Zoë O’Neil\n'8,Ada Lovelace\n",
        "\"First name\",\"Last name\",\"ID number\",\"Email address\"\n\
         Zoë,O’Neil,007,z@example.org\nAda,Lovelace,8,a@example.org\n",
        "```csv\nname,id,mark\nZoë O’Neil,007,1\nAda Lovelace,8,2\nTotal,,3\n```\n",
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
            encoding_rs::WINDOWS_1252.encode(list).0.into_owned(),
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
        (b"Zo\xc3\xab\nZo\xeb\n", "line 2 is not UTF-8"),
        (b"ID\n007\n", "line 1: this list has only ids"),
        (b"name\n\"Ada\nLovelace\"\n", "line 2: a quote"),
        (b"PK\x03\x04", "save the list as CSV"),
        (b"id,name\n", "no students"),
        (b"", "no students"),
        (too_many.as_bytes(), "5001 students"),
        (&vec![b'a'; MAX_FILE_BYTES + 1], "over 1 MiB"),
    ];
    for (list, cause) in cases {
        let error = read(list).unwrap_err().to_string();
        assert!(error.contains(cause), "{cause:?} is not in {error:?}");
    }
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
        separator in prop::sample::select(&SEPARATORS[..]),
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
