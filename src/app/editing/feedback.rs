//! Keeps the camera still while the player edits, and draws the pattern in hand.

use bevy::prelude::*;

use super::hand::Hand;
use super::pointer::{Drag, Stroke};
use super::selection::Selection;
use super::stamp::HandPosition;
use crate::app::camera::{CameraHold, FollowCommand};
use crate::app::render::{Overlay, OverlayWriter};
use crate::app::schedule::FrameStep;

/// Adds the systems that keep the camera still during edits and draw the pattern in hand.
pub fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        halt_camera
            .run_if(on_message::<Stroke>)
            .in_set(FrameStep::React),
    );
    let held_changed = |position: HandPosition| position.has_changed();
    app.add_systems(
        Update,
        (
            is_editing.pipe(hold_camera).in_set(FrameStep::Analyse),
            show_held_pattern
                .run_if(held_changed)
                .in_set(FrameStep::PrepareRender),
        ),
    );
}

/// True if the player is dragging on the board, holds a pattern, or has a selection. The camera and
/// a finished game's oscillators keep still meanwhile.
pub fn is_editing(drag: Res<Drag>, hand: Res<Hand>, selection: Res<Selection>) -> bool {
    drag.is_active() || hand.held().is_some() || selection.area().is_some()
}

/// Keeps the camera from following the pattern while the player is editing.
fn hold_camera(In(is_editing): In<bool>, mut hold: ResMut<CameraHold>) {
    hold.0 = is_editing;
}

/// Stops the camera where it is, so that the board does not slide away under a stroke.
fn halt_camera(mut camera: MessageWriter<FollowCommand>) {
    camera.write(FollowCommand::Halt);
}

/// Draws the pattern in hand where a click would place it.
fn show_held_pattern(position: HandPosition, mut overlay: OverlayWriter) {
    let Some(piece) = position.piece() else {
        return overlay.show(Overlay::default());
    };
    let has_marks = piece.rule.marks().is_some() && !position.is_snapped();
    let with_marks = position.hand.held().filter(|_| has_marks);
    overlay.show(Overlay {
        hollow: with_marks
            .map(|held| held.cells_at(position.cell()))
            .unwrap_or_default(),
        solid: piece.cells,
        // A pattern that is placed beyond the edge makes the board grow to take it in.
        extends_grid: true,
    });
}
