//! One game, from its first move to the present.

use super::{IllegalMove, Kind, Move, Piles, Setup, Side};
use std::time::Duration;

/// Nobody plays a move this fast by hand, on average over a game.
pub const SCRIPT_PACE: Duration = Duration::from_millis(200);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    setup: Setup,
    piles: Piles,
    moves: Vec<Move>,
    /// Kept up move by move, so that ending a long game costs no more than ending a short one.
    thrown_away: [u32; 2],
}

/// A move, with the position it was made in.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub side: Side,
    pub before: Piles,
    pub played: Move,
    /// The mover had a won position, and handed it to the other side.
    pub threw_away_win: bool,
}

impl Game {
    pub fn new(setup: Setup) -> Self {
        Self { setup, piles: setup.start(), moves: Vec::new(), thrown_away: [0; 2] }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn piles(&self) -> &Piles {
        &self.piles
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn to_move(&self) -> Side {
        self.setup.mover(self.moves.len())
    }

    pub fn has_moved(&self, side: Side) -> bool {
        self.moves.len() > usize::from(side != self.setup.first)
    }

    /// The winner, once the last chip is gone.
    pub fn winner(&self) -> Option<Side> {
        let stuck = self.piles.all_taken().then(|| self.to_move())?;
        Some(if self.setup.rules().misere() { stuck } else { stuck.other() })
    }

    pub fn play(&mut self, attempt: Move) -> Result<(), IllegalMove> {
        let after = self.setup.rules().play(&self.piles, attempt)?;
        let mover = self.to_move();
        self.thrown_away[mover] += u32::from(self.throws_away_win(&self.piles, &after));
        self.piles = after;
        self.moves.push(attempt);
        Ok(())
    }

    /// Goes back to the position after the first `moves` moves.
    pub fn rewind_to(&mut self, moves: usize) {
        while self.moves.len() > moves
            && let Some(played) = self.moves.pop()
        {
            let (before, mover) = (self.piles.before(played), self.to_move());
            self.thrown_away[mover] -= u32::from(self.throws_away_win(&before, &self.piles));
            self.piles = before;
        }
    }

    fn throws_away_win(&self, before: &Piles, after: &Piles) -> bool {
        let rules = self.setup.rules();
        rules.mover_wins(before) && rules.mover_wins(after)
    }

    /// Takes back the host's last move and any answer to it. False if there is none.
    pub fn undo(&mut self) -> bool {
        let last = (0..self.moves.len()).rfind(|&index| self.setup.mover(index) == Side::Host);
        last.map(|index| self.rewind_to(index)).is_some()
    }

    pub fn steps(&self) -> impl Iterator<Item = Step> {
        let mut piles = self.setup.start();
        self.moves.iter().enumerate().map(move |(index, &played)| {
            let before = piles;
            piles = piles.after(played);
            let threw_away_win = self.throws_away_win(&before, &piles);
            Step { side: self.setup.mover(index), before, played, threw_away_win }
        })
    }

    /// How many wins each side threw away.
    pub fn thrown_away(&self) -> [u32; 2] {
        self.thrown_away
    }

    /// The position in one word or a few: `XXO` for squares, with `x` as X; `3 0 5` for chips.
    pub fn board(&self, x: Side) -> String {
        match self.setup.kind {
            Kind::Chips => self.piles.to_string(),
            Kind::Squares => self.setup.marks(&self.moves, x),
        }
    }
}

impl Setup {
    /// The squares that `moves` fill, with side `x` as X and the other as O.
    pub fn marks(&self, moves: &[Move], x: Side) -> String {
        let marks = moves.iter().enumerate().flat_map(|(index, played)| {
            std::iter::repeat_n(if self.mover(index) == x { 'X' } else { 'O' }, played.count.into())
        });
        marks.collect()
    }

    /// A move in a few words: `XX` or `OO` for squares, `2 from pile 1` for chips.
    pub fn name_move(&self, played: Move, as_x: bool) -> String {
        match self.kind {
            Kind::Chips => format!("{} from pile {}", played.count, played.pile),
            Kind::Squares => if as_x { "X" } else { "O" }.repeat(played.count.into()),
        }
    }
}
