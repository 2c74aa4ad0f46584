//! Lists that are `.xlsx` and `.ods` files.

use super::*;
use std::io::{Cursor, Write};
use zip::write::{SimpleFileOptions, ZipWriter};

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        let quickly = SimpleFileOptions::default().compression_level(Some(2));
        archive.start_file(*name, quickly).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn open_document(rows: &str) -> Vec<u8> {
    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &format!("<table:table table:name=\"7b\">{rows}</table:table>")),
    ])
}

fn row(rows: u32, columns: u32, text: &str) -> String {
    format!(
        "<table:table-row table:number-rows-repeated=\"{rows}\">\
         <table:table-cell office:value-type=\"string\" table:number-columns-repeated=\"{columns}\">\
         <text:p>{text}</text:p></table:table-cell></table:table-row>"
    )
}

/// Each has a title, an empty column and an empty row. The first has an empty sheet, a hidden one,
/// a formula and a padded number too, and the second ends with a million empty rows.
#[test]
fn a_workbook_gives_the_class_that_it_shows() {
    for file in ["class.xlsx", "class.ods"] {
        let bytes = fixture(file);
        assert_eq!(class(&bytes), ["007=Zoë O’Neil", "123456789012=Lovelace, Ada"], "{file}");
        assert_eq!(description(&bytes)[2], "The list is the sheet \"7b\".");
    }
}

#[test]
fn a_workbook_with_several_classes_asks_for_its_sheet() {
    let bytes = fixture("two-classes.xlsx");
    let on_sheet =
        |sheet: &str| read(&bytes, &Choice { sheet: Some(sheet.into()), ..Choice::default() });
    let message = explained(&refusal(&bytes, "", ""));
    assert!(message.ends_with("1 \"7a\", 2 \"7b\". Choose one with sheet=SHEET"), "{message}");
    for sheet in ["7B", "2"] {
        let entries = on_sheet(sheet).unwrap().entries;
        assert_eq!([&entries[0].name, &entries[1].name], ["Okoro,Ben", "Jiří \"Jirka\" Novák"]);
    }
    assert_eq!(on_sheet("8a").err().unwrap().question, Some(Question::Sheet));
}

#[test]
fn an_id_whose_zeros_are_only_a_format_is_never_read_without_them() {
    let list = |shown: &str| {
        let headings = row(1, 1, "id").replace("</table:table-row>", &name_cell("name"));
        open_document(&format!(
            "{headings}<table:table-row>\
             <table:table-cell office:value-type=\"float\" office:value=\"7\">\
             <text:p>{shown}</text:p></table:table-cell>{}",
            name_cell("Sam Lee")
        ))
    };
    assert_eq!(class(list("7")), ["7=Sam Lee"]);
    let message = refusal(list("007"), "", "").to_string();
    assert!(message.contains("\"007\" is a number whose zeros"), "{message}");
}

/// The last cell of a row, and the row's end.
fn name_cell(text: &str) -> String {
    format!(
        "<table:table-cell office:value-type=\"string\"><text:p>{text}</text:p></table:table-cell>\
         </table:table-row>"
    )
}

#[test]
fn a_small_workbook_that_stands_for_a_huge_one_is_refused() {
    assert_eq!(class(open_document(&row(2, 1, "Sam"))), ["=Sam", "=Sam"]);
    let empty_rows = "<table:table-row table:number-rows-repeated=\"1000000\"/>";
    let spaces = row(1, 1, "<text:s text:c=\"32000\"/>");
    for bytes in [
        zipped(&[("xl/workbook.xml", &" ".repeat(33 << 20))]),
        open_document(&row(10_000, 10_000, "Sam")),
        open_document(&row(100_000, 1, &"Sam".repeat(1_000))),
        open_document(&[&row(1, 90, "Sam"), empty_rows, &row(1, 1, "Sam")].concat()),
        open_document(&spaces.repeat(2_000)),
    ] {
        let message = refusal(bytes, "", "").to_string();
        assert!(message.contains("holds too much"), "{message}");
    }
}

#[test]
fn another_archive_or_half_a_workbook_is_refused() {
    let document = zipped(&[("word/document.xml", "<w:document/>")]);
    assert!(refusal(document, "", "").to_string().contains("save the list as CSV"));
    let whole = fixture("class.xlsx");
    let message = refusal(&whole[..whole.len() / 2], "", "").to_string();
    assert!(message.contains("cannot be read as a workbook"), "{message}");
}
