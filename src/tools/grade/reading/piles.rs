//! Reads the two piles of chips, however they are drawn.

use super::clause::AROUND_MARKS;
use super::words::{is_among, is_digits, number, words};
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
    /// What follows the label.
    content: String,
    has_colon: bool,
}

/// A stretch of a page: one row and any lines of chips under it, or a line that is no row.
struct Block {
    row: Option<Row>,
    lines: Range<usize>,
}

/// The first piles that are found set `style`.
pub fn find_piles(lines: &[String], style: &mut Option<ChipStyle>) -> Vec<DrawnPiles> {
    let mut found = Vec::new();
    for pair in blocks(lines, *style).windows(2) {
        let (Some(one), Some(two)) = (&pair[0].row, &pair[1].row) else { continue };
        let is_menu = one.content.is_empty() && two.content.is_empty() && !one.has_colon;
        if one.pile != 1 || two.pile != 2 || is_menu {
            continue;
        }
        let own_style = style.unwrap_or_else(|| style_of(one, two));
        let Some(in_one) = size_of(&one.content, own_style) else { continue };
        let Some(in_two) = size_of(&two.content, own_style) else { continue };
        found.push(DrawnPiles {
            counts: [in_one, in_two],
            rows: [one, two].map(|row| row.content.trim().to_owned()),
            lines: pair[0].lines.start..pair[1].lines.end,
        });
        *style = Some(own_style);
    }
    found
}

/// Whether a line begins as a pile's would, even if its chips cannot be counted.
pub fn labels_a_pile(line: &str) -> bool {
    row(line).is_some_and(|row| row.has_colon)
}

fn blocks(lines: &[String], style: Option<ChipStyle>) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        if let Some(Block { row: Some(row), lines }) = blocks.last_mut()
            && continues_drawing(row, line, style)
        {
            row.content.extend([" ", line]);
            lines.end = index + 1;
        } else if let Some(both) = rows_side_by_side(line) {
            blocks.extend(both.map(|row| Block { row: Some(row), lines: index..index + 1 }));
        } else {
            blocks.push(Block { row: row(line), lines: index..index + 1 });
        }
    }
    blocks
}

/// Whether a line has only more chips of the pile above it.
fn continues_drawing(above: &Row, line: &str, style: Option<ChipStyle>) -> bool {
    let Some((mark, _)) = drawing(line) else { return false };
    let is_frame = ('─'..='╿').contains(&mark);
    let is_chip = match style {
        Some(ChipStyle::Drawn(chip)) => mark == chip,
        _ => "oO0*".contains(mark) || (!mark.is_ascii() && !is_frame),
    };
    // A rule of stars under the piles is not a pile, but no rule comes right under the first label.
    let may_be_rule = line.contains("*****") || style == Some(ChipStyle::Counted);
    let is_under_first_label = above.pile == 1 && above.content.is_empty();
    is_chip && (!may_be_rule || is_under_first_label)
}

fn rows_side_by_side(line: &str) -> Option<[Row; 2]> {
    let (second_label, _) = line.to_ascii_lowercase().match_indices("pile").nth(1)?;
    let (left, right) = line.split_at(second_label);
    Some([row(left)?, row(right)?])
}

fn row(text: &str) -> Option<Row> {
    let (pile, rest) = split_any_label(text).or_else(|| split_english_label(text))?;
    Some(Row { pile, content: content_of(rest), has_colon: rest.contains(':') })
}

fn pile_named(word: &str) -> Option<u8> {
    if is_among(word, "1 one first a left") {
        Some(1)
    } else if is_among(word, "2 two second b right") {
        Some(2)
    } else {
        None
    }
}

/// In any language, a label may be one word and a number before a colon: "Tas 1 :". Returns the
/// pile, and the text from the colon on.
fn split_any_label(text: &str) -> Option<(u8, &str)> {
    let (label, rest) = text.split_at(text.find(':')?);
    let [noun, name] = &words(label)[..] else { return None };
    if is_among(noun, "player round turn move") || !is_among(name, "1 2") {
        return None;
    }
    Some((pile_named(name)?, rest))
}

