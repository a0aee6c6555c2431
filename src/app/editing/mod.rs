//! Changes the cells, the rule and the notes of the game in play.
//!
//! A [`Stroke`] of the pointer draws with the [`Pen`] or selects, as the chosen [`Tool`] says. The
//! [`Selection`] is the rectangle that commands act on, and the [`Hand`] holds a pattern that is
//! waiting to be placed, at its [`HandPosition`]. The parts run in the order of [`EditStep`].

mod clipboard;
mod feedback;
mod fill;
mod gesture;
mod hand;
mod handle;
mod lifted;
mod notes;
mod pen;
mod phase;
mod pointer;
mod rule;
mod selection;
mod stamp;
mod tool;

use bevy::prelude::*;
pub use clipboard::{ClipboardCommand, TextCopied, TextPasted};
pub use feedback::is_editing;
pub use hand::{Hand, HandCommand, HandLock, HeldPattern, TakeInHand};
pub use handle::{End, SelectionHandle};
pub use lifted::{PartOnBoard, PickUp};
pub use notes::{RenameGame, WriteNotes};
pub use pen::Pen;
pub use pointer::{Drag, Stroke, ToggleCell};
pub use rule::{PendingRuleChange, RuleCommand};
pub use selection::{Selection, SelectionCommand};
pub use stamp::{
    HandPosition, PatternStamped, PlaceChosen, PlacesFreely, PutDown, Readiness, SnapTarget,
};
pub use tool::Tool;

use super::common::{Permission, allowed};
use super::schedule::EditStep;

/// Adds every tool for editing the cells, the rule and the notes.
pub fn plugin(app: &mut App) {
    app.add_plugins((
        clipboard::plugin,
        feedback::plugin,
        fill::plugin,
        hand::plugin,
        notes::plugin,
        pen::plugin,
        pointer::plugin,
        rule::plugin,
        selection::plugin,
        stamp::plugin,
    ));
    let cell_edits = (EditStep::Clipboard, EditStep::Selection, EditStep::Fill);
    app.configure_sets(
        PreUpdate,
        cell_edits.distributive_run_if(allowed(Permission::EditCells)),
    );
}
