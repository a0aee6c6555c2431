//! Points and rectangles on the board. `y` grows downward.

use std::ops::{Add, Neg, Sub};

use serde::{Deserialize, Serialize};

/// Twice as wide as any legal coordinate, so that no sum or difference can wrap.
pub type Coord = i128;

/// No cell lies farther than this from the origin along either axis.
pub const MAX_COORD: Coord = 1 << 62;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Point {
    pub x: Coord,
    pub y: Coord,
}

impl Point {
    pub const ORIGIN: Self = Self::new(0, 0);

    pub const fn new(x: Coord, y: Coord) -> Self {
        Self { x, y }
    }

    /// The cells of a line with no gaps, both ends included.
    pub fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        let span = end - self;
        let steps = span.x.abs().max(span.y.abs()).max(1);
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

/// `right` and `bottom` lie just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rect {
    pub left: Coord,
    pub top: Coord,
    pub right: Coord,
    pub bottom: Coord,
}

impl Rect {
    /// Every cell that can exist.
    pub const WORLD: Self = Self {
        left: -MAX_COORD,
        top: -MAX_COORD,
        right: MAX_COORD + 1,
        bottom: MAX_COORD + 1,
    };

    pub const fn at(corner: Point, width: Coord, height: Coord) -> Self {
        Self {
            left: corner.x,
            top: corner.y,
            right: corner.x + width,
            bottom: corner.y + height,
        }
    }

    /// Placed round the origin the way Golly places a bounded board.
    pub const fn centred(width: Coord, height: Coord) -> Self {
        Self::at(Point::new(-(width / 2), -(height / 2)), width, height)
    }

    pub const fn cell(point: Point) -> Self {
        Self::at(point, 1, 1)
    }

    pub fn spanning(one: Point, other: Point) -> Self {
        Self::cell(one).union(Self::cell(other))
    }

    pub fn width(self) -> Coord {
        self.right - self.left
    }

    pub fn height(self) -> Coord {
        self.bottom - self.top
    }

    pub fn longest_side(self) -> Coord {
        self.width().max(self.height())
    }

    pub fn corner(self) -> Point {
        Point::new(self.left, self.top)
    }

    pub fn centre(self) -> Point {
        self.corner() + Point::new(self.width() / 2, self.height() / 2)
    }

    pub fn contains(self, point: Point) -> bool {
        self.covers(Self::cell(point))
    }

    pub fn covers(self, other: Self) -> bool {
        self.left <= other.left
            && self.top <= other.top
            && self.right >= other.right
            && self.bottom >= other.bottom
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (shared.width() > 0 && shared.height() > 0).then_some(shared)
    }

    pub fn grown(self, margin: Coord) -> Self {
        Self::at(
            self.corner() - Point::new(margin, margin),
            self.width() + 2 * margin,
            self.height() + 2 * margin,
        )
    }

    pub fn shifted(self, by: Point) -> Self {
        Self::at(self.corner() + by, self.width(), self.height())
    }

    /// The cell of this rectangle that is nearest to `point`.
    pub fn nearest(self, point: Point) -> Point {
        Point::new(
            point.x.min(self.right - 1).max(self.left),
            point.y.min(self.bottom - 1).max(self.top),
        )
    }
}

/// A rotation or reflection: an optional swap of the axes, then optional flips.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub transpose: bool,
    pub flip_x: bool,
    pub flip_y: bool,
}

impl Turn {
    pub const FLIP_X: Self = Self::numbered(1);
    pub const FLIP_Y: Self = Self::numbered(2);
    pub const HALF: Self = Self::numbered(3);
    pub const TRANSPOSE: Self = Self::numbered(4);
    pub const CLOCKWISE: Self = Self::numbered(5);
    pub const ANTICLOCKWISE: Self = Self::numbered(6);

    const fn numbered(bits: u8) -> Self {
        Self {
            flip_x: bits & 1 != 0,
            flip_y: bits & 2 != 0,
            transpose: bits & 4 != 0,
        }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self::numbered)
    }

    /// Turns about the cell at the origin.
    pub fn point(self, point: Point) -> Point {
        let (x, y) = if self.transpose {
            (point.y, point.x)
        } else {
            (point.x, point.y)
        };
        Point::new(
            if self.flip_x { -x } else { x },
            if self.flip_y { -y } else { y },
        )
    }

    pub fn rect(self, rect: Rect) -> Rect {
        Rect::spanning(
            self.point(rect.corner()),
            self.point(Point::new(rect.right - 1, rect.bottom - 1)),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_reach_their_end_without_gaps() {
        for end in [Point::new(17, -5), Point::new(-3, 40), Point::ORIGIN] {
            let line: Vec<_> = Point::ORIGIN.line_to(end).collect();
            assert_eq!((line[0], line[line.len() - 1]), (Point::ORIGIN, end));
            assert!(
                line.windows(2)
                    .all(|pair| Rect::cell(pair[0]).grown(1).contains(pair[1]))
            );
        }
    }

    #[test]
    fn clockwise_takes_east_to_south() {
        assert_eq!(Turn::CLOCKWISE.point(Point::new(1, 0)), Point::new(0, 1));
        assert_eq!(
            Turn::ANTICLOCKWISE.point(Point::new(0, 1)),
            Point::new(1, 0)
        );
    }
}