/// An English label is a pile's name among any of the `LABEL_WORDS`. Returns the pile, and the text
/// after the label.
fn split_english_label(text: &str) -> Option<(u8, &str)> {
    let mut rest = text;
    let pile = loop {
        let (word, after) = split_word(rest.trim_start_matches(|c: char| !c.is_alphanumeric()));
        rest = after;
        if let Some(pile) = pile_named(&word) {
            break pile;
        }
        if !is_among(&word, LABEL_WORDS) {
            return None;
        }
    };
    // After the name, any punctuation ends the label, since it may be the first chip.
    loop {
        let (word, after) = split_word(rest.trim_start_matches(' '));
        if !is_among(&word, LABEL_WORDS) {
            return Some((pile, rest));
        }
        rest = after;
    }
}

/// The digits or the letters that the text begins with, in lower case, and the rest of it.
fn split_word(text: &str) -> (String, &str) {
    let rest = if is_digits(text) {
        text.trim_start_matches(|c: char| c.is_ascii_digit())
    } else {
        text.trim_start_matches(char::is_alphabetic)
    };
    (text[..text.len() - rest.len()].to_lowercase(), rest)
}

/// What follows a label, without the punctuation around it.
fn content_of(rest: &str) -> String {
    // Bars with nothing between them are chips, and elsewhere they are a frame.
    let bars = rest.trim_start_matches([' ', ':']).trim_end();
    if rest.contains(':') && !bars.is_empty() && bars.chars().all(|c| c == '|' || c == ' ') {
        return bars.replace('|', "I");
    }
    let content = rest.trim_start_matches([' ', ':', '=', '>', '|', '-', ')', ']']);
    let punctuation = &rest[..rest.len() - content.len()];
    let is_negative = punctuation.ends_with(" -") && content.starts_with(char::is_numeric);
    let content = content.trim_end_matches([' ', ',', ';', '|', '.']).trim_end_matches(" and");
    if is_negative { format!("-{content}") } else { content.to_owned() }
}

fn style_of(one: &Row, two: &Row) -> ChipStyle {
    match drawing(&one.content).or_else(|| drawing(&two.content)) {
        Some((chip, _)) => ChipStyle::Drawn(chip),
        None => ChipStyle::Counted,
    }
}

fn size_of(content: &str, style: ChipStyle) -> Option<i64> {
    let ChipStyle::Drawn(chip) = style else { return counted(content) };
    match drawing(content) {
        Some((mark, count)) if mark == chip => Some(count),
        // These mark the places where chips were.
        Some(('_' | '.' | '·', _)) => Some(0),
        // Each pile may have a chip of its own.
        Some((mark, count)) if count > 1 || mark.is_alphabetic() => Some(count),
        // An empty pile may be told in words.
        _ => counted(content).filter(|&count| count == 0),
    }
}

/// The one character of a drawing, and how often it comes. A number beside it must agree.
fn drawing(content: &str) -> Option<(char, i64)> {
    let marks = content.replace(|c| c == '|' || AROUND_MARKS.contains(c), "");
    let mark = marks.chars().next()?;
    if matches!(mark, '1'..='9' | '-') {
        return None;
    }
    let count = marks.chars().take_while(|&other| other == mark).count() as i64;
    let beside = words(marks.trim_start_matches(mark));
    let agrees = beside.first().is_none_or(|stated| stated.parse() == Ok(count));
    agrees.then_some((mark, count))
}

/// The size of a pile that is given as a number or in words.
fn counted(content: &str) -> Option<i64> {
    let mut words = words(content);
    words.retain(|word| !is_among(word, "chip chips s left remaining"));
    match &words[..] {
        [] => Some(0),
        [word] if is_among(word, "empty none no nothing") => Some(0),
        [word] => number(word),
        _ => None,
    }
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
        let mut sizes = Vec::new();
        for group in row.split(' ') {
            // The chip may be the digit 0, which a number beside the drawing may have too.
            let is_number = group.contains(|c| matches!(c, '1'..='9'));
            if group.contains(chip) && !is_number {
                sizes.push(group.matches(chip).count());
            }
        }
        let Some((&last, full)) = sizes.split_last() else { return false };
        last <= 5 && full.iter().all(|&size| size == 5)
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
