//! Help, rules and the menu.

use crate::dialogue::command::MENU;
use crate::game::{Kind, Side, Spec};
use crate::text::counted;
use std::fmt::{self, Display, Formatter};

const GAMES: &str = "\
Type any of these at any prompt.
  chips, squares     the two classic games
  chips 3 4 5        your own piles; or squares 21. Then add any of:
                     max=3  misere  first=computer  level=easy
  rules, hint, undo  the rules; a winning move and why; take a move back
  resign, again      give up this game; play once more
  review             after a game, see where it was decided
  scores             the computer against the class, and the leaders";
const ROOM: &str = "
  match [GAME]       play the next person who asks; cancel stops waiting
  challenge NAME     play that person, who types accept or decline
  who, watch NAME    see who is here; follow their game
  name TEXT          tell the teacher your real name
  resume CODE        get your game back after being cut off
  bot                switch to JSON, for programs";
const QUIT: &str = "
  quit               leave
At the pile prompt, 1 4 takes 4 chips from pile 1.";

pub(super) fn write_help(f: &mut Formatter<'_>, has_room: bool) -> fmt::Result {
    write!(f, "{GAMES}{}{QUIT}", if has_room { ROOM } else { "" })
}

pub(super) fn write_menu(f: &mut Formatter<'_>, choices: usize) -> fmt::Result {
    if choices > 0 {
        f.write_str("\nWhat next? Type a number or a command.\n")?;
    }
    for (number, (command, meaning)) in (1..).zip(&MENU[..choices]) {
        writeln!(f, "  {number}  {command:<12} {meaning}")?;
    }
    f.write_str("nimd> ")
}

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
        match game.level.errs_once_in().filter(|_| self.against_computer) {
            Some(once_in) => {
                write!(f, " At level {}, I miss 1 winning move in {once_in}.", game.level)
            }
            None => Ok(()),
        }
    }
}

pub(super) fn write_rules(f: &mut Formatter<'_>, game: Spec) -> fmt::Result {
    writeln!(f, "The game is {game}. Two players take turns.\n{}", RulesLine::neutral(game))?;
    f.write_str(match game.kind {
        Kind::Chips => {
            "To move, type a pile's number and then how many chips, or both at once: 1 2"
        }
        Kind::Squares => "To move, type an X for each square that you fill, or how many: XX or 2",
    })
}
