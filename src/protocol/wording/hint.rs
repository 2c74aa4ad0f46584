//! Explains a hint in a beginner's words.

use crate::game::{Hint, Kind, Piles, Principle, Rules, Setup};
use serde::Serialize;
use std::fmt::{self, Display, Formatter, Write};

#[derive(Serialize)]
pub struct HintView {
    /// These two are the winning move, and are null when there is none.
    pile: Option<u8>,
    count: Option<u16>,
    /// The hint in one sentence, without its reason.
    advice: String,
    #[serde(skip)]
    hint: Hint,
}

impl HintView {
    pub fn new(setup: &Setup, piles: Piles) -> Self {
        let hint = Hint::new(setup.rules(), piles);
        let advice = match (hint.winning, setup.kind) {
            (None, _) => "There is no winning move here, unless I make a mistake.".to_owned(),
            (Some(winning), Kind::Chips) => format!("Take {}.", setup.name_move(winning, true)),
            (Some(winning), Kind::Squares) => format!("Play {}.", setup.name_move(winning, true)),
        };
        let (pile, count) = hint.winning.map(|winning| (winning.pile, winning.count)).unzip();
        Self { pile, count, advice, hint }
    }
}

pub(super) fn write_hint(f: &mut impl Write, view: &HintView, setup: &Setup) -> fmt::Result {
    let Hint { rules, piles, winning, principle } = view.hint;
    writeln!(f, "{}", view.advice)?;
    let (left, wins) = (winning.map_or(piles, |winning| piles.after(winning)), winning.is_some());
    // The same idea wins for whoever hands over the position: the reader, or else the computer.
    let (stuck, holder) = if wins { ("I", "you") } else { ("you", "I") };
    match principle {
        Principle::TakeAll => write!(f, "That gets the last {}, and wins.", setup.kind.noun()),
        Principle::LeaveOne => {
            write!(f, "Then {stuck} must take the last {}, which loses.", setup.kind.noun())
        }
        Principle::Multiples { step } => {
            let (left, plus) = (left.largest(), if rules.misere() { "one more than " } else { "" });
            writeln!(
                f,
                "{} {left}, which is {plus}a multiple of {step}.",
                if wins { "That leaves" } else { "What is left is" }
            )?;
            write!(
                f,
                "Whatever {stuck} take, {holder} can make the round up to {step}, and it stays that way."
            )
        }
        Principle::Mirror => {
            writeln!(
                f,
                "{}",
                if wins { "That makes the two piles equal." } else { "The two piles are equal." }
            )?;
            write!(f, "Whatever {stuck} take from one, {holder} can mirror in the other")?;
            if rules.misere() {
                return write!(f, ",\nuntil {holder} can leave one single chip instead.");
            }
            write!(f, ", up to the last chip.")
        }
        Principle::OddSingles => {
            write_remainders(f, rules)?;
            writeln!(
                f,
                "{} an odd number of single chips.",
                if wins { "That leaves" } else { "What is left is" }
            )?;
            write!(f, "We take turns at them, and {stuck} get the last one, which loses.")
        }
        Principle::Columns => {
            writeln!(f, "{}", Columns { rules, piles })?;
            if wins {
                f.write_str("That move leaves an even number of 1s in every binary column.\n")?;
            }
            write!(
                f,
                "When every column is even, any move {stuck} make spoils one, and {holder} can mend it."
            )?;
            if rules.misere() {
                write!(
                    f,
                    "\nBut once no pile would count for more than 1, {holder} leave an odd number of 1s."
                )?;
            }
            Ok(())
        }
    }
}

fn write_remainders(f: &mut impl Write, rules: Rules) -> fmt::Result {
    match rules.max_take() {
        Some(most) => {
            writeln!(f, "Count only what is left of each pile after groups of {}.", most + 1)
        }
        None => Ok(()),
    }
}

/// The piles in binary, with each column marked odd or even.
pub struct Columns {
    pub rules: Rules,
    pub piles: Piles,
}

impl Display for Columns {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let counts =
            || self.piles.numbered().map(|(pile, held)| (pile, self.rules.remainder(held)));
        let highest = counts().map(|(_, count)| count).max().unwrap_or(0).max(1).ilog2();
        let row = |f: &mut Formatter<'_>, label: &str, cell: &dyn Fn(u16) -> String| {
            write!(f, "\n  {label:<12}")?;
            (0..=highest).rev().try_for_each(|bit| write!(f, "{:>5}", cell(1 << bit)))
        };
        write_remainders(f, self.rules)?;
        f.write_str("Split each pile into 1s, 2s, 4s and so on, as in binary:")?;
        row(f, "", &|value| format!("{value}s"))?;
        for (pile, count) in counts() {
            row(f, &format!("pile {pile}: {count}"), &|value| {
                u8::from(count & value != 0).to_string()
            })?;
        }
        let nim_sum = counts().fold(0, |sum, (_, count)| sum ^ count);
        row(f, "column", &|value| if nim_sum & value == 0 { "even" } else { "odd" }.to_owned())
    }
}
