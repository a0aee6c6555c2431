//! Notices when a bounded board has come round again, so that whole laps can be skipped.
//!
//! HashLife cannot run such a board, and this is what takes it to a distant generation instead.
//! It is Brent's method: compare with one remembered board, the landmark, and replace that each
//! time the run doubles in length.

use foldhash::HashMap;

use super::key::{TileIndex, TileKey};
use super::map::TileMap;
use crate::life::engine::kernel::Tile;

/// A board with more tiles than this, counting each layer, is not worth a third copy.
const MAX_TILES: usize = 8192;
/// A run of fewer generations than this is not worth a copy either.
const FIRST_LANDMARK: u64 = 1024;

/// The search for a repeat in one run.
pub struct Laps {
    /// The generation at which the run began.
    first: u64,
    landmark: Option<Landmark>,
    length: Option<u64>,
}

/// An earlier board of the run.
struct Landmark {
    generation: u64,
    tiles: HashMap<TileKey, Box<[Tile]>>,
}

impl Laps {
    /// For a run that begins at generation `first`.
    pub fn new(first: u64) -> Self {
        Self {
            first,
            landmark: None,
            length: None,
        }
    }

    /// A multiple of the board's period, once it has been seen to repeat.
    pub fn length(&self) -> Option<u64> {
        self.length
    }

    /// Looks at the board after a pass that `visited` these tiles.
    pub fn observe(&mut self, generation: u64, map: &TileMap, visited: &[TileIndex]) {
        if self.length.is_some() || map.by_key.len() * map.depth > MAX_TILES {
            return;
        }
        let mut next_landmark = FIRST_LANDMARK;
        if let Some(landmark) = &self.landmark {
            let length = generation - landmark.generation;
            // An even length also suits a rule that differs between even and odd generations.
            if length.is_multiple_of(2) && landmark.matches(map, visited) {
                self.length = Some(length);
                return;
            }
            next_landmark = 2 * (landmark.generation - self.first);
        }
        if generation - self.first >= next_landmark {
            self.landmark = Some(Landmark::of(map, generation));
        }
    }
}

impl Landmark {
    fn of(map: &TileMap, generation: u64) -> Self {
        let tiles = map
            .by_key
            .iter()
            .map(|(&key, &index)| (key, map.layers(index).into()))
            .collect();
        Self { generation, tiles }
    }

    fn matches(&self, map: &TileMap, visited: &[TileIndex]) -> bool {
        let is_same = |key: &TileKey| match self.tiles.get(key) {
            Some(then) => **then == *map.tile_at(*key),
            None => map.tile_at(*key).iter().all(Tile::is_empty),
        };
        // The visited tiles are compared first, because a difference is nearly always there.
        let mut visited = visited.iter().map(|&index| &map.links[index as usize].key);
        visited.all(is_same) && map.by_key.keys().all(is_same) && self.tiles.keys().all(is_same)
    }
}
