//! A position as a picture, as large as its area allows.

use super::line::{Area, Line, wrap};
use super::style::{ALERT, BOLD, FAINT, GOLD, LOST, PIECE, PLAIN, TEAL, solid};
use crate::game::{Description, Layout, Move, Piles};
use crate::room::Card;
use anstyle::Style;

pub const TALL_ROWS: usize = 3;
/// These piles stand for a game in which each player chooses a size.
const SAMPLE_PILES: [u16; 2] = [7, 7];

pub struct Position<'a> {
    start: &'a [u16],
    piles: &'a [u16],
    /// The filled squares; `None` for a game of piles.
    marks: Option<&'a str>,
    /// The last move, whose pieces are still shown.
    pub just_taken: Option<Move>,
}

/// How large one square, chip or stone is drawn, from the largest down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scale {
    /// Three rows high.
    Tall,
    /// `[X] [O]`
    Wide,
    /// `X O`
    Spaced,
    /// `XO`
    Tight,
}

/// How each pile is laid out as single cells: at what scale, and in how many rows of them.
#[derive(Clone, Copy)]
struct Packing {
    scale: Scale,
    rows: usize,
}

#[derive(Clone, Copy)]
enum Cell {
    /// Its mark, which is a space while it is empty.
    Square(char),
    /// A chip or a stone.
    Piece,
    JustTaken,
    Gone,
}

impl Cell {
    /// One of its rows of text. A square is solid once it is filled, and a piece is round.
    fn draw(self, scale: Scale, row: usize) -> Line {
        let (mark, style) = match self {
            Self::Square('X') => ('X', TEAL),
            Self::Square('O') => ('O', ALERT),
            Self::Square(_) | Self::Gone => ('.', FAINT),
            // After a count, a capital O would read as a zero.
            Self::Piece => ('o', PIECE),
            Self::JustTaken => ('x', LOST),
        };
        let framed = |inside: char, left, right| {
            Line::new(left, solid(style)).styled(inside, style).styled(right, solid(style))
        };
        match (self, scale) {
            (_, Scale::Spaced | Scale::Tight) => Line::new(mark, style),
            (Self::Square(inside), Scale::Wide) => framed(inside, "[", "]"),
            (Self::Square(inside), Scale::Tall) if row == 1 => framed(inside, "| ", " |"),
            (Self::Square(_), Scale::Tall) => Line::new("+---+", solid(style)),
            (Self::Gone, Scale::Wide) => Line::new(" . ", style),
            (Self::Gone, Scale::Tall) => Line::new(["     ", "  .  ", "     "][row], style),
            (_, Scale::Wide) => framed(mark, "(", ")"),
            (_, Scale::Tall) if row == 1 => framed(mark, "( ", " )"),
            (_, Scale::Tall) => Line::new(if row == 0 { " .-. " } else { " '-' " }, style),
        }
    }
}

impl Scale {
    const LARGEST_FIRST: [Self; 4] = [Self::Tall, Self::Wide, Self::Spaced, Self::Tight];

    /// The width of one cell.
    fn columns(self) -> usize {
        match self {
            Self::Tall => 5,
            Self::Wide => 3,
            Self::Spaced | Self::Tight => 1,
        }
    }

    /// The columns between two cells.
    fn gap(self) -> usize {
        if self == Self::Tight { 0 } else { 1 }
    }

    fn rows(self) -> usize {
        if self == Self::Tall { TALL_ROWS } else { 1 }
    }

    fn cells_in(self, width: usize) -> usize {
        (width + self.gap()) / (self.columns() + self.gap())
    }

    /// One of the rows of text that make a row of cells.
    fn draw(self, cells: &[Cell], row: usize) -> Line {
        let join = |line: Line, cell| line.then(Line::spaces(self.gap())).then(cell);
        cells.iter().map(|cell| cell.draw(self, row)).reduce(join).unwrap_or_default()
    }
}

fn square_cells(marks: &str, length: usize) -> Vec<Cell> {
    marks.chars().chain(std::iter::repeat(' ')).map(Cell::Square).take(length).collect()
}

/// A line of `length` squares, at a scale of one row.
pub fn squares(marks: &str, length: usize, scale: Scale) -> Line {
    scale.draw(&square_cells(marks, length), 0)
}

/// A bar of `#`, which is never empty for a part that is not.
pub fn bar(part: usize, whole: usize, width: usize, style: Style) -> Line {
    Line::new("#".repeat((part * width).div_ceil(whole.max(1)).min(width)), solid(style))
}

