//! The engine for chaos: sparse 48x48 tiles, stepped up to 8 generations a visit.
//!
//! Each tile has two copies, and a pass reads one and overwrites the other, which held the state of
//! two passes ago. Where nothing near a tile differs from two passes ago, the copy that is about
//! to be written is already right, and the tile sleeps. At full stride that covers every period
//! that divides 16. A visit writes only its own tile, so threads need no locks and cannot change the result.

mod laps;
mod rim;
mod store;

use laps::Laps;
use rim::Rim;
use store::{BYTES_PER_TILE, SELF, TileIndex, TileMap};

use super::backend::{Backend, Deadline};
use super::budget::Claim;
use super::kernel::{Around, HALO, INTERIOR, Instructions, Kernel, Steps, TILE, Tile, prefetch};
use crate::life::board::Board;
use crate::life::cells::{Builder, Cells, LEAF_SIDE};
use crate::life::error::Result;
use crate::life::geometry::{Coord, Point, Rect};

const FULL_STRIDE: u64 = HALO as u64;
/// With fewer awake tiles than this, threads cost more than they save.
const PARALLEL_TILES: usize = 192;
/// The least that one thread takes on.
const SHARE: usize = 64;
/// With more tiles than this, each is fetched into the cache a few visits before its own.
const CACHED_TILES: usize = 4096;
const LOOK_AHEAD: usize = 3;

pub struct TileEngine {
    store: TileMap,
    kernel: Kernel,
    /// The top left cell of tile (0, 0).
    origin: Point,
    /// The corner of a leaf in the cells that came in. Those that go out line up with it.
    leaf_origin: Point,
    generation: u64,
    stride: u64,
    /// How many passes have had this stride. Sleep needs two to compare.
    passes: u64,
    visiting: Vec<TileIndex>,
    changes: Vec<Around>,
    laps: Option<Laps>,
    claim: Claim,
}

impl Backend for TileEngine {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn bytes(&self) -> usize {
        self.store.bytes()
    }

    fn population(&self) -> u128 {
        self.store
            .now
            .iter()
            .map(|tile| u128::from(tile.0.iter().map(|row| row.count_ones()).sum::<u32>()))
            .sum()
    }

    fn cells(&self) -> Cells {
        let mut builder = Builder::default();
        for (links, tile) in self
            .store
            .links
            .iter()
            .zip(&self.store.now)
            .filter(|(_, tile)| tile.0 != [0; TILE])
        {
            let corner = Point::new(
                Coord::from(links.key.0) * TILE as Coord,
                Coord::from(links.key.1) * TILE as Coord,
            );
            builder.add_rows(
                corner + self.origin - self.leaf_origin - Point::new(HALO as Coord, 0),
                &tile.0,
            );
        }
        builder.finish().shifted(self.leaf_origin)
    }
}

impl TileEngine {
    pub const BYTES_PER_LEAF: usize = BYTES_PER_TILE * LEAF_SIDE.pow(2) / TILE.pow(2);

    /// Roughly what these cells would take.
    pub fn bytes_for(cells: &Cells) -> usize {
        (cells.leaves() as usize).saturating_mul(Self::BYTES_PER_LEAF)
    }

    pub fn new(board: &Board, instructions: Instructions, mut claim: Claim) -> Result<Self> {
        let bytes = Self::bytes_for(&board.cells);
        claim.resize(bytes)?;
        let leaf_origin = board.cells.root().2;
        let leaf_origin = Point::new(leaf_origin.x & 63, leaf_origin.y & 63);
        let origin = board.rule.topology.limit(Rect::cell(leaf_origin)).corner();
        let mut store = TileMap::new(
            Rim::new(board.rule.topology),
            bytes / BYTES_PER_TILE * 5 / 4,
        );
        board
            .cells
            .for_each_leaf(|corner, rows| add_rows(&mut store, corner - origin, rows));
        Ok(Self {
            store,
            kernel: Kernel::new(&board.rule, instructions),
            origin,
            leaf_origin,
            generation: board.generation,
            stride: 0,
            passes: 0,
            visiting: Vec::new(),
            changes: Vec::new(),
            laps: (!board.rule.topology.is_open()).then(|| Laps::new(board.generation)),
            claim,
        })
    }

    /// Runs until `target` or the deadline. It stops only between passes, so the board stays whole.
    pub fn advance_to(&mut self, target: u64, deadline: &Deadline) -> Result<()> {
        while self.generation < target {
            let go_on = if self.is_busy() {
                // Inside the pool its threads stay awake from one pass to the next.
                rayon::scope(|_| self.run(target, deadline, true))?
            } else {
                self.run(target, deadline, false)?
            };
            if !go_on {
                break;
            }
        }
        // The last pass may have added tiles. A refusal matters only to the next, which asks again.
        let _ = self.claim.resize(self.bytes());
        Ok(())
    }

    fn is_busy(&self) -> bool {
        let tiles = if self.passes < 2 {
            self.store.by_key.len()
        } else {
            self.store.awake_count()
        };
        tiles >= PARALLEL_TILES && rayon::current_num_threads() > 1
    }

    /// Runs for as long as `parallel` suits the work, and tells whether time is left.
    fn run(&mut self, target: u64, deadline: &Deadline, parallel: bool) -> Result<bool> {
        let mut visits = 0;
        while self.generation < target {
            if self.bytes() != self.claim.bytes() {
                self.claim.resize(self.bytes())?;
            }
            self.pass(FULL_STRIDE.min(target - self.generation), parallel);
            self.laps
                .iter_mut()
                .for_each(|laps| laps.observe(self.generation, &self.store, &self.visiting));
            let lap = if self.visiting.is_empty() {
                Some(2 * self.stride)
            } else {
                self.laps.as_ref().and_then(|laps| laps.length)
            };
            if let Some(lap) = lap {
                self.generation += (target - self.generation) / lap * lap;
            }
            visits += self.visiting.len() + 1;
            if visits >= 1024 {
                visits = 0;
                let passed = deadline.has_passed()?;
                if passed || self.is_busy() != parallel {
                    return Ok(!passed);
                }
            }
        }
        Ok(true)
    }

