//! Proves that nothing on an open board will ever meet anything again.
//!
//! The board is divided into groups that stay out of each other's reach for a horizon of some
//! generations. If each group repeats within that time, those that keep still are apart for ever.
//! A ship is then enclosed in a box that moves at its velocity, which must never come within reach
//! of another group's. Any doubt means "not yet": a near miss is proved once it has happened.

use super::bodies::{Bodies, Search};
use super::groups::REACH;
use super::orbit::{Kind, Orbit, Velocity, gcd, point};
use super::survey::Survey;
use super::trail::Trail;
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, Simulation};
use crate::life::error::Result;
use crate::life::geometry::{Coord, Point, Rect};

const MAX_GROUP_CELLS: usize = 50_000;

/// A board whose whole future is known.
pub struct Ash {
    bodies: Bodies,
    /// How many copies there are of each orbit.
    counts: Vec<u128>,
    generation: u64,
    pub horizon: u64,
}

#[derive(Clone, Copy)]
struct Body {
    hull: Rect,
    velocity: Velocity,
}

impl Ash {
    pub fn prove(
        board: &Board,
        horizon: u64,
        limits: EngineConfig,
        control: &Control,
    ) -> Result<Option<Self>> {
        if !board.rule.topology.is_open() || board.cells.population() > Survey::MAX_POPULATION {
            return Ok(None);
        }
        let bodies = Bodies::of(
            board,
            Search {
                horizon,
                max_cells: MAX_GROUP_CELLS,
                stops_at_turmoil: true,
            },
            limits,
            control,
        )?;
        if !bodies.turmoil.is_empty() {
            return Ok(None);
        }
        let hulls: Vec<_> = bodies.orbits.iter().map(Orbit::hull).collect();
        let (mut counts, mut ships, mut fixed) = (vec![0; hulls.len()], Vec::new(), Vec::new());
        for &(index, origin) in &bodies.placed {
            let orbit = &bodies.orbits[index];
            counts[index] += 1;
            let kind = if orbit.kind() == Kind::Ship {
                &mut ships
            } else {
                &mut fixed
            };
            kind.push(Body {
                hull: hulls[index].shifted(origin),
                velocity: orbit.velocity(),
            });
        }
        let all_fixed = fixed.iter().copied().reduce(|all, body| Body {
            hull: all.hull.union(body.hull),
            ..all
        });
        for (index, ship) in ships.iter().enumerate() {
            control.check()?;
            let among_fixed = all_fixed.is_some_and(|all| ship.may_meet(&all));
            if among_fixed && fixed.iter().any(|body| ship.may_meet(body))
                || ships[..index]
                    .iter()
                    .any(|other| !ship.keeps_formation(other, horizon) && ship.may_meet(other))
            {
                return Ok(None);
            }
        }
        Ok(Some(Self {
            bodies,
            counts,
            generation: board.generation,
            horizon,
        }))
    }

    /// Whether everything has one velocity, so that the board repeats as a whole.
    pub fn moves_as_one(&self) -> bool {
        self.bodies
            .orbits
            .windows(2)
            .all(|pair| relative(pair[0].velocity(), pair[1].velocity()) == Point::ORIGIN)
    }

    /// The cycle of a board that moves as one, unless its period is past counting.
    pub fn cycle(&self) -> Option<Velocity> {
        let period = self
            .bodies
            .orbits
            .iter()
            .try_fold(1, |period, orbit| lcm(period, orbit.period()))?;
        let shift = self
            .bodies
            .orbits
            .first()
            .map_or(Point::ORIGIN, |orbit| orbit.after(period.into()).1);
        Some(Velocity { shift, period })
    }

    fn elapsed(&self, generation: u64) -> Coord {
        Coord::from(generation) - Coord::from(self.generation)
    }

    fn population_at(&self, generation: u64) -> u128 {
        let sizes = self
            .bodies
            .orbits
            .iter()
            .map(|orbit| orbit.after(self.elapsed(generation)).0.len() as u128);
        sizes
            .zip(&self.counts)
            .map(|(size, count)| size * count)
            .sum()
    }

