//! The two commands that touch the server's files: reading a class list, and saving the marks.

use super::step::Step;
use super::table::Table;
use super::words::{Outcome, WIDTH, number_of};
use crate::config::{TextEncoding, Value};
use crate::record::{self, Format, Grouping, OutputFile, Rooms, Runs, Selection};
use crate::room::{Room, TeacherError};
use crate::roster::{self, Choice, ClassList, RosterError, SKIP_FIRST_ROW};
use crate::text::{counted, fill, printable, printable_path};
use anyhow::{Context, anyhow, bail, ensure};
use std::path::{Path, PathBuf};

/// The options that may follow the path of a class list, as in `name=2 id=none`.
const OPTIONS: [&str; 5] = ["name", "id", "sheet", "encoding", "skip"];

/// Shows how a class list reads. Once that is confirmed, it adds the list's newcomers.
pub fn roster(step: &Step<'_>, argument: &str) -> Outcome {
    let hub = step.hub;
    ensure!(hub.settings.room.is_some(), TeacherError::NeedsNamedRoom);
    let (path, choice) = read_path_and_choice(argument)?;
    let is_records = hub.recorder.as_ref().is_some_and(|recorder| recorder.owns(&path));
    ensure!(!is_records, "That file is part of this room's records. Name a class list.");
    let explain = |why: RosterError| {
        let why = why.explain(|option, value| match (option, value) {
            (SKIP_FIRST_ROW, "true") => "skip=first".to_owned(),
            (SKIP_FIRST_ROW, _) => "skip=none".to_owned(),
            _ => format!("{option}={value}"),
        });
        anyhow!(printable(&format!("{}: {why}.", path.display())))
    };
    let bytes = roster::load(&path).map_err(explain)?;
    if !step.is_confirmed {
        return Ok(preview(step, &choice, &roster::preview(&bytes, &choice).map_err(explain)?));
    }
    let list = roster::read(&bytes, &choice).map_err(explain)?;
    let added = number_of(hub.enrol(list.entries)?, "student");
    Ok(format!(
        "Added: {added}\ncode NAME shows one code, and nimd codes --format slips prints them all"
    ))
}

fn preview(step: &Step<'_>, choice: &Choice, list: &ClassList) -> String {
    let compared = step.hub.read(|room| room.compare_with_roster(&list.entries));
    let mut table = Table::new(["Real name", "Id"]);
    for entry in &list.entries {
        table.push([entry.name.clone(), entry.id.clone().unwrap_or_default()]);
    }
    let mut lines = vec![table.draw_or("")];
    lines.extend(list.describe(&compared.removed).iter().map(|line| fill(line, WIDTH, 2)));
    if !list.reading.has_headings && choice.skip_first_row.is_none() {
        lines.push("If its first row is a heading, add: skip=first".to_owned());
    }
    let listed = number_of(list.entries.len(), "student");
    if compared.newcomers == 0 && compared.corrected == 0 {
        lines.push(format!("There is nothing to add: the roster has its {listed} already"));
        return lines.join("\n");
    }
    lines.push(format!(
        "Nothing is added yet. New to this room: {} of {listed}",
        compared.newcomers
    ));
    if compared.corrected > 0 {
        let students = number_of(compared.corrected, "student");
        lines.push(format!("It would correct the name or the id of {students}"));
    }
    // The command names each guess, so that a `yes` typed unseen enrols nobody on a guess.
    let mut command = step.line.trim().to_owned();
    if list.reading.is_guess {
        command += &format!(" encoding={}", list.reading.encoding);
    }
    if list.reading.is_first_row_in_doubt {
        command += " skip=none";
    }
    lines.push(Step { line: &command, ..*step }.how_to_go_on());
    lines.join("\n")
}

/// A path and a heading may have spaces in them, so each runs up to the next option.
fn read_path_and_choice(argument: &str) -> anyhow::Result<(PathBuf, Choice)> {
    let mut choice = Choice::default();
    let mut rest = argument;
    while let Some((before, option, value)) = split_last_option(rest) {
        let value = unquoted(value).to_owned();
        match option {
            "name" => choice.name = Some(value),
            "id" => choice.id = Some(value),
            "sheet" => choice.sheet = Some(value),
            "encoding" => {
                choice.encoding = Some(TextEncoding::read(&value).map_err(|why| anyhow!(why))?);
            }
            _ if value == "first" || value == "none" => {
                // The options are read from the end, so one that was added later wins.
                choice.skip_first_row.get_or_insert(value == "first");
            }
            _ => bail!("Type skip=first to leave the first row out, or skip=none to keep it."),
        }
        rest = before;
    }
    Ok((read_path(rest), choice))
}

