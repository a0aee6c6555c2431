//! Stores the tiles of a board, with the links between neighbours and the set of those awake.

use std::ops::Range;

use bytemuck::{Zeroable, cast_slice};
use foldhash::HashMap;

use super::awake::AwakeSet;
use super::boundary::{Boundary, BoundaryPlan, BoundarySource};
use super::key::{EMPTY_TILE, TileIndex, TileKey, opposite};
use crate::life::cells::set_bits;
use crate::life::engine::cycle_detector::TiledBoard;
use crate::life::engine::kernel::{Tile, TileMask};

/// A generous estimate of the bytes that a tile takes in the hash table, which is never full, and
/// in the lists of indices.
const BOOKKEEPING_BYTES: usize = 4 * size_of::<TileKey>();

/// Returns all the memory that one tile of `depth` layers takes, both copies of its cells included.
pub const fn bytes_per_tile(depth: usize) -> usize {
    2 * depth * size_of::<Tile>() + size_of::<Links>() + BOOKKEEPING_BYTES
}

/// The position of a tile and the indices of its neighbours, so that the tile engine needs no hash
/// look-up to step it.
pub struct Links {
    /// The nine tiles round this one, itself included, in reading order.
    pub neighbours: [TileIndex; 9],
    /// The tile's own position on the board.
    pub key: TileKey,
    /// The plan for the tile's window, which is used in place of `neighbours` at the edge of a
    /// bounded board.
    pub boundary: Option<Box<BoundaryPlan>>,
}

/// All the tiles of a board. A [`TileIndex`] selects a tile in `current`, `previous` and `links`
/// alike.
pub struct TileMap {
    /// The number of layers in a tile. They follow one another in `current` and in `previous`.
    pub depth: usize,
    /// The cells of each tile in the present generation.
    pub current: Vec<Tile>,
    /// The cells of each tile as they were one pass ago.
    pub previous: Vec<Tile>,
    /// The position and neighbours of each tile.
    pub links: Vec<Links>,
    /// The index of each tile that is in use.
    pub by_key: HashMap<TileKey, TileIndex>,
    /// The tiles to visit in the next pass.
    pub awake: AwakeSet,
    /// The indices of freed tiles, which are used again before the arrays grow.
    free: Vec<TileIndex>,
    boundary: Boundary,
}

impl TileMap {
    /// Creates an empty map, with memory set aside for `capacity` tiles.
    pub fn new(boundary: Boundary, depth: usize, capacity: usize) -> Self {
        let mut map = Self {
            depth,
            current: Vec::with_capacity(capacity * depth),
            previous: Vec::with_capacity(capacity * depth),
            links: Vec::with_capacity(capacity),
            by_key: HashMap::default(),
            awake: AwakeSet::default(),
            free: Vec::new(),
            boundary,
        };
        // The first tile is `EMPTY_TILE`.
        map.push_empty();
        map
    }

    /// Appends an empty, unlinked tile to the arrays, and returns its index.
    fn push_empty(&mut self) -> TileIndex {
        let index = self.links.len() as TileIndex;
        let end = self.layer_range(index).end;
        self.current.resize(end, Tile::zeroed());
        self.previous.resize(end, Tile::zeroed());
        self.links.push(Links {
            neighbours: [EMPTY_TILE; 9],
            key: TileKey::UNUSED,
            boundary: None,
        });
        self.awake.resize(self.links.len());
        index
    }

    /// Returns the bytes of memory that the map holds, including freed tiles.
    pub fn bytes(&self) -> usize {
        self.links.len() * bytes_per_tile(self.depth)
    }

    /// Returns where a tile's layers lie in `current` and in `previous`.
    #[inline]
    pub fn layer_range(&self, index: TileIndex) -> Range<usize> {
        let first = index as usize * self.depth;
        first..first + self.depth
    }

    /// Returns the present layers of the tile at `index`.
    #[inline]
    pub fn layers(&self, index: TileIndex) -> &[Tile] {
        &self.current[self.layer_range(index)]
    }

    /// Yields the key of each of these tiles.
    pub fn keys_of(&self, tiles: &[TileIndex]) -> impl ExactSizeIterator<Item = TileKey> {
        tiles.iter().map(|&index| self.links[index as usize].key)
    }

