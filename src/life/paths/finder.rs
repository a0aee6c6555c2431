//! Picks out the spaceships among some cells.

use std::sync::Arc;

use foldhash::HashMap;

use super::ship::{Ship, ShipKind};
use crate::life::analysis::{
    INTERACTION_RANGE, ObjectKind, Shape, ShapeStepper, Species, find_clumps, shape_from_cells,
};
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::error::Result;
use crate::life::format;
use crate::life::geometry::{Coord, Point, Rect};
use crate::life::rule::Rule;

/// The limits within which a group of cells is tried as a spaceship.
#[derive(Clone, Copy)]
struct ShipLimits {
    /// The greatest distance between two cells that belong to one group.
    gap: Coord,
    max_cells: usize,
    max_period: usize,
}

/// The limits that cover every ship that a gun is likely to fire.
const SMALL_SHIPS: ShipLimits = ShipLimits {
    gap: INTERACTION_RANGE,
    max_cells: 100,
    max_period: 24,
};
/// The limits that also cover ships made of several separate parts, such as Corderships.
const LARGE_SHIPS: ShipLimits = ShipLimits {
    gap: 16,
    max_cells: 600,
    max_period: 128,
};

/// The longest side that a ship's bounding box may have.
const MAX_SHIP_SIDE: Coord = 100;

/// The glider and the lightweight, middleweight and heavyweight spaceships, as RLE.
const COMMON_SHIPS: [&str; 4] = [
    "bo$2bo$3o!",
    "bo2bo$o$o3bo$4o!",
    "3bo$bo3bo$o$o4bo$5o!",
    "3b2o$bo4bo$o$o5bo$6o!",
];

/// The spaceships among some cells, and all the other cells.
#[derive(Default)]
pub struct FoundShips {
    /// The ships.
    pub ships: Vec<Ship>,
    /// The cells that belong to no ship.
    pub others: Vec<Point>,
}

/// Finds spaceships by running each group of cells alone. It remembers every shape that it has
/// tried, since the same few come up again and again.
pub struct ShipFinder {
    rule: Rule,
    stepper: ShapeStepper,
    /// The ships that each shape consists of, if it is at the origin in generation 0.
    ships_by_shape: HashMap<Shape, Vec<Ship>>,
    /// The number of cells in all the shapes that have been tried, as a measure of the work done.
    pub cells_tried: u64,
}

impl ShipFinder {
    /// Creates a finder for the ships of this board's rule. Fails if the rule has no census.
    pub fn for_board(board: &Board) -> Result<Self> {
        Ok(Self {
            rule: board.rule.unbounded(),
            stepper: ShapeStepper::for_board(board)?,
            ships_by_shape: HashMap::default(),
            cells_tried: 0,
        })
    }

    /// Finds the ships among `cells`, which are of `generation`. A ship is found only if its cells
    /// are near each other and clear of all others.
    pub fn find(&mut self, cells: &Cells, generation: Coord) -> FoundShips {
        let mut found = FoundShips::default();
        for group in find_clumps(cells, SMALL_SHIPS.gap) {
            let ships = self.ships_of_group(&group, generation, SMALL_SHIPS);
            if ships.is_empty() {
                found.others.extend(group);
            }
            found.ships.extend(ships);
        }
        found
    }

    /// Returns the ships that `cells` consist of, or `None` if any of the cells belongs to no ship.
    pub fn find_only_ships(&mut self, cells: &Cells, generation: Coord) -> Option<Vec<Ship>> {
        let found = self.find(cells, generation);
        found.others.is_empty().then_some(found.ships)
    }

    /// Finds the ships among `cells` that are too large, too slow or too scattered for
    /// [`Self::find`]. This costs more, so it suits one look at a board.
    pub fn find_large(&mut self, cells: &Cells, generation: Coord) -> Vec<Ship> {
        let mut ships = Vec::new();
        for group in find_clumps(cells, LARGE_SHIPS.gap) {
            let side = Rect::bounding(group.iter().copied())
                .unwrap_or_default()
                .longest_side();
            let is_new = side <= MAX_SHIP_SIDE
                && group.len() <= LARGE_SHIPS.max_cells
                && (self.find_only_ships(&group.iter().copied().collect(), generation)).is_none();
            if is_new {
                self.ships_by_shape.remove(&shape_from_cells(&group));
                ships.extend(self.ships_of_group(&group, generation, LARGE_SHIPS));
            }
        }
        ships
    }

    /// Returns those of [`COMMON_SHIPS`] that are ships under the finder's rule.
    pub fn common_kinds(&mut self) -> Vec<Arc<ShipKind>> {
        let read = |rle: &str| format::read(rle.as_bytes(), None, &Control::default()).ok();
        let patterns = COMMON_SHIPS.into_iter().filter_map(read);
        let ships = patterns.flat_map(|pattern| self.find(&pattern.board.cells, 0).ships);
        ships.map(|ship| ship.lane.kind).collect()
    }

    /// Returns the ships that a group of cells in reading order consists of. There are none unless
    /// the whole group moves as one.
    fn ships_of_group(
        &mut self,
        group: &[Point],
        generation: Coord,
        limits: ShipLimits,
    ) -> Vec<Ship> {
        if group.len() > limits.max_cells {
            return Vec::new();
        }
        let known = self.ships_by_shape.entry(shape_from_cells(group));
        let at_origin = known.or_insert_with_key(|shape| {
            self.cells_tried += shape.len() as u64;
            let orbit = self.stepper.find_orbit(shape.clone(), limits.max_period);
            let moving = orbit.filter(|orbit| orbit.kind() == ObjectKind::Ship);
            let parts = moving.map(|orbit| Species::separate(&orbit, &self.stepper, &self.rule));
            let parts = parts.into_iter().flatten();
            parts
                .map(|part| Ship::from_orbit(&part.orbit, part.clone()))
                .collect()
        });
        let in_place = |ship: &Ship| ship.shifted(group[0]).delayed(generation);
        at_origin.iter().map(in_place).collect()
    }
}
