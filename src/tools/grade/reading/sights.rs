//! What one page shows of the game, under one reading.

use super::clause::Clause;
use super::page::Page;
use super::slots::{Reading, Role};
use crate::tools::grade::position::Position;

/// Which page of a game is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// No person has moved yet.
    Start,
    FirstMove,
    Later,
}

impl Stage {
    /// The stage of the page that has this index in its game.
    pub fn of(index: usize) -> Self {
        match index {
            0 => Self::Start,
            1 => Self::FirstMove,
            _ => Self::Later,
        }
    }
}

/// Something that a page shows.
#[derive(Clone, Debug)]
pub struct Sight<T> {
    pub what: T,
    /// The index of its line.
    pub line: usize,
    /// Its clause has no other number, unlike "You took 2 of 12".
    pub is_alone: bool,
}

impl<T> Sight<T> {
    fn of(what: T, clause: &Clause) -> Self {
        Self { what, line: clause.line, is_alone: clause.values.len() == 1 }
    }
}

/// All that a page shows of the game.
#[derive(Debug, Default)]
pub struct Sights {
    pub positions: Vec<Sight<Position>>,
    /// How many the computer says that it takes, and from which pile.
    pub count: Option<Sight<i64>>,
    pub from_pile: Option<i64>,
    /// The number of the player who is said to be to move.
    pub mover: Option<Sight<i64>>,
    pub stray: Option<Sight<i64>>,
    /// The sentence with the computer's count comes more than once.
    pub is_count_repeated: bool,
    /// The computer's count comes before any position.
    pub is_count_first: bool,
    /// The numbers in slots that have no role, apart from those of the question.
    other_numbers: Vec<i64>,
}

impl Sights {
    /// Whether the page shows neither a position nor a reply.
    pub fn is_empty(&self) -> bool {
        self.positions.is_empty() && self.count.is_none()
    }

    pub fn shows(&self, position: &Position) -> bool {
        self.positions.iter().any(|shown| shown.what == *position)
    }

    pub fn last_position(&self) -> Option<&Position> {
        self.positions.last().map(|last| &last.what)
    }

    /// Whether the page has this number in a slot with no role.
    pub fn mentions(&self, number: i64) -> bool {
        self.other_numbers.contains(&number)
    }

    /// A row of Xs alone is usually the move said back, or a list of the moves. It is the board
    /// only as the first thing after the first move.
    fn add_board(&mut self, marks: &str, clause: &Clause, page: &Page, stage: Stage) {
        let is_board = match stage {
            Stage::Start => false,
            _ if marks.contains('O') => true,
            Stage::FirstMove => self.positions.is_empty() && !page.is_question(clause),
            Stage::Later => false,
        };
        if is_board {
            self.positions.push(Sight::of(Position::Board(marks.to_owned()), clause));
        }
    }
}

impl Reading {
    pub fn sights(&self, page: &Page, stage: Stage) -> Sights {
        let mut sights = Sights::default();
        for drawn in &page.piles {
            let what = Position::Piles(drawn.counts.into());
            sights.positions.push(Sight { what, line: drawn.lines.start, is_alone: true });
        }
        let mut last_count_shape = None;
        let mut is_persons_count_next = stage != Stage::Start;
        for clause in &page.clauses {
            for (index, value) in clause.values.iter().enumerate() {
                if let Some(marks) = value.as_board() {
                    sights.add_board(marks, clause, page, stage);
                    continue;
                }
                let sight = Sight::of(value.number, clause);
                match self.role_in(clause, index) {
                    Some(Role::Size) if stage != Stage::Start => {}
                    Some(Role::Pile | Role::Size) => {
                        let pile = Position::Piles(vec![value.number]);
                        sights.positions.push(Sight::of(pile, clause));
                    }
                    Some(Role::EachCount) if is_persons_count_next => is_persons_count_next = false,
                    Some(Role::Count | Role::EachCount) => {
                        sights.count = Some(sight);
                        sights.is_count_first = sights.positions.is_empty();
                        sights.is_count_repeated |= last_count_shape == Some(&clause.shape);
                        last_count_shape = Some(&clause.shape);
                    }
                    Some(Role::FromPile) => sights.from_pile = Some(value.number),
                    Some(Role::Mover) => sights.mover = Some(sight),
                    Some(Role::Echo) => {}
                    Some(Role::Stray) => sights.stray = Some(sight),
                    None if page.is_question(clause) || clause.is_drawn => {}
                    None => sights.other_numbers.push(value.number),
                }
            }
        }
        sights
    }
}