    fn pass(&mut self, stride: u64, parallel: bool) {
        if stride != self.stride {
            (self.stride, self.passes) = (stride, 0);
        }
        if self.passes < 2 {
            self.wake_all();
        }
        self.store.take_awake(&mut self.visiting);
        self.changes.resize(self.visiting.len(), 0);

        let mut results = std::mem::take(&mut self.store.before);
        let pass = Pass {
            store: &self.store,
            steps: self.kernel.steps(self.generation, stride),
            parallel,
        };
        pass.visit(&self.visiting, &mut self.changes, &mut results, 0);
        self.store.before = std::mem::replace(&mut self.store.now, results);

        let visits = || {
            self.visiting
                .iter()
                .copied()
                .zip(self.changes.iter().copied())
        };
        visits().for_each(|(index, seen_by)| self.store.wake_around(index, seen_by));
        visits()
            .filter(|&(_, seen_by)| seen_by == 0)
            .for_each(|(index, _)| self.store.free_if_idle(index));
        self.generation += stride;
        self.passes += 1;
    }

    fn wake_all(&mut self) {
        self.visiting.clear();
        self.visiting.extend(self.store.by_key.values());
        self.visiting.sort_unstable();
        for &index in &self.visiting {
            let reach = reach(&self.store.now[index as usize]);
            self.store.wake_around(index, reach | 1 << SELF);
        }
    }
}

/// The tiles round this one that have some of its live cells in their windows.
fn reach(tile: &Tile) -> Around {
    let edge = ((1 << HALO) - 1) << HALO;
    let bands = [&tile.0[..HALO], &tile.0, &tile.0[TILE - HALO..]]
        .map(|rows| rows.iter().fold(0, |all, row| all | row));
    let masks = [edge, INTERIOR, edge << (TILE - HALO)];
    (0..9)
        .map(|direction| {
            Around::from(bands[direction / 3] & masks[direction % 3] != 0) << direction
        })
        .sum()
}

/// Adds a 64-cell-wide strip whose top left is `corner` cells from the origin.
fn add_rows(store: &mut TileMap, corner: Point, mut rows: &[u64]) {
    let split = |at: Coord| {
        (
            at.div_euclid(TILE as Coord) as i64,
            at.rem_euclid(TILE as Coord) as usize,
        )
    };
    let ((first_column, offset), (mut band, mut first_row)) = (split(corner.x), split(corner.y));
    while !rows.is_empty() {
        let (part, rest) = rows.split_at(rows.len().min(TILE - first_row));
        let columns = part.iter().fold(0, |all, row| all | row);
        for tile in 0..(offset + LEAF_SIDE).div_ceil(TILE) {
            let shift = (offset + HALO) as i32 - (tile * TILE) as i32;
            let place =
                |row: u64| (row << shift.max(0)).unbounded_shr((-shift).max(0) as u32) & INTERIOR;
            if place(columns) != 0 {
                let index = store.obtain((first_column + tile as i64, band));
                store.now[index as usize].0[first_row..]
                    .iter_mut()
                    .zip(part)
                    .for_each(|(to, &row)| *to |= place(row));
            }
        }
        (rows, band, first_row) = (rest, band + 1, 0);
    }
}

#[derive(Clone, Copy)]
struct Pass<'a> {
    store: &'a TileMap,
    steps: Steps<'a>,
    parallel: bool,
}

impl Pass<'_> {
    /// `tiles` is in order, so halving it also halves `results`, which starts at tile `first`.
    fn visit(
        self,
        tiles: &[TileIndex],
        changes: &mut [Around],
        results: &mut [Tile],
        first: usize,
    ) {
        if self.parallel && tiles.len() >= 2 * SHARE {
            let (tiles, later_tiles) = tiles.split_at(tiles.len() / 2);
            let (changes, later_changes) = changes.split_at_mut(tiles.len());
            let later_first = later_tiles[0] as usize;
            let (results, later_results) = results.split_at_mut(later_first - first);
            rayon::join(
                || self.visit(tiles, changes, results, first),
                || self.visit(later_tiles, later_changes, later_results, later_first),
            );
            return;
        }
        let TileMap { now, links, .. } = self.store;
        for (place, (&index, seen_by)) in tiles.iter().zip(changes).enumerate() {
            if let Some(&soon) = tiles
                .get(place + LOOK_AHEAD)
                .filter(|_| now.len() > CACHED_TILES)
            {
                prefetch(&results[soon as usize - first]);
                // Tiles are in Z order, so those to the east and south are the ones not seen yet.
                let around = &links[soon as usize].around;
                [SELF + 1, SELF + 3, SELF + 4]
                    .into_iter()
                    .for_each(|direction| prefetch(&now[around[direction] as usize]));
                tiles
                    .get(place + 2 * LOOK_AHEAD)
                    .into_iter()
                    .for_each(|&later| prefetch(&links[later as usize]));
            }
            let (links, result) = (&links[index as usize], &mut results[index as usize - first]);
            *seen_by = match &links.rim {
                None => self.steps.tile(now, &links.around, result),
                Some(plan) => plan.step(self.steps, |source| self.store.tile_of(source), result),
            };
        }
    }
}
