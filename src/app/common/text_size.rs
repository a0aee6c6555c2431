//! The sizes of text that the player can choose, and the keys' way of stepping through them.

use bevy::prelude::*;

use super::redraw::AddRequest;
use super::settings::{SettingChange, Settings};
use crate::app::schedule::FrameStep;

/// The smallest factor by which the player can scale the interface.
pub const SMALLEST_TEXT: f32 = 0.75;
/// The largest factor by which the player can scale the interface.
pub const LARGEST_TEXT: f32 = 2.0;
/// The factors by which the player can scale the interface, in order, each with its label.
pub const TEXT_SIZES: [(f32, &str); 5] = [
    (SMALLEST_TEXT, "75%"),
    (1.0, "100%"),
    (1.25, "125%"),
    (1.5, "150%"),
    (LARGEST_TEXT, "200%"),
];

/// Adds the system that answers a [`TextSizeCommand`].
pub fn plugin(app: &mut App) {
    app.add_request::<TextSizeCommand>();
    app.add_systems(PreUpdate, step_text_size.in_set(FrameStep::ForwardRequests));
}

/// A request for another of the [`TEXT_SIZES`].
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum TextSizeCommand {
    Larger,
    Smaller,
    Normal,
}

/// Turns each [`TextSizeCommand`] into a change of the setting, unless there is no further size.
fn step_text_size(
    mut requests: MessageReader<TextSizeCommand>,
    settings: Res<Settings>,
    mut commands: Commands,
) {
    for request in requests.read() {
        let mut scales = TEXT_SIZES.into_iter().map(|(scale, _)| scale);
        let wanted = match request {
            TextSizeCommand::Larger => scales.find(|&scale| scale > settings.text_scale),
            TextSizeCommand::Smaller => scales.rfind(|&scale| scale < settings.text_scale),
            TextSizeCommand::Normal => Some(1.0),
        };
        if let Some(scale) = wanted {
            commands.write_message(SettingChange::TextScale(scale));
        }
    }
}
