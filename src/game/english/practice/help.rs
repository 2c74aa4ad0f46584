//! Help that grows with the misses: a question, then the idea, then the rule worked out.
//!
//! The last stage of each skill stands alone, since the earlier ones have scrolled away.

use super::bundles::{HOW_TO_SPLIT, draw_pairing, draw_sums, write_steps};
use super::page::{Page, unbroken};
use crate::game::practice::{Miss, Skill};
use crate::game::{Move, Piles};
use crate::text::counted;

/// Adds the help that suits a player who has missed `misses` times, this time included.
pub fn write_help(page: &mut Page, skill: Skill, miss: &Miss, misses: u32) {
    let write = match skill {
        Skill::Mirror => mirror,
        Skill::Multiples => multiples,
        Skill::Nimsum => nimsum,
        Skill::Misere => misere,
    };
    write(page, miss, misses);
}

fn mirror(page: &mut Page, miss: &Miss, misses: u32) {
    match misses {
        0 | 1 => page.say("Think about it: what is special about two equal piles?"),
        2 => page.say(
            "Try this with coins or on paper. Make two piles of 3, and pretend that I start. \
             Whatever I take from one pile, what could you do to the other? If you keep doing \
             that, who gets the last chip?",
        ),
        _ => {
            page.say(
                "The rule: two equal piles are a trap. Whatever I take from one, take the same \
                 from the other. You always have an answer, so the last chip is yours.",
            );
            page.item("-", "Equal piles: go second, and copy me.");
            page.item("-", "Unequal piles: go first, make them equal, and then copy me.");
            let piles = unbroken(miss.piles);
            let equal = miss.trap().largest();
            match miss.winning() {
                Some(Move { pile, count }) => page.say(format!(
                    "At {piles}, pile {pile} is bigger by {count}, so take {count} from it."
                )),
                None => page.say(format!("At {piles} the piles are equal, so go second.")),
            }
            if equal > 0 {
                let taken = equal.div_ceil(2);
                let left = equal / 2;
                page.say(format!(
                    "If I then take {taken} from pile 1, you take {taken} from pile 2, leaving \
                     {left} {left}."
                ));
            }
        }
    }
}

fn multiples(page: &mut Page, miss: &Miss, misses: u32) {
    let most = miss.setup.rules().most_from(miss.setup.start().largest());
    let step = most + 1;
    let left = miss.piles.largest();
    match misses {
        0 | 1 => page.say(format!(
            "Think about the end of the game. We may each fill 1 to {most}. What happens if you \
             leave me exactly {step}?"
        )),
        2 => page.say(format!(
            "Leave me {step} and you win: if I fill 1 you fill {most}, if I fill 2 you fill {}, and \
             so on. You can always make our two moves add up to {step}. So how many should you \
             leave me one turn earlier? And one turn before that?",
            most - 1
        )),
        _ => {
            page.say(format!(
                "The rule: add 1 to the most that a turn may fill. The traps are the multiples of \
                 that number. Here the most is {most}, so they are {step}, {}, {} and so on.",
                2 * step,
                3 * step
            ));
            page.item("-", "If the number of squares is a trap, go second.");
            page.item("-", "If not, go first, and fill just enough to leave me a trap.");
            page.item("-", format!("Then make my move and yours add up to {step}, every time."));
            let times = format!("{left} = {} x {step}", left / step);
            page.say(match left % step {
                0 => format!("Here {times}, with nothing over, so go second."),
                over => format!("Here {times} + {over}, so fill {over} and leave {}.", left - over),
            });
            if left >= step {
                page.say(format!("If I then fill 1, you fill {most}, because 1 + {most} = {step}."));
            }
        }
    }
}

