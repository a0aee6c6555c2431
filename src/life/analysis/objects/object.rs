//! Still lifes, oscillators and ships, each with its apgcode, its name and its position on a board.

use std::sync::Arc;

use super::names::object_name;
use super::periodic_groups::ClassifiedGroups;
use super::separation::separate_objects;
use crate::life::analysis::shape::{
    ObjectKind, Orbit, ShapeStepper, Trajectory, canonical_apgcode, shape_bounds,
};
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::error::Result;
use crate::life::geometry::{Coord, Point, Rect};
use crate::life::rule::Rule;
use crate::life::text::with_commas;

/// The description of an object in one phase and orientation, which all its copies share.
#[derive(Debug, PartialEq)]
pub struct Species {
    /// The object's phases, starting with the one that it was found in.
    pub orbit: Orbit,
    /// The object's code on Catagolue, which is the same for every phase and orientation.
    pub apgcode: String,
    /// The object's common name, such as "beehive", if it has one.
    pub name: Option<&'static str>,
    /// The result of [`Orbit::moving_bounds`], which is computed once.
    moving_bounds: Rect,
}

impl Species {
    /// Separates a periodic group into objects, and returns the species of each. `stepper` must
    /// step by `rule`.
    pub fn separate(orbit: &Orbit, stepper: &ShapeStepper, rule: &Rule) -> Vec<Arc<Self>> {
        let orbits = separate_objects(orbit, stepper).into_iter();
        orbits
            .map(|orbit| Self::new(orbit, stepper, rule))
            .collect()
    }

    /// Works out the apgcode and the name of a single object.
    fn new(orbit: Orbit, stepper: &ShapeStepper, rule: &Rule) -> Arc<Self> {
        let apgcode = canonical_apgcode(&orbit, stepper);
        Arc::new(Self {
            name: object_name(&apgcode, &orbit, rule),
            moving_bounds: orbit.moving_bounds(),
            orbit,
            apgcode,
        })
    }

    /// Returns a singular noun for the object that can be counted in a sentence: its name, or else
    /// a phrase such as "unnamed period-30 oscillator" or "c/12 diagonal spaceship".
    pub fn noun(&self) -> String {
        let velocity = self.orbit.velocity();
        match (self.name, velocity.kind()) {
            (Some(name), _) => name.to_owned(),
            (None, ObjectKind::StillLife) => {
                let cells = with_commas(self.orbit.phases[0].len());
                format!("unnamed {cells}-cell {}", velocity.noun())
            }
            (None, ObjectKind::Oscillator) => format!("unnamed {}", velocity.noun()),
            (None, ObjectKind::Ship) => velocity.noun(),
        }
    }

    /// Returns what the object is called on a line of its own: its name, or else a phrase such as
    /// "unnamed oscillator, period 30".
    pub fn title(&self) -> String {
        let population = self.orbit.phases[0].len() as u128;
        let unnamed = || self.orbit.velocity().unnamed_title(population);
        self.name.map_or_else(unnamed, str::to_owned)
    }
}

/// One still life, oscillator or ship, at the position where it was found on a board.
#[derive(Clone, Debug)]
pub struct Object {
    /// The kind of object that this is a copy of.
    pub species: Arc<Species>,
    /// The position on the board of the origin of the species' orbit, at `generation`.
    origin: Point,
    /// The generation at which the object was found, and was in its orbit's first phase.
    generation: u64,
}

impl Object {
    /// Returns the objects that make up the periodic groups of `board`. Each distinct shape is
    /// separated and named only once.
    pub fn from_groups(groups: &ClassifiedGroups, board: &Board) -> Result<Vec<Self>> {
        let stepper = ShapeStepper::for_board(board)?;
        let species_of = |orbit| Species::separate(orbit, &stepper, &board.rule);
        let species_by_orbit: Vec<_> = groups.orbits.iter().map(species_of).collect();
        let mut objects = Vec::new();
        for group in &groups.periodic {
            for species in &species_by_orbit[group.orbit] {
                objects.push(Self {
                    species: species.clone(),
                    origin: group.origin,
                    generation: board.generation,
                });
            }
        }
        Ok(objects)
    }

    /// Returns whether the object is a still life, an oscillator or a ship.
    pub fn kind(&self) -> ObjectKind {
        self.species.orbit.kind()
    }

    /// Returns the moving box that holds the object, as of the generation at which it was found.
    pub fn trajectory(&self) -> Trajectory {
        Trajectory {
            bounds: self.species.moving_bounds.shifted(self.origin),
            velocity: self.species.orbit.velocity(),
        }
    }

    /// Yields the object's cells at any generation in reading order, assuming that nothing hits it.
    pub fn cells_at(&self, generation: u64) -> impl Iterator<Item = Point> {
        let orbit = &self.species.orbit;
        orbit.cells_after(self.elapsed(generation), self.origin)
    }

    /// Returns a box that holds the object at this generation. An oscillator's box holds all its
    /// phases, so that it does not flicker.
    pub fn area_at(&self, generation: u64) -> Rect {
        if self.kind() != ObjectKind::Ship {
            return self.species.moving_bounds.shifted(self.origin);
        }
        let orbit = &self.species.orbit;
        let elapsed = self.elapsed(generation);
        shape_bounds(orbit.phase_after(elapsed)).shifted(self.origin + orbit.shift_after(elapsed))
    }

    /// True if all of the object's cells are alive on `board`, at the board's generation. Cells
    /// that lie beyond the edge of a bounded board are ignored.
    pub fn is_intact_on(&self, board: &Board) -> bool {
        let area = board.rule.topology.area();
        self.cells_at(board.generation)
            .all(|cell| !area.contains(cell) || board.cells.contains(cell))
    }

    /// Returns the generations from when the object was found to `generation`, which may be
    /// negative.
    fn elapsed(&self, generation: u64) -> Coord {
        Coord::from(generation) - Coord::from(self.generation)
    }
}

/// Returns the cells that all these objects have at `generation`, if nothing hits them.
pub fn combined_cells<'a>(objects: impl IntoIterator<Item = &'a Object>, generation: u64) -> Cells {
    let cells = |object: &'a Object| object.cells_at(generation);
    objects.into_iter().flat_map(cells).collect()
}
