//! A game's rules in words.

use crate::game::{Kind, Level, Side, Spec};
use crate::text::counted;
use std::fmt::{self, Display, Formatter};

/// A game's rules in one line.
pub struct RulesLine {
    game: Spec,
    against_computer: bool,
}

impl RulesLine {
    /// With nothing about who starts or how the computer plays.
    pub fn neutral(game: Spec) -> Self {
        Self { game, against_computer: false }
    }

    pub(super) fn against_computer(game: Spec) -> Self {
        Self { game, against_computer: true }
    }
}

impl Display for RulesLine {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (game, rules) = (self.game, self.game.rules());
        let amount = match rules.max_take() {
            None => "one or more".to_owned(),
            Some(1) => "just 1".to_owned(),
            Some(most) => format!("1 to {most}"),
        };
        match (game.kind, game.piles()) {
            (Kind::Squares, Some(line)) => {
                write!(
                    f,
                    "Rules: {}; fill {amount} a turn; whoever fills",
                    counted(line.largest(), "square")
                )?;
            }
            _ => write!(f, "Rules: take {amount} from one pile; whoever takes")?,
        }
        write!(
            f,
            " the last {} {}.",
            game.kind.noun(),
            if rules.misere() { "loses" } else { "wins" }
        )?;
        if self.against_computer && game.first == Side::Rival {
            f.write_str(" I go first.")?;
        }
        if self.against_computer && game.level == Level::Learner {
            f.write_str(" I am learning: I play at random, and each loss teaches me something.")?;
        }
        match game.level.errs_once_in().filter(|_| self.against_computer) {
            Some(once_in) => {
                write!(f, " At level {}, I miss 1 winning move in {once_in}.", game.level)
            }
            None => Ok(()),
        }
    }
}

pub(super) fn write_rules(f: &mut Formatter<'_>, game: Spec) -> fmt::Result {
    writeln!(
        f,
        "The game is {}. Two players take turns.\n{}",
        game.title(),
        RulesLine::neutral(game)
    )?;
    f.write_str(match game.kind {
        Kind::Chips => {
            "To move, type a pile's number and then how many chips, or both at once: 1 2"
        }
        Kind::Squares => "To move, type an X for each square that you fill, or how many: XX or 2",
    })
}
