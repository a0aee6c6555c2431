//! A game as one value: its boards, where it came from, its size, its notes, and undo.
//!
//! A [`Game`] is made from a [`NewGame`]. It holds the current [`GameState`], and stacks of other
//! states for undo and redo. A state has the present board, a [`Timeline`](timeline::Timeline) of
//! the boards from which any other generation can be replayed, the [`GameSource`], the board's
//! [`Growth`](growth::Growth) and the [`notes`]. [`budget`] keeps all of this within a memory
//! limit. A [`SavedGame`] is the part that is stored on disk, and [`open()`] reads a file that may
//! be either a stored game or a pattern.
//!
//! A game runs no engine itself. To go to a generation, the caller asks [`Game::replay_start`] for
//! a board to start from, steps that board, and hands the result to [`Game::set_present`].

mod birth;
mod budget;
mod growth;
mod new_game;
mod notes;
mod open;
mod past;
mod population;
mod provenance;
mod saved;
mod source;
mod state;
#[cfg(test)]
mod tests;
mod timeline;
mod tracked_board;

use std::collections::VecDeque;
use std::ops::{Range, RangeInclusive};
use std::path::Path;
use std::sync::Arc;

pub use birth::{Birth, BirthKind, Subject};
pub use budget::DEFAULT_HISTORY_BUDGET;
use itertools::chain;
pub use new_game::NewGame;
pub use notes::name_or_default;
pub use open::{GameOrPattern, open, read};
pub use saved::{GameSummary, SavedGame, read_versioned};
pub use source::{GameSource, RandomBoard, RandomCells};
pub use state::GameId;
use state::GameState;
use tracked_board::TrackedBoard;

use super::analysis::{Ending, EndlessGrowth};
use super::board::Board;
use super::control::PopulationSample;
use super::geometry::Rect;
use super::pattern::Notes;

/// The game being played, with the earlier states and games that undo can bring back.
pub struct Game {
    /// The state that the player sees.
    current: GameState,
    /// The states that undo can bring back, with the next one at the back.
    undo: VecDeque<GameState>,
    /// The states that redo can bring back, with the next one at the back.
    redo: VecDeque<GameState>,
    /// The most bytes that all the states may take together.
    budget: usize,
}

impl Game {
    /// Creates a game at its first board, whose history may take up to `budget` bytes.
    pub fn new(start: NewGame, budget: usize) -> Self {
        Self {
            current: GameState::new(start),
            undo: VecDeque::new(),
            redo: VecDeque::new(),
            budget,
        }
    }

    /// Returns the game's identity. Playing and editing keep it, starting a new game changes it,
    /// and undo can bring an earlier one back.
    pub fn id(&self) -> GameId {
        self.current.id
    }

    /// Returns the board of the present generation.
    pub fn board(&self) -> &Board {
        &self.current.board
    }

    /// Returns the board of the first generation, with any edits that were made to it.
    pub fn first_board(&self) -> &Board {
        self.current.timeline.first()
    }

    /// Returns where the first board came from.
    pub fn source(&self) -> &GameSource {
        &self.current.source
    }

    /// Returns the parameters that generate this game again, if it is a random board whose cells
    /// have not been edited.
    pub fn random_board(&self) -> Option<RandomBoard> {
        Some(RandomBoard {
            cells: self.source().random_cells()?.clone(),
            rule: self.first_board().rule.to_string(),
        })
    }

    /// True if this is a random board whose cells and notes the player has not changed.
    pub fn is_untouched_random_board(&self) -> bool {
        self.source().random_cells().is_some() && !self.is_edited()
    }

    /// Records that the objects left by this random board have been added to the field guide, the
    /// player's collection of objects found, so that they are not added twice.
    pub fn mark_finds_counted(&mut self) {
        self.current.source.mark_finds_counted();
    }

    /// Records that a stamp or a paste was put on the board, after which the game no longer counts
    /// as [drawn by hand](GameSource::is_drawn_by_hand).
    pub fn mark_stamped(&mut self) {
        if self.source().is_drawn_by_hand() {
            self.current.source = GameSource::Pattern;
        }
    }

    /// Returns the pattern file that the game was opened from or last saved to. After the game has
    /// been stored and resumed, the path is only the file's name.
    pub fn file(&self) -> Option<&Path> {
        self.current.file.as_deref()
    }

    /// Records that the game `id` was saved to this pattern file. Every state of that game is
    /// changed, so undo does not take the record back.
    pub fn set_file(&mut self, id: GameId, path: &Path) {
        for state in self.states_of(id) {
            state.file = Some(path.to_owned());
        }
    }

