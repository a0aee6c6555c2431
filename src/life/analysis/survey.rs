//! The objects on a board at one moment, while other parts of it may still be in turmoil.

use std::sync::Arc;

use super::bodies::{Bodies, Search};
use super::ending::Ending;
use super::names::name;
use super::orbit::{Kind, Orbit, Stepper, point, shape_bounds};
use super::split::split;
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::EngineConfig;
use crate::life::error::{Error, Result};
use crate::life::geometry::{Coord, Point, Rect};
use crate::life::text::grouped;

const MAX_OBJECT_CELLS: usize = 3000;
/// A second, short look finds the common objects that lie close to turmoil.
const SHORT_HORIZON: u64 = 4;

/// One phase and orientation of an object, shared by all its copies.
#[derive(Debug, PartialEq)]
pub struct Species {
    pub orbit: Orbit,
    pub apgcode: String,
    pub name: Option<&'static str>,
    hull: Rect,
}

impl Species {
    pub fn label(&self) -> &str {
        self.name.unwrap_or(&self.apgcode)
    }
}

#[derive(Clone, Debug)]
pub struct Object {
    pub species: Arc<Species>,
    origin: Point,
    generation: u64,
}

impl Object {
    pub fn kind(&self) -> Kind {
        self.species.orbit.kind()
    }

    /// Its cells at any generation, if nothing hits it.
    pub fn cells_at(&self, generation: u64) -> impl Iterator<Item = Point> {
        let (phase, travelled) = self
            .species
            .orbit
            .after(Coord::from(generation) - Coord::from(self.generation));
        phase
            .iter()
            .map(move |&spot| point(spot) + travelled + self.origin)
    }

    /// A box that holds it at that generation, and does not flicker with its phase.
    pub fn area_at(&self, generation: u64) -> Rect {
        if self.kind() == Kind::Ship {
            let (phase, travelled) = self
                .species
                .orbit
                .after(Coord::from(generation) - Coord::from(self.generation));
            shape_bounds(phase).shifted(travelled + self.origin)
        } else {
            self.species.hull.shifted(self.origin)
        }
    }

    /// "beehive, still life", or "glider, c/4, heading south-east".
    pub fn describe(&self) -> String {
        let (label, velocity) = (self.species.label(), self.species.orbit.velocity());
        match self.kind() {
            Kind::Ship => format!(
                "{label}, {}, heading {}",
                velocity.speed(),
                velocity.heading()
            ),
            kind => format!("{label}, {}", kind.describe(velocity)),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Survey {
    pub objects: Vec<Object>,
    /// The cells that belong to no object.
    pub active: Cells,
    /// All that it speaks for.
    pub area: Rect,
    pub generation: u64,
}

impl Survey {
    /// The longest period that an ordinary survey recognises.
    pub const HORIZON: u64 = 64;
    pub(super) const MAX_POPULATION: u128 = 20_000_000;

    /// Long enough for the period of a board that is known to repeat.
    pub fn horizon_for(ending: Option<&Ending>) -> u64 {
        ending
            .map_or(0, |ending| ending.last_generation() - ending.since)
            .clamp(Self::HORIZON, 2048)
    }

    pub fn check_size(board: &Board) -> Result<()> {
        if board.cells.population() > Self::MAX_POPULATION {
            return Err(Error::TooLarge(format!(
                "the limit for a census is {} cells",
                grouped(Self::MAX_POPULATION)
            )));
        }
        Ok(())
    }

    pub fn of(
        board: &Board,
        horizon: u64,
        limits: EngineConfig,
        control: &Control,
    ) -> Result<Self> {
        Self::check_size(board)?;
        // On a torus, an object across the edge is whole in the margin, and counts if it starts on the board.
        let area = board.rule.topology.area();
        let margin = area.width().min(area.height()).clamp(2, 40);
        let mut rest = Board {
            cells: board.unrolled(area.grown(margin), margin),
            rule: board.rule.unbounded(),
            ..*board
        };
        let stepper = Stepper::new(rest.rule, rest.generation);
        let species = |orbit: Orbit| {
            let apgcode = stepper.apgcode(&orbit, board.generation);
            Arc::new(Species {
                name: name(&apgcode, board.rule),
                hull: orbit.hull(),
                orbit,
                apgcode,
            })
        };
        let mut objects = Vec::new();
        for horizon in [horizon, SHORT_HORIZON] {
            let bodies = Bodies::of(
                &rest,
                Search {
                    horizon,
                    max_cells: MAX_OBJECT_CELLS,
                    stops_at_turmoil: false,
                },
                limits,
                control,
            )?;
            let parts: Vec<Vec<_>> = bodies
                .orbits
                .into_iter()
                .map(|orbit| split(orbit, &stepper).into_iter().map(species).collect())
                .collect();
            for (index, origin) in bodies.placed {
                objects.extend(parts[index].iter().map(|species| Object {
                    species: species.clone(),
                    origin,
                    generation: board.generation,
                }));
            }
            rest.cells = bodies.turmoil.into_iter().collect();
        }
        objects.retain(|object| {
            object
                .cells_at(board.generation)
                .take(1)
                .all(|first| area.contains(first))
        });
        Ok(Self {
            objects,
            active: rest.cells.inside(area),
            area,
            generation: board.generation,
        })
    }

    /// The object at or right beside `cell`.
    pub fn object_at(&self, cell: Point, slack: Coord, board: &Board) -> Option<&Object> {
        let distance = |object: &&Object| {
            object
                .cells_at(board.generation)
                .map(|own| (own.x - cell.x).abs().max((own.y - cell.y).abs()))
                .min()
        };
        let is_intact = |object: &&Object| {
            let area = board.rule.topology.area();
            object
                .cells_at(board.generation)
                .all(|own| !area.contains(own) || board.cells.contains(own))
        };
        let near = self
            .objects
            .iter()
            .filter(|object| object.area_at(board.generation).grown(slack).contains(cell));
        near.filter(is_intact).min_by_key(distance)
    }

    /// The box round everything but the ships.
    pub fn core(&self) -> Option<Rect> {
        let staying = self
            .objects
            .iter()
            .filter(|object| object.kind() != Kind::Ship);
        staying
            .map(|object| object.area_at(self.generation))
            .chain(self.active.bounds())
            .reduce(Rect::union)
    }
}