    /// Returns the index of the tile at `key`, or [`EMPTY_TILE`] if there is none.
    pub fn find(&self, key: TileKey) -> TileIndex {
        self.by_key.get(&key).copied().unwrap_or(EMPTY_TILE)
    }

    /// Returns the index of a tile that is needed to step another at a bounded board's edge, or
    /// [`EMPTY_TILE`] if it does not exist. No hash look-up is needed if the index that `source`
    /// remembers is still valid.
    #[inline]
    pub fn locate(&self, source: &BoundarySource) -> TileIndex {
        if self.is_cached_index_valid(source) {
            source.index
        } else {
            self.find(source.key)
        }
    }

    /// True if the tile index that `source` remembers is still that of the tile at its position.
    /// The tile may have been freed since, and its index used again.
    fn is_cached_index_valid(&self, source: &BoundarySource) -> bool {
        self.links[source.index as usize].key == source.key
    }

    /// Returns the index of the tile at `key`, which is created and linked if there is none.
    pub fn find_or_create(&mut self, key: TileKey) -> TileIndex {
        if let Some(&index) = self.by_key.get(&key) {
            return index;
        }
        let index = self.free.pop().unwrap_or_else(|| self.push_empty());
        self.by_key.insert(key, index);
        let neighbours = std::array::from_fn(|direction| self.find(key.neighbour(direction)));
        self.links[index as usize] = Links {
            neighbours,
            key,
            boundary: self.boundary.plan(key),
        };
        self.link_neighbours(neighbours, index);
        index
    }

    /// Makes each of the nine `neighbours` of a position record `middle` as the index of the tile
    /// there. This is done when that tile is created or freed.
    fn link_neighbours(&mut self, neighbours: [TileIndex; 9], middle: TileIndex) {
        for (direction, index) in neighbours.into_iter().enumerate() {
            self.links[index as usize].neighbours[opposite(direction)] = middle;
        }
    }

    /// Frees the tile at `index` unless it is awake. Both of its copies must be empty.
    pub fn free_unless_awake(&mut self, index: TileIndex) {
        debug_assert!(index != EMPTY_TILE, "the stand-in tile is never freed");
        debug_assert!(
            self.layers(index).iter().all(Tile::is_empty),
            "freeing would lose cells"
        );
        if self.awake.contains(index) {
            return;
        }
        let at = index as usize;
        self.by_key.remove(&self.links[at].key);
        self.links[at].key = TileKey::UNUSED;
        self.link_neighbours(self.links[at].neighbours, EMPTY_TILE);
        self.free.push(index);
    }

    /// Wakes the tiles that the mask `tiles` selects round the one at `index`, and creates those
    /// that are missing.
    #[inline]
    pub fn wake_neighbours(&mut self, index: TileIndex, tiles: TileMask) {
        // The plan is taken out meanwhile, because creating a tile can move the array that holds
        // it.
        if let Some(mut plan) = self.links[index as usize].boundary.take() {
            self.wake_sources(&mut plan, tiles);
            self.links[index as usize].boundary = Some(plan);
            return;
        }
        for direction in set_bits(tiles.into()) {
            let links = &self.links[index as usize];
            let neighbour = match links.neighbours[direction] {
                EMPTY_TILE => self.find_or_create(links.key.neighbour(direction)),
                present => present,
            };
            self.awake.insert(neighbour);
        }
    }

    /// Wakes the tiles that a change on these `sides` of a tile at the board's edge can affect, and
    /// creates those that are missing. `plan` lists that tile's neighbours, including those across
    /// joined edges.
    #[inline]
    fn wake_sources(&mut self, plan: &mut BoundaryPlan, sides: TileMask) {
        for source in &mut plan.sources {
            if source.side & sides == 0 {
                continue;
            }
            if !self.is_cached_index_valid(source) {
                source.index = self.find_or_create(source.key);
            }
            self.awake.insert(source.index);
        }
    }
}

impl TiledBoard for TileMap {
    type Key = TileKey;

    fn keys(&self) -> impl Iterator<Item = TileKey> {
        self.by_key.keys().copied()
    }

    fn contents(&self, key: TileKey) -> Option<&[u8]> {
        let layers = self.layers(self.find(key));
        (!layers.iter().all(Tile::is_empty)).then(|| cast_slice(layers))
    }
}
