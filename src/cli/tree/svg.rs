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
const VERDICT_WIDTH: usize = 170;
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
    let longest =
        |length: &dyn Fn(&Node) -> usize| tree.nodes.iter().map(length).max().unwrap_or(0);
    let box_width = longest(&|node| board_of(node).len()) * BOARD_CHAR + 24;
    let label_width =
        longest(&|node| moves_of(tree, node).iter().map(String::len).max().unwrap_or(0))
            * LABEL_CHAR
            + 16;
    let column = FAN + label_width + box_width;
    let left = MARGIN + if tree.nodes[0].answer.is_some() { label_width } else { 0 };
    let title = format!("Decision tree: {}", tree.setup);
    let summary = summary_of(tree);
    let width = (left + longest(&|node| node.depth) * column + box_width + VERDICT_WIDTH)
        .max(title.len() * 18)
        + MARGIN;
    let height = HEADING + tree.leaves().count() * ROW + MARGIN / 2;
    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" font-family="Helvetica, Arial, sans-serif" font-size="18" fill="#0f172a">
<title>{title}</title>
<rect width="100%" height="100%" fill="#ffffff"/>
<text x="{MARGIN}" y="54" font-size="30" font-weight="bold">{title}</text>
<text x="{MARGIN}" y="84" fill="#475569">{summary}</text>"##
    )?;
    let middles = middles(tree);
    let winning = winning_nodes(tree);
    for (at, node) in tree.nodes.iter().enumerate() {
        let x = left + node.depth * column;
        let y = middles[at];
        let stroke = format!(
            r#"stroke="{}" stroke-width="{}""#,
            if winning[at] { GREEN } else { GREY },
            2 + usize::from(winning[at])
        );
        if let Some(parent) = node.parent {
            let from_x = x - label_width - FAN;
            let from_y = middles[parent];
            let bend = from_x + FAN / 2;
            let end = from_x + FAN;
            writeln!(
                out,
                r#"<path d="M{from_x} {from_y} C{bend} {from_y} {bend} {y} {end} {y} H{x}" fill="none" {stroke}/>"#
            )?;
        }
        // The player's move stands above the line, and the computer's answer below it.
        for (label, baseline) in moves_of(tree, node).iter().zip([y - 8, y + 20]) {
            let style = if label.starts_with("player") {
                r#"font-weight="bold""#
            } else {
                r##"fill="#475569""##
            };
            writeln!(
                out,
                r#"<text x="{}" y="{baseline}" {style}>{label}</text>"#,
                x - label_width + 4
            )?;
        }
        let top = y - BOX_HEIGHT / 2;
        let fill = fill_of(node);
        let centre = x + box_width / 2;
        writeln!(
            out,
            r#"<rect x="{x}" y="{top}" width="{box_width}" height="{BOX_HEIGHT}" rx="8" fill="{fill}" {stroke}/>"#
        )?;
        let font = r#"font-family="Menlo, Consolas, DejaVu Sans Mono, monospace" font-size="24" font-weight="bold""#;
        writeln!(
            out,
            r#"<text x="{centre}" y="{}" text-anchor="middle" {font}>{}</text>"#,
            y + 8,
            board_of(node)
        )?;
        if let Some(verdict) = verdict_of(node) {
            let style = if winning[at] {
                format!(r#" font-weight="bold" fill="{GREEN}""#)
            } else {
                String::new()
            };
            writeln!(
                out,
                r#"<text x="{}" y="{}" font-size="20"{style}>{verdict}</text>"#,
                x + box_width + 14,
                y + 7
            )?;
        }
    }
    writeln!(out, "</svg>")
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
