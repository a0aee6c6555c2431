//! The methods of [`Game`] that read and change its name, author and comments.

use std::sync::Arc;

use super::state::GameState;
use super::{Game, GameId};
use crate::life::pattern::Notes;

/// Returns a game's `name`, or "Your board" if it is empty.
pub fn name_or_default(name: &str) -> &str {
    if name.is_empty() { "Your board" } else { name }
}

impl Game {
    /// Returns the game's name, author and comments.
    pub fn notes(&self) -> &Notes {
        &self.current.notes
    }

    /// Returns the game's name, followed by "(edited)" if the cells have been edited since they
    /// came with that name.
    pub fn title(&self) -> String {
        self.current.provenance.marked_name(self.notes())
    }

    /// True if the game's name or comments came with cells that have been edited since.
    pub fn has_outdated_notes(&self) -> bool {
        self.current.provenance.has_outdated(self.notes())
    }

    /// Returns the game's name, author and comments for copying to the clipboard, without any that
    /// came with cells which have since been edited.
    pub fn notes_to_copy(&self) -> Notes {
        self.current.provenance.without_outdated(self.notes())
    }

    /// Returns the game's name, author and comments for saving in a pattern file. A name or
    /// comments that came with cells which have since been edited are marked to say so.
    pub fn notes_to_save(&self) -> Notes {
        self.current.provenance.with_outdated_marked(self.notes())
    }

    /// Replaces the notes with the player's. If `undoable` is false, the change joins the last step
    /// of undo.
    pub fn edit_notes(&mut self, notes: &Notes, undoable: bool) {
        if undoable {
            self.save_for_undo();
        }
        replace_notes(&mut self.current, notes.sanitised());
    }

    /// Renames the game `id` in all its states, so that undo does not take the name back.
    pub fn rename(&mut self, id: GameId, name: &str) {
        for state in self.states_of(id) {
            let mut notes = Notes::clone(&state.notes);
            notes.name = Notes::sanitise_name(name);
            replace_notes(state, notes);
        }
    }
}

/// Replaces the name, author and comments in one state of a game with the `notes` that the player
/// wrote. The game then counts as edited, so that it is worth storing.
fn replace_notes(state: &mut GameState, notes: Notes) {
    state.provenance.record_notes_edit(&state.notes, &notes);
    state.notes = Arc::new(notes);
    state.is_edited = true;
}
