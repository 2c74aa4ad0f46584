//! The tree as a picture for a slide: left to right, a row for each leaf, the winning lines in green.
//!
//! All of its text is the program's own, so none needs escaping.

use super::{board_of, moves_of, summary_of, verdict_of};
use crate::game::{Node, Side, Tree};
use std::io::{self, Write};

const MARGIN: usize = 40;
const HEADING: usize = 110;
const ROW: usize = 62;
const BOX_HEIGHT: usize = 42;
/// Room for a branch to fan out before its label begins.
const FAN: usize = 56;
/// Generous widths of one character, since the viewer chooses the fonts.
const BOARD_CHAR: usize = 15;
const LABEL_CHAR: usize = 10;
const TITLE_CHAR: usize = 18;
const VERDICT_WIDTH: usize = 170;
const BOARD_FONT: &str = r#"font-family="Menlo, Consolas, DejaVu Sans Mono, monospace" font-size="24" font-weight="bold""#;
const GREEN: &str = "#15803d";
const GREY: &str = "#64748b";

pub fn fill_of(node: &Node) -> &'static str {
    match node.winner {
        Some(Side::Host) => "#bbf7d0",
        Some(Side::Rival) => "#e2e8f0",
        None => "#ffffff",
    }
}

pub fn write(tree: &Tree, out: &mut impl Write) -> io::Result<()> {
    let picture = Picture::of(tree);
    picture.write_heading(out)?;
    for at in 0..tree.nodes.len() {
        picture.write_branch(at, out)?;
        picture.write_moves(at, out)?;
        picture.write_box(at, out)?;
        picture.write_verdict(at, out)?;
    }
    writeln!(out, "</svg>")
}

/// Where everything goes. Each method takes a node by its index.
struct Picture<'a> {
    tree: &'a Tree,
    box_width: usize,
    /// The space before a box, for the moves that lead to it.
    label_width: usize,
    middles: Vec<usize>,
    winning: Vec<bool>,
}

impl<'a> Picture<'a> {
    fn of(tree: &'a Tree) -> Self {
        let boards = tree.nodes.iter().map(board_of);
        let longest_board = boards.map(str::len).max().unwrap_or(0);
        let labels = tree.nodes.iter().flat_map(|node| moves_of(tree, node));
        let longest_label = labels.map(|label| label.len()).max().unwrap_or(0);
        Self {
            tree,
            box_width: longest_board * BOARD_CHAR + 24,
            label_width: longest_label * LABEL_CHAR + 16,
            middles: middles(tree),
            winning: winning_nodes(tree),
        }
    }

    /// The left edge of a node's box. The root has a label only if the computer opens.
    fn left(&self, at: usize) -> usize {
        let root_label = if self.tree.nodes[0].answer.is_some() { self.label_width } else { 0 };
        let column = FAN + self.label_width + self.box_width;
        MARGIN + root_label + self.tree.nodes[at].depth * column
    }

