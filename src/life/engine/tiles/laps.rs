//! Notices when a bounded board has come round again, so that whole laps can be skipped.
//!
//! HashLife cannot run such a board, and this is what takes it to a distant generation instead.
//! It is Brent's method: compare with one remembered board, and replace that each time the run doubles.

use foldhash::HashMap;

use super::store::{TileIndex, TileKey, TileMap};
use crate::life::engine::kernel::Tile;

/// A larger board is not worth a third copy.
const MAX_TILES: usize = 8192;
/// Nor is a shorter run.
const FIRST_LANDMARK: u64 = 1024;

pub struct Laps {
    landmark: HashMap<TileKey, Tile>,
    landmark_generation: Option<u64>,
    first: u64,
    /// A multiple of the period.
    pub length: Option<u64>,
}

impl Laps {
    pub fn new(first: u64) -> Self {
        Self {
            landmark: HashMap::default(),
            landmark_generation: None,
            first,
            length: None,
        }
    }

    /// `visited` is compared first, because a difference is nearly always there.
    pub fn observe(&mut self, generation: u64, store: &TileMap, visited: &[TileIndex]) {
        if self.length.is_some() || store.by_key.len() > MAX_TILES {
            return;
        }
        let rows = |tile: Option<&Tile>| tile.map_or([0; _], |tile| tile.0);
        let now = |key: &TileKey| {
            store
                .by_key
                .get(key)
                .map(|&index| &store.now[index as usize])
        };
        let is_same = |key: &TileKey| rows(now(key)) == rows(self.landmark.get(key));
        let keys = visited
            .iter()
            .map(|&index| &store.links[index as usize].key);
        match self.landmark_generation {
            // An even length also suits a rule that differs between even and odd generations.
            Some(then)
                if (generation - then).is_multiple_of(2)
                    && keys
                        .chain(store.by_key.keys())
                        .chain(self.landmark.keys())
                        .all(is_same) =>
            {
                self.length = Some(generation - then);
            }
            then if generation - self.first
                >= then.map_or(FIRST_LANDMARK, |then| 2 * (then - self.first)) =>
            {
                self.landmark = store
                    .by_key
                    .iter()
                    .map(|(&key, &index)| (key, store.now[index as usize]))
                    .collect();
                self.landmark_generation = Some(generation);
            }
            _ => {}
        }
    }
}
