//! The engine for regularity: Bill Gosper's HashLife.
//!
//! Equal squares are one node, and a node remembers what its middle half becomes. A square of side
//! `2^k` decides its middle for `2^(k-2)` generations: nine overlapping half-size squares go half
//! the way, and four squares made from their results go the rest. The recursion ends at 64x64,
//! where the vector kernel takes about as long as one cache miss.
//!
//! The recursion has one call per level at any time, so the ids that it holds fit in one frame per
//! level. That is all the collector needs in order to run in the middle of a step.

mod convert;
mod pool;
mod slab;
mod store;

use std::array::from_fn;

use foldhash::HashMap;
use pool::{Id, Interned};
use store::{BLOCK_LEVEL, HashNode, NodeStore};

use super::backend::{Backend, Deadline};
use super::budget::Claim;
use super::kernel::{Block, Instructions, Kernel};
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::error::{Error, Result};
use crate::life::geometry::Point;
use crate::life::rule::Rule;

const BASE_LEVEL: u32 = BLOCK_LEVEL + 1;
/// High enough that the root's corner moves by whole 64x64 leaves.
const MIN_ROOT_LEVEL: u32 = 8;
const LEVELS: usize = 80;

/// The ids that a call on a node of one level holds: its squares, and their results.
#[derive(Clone, Copy, Default)]
struct Frame {
    squares: [Id; 9],
    results: [Id; 9],
}

/// Why a step stopped. What it had worked out stays in the cache.
enum Halt {
    OutOfTime,
    Failed(Box<Error>),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(Box::new(error))
    }
}

pub struct HashLife {
    store: NodeStore,
    rule: Rule,
    kernel: Kernel,
    root: Id,
    level: u32,
    corner: Point,
    generation: u64,
    frames: [Frame; LEVELS],
    /// The step under way is `2^exponent` generations.
    exponent: u32,
    /// Names that step in the nodes that it takes less than their longest.
    short_step: u8,
    until_clock_check: u32,
}

impl Backend for HashLife {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn bytes(&self) -> usize {
        self.store.bytes()
    }

    fn population(&self) -> u128 {
        self.store
            .population(self.root, self.level, &mut HashMap::default())
    }

    fn cells(&self) -> Cells {
        Cells::from_tree(
            self.store
                .export(self.root, self.level, &mut HashMap::default()),
            self.level,
            self.corner,
        )
    }
}

impl HashLife {
    pub fn new(rule: Rule, instructions: Instructions, claim: Claim) -> Result<Self> {
        Ok(Self {
            store: NodeStore::new(claim)?,
            rule,
            kernel: Kernel::new(&rule, instructions),
            root: 0,
            level: MIN_ROOT_LEVEL,
            corner: Point::ORIGIN,
            generation: 0,
            frames: [Frame::default(); LEVELS],
            exponent: 0,
            short_step: 0,
            until_clock_check: 0,
        })
    }

