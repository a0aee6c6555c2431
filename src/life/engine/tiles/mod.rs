//! The step engine for chaos: sparse 48x48 tiles of bits, stepped up to 8 generations at a time.
//!
//! A [`TileEngine`] keeps its tiles in a [`TileMap`], and only where there are live cells or soon
//! may be. A [`Pass`] *visits* each awake tile: it gathers the tile and a halo of 8 cells from its
//! neighbours into a 64x64 window, runs that for the pass's *stride* of up to 8 generations, and
//! stores the middle. At the edge of a bounded board, [`boundary`] pieces the window together
//! instead.
//!
//! Each tile has two copies, and a pass reads one and overwrites the other, which held the state of
//! two passes ago. Where nothing near a tile differs from two passes ago, the copy that is about to
//! be written is already right, and the tile *sleeps*. At full stride that covers every period that
//! divides 16, and so nearly all ash; see [`stride`] for the rest. A visit writes only its own
//! tile, so threads need no locks and cannot change the result.
//!
//! Under Generations and History, a tile has a layer for each bit of its cells' states; see
//! [`Layering`].
//!
//! HashLife gains nothing on cells that never repeat, which is why this engine exists beside it.
//! The benchmark `soup_2048_to_ash` runs a soup through chaos into ash, and is faster with both
//! engines than with either alone.

mod awake;
mod boundary;
mod chunk;
mod convert;
mod key;
mod layering;
mod map;
mod pass;
mod stride;
#[cfg(test)]
mod tests;

use boundary::Boundary;
use chunk::ChunkOutput;
use convert::TileExporter;
use key::{TileIndex, TileKey};
use layering::Layering;
pub use layering::base_rule;
use map::{TileMap, bytes_per_tile};
use pass::{Pass, Visits};
use stride::{Strides, TileCounts};

use super::cycle_detector::CycleDetector;
use super::deadline::Deadline;
use super::kernel::{
    CENTRE_TILE, COLUMN_BANDS, HALO, Instructions, Kernel, TILE_SIDE, Tile, TileMask,
};
use super::last_export::LastExport;
use super::memory::Reservation;
use super::traits::{Engine, StepEngine};
use crate::life::board::Board;
use crate::life::cells::{Cells, LEAF_SIDE, occupied_columns};
use crate::life::error::Result;
use crate::life::geometry::{Coord, Point, Rect};
use crate::life::rule::LifeLike;

/// The fewest awake tiles for which a pass uses threads. With fewer, threads cost more than they
/// save.
const PARALLEL_TILES: usize = 192;
/// The fewest tiles in one thread's chunk of a pass. Handing over fewer costs more than stepping
/// them.
const MIN_CHUNK_TILES: usize = 64;
/// The number of chunks of a pass for each thread, so that a thread that finishes early can take
/// work from another.
const CHUNKS_PER_THREAD: usize = 4;
/// The number of tiles that are stepped between checks of the deadline. They take about a tenth of
/// a millisecond, beside which reading the clock costs nothing.
const VISITS_PER_CLOCK_CHECK: usize = 1024;

/// The step engine that holds a board as tiles of bits, and runs them on the vector kernel.
pub struct TileEngine {
    map: TileMap,
    kernel: Kernel,
    layering: Layering,
    strides: Strides,
    /// The top left cell of the tile in column 0 and row 0.
    origin: Point,
    /// The corner of a quadtree leaf in the cells that were loaded. Exported cells line up with it.
    leaf_origin: Point,
    generation: u64,
    /// The last export of each copy of the tiles: the present one first, and then the other.
    exports: [LastExport<TileKey>; 2],
    /// The tiles that the last pass visited.
    visited: Vec<TileIndex>,
    /// The buffers for the chunks of a pass, which are kept so that no pass has to allocate them.
    chunks: Vec<ChunkOutput>,
    /// The search for a repeat, on a bounded board only. HashLife skips ahead on the others.
    cycle_detector: Option<CycleDetector<TileKey>>,
    reservation: Reservation,
}

