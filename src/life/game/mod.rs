//! The game in play: its board, its timeline, and undo. It runs nothing itself; whoever does
//! asks where to start from, and hands back the boards that it reaches.

mod kept;
mod opened;
mod plot;
mod saved;
#[cfg(test)]
mod tests;
mod timeline;

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::Arc;

use kept::{Keeper, Kept};
pub use opened::{Opened, open, read};
use plot::Plot;
pub use saved::{SavedGame, Summary, read_versioned};
use timeline::Timeline;

use super::analysis::Ending;
use super::board::Board;
use super::cells::Tree;
use super::pattern::Notes;

/// For the timeline and undo together.
pub const DEFAULT_BUDGET: usize = 256 << 20;
const MAX_UNDO: usize = 1000;
const MAX_CHECKPOINTS: usize = 256;
const MAX_EDITS: usize = 4096;
/// How many checkpoints an undo step keeps.
const CHECKPOINTS_IN_UNDO: usize = 8;

/// Everything that undo brings back.
#[derive(Clone)]
struct Moment {
    board: Kept,
    /// Kept even when the timeline no longer reaches back to it.
    origin: Kept,
    timeline: Timeline,
    plot: Arc<Plot>,
    notes: Arc<Notes>,
    /// Of what follows the last edit.
    ending: Option<Arc<Ending>>,
    is_edited: bool,
}

impl Moment {
    fn new(board: Kept, notes: Arc<Notes>) -> Self {
        let mut plot = Plot::default();
        plot.record(board.generation, board.cells.population());
        Self {
            origin: board.clone(),
            timeline: Timeline::new(board.clone()),
            board,
            plot: Arc::new(plot),
            notes,
            ending: None,
            is_edited: false,
        }
    }

    /// Apart from its boards.
    fn bytes(&self) -> usize {
        self.timeline.bytes() + self.plot.bytes()
    }
}

pub struct Game {
    now: Moment,
    undo: VecDeque<Moment>,
    redo: VecDeque<Moment>,
    keeper: Keeper,
    budget: usize,
}

impl Game {
    pub fn new(board: Board, notes: Notes, budget: usize) -> Self {
        let keeper = Keeper::default();
        let now = Moment::new(keeper.keep(board), Arc::new(notes));
        Self {
            now,
            undo: VecDeque::new(),
            redo: VecDeque::new(),
            keeper,
            budget,
        }
    }

    pub fn board(&self) -> &Board {
        &self.now.board
    }

    pub fn origin(&self) -> &Board {
        &self.now.origin
    }

    pub fn notes(&self) -> &Notes {
        &self.now.notes
    }

    pub fn plot(&self) -> &[(u64, f64)] {
        self.now.plot.samples()
    }

    /// The generations that have been played and can still be returned to.
    pub fn span(&self) -> RangeInclusive<u64> {
        self.now.timeline.start()..=self.now.timeline.end
    }

    pub fn edited_generations(&self) -> impl Iterator<Item = u64> {
        self.now
            .timeline
            .edits()
            .skip(1)
            .map(|board| board.generation)
    }

    /// The board from which the game runs on untouched.
    pub fn last_edit(&self) -> &Board {
        self.now
            .timeline
            .edits()
            .next_back()
            .unwrap_or(&self.now.origin)
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.now.ending.as_deref()
    }

    pub fn set_ending(&mut self, ending: Ending) {
        self.now.ending = Some(Arc::new(ending));
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.keeper.bytes()
            + self
                .undo
                .iter()
                .chain(&self.redo)
                .chain([&self.now])
                .map(Moment::bytes)
                .sum::<usize>()
    }

    pub fn set_budget(&mut self, budget: usize) {
        self.budget = budget;
        self.trim();
    }

    /// Where to replay `generation` from. No edit lies between the two.
    pub fn route_to(&self, generation: u64) -> &Board {
        let checkpoint = self.now.timeline.before(generation);
        if (checkpoint.generation..=generation).contains(&self.now.board.generation) {
            &self.now.board
        } else {
            checkpoint
        }
    }

