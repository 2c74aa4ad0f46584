use super::view::SHOWN_CUPS;
use super::*;
use crate::game::Rules;
use fastrand::Rng;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use std::collections::HashSet;

fn learner(game: &str) -> Learner {
    Learner::new(Setup::named(game)).unwrap()
}

/// A game of one pile with these counts.
fn played(game: &str, counts: &[u16]) -> Game {
    let mut game = Game::new(Setup::named(game));
    counts.iter().for_each(|&count| game.play(Move { pile: 1, count }).unwrap());
    game
}

/// The move of a player who sees a win only when at most `sight` chips are left.
fn player_move(rules: Rules, piles: Piles, sight: u16, rng: &mut Rng) -> Option<Move> {
    let sees_the_end = piles.total() <= sight;
    let winning = if sees_the_end { rules.winning_moves(&piles).collect() } else { Vec::new() };
    rng.choice(if winning.is_empty() { rules.moves(piles).collect() } else { winning })
}

/// Makes the next move, or if the game is over learns from it and returns true.
fn advance(learner: &mut Learner, game: &mut Game, sight: u16, rng: &mut Rng) -> bool {
    let next = match game.to_move() {
        Side::Host => player_move(game.setup().rules(), *game.piles(), sight, rng),
        Side::Rival => learner.draw(game.piles(), rng),
    };
    match next {
        Some(next) => game.play(next).unwrap(),
        None => _ = learner.learn(game),
    }
    next.is_none()
}

/// Whether some run of draws and answers loses a game that the learner could have won.
fn can_lose_a_won_position(learner: &Learner, setup: Setup) -> bool {
    let rules = setup.rules();
    let start = setup.start();
    let answers = |piles: Piles| rules.moves(piles).map(move |answer| piles.after(answer));
    let mut pending: Vec<_> =
        if setup.first == Side::Rival { vec![start] } else { answers(start).collect() };
    let mut seen = HashSet::new();
    while let Some(piles) = pending.pop() {
        if !seen.insert(piles) {
            continue;
        }
        for kept in learner.kept(&piles) {
            if rules.mover_wins(&piles) && rules.mover_wins(&piles.after(kept)) {
                return true;
            }
            pending.extend(answers(piles.after(kept)));
        }
    }
    false
}

