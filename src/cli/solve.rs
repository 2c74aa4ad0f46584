//! `nimd solve`.

use crate::game::{Kind, Setup, Spec, SpecError};
use crate::protocol::{Columns, RulesLine};
use serde_json::{Value, json};
use std::io::{self, Write};

/// Print who wins a game, and every winning move
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  nimd solve chips 3 4 5\n  nimd solve squares 21 misere --format json"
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
        let (rules, piles, out) = (setup.rules(), setup.start(), &mut io::stdout().lock());
        if self.format == Format::Json {
            return Ok(writeln!(out, "{}", solution(setup))?);
        }
        writeln!(out, "{setup}\n{}", RulesLine::neutral(*setup))?;
        let order = if rules.mover_wins(&piles) { "first" } else { "second" };
        writeln!(
            out,
            "With perfect play the {order} player wins: here, the {}.",
            setup.favourite().against_computer()
        )?;
        if !rules.mover_wins(&piles) {
            writeln!(out, "There is no winning move.")?;
        }
        for winning in rules.winning_moves(&piles) {
            let verb = if setup.kind == Kind::Chips { "take" } else { "play" };
            writeln!(
                out,
                "Winning move: {verb} {}, leaving {}.",
                setup.name_move(winning, true),
                piles.after(winning)
            )?;
        }
        if setup.kind == Kind::Chips {
            writeln!(out, "\n{}", Columns { rules, piles })?;
        }
        Ok(())
    }
}

fn solution(setup: Setup) -> Value {
    let (rules, piles) = (setup.rules(), setup.start());
    let winning_moves = rules.winning_moves(&piles).map(|winning| {
        json!({ "pile": winning.pile, "count": winning.count, "piles": piles.after(winning) })
    });
    json!({
        "game": setup,
        "piles": piles,
        "max_take": rules.max_take(),
        "misere": rules.misere(),
        "first": setup.first.against_computer(),
        "first_wins": rules.mover_wins(&piles),
        "winner": setup.favourite().against_computer(),
        "winning_moves": winning_moves.collect::<Vec<_>>(),
    })
}
