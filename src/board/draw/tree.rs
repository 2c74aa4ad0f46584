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
use std::cmp::Reverse;

/// Draws one node's position.
type Label<'a> = &'a dyn Fn(&NodeView) -> Line;

/// A subtree as text, and the row at which its parent's branch arrives.
struct Drawn {
    lines: Vec<Line>,
    root_row: usize,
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
    let picture = centre_block(picture(&tree.nodes, game, area.less_rows(2)), area.width);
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

/// Branches if they fit, with the most detail that does. Otherwise a list of the endings.
fn picture(nodes: &[NodeView], game: &Description, area: Area) -> Vec<Line> {
    let as_branches = |label: Label<'_>| {
        let mut drawings = (0..=2).rev().map(|gap| branches(nodes, 0, label, gap).lines);
        drawings.find(|lines| area.holds(lines))
    };
    // From one heap, "2 stones" needs only its count.
    let move_of = |node: &NodeView| {
        let played = node.played.as_deref().unwrap_or_default();
        match played.split_once(' ') {
            Some((count, _)) if game.layout == Layout::Heap => count.to_owned(),
            _ => played.to_owned(),
        }
    };
    if game.layout == Layout::Line
        && let Some(piles) = game.piles
    {
        let length = piles.largest().into();
        let at_scale = |scale| as_branches(&|node| squares(&node.board, length, scale));
        let ending = |leaf: usize| squares(&nodes[leaf].board, length, Scale::Tight);
        let fitting = [Scale::Wide, Scale::Spaced, Scale::Tight].into_iter().find_map(at_scale);
        return fitting.unwrap_or_else(|| endings(nodes, ending, area));
    }
    let with_verb = |verb: &str| {
        as_branches(&|node| {
            let played = Line::new(format!("{verb}{}", move_of(node)), SIDES[0]);
            played.text(format!(" [{}]", node.board))
        })
    };
    let moves = |leaf: usize| {
        let mut moves: Vec<_> = lineage(nodes, leaf).map(|at| move_of(&nodes[at])).collect();
        moves.pop();
        moves.reverse();
        Line::plain(format!("Take {}", moves.join(", ")))
    };
    let key = vec![Line::new("our move [what its answer leaves] how many of us", FAINT)];
    let keyed = ["take ", ""]
        .into_iter()
        .find_map(with_verb)
        .map(|lines| if lines.len() + 2 <= area.height { stack([lines, key], 1) } else { lines });
    keyed.unwrap_or_else(|| endings(nodes, moves, area))
}

/// From left to right, with a row for each ending and `gap` rows between this node's branches.
fn branches(nodes: &[NodeView], at: usize, label: Label<'_>, gap: usize) -> Drawn {
    let own = match &nodes[at] {
        root @ NodeView { parent: None, .. } if root.answer.is_none() => Line::new("Start", BOLD),
        node => label(node).then(outcome(nodes, at)),
    };
    let mut lines = Vec::new();
    let mut forks = Vec::new();
    for child in (0..nodes.len()).filter(|&child| nodes[child].parent == Some(at)) {
        if !lines.is_empty() {
            lines.resize(lines.len() + gap, Line::BLANK);
        }
        let drawn = branches(nodes, child, label, gap.saturating_sub(1));
        forks.push((lines.len() + drawn.root_row, child));
        lines.extend(drawn.lines);
    }
    let (Some(&(first, _)), Some(&(last, _))) = (forks.first(), forks.last()) else {
        return Drawn { lines: vec![own], root_row: 0 };
    };
    let root_row = forks[(forks.len() - 1) / 2].0;
    let style_of = |at| if leads_to_win(nodes, at) { WON } else { PLAIN };
    let connect = |(row, line): (usize, Line)| {
        let stem = if row == root_row {
            own.clone().styled(" -", style_of(at))
        } else {
            Line::spaces(own.width() + 2)
        };
        let fork = match forks.iter().find(|&&(fork_row, _)| fork_row == row) {
            Some(&(_, child)) if first == last => Line::new("-- ", style_of(child)),
            Some(&(_, child)) => Line::new("+- ", style_of(child)),
            None if (first..last).contains(&row) => Line::plain("|  "),
            None => Line::spaces(3),
        };
        stem.then(fork).then(line)
    };
    Drawn { lines: lines.into_iter().enumerate().map(connect).collect(), root_row }
}

/// A row for each ending. If there are too many, the wins and the most travelled are kept.
fn endings(nodes: &[NodeView], label: impl Fn(usize) -> Line, area: Area) -> Vec<Line> {
    let mut leaves: Vec<_> = (0..nodes.len()).filter(|&at| nodes[at].winner.is_some()).collect();
    let mut footnote = None;
    if leaves.len() > area.height {
        leaves.sort_by_key(|&at| Reverse((nodes[at].is_win(), nodes[at].count)));
        let left_out = leaves.split_off(area.height.saturating_sub(1)).len();
        leaves.sort_unstable();
        footnote =
            Some(Line::new(format!("and {}", counted(left_out as u64, "other line")), FAINT));
    }
    let labels: Vec<_> = leaves.iter().map(|&at| label(at)).collect();
    let outcomes: Vec<_> = leaves.iter().map(|&at| outcome(nodes, at)).collect();
    let width = width_of(&labels).min(area.width.saturating_sub(width_of(&outcomes)));
    let rows = labels.into_iter().zip(outcomes);
    rows.map(|(label, outcome)| label.fit(width).then(outcome)).chain(footnote).collect()
}

/// How many came here, and at an ending who won.
fn outcome(nodes: &[NodeView], at: usize) -> Line {
    let counts = nodes.iter().skip(1).map(|node| node.count.to_string().len());
    let digits = counts.max().unwrap_or(1);
    let node = &nodes[at];
    let count = Line::new(format!(" {:digits$}", node.count), BOLD);
    match node.winner {
        Some(_) if node.is_win() => count.text(" ").styled("WIN!", GREEN),
        Some(_) => count.styled(" lost", FAINT),
        None => count,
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
