//! The dialogs that open over the whole window: [`help`], a game's [`notes`] and the
//! [`file_chooser`]. While one is open, the board gets no pointer or keyboard input.

mod file_chooser;
mod help;
mod notes;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::schedule::UiStep;
use crate::app::common::UiLayout;

/// Adds the systems that draw whichever dialog is open.
pub fn plugin(app: &mut App) {
    app.init_resource::<file_chooser::FileChooser>();
    let dialogs = (
        help::show.run_if(|layout: Res<UiLayout>| layout.help_open),
        notes::show.run_if(|layout: Res<UiLayout>| layout.notes_open),
        file_chooser::open,
        file_chooser::show,
    );
    let dialogs = dialogs.chain().in_set(UiStep::Dialogs);
    app.add_systems(EguiPrimaryContextPass, dialogs);
}
