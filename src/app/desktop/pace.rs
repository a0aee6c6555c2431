//! Draws frames only while something changes, so that a paused game uses no processor time.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};

use super::window_state::WindowHidden;
use crate::app::common::RedrawRequest;
use crate::app::jobs::Waker;
use crate::app::schedule::FrameStep;

/// The number of frames that are drawn without a pause on a new graphics device, while the shader
/// and the fonts load.
pub const FRAMES_AT_START: u32 = 20;
/// How long the window sleeps when no frame has been asked for.
const LONGEST_SLEEP: Duration = Duration::from_secs(60 * 60);
/// The time between two frames that draw nothing, because the window is hidden or has no graphics
/// device. Bevy's virtual clock would lose time if this were above a quarter of a second.
pub const FRAME_WITHOUT_PICTURE: Duration = Duration::from_millis(100);

/// Adds the system that sets how long the window sleeps after each frame.
pub fn plugin(app: &mut App) {
    app.world()
        .resource::<RedrawRequest>()
        .request_frames(FRAMES_AT_START);
    app.add_systems(
        Last,
        (sleep_until_needed, log_frame_time).in_set(FrameStep::Sleep),
    );
}

/// Returns a [`Waker`] that wakes the window's event loop from any thread.
pub fn waker(world: &World) -> Waker {
    let proxy = (**world.resource::<EventLoopProxyWrapper>()).clone();
    Waker::new(move || {
        // Sending fails only when the event loop has ended, and there is nothing left to wake.
        proxy.send_event(WinitUserEvent::WakeUp).ok();
    })
}

/// Tells Bevy's event loop how long it may sleep before the next frame.
fn sleep_until_needed(
    redraw: Res<RedrawRequest>,
    hidden: Res<WindowHidden>,
    mut winit: ResMut<WinitSettings>,
    mut redraws_at_once: ResMut<Messages<RequestRedraw>>,
) {
    let wait = redraw.take_sleep_time().unwrap_or(LONGEST_SLEEP);
    // `bevy_egui` writes a `RequestRedraw` for each frame of an animation.
    let is_busy = wait < FRAME_WITHOUT_PICTURE || !redraws_at_once.is_empty();
    if hidden.0 && is_busy {
        // A hidden window does not wait for the screen's refresh, so only a timer can pace it.
        redraws_at_once.clear();
        winit.focused_mode = UpdateMode::Reactive {
            wait: FRAME_WITHOUT_PICTURE,
            react_to_device_events: false,
            react_to_user_events: false,
            react_to_window_events: false,
        };
    } else if wait.is_zero() {
        redraws_at_once.write(RequestRedraw);
        // The frames follow one another, and the mode matters only if it is a hidden window's.
        if hidden.is_changed() {
            winit.focused_mode = UpdateMode::reactive_low_power(LONGEST_SLEEP);
        }
    } else {
        winit.focused_mode = UpdateMode::reactive_low_power(wait);
    }
    winit.unfocused_mode = winit.focused_mode;
}

/// Logs the time since the last frame, which `RUST_LOG=lifeboard=trace` shows.
fn log_frame_time(time: Res<Time<Real>>) {
    trace!("frame {:.2} ms", time.delta_secs_f64() * 1000.0);
}
