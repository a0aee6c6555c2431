//! The edges and corners by which the player drags the selection to another size.

use crate::life::geometry::{Coord, Point, Rect};

/// One of the two ends of a rectangle along an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// The left or the top.
    First,
    /// The right or the bottom.
    Last,
}

/// An edge or a corner of the selection, given by the sides that move when it is dragged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SelectionHandle {
    /// The column that moves, if any.
    pub column: Option<End>,
    /// The row that moves, if any.
    pub row: Option<End>,
}

impl SelectionHandle {
    /// Returns `area` after this handle has been dragged by an offset. A side that is dragged past
    /// the opposite one changes places with it, so the result is never empty.
    pub(super) fn drag(self, area: Rect, by: Point) -> Rect {
        let offset_of = |end| {
            let along = |moving, distance: Coord| if moving == Some(end) { distance } else { 0 };
            Point::new(along(self.column, by.x), along(self.row, by.y))
        };
        let first = area.corner() + offset_of(End::First);
        Rect::spanning(first, area.last_cell() + offset_of(End::Last))
    }
}
