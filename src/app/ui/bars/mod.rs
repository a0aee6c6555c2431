//! The two bars that are always visible.
//!
//! The [`toolbar`] above the board holds the editing tools and the [`readout`]. The [`transport`]
//! bar under it holds the playback buttons, the [`generation_menu`], the [`status`] and the
//! [`timeline`].

mod generation_menu;
pub mod readout;
pub mod status;
mod timeline;
mod toolbar;
mod transport;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::schedule::UiStep;

/// Adds the systems that draw the toolbar and the transport bar.
pub fn plugin(app: &mut App) {
    let bars = (toolbar::show, transport::show);
    app.add_systems(EguiPrimaryContextPass, bars.chain().in_set(UiStep::Bars));
}
