//! The settings file: TOML with one top-level key per setting.

use super::{KEYS, Settings, SettingsError, find_key};
use crate::text::{decode_file, printable, read_small_file};
use std::path::Path;

impl Settings {
    /// Applies every setting in a TOML file.
    pub fn load(&mut self, path: &Path) -> Result<(), SettingsError> {
        let wrong = |why: String| SettingsError(printable(&format!("{}: {why}", path.display())));
        let bytes = read_small_file(path)
            .map_err(|why| {
                wrong(format!("cannot read this settings file ({why}); check the path"))
            })?
            .ok_or_else(|| {
                wrong("this is over 1 MB, too large for a settings file; check the path".into())
            })?;
        let text = decode_file(&bytes).map_err(|why| wrong(why.to_string()))?;
        self.apply_toml(&text).map_err(wrong)
    }

    fn apply_toml(&mut self, text: &str) -> Result<(), String> {
        let table = read_table(text)?;
        for (name, value) in &table {
            let key = find_key(name).map_err(|why| why.0)?;
            let typed = as_typed(value)
                .ok_or_else(|| format!("{name}: write one string, number, true or false"))?;
            self.set_from(name, key, &typed).map_err(|why| why.0)?;
        }
        Ok(())
    }

    /// The settings as canonical TOML, which reads back. The teacher's token is left out.
    pub fn to_toml(&self) -> String {
        let lines =
            KEYS.iter().filter_map(|key| Some(format!("{} = {}\n", key.name, (key.get)(self)?)));
        lines.collect()
    }
}

/// The parser's own report quotes the line, which may hold the teacher's token, so it is reworded.
fn read_table(text: &str) -> Result<toml::Table, String> {
    text.parse().map_err(|why: toml::de::Error| {
        let at = why.span().map_or(0, |span| span.start);
        let line = text.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1;
        let written = text.lines().nth(line - 1).unwrap_or_default();
        let key = written.split_once('=').and_then(|(name, _)| find_key(name.trim()).ok());
        let key = key.map(|key| format!(" ({})", key.name)).unwrap_or_default();
        format!("line {line}{key}: {}; {}", why.message(), cure_for(written))
    })
}

/// Text that is copied from a web page brings the first two of these with it.
fn cure_for(line: &str) -> &'static str {
    if line.starts_with("```") {
        "delete this line of backticks, and the one at the end"
    } else if line.contains('\u{a0}') {
        "the line has a no-break space, so type its spaces again"
    } else {
        "write each setting once, with straight quotes: think_delay = \"500ms\""
    }
}

/// A TOML value as it would be typed after a flag.
pub(super) fn as_typed(value: &toml::Value) -> Option<String> {
    use toml::Value::{Boolean, Float, Integer, String};
    match value {
        String(text) => Some(text.clone()),
        Integer(_) | Float(_) | Boolean(_) => Some(value.to_string()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn printed_settings_read_back() {
        let mut settings = Settings::default();
        let text = "think_delay = 1.5\nchip = '\"'\ngame = 'CHIPS 7 7'\nweb = 8080\n\
                    seed = '18446744073709551615'\ndb = 'C:\\a b.db'\nidle_timeout = '365d'";
        settings.apply_toml(text).unwrap();
        let mut again = Settings::default();
        again.apply_toml(&settings.to_toml()).unwrap();
        assert_eq!(again, settings);
        assert_ne!(again, Settings::default());
    }

    #[test]
    fn errors_name_the_cause_and_never_the_token() {
        for (text, expected) in [
            ("think-delay = 1", "did you mean think_delay?"),
            ("[server]\nlisten = 1", "top-level keys"),
            ("think_delay = -1", "think_delay: \"-1\" is negative"),
            ("\nthink_delay = 500ms", "line 2 (think_delay)"),
            ("```toml\nhints = false\n```", "delete this line of backticks"),
            ("hints\u{a0}= false", "no-break space"),
            ("game = ['chips']", "game: write one string"),
            ("teacher_token = hunter2", "line 1 (teacher_token)"),
            ("teacher_token: hunter2==", "line 1"),
            ("teacher_token = 'hunter2 x'", "a token may hold only"),
        ] {
            let error = Settings::default().apply_toml(text).unwrap_err();
            assert!(error.contains(expected) && !error.contains("hunter2"), "{error}");
        }
    }
}
