//! The games of chips that every program is asked to play.

use super::plan::{Case, Moves, Plan};
use crate::tools::grade::position::Play;
use Step::{Pile, Size, Take};

/// Above 256, where Python's `is` stops working for numbers.
const LARGE: i64 = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    Size(i64),
    /// A pile that does not exist.
    Pile(i64),
    /// A pile that exists and a count, legal or not.
    Take(i64, i64),
}

/// The last size is the one that is played, and those before it must be refused.
fn plan(steps: &[Step]) -> Plan {
    let mut sizes = Vec::new();
    let mut plays = Vec::new();
    for &step in steps {
        match step {
            Size(size) => sizes.push(size),
            // Any pile could give one chip, so only the pile can be the reason to refuse this.
            Pile(pile) => plays.push(Play { pile, count: 1 }),
            Take(pile, count) => plays.push(Play { pile, count }),
        }
    }
    let size = sizes.pop().map(|size| size as u16);
    Plan { bad_sizes: sizes, size, moves: Moves::Script(plays) }
}

/// No case chooses an empty pile: the computer's answer leaves the piles equal, so in a right game
/// they are both empty or neither is.
pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    let mut add = |name: &str, steps: &[Step]| cases.push(Case::one(name, plan(steps)));
    add(
        "the handout's game",
        &[Size(11), Take(1, 12), Take(1, 4), Pile(3), Take(1, 0), Take(1, 6), Take(2, 1)],
    );
    add("the smallest size, 2", &[Size(2), Take(1, 1), Take(2, 1)]);
    add(
        "a large size, 300",
        &[Size(LARGE), Take(2, 1), Take(1, LARGE - 26), Take(2, 10), Take(1, 15)],
    );
    add("pile 1 emptied at once", &[Size(3), Take(1, 3)]);
    add("pile 1 emptied bit by bit", &[Size(6), Take(1, 1), Take(1, 2), Take(1, 2), Take(1, 1)]);
    add("pile 2 emptied at once", &[Size(3), Take(2, 3)]);
    // The case of a large size takes many chips from pile 1, and this one does from pile 2.
    add(
        "pile 2 emptied bit by bit",
        &[Size(LARGE), Take(2, LARGE - 6), Take(2, 1), Take(2, 2), Take(2, 2), Take(2, 1)],
    );
    add("a size of 1, refused or played", &[Size(1), Size(2), Take(1, 2)]);
    add("a size of 0 must be refused", &[Size(0), Size(3), Take(1, 3)]);
    add("a negative size must be refused", &[Size(-3), Size(3), Take(2, 3)]);
    add(
        "a bad size must be refused twice running",
        &[Size(0), Size(-1), Size(0), Size(4), Take(1, 4)],
    );
    for (pile, then) in [(3, 1), (0, 2), (-1, 1)] {
        add(&format!("pile {pile} must be refused"), &[Size(3), Pile(pile), Take(then, 3)]);
    }
    add(
        "a bad pile must be refused twice running",
        &[Size(4), Take(2, 1), Pile(3), Pile(12), Take(2, 3)],
    );
    for (pile, other) in [(1, 2), (2, 1)] {
        add(
            &format!("0 chips from pile {pile} must be refused"),
            &[Size(3), Take(pile, 0), Take(pile, 3)],
        );
        add(
            &format!("-2 chips from pile {pile} must be refused"),
            &[Size(3), Take(pile, -2), Take(other, 3)],
        );
        add(
            &format!("too few from pile {pile} must be refused twice running"),
            &[Size(4), Take(other, 1), Take(pile, 0), Take(pile, -1), Take(pile, 3)],
        );
        add(
            &format!("one more than pile {pile} now holds must be refused"),
            &[Size(5), Take(other, 2), Take(pile, 4), Take(pile, 3)],
        );
        add(
            &format!("too many from pile {pile} must be refused twice running"),
            &[Size(3), Take(pile, 4), Take(pile, 10), Take(other, 1), Take(pile, 2)],
        );
    }
    add(
        "different bad answers must be refused in a row",
        &[Size(3), Take(2, 4), Take(2, 0), Take(2, 4), Pile(3), Take(1, 3)],
    );
    cases
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Piles, Rules};

    #[test]
    fn the_player_of_a_right_game_never_faces_an_empty_pile() {
        let rules = Rules::default();
        for size in 1..=LARGE as u16 {
            let start = Piles::new(&[size, size]).unwrap();
            for played in rules.moves(start) {
                let left = start.after(played);
                let next = left.after(rules.best_move(&left, Some(played)).unwrap());
                assert_eq!(next.counts(), [size - played.count; 2]);
            }
        }
    }
}
