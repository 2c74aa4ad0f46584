//! The file format, and the served dialogue on tokio's paused clock.

use super::*;
use crate::config::Settings;
use crate::driver::{Input, Line, drive};
use crate::hub::Hub;
use crate::protocol::Client;
use futures::{SinkExt, StreamExt, stream};
use proptest::prelude::*;
use std::sync::Arc;
use tokio::time::Instant;

pub const TWO_PEOPLE: &str = include_str!("../../config/assignments/two-people.toml");
pub const PERFECT: &str = include_str!("../../config/assignments/perfect-computer.toml");
pub const HALF: &str = include_str!("../../config/assignments/half-at-random.toml");

/// The screen after those lines are piped in, and how many seconds it took.
async fn serve(file: &str, typed: &str) -> (String, u64) {
    let hub = Arc::new(Hub::new(Settings::default(), None));
    let mut session = Session::new(Arc::new(file.parse().unwrap()), hub, Client::Terminal);
    let lines = typed.lines().map(|line| Ok(Input::Line(Line::Text(line.into()))));
    let (mut written, start) = (Vec::<bytes::BytesMut>::new(), Instant::now());
    let mut outputs = (&mut written).sink_map_err(|never| match never {});
    drive(&mut session, &mut stream::iter(lines).fuse(), &mut outputs).await.unwrap();
    (String::from_utf8(written.concat()).unwrap(), start.elapsed().as_secs())
}

#[tokio::test(start_paused = true)]
async fn two_people_get_the_files_sentences_and_nothing_else() {
    let expected = "Pebbles! Do not take the last one.\n\
        How many to begin with? Choose from 10 to 100.\n\
        How many to begin with? Choose from 10 to 100.\n\
        How many to begin with? \nThe bowl has 10 pebbles.\n\
        Player 1 takes how many? \nThe bowl has 7 pebbles.\n\
        Player 2 takes how many? That is not allowed.\n\
        Player 2 takes how many? \nThe bowl has 4 pebbles.\n\
        Player 1 takes how many? \nThe bowl has 1 pebble.\n\
        Player 2 takes how many? That is not allowed.\n\
        Player 2 takes how many? Player 2 took the last one, and loses.\n";
    let typed = "help\n101\n10\n3\n4\n3\n3\n2\n1\n1";
    assert_eq!(serve(TWO_PEOPLE, typed).await, (expected.into(), 0));
}

#[tokio::test(start_paused = true)]
async fn the_computer_thinks_before_each_move_and_punishes_a_slip() {
    let expected = "Whoever takes the last coin keeps them all.\n\
        The purse holds 9 coins.\nTake up to 3: No, from 1 to 3: The purse holds 7 coins.\n\
        I help myself to 3.\nThe purse holds 4 coins.\nTake up to 3: The purse holds 1 coin.\n\
        I help myself to 1.\nThe coins are mine.\n";
    let file = PERFECT.replace("stones 21", "stones 9");
    assert_eq!(serve(&file, "0\n2\n3").await, (expected.into(), 6));
}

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
        (TWO_PEOPLE, "has {left}", "has {left}{most}", "line 10: a grader could not read position"),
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
        let error = file.replacen(from, to, 1).parse::<Handout>().expect_err(to).to_string();
        assert!(error.starts_with(told), "{to}: {error}");
    }
}

#[test]
fn a_sentence_is_found_whatever_its_case_spacing_punctuation_and_singular() {
    let handout: Handout = HALF.parse().unwrap();
    let read = |text| -> Vec<_> {
        handout.read(text).found.into_iter().map(|found| (found.cue, found.numbers)).collect()
    };
    for text in
        ["The tide takes 1 shell.", "the TIDE,takes  1shells", "Hm.\nThe tide\ntakes 1 shell!"]
    {
        assert_eq!(read(text), [(Cue::ComputerMove, vec![(Slot::Count, 1)])], "{text}");
    }
    assert_eq!(read("Shells on the beach: -2"), [(Cue::Position, vec![(Slot::Left, -2)])]);
    assert_eq!(read("If the tide takes 1 shell, you may win."), []);
}

/// Files that differ in every key, and whose sentences may well be alike. Some are refused.
pub fn any_file() -> impl Strategy<Value = String> {
    any::<u64>().prop_map(|seed| {
        let mut dice = fastrand::Rng::with_seed(seed);
        let least = dice.u16(1..25);
        let (most, has_sizes, asks_size) = (least + dice.u16(..30), dice.bool(), dice.bool());
        let mut pick = |choices: &[&'static str]| choices[dice.usize(..choices.len())];
        let rule =
            pick(&["max=1", "max=2", "max=3", "max=9", "take=half", "take=1,3,4", "take=2,5"]);
        let (misere, opponent) = (pick(&["", "misere"]), pick(&["person", "perfect", "any"]));
        let mut file = match has_sizes {
            true => format!("game = 'stones {rule} {misere}'\nsizes = [{least}, {most}]\n"),
            false => format!("game = 'stones {most} {rule} {misere}'\n"),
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
            let text = [pick(&words), pick(&marks), &number, " ", pick(&words), pick(&marks)];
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
        if let Err(error) = String::from_iter(chars).parse::<Handout>() {
            let error = error.to_string();
            prop_assert!(error.starts_with("line ") && error.chars().all(crate::text::is_printable));
        }
    }
}
