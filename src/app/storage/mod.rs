//! Keeps what outlives a launch: the settings, and the player's games, patterns and progress.
//!
//! [`autosave`] decides when to write, and a [`thread`] of its own does it, so no frame waits for
//! the disk. [`connection`] is the window's handle on that thread. [`StoredGames`] and
//! [`MyPatterns`] list what is in the player's [`Folders`]. Every write is atomic, and a file that
//! cannot be understood is renamed, never replaced.

mod autosave;
mod connection;
mod folders;
mod game_files;
mod my_patterns;
mod pattern_files;
mod progress_file;
mod settings_file;
mod stored_games;
mod thread;

use bevy::prelude::*;
#[cfg(any(windows, test))]
pub use connection::Storage;
pub use folders::{Folders, file_stem};
pub use game_files::StoredGame;
pub use my_patterns::{MyPatternCommand, MyPatterns, SaveToMyPatterns};
pub use pattern_files::MyPattern;
pub use progress_file::read_progress;
pub use settings_file::read_settings;
pub use stored_games::{ResumeOffer, StoredGameCommand, StoredGames};

/// Adds the storage thread, autosave, and the lists of the player's stored games and patterns.
pub fn plugin(app: &mut App) {
    app.add_plugins((
        connection::plugin,
        autosave::plugin,
        my_patterns::plugin,
        stored_games::plugin,
    ));
}
