//! Piles as they are drawn, and the computer's moves as they are announced.

use super::{Said, is_among, number, sentences, words};

const PILE: &str = "pile heap stack row";

/// How a program shows a pile. Its first position settles this, since `0` may be a chip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChipStyle {
    Drawn(char),
    Counted,
}

/// The piles that one reply shows.
#[derive(Default)]
pub struct Drawn<'a> {
    pub positions: Vec<[i64; 2]>,
    /// Each pile's chips, as they are drawn.
    pub rows: Vec<String>,
    /// The lines that are no part of a position.
    pub other_lines: Vec<&'a str>,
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
    let (mut rest, mut pile) = (text, None);
    loop {
        let gap = |c: char| if pile.is_none() { !c.is_alphanumeric() } else { c == ' ' };
        let start = rest.trim_start_matches(gap);
        let is_digit = start.starts_with(|c: char| c.is_ascii_digit());
        let after = start.trim_start_matches(|c: char| match is_digit {
            true => c.is_ascii_digit(),
            false => c.is_alphabetic(),
        });
        let word = start[..start.len() - after.len()].to_lowercase();
        if pile.is_none() && pile_named(&word).is_some() {
            pile = pile_named(&word);
        } else if !is_among(&word, PILE) && !is_among(&word, "the chips in number now has holds is")
        {
            break;
        }
        rest = after;
    }
    let content = rest.trim_start_matches([' ', ':', '=', '>', '|', '-', ')', ']']);
    // A negative pile keeps its sign.
    let is_negative = rest[..rest.len() - content.len()].ends_with(" -");
    let sign = if is_negative && content.starts_with(char::is_numeric) { "-" } else { "" };
    let content = content.trim_end_matches([' ', ',', ';', '|', '.']).trim_end_matches(" and");
    Some(Row { pile: pile?, content: format!("{sign}{content}"), has_colon: rest.contains(':') })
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
    let words = words(&content.to_lowercase());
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
pub fn names_a_pile(line: &str) -> bool {
    line.to_lowercase().contains("pile") && row(line).is_some()
}

/// The first position that is found sets `style`.
pub fn positions<'a>(lines: &[&'a str], style: &mut Option<ChipStyle>) -> Drawn<'a> {
    // A drawing may go on over the lines below its label.
    let mut found: Vec<(Option<Row>, std::ops::Range<usize>)> = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let is_chip = |chip| match *style {
            Some(ChipStyle::Drawn(usual)) => chip == usual,
            _ => "oO0*".contains(chip) || !char::is_ascii(&chip) && !('─'..='╿').contains(&chip),
        };
        let only_chips = drawing(line).is_some_and(|(chip, _)| is_chip(chip));
        match found.last_mut() {
            // A rule of stars under the piles is not a pile.
            Some((Some(row), span))
                if only_chips
                    && (row.content.is_empty() && row.pile == 1
                        || !line.contains("*****") && *style != Some(ChipStyle::Counted)) =>
            {
                row.content.extend([" ", line]);
                span.end = at + 1;
            }
            _ => found.extend(rows(line).into_iter().map(|row| (row, at..at + 1))),
        }
    }
    let (mut shown, mut is_used) = (Drawn::default(), vec![false; lines.len()]);
    for pair in found.windows(2) {
        let [(Some(one), first), (Some(two), last)] = pair else { continue };
        let is_menu = one.content.is_empty() && two.content.is_empty() && !one.has_colon;
        let drawn = drawing(&one.content).or_else(|| drawing(&two.content));
        let own_style =
            style.unwrap_or(drawn.map_or(ChipStyle::Counted, |(chip, _)| ChipStyle::Drawn(chip)));
        if let (1, 2, false) = (one.pile, two.pile, is_menu)
            && let [Some(in_one), Some(in_two)] =
                [one, two].map(|row| size_of(&row.content, own_style))
        {
            shown.positions.push([in_one, in_two]);
            shown.rows.extend([one, two].map(|row| row.content.trim().to_owned()));
            is_used[first.start..last.end].fill(true);
            *style = Some(own_style);
        }
    }
    let others = lines.iter().zip(is_used).filter(|(_, is_used)| !is_used);
    Drawn { other_lines: others.map(|(line, _)| *line).collect(), ..shown }
}

