//! Why a position is won or lost: a hint for a beginner, and the whole answer of `nimd solve`.

use super::RulesLine;
use super::moves::{capitalized, listed_counts};
use crate::game::{Hint, Kind, MAX_CHIPS, Pattern, Piles, Principle, Rules, Setup, Take};
use crate::text::counted;
use std::fmt::{self, Display, Formatter, Write};

/// A pattern with more lost sizes than this is too long to remember, and is not spelled out.
const MOST_NAMED: usize = 12;
/// The table of sizes stops here, so that the verdict above it stays on the screen.
const LAST_IN_TABLE: u16 = 100;
/// The most sizes in one row of that table.
const ROW_LEN: u16 = 14;

impl Hint {
    /// The hint in one sentence, without its reason.
    pub fn advice(&self) -> String {
        let verb = capitalized(self.setup.kind.move_verb().base);
        let setup = self.setup;
        match self.winning {
            Some(winning) => format!("{verb} {}.", setup.name_move(winning, true)),
            None => "There is no winning move here, unless I make a mistake.".to_owned(),
        }
    }

    fn write_reason(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let kind = self.setup.kind;
        let rules = self.setup.rules();
        let wins = self.winning.is_some();
        let noun = kind.noun();
        let take = kind.facts().verb.base;
        // The holder hands over the losing position, and the other side is stuck with it. The reader
        // is the holder if they have a winning move, and otherwise the computer is.
        let (stuck, holder) = if wins { ("I", "you") } else { ("you", "I") };
        let leaves = if wins { "That leaves" } else { "What is left is" };
        match self.principle {
            Principle::TakeAll => write!(f, "That gets the last {noun}, and wins."),
            Principle::LeaveNoMove => f.write_str("Then I have no legal move, and so I lose."),
            Principle::LeaveOne => {
                write!(f, "Then {stuck} must {take} the last {noun}, which loses.")
            }
            Principle::Multiples { left, step } => write!(
                f,
                "{leaves} {left}, which is {}a multiple of {step}.\nWhatever {stuck} {take}, \
                 {holder} can make the round up to {step}, and it stays that way.",
                if rules.misere() { "one more than " } else { "" }
            ),
            Principle::LostSize { left } => {
                writeln!(f, "{leaves} {left}. {}", PatternLine { rules, up_to: left })?;
                if left < rules.take().least() * 2 && rules.misere() {
                    return write!(
                        f,
                        "Whatever {stuck} {take}, {holder} will have no move, and win."
                    );
                }
                write!(f, "Whatever {stuck} {take}, {holder} can ")?;
                if rules.misere() && rules.can_strand() {
                    f.write_str("leave another of those, or will have no move and win.")
                } else {
                    f.write_str("leave another of those.")
                }
            }
            Principle::Mirror => {
                let equal = if wins { "That makes the two piles" } else { "The two piles are" };
                writeln!(f, "{equal} equal.")?;
                write!(f, "Whatever {stuck} {take} from one, {holder} can mirror in the other")?;
                if rules.misere() {
                    write!(f, ",\nuntil {holder} can leave one single {noun} instead.")
                } else if rules.can_strand() {
                    write!(f, ", until {stuck} cannot move.")
                } else {
                    write!(f, ", up to the last {noun}.")
                }
            }
            Principle::OddSingles => {
                write_how_piles_count(f, rules)?;
                writeln!(f, "{leaves} an odd number of single {noun}s.")?;
                write!(f, "We take turns at them, and {stuck} get the last one, which loses.")
            }
            Principle::Columns => {
                write_columns(f, rules, &self.piles)?;
                if wins {
                    f.write_str("\nThat move leaves an even number of 1s in every binary column.")?;
                }
                write!(
                    f,
                    "\nWhen every column is even, any move {stuck} make spoils one, and {holder} \
                     can mend it."
                )?;
                if rules.misere() {
                    write!(
                        f,
                        "\nBut once no pile would count for more than 1, {holder} leave an odd \
                         number of 1s."
                    )?;
                }
                Ok(())
            }
        }
    }
}

/// The advice, and then its reason.
impl Display for Hint {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.advice())?;
        self.write_reason(f)
    }
}

impl Rules {
    /// Words the lost sizes of one pile, as in "lost at 0 and 2, and so on every 7". Returns `None`
    /// if they follow no pattern that is short enough.
    pub(crate) fn name_pattern(self) -> Option<String> {
        match self.pattern() {
            Pattern::Repeats { early, cycle, period } => {
                let runs = |sizes: &[u16]| sizes.chunk_by(|a, b| a + 1 == *b).count();
                let is_short = runs(&early) + runs(&cycle) <= MOST_NAMED;
                let [early, cycle] = [early, cycle].map(|sizes| listed_counts(sizes, "and"));
                let early = if early.is_empty() { early } else { format!("{early}; then at ") };
                is_short.then(|| format!("lost at {early}{cycle}, and so on every {period}"))
            }
            Pattern::Doubles { misere: true } => {
                Some("lost at 1, 3, 7, 15 and so on: one less than a power of two".into())
            }
            Pattern::Doubles { misere: false } => Some(
                "lost at 0, and at 2, 5, 11, 23 and so on: each is one more than double the last"
                    .into(),
            ),
            Pattern::Irregular => None,
        }
    }
}

