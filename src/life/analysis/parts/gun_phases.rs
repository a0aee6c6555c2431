//! Separates a gun from the ships that it fires, in each of its phases.
//!
//! The gun is run until its ships are far away, where a survey finds them. Each is then traced back
//! through the gun's phases, for as long as it is whole and too far from the rest to affect it.

use crate::life::analysis::objects::{Census, Object, Survey};
use crate::life::analysis::scope::INTERACTION_RANGE;
use crate::life::analysis::shape::{
    Lookahead, ObjectKind, Point32, Shape, ShapeStepper, shape_in_place,
};
use crate::life::board::Board;
use crate::life::error::Result;
use crate::life::geometry::Coord;

/// The number of generations that a glider takes to cross one cell.
const GENERATIONS_PER_CELL: u64 = 4;
/// The distance beyond a gun's box that its ships fly before they are surveyed.
const CLEARANCE: Coord = 16;
/// The number of generations for which a new ship must keep clear of its gun to have left it.
const CLEAR_GENERATIONS: u64 = 40;

/// Returns the phases of a gun without the ships that have left it, and the ships that leave in one
/// period. The phases end with the first one again, as it is one period later. The gun must lie
/// near the origin.
pub fn gun_phases(gun: &Board, period: u64, lookahead: &Lookahead) -> Result<(Vec<Shape>, Census)> {
    let side = gun.cells.bounds().unwrap_or_default().longest_side();
    let flight = GENERATIONS_PER_CELL * (side + CLEARANCE) as u64;
    // A gun may be published without its sparks and the ships inside it, so it first runs a while.
    let running = lookahead.board_after(gun, flight.next_multiple_of(period))?;
    let later = lookahead.board_after(&running, period + CLEAR_GENERATIONS + flight)?;
    let Lookahead { config, control } = lookahead;
    let mut ships = Survey::from_board(&later, Survey::HORIZON, *config, control)?.objects;
    ships.retain(|object| object.kind() == ObjectKind::Ship);

    let stepper = ShapeStepper::for_board(&running)?;
    let phases = stepper.generations(shape_in_place(&running.cells));
    let mut phases: Vec<_> = phases.take((period + CLEAR_GENERATIONS) as usize).collect();
    let mut fired = Census::default();
    for (elapsed, phase) in phases.iter_mut().enumerate().rev() {
        remove_departed(phase, &mut ships, running.generation + elapsed as u64);
        if elapsed as u64 == period {
            fired = Census::from_objects(&ships);
        }
    }
    phases.truncate(period as usize + 1);
    Ok((phases, fired.gain_over(&Census::from_objects(&ships))))
}

/// Removes from a gun's `phase` the cells of the `ships` that have left it by this generation, and
/// removes the other ships from the list.
fn remove_departed(phase: &mut Shape, ships: &mut Vec<Object>, generation: u64) {
    let cells = |ship: &Object| -> Shape {
        let cells = ship.cells_at(generation);
        cells.map(Point32::from_point).collect()
    };
    let without = |ships: &[Object]| {
        let mut of_ships: Shape = ships.iter().flat_map(cells).collect();
        of_ships.sort_unstable();
        let mut rest = phase.clone();
        rest.retain(|cell| of_ships.binary_search(cell).is_err());
        rest
    };
    let is_alive = |cell: &Point32| phase.binary_search(cell).is_ok();
    ships.retain(|ship| cells(ship).iter().all(is_alive));
    let gun = without(ships);
    let count = ships.len();
    ships.retain(|ship| {
        let range = ship.area_at(generation).grown(INTERACTION_RANGE);
        let above = gun.partition_point(|cell| Coord::from(cell.y) < range.top);
        let below = gun[above..].iter().map(|cell| cell.to_point());
        let mut level = below.take_while(|cell| cell.y < range.bottom);
        !level.any(|cell| range.contains(cell))
    });
    *phase = if ships.len() == count {
        gun
    } else {
        without(ships)
    };
}
