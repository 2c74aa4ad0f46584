//! The decision trees of the room's games. Each player's score has the leaves that they reached.

use super::live_game::{LiveGame, Purpose};
use crate::game::{Level, Setup, Side, Spec, Tree};
use serde::{Deserialize, Serialize};

/// A set of nodes is kept as the bits of a `u64`.
const MAX_NODES: usize = 64;
/// A larger tree could not be read from the back of a classroom.
const MAX_LEAVES: usize = 18;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassTree {
    /// Players' scores name the tree by this id, so a tree with a new id starts with no counts.
    pub id: u64,
    #[serde(rename = "game")]
    pub shape: Shape,
}

/// A tree that is saved as its game alone, and is rebuilt from that on loading.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Spec", into = "Spec")]
pub struct Shape(Tree);

#[derive(Serialize)]
pub struct TreeView {
    pub revealed: bool,
    /// The counts are of bots, because no person has a result yet.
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
        Some(Self { id, shape: game.try_into().ok()? })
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
        let boards: Vec<_> = Side::BOTH.iter().filter_map(|&side| live.game.marks(side)).collect();
        wins.any(|win| boards.iter().any(|board| board.contains(&win.board)))
    }

    /// A replay marks each slip, so even a lost game shows that its unmarked first move wins.
    pub fn is_spoiled_by_replay_of(&self, live: &LiveGame) -> bool {
        let setup = self.setup();
        let began_well = || {
            let first = live.game.steps().find(|step| step.side == Side::Host);
            setup.favourite() == Side::Host && first.is_some_and(|step| !step.threw_away_win)
        };
        self.is_spoiled_by(live) || *live.setup() == setup && began_well()
    }

    /// Until it is revealed, only the lost lines that were played: what is hidden is not sent.
    /// `reached` has the leaves of each player, who counts once at every node on the way to them.
    pub fn view(&self, revealed: bool, of_bots: bool, reached: &[u64]) -> TreeView {
        let tree @ Tree { setup, nodes } = &self.shape.0;
        let (mut wins, mut leaves_below) = (0_u64, vec![0_u64; nodes.len()]);
        for (leaf, node) in nodes.iter().enumerate() {
            let is_win = node.winner == Some(Side::Host);
            wins |= u64::from(is_win) << leaf;
            if revealed || !is_win {
                tree.lineage(leaf).for_each(|above| leaves_below[above] |= 1 << leaf);
            }
        }
        let players_at = |mask| reached.iter().filter(|&&own| own & mask != 0).count() as u32;
        let counts: Vec<_> = leaves_below.into_iter().map(players_at).collect();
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
        TreeView { revealed, of_bots, wins: players_at(wins), nodes: nodes.collect() }
    }
}
