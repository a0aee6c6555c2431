//! The egui interface. It reads resources and writes messages, and changes nothing else.
//!
//! Each part is a system of its own. They run in the order in which they take their share of the
//! window, and the board gets what is left.

mod board;
mod cards;
mod census;
mod file_dialog;
mod focus;
mod help;
mod library;
mod marks;
mod outbox;
mod panel;
mod pictures;
mod sections;
mod stored_games;
mod style;
mod surface;
#[cfg(test)]
mod tests;
mod timeline;
mod toolbar;
mod widgets;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
pub use surface::Surface;

use super::layout::{Drawer, Layout};
use super::playback::PlayState;
use super::settings::Settings;

/// The systems that draw the interface. They need [`Surface::attach`] to have been called.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct InterfaceSystems;

/// Adds the interface to egui's pass.
pub fn plugin(app: &mut App) {
    app.init_resource::<Surface>();
    app.init_resource::<file_dialog::Chooser>();
    app.add_systems(
        EguiPrimaryContextPass,
        (
            style::apply_theme.run_if(resource_changed::<Settings>),
            style::fit_text,
            panel::show.run_if(panel_is_shown),
            library::show.run_if(in_state(Drawer::Library)),
            census::show.run_if(in_state(Drawer::Explore)),
            toolbar::show,
            timeline::show.run_if(panel_is_shown),
            cards::show_ending.run_if(in_state(PlayState::Over)),
            cards::show_legend,
            (board::report_area, board::read_pointer),
            (marks::mark_board, marks::label_pointed_object),
            cards::show,
            help::show.run_if(|layout: Res<Layout>| layout.help),
            (file_dialog::open, file_dialog::show).chain(),
            focus::report_focus,
        )
            .chain()
            .in_set(InterfaceSystems),
    );
}

fn panel_is_shown(layout: Res<Layout>) -> bool {
    !layout.panel_hidden
}
