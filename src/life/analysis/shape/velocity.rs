//! How a repeating pattern moves, and the words for that.

use std::fmt;

use super::periods::{common_period, gcd};
use crate::life::board::projection::Projection;
use crate::life::geometry::{Coord, Point};
use crate::life::text::{pluralise, with_commas};

/// The period of a repeating pattern, and how far the pattern moves in one period. The two are not
/// reduced to lowest terms: a lightweight spaceship moves 2 cells in 4 generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Velocity {
    /// The displacement in one period, which is zero for a still life or an oscillator.
    pub shift: Point,
    /// The number of generations that the pattern takes to come back.
    pub period: u64,
}

impl Velocity {
    /// Returns the velocity of a pattern that comes back where it was after `period` generations.
    pub fn in_place(period: u64) -> Self {
        Self {
            shift: Point::ORIGIN,
            period,
        }
    }

    /// Returns whether a pattern with this cycle is a still life, an oscillator or a ship.
    pub fn kind(self) -> ObjectKind {
        match (self.shift, self.period) {
            (Point::ORIGIN, 1) => ObjectKind::StillLife,
            (Point::ORIGIN, _) => ObjectKind::Oscillator,
            _ => ObjectKind::Ship,
        }
    }

    /// Describes a pattern with this cycle, as in "spaceship, c/4 diagonal, period 4".
    pub fn describe(self) -> String {
        let period = with_commas(self.period);
        match self.kind() {
            ObjectKind::StillLife => "still life".to_owned(),
            ObjectKind::Oscillator => format!("oscillator, period {period}"),
            ObjectKind::Ship => format!("spaceship, {self}, period {period}"),
        }
    }

    /// Returns a singular noun for any pattern with this cycle: "still life", "period-30
    /// oscillator" or "c/12 diagonal spaceship".
    pub fn noun(self) -> String {
        match self.kind() {
            ObjectKind::StillLife => "still life".to_owned(),
            ObjectKind::Oscillator => format!("period-{} oscillator", with_commas(self.period)),
            ObjectKind::Ship => format!("{self} spaceship"),
        }
    }

    /// Returns what a pattern with this cycle and population is called on a line of its own if it
    /// has no name: "unnamed still life, 14 cells", "unnamed oscillator, period 30" or "c/12
    /// diagonal spaceship".
    pub fn unnamed_title(self, population: u128) -> String {
        match self.kind() {
            ObjectKind::StillLife => {
                format!("unnamed still life, {}", pluralise(population, "cell"))
            }
            ObjectKind::Oscillator => format!("unnamed {}", self.describe()),
            ObjectKind::Ship => self.noun(),
        }
    }

    /// Returns how far a pattern with this velocity moves relative to one with `other`, in the
    /// product of their periods. That unit of time keeps the result a whole number.
    pub fn relative_shift(self, other: Self) -> Point {
        self.shift.times(other.period.into()) - other.shift.times(self.period.into())
    }

    /// True if the two have the same speed and direction, whatever their periods.
    pub fn has_same_velocity(self, other: Self) -> bool {
        self.relative_shift(other) == Point::ORIGIN
    }

    /// True if the two have the same speed and direction, and a common period of at most `horizon`.
    /// Two such patterns that stay apart for `horizon` generations stay apart for ever.
    pub fn keeps_formation(self, other: Self, horizon: u64) -> bool {
        self.has_same_velocity(other)
            && common_period(self.period, other.period).is_some_and(|period| period <= horizon)
    }

    /// Returns the distance travelled in `generations`, rounded towards zero.
    pub fn displacement_after(self, generations: u64) -> Point {
        let total = self.shift.times(generations.into());
        let period = Coord::from(self.period.max(1));
        Point::new(total.x / period, total.y / period)
    }

    /// Returns the speed in Life's notation: `c/4`, `2c/5`, or `(2,1)c/6` for an oblique ship.
    pub fn speed(self) -> String {
        let across = self.shift.x.unsigned_abs() as u64;
        let down = self.shift.y.unsigned_abs() as u64;
        let common = gcd(gcd(across, down), self.period);
        let long = across.max(down) / common;
        let short = across.min(down) / common;
        let distance = if short != 0 && short != long {
            format!("({long},{short})c")
        } else if long == 1 {
            "c".to_owned()
        } else {
            format!("{long}c")
        };
        match self.period / common {
            1 => distance,
            time => format!("{distance}/{time}"),
        }
    }

    /// Returns the compass direction given by the signs of the shift, such as "south-east". North
    /// is up.
    pub fn heading(self) -> &'static str {
        const COMPASS: [[&str; 3]; 3] = [
            ["north-west", "north", "north-east"],
            ["west", "nowhere", "east"],
            ["south-west", "south", "south-east"],
        ];
        let row = (self.shift.y.signum() + 1) as usize;
        let column = (self.shift.x.signum() + 1) as usize;
        COMPASS[row][column]
    }

    /// Returns the compass direction as it appears on screen. This differs from [`Self::heading`]
    /// when the cells are drawn as hexagons, whose columns slant.
    pub fn heading_in(self, projection: Projection) -> &'static str {
        let Point { x, y } = self.shift;
        let shift = match projection {
            Projection::Squares => self.shift,
            Projection::Hexagons => Point::new(2 * x - y, y),
        };
        Self { shift, ..self }.heading()
    }
}

impl fmt::Display for Velocity {
    /// Writes the speed and the slope, as in `c/4 diagonal`.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let slope = match self.shift {
            Point { x: 0, .. } | Point { y: 0, .. } => "orthogonal",
            Point { x, y } if x.abs() == y.abs() => "diagonal",
            _ => "oblique",
        };
        write!(out, "{} {slope}", self.speed())
    }
}

/// The three ways in which a pattern can repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObjectKind {
    /// A pattern that never changes.
    StillLife,
    /// A pattern that comes back in place.
    Oscillator,
    /// A spaceship: a pattern that comes back shifted.
    Ship,
}
