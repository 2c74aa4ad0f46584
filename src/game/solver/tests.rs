use super::*;
use fastrand::Rng;
use std::collections::HashMap;

/// Exhaustive search that shares no code and no theory with the solver or the rules.
struct Search {
    /// Whether a count may be taken from a pile of some size, if it holds that many.
    allows: Box<dyn Fn(u16, u16) -> bool>,
    misere: bool,
    known: HashMap<Vec<u16>, bool>,
}

impl Search {
    fn new(misere: bool, allows: impl Fn(u16, u16) -> bool + 'static) -> Self {
        Self { allows: Box::new(allows), misere, known: HashMap::new() }
    }

    fn moves(&self, counts: &[u16]) -> Vec<Move> {
        let every = (1..).zip(counts).flat_map(|(pile, &held)| {
            let legal = (1..=held).filter(move |&count| (self.allows)(count, held));
            legal.map(move |count| Move { pile, count })
        });
        every.collect()
    }

    fn winning_moves(&mut self, counts: &[u16]) -> Vec<Move> {
        let mut found = self.moves(counts);
        found.retain(|attempt| {
            let mut next = counts.to_vec();
            next[usize::from(attempt.pile) - 1] -= attempt.count;
            !self.mover_wins(&next)
        });
        found
    }

    fn mover_wins(&mut self, counts: &[u16]) -> bool {
        if !self.known.contains_key(counts) {
            let is_over = self.moves(counts).is_empty();
            let wins = if is_over { self.misere } else { !self.winning_moves(counts).is_empty() };
            self.known.insert(counts.to_vec(), wins);
        }
        self.known[counts]
    }

    /// Compares every position of `len` piles that each hold fewer than `sizes`.
    fn check(&mut self, rules: Rules, len: u32, sizes: u16) {
        for index in 0..sizes.pow(len) {
            let counts: Vec<_> = (0..len).map(|n| index / sizes.pow(n) % sizes).collect();
            let piles = Piles::new(&counts).unwrap();
            let legal = self.moves(&counts);
            assert_eq!(rules.moves(piles).collect::<Vec<_>>(), legal, "{rules:?} {piles:?}");
            assert_eq!(rules.is_over(&piles), legal.is_empty(), "{rules:?} {piles:?}");
            if rules.can_solve(&piles) {
                assert_eq!(
                    (rules.mover_wins(&piles), rules.winning_moves(&piles).collect()),
                    (self.mover_wins(&counts), self.winning_moves(&counts)),
                    "{rules:?} {piles:?}"
                );
            }
        }
    }
}

#[test]
fn agrees_with_exhaustive_search_on_every_small_position_and_most() {
    for take in (1..=6).map(Take::UpTo).chain([Take::Any]) {
        for misere in [false, true] {
            let most = take.most().unwrap_or(u16::MAX);
            let mut search = Search::new(misere, move |count, _| count <= most);
            for (len, sizes) in [(1, 101), (2, 16), (3, 9), (4, 5), (6, 3)] {
                search.check(Rules { take, misere }, len, sizes);
            }
        }
    }
}

#[test]
fn agrees_with_exhaustive_search_on_half() {
    for misere in [false, true] {
        let mut search = Search::new(misere, |count, held| count == 1 || 2 * count <= held);
        for (len, sizes) in [(1, 1001), (2, 26), (3, 10)] {
            search.check(Rules { take: Take::Half, misere }, len, sizes);
        }
    }
}

#[test]
fn agrees_with_exhaustive_search_on_random_sets() {
    let mut rng = Rng::with_seed(1);
    for round in 0..120 {
        let (largest, one_pile) = if round % 10 == 0 { (100, 1001) } else { (9, 80) };
        let counts: Vec<_> = (0..rng.usize(1..=10)).map(|_| rng.u16(1..=largest)).collect();
        let take = Take::listing(counts.clone()).unwrap();
        let misere = rng.bool();
        let mut search = Search::new(misere, move |count, _| counts.contains(&count));
        for (len, sizes) in [(1, one_pile), (2, 15), (3, 7)] {
            search.check(Rules { take, misere }, len, sizes);
        }
    }
}

#[test]
#[should_panic = "one pile only"]
fn misere_with_a_set_and_two_piles_gets_no_guess() {
    let rules = Rules { take: Take::listing([1, 3, 4]).unwrap(), misere: true };
    rules.mover_wins(&Piles::new(&[5, 6]).unwrap());
}

#[test]
fn classic_chips_mirrors_and_wins_every_line_of_play() {
    fn play_all(piles: Piles) {
        let rules = Rules::default();
        for played in rules.moves(piles) {
            let left = rules.play(&piles, played).unwrap();
            let answer = rules.best_move(&left, Some(played)).expect("the player never ends it");
            assert_eq!(answer, Move { pile: 3 - played.pile, count: played.count });
            play_all(rules.play(&left, answer).unwrap());
        }
    }
    (2..=9).for_each(|size| play_all(Piles::new(&[size, size]).unwrap()));
}

#[test]
fn prefers_the_mirror_then_the_lowest_pile_then_one_chip() {
    let best = |counts: &[u16], last| Rules::default().best_move(&Piles::new(counts)?, last);
    let take = |pile, count| Some(Move { pile, count });
    assert_eq!(best(&[3, 3, 1, 0], take(4, 1)), take(3, 1));
    assert_eq!(best(&[3, 3, 1, 0], None), take(1, 1));
    assert_eq!(best(&[0, 4, 4], None), take(2, 1));
    assert_eq!(best(&[0, 0], None), None);
}
