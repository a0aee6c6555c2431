//! Turns presses and drags on the board into edits: drawing, selecting, and moving or resizing the
//! selection. While a pattern is in hand, a press is left to [`stamp`](super::stamp).

use bevy::prelude::*;

use super::gesture::Gesture;
use super::hand::Hand;
use super::handle::SelectionHandle;
use super::pen::Pen;
use super::selection::Selection;
use super::tool::{Tool, choose_tool};
use crate::app::camera::{BoardPointer, CameraCommand, Viewpoint};
use crate::app::common::{AddRequest, Notice, Permission, RedrawRequest, allowed};
use crate::app::grid::{GridWriter, game_replaced};
use crate::app::render::{Overlay, OverlayWriter};
use crate::app::schedule::{EditStep, FrameStep};
use crate::app::simulation::EndingsSuspended;
use crate::life::geometry::Point;

/// Adds the systems that draw and select with the pointer.
pub fn plugin(app: &mut App) {
    app.init_resource::<Tool>()
        .init_resource::<Drag>()
        .init_resource::<Gesture>();
    app.add_request::<Tool>()
        .add_request::<Stroke>()
        .add_request::<ToggleCell>();
    app.add_systems(
        PreUpdate,
        (
            choose_tool,
            toggle_cell,
            apply_strokes.run_if(allowed(Permission::EditCells)),
            publish_drag.run_if(resource_changed::<Gesture>),
        )
            .chain()
            .in_set(EditStep::Pointer),
    );
    app.add_systems(
        PreUpdate,
        end_gesture.run_if(game_replaced()).in_set(FrameStep::React),
    );
}

/// One event of a drag on the board with the main button: the press, a move or the release.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    /// The button went down on a cell. A `tool`, if given, is used in place of the chosen one.
    Press { cell: Point, tool: Option<Tool> },
    /// The button went down on a cell at an edge or a corner of the selection, to resize it.
    Grab {
        cell: Point,
        handle: SelectionHandle,
    },
    /// The pointer reached another cell.
    Move(Point),
    /// The button came up.
    Release,
}

/// A request from the keyboard for a click with the Draw tool, on the cell under the pointer or the
/// keyboard's cursor.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct ToggleCell;

/// The kind of drag that is in progress on the board. It changes only when a drag begins or ends.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Drag {
    /// No drag is drawing or selecting.
    #[default]
    None,
    /// The drag draws or erases cells.
    Drawing,
    /// The drag makes, moves or resizes a selection.
    Selecting,
}

impl Drag {
    /// True while the player is dragging to draw or to select.
    pub fn is_active(self) -> bool {
        self != Self::None
    }
}

/// Turns each [`ToggleCell`] into a press and a release of the Draw tool, or asks the player to
/// zoom in if the cells are too small to draw on.
fn toggle_cell(
    mut requests: MessageReader<ToggleCell>,
    pointer: Res<BoardPointer>,
    view: Res<Viewpoint>,
    hand: Res<Hand>,
    mut strokes: MessageWriter<Stroke>,
    mut camera: MessageWriter<CameraCommand>,
    mut notices: MessageWriter<Notice>,
) {
    for _ in requests.read() {
        if hand.held().is_none() && !view.is_close_enough_to_draw() {
            notices.write(Notice::info("Zoom in to draw"));
            continue;
        }
        let press = Stroke::Press {
            cell: pointer.cell(&view),
            tool: Some(Tool::Draw),
        };
        strokes.write_batch([press, Stroke::Release]);
        if pointer.position.is_none() {
            // Moving the keyboard's cursor by zero makes it visible, so the player sees which cell
            // was toggled.
            camera.write(CameraCommand::MoveCursor(Point::ORIGIN));
        }
    }
}

/// Edits the board and the selection according to each press, move and release of the pointer.
fn apply_strokes(
    mut strokes: MessageReader<Stroke>,
    (chosen_tool, pen): (Res<Tool>, Res<Pen>),
    hand: Res<Hand>,
    view: Res<Viewpoint>,
    mut gesture: ResMut<Gesture>,
    mut selection: ResMut<Selection>,
    mut grid: GridWriter,
) {
    for &stroke in strokes.read() {
        let board = grid.board();
        let changed = match (stroke, hand.held()) {
            (Stroke::Press { .. }, Some(_)) => None,
            (Stroke::Press { cell, tool }, None) => {
                let tool = tool.unwrap_or(*chosen_tool);
                gesture.press(cell, (tool, *pen), &view, &mut selection, board)
            }
            (Stroke::Grab { cell, handle }, _) => {
                gesture.grab(handle, cell, &selection);
                None
            }
            (Stroke::Move(cell), _) => gesture.move_to(cell, &view, &mut selection, board),
            (Stroke::Release, _) => gesture.release(*pen, &mut selection, board),
        };
        if let Some(changed) = changed
            && grid.edit_in_steps(changed, !gesture.has_edited)
        {
            gesture.has_edited = true;
        }
        if stroke == Stroke::Release {
            *gesture = Gesture::default();
        }
    }
}

/// Tells other features about the drag in progress: updates the [`Drag`], previews a straight line,
/// and suspends the search for an ending while the player draws.
fn publish_drag(
    gesture: Res<Gesture>,
    mut drag: ResMut<Drag>,
    mut suspended: ResMut<EndingsSuspended>,
    mut overlay: OverlayWriter,
) {
    overlay.show(Overlay {
        solid: gesture.line().unwrap_or_default(),
        ..default()
    });
    drag.set_if_neq(if gesture.is_drawing() {
        Drag::Drawing
    } else if gesture.is_active() {
        Drag::Selecting
    } else {
        Drag::None
    });
    // If a half-drawn shape dies out during play, the game must not be declared over.
    suspended.set_if_neq(EndingsSuspended(*drag == Drag::Drawing));
}

/// Abandons the drag in progress, when undo or another game replaces the board under it.
fn end_gesture(mut gesture: ResMut<Gesture>, redraw: Res<RedrawRequest>) {
    *gesture = Gesture::default();
    // `publish_drag` has already run in this frame, so another frame is needed to run it again.
    redraw.request_now();
}
