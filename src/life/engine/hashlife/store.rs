//! HashLife's nodes and leaves, and the collection of those that are no longer needed.

use bytemuck::{Pod, Zeroable, cast, cast_ref};

use super::pool::{Id, Interned, Pool, fold};
use crate::life::engine::budget::Claim;
use crate::life::engine::kernel::Block;
use crate::life::error::{Error, Result};

/// Leaves are 32x32. An id of this level is a leaf's, and any higher one is a node's.
pub const BLOCK_LEVEL: u32 = 5;

/// The most nodes or leaves that may be made between two calls of [`NodeStore::make_room`].
const HEADROOM: usize = 200;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct HashNode {
    pub children: [Id; 4],
    /// The middle of the node after its longest step, and after the last shorter step that was asked for.
    pub results: [Id; 2],
    /// Which step each result is for; 0 if there is none.
    pub steps: [u8; 2],
    pub level: u16,
    padding: u32,
}

impl HashNode {
    #[inline]
    pub fn new(level: u32, children: [Id; 4]) -> Self {
        Self {
            children,
            level: level as u16,
            ..Self::zeroed()
        }
    }
}

const SALT: [u64; 3] = [
    0x9e37_79b9_7f4a_7c15,
    0xd1b5_4a32_d192_ed03,
    0x8cb9_2ba7_2f3d_8dd7,
];

impl Interned for HashNode {
    #[inline]
    fn hash(&self) -> u32 {
        let [north, south]: [u64; 2] = cast(self.children);
        fold(fold(north ^ SALT[0], south ^ SALT[1]), SALT[2]) as u32
    }

    /// The level matters because leaves and nodes are numbered separately.
    #[inline]
    fn same_cells(&self, other: &Self) -> bool {
        self.children == other.children && self.level == other.level
    }
}

impl Interned for Block {
    #[inline]
    fn hash(&self) -> u32 {
        let pairs: &[[u64; 2]; 8] = cast_ref(self);
        let mix = |(place, [one, other]): (u64, &[u64; 2])| {
            fold(one ^ SALT[0].wrapping_mul(2 * place + 1), other ^ SALT[1])
        };
        fold(
            (0..).zip(pairs).map(mix).fold(0, u64::wrapping_add),
            SALT[2],
        ) as u32
    }

    #[inline]
    fn same_cells(&self, other: &Self) -> bool {
        self.0
            .iter()
            .zip(&other.0)
            .fold(0, |differing, (one, other)| differing | (one ^ other))
            == 0
    }
}

pub struct NodeStore {
    pub nodes: Pool<HashNode>,
    pub blocks: Pool<Block>,
    claim: Claim,
}

impl NodeStore {
    pub fn new(mut claim: Claim) -> Result<Self> {
        let nodes = Pool::new().ok_or_else(|| claim.refusal())?;
        let blocks = Pool::new().ok_or_else(|| claim.refusal())?;
        claim.resize(nodes.bytes() + blocks.bytes())?;
        Ok(Self {
            nodes,
            blocks,
            claim,
        })
    }

    pub fn out_of_memory(&self) -> Error {
        self.claim.refusal()
    }

    pub fn bytes(&self) -> usize {
        self.nodes.bytes() + self.blocks.bytes()
    }

    #[inline]
    pub fn children(&self, node: Id) -> [Id; 4] {
        self.nodes.items[node as usize].children
    }

    #[inline]
    pub fn quadrants(&self, blocks: [Id; 4]) -> [&Block; 4] {
        blocks.map(|id| &self.blocks.items[id as usize])
    }

    #[inline]
    pub fn node(&mut self, level: u32, children: [Id; 4]) -> Id {
        let node = HashNode::new(level, children);
        if children == [0; 4] {
            0
        } else {
            self.nodes.intern(&node, node.hash())
        }
    }

    #[inline]
    pub fn block(&mut self, block: &Block) -> Id {
        if block.same_cells(&Block::zeroed()) {
            0
        } else {
            self.blocks.intern(block, block.hash())
        }
    }

    #[inline]
    pub fn is_crowded(&self) -> bool {
        self.nodes.room() < HEADROOM || self.blocks.room() < HEADROOM
    }

    /// Makes room for a board that is being loaded, and tells whether it could.
    pub fn grow_for_board(&mut self) -> bool {
        self.grow(0.0, self.claim.room())
    }

    /// Grows each pool, within `room` bytes in all, until more than `share` of it is free. Tells
    /// whether both got there.
    fn grow(&mut self, share: f64, room: usize) -> bool {
        while self.nodes.free_share(HEADROOM) <= share && self.nodes.grow(&mut self.claim, room) {}
        while self.blocks.free_share(HEADROOM) <= share && self.blocks.grow(&mut self.claim, room) {
        }
        self.free_share() > share
    }

    /// The free share of the fuller pool.
    fn free_share(&self) -> f64 {
        let nodes = self.nodes.free_share(HEADROOM);
        nodes.min(self.blocks.free_share(HEADROOM))
    }

    /// Grows, or failing that frees what cannot be reached from `roots`, each a level and an id.
    #[cold]
    pub fn make_room(&mut self, roots: &[(u32, Id)]) -> Result<()> {
        if self.grow(0.0, self.claim.room_for_cache()) {
            return Ok(());
        }
        // Results are the cache, so they go only if keeping them frees too little.
        self.collect(roots, true);
        if self.free_share() > 0.3 {
            return Ok(());
        }
        self.collect(roots, false);
        // What is left now is needed, so idle simulations have to make way for it.
        if self.grow(0.1, self.claim.room()) {
            return Ok(());
        }
        Err(self.out_of_memory())
    }

    pub fn collect(&mut self, roots: &[(u32, Id)], keep_results: bool) {
        let mut kept = [self.blocks.id_limit(), self.nodes.id_limit()].map(|ids| vec![false; ids]);
        let mut pending = roots.to_vec();
        while let Some((level, id)) = pending.pop() {
            let is_node = level > BLOCK_LEVEL;
            if id == 0
                || std::mem::replace(&mut kept[usize::from(is_node)][id as usize], true)
                || !is_node
            {
                continue;
            }
            let node = &mut self.nodes.items[id as usize];
            if !keep_results {
                (node.results, node.steps) = Default::default();
            }
            pending.extend(
                node.children
                    .iter()
                    .chain(&node.results)
                    .map(|&part| (level - 1, part)),
            );
        }
        self.blocks.sweep(&kept[0]);
        self.nodes.sweep(&kept[1]);
    }
}
