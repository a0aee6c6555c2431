//! The engine for regular patterns: HashLife (R. W. Gosper, "Exploiting regularities in large
//! cellular spaces", Physica D 10, 1984). T. Rokicki's "An Algorithm for Compressing Space and
//! Time" (2006) is a longer introduction.
//!
//! # The method
//!
//! The board is a quadtree, in which a square of *level* `k` has side `2^k` and is made of four
//! squares of level `k - 1`. Squares are interned in a hash table, so equal squares are one node,
//! wherever and whenever they occur. That compresses space.
//!
//! No influence travels faster than a cell a generation, so a square of side `2^k` decides its own
//! middle half for `2^(k-2)` generations, whatever lies round it. That middle half is the square's
//! *result*. It is computed from the results of smaller squares, and is then stored in the node. So
//! whatever has happened once costs one look-up from then on, and the larger the square, the more
//! generations that look-up covers. That compresses time: a gun reaches generation 10^12 in
//! milliseconds (the benchmark `gun_to_a_trillion`). In chaos few squares recur, and a step engine
//! is faster.
//!
//! # The parts
//!
//! [`HashLife`] pads the root with empty space until its result holds the whole pattern, and
//! [`Recursion`] computes that result. The [`NodeStore`] interns squares in two [pools](pool), and
//! collects garbage when they are full.
//!
//! The recursion stops at *blocks*, which are stepped directly. A two-state rule has 32x32
//! [`Block`]s of bits, which the vector kernel steps, and a [`HistoryBlock`] is three layers of
//! those. Any other rule has 4x4 [`StateBlock`]s. [`BlockKind`] is what they have in common.

mod bit_block;
mod convert;
mod history_block;
mod node;
mod pool;
mod recursion;
mod slab;
mod state_block;
mod store;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use convert::{Exporter, Importer, LayerReader};
use history_block::{HistoryBlock, HistoryStepper};
use pool::{EMPTY, Id};
use recursion::{Interruption, Recursion};
use state_block::StateBlock;
use store::{BlockKind, LevelledId, NodeStore, inner_quadrant};

use super::deadline::Deadline;
use super::kernel::{Block, Instructions, Kernel};
use super::memory::{Account, Reservation};
use super::traits::{Engine, HashEngine};
use crate::life::board::Board;
use crate::life::cells::{Cells, LEAF_LEVEL, Memo, Quadtree};
use crate::life::control::Control;
use crate::life::error::Result;
use crate::life::geometry::Point;
use crate::life::rule::{Family, Marks, Rule};

/// The lowest level of the root of HashLife's tree. The root's corner moves by a quarter of its
/// side, which has to be a whole number of quadtree leaves.
const MIN_ROOT_LEVEL: u32 = LEAF_LEVEL + 2;

/// True if HashLife can run `rule`, which needs an unbounded board and a range of 1.
pub fn can_run(rule: &Rule) -> bool {
    rule.topology.is_unbounded() && rule.range() == 1
}

/// Creates a HashLife engine with no board and an empty cache, for a rule that it [`can_run`].
pub fn new_engine(
    rule: &Rule,
    instructions: Instructions,
    account: &Arc<Account>,
) -> Result<Box<dyn HashEngine>> {
    debug_assert!(can_run(rule), "HashLife cannot run {rule}");
    let reservation = account.new_reservation();
    Ok(match rule.family {
        Family::TwoStates(base) => {
            let kernel = Kernel::new(base, instructions);
            Box::new(HashLife::<Block>::new(rule, kernel, reservation)?)
        }
        Family::HistoryOrSuper(base, Marks::History) => {
            let stepper = HistoryStepper::new(base, instructions);
            Box::new(HashLife::<HistoryBlock>::new(rule, stepper, reservation)?)
        }
        _ => Box::new(HashLife::<StateBlock>::new(
            rule,
            rule.clone(),
            reservation,
        )?),
    })
}

/// The HashLife engine: a board on the unbounded plane, with the cache of results for its rule.
struct HashLife<B: BlockKind> {
    recursion: Recursion<B>,
    exporter: Exporter,
    rule: Rule,
    /// The root's top left cell.
    corner: Point,
    generation: u64,
}

impl<B: BlockKind> Engine for HashLife<B> {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn population(&self) -> u128 {
        let LevelledId { level, id } = self.recursion.root;
        let cells = LayerReader {
            store: self.store(),
            rule: &self.rule,
            layer: 0,
        };
        cells.population(id, level, &mut Memo::new())
    }

    fn layers(&mut self) -> Vec<Cells> {
        let Recursion { store, root, .. } = &self.recursion;
        let trees = self.exporter.export(store, &self.rule, *root).into_iter();
        Vec::from_iter(trees.map(|tree| Cells::from_tree(tree, root.level, self.corner)))
    }

    fn bytes(&self) -> usize {
        self.store().bytes()
    }
}

impl<B: BlockKind> HashEngine for HashLife<B> {
    fn rule(&self) -> &Rule {
        &self.rule
    }

