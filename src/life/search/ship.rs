//! Ships that are taken out of the dish, and fly on by arithmetic alone.
//!
//! A glider would keep tiles awake all the way to the edge. But while nothing is near it, its place
//! follows from its velocity, and it can be put back whenever something comes close.

use std::sync::Arc;

use crate::life::analysis::{Course, Orbit, REACH, Species};
use crate::life::engine::{Dish, Frame, Overflow, PASS};
use crate::life::geometry::{Coord, Point, Rect};

/// A ship, or several in formation, with the top left corner of its first phase at the origin.
pub struct Ship {
    /// The objects that it counts as.
    pub species: Vec<Arc<Species>>,
    orbit: Orbit,
    /// A box that holds it for ever, if the box starts off with it at any time in its first period.
    hull: Frame,
    /// A cell outside this box cannot act on it during a pass that begins in its first period.
    airspace: Frame,
}

impl Ship {
    /// For a ship that goes through `orbit`.
    pub fn new(species: Vec<Arc<Species>>, orbit: Orbit) -> Self {
        let travelling = orbit.hull();
        let swept_in = |generations: u64| {
            let periods = generations.div_ceil(orbit.period());
            let last = travelling.shifted(orbit.shift.times(periods.into()));
            Frame::of(travelling.union(last))
        };
        // A live cell spreads by one each generation, and acts last in the one before the pass ends.
        let margin = (PASS - 1) as i32 + REACH as i32;
        Self {
            species,
            hull: swept_in(orbit.period()),
            airspace: swept_in(orbit.period() - 1 + PASS).grown(margin),
            orbit,
        }
    }
}

/// One copy of a ship on its way.
pub struct Flight {
    /// What is flying.
    pub ship: Arc<Ship>,
    /// Where it was at generation `since`.
    start: Frame,
    since: u64,
}

impl Flight {
    /// For a ship whose first phase fills `start` at generation `since`.
    pub fn new(ship: Arc<Ship>, start: Frame, since: u64) -> Self {
        Self { ship, start, since }
    }

    /// Moves a box of the ship's first period to the period that `generation` is in.
    #[inline]
    fn placed(&self, frame: Frame, generation: u64) -> Frame {
        let orbit = &self.ship.orbit;
        let periods = ((generation - self.since) as u32 / orbit.period() as u32) as i32;
        let dx = self.start.left + periods * orbit.shift.x as i32;
        let dy = self.start.top + periods * orbit.shift.y as i32;
        frame.moved(dx, dy)
    }

    /// Where there must be no live cell, if it is to fly through the pass from `generation` on.
    #[inline]
    pub fn airspace(&self, generation: u64) -> Frame {
        self.placed(self.ship.airspace, generation)
    }

    /// Where it is going from `generation` on.
    pub fn course(&self, generation: u64) -> Course {
        Course {
            hull: self.placed(self.ship.hull, generation).rect(),
            velocity: self.ship.orbit.velocity(),
        }
    }

    /// Puts its cells back into the dish.
    pub fn land(&self, dish: &mut Dish) -> Result<(), Overflow> {
        let elapsed = Coord::from(dish.generation() - self.since);
        let origin: Point = self.start.rect().corner();
        for cell in self.ship.orbit.cells_after(elapsed, origin) {
            dish.flip(Frame::of(Rect::cell(cell)), &[1])?;
        }
        Ok(())
    }
}
