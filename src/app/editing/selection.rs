//! The selected rectangle, and the commands that move, turn and delete the cells in it.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::phase::next_phase;
use crate::app::camera::{CameraCommand, FollowCommand};
use crate::app::common::{AddRequest, report_error};
use crate::app::grid::{EditUndone, Grid, GridWriter, board_replaced};
use crate::app::schedule::{EditStep, FrameStep};
use crate::life::board::Board;
use crate::life::board::placement::{PasteMode, Placement};
use crate::life::board::projection::Projection;
use crate::life::error::{Error, Result};
use crate::life::geometry::{Coord, Isometry, Point, Rect};
use crate::life::text::pluralise;

/// The most moves of one selection that are remembered for undo. Each move keeps a board, though
/// the boards share most of their memory.
const MAX_MOVES: usize = 200;
/// The distance from an edge of the board, in cells, within which a pattern counts as reaching that
/// edge.
const NEAR_EDGE: Coord = 3;

/// Adds the [`Selection`], and the systems that act on it and restore it after undo.
pub fn plugin(app: &mut App) {
    app.init_resource::<Selection>();
    app.add_request::<SelectionCommand>();
    app.add_systems(
        PreUpdate,
        (
            apply_selection_commands
                .pipe(report_error)
                .in_set(EditStep::Selection),
            (move_cursor, fit_view).in_set(FrameStep::ForwardRequests),
            record_selection_for_undo.in_set(EditStep::RecordSelection),
            (
                restore_selection.run_if(on_message::<EditUndone>),
                deselect.run_if(board_replaced()),
            )
                .chain()
                .in_set(FrameStep::React),
        ),
    );
}

/// A request to change the selection or the cells in it.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum SelectionCommand {
    /// Selects the bounding box of all the cells that are not empty.
    SelectAll,
    /// Selects the part of this rectangle that is on the board.
    Select(Rect),
    /// Selects nothing.
    Deselect,
    /// Fills the view with the selection, or with every live cell if nothing is selected.
    FitInView,
    /// Kills the selected cells.
    Delete,
    /// Kills every cell outside the selection.
    ClearOutside,
    /// Replaces the selected cells with random ones.
    RandomFill,
    /// Kills the selection's live cells, and brings its dead ones to life.
    Invert,
    /// Steps the selected cells to their next phase, as if they were alone. The selection grows to
    /// hold them.
    Advance,
    /// Moves the selection and its cells by this offset, or as far as the board's edge lets them.
    /// With no selection, it moves the keyboard's cursor.
    Nudge(Point),
    /// Rotates or flips the selection and its cells about its centre.
    Turn(Isometry),
}

/// The rectangle of the board that the player has selected, if any.
#[derive(Resource, Default)]
pub struct Selection {
    area: Option<Rect>,
    /// The result of each move of this selection, latest last. Undo may go back to any of them.
    moves: VecDeque<SelectionMove>,
}

/// The record of one move, turn or step of the selection. It keeps the selected cells apart from
/// those under them, so that the next move does not pick up cells that the selection passed over.
struct SelectionMove {
    /// The selected rectangle after the move.
    area: Rect,
    /// The selected cells, and the rest of the board without them.
    placement: Placement,
    /// The board after the move. The record applies only while this is the board in play.
    board: Board,
}

impl Selection {
    /// Returns the selected rectangle, if there is one.
    pub fn area(&self) -> Option<Rect> {
        self.area
    }

    /// Returns the selected rectangle, or an error that tells the player how to select.
    pub fn require_area(&self) -> Result<Rect> {
        self.area
            .ok_or_else(|| Error::invalid("select some cells first: hold Shift, and click or drag"))
    }

    /// Returns the selected cells alone on an unbounded plane, or the whole of `board` if nothing is
    /// selected.
    pub fn selected_or_whole(&self, board: &Board) -> Board {
        match self.area {
            Some(area) => board.inside(area).with_rule(board.rule.unbounded()),
            None => board.clone(),
        }
    }

    /// Returns the pattern that Copy and Identify act on. It is that of [`Self::selected_or_whole`],
    /// except that a selection of all the cells keeps the board's edges if those cells reach from
    /// one edge to the opposite one. An agar or a wick works only between its edges.
    pub fn selected_with_edges(&self, board: &Board) -> Board {
        let on_board = board.rule.topology.area();
        let spans_board = self.area.zip(board.extent()).is_some_and(|(area, cells)| {
            let reach = cells.grown(NEAR_EDGE);
            area.covers(cells)
                && (reach.width() > on_board.width() || reach.height() > on_board.height())
        });
        match spans_board {
            true => board.clone(),
            false => self.selected_or_whole(board),
        }
    }

