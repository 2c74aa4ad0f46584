//! The file format.

use super::{Assignment, ReadFor};
use proptest::prelude::*;

pub const TWO_PEOPLE: &str = include_str!("../../config/assignments/two-people.toml");
pub const PERFECT: &str = include_str!("../../config/assignments/perfect-computer.toml");
pub const HALF: &str = include_str!("../../config/assignments/half-at-random.toml");

#[test]
fn a_bad_file_is_refused_with_its_line_and_the_cure() {
    for (file, from, to, told) in [
        (
            TWO_PEOPLE,
            "opponent",
            "oponent",
            "line 3: unknown key \"oponent\"; did you mean opponent?",
        ),
        (
            TWO_PEOPLE,
            "\"person\"",
            "\"human\"",
            "line 3: opponent cannot be \"human\"; choose from person,",
        ),
        (TWO_PEOPLE, "\"person\"", "“person”", "line 3: "),
        (TWO_PEOPLE, "stones max=3", "chips max=3", "line 2: game must be a stones game"),
        (
            TWO_PEOPLE,
            "max=3",
            "max=x",
            "line 2: \"max=x\" needs a whole number from 1 to 1000; write",
        ),
        (TWO_PEOPLE, "stones", "stones 20", "line 4: game names a size too; remove"),
        (TWO_PEOPLE, "sizes = [10, 100]", "", "line 2: game has no size; name one"),
        (TWO_PEOPLE, "[10, 100]", "[100, 10]", "line 4: sizes must be the least and then the most"),
        (
            TWO_PEOPLE,
            "max=3",
            "take=20,30",
            "line 4: sizes must be the least and then the most, from 20",
        ),
        (
            TWO_PEOPLE,
            "sizes",
            "first = 'either'\nsizes",
            "line 4: with two people, player 1 starts",
        ),
        (TWO_PEOPLE, "sizes", "refuses = ['few']\nsizes", "line 4: refuses cannot be \"few\""),
        (TWO_PEOPLE, "sizes", "games = 1\nsizes", "line 4: games must be from 20 to 5000"),
        (TWO_PEOPLE, "[says]", "", "line 7: welcome is out of place; move it under [says]"),
        (TWO_PEOPLE, "ask =", "# ask =", "line 6: [says] has no ask; add a line such as: ask = "),
        (
            TWO_PEOPLE,
            "has {left}",
            "has {stones}",
            "line 10: position cannot show {stones}; its placeholders are {left},",
        ),
        (TWO_PEOPLE, "has {left}", "has {left", "line 10: position has a brace with no partner"),
        (TWO_PEOPLE, "has {left}", "has some", "line 10: position must show {left}"),
        (TWO_PEOPLE, "|pebbles", "", "line 10: position has {left|pebble}; give two forms"),
        (TWO_PEOPLE, "Pebbles!", "\\u001b[2J", "line 7: welcome holds U+001B"),
        (TWO_PEOPLE, "Pebbles!", "\\u202e", "line 7: welcome holds U+202E"),
        (TWO_PEOPLE, "sizes", "opening = 2\nsizes", "line 4: opening must be a list"),
        (TWO_PEOPLE, "sizes", "opening = [\"1\\n2\"]\nsizes", "line 4: each answer must be one"),
        (PERFECT, "game", "opening = ['{size}']\ngame", "line 2: {size} may come once"),
        (
            PERFECT,
            "are mine.",
            "ARE yours!",
            "line 12: a grader could not tell player_wins from computer_wins",
        ),
        (
            PERFECT,
            "I help myself to {count}",
            "The purse holds {count} coins",
            "line 10: a grader could not tell",
        ),
        (
            PERFECT,
            "player_wins",
            "verdict",
            "line 11: verdict would never be said; with a computer, give",
        ),
        (PERFECT, "max=3", "level=easy", "line 2: remove first= and level= from game"),
    ] {
        let error = Assignment::parse(&file.replacen(from, to, 1), ReadFor::Serving)
            .expect_err(to)
            .to_string();
        assert!(error.starts_with(told), "{to}: {error}");
    }
}