    fn stroke(&self, at: usize) -> String {
        if self.winning[at] {
            format!(r#"stroke="{GREEN}" stroke-width="3""#)
        } else {
            format!(r#"stroke="{GREY}" stroke-width="2""#)
        }
    }

    fn write_heading(&self, out: &mut impl Write) -> io::Result<()> {
        let title = format!("Decision tree: {}", self.tree.setup);
        let summary = summary_of(self.tree);
        let last_column = (0..self.tree.nodes.len()).map(|at| self.left(at)).max().unwrap_or(0);
        let tree_width = last_column + self.box_width + VERDICT_WIDTH;
        let width = tree_width.max(title.len() * TITLE_CHAR) + MARGIN;
        let height = HEADING + self.tree.leaves().count() * ROW + MARGIN / 2;
        writeln!(
            out,
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" font-family="Helvetica, Arial, sans-serif" font-size="18" fill="#0f172a">
<title>{title}</title>
<rect width="100%" height="100%" fill="#ffffff"/>
<text x="{MARGIN}" y="54" font-size="30" font-weight="bold">{title}</text>
<text x="{MARGIN}" y="84" fill="#475569">{summary}</text>"##
        )
    }

    /// A curve from the parent's box, and then a straight line between the labels.
    fn write_branch(&self, at: usize, out: &mut impl Write) -> io::Result<()> {
        let Some(parent) = self.tree.nodes[at].parent else { return Ok(()) };
        let x = self.left(at);
        let y = self.middles[at];
        let from_x = self.left(parent) + self.box_width;
        let from_y = self.middles[parent];
        let bend = from_x + FAN / 2;
        let end = from_x + FAN;
        let stroke = self.stroke(at);
        writeln!(
            out,
            r#"<path d="M{from_x} {from_y} C{bend} {from_y} {bend} {y} {end} {y} H{x}" fill="none" {stroke}/>"#
        )
    }

    /// The player's move stands above the line, and the computer's answer below it.
    fn write_moves(&self, at: usize, out: &mut impl Write) -> io::Result<()> {
        let middle = self.middles[at];
        let labels = moves_of(self.tree, &self.tree.nodes[at]);
        for (label, y) in labels.iter().zip([middle - 8, middle + 20]) {
            let x = self.left(at) - self.label_width + 4;
            let is_players = label.starts_with("player");
            let style = if is_players { r#"font-weight="bold""# } else { r##"fill="#475569""## };
            writeln!(out, r#"<text x="{x}" y="{y}" {style}>{label}</text>"#)?;
        }
        Ok(())
    }

    fn write_box(&self, at: usize, out: &mut impl Write) -> io::Result<()> {
        let node = &self.tree.nodes[at];
        let left = self.left(at);
        let top = self.middles[at] - BOX_HEIGHT / 2;
        let width = self.box_width;
        let fill = fill_of(node);
        let stroke = self.stroke(at);
        writeln!(
            out,
            r#"<rect x="{left}" y="{top}" width="{width}" height="{BOX_HEIGHT}" rx="8" fill="{fill}" {stroke}/>"#
        )?;
        let x = left + width / 2;
        let y = self.middles[at] + 8;
        let board = board_of(node);
        writeln!(out, r#"<text x="{x}" y="{y}" text-anchor="middle" {BOARD_FONT}>{board}</text>"#)
    }

    fn write_verdict(&self, at: usize, out: &mut impl Write) -> io::Result<()> {
        let Some(verdict) = verdict_of(&self.tree.nodes[at]) else { return Ok(()) };
        let x = self.left(at) + self.box_width + 14;
        let y = self.middles[at] + 7;
        let style = if self.winning[at] {
            format!(r#" font-weight="bold" fill="{GREEN}""#)
        } else {
            String::new()
        };
        writeln!(out, r#"<text x="{x}" y="{y}" font-size="20"{style}>{verdict}</text>"#)
    }
}

/// Each node's height on the page: leaves in rows, and a parent midway between its children.
fn middles(tree: &Tree) -> Vec<usize> {
    let mut middles = vec![0; tree.nodes.len()];
    let mut row = tree.leaves().count();
    for (at, node) in tree.nodes.iter().enumerate().rev() {
        middles[at] = match node.children.first().zip(node.children.last()) {
            Some((&first, &last)) => usize::midpoint(middles[first], middles[last]),
            None => {
                row -= 1;
                HEADING + row * ROW + ROW / 2
            }
        };
    }
    middles
}

/// Which nodes lie on the way to a win for the player.
fn winning_nodes(tree: &Tree) -> Vec<bool> {
    let mut winning = vec![false; tree.nodes.len()];
    for (at, node) in tree.nodes.iter().enumerate().rev() {
        winning[at] =
            node.winner == Some(Side::Host) || node.children.iter().any(|&child| winning[child]);
    }
    winning
}
