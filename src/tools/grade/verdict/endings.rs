//! Compares the endings of all of one program's games.

use super::english::winners_in;
use crate::assignment::letters_and_digits;
use crate::game::Side;
use crate::tools::grade::check::Check;
use crate::tools::grade::fault::{Fault, Grounds, Suspect};
use crate::tools::grade::finding::Finding;
use crate::tools::grade::played::{Ending, Played, PlayedCase, Round, games_of};
use crate::tools::grade::reading::shape_of;
use crate::tools::grade::rulebook::Rulebook;
use crate::tools::program::clip;
use std::collections::BTreeSet;

/// What one game's last lines say about its winner.
enum Said {
    Right,
    /// This line names the wrong winner.
    Wrong(String),
    /// Every line also comes in the middle of a game.
    Nothing,
    /// These lines come only at an end, and their words cannot be read.
    Unread(String),
    /// These lines seem to name the wrong winner, or both.
    Muddled(String),
}

/// An ending that no bad answer or earlier fault can have disturbed.
struct CleanEnding<'a> {
    winner: Side,
    said: &'a Said,
}

/// Adds the check of the winner to each game that was played to its end.
pub fn judge_endings(rulebook: &Rulebook, cases: &mut [PlayedCase]) {
    let midgame: BTreeSet<_> = games_of(cases).flat_map(|game| &game.midgame_shapes).collect();
    let all_said: Vec<_> =
        games_of(cases).map(|game| read_ending(rulebook, game, &midgame)).collect();

    let mut clean_endings = Vec::new();
    for (game, said) in games_of(cases).zip(&all_said) {
        let (Some(ending), Some(said)) = (&game.ending, said) else { continue };
        if !ending.is_in_doubt && game.refusals.is_empty() {
            clean_endings.push(CleanEnding { winner: ending.winner, said });
        }
    }

    let games = cases.iter_mut().flat_map(|case| &mut case.games);
    for (game, said) in games.zip(&all_said) {
        let (Some(ending), Some(said)) = (&game.ending, said) else { continue };
        let Some(finding) = finding_in(rulebook, ending.winner, said, &clean_endings) else {
            game.passed.insert(Check::Winner);
            continue;
        };
        if ending.is_in_doubt {
            game.spoiled.insert(Check::Winner);
        } else {
            game.faults.push(fault_at(ending, finding, &game.refusals));
        }
    }
}

/// A bad answer that costs a turn may show only in who wins, so each of `refusals` is a suspect.
fn fault_at(ending: &Ending, finding: Finding, refusals: &[Check]) -> Fault {
    let suspect = |&check: &Check| Suspect { check, grounds: Grounds::BadAnswerEarlier };
    Fault {
        moment: Some(ending.moment.clone()),
        follows_refusal: !refusals.is_empty(),
        suspects: refusals.iter().map(suspect).collect(),
        ..Fault::new(Check::Winner, finding, ending.place)
    }
}

/// Returns `None` for a game that did not come to its end. `midgame` has the shapes of the lines
/// that came in the middle of any game.
fn read_ending(rulebook: &Rulebook, game: &Played, midgame: &BTreeSet<&String>) -> Option<Said> {
    let ending = game.ending.as_ref()?;
    let last = game.rounds.last()?;
    let mut new_lines = ending.lines.clone();
    new_lines.retain(|line| !midgame.contains(&shape_of(line, rulebook.notation())));
    let by_handout = read_by_handout(rulebook, ending.winner, last, &new_lines);
    Some(by_handout.unwrap_or_else(|| read_as_english(rulebook, ending, last, &new_lines)))
}

/// Returns `None` if the lines have neither of the handout's verdicts.
fn read_by_handout(
    rulebook: &Rulebook,
    winner: Side,
    last: &Round,
    lines: &[String],
) -> Option<Said> {
    let line_for = |side| find_sentence(lines, &rulebook.verdict(side, last)?);
    match (line_for(winner), line_for(winner.other())) {
        // One of the handout's verdicts may be a part of the other.
        (Some(right), Some(wrong)) if right == wrong => Some(Said::Muddled(right.clone())),
        (_, Some(wrong)) => Some(Said::Wrong(wrong.clone())),
        (Some(_), None) => Some(Said::Right),
        (None, None) => None,
    }
}

