//! The side panel. Its [`header`] has a button for each [`Tab`], and each tab is one system, which
//! runs while that tab is open.
//!
//! The tabs are [`play`], [`patterns`], [`learn`], [`discover`], [`games`] and [`settings`]. They
//! share a few [`widgets`], and the [`census_entry`].

mod census_entry;
mod discover;
mod games;
mod header;
mod learn;
mod patterns;
mod play;
mod settings;
mod widgets;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::schedule::UiStep;
use crate::app::common::{Tab, panel_is_shown, tab_is_shown};

/// Adds the systems that draw the side panel, which run unless the player has hidden it.
pub fn plugin(app: &mut App) {
    let pins_controls = tab_is_shown(Tab::Play).and_then(play::is_tall_enough_to_pin);
    let tabs = (
        play::show.run_if(tab_is_shown(Tab::Play)),
        patterns::show.run_if(tab_is_shown(Tab::Patterns)),
        learn::show.run_if(tab_is_shown(Tab::Learn)),
        discover::show.run_if(tab_is_shown(Tab::Discover)),
        games::show.run_if(tab_is_shown(Tab::Games)),
        settings::show.run_if(tab_is_shown(Tab::Settings)),
    );
    let systems = (
        header::show
            .run_if(panel_is_shown)
            .in_set(UiStep::SidePanel),
        play::pin_controls
            .run_if(pins_controls)
            .in_set(UiStep::PinnedControls),
        tabs.chain().in_set(UiStep::OpenTab),
    );
    app.add_systems(EguiPrimaryContextPass, systems);
}
