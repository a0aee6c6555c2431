//! Tells growth that can be followed for ever from growth that cannot.
//!
//! Size is no guide. A spacefiller has 250 billion cells after a million generations, and HashLife
//! gets there in a moment, because the same few pieces make up the whole board. An exploding rule
//! has a million cells after two thousand generations, no two parts of it are alike, and each
//! doubling of the run takes eight times as long.
//!
//! So the measure here is a board's *variety*: how many different 16x16 blocks it has. That of a
//! gun, a puffer, a breeder or a replicator levels off, while that of chaos grows with its area.
//! It depends on the cells alone, so nothing that is decided by it depends on timing.

use std::fmt;
use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::quality::FixedState;

use super::progress::milestone;
use crate::life::board::Board;
use crate::life::cells::{Bitmap, Cells, LEAF_SIDE, NodeId, Tree};
use crate::life::control::Milestone;
use crate::life::engine::{Engine, EngineConfig};
use crate::life::text::grouped;

/// The side of a block. Larger ones would catch a regular pattern in too many different positions,
/// and smaller ones would recur even in chaos.
const BLOCK_SIDE: usize = u16::BITS as usize;
/// A figure counts as growing if it gains one part in this many while the run doubles in length.
const GROWTH_DIVISOR: u128 = 8;
/// Regular growth gains less variety than this: a breeder has only some hundreds of blocks in all.
const MIN_NEW_BLOCKS: u64 = 4000;
/// New blocks times generations, as an estimate of the work that they cost: about a second's.
const MAX_WORK: u64 = 40_000_000;
/// A board of fewer leaves than this is quick on either engine.
const MIN_LEAVES_FOR_HASHLIFE: u64 = 256;

/// Puts a run that stops every so often on HashLife, for as long as it grows regularly.
///
/// The engine's own referee cannot see that far. It weighs a change of engine against the way to
/// the next stop, which is always too short to pay for it, until the tiles have filled the memory.
pub struct EngineChoice {
    /// What the caller asked for.
    config: EngineConfig,
    is_on_hashlife: bool,
    /// The most leaves that the board has had at a stop.
    most_leaves: u64,
}

impl EngineChoice {
    /// For the run that begins with `start`.
    pub fn new(start: &Board, config: EngineConfig) -> Self {
        Self {
            config,
            is_on_hashlife: false,
            most_leaves: start.cells.leaves(),
        }
    }

    /// To be called at each stop. Gives the configuration to go on with, if that has changed.
    pub fn review(&mut self, board: &Board) -> Option<EngineConfig> {
        let leaves = board.cells.leaves();
        let has_grown = leaves > self.most_leaves;
        self.most_leaves = self.most_leaves.max(leaves);
        let is_free = self.config.engine == Engine::Auto && board.rule.topology.is_open();
        if !is_free || leaves < MIN_LEAVES_FOR_HASHLIFE || !(has_grown || self.is_on_hashlife) {
            return None;
        }
        // A leaf holds sixteen blocks, so this asks that each block come up that many times.
        let is_repetitive = variety(&board.cells, leaves) < leaves;
        if is_repetitive == self.is_on_hashlife {
            return None;
        }
        self.is_on_hashlife = is_repetitive;
        let engine = if is_repetitive {
            Engine::HashLife
        } else {
            Engine::Auto
        };
        Some(self.config.with_engine(engine))
    }
}

/// Decides when a run that nobody has given a length should stop, because the pattern explodes.
pub struct GrowthLimit {
    first_generation: u64,
    /// The board at the last check.
    previous: Board,
}

impl GrowthLimit {
    /// A limit for the run that begins with `start`.
    pub fn new(start: &Board) -> Self {
        Self {
            first_generation: start.generation,
            previous: start.clone(),
        }
    }

    /// To be called each time the run has doubled in length. Gives what was seen, if the pattern
    /// has gained cells, ground and much variety since the last call. A large random board gains
    /// no ground to speak of, so it is never stopped, however long it takes to settle.
    pub fn check(&mut self, board: &Board) -> Option<Explosion> {
        let previous = std::mem::replace(&mut self.previous, board.clone());
        let is_spreading = has_grown(previous.cells.population(), board.cells.population())
            && has_grown(ground(&previous), ground(board));
        if !is_spreading || will_soon_fill_its_board(board) {
            return None;
        }
        let before = variety(&previous.cells, u64::MAX);
        let now = variety(&board.cells, u64::MAX);
        let new_blocks = now.saturating_sub(before);
        let work = new_blocks.saturating_mul(board.generation - self.first_generation);
        let explodes =
            has_grown(before.into(), now.into()) && new_blocks >= MIN_NEW_BLOCKS && work > MAX_WORK;
        explodes.then(|| Explosion {
            from: milestone(&previous),
            to: milestone(board),
        })
    }
}

/// The growth that made a run stop. It is no proof that the pattern never ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Explosion {
    from: Milestone,
    to: Milestone,
}

impl fmt::Display for Explosion {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "the pattern grew from {} cells at generation {} to {} at generation {}, \
             too irregularly to skip ahead",
            grouped(self.from.population),
            grouped(self.from.generation),
            grouped(self.to.population),
            grouped(self.to.generation),
        )
    }
}

fn has_grown(before: u128, now: u128) -> bool {
    now.saturating_sub(before) > before / GROWTH_DIVISOR
}

/// The area of the box round the live cells.
fn ground(board: &Board) -> u128 {
    let bounds = board.cells.bounds().unwrap_or_default();
    bounds.width().unsigned_abs() * bounds.height().unsigned_abs()
}

