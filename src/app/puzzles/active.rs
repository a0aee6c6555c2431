//! The open puzzle: the player's pieces, their undo history, and the verdict on them.

use std::sync::Arc;

use bevy::prelude::*;

use crate::app::common::UndoHistory;
use crate::app::jobs::Job;
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::geometry::Point;
use crate::life::puzzle::{Attempt, PieceError, Puzzle, Switches, Verdict};

/// The puzzle that is open, with the player's attempt at it and their undo history.
#[derive(Resource)]
pub struct ActivePuzzle {
    /// The puzzle's board, goal and rules.
    pub puzzle: Arc<Puzzle>,
    /// The pieces that the player has placed.
    pub attempt: Attempt,
    /// The attempts that undo and redo lead to.
    pub(super) history: UndoHistory<Attempt>,
    /// How far the present attempt has been judged.
    pub(super) judging: Judging,
    /// The inputs that are switched on, if the puzzle is a logic gate.
    pub switches: Switches,
    /// True if the pieces or the inputs have changed, and that is not yet on the board.
    pub(super) is_board_outdated: bool,
    /// True if play is to go on once that change is on the board.
    pub(super) plays_after_change: bool,
    /// The reason why the last click placed no piece, if it did not.
    pub refusal: Option<PieceError>,
    /// True if this was the last puzzle of its chapter to be solved, and that happened just now.
    pub finishes_chapter: bool,
    /// True while the player has the puzzle's hint on screen.
    pub is_hint_shown: bool,
}

/// How far the player's attempt at a puzzle has got on its way to a verdict.
pub(super) enum Judging {
    /// The attempt has just changed, and has not been judged.
    Due,
    /// A background job is judging the attempt.
    Running(Job<Verdict>),
    /// The verdict is known, but the player has not yet watched the attempt play out.
    Hidden(Verdict),
    /// The player has watched the attempt, and is shown the verdict.
    Revealed(Verdict),
    /// Judging ended with an error, which the player has been shown.
    Failed,
}

impl ActivePuzzle {
    /// Opens `puzzle` with the pieces of `attempt` in place, and nothing to undo.
    pub(super) fn new(puzzle: Arc<Puzzle>, attempt: Attempt) -> Self {
        let machine = puzzle.machine.as_ref();
        Self {
            switches: machine
                .and_then(|machine| machine.all_switches().last())
                .unwrap_or_default(),
            is_board_outdated: true,
            plays_after_change: false,
            puzzle,
            attempt,
            history: UndoHistory::default(),
            judging: Judging::Due,
            refusal: None,
            finishes_chapter: false,
            is_hint_shown: false,
        }
    }

    /// Returns the verdict on the attempt, once the player has watched it play out.
    pub fn verdict(&self) -> Option<&Verdict> {
        match &self.judging {
            Judging::Revealed(verdict) => Some(verdict),
            _ => None,
        }
    }

    /// Returns the verdict on a machine as soon as it is known. The paths show it anyway, so it
    /// need not wait until the attempt has been played.
    pub fn machine_verdict(&self) -> Option<&Verdict> {
        match &self.judging {
            Judging::Hidden(verdict) | Judging::Revealed(verdict) => {
                self.puzzle.machine.as_ref().and(Some(verdict))
            }
            _ => None,
        }
    }

    /// Returns whether a machine works for each way of switching its inputs, if that is known.
    pub fn passed_runs(&self) -> &[bool] {
        self.machine_verdict()
            .map_or(&[], |verdict| &verdict.passed_runs)
    }

    /// Switches a gate's inputs like this. The game must then be rewound.
    pub(super) fn switch_to(&mut self, switches: Switches) {
        (self.switches, self.is_board_outdated) = (switches, true);
    }

    /// Returns the first board with the player's pieces, and without any inputs that are off.
    pub(super) fn board(&self) -> Board {
        let board = self.puzzle.board_with(&self.attempt);
        match &self.puzzle.machine {
            Some(machine) => machine.switched(&board, self.switches),
            None => board,
        }
    }

    /// True if the player can place another piece. In a puzzle with only one piece they always can,
    /// because placing it again moves it.
    pub(super) fn takes_another_piece(&self) -> bool {
        self.attempt.piece_count() < self.puzzle.budget || self.puzzle.budget == 1
    }

    /// Removes the player's piece at `cell` if there is one, and otherwise places `piece`.
    pub(super) fn click(&mut self, cell: Point, piece: &Cells) -> Result<(), PieceError> {
        let mut changed = self.attempt.clone();
        if !changed.remove_piece_at(cell) {
            if self.puzzle.budget == 1 {
                changed = Attempt::default();
            }
            self.puzzle.place(&mut changed, piece)?;
        }
        self.change_to(changed);
        Ok(())
    }

    /// Replaces the player's pieces with `attempt`, as one step of undo.
    pub(super) fn change_to(&mut self, attempt: Attempt) {
        if attempt != self.attempt {
            self.history.change(&mut self.attempt, attempt);
            self.note_change();
        }
    }

    /// Goes back to the pieces as they were before the last change, if there was one.
    pub(super) fn undo(&mut self) {
        if self.history.undo(&mut self.attempt) {
            self.note_change();
        }
    }

    /// Brings back the last change of pieces that was undone, if there is one.
    pub(super) fn redo(&mut self) {
        if self.history.redo(&mut self.attempt) {
            self.note_change();
        }
    }

    /// Notes that the player's pieces have changed, and so must be put on the board and judged.
    fn note_change(&mut self) {
        (self.judging, self.refusal) = (Judging::Due, None);
        self.is_board_outdated = true;
    }
}
