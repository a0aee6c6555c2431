//! A move as far as the player has chosen it, one click at a time.

use crate::life::duel::{Cell, Move, Position, Side};

/// The cells of a move that may not be complete yet. A kill takes one click. A birth takes three:
/// one on the empty cell, and one on each cell that is given up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Draft {
    /// The empty cell that is brought to life.
    pub born: Option<Cell>,
    /// The cell that is killed, or those that are given up.
    removed: [Option<Cell>; 2],
}

/// The reason why a click adds nothing to a [`Draft`].
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    /// The click was on an empty cell, and the player has only one cell.
    #[error("A birth costs two of your cells, and you have only one.")]
    TooFewCells,
    /// The click was on a cell of the other side, during a birth.
    #[error("You can give up only your own cells.")]
    NotYourCell,
    /// The practice duel asks for another move.
    #[error("For now, click a cell with a frame round it. If none has one, press Pass.")]
    NotPractised,
}

impl From<Move> for Draft {
    fn from(made: Move) -> Self {
        let (born, removed) = match made {
            Move::Pass => (None, [None, None]),
            Move::Kill(cell) => (None, [Some(cell), None]),
            Move::Birth { cell, sacrifices } => (Some(cell), sacrifices.map(Some)),
        };
        Self { born, removed }
    }
}

impl Draft {
    /// Yields the cells that are killed or given up.
    pub fn removed(self) -> impl Iterator<Item = Cell> {
        self.removed.into_iter().flatten()
    }

    /// Yields every cell that has been chosen.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.born.into_iter().chain(self.removed())
    }

    /// True if `cell` has been chosen.
    pub fn contains(self, cell: Cell) -> bool {
        self.cells().any(|chosen| chosen == cell)
    }

    /// Returns the kill or the birth, if all its cells have been chosen.
    pub fn to_move(self) -> Option<Move> {
        match (self.born, self.removed) {
            (None, [Some(cell), None]) => Some(Move::Kill(cell)),
            (Some(cell), [Some(first), Some(second)]) => Some(Move::Birth {
                cell,
                sacrifices: [first, second],
            }),
            _ => None,
        }
    }

    /// Returns `position` with the changes that `side` has chosen so far.
    pub fn applied_to(self, position: Position, side: Side) -> Position {
        let born = self.born.map(|cell| (cell, Some(side)));
        let changes = self.removed().map(|cell| (cell, None)).chain(born);
        changes.fold(position, |position, (cell, owner)| {
            position.with(cell, owner)
        })
    }

    /// Returns this incomplete draft after `side` has clicked on `cell`. A second click on a cell
    /// takes its choice back, and a click on another empty cell moves the birth there.
    pub fn after_click(self, cell: Cell, position: Position, side: Side) -> Result<Self, Refusal> {
        let (born, removed) = match (position.owner(cell), self.born, self.removed[0]) {
            (None, Some(born), _) if born == cell => (None, [None, None]),
            (None, ..) if position.count(side) < 2 => return Err(Refusal::TooFewCells),
            (None, ..) => (Some(cell), self.removed),
            (Some(_), None, _) => (None, [Some(cell), None]),
            (Some(owner), ..) if owner != side => return Err(Refusal::NotYourCell),
            (Some(_), born, None) => (born, [Some(cell), None]),
            (Some(_), born, Some(first)) if first == cell => (born, [None, None]),
            (Some(_), born, first) => (born, [first, Some(cell)]),
        };
        Ok(Self { born, removed })
    }
}
