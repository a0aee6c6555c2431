//! Chooses the graphics device, and opens a new one if it is lost.
//!
//! A device is lost when its driver is updated or reset, when an external card is unplugged, and on
//! some laptops after sleep. Bevy would then quit.

use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::Duration;

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy::render::error_handler::{RenderError, RenderErrorHandler, RenderErrorPolicy};
use bevy::render::render_resource::{PollType, SpecializedRenderPipelines};
use bevy::render::renderer::RenderDevice;
use bevy::render::settings::{Backends, PowerPreference, RenderCreation, WgpuSettings};
use bevy::render::{GpuResourceAppExt, Render, RenderApp, RenderPlugin, RenderScheduleOrder};
use bevy_egui::render::EguiPipeline;
use bevy_egui::render::systems::{EguiRenderData, EguiTransforms};

use super::pace::FRAMES_AT_START;
use crate::app::common::RedrawRequest;
use crate::app::jobs::Waker;
use crate::app::render::material::TileMaterial;

/// The way in which the app exits when new graphics devices keep failing too.
pub const DEVICE_KEEPS_FAILING: AppExit = AppExit::Error(NonZero::new(2).unwrap());
/// The most new devices that are opened within [`RECENT`]. More would only make the window flash.
const MAX_RECENT_RECOVERIES: usize = 3;
/// The time for which a recovery counts against [`MAX_RECENT_RECOVERIES`].
const RECENT: Duration = Duration::from_secs(30);

/// Makes the renderer start again on a new device after an error.
pub fn plugin(app: &mut App) {
    app.init_resource::<Recoveries>();
    app.insert_resource(RenderErrorHandler(recover));
    let uploads = (
        upload_again::<Image>,
        upload_again::<Mesh>,
        upload_again::<TileMaterial>,
    );
    app.add_systems(First, uploads.run_if(resource_changed::<RenderDevice>));

    let waker = app.world().resource::<Waker>().clone();
    let render_app = app.sub_app_mut(RenderApp);
    render_app.insert_resource(waker);
    render_app.add_systems(GuardedRender, render_or_skip_frame);
    let mut order = render_app.world_mut().resource_mut::<RenderScheduleOrder>();
    order.insert_after(Render, GuardedRender);
    order.labels.retain(|&label| label != Render.intern());
    // Bevy makes its own resources again for a new device, but `bevy_egui` does not.
    render_app
        .init_gpu_resource::<EguiPipeline>()
        .init_gpu_resource::<SpecializedRenderPipelines<EguiPipeline>>()
        .init_gpu_resource::<EguiTransforms>()
        .init_gpu_resource::<EguiRenderData>();
}

/// Adds Bevy's [`RenderPlugin`]. It is configured this late because an OpenGL device can be made
/// only once the display is open.
pub fn add_render_plugin(app: &mut App) {
    app.add_plugins(RenderPlugin {
        render_creation: choose_device(app.world()),
        // The loop sleeps when idle, so a frame must be complete when it is drawn.
        synchronous_pipeline_compilation: true,
        ..default()
    });
}

/// Tells Bevy which graphics device to use. Of a laptop's two, that is the integrated one unless
/// `WGPU_POWER_PREF=high` is set, since one textured square is not worth waking the other for.
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
fn choose_device(world: &World) -> RenderCreation {
    let power_preference = PowerPreference::from_env().unwrap_or(PowerPreference::LowPower);
    #[cfg(target_os = "linux")]
    if let Some(device) = super::opengl::device_if_needed(world, power_preference) {
        return device;
    }
    RenderCreation::from(WgpuSettings {
        backends: Some(Backends::from_env().unwrap_or(Backends::PRIMARY)),
        power_preference,
        ..default()
    })
}

/// The schedule that runs in place of Bevy's [`Render`], and runs that in turn.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct GuardedRender;

/// Runs Bevy's [`Render`] schedule, and gives the frame up if that panics.
///
/// Bevy looks for a lost device only between frames, and wgpu panics when a buffer is filled on
/// one. So the frame in which a device is lost may panic. If the next frame does too, the cause
/// was something else, and the panic goes on.
fn render_or_skip_frame(world: &mut World, mut did_last_frame_panic: Local<bool>) {
    world.schedule_scope(Render, |world, schedule| {
        let outcome = catch_unwind(AssertUnwindSafe(|| schedule.run(world)));
        let is_repeated = std::mem::replace(&mut *did_last_frame_panic, outcome.is_err());
        match outcome {
            Ok(()) => {}
            Err(panic) if is_repeated => resume_unwind(panic),
            Err(_) => {
                // The old executor would start the next frame where this one stopped.
                schedule.set_executor(SingleThreadedExecutor::new());
                // Polling makes wgpu report the loss to Bevy, and may itself fail because of it.
                world.resource::<RenderDevice>().poll(PollType::Poll).ok();
                world.resource::<Waker>().wake();
            }
        }
    });
}

/// Answers an error of the renderer by opening a new device, or by quitting if that has been tried
/// too often. Quitting saves the game, as always.
fn recover(_: &RenderError, world: &mut World, _render_world: &mut World) -> RenderErrorPolicy {
    let now = world.resource::<Time<Real>>().elapsed();
    if !world.resource_mut::<Recoveries>().allow_another(now) {
        world.write_message(DEVICE_KEEPS_FAILING);
        return RenderErrorPolicy::StopRendering;
    }
    let redraw = world.resource::<RedrawRequest>();
    redraw.request_frames(FRAMES_AT_START);
    // The renderer runs after this frame has decided how long to sleep.
    world.resource::<Waker>().wake();
    RenderErrorPolicy::Recover(choose_device(world))
}

/// Marks every asset of one type as changed, so that it is sent to the new graphics device. Bevy
/// would leave out any that it was just sending when the old one was lost.
fn upload_again<A: Asset>(mut assets: ResMut<Assets<A>>) {
    assets.iter_mut().for_each(drop);
}

/// The times, by `Time<Real>`, at which a new graphics device was recently opened.
#[derive(Resource, Default)]
struct Recoveries(Vec<Duration>);

impl Recoveries {
    /// Records an attempt to open a new device at `now`, and returns false if it is one too many.
    fn allow_another(&mut self, now: Duration) -> bool {
        self.0.retain(|&earlier| now - earlier < RECENT);
        self.0.push(now);
        self.0.len() <= MAX_RECENT_RECOVERIES
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_device_may_be_lost_again_and_again_but_not_in_quick_succession() {
        let answers = |seconds: [u64; 5]| {
            let mut recoveries = Recoveries::default();
            seconds.map(|second| recoveries.allow_another(Duration::from_secs(second)))
        };
        assert_eq!(answers([0, 60, 120, 180, 240]), [true; 5]);
        assert_eq!(
            answers([0, 60, 61, 62, 63]),
            [true, true, true, true, false]
        );
    }
}
