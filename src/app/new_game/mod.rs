//! Every way to put another game in play.
//!
//! [`StartGame`] and [`ResumeGame`] carry a game that is ready to play, and a [`GameCommand`]
//! clears the board or goes through undo. The [`BoardSpec`] describes the next empty or random
//! board, and a [`RandomBoardCommand`] seeds one from it. [`PlayGalleryRule`] starts a rule of the
//! gallery.

mod board_spec;
mod gallery;
mod random_board;
mod start;

use bevy::prelude::*;
pub use board_spec::BoardSpec;
pub use gallery::{FRAME_TIME, GalleryAnimations, PlayGalleryRule};
pub use random_board::{RandomBoardCommand, ReplayBoard};
pub use start::{GameCommand, IsUndoAnswered, ResumeGame, StartGame};

/// Adds the systems that answer requests for another game.
pub fn plugin(app: &mut App) {
    app.add_plugins((
        board_spec::plugin,
        gallery::plugin,
        random_board::plugin,
        start::plugin,
    ));
}
