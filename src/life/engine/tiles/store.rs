//! Which tiles exist, who their neighbours are, and which are awake.

use bytemuck::Zeroable;
use foldhash::HashMap;

use super::rim::{Rim, RimPlan, RimSource};
use crate::life::engine::kernel::{Around, Tile};

/// A tile's column and row.
pub type TileKey = (i64, i64);
pub type TileIndex = u32;

/// The tile that stands for every missing one. It is always empty.
pub const VOID: TileIndex = 0;
pub const SELF: usize = 4;
/// The key of the void, and of tiles that are free.
const NOWHERE: TileKey = (i64::MIN, i64::MIN);

/// Both copies of a tile's cells, and its bookkeeping.
pub const BYTES_PER_TILE: usize =
    2 * size_of::<Tile>() + size_of::<Links>() + 4 * size_of::<TileKey>();

pub struct Links {
    /// The nine tiles round this one, itself included, in reading order.
    pub around: [TileIndex; 9],
    pub key: TileKey,
    pub rim: Option<Box<RimPlan>>,
}

pub struct TileMap {
    /// The present generation, and the one a pass ago.
    pub now: Vec<Tile>,
    pub before: Vec<Tile>,
    pub links: Vec<Links>,
    pub by_key: HashMap<TileKey, TileIndex>,
    free: Vec<TileIndex>,
    rim: Rim,
    /// A bit for each tile to visit in the next pass, and the words of it that are not zero.
    awake: Vec<u64>,
    awake_words: Vec<u32>,
}

fn neighbour((x, y): TileKey, direction: usize) -> TileKey {
    (x + direction as i64 % 3 - 1, y + direction as i64 / 3 - 1)
}

impl TileMap {
    pub fn new(rim: Rim, capacity: usize) -> Self {
        let mut store = Self {
            now: Vec::with_capacity(capacity),
            before: Vec::with_capacity(capacity),
            links: Vec::with_capacity(capacity),
            by_key: HashMap::default(),
            free: Vec::new(),
            rim,
            awake: Vec::new(),
            awake_words: Vec::new(),
        };
        store.grow();
        store
    }

    fn grow(&mut self) -> TileIndex {
        self.now.push(Tile::zeroed());
        self.before.push(Tile::zeroed());
        self.links.push(Links {
            around: [VOID; 9],
            key: NOWHERE,
            rim: None,
        });
        self.awake.resize(self.links.len().div_ceil(64), 0);
        self.links.len() as TileIndex - 1
    }

    pub fn bytes(&self) -> usize {
        self.links.len() * BYTES_PER_TILE
    }

    pub fn tile_of(&self, source: &RimSource) -> &Tile {
        let is_there = self.links[source.index as usize].key == source.key;
        &self.now[if is_there {
            source.index
        } else {
            *self.by_key.get(&source.key).unwrap_or(&VOID)
        } as usize]
    }

    pub fn obtain(&mut self, key: TileKey) -> TileIndex {
        if let Some(&index) = self.by_key.get(&key) {
            return index;
        }
        let index = self.free.pop().unwrap_or_else(|| self.grow());
        self.by_key.insert(key, index);
        let around = std::array::from_fn(|direction| {
            *self.by_key.get(&neighbour(key, direction)).unwrap_or(&VOID)
        });
        self.links[index as usize] = Links {
            around,
            key,
            rim: self.rim.holds(key).then(|| Box::new(self.rim.plan(key))),
        };
        self.introduce(around, index);
        index
    }

    fn introduce(&mut self, around: [TileIndex; 9], middle: TileIndex) {
        for (direction, index) in around.into_iter().enumerate() {
            self.links[index as usize].around[8 - direction] = middle;
        }
    }

    /// Frees the tile if it is asleep and empty in both generations.
    pub fn free_if_idle(&mut self, index: TileIndex) {
        let at = index as usize;
        let is_empty = |tile: &Tile| tile.0.iter().fold(0, |all, row| all | row) == 0;
        if self.awake[at / 64] >> (at % 64) & 1 == 0
            && is_empty(&self.now[at])
            && is_empty(&self.before[at])
        {
            self.by_key
                .remove(&std::mem::replace(&mut self.links[at].key, NOWHERE));
            self.introduce(self.links[at].around, VOID);
            self.free.push(index);
        }
    }

    #[inline]
    fn wake(&mut self, index: TileIndex) {
        let word = &mut self.awake[index as usize / 64];
        if *word == 0 {
            self.awake_words.push(index / 64);
        }
        *word |= 1 << (index % 64);
    }

    /// Wakes these tiles round the one at `index`, and creates those that are missing.
    #[inline]
    pub fn wake_around(&mut self, index: TileIndex, mut tiles: Around) {
        if tiles != 0
            && let Some(mut plan) = self.links[index as usize].rim.take()
        {
            for source in plan
                .sources
                .iter_mut()
                .filter(|source| source.side & tiles != 0)
            {
                if self.links[source.index as usize].key != source.key {
                    source.index = self.obtain(source.key);
                }
                self.wake(source.index);
            }
            self.links[index as usize].rim = Some(plan);
            return;
        }
        while tiles != 0 {
            let direction = tiles.trailing_zeros() as usize;
            tiles &= tiles - 1;
            let links = &self.links[index as usize];
            let target = match links.around[direction] {
                VOID => self.obtain(neighbour(links.key, direction)),
                present => present,
            };
            self.wake(target);
        }
    }

    /// Moves the awake tiles into `list`, in order, and leaves none awake.
    pub fn take_awake(&mut self, list: &mut Vec<TileIndex>) {
        list.clear();
        self.awake_words.sort_unstable();
        for word in self.awake_words.drain(..) {
            let mut bits = std::mem::take(&mut self.awake[word as usize]);
            while bits != 0 {
                list.push(64 * word + bits.trailing_zeros());
                bits &= bits - 1;
            }
        }
    }

    pub fn awake_count(&self) -> usize {
        self.awake_words
            .iter()
            .map(|&word| self.awake[word as usize].count_ones() as usize)
            .sum()
    }
}
