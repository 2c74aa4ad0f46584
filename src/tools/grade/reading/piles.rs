//! Reads the two piles of chips, however they are drawn.

use super::words::{is_among, number, words};
use std::ops::Range;

/// The words that may stand around a pile's name in its label.
const LABEL_WORDS: &str = "pile heap stack row the chips in number now has holds is";

/// How a program shows a pile. Its first position settles this, since `0` may be a chip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChipStyle {
    Drawn(char),
    Counted,
}

/// One showing of both piles.
#[derive(Clone, Debug)]
pub struct DrawnPiles {
    pub counts: [i64; 2],
    /// Each pile's chips, as they are drawn.
    pub rows: [String; 2],
    pub lines: Range<usize>,
}

/// One pile's line, such as `Pile 1: OOO`.
struct Row {
    pile: u8,
    content: String,
    has_colon: bool,
}

fn pile_named(word: &str) -> Option<u8> {
    let names = [("1 one first a left", 1), ("2 two second b right", 2)];
    names.into_iter().find(|(names, _)| is_among(word, names)).map(|(_, pile)| pile)
}

fn row(text: &str) -> Option<Row> {
    let mut rest = text;
    let mut pile = None;
    // In another language, a label is any one word and a number before a colon: "Tas 1 :".
    if let Some((label, content)) = text.split_once(':')
        && let [noun, name] = &words(label)[..]
        && !is_among(noun, "player round turn move")
        && is_among(name, "1 2")
    {
        rest = &text[text.len() - content.len() - 1..];
        pile = pile_named(name);
    }
    loop {
        let gap = |c: char| if pile.is_none() { !c.is_alphanumeric() } else { c == ' ' };
        let start = rest.trim_start_matches(gap);
        let after = if start.starts_with(|c: char| c.is_ascii_digit()) {
            start.trim_start_matches(|c: char| c.is_ascii_digit())
        } else {
            start.trim_start_matches(char::is_alphabetic)
        };
        let word = start[..start.len() - after.len()].to_lowercase();
        if pile.is_none() && pile_named(&word).is_some() {
            pile = pile_named(&word);
        } else if !is_among(&word, LABEL_WORDS) {
            break;
        }
        rest = after;
    }
    let has_colon = rest.contains(':');
    let bars = rest.trim_start_matches([' ', ':']).trim_end();
    if has_colon && !bars.is_empty() && bars.chars().all(|c| c == '|' || c == ' ') {
        // Bars with nothing between them are chips, and elsewhere they are a frame.
        return Some(Row { pile: pile?, content: bars.replace('|', "I"), has_colon });
    }
    let content = rest.trim_start_matches([' ', ':', '=', '>', '|', '-', ')', ']']);
    // A negative pile keeps its sign.
    let is_negative = rest[..rest.len() - content.len()].ends_with(" -");
    let sign = if is_negative && content.starts_with(char::is_numeric) { "-" } else { "" };
    let content = content.trim_end_matches([' ', ',', ';', '|', '.']).trim_end_matches(" and");
    Some(Row { pile: pile?, content: format!("{sign}{content}"), has_colon })
}

/// A line has one pile, or both side by side.
fn rows(line: &str) -> Vec<Option<Row>> {
    let second = line.to_ascii_lowercase().match_indices("pile").nth(1).map(|(at, _)| at);
    let halves = second.map(|at| [row(&line[..at]), row(&line[at..])]);
    match halves {
        Some([Some(one), Some(two)]) => vec![Some(one), Some(two)],
        _ => vec![row(line)],
    }
}

/// The one character of a drawing, and how often it comes. A number beside it must agree.
fn drawing(content: &str) -> Option<(char, i64)> {
    let marks = content.chars().filter(|c| !" []()|,'\u{fe0f}".contains(*c));
    let chip = marks.clone().next().filter(|&chip| !matches!(chip, '1'..='9' | '-'))?;
    let count = marks.clone().take_while(|&c| c == chip).count();
    let rest = words(&marks.skip(count).collect::<String>());
    let stated = rest.first().map_or(Some(count as i64), |word| word.parse().ok())?;
    (stated == count as i64).then_some((chip, stated))
}

fn counted(content: &str) -> Option<i64> {
    let words = words(content);
    let is_filler = |word: &String| is_among(word, "chip chips s left remaining");
    let mut words = words.iter().filter(|word| !is_filler(word));
    match (words.next(), words.next()) {
        (None, _) => Some(0),
        (Some(word), None) if is_among(word, "empty none no nothing") => Some(0),
        (Some(word), None) => number(word),
        _ => None,
    }
}

fn size_of(content: &str, style: ChipStyle) -> Option<i64> {
    match (style, drawing(content)) {
        (ChipStyle::Drawn(chip), Some((drawn, count))) if drawn == chip => Some(count),
        // The places where chips were.
        (ChipStyle::Drawn(_), Some(('_' | '.' | '·', _))) => Some(0),
        (ChipStyle::Drawn(_), Some((drawn, count))) if count > 1 || drawn.is_alphabetic() => {
            Some(count)
        }
        (ChipStyle::Drawn(_), _) => counted(content).filter(|&count| count == 0),
        (ChipStyle::Counted, _) => counted(content),
    }
}

/// Whether a line begins as a pile's would, even if its chips cannot be counted.
pub fn labels_a_pile(line: &str) -> bool {
    row(line).is_some_and(|row| row.has_colon)
}

