//! Proves that nothing on an open board will ever meet anything again.
//!
//! The board is divided into groups that stay out of each other's reach for a horizon of some
//! generations. If each group repeats within that time, those that keep still are apart for ever.
//! A ship is then enclosed in a box that moves at its velocity, which must never come within reach
//! of another group's. Any doubt means "not yet": a near miss is proved once it has happened.

use foldhash::HashMap;

use super::groups::{REACH, groups};
use super::orbit::{Kind, Orbit, Shape, Stepper, Velocity, gcd, shape};
use super::survey::Survey;
use super::trail::Trail;
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::engine::{Limits, Simulation};
use crate::life::error::Result;
use crate::life::geometry::{Coord, Point, Rect};

const MAX_GROUP_CELLS: usize = 50_000;

/// A board whose whole future is known.
pub struct Ash {
    /// Each distinct group, and how many of it there are.
    orbits: Vec<(Orbit, u128)>,
    generation: u64,
    pub horizon: u64,
}

#[derive(Clone, Copy)]
struct Body {
    hull: Rect,
    velocity: Velocity,
}

impl Ash {
    pub fn prove(board: &Board, horizon: u64, limits: Limits, control: &Control) -> Result<Option<Self>> {
        if !board.rule.topology.is_open() || board.cells.population() > Survey::MAX_POPULATION {
            return Ok(None);
        }
        let mut groups = groups(board, horizon, limits, control)?;
        // Turmoil is in the largest groups, so a board that has some is turned down soon.
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        let stepper = Stepper::new(board.rule, board.generation);
        let mut known: HashMap<Shape, (usize, Rect)> = HashMap::default();
        let (mut orbits, mut ships, mut fixed) = (Vec::new(), Vec::new(), Vec::new());
        for group in groups {
            control.check()?;
            let shape = shape(&group);
            if !known.contains_key(&shape) {
                let small_enough = shape.len() <= MAX_GROUP_CELLS;
                let Some(orbit) = small_enough.then(|| stepper.orbit(shape.clone(), horizon as usize)).flatten() else {
                    return Ok(None);
                };
                known.insert(shape.clone(), (orbits.len(), orbit.hull()));
                orbits.push((orbit, 0));
            }
            let (index, hull) = known[&shape];
            let (orbit, count) = &mut orbits[index];
            *count += 1;
            let bodies = if orbit.kind() == Kind::Ship { &mut ships } else { &mut fixed };
            bodies.push(Body { hull: hull.shifted(group[0]), velocity: orbit.velocity() });
        }
        let all_fixed = fixed.iter().copied().reduce(|all, body| Body { hull: all.hull.union(body.hull), ..all });
        for (index, ship) in ships.iter().enumerate() {
            control.check()?;
            let among_fixed = all_fixed.is_some_and(|all| ship.may_meet(&all));
            if among_fixed && fixed.iter().any(|body| ship.may_meet(body))
                || ships[..index].iter().any(|other| !ship.keeps_formation(other, horizon) && ship.may_meet(other))
            {
                return Ok(None);
            }
        }
        Ok(Some(Self { orbits, generation: board.generation, horizon }))
    }

    /// If everything has one velocity, the board as a whole repeats: this is a multiple of its period.
    /// The inner `None` is a period past counting.
    pub fn common_period(&self) -> Option<Option<u64>> {
        let velocities = || self.orbits.iter().map(|(orbit, _)| orbit.velocity());
        let together = velocities().zip(velocities().skip(1)).all(|(one, other)| relative(one, other) == Point::ORIGIN);
        together.then(|| velocities().try_fold(1, |period, velocity| lcm(period, velocity.period)))
    }

    fn population_at(&self, generation: u64) -> u128 {
        let elapsed = Coord::from(generation) - Coord::from(self.generation);
        self.orbits.iter().map(|(orbit, count)| count * orbit.after(elapsed).0.len() as u128).sum()
    }

    /// The first generation from which the population is periodic.
    pub fn since(&self, trail: &mut Trail, control: &Control) -> Result<u64> {
        const CHUNK: u64 = 256;
        let limits = trail.limits;
        let is_proved = |board: &Board| Ok(Self::prove(board, self.horizon, limits, control)?.is_some());
        let mut periodic_from = trail.first_where(self.generation, CHUNK, control, is_proved)?;
        // The proof comes a little late, so the generations before it are checked one by one.
        let mut chunk = CHUNK;
        while periodic_from > trail.start().generation {
            let first = periodic_from.saturating_sub(chunk).max(trail.start().generation);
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
        }
        Ok(periodic_from)
    }
}

fn lcm(one: u64, other: u64) -> Option<u64> {
    (one / gcd(one, other)).checked_mul(other).filter(|&multiple| multiple < 1 << 60)
}

/// How far `one` gains on `other` in the product of their periods.
fn relative(one: Velocity, other: Velocity) -> Point {
    let gain = |own: Coord, others: Coord| own * Coord::from(other.period) - others * Coord::from(one.period);
    Point::new(gain(one.shift.x, other.shift.x), gain(one.shift.y, other.shift.y))
}

impl Body {
    /// Whether the pair has been through all its relative positions within the horizon.
    fn keeps_formation(&self, other: &Self, horizon: u64) -> bool {
        relative(self.velocity, other.velocity) == Point::ORIGIN
            && lcm(self.velocity.period, other.velocity.period).is_some_and(|period| period <= horizon)
    }

    /// Whether there is a time to come at which the boxes are within reach along both axes.
    fn may_meet(&self, other: &Self) -> bool {
        let (own, others, gain) = (self.hull, other.hull.grown(REACH), relative(self.velocity, other.velocity));
        // Times are fractions with positive denominators; 1/0 is never.
        let (mut earliest, mut latest) = ((0, 1), (1, 0));
        let is_before = |one: (Coord, Coord), other: (Coord, Coord)| one.0 * other.1 < other.0 * one.1;
        for (speed, least, most) in [
            (gain.x, others.left - own.right + 1, others.right - own.left - 1),
            (gain.y, others.top - own.bottom + 1, others.bottom - own.top - 1),
        ] {
            let (enter, leave) = match speed {
                0 if (least..=most).contains(&0) => continue,
                0 => return false,
                1.. => ((least, speed), (most, speed)),
                _ => ((-most, -speed), (-least, -speed)),
            };
            earliest = if is_before(earliest, enter) { enter } else { earliest };
            latest = if is_before(leave, latest) { leave } else { latest };
        }
        !is_before(latest, earliest)
    }
}
