//! A few past boards of one run, from which any generation of it can be found again.

use crate::life::board::Board;
use crate::life::cells::Tree;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, advanced};
use crate::life::error::Result;

const MAX_BYTES: u64 = 64 << 20;

/// Of checkpoints at these generations, the one that leaves the smallest gap for its distance from
/// `focus`, so that they thin out with age. Never the first or the last.
pub fn least_useful(
    generations: &[u64],
    focus: u64,
    may_go: impl Fn(usize) -> bool,
) -> Option<usize> {
    let worth = |index: usize| {
        (generations[index + 1] - generations[index - 1]) as f64
            / (generations[index].abs_diff(focus) + 1) as f64
    };
    (1..generations.len().saturating_sub(1))
        .filter(|&index| may_go(index))
        .min_by(|&one, &other| worth(one).total_cmp(&worth(other)))
}

pub struct Trail {
    /// In order, from the start of the run.
    boards: Vec<Board>,
    pub limits: EngineConfig,
}

impl Trail {
    pub fn new(start: Board, limits: EngineConfig) -> Self {
        Self {
            boards: vec![start],
            limits,
        }
    }

    pub fn start(&self) -> &Board {
        &self.boards[0]
    }

    pub fn add(&mut self, board: &Board) {
        let Err(place) = self
            .boards
            .binary_search_by_key(&board.generation, |known| known.generation)
        else {
            return;
        };
        self.boards.insert(place, board.clone());
        let capacity = (MAX_BYTES / Tree::LEAF_BYTES as u64 / board.cells.leaves().max(1))
            .clamp(4, 24) as usize;
        while self.boards.len() > capacity {
            let generations: Vec<_> = self.boards.iter().map(|known| known.generation).collect();
            self.boards
                .remove(least_useful(&generations, board.generation, |_| true).unwrap_or(1));
        }
    }

    pub fn board_at(&mut self, generation: u64, control: &Control) -> Result<Board> {
        let before = &self.boards[self
            .boards
            .partition_point(|known| known.generation <= generation)
            .max(1)
            - 1];
        let board = advanced(before, generation - before.generation, self.limits, control)?;
        self.add(&board);
        Ok(board)
    }

    /// Given that `holds` is true at generation `known`, finds where it starts to be, to within `precision`.
    pub fn first_where(
        &mut self,
        mut known: u64,
        precision: u64,
        control: &Control,
        holds: impl Fn(&Board) -> Result<bool>,
    ) -> Result<u64> {
        // The boards at hand come first, since they need no replay.
        let mut fails = None;
        for board in self
            .boards
            .iter()
            .rev()
            .filter(move |board| board.generation < known)
        {
            if !holds(board)? {
                fails = Some(board.generation);
                break;
            }
            known = board.generation;
        }
        while let Some(earlier) = fails.filter(|earlier| known - earlier > precision) {
            let middle = earlier.midpoint(known);
            if holds(&self.board_at(middle, control)?)? {
                known = middle;
            } else {
                fails = Some(middle);
            }
        }
        Ok(known)
    }
}