/// What comes before the last `option=value`, the option, and the value.
fn split_last_option(text: &str) -> Option<(&str, &'static str, &str)> {
    let places =
        OPTIONS.iter().filter_map(|&option| Some((text.rfind(&format!(" {option}="))?, option)));
    let (at, option) = places.max()?;
    let (before, setting) = text.split_at(at);
    let (_, value) = setting.split_once('=')?;
    Some((before, option, value))
}

/// Takes `~/`, and the quotes that a terminal puts around a file which is dragged onto it.
fn read_path(typed: &str) -> PathBuf {
    let typed = unquoted(typed);
    match (typed.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(typed),
    }
}

fn unquoted(typed: &str) -> &str {
    let typed = typed.trim();
    let within = |quote| typed.strip_prefix(quote)?.strip_suffix(quote);
    within('"').or_else(|| within('\'')).unwrap_or(typed)
}

/// Saves a row for each student, or with no roster for each player.
pub fn export(step: &Step<'_>, argument: &str) -> Outcome {
    let hub = step.hub;
    let no_records = "There are no records. Start nimd with --classroom, --room or --db.";
    let recorder = hub.recorder.as_ref().context(no_records)?;
    let path = read_path(argument);
    let shown_path = printable_path(&path);
    let format = format_for(&path)?;
    ensure!(!recorder.owns(&path), "{shown_path} is part of the records. Name another file.");
    let is_class_list = hub.settings.roster.iter().any(|list| record::belongs_to(&path, list));
    ensure!(!is_class_list, "{shown_path} is the class list. Name another file.");
    let inputs = [&recorder.path].into_iter().chain(&hub.settings.roster);
    let output = OutputFile::check(&path, inputs)?;
    ensure!(
        step.is_confirmed || !path.is_file(),
        "That would replace the file {shown_path}. {}",
        step.how_to_go_on()
    );

    let (by, noun) = if hub.read(Room::has_roster) {
        (Grouping::Student, "student")
    } else {
        (Grouping::Player, "player")
    };
    let selection = match &recorder.room {
        Some(room) => Selection { rooms: Rooms::Named(room.clone()), ..Selection::default() },
        None => Selection { runs: Some(Runs::One(recorder.run)), ..Selection::default() },
    };
    hub.save_and_wait();
    let sheet = record::export(&recorder.path, by, selection, false, format)?;
    let note = sheet.note_on_guests()?;
    let rows = output.write_with(|file| sheet.write(file))?;
    let rows = counted(rows, "row");
    let mut lines = vec![format!("Saved: {rows} in {shown_path}, one for each {noun}")];
    lines.extend(note.map(|note| fill(&note, WIDTH, 2)));
    lines.extend(recorder.health().why.map(|why| format!("Warning: {why}")));
    Ok(lines.join("\n"))
}

