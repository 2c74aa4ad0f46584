//! The class's decision tree. A node is the position after our move and the computer's answer.

use super::line::{Area, Line, centre_block, centre_vertically, stack, width_of};
use super::names::Names;
use super::position::{Scale, squares};
use super::style::{BOLD, FAINT, GOLD, GREEN, PLAIN, SIDES, WON};
use super::wall;
use crate::board::captions::TreeCaptions;
use crate::game::{Description, Layout};
use crate::room::{Card, NodeView, TreeView};
use crate::text::counted;
use anstyle::Style;
use std::cmp::Reverse;

/// The most blank rows between two branches.
const MAX_GAP: usize = 2;

/// Draws one node's position.
type Label<'a> = &'a dyn Fn(&NodeView) -> Line;

/// A subtree as text, and the row at which its parent's branch arrives.
struct Drawn {
    lines: Vec<Line>,
    root_row: usize,
}

/// The row at which a branch leaves its parent, and the style of the line that leads there.
struct Fork {
    row: usize,
    style: Style,
}

pub fn draw(
    tree: &TreeView,
    game: &Description,
    games: &[&Card],
    names: &Names<'_>,
    area: Area,
) -> Vec<Line> {
    let captions = TreeCaptions::of(tree);
    let wins = Line::new(format!(" {} ", captions.wins), GOLD);
    let has_room = captions.title.len() + wins.width() < area.width;
    let title = if has_room { captions.title } else { captions.short_title };
    let caption = Line::new(title, BOLD).spread(wins, area.width);
    if let Some(secret) = captions.secret {
        return stack([vec![caption], wall::invitation(secret, game, area.less_rows(1))], 0);
    }
    let drawing = Drawing {
        nodes: &tree.nodes,
        captions: &captions,
        layout: game.layout,
        area: area.less_rows(2),
    };
    let picture = centre_block(drawing.picture(game), area.width);
    // Live games get a strip at the bottom, of the rows that the tree has no need for.
    let spare = area.less_rows(picture.len() + 4).height.min(area.height / 4);
    let mut strip = wall::draw(games, names, Area { height: spare, ..area });
    if !strip.is_empty() {
        strip.insert(0, Line::new("-".repeat(area.width), FAINT));
        strip.resize(spare + 1, Line::BLANK);
    }
    let picture = centre_vertically(picture, area.less_rows(strip.len() + 1).height);
    stack([vec![caption], picture, strip], 0)
}

/// What the parts of the tree's picture share. A node is known by its index in `nodes`.
struct Drawing<'a> {
    nodes: &'a [NodeView],
    captions: &'a TreeCaptions,
    layout: Layout,
    area: Area,
}

