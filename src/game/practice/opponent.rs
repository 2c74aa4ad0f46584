//! The computer in a puzzle. When lost it drags the game out, so the player needs many right moves.

use crate::game::{Game, Move};

/// For variety, a move may leave this many chips fewer than the slowest move would.
const SLACK: u16 = 2;

/// The computer's move: perfect when it can win, and otherwise slow and never the same count
/// twice running, so that no fixed reply beats it. It depends only on the seed and the game so far.
pub fn resist(game: &Game, seed: u64) -> Option<Move> {
    let rules = game.setup().rules();
    let piles = *game.piles();
    if rules.mover_wins(&piles) {
        return rules.best_move(&piles, game.moves().last().copied());
    }
    let left_after_answer = |attempt| {
        let left = piles.after(attempt);
        rules.winning_moves(&left).map(|answer| left.after(answer).total()).min().unwrap_or(0)
    };
    let mut choices: Vec<_> =
        rules.moves(piles).map(|attempt| (attempt, left_after_answer(attempt))).collect();
    let previous = game.moves().iter().nth_back(1).map(|played| played.count);
    prefer(&mut choices, |&(_, left)| left > u16::from(rules.misere()));
    prefer(&mut choices, |(attempt, _)| Some(attempt.count) != previous);
    let longest = choices.iter().map(|&(_, left)| left).max()?;
    choices.retain(|&(_, left)| left + SLACK >= longest);
    game.dice(seed).choice(choices).map(|(attempt, _)| attempt)
}

/// Keeps the choices that are wanted, unless none is.
fn prefer<T>(choices: &mut Vec<T>, wanted: impl Fn(&T) -> bool) {
    if choices.iter().any(&wanted) {
        choices.retain(wanted);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Setup;
    use std::collections::BTreeSet;

    fn choices(game: &str, moves: &[(u8, u16)]) -> Vec<(u8, u16)> {
        let mut game = Game::new(Setup::named(game));
        moves.iter().for_each(|&(pile, count)| game.play(Move { pile, count }).unwrap());
        let chosen = (0..200).filter_map(|seed| {
            assert_eq!(resist(&game, seed), resist(&game.clone(), seed));
            resist(&game, seed).map(|chosen| (chosen.pile, chosen.count))
        });
        chosen.collect::<BTreeSet<_>>().into_iter().collect()
    }

    #[test]
    fn it_wins_when_it_can() {
        assert_eq!(choices("chips 3 4 5 first=other", &[]), [(1, 2)]);
        assert_eq!(choices("chips 1 1 5 misere first=other", &[]), [(3, 4)]);
    }

    #[test]
    fn when_lost_it_is_slow_and_varied() {
        assert_eq!(choices("chips 9 first=other", &[]), [(1, 1), (1, 2), (2, 1), (2, 2)]);
        assert_eq!(choices("squares 16 first=other", &[(1, 2), (1, 2)]), [(1, 1), (1, 3)]);
        assert_eq!(choices("chips 3 first=other", &[(1, 1), (2, 1)]), [(1, 1), (2, 1)]);
    }

    #[test]
    fn it_has_no_move_once_the_game_is_over() {
        assert_eq!(choices("squares 1", &[(1, 1)]), []);
        assert_eq!(choices("squares 1 misere", &[(1, 1)]), []);
    }
}
