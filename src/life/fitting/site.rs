//! The part of a board on which pieces may be put.

use crate::life::cells::Cells;
use crate::life::geometry::Rect;

/// A rectangle on which pieces may be put, apart from some smaller ones. Ships may fly anywhere.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Site {
    /// The rectangle that pieces must lie in.
    pub area: Rect,
    /// The rectangles that no cell of a piece may lie in.
    pub closed: Vec<Rect>,
}

impl Site {
    /// True if a piece with these cells may be put down.
    pub fn has_room_for(&self, piece: &Cells) -> bool {
        let is_clear = |&closed: &Rect| piece.inside(closed).is_empty();
        piece.outside(self.area).is_empty() && self.closed.iter().all(is_clear)
    }
}
