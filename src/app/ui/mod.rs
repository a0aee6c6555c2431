//! The egui interface. It reads resources and writes messages, and changes nothing else.
//!
//! Each part of the interface is a system. The systems run in the order of [`UiStep`], claim their
//! part of the window from the [`WindowSpace`], and pass on what the player asks for through
//! [`Requests`]. The side panel holds the [`tabs`] and the [`cards`], the [`bars`] lie above and
//! under the [`board`], and so do those of an [`exercise`]. The [`menu`], a [`logic`] puzzle and
//! a [`duel`] take the whole window, and [`dialogs`] open over everything. All of them are built
//! from the widgets of the [`kit`], and take their phrasing of numbers, rules and objects from
//! [`words`].

mod bars;
mod board;
mod cards;
mod dialogs;
mod duel;
mod exercise;
mod focus;
mod game_summary;
mod kit;
mod logic;
mod menu;
mod requests;
mod schedule;
mod tabs;
#[cfg(test)]
mod tests;
mod theme;
mod window_space;
mod words;

use bevy::prelude::*;
use bevy::window::WindowResized;
pub use kit::bold_family;
use requests::Requests;
pub use schedule::UiStep;
pub use window_space::WindowSpace;

use super::common::{RedrawRequest, Screen, Settings};
use super::grid::Grid;
use super::playback::PlayState;
use super::schedule::FrameStep;

/// The number of extra frames to draw after a change. egui lays some widgets out by the size that
/// they had in the previous frame, so a new layout takes this long to settle.
const FRAMES_TO_SETTLE: u32 = 2;

/// Adds every part of the interface to egui's pass, and asks for extra frames after a change that
/// may move widgets.
pub fn plugin(app: &mut App) {
    app.init_resource::<WindowSpace>();
    app.add_plugins((
        schedule::plugin,
        theme::plugin,
        tabs::plugin,
        bars::plugin,
        cards::plugin,
        board::plugin,
        exercise::plugin,
        menu::plugin,
        logic::plugin,
        duel::plugin,
        dialogs::plugin,
        focus::plugin,
    ));

    app.add_message::<WindowResized>();
    let paused_game_changed = resource_changed::<Grid>.and_then(not(in_state(PlayState::Playing)));
    let may_change_layout = paused_game_changed
        .or_eager(state_changed::<PlayState>)
        .or_eager(state_changed::<Screen>)
        .or_eager(resource_changed::<Settings>)
        .or_eager(on_message::<WindowResized>);
    let settle = request_layout_frames.run_if(may_change_layout);
    app.add_systems(Last, settle.in_set(FrameStep::RequestFrames));
}

/// Keeps the window awake for the few frames that egui needs to settle a new layout.
fn request_layout_frames(redraw: Res<RedrawRequest>) {
    redraw.request_frames(FRAMES_TO_SETTLE);
}
