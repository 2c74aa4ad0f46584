//! A new position for each round, so that a line cannot be learned by heart.

use crate::game::{Piles, Setup};
use fastrand::Rng;

/// A random game with the kind, the rules and the number of piles of `like`. A pile grows by up
/// to a half, or by up to 6 if that is more.
pub fn fresh_position(like: Setup, rng: &mut Rng) -> Setup {
    let limit = like.kind.facts().largest_size;
    let named = like.start();
    let counts = named.counts().iter().map(|&held| {
        let spread = (held / 2).max(6);
        let least = held.min(limit - spread);
        rng.u16(least..=least + spread)
    });
    let piles = Piles::new(&counts.collect::<Vec<_>>()).expect("no pile passes the limit");
    like.between_equals().with_piles(piles)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn positions_vary_and_keep_the_kind_and_the_rules() {
        let mut rng = Rng::with_seed(1);
        for like in [
            "chips 5",
            "chips 1 1",
            "chips 3 4 5 max=2 misere",
            "chips 1000 999 1",
            "squares",
            "squares 1",
            "stones 1000 take=100",
            "stones 25 take=1,3,4 misere",
            "chips 3 9 take=half",
            "squares 100 max=7",
        ] {
            let like = Setup::named(like);
            let piles = like.start().counts().len();
            let fresh: HashSet<_> = (0..200).map(|_| fresh_position(like, &mut rng)).collect();
            assert!(fresh.len() >= 7, "{like}");
            for game in fresh {
                let shape = (game.kind, game.rules(), game.start().counts().len());
                assert_eq!(shape, (like.kind, like.rules(), piles));
                assert_eq!(Setup::named(&game.to_string()), game);
            }
        }
    }
}
