//! Logic puzzles, which have a [`Screen`](super::common::Screen) of their own and leave the game on
//! the board as it is.
//!
//! A [`StartLogic`] request deals a puzzle, and [`ActiveLogic`] then holds the player's marks,
//! which a [`LogicCommand`] changes. The [`Calendar`] decides which puzzle is the daily one. The
//! puzzles themselves are in [`life::logic`](crate::life::logic).

mod active;
mod calendar;
mod deal;
mod play;

pub use active::ActiveLogic;
use bevy::prelude::*;
pub use calendar::Calendar;
pub use deal::StartLogic;
pub use play::LogicCommand;

/// Adds the systems that deal and play logic puzzles.
pub fn plugin(app: &mut App) {
    app.init_resource::<Calendar>();
    app.add_plugins((deal::plugin, play::plugin));
}
