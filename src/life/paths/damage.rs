//! Tells a crash from the normal working of a machine.
//!
//! Taking a ship out of a large machine changes it for good, whether or not the machine works. So a
//! ship has crashed only if the place where it vanished is damaged: cells that stood still there
//! are gone long afterwards, or new cells stand still there.

use itertools::Itertools;

use super::reaction::REACTION_RADIUS;
use super::recording::{Flight, Recording, boards_every};
use super::ship::Ship;
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, advance_board};
use crate::life::error::Result;
use crate::life::geometry::{Coord, Rect};

/// The distance, in cells, around the place where a ship vanished within which damage counts.
const SCENE_RADIUS: Coord = 28;
/// The generations between two looks at that place.
const LOOK_INTERVAL: Coord = 6;
/// The number of looks in a row in which a cell must be alive to count as standing still. With this
/// many, the same phases of the common oscillators are seen before the hit as after it.
const LOOK_COUNT: usize = 24;
/// The generations for which the place is left to recover, a multiple of the [`LOOK_INTERVAL`].
const RECOVERY_TIME: u64 = 360;

/// The cells that were seen in a few looks at one place.
struct Looks {
    /// The cells that were alive in every look.
    always: Cells,
    /// The cells that were alive in any look.
    ever: Cells,
}

impl Looks {
    /// Runs `board`, and looks at `scene` at regular intervals.
    fn take(board: &Board, scene: Rect, control: &Control) -> Result<Self> {
        let boards = boards_every(LOOK_INTERVAL, board, control);
        let looks = boards
            .take(LOOK_COUNT)
            .map_ok(|board| board.cells.inside(scene));
        let looks: Vec<Cells> = looks.try_collect()?;
        let ever = (looks.iter()).fold(Cells::default(), |ever, look| ever.union(look));
        let always = (looks.iter()).fold(ever.clone(), |always, look| always.intersection(look));
        Ok(Self { always, ever })
    }
}

/// True if the place where the ship of `flight` vanished is damaged afterwards, and is not seen to
/// be mended in the board's cycle. `start` is the generation of a sample from before the hit.
pub fn leaves_damage(
    recording: &Recording,
    flight: &Flight,
    start: Coord,
    control: &Control,
) -> Result<bool> {
    let scene = Rect::cell(flight.ship.middle_at(flight.last_seen)).grown(SCENE_RADIUS);
    let board = recording.sample_around(scene, REACTION_RADIUS, start);
    let is_in_flight = |other: &&Flight| (other.first_seen..=other.last_seen).contains(&start);
    let ships = recording.flights.iter().filter(is_in_flight);
    let ships = Ship::combined_cells(ships.map(|other| &other.ship), start);
    let before = Looks::take(&board.without(&ships), scene, control)?;
    let later = advance_board(&board, RECOVERY_TIME, EngineConfig::default(), control)?;
    let after = Looks::take(&later, scene, control)?;

    let destroyed = before.always.without(&after.ever);
    let debris = after.always.without(&before.ever);
    let is_mended = |sample: &Board| {
        destroyed.without(&sample.cells).is_empty() && debris.intersection(&sample.cells).is_empty()
    };
    // Wreckage may burn away too. A machine has mended itself only if ships still come.
    let is_later_ship = |other: &Flight| {
        other.ship.lane == flight.ship.lane
            && recording
                .cycle_start
                .is_some_and(|cycle| other.last_seen >= cycle)
    };
    let is_in_cycle = |sample: &&Board| {
        (recording.cycle_start).is_some_and(|cycle| Coord::from(sample.generation) >= cycle)
    };
    let is_damaged = !destroyed.is_empty() || !debris.is_empty();
    let has_recovered = recording.flights.iter().any(is_later_ship)
        && recording.samples.iter().filter(is_in_cycle).any(is_mended);
    Ok(is_damaged && !has_recovered)
}
