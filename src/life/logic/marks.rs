//! The cells of a logic puzzle, sets of them, and what is known about each.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

/// The most rows or columns of a logic puzzle, with which a [`CellMask`] fits in one word.
pub const MAX_SIDE: u8 = 8;

/// One cell of a logic puzzle. It prints as a column's letter and a row's number, as in "C3".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(u8);

impl Cell {
    /// Returns the cell in this column and row, both counted from 0.
    pub const fn new(column: u8, row: u8) -> Self {
        Self(row * MAX_SIDE + column)
    }

    /// Returns the letter of the column with this index.
    pub fn column_letter(column: u8) -> char {
        char::from(b'A' + column)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (column, row) = (self.0 % MAX_SIDE, self.0 / MAX_SIDE);
        write!(out, "{}{}", Self::column_letter(column), row + 1)
    }
}

/// A set of a logic puzzle's cells, with one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellMask(pub(super) u64);

impl CellMask {
    /// Returns the number of cells in the set.
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// True if the set has no cell.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// True if the set has `cell`.
    pub fn contains(self, cell: Cell) -> bool {
        !(self & cell.into()).is_empty()
    }

    /// Yields the cells of the set, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let rests = std::iter::successors(Some(self.0), |bits| Some(bits & bits.checked_sub(1)?));
        let rests = rests.take_while(|&bits| bits != 0);
        rests.map(|bits| Cell(bits.trailing_zeros() as u8))
    }

    /// Returns these cells together with all their neighbours.
    pub(super) fn grown(self) -> Self {
        const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
        const LAST_COLUMN: u64 = FIRST_COLUMN << (MAX_SIDE - 1);
        let wide = self.0 | (self.0 & !LAST_COLUMN) << 1 | (self.0 & !FIRST_COLUMN) >> 1;
        Self(wide | wide << MAX_SIDE | wide >> MAX_SIDE)
    }
}

impl From<Cell> for CellMask {
    fn from(cell: Cell) -> Self {
        Self(1 << cell.0)
    }
}

impl FromIterator<Cell> for CellMask {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let masks = cells.into_iter().map(Self::from);
        masks.fold(Self::default(), BitOr::bitor)
    }
}

impl BitAnd for CellMask {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for CellMask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for CellMask {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// The cells of a logic puzzle that are decided, as alive or as empty. All others are undecided.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    /// The cells that are marked as alive.
    pub alive: CellMask,
    /// The cells that are marked as empty.
    pub empty: CellMask,
}

impl Marks {
    /// Returns the cells that are marked either way.
    pub fn decided(self) -> CellMask {
        self.alive | self.empty
    }

    /// Returns whether `cell` is marked as alive, or `None` if it is undecided.
    pub fn get(self, cell: Cell) -> Option<bool> {
        (self.decided().contains(cell)).then(|| self.alive.contains(cell))
    }

    /// Returns these marks with `cells` marked as alive or as empty, or made undecided by `None`.
    pub fn with(self, cells: impl Into<CellMask>, is_alive: Option<bool>) -> Self {
        let cells = cells.into();
        let (alive, empty) = (self.alive - cells, self.empty - cells);
        match is_alive {
            Some(true) => Self {
                alive: alive | cells,
                empty,
            },
            Some(false) => Self {
                alive,
                empty: empty | cells,
            },
            None => Self { alive, empty },
        }
    }
}
