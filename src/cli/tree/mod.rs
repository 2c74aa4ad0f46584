//! `nimd tree`.

mod svg;

use super::solve::NamedGame;
use crate::game::{Layout, Move, Node, Side, Tree};
use anyhow::Context;
use serde_json::{Value, json};
use std::io::{self, BufWriter, Write};

const MAX_NODES: usize = 5000;

/// Draw the decision tree: each move of the player, and the computer's answer
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  nimd tree squares\n  nimd tree squares 7 --format svg > tree.svg\n  nimd tree squares 21 --depth 2"
)]
pub struct DrawTree {
    #[command(flatten)]
    game: NamedGame,
    /// dot is for Graphviz; svg needs no other program
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: Format,
    /// Stop after this many moves of the player
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Dot,
    Svg,
    Json,
}

impl DrawTree {
    pub fn run(self) -> anyhow::Result<()> {
        let setup = self.game.setup()?;
        let tree = Tree::grow(setup, self.depth.unwrap_or(usize::MAX), MAX_NODES).with_context(|| {
            format!("the tree of {setup} has more than {MAX_NODES} positions; draw its top with a small --depth, or name a smaller game")
        })?;
        let out = &mut BufWriter::new(io::stdout().lock());
        match self.format {
            Format::Text => write_text(&tree, out)?,
            Format::Dot => write_dot(&tree, out)?,
            Format::Svg => svg::write(&tree, out)?,
            Format::Json => writeln!(
                out,
                "{:#}",
                json!({ "game": tree.setup, "root": to_json(&tree, &tree.nodes[0]) })
            )?,
        }
        Ok(out.flush()?)
    }
}

/// What led to a node, a phrase for each move.
fn moves_of(tree: &Tree, node: &Node) -> Vec<String> {
    // Without the verb, "player 1 from pile 2" would read as a player's number.
    let verb = match tree.setup.kind.layout() {
        Layout::Line => String::new(),
        _ => format!("{} ", tree.setup.kind.move_verb().third_person),
    };
    let phrase = |side: Side, played| {
        format!(
            "{} {verb}{}",
            side.against_computer(),
            tree.setup.name_move(played, side == Side::Host)
        )
    };
    let played = node.played.map(|played| phrase(Side::Host, played));
    let answer = node.answer.map(|answer| phrase(Side::Rival, answer));
    played.into_iter().chain(answer).collect()
}

/// Only an empty line of squares has no board to show.
fn board_of(node: &Node) -> &str {
    if node.board.is_empty() { "start" } else { &node.board }
}

/// What stands at a leaf. Returns `None` for any other node.
fn verdict_of(node: &Node) -> Option<String> {
    if !node.children.is_empty() {
        return None;
    }
    Some(match node.winner {
        Some(winner) => format!("{} wins", winner.against_computer()),
        None => "and so on".to_owned(),
    })
}

fn summary_of(tree: &Tree) -> String {
    let lines = tree.leaves().count();
    let wins = tree.leaves().filter(|leaf| leaf.winner == Some(Side::Host)).count();
    let cut_short = tree.leaves().filter(|leaf| leaf.winner.is_none()).count();
    let mut summary = format!("lines of play: {lines}, won by the player: {wins}");
    if cut_short > 0 {
        summary += &format!(", cut short: {cut_short}");
    }
    summary
}

fn write_text(tree: &Tree, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", tree.setup)?;
    for (at, node) in tree.nodes.iter().enumerate() {
        write!(out, "{}", branches_before(tree, at))?;
        let moves = moves_of(tree, node);
        if !moves.is_empty() {
            write!(out, "{}: ", moves.join(", "))?;
        }
        write!(out, "{}", board_of(node))?;
        if let Some(verdict) = verdict_of(node) {
            write!(out, "  {verdict}")?;
        }
        writeln!(out)?;
    }
    writeln!(out, "{}", summary_of(tree))
}

/// The lines at the left of a node: its own branch, after those of its ancestors that go on below it.
fn branches_before(tree: &Tree, at: usize) -> String {
    let is_last_child = |at: usize| {
        tree.nodes[at].parent.is_none_or(|parent| tree.nodes[parent].children.last() == Some(&at))
    };
    let mut branches = Vec::new();
    for step in tree.lineage(at).take(tree.nodes[at].depth) {
        let (if_last, otherwise) =
            if step == at { ("└─ ", "├─ ") } else { ("   ", "│  ") };
        branches.push(if is_last_child(step) { if_last } else { otherwise });
    }
    branches.reverse();
    branches.concat()
}

fn write_dot(tree: &Tree, out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "digraph nim {{\n  label=\"{}\"; labelloc=t; rankdir=LR; fontname=Helvetica;",
        tree.setup
    )?;
    writeln!(
        out,
        "  node [shape=box, style=\"rounded,filled\", fontname=Courier];\n  edge [fontname=Helvetica];"
    )?;
    for (at, node) in tree.nodes.iter().enumerate() {
        let moves = moves_of(tree, node);
        // The root has no edge to carry the computer's opening move.
        let mut label = if node.parent.is_none() { moves.clone() } else { Vec::new() };
        label.push(board_of(node).to_owned());
        label.extend(verdict_of(node));
        writeln!(
            out,
            "  n{at} [label=\"{}\", fillcolor=\"{}\"];",
            label.join("\\n"),
            svg::fill_of(node)
        )?;
        if let Some(parent) = node.parent {
            writeln!(out, "  n{parent} -> n{at} [label=\"{}\"];", moves.join("\\n"))?;
        }
    }
    writeln!(out, "}}")
}

fn to_json(tree: &Tree, node: &Node) -> Value {
    let spell = |played: Option<Move>| {
        played.map(|played| json!({ "pile": played.pile, "count": played.count }))
    };
    json!({
        "player": spell(node.played),
        "computer": spell(node.answer),
        "board": node.board,
        "winner": node.winner.map(Side::against_computer),
        "children": node.children.iter().map(|&child| to_json(tree, &tree.nodes[child])).collect::<Value>(),
    })
}