    /// Returns the area of the board that the player sees at the present generation.
    pub fn area(&self) -> Rect {
        let board = self.board();
        let grown = self.current.growth.area_at(board.generation);
        board.rule.topology.span_bounded_axes(grown)
    }

    /// Returns the area that the player would see if the board had never grown.
    pub fn initial_area(&self) -> Rect {
        let initial = self.current.growth.start;
        self.board().rule.topology.span_bounded_axes(initial)
    }

    /// Grows the visible board to cover `needed`, from the present generation on.
    pub fn expand_to(&mut self, needed: Rect) {
        let generation = self.board().generation;
        if !self.current.growth.area_at(generation).covers(needed) {
            Arc::make_mut(&mut self.current.growth).expand(generation, needed);
        }
    }

    /// True if the player has changed the cells or the notes, so that the game cannot be recreated
    /// from its source.
    pub fn is_edited(&self) -> bool {
        self.current.is_edited
    }

    /// Returns the area of the board that the player had selected, as undo and redo restore it.
    pub fn selection(&self) -> Option<Rect> {
        self.current.selection
    }

    /// Records the selected area, so that undo can restore it together with the cells.
    pub fn set_selection(&mut self, area: Option<Rect>) {
        self.current.selection = area;
    }

    /// Returns samples of the population over the whole game, in order of generation.
    pub fn population_samples(&self) -> &[PopulationSample] {
        self.current.populations.samples()
    }

    /// Returns the range from the first generation to the farthest that has been reached.
    pub fn played_generations(&self) -> RangeInclusive<u64> {
        self.first_board().generation..=self.current.timeline.end
    }

    /// Returns the generations that cannot be revisited, because the edits that led to them were
    /// dropped to save memory.
    pub fn gap(&self) -> Option<Range<u64>> {
        self.current.timeline.gap.clone()
    }

    /// Returns the range of generations that cannot be revisited (the [gap](Self::gap)), if
    /// `generation` lies in it.
    pub fn gap_containing(&self, generation: u64) -> Option<Range<u64>> {
        self.gap().filter(|gap| gap.contains(&generation))
    }

    /// Returns the generation at which a move from the present to `target` ends. That is `target`
    /// itself, except that a move stops at the first generation and jumps over those that cannot be
    /// revisited (the [gap](Self::gap)).
    pub fn reachable_generation(&self, target: u64) -> u64 {
        match self.gap_containing(target) {
            Some(gap) if target < self.board().generation => gap.start - 1,
            Some(gap) => gap.end,
            None => target.max(self.first_board().generation),
        }
    }

    /// Returns each generation after the first at which the player edited the board.
    pub fn edited_generations(&self) -> impl Iterator<Item = u64> {
        let later_edits = self.current.timeline.edits().skip(1);
        later_edits.map(|board| board.generation)
    }

    /// Returns the last board that the player edited, or the first board if there is none. The rest
    /// of the game follows from that board by the rule alone.
    pub fn last_edit(&self) -> &Board {
        let last = self.current.timeline.edits().next_back();
        last.expect("the first board counts as an edit")
    }

    /// Returns the last board that the player edited at or before the present generation, or the
    /// first board if there is none. The present board follows from it by the rule alone.
    pub fn edit_before_present(&self) -> &Board {
        let now = self.board().generation;
        let edit = self
            .current
            .timeline
            .edits()
            .rfind(|board| board.generation <= now);
        edit.map_or(self.first_board(), |board| board)
    }

    /// Returns how the game ends after its last edit, once that has been found.
    pub fn ending(&self) -> Option<&Ending> {
        self.current.ending.as_deref()
    }

    /// Records how the game ends. The next edit clears the record.
    pub fn set_ending(&mut self, ending: Ending) {
        self.current.ending = Some(Arc::new(ending));
    }

    /// Returns the proof that the game grows for ever after its last edit, once one has been found.
    pub fn endless(&self) -> Option<&EndlessGrowth> {
        self.current.endless.as_deref()
    }

    /// Records the proof that the game grows for ever. The next edit clears the record.
    pub fn set_endless(&mut self, endless: EndlessGrowth) {
        self.current.endless = Some(Arc::new(endless));
    }

    /// True if there is a step for [`Self::undo`] to take back.
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    /// True if there is a step for [`Self::redo`] to restore.
    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Returns the latest known board from which `generation` can be reached by stepping, with no
    /// edit on the way. The generation must be [reachable](Self::reachable_generation).
    pub fn replay_start(&self, generation: u64) -> &Board {
        let checkpoint = self.current.timeline.latest_up_to(generation);
        let between = checkpoint.generation..=generation;
        if between.contains(&self.current.board.generation) {
            &self.current.board
        } else {
            checkpoint
        }
    }

