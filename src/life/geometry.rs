//! Coordinates on the board: [`Point`], [`Rect`], and the rotations and reflections of the square
//! grid, [`Isometry`].
//!
//! `x` grows to the right and `y` grows downward, as in pattern files and on the screen.

use std::ops::{Add, Neg, Sub};

use serde::{Deserialize, Serialize};

/// A column, a row or a distance, in cells. It has twice the bits that a legal coordinate needs, so
/// that no sum or difference of coordinates can overflow.
pub type Coord = i128;

/// The greatest distance of any cell from the origin, along either axis.
pub const MAX_COORD: Coord = 1 << 62;

/// The position of a cell, or an offset from one cell to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Point {
    /// The column, which grows to the right.
    pub x: Coord,
    /// The row, which grows downward.
    pub y: Coord,
}

impl Point {
    /// The cell `(0, 0)`, which is also the zero offset.
    pub const ORIGIN: Self = Self::new(0, 0);

    /// The point `(x, y)`.
    pub const fn new(x: Coord, y: Coord) -> Self {
        Self { x, y }
    }

    /// Returns this offset multiplied by `count`.
    pub const fn times(self, count: Coord) -> Self {
        Self::new(self.x * count, self.y * count)
    }

    /// Returns the dot product of two offsets, which is positive if they point roughly the same
    /// way.
    pub fn dot(self, other: Self) -> Coord {
        self.x * other.x + self.y * other.y
    }

    /// Returns the cross product of two offsets, which is zero if they are parallel, and positive
    /// if `other` points to the right of this one on the screen.
    pub fn cross(self, other: Self) -> Coord {
        self.x * other.y - self.y * other.x
    }

    /// Returns how many times `step` fits into the part of this offset that points its way, rounded
    /// down. `step` must not be zero.
    pub fn whole_steps_along(self, step: Self) -> Coord {
        self.dot(step).div_euclid(step.dot(step))
    }

    /// Returns the greater of the distances to `other` along the two axes.
    pub fn chebyshev_distance(self, other: Self) -> Coord {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// Returns a key that sorts cells by row, and then by column.
    pub fn reading_order(self) -> (Coord, Coord) {
        (self.y, self.x)
    }

    /// Returns the cells of a straight line from here to `end`, both included. Each cell touches
    /// the next by a side or a corner.
    pub fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        let span = end - self;
        let steps = self.chebyshev_distance(end).max(1);
        // The distance along an axis is `length * step / steps`, rounded to the nearest cell.
        let along =
            move |length: Coord, step: Coord| (2 * length * step + steps).div_euclid(2 * steps);
        (0..=steps).map(move |step| self + Self::new(along(span.x, step), along(span.y, step)))
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Point {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

/// A rectangle of whole cells. It includes `left` and `top`, and excludes `right` and `bottom`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rect {
    /// The first column.
    pub left: Coord,
    /// The first row.
    pub top: Coord,
    /// The column just past the last.
    pub right: Coord,
    /// The row just past the last.
    pub bottom: Coord,
}

impl Rect {
    /// The rectangle of all cells whose coordinates are within [`MAX_COORD`].
    pub const WORLD: Self = Self {
        left: -MAX_COORD,
        top: -MAX_COORD,
        right: MAX_COORD + 1,
        bottom: MAX_COORD + 1,
    };

    /// Returns the rectangle of this size whose top left cell is `corner`.
    pub const fn at(corner: Point, width: Coord, height: Coord) -> Self {
        Self {
            left: corner.x,
            top: corner.y,
            right: corner.x + width,
            bottom: corner.y + height,
        }
    }

    /// Returns the rectangle of this size centred on the origin, as Golly places a bounded board.
    pub const fn centred(width: Coord, height: Coord) -> Self {
        Self::at(Point::new(-(width / 2), -(height / 2)), width, height)
    }

    /// Returns the rectangle that holds only the cell at `point`.
    pub const fn cell(point: Point) -> Self {
        Self::at(point, 1, 1)
    }

    /// Returns the smallest rectangle that holds both cells.
    pub fn spanning(one: Point, other: Point) -> Self {
        Self::cell(one).union(Self::cell(other))
    }

    /// Returns the smallest rectangle that holds all the cells, or `None` if there are none.
    pub fn bounding(cells: impl IntoIterator<Item = Point>) -> Option<Self> {
        cells.into_iter().map(Self::cell).reduce(Self::union)
    }

    /// The number of columns.
    pub fn width(self) -> Coord {
        self.right - self.left
    }

    /// The number of rows.
    pub fn height(self) -> Coord {
        self.bottom - self.top
    }

    /// The larger of the width and the height.
    pub fn longest_side(self) -> Coord {
        self.width().max(self.height())
    }

    /// The number of cells in the rectangle.
    pub fn cell_count(self) -> u128 {
        (self.width() * self.height()).unsigned_abs()
    }

    /// The top left cell.
    pub fn corner(self) -> Point {
        Point::new(self.left, self.top)
    }

    /// The bottom right cell.
    pub fn last_cell(self) -> Point {
        Point::new(self.right - 1, self.bottom - 1)
    }

    /// The cells in the four corners.
    pub fn corner_cells(self) -> [Point; 4] {
        let (first, last) = (self.corner(), self.last_cell());
        [
            first,
            Point::new(last.x, first.y),
            last,
            Point::new(first.x, last.y),
        ]
    }

    /// Yields every cell of the rectangle, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Point> {
        let row = move |y| (self.left..self.right).map(move |x| Point::new(x, y));
        (self.top..self.bottom).flat_map(row)
    }

    /// The middle cell. An even side has two middles, and this is the right or the lower one.
    pub fn centre(self) -> Point {
        self.corner() + Point::new(self.width() / 2, self.height() / 2)
    }

    /// True if the cell at `point` lies in this rectangle.
    pub fn contains(self, point: Point) -> bool {
        self.covers(Self::cell(point))
    }

    /// True if all of `other` lies in this rectangle.
    pub fn covers(self, other: Self) -> bool {
        self.left <= other.left
            && self.top <= other.top
            && self.right >= other.right
            && self.bottom >= other.bottom
    }

    /// Returns the smallest rectangle that covers both rectangles.
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Returns the overlap of two rectangles, or `None` if they share no cell.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (shared.width() > 0 && shared.height() > 0).then_some(shared)
    }