fn nimsum(page: &mut Page, miss: &Miss, misses: u32) {
    match misses {
        0 | 1 => page.say(format!(
            "Think about it: two equal piles are a trap because everything in one has a partner \
             in the other. {} is a trap too. Can you break its 3 into two parts, so that \
             everything has a partner?",
            unbroken("1 2 3")
        )),
        2 => {
            page.say(format!(
                "{HOW_TO_SPLIT} For 13, take out 8, then 4, and 1 is left. Here is a trap, split \
                 that way:"
            ));
            draw_sums(page, &telling_trap(miss));
            page.say(
                "Count the bundles of each size. What do you notice? Try it on your next puzzle \
                 before you choose.",
            );
        }
        3 => {
            page.say(format!("{HOW_TO_SPLIT} Then pair up bundles of the same size, two by two:"));
            draw_pairing(page, &miss.piles);
            page.say(
                "The rule: if every bundle has a partner, it is a trap, so go second. If not, go \
                 first. On each turn, shrink one pile so that all are paired.",
            );
            page.say(match miss.winning() {
                Some(winning) => format!("Here, {}.", shrinking(miss, winning)),
                None => "Here all are paired, so go second.".to_owned(),
            });
            page.say("Any move of mine breaks a pair, and you can always pair them up again.");
        }
        _ => {
            page.say(format!("{HOW_TO_SPLIT} Then pair up bundles of the same size, two by two:"));
            draw_pairing(page, &miss.piles);
            page.say("All paired is a trap: go second. If not, go first. On each of your turns:");
            write_steps(page, &miss.piles, miss.winning());
            page.say("Now all are paired. My move must break a pair, so do the steps again.");
        }
    }
}

/// Returns the trap of this miss, or a stock one if that is too near the end to show the pattern.
fn telling_trap(miss: &Miss) -> Piles {
    let trap = miss.trap();
    let is_telling = trap.counts().iter().filter(|&&held| held > 0).count() > 2;
    if is_telling && trap.largest() > 2 { trap } else { Piles::new(&[3, 5, 6]).unwrap_or(trap) }
}

fn shrinking(miss: &Miss, Move { pile, .. }: Move) -> String {
    match miss.trap().get(pile).unwrap_or(0) {
        0 => format!("take all of pile {pile}, and check that the rest are paired"),
        keep => {
            format!("cut pile {pile} down to {keep}. Split {keep}, and check that all are paired")
        }
    }
}

fn misere(page: &mut Page, miss: &Miss, misses: u32) {
    let two = unbroken("1 1");
    let three = unbroken("1 1 1");
    let twins = unbroken("2 2");
    match misses {
        0 | 1 => page.say(format!(
            "Think about the end of the game, now that the last chip loses. Would you rather \
             leave me {two}, or {three}?"
        )),
        2 => page.say(format!(
            "Piles of 1 go one a turn. Leave me {three} and I get the last chip; leave me {two} \
             and you do. But {twins} is still a trap, just as in nimsum: try each of my moves. So \
             only the ending is different. At what moment must you change your plan?"
        )),
        _ => {
            page.say(
                "The rule: call a pile big if it has 2 or more. While two or more piles are big, play \
                 as in nimsum. When only one is big, cut it to 1 or 0, so that you leave me an \
                 odd number of piles of 1.",
            );
            match miss.winning() {
                Some(winning) if miss.trap().largest() <= 1 => misere_ending(page, miss, winning),
                winning => {
                    page.say("Here it is still nimsum. Split into 8s, 4s, 2s and 1s, and pair up:");
                    draw_pairing(page, &miss.piles);
                    if winning.is_none() {
                        page.say("All are paired, so go second. Then, until only one pile is big:");
                    }
                    write_steps(page, &miss.piles, winning);
                }
            }
        }
    }
}

fn misere_ending(page: &mut Page, miss: &Miss, Move { pile, count }: Move) {
    let trap = miss.trap();
    page.say(format!(
        "At {} only pile {pile} is big. Cut it to {}, by taking {count}. That leaves me {} of 1. \
         They go one a turn, starting with me, so the last is mine and you win.",
        unbroken(miss.piles),
        trap.get(pile).unwrap_or(0),
        counted(trap.total(), "pile"),
    ));
}
