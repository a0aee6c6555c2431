//! Drawing, the selection, and the ghost that follows the pointer.
//!
//! Each method works out the new board; whoever calls it puts that board in play.

use std::sync::Arc;

use bevy::prelude::Resource;

use crate::life::analysis::{Velocity, period_within};
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, advanced};
use crate::life::error::{Error, Result};
use crate::life::geometry::{Coord, Point, Rect, Turn};
use crate::life::pattern::Pattern;

/// A stroke from far out would otherwise hold billions of cells.
const LONGEST_LINE: Coord = 20_000;
/// A ghost is stepped within the frame, so only up to these sizes.
const MAX_STEPPED_LEAVES: u64 = 20_000;
const MAX_HEADING_LEAVES: u64 = 16;

pub struct Ghost {
    pub pattern: Arc<Pattern>,
    /// Centred on the origin, under the rule of the board that it will join.
    shape: Board,
    pub velocity: Option<Velocity>,
}

impl Ghost {
    pub fn new(pattern: Arc<Pattern>, board: &Board) -> Self {
        let shape = Board::new(
            &Cells::default(),
            board.rule.unbounded(),
            board.generation % 2,
        );
        let mut ghost = Self {
            shape,
            velocity: None,
            pattern: pattern.clone(),
        };
        ghost.reshape(&pattern.board.cells);
        ghost
    }

    fn reshape(&mut self, cells: &Cells) {
        self.shape.cells = cells.shifted(-cells.bounds().unwrap_or_default().centre());
        let cycle = (cells.leaves() <= MAX_HEADING_LEAVES).then(|| {
            period_within(
                &self.shape,
                None,
                128,
                EngineConfig::for_window(),
                &Control::default(),
            )
        });
        self.velocity = cycle
            .and_then(Result::ok)
            .flatten()
            .filter(|cycle| cycle.shift != Point::ORIGIN);
    }

    pub fn cells_at(&self, cell: Point) -> Cells {
        self.shape.cells.shifted(cell)
    }

    pub fn next_phase(&mut self) -> Result<()> {
        if self.shape.cells.leaves() > MAX_STEPPED_LEAVES {
            return Err(Error::invalid(
                "this pattern is too large to step in the hand; place it first",
            ));
        }
        let next = advanced(
            &self.shape,
            self.shape.rule.beat(),
            EngineConfig::for_window(),
            &Control::default(),
        )?;
        self.reshape(&next.cells);
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum Gesture {
    Draw { last: Point, alive: bool },
    Select { anchor: Point },
    Move { last: Point },
}

/// The selected cells apart from those under them, so that moving across others does not pick them up.
struct Carried {
    under: Cells,
    lifted: Cells,
    /// It holds for as long as this is the board and that is the selection.
    result: (Board, Rect),
}

#[derive(Resource, Default)]
pub struct Editor {
    pub selection: Option<Rect>,
    pub ghost: Option<Ghost>,
    gesture: Option<Gesture>,
    gesture_has_edited: bool,
    carried: Option<Carried>,
}

impl Editor {
    pub fn is_dragging(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn is_drawing(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Draw { .. }))
    }

    pub fn hold(&mut self, ghost: Ghost) {
        *self = Self {
            ghost: Some(ghost),
            ..Self::default()
        };
    }

    pub fn press(&mut self, cell: Point, selecting: bool, board: &Board) -> Option<Board> {
        if let Some(ghost) = &self.ghost {
            return Some(board.with_cells(&board.cells.union(&ghost.cells_at(cell))));
        }
        match self.selection.take() {
            Some(selection) if selection.contains(cell) => {
                (self.selection, self.gesture) =
                    (Some(selection), Some(Gesture::Move { last: cell }));
            }
            _ if selecting => self.gesture = Some(Gesture::Select { anchor: cell }),
            // A click beside the selection only lets go of it.
            Some(_) => {}
            None => {
                self.gesture = Some(Gesture::Draw {
                    last: cell,
                    alive: !board.cells.contains(cell),
                });
                return self.drag(cell, board);
            }
        }
        None
    }

    pub fn drag(&mut self, cell: Point, board: &Board) -> Option<Board> {
        match self.gesture? {
            Gesture::Draw { last, alive } => {
                self.gesture = Some(Gesture::Draw { last: cell, alive });
                let from = if Rect::spanning(last, cell).longest_side() > LONGEST_LINE {
                    cell
                } else {
                    last
                };
                let line = from.line_to(cell).collect();
                let cells = if alive {
                    board.cells.union(&line)
                } else {
                    board.cells.without(&line)
                };
                Some(board.with_cells(&cells))
            }
            Gesture::Select { anchor } => {
                self.selection =
                    Rect::spanning(anchor, cell).intersection(board.rule.topology.area());
                None
            }
            Gesture::Move { last } => {
                self.gesture = Some(Gesture::Move { last: cell });
                self.nudge(cell - last, board)
            }
        }
    }

    pub fn release(&mut self) {
        (self.gesture, self.gesture_has_edited) = (None, false);
    }

    /// Asked for each change, since all those of one drag are one step of undo.
    pub fn begins_undo_step(&mut self) -> bool {
        !std::mem::replace(&mut self.gesture_has_edited, self.gesture.is_some())
    }

    pub fn nudge(&mut self, by: Point, board: &Board) -> Option<Board> {
        self.carry(board, |cells, area| (cells.shifted(by), area.shifted(by)))
    }

    /// Turns the ghost if there is one, and otherwise the selection, about its middle.
    pub fn turn(&mut self, turn: Turn, board: &Board) -> Option<Board> {
        if let Some(ghost) = &mut self.ghost {
            ghost.reshape(&ghost.shape.cells.turned(turn));
            return None;
        }
        self.carry(board, |cells, area| {
            let turned = turn.rect(area);
            // Rounding toward zero lets four quarter turns come home.
            let corner = area.corner()
                + Point::new(
                    (area.width() - turned.width()) / 2,
                    (area.height() - turned.height()) / 2,
                );
            let shift = corner - turned.corner();
            (cells.turned(turn).shifted(shift), turned.shifted(shift))
        })
    }

    fn carry(
        &mut self,
        board: &Board,
        change: impl FnOnce(&Cells, Rect) -> (Cells, Rect),
    ) -> Option<Board> {
        let area = self.selection?;
        let (under, lifted) = match self
            .carried
            .take()
            .filter(|carried| carried.result.0.is_clone_of(board) && carried.result.1 == area)
        {
            Some(carried) => (carried.under, carried.lifted),
            None => (board.cells.outside(area), board.cells.inside(area)),
        };
        let (lifted, area) = change(&lifted, area);
        let edit = board.with_cells(&under.union(&lifted));
        (self.selection, self.carried) = (
            Some(area),
            Some(Carried {
                under,
                lifted,
                result: (edit.clone(), area),
            }),
        );
        Some(edit)
    }

    /// The selection as a pattern of its own, in open space; or else the whole board.
    pub fn subject(&self, board: &Board) -> Board {
        self.selection.map_or(board.clone(), |area| {
            Board::new(
                &board.cells.inside(area),
                board.rule.unbounded(),
                board.generation,
            )
        })
    }
}
