//! Small patterns as sorted lists of cells, and the cycles that they go through when alone.

use std::fmt;

use crate::life::cells::Cells;
use crate::life::format::apgcode;
use crate::life::geometry::{Coord, Point, Rect, Turn};
use crate::life::rule::{Rule, Table};
use crate::life::text::grouped;

/// Row, then column, so that the natural order is reading order.
pub type Spot = (i32, i32);
pub type Shape = Vec<Spot>;

pub fn point((y, x): Spot) -> Point {
    Point::new(x.into(), y.into())
}

/// The points as a shape, counted from the first of them, which must be the first in reading order.
pub fn shape(points: &[Point]) -> Shape {
    points
        .iter()
        .map(|&cell| cell - points[0])
        .map(|cell| (cell.y as i32, cell.x as i32))
        .collect()
}

pub fn shape_bounds(shape: &[Spot]) -> Rect {
    shape
        .iter()
        .map(|&spot| Rect::cell(point(spot)))
        .reduce(Rect::union)
        .unwrap_or_default()
}

/// A rule as it applies from one generation on.
#[derive(Clone, Copy)]
pub struct Stepper {
    tables: [Table; 2],
    beat: usize,
}

impl Stepper {
    pub fn new(rule: Rule, generation: u64) -> Self {
        Self {
            tables: [rule.table(generation), rule.table(generation + 1)],
            beat: rule.beat() as usize,
        }
    }

    /// The step that follows `elapsed` others.
    pub fn step(&self, shape: &[Spot], elapsed: usize) -> Shape {
        // Each cell beside or on a live one, with the three cells of its own row as bits.
        let mut triples: Vec<(Spot, usize)> = Vec::with_capacity(3 * shape.len());
        for &(y, x) in shape {
            for (spot, bit) in [((y, x - 1), 4), ((y, x), 2), ((y, x + 1), 1)] {
                match triples
                    .iter_mut()
                    .rev()
                    .take(2)
                    .find(|(known, _)| *known == spot)
                {
                    Some((_, bits)) => *bits |= bit,
                    None => triples.push((spot, bit)),
                }
            }
        }
        // Three readers go through that list, as the row above, the row itself and the row below.
        let (mut readers, mut next) = ([0; 3], Vec::with_capacity(shape.len() + 4));
        let target =
            |row: usize, at: usize| triples.get(at).map(|&((y, x), _)| (y + 1 - row as i32, x));
        while let Some(spot) = (0..3).filter_map(|row| target(row, readers[row])).min() {
            let mut neighbourhood = 0;
            for (row, at) in readers.iter_mut().enumerate() {
                if target(row, *at) == Some(spot) {
                    neighbourhood |= triples[*at].1 << (3 * row);
                    *at += 1;
                }
            }
            if self.tables[elapsed % 2].lives(neighbourhood) {
                next.push(spot);
            }
        }
        next
    }

    /// The cycle of a shape that comes back within `limit` generations.
    pub fn orbit(&self, shape: Shape, limit: usize) -> Option<Orbit> {
        let mut phases = vec![shape];
        while phases.len() <= limit {
            let next = self.step(&phases[phases.len() - 1], phases.len() - 1);
            let (&from, &to) = phases[0].first().zip(next.first())?;
            let (dy, dx) = (to.0 - from.0, to.1 - from.1);
            if phases.len().is_multiple_of(self.beat)
                && phases[0]
                    .iter()
                    .map(|&(y, x)| (y + dy, x + dx))
                    .eq(next.iter().copied())
            {
                return Some(Orbit {
                    phases,
                    shift: point((dy, dx)),
                });
            }
            if next.len() > 16 * phases[0].len() + 500 {
                break;
            }
            phases.push(next);
        }
        None
    }

