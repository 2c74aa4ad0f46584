//! No name is enrolled on a guess at its encoding.

use super::*;

fn in_encoding(label: &str) -> Choice {
    Choice { encoding: Some(label.to_owned().try_into().unwrap()), ..Choice::default() }
}

fn names(list: ClassList) -> Vec<String> {
    list.entries.into_iter().map(|entry| entry.name).collect()
}

#[test]
fn text_that_is_not_unicode_is_previewed_under_a_guess_and_read_once_that_is_accepted() {
    for (file, guess, first) in [
        ("cp1250", "windows-1250", "Łucja Wąs"),
        ("cp1251", "windows-1251", "Анна Петрова"),
        ("sjis", "Shift_JIS", "山田 花子"),
    ] {
        let bytes = sample(file);
        let previewed = preview(&bytes, &Choice::default()).unwrap();
        assert!(previewed.reading.is_guess);
        assert_eq!(previewed.reading.encoding, guess);

        let message = explained(&refusal(&bytes, "", ""));
        assert!(message.contains(first), "{message}");
        assert!(message.contains(&format!("add encoding={guess}.")), "{message}");
        assert_eq!(names(read(&bytes, &in_encoding(guess)).unwrap()), names(previewed));
    }
}

#[test]
fn no_list_in_an_old_encoding_is_read_without_being_asked_about() {
    let western = encoding_rs::WINDOWS_1252.encode("Ben Okoro\nZoë O’Neil\n").0.into_owned();
    let joined_from_two = b"Zo\xc3\xab\nZo\xeb\n".to_vec();
    // In code page 850 this is Adrián, and in most others its fifth byte is a space.
    let looks_like_ascii = b"Adri\xa0n\n".to_vec();
    for bytes in [sample("mac-roman"), sample("cp850"), western, joined_from_two, looks_like_ascii]
    {
        let question = refusal(&bytes, "", "").question;
        assert!(matches!(question, Some(Question::ConfirmEncoding | Question::OtherEncoding)));
    }
    assert_eq!(
        names(read(&sample("mac-roman"), &in_encoding("macintosh")).unwrap())[1],
        "Zoë Müller"
    );
}

#[test]
fn a_letter_that_cannot_be_read_is_never_dropped_from_a_name() {
    let why = read(&sample("cp850"), &in_encoding("windows-1252")).err().unwrap();
    assert!(why.to_string().starts_with("line 3: \"Zo‰ M\u{fffd}ller\""), "{why}");
    assert!(refusal("Ada\nJos\u{fffd}\n", "", "").to_string().starts_with("line 2: "));
}

#[test]
fn an_encoding_that_is_chosen_is_used_unless_the_list_is_unicode() {
    for saved in [&b"Ji\xf8\xed"[..], "Jiří".as_bytes()] {
        assert_eq!(names(read(saved, &in_encoding("cp1250")).unwrap()), ["Jiří"]);
    }
}

#[test]
fn utf_16_without_its_mark_is_read_only_if_it_is_named() {
    let saved: Vec<_> = "Ada\nBen\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(refusal(&saved, "", "").to_string().contains("save the list as CSV UTF-8"));
    assert_eq!(names(read(&saved, &in_encoding("utf-16le")).unwrap()), ["Ada", "Ben"]);
}