#[test]
fn only_serving_needs_sentences() {
    let file = "game = 'stones 12 max=3'\nopponent = 'any'\n";
    assert!(Assignment::parse(file, ReadFor::Grading).is_ok());
    let error = Assignment::parse(file, ReadFor::Serving).unwrap_err().to_string();
    assert!(error.starts_with("line 1: says is missing"), "{error}");
}

#[test]
fn what_is_left_from_a_web_page_is_named() {
    for (file, told) in [
        (format!("```toml\n{PERFECT}```\n"), "remove the lines that begin with ```"),
        (PERFECT.replace(" = ", "\u{a0}= "), "no-break space"),
    ] {
        let error = Assignment::parse(&file, ReadFor::Grading).unwrap_err().to_string();
        assert!(error.contains(told), "{error}");
    }
}

/// Files that differ in every key, and whose sentences have words in common.
pub fn any_file() -> impl Strategy<Value = String> {
    any::<u64>().prop_map(|seed| {
        let mut dice = fastrand::Rng::with_seed(seed);
        let least = dice.u16(1..25);
        let most = least + dice.u16(..30);
        let has_sizes = dice.bool();
        let asks_size = dice.bool();
        let mut pick = |choices: &[&'static str]| choices[dice.usize(..choices.len())];
        let rule =
            pick(&["max=1", "max=2", "max=3", "max=9", "take=half", "take=1,3,4", "take=2,5"]);
        let misere = pick(&["", "misere"]);
        let opponent = pick(&["person", "perfect", "any"]);
        let mut file = if has_sizes {
            format!("game = 'stones {rule} {misere}'\nsizes = [{least}, {most}]\n")
        } else {
            format!("game = 'stones {most} {rule} {misere}'\n")
        };
        file += &format!("opponent = '{opponent}'\ngames = 30\n");
        file += pick(&["", "", "refuses = []\n", "refuses = ['too_many', 'bad_size']\n"]);
        let mut says = vec![("position", "left"), ("ask", pick(&["", "most", "player", "left"]))];
        if opponent == "person" {
            says.push(("verdict", pick(&["winner", "loser"])));
        } else {
            file += &format!("first = '{}'\n", pick(&["player", "computer", "either"]));
            says.extend([("computer_move", "count"), ("player_wins", ""), ("computer_wins", "")]);
        }
        if has_sizes && asks_size {
            says.extend([("ask_size", ""), ("bad_size", "")]);
        }
        for optional in [("welcome", ""), ("bad_move", "most"), ("ask_again", "")] {
            says.extend((pick(&["yes", "no"]) == "yes").then_some(optional));
        }
        file += "[says]\n";
        for (cue, slot) in says {
            let words =
                ["You win", "I take", "Player", "left", "1 or 2", "Noch", "石", "no", "go", "é"];
            let marks = [" ", " ", ". ", ": ", "\\n", ", ", "? "];
            let number = match (slot, pick(&["plain", "with a noun"])) {
                ("", _) => String::new(),
                (_, "plain") => format!("{{{slot}}}"),
                _ => format!("{{{slot}}} {{{slot}|bean|beans}}"),
            };
            let label = format!("{} ", cue.replace('_', ""));
            let text =
                [pick(&words), pick(&marks), &label, &number, " ", pick(&words), pick(&marks)];
            file += &format!("{cue} = \"{}\"\n", text.concat());
        }
        file
    })
}

proptest! {
    #[test]
    fn a_damaged_file_is_read_or_refused_with_a_line(file in any_file(), at: usize, junk in ".{0,4}") {
        let mut chars: Vec<_> = file.chars().collect();
        let at = at % chars.len();
        chars.splice(at..=at, junk.chars());
        if let Err(error) = Assignment::parse(&String::from_iter(chars), ReadFor::Serving) {
            let error = error.to_string();
            prop_assert!(error.starts_with("line ") && error.chars().all(crate::text::is_printable));
        }
    }
}