impl<'a> Position<'a> {
    pub fn of(card: &'a Card) -> Self {
        Self {
            start: card.start.counts(),
            piles: card.piles.counts(),
            marks: card.board.as_deref(),
            just_taken: None,
        }
    }

    pub fn start_of(game: &'a Description) -> Self {
        let start = game.piles.as_ref().map_or(&SAMPLE_PILES[..], Piles::counts);
        let marks = (game.layout == Layout::Line).then_some("");
        Self { start, piles: start, marks, just_taken: None }
    }

    /// Single cells if they fit, or else a bar for each pile, or else the counts alone.
    pub fn draw(&self, area: Area) -> Vec<Line> {
        if self.start.len() > area.height {
            let counts = self.piles.iter().map(u16::to_string).collect::<Vec<_>>().join(" ");
            return wrap(&counts, BOLD, area.width);
        }
        let longest = usize::from(self.start.iter().copied().max().unwrap_or(0));
        let packing = self.best_packing(longest, area);
        let draw_pile = |pile| match packing {
            Some(Packing { scale, rows }) => {
                self.draw_cells(pile, scale, longest.div_ceil(rows).max(1))
            }
            None => vec![self.draw_bar(pile, longest, area.width)],
        };
        (0..self.start.len()).flat_map(draw_pile).collect()
    }

    /// Returns `None` if the `longest` pile cannot be drawn as single cells.
    fn best_packing(&self, longest: usize, area: Area) -> Option<Packing> {
        let width = area.width.saturating_sub(self.label(0).width());
        let fits = |&Packing { scale, rows }: &Packing| {
            scale.cells_in(width) * rows >= longest
                && scale.rows() * rows * self.start.len() <= area.height
        };
        let largest_in =
            |rows| Scale::LARGEST_FIRST.map(|scale| Packing { scale, rows }).into_iter().find(fits);
        // Only a single pile may run over several rows, or the piles could not be told apart.
        let most_rows = if self.start.len() == 1 { area.height } else { 1 };
        let mut fewest_rows_first = (1..=most_rows).filter_map(largest_in);
        if self.marks.is_some() {
            // Squares are a line, which is broken only if it must be.
            fewest_rows_first.next()
        } else {
            // A heap may take any shape, so it takes the one with the largest cells.
            fewest_rows_first.min_by_key(|packing| packing.scale)
        }
    }

    /// How many are left in a pile. Squares need no number.
    fn label(&self, pile: usize) -> Line {
        let digits = self.start.iter().max().map_or(1, |most| most.to_string().len());
        match self.marks {
            Some(_) => Line::BLANK,
            None => Line::new(format!("{:digits$} ", self.piles[pile]), BOLD),
        }
    }

    fn cells(&self, pile: usize) -> Vec<Cell> {
        let size = self.start[pile];
        let held = self.piles[pile];
        if let Some(marks) = self.marks {
            return square_cells(marks, size.into());
        }
        let taken = match self.just_taken {
            Some(last) if usize::from(last.pile) == pile + 1 => last.count,
            _ => 0,
        };
        let mut cells = vec![Cell::Piece; held.into()];
        cells.resize((held + taken).into(), Cell::JustTaken);
        cells.resize(size.into(), Cell::Gone);
        cells
    }

    fn draw_cells(&self, pile: usize, scale: Scale, per_row: usize) -> Vec<Line> {
        let label = self.label(pile);
        let cells = self.cells(pile);
        let rows = cells.chunks(per_row);
        let lines = rows.flat_map(|cells| (0..scale.rows()).map(|row| scale.draw(cells, row)));
        let labelled = |(row, line)| {
            let is_middle = row == scale.rows() / 2;
            let margin = if is_middle { label.clone() } else { Line::spaces(label.width()) };
            margin.then(line)
        };
        lines.enumerate().map(labelled).collect()
    }

    fn draw_bar(&self, pile: usize, longest: usize, width: usize) -> Line {
        let (label, held) = match self.marks {
            Some(marks) => (Line::new(format!("{:3}/{longest} ", marks.len()), PLAIN), marks.len()),
            None => (self.label(pile), self.piles[pile].into()),
        };
        let width = width.saturating_sub(label.width());
        let full = bar(self.start[pile].into(), longest, width, GOLD).width();
        let held = bar(held, longest, width, GOLD);
        let gone = ".".repeat(full.saturating_sub(held.width()));
        label.then(held).styled(gone, FAINT)
    }
}
