//! The drag in progress on the board, and what each move of the pointer makes of it.

use bevy::prelude::*;

use super::handle::SelectionHandle;
use super::pen::Pen;
use super::selection::Selection;
use super::tool::Tool;
use crate::app::camera::Viewpoint;
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::geometry::{Coord, Point, Rect};
use crate::life::rule::State;

/// The longest line, in cells, that one movement of the pointer may draw. No window shows this many
/// cells at a zoom that allows drawing, so a longer movement means that the view jumped.
const LONGEST_LINE: Coord = 20_000;

/// The details of the drag in progress, which change with every move of the pointer. Other features
/// see only the [`Drag`](super::Drag).
#[derive(Resource, Default)]
pub(super) struct Gesture {
    action: Option<DragAction>,
    /// True once the drag has changed the board. Its later changes join the same step of undo.
    pub has_edited: bool,
}

/// What the drag in progress does, with the cells that it has to remember between moves.
#[derive(Clone, Copy)]
enum DragAction {
    /// Paints cells in `state`, going on from the cell `last`.
    Draw { last: Point, state: State },
    /// Previews a straight line from `anchor` to `end`.
    Line { anchor: Point, end: Point },
    /// Selects the rectangle between `anchor` and the pointer.
    Select { anchor: Point },
    /// Moves the selected cells by as far as the pointer has moved from `last`.
    MoveSelection { last: Point },
    /// Moves a `handle` of the selection by as far as the pointer has moved from `start`. `from` is
    /// the selection as it was then.
    Resize {
        handle: SelectionHandle,
        from: Rect,
        start: Point,
    },
}

/// Returns what a drag that starts on `cell` will do. A press inside the selection moves it, and a
/// press anywhere else clears it.
fn begin_action(
    cell: Point,
    tool: Tool,
    Pen(pen): Pen,
    selection: &mut Selection,
    board: &Board,
) -> Option<DragAction> {
    let selected = selection.area();
    if selected.is_some_and(|area| area.contains(cell)) {
        return Some(DragAction::MoveSelection { last: cell });
    }
    selection.set(None);
    match tool {
        Tool::Select => Some(DragAction::Select { anchor: cell }),
        // A click outside the selection only deselects, and draws nothing.
        _ if selected.is_some() => None,
        Tool::Line => Some(DragAction::Line {
            anchor: cell,
            end: cell,
        }),
        Tool::Draw | Tool::Pan => {
            let state = if board.state_at(cell) == pen { 0 } else { pen };
            Some(DragAction::Draw { last: cell, state })
        }
    }
}

impl Gesture {
    /// Starts a drag with `tool` on `cell`. Returns the changed board if that draws the cell.
    pub fn press(
        &mut self,
        cell: Point,
        (tool, pen): (Tool, Pen),
        view: &Viewpoint,
        selection: &mut Selection,
        board: &Board,
    ) -> Option<Board> {
        self.action = begin_action(cell, tool, pen, selection, board);
        self.draw_to(cell, view, board)
    }

    /// Starts a drag of a `handle` of the selection, with the pointer on the cell `start`.
    pub fn grab(&mut self, handle: SelectionHandle, start: Point, selection: &Selection) {
        self.action = selection.area().map(|from| DragAction::Resize {
            handle,
            from,
            start,
        });
    }

    /// Continues the drag to `cell`. Returns the changed board if cells were drawn or moved.
    pub fn move_to(
        &mut self,
        cell: Point,
        view: &Viewpoint,
        selection: &mut Selection,
        board: &Board,
    ) -> Option<Board> {
        match self.action? {
            DragAction::Draw { .. } => self.draw_to(cell, view, board),
            DragAction::Line { anchor, .. } => {
                // A zoom out during the drag could otherwise make a line of millions of cells.
                if Rect::spanning(anchor, cell).longest_side() <= LONGEST_LINE {
                    self.action = Some(DragAction::Line { anchor, end: cell });
                }
                None
            }
            DragAction::Select { anchor } => {
                let on_board = board.rule.topology.area();
                selection.set(Rect::spanning(anchor, cell).intersection(on_board));
                None
            }
            DragAction::MoveSelection { last } => {
                let (by, moved) = selection.nudge(cell - last, board)?;
                self.action = Some(DragAction::MoveSelection { last: last + by });
                Some(moved)
            }
            DragAction::Resize {
                handle,
                from,
                start,
            } => {
                // A selection that was moved may hang over the edge of the board already.
                let room = board.rule.topology.area().union(from);
                selection.resize(handle.drag(from, cell - start).intersection(room)?);
                None
            }
        }
    }

    /// Completes the drag when the button comes up. Returns the changed board if that draws a
    /// straight line.
    pub fn release(&self, pen: Pen, selection: &mut Selection, board: &Board) -> Option<Board> {
        if let Some(DragAction::Resize { from, .. }) = self.action {
            selection.finish_resize(from, board);
        }
        self.line().map(|line| board.painted(&line, pen.0))
    }

    /// True if a drag is in progress that does anything.
    pub fn is_active(&self) -> bool {
        self.action.is_some()
    }

    /// True if the drag in progress draws or erases cells.
    pub fn is_drawing(&self) -> bool {
        matches!(
            self.action,
            Some(DragAction::Draw { .. } | DragAction::Line { .. })
        )
    }

    /// Returns the cells of the straight line that is being dragged out, if there is one.
    pub fn line(&self) -> Option<Cells> {
        match self.action? {
            DragAction::Line { anchor, end } => Some(anchor.line_to(end).collect()),
            _ => None,
        }
    }

    /// Continues a freehand drawing to `cell`, and returns the board with the new cells. Returns
    /// `None` if the drag is of another kind, or the view is too far out to draw.
    fn draw_to(&mut self, cell: Point, view: &Viewpoint, board: &Board) -> Option<Board> {
        let Some(DragAction::Draw { last, state }) = self.action else {
            return None;
        };
        self.action = Some(DragAction::Draw { last: cell, state });
        // A player who has zoomed out during the drag must not draw what they cannot see.
        if !view.is_close_enough_to_draw() {
            return None;
        }
        let has_jumped = Rect::spanning(last, cell).longest_side() > LONGEST_LINE;
        let from = if has_jumped { cell } else { last };
        Some(board.painted(&from.line_to(cell).collect(), state))
    }
}
