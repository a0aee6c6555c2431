//! Changing a game's name, author and notes.

use bevy::prelude::*;

use crate::app::grid::GridWriter;
use crate::app::stage::Stage;
use crate::life::pattern::Notes;

/// Answers [`WriteNotes`].
pub fn plugin(app: &mut App) {
    app.add_message::<WriteNotes>();
    app.add_systems(PreUpdate, write_notes.in_set(Stage::Edit));
}

/// Asks for the game in play to have these notes.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct WriteNotes(pub Notes);

fn write_notes(mut requests: MessageReader<WriteNotes>, mut grid: GridWriter) {
    for WriteNotes(notes) in requests.read() {
        grid.write_notes(notes);
    }
}
