//! The nodes of the immutable quadtree.

use std::sync::Arc;

use crate::life::geometry::{Coord, Point, Rect};

/// A node of level `k` is a square of side `2^k`.
pub const LEAF_LEVEL: u32 = 6;
pub const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// Bit `x` of word `y` is the cell `(x, y)`.
pub type Bitmap = [u64; LEAF_SIDE];

/// Tells nodes apart by address, for as long as they live. 0 is empty space.
pub type NodeId = usize;

#[derive(Debug)]
pub struct Leaf {
    pub rows: Bitmap,
    /// The population of each 16x16 block, row by row, so that drawing from afar need not count bits.
    pub(super) blocks: [u16; 16],
    /// Left, top, right and bottom of the live cells.
    bounds: [u8; 4],
}

impl Leaf {
    pub(super) const BLANK: Self = Self {
        rows: [0; LEAF_SIDE],
        blocks: [0; 16],
        bounds: [0; 4],
    };

    /// Brings the summaries up to date with `rows`, and tells whether any cell is alive.
    pub(super) fn summarise(&mut self) -> bool {
        let Some(top) = self.rows.iter().position(|&row| row != 0) else {
            return false;
        };
        let bottom = self.rows.iter().rposition(|&row| row != 0).unwrap_or(top) + 1;
        let columns = self.rows.iter().fold(0, |all, row| all | row);
        self.bounds = [
            columns.trailing_zeros() as u8,
            top as u8,
            64 - columns.leading_zeros() as u8,
            bottom as u8,
        ];
        for band in top / 16..bottom.div_ceil(16) {
            const EVEN_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
            let bytes: u64 = self.rows[16 * band..][..16]
                .iter()
                .map(|&row| bits_per_byte(row))
                .sum();
            let pairs = (bytes & EVEN_BYTES) + (bytes >> 8 & EVEN_BYTES);
            for column in 0..4 {
                self.blocks[4 * band + column] = (pairs >> (16 * column)) as u16;
            }
        }
        true
    }
}

/// Each byte of the result is the number of set bits in that byte of `word`.
pub(super) fn bits_per_byte(word: u64) -> u64 {
    let pairs = word - (word >> 1 & 0x5555_5555_5555_5555);
    let nibbles = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
    (nibbles + (nibbles >> 4)) & 0x0f0f_0f0f_0f0f_0f0f
}

#[derive(Debug)]
pub struct Branch {
    /// North-west, north-east, south-west, south-east.
    pub children: [Tree; 4],
    population: u128,
    leaves: u64,
    bounds: Rect,
}

/// A leaf or branch always holds at least one live cell.
#[derive(Clone, Debug, Default)]
pub enum Tree {
    #[default]
    Empty,
    Leaf(Arc<Leaf>),
    Branch(Arc<Branch>),
}

static NO_CHILDREN: [Tree; 4] = [const { Tree::Empty }; 4];

/// Where a child of a node of `level` starts, from that node's corner.
pub fn child_offset(level: u32, quadrant: usize) -> Point {
    Point::new(
        ((quadrant & 1) as Coord) << (level - 1),
        ((quadrant >> 1) as Coord) << (level - 1),
    )
}

impl Tree {
    /// Each includes the reference counts and the allocator's header.
    pub const LEAF_BYTES: usize = size_of::<Leaf>() + 24;
    pub const BRANCH_BYTES: usize = size_of::<Branch>() + 32;

    pub fn leaf(rows: Bitmap) -> Self {
        let mut leaf = Leaf {
            rows,
            ..Leaf::BLANK
        };
        if leaf.summarise() {
            Self::Leaf(Arc::new(leaf))
        } else {
            Self::Empty
        }
    }

    pub fn branch(level: u32, children: [Self; 4]) -> Self {
        let placed = |(quadrant, child): (usize, &Self)| {
            Some(child.bounds()?.shifted(child_offset(level, quadrant)))
        };
        let Some(bounds) = children
            .iter()
            .enumerate()
            .filter_map(placed)
            .reduce(Rect::union)
        else {
            return Self::Empty;
        };
        let population = children
            .iter()
            .map(Self::population)
            .fold(0, u128::saturating_add);
        let leaves = children
            .iter()
            .map(Self::leaves)
            .fold(0, u64::saturating_add);
        Self::Branch(Arc::new(Branch {
            children,
            population,
            leaves,
            bounds,
        }))
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    pub fn id(&self) -> NodeId {
        match self {
            Self::Empty => 0,
            Self::Leaf(leaf) => Arc::as_ptr(leaf).addr(),
            Self::Branch(branch) => Arc::as_ptr(branch).addr(),
        }
    }

    /// Whether a walk could meet this node twice, which makes a result worth remembering.
    pub fn is_shared(&self) -> bool {
        match self {
            Self::Empty => false,
            Self::Leaf(leaf) => Arc::strong_count(leaf) > 1,
            Self::Branch(branch) => Arc::strong_count(branch) > 1,
        }
    }

    pub fn population(&self) -> u128 {
        match self {
            Self::Empty => 0,
            Self::Leaf(leaf) => leaf.blocks.iter().sum::<u16>().into(),
            Self::Branch(branch) => branch.population,
        }
    }

    /// How many leaves there would be if none were shared.
    pub fn leaves(&self) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Leaf(_) => 1,
            Self::Branch(branch) => branch.leaves,
        }
    }

    /// The box round the live cells, from the node's corner.
    pub fn bounds(&self) -> Option<Rect> {
        match self {
            Self::Empty => None,
            Self::Leaf(leaf) => {
                let [left, top, right, bottom] = leaf.bounds.map(Coord::from);
                Some(Rect {
                    left,
                    top,
                    right,
                    bottom,
                })
            }
            Self::Branch(branch) => Some(branch.bounds),
        }
    }

    /// The memory of this node alone.
    pub fn own_bytes(&self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Leaf(_) => Self::LEAF_BYTES,
            Self::Branch(_) => Self::BRANCH_BYTES,
        }
    }

    /// All empty, unless this is a branch.
    pub fn children(&self) -> &[Self; 4] {
        if let Self::Branch(branch) = self {
            &branch.children
        } else {
            &NO_CHILDREN
        }
    }

    /// All dead, unless this is a leaf.
    pub fn rows(&self) -> &Bitmap {
        if let Self::Leaf(leaf) = self {
            &leaf.rows
        } else {
            &[0; LEAF_SIDE]
        }
    }
}
