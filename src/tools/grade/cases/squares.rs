//! The cases of squares are its seven lines of play against a perfect computer.

use super::plan::{Case, Moves, Plan};
use crate::game::{Setup, Tree};

pub fn cases() -> Vec<Case> {
    let setup = Setup::named("squares");
    let tree = Tree::grow(setup, usize::MAX, 100).expect("six squares have a small tree");
    let mut cases = Vec::new();
    for (index, node) in tree.nodes.iter().enumerate() {
        if !node.children.is_empty() {
            continue;
        }
        let mut moves: Vec<_> =
            tree.lineage(index).filter_map(|it| tree.nodes[it].played).collect();
        moves.reverse();
        let typed: Vec<_> = moves.iter().map(|&played| setup.name_move(played, true)).collect();
        let winner = node.winner.expect("a whole tree ends in results");
        let name = format!("{}: the {} wins", typed.join(" then "), winner.against_computer());
        let script = Moves::Script(moves.into_iter().map(Into::into).collect());
        cases.push(Case::one(name, Plan { moves: script, ..Plan::default() }));
    }
    cases
}