    /// The first generation, up to `known`, at which the board is this ash wound back.
    pub fn formed(&self, known: u64, trail: &mut Trail, control: &Control) -> Result<u64> {
        let wound_back = |generation| -> Cells {
            let cells = self.bodies.placed.iter().flat_map(|&(index, origin)| {
                let (phase, travelled) = self.bodies.orbits[index].after(self.elapsed(generation));
                phase
                    .iter()
                    .map(move |&spot| point(spot) + travelled + origin)
            });
            cells.collect()
        };
        trail.first_where(known, 1, control, |board| {
            Ok(
                board.cells.population() == self.population_at(board.generation)
                    && board.cells == wound_back(board.generation),
            )
        })
    }

    /// The first generation from which the population is periodic.
    pub fn since(&self, trail: &mut Trail, control: &Control) -> Result<u64> {
        const CHUNK: u64 = 256;
        const LONGEST_CHUNK: u64 = 1 << 16;
        let limits = trail.limits;
        let is_proved =
            |board: &Board| Ok(Self::prove(board, self.horizon, limits, control)?.is_some());
        let mut periodic_from = trail.first_where(self.generation, CHUNK, control, is_proved)?;
        // The proof comes a little late, so the generations before it are checked one by one.
        let mut chunk = CHUNK;
        while periodic_from > trail.start().generation {
            let first = periodic_from
                .saturating_sub(chunk)
                .max(trail.start().generation);
            let mut simulation = Simulation::new(trail.board_at(first, control)?, limits);
            let mut since = None;
            for generation in first..periodic_from {
                simulation.advance_to(generation, control)?;
                if simulation.population() != self.population_at(generation) {
                    since = Some(generation + 1);
                }
            }
            if let Some(since) = since {
                return Ok(since);
            }
            (periodic_from, chunk) = (first, 2 * chunk);
            // The proof waited for a near miss, and the flight before it may be too long to check like this.
            if chunk > LONGEST_CHUNK {
                (periodic_from, chunk) = (self.formed(first, trail, control)?, CHUNK);
            }
        }
        Ok(periodic_from)
    }
}

fn lcm(one: u64, other: u64) -> Option<u64> {
    (one / gcd(one, other))
        .checked_mul(other)
        .filter(|&multiple| multiple < 1 << 60)
}

/// How far `one` gains on `other` in the product of their periods.
fn relative(one: Velocity, other: Velocity) -> Point {
    let gain = |own: Coord, others: Coord| {
        own * Coord::from(other.period) - others * Coord::from(one.period)
    };
    Point::new(
        gain(one.shift.x, other.shift.x),
        gain(one.shift.y, other.shift.y),
    )
}

impl Body {
    /// Whether the pair has been through all its relative positions within the horizon.
    fn keeps_formation(&self, other: &Self, horizon: u64) -> bool {
        relative(self.velocity, other.velocity) == Point::ORIGIN
            && lcm(self.velocity.period, other.velocity.period)
                .is_some_and(|period| period <= horizon)
    }

    /// Whether there is a time to come at which the boxes are within reach along both axes.
    fn may_meet(&self, other: &Self) -> bool {
        let (own, others, gain) = (
            self.hull,
            other.hull.grown(REACH),
            relative(self.velocity, other.velocity),
        );
        // Times are fractions with positive denominators; 1/0 is never.
        let (mut earliest, mut latest) = ((0, 1), (1, 0));
        let is_before =
            |one: (Coord, Coord), other: (Coord, Coord)| one.0 * other.1 < other.0 * one.1;
        for (speed, least, most) in [
            (
                gain.x,
                others.left - own.right + 1,
                others.right - own.left - 1,
            ),
            (
                gain.y,
                others.top - own.bottom + 1,
                others.bottom - own.top - 1,
            ),
        ] {
            let (enter, leave) = match speed {
                0 if (least..=most).contains(&0) => continue,
                0 => return false,
                1.. => ((least, speed), (most, speed)),
                _ => ((-most, -speed), (-least, -speed)),
            };
            earliest = if is_before(earliest, enter) {
                enter
            } else {
                earliest
            };
            latest = if is_before(leave, latest) {
                leave
            } else {
                latest
            };
        }
        !is_before(latest, earliest)
    }
}
