//! What must hold of any output that is graded. The fuzz target and the property tests call this.

use super::program_grader::ProgramGrader;
use super::report::{Format, write_report};
use super::result::Graded;
use super::rulebook::Rulebook;
use super::screen::{Printout, Then};
use super::terminal::{Link, Subject};
use super::weights::Weights;
use crate::assignment::{Assignment, ReadFor};
use crate::text::is_printable;
use crate::tools::program::Crash;
use futures::future::BoxFuture;
use std::io;

/// A program in this process, as a function from a seed to a game.
struct Simulated<F>(F);

/// One game, as a function from an answer to the output and whether the game then asks.
struct SimulatedGame<G>(G);

impl<F, G> Subject for Simulated<F>
where
    F: Fn(usize) -> G + Sync,
    G: FnMut(Option<&str>) -> (String, bool) + Send + 'static,
{
    fn link(&self, seed: usize) -> Box<dyn Link + '_> {
        Box::new(SimulatedGame(self.0(seed)))
    }
}

impl<G: FnMut(Option<&str>) -> (String, bool) + Send> Link for SimulatedGame<G> {
    fn type_line<'a>(&'a mut self, typed: Option<&'a str>) -> BoxFuture<'a, Printout> {
        let (output, asks) = self.0(typed);
        let then = match Crash::find(&output) {
            Some(crash) => Then::Crashes(crash),
            None if asks => Then::Asks,
            None => Then::Ends,
        };
        Box::pin(std::future::ready(Printout { output, then }))
    }

    fn leave<'a>(self: Box<Self>) -> BoxFuture<'a, io::Result<()>>
    where
        Self: 'a,
    {
        Box::pin(std::future::ready(Ok(())))
    }
}

/// Grades a program in this process. `begin` takes a seed and returns one game, which maps each
/// answer to what is printed and whether another answer is awaited.
pub fn grade_simulated<G>(rulebook: Rulebook, begin: impl Fn(usize) -> G + Sync) -> Graded
where
    G: FnMut(Option<&str>) -> (String, bool) + Send + 'static,
{
    let mut builder = tokio::runtime::Builder::new_current_thread();
    builder.enable_time();
    #[cfg(test)]
    builder.start_paused(true);
    let program_grader = ProgramGrader::new(rulebook, Weights::default());
    let runtime = builder.build().expect("a runtime with no threads can be built");
    let evidence = runtime.block_on(program_grader.examine(&Simulated(begin), 1, |_| {}));
    program_grader.score("simulated", &evidence.expect("a simulated program always starts"))
}

/// Grades a program that gives these printouts whatever is typed, and then ends.
fn grade_printouts(choice: u8, printouts: &[String]) -> Graded {
    let file =
        |text| Rulebook::of(Assignment::parse(text, ReadFor::Grading).expect("the file is valid"));
    let rulebook = match choice % 4 {
        0 => Rulebook::chips(),
        1 => Rulebook::squares(),
        2 => file("game = 'stones 12 max=3'\nopponent = 'any'\ngames = 20"),
        _ => file("game = 'stones take=half'\nopponent = 'person'\nsizes = [5, 9]\ngames = 20"),
    };
    grade_simulated(rulebook, |_| {
        let mut printouts = Vec::from(printouts).into_iter();
        move |_: Option<&str>| (printouts.next().unwrap_or_default(), printouts.len() > 0)
    })
}

/// The first byte picks a rulebook and the rest are printouts, split at NULs. The report must be
/// safe to show.
pub fn grading(bytes: &[u8]) {
    let Some((&choice, printouts)) = bytes.split_first() else { return };
    let printouts: Vec<_> =
        String::from_utf8_lossy(printouts).split('\0').map(String::from).collect();
    let graded = [grade_printouts(choice, &printouts)];
    for format in [Format::Text, Format::Json, Format::Gradescope] {
        let mut report = Vec::new();
        write_report(&mut report, format, &graded).expect("memory takes a report");
        let report = str::from_utf8(&report).expect("a report is UTF-8");
        assert!(report.chars().all(|c| c == '\n' || is_printable(c)), "{report:?}");
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    const OUTPUT: &str = "(Pile [12]: ?[O0o ●]{0,4}\n|I (will take|play) -?[0-9OX]{1,20}|from pile |\
                          The board is [XO]{1,6}|[Yy]ou |I |win|not |[.,?:\n\\x00]|\\x1b\\[|İ|\
                          -?[0-9]{1,2} left\\x00|\
                          Traceback \\(most recent call last\\):\n|  File \"a\", line 1\n|(?s:.)){0,40}";

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(64) })]

        #[test]
        fn any_output_gets_a_printable_report(choice: u8, output in OUTPUT) {
            grading(&[&[choice], output.as_bytes()].concat());
            let after_size = "Size? \0Pile 1: OOO\nPile 2: OOO\nPile? \0Count? \0";
            grading(&[&[0], after_size.as_bytes(), output.as_bytes()].concat());
        }

        // The words have no lone X or O and no row of one letter, since those are positions.
        #[test]
        fn output_that_shows_no_game_scores_little(choice: u8, printouts in prop::collection::vec("(no\\. |yes\\? |maybe\n){0,8}", 1..20)) {
            let graded = grade_printouts(choice, &printouts);
            prop_assert!(!graded.passes() && graded.score_at_least < 35, "{:#?}", graded.checks);
        }
    }
}
