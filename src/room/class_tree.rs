//! The decision tree of the room's game, with how many of the class reached each leaf.

use super::standings::Outcome;
use super::{Reason, Table};
use crate::game::{Level, Side, Spec, Tree};

/// One bit of a `u64` for each node.
const MAX_NODES: usize = 64;
/// As many as can be read from the back of a room.
const MAX_LEAVES: usize = 18;

pub struct ClassTree {
    tree: Tree,
    /// Players at each leaf, by node; indexed first by whether they are bots.
    reached: [Vec<u32>; 2],
}

#[derive(serde::Serialize)]
pub struct TreeView {
    revealed: bool,
    /// The counts are those of a rehearsal.
    of_bots: bool,
    /// How often a winning line was found, which does not give the line away.
    wins: u32,
    /// Parents come before their children.
    nodes: Vec<NodeView>,
}

#[derive(serde::Serialize)]
struct NodeView {
    /// An index into `nodes`.
    parent: Option<usize>,
    #[serde(rename = "move")]
    played: Option<String>,
    answer: Option<String>,
    board: String,
    winner: Option<&'static str>,
    count: u32,
}

impl ClassTree {
    /// `None` unless the game has one tree, and a small one.
    pub fn of(game: Spec) -> Option<Self> {
        let setup = game.setup().ok().filter(|setup| setup.level == Level::Perfect)?;
        let tree = Tree::grow(setup, usize::MAX, MAX_NODES)?;
        let nobody = vec![0; tree.nodes.len()];
        (tree.leaves().count() <= MAX_LEAVES)
            .then(|| Self { tree, reached: [nobody.clone(), nobody] })
    }

    /// A player counts once at a leaf, however often they play that line.
    pub fn count(&mut self, table: &Table, outcome: &Outcome) {
        if table.is_match()
            || table.setup != self.tree.setup
            || outcome.ending.reason != Reason::LastMove
        {
            return;
        }
        let (Some(leaf), Some(player)) =
            (self.tree.locate(&outcome.game), &table.players[Side::Host])
        else {
            return;
        };
        let mut state = player.state();
        let leaves = &mut state.results.get_or_insert_default().leaves;
        self.reached[usize::from(outcome.bots[Side::Host])][leaf] +=
            u32::from(*leaves >> leaf & 1 == 0);
        *leaves |= 1 << leaf;
    }

    /// Until it is revealed, only the lost lines that were played: what is hidden is not sent.
    pub fn view(&self, revealed: bool) -> TreeView {
        let Tree { setup, nodes } = &self.tree;
        // Bots stand in for the class only in a rehearsal, before any person has played.
        let [people, bots] = self.reached.each_ref().map(|at| at.iter().any(|&count| count > 0));
        let of_bots = bots && !people;
        let (mut counts, mut wins) = (vec![0; nodes.len()], 0);
        for (leaf, &count) in self.reached[usize::from(of_bots)].iter().enumerate() {
            let is_win = nodes[leaf].winner == Some(Side::Host);
            wins += if is_win { count } else { 0 };
            if revealed || !is_win {
                self.tree.lineage(leaf).for_each(|node| counts[node] += count);
            }
        }
        let shown: Vec<_> =
            (0..nodes.len()).filter(|&at| revealed || at == 0 || counts[at] > 0).collect();
        let nodes = shown.iter().map(|&at| {
            let node = &nodes[at];
            NodeView {
                parent: node.parent.and_then(|parent| shown.binary_search(&parent).ok()),
                played: node.played.map(|played| setup.name_move(played, true)),
                answer: node.answer.map(|answer| setup.name_move(answer, false)),
                board: node.board.clone(),
                winner: node.winner.map(Side::against_computer),
                count: counts[at],
            }
        });
        TreeView { revealed, of_bots, wins, nodes: nodes.collect() }
    }
}
