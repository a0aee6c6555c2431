//! Keeps a game's timeline and undo within their memory.
//!
//! What goes first is what costs the player least: the checkpoints of states in undo, the oldest
//! steps of undo, the checkpoints of the present state, and only then its oldest edits. The first
//! board, the present one, and the last step of undo and of redo never go.

use super::Game;
use super::moment::Moment;
use crate::life::cells::Tree;

/// Bytes for the timeline and undo together.
pub const DEFAULT_BUDGET: usize = 256 << 20;
/// Steps of undo, however little memory they take.
const MAX_UNDO: usize = 1000;
/// The most boards that are kept only to make rewinding quick.
pub(super) const MAX_CHECKPOINTS: usize = 256;
/// So many checkpoints are kept even if they take more than their half of the budget.
const MIN_CHECKPOINTS: usize = 2;
/// The most edited boards on one timeline, the first board included.
pub(super) const MAX_EDITS: usize = 4096;

impl Game {
    /// The memory that the timeline and undo take.
    pub fn bytes(&self) -> usize {
        let moments = self.undo.iter().chain(&self.redo).chain([&self.now]);
        self.keeper.bytes() + moments.map(Moment::bytes).sum::<usize>()
    }

    /// Changes how many bytes the timeline and undo may take.
    pub fn set_budget(&mut self, budget: usize) {
        self.budget = budget;
        self.trim();
    }

    /// Brings the history back within its limits.
    pub(super) fn trim(&mut self) {
        let checkpoints = self.affordable_checkpoints();
        self.now.thin(checkpoints);
        while self.now.timeline.edits().count() > MAX_EDITS && self.now.drop_oldest_edit() {}
        while self.undo.len() > MAX_UNDO {
            self.undo.pop_front();
        }
        while self.bytes() > self.budget && self.drop_least_missed() {}
    }

    /// How many checkpoints fit in half the budget.
    fn affordable_checkpoints(&self) -> usize {
        let share = self.budget / 2;
        if self.keeper.bytes() <= share {
            return MAX_CHECKPOINTS;
        }
        let leaves = self.now.board.leaves() as usize;
        let board_bytes = leaves.saturating_mul(Tree::LEAF_BYTES + Tree::BRANCH_BYTES / 2);
        (share / board_bytes.max(1)).clamp(MIN_CHECKPOINTS, MAX_CHECKPOINTS)
    }

    /// Drops one part of the history, in the order that the module's summary gives. Returns false
    /// if nothing more may go.
    fn drop_least_missed(&mut self) -> bool {
        let oldest = self.undo.front_mut().into_iter();
        if oldest
            .chain(self.redo.front_mut())
            .any(Moment::drop_checkpoints)
        {
            return true;
        }
        for steps in [&mut self.undo, &mut self.redo] {
            if steps.len() > 1 {
                steps.pop_front();
                return true;
            }
        }
        let mut waiting = self.undo.iter_mut().chain(&mut self.redo);
        self.now.drop_checkpoints()
            || waiting.any(Moment::drop_oldest_edit)
            || self.now.drop_oldest_edit()
    }
}
