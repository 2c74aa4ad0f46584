use super::*;
use fastrand::Rng;

#[derive(Clone, Default)]
struct Player {
    points: u32,
    met: Vec<usize>,
    byes: u32,
    starts: u32,
}

fn entrants<'a>(players: &'a [Player], present: &[usize]) -> Vec<Entrant<'a, usize>> {
    let entrants = present.iter().map(|&id| {
        let Player { points, ref met, byes, starts } = players[id];
        Entrant { id, points, met, byes, starts }
    });
    entrants.collect()
}

fn everyone(players: &[Player]) -> Vec<usize> {
    (0..players.len()).collect()
}

/// Pairs a round, checks that it seats each player once, and gives it random results.
fn play(players: &mut [Player], present: &[usize], left: usize, rng: &mut Rng) -> Round<usize> {
    let round = pair(&entrants(players, present), left, rng);
    let mut seated: Vec<_> = round.pairs.iter().flatten().copied().chain(round.bye).collect();
    seated.sort_unstable();
    assert_eq!(seated, present);
    for &[a, b] in &round.pairs {
        assert!(players[a].starts <= players[b].starts);
        players[a].starts += 1;
        let won = rng.u32(0..=2);
        for (one, other, points) in [(a, b, won), (b, a, 2 - won)] {
            players[one].met.push(other);
            players[one].points += points;
        }
    }
    if let Some(bye) = round.bye {
        players[bye].byes += 1;
        players[bye].points += 1;
    }
    round
}

fn tournament(size: usize, rounds: usize, rng: &mut Rng) -> Vec<Player> {
    let mut players = vec![Player::default(); size];
    let present = everyone(&players);
    (1..=rounds).rev().for_each(|left| _ = play(&mut players, &present, left, rng));
    players
}

fn times_met(player: &Player, other: usize) -> usize {
    player.met.iter().filter(|&&id| id == other).count()
}

#[test]
fn enough_rounds_make_an_exact_round_robin_and_twice_as_many_make_two() {
    let mut rng = Rng::with_seed(1);
    for size in 0..=24 {
        for laps in [1, 1, 1, 1, 1, 1, 1, 1, 2] {
            let players = tournament(size, laps * round_robin_rounds(size), &mut rng);
            for (id, player) in players.iter().enumerate() {
                let expected = |other| if other == id { 0 } else { laps };
                assert!((0..size).all(|other| times_met(player, other) == expected(other)));
                assert_eq!(player.byes as usize, laps * (size % 2));
            }
        }
    }
}

#[test]
fn no_shorter_tournament_repeats_a_pair_or_a_bye() {
    let mut rng = Rng::with_seed(2);
    for size in 2..=24 {
        for rounds in (1..round_robin_rounds(size)).flat_map(|rounds| [rounds; 3]) {
            for player in tournament(size, rounds, &mut rng) {
                assert!(player.byes <= 1, "{size} players, {rounds} rounds");
                assert!(player.met.iter().all(|&other| times_met(&player, other) == 1));
            }
        }
    }
}

/// The fewest repeated pairs and extra byes of any pairing, by trying them all.
fn fewest_repeats(players: &[Player], single: &[usize], fewest_byes: u32) -> usize {
    let Some((&one, others)) = single.split_first() else { return 0 };
    let paired = others.iter().map(|other| {
        let rest: Vec<_> = others.iter().copied().filter(|id| id != other).collect();
        usize::from(players[one].met.contains(other)) + fewest_repeats(players, &rest, fewest_byes)
    });
    let bye = (single.len() % 2 == 1).then(|| {
        usize::from(players[one].byes > fewest_byes) + fewest_repeats(players, others, fewest_byes)
    });
    paired.chain(bye).min().unwrap()
}

#[test]
fn with_latecomers_and_absentees_it_repeats_no_more_than_it_must() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..150 {
        let mut players = vec![Player::default(); rng.usize(3..=7)];
        for left in (1..=10).rev() {
            if players.len() < 9 && rng.u8(..5) == 0 {
                players.push(Player::default());
            }
            let mut present = everyone(&players);
            present.retain(|_| rng.u8(..8) > 0);
            let before = players.clone();
            let round = play(&mut players, &present, left, &mut rng);
            let fewest_byes = present.iter().map(|&id| before[id].byes).min().unwrap_or(0);
            let repeats = round.pairs.iter().filter(|[a, b]| before[*a].met.contains(b)).count()
                + usize::from(round.bye.is_some_and(|id| before[id].byes > fewest_byes));
            assert_eq!(repeats, fewest_repeats(&before, &present, fewest_byes));
        }
    }
}

fn field(players: &[(u32, &[usize])]) -> Vec<Player> {
    let player = |&(points, met): &(u32, &[usize])| Player {
        points,
        met: met.to_vec(),
        ..Player::default()
    };
    players.iter().map(player).collect()
}

#[test]
fn equal_scores_meet_even_where_greed_would_part_them_and_the_lowest_has_the_bye() {
    let mut players = field(&[
        (4, &[1]),
        (4, &[0]),
        (4, &[]),
        (4, &[]),
        (2, &[]),
        (2, &[]),
        (0, &[]),
        (0, &[]),
        (0, &[]),
    ]);
    players[8].byes = 1;
    for seed in 0..100 {
        let round = pair(&entrants(&players, &everyone(&players)), 1, &mut Rng::with_seed(seed));
        let points: Vec<_> =
            round.pairs.iter().map(|pair| pair.map(|id| players[id].points)).collect();
        assert_eq!(points, [[4, 4], [4, 4], [2, 2], [0, 0]]);
        assert!(matches!(round.bye, Some(6 | 7)));
    }
}

#[test]
fn when_all_have_met_the_oldest_pairs_meet_again() {
    let mut rng = Rng::with_seed(4);
    let mut players = vec![Player::default(); 6];
    let present = everyone(&players);
    (0..10).for_each(|_| _ = play(&mut players, &present, 5, &mut rng));
    assert!(players.iter().all(|player| player.met[..5] == player.met[5..]));
}

#[test]
fn in_a_large_field_nearly_all_meet_their_equals() {
    let mut rng = Rng::with_seed(5);
    let mut players = tournament(3001, suggested_rounds(3001) - 1, &mut rng);
    let before = players.clone();
    let present = everyone(&players);
    let round = play(&mut players, &present, 1, &mut rng);
    assert!(round.pairs.iter().all(|[a, b]| !before[*a].met.contains(b)));
    let unequal = round.pairs.iter().filter(|&&[a, b]| before[a].points != before[b].points);
    assert!(unequal.count() <= 23, "there are at most 23 scores");
}

#[test]
fn ties_go_to_the_harder_opponents_and_then_to_who_joined_first() {
    let players = field(&[(2, &[3]), (2, &[4]), (2, &[3, 99]), (0, &[0, 2]), (3, &[1])]);
    let table = rank(&entrants(&players, &everyone(&players)));
    let rows: Vec<_> = table.iter().map(|row| (row.id, row.points, row.opponents_points)).collect();
    assert_eq!(rows, [(4, 3, 2), (1, 2, 3), (0, 2, 0), (2, 2, 0), (3, 0, 4)]);
}

#[test]
fn the_suggested_rounds_grow_slowly() {
    let sizes = [0, 2, 3, 4, 5, 8, 9, 30, 200, 3000];
    assert_eq!(sizes.map(suggested_rounds), [1, 1, 3, 3, 3, 3, 4, 5, 8, 12]);
}
