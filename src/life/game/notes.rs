//! A game's name and notes: changing them, and passing them on.

use std::sync::Arc;

use super::provenance::Provenance;
use super::{Game, GameId};
use crate::life::pattern::Notes;

/// What a saved file adds to a name that is no longer that of its cells...
const EDITED_SUFFIX: &str = " (edited)";
/// ...and puts before the comments that came with it.
const EDITED_WARNING: &str = "The cells have been edited since the notes below were written.";

impl Game {
    /// The game's name, author and comments.
    pub fn notes(&self) -> &Notes {
        &self.now.notes
    }

    /// Whether there are notes, and they were written about other cells than the game now has.
    pub fn has_outdated_notes(&self) -> bool {
        self.now.provenance == Provenance::Outdated && *self.notes() != Notes::default()
    }

    /// The notes for a copy that others may see: none, unless they can be stood by.
    pub fn notes_to_copy(&self) -> Notes {
        if self.has_outdated_notes() {
            return Notes::default();
        }
        self.notes().clone()
    }

    /// The notes for a file. That may replace the only copy of them, so outdated ones are marked
    /// and not dropped.
    pub fn notes_to_save(&self) -> Notes {
        let mut notes = self.notes().clone();
        if !self.has_outdated_notes() {
            return notes;
        }
        if !notes.name.is_empty() && !notes.name.ends_with(EDITED_SUFFIX) {
            notes.name += EDITED_SUFFIX;
        }
        let needs_warning = |first: &String| first != EDITED_WARNING;
        if notes.comments.first().is_some_and(needs_warning) {
            notes.comments.insert(0, EDITED_WARNING.to_owned());
        }
        notes
    }

    /// Replaces the notes with the player's own, as one step of undo.
    pub fn write_notes(&mut self, notes: &Notes) {
        self.save_for_undo();
        self.now.notes = Arc::new(notes.made_harmless());
        self.now.provenance = Provenance::Player;
        self.now.is_edited = true;
    }

    /// Gives the game a name, in undo's copies of it too. A named game counts as edited.
    pub fn rename(&mut self, id: GameId, name: &str) {
        let earlier = self.undo.iter_mut().chain(&mut self.redo);
        for moment in earlier.chain([&mut self.now]) {
            if moment.id == id {
                Arc::make_mut(&mut moment.notes).name = Notes::line(name);
                moment.provenance = moment.provenance.after_renaming(&moment.notes);
                moment.is_edited = true;
            }
        }
    }
}