    /// Stores a board that was computed on the way to another, so that later rewinding can start
    /// from it. A board in the [gap](Self::gap) is ignored, since it follows from an edit that was
    /// dropped while the board was being computed.
    pub fn add_checkpoint(&mut self, board: Board) {
        if self.record_board(board).is_some() {
            self.trim();
        }
    }

    /// Moves the game to `board`, which the caller reached by stepping the board that
    /// [`Self::replay_start`] gave. The board is ignored if its generation can no longer be
    /// revisited (see [`Self::gap`]).
    pub fn set_present(&mut self, board: Board) {
        if let Some(board) = self.record_board(board) {
            self.current.board = board;
            self.trim();
        }
    }

    /// Adds a sample to the game's population history.
    pub fn record_population(&mut self, sample: PopulationSample) {
        Arc::make_mut(&mut self.current.populations).record(sample);
    }

    /// Forgets all that was played after the present generation, as when play overshot an ending.
    pub fn discard_future(&mut self) {
        let generation = self.current.board.generation;
        self.current.timeline.forget_after(generation);
        Arc::make_mut(&mut self.current.populations).forget_after(generation);
        Arc::make_mut(&mut self.current.growth).forget_after(generation);
    }

    /// Replaces the game with a new one, as one step of undo.
    pub fn start_new(&mut self, start: NewGame) {
        self.save_for_undo();
        self.current = GameState::new(start);
        self.trim();
    }

    /// Starts a new game whose first board is the present one, with its generation reset. One step
    /// of undo brings the old game back.
    pub fn start_new_from_present(&mut self) {
        let before = self.current.clone();
        let board = before.board.with_generation_reset();
        self.start_new(NewGame {
            area: self.area(),
            file: before.file,
            ..NewGame::pattern(board, Notes::clone(&before.notes))
        });
        self.current.provenance = before.provenance;
        self.current.provenance.record_cell_edit();
        self.current.is_edited = true;
    }

    /// Replaces the present board with an edited one, and discards the generations after it. If
    /// `undoable` is false, the edit joins the last step of undo, as the cells of one stroke do.
    pub fn edit(&mut self, board: Board, undoable: bool) {
        if undoable {
            self.save_for_undo();
        }
        self.redo.clear();
        self.current.is_edited = true;
        self.current.source.mark_edited();
        self.current.provenance.record_cell_edit();
        self.current.board = self.current.tracker.track(board);
        self.current.timeline.edit(self.current.board.clone());
        self.current.ending = None;
        self.current.endless = None;
        self.discard_future();
        self.record_population(PopulationSample::from_board(&self.current.board));
        self.trim();
    }

    /// Takes back the last edit or change of game, if there is one.
    pub fn undo(&mut self) {
        if let Some(earlier) = self.undo.pop_back() {
            let undone = std::mem::replace(&mut self.current, earlier);
            self.redo.push_back(undone.thinned());
        }
    }

    /// Restores the state that the last undo left, if there is one.
    pub fn redo(&mut self) {
        if let Some(later) = self.redo.pop_back() {
            let earlier = std::mem::replace(&mut self.current, later);
            self.undo.push_back(earlier.thinned());
        }
    }

    /// Adds a board that was reached by stepping to the timeline and the population history, and
    /// returns a clone of it. Ignores the board and returns `None` if its generation can no longer
    /// be revisited (see [`Self::gap`]).
    fn record_board(&mut self, board: Board) -> Option<TrackedBoard> {
        if self.gap_containing(board.generation).is_some() {
            return None;
        }
        self.record_population(PopulationSample::from_board(&board));
        let board = self.current.tracker.track(board);
        self.current.timeline.insert_checkpoint(board.clone());
        Some(board)
    }

    /// Pushes a copy of the current state on the undo stack, and empties the redo stack.
    fn save_for_undo(&mut self) {
        self.undo.push_back(self.current.clone().thinned());
        self.redo.clear();
    }

    /// Returns every [`GameState`] of the game `id`, whether current or on the undo or redo stack,
    /// so that a change can be made to all of them.
    fn states_of(&mut self, id: GameId) -> impl Iterator<Item = &mut GameState> {
        let all = chain!(&mut self.undo, &mut self.redo, [&mut self.current]);
        all.filter(move |state| state.id == id)
    }
}
