//! Helps the player to build with spaceships: shows their paths, snaps a part to where it works,
//! and says what a piece will do where it is.
//!
//! All of the Life is in [`paths`](crate::life::paths), [`fitting`](crate::life::fitting) and
//! [`forecast`](crate::life::forecast). Each file here keeps one of their results up to date off
//! the frame, and they run in the order of [`BuildStep`](super::schedule::BuildStep):
//!
//! 1. [`BoardPaths`] has the paths on the board.
//! 2. [`HeldPiece`] knows what the pattern in hand is, and where its inputs and outputs are.
//! 3. [`PointerTrial`](pointer_trial::PointerTrial) tries the piece at the pointer, and snaps it.
//!    [`PlaceList`] has the other places where it works, which the player can go through.
//! 4. [`CurrentTrial`] is whichever of those two is on show. It decides where a click puts the
//!    piece.
//! 5. [`PlacementPreview`] has the words for it.
//!
//! Apart from those, [`MovableParts`] says which placed part a click would pick up, and in a
//! puzzle the [`BuildSite`] limits all of it.

mod board_paths;
mod current_trial;
mod held_piece;
mod placed_parts;
mod places;
mod pointer_trial;
mod preview;
mod site;

use bevy::prelude::*;
pub use board_paths::{BoardPaths, TogglePaths};
pub use current_trial::CurrentTrial;
pub use held_piece::HeldPiece;
pub use placed_parts::MovableParts;
pub use places::{PlaceCommand, PlaceList};
pub use preview::PlacementPreview;
pub use site::{BuildSite, SitePart};

/// Adds every aid for building with spaceships.
pub fn plugin(app: &mut App) {
    app.add_plugins((
        board_paths::plugin,
        current_trial::plugin,
        held_piece::plugin,
        placed_parts::plugin,
        places::plugin,
        pointer_trial::plugin,
        preview::plugin,
    ));
}
