//! The decision tree: every move of the player, with the perfect computer's answer.

use super::{Game, Move, Setup, Side};

/// The nodes are in depth-first order, so a parent comes before its children. The root is first.
#[derive(Clone, Debug, PartialEq)]
pub struct Tree {
    pub setup: Setup,
    pub nodes: Vec<Node>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    /// How many moves the player has made.
    pub depth: usize,
    /// The player's move; the root has none.
    pub played: Option<Move>,
    /// The computer's answer, or at the root its opening move.
    pub answer: Option<Move>,
    pub board: String,
    /// Set where the game is over. A leaf without a winner was cut short by the depth.
    pub winner: Option<Side>,
}

/// A node that is still to be grown.
struct Branch {
    played: Option<Move>,
    parent: Option<usize>,
    /// How many moves of the game lead to the parent.
    moves_before: usize,
}

impl Tree {
    /// Grows the tree down to `max_depth` of the player's moves. Returns `None` as soon as it has more
    /// than `max_nodes`.
    pub fn grow(setup: Setup, max_depth: usize, max_nodes: usize) -> Option<Self> {
        let mut tree = Self { setup: setup.with_perfect_play(), nodes: Vec::new() };
        let mut game = Game::new(tree.setup);
        let mut pending = vec![Branch { played: None, parent: None, moves_before: 0 }];
        while let Some(Branch { played, parent, moves_before }) = pending.pop() {
            game.rewind_to(moves_before);
            if let Some(played) = played {
                game.play(played).ok()?;
            }
            let answer = if game.to_move() == Side::Rival { game.computer_move(0) } else { None };
            if let Some(answer) = answer {
                game.play(answer).ok()?;
            }

            let index = tree.nodes.len();
            let depth = parent.map_or(0, |parent| tree.nodes[parent].depth + 1);
            if let Some(parent) = parent {
                tree.nodes[parent].children.push(index);
            }
            tree.nodes.push(Node {
                parent,
                children: Vec::new(),
                depth,
                played,
                answer,
                board: game.board(Side::Host),
                winner: game.winner(),
            });
            if depth < max_depth {
                let first_child = pending.len();
                let choices = setup.rules().moves(*game.piles()).take(max_nodes);
                pending.extend(choices.map(|next| Branch {
                    played: Some(next),
                    parent: Some(index),
                    moves_before: game.moves().len(),
                }));
                // The last on the stack is tried first.
                pending[first_child..].reverse();
            }
            if tree.nodes.len() + pending.len() > max_nodes {
                return None;
            }
        }
        Some(tree)
    }

    pub fn leaves(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().filter(|node| node.children.is_empty())
    }

    /// The node at which a game of this tree's setup stands.
    pub fn locate(&self, game: &Game) -> Option<usize> {
        game.steps().filter(|step| step.side == Side::Host).try_fold(0, |at, step| {
            let mut children = self.nodes[at].children.iter().copied();
            children.find(|&child| self.nodes[child].played == Some(step.played))
        })
    }

    /// A node, its parent, and so on up to the root.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&at| self.nodes[at].parent)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn leaves(game: &str) -> Vec<(String, Option<Side>)> {
        let tree = Tree::grow(Setup::named(game), usize::MAX, 100).unwrap();
        tree.leaves().map(|leaf| (leaf.board.clone(), leaf.winner)).collect()
    }

    #[test]
    fn squares_has_the_seven_leaves_of_the_assignment() {
        let boards = ["XOXOOO", "XOXXOO", "XOXXXO", "XXOXOO", "XXOXXO", "XXOXXX", "XXXOOO"];
        let winner = |board| Some(if board == "XXOXXX" { Side::Host } else { Side::Rival });
        assert_eq!(leaves("squares"), boards.map(|board| (board.to_owned(), winner(board))));
    }

    #[test]
    fn seven_squares_has_nine_leaves_and_one_win() {
        let mut leaves = leaves("squares 7");
        assert_eq!(leaves.len(), 9);
        leaves.retain(|leaf| leaf.1 == Some(Side::Host));
        assert_eq!(leaves, [("XXXOXXX".to_owned(), Some(Side::Host))]);
    }

    #[test]
    fn a_large_tree_is_refused_unless_cut_short() {
        assert!(Tree::grow(Setup::named("squares 100"), usize::MAX, 100).is_none());
        assert_eq!(Tree::grow(Setup::named("squares 100"), 2, 100).unwrap().nodes.len(), 13);
    }
}