    /// Takes note of a board on the way to another.
    pub fn pass(&mut self, board: Board) {
        self.record_population(board.generation, board.cells.population());
        self.now.timeline.remember(self.keeper.keep(board));
        self.trim();
    }

    /// Makes a board that was reached from [`Self::route_to`] the present one.
    pub fn arrive(&mut self, board: Board) {
        self.record_population(board.generation, board.cells.population());
        self.now.board = self.keeper.keep(board);
        self.now.timeline.remember(self.now.board.clone());
        self.trim();
    }

    pub fn record_population(&mut self, generation: u64, population: u128) {
        Arc::make_mut(&mut self.now.plot).record(generation, population);
    }

    /// Forgets what was played past the present, when that only overshot an ending.
    pub fn end_here(&mut self) {
        let generation = self.now.board.generation;
        self.now.timeline.forget_after(generation);
        Arc::make_mut(&mut self.now.plot).forget_after(generation);
    }

    /// Starts a new game, as one step of undo.
    pub fn begin(&mut self, board: Board, notes: Notes) {
        self.save_for_undo();
        self.now = Moment::new(self.keeper.keep(board), Arc::new(notes));
        self.trim();
    }

    /// Changes the present generation, and with it the future. Without `undoable`, it joins the last step of undo.
    pub fn edit(&mut self, board: Board, undoable: bool) {
        if undoable {
            self.save_for_undo();
        }
        self.redo.clear();
        self.now.is_edited = true;
        self.now.board = self.keeper.keep(board);
        if self.now.board.generation == self.now.origin.generation {
            self.now.origin = self.now.board.clone();
        }
        self.now.timeline.edit(self.now.board.clone());
        self.now.ending = None;
        self.end_here();
        self.record_population(self.now.board.generation, self.now.board.cells.population());
        self.trim();
    }

    fn shelved(mut moment: Moment) -> Moment {
        moment
            .timeline
            .thin(CHECKPOINTS_IN_UNDO, moment.board.generation);
        moment
    }

    fn save_for_undo(&mut self) {
        self.undo.push_back(Self::shelved(self.now.clone()));
        self.redo.clear();
    }

    pub fn undo(&mut self) {
        if let Some(moment) = self.undo.pop_back() {
            self.redo
                .push_back(Self::shelved(std::mem::replace(&mut self.now, moment)));
        }
    }

    pub fn redo(&mut self) {
        if let Some(moment) = self.redo.pop_back() {
            self.undo
                .push_back(Self::shelved(std::mem::replace(&mut self.now, moment)));
        }
    }

    /// Checkpoints may take half the budget. Past the whole of it the oldest history goes, but never the last undo.
    fn trim(&mut self) {
        let generation = self.now.board.generation;
        let board_bytes = (self.now.board.cells.leaves() as usize)
            .saturating_mul(Tree::LEAF_BYTES + Tree::BRANCH_BYTES / 2);
        let crowded = self.keeper.bytes() > self.budget / 2;
        let count = if crowded {
            (self.budget / 2 / board_bytes.max(1)).clamp(2, MAX_CHECKPOINTS)
        } else {
            MAX_CHECKPOINTS
        };
        self.now.timeline.thin(count, generation);
        while self.now.timeline.len() > MAX_EDITS && self.now.timeline.drop_oldest(generation) {}
        while self.undo.len() > MAX_UNDO || self.bytes() > self.budget {
            if self.undo.len() > 1 {
                self.undo.pop_front();
            } else if self.redo.len() > 1 {
                self.redo.pop_front();
            } else if !self
                .undo
                .iter_mut()
                .chain(&mut self.redo)
                .any(|moment| moment.timeline.drop_oldest(moment.board.generation))
                && !self.now.timeline.drop_oldest(generation)
            {
                break;
            }
        }
    }
}