    /// Takes a board under the same rule, and keeps the cache if there is room.
    pub fn load(&mut self, board: &Board, control: &Control) -> Result<()> {
        let (_, level, corner) = board.cells.root();
        let level = level.max(MIN_ROOT_LEVEL);
        let tree = board.cells.square(corner, level);
        self.frames = [Frame::default(); LEVELS];
        self.root = self
            .store
            .import(&tree, level, &mut HashMap::default(), control)
            .or_else(|_| {
                control.check()?;
                self.store.collect(&[], false);
                self.store
                    .import(&tree, level, &mut HashMap::default(), control)
            })?;
        (self.level, self.corner, self.generation) = (level, corner, board.generation);
        Ok(())
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The longest step toward `target`, up to `limit`, that leaves no small steps for the end,
    /// when the pattern may have grown.
    pub fn step_toward(&self, target: u64, limit: u64) -> u64 {
        if self.is_off_beat() {
            1
        } else {
            1 << (target - self.generation)
                .trailing_zeros()
                .min(limit.ilog2())
        }
    }

    /// Under a strobing rule, longer steps are cached for even generations only.
    fn is_off_beat(&self) -> bool {
        !self.generation.is_multiple_of(self.rule.beat())
    }

    /// Takes a step from [`Self::step_toward`], or none if the deadline comes first. Tells which.
    pub fn step(&mut self, generations: u64, deadline: &Deadline) -> Result<bool> {
        self.exponent = generations.ilog2();
        self.short_step = if self.is_off_beat() {
            u8::MAX
        } else {
            self.exponent as u8 + 1
        };
        self.make_room()?;
        while self.level > MIN_ROOT_LEVEL && self.has_empty_border() {
            self.make_room()?;
            let middle = self.middle(self.level, self.store.children(self.root));
            self.shrink_to(middle);
        }
        // The result is the middle half, so the cells must start within the middle quarter.
        while self.level < self.exponent + 2 || !self.has_empty_border() {
            self.expand()?;
        }
        self.expand()?;
        match self.result(self.root, self.level, deadline) {
            Ok(result) => self.shrink_to(result),
            Err(Halt::OutOfTime) => return Ok(false),
            Err(Halt::Failed(error)) => return Err(*error),
        }
        self.generation += generations;
        Ok(true)
    }

    fn has_empty_border(&self) -> bool {
        self.store
            .children(self.root)
            .into_iter()
            .enumerate()
            .all(|(quadrant, child)| {
                self.store
                    .children(child)
                    .into_iter()
                    .enumerate()
                    .all(|(index, part)| part == 0 || index == 3 - quadrant)
            })
    }

    fn shrink_to(&mut self, middle: Id) {
        let quarter = 1 << (self.level - 2);
        (self.root, self.level, self.corner) = (
            middle,
            self.level - 1,
            self.corner + Point::new(quarter, quarter),
        );
    }

    fn expand(&mut self) -> Result<()> {
        self.make_room()?;
        let (children, half) = (self.store.children(self.root), 1 << (self.level - 1));
        let padded = from_fn(|quadrant| {
            self.store.node(
                self.level,
                from_fn(|index| {
                    if index == 3 - quadrant {
                        children[quadrant]
                    } else {
                        0
                    }
                }),
            )
        });
        self.level += 1;
        (self.root, self.corner) = (
            self.store.node(self.level, padded),
            self.corner - Point::new(half, half),
        );
        Ok(())
    }

    #[inline]
    fn make_room(&mut self) -> Result<()> {
        if self.store.is_crowded() {
            self.store.make_room(&self.roots())
        } else {
            Ok(())
        }
    }

    #[cold]
    fn roots(&self) -> Vec<(u32, Id)> {
        let held = (0..)
            .zip(&self.frames)
            .skip(BASE_LEVEL as usize + 1)
            .flat_map(|(level, frame): (u32, _)| {
                frame
                    .squares
                    .map(|id| (level - 1, id))
                    .into_iter()
                    .chain(frame.results.map(|id| (level - 2, id)))
            });
        held.chain([(self.level, self.root)]).collect()
    }

    /// The middle of a square of `level`, given its quadrants.
    fn middle(&mut self, level: u32, quadrants: [Id; 4]) -> Id {
        if level > BASE_LEVEL {
            return self.store.node(
                level - 1,
                from_fn(|index| self.store.children(quadrants[index])[3 - index]),
            );
        }
        let blocks = self.store.quadrants(quadrants);
        let row =
            |y: usize| blocks[y / 32 * 2].0[y % 32] >> 16 | blocks[y / 32 * 2 + 1].0[y % 32] << 16;
        self.store.block(&Block(from_fn(|y| row(y + 16))))
    }

    /// Which of a node's two results the present step uses, and the name of that step.
    #[inline]
    fn slot(&self, level: u32) -> (usize, u8) {
        if self.exponent + 2 >= level {
            (0, 1)
        } else {
            (1, self.short_step)
        }
    }

    #[inline]
    fn cached(&self, id: Id, level: u32) -> Option<Id> {
        let ((slot, step), node) = (self.slot(level), &self.store.nodes.items[id as usize]);
        (node.steps[slot] == step || id == 0).then_some(node.results[slot])
    }

    #[inline]
    fn remember(&mut self, id: Id, level: u32, result: Id) {
        let (slot, step) = self.slot(level);
        let node = &mut self.store.nodes.items[id as usize];
        (node.results[slot], node.steps[slot]) = (result, step);
    }

    #[inline]
    fn result(&mut self, id: Id, level: u32, deadline: &Deadline) -> Result<Id, Halt> {
        self.cached(id, level)
            .map_or_else(|| self.compute(id, level, deadline), Ok)
    }

    fn compute(&mut self, id: Id, level: u32, deadline: &Deadline) -> Result<Id, Halt> {
        self.until_clock_check = self.until_clock_check.wrapping_sub(1) % 128;
        if self.until_clock_check == 0 && deadline.has_passed()? {
            return Err(Halt::OutOfTime);
        }
        self.make_room()?;
        let children = self.store.children(id);
        let [nw, ne, sw, se] = children.map(|child| self.store.children(child));
        let [north, west, centre, east, south] = self.nodes(
            level - 1,
            [
                [nw[1], ne[0], nw[3], ne[2]],
                [nw[2], nw[3], sw[0], sw[1]],
                [nw[3], ne[2], sw[1], se[0]],
                [ne[2], ne[3], se[0], se[1]],
                [sw[1], se[0], sw[3], se[2]],
            ],
        );
        let nine = [
            children[0],
            north,
            children[1],
            west,
            centre,
            east,
            children[2],
            south,
            children[3],
        ];
        let nine = self.results(nine, level, deadline)?;
        let four = [0, 1, 3, 4].map(|first| {
            [
                nine[first],
                nine[first + 1],
                nine[first + 3],
                nine[first + 4],
            ]
        });
        let four = if self.slot(level).0 == 0 {
            let four = self.nodes(level - 1, four);
            self.results(four, level, deadline)?
        } else {
            four.map(|quadrants| self.middle(level - 1, quadrants))
        };
        let result = self.store.node(level - 1, four);
        self.remember(id, level, result);
        Ok(result)
    }

    /// Looks up several nodes at once, so that their cache misses overlap.
    #[inline]
    fn nodes<const N: usize>(&mut self, level: u32, children: [[Id; 4]; N]) -> [Id; N] {
        let hashes = children.map(|children| HashNode::new(level, children).hash());
        hashes
            .iter()
            .for_each(|&hash| self.store.nodes.prefetch(hash));
        from_fn(|index| match children[index] {
            [0, 0, 0, 0] => 0,
            children => self
                .store
                .nodes
                .intern(&HashNode::new(level, children), hashes[index]),
        })
    }

    /// The results of the squares within a node of `level`.
    #[inline]
    fn results<const N: usize>(
        &mut self,
        squares: [Id; N],
        level: u32,
        deadline: &Deadline,
    ) -> Result<[Id; N], Halt> {
        if level - 1 == BASE_LEVEL {
            return Ok(self.base_results(squares));
        }
        self.frames[level as usize].squares[..N].copy_from_slice(&squares);
        let mut results = [0; N];
        for index in 0..N {
            results[index] = self.result(squares[index], level - 1, deadline)?;
            self.frames[level as usize].results[index] = results[index];
        }
        self.make_room()?;
        Ok(results)
    }

    #[inline]
    fn base_results<const N: usize>(&mut self, squares: [Id; N]) -> [Id; N] {
        squares.map(|id| {
            self.cached(id, BASE_LEVEL).unwrap_or_else(|| {
                let steps = self
                    .kernel
                    .steps(self.generation, 1 << self.exponent.min(BASE_LEVEL - 2));
                let result = self
                    .store
                    .block(&steps.blocks(self.store.quadrants(self.store.children(id))));
                self.remember(id, BASE_LEVEL, result);
                result
            })
        })
    }
}