/// A sentence that gives the pattern of one pile or, if it has none, the last few lost sizes.
struct PatternLine {
    rules: Rules,
    up_to: u16,
}

impl Display for PatternLine {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(pattern) = self.rules.name_pattern() {
            return write!(f, "The player to move has {pattern}.");
        }
        f.write_str("The lost sizes follow no short pattern.")?;
        let lost = self.rules.lost_sizes(self.up_to);
        match &lost[lost.len().saturating_sub(MOST_NAMED / 2)..] {
            [] => Ok(()),
            near => write!(f, " The nearest are {}.", listed_counts(near.to_vec(), "and")),
        }
    }
}

fn write_how_piles_count(f: &mut impl Write, rules: Rules) -> fmt::Result {
    match rules.take() {
        Take::Any => Ok(()),
        Take::UpTo(most) => {
            writeln!(f, "Count only what is left of each pile after groups of {}.", most + 1)
        }
        Take::OneOf(_) | Take::Half => writeln!(
            f,
            "Count each pile as its Grundy value: the least number that is not the value\n\
             of a size that one move can cut it to."
        ),
    }
}

/// The piles' values in binary, with each column marked odd or even.
fn write_columns(f: &mut impl Write, rules: Rules, piles: &Piles) -> fmt::Result {
    let solver = rules.solver(piles);
    let labelled = piles.numbered().map(|(pile, held)| match solver.value(held) {
        value if rules.take() == Take::Any => (format!("pile {pile}: {held}"), value),
        value => (format!("pile {pile}: {held} as {value}"), value),
    });
    let rows: Vec<_> = labelled.collect();
    let highest = rows.iter().fold(1, |bits, (_, value)| bits | value).ilog2();
    let width = rows.iter().map(|(label, _)| label.len()).fold(12, usize::max);
    write_how_piles_count(f, rules)?;
    f.write_str("Split each pile into 1s, 2s, 4s and so on, as in binary:")?;
    let mut write_row = |label: &str, cell: &dyn Fn(u16) -> String| {
        write!(f, "\n  {label:<width$}")?;
        (0..=highest).rev().try_for_each(|bit| write!(f, "{:>5}", cell(1 << bit)))
    };
    write_row("", &|bit| format!("{bit}s"))?;
    for (label, value) in &rows {
        write_row(label, &|bit| u8::from(value & bit != 0).to_string())?;
    }
    let nim_sum = solver.nim_sum(piles);
    write_row("column", &|bit| if nim_sum & bit == 0 { "even" } else { "odd" }.to_owned())
}

/// Who wins a game, by which moves, and why.
pub struct Solution(pub Setup);

impl Display for Solution {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(setup) = *self;
        let kind = setup.kind;
        let rules = setup.rules();
        let piles = setup.start();
        writeln!(f, "{setup}")?;
        if let Some(size) = setup.twin_size() {
            let one_pile = setup.as_one_pile(Kind::Stones, size).map(|game| game.title());
            let instead = one_pile.map(|game| format!(" For one pile, name {game}."));
            writeln!(f, "That is two piles of {size}.{}", instead.unwrap_or_default())?;
        }
        writeln!(f, "{}", RulesLine::neutral(*setup))?;
        let order = if rules.mover_wins(&piles) { "first" } else { "second" };
        let favourite = setup.favourite().against_computer();
        writeln!(f, "With perfect play the {order} player wins: here, the {favourite}.")?;
        if !rules.mover_wins(&piles) {
            writeln!(f, "There is no winning move.")?;
        }
        for winning in rules.winning_moves(&piles) {
            let verb = kind.move_verb().base;
            let name = setup.name_move(winning, true);
            writeln!(f, "Winning move: {verb} {name}, leaving {}.", piles.after(winning))?;
        }
        writeln!(f)?;
        if kind.has_one_pile() { self.write_sizes(f) } else { self.write_piles(f) }
    }
}

