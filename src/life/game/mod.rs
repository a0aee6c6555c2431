//! The game in play: its board, its timeline, and undo. It runs nothing itself; whoever does
//! asks where to start from, and hands back the boards that it reaches.

mod kept;
mod moment;
mod notes;
mod opened;
mod plot;
mod provenance;
mod saved;
#[cfg(test)]
mod tests;
mod timeline;

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::Arc;

use kept::Keeper;
pub use moment::GameId;
use moment::Moment;
pub use opened::{Opened, open, read};
pub use plot::Sample;
pub use saved::{SavedGame, Summary, read_versioned};

use super::analysis::Ending;
use super::board::Board;
use super::cells::Tree;
use super::geometry::Rect;
use super::pattern::Notes;

/// Bytes for the timeline and undo together.
pub const DEFAULT_BUDGET: usize = 256 << 20;
/// Steps of undo, however little memory they take.
const MAX_UNDO: usize = 1000;
/// Boards that are kept only to make rewinding quick.
const MAX_CHECKPOINTS: usize = 256;
/// Checkpoints that are kept however large the board is.
const MIN_CHECKPOINTS: usize = 2;
/// Boards of every kind on one timeline. Past this the oldest edits go.
const MAX_TIMELINE: usize = 4096;

/// The game in play, with the earlier states and games that undo can bring back.
pub struct Game {
    now: Moment,
    undo: VecDeque<Moment>,
    redo: VecDeque<Moment>,
    keeper: Keeper,
    /// The bytes that all of the above may take.
    budget: usize,
}

impl Game {
    /// A game at its first board, whose history may take `budget` bytes.
    pub fn new(board: Board, notes: Notes, budget: usize) -> Self {
        let keeper = Keeper::default();
        Self {
            now: Moment::new(keeper.keep(board), notes),
            undo: VecDeque::new(),
            redo: VecDeque::new(),
            keeper,
            budget,
        }
    }

    /// Which game this is. Playing and editing keep it, and undo brings an earlier one back.
    pub fn id(&self) -> GameId {
        self.now.id
    }

    /// The present generation.
    pub fn board(&self) -> &Board {
        &self.now.board
    }

    /// The first generation, with any edits that were made to it.
    pub fn origin(&self) -> &Board {
        &self.now.origin
    }

    /// Whether the player changed it, so that it could not be had again from its source.
    pub fn is_edited(&self) -> bool {
        self.now.is_edited
    }

    /// What was selected when the game was last in this state.
    pub fn selection(&self) -> Option<Rect> {
        self.now.selection
    }

    /// Notes what is selected, so that undo can bring that back with the cells.
    pub fn note_selection(&mut self, area: Option<Rect>) {
        self.now.selection = area;
    }

    /// The population over the whole game.
    pub fn plot(&self) -> &[Sample] {
        self.now.plot.samples()
    }

    /// The generations that have been played and can still be returned to.
    pub fn span(&self) -> RangeInclusive<u64> {
        self.now.timeline.start()..=self.now.timeline.end
    }

    /// The generations after the first at which the player changed the board.
    pub fn edited_generations(&self) -> impl Iterator<Item = u64> {
        let later_edits = self.now.timeline.edits().skip(1);
        later_edits.map(|board| board.generation)
    }

    /// The board from which the game runs on untouched.
    pub fn last_edit(&self) -> &Board {
        let last = self.now.timeline.edits().next_back();
        last.unwrap_or(&self.now.origin)
    }

    /// How the game ends after its last edit, once that has been found.
    pub fn ending(&self) -> Option<&Ending> {
        self.now.ending.as_deref()
    }

    /// Records the ending. The next edit forgets it.
    pub fn set_ending(&mut self, ending: Ending) {
        self.now.ending = Some(Arc::new(ending));
    }

    /// Whether [`Self::undo`] would do anything.
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    /// Whether [`Self::redo`] would do anything.
    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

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

    /// Where to replay `generation` from. No edit lies between the two.
    pub fn route_to(&self, generation: u64) -> &Board {
        let checkpoint = self.now.timeline.before(generation);
        let between = checkpoint.generation..=generation;
        if between.contains(&self.now.board.generation) {
            &self.now.board
        } else {
            checkpoint
        }
    }

