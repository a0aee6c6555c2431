//! Two-state rules of range 1, on which the marked rules and Generations are built.
//!
//! Under a rule with B0, empty space comes alive, and an endless live background cannot be stored.
//! So what is stored is each cell's difference from the background, and [`LifeLike::table`] gives
//! the step in those terms. With S8 the background stays alive for good; without, it strobes, and
//! two tables take turns. Either way empty space stays empty, and the engines need know nothing
//! of it.

use super::hensel::turned;
use super::lattice::Lattice;
use super::table::{ALL_ALIVE, CENTRE, NEIGHBOURHOODS, Table};
use super::topology::Topology;

/// Whether a cell lives, for each state of the 3x3 square round it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LifeLike {
    /// In terms of truly live cells, even under B0. It ignores cells that are no neighbours.
    pub written: Table,
    /// The neighbours that it looks at.
    pub lattice: Lattice,
}

impl LifeLike {
    /// Conway's rule.
    pub const LIFE: Self = Self {
        written: Table::LIFE,
        lattice: Lattice::Moore,
    };

    /// Whether empty space comes alive.
    pub fn has_b0(&self) -> bool {
        self.written.lives(0)
    }

    /// Whether empty space is alive in odd generations and dead in even ones (B0 without S8).
    fn strobes(&self) -> bool {
        self.has_b0() && !self.written.lives(ALL_ALIVE)
    }

    /// Whether the cells stored for `generation` are holes in a live background.
    pub fn is_inverted(&self, generation: u64) -> bool {
        self.has_b0() && (!self.strobes() || generation % 2 == 1)
    }

    /// How many generations pass before the same table comes round.
    pub fn beat(&self) -> u64 {
        if self.strobes() { 2 } else { 1 }
    }

    /// The step from `generation` to the next, in terms of stored cells, so that empty space
    /// always stays empty.
    pub fn table(&self, generation: u64) -> Table {
        if !self.has_b0() {
            return self.written;
        }
        let background = if self.is_inverted(generation) {
            ALL_ALIVE
        } else {
            0
        };
        let next_is_inverted = self.is_inverted(generation + 1);
        Table::from_fn(|stored| self.written.lives(stored ^ background) != next_is_inverted)
    }

    /// Whether a pattern behaves the same after crossing any join of this board. It does not if
    /// a join turns or mirrors it in a way that the rule or its lattice can tell.
    pub fn is_seamless_on(&self, topology: Topology) -> bool {
        let neighbours = self.lattice.neighbours();
        topology.turns().into_iter().all(|turn| {
            let is_same =
                |cells| self.written.lives(turned(cells, turn)) == self.written.lives(cells);
            turned(neighbours, turn) == neighbours && (0..NEIGHBOURHOODS).all(is_same)
        })
    }

    /// The outcome for `count` live neighbours, unless it depends on how they are arranged.
    pub fn outcome(&self, alive: bool, count: u32) -> Option<bool> {
        let mut outcomes = (0..NEIGHBOURHOODS)
            .filter(|&cells| (cells & CENTRE != 0) == alive && self.lattice.count(cells) == count)
            .map(|cells| self.written.lives(cells));
        let first = outcomes.next()?;
        outcomes.all(|outcome| outcome == first).then_some(first)
    }
}
