//! A piece on its way onto a board.

use super::board::Board;
use super::cells::Cells;

/// How a piece joins the cells that are there already.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blend {
    /// Its live cells are added.
    #[default]
    Add,
    /// The box round it is cleared first.
    Replace,
    /// Each of its live cells flips the cell under it.
    Flip,
}

/// A piece, a place and a board. It is cheap to make and to compare, however large they are.
#[derive(Clone, Debug)]
pub struct Placement {
    /// The board without the piece.
    pub before: Board,
    /// The piece's cells, where they would lie.
    pub piece: Cells,
    /// How the two join.
    pub blend: Blend,
}

impl Placement {
    /// The board with the piece on it.
    pub fn after(&self) -> Board {
        let cells = &self.before.cells;
        let joined = match (self.blend, self.piece.bounds()) {
            (Blend::Replace, Some(area)) => cells.outside(area).union(&self.piece),
            (Blend::Flip, _) => cells.differences(&self.piece),
            _ => cells.union(&self.piece),
        };
        self.before.with_cells(&joined)
    }

    /// The piece with the board to itself.
    pub fn piece_alone(&self) -> Board {
        self.before.with_cells(&self.piece)
    }

    /// Whether the two are made of clones of the same values.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.before.is_clone_of(&other.before)
            && self.piece.is_clone_of(&other.piece)
            && self.blend == other.blend
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::testing::board;

    #[test]
    fn a_piece_is_added_or_replaces_its_box_or_flips_what_is_under_it() {
        let after = |blend| {
            let placement = Placement {
                before: board("2o2bo!"),
                piece: board("obo!").cells,
                blend,
            };
            placement.after()
        };
        assert_eq!(after(Blend::Add), board("3obo!"));
        assert_eq!(after(Blend::Replace), board("obobo!"));
        assert_eq!(after(Blend::Flip), board("b2obo!"));
    }
}
