//! What Tab offers at the server's own terminal. It is all read from the table of commands.

use super::commands::{COMMANDS, Command, begun_by};
use crate::game::Kind;
use crate::game::practice::Skill;
use crate::hub::Hub;
use crate::text::printable;
use std::fs::DirEntry;
use std::path::Path;

pub struct Completions {
    /// The byte of the line from which each of the words would replace what is typed.
    pub start: usize,
    pub words: Vec<String>,
}

/// The ways to go on from `typed`, which is the line up to the cursor.
pub fn completions(hub: &Hub, typed: &str) -> Completions {
    let last_word = word_starts(typed).last().unwrap_or(0);
    let earlier = &typed[..last_word];
    let mut words = next_command_words(earlier);
    if let Some((command, argument)) = begun_by(earlier.trim_start()) {
        if takes_people(command) {
            let people = people(hub);
            let argument_start = earlier.trim_end().len().saturating_sub(argument.trim_end().len());
            // A real name has spaces in it, so it may have begun at an earlier word of the argument.
            let earlier_words = argument_start..last_word;
            for start in word_starts(typed).filter(|start| earlier_words.contains(start)) {
                let found = matching(typed, start, people.clone());
                if !found.words.is_empty() {
                    return found;
                }
            }
            words.extend(people);
        }
        if placeholders(command).any(|word| word == "FILE") {
            words.extend(paths_beside(&typed[last_word..]));
        }
        words.extend(argument_words(command));
    }
    matching(typed, last_word, words)
}

fn word_starts(typed: &str) -> impl Iterator<Item = usize> {
    let after_spaces = typed.match_indices(' ').map(|(space, _)| space + 1);
    std::iter::once(0).chain(after_spaces)
}

fn matching(typed: &str, start: usize, mut words: Vec<String>) -> Completions {
    let beginning = typed[start..].to_lowercase();
    words.retain(|word| word.to_lowercase().starts_with(&beginning));
    words.sort_unstable();
    words.dedup();
    Completions { start, words }
}

/// The next word of each command whose first words are `earlier`.
fn next_command_words(earlier: &str) -> Vec<String> {
    let next_word = |command: &Command| {
        let mut words = command.words();
        for typed in earlier.split_whitespace() {
            if !words.next()?.eq_ignore_ascii_case(typed) {
                return None;
            }
        }
        words.next().map(str::to_owned)
    };
    COMMANDS.iter().filter_map(next_word).collect()
}

fn placeholders(command: &Command) -> impl Iterator<Item = &'static str> {
    command.arguments().map(|argument| argument.trim_matches(['[', ']']))
}

fn takes_people(command: &Command) -> bool {
    // The name that follows `add` is that of somebody who is not here yet.
    command.words().next() != Some("add")
        && placeholders(command).any(|word| matches!(word, "NAME" | "GUEST" | "STUDENT"))
}

fn people(hub: &Hub) -> Vec<String> {
    let mut names = Vec::new();
    for row in hub.player_rows(true) {
        let who = row.entry.who;
        names.push(who.name.to_string());
        names.extend(who.real_name.map(|real_name| real_name.to_string()));
    }
    names
}

/// The paths in the folder that `typed` has named so far. A folder's path ends in a slash.
fn paths_beside(typed: &str) -> Vec<String> {
    let folder = &typed[..typed.rfind('/').map_or(0, |slash| slash + 1)];
    let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    let path_of = |entry: DirEntry| {
        let slash = if entry.path().is_dir() { "/" } else { "" };
        format!("{folder}{}{slash}", printable(&entry.file_name().to_string_lossy()))
    };
    entries.map(path_of).collect()
}

fn argument_words(command: &Command) -> Vec<String> {
    let mut words = Vec::new();
    for placeholder in placeholders(command) {
        match placeholder {
            "GAME" => words.extend(Kind::all().filter_map(|kind| kind.names().next())),
            "SKILL" => words.extend(Skill::ALL.map(Skill::name)),
            "WORD" if command.words().next() == Some("help") => {
                words.extend(COMMANDS.iter().filter_map(|command| command.words().next()));
            }
            word if word.starts_with(char::is_lowercase) => words.push(word),
            _ => {}
        }
    }
    words.into_iter().map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Settings;
    use crate::hub::PlayerHandle;
    use crate::room::TeacherAction;
    use std::sync::Arc;

    /// Each line that Tab could make of `typed`.
    fn completed(hub: &Hub, typed: &str) -> Vec<String> {
        let Completions { start, words } = completions(hub, typed);
        words.iter().map(|word| format!("{}{word}", &typed[..start])).collect()
    }

    #[tokio::test]
    async fn tab_completes_commands_games_skills_and_files() {
        let hub = Hub::new(Settings::default(), None);
        assert_eq!(completed(&hub, "unp"), ["unpause"]);
        assert_eq!(completed(&hub, "Hints o"), ["Hints off", "Hints on"]);
        assert_eq!(completed(&hub, "game s"), ["game squares", "game stones"]);
        assert_eq!(completed(&hub, "next r"), ["next round"]);
        assert_eq!(completed(&hub, "tournament 3 rounds f"), ["tournament 3 rounds fresh"]);
        assert_eq!(completed(&hub, "practice mi"), ["practice mirror", "practice misere"]);
        assert_eq!(completed(&hub, "help pod"), ["help podium"]);
        assert_eq!(completed(&hub, "roster conf"), ["roster config/"]);
        assert_eq!(completed(&hub, "export config/def"), ["export config/default.toml"]);
        assert_eq!(completed(&hub, "say é p"), [""; 0]);
    }

    #[tokio::test]
    async fn tab_completes_a_generated_name_and_a_real_name_of_several_words() {
        let hub = Arc::new(Hub::new(Settings::default(), None));
        let player = PlayerHandle::enter(hub.clone());
        let name = player.read(|_, name| Some(name)).unwrap();
        hub.teach(TeacherAction::Rename(name, "Zoë de Vries".to_owned())).unwrap();
        let whole = format!("remove {name}");
        assert_eq!(completed(&hub, &whole[..whole.len() - 1]), [whole]);
        assert_eq!(completed(&hub, "remove zoë"), ["remove Zoë de Vries"]);
        assert_eq!(completed(&hub, "remove Zoë de v"), ["remove Zoë de Vries"]);
        assert_eq!(completed(&hub, "merge 7 Zoë d"), ["merge 7 Zoë de Vries"]);
    }
}
