//! Small patterns as sorted lists of cells, which are cheap to step, compare and hash.

use crate::life::cells::Cells;
use crate::life::geometry::{Isometry, Point, Rect};

/// The position of a cell in a [`Shape`], in 32-bit coordinates. The row is the first field, so
/// that the derived order is reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point32 {
    /// The row, which grows downward.
    pub y: i32,
    /// The column.
    pub x: i32,
}

/// The live cells of a small pattern, in reading order, relative to some origin nearby.
pub type Shape = Vec<Point32>;

impl Point32 {
    /// Narrows a point to 32 bits. The point must be near the origin.
    pub fn from_point(point: Point) -> Self {
        debug_assert!(
            point.chebyshev_distance(Point::ORIGIN) <= i32::MAX.into(),
            "{point:?} does not fit in 32 bits"
        );
        Self {
            y: point.y as i32,
            x: point.x as i32,
        }
    }

    /// Widens the point to the coordinates of a board.
    pub fn to_point(self) -> Point {
        Point::new(self.x.into(), self.y.into())
    }

    /// Returns the point that lies `dx` to the right and `dy` below.
    pub fn shifted(self, dx: i32, dy: i32) -> Self {
        Self {
            y: self.y + dy,
            x: self.x + dx,
        }
    }
}

/// Converts cells that are in reading order to a shape, the form in which small patterns are
/// stepped. Its origin is the first cell.
pub fn shape_from_cells(cells: &[Point]) -> Shape {
    debug_assert!(
        cells.is_sorted_by_key(|cell| cell.reading_order()),
        "a shape needs cells in reading order"
    );
    let offsets = cells.iter().map(|&cell| cell - cells[0]);
    offsets.map(Point32::from_point).collect()
}

/// Converts cells that lie near the origin to a shape with the same coordinates.
pub fn shape_in_place(cells: &Cells) -> Shape {
    cells.points().map(Point32::from_point).collect()
}

/// Returns a shape rotated or reflected about its origin.
pub fn transformed_shape(shape: &[Point32], isometry: Isometry) -> Shape {
    let image = |cell: &Point32| Point32::from_point(isometry.apply(cell.to_point()));
    let mut cells: Shape = shape.iter().map(image).collect();
    cells.sort_unstable();
    cells
}

/// Returns the bounding box of a shape, which is empty if the shape is.
pub fn shape_bounds(shape: &[Point32]) -> Rect {
    Rect::bounding(shape.iter().map(|point| point.to_point())).unwrap_or_default()
}
