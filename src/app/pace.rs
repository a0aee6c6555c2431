//! Draws frames only while something changes, so that a paused game uses no processor time.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::window::{RequestRedraw, WindowResized};
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};

use bevy_egui::egui::{Event, Modifiers};
use bevy_egui::{EguiInput, EguiPreUpdateSet};

use super::action::Action;
use super::camera::Viewpoint;
use super::jobs::{Tasks, Waker};
use super::notices::Notices;
use super::playback::Playback;
use super::settings::Settings;
use super::storage::Storage;

/// An action takes a frame to be applied, and egui another to lay out what it changed.
const FRAMES_TO_SETTLE: u32 = 3;
/// The shader and the fonts arrive over the first frames.
const FRAMES_AT_START: u32 = 20;
const LONGEST_SLEEP: Duration = Duration::from_secs(60);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
/// At full speed, frames are fewer so that the cores go to the generations.
const FULL_SPEED_INTERVAL: Duration = Duration::from_millis(33);

pub fn plugin(app: &mut App) {
    app.add_systems(Last, (set_pace, log_frame_time));
    app.add_systems(
        PreUpdate,
        drop_idle_input
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
}

/// `bevy_egui` reports the modifier keys in every frame, and egui answers any input by asking for another frame.
fn drop_idle_input(mut input: Single<&mut EguiInput>, mut held: Local<Modifiers>) {
    input
        .events
        .retain(|event| !matches!(*event, Event::ModifiersChanged(now) if std::mem::replace(&mut *held, now) == now));
}

/// Shown by `RUST_LOG=lifeboard=trace`.
fn log_frame_time(time: Res<Time<Real>>) {
    trace!("frame {:.2} ms", time.delta_secs_f64() * 1000.0);
}

pub fn waker(world: &World) -> Waker {
    Waker(world.get_resource::<EventLoopProxyWrapper>().map(|proxy| {
        let proxy = (**proxy).clone();
        Arc::new(move || _ = proxy.send_event(WinitUserEvent::WakeUp)) as _
    }))
}

#[expect(
    clippy::too_many_arguments,
    reason = "a system's arguments are its dependencies"
)]
fn set_pace(
    mut winit: ResMut<WinitSettings>,
    mut redraw: MessageWriter<RequestRedraw>,
    (mut actions, mut resizes, mut images): (
        MessageReader<Action>,
        MessageReader<WindowResized>,
        MessageReader<AssetEvent<Image>>,
    ),
    mut frames_left: Local<Option<u32>>,
    mut was_busy: Local<bool>,
    (playback, settings): (Res<Playback>, Res<Settings>),
    view: Res<Viewpoint>,
    (tasks, notices, storage): (Res<Tasks>, Res<Notices>, Res<Storage>),
) {
    let frames_left = frames_left.get_or_insert(FRAMES_AT_START);
    // Letters that egui has just drawn into its font image show only in a later frame.
    let has_new_image = images.read().count() > 0 && !playback.playing;
    if actions.read().count() + resizes.read().count() > 0
        || has_new_image
        || std::mem::replace(&mut *was_busy, playback.is_busy()) != playback.is_busy()
    {
        *frames_left = FRAMES_TO_SETTLE.max(*frames_left);
    }
    *frames_left = frames_left.saturating_sub(1);
    if *frames_left > 0 || view.is_moving() {
        redraw.write(RequestRedraw);
    }
    let in_play = if settings.is_full_speed() {
        FULL_SPEED_INTERVAL
    } else {
        Duration::from_secs_f64(0.5 / settings.speed.clamp(5.0, 60.0))
    };
    let deadlines = notices
        .0
        .iter()
        .filter_map(|notice| notice.until)
        .chain(storage.due(playback.is_busy()));
    // Only two lengths, because the loop redraws whenever the wait changes.
    let waits = deadlines.map(|deadline| {
        if deadline > Instant::now() + Duration::from_secs(3) {
            Duration::from_secs(2)
        } else {
            Duration::from_millis(500)
        }
    });
    let wait = waits
        .chain(playback.playing.then_some(in_play))
        .chain((playback.seek.is_some() || !tasks.running.is_empty()).then_some(PROGRESS_INTERVAL))
        .min();
    let mode = UpdateMode::reactive_low_power(wait.unwrap_or(LONGEST_SLEEP));
    (winit.focused_mode, winit.unfocused_mode) = (mode, mode);
}
