//! Reads the handout's sentences from a file's `[says]` table.

use super::cue::Cue;
use super::description::{Assignment, Opponent};
use super::mistake::{Mistake, Value, mistake, read_text};
use super::sentence::{Sentence, Values, in_braces, letters_and_digits};
use strum::VariantArray;

impl Assignment {
    pub(super) fn read_says(&mut self, says: &Value, has_sizes: bool) -> Result<(), Mistake> {
        let not_a_table = || mistake(says, "write [says] on a line, with the sentences under it");
        let table = says.get_ref().as_table().ok_or_else(not_a_table)?;
        let asks_size = table.contains_key("ask_size");
        for &cue in Cue::VARIANTS {
            let Some(value) = table.get(cue.to_string().as_str()) else { continue };
            if let Some(cure) = self.cure_if_never_said(cue, has_sizes, asks_size) {
                return Err(mistake(value, format!("{cue} would never be said; {cure}")));
            }
            let sentence = read_sentence(cue, read_text(&cue.to_string(), value)?, asks_size);
            let sentence = sentence.map_err(|why| mistake(value, format!("{cue} {why}")))?;
            self.says.insert(cue, sentence);
            if let Some(twin) = self.twin_of(cue) {
                let why = format!(
                    "a grader could not tell {twin} from {cue}; give them different words \
                     (case, spacing and punctuation do not count)"
                );
                return Err(mistake(value, why));
            }
        }
        Ok(())
    }

    fn cure_if_never_said(&self, cue: Cue, has_sizes: bool, asks_size: bool) -> Option<&str> {
        let is_for_two = self.opponent == Opponent::Person;
        match cue {
            Cue::AskSize if !has_sizes => {
                Some("remove it, or move the size from game to sizes = [10, 100]")
            }
            Cue::BadSize if !asks_size => Some("remove it, or add ask_size"),
            Cue::Verdict if !is_for_two => {
                Some("with a computer, give player_wins and computer_wins")
            }
            Cue::ComputerMove | Cue::PlayerWins | Cue::ComputerWins if is_for_two => {
                Some("remove it, or make opponent \"perfect\" or \"any\"")
            }
            _ => None,
        }
    }

    /// An earlier sentence that reads the same as this one, though it must mean something else.
    fn twin_of(&self, cue: Cue) -> Option<Cue> {
        let words = |cue| self.text(cue, &Values::default()).map(|it| letters_and_digits(&it));
        let must_differ = |other: Cue| other != cue && (cue.reports_play() || other.reports_play());
        self.cues().find(|&other| must_differ(other) && words(other) == words(cue))
    }
}

fn read_sentence(cue: Cue, text: &str, asks_size: bool) -> Result<Sentence, String> {
    // A welcome comes before the size is asked for.
    let known = if cue == Cue::Welcome && asks_size { &[] } else { cue.placeholders() };
    let sentence = Sentence::parse(text, known)?;
    let needed = cue.needed_placeholders();
    if needed.is_empty() || needed.iter().any(|&placeholder| sentence.shows(placeholder)) {
        return Ok(sentence);
    }
    Err(format!("must show {}, as in: {}", in_braces(needed).join(" or "), cue.example()))
}
