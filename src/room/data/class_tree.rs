//! The decision trees of the room's games, with how many of the class reached each leaf.

use super::live_game::{LiveGame, Purpose};
use super::scores::ByLeague;
use crate::game::{Kind, Level, Setup, Side, Spec, Tree};
use serde::{Deserialize, Serialize};

/// One bit of a `u64` for each node.
const MAX_NODES: usize = 64;
/// As many as can be read from the back of a room.
const MAX_LEAVES: usize = 18;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassTree {
    /// Players remember their leaves by this, so a tree that is planted again starts bare.
    pub id: u64,
    #[serde(rename = "game")]
    pub shape: Shape,
    reached: ByLeague<Reached>,
}

/// Saved as its game alone, from which it grows again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Spec", into = "Spec")]
pub struct Shape(Tree);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Reached {
    /// Players at each leaf, by node.
    leaves: Vec<u32>,
    /// Players at any winning leaf.
    winners: u32,
}

#[derive(Serialize)]
pub struct TreeView {
    pub revealed: bool,
    /// The counts are those of a rehearsal.
    pub of_bots: bool,
    /// How many have found a winning line, which does not give the line away.
    pub wins: u32,
    /// Parents come before their children.
    pub nodes: Vec<NodeView>,
}

#[derive(Serialize)]
pub struct NodeView {
    /// An index into `nodes`.
    pub parent: Option<usize>,
    #[serde(rename = "move")]
    pub played: Option<String>,
    pub answer: Option<String>,
    pub board: String,
    pub winner: Option<&'static str>,
    pub count: u32,
}

impl TryFrom<Spec> for Shape {
    type Error = &'static str;

    fn try_from(game: Spec) -> Result<Self, Self::Error> {
        let setup = game.setup().ok().filter(|setup| setup.level == Level::Perfect);
        let tree = setup.and_then(|setup| Tree::grow(setup, usize::MAX, MAX_NODES));
        let small = tree.filter(|tree| tree.leaves().count() <= MAX_LEAVES);
        small.map(Self).ok_or("that game has no small tree")
    }
}

impl From<Shape> for Spec {
    fn from(shape: Shape) -> Self {
        *shape.0.setup
    }
}

impl ClassTree {
    /// `None` unless the game has one tree, and a small one.
    pub fn plant(id: u64, game: Spec) -> Option<Self> {
        Some(Self { id, shape: game.try_into().ok()?, reached: ByLeague::default() })
    }

    pub fn setup(&self) -> Setup {
        self.shape.0.setup
    }

    /// The bit of the leaf at which a game against the computer ended, if it is of this tree.
    pub fn leaf_of(&self, live: &LiveGame) -> Option<u64> {
        let is_ours =
            !live.is_match() && live.purpose == Purpose::Free && *live.setup() == self.setup();
        let node =
            (is_ours && live.game.winner().is_some()).then(|| self.shape.0.locate(&live.game));
        Some(1 << node??)
    }

    /// One player had reached the leaves `before`, and now counts at those of `after`.
    pub fn recount(&mut self, bots: bool, before: u64, after: u64) {
        let (nodes, reached) = (&self.shape.0.nodes, self.reached.of_mut(bots));
        let shift = |count: &mut u32, mask: u64| {
            let [was, is] = [before, after].map(|leaves| u32::from(leaves & mask != 0));
            *count = (*count + is).saturating_sub(was);
        };
        reached.leaves.resize(nodes.len(), 0);
        (0..).zip(&mut reached.leaves).for_each(|(node, count)| shift(count, 1 << node));
        let wins = (0..).zip(nodes).filter(|(_, node)| node.winner == Some(Side::Host));
        shift(&mut reached.winners, wins.map(|(node, _)| 1 << node).sum());
    }

    /// Whether the sight of a game would show a winning line: a finished game that went through
    /// the tree's start and is not one of its lost lines, or any squares that spell a win.
    pub fn is_spoiled_by(&self, live: &LiveGame) -> bool {
        let Tree { setup, nodes } = &self.shape.0;
        if !live.is_match() && live.setup() == setup {
            return live.game.winner() == Some(Side::Host);
        }
        let passes_start = || live.game.steps().any(|step| step.before == setup.start());
        let has_same_rules = live.setup().rules() == setup.rules();
        if live.game.winner().is_some() && has_same_rules && passes_start() {
            return true;
        }
        let mut wins = nodes.iter().filter(|node| node.winner == Some(Side::Host));
        live.setup().kind == Kind::Squares && {
            let boards = Side::BOTH.map(|side| live.game.board(side));
            wins.any(|win| boards.iter().any(|board| board.contains(&win.board)))
        }
    }

    /// Until it is revealed, only the lost lines that were played: what is hidden is not sent.
    pub fn view(&self, revealed: bool, of_bots: bool) -> TreeView {
        let (tree @ Tree { setup, nodes }, reached) = (&self.shape.0, self.reached.of(of_bots));
        let mut counts = vec![0; nodes.len()];
        for (leaf, &count) in reached.leaves.iter().enumerate().take(nodes.len()) {
            if revealed || nodes[leaf].winner != Some(Side::Host) {
                tree.lineage(leaf).for_each(|node| counts[node] += count);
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
        TreeView { revealed, of_bots, wins: reached.winners, nodes: nodes.collect() }
    }
}
