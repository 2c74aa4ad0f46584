//! The decision trees of the room's games. Each player's score has the leaves that they reached.

use super::is_default;
use super::live_game::{LiveGame, Purpose};
use super::scores::ByLeague;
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
    /// The lines of players whom the room has forgotten. Their games stay in the tally, so they
    /// stay on the tree.
    #[serde(default, skip_serializing_if = "is_default")]
    pub forgotten: ByLeague<Visits>,
}

/// How many players have been where in a tree. Each counts once at a node, however often they came.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Visits {
    /// By node: those who passed it on the way to any ending.
    all: Vec<u32>,
    /// By node: those who passed it in a game that they lost. A hidden tree shows only these.
    losers: Vec<u32>,
    winners: u32,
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

impl NodeView {
    /// Whether it is an ending at which the player has won.
    pub fn is_win(&self) -> bool {
        self.winner == Some(Side::Host.against_computer())
    }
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
    /// Returns `None` unless the game has one tree, and a small one.
    pub fn plant(id: u64, game: Spec) -> Option<Self> {
        Some(Self { id, shape: game.try_into().ok()?, forgotten: ByLeague::default() })
    }

    pub fn setup(&self) -> Setup {
        self.shape.0.setup
    }

    /// Returns the ending that a game against the computer reached, as one bit of a mask, or `None`
    /// for any other game and for one that was not played out.
    pub fn leaf_of(&self, live: &LiveGame) -> Option<u64> {
        let is_of_this_tree =
            !live.is_match() && live.purpose == Purpose::Free && *live.setup() == self.setup();
        if !is_of_this_tree || live.game.winner().is_none() {
            return None;
        }
        Some(1 << self.shape.0.locate(&live.game)?)
    }

    /// Whether the sight of a game would show a winning line. It would if it was played out from the
    /// tree's start by the tree's rules, unless it is one of the tree's own lost lines.
    pub fn is_spoiled_by(&self, live: &LiveGame) -> bool {
        let setup = self.setup();
        let Some(winner) = live.game.winner() else { return false };
        if !live.is_match() && *live.setup() == setup {
            return winner == Side::Host;
        }
        live.setup().rules() == setup.rules() && live.setup().start() == setup.start()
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

    /// Adds players to `visits`. Each mask in `players` has the endings that one player reached.
    pub fn count(&self, visits: &mut Visits, players: impl IntoIterator<Item = u64>) {
        let tree = &self.shape.0;
        let mut winning_leaves = 0_u64;
        let mut leaves_below = vec![0_u64; tree.nodes.len()];
        for (leaf, node) in tree.nodes.iter().enumerate() {
            if node.winner == Some(Side::Host) {
                winning_leaves |= 1 << leaf;
            }
            for ancestor in tree.lineage(leaf) {
                leaves_below[ancestor] |= 1 << leaf;
            }
        }
        visits.all.resize(tree.nodes.len(), 0);
        visits.losers.resize(tree.nodes.len(), 0);
        let count_if =
            |count: &mut u32, applies: bool| *count = count.saturating_add(applies.into());
        for reached in players.into_iter().filter(|&reached| reached != 0) {
            count_if(&mut visits.winners, reached & winning_leaves != 0);
            for (node, below) in leaves_below.iter().enumerate() {
                count_if(&mut visits.all[node], reached & below != 0);
                count_if(&mut visits.losers[node], reached & below & !winning_leaves != 0);
            }
        }
    }

    /// The tree as the board shows it. Until it is revealed, it has only the lost lines that were
    /// played, so what is hidden is never sent. `players` is as for [`Self::count`].
    pub fn view(
        &self,
        revealed: bool,
        of_bots: bool,
        players: impl IntoIterator<Item = u64>,
    ) -> TreeView {
        let Tree { setup, nodes } = &self.shape.0;
        let mut visits = self.forgotten.of(of_bots).clone();
        self.count(&mut visits, players);
        let counts = if revealed { visits.all } else { visits.losers };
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
        TreeView { revealed, of_bots, wins: visits.winners, nodes: nodes.collect() }
    }
}
