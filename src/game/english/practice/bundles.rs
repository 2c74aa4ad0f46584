//! The nim-sum without binary: a pile is bundles of 8, 4, 2 and 1, and bundles pair up.

use super::page::Page;
use crate::game::{Move, Piles};

pub const HOW_TO_SPLIT: &str =
    "Split each pile into bundles of 8, 4, 2 and 1, always the biggest that fits.";

/// The bundles that make `count`, biggest first.
fn bundles(count: u16) -> impl Iterator<Item = u16> {
    (0..u16::BITS).rev().map(|bit| 1 << bit).filter(move |size| count & size != 0)
}

/// Each pile as a sum, with a column for each size.
pub fn draw_sums(page: &mut Page, piles: &Piles) {
    for (pile, held) in piles.numbered() {
        let sum = if held == 0 { String::new() } else { format!("={}", columns(held, piles, '+')) };
        page.line(&format!("  pile {pile}: {held:>2} {sum}"));
    }
}

/// The sums, and under them what has no partner.
pub fn draw_pairing(page: &mut Page, piles: &Piles) {
    draw_sums(page, piles);
    match piles.nim_sum() {
        0 => page.line("  unpaired:    none"),
        odd => page.line(&format!("  unpaired:   {}", columns(odd, piles, ' '))),
    }
}

/// Writes the bundles of `count` in columns, with one column for each size that `piles` has.
fn columns(count: u16, piles: &Piles, between: char) -> String {
    let in_use = piles.counts().iter().fold(0, |sizes, held| sizes | held);
    let cells = bundles(in_use).map(|size| match size {
        _ if count & size == 0 => " ".repeat(format!(" + {size}").len()),
        _ if count >= 2 * size => format!(" {between} {size}"),
        _ => format!("   {size}"),
    });
    cells.collect::<String>().chars().skip(2).collect()
}

/// The steps that find a winning move, worked out for `winning`, or else for a stock position.
pub fn write_steps(page: &mut Page, piles: &Piles, winning: Option<Move>) {
    let [find, add, leave] = match winning {
        None => [
            "Suppose that the piles were 3 5 9. That would be the 8, in the pile of 9.",
            "3 and 5: 2+4 = 6.",
            "Cut the 9 down to 6, by taking 3.",
        ]
        .map(str::to_owned),
        Some(winning) => {
            let biggest = bundles(piles.nim_sum()).next().unwrap_or(0);
            let keep = piles.after(winning).get(winning.pile).unwrap_or(0);
            let parts: Vec<_> = bundles(keep).map(|size| size.to_string()).collect();
            let sum =
                if parts.len() > 1 { format!("{} = ", parts.join("+")) } else { String::new() };
            [
                format!("Here: {biggest}, in pile {}.", winning.pile),
                format!("Here: {sum}{keep}."),
                format!("Here: leave {keep}, so take {}.", winning.count),
            ]
        }
    };
    page.item("1.", format!("Find the biggest unpaired size, and a pile with it. {find}"));
    page.item("2.", format!("Hide that pile. Pair up the rest; add what is unpaired. {add}"));
    page.item("3.", format!("Leave that many in the pile you hid. {leave}"));
}
