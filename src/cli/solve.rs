//! `nimd solve`.

use crate::game::english::Solution;
use crate::game::{Setup, Spec, SpecError, Takes};
use serde_json::{Value, json};
use std::io::{self, Write};

/// Print who wins a game, every winning move, and why
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  nimd solve chips 3 4 5\n  nimd solve stones 25 take=1,3,4\n  nimd solve squares 21 misere --format json"
)]
pub struct Solve {
    #[command(flatten)]
    game: NamedGame,
    /// JSON is for scripts
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

/// A game on a command line where nobody can be asked for a size.
#[derive(clap::Args)]
pub struct NamedGame {
    /// The game, such as squares or chips 3 4 5
    #[arg(value_name = "GAME", required = true, allow_negative_numbers = true)]
    words: Vec<String>,
}

impl NamedGame {
    pub fn setup(&self) -> Result<Setup, SpecError> {
        self.words.join(" ").parse().and_then(Spec::setup)
    }
}

impl Solve {
    pub fn run(self) -> anyhow::Result<()> {
        let setup = self.game.setup()?;
        let text = match self.format {
            Format::Text => Solution(setup).to_string(),
            Format::Json => solution(setup).to_string(),
        };
        Ok(writeln!(io::stdout(), "{text}")?)
    }
}

fn solution(setup: Setup) -> Value {
    let rules = setup.rules();
    let piles = setup.start();
    let winning_moves = rules.winning_moves(&piles).map(|winning| {
        json!({ "pile": winning.pile, "count": winning.count, "piles": piles.after(winning) })
    });
    let mut solution = json!({
        "game": setup,
        "piles": piles,
        "max_take": rules.bound_in(&piles),
        "misere": rules.misere(),
        "first": setup.first.against_computer(),
        "first_wins": rules.mover_wins(&piles),
        "winner": setup.favourite().against_computer(),
        "winning_moves": winning_moves.collect::<Vec<_>>(),
    });
    if let Some(takes) = Takes::new(rules, piles) {
        solution["takes"] = json!(takes);
    }
    if setup.kind.has_one_pile() {
        solution["lost_sizes"] = json!(rules.lost_sizes(piles.total()));
        solution["pattern"] = json!(rules.name_pattern());
    }
    solution
}
