//! Passes on the desktop's own reports of which modifier keys are down, which Bevy drops.
//!
//! A desktop may keep the release of a key to itself. A Mac does so during Cmd+Shift+4, its
//! screenshot, and Cmd and Shift would then seem to be held for ever.

use bevy::input::keyboard::Key;
use bevy::prelude::*;
use bevy::winit::RawWinitWindowEvent;
use winit::event::WindowEvent;

use crate::app::input::ModifiersUp;
use crate::app::schedule::FrameStep;

/// Adds the system that writes [`ModifiersUp`], ahead of the frame's key events.
pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, report_modifiers.before(FrameStep::QueueInput));
}

/// Says which modifiers are up, if the desktop has reported them before any of this frame's keys.
/// A report that follows a key event only repeats what that event says.
fn report_modifiers(
    mut events: MessageReader<RawWinitWindowEvent>,
    mut reports: MessageWriter<ModifiersUp>,
) {
    let mut has_seen_key = false;
    for raw in events.read() {
        match &raw.event {
            WindowEvent::KeyboardInput { .. } => has_seen_key = true,
            WindowEvent::ModifiersChanged(modifiers) if !has_seen_key => {
                let down = modifiers.state();
                let keys = [
                    (Key::Shift, down.shift_key()),
                    (Key::Control, down.control_key()),
                    (Key::Alt, down.alt_key()),
                    (Key::Super, down.super_key()),
                ];
                let up = keys.into_iter().filter(|(_, is_down)| !is_down);
                reports.write(ModifiersUp(up.map(|(key, _)| key).collect()));
            }
            _ => {}
        }
    }
}