impl Engine for TileEngine {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn population(&self) -> u128 {
        let tiles = self.map.current.iter().step_by(self.map.depth);
        tiles.map(|tile| u128::from(tile.population())).sum()
    }

    fn layers(&mut self) -> Vec<Cells> {
        let tiles = TileExporter {
            map: &self.map,
            origin: self.origin - self.leaf_origin,
        };
        let layers = self.exports[0].update(&tiles).iter();
        Vec::from_iter(layers.map(|layer| layer.shifted(self.leaf_origin)))
    }

    fn bytes(&self) -> usize {
        self.map.bytes() + self.cycle_detector.as_ref().map_or(0, CycleDetector::bytes)
    }
}

impl StepEngine for TileEngine {
    /// Runs until `target` or the deadline. It stops only between passes, so the board is always a
    /// complete generation.
    fn advance_to(&mut self, target: u64, deadline: &Deadline) -> Result<()> {
        while self.generation < target {
            let has_time = if self.is_worth_threads() {
                // Inside the pool, its threads stay awake from one pass to the next.
                rayon::scope(|_| self.run(target, deadline, true))?
            } else {
                self.run(target, deadline, false)?
            };
            if !has_time {
                break;
            }
        }
        // The last pass may have added tiles. A refusal matters only to the next pass, which asks
        // again.
        let _ = self.reservation.resize(self.bytes());
        Ok(())
    }
}

impl TileEngine {
    /// Loads a board, whose rule has `base` as its [`base_rule`]. Fails if the board is too large
    /// for the reservation.
    pub fn new(
        board: &Board,
        base: LifeLike,
        instructions: Instructions,
        mut reservation: Reservation,
    ) -> Result<Self> {
        let layering = Layering::for_board(board);
        let depth = layering.depth();
        let bytes = (board.occupied().leaf_count() as usize).saturating_mul(bytes_per_leaf(depth));
        reservation.resize(bytes)?;

        let topology = board.rule.topology;
        let corner = board.cells.corner();
        let side = LEAF_SIDE as Coord;
        let leaf_origin = Point::new(corner.x.rem_euclid(side), corner.y.rem_euclid(side));
        // Along a bounded axis, the tiles start at the board's edge.
        let origin = topology.span_bounded_axes(Rect::cell(leaf_origin)).corner();
        // A quarter more leaves space for the first growth without moving every tile.
        let capacity = bytes / bytes_per_tile(depth) * 5 / 4;
        let mut map = TileMap::new(Boundary::new(topology), depth, capacity);
        for (layer, cells) in board.layers().take(depth).enumerate() {
            cells.for_each_leaf(|corner, leaf| {
                convert::import_leaf(&mut map, layer, corner - origin, leaf);
            });
        }
        // The kernel steps a halo as it lies in the window. If a joined edge has turned or mirrored
        // it, and the rule can tell, then the halo is valid for one generation only.
        let is_seamless = base.is_seamless_on(topology);
        Ok(Self {
            map,
            kernel: Kernel::new(base, instructions),
            layering,
            strides: Strides::new(is_seamless),
            origin,
            leaf_origin,
            generation: board.generation,
            exports: Default::default(),
            visited: Vec::new(),
            chunks: Vec::new(),
            cycle_detector: (!topology.is_unbounded())
                .then(|| CycleDetector::new(base.phase_count())),
            reservation,
        })
    }

    /// True if the next pass has enough tiles to be faster on several threads.
    fn is_worth_threads(&self) -> bool {
        let tiles = if self.strides.may_sleep() {
            self.map.awake.count()
        } else {
            self.map.by_key.len()
        };
        tiles >= PARALLEL_TILES && rayon::current_num_threads() > 1
    }

