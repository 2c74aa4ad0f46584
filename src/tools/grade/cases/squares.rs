//! The cases of squares are its seven lines of play against a perfect computer.

use super::plan::{Case, Moves, Plan};
use crate::game::{Setup, Tree};

pub fn cases() -> Vec<Case> {
    let setup = Setup::named("squares");
    let tree = Tree::grow(setup, usize::MAX, 100).expect("six squares have a small tree");
    let leaves = (0..tree.nodes.len()).filter(|&node| tree.nodes[node].children.is_empty());
    let case = |leaf: usize| {
        let mut moves: Vec<_> = tree.lineage(leaf).filter_map(|it| tree.nodes[it].played).collect();
        moves.reverse();
        let typed: Vec<_> = moves.iter().map(|&played| setup.name_move(played, true)).collect();
        let winner = tree.nodes[leaf].winner.expect("a whole tree ends in results");
        let name = format!("{}: the {} wins", typed.join(" then "), winner.against_computer());
        let script = Moves::Script(moves.into_iter().map(Into::into).collect());
        Case::one(name, Plan { moves: script, ..Plan::default() })
    };
    leaves.map(case).collect()
}