    /// Returns this rectangle with `margin` cells added on every side. A negative margin shrinks
    /// it.
    pub fn grown(self, margin: Coord) -> Self {
        Self::at(
            self.corner() - Point::new(margin, margin),
            self.width() + 2 * margin,
            self.height() + 2 * margin,
        )
    }

    /// Returns this rectangle moved by an offset.
    pub fn shifted(self, by: Point) -> Self {
        Self::at(self.corner() + by, self.width(), self.height())
    }

    /// Returns the cell of this rectangle that is nearest to `point`.
    pub fn nearest_cell(self, point: Point) -> Point {
        Point::new(
            point.x.min(self.right - 1).max(self.left),
            point.y.min(self.bottom - 1).max(self.top),
        )
    }
}

/// One of the eight rotations and reflections of the square grid, about the cell at the origin.
///
/// Each is an optional swap of the axes, followed by an optional flip of each axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Isometry {
    /// True if columns become rows. This is done first.
    pub transpose: bool,
    /// True if left and right change places, after any transposition.
    pub flip_x: bool,
    /// True if top and bottom change places, after any transposition.
    pub flip_y: bool,
}

impl Isometry {
    /// The isometry that changes nothing.
    pub const IDENTITY: Self = Self {
        transpose: false,
        flip_x: false,
        flip_y: false,
    };
    /// The reflection that swaps left and right.
    pub const FLIP_X: Self = Self {
        flip_x: true,
        ..Self::IDENTITY
    };
    /// The reflection that swaps top and bottom.
    pub const FLIP_Y: Self = Self {
        flip_y: true,
        ..Self::IDENTITY
    };
    /// The rotation by 180 degrees.
    pub const HALF_TURN: Self = Self {
        flip_y: true,
        ..Self::FLIP_X
    };
    /// The reflection in the diagonal that runs from top left to bottom right.
    pub const TRANSPOSE: Self = Self {
        transpose: true,
        ..Self::IDENTITY
    };
    /// The quarter turn that takes east to south.
    pub const CLOCKWISE: Self = Self {
        flip_x: true,
        ..Self::TRANSPOSE
    };
    /// The quarter turn that takes south to east.
    pub const ANTICLOCKWISE: Self = Self {
        flip_y: true,
        ..Self::TRANSPOSE
    };

    /// Returns all eight isometries, starting with the identity.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self {
            flip_x: bits & 1 != 0,
            flip_y: bits & 2 != 0,
            transpose: bits & 4 != 0,
        })
    }

    /// Returns the isometry that undoes this one.
    pub fn inverse(mut self) -> Self {
        if self.transpose {
            std::mem::swap(&mut self.flip_x, &mut self.flip_y);
        }
        self
    }

    /// Returns the cell to which this isometry takes `point`.
    pub fn apply(self, mut point: Point) -> Point {
        if self.transpose {
            point = Point::new(point.y, point.x);
        }
        if self.flip_x {
            point.x = -point.x;
        }
        if self.flip_y {
            point.y = -point.y;
        }
        point
    }

    /// Returns the rectangle to which this isometry takes the cells of `rect`.
    pub fn apply_to_rect(self, rect: Rect) -> Rect {
        Rect::spanning(self.apply(rect.corner()), self.apply(rect.last_cell()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_reach_their_end_without_gaps() {
        for end in [Point::new(17, -5), Point::new(-3, 40), Point::ORIGIN] {
            let line: Vec<_> = Point::ORIGIN.line_to(end).collect();
            assert_eq!(line.first(), Some(&Point::ORIGIN));
            assert_eq!(line.last(), Some(&end));
            for pair in line.windows(2) {
                assert!(Rect::cell(pair[0]).grown(1).contains(pair[1]));
            }
        }
    }

    #[test]
    fn clockwise_takes_east_to_south() {
        let (east, south) = (Point::new(1, 0), Point::new(0, 1));
        assert_eq!(Isometry::CLOCKWISE.apply(east), south);
        assert_eq!(Isometry::ANTICLOCKWISE.apply(south), east);
    }
}
