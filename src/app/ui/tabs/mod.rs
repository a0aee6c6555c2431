//! The side panel. Its [`header`] has a button for each [`Tab`], and each tab is one system, which
//! runs while that tab is open.
//!
//! The tabs are [`board`], [`patterns`], [`discover`], [`files`] and [`settings`]. They
//! share a few [`widgets`], and the [`census_entry`].

mod board;
mod census_entry;
mod discover;
mod files;
mod header;
mod patterns;
mod settings;
mod widgets;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::schedule::UiStep;
use crate::app::common::{Tab, panel_is_shown, tab_is_shown};

/// Adds the systems that draw the side panel, which run unless the player has hidden it.
pub fn plugin(app: &mut App) {
    let pins_controls = tab_is_shown(Tab::Board).and_then(board::is_tall_enough_to_pin);
    let tabs = (
        board::show.run_if(tab_is_shown(Tab::Board)),
        patterns::show.run_if(tab_is_shown(Tab::Patterns)),
        discover::show.run_if(tab_is_shown(Tab::Discover)),
        files::show.run_if(tab_is_shown(Tab::Files)),
        settings::show.run_if(tab_is_shown(Tab::Settings)),
    );
    let systems = (
        header::show
            .run_if(panel_is_shown)
            .in_set(UiStep::SidePanel),
        board::pin_controls
            .run_if(pins_controls)
            .in_set(UiStep::PinnedControls),
        tabs.chain().in_set(UiStep::OpenTab),
    );
    app.add_systems(EguiPrimaryContextPass, systems);
}
