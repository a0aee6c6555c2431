//! One visit to every awake tile, on one thread or on many.

use super::key::{EAST, SOUTH, SOUTH_EAST, TileIndex};
use super::map::TileMap;
use crate::life::engine::kernel::{Around, Steps, Tile, prefetch};

/// The fewest tiles that one thread takes on. Handing over fewer costs more than stepping them.
const MIN_SHARE: usize = 64;
/// A board with no more tiles than this stays in the processor's cache without help.
const CACHED_TILES: usize = 4096;
/// On a larger board, a tile is fetched this many visits before its own, which is about as long
/// as memory takes to answer.
const PREFETCH_DISTANCE: usize = 3;

/// What all the visits of a pass read.
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    /// The board before the pass.
    pub map: &'a TileMap,
    /// The generations that the pass covers.
    pub steps: Steps<'a>,
    /// Whether the work is shared between threads.
    pub parallel: bool,
}

/// Some of the visits of a pass, with all that they write.
pub struct Visits<'a> {
    /// The tiles to visit, in ascending order.
    pub tiles: &'a [TileIndex],
    /// For each of them, which tiles can see that it changed.
    pub changes: &'a mut [Around],
    /// A range of tiles that includes those of every visit.
    pub results: &'a mut [Tile],
    /// The index of the first tile in `results`.
    pub first: usize,
}

impl Visits<'_> {
    /// The tiles are in order, so halving them also divides `results` in two.
    fn halves(self) -> (Self, Self) {
        let (tiles, later_tiles) = self.tiles.split_at(self.tiles.len() / 2);
        let (changes, later_changes) = self.changes.split_at_mut(tiles.len());
        let later_first = later_tiles[0] as usize;
        let (results, later_results) = self.results.split_at_mut(later_first - self.first);
        let earlier = Self {
            tiles,
            changes,
            results,
            first: self.first,
        };
        let later = Self {
            tiles: later_tiles,
            changes: later_changes,
            results: later_results,
            first: later_first,
        };
        (earlier, later)
    }
}

impl Pass<'_> {
    /// Steps each of the tiles.
    pub fn run(self, visits: Visits) {
        if self.parallel && visits.tiles.len() >= 2 * MIN_SHARE {
            let (earlier, later) = visits.halves();
            rayon::join(|| self.run(earlier), || self.run(later));
            return;
        }
        let Visits {
            tiles,
            changes,
            results,
            first,
        } = visits;
        let is_large = self.map.now.len() > CACHED_TILES;
        for (place, (&index, seen_by)) in tiles.iter().zip(changes).enumerate() {
            if is_large && let Some(&soon) = tiles.get(place + PREFETCH_DISTANCE) {
                prefetch(&results[soon as usize - first]);
                self.prefetch_neighbours(soon);
                // Its links say what else to fetch, so they have to come earlier still.
                if let Some(&later) = tiles.get(place + 2 * PREFETCH_DISTANCE) {
                    prefetch(&self.map.links[later as usize]);
                }
            }
            *seen_by = self.visit(index, &mut results[index as usize - first]);
        }
    }

    /// Tiles are loaded in Z order, so those to the east and south are the ones not seen yet.
    #[inline]
    fn prefetch_neighbours(self, index: TileIndex) {
        let around = &self.map.links[index as usize].around;
        for direction in [EAST, SOUTH, SOUTH_EAST] {
            prefetch(&self.map.now[around[direction] as usize]);
        }
    }

    #[inline]
    fn visit(self, index: TileIndex, result: &mut Tile) -> Around {
        let links = &self.map.links[index as usize];
        match &links.rim {
            None => self.steps.tile(&self.map.now, &links.around, result),
            Some(plan) => plan.step(self.steps, |source| self.map.tile_of(source), result),
        }
    }
}