fn small_game() -> impl Strategy<Value = Setup> {
    let start = prop_oneof![
        (1..=16u16).prop_map(|squares| format!("squares {squares}")),
        (1..=4u16, 1..=4u16).prop_map(|(a, b)| format!("chips {a} {b}")),
        (1..=2u16, 1..=2u16, 1..=3u16).prop_map(|(a, b, c)| format!("chips {a} {b} {c}")),
    ];
    let with_most = (start, 1..=4u16).prop_map(|(start, most)| format!("{start} max={most}"));
    let with_take = "(stones 1[0-6]|chips [34] [2-4]) take=(half|[1-3],[2-5],[3-6])";
    let game = (prop_oneof![with_most, with_take], "( misere)?");
    game.prop_filter_map("misere with take= needs one pile", |(game, misere)| {
        (game + &misere).parse().and_then(Spec::setup).ok()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn however_games_overlap_it_keeps_every_winning_move_and_ends_up_perfect(
        setup in small_game(),
        turns in prop::collection::vec(0..12usize, 0..1500),
        forget_at in 0..3000usize,
        seed in any::<u64>(),
    ) {
        let mut learner = Learner::new(setup).unwrap();
        let mut rng = Rng::with_seed(seed);
        let rules = setup.rules();
        let starts = Side::BOTH.map(|first| setup.with_first(first));
        let mut tables: Vec<_> = (0..12).map(|table| Game::new(starts[table % 2])).collect();
        let mut play = |learner: &mut Learner, table: usize| {
            let sight = [0, 4, u16::MAX][table % 3];
            if !advance(learner, &mut tables[table], sight, &mut rng) {
                return;
            }
            tables[table].rewind_to(0);
            for Cup { piles, thrown, hopeless } in &learner.cups {
                let is_thrown = |winning: Move| thrown.contains(&(winning.pile, winning.count));
                assert!(!rules.winning_moves(piles).any(is_thrown), "{piles}");
                assert!(!(*hopeless && rules.mover_wins(piles)), "{piles}");
                assert!(thrown.len() < rules.moves(*piles).count(), "{piles}");
            }
        };
        for (turn, table) in turns.into_iter().enumerate() {
            if turn == forget_at {
                learner = Learner::new(learner.game()).unwrap();
            }
            play(&mut learner, table);
        }
        let is_perfect = (0..1000).any(|_| {
            (0..240).for_each(|turn| play(&mut learner, turn % 12));
            !starts.iter().any(|&start| can_lose_a_won_position(&learner, start))
        });
        prop_assert!(is_perfect);
    }
}

/// The learner after 40 players, all at once, have each played it so many times.
fn taught_by_class(setup: Setup, seed: u64, games_each: u32, sight: fn(usize) -> u16) -> Learner {
    let mut learner = Learner::new(setup).unwrap();
    let mut rng = Rng::with_seed(seed);
    let mut class: Vec<_> = (0..40).map(|n| (Game::new(setup), sight(n), games_each)).collect();
    while !class.is_empty() {
        let player = rng.usize(..class.len());
        let (game, sight, games_left) = &mut class[player];
        if advance(&mut learner, game, *sight, &mut rng) {
            game.rewind_to(0);
            *games_left -= 1;
            class.retain(|&(.., games_left)| games_left > 0);
        }
    }
    learner
}

/// How many of `classes` make it unbeatable at `squares 16`.
fn unbeatable_classes(classes: u64, games_each: u32, sight: fn(usize) -> u16) -> usize {
    let setup = Setup::named("squares 16");
    let learners = (0..classes).map(|seed| taught_by_class(setup, seed, games_each, sight));
    learners.filter(|learner| !can_lose_a_won_position(learner, setup)).count()
}

#[test]
fn a_class_that_sees_only_the_endgame_uncovers_the_pattern_of_one_three_and_four() {
    let setup = Setup::named("stones take=1,3,4");
    let shows_pattern = |&seed: &u64| {
        let cups = taught_by_class(setup, seed, 4, |_| 8).view().cups;
        let hopeless = cups.iter().filter(|cup| cup.hopeless).map(|cup| cup.piles.total());
        hopeless.take(4).eq([2, 7, 9, 14])
    };
    assert!((0..20).filter(shows_pattern).count() >= 17);
}

#[test]
fn forty_players_make_it_unbeatable_in_four_games_each_if_some_of_them_play_well() {
    assert_eq!(unbeatable_classes(40, 4, |_| 16), 40);
    assert!(unbeatable_classes(40, 4, |player| [3, 7, 16][player % 3]) >= 37);
    // It learns only from losing, so players who move at random teach it slowly.
    assert!(unbeatable_classes(20, 4, |_| 0) <= 1);
}

#[test]
fn it_throws_away_its_last_move_that_had_a_choice() {
    let mut learner = learner("squares 7");
    let mut lose = |counts| learner.learn(&played("squares 7 first=other", counts));
    assert_eq!(
        lose(&[2, 1, 1, 3]).unwrap().to_string(),
        "I will never again fill 1 when 4 are left."
    );
    assert_eq!(lose(&[2, 1, 2, 2]).map(|lesson| lesson.count), Some(2));
    assert_eq!(
        lose(&[2, 1, 3, 1]).unwrap().to_string(),
        "I will never again fill 2 when 7 are left."
    );
    // Drawn before the cup of 4 was found hopeless, and still a proof against taking 1 of 7.
    assert_eq!(
        lose(&[1, 2, 1, 3]).map(|lesson| (lesson.piles.total(), lesson.count)),
        Some((7, 1))
    );
}

#[test]
fn a_move_that_is_already_gone_does_not_pass_the_blame_back() {
    let mut learner = learner("squares 5");
    // Taking 1 of 5 wins. Taking 1 of 2 is the mistake, and leaves its cup with one move.
    let game = played("squares 5 first=other", &[1, 2, 1, 1]);
    assert!(learner.learn(&game).is_some());
    assert_eq!(learner.learn(&game), None);
    assert_eq!((learner.view().thrown, learner.games()), (1, 2));
}

#[test]
fn only_a_lost_game_of_its_own_teaches_it() {
    let mut learner = learner("squares 5");
    for (game, counts, games) in [
        ("squares 5", &[1, 1][..], 0),
        ("squares 6", &[2, 1, 3], 0),
        ("squares 5 misere", &[2, 3], 0),
        ("squares 5", &[2, 3], 1),
    ] {
        assert_eq!((learner.learn(&played(game, counts)), learner.games()), (None, games));
    }
}

#[test]
fn a_large_game_is_refused_with_one_that_fits() {
    for game in ["squares 100 max=100", "chips 21", "chips 1 3 5 7", "chips 1 1 1 1 1 1 1 1 1"] {
        assert!(Learner::new(Setup::named(game)).is_ok(), "{game}");
    }
    let largest = format!("chips{} misere", " 1000".repeat(9));
    for (game, smaller) in [
        ("chips 22", "chips 4 6 level=learner"),
        ("chips 1 250 first=other", "chips 4 6 first=other level=learner"),
        ("stones 600 take=1,3,4", "stones 25 take=1,3,4 level=learner"),
        ("chips 100 take=50,60", "chips 4 6 level=learner"),
        (&largest, "chips 2 3 4 misere level=learner"),
    ] {
        let refusal = Learner::new(Setup::named(game)).unwrap_err();
        assert_eq!(refusal.smaller.to_string(), smaller);
        assert!(Learner::new(refusal.smaller).is_ok());
    }
}

#[test]
fn it_is_saved_as_what_it_threw_away() {
    let mut taught = learner("squares 5 first=other");
    taught.learn(&played("squares 5", &[1, 2, 2]));
    let game = "squares 5 level=learner";
    let saved =
        json!({"game": game, "cups": [{"piles": [4], "thrown": [[1, 2]]}], "curve": [[1, 0]]});
    assert_eq!(serde_json::to_value(&taught).unwrap(), saved);
    assert_eq!(serde_json::from_value::<Learner>(saved).unwrap(), taught);
    taught = Learner::new(taught.game()).unwrap();
    assert_eq!(serde_json::from_value::<Learner>(json!({"game": game})).unwrap(), taught);

    let emptied = json!({"game": game, "cups": [{"piles": [1], "thrown": [[1, 1], [0, 9]]}]});
    let damaged: Learner = serde_json::from_value(emptied).unwrap();
    let drawn = damaged.draw(&Piles::new(&[1]).unwrap(), &mut Rng::with_seed(1));
    assert_eq!(drawn, Some(Move { pile: 1, count: 1 }));
}

fn trained(game: &str, games: usize) -> (Learner, Option<DiscardedMove>) {
    let mut learner = learner(game);
    let mut rng = Rng::with_seed(1);
    let mut latest = None;
    for first in Side::BOTH.into_iter().cycle().take(games) {
        let mut game = Game::new(learner.game().with_first(first));
        while game.winner().is_none() {
            advance(&mut learner, &mut game, u16::MAX, &mut rng);
        }
        latest = learner.learn(&game).or(latest);
    }
    (learner, latest)
}

#[test]
fn the_multiples_of_four_appear_in_the_view() {
    let view = trained("squares 16", 600).0.view();
    assert_eq!((view.cups.len(), view.positions, view.moves, view.games), (16, 16, 45, 600));
    for cup in view.cups {
        let over = cup.piles.total() % 4;
        assert_eq!(cup.hopeless, over == 0, "{cup:?}");
        assert!(cup.hopeless || cup.kept == [(1, over)], "{cup:?}");
    }
}

#[test]
fn the_pattern_of_one_three_and_four_appears_in_the_view() {
    let view = trained("stones 16 take=1,3,4", 1500).0.view();
    let hopeless = view.cups.iter().filter(|cup| cup.hopeless).map(|cup| cup.piles.total());
    assert_eq!((hopeless.collect::<Vec<_>>(), view.period), (vec![2, 7, 9, 14, 16], Some(7)));
}

#[test]
fn a_size_with_no_legal_move_has_no_cup() {
    let view = learner("stones 6 take=3,4").view();
    assert_eq!((view.positions, view.cups[0].piles.total()), (4, 3));
}

#[test]
fn of_several_piles_the_view_has_a_few_cups_with_the_latest_lesson() {
    for games in [0, 10, 500] {
        let (learner, latest) = trained("chips 3 4 5", games);
        let view = learner.view();
        assert_eq!((view.cups.len(), view.positions), (SHOWN_CUPS, 119));
        assert_eq!(view.lesson, latest.map(|lesson| lesson.to_string()));
        assert!(latest.is_none_or(|lesson| view.cups.iter().any(|cup| cup.piles == lesson.piles)));
    }
}