/// `new_lines` are those of the ending's lines that never came in the middle of a game.
fn read_as_english(
    rulebook: &Rulebook,
    ending: &Ending,
    last: &Round,
    new_lines: &[String],
) -> Said {
    let read = |lines| winners_in(lines, rulebook.has_computer(), last.to_move.other());
    if new_lines.is_empty() {
        return match read(&ending.lines).first() {
            Some(declared) => Said::Muddled(ending.lines[declared.line].clone()),
            None => Said::Nothing,
        };
    }
    let (right, wrong): (Vec<_>, Vec<_>) =
        read(new_lines).into_iter().partition(|declared| declared.winner == ending.winner);
    if wrong.is_empty() {
        return if right.is_empty() { Said::Unread(new_lines.join(" / ")) } else { Said::Right };
    }
    match wrong.iter().find(|declared| declared.is_plain) {
        Some(plain) if right.is_empty() => Said::Wrong(new_lines[plain.line].clone()),
        None if right.iter().any(|declared| declared.is_plain) => Said::Right,
        _ => Said::Muddled(new_lines.join(" / ")),
    }
}

/// The line on which a sentence of the handout begins. The sentence must fill whole clauses, so
/// that "If you take the last one, you win!" is not found to be "You win!".
fn find_sentence<'a>(lines: &'a [String], sentence: &str) -> Option<&'a String> {
    let wanted = letters_and_digits(sentence);
    let mut clauses = Vec::new();
    for line in lines {
        let texts = line.split(['.', '!', '?', ':']).map(letters_and_digits);
        clauses.extend(texts.filter(|text| !text.is_empty()).map(|text| (text, line)));
    }
    for (start, (_, line)) in clauses.iter().enumerate() {
        let mut rest = wanted.as_str();
        for (text, _) in &clauses[start..] {
            match rest.strip_prefix(text) {
                Some("") => return Some(line),
                Some(shorter) => rest = shorter,
                None => break,
            }
        }
    }
    None
}

fn finding_in(
    rulebook: &Rulebook,
    winning_side: Side,
    said: &Said,
    clean_endings: &[CleanEnding],
) -> Option<Finding> {
    let winner = rulebook.name_of(winning_side);
    let loser = rulebook.name_of(winning_side.other());
    match said {
        Said::Right => None,
        Said::Wrong(line) => Some(Finding::WrongVerdict { winner, line: clip(line) }),
        Said::Nothing => Some(Finding::NoVerdict { winner }),
        Said::Muddled(lines) => {
            Some(Finding::VerdictUnread { winner, loser, lines: clip(lines), other_lines: None })
        }
        Said::Unread(lines) => compare_unread(rulebook, winning_side, lines, clean_endings),
    }
}

/// Judges an ending whose words cannot be read, by how the games ended that the other side won.
fn compare_unread(
    rulebook: &Rulebook,
    winning_side: Side,
    lines: &str,
    clean_endings: &[CleanEnding],
) -> Option<Finding> {
    let mut others_unread = Vec::new();
    let mut is_other_side_read = false;
    for other in clean_endings.iter().filter(|other| other.winner != winning_side) {
        match other.said {
            Said::Unread(other_lines) => others_unread.push(other_lines.as_str()),
            Said::Right => is_other_side_read = true,
            _ => {}
        }
    }
    let winner = rulebook.name_of(winning_side);
    let loser = rulebook.name_of(winning_side.other());
    if others_unread.contains(&lines) {
        return Some(Finding::SameVerdict { winner, loser, lines: clip(lines) });
    }
    // An ending that differs from the other side's, which has been read, can mean only one thing.
    if is_other_side_read && others_unread.is_empty() && rulebook.has_computer() {
        return None;
    }
    let other_lines = others_unread.first().map(|other| clip(other));
    Some(Finding::VerdictUnread { winner, loser, lines: clip(lines), other_lines })
}