    /// Under a strobing rule, only the phases of even generations are what a file would hold.
    fn upright_phases<'a>(
        &self,
        orbit: &'a Orbit,
        generation: u64,
    ) -> impl Iterator<Item = &'a Shape> {
        orbit
            .phases
            .iter()
            .skip(generation as usize % self.beat)
            .step_by(self.beat)
    }

    /// The shortest encoding of any phase in any orientation, and among those the first in ASCII order.
    pub fn apgcode(&self, orbit: &Orbit, generation: u64) -> String {
        let encodings = self.upright_phases(orbit, generation).flat_map(|phase| {
            let bounds = shape_bounds(phase);
            Turn::all().map(move |turn| {
                let corner = turn.rect(bounds).corner();
                let cells = phase.iter().map(|&spot| turn.point(point(spot)) - corner);
                apgcode::encode(cells.map(|cell| (cell.x as usize, cell.y as usize)))
            })
        });
        let best = encodings
            .min_by(|one, other| (one.len(), one).cmp(&(other.len(), other)))
            .unwrap_or_default();
        match orbit.kind() {
            Kind::StillLife => format!("xs{}_{best}", orbit.phases[0].len()),
            Kind::Oscillator => format!("xp{}_{best}", orbit.period()),
            Kind::Ship => format!("xq{}_{best}", orbit.period()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    StillLife,
    Oscillator,
    Ship,
}

impl Kind {
    /// "spaceship, c/4 diagonal, period 4".
    pub fn describe(self, cycle: Velocity) -> String {
        match self {
            Self::StillLife => "still life".to_owned(),
            Self::Oscillator => format!("oscillator, period {}", grouped(cycle.period)),
            Self::Ship => format!("spaceship, {cycle}, period {}", grouped(cycle.period)),
        }
    }

    pub fn of(period: u64, shift: Point) -> Self {
        match period {
            _ if shift != Point::ORIGIN => Self::Ship,
            1 => Self::StillLife,
            _ => Self::Oscillator,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Orbit {
    pub phases: Vec<Shape>,
    /// How far it moves in one period.
    pub shift: Point,
}

impl Orbit {
    pub fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    pub fn kind(&self) -> Kind {
        Kind::of(self.period(), self.shift)
    }

    pub fn velocity(&self) -> Velocity {
        Velocity {
            shift: self.shift,
            period: self.period(),
        }
    }

    /// Its phase after `elapsed` generations, which may be negative, and how far that has moved.
    pub fn after(&self, elapsed: Coord) -> (&Shape, Point) {
        let period = Coord::from(self.period());
        let laps = elapsed.div_euclid(period);
        (
            &self.phases[elapsed.rem_euclid(period) as usize],
            Point::new(self.shift.x * laps, self.shift.y * laps),
        )
    }

    /// A box that holds it at all times, if the box travels steadily at the same velocity.
    pub fn hull(&self) -> Rect {
        let period = Coord::from(self.period());
        let boxes = (0..)
            .zip(&self.phases)
            .flat_map(|(time, phase): (Coord, _)| {
                let travelled = |round: Coord| {
                    Point::new(
                        (self.shift.x * time + round).div_euclid(period),
                        (self.shift.y * time + round).div_euclid(period),
                    )
                };
                let bounds = shape_bounds(phase);
                [0, period - 1].map(|round| bounds.shifted(-travelled(round)))
            });
        boxes.reduce(Rect::union).unwrap_or_default()
    }

    pub fn cells(&self) -> Cells {
        self.phases[0].iter().copied().map(point).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Velocity {
    pub shift: Point,
    pub period: u64,
}

pub fn gcd(one: u64, other: u64) -> u64 {
    if other == 0 {
        one
    } else {
        gcd(other, one % other)
    }
}

impl Velocity {
    /// `c/4`, `2c/5`, or `(2,1)c/6` for an oblique one.
    pub fn speed(self) -> String {
        let [x, y] = [self.shift.x, self.shift.y].map(|length| length.unsigned_abs() as u64);
        let (long, short) = (x.max(y), x.min(y));
        let common = gcd(gcd(long, short), self.period);
        let over = if self.period == common {
            String::new()
        } else {
            format!("/{}", self.period / common)
        };
        match long / common {
            long if short != 0 && x != y => format!("({long},{})c{over}", short / common),
            1 => format!("c{over}"),
            long => format!("{long}c{over}"),
        }
    }

    pub fn heading(self) -> &'static str {
        let compass = [
            "north-west",
            "north",
            "north-east",
            "west",
            "nowhere",
            "east",
            "south-west",
            "south",
            "south-east",
        ];
        compass[(4 + 3 * self.shift.y.signum() + self.shift.x.signum()) as usize]
    }
}

impl fmt::Display for Velocity {
    /// `c/4 diagonal`.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let slope = match self.shift {
            Point { x: 0, .. } | Point { y: 0, .. } => "orthogonal",
            Point { x, y } if x.abs() == y.abs() => "diagonal",
            _ => "oblique",
        };
        write!(out, "{} {slope}", self.speed())
    }
}
