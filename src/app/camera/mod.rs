//! Decides which part of the board is in view.
//!
//! The [`Viewpoint`] is the camera: it converts between cells and positions in the window, and
//! eases towards a target. The player moves it with [`CameraCommand`]s. Until they do, it follows
//! the life on the board by itself, as the [`FollowMode`] says. [`BoardPointer`] is where the
//! player is pointing.

mod controls;
mod follow;
mod viewpoint;

use bevy::prelude::*;
pub use controls::{BoardAreaChanged, BoardPointer, CameraCommand, PointerMoved};
pub use follow::{ActionArea, CameraHold, FixedView, FollowCommand, FollowMode};
pub use viewpoint::{BoardArea, Viewpoint};

/// Adds the camera, the player's controls for it, and automatic following.
pub fn plugin(app: &mut App) {
    app.add_plugins((controls::plugin, follow::plugin));
}