    fn load(&mut self, board: &Board, control: &Control) -> Result<()> {
        debug_assert!(board.rule == self.rule, "the cache is for another rule");
        let (corner, level) = root_square(board);
        let layers = board.layers().map(|layer| layer.subtree_at(corner, level));
        let layers: Vec<Quadtree> = layers.collect();
        let mut importer = Importer {
            store: &mut self.recursion.store,
            rule: &self.rule,
            control,
        };
        let id = importer.import(&layers, level).or_else(|_| {
            control.check_cancelled()?;
            importer.store.clear();
            importer.import(&layers, level)
        })?;
        self.recursion.root = LevelledId { level, id };
        self.corner = corner;
        self.generation = board.generation;
        Ok(())
    }

    fn forget_exports(&mut self) {
        self.exporter = Exporter::default();
    }

    fn next_step_length(&self, target: u64, limit: u64) -> u64 {
        // Under B0 without S8, long steps go only from one even generation to another. An odd
        // target is therefore reached by a single step at the very end.
        let last_even = target - target % self.rule.phase_count();
        if self.is_odd_phase() || self.generation == last_even {
            return 1;
        }
        let remaining = last_even - self.generation;
        1 << remaining.trailing_zeros().min(limit.ilog2())
    }

    fn step(&mut self, generations: u64, deadline: &Deadline) -> Result<bool> {
        debug_assert!(generations.is_power_of_two(), "a step is a power of two");
        debug_assert!(
            generations == 1 || !self.is_odd_phase(),
            "a long step starts in the even phase"
        );
        let exponent = generations.ilog2();
        self.fit_root(exponent)?;
        self.recursion
            .set_step(self.generation, exponent, self.is_odd_phase());
        match self.recursion.result_of_root(deadline) {
            Ok(result) => self.shrink_to(result),
            Err(Interruption::OutOfTime) => return Ok(false),
            Err(Interruption::Failed(error)) => return Err(*error),
        }
        self.generation += generations;
        Ok(true)
    }
}

impl<B: BlockKind> HashLife<B> {
    /// Creates a HashLife engine for `rule`, with no cells and an empty cache.
    fn new(rule: &Rule, stepper: B::Stepper, reservation: Reservation) -> Result<Self> {
        Ok(Self {
            recursion: Recursion::new(NodeStore::new(reservation)?, stepper),
            exporter: Exporter::default(),
            rule: rule.clone(),
            corner: Point::ORIGIN,
            generation: 0,
        })
    }

    /// Returns the store that holds the engine's interned squares.
    fn store(&self) -> &NodeStore<B> {
        &self.recursion.store
    }

    /// True in the odd generations of a B0 rule without S8. Such a rule alternates between two
    /// tables, and longer steps are cached only if they start with the even one.
    fn is_odd_phase(&self) -> bool {
        !self.generation.is_multiple_of(self.rule.phase_count())
    }

    /// Makes the root just large enough for a step of `2^exponent` generations.
    fn fit_root(&mut self, exponent: u32) -> Result<()> {
        while self.recursion.root.level > MIN_ROOT_LEVEL && self.has_empty_border() {
            self.recursion.make_room(1)?;
            let Recursion { store, root, .. } = &mut self.recursion;
            let middle = store.intern_middle(root.level, store.children(root.id));
            self.shrink_to(middle);
        }
        while self.recursion.root.level < exponent + 2 || !self.has_empty_border() {
            self.expand()?;
        }
        // The result is the middle half, so the cells must start within the middle quarter.
        self.expand()
    }

    /// True if all the live cells lie in the middle half of the root.
    fn has_empty_border(&self) -> bool {
        let quadrants = self.store().children(self.recursion.root.id);
        quadrants.into_iter().enumerate().all(|(quadrant, id)| {
            let mut parts = self.store().children(id);
            parts[inner_quadrant(quadrant)] = EMPTY;
            parts == [EMPTY; 4]
        })
    }

    /// Makes `middle` the root of HashLife's tree. It is a square of half the side, and is placed
    /// at the centre of the old root.
    fn shrink_to(&mut self, middle: Id) {
        let level = self.recursion.root.level;
        self.recursion.root = LevelledId::new(level - 1, middle);
        self.corner = self.corner + Point::new(1, 1).times(1 << (level - 2));
    }

    /// Doubles the root's side, by putting empty space all round it.
    fn expand(&mut self) -> Result<()> {
        /// The new root and its four quadrants.
        const NEW_NODES: usize = 5;
        self.recursion.make_room(NEW_NODES)?;
        let Recursion { store, root, .. } = &mut self.recursion;
        let level = root.level;
        let mut quadrants = store.children(root.id);
        for (quadrant, id) in quadrants.iter_mut().enumerate() {
            let mut padded = [EMPTY; 4];
            padded[inner_quadrant(quadrant)] = *id;
            *id = store.intern_node(level, padded);
        }
        *root = LevelledId::new(level + 1, store.intern_node(level + 1, quadrants));
        self.corner = self.corner - Point::new(1, 1).times(1 << (level - 1));
        Ok(())
    }
}

/// Returns the corner and level of a square that holds all the layers of a board. It lines up with
/// the nodes of the largest layer, so that those need no cutting.
fn root_square(board: &Board) -> (Point, u32) {
    let layers = board.layers().filter(|layer| !layer.is_empty());
    let largest = layers.max_by_key(|layer| layer.level());
    let (Some(largest), Some(extent)) = (largest, board.extent()) else {
        return (Point::ORIGIN, MIN_ROOT_LEVEL);
    };
    let root = largest.with_root_over(extent);
    (root.corner(), root.level().max(MIN_ROOT_LEVEL))
}
