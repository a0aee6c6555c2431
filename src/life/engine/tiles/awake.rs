//! The set of tiles that the next pass has to visit.

use super::key::TileIndex;

const WORD_BITS: u32 = u64::BITS;

/// A bit for each tile, with a list of the words that are not zero. A pass over a board that is
/// nearly all asleep then costs by the tiles that are awake, and not by the size of the board.
#[derive(Default)]
pub struct AwakeSet {
    words: Vec<u64>,
    occupied_words: Vec<u32>,
}

impl AwakeSet {
    /// Makes room for every index below `tiles`.
    pub fn cover(&mut self, tiles: usize) {
        self.words.resize(tiles.div_ceil(WORD_BITS as usize), 0);
    }

    /// Whether the tile is awake.
    #[inline]
    pub fn contains(&self, index: TileIndex) -> bool {
        self.words[(index / WORD_BITS) as usize] >> (index % WORD_BITS) & 1 != 0
    }

    /// Wakes the tile.
    #[inline]
    pub fn insert(&mut self, index: TileIndex) {
        let word = &mut self.words[(index / WORD_BITS) as usize];
        if *word == 0 {
            self.occupied_words.push(index / WORD_BITS);
        }
        *word |= 1 << (index % WORD_BITS);
    }

    /// Moves the awake tiles into `list`, in order, and leaves none awake.
    pub fn drain_into(&mut self, list: &mut Vec<TileIndex>) {
        list.clear();
        self.occupied_words.sort_unstable();
        for word in self.occupied_words.drain(..) {
            let mut bits = std::mem::take(&mut self.words[word as usize]);
            while bits != 0 {
                list.push(WORD_BITS * word + bits.trailing_zeros());
                bits &= bits - 1;
            }
        }
    }

    /// The number of awake tiles.
    pub fn count(&self) -> usize {
        self.occupied_words
            .iter()
            .map(|&word| self.words[word as usize].count_ones() as usize)
            .sum()
    }
}
