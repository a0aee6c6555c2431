//! A puzzle, with the rules for putting pieces down and for winning.

use std::sync::Arc;

use super::attempt::{Attempt, PieceError, parse_piece};
use super::goal::{Goal, Verdict};
use super::machine::Machine;
use super::playthrough::Playthrough;
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, advance_board};
use crate::life::error::Result;
use crate::life::geometry::Rect;
use crate::life::pattern::Pattern;

/// One puzzle: a starting board, the pieces that the player may add, and the goals to meet.
#[derive(Clone, Debug, Default)]
pub struct Puzzle {
    /// The key under which the player's progress is stored. It is the file's name without number or
    /// extension, with the prefix `file:` unless the puzzle is built in.
    pub id: String,
    /// The heading that the puzzle is listed under.
    pub chapter: String,
    /// The puzzle's name.
    pub title: String,
    /// The instructions, in words for a newcomer.
    pub task: String,
    /// Help for a player who is stuck.
    pub hint: String,
    /// The board before any piece is put down, at generation 0.
    pub start: Board,
    /// The part of the board that may be edited.
    pub area: Rect,
    /// The part of the board that must be filled or protected, if a goal has one.
    pub target: Option<Rect>,
    /// The pattern that each piece is, in any orientation and phase. Without one, the pieces are
    /// single cells.
    pub stamp: Option<Arc<Pattern>>,
    /// The tray of parts and the goal, if this is a machine puzzle. It then has no `stamp`, no
    /// `target` and no `goals`.
    pub machine: Option<Machine>,
    /// The most pieces that may be used.
    pub budget: usize,
    /// The fewest pieces that are known to win.
    pub par: usize,
    /// One way to win within par.
    pub solution: Attempt,
    /// The goals, all of which an attempt must meet.
    pub(super) goals: Vec<Goal>,
    /// The last generation that counts.
    pub generations: u64,
    /// Every shape that a piece may have, moved to the origin.
    pub(super) shapes: Vec<Cells>,
}

impl Puzzle {
    /// Adds a piece to `attempt`: a stamp's cells where they lie, or one cell, which is flipped.
    /// Flipping a cell for the second time takes that piece back.
    pub fn place(&self, attempt: &mut Attempt, piece: &Cells) -> Result<(), PieceError> {
        if let Some(machine) = &self.machine {
            machine.check_piece(attempt, piece)?;
        } else if !self.shapes.contains(&piece.moved_to_origin()) {
            return Err(PieceError::WrongPiece);
        }
        let flips_cells = self.stamp.is_none() && self.machine.is_none();
        if !piece.outside(self.area).is_empty() {
            return Err(PieceError::OutsideArea);
        }
        if flips_cells && attempt.placed.contains(piece) {
            attempt.remove(piece);
            return Ok(());
        }
        if attempt.piece_count() >= self.budget {
            return Err(PieceError::NoPiecesLeft);
        }
        if !flips_cells && touches(piece, &self.board_with(attempt).cells) {
            return Err(PieceError::Touching);
        }
        attempt.placed.push(piece.clone());
        Ok(())
    }

    /// Puts down the pieces that [`Attempt::to_lines`] wrote. Any that are no longer legal, because
    /// the puzzle's file has changed, are left out.
    pub fn restore(&self, lines: &[String]) -> Attempt {
        let mut attempt = Attempt::default();
        for piece in lines.iter().filter_map(|line| parse_piece(line)) {
            self.place(&mut attempt, &piece).ok();
        }
        attempt
    }

    /// Returns the starting board with the attempt's pieces applied.
    pub fn board_with(&self, attempt: &Attempt) -> Board {
        let cells = self.start.cells.symmetric_difference(&attempt.cells());
        self.start.with_cells(&cells)
    }

    /// Plays the attempt and judges it. The message of a loss is about the first goal that was
    /// missed, and that of a win is about them all.
    pub fn judge(&self, attempt: &Attempt, control: &Control) -> Result<Verdict> {
        if let Some(machine) = &self.machine {
            return machine.judge(&self.board_with(attempt), control);
        }
        let playthrough = Playthrough::play(self.board_with(attempt), self.generations, control)?;
        let mut messages = Vec::new();
        let mut generation = 0;
        for goal in &self.goals {
            let mut verdict = goal.judge(&playthrough, control)?;
            if !verdict.is_won {
                // The description of an ending already says what missed, but a gun has no ending.
                if playthrough.ending.is_none() && self.stamps_have_no_effect(attempt, control)? {
                    verdict.message.insert_str(0, "Nothing was hit. ");
                }
                return Ok(verdict);
            }
            generation = generation.max(verdict.generation);
            messages.push(verdict.message);
        }
        messages.dedup();
        Ok(Verdict::new(true, generation, messages.join(" ")))
    }

    /// True if the patterns that the player put down hit nothing: at the last generation, they and
    /// the rest of the board are each just as they would have been alone.
    fn stamps_have_no_effect(&self, attempt: &Attempt, control: &Control) -> Result<bool> {
        if self.stamp.is_none() || attempt.piece_count() == 0 || self.start.cells.is_empty() {
            return Ok(false);
        }
        let last_cells = |board: &Board| -> Result<Cells> {
            Ok(advance_board(board, self.generations, EngineConfig::default(), control)?.cells)
        };
        let stamps = last_cells(&self.start.with_cells(&attempt.cells()))?;
        let apart = last_cells(&self.start)?.union(&stamps);
        Ok(last_cells(&self.board_with(attempt))? == apart)
    }
}

/// True if a cell of `piece` lies on or next to a cell of `others`. A puzzle refuses a stamp that
/// does.
fn touches(piece: &Cells, others: &Cells) -> bool {
    let mut neighbourhoods = piece.points().map(|cell| Rect::cell(cell).grown(1));
    neighbourhoods.any(|area| !others.inside(area).is_empty())
}