/// Each line's row, if it is one, with the lines that the row covers. A drawing may go on over
/// the lines below its label.
fn gather_rows(lines: &[String], style: Option<ChipStyle>) -> Vec<(Option<Row>, Range<usize>)> {
    let is_chip = |chip: char| match style {
        Some(ChipStyle::Drawn(usual)) => chip == usual,
        _ => "oO0*".contains(chip) || !chip.is_ascii() && !('─'..='╿').contains(&chip),
    };
    let mut found: Vec<(Option<Row>, Range<usize>)> = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let is_only_chips = drawing(line).is_some_and(|(chip, _)| is_chip(chip));
        // A rule of stars under the piles is not a pile.
        let may_go_on = !line.contains("*****") && style != Some(ChipStyle::Counted);
        match found.last_mut() {
            Some((Some(row), span))
                if is_only_chips && (may_go_on || row.content.is_empty() && row.pile == 1) =>
            {
                row.content.extend([" ", line]);
                span.end = at + 1;
            }
            _ => found.extend(rows(line).into_iter().map(|row| (row, at..at + 1))),
        }
    }
    found
}

/// The first piles that are found set `style`.
pub fn find_piles(lines: &[String], style: &mut Option<ChipStyle>) -> Vec<DrawnPiles> {
    let mut found = Vec::new();
    for pair in gather_rows(lines, *style).windows(2) {
        let [(Some(one), first), (Some(two), last)] = pair else { continue };
        let is_menu = one.content.is_empty() && two.content.is_empty() && !one.has_colon;
        if one.pile != 1 || two.pile != 2 || is_menu {
            continue;
        }
        let drawn = drawing(&one.content).or_else(|| drawing(&two.content));
        let own_style =
            style.unwrap_or(drawn.map_or(ChipStyle::Counted, |(chip, _)| ChipStyle::Drawn(chip)));
        if let [Some(in_one), Some(in_two)] = [one, two].map(|row| size_of(&row.content, own_style))
        {
            found.push(DrawnPiles {
                counts: [in_one, in_two],
                rows: [one, two].map(|row| row.content.trim().to_owned()),
                lines: first.start..last.end,
            });
            *style = Some(own_style);
        }
    }
    found
}

impl ChipStyle {
    /// The text with the handout's O for each chip.
    pub fn with_usual_chips(self, text: &str) -> String {
        let Self::Drawn(chip) = self else { return text.to_owned() };
        let redraw = |line: &str| {
            let (label, drawn) = line.split_at(line.find(':').map_or(0, |at| at + 1));
            if drawn.chars().all(|c| c == chip || c.is_whitespace()) {
                format!("{label}{}", drawn.replace(chip, "O"))
            } else {
                line.to_owned()
            }
        };
        text.split_inclusive('\n').map(redraw).collect()
    }

    /// Whether a row has a space after every fifth chip, and nowhere else.
    pub fn is_in_fives(self, row: &str) -> bool {
        let Self::Drawn(chip) = self else { return false };
        let groups = row.split(' ').filter(|group| !group.contains(|c| matches!(c, '1'..='9')));
        let groups: Vec<_> =
            groups.map(|it| it.matches(chip).count()).filter(|&it| it > 0).collect();
        groups.split_last().is_some_and(|(&last, full)| last <= 5 && full.iter().all(|&it| it == 5))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str) -> Vec<[i64; 2]> {
        let lines: Vec<_> = text.lines().map(String::from).collect();
        find_piles(&lines, &mut None).iter().map(|drawn| drawn.counts).collect()
    }

    #[test]
    fn piles_are_read_however_they_are_drawn() {
        for text in [
            "Pile 1: OOOOO O\nPile 2: OOOOO O\nPile 1: O\nPile 2:",
            "pile1:00000 0\npile2:00000 0\npile1:0\npile2:",
            "Pile #1 = ****** (6)\nPile #2 = ****** (6)\nPile #1 = * (1)\nPile #2 = (0)",
            "Pile one has 6 chips and pile two has 6 chips.\nPile 1: 1, pile 2: 0",
            "First pile:\nooooo\no\nSecond pile:\nooooo\no\nFirst pile:\no\nSecond pile:\n-----",
            "Pile 1: OOOOOO\nPile 2: OOOOOO\nPile 1: O_____\nPile 2: ______",
            "Tas 1 : ||||||\nTas 2 : ||||||\nTas 1 : |\nTas 2 :",
            "| A | ●●●●●● |\n| B | ●●●●●● |\n| A | ● |\n| B | Empty! |",
        ] {
            assert_eq!(shown(text), [[6, 6], [1, 0]], "{text}");
        }
        assert_eq!(shown("Pile 1: -1\nPile 2: 3"), [[-1, 3]]);
    }

    #[test]
    fn errors_and_menus_are_not_positions() {
        for text in [
            "Pile 1 has 3 chips\nWhich pile? (1 or 2) ",
            "Pile 1 does not have that many.\nPile 2 is the same.",
            "Pile 1\nPile 2\nYour choice: ",
            "1) Pile 1\n2) Pile 2",
            "Enter 1 for Pile One or 2 for Pile Two: ",
        ] {
            assert!(shown(text).is_empty(), "{text}");
        }
    }
}
