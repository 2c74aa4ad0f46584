//! Compares the endings of all of one program's games.

use super::english::winners_in;
use crate::game::Side;
use crate::tools::grade::check::Check;
use crate::tools::grade::played::{Ending, Fault, Played, Round, Suspect};
use crate::tools::grade::reading::shape_of;
use crate::tools::grade::rulebook::Rulebook;
use crate::tools::program::clip;
use std::collections::BTreeSet;

/// What one game's last lines say about its winner.
enum Said {
    Right,
    /// With the line that names the wrong winner.
    Wrong(String),
    /// Every line also comes in the middle of a game.
    Nothing,
    /// These lines come only at an end, and their words cannot be read.
    Unread(String),
    /// With lines that seem to name the wrong winner, or both.
    Muddled(String),
}

/// An ending that no bad answer or earlier fault can have disturbed.
struct Witness<'a> {
    winner: Side,
    said: &'a Said,
}

/// Adds the check of the winner to each game that was played to its end.
pub fn judge_endings(rulebook: &Rulebook, games: &mut [&mut Played]) {
    let chatter: BTreeSet<_> = games.iter().flat_map(|game| game.chatter.iter().cloned()).collect();
    let read = |game: &&mut Played| {
        Some(read_ending(rulebook, game.ending.as_ref()?, game.rounds.last()?, &chatter))
    };
    let all_said: Vec<_> = games.iter().map(read).collect();
    let mut witnesses = Vec::new();
    for (game, said) in games.iter().zip(&all_said) {
        if let (Some(ending), Some(said)) = (&game.ending, said)
            && !ending.is_in_doubt
            && game.bad_answers.is_empty()
        {
            witnesses.push(Witness { winner: ending.winner, said });
        }
    }
    for (game, said) in games.iter_mut().zip(&all_said) {
        let (Some(ending), Some(said)) = (&game.ending, said) else { continue };
        let Some(mut fault) = fault_in(rulebook, ending, said, &witnesses) else {
            game.passed.insert(Check::Winner);
            continue;
        };
        if ending.is_in_doubt {
            game.spoiled.insert(Check::Winner);
            continue;
        }
        // A bad answer that costs a turn may show only in who wins.
        let message = format!("This game had an answer that is not allowed. {}", fault.message);
        let suspect = |&check: &Check| Suspect { check, message: message.clone() };
        fault.suspects = game.bad_answers.iter().map(suspect).collect();
        game.faults.push(fault);
    }
}

fn read_ending(
    rulebook: &Rulebook,
    ending: &Ending,
    last: &Round,
    chatter: &BTreeSet<String>,
) -> Said {
    let is_fresh = |line: &&String| !chatter.contains(&shape_of(line, rulebook.notation()));
    let fresh: Vec<_> = ending.lines.iter().filter(is_fresh).cloned().collect();
    let says = |winner| find_sentence(&fresh, &rulebook.verdict(winner, last)?);
    let [right, wrong] = [ending.winner, ending.winner.other()].map(says);
    match (right, wrong) {
        // One of the handout's verdicts may be a part of the other.
        (Some(right), Some(wrong)) if right == wrong => return Said::Muddled(right),
        (_, Some(wrong)) => return Said::Wrong(wrong),
        (Some(_), None) => return Said::Right,
        (None, None) => {}
    }
    let last_mover = last.to_move.other();
    let declared = winners_in(&fresh, rulebook.has_computer(), last_mover);
    let (right, wrong): (Vec<_>, Vec<_>) =
        declared.into_iter().partition(|it| it.winner == ending.winner);
    let plain_wrong = wrong.iter().find(|it| it.is_plain);
    let all_fresh = fresh.join(" / ");
    match plain_wrong {
        Some(wrong) if right.is_empty() => Said::Wrong(fresh[wrong.line].clone()),
        None if right.iter().any(|it| it.is_plain || wrong.is_empty()) => Said::Right,
        _ if !wrong.is_empty() => Said::Muddled(all_fresh),
        _ if !fresh.is_empty() => Said::Unread(all_fresh),
        _ => match winners_in(&ending.lines, rulebook.has_computer(), last_mover).first() {
            Some(declared) => Said::Muddled(ending.lines[declared.line].clone()),
            None => Said::Nothing,
        },
    }
}

/// Only the letters and digits, in lower case.
fn squeeze(text: &str) -> String {
    text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// The line on which a sentence of the handout begins. The sentence must fill whole clauses, so
/// that "If you take the last one, you win!" is not found to be "You win!".
fn find_sentence(lines: &[String], sentence: &str) -> Option<String> {
    let wanted = squeeze(sentence);
    let mut clauses = Vec::new();
    for line in lines {
        clauses.extend(line.split(['.', '!', '?', ':']).map(|clause| (squeeze(clause), line)));
    }
    clauses.retain(|(clause, _)| !clause.is_empty());
    let begins_at = |start: &usize| {
        let mut joined = String::new();
        clauses[*start..].iter().take(wanted.len()).any(|(clause, _)| {
            joined.push_str(clause);
            joined == wanted
        })
    };
    (0..clauses.len()).find(begins_at).map(|start| clauses[start].1.clone())
}

fn fault_in(
    rulebook: &Rulebook,
    ending: &Ending,
    said: &Said,
    witnesses: &[Witness],
) -> Option<Fault> {
    let winner = rulebook.name_of(ending.winner);
    let loser = rulebook.name_of(ending.winner.other());
    let fault = |finding: String| {
        let message = format!("{}, {winner} had won, {finding}", ending.after);
        Fault::new(Check::Winner, message, ending.place)
    };
    let referred = |lines: &str, contrast: &str| {
        let question = format!("Does \"{}\" say that {winner} won{contrast}?", clip(lines));
        Fault {
            question: Some(question),
            ..fault("and the grader cannot read the verdict.".into())
        }
    };
    let lines = match said {
        Said::Right => return None,
        Said::Wrong(line) => {
            return Some(fault(format!("but the program said \"{}\"", clip(line))));
        }
        Said::Nothing => {
            return Some(fault(
                "but the program printed only lines that also come in the middle of a game.".into(),
            ));
        }
        Said::Muddled(lines) => return Some(referred(lines, "")),
        Said::Unread(lines) => lines,
    };
    let mut contrast = String::new();
    let mut is_other_side_read = false;
    for other in witnesses.iter().filter(|other| other.winner != ending.winner) {
        match other.said {
            Said::Unread(same) if same == lines => {
                let finding = format!(
                    "but the game ended just as it does when {loser} wins: \"{}\"",
                    clip(lines)
                );
                return Some(fault(finding));
            }
            Said::Unread(other) if contrast.is_empty() => {
                contrast = format!(", and \"{}\" that {loser} did", clip(other));
            }
            Said::Right => is_other_side_read = true,
            _ => {}
        }
    }
    // An ending that differs from the other side's, which has been read, can mean only one thing.
    if is_other_side_read && contrast.is_empty() && rulebook.has_computer() {
        return None;
    }
    Some(referred(lines, &contrast))
}
