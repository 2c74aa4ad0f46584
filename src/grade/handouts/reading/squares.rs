//! Boards as they are drawn, and the computer's marks as they are announced.

use super::{Said, Sentence, is_among, number, sentences};

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Shown {
    /// In capitals, without the empty squares.
    pub boards: Vec<String>,
    /// How many squares the computer says that it fills.
    pub moves: Vec<Said<i64>>,
}

/// Each row of marks and the word that it starts at. `X | O` and `['X', 'O']` are one row.
fn rows_of_marks(Sentence { words, .. }: &Sentence) -> Vec<(usize, String)> {
    let is_uniform = |word: &str| word.chars().all(|c| word.starts_with(c));
    let (mut rows, mut last) = (Vec::<(usize, String)>::new(), "");
    for (at, word) in words.iter().enumerate() {
        if word == "," && last.len() == 1 {
            continue;
        }
        if !word.chars().all(|c| "xo0".contains(c)) {
            last = "";
            continue;
        }
        let marks = word.to_uppercase().replace('0', "O");
        let is_count =
            word == "0" && words.get(at + 1).is_some_and(|it| is_among(it, "left squares"));
        match rows.last_mut() {
            _ if is_count => {}
            Some((_, row)) if !last.is_empty() && is_uniform(last) && is_uniform(word) => {
                row.push_str(&marks);
            }
            _ => rows.push((at, marks)),
        }
        last = word;
    }
    rows
}

/// `first_board` is the board after the player's move, which may be only Xs like the move itself.
pub fn boards_and_moves(lines: &[&str], ends_in_prompt: bool, first_board: &str) -> Shown {
    let (mut shown, mut without_verb) = (Shown::default(), Vec::new());
    for (index, line) in lines.iter().enumerate() {
        let is_prompt = ends_in_prompt && index + 1 == lines.len();
        for sentence in sentences(line) {
            let (words, is_statement) = (&sentence.words, sentence.is_statement());
            let mut deeds: Vec<_> = sentence.computer_deeds().filter(|_| is_statement).collect();
            let mut since = 0;
            for (at, row) in rows_of_marks(&sentence) {
                let is_called_board = words[since..at].iter().any(|word| word == "board");
                since = at;
                match (row.contains('X'), row.contains('O')) {
                    (true, true) => shown.boards.push(row),
                    _ if !is_statement => {}
                    (true, false) if is_prompt => {}
                    // In "the board has 0 free", the 0 is a number.
                    _ if is_called_board && words[at] == "0" => {}
                    _ if is_called_board => shown.boards.push(row),
                    (true, false) if shown.boards.is_empty() && row == first_board => {
                        shown.boards.push(row);
                    }
                    (true, false) => {}
                    _ if deeds.iter().any(|deed| deed.words.contains(&at)) => {
                        deeds.retain(|deed| !deed.words.contains(&at));
                        // As in "I play 2 O's".
                        let times = number(&words[at - 1]).filter(|_| row.len() == 1);
                        let what = times.unwrap_or(row.len() as i64);
                        shown.moves.push(Said { what, is_plain: true });
                    }
                    _ if sentence.is_about_computer() || at == 0 && words.len() == 1 => {
                        without_verb.push(row.len() as i64);
                    }
                    _ => {}
                }
            }
            let named = deeds.into_iter().filter(|deed| deed.is_named);
            without_verb.extend(named.filter_map(|deed| number(words[deed.words].first()?)));
        }
    }
    if shown.moves.is_empty() {
        shown.moves.extend(without_verb.first().map(|&what| Said { what, is_plain: false }));
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boards_and_moves_are_read_however_they_are_drawn() {
        for text in [
            "The board is XXX.\nI play OO.\nThe board is XXXOO.\nWhat is your next move? ",
            "You played xxx\nxxx___\nMy move: oo\nxxxoo_\nX, XX or XXX: ",
            "|X|X|X| | | |\nI fill two squares\n|X|X|X|O|O| |\nAdd to the board (X/XX/XXX): ",
            "The board is XXX\nI play 00\nThe board is XXXOO\nThe board has 0 gaps\n> ",
            "['X', 'X', 'X']\nComputer plays 00, so the board is XXX00\n> ",
            "Board: XXX...\nI put O O\nBoard XXXOO., your move? ",
        ] {
            let mut shown = boards_and_moves(&text.lines().collect::<Vec<_>>(), true, "XXX");
            shown.boards.dedup();
            let boards = vec!["XXX".to_owned(), "XXXOO".to_owned()];
            let moves: Vec<_> = shown.moves.iter().map(|said| said.what).collect();
            assert_eq!((shown.boards, moves), (boards, vec![2]), "{text}");
        }
    }
}
