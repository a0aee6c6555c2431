//! The grid of a logic puzzle, and what its goal asks of each cell.

use std::ops::RangeInclusive;

use itertools::iproduct;

use super::marks::{Cell, CellMask, Marks};

/// What the next generation of a logic puzzle's answer must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The next generation is the same as this one.
    StandStill,
    /// Exactly these cells are alive in the next generation.
    Become(CellMask),
}

/// A condition on the number of a cell's live neighbours, under Conway's rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Need {
    /// A live cell must live on.
    Survive,
    /// A live cell must die.
    Die,
    /// An empty cell must be born.
    BeBorn,
    /// An empty cell must stay empty.
    StayEmpty,
}

impl Need {
    /// True if a cell with this many live neighbours meets the need.
    fn is_met_by(self, count: u32) -> bool {
        match self {
            Self::Survive => matches!(count, 2 | 3),
            Self::Die => !matches!(count, 2 | 3),
            Self::BeBorn => count == 3,
            Self::StayEmpty => count != 3,
        }
    }
}

/// What one cell's need says about some marks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Finding {
    /// The need can no longer be met.
    Broken,
    /// The need can be met only if these undecided cells all have this state.
    Decides { cells: CellMask, is_alive: bool },
    /// The need decides nothing more.
    Nothing,
}

/// The square of cells of a logic puzzle, with its goal. Nothing lives outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The number of rows, and of columns.
    pub side: u8,
    /// What the next generation must be.
    pub goal: Goal,
    /// Every cell of the square.
    pub cells: CellMask,
}

impl Grid {
    /// Creates a grid with `side` rows and columns.
    pub(super) fn new(side: u8, goal: Goal) -> Self {
        let cells = iproduct!(0..side, 0..side).map(|(column, row)| Cell::new(column, row));
        Self {
            side,
            goal,
            cells: cells.collect(),
        }
    }

    /// Returns the neighbours of `cell`.
    pub fn neighbours(&self, cell: Cell) -> CellMask {
        (CellMask::from(cell).grown() & self.cells) - cell.into()
    }

    /// Returns the least and the most live neighbours that `cell` can end up with, given the marks.
    pub fn neighbour_range(&self, cell: Cell, marks: Marks) -> RangeInclusive<u32> {
        let neighbours = self.neighbours(cell);
        (neighbours & marks.alive).count()..=(neighbours - marks.empty).count()
    }

    /// Returns the generation that follows the one in which these cells are alive.
    pub fn next_generation(&self, alive: CellMask) -> CellMask {
        let lives = |&cell: &Cell| {
            let need = if alive.contains(cell) {
                Need::Survive
            } else {
                Need::BeBorn
            };
            need.is_met_by((self.neighbours(cell) & alive).count())
        };
        self.cells.cells().filter(lives).collect()
    }

    /// Returns the cells whose needs can no longer be met, however the undecided cells are marked.
    pub fn broken_cells(&self, marks: Marks) -> CellMask {
        let is_broken = |&cell: &Cell| self.examine(cell, marks) == Finding::Broken;
        self.cells.cells().filter(is_broken).collect()
    }

    /// Returns the need that `cell` has if it is alive, or if it is empty.
    pub(super) fn need(&self, cell: Cell, is_alive: bool) -> Need {
        let is_alive_next = match self.goal {
            Goal::StandStill => is_alive,
            Goal::Become(picture) => picture.contains(cell),
        };
        match (is_alive, is_alive_next) {
            (true, true) => Need::Survive,
            (true, false) => Need::Die,
            (false, true) => Need::BeBorn,
            (false, false) => Need::StayEmpty,
        }
    }

    /// Returns what the need of `cell` alone says about the marks.
    pub(super) fn examine(&self, cell: Cell, marks: Marks) -> Finding {
        let range = self.neighbour_range(cell, marks);
        // Each bit stands for one number of live neighbours with which the need would be met.
        let counts_if = |is_alive: bool| -> u32 {
            let (need, is_possible) = (
                self.need(cell, is_alive),
                marks.get(cell) != Some(!is_alive),
            );
            let counts = range
                .clone()
                .filter(|&count| is_possible && need.is_met_by(count));
            counts.map(|count| 1 << count).sum()
        };
        let (if_alive, if_empty) = (counts_if(true), counts_if(false));
        let counts = if_alive | if_empty;
        let undecided = self.neighbours(cell) - marks.decided();
        let is_extreme = counts == 1 << range.start() || counts == 1 << range.end();
        if counts == 0 {
            Finding::Broken
        } else if marks.get(cell).is_none() && (if_alive == 0 || if_empty == 0) {
            Finding::Decides {
                cells: cell.into(),
                is_alive: if_empty == 0,
            }
        } else if is_extreme && !undecided.is_empty() {
            Finding::Decides {
                cells: undecided,
                is_alive: counts == 1 << range.end(),
            }
        } else {
            Finding::Nothing
        }
    }
}
