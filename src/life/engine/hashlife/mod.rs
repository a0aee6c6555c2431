//! The engine for regularity: Bill Gosper's HashLife.
//!
//! Equal squares are one node, and a node remembers what its middle half becomes. So whatever has
//! happened once, anywhere and at any time, costs one look-up from then on. `future` has the
//! recursion that works this out, and this file keeps the root large enough for it.

mod convert;
mod future;
mod node;
mod pool;
mod slab;
mod store;

use foldhash::HashMap;
use future::{Halt, Recursion};
use pool::{EMPTY, Id};
use store::{LevelledId, NodeStore, inward};

use super::backend::{Backend, Deadline};
use super::budget::Claim;
use super::kernel::{Instructions, Kernel};
use crate::life::board::Board;
use crate::life::cells::{Cells, LEAF_LEVEL, Tree};
use crate::life::control::Control;
use crate::life::error::{Error, Result};
use crate::life::geometry::Point;
use crate::life::rule::{Family, Rule};

/// The root's corner moves by a quarter of its side, which has to be a whole number of leaves.
const MIN_ROOT_LEVEL: u32 = LEAF_LEVEL + 2;

/// A board on an open plane, with all that has been learnt about its rule.
pub struct HashLife {
    recursion: Recursion,
    rule: Rule,
    root: LevelledId,
    /// The root's top left cell.
    corner: Point,
    generation: u64,
}

impl Backend for HashLife {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn population(&self) -> u128 {
        let LevelledId { level, id } = self.root;
        self.store().population(id, level, &mut HashMap::default())
    }

    fn layers(&self) -> Vec<Cells> {
        let LevelledId { level, id } = self.root;
        let tree = self.store().export(id, level, &mut HashMap::default());
        vec![Cells::from_tree(tree, level, self.corner)]
    }

    fn bytes(&self) -> usize {
        self.store().bytes()
    }
}

impl HashLife {
    /// An empty board under `rule`.
    pub fn new(rule: Rule, instructions: Instructions, claim: Claim) -> Result<Self> {
        let Family::TwoStates(base) = rule.family else {
            return Err(Error::invalid(format!("{rule} has more than two states")));
        };
        Ok(Self {
            recursion: Recursion::new(NodeStore::new(claim)?, Kernel::new(base, instructions)),
            rule,
            root: LevelledId {
                level: MIN_ROOT_LEVEL,
                id: EMPTY,
            },
            corner: Point::ORIGIN,
            generation: 0,
        })
    }

    fn store(&self) -> &NodeStore {
        &self.recursion.store
    }

    /// Takes a board under the same rule, and keeps the cache if there is room. After a failure
    /// it holds no board, and is only fit to be dropped.
    pub fn load(&mut self, board: &Board, control: &Control) -> Result<()> {
        let level = board.cells.level().max(MIN_ROOT_LEVEL);
        let corner = board.cells.corner();
        let tree = board.cells.square(corner, level);
        self.recursion.release_held_ids();
        let id = match self.import(&tree, level, control) {
            Ok(id) => id,
            Err(_) => {
                control.check()?;
                self.recursion.store.clear();
                self.import(&tree, level, control)?
            }
        };
        self.root = LevelledId { level, id };
        self.corner = corner;
        self.generation = board.generation;
        Ok(())
    }

    fn import(&mut self, tree: &Tree, level: u32, control: &Control) -> Result<Id> {
        let store = &mut self.recursion.store;
        store.import(tree, level, &mut HashMap::default(), control)
    }

    /// The rule that its cache is for.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The next step toward `target`, up to `limit`. It is always a power of two. The short steps
    /// come first, because by the end the pattern may have grown.
    pub fn step_toward(&self, target: u64, limit: u64) -> u64 {
        if self.is_off_beat() {
            return 1;
        }
        let remaining = target - self.generation;
        1 << remaining.trailing_zeros().min(limit.ilog2())
    }

    /// Under a strobing rule, longer steps are cached for even generations only.
    fn is_off_beat(&self) -> bool {
        !self.generation.is_multiple_of(self.rule.beat())
    }

    /// Takes a step from [`Self::step_toward`], or none if the deadline comes first. Tells which.
    pub fn step(&mut self, generations: u64, deadline: &Deadline) -> Result<bool> {
        let exponent = generations.ilog2();
        self.fit_root(exponent)?;
        self.recursion
            .set_step(self.generation, exponent, self.is_off_beat());
        match self.recursion.result_of_root(self.root, deadline) {
            Ok(result) => self.shrink_to(result),
            Err(Halt::OutOfTime) => return Ok(false),
            Err(Halt::Failed(error)) => return Err(*error),
        }
        self.generation += generations;
        Ok(true)
    }

    /// Makes the root just large enough for a step of `2^exponent` generations.
    fn fit_root(&mut self, exponent: u32) -> Result<()> {
        while self.root.level > MIN_ROOT_LEVEL && self.has_empty_border() {
            self.recursion.make_room_beside(self.root)?;
            let quadrants = self.store().children(self.root.id);
            let middle = self.recursion.store.middle(self.root.level, quadrants);
            self.shrink_to(middle);
        }
        while self.root.level < exponent + 2 || !self.has_empty_border() {
            self.expand()?;
        }
        // The result is the middle half, so the cells must start within the middle quarter.
        self.expand()
    }

    /// Whether all the live cells lie in the middle half of the root.
    fn has_empty_border(&self) -> bool {
        let quadrants = self.store().children(self.root.id);
        for (quadrant, id) in quadrants.into_iter().enumerate() {
            let mut parts = self.store().children(id);
            parts[inward(quadrant)] = EMPTY;
            if parts != [EMPTY; 4] {
                return false;
            }
        }
        true
    }

    /// Replaces the root with a square that lies where its middle half did.
    fn shrink_to(&mut self, middle: Id) {
        let quarter = 1 << (self.root.level - 2);
        self.corner = self.corner + Point::new(quarter, quarter);
        self.root = LevelledId {
            level: self.root.level - 1,
            id: middle,
        };
    }

    /// Doubles the root's side, by putting empty space all round it.
    fn expand(&mut self) -> Result<()> {
        self.recursion.make_room_beside(self.root)?;
        let store = &mut self.recursion.store;
        let level = self.root.level;
        let mut quadrants = store.children(self.root.id);
        for (quadrant, id) in quadrants.iter_mut().enumerate() {
            let mut padded = [EMPTY; 4];
            padded[inward(quadrant)] = *id;
            *id = store.node(level, padded);
        }
        self.root = LevelledId {
            level: level + 1,
            id: store.node(level + 1, quadrants),
        };
        let half = 1 << (level - 1);
        self.corner = self.corner - Point::new(half, half);
        Ok(())
    }
}