impl Drawing<'_> {
    /// Branches if they fit, with the most detail that does. Otherwise a list of the endings.
    fn picture(&self, game: &Description) -> Vec<Line> {
        match game.piles {
            Some(piles) if self.layout == Layout::Line => self.of_squares(piles.largest().into()),
            _ => self.of_moves(),
        }
    }

    /// Shows each node as its line of `length` squares.
    fn of_squares(&self, length: usize) -> Vec<Line> {
        for scale in [Scale::Wide, Scale::Spaced, Scale::Tight] {
            if let Some(lines) = self.fit_branches(&|node| squares(&node.board, length, scale)) {
                return lines;
            }
        }
        self.endings(|leaf| squares(&self.nodes[leaf].board, length, Scale::Tight))
    }

    /// Shows each node as the move that led to it, and the position that the answer left.
    fn of_moves(&self) -> Vec<Line> {
        for verb in ["take ", ""] {
            let label = |node: &NodeView| {
                let played = Line::new(format!("{verb}{}", self.move_to(node)), SIDES[0]);
                played.text(format!(" [{}]", node.board))
            };
            let Some(lines) = self.fit_branches(&label) else { continue };
            if lines.len() + 2 > self.area.height {
                return lines;
            }
            let key = Line::new("our move [what its answer leaves] how many of us", FAINT);
            return stack([lines, vec![key]], 1);
        }
        self.endings(|leaf| self.moves_to(leaf))
    }

    fn move_to<'n>(&self, node: &'n NodeView) -> &'n str {
        let played = node.played.as_deref().unwrap_or_default();
        match played.split_once(' ') {
            // From one heap, "2 stones" needs only its count.
            Some((count, _)) if self.layout == Layout::Heap => count,
            _ => played,
        }
    }

    /// All of our moves on the way to an ending.
    fn moves_to(&self, leaf: usize) -> Line {
        let path = lineage(self.nodes, leaf).map(|at| &self.nodes[at]);
        let below_root = path.filter(|node| node.parent.is_some());
        let mut moves: Vec<_> = below_root.map(|node| self.move_to(node)).collect();
        moves.reverse();
        Line::plain(format!("Take {}", moves.join(", ")))
    }

    /// The whole tree with the widest gaps that fit. Returns `None` if it does not fit with none.
    fn fit_branches(&self, label: Label<'_>) -> Option<Vec<Line>> {
        let mut drawings = (0..=MAX_GAP).rev().map(|gap| self.branches(0, label, gap).lines);
        drawings.find(|lines| self.area.holds(lines))
    }

    /// Draws a node and all below it from left to right, with a row for each ending and `gap` rows
    /// between this node's branches.
    fn branches(&self, at: usize, label: Label<'_>, gap: usize) -> Drawn {
        let node = &self.nodes[at];
        let own = if node.parent.is_none() && node.answer.is_none() {
            Line::new(self.captions.start, BOLD)
        } else {
            label(node).then(self.outcome(at))
        };

        let mut lines = Vec::new();
        let mut forks = Vec::new();
        for child in (0..self.nodes.len()).filter(|&child| self.nodes[child].parent == Some(at)) {
            if !lines.is_empty() {
                lines.resize(lines.len() + gap, Line::BLANK);
            }
            let drawn = self.branches(child, label, gap.saturating_sub(1));
            forks.push(Fork { row: lines.len() + drawn.root_row, style: self.style_of(child) });
            lines.extend(drawn.lines);
        }
        if forks.is_empty() {
            return Drawn { lines: vec![own], root_row: 0 };
        }

        let root_row = forks[(forks.len() - 1) / 2].row;
        let stem = own.styled(" -", self.style_of(at));
        let connect = |(row, line): (usize, Line)| {
            let margin = if row == root_row { stem.clone() } else { Line::spaces(stem.width()) };
            margin.then(joint(&forks, row)).then(line)
        };
        Drawn { lines: lines.into_iter().enumerate().map(connect).collect(), root_row }
    }

    fn style_of(&self, at: usize) -> Style {
        if leads_to_win(self.nodes, at) { WON } else { PLAIN }
    }

    /// A row for each ending. If there are too many, the wins and the most travelled are kept.
    fn endings(&self, label: impl Fn(usize) -> Line) -> Vec<Line> {
        let Self { nodes, area, .. } = *self;
        let mut leaves: Vec<_> =
            (0..nodes.len()).filter(|&at| nodes[at].winner.is_some()).collect();
        let mut footnote = None;
        if leaves.len() > area.height {
            leaves.sort_by_key(|&at| Reverse((nodes[at].is_win(), nodes[at].count)));
            let left_out = leaves.split_off(area.height.saturating_sub(1)).len();
            leaves.sort_unstable();
            footnote =
                Some(Line::new(format!("and {}", counted(left_out as u64, "other line")), FAINT));
        }
        let labels: Vec<_> = leaves.iter().map(|&at| label(at)).collect();
        let outcomes: Vec<_> = leaves.iter().map(|&at| self.outcome(at)).collect();
        let width = width_of(&labels).min(area.width.saturating_sub(width_of(&outcomes)));
        let rows = labels.into_iter().zip(outcomes);
        rows.map(|(label, outcome)| label.fit(width).then(outcome)).chain(footnote).collect()
    }

    /// How many came here, and at an ending who won.
    fn outcome(&self, at: usize) -> Line {
        let below_root = self.nodes.iter().skip(1);
        let digits = below_root.map(|node| node.count.to_string().len()).max().unwrap_or(1);
        let node = &self.nodes[at];
        let count = Line::new(format!(" {:digits$}", node.count), BOLD);
        if node.is_win() {
            count.text(" ").styled(format!("{}!", self.captions.won), GREEN)
        } else if node.winner.is_some() {
            count.styled(format!(" {}", self.captions.lost), FAINT)
        } else {
            count
        }
    }
}

/// The piece of one row that joins a node's stem to its branches. `forks` is not empty.
fn joint(forks: &[Fork], row: usize) -> Line {
    let trunk = forks[0].row..forks[forks.len() - 1].row;
    match forks.iter().find(|fork| fork.row == row) {
        Some(fork) if forks.len() == 1 => Line::new("-- ", fork.style),
        Some(fork) => Line::new("+- ", fork.style),
        None if trunk.contains(&row) => Line::plain("|  "),
        None => Line::spaces(3),
    }
}

fn leads_to_win(nodes: &[NodeView], at: usize) -> bool {
    let mut wins = (0..nodes.len()).filter(|&leaf| nodes[leaf].is_win());
    wins.any(|leaf| lineage(nodes, leaf).any(|ancestor| ancestor == at))
}

/// A node, its parent, and so on up to the root.
fn lineage(nodes: &[NodeView], at: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(at), |&at| nodes[at].parent)
}