    /// Takes note of a board on the way to another.
    pub fn pass(&mut self, board: Board) {
        self.record_population(Sample::of(&board));
        self.now.timeline.remember(self.keeper.keep(board));
        self.trim();
    }

    /// Makes a board that was reached from [`Self::route_to`] the present one.
    pub fn arrive(&mut self, board: Board) {
        self.record_population(Sample::of(&board));
        self.now.board = self.keeper.keep(board);
        self.now.timeline.remember(self.now.board.clone());
        self.trim();
    }

    /// Adds a point to the plot.
    pub fn record_population(&mut self, sample: Sample) {
        Arc::make_mut(&mut self.now.plot).record(sample);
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
        self.now = Moment::new(self.keeper.keep(board), notes);
        self.trim();
    }

    /// Starts a new game whose first generation is the present board, as one step of undo.
    pub fn begin_from_here(&mut self) {
        let before = self.now.clone();
        self.begin(before.board.renumbered(), Notes::clone(&before.notes));
        self.now.provenance = before.provenance;
        self.now.provenance.note_edit();
        self.now.is_edited = true;
    }

    /// Changes the present generation, and with it the future. Unless it is `undoable`, it joins
    /// the last step of undo.
    pub fn edit(&mut self, board: Board, undoable: bool) {
        if undoable {
            self.save_for_undo();
        }
        self.redo.clear();
        self.now.is_edited = true;
        self.now.provenance.note_edit();
        self.now.board = self.keeper.keep(board);
        if self.now.board.generation == self.now.origin.generation {
            self.now.origin = self.now.board.clone();
        }
        self.now.timeline.edit(self.now.board.clone());
        self.now.ending = None;
        self.end_here();
        self.record_population(Sample::of(&self.now.board));
        self.trim();
    }

    /// Takes back the last edit or change of game.
    pub fn undo(&mut self) {
        if let Some(earlier) = self.undo.pop_back() {
            let undone = std::mem::replace(&mut self.now, earlier);
            self.redo.push_back(undone.thinned());
        }
    }

    /// Takes back the last undo.
    pub fn redo(&mut self) {
        if let Some(later) = self.redo.pop_back() {
            let earlier = std::mem::replace(&mut self.now, later);
            self.undo.push_back(earlier.thinned());
        }
    }

    /// Makes the present state the earliest that undo can reach.
    pub fn forget_undo(&mut self) {
        self.undo.clear();
        self.redo.clear();
    }

    fn save_for_undo(&mut self) {
        self.undo.push_back(self.now.clone().thinned());
        self.redo.clear();
    }

    /// Brings the history back within its limits.
    fn trim(&mut self) {
        let generation = self.now.board.generation;
        let checkpoints = self.affordable_checkpoints();
        self.now.timeline.thin(checkpoints, generation);
        while self.now.timeline.len() > MAX_TIMELINE {
            if !self.now.drop_oldest_board() {
                break;
            }
        }
        while self.undo.len() > MAX_UNDO || self.bytes() > self.budget {
            if !self.drop_oldest_history() {
                break;
            }
        }
    }

    /// Checkpoints may take half the budget.
    fn affordable_checkpoints(&self) -> usize {
        let share = self.budget / 2;
        if self.keeper.bytes() <= share {
            return MAX_CHECKPOINTS;
        }
        let leaves = self.now.board.leaves() as usize;
        let board_bytes = leaves.saturating_mul(Tree::LEAF_BYTES + Tree::BRANCH_BYTES / 2);
        (share / board_bytes.max(1)).clamp(MIN_CHECKPOINTS, MAX_CHECKPOINTS)
    }

    /// Drops what will be missed least, but never the last undo or redo. Tells whether it could.
    fn drop_oldest_history(&mut self) -> bool {
        if self.undo.len() > 1 {
            self.undo.pop_front();
            return true;
        }
        if self.redo.len() > 1 {
            self.redo.pop_front();
            return true;
        }
        for moment in self.undo.iter_mut().chain(&mut self.redo) {
            if moment.drop_oldest_board() {
                return true;
            }
        }
        self.now.drop_oldest_board()
    }
}
