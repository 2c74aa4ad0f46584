//! One game, from its first move to the present.

use super::{IllegalMove, Layout, Move, Piles, Setup, Side, Solver};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    setup: Setup,
    /// Built once, so that no move has to build a table.
    solver: Solver,
    piles: Piles,
    moves: Vec<Move>,
    /// The wins that each side threw away. They are counted move by move, so that ending a long
    /// game costs no more than ending a short one.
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
        let piles = setup.start();
        let solver = setup.rules().solver(&setup.start());
        Self { setup, solver, piles, moves: Vec::new(), thrown_away: [0; 2] }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Solves any position of this game.
    pub fn solver(&self) -> &Solver {
        &self.solver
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

    /// The winner, once there is no legal move.
    pub fn winner(&self) -> Option<Side> {
        if !self.setup.rules().is_over(&self.piles) {
            return None;
        }
        let stuck = self.to_move();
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
            let before = self.piles.before(played);
            let mover = self.to_move();
            self.thrown_away[mover] -= u32::from(self.throws_away_win(&before, &self.piles));
            self.piles = before;
        }
    }

    fn throws_away_win(&self, before: &Piles, after: &Piles) -> bool {
        self.solver.mover_wins(before) && self.solver.mover_wins(after)
    }

    /// Takes back the host's last move and any answer to it. Returns false if there is none.
    pub fn undo(&mut self) -> bool {
        let last = (0..self.moves.len()).rfind(|&index| self.setup.mover(index) == Side::Host);
        let Some(index) = last else { return false };
        self.rewind_to(index);
        true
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

    /// The position in one word or a few: `XXO` for a line, with side `x` as X; else `3 0 5`.
    pub fn board(&self, x: Side) -> String {
        self.marks(x).unwrap_or_else(|| self.piles.to_string())
    }

    /// For a game that fills a line: what is filled, with side `x` as X and the other as O.
    pub fn marks(&self, x: Side) -> Option<String> {
        if self.setup.kind.layout() != Layout::Line {
            return None;
        }
        let mut marks = String::new();
        for (index, played) in self.moves.iter().enumerate() {
            let mark = if self.setup.mover(index) == x { 'X' } else { 'O' };
            marks.extend(std::iter::repeat_n(mark, played.count.into()));
        }
        Some(marks)
    }
}
