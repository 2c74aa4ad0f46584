//! Which slots of one program's lines hold the game.

use super::clause::Clause;
use super::page::Page;
use crate::tools::grade::position::Position;
use std::collections::{BTreeMap, BTreeSet};

/// One value's place in one shape.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slot {
    pub shape: String,
    pub index: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Pile,
    /// The pile, but only at the start of a game.
    Size,
    /// How many the computer takes.
    Count,
    /// How many each side takes, told in the same words: the person's move and then the computer's.
    EachCount,
    /// Which pile the computer takes from.
    FromPile,
    /// The number of the player who is to move.
    Mover,
    /// The person's own move, said back.
    Echo,
    /// A number that rises and falls as a count does, and yet is nobody's move.
    Stray,
}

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

#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// For each shape, the roles of its slots by their indexes.
    roles: BTreeMap<String, BTreeMap<usize, Role>>,
    /// For a shape such as "there is #", the plural whose roles it shares.
    pub plurals: BTreeMap<String, String>,
    /// The shapes that stay the same whatever the computer takes, and so cannot spell its move.
    pub steady: BTreeSet<String>,
    /// The program prints numbers that change and have no role, as a wrong pile would.
    pub has_unread_numbers: bool,
    /// The program was seen to show a position.
    pub sees_positions: bool,
    /// The program was seen to show a position or a move after nearly every move.
    pub sees_every_round: bool,
}

/// Something that a page shows.
#[derive(Clone, Debug)]
pub struct Sight<T> {
    pub what: T,
    /// The index of its line.
    pub line: usize,
    /// Its clause has no other number, as "You took 2 of 12" has.
    pub is_alone: bool,
}

/// All that a page shows of the game.
#[derive(Debug, Default)]
pub struct Sights {
    pub positions: Vec<Sight<Position>>,
    pub count: Option<Sight<i64>>,
    pub from_pile: Option<i64>,
    pub mover: Option<Sight<i64>>,
    pub stray: Option<Sight<i64>>,
    /// The sentence with the computer's count comes more than once.
    pub is_count_repeated: bool,
    /// The computer's count comes before any position.
    pub is_count_first: bool,
    /// The numbers in slots that have no role, apart from those of the question.
    pub other_numbers: Vec<i64>,
}

impl<T> Sight<T> {
    fn of(what: T, clause: &Clause) -> Self {
        Self { what, line: clause.line, is_alone: clause.values.len() == 1 }
    }
}

impl Sights {
    pub fn is_empty(&self) -> bool {
        self.positions.is_empty() && self.count.is_none()
    }

    pub fn shows(&self, position: &Position) -> bool {
        self.positions.iter().any(|shown| shown.what == *position)
    }
}

impl Reading {
    pub fn assign(&mut self, slot: Slot, role: Role) {
        self.roles.entry(slot.shape).or_default().insert(slot.index, role);
    }

    pub fn role_of(&self, slot: &Slot) -> Option<Role> {
        self.roles.get(&slot.shape)?.get(&slot.index).copied()
    }

    pub fn has(&self, role: Role) -> bool {
        self.roles.values().flat_map(BTreeMap::values).any(|&known| known == role)
    }

    /// Whether the program says how many its computer takes.
    pub fn tells_moves(&self) -> bool {
        self.has(Role::Count) || self.has(Role::EachCount)
    }

    /// The clause's shape, in the plural if the program words 1 differently.
    pub fn shape_of<'a>(&'a self, clause: &'a Clause) -> &'a String {
        self.plurals.get(&clause.shape).unwrap_or(&clause.shape)
    }

    pub fn sights(&self, page: &Page, stage: Stage) -> Sights {
        let mut sights = Sights::default();
        for drawn in &page.piles {
            let what = Position::Piles(drawn.counts.into());
            sights.positions.push(Sight { what, line: drawn.lines.start, is_alone: true });
        }
        let mut count_shape = None;
        let mut is_persons_count_next = stage != Stage::Start;
        for clause in &page.clauses {
            let roles = self.roles.get(self.shape_of(clause));
            let is_question = page.asks() && clause.shape == page.question;
            for (index, value) in clause.values.iter().enumerate() {
                if let Some(marks) = value.marks.as_ref().filter(|marks| marks.contains('X')) {
                    // A row of Xs alone is usually the move said back, or a list of the moves.
                    let is_first_board =
                        stage == Stage::FirstMove && sights.positions.is_empty() && !is_question;
                    if is_first_board || stage != Stage::Start && marks.contains('O') {
                        sights.positions.push(Sight::of(Position::Board(marks.clone()), clause));
                    }
                    continue;
                }
                let sight = Sight::of(value.number, clause);
                match roles.and_then(|roles| roles.get(&index)) {
                    Some(Role::Size) if stage != Stage::Start => {}
                    Some(Role::Pile | Role::Size) => {
                        let pile = Position::Piles(vec![value.number]);
                        sights.positions.push(Sight::of(pile, clause));
                    }
                    Some(Role::EachCount) if is_persons_count_next => is_persons_count_next = false,
                    Some(Role::Count | Role::EachCount) => {
                        sights.is_count_first = sights.positions.is_empty();
                        sights.count = Some(sight);
                        sights.is_count_repeated |=
                            count_shape.replace(&clause.shape) == Some(&clause.shape);
                    }
                    Some(Role::FromPile) => sights.from_pile = Some(value.number),
                    Some(Role::Mover) => sights.mover = Some(sight),
                    Some(Role::Echo) => {}
                    Some(Role::Stray) => sights.stray = Some(sight),
                    None if is_question || clause.is_drawn => {}
                    None => sights.other_numbers.push(value.number),
                }
            }
        }
        sights
    }
}
