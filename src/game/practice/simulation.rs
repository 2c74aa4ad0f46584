//! Mastery means something: the rules that are taught always earn it, and nothing lazier does.

use super::{Outcome, Progress, STREAK_TO_MASTER, Skill, resist};
use crate::game::{Game, Move, Piles, Rules, Setup, Side};
use fastrand::Rng;

const PUZZLES: usize = 60;
/// How many puzzles measure a habit's chance of solving one.
const SAMPLE: u32 = 2000;

type Habit = fn(Rules, Piles, &mut Rng) -> Move;

fn solves(puzzle: Setup, first: Side, habit: Habit, rng: &mut Rng) -> bool {
    let mut game = Game::new(puzzle.with_first(first));
    let seed = rng.u64(..);
    while game.winner().is_none() {
        let next = match game.to_move() {
            Side::Host => habit(puzzle.rules(), *game.piles(), rng),
            Side::Rival => resist(&game, seed).unwrap(),
        };
        game.play(next).unwrap();
    }
    game.winner() == Some(Side::Host)
}

/// The rules as the help words them, with no use of the solver. `None` in a trap.
fn taught(rules: Rules, piles: Piles) -> Option<Move> {
    let big: Vec<_> = piles.numbered().filter(|&(_, held)| held >= 2).collect();
    let (pile, count) = match (rules.max_take(), &big[..], piles.counts()) {
        (Some(most), ..) => (1, piles.total() % (most + 1)),
        (_, &[(pile, held)], _) if rules.misere() => (pile, held - (piles.total() - held + 1) % 2),
        (_, [], _) => piles.numbered().find(|&(_, held)| held == 1)?,
        (.., &[left, right]) => (if left > right { 1 } else { 2 }, left.abs_diff(right)),
        _ => {
            let unpaired = |hidden| {
                [8, 4, 2, 1].into_iter().filter(move |size| {
                    let has = |&(pile, held): &(u8, u16)| pile != hidden && held / size % 2 == 1;
                    piles.numbered().filter(has).count() % 2 == 1
                })
            };
            let biggest = unpaired(0).next()?;
            let (pile, held) = piles.numbered().find(|(_, held)| held / biggest % 2 == 1)?;
            (pile, held - unpaired(pile).sum::<u16>())
        }
    };
    (count > 0).then_some(Move { pile, count })
}

#[test]
fn the_rules_as_taught_master_every_skill_in_three_puzzles() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let mut progress = Progress::default();
        let mut puzzles = 0;
        while let Some(skill) = progress.next_skill() {
            let puzzle = skill.puzzle(&mut rng);
            let is_trap = taught(puzzle.rules(), puzzle.start()).is_none();
            let first = if is_trap { Side::Rival } else { Side::Host };
            let habit: Habit = |rules, piles, _| taught(rules, piles).unwrap();
            assert!(solves(puzzle, first, habit, &mut rng), "{puzzle}");
            progress.record(skill, Outcome::Solved, 0);
            puzzles += 1;
        }
        assert_eq!(puzzles, 4 * STREAK_TO_MASTER);
    }
}

fn any_pile(piles: Piles, rng: &mut Rng) -> (u8, u16) {
    rng.choice(piles.numbered().filter(|&(_, held)| held > 0).collect::<Vec<_>>()).unwrap()
}

fn largest_pile(piles: Piles) -> (u8, u16) {
    piles.numbered().max_by_key(|&(_, held)| held).unwrap()
}

fn guess(rules: Rules, piles: Piles, rng: &mut Rng) -> Move {
    rng.choice(rules.moves(piles).collect::<Vec<_>>()).unwrap()
}

const LAZY: [(&str, Habit); 7] = [
    ("guessing", guess),
    ("guessing until a move wins at once", |rules, piles, rng| {
        let wins = |&next: &Move| piles.after(next).total() == u16::from(rules.misere());
        rules.moves(piles).find(wins).unwrap_or_else(|| guess(rules, piles, rng))
    }),
    ("one from the first pile", |rules, piles, _| rules.moves(piles).next().unwrap()),
    ("one from any pile", |_, piles, rng| Move { pile: any_pile(piles, rng).0, count: 1 }),
    ("one from the largest pile", |_, piles, _| Move { pile: largest_pile(piles).0, count: 1 }),
    ("the most from any pile", |rules, piles, rng| {
        let (pile, held) = any_pile(piles, rng);
        Move { pile, count: rules.most_from(held) }
    }),
    ("the most from the largest pile", |rules, piles, _| {
        let (pile, held) = largest_pile(piles);
        Move { pile, count: rules.most_from(held) }
    }),
];

/// The exact chance of a mastering streak among [`PUZZLES`], each solved with chance `solve`.
fn chance_of_mastery(solve: f64) -> f64 {
    let mut at_streak = [0.0; STREAK_TO_MASTER as usize];
    at_streak[0] = 1.0;
    for _ in 0..PUZZLES {
        let unmastered: f64 = at_streak.iter().sum();
        at_streak = at_streak.map(|chance| chance * solve);
        at_streak.rotate_right(1);
        at_streak[0] = unmastered * (1.0 - solve);
    }
    1.0 - at_streak.iter().sum::<f64>()
}

/// The habit is given the right order every time. The wrong one always loses, so no way of
/// choosing between first and second can do better.
fn assert_rarely_masters(skill: Skill, name: &str, habit: Habit) {
    let mut rng = Rng::with_seed(2);
    let mut solved = 0;
    for _ in 0..SAMPLE {
        let puzzle = skill.puzzle(&mut rng);
        solved += u32::from(solves(puzzle, puzzle.favourite(), habit, &mut rng));
    }
    let solve = f64::from(solved) / f64::from(SAMPLE);
    let masters = chance_of_mastery(solve);
    println!("{skill}, {name}: solves {:.2}%, masters {:.4}%", solve * 100.0, masters * 100.0);
    assert!(masters < 0.002, "{skill}, {name}: {masters}");
}

#[test]
fn lazy_habits_master_far_less_than_once_in_a_hundred() {
    for skill in Skill::ALL {
        LAZY.into_iter().for_each(|(name, habit)| assert_rarely_masters(skill, name, habit));
    }
}

#[test]
fn normal_play_does_not_master_misere() {
    assert_rarely_masters(Skill::Misere, "normal play", |_, piles, _| {
        Rules::default().best_move(&piles, None).unwrap()
    });
}

#[test]
fn the_wrong_order_loses_even_to_the_best_moves() {
    let mut rng = Rng::with_seed(3);
    for skill in Skill::ALL.repeat(100) {
        let puzzle = skill.puzzle(&mut rng);
        let best: Habit = |rules, piles, _| rules.best_move(&piles, None).unwrap();
        assert!(!solves(puzzle, puzzle.favourite().other(), best, &mut rng), "{puzzle}");
    }
}

#[test]
fn the_computed_chance_of_mastery_is_what_players_get() {
    let mut rng = Rng::with_seed(4);
    let mut mastered = 0;
    for _ in 0..2000 {
        let mut progress = Progress::default();
        let has_mastered = (0..PUZZLES).any(|_| {
            let outcome = if rng.f64() < 0.2 { Outcome::Solved } else { Outcome::Missed };
            progress.record(Skill::Mirror, outcome, 0)
        });
        mastered += u32::from(has_mastered);
    }
    assert!((f64::from(mastered) / 2000.0 - chance_of_mastery(0.2)).abs() < 0.03);
}
