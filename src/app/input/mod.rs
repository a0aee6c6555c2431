//! Turns keys into requests, just as the interface does with clicks on its buttons.
//!
//! The [`KeyQueue`] gives each press a frame of its own. Unless a widget has the [`KeyFocus`], the
//! press is then looked up in [`BINDINGS`], and the [`Action`] that it is bound to is sent.

mod bindings;
mod escape;
mod keyboard;
mod queue;

use bevy::prelude::*;
pub use bindings::{Action, BINDINGS, CONTROL_KEY, key_names, tooltip};
#[cfg(test)]
pub use escape::Escape;
pub use keyboard::KeyFocus;
pub use queue::{KeyQueue, ModifiersUp};

/// Turns key presses into the messages that [`BINDINGS`] names.
pub fn plugin(app: &mut App) {
    app.add_plugins((queue::plugin, keyboard::plugin, escape::plugin));
}