    /// Returns the cells of a moved selection and, separately, the board as it would be without
    /// them. Returns `None` unless `board` is the result of moving the selection to where it is
    /// now.
    pub fn placement(&self, board: &Board) -> Option<Placement> {
        self.placement_at(self.area?, board).cloned()
    }

    /// Returns the selected cells and the rest of the board, as recorded by the move that left the
    /// selection on `area` and gave `board`, if there was one.
    fn placement_at(&self, area: Rect, board: &Board) -> Option<&Placement> {
        let is_that_move = |moved: &&SelectionMove| moved.area == area && moved.board == *board;
        Some(&self.moves.iter().rfind(is_that_move)?.placement)
    }

    /// Selects `area`, or nothing, and forgets the moves of the previous selection.
    pub(super) fn set(&mut self, area: Option<Rect>) {
        *self = Self { area, ..default() };
    }

    /// Selects `area` while an edge is being dragged. No cell changes, and the moves are kept.
    pub(super) fn resize(&mut self, area: Rect) {
        self.area = Some(area);
    }

    /// Ends a resize that began with the area `from`. A selection that had been moved puts down the
    /// cells that it no longer covers and takes up those that it has grown over, but still leaves
    /// behind the cells that it was moved onto.
    pub(super) fn finish_resize(&mut self, from: Rect, board: &Board) {
        let (Some(area), Some(old)) = (self.area, self.placement_at(from, board)) else {
            return;
        };
        let taken_up = old.before.inside(area).outside(from);
        let put_down = Placement {
            before: old.before.without(&taken_up.occupied()),
            piece: old.piece.outside(area),
            mode: old.mode,
        };
        let taken_up = taken_up.with_rule(old.piece.rule.clone());
        let placement = Placement {
            before: put_down.after(),
            piece: old.piece.inside(area).overlaid(&taken_up),
            mode: old.mode,
        };
        self.record(area, placement, board.clone());
    }

    /// Moves the selection by an offset, or until its cells meet the edge of the board. Returns the
    /// offset by which it moved, and `board` with the selected cells moved too.
    pub(super) fn nudge(&mut self, by: Point, board: &Board) -> Option<(Point, Board)> {
        let area = self.area?;
        let mut placement = self.split_from_board(area, board);
        let cells = placement.piece.extent();
        let corners = cells.iter().flat_map(|cells| cells.corner_cells());
        let on_board = board.rule.topology.area();
        let by = corners.fold(by, |by, corner| on_board.nearest_cell(corner + by) - corner);
        placement.piece = placement.piece.shifted(by);
        Some((by, self.move_to(area.shifted(by), placement)))
    }

    /// Rotates or flips the selection about its centre, and returns `board` with the selected cells
    /// turned too. Returns `None` if nothing is selected, and fails if the cells would not fit.
    fn turn(&mut self, turn: Isometry, board: &Board) -> Result<Option<Board>> {
        let Some(area) = self.area else {
            return Ok(None);
        };
        let mut placement = self.split_from_board(area, board);
        let piece = &placement.piece;
        let (destination, turned) = match Projection::for_rule(&board.rule) {
            Projection::Squares => turned_in_place(piece, area, turn),
            hexagons @ Projection::Hexagons => {
                // On a hexagonal grid a turned rectangle is no longer a rectangle, so the bounding
                // box of the turned cells is selected.
                let pivot = area.centre();
                let centred = piece.shifted(-pivot);
                let turned = hexagons.transform_board(&centred, turn)?.shifted(pivot);
                (turned.extent().unwrap_or(area), turned)
            }
        };
        placement.piece = turned;
        check_fit(&placement)?;
        Ok(Some(self.move_to(destination, placement)))
    }

    /// Steps the selected cells on their own, grows the selection to hold them, and returns `board`
    /// with the result. Returns `None` if nothing is selected, and fails if the cells would not fit.
    fn advance(&mut self, board: &Board) -> Result<Option<Board>> {
        let Some(area) = self.area else {
            return Ok(None);
        };
        let mut placement = self.split_from_board(area, board);
        placement.piece = next_phase(&placement.piece)?;
        check_fit(&placement)?;
        let grown = placement
            .piece
            .extent()
            .map_or(area, |bounds| bounds.union(area));
        Ok(Some(self.move_to(grown, placement)))
    }

    /// Separates `board` into the selected cells and the rest. After a move, the rest includes the
    /// cells that the selection is covering.
    fn split_from_board(&self, area: Rect, board: &Board) -> Placement {
        self.placement(board).unwrap_or_else(|| Placement {
            before: board.outside(area),
            piece: self.selected_or_whole(board),
            mode: PasteMode::Add,
        })
    }