impl Solution {
    /// Writes the table of sizes. A row holds whole periods where it can, so that the lost sizes stand in columns.
    fn write_sizes(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let rules = self.0.rules();
        let size = self.0.start().largest();
        let period = rules.period().filter(|&period| period <= ROW_LEN);
        let row_len = period.map_or(ROW_LEN, |period| ROW_LEN / period * period);
        let lost = rules.lost_sizes(MAX_CHIPS);
        let sizes: Vec<_> = (0..=size.min(LAST_IN_TABLE)).collect();
        writeln!(f, "For the player to move, by how many {}s are left:", self.0.kind.noun())?;
        for row in sizes.chunks(row_len.into()) {
            let verdict = |size| if lost.contains(size) { "LOST" } else { "won" };
            row.iter().try_for_each(|size| write!(f, "{size:>5}"))?;
            writeln!(f)?;
            row.iter().try_for_each(|size| write!(f, "{:>5}", verdict(size)))?;
            writeln!(f)?;
        }
        if size > LAST_IN_TABLE {
            writeln!(
                f,
                "The table stops at {LAST_IN_TABLE}; --format json lists every lost size."
            )?;
        }
        write!(f, "{}", PatternLine { rules, up_to: size })?;
        let takes = self.0.kind.facts().verb.third_person;
        match rules.take() {
            Take::UpTo(most) => write!(
                f,
                "\nWhatever that player {takes}, the other can make the round up to {}.",
                most + 1
            ),
            _ => f.write_str("\nA size is won if some move leaves a lost one."),
        }
    }

    fn write_piles(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let rules = self.0.rules();
        let piles = self.0.start();
        let noun = self.0.kind.noun();
        let solver = rules.solver(&piles);
        if solver.is_reversed(&piles) {
            let singles = piles.counts().iter().map(|&held| solver.value(held)).sum::<u16>();
            write_how_piles_count(f, rules)?;
            let singles = counted(singles, &format!("single {noun}"));
            writeln!(f, "No pile counts for more than 1, which makes {singles}.")?;
            return f
                .write_str("In misere play, the player to move has lost if that number is odd.");
        }
        write_columns(f, rules, &piles)?;
        f.write_str("\nThe player to move has lost when every column is even.")?;
        if rules.misere() {
            f.write_str(
                "\nBut once no pile would count for more than 1, leave an odd number of 1s.",
            )?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_are_named() {
        for (game, pattern) in [
            ("stones take=1,3,4", Some("0 and 2, and so on every 7")),
            ("stones take=1,3,4 misere", Some("1 and 3, and so on every 7")),
            ("squares", Some("0, and so on every 4")),
            ("stones max=2 misere", Some("1, and so on every 3")),
            ("stones take=5", Some("0 to 4, and so on every 10")),
            ("stones take=2,4,7", Some("0 and 1; then at 6, and so on every 3")),
            (
                "stones take=half misere",
                Some("1, 3, 7, 15 and so on: one less than a power of two"),
            ),
            ("stones 100 take=1,4,9,16,25,36,49,64,81,100", None),
        ] {
            let expected = pattern.map(|pattern| format!("lost at {pattern}"));
            assert_eq!(Setup::named(game).rules().name_pattern(), expected, "{game}");
        }
    }

    #[test]
    fn a_hint_gives_the_reason_that_fits() {
        for (game, words) in [
            ("stones 25 take=1,3,4", "Take 4 stones.\n"),
            (
                "stones 25 take=1,3,4",
                "leaves 21. The player to move has lost at 0 and 2, and so on",
            ),
            (
                "stones 15 take=half misere",
                "What is left is 15. The player to move has lost at 1, 3",
            ),
            ("stones 4 take=2,3", "Take 3 stones.\nThen I have no legal move"),
            ("stones 3 take=2,3 misere", "Whatever you take, I will have no move, and win."),
            ("stones", "Take 1 stone.\nThat leaves 20, which is a multiple of 4."),
            ("squares", "Whatever I fill, you can make the round up to 4"),
            ("chips 7 take=2,3", "I can mirror in the other, until you cannot move."),
            ("chips 4 6 9 take=1,3,4", "pile 2: 6 as 2"),
        ] {
            let setup = Setup::named(game);
            let hint = Hint::new(setup, setup.start()).to_string();
            assert!(hint.contains(words), "{game}: {hint}");
        }
    }

    #[test]
    fn a_solution_gives_a_reason_that_agrees_with_its_verdict() {
        for (game, words, absent) in [
            ("squares", " LOST  won  won  won LOST  won  won\nThe player to move", "column"),
            (
                "chips 20 max=2 misere",
                "two piles of 20. For one pile, name stones 20 max=2 misere.",
                "LOST",
            ),
            ("chips 20", "two piles of 20. For one pile, name stones 20.\n", "LOST"),
            ("chips 1 1 1 misere", "makes 3 single chips.\nIn misere play", "column"),
            ("stones 1000 take=half", "The table stops at 100", "  101"),
        ] {
            let solution = Solution(Setup::named(game)).to_string();
            assert!(solution.contains(words) && !solution.contains(absent), "{solution}");
        }
    }
}