/// Whether the pattern spans half of a bounded board, so that the edges are about to stop it.
fn will_soon_fill_its_board(board: &Board) -> bool {
    let bounds = board.cells.bounds().unwrap_or_default();
    let whole = board.rule.topology.area();
    2 * bounds.width() >= whole.width() && 2 * bounds.height() >= whole.height()
}

/// How many different blocks the cells have. The count stops once it has reached `enough`.
fn variety(cells: &Cells, enough: u64) -> u64 {
    let (root, _, _) = cells.root();
    let mut blocks = HashSet::<u64>::default();
    let mut visited = HashSet::<NodeId>::default();
    let mut waiting = vec![root];
    while let Some(tree) = waiting.pop()
        && (blocks.len() as u64) < enough
    {
        if tree.is_empty() || tree.is_shared() && !visited.insert(tree.id()) {
            continue;
        }
        match tree {
            Tree::Leaf(_) => add_blocks(tree.rows(), &mut blocks),
            _ => waiting.extend(tree.children()),
        }
    }
    blocks.len() as u64
}

/// Adds a hash of each block of a leaf, which takes a quarter of the room of the block itself.
fn add_blocks(leaf: &Bitmap, blocks: &mut HashSet<u64>) {
    for rows in leaf.chunks_exact(BLOCK_SIDE) {
        for left in (0..LEAF_SIDE).step_by(BLOCK_SIDE) {
            let block: [u16; BLOCK_SIDE] = std::array::from_fn(|y| (rows[y] >> left) as u16);
            blocks.insert(FixedState::default().hash_one(block));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::analysis::{advance_reporting, play_to_end};
    use crate::life::control::Control;
    use crate::life::engine::Simulation;
    use crate::life::library;
    use crate::life::seeding::Seeding;
    use crate::life::testing::{board, later};

    /// A square of chaos, as if a run had reached it at `generation`.
    fn chaos(side: u32, density: f64, rule: &str, generation: u64) -> Board {
        let seeding = Seeding {
            width: side,
            height: side,
            density,
            seed: 1,
            ..Seeding::default()
        };
        let cells = seeding.cells(&Control::default()).unwrap();
        Board::new(&cells, rule.parse().unwrap(), generation)
    }

    fn spacefiller() -> Board {
        library::find("spacefiller")
            .unwrap()
            .open(None)
            .unwrap()
            .board
    }

    /// Whether a run from generation 0 is stopped when it goes from one board to the other.
    fn is_stopped(before: &Board, now: &Board) -> bool {
        let mut limit = GrowthLimit::new(&Board::default());
        limit.check(before);
        limit.check(now).is_some()
    }

    #[test]
    fn spreading_chaos_is_stopped_once_it_is_costly() {
        let is_stopped_at = |generation, rule| {
            let before = chaos(1000, 0.2, rule, generation / 2);
            is_stopped(&before, &chaos(2000, 0.2, rule, generation))
        };
        assert!(!is_stopped_at(1024, "B2/S"));
        assert!(is_stopped_at(4096, "B2/S"));
        assert!(is_stopped_at(4096, "B2/S:T50000,50000"));
        assert!(!is_stopped_at(4096, "B2/S:T3000,3000"));
    }

    #[test]
    fn a_board_that_gains_only_cells_or_only_ground_is_not_stopped() {
        let before = chaos(1500, 0.01, "Life", 50_000);
        assert!(!is_stopped(&before, &chaos(1500, 0.3, "Life", 100_000)));
        let before = chaos(1000, 0.5, "Life", 50_000);
        assert!(!is_stopped(&before, &chaos(2000, 0.1, "Life", 100_000)));
    }

    #[test]
    fn regular_growth_is_played_to_the_cap_on_hashlife() {
        let replicator = board("x = 3, y = 3, rule = B1357/S1357\nbo$2bo$3o!");
        for start in [spacefiller(), replicator] {
            let config = EngineConfig::default();
            let mut simulation = Simulation::new(start.clone(), config);
            let mut limit = GrowthLimit::new(&start);
            let go_on = |board: &Board| Ok(limit.check(board).is_none());
            let ending = play_to_end(&mut simulation, 1_000_000, &Control::default(), go_on);
            assert_eq!(ending, Ok(None));
            assert_eq!(simulation.generation(), 1_000_000);
            assert_eq!(simulation.limits().engine, Engine::HashLife);
        }
    }

    #[test]
    fn hashlife_is_chosen_only_while_growth_is_regular() {
        let start = spacefiller();
        let filled = later(&start, 2048);
        let mut choice = EngineChoice::new(&start, EngineConfig::default());
        let mut review = |board: &Board| choice.review(board).map(|config| config.engine);
        assert_eq!(review(&filled), Some(Engine::HashLife));
        assert_eq!(review(&filled), None);
        assert_eq!(review(&chaos(1500, 0.5, "Life", 4096)), Some(Engine::Auto));

        let tiles_only = EngineConfig::default().with_engine(Engine::Tiles);
        assert!(
            EngineChoice::new(&start, tiles_only)
                .review(&filled)
                .is_none()
        );
    }

    #[test]
    fn variety_is_the_same_on_either_engine() {
        let variety_on = |engine| {
            let config = EngineConfig::default().with_engine(engine);
            let mut simulation = Simulation::new(chaos(50, 0.5, "B2/S", 0), config);
            advance_reporting(&mut simulation, 100, &Control::default()).unwrap();
            variety(&simulation.board().cells, u64::MAX)
        };
        assert!(variety_on(Engine::Tiles) > 100);
        assert_eq!(variety_on(Engine::Tiles), variety_on(Engine::HashLife));
    }
}