    /// Selects `destination`, and returns the board with the selected cells put down as `placement`
    /// says. The move is recorded, so that a later one can restore the cells that this one covers.
    fn move_to(&mut self, destination: Rect, placement: Placement) -> Board {
        let changed = placement.after();
        self.record(destination, placement, changed.clone());
        changed
    }

    /// Selects `area`, and remembers that `placement` divides `board` into its cells and the rest.
    fn record(&mut self, area: Rect, placement: Placement, board: Board) {
        if self.moves.len() == MAX_MOVES {
            self.moves.pop_front();
        }
        self.moves.push_back(SelectionMove {
            area,
            placement,
            board,
        });
        self.area = Some(area);
    }
}

/// Fails if some of the selected cells would lie beyond the edge of the board, and so be lost.
fn check_fit(placement: &Placement) -> Result<()> {
    match placement
        .piece
        .count_outside(placement.before.rule.topology.area())
    {
        0 => Ok(()),
        count => Err(Error::invalid(format!(
            "that would put {} beyond the edge of the board",
            pluralise(count, "cell")
        ))),
    }
}

/// Rotates or flips the selected `area`, and the cells `piece` in it, about the centre of `area`.
/// Returns both.
fn turned_in_place(piece: &Board, area: Rect, turn: Isometry) -> (Rect, Board) {
    let turned = turn.apply_to_rect(area);
    // Division rounds toward zero, so four quarter turns end exactly where they began.
    let inset = Point::new(
        (area.width() - turned.width()) / 2,
        (area.height() - turned.height()) / 2,
    );
    let shift = area.corner() + inset - turned.corner();
    let piece = piece.transformed(turn).shifted(shift);
    (turned.shifted(shift), piece)
}

/// Carries out each [`SelectionCommand`], except for those that [`fill`](super::fill) and
/// [`fit_view`] handle.
fn apply_selection_commands(
    mut requests: MessageReader<SelectionCommand>,
    mut selection: ResMut<Selection>,
    mut grid: GridWriter,
) -> Result<()> {
    for &command in requests.read() {
        let board = grid.board();
        let changed = match command {
            SelectionCommand::SelectAll => {
                selection.set(board.extent());
                None
            }
            SelectionCommand::Select(area) => {
                selection.set(area.intersection(board.rule.topology.area()));
                None
            }
            SelectionCommand::Deselect => {
                selection.set(None);
                None
            }
            SelectionCommand::Delete => Some(board.outside(selection.require_area()?)),
            SelectionCommand::ClearOutside => Some(board.inside(selection.require_area()?)),
            SelectionCommand::Nudge(by) => selection.nudge(by, board).map(|(_, moved)| moved),
            SelectionCommand::Turn(turn) => selection.turn(turn, board)?,
            SelectionCommand::Advance => selection.advance(board)?,
            SelectionCommand::RandomFill
            | SelectionCommand::Invert
            | SelectionCommand::FitInView => None,
        };
        if let Some(changed) = changed {
            grid.edit(changed);
        }
    }
    Ok(())
}

/// Makes the keys that nudge the selection move the keyboard's cursor on the board instead, while
/// nothing is selected.
fn move_cursor(
    mut requests: MessageReader<SelectionCommand>,
    selection: Res<Selection>,
    mut camera: MessageWriter<CameraCommand>,
) {
    for &command in requests.read() {
        if let SelectionCommand::Nudge(by) = command
            && selection.area.is_none()
        {
            camera.write(CameraCommand::MoveCursor(by));
        }
    }
}

/// Asks the camera to fill the view with the selection, for each [`SelectionCommand::FitInView`].
fn fit_view(
    mut requests: MessageReader<SelectionCommand>,
    selection: Res<Selection>,
    mut commands: Commands,
) {
    for &command in requests.read() {
        if command == SelectionCommand::FitInView {
            let area = selection.area;
            commands.write_message(area.map_or(FollowCommand::Fit, FollowCommand::FitArea));
        }
    }
}

/// Clears the selection.
fn deselect(mut selection: ResMut<Selection>) {
    selection.set(None);
}

/// Brings back, after undo or redo, the selection that went with the restored cells. If they had
/// none, the present selection stays.
fn restore_selection(grid: Res<Grid>, mut selection: ResMut<Selection>) {
    selection.area = grid.game.selection().or(selection.area);
}

/// Stores the selection in the game before any edit, so that undoing the edit can restore it.
fn record_selection_for_undo(selection: Res<Selection>, mut grid: ResMut<Grid>) {
    // Only undo reads the stored selection, so the grid does not count as changed.
    let game = &mut grid.bypass_change_detection().game;
    game.set_selection(selection.area);
}