fn format_for(path: &Path) -> anyhow::Result<Format> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    match extension.to_str() {
        Some("json") => Ok(Format::Json),
        Some("xlsx" | "xls" | "ods") => {
            bail!("The marks are saved as CSV, which a spreadsheet opens. End the name in .csv.")
        }
        _ => Ok(Format::Csv),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Settings;
    use crate::hub::Hub;
    use crate::record::Recorder;
    use std::fs;

    fn room_in(folder: &tempfile::TempDir) -> Hub {
        let mut settings = Settings::default();
        settings.set("room", "7b").unwrap();
        let (recorder, _) = Recorder::start(&settings, &folder.path().join("nimd.db")).unwrap();
        Hub::new(settings, Some(recorder))
    }

    #[test]
    fn options_follow_a_path_and_either_may_have_spaces() {
        let typed = "'my list.csv' id=Student number name=\"First name,Last name\" skip=first";
        let (path, choice) = read_path_and_choice(typed).unwrap();
        assert_eq!(path, PathBuf::from("my list.csv"));
        assert_eq!(choice.id.as_deref(), Some("Student number"));
        assert_eq!(choice.name.as_deref(), Some("First name,Last name"));
        assert_eq!(choice.skip_first_row, Some(true));
    }

    #[test]
    fn a_list_is_shown_first_and_nobody_is_enrolled_on_a_guess() {
        let folder = tempfile::tempdir().unwrap();
        let hub = room_in(&folder);
        let path = folder.path().join("7b.csv").display().to_string();
        fs::write(&path, b"id,name\n7,Zo\xeb M\xfcller\n8,Jos\xe9 Garc\xeda\n").unwrap();
        let line = format!("roster {path}");
        let asked = Step { hub: &hub, line: &line, is_confirmed: false };
        let confirmed = Step { is_confirmed: true, ..asked };

        let shown = roster(&asked, &path).unwrap();
        assert!(shown.contains("Zoë Müller") && shown.contains("2 of 2 students"), "{shown}");
        assert!(roster(&confirmed, &path).is_err());
        assert!(!hub.read(Room::has_roster));

        let (_, go_on) = shown.split_once("To go on, type: roster ").unwrap();
        let added = roster(&confirmed, go_on.strip_suffix(" yes").unwrap()).unwrap();
        assert!(added.starts_with("Added: 2 students"), "{added}");
    }

    #[test]
    fn the_servers_own_records_are_not_opened_as_a_list() {
        let folder = tempfile::tempdir().unwrap();
        let hub = room_in(&folder);
        let asked = Step { hub: &hub, line: "roster", is_confirmed: false };
        for file in ["nimd.db", "nimd.db-shm"] {
            let path = folder.path().canonicalize().unwrap().join(file).display().to_string();
            assert!(roster(&asked, &path).unwrap_err().to_string().contains("room's records"));
        }
    }

    #[test]
    fn marks_replace_a_file_only_when_confirmed_and_never_the_records() {
        let folder = tempfile::tempdir().unwrap();
        let hub = room_in(&folder);
        hub.enrol(vec![roster::Entry::new(None, "Ada Lovelace")]).unwrap();
        let path = folder.path().join("marks.csv").display().to_string();
        fs::write(&path, "last week").unwrap();
        let asked = Step { hub: &hub, line: "export marks.csv", is_confirmed: false };
        let confirmed = Step { is_confirmed: true, ..asked };

        assert!(export(&asked, &path).unwrap_err().to_string().contains("would replace"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "last week");
        assert!(export(&confirmed, &path).unwrap().starts_with("Saved: 1 row"));
        assert!(fs::read_to_string(&path).unwrap().contains("Ada Lovelace"));
        let records = folder.path().join("nimd.db").display().to_string();
        let refusal = export(&confirmed, &records).unwrap_err().to_string();
        assert!(refusal.contains("nimd.db is part of the records"), "{refusal}");
    }

    #[test]
    fn marks_never_replace_the_class_list() {
        let folder = tempfile::tempdir().unwrap();
        let list = folder.path().canonicalize().unwrap().join("7b.csv");
        fs::write(&list, "Ada").unwrap();
        let settings = Settings { roster: Some(list.clone()), ..Settings::default() };
        let (recorder, _) = Recorder::start(&settings, &folder.path().join("nimd.db")).unwrap();
        let hub = Hub::new(settings, Some(recorder));
        let confirmed = Step { hub: &hub, line: "export", is_confirmed: true };
        let refusal = export(&confirmed, &list.display().to_string()).unwrap_err().to_string();
        assert!(refusal.contains("7b.csv is the class list"), "{refusal}");
    }

    #[test]
    fn a_preview_offers_to_go_on_only_if_that_would_change_something() {
        let folder = tempfile::tempdir().unwrap();
        let hub = room_in(&folder);
        let path = folder.path().join("7b.csv").display().to_string();
        let typed = format!("{path} name=2 id=1");
        let line = format!("roster {typed}");
        let asked = Step { hub: &hub, line: &line, is_confirmed: false };
        let confirmed = Step { is_confirmed: true, ..asked };

        fs::write(&path, "ada,Ada\nbo,Bo\n").unwrap();
        assert!(roster(&asked, &typed).unwrap().ends_with(" skip=none yes"));
        assert!(roster(&confirmed, &typed).unwrap_err().to_string().contains("add skip=first"));
        roster(&confirmed, &format!("{typed} skip=none")).unwrap();
        assert!(roster(&asked, &typed).unwrap().ends_with("has its 2 students already"));

        fs::write(&path, "ada,Ada King\nbo,Bo\n").unwrap();
        let shown = roster(&asked, &typed).unwrap();
        assert!(shown.contains("the id of 1 student\nTo go on"), "{shown}");
    }
}
