//! `nimd solve`.

use crate::dialogue::{Columns, RulesLine};
use crate::game::{Kind, Setup, Spec, SpecError};
use std::io::{self, Write};

/// Print who wins a game, and every winning move
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  nimd solve chips 3 4 5\n  nimd solve squares 21 misere")]
pub struct Solve {
    #[command(flatten)]
    game: NamedGame,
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
