//! Puzzles, in which the player places a few pieces to reach a goal.
//!
//! [`learn`](super::learn) opens a puzzle, and [`ActivePuzzle`] then holds the player's attempt at
//! it. The puzzle files and their rules are in [`life::puzzle`](crate::life::puzzle).

mod active;
mod machine;
mod play;

pub use active::ActivePuzzle;
use bevy::prelude::*;
pub use machine::MachineCommand;
pub use play::{RestoreBestAnswer, ToggleHint};

/// Adds the systems that play puzzles.
pub fn plugin(app: &mut App) {
    app.add_plugins((machine::plugin, play::plugin));
}
