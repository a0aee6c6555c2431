//! A rule as a decision diagram: each cell of a square in turn picks the way on from a node.

use crate::life::rule::state::{Square, State};

/// Where a node's first branch lies, or after the last cell, the next state.
pub type Branch = u32;

/// Every path from the root asks about the same cells, in the same order.
pub struct Diagram {
    /// The places in a square that are asked about.
    cells: &'static [usize],
    states: usize,
    /// A run for each node, with a branch for each state. The root comes last.
    branches: Vec<Branch>,
}

impl Diagram {
    /// One that has no nodes yet.
    pub fn new(cells: &'static [usize], states: usize) -> Self {
        Self {
            cells,
            states,
            branches: Vec::new(),
        }
    }

    /// How many branches each node has.
    pub fn states(&self) -> usize {
        self.states
    }

    /// Adds a node, which is the root until another is added, and returns the branch to it.
    pub fn push(&mut self, branches: &[Branch]) -> Branch {
        debug_assert_eq!(branches.len(), self.states);
        self.branches.extend_from_slice(branches);
        self.root()
    }

    fn root(&self) -> Branch {
        (self.branches.len() - self.states) as Branch
    }

    /// The next state of the square's centre.
    #[inline]
    pub fn next_state(&self, square: &Square) -> State {
        let mut node = self.root();
        for &cell in self.cells {
            node = self.branches[node as usize + usize::from(square[cell])];
        }
        node as State
    }
}
