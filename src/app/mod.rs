//! The window. Each file is one plugin, or one resource.
//!
//! Data flows one way: keys, pointer and panel emit [`action::Action`]s, one system applies them,
//! the simulation advances, the board expands, and the [`grid::Grid`] is rendered.

mod action;
mod apply;
mod bindings;
mod camera;
mod editor;
mod expansion;
mod explorer;
mod fonts;
mod grid;
mod jobs;
mod keyboard;
mod layout;
mod notices;
mod pace;
mod playback;
mod render;
mod settings;
mod simulation;
mod startup;
mod storage;
#[cfg(test)]
mod tests;
mod ui;
mod window;
mod worker;

use bevy::prelude::*;
pub use startup::{Launch, play};

/// The order of a frame. `FixedUpdate` runs the simulation between `Apply` and `Expand`,
/// and egui's pass, which emits the next frame's actions, comes after `Render`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Stage {
    /// Whatever other threads have finished.
    Collect,
    Apply,
    Expand,
    Follow,
    Render,
}

/// Everything that needs no display.
fn game_plugin(app: &mut App) {
    app.configure_sets(PreUpdate, (Stage::Collect, Stage::Apply).chain());
    app.configure_sets(
        Update,
        (Stage::Expand, Stage::Follow, Stage::Render).chain(),
    );
    app.add_plugins((
        apply::plugin,
        keyboard::plugin,
        jobs::plugin,
        simulation::plugin,
        expansion::plugin,
        explorer::plugin,
        camera::plugin,
        storage::plugin,
    ));
}