/// The text with the handout's O for each chip.
pub fn with_usual_chips(text: &str, style: Option<ChipStyle>) -> String {
    let Some(ChipStyle::Drawn(chip)) = style else { return text.to_owned() };
    let redraw = |line: &str| {
        let (label, drawn) = line.split_at(line.find(':').map_or(0, |at| at + 1));
        match drawn.chars().all(|c| c == chip || c.is_whitespace()) {
            true => format!("{label}{}", drawn.replace(chip, "O")),
            false => line.to_owned(),
        }
    };
    text.split_inclusive('\n').map(redraw).collect()
}

/// The first pile that the words name, and the first other number.
fn pile_and_count(words: &[String], players_pile: i64) -> (Option<i64>, Option<i64>) {
    let (mut pile, mut count, mut at) = (None, None, 0);
    let word = |at: usize| words.get(at).map_or("", String::as_str);
    while at < words.len() {
        let named = |word| pile_named(word).map(i64::from);
        let (this, next) = (word(at), word(at + 1));
        if is_among(next, PILE) && is_among(this, "first second left right other opposite") {
            pile = pile.or(named(this)).or(3_i64.checked_sub(players_pile));
            at += 1;
        } else if is_among(this, PILE) {
            at += 1 + usize::from(next == "number");
            pile = pile.or(number(word(at))).or(named(word(at)));
        } else {
            count = count.or(number(this)).or((this == "a" && next == "chip").then_some(1));
        }
        at += 1;
    }
    (pile, count)
}

/// The pile and count of each move that may be the computer's. `played` is the player's move,
/// which a program may say back without saying whose it is.
pub fn announced_takes(lines: &[&str], played: (i64, i64)) -> Vec<Said<(i64, i64)>> {
    let (mut takes, mut halves) = (Vec::new(), (None, None));
    let read = |words| pile_and_count(words, played.0);
    let sentences: Vec<_> = lines.iter().flat_map(|line| sentences(line)).collect();
    for sentence in sentences.iter().filter(|sentence| sentence.is_statement()) {
        for deed in sentence.computer_deeds() {
            let (pile, count) = read(&sentence.words[deed.words.clone()]);
            let pile_before = || read(&sentence.words[..deed.words.start]).0;
            match (pile.or_else(pile_before), count) {
                (Some(pile), Some(count)) if deed.is_named || (pile, count) != played => {
                    let numbers = sentence.words.iter().filter_map(|word| number(word)).count();
                    takes.push(Said {
                        what: (pile, count),
                        is_plain: deed.is_named && numbers <= 2,
                    });
                }
                (pile, count) if deed.is_named => halves = (halves.0.or(pile), halves.1.or(count)),
                _ => {}
            }
        }
    }
    if !takes.iter().any(|take| take.is_plain) {
        // As in "I choose pile 2. I take 3." or "My move: pile 2, 3 chips".
        let about_computer =
            sentences.iter().filter(|it| it.is_statement() && it.is_about_computer());
        let loose = std::iter::once(halves).chain(about_computer.map(|it| read(&it.words)));
        let whole = loose.filter_map(|(pile, count)| pile.zip(count));
        takes.extend(whole.map(|what| Said { what, is_plain: false }));
    }
    takes
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str) -> Vec<[i64; 2]> {
        positions(&text.lines().collect::<Vec<_>>(), &mut None).positions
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

    #[test]
    fn the_computers_move_is_told_from_the_players_and_from_advice() {
        let read = |text: &str| {
            let takes = announced_takes(&text.lines().collect::<Vec<_>>(), (1, 3));
            takes.iter().map(|take| take.what).collect::<Vec<_>>()
        };
        for text in [
            "I, the champion chips computer, will take 3 chips from pile 2",
            "You took 3 from pile 1, so I'll take three from the other pile, leaving 4.",
            "The computer has taken 3 chips from pile2\nTake 1 to 4 chips from pile 1 or 2: ",
            "From pile #2 I remove 3",
            "I choose pile 2.\nI take 3 chips.",
            "My move: pile 2, 3 chips",
            "Thank you, HAL takes 3 from the second pile",
        ] {
            assert_eq!(read(text)[..1], [(2, 3)], "{text}");
        }
        assert_eq!(read("I take -2 chips from pile 2"), [(2, -2)]);
        assert_eq!(read("I can't take 0 chips from pile 2. Take 1 from pile 2."), []);
    }
}