    /// Runs the board toward generation `target`, on several threads if `parallel`. It stops early
    /// if the number of awake tiles calls for the other choice of `parallel`. Returns false if the
    /// deadline has passed.
    fn run(&mut self, target: u64, deadline: &Deadline, parallel: bool) -> Result<bool> {
        let mut visits = 0;
        while self.generation < target {
            if self.bytes() != self.reservation.bytes() {
                self.reservation.resize(self.bytes())?;
            }
            self.run_pass(target - self.generation, parallel);
            self.skip_cycles(target);

            // A pass that visits nothing still takes time.
            visits += self.visited.len() + 1;
            if visits >= VISITS_PER_CLOCK_CHECK {
                visits = 0;
                if deadline.has_passed()? {
                    return Ok(false);
                }
                if self.is_worth_threads() != parallel {
                    break;
                }
            }
        }
        Ok(true)
    }

    /// Skips as many whole periods as come before `target`, if the board is known to repeat.
    fn skip_cycles(&mut self, target: u64) {
        let mut period = None;
        if let Some(detector) = &mut self.cycle_detector {
            detector.observe(self.generation, &self.map, self.map.keys_of(&self.visited));
            period = detector.period_multiple();
        }
        if self.visited.is_empty() {
            period = Some(self.strides.sleeping_period());
        }
        if let Some(period) = period {
            self.generation += (target - self.generation) / period * period;
        }
    }

    /// Steps every awake tile by some of the `remaining` generations, and wakes those that can see
    /// a change.
    fn run_pass(&mut self, remaining: u64, parallel: bool) {
        let tiles = TileCounts {
            all: self.map.by_key.len() as u64,
            awake: self.map.awake.count() as u64,
        };
        let stride = self.strides.start_pass(remaining, tiles);
        if !self.strides.may_sleep() {
            self.wake_all();
        }
        self.map.awake.drain_into(&mut self.visited);
        let chunk_count = if parallel {
            let most = CHUNKS_PER_THREAD * rayon::current_num_threads();
            (self.visited.len() / MIN_CHUNK_TILES).clamp(1, most)
        } else {
            1
        };
        if self.chunks.len() < chunk_count {
            self.chunks.resize_with(chunk_count, ChunkOutput::default);
        }
        let chunks = &mut self.chunks[..chunk_count];

        // The older copies are taken out of the map, so that they can be written while it is read.
        let mut results = std::mem::take(&mut self.map.previous);
        let pass = Pass {
            map: &self.map,
            steps: self.kernel.steps(self.generation, stride),
            layering: self.layering,
        };
        pass.run(Visits {
            tiles: &self.visited,
            chunks,
            results: &mut results,
            first: 0,
        });
        self.map.previous = std::mem::replace(&mut self.map.current, results);
        self.exports.reverse();
        self.exports[0].record_changes(self.map.keys_of(&self.visited), self.map.by_key.len());
        ChunkOutput::apply_all(chunks, &mut self.map);
        self.generation += stride;
        self.strides.finish_pass(self.visited.len());
    }

    /// Wakes every tile, and creates those that live cells could spread to.
    fn wake_all(&mut self) {
        // The order decides where new tiles are stored, and neighbours should be stored together.
        self.visited.clear();
        self.visited.extend(self.map.by_key.values());
        self.visited.sort_unstable();
        for &index in &self.visited {
            let neighbours = tiles_in_reach(&self.map.layers(index)[0]);
            self.map.wake_neighbours(index, neighbours | CENTRE_TILE);
        }
    }
}

/// Returns the memory that the area of one quadtree leaf takes as tiles of `depth` layers.
pub const fn bytes_per_leaf(depth: usize) -> usize {
    bytes_per_tile(depth) * LEAF_SIDE.pow(2) / TILE_SIDE.pow(2)
}

/// Returns which of the nine tiles round and including `tile` have some of its live cells in their
/// windows.
fn tiles_in_reach(tile: &Tile) -> TileMask {
    let row_bands = [
        occupied_columns(&tile.0[..HALO]),
        occupied_columns(&tile.0),
        occupied_columns(&tile.0[TILE_SIDE - HALO..]),
    ];
    let mut tiles = 0;
    for direction in 0..9 {
        let cells = row_bands[direction / 3] & COLUMN_BANDS[direction % 3];
        tiles |= TileMask::from(cells != 0) << direction;
    }
    tiles
}
