//! The card with a puzzle's hint, which stays in sight while the player follows it.

use bevy::prelude::*;

use super::stack::CardStack;
use crate::app::puzzles::{ActivePuzzle, ToggleHint};

/// Adds the card with the open puzzle's hint, if the player has asked for it.
pub fn show(active: Res<ActivePuzzle>, mut cards: ResMut<CardStack>) {
    if active.is_hint_shown {
        let hint = active.puzzle.hint.clone();
        cards.add_closable("Hide the hint", ToggleHint, |ui| ui.label(hint));
    }
}
